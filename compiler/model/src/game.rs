//! A whole game, compiled.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use cardc_content::declare::{Kind, Levels, RuleDecl, Settings};
use cardc_content::resolve::Examples;
use cardc_language::{GameEnglish, Phrase, Symbols};
use cardc_syntax::diagnostic::Span;
use cardc_syntax::source::{Base, Icon, Patch, Written};
use indexmap::IndexMap;

use super::Entry;

#[derive(Debug, Clone, Default)]
pub struct Game {
    pub settings: Written<Settings>,
    /// Built-in kinds first, then the game's own by name.
    pub kinds: IndexMap<String, Kind>,
    /// The JSON Schema of the game's files.
    pub schema: serde_json::Value,
    /// Sorted by kind, then by id. Of shipped entries, only those that the game uses.
    pub entries: Vec<Entry>,
    /// Where each kind's entries are.
    pub(super) ranges: Vec<(String, Range<usize>)>,
    /// The shipped entries that the game does not use, as `kind.id`.
    pub unused: BTreeSet<String>,
    pub phrases: BTreeMap<String, Arc<Phrase>>,
    /// The grammar with the game's own words, if it uses `english`.
    pub english: Option<Arc<GameEnglish>>,
    /// Every phrase, status and keyword could be read. If not, free text may be no fault of its own.
    pub has_whole_vocabulary: bool,
    /// The game's own checks, by id.
    pub rules: BTreeMap<String, Written<RuleDecl>>,
    pub examples: Examples,
    /// The shipped entries that only examples use. They are not in `entries`, or in the pack.
    pub(super) for_examples: Vec<Entry>,
    pub levels: Levels,
    /// The knobs and icons, for parsing any more text with [`markup`](cardc_language::markup).
    pub symbols: Symbols,
    /// What read-back calls the things that programs refer to.
    pub names: Arc<cardc_readback::Names>,
    /// Every icon that `{name}` can stand for.
    pub icons: BTreeMap<String, Icon>,
    /// Every file in the game's folder that is not hidden, excluded or output, sorted.
    pub paths: Vec<String>,
    /// The games that it is built on, each after its own bases.
    pub bases: Vec<Base>,
    pub patches: Vec<Patch>,
    /// If its texts are not in the language that it was written in.
    pub translation: Option<Translation>,
}

#[derive(Debug, Clone, Default)]
pub struct Translation {
    /// As its file in `locales/` is called.
    pub language: String,
    /// The words that are no entry's own, by their source.
    pub labels: BTreeMap<String, String>,
    /// What each translated text or label was, without its marks.
    pub sources: BTreeMap<String, String>,
}

impl Game {
    /// A label, a choice or a frame's word, as it is printed.
    pub fn printed<'a>(&'a self, label: &'a str) -> &'a str {
        self.translation.as_ref().and_then(|it| it.labels.get(label)).map_or(label, String::as_str)
    }

    /// The base that defines an entry. Shipped entries count as the first base's.
    pub fn base_of(&self, entry: &Entry) -> Option<&Base> {
        self.bases.iter().find(|base| base.holds(entry.span) || entry.shipped)
    }

    /// The id of the game that a value is written in.
    pub fn package_at(&self, span: Span) -> &str {
        self.bases.iter().find(|base| base.holds(span)).map_or(&self.settings.id, |base| &base.id)
    }

    /// The entries of one kind, sorted by id.
    pub fn all(&self, kind: &str) -> &[Entry] {
        let range = self.ranges.iter().find(|(name, _)| name == kind);
        range.map_or(&[], |(_, range)| &self.entries[range.clone()])
    }

    /// The game with the shipped entries that only its examples use.
    pub fn with_example_entries(&self) -> Cow<'_, Self> {
        if self.for_examples.is_empty() {
            return Cow::Borrowed(self);
        }
        let mut game = self.clone();
        game.entries.append(&mut game.for_examples);
        game.entries.sort_by(|a, b| (&a.kind, &a.id).cmp(&(&b.kind, &b.id)));
        game.ranges = ranges(&game.entries);
        Cow::Owned(game)
    }

    /// Drops the entries that `keep` refuses.
    pub fn retain(&mut self, keep: impl FnMut(&Entry) -> bool) {
        self.entries.retain(keep);
        self.ranges = ranges(&self.entries);
    }

    pub fn entry(&self, kind: &str, id: &str) -> Option<&Entry> {
        let all = self.all(kind);
        all.binary_search_by(|entry| entry.id.as_str().cmp(id)).ok().map(|at| &all[at])
    }

    /// Where one of the game's entries is in `entries`.
    pub fn position(&self, entry: &Entry) -> usize {
        self.entries.element_offset(entry).unwrap_or_else(|| {
            self.entries
                .partition_point(|other| (&other.kind, &other.id) < (&entry.kind, &entry.id))
        })
    }

    /// An entry by its `kind.id`.
    pub fn find(&self, key: &str) -> Option<&Entry> {
        key.split_once('.').and_then(|(kind, id)| self.entry(kind, id))
    }

    /// The entries that have a face, kind by kind in the order declared.
    pub fn faced(&self) -> impl Iterator<Item = (&Kind, &Entry)> {
        let kinds = self.kinds.values().filter(|kind| kind.face);
        kinds.flat_map(|kind| self.all(&kind.name).iter().map(move |entry| (kind, entry)))
    }

    /// A deck's cards or an encounter's enemies, in the order written, each with its count.
    pub fn members<'a>(&'a self, entry: &'a Entry) -> Vec<(&'a Entry, usize)> {
        let Some((field, kind)) = member_field(&entry.kind) else {
            return Vec::new();
        };
        let counts = entry.get(field).into_iter().flat_map(|value| value.pairs());
        counts
            .filter_map(|(id, count)| {
                let member = self.find(id).or_else(|| self.entry(kind, id))?;
                Some((member, count.value.number()? as usize))
            })
            .collect()
    }

    /// The members that can be drawn.
    pub fn faced_members<'a>(&'a self, deck: &'a Entry) -> Vec<(&'a Entry, usize)> {
        let mut members = self.members(deck);
        members.retain(|(entry, _)| self.kinds.get(&entry.kind).is_some_and(|kind| kind.face));
        members
    }
}

pub(super) fn ranges(entries: &[Entry]) -> Vec<(String, Range<usize>)> {
    let mut end = 0;
    let range = |of_kind: &[Entry]| {
        end += of_kind.len();
        (of_kind[0].kind.clone(), end - of_kind.len()..end)
    };
    entries.chunk_by(|a, b| a.kind == b.kind).map(range).collect()
}

/// For a kind that is a collection, the field that counts its members, and their kind.
fn member_field(kind: &str) -> Option<(&'static str, &'static str)> {
    match kind {
        "deck" => Some(("cards", "card")),
        "encounter" | "matchup" => Some(("enemies", "enemy")),
        _ => None,
    }
}
