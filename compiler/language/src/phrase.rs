//! A phrase, compiled: what effect trees refer to.

use cardc_syntax::diagnostic::Span;

use super::Primitive;

pub const EFFECT: &str = "effect";
pub const NUMBER: &str = "number";
/// The classes of the noun phrases of Card English.
pub const NOUN_PHRASES: [&str; 2] = ["cards", "units"];

#[derive(Debug, Clone)]
pub struct Phrase {
    pub id: String,
    /// The id in the phrase's header.
    pub span: Span,
    /// Its first wording, as typed.
    pub say: String,
    /// The classes of slot that the phrase can fill.
    pub classes: Vec<String>,
    pub slots: Vec<Slot>,
    pub means: Option<Primitive>,
    /// Its definition in Card English, and where that was written. It then has no `means`.
    pub rules: Option<(String, Span)>,
    /// The grammar reads its words as if it were not there.
    pub is_english: bool,
    /// The expression that prices it, and where that was written.
    pub value: Option<(String, Span)>,
    /// Its position among other effects matters.
    pub ordered: bool,
    pub shipped: bool,
}

#[derive(Debug, Clone)]
pub struct Slot {
    pub name: String,
    /// The primitive's parameter that it fills. This is its name, but in a branch that takes
    /// in the sentence before it, where `previous` is one arm or the other.
    pub param: String,
    pub class: Class,
    /// Takes a list, with this word before the last item.
    pub list: Option<Conjunction>,
    /// Some wording leaves it out, and it has no default.
    pub optional: bool,
}

/// What can fill a slot.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Class {
    /// The phrases whose `is` is this word. `number` also takes plain numbers.
    Phrases(String),
    /// An entry of this kind, by its name.
    Kind(String),
    /// A value of a choice field.
    Choice { kind: String, field: String },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Conjunction {
    And,
    Or,
}

impl Class {
    pub fn is(&self, phrases: &str) -> bool {
        matches!(self, Self::Phrases(class) if class == phrases)
    }
}

impl std::fmt::Display for Class {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Phrases(name) | Self::Kind(name) => f.write_str(name),
            Self::Choice { kind, field } => write!(f, "{kind}.{field}"),
        }
    }
}
