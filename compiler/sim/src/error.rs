//! Why a matchup cannot be played.

use std::fmt;

use cardc_pack::Entry;

/// Something in the content that the simulator cannot play.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlayError {
    pub place: Box<Place>,
    /// The op at fault, if it is in rules. Free text is `text`.
    pub op: Option<String>,
    pub why: String,
    pub help: String,
}

/// Somewhere in a pack.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// As `kind.id`.
    pub entry: String,
    /// The kind and id of one of its parts.
    pub part: Option<(String, String)>,
    pub field: Option<String>,
    /// Which of a `rules` field's outermost effects.
    pub sentence: Option<usize>,
}

/// A fault that does not know its place yet.
#[derive(Debug)]
pub struct Refusal {
    op: Option<String>,
    why: String,
    help: String,
}

pub type Fallible<T> = Result<T, Refusal>;

impl Refusal {
    pub fn new(why: impl Into<String>, help: impl Into<String>) -> Self {
        Self { op: None, why: why.into(), help: help.into() }
    }

    pub fn of(op: &str, why: impl Into<String>, help: impl Into<String>) -> Self {
        Self { op: Some(op.to_owned()), ..Self::new(why, help) }
    }

    pub fn at(self, place: Place) -> PlayError {
        PlayError { place: Box::new(place), op: self.op, why: self.why, help: self.help }
    }
}

impl Place {
    pub(crate) fn of(entry: &Entry) -> Self {
        Self { entry: entry.key(), ..Self::default() }
    }

    pub(crate) fn part(&self, part: &Entry) -> Self {
        Self { part: Some((part.kind().to_owned(), part.id.clone())), ..self.clone() }
    }

    pub(crate) fn field(&self, field: &str) -> Self {
        Self { field: Some(field.to_owned()), ..self.clone() }
    }
}

/// `card.jab`, or `enemy.rat.move.nip`.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.entry)?;
        self.part.as_ref().map_or(Ok(()), |(kind, id)| write!(f, ".{kind}.{id}"))
    }
}

impl fmt::Display for PlayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot play {}: {}", self.place, self.why)
    }
}

impl std::error::Error for PlayError {}
