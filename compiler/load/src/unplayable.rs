//! Why some content cannot be played, and where it is.

use std::fmt;

use cardc_pack::Entry;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Unplayable {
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
    /// The kind and id of one of its parts, then of a part of that, and so on.
    pub parts: Vec<(String, String)>,
    pub field: Option<String>,
    /// Which of a `rules` field's outermost effects.
    pub sentence: Option<usize>,
}

impl Unplayable {
    pub(crate) fn new(place: Place, why: impl Into<String>, help: impl Into<String>) -> Self {
        Self { place: Box::new(place), op: None, why: why.into(), help: help.into() }
    }
}

impl Place {
    pub(crate) fn of(entry: &Entry) -> Self {
        Self { entry: entry.key(), ..Self::default() }
    }

    pub(crate) fn part(&self, part: &Entry) -> Self {
        let mut place = self.clone();
        place.parts.push((part.kind().to_owned(), part.id.clone()));
        place
    }

    pub(crate) fn field(&self, field: &str) -> Self {
        Self { field: Some(field.to_owned()), ..self.clone() }
    }
}

/// `card.jab`, or `enemy.rat.move.nip`.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.entry)?;
        self.parts.iter().try_for_each(|(kind, id)| write!(f, ".{kind}.{id}"))
    }
}

impl fmt::Display for Unplayable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot play {}: {}", self.place, self.why)
    }
}

impl std::error::Error for Unplayable {}
