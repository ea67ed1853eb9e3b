//! The `effects` and `rules_hash` of a game that uses every phrase of `battler`.

use std::fs;

use serde_json::Value as Json;

use super::recording::{Facts, assert_kept, is_recording, read, record, recorded, succeed};
use crate::project::{Project, cards, repository};

/// What the sentences refer to. Several wordings of one phrase make cards that are the same.
const DECLARATIONS: &str = r#"
[checks]
description-test = "allow"

[kind.card.fields]
type = { type = "choice", of = ["attack", "skill"], optional = true }

[card.splinter]
[enemy.moth]
"#;

/// The pack of a game with one card for each sentence.
fn pack() -> Json {
    let cards = cards(read("sentences.txt").lines());
    let project = Project::battler(&format!("{DECLARATIONS}{cards}"));
    succeed(&project, "pack --out out");
    serde_json::from_str(&project.text("out/demo.json")).unwrap()
}

#[test]
fn every_sentence_keeps_its_effects_and_the_game_its_hash() {
    let mut pack = pack();
    pack.sort_all_objects();
    let effects = all_rules(&pack).map(|rules| format!("{}: {}", rules["text"], rules["effects"]));
    assert_kept("effects", &effects.collect());
    assert_kept("rules-hash", &[pack["game"]["rules_hash"].as_str().unwrap().to_owned()].into());
}

#[test]
fn the_sentences_use_every_released_phrase_and_no_free_text() {
    let pack = pack();
    if is_recording() {
        // A pack lists only the phrases that it uses, so the list comes from the vocabulary.
        let vocabulary = fs::read_to_string(repository("templates/vocabularies/battler.toml"));
        let id = |line: &str| Some(line.strip_prefix("[phrase.")?.strip_suffix(']')?.to_owned());
        record("phrases", &vocabulary.unwrap().lines().filter_map(id).collect());
    }
    let mut used = Facts::new();
    all_rules(&pack).for_each(|rules| collect_ops(&rules["effects"], &mut used));
    let unused: Vec<String> = recorded("phrases").difference(&used).cloned().collect();
    assert!(unused.is_empty(), "no sentence uses {unused:?}");
    assert!(!used.contains("text"), "a sentence is free text");
}

fn all_rules(pack: &Json) -> impl Iterator<Item = &Json> {
    let kinds = pack["entries"].as_object().unwrap().values();
    kinds.flat_map(|kind| kind.as_object().unwrap().values()).filter_map(|entry| entry.get("rules"))
}

fn collect_ops(term: &Json, ops: &mut Facts) {
    match term {
        Json::Array(items) => items.iter().for_each(|item| collect_ops(item, ops)),
        Json::Object(slots) => {
            ops.insert(slots["op"].as_str().unwrap().to_owned());
            slots.values().for_each(|slot| collect_ops(slot, ops));
        }
        _ => {}
    }
}
