//! Compiles a game with more vocabulary, to see what that would read and what it would change.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cardc_language::Rules;
use cardc_syntax::diagnostic::Sources;
use cardc_syntax::source::{Files, Overlay};
use indexmap::IndexSet;
use rayon::prelude::*;
use serde_json::json;

use super::gaps;
use super::passage::Passage;
use crate::{Entry, Game, Value};

/// Where the added vocabulary stands, in memory.
const VOCABULARY: &str = "cardc-trial-vocabulary.toml";
/// The kind, and the file, of the entries that hold passages on trial.
const PROBE: &str = "cardc_trial";

pub struct TrialBuild {
    pub game: Game,
    /// The lines of the added vocabulary that an error points at, counted from 1.
    pub faulty_lines: BTreeSet<usize>,
    pub errors: usize,
    passages: IndexSet<Passage>,
}

impl TrialBuild {
    /// `game` is what `files` compile to as they are.
    pub fn run(
        files: &Arc<dyn Files>,
        game: &Game,
        vocabulary: &str,
        passages: IndexSet<Passage>,
    ) -> Option<Self> {
        let texts = BTreeMap::from([
            (VOCABULARY.to_owned(), vocabulary.to_owned()),
            (format!("{PROBE}.toml"), probes(&passages)?),
        ]);
        let (mut sources, mut found) = (Sources::default(), Vec::new());
        let (files, codes) = (Overlay::new(files, texts), game.levels.built_in());
        let game = crate::compile(&files, codes, &mut sources, &mut found).ok()??;
        found.retain(|finding| finding.code.is_fixed());
        let labels = found.iter().flat_map(|finding| finding.also.iter().chain([&finding.at]));
        let spans = labels.map(|label| label.span).filter(|&span| sources.path(span) == VOCABULARY);
        let faulty_lines = spans.map(|span| sources.start(span).line).collect();
        Some(Self { game, faulty_lines, errors: found.len(), passages })
    }

    /// The reading of one of the passages on trial, if it has one.
    pub fn reading(&self, passage: &Passage) -> Option<&Rules> {
        let probe = self.game.entry(PROBE, &id(self.passages.get_index_of(passage)?))?;
        match probe.get(&field(passage))? {
            Value::Rules(rules) if !rules.gist.has_free_text => Some(rules),
            _ => None,
        }
    }

    pub fn reads(&self, passage: &Passage) -> bool {
        self.reading(passage).is_some()
    }

    /// The entries of `before` that had no free text, and that mean something else now.
    pub fn changed<'a>(&self, before: &'a Game) -> Vec<&'a Entry> {
        let is_changed = |entry: &&Entry| {
            let now = self.game.entry(&entry.kind, &entry.id);
            gaps::meaning(before, entry).is_some_and(|meant| {
                now.and_then(|now| gaps::meaning(&self.game, now)) != Some(meant)
            })
        };
        // A shipped status comes and goes with the words that name it.
        before.entries.par_iter().filter(|entry| !entry.shipped).filter(is_changed).collect()
    }
}

/// No text has this word, so none can name a probe.
fn id(position: usize) -> String {
    format!("cardcprobe_{position}")
}

fn field(passage: &Passage) -> String {
    format!("as_{}", passage.class)
}

fn probes(passages: &IndexSet<Passage>) -> Option<String> {
    // With a cost, they are played as cards are.
    let fields = json!({ "cost": { "type": "int", "optional": true } });
    let mut document = json!({ "kind": { PROBE: { "fields": fields } }, PROBE: {} });
    for (position, passage) in passages.iter().enumerate() {
        document["kind"][PROBE]["fields"][field(passage)] =
            json!({ "type": "rules", "is": passage.class, "optional": true });
        document[PROBE][id(position)] = json!({ field(passage): passage.text });
    }
    toml::to_string(&document).ok()
}
