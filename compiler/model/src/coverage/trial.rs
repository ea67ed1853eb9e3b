//! Compiles a game with more vocabulary, to see what that would read.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cardc_language::Rules;
use cardc_syntax::diagnostic::Sources;
use cardc_syntax::source::{Files, Overlay};
use serde_json::json;

use super::{Passage, free_text};
use crate::{Game, Value};

/// Where the added vocabulary stands, in memory.
const VOCABULARY: &str = "cardc-trial-vocabulary.toml";
/// The kind, and the file, of the entries that hold passages on trial.
const PROBE: &str = "cardc_trial";

pub struct TrialBuild {
    pub game: Game,
    /// The lines of the added vocabulary that an error points at, counted from 1.
    pub faulty_lines: BTreeSet<usize>,
    pub errors: usize,
}

impl TrialBuild {
    /// `game` is what `files` compile to as they are.
    pub fn run(
        files: &Arc<dyn Files>,
        game: &Game,
        vocabulary: &str,
        passages: &[&Passage],
    ) -> Option<Self> {
        let texts = BTreeMap::from([
            (VOCABULARY.to_owned(), vocabulary.to_owned()),
            (format!("{PROBE}.toml"), probes(passages)?),
        ]);
        let (mut sources, mut found) = (Sources::default(), Vec::new());
        let (files, codes) = (Overlay::new(files, texts), game.levels.built_in());
        let game = crate::compile(&files, codes, &mut sources, &mut found).ok()??;
        found.retain(|finding| finding.code.is_fixed());
        let labels = found.iter().flat_map(|finding| finding.also.iter().chain([&finding.at]));
        let spans = labels.map(|label| label.span).filter(|&span| sources.path(span) == VOCABULARY);
        let faulty_lines = spans.map(|span| sources.start(span).line).collect();
        Some(Self { game, faulty_lines, errors: found.len() })
    }

    /// The reading of the passage at a position, if it has one.
    pub fn reading(&self, position: usize, passage: &Passage) -> Option<&Rules> {
        match self.game.entry(PROBE, &position.to_string())?.get(&field(passage))? {
            Value::Rules(rules) if free_text(rules).next().is_none() => Some(rules),
            _ => None,
        }
    }
}

fn field(passage: &Passage) -> String {
    format!("as_{}", passage.class)
}

fn probes(passages: &[&Passage]) -> Option<String> {
    let mut document = json!({ "kind": { PROBE: { "fields": {} } }, PROBE: {} });
    for (position, passage) in passages.iter().enumerate() {
        document["kind"][PROBE]["fields"][field(passage)] =
            json!({ "type": "rules", "is": passage.class, "optional": true });
        document[PROBE][position.to_string()] = json!({ field(passage): passage.text });
    }
    toml::to_string(&document).ok()
}
