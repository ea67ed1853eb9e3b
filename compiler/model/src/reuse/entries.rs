//! Builds a game's entries again, and takes over those that would come out as they did last time.
//!
//! An entry follows from its draft, the game's vocabulary, and the names that its rules can use.
//! The first two are hashed. For the third, each entry keeps the words of its rules.

use std::collections::BTreeSet;
use std::sync::Arc;

use cardc_content::declare::{Kind, Kinds};
use cardc_content::resolve::{Draft, Drafts, Resolved};
use cardc_language::{Reader, Symbols, entry_names};
use cardc_syntax::diagnostic::{Diagnostic, Sources};
use cardc_syntax::memo::{Memo, hash};
use cardc_syntax::source::{Node, Source};
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::is_vocabulary;
use super::words::{ChangedNames, Words, texts_in};
use crate::{Entry, build, usage};

#[derive(Default)]
pub struct Entries {
    built: Memo<Built>,
    terms: BTreeSet<(String, String)>,
    /// How many times it has been used.
    runs: u64,
}

struct Built {
    entry: Entry,
    diagnostics: Vec<Diagnostic>,
    names: Arc<[String]>,
    /// Of its id and its names as they are written.
    naming: u64,
    /// Of all that its draft says, wherever that is written.
    content: u64,
    named: usage::Named,
    /// Of its rules.
    words: Words,
    /// It has free text or names an entry, so that a part of a name can change its reading.
    is_loose: bool,
}

/// The key of each draft, in order, and the names that are not as they were.
pub struct Plan {
    vocabulary: u64,
    keys: Vec<u64>,
    /// The last entries that no draft is just the same as, by their `content`. Most have only moved.
    gone: Memo<Built>,
    changed: ChangedNames,
    /// Of the phrases and keywords, whose definitions may name an entry.
    definitions: Words,
}

fn naming(kind: &str, id: &str, draft: &Draft) -> u64 {
    let written = |key| draft.node.get(key).map(Node::to_json);
    hash((kind, id, written("name"), written("aliases")))
}

/// Of all that an entry is made from but the vocabulary, with where it is written.
fn draft_key(draft: &Draft, may_be_patched: bool, sources: &Sources) -> u64 {
    let Draft {
        node,
        waivers,
        formerly,
        upgrade_of,
        shipped,
        broken,
        inherits,
        refers: _,
        names: _,
    } = draft;
    // Its file's text is much quicker to hash.
    let values = (sources.file_key(node.key), (*inherits || may_be_patched).then_some(node));
    hash((values, waivers, formerly, upgrade_of, shipped, broken))
}

/// The same without the places.
fn content_key(draft: &Draft) -> u64 {
    let Draft { node, waivers, formerly, upgrade_of, shipped, broken, .. } = draft;
    let waivers: Vec<_> = waivers.iter().map(|it| (&it.code, &it.why, &it.with)).collect();
    hash((node.to_json().to_string(), waivers, formerly, upgrade_of, shipped, broken))
}

impl Entries {
    /// Also gives each draft its names, which are slow to work out.
    pub(crate) fn plan(
        &self,
        resolved: &mut Resolved,
        vocabulary: u64,
        symbols: &Symbols,
        (source, sources): (&Source, &Sources),
    ) -> Plan {
        let vocabulary = hash((vocabulary, &symbols.icons));
        let drafts = resolved.drafts.iter_mut();
        let drafts: Vec<_> =
            drafts.flat_map(|(kind, all)| all.iter_mut().map(move |it| (kind, it))).collect();
        let name = |(kind, (id, draft)): (&String, (&String, &mut Draft))| {
            let key =
                hash((vocabulary, kind, id, draft_key(draft, !source.patches.is_empty(), sources)));
            let known = self.built.get(&key).map(|it| Arc::clone(&it.names));
            let naming = known.is_none().then(|| naming(kind, id, draft));
            draft.names = None;
            let names = known.unwrap_or_else(|| entry_names(kind, id, draft, symbols).into());
            (key, naming.zip(Some(Arc::clone(draft.names.insert(names)))))
        };
        let (keys, new): (Vec<_>, Vec<_>) = drafts.into_par_iter().map(name).unzip();
        let new: HashMap<_, _> = new.into_iter().flatten().collect();
        let current: HashSet<_> = keys.iter().collect();
        let gone = self.built.iter().filter(|(key, _)| !current.contains(key));
        let gone: Memo<_> = gone.map(|(_, it)| (it.content, Arc::clone(it))).collect();
        let old: HashMap<_, _> =
            gone.values().map(|it| (it.naming, Arc::clone(&it.names))).collect();
        let mut changed = ChangedNames::default();
        for (one, other) in [(&new, &old), (&old, &new)] {
            let differing = one.iter().filter(|(naming, _)| !other.contains_key(naming));
            differing.flat_map(|(_, names)| names.iter()).for_each(|name| changed.add(name));
        }
        let keywords = resolved.drafts.get("keyword").into_iter().flatten();
        let keywords = keywords.filter_map(|(_, draft)| draft.node.get("rules"));
        let mut texts = Vec::new();
        resolved.phrases.values().chain(keywords).for_each(|node| texts_in(node, &mut texts));
        Plan { vocabulary, keys, gone, changed, definitions: Words::of(texts) }
    }

    /// The entries, in order, and what the game's own name.
    pub(crate) fn build(
        &mut self,
        mut plan: Plan,
        (drafts, kinds): (&Drafts, &Kinds),
        (reader, symbols): (&Reader<'_>, &Symbols),
        diagnostics: &mut Vec<Diagnostic>,
    ) -> (Vec<Entry>, usage::Named) {
        let terms: BTreeSet<_> = reader.terms().collect();
        for (name, _) in terms.symmetric_difference(&self.terms) {
            plan.changed.add(name);
            plan.changed.has_terms = true;
        }
        let is_all_stale = plan.changed.are_in(&plan.definitions, false);
        let reads_the_same =
            |it: &&Arc<Built>| !is_all_stale && !plan.changed.are_in(&it.words, it.is_loose);
        self.runs += 1;
        let drafts = drafts.iter().filter_map(|(kind, all)| Some((kinds.get(kind)?, all)));
        let drafts: Vec<_> =
            drafts.flat_map(|(kind, all)| all.iter().map(move |it| (kind, it))).collect();
        let recall = |(key, (kind, (id, draft))): (u64, (&Kind, (&String, &Draft)))| {
            let built = self.built.get(&key).filter(reads_the_same).cloned().unwrap_or_else(|| {
                let (naming, names) = (naming(&kind.name, id, draft), draft.names.clone());
                let content = hash((plan.vocabulary, &kind.name, id, content_key(draft)));
                let (mut entry, diagnostics) = build::entry(kind, id, draft, reader, symbols);
                let moved = plan.gone.get(&content).filter(reads_the_same);
                entry.version =
                    moved.map_or_else(|| hash((content, self.runs)), |it| it.entry.version);
                Arc::new(Built::new(
                    entry,
                    diagnostics,
                    names.unwrap_or_default(),
                    [naming, content],
                ))
            });
            (built.entry.clone(), (key, built))
        };
        let (entries, built): (Vec<_>, Vec<_>) =
            plan.keys.into_par_iter().zip(drafts).map(recall).unzip();
        diagnostics.extend(built.iter().flat_map(|(_, it)| it.diagnostics.iter().cloned()));
        let own = built.iter().filter(|(_, it)| !it.entry.shipped);
        let used: HashSet<_> = own.flat_map(|(_, it)| &it.named).collect();
        let used = used.into_iter().cloned().collect();
        (self.built, self.terms) = (built.into_iter().collect(), terms);
        (entries, used)
    }
}

impl Built {
    fn new(
        entry: Entry,
        diagnostics: Vec<Diagnostic>,
        names: Arc<[String]>,
        [naming, content]: [u64; 2],
    ) -> Self {
        let named = usage::named_by([&entry]);
        let is_loose = entry.gist.has_free_text
            || !diagnostics.is_empty()
            || named.iter().any(|(kind, _)| !is_vocabulary(kind));
        let words = Words::of(entry.all_rules().map(|rules| rules.text.plain()));
        Self { entry, diagnostics, names, naming, content, named, words, is_loose }
    }
}
