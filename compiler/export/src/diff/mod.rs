//! Compares two packs: patch notes in the game's terms, and what would break an engine or a save.
//!
//! [`entries`] pairs the entries, [`values`] and [`effects`] say how two differ, [`types`] compares
//! the declarations, and [`notes`] writes the result.

mod effects;
mod entries;
pub mod notes;
mod open;
mod programs;
mod types;
mod values;

use cardc_pack::{Game, Pack};
pub use open::open_both;
use serde::Serialize;
use serde_json::{Value as Json, json};

pub struct Diff<'a> {
    pub old: &'a Game,
    pub new: &'a Game,
    pub changes: Vec<Change>,
}

/// All that happened to one entry, kind or phrase.
#[derive(Debug)]
pub struct Change {
    /// `card.slash`, `kind.card`, `phrase.damage` or `game`.
    subject: String,
    /// What players call it.
    name: String,
    /// The heading that it is listed under.
    group: String,
    fate: Fate,
    details: Vec<Detail>,
}

#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Fate {
    Added,
    Removed,
    Changed,
}

#[derive(Debug)]
struct Detail {
    /// What differs, as the message calls it.
    what: String,
    old: Json,
    new: Json,
    message: String,
    /// If this breaks an engine or a save, what to do about it.
    cure: Option<String>,
}

pub fn between<'a>(old: &'a Pack, new: &'a Pack) -> Diff<'a> {
    let mut changes = vec![game(old, new)];
    changes.extend(entries::changes(old, new));
    changes.extend(types::changes(old.types(), new.types()));
    changes.retain(|change| !change.details.is_empty());
    Diff { old: old.game(), new: new.game(), changes }
}

fn game(old: &Pack, new: &Pack) -> Change {
    let (was, is) = (old.game(), new.game());
    let mut details = Vec::new();
    if was.id != is.id {
        let cure = format!("a loader takes only its own game's packs: keep the id `{}`", was.id);
        details.push(Detail::from_to("id", &was.id, &is.id).breaking(cure));
    }
    if was.name != is.name {
        details.push(Detail::from_to("name", &was.name, &is.name));
    }
    details.extend(entries::redrawn(old, new));
    let (subject, name, group) = ("game".into(), is.name.clone(), "Game".into());
    Change { subject, name, group, fate: Fate::Changed, details }
}

impl Diff<'_> {
    pub fn breaking(&self) -> usize {
        self.changes.iter().filter(|change| change.is_breaking()).count()
    }
}

impl Change {
    fn is_breaking(&self) -> bool {
        self.details.iter().any(|detail| detail.cure.is_some())
    }
}

impl Detail {
    fn new(
        what: &str,
        old: impl Serialize,
        new: impl Serialize,
        message: impl Into<String>,
    ) -> Self {
        Self {
            what: what.into(),
            old: json!(old),
            new: json!(new),
            message: message.into(),
            cure: None,
        }
    }

    /// "name Jab to Poke".
    fn from_to(what: &str, old: &str, new: &str) -> Self {
        Self::new(what, old, new, format!("{what} {old} to {new}"))
    }

    fn breaking(self, cure: impl Into<String>) -> Self {
        Self { cure: Some(cure.into()), ..self }
    }
}

/// Each key of either side with what each side has for it: the new side's keys in their order, and
/// then those that are gone.
fn paired<'a, T>(
    old: &'a cardc_pack::Map<T>,
    new: &'a cardc_pack::Map<T>,
) -> impl Iterator<Item = (&'a str, Option<&'a T>, Option<&'a T>)> {
    let keys = new.keys().chain(old.keys().filter(|key| !new.contains_key(key)));
    keys.map(|key| (key, old.get(key), new.get(key)))
}

/// Text on one line, in quotes.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.split_whitespace().collect::<Vec<_>>().join(" "))
}
