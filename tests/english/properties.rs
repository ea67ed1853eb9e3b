//! What holds for every construction: each word counts, and the read-back means the same.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::any;
use proptest::sample::Index;
use serde_json::Value as Json;
use toml::Table;

use super::{Constructions, table};
use crate::project::Project;
use crate::random::samples;

/// Words that English lets a writer leave out, or that repeat what the others say. An amount
/// that is left out is 1.
const OPTIONAL: &str = "a an the of to for in from you your that this it is are then and also \
    card cards time times only additional extra more back again all each hand current already have \
    damage hp enemy turn turns combat fight rest unblocked on enemies whenever would or 1";

/// The program of each of the cards `c0`, `c1` and so on, if it is understood.
pub fn programs(project: &Project, count: usize) -> Vec<Option<Json>> {
    let packed = project.packed();
    let program = |at| {
        let card = &packed["entries"]["card"][format!("c{at}")];
        (card["_meta"]["understood"] == true).then(|| card["rules"]["program"].clone())
    };
    (0..count).map(program).collect()
}

/// The squad game with these texts as its cards, and no examples.
fn game_of(texts: &[String]) -> Project {
    let mut game = Constructions::of("squad").game;
    game.remove("example");
    game.remove("relic");
    let cards = table(&mut game, "card");
    cards.retain(|id, _| !(id.starts_with('c') && id[1..].parse::<usize>().is_ok()));
    for (at, text) in texts.iter().enumerate() {
        let card = [("rules", text.as_str()), ("type", "skill"), ("name", "Probe")];
        let card: Table = card.into_iter().map(|(key, value)| (key.into(), value.into())).collect();
        cards.insert(format!("c{at}"), card.into());
    }
    Project::english(&game.to_string())
}

/// Each text of the game, and the changed texts that still have its program.
fn unchanged_by(change: impl Fn(&[&str], usize) -> Option<String>) -> Vec<String> {
    let originals = Constructions::of("squad").texts;
    let (mut texts, mut sources) = (originals.clone(), Vec::new());
    for (source, text) in originals.iter().enumerate() {
        let words: Vec<_> = text.split(' ').collect();
        for changed in (0..words.len()).filter_map(|at| change(&words, at)) {
            texts.push(changed);
            sources.push(source);
        }
    }
    assert!(sources.len() > originals.len() / 2);
    let read = programs(&game_of(&texts), texts.len());
    let changed = texts.iter().zip(&read).skip(originals.len()).zip(sources);
    let same =
        changed.filter(|((_, program), source)| program.is_some() && **program == read[*source]);
    same.map(|((text, _), source)| format!("{} = {text}", originals[source])).collect()
}

#[test]
fn changing_a_number_changes_the_program_or_makes_free_text() {
    let same = unchanged_by(|words, at| {
        let digits: String = words[at].chars().filter(char::is_ascii_digit).collect();
        let word = words[at].replace(&digits, &(digits.parse::<u32>().ok()? + 1).to_string());
        Some([&words[..at], &[word.as_str()], &words[at + 1..]].concat().join(" "))
    });
    assert_eq!(same.join("\n"), "");
}

#[test]
fn removing_a_content_word_changes_the_program_or_makes_free_text() {
    let same = unchanged_by(|words, at| {
        let word = words[at].trim_end_matches(['.', ',']);
        let is_optional = OPTIONAL.split_whitespace().any(|it| it.eq_ignore_ascii_case(word));
        // "Your discard" is that pile's other name.
        let is_optional = is_optional || (word == "pile" && words[at - 1] == "discard");
        let sign = &words[at][word.len()..];
        (!is_optional).then(|| [&words[..at], &[sign], &words[at + 1..]].concat().join(" "))
    });
    assert_eq!(same.join("\n"), "");
}

#[test]
fn a_read_back_written_on_a_card_has_the_same_program() {
    let texts = Constructions::of("squad").texts;
    let project = game_of(&texts);
    let report: Json =
        serde_json::from_str(&project.succeed("explain read-back --format json")).unwrap();
    let read_back = |at| {
        let mut entries = report["entries"].as_array().unwrap().iter();
        let entry = entries.find(|entry| entry["key"] == format!("card.c{at}")).unwrap();
        entry["texts"][0]["read_back"].as_str().unwrap().to_owned()
    };
    let said: Vec<_> = (0..texts.len()).map(read_back).collect();
    let (before, after) = (programs(&project, texts.len()), programs(&game_of(&said), said.len()));
    let differ = (0..texts.len()).filter(|&at| before[at].is_some() && before[at] != after[at]);
    let differ: Vec<_> = differ.map(|at| format!("{} = {}", texts[at], said[at])).collect();
    assert_eq!(differ.join("\n"), "");
}

#[test]
fn any_mix_of_the_grammars_words_builds() {
    let texts = Constructions::of("squad").texts;
    let words: Vec<Vec<_>> = texts.iter().map(|text| text.split(' ').collect()).collect();
    let mix = |cuts: Vec<(Index, Index)>| {
        let part = |(at, (text, cut)): (usize, &(Index, Index))| {
            let text = text.get(&words);
            let (head, tail) = text.split_at(cut.index(text.len() + 1));
            if at == 0 { head } else { tail }.join(" ")
        };
        cuts.iter().enumerate().map(part).collect::<Vec<_>>().join(" ")
    };
    let cuts = samples(vec(any::<(Index, Index)>(), 2..4), 2_000);
    let mixed: BTreeSet<_> = cuts.into_iter().map(mix).filter(|it| !it.trim().is_empty()).collect();
    let mixed: Vec<_> = mixed.into_iter().collect();
    let understood = programs(&game_of(&mixed), mixed.len()).into_iter().flatten().count();
    assert!((100..mixed.len()).contains(&understood), "{understood}");
}
