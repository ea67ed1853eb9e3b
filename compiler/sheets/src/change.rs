//! What an import does to an entry.

use cardc_content::declare::{Kind, Shape};
use serde_json::{Map, Value as Json};

use super::value::line;
use super::written::{Place, UPGRADE};

/// What one row does to its entry.
#[derive(Debug)]
pub struct RowChange {
    pub id: String,
    pub presence: Presence,
    pub edits: Vec<Edit>,
    /// Where the game has changed, and keeps its value.
    pub kept: Vec<Place>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    New,
    Existing,
    /// The game has deleted the entry, which stays deleted.
    Deleted,
}

#[derive(Debug)]
pub struct Edit {
    pub place: Place,
    pub old: Option<Json>,
    /// `None` removes the key.
    pub new: Option<Json>,
}

/// A value in a message.
pub fn shown(value: Option<&Json>) -> String {
    value.map_or("nothing".into(), Json::to_string)
}

impl std::fmt::Display for Edit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {} → {}", self.place, shown(self.old.as_ref()), shown(self.new.as_ref()))
    }
}

impl RowChange {
    pub fn writes(&self) -> bool {
        self.presence == Presence::New || !self.edits.is_empty()
    }

    /// The lines of a new entry.
    pub(crate) fn lines(&self) -> String {
        let line = |Edit { place, new, .. }: &Edit| {
            let line = line(&place.key, new.as_ref()?);
            Some(if place.in_upgrade { format!("{UPGRADE}.{line}") } else { line })
        };
        self.edits.iter().filter_map(line).collect()
    }

    /// An entry as it is written, with the edits made.
    pub(crate) fn applied(&self, entry: &Json) -> Json {
        let table = |value: Option<&Json>| value.and_then(Json::as_object).cloned();
        let mut upgrade = table(entry.get(UPGRADE)).unwrap_or_default();
        let mut entry: Map<String, Json> = table(Some(entry)).unwrap_or_default();
        for Edit { place, new, .. } in &self.edits {
            let table = if place.in_upgrade { &mut upgrade } else { &mut entry };
            match new {
                Some(new) => table.insert(place.key.clone(), new.clone()),
                None => table.shift_remove(&place.key),
            };
        }
        if self.edits.iter().any(|edit| edit.place.in_upgrade) {
            // An upgrade that changes nothing would still make a card.
            match upgrade.is_empty() {
                true => entry.shift_remove(UPGRADE),
                false => entry.insert(UPGRADE.into(), upgrade.into()),
            };
        }
        entry.into()
    }
}

/// An entry reads from its name, through the game's own fields, to its texts.
pub fn order(place: &Place, kind: &Kind) -> (bool, usize, Option<usize>) {
    let field = kind.fields.get_full(&place.key);
    let group = match field {
        _ if place.key == "name" => 0,
        None => 1,
        Some((.., field)) if field.built_in => 3,
        Some((.., field)) if matches!(field.shape, Shape::Rules(_)) => 4,
        Some(_) => 2,
    };
    (place.in_upgrade, group, field.map(|(at, ..)| at))
}
