//! `phrases`: what it suggests can be pasted, unlocks what it says, and changes no right card.

use serde_json::Value as Json;

use crate::project::{Project, cards};

const CARDS: &str = r#"use = ["battler"]
[card.a]
rules = "Deal 6 damage. Scry 2. Apply 2 Frost. Bury 1 card."
upgrade = { name = "A inherits these" }
[card.b]
rules = "Scry 1. If the moon is full, draw 1 card. Bury three cards."
[card.c]
rules = "If the moon is full, bury 2 cards. Trade 2 Frost for 1 Poison twice. Gain 1 Frost."
"#;

const QUIET: &str = "[checks]\ndescription-test = \"allow\"\n";

fn tables(said: &str) -> Vec<&str> {
    said.lines().filter(|line| line.starts_with('[')).collect()
}

fn packed_cards(project: &Project) -> Vec<Json> {
    project.packed()["entries"]["card"].as_object().unwrap().values().cloned().collect()
}

#[test]
fn suggests_names_clauses_and_shapes() {
    insta::assert_snapshot!(Project::new(CARDS).succeed("phrases"));
}

#[test]
fn a_pasted_phrase_is_read_but_not_understood_until_it_has_a_meaning() {
    let project = Project::new(CARDS);
    project.write("vocabulary.toml", project.succeed("phrases"));
    assert!(!project.codes("").contains(&"free-text".to_owned()));
    let said = project.succeed("phrases");
    assert!(
        said.starts_with("# 0 of 3 entries understood (0%), 10 of 10 sentences read."),
        "{said}"
    );
    assert!(said.contains("# The game has [phrase.bury_card], with no meaning."), "{said}");
    assert!(said.contains("# The game has [keyword.scry], with no meaning."), "{said}");
    assert_eq!(tables(&said), [""; 0]);
}

#[test]
fn the_term_that_unlocks_most_comes_before_the_commonest() {
    let rules = [
        "Hum 1 note. Juggle.",
        "Hum 2 notes. Whistle.",
        "Hum 3 notes. Yodel.",
        "Apply 1 Frost.",
        "Apply 2 Frost. Draw 1 card.",
    ];
    let said = Project::battler(&cards(rules)).succeed("phrases --top 2");
    assert_eq!(tables(&said), ["[status.frost]", "[phrase.hum_note]"]);
    assert!(said.contains("# Unlocks 2 entries, and is in 2,"), "{said}");
    assert!(said.contains("# Unlocks 0 entries, and is in 3,"), "{said}");
}

#[test]
fn a_word_that_has_a_meaning_is_never_offered_as_a_status() {
    let rules = ["Double your Energy.", "Remove all HP from the enemy.", "Double your Max HP."];
    for project in [Project::battler(&cards(rules)), Project::english(&cards(rules))] {
        let said = project.succeed("phrases");
        assert!(!said.contains("[status."), "{said}");
    }
}

#[test]
fn a_suggestion_that_would_change_an_understood_card_is_dropped() {
    let project = Project::battler(&format!("{QUIET}{}", cards(["Heal 3.", "Heal 2 Frost."])));
    project.write(
        "more.toml",
        "[card.d]\nrules = \"Gain 2 Speed.\"\n[card.e]\nrules = \"Double your Speed.\"",
    );
    let understood = |project: &Project| {
        let mut all = packed_cards(project);
        all.retain(|card| card["_meta"]["understood"] == true);
        all.into_iter().map(|card| card["rules"]["program"].clone()).collect::<Vec<_>>()
    };
    let before = understood(&project);
    assert_eq!(before.len(), 2);
    project.write("vocabulary.toml", project.succeed("phrases"));
    assert_eq!(understood(&project), before);
}

#[test]
fn a_shape_that_would_not_compile_is_not_offered() {
    let project =
        Project::new("[card.a]\nrules = \"Pay {some gold}. Pay {some gold}. Text. 抽 2 张牌。\"");
    project.write("vocabulary.toml", project.succeed("phrases"));
    project.succeed("validate --skip-layout");
    assert!(project.succeed("phrases").contains("2 of 4 sentences read"));
}
