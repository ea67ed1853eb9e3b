//! What a game calls the things that its programs refer to.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use cardc_program::IdKind;

use crate::words;

/// The one name that a wording may use where a status or a resource could also stand.
const RESERVED: &str = "HP";

/// A game's statuses, resources, zones and entries. One is called by its name if that is plain and
/// no other has it, and otherwise by its id. Tags, fields and signals are always called by id.
#[derive(Debug, Default)]
pub struct Names {
    /// Their names stand in the text without quotes.
    terms: Index,
    /// There may be very many, and few programs name one.
    entries: Vec<Named>,
    entry_index: OnceLock<Index>,
}

/// What something is, its id, and its name.
type Named = (IdKind, String, String);

#[derive(Debug, Default)]
struct Index {
    names: BTreeMap<IdKind, BTreeMap<String, String>>,
    /// `None` for a name that is taken twice.
    ids: BTreeMap<String, Option<(IdKind, String)>>,
    /// The most words in a name.
    longest: usize,
}

impl FromIterator<Named> for Names {
    fn from_iter<I: IntoIterator<Item = Named>>(all: I) -> Self {
        let (entries, terms): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|(kind, ..)| *kind == IdKind::Entry);
        let terms = terms.into_iter().map(|(kind, id, name)| (kind, id, words::capitalized(&name)));
        Self { terms: Index::new(terms, is_plain_term), entries, entry_index: OnceLock::new() }
    }
}

impl Names {
    /// Whether a program of this game can use the id.
    pub(crate) fn has(&self, kind: IdKind, id: &str) -> bool {
        matches!(kind, IdKind::Field | IdKind::Tag | IdKind::Signal)
            || self.index(kind).names.get(&kind).is_some_and(|names| names.contains_key(id))
    }

    pub(crate) fn name(&self, kind: IdKind, id: &str) -> Option<&str> {
        let name = self.index(kind).names.get(&kind)?.get(id)?;
        self.id(kind, name).map(|_| name.as_str())
    }

    pub(crate) fn id(&self, kind: IdKind, name: &str) -> Option<&str> {
        let (found, id) = self.index(kind).ids.get(name)?.as_ref()?;
        (*found == kind).then_some(id)
    }

    /// The most words in the name of a status, a resource or a zone.
    pub(crate) fn longest(&self) -> usize {
        self.terms.longest
    }

    fn index(&self, kind: IdKind) -> &Index {
        if kind != IdKind::Entry {
            return &self.terms;
        }
        self.entry_index.get_or_init(|| Index::new(self.entries.iter().cloned(), is_plain_entry))
    }
}

impl Index {
    fn new(all: impl Iterator<Item = Named>, is_plain: fn(&str) -> bool) -> Self {
        let mut index = Self::default();
        for (kind, id, name) in all {
            if is_plain(&name) {
                index.longest = index.longest.max(name.split(' ').count());
                let known = index.ids.entry(name.clone());
                known.and_modify(|it| *it = None).or_insert_with(|| Some((kind, id.clone())));
            }
            index.names.entry(kind).or_default().insert(id, name);
        }
        index
    }
}

/// A name whose first and last words have a capital or no case, so that it is plain where it ends.
fn is_plain_term(name: &str) -> bool {
    let is_word = |word: &str| {
        !["", "and"].contains(&word)
            && word.chars().all(|c| c.is_alphanumeric() || "'-".contains(c))
    };
    let stands_out =
        |word: &str| word.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase());
    let last = name.rsplit(' ').next().unwrap_or_default();
    name != RESERVED && name.split(' ').all(is_word) && stands_out(name) && stands_out(last)
}

/// A name that markup leaves alone, and that cannot be taken for an entry's key.
fn is_plain_entry(name: &str) -> bool {
    let is_key = name.contains('.') && !name.contains(|c: char| c == ' ' || c.is_uppercase());
    !(is_key || name.is_empty() || name.contains(|c: char| c.is_control() || "*{\\".contains(c)))
}
