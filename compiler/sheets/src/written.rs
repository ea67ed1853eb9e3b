//! A game's entries as they are written: before defaults, `extends` and knobs.

use std::collections::BTreeMap;

use cardc_content::declare::{self, Kind, Kinds};
use cardc_syntax::diagnostic::{Code, Sources};
use cardc_syntax::source::{self, Files, Node, Source};
use indexmap::IndexMap;
use serde_json::Value as Json;

use super::{SheetError, cell, value};

/// A game whose files parse and whose kinds can be read. Its entries may have errors.
pub struct WrittenGame {
    pub kinds: Kinds,
    source: Source,
    sources: Sources,
}

pub struct WrittenEntry<'a> {
    pub file: &'a str,
    pub node: &'a Node,
}

/// By id, in the order of the files.
pub type Entries<'a> = IndexMap<&'a str, WrittenEntry<'a>>;

/// Where a column's values stand in an entry.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub key: String,
    pub in_upgrade: bool,
}

pub const CARD: &str = "card";
pub const UPGRADE: &str = "upgrade";
pub const EXTENDS: &str = "extends";
pub const ID: &str = "id";

impl WrittenGame {
    pub fn open(files: &dyn Files) -> Result<Self, SheetError> {
        let (mut sources, mut found) = (Sources::default(), Vec::new());
        let source = source::load(files, &mut sources, &mut found)
            .map_err(|error| SheetError::Request(error.to_string()))?;
        let declared =
            declare::declare(&source, cardc_check::checks::codes(), None, &mut sources, &mut found)
                .ok_or(SheetError::Game)?;
        let is_sound = source.damaged.is_empty()
            && declared.kinds.values().all(|kind| !kind.broken)
            && found.iter().all(|diagnostic| diagnostic.code != Code::DuplicateId);
        is_sound.then_some(Self { kinds: declared.kinds, source, sources }).ok_or(SheetError::Game)
    }

    pub fn entries(&self, kind: &str) -> Result<Entries<'_>, SheetError> {
        // A base's entries are not this game's to change.
        let own = self
            .source
            .documents
            .iter()
            .filter(|root| !self.source.bases.iter().any(|base| base.holds(root.span)));
        let tables = own.filter_map(|root| root.get(kind));
        let mut entries = Entries::new();
        for (id, node) in tables.flat_map(Node::pairs) {
            let entry = WrittenEntry { file: self.sources.path(node.key), node };
            if node.table().is_none() || entries.insert(id, entry).is_some() {
                return Err(SheetError::Game);
            }
        }
        Ok(entries)
    }

    pub fn id(&self) -> &str {
        let id = self.source.documents.iter().find_map(|root| root.get("game")?.get("id")?.text());
        id.unwrap_or_default()
    }

    /// The file and line of a value, or of its entry if that does not state it.
    pub fn line(&self, entry: &WrittenEntry, place: &Place) -> String {
        let path = [UPGRADE, &place.key];
        self.sources.place(entry.node.nearest(&path[usize::from(!place.in_upgrade)..]).key)
    }

    /// Whether the game has a `[kind.NAME]` table.
    pub fn declares(&self, kind: &str) -> bool {
        self.source
            .documents
            .iter()
            .any(|root| root.get("kind").is_some_and(|k| k.get(kind).is_some()))
    }

    /// A file's text, with `\n` for line ends.
    pub fn text(&self, file: &str) -> Option<&str> {
        let root =
            self.source.documents.iter().find(|root| self.sources.path(root.span) == file)?;
        Some(self.sources.file_text(root.span))
    }
}

/// The id that each renamed entry has now, by each of its former ids.
pub fn former_ids<'a>(entries: &Entries<'a>) -> BTreeMap<&'a str, &'a str> {
    let renamed =
        entries.iter().flat_map(|(&id, entry)| entry.former_ids().map(move |old| (old, id)));
    renamed.filter(|(old, _)| !entries.contains_key(old)).collect()
}

/// The text that a cell which holds this value is read as.
pub fn value_text(value: Option<&Json>) -> String {
    value.map(|value| cell::tidy(&value::to_cell(value))).unwrap_or_default()
}

impl<'a> WrittenEntry<'a> {
    pub fn former_ids(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.node.get("formerly").map_or(&[][..], Node::items).iter().filter_map(Node::text)
    }

    /// What is written at a place, or the default that applies there. What the entry inherits is
    /// left empty, so that it goes on following its parent.
    pub fn value(&self, place: &Place, kind: &Kind) -> Option<Json> {
        if place.in_upgrade {
            return self.node.get(UPGRADE)?.get(&place.key).map(Node::to_json);
        }
        let default = || kind.fields.get(&place.key)?.default.as_ref();
        let default = default().filter(|_| self.node.get(EXTENDS).is_none());
        self.node.get(&place.key).or(default).map(Node::to_json)
    }
}

impl Place {
    pub fn of(key: &str) -> Self {
        Self { key: key.to_owned(), in_upgrade: false }
    }

    pub fn is(&self, key: &str) -> bool {
        !self.in_upgrade && self.key == key
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.in_upgrade { write!(f, "{UPGRADE}.{}", self.key) } else { f.write_str(&self.key) }
    }
}
