//! What cardc has to say about a game, and where in the game's files it says it.

mod check;
mod code;
pub mod limits;
mod sources;
pub mod wording;

pub use check::{Check, Level, Stage};
pub use code::Code;
pub use sources::{Sources, Span};

/// One finding. It has no severity: the session applies levels and waivers last.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnostic {
    pub code: Code,
    pub message: String,
    /// Where the finding is reported.
    pub at: Label,
    /// Other places that explain it, in any file.
    pub also: Vec<Label>,
    pub help: Option<String>,
    /// Every entry that the finding is about, as `kind.id`.
    pub entries: Vec<String>,
    pub blame: Blame,
    /// It is at most a warning, whatever the level of its check.
    pub is_advisory: bool,
}

/// A place in a file, and a few words to print under it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Label {
    pub span: Span,
    pub text: String,
}

/// Who may waive a finding.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Blame {
    /// The first of its entries, with a reason alone.
    First,
    /// Any of its entries, with a reason alone.
    Any,
    /// Any of its entries, by naming all the others.
    Group,
}

impl Diagnostic {
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
            at: Label { span, text: String::new() },
            also: Vec::new(),
            help: None,
            entries: Vec::new(),
            blame: Blame::First,
            is_advisory: false,
        }
    }

    /// Sets the words under the main span.
    #[must_use]
    pub fn label(mut self, text: impl Into<String>) -> Self {
        self.at.text = text.into();
        self
    }

    #[must_use]
    pub fn also(mut self, span: Span, text: impl Into<String>) -> Self {
        self.also.push(Label { span, text: text.into() });
        self
    }

    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Names an entry, as `kind.id`, that the finding is about.
    #[must_use]
    pub fn about(mut self, entry: impl Into<String>) -> Self {
        self.entries.push(entry.into());
        self
    }

    /// Makes this one finding about several entries, none more at fault than another.
    #[must_use]
    pub fn about_group(mut self, entries: impl IntoIterator<Item = String>) -> Self {
        self.entries.extend(entries);
        self.blame = Blame::Group;
        self
    }
}
