//! Printable text: what a designer typed, in runs that each have one style.

/// Any text field, with its knobs filled in.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Text {
    /// As typed, with its `*` and `{icon}` marks.
    pub typed: String,
    pub runs: Vec<Run>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Run {
    /// May hold line breaks. An icon's text is `{name}`.
    pub text: String,
    pub bold: bool,
    pub italic: bool,
    pub mark: Option<Mark>,
}

/// What a run names, by id.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Mark {
    Status(String),
    Keyword(String),
    Icon(String),
}

impl Text {
    /// The text as it reads, without emphasis marks.
    pub fn plain(&self) -> String {
        self.runs.iter().map(|run| run.text.as_str()).collect()
    }
}
