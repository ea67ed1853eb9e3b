//! Compiles a game again with what the last compilation left. `drafts` keeps the drafts of files
//! that stand alone, and `entries` keeps what was built from each draft.

mod drafts;
mod entries;
mod words;

use cardc_content::declare::{Declared, Kinds};
use cardc_syntax::diagnostic::Sources;
use cardc_syntax::memo::hash;
use cardc_syntax::source::Source;

/// The kinds whose entries bear on how every other is read or judged.
const VOCABULARY_KINDS: [&str; 8] =
    ["status", "keyword", "knob", "resource", "zone", "combat", "market", "scaling"];
const VOCABULARY_TABLES: [&str; 6] = ["game", "kind", "checks", "phrase", "rule", "patch"];

pub fn is_vocabulary(kind: &str) -> bool {
    VOCABULARY_KINDS.contains(&kind)
}

/// What one compilation leaves for the next.
#[derive(Default)]
pub struct Memory {
    pub(crate) drafts: drafts::KeptDrafts,
    pub(crate) entries: entries::Entries,
}

/// Of the files that hold any of the vocabulary, and of the kinds. `source` is not yet resolved.
fn vocabulary_key(source: &Source, declared: &Declared, sources: &Sources) -> u64 {
    let is_shared = |(name, _): (&str, _)| is_vocabulary(name) || VOCABULARY_TABLES.contains(&name);
    let roots = source.documents.iter().chain(&source.damaged).chain(&source.vocabularies);
    let roots = roots.filter(|root| root.pairs().any(is_shared));
    let texts: Vec<_> = roots.map(|root| sources.file_key(root.span)).collect();
    // A file whose patches have been applied no longer holds them.
    let patches: Vec<_> =
        source.patches.iter().map(|it| (sources.file_key(it.node.key), &it.node)).collect();
    hash((texts, patches, &declared.settings.node, kinds_key(&declared.kinds)))
}

/// Standard kinds, fields and parts are declared only while an entry uses them.
fn kinds_key(kinds: &Kinds) -> u64 {
    let kinds =
        kinds.values().map(|it| (&it.name, Vec::from_iter(it.fields.keys()), kinds_key(&it.parts)));
    hash(Vec::from_iter(kinds))
}
