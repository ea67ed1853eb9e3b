//! What a designer sees of a sentence that is not read, and what a definition gives them.

use crate::project::{Project, cards, repository};

#[test]
fn a_finding_shows_where_the_reading_stopped_or_both_readings() {
    let texts = [
        "Deal 4 damage to the tallest enemy.",
        "Gain 2 Block and draw a card if the enemy has Poison.",
        "Gain 3 Block. Exhaust it.",
    ];
    let project = Project::english(&cards(texts));
    insta::assert_snapshot!(project.succeed("validate --skip-layout"));
}

#[test]
fn a_defined_word_is_priced_and_bounded() {
    let project = Project::english(
        r#"
        [status.poison]
        cap = 6
        [phrase.envenom]
        say = ["Envenom {amount:number}"]
        rules = "Apply {amount} Poison twice."
        [card.mild]
        rules = "Envenom 3."
        [card.harsh]
        rules = "Envenom 4. Draw a card."
        "#,
    );
    assert_eq!(project.flagged("status-cap"), ["card.harsh"]);
    assert!(project.succeed("explain card.mild").contains("15"));
}

#[test]
fn a_phrase_that_is_defined_by_itself_is_an_error() {
    let project = Project::english("[phrase.spin]\nsay = \"Spin\"\nrules = \"Draw a card. Spin.\"");
    assert_eq!(project.codes("--skip-layout"), ["schema"]);
}

#[test]
fn the_glossaries_have_no_free_text() {
    let fields = |name| match name {
        "spire" => {
            "type = { type = \"choice\", of = [\"attack\", \"skill\", \"power\"] }\nrarity = { type = \"text\" }\nclass = { type = \"text\" }"
        }
        _ => {
            "type = { type = \"choice\", of = [\"minion\", \"spell\", \"action\"] }\nattack = { type = \"int\" }\nhealth = { type = \"int\" }\n[card.imp]\ncost = 1\ntype = \"minion\"\nattack = 1\nhealth = 1"
        }
    };
    for name in ["spire", "hearthstone", "dominion"] {
        let glossary = std::fs::read(repository(&format!("tests/glossaries/{name}.toml"))).unwrap();
        let kind = format!("[kind.card.fields]\ncost = {{ type = \"int\" }}\n{}\n", fields(name));
        let project = Project::english(&kind);
        let report = project.with("glossary.toml", glossary).succeed("validate --skip-layout");
        assert!(!report.contains("free-text"), "{name}: {report}");
    }
}

#[test]
fn an_unknown_term_is_suggested_with_its_slots() {
    let suggested = [
        ("Thaw 2.", "Thaw {amount:number}"),
        ("Melt 2 Poison.", "Melt {amount:number} {status}"),
        ("Shove an enemy.", "Shove {whom:units}"),
        ("Bury the top 2 cards of your deck.", "Bury {what:cards}"),
        ("If the moon is 3 days old, draw 1 card.", "the moon is {amount:number} days old"),
        ("Whenever you roll a 6, apply 1 Poison.", "Whenever you roll a {amount:number}"),
    ];
    let said = Project::english(&cards(suggested.map(|(text, _)| text))).succeed("phrases");
    for (_, wording) in suggested {
        assert!(said.contains(&format!("say = [\"{wording}\"]")), "no {wording} in {said}");
    }
}

#[test]
fn a_games_own_name_wins_over_a_shipped_alias() {
    let status = "[status.weakened]\nrules = \"Deal 50% less damage.\"\n";
    let packed = Project::english(&(cards(["Apply 2 Weakened."]) + status)).packed();
    let card = &packed["entries"]["card"]["c0"];
    assert_eq!(card["_meta"]["understood"], true);
    assert!(card["rules"]["program"].to_string().contains(r#"{"status":"weakened"}"#), "{card}");
}

#[test]
fn a_design_rule_sees_the_effects_that_phrases_read() {
    let rule = "[rule.draws]\neach = \"card\"\nmessage = \"It draws nothing\"\n\
                check = \"effects | selectattr('means', 'eq', 'draw') | list | length > 0\"\n";
    let project = Project::english(&(cards(["Draw 2 cards.", "Gain 4 Block."]) + rule));
    assert_eq!(project.flagged("rule.draws"), ["card.c1"]);
}

/// Expedition is written in `battler`'s phrases, and its matchups play most of them.
#[test]
fn a_sentence_that_phrases_and_the_grammar_both_read_plays_the_same() {
    let project = Project::copy_of("content/expedition");
    // The grammar refuses "If this kills" after a target that only the game's phrase knows.
    project.edit("enemies/elite.toml", " If this kills, restore 12 HP.", "");
    let play = || {
        let said = project.succeed("simulate --fights 100 --format json");
        let mut played: serde_json::Value = serde_json::from_str(&said).unwrap();
        for matchup in played["matchups"].as_array_mut().unwrap() {
            matchup["notes"].take();
        }
        played
    };
    let by_phrases = play();
    project.edit("game.toml", r#"use = ["battler"]"#, r#"use = ["english", "battler"]"#);
    assert_eq!(play(), by_phrases);
    project.succeed("test");
}

#[test]
fn after_a_fight_the_deck_is_the_one_that_lasts() {
    let project = Project::english(
        "[relic.anvil]\nrules = 'After each combat, upgrade a random card in your deck.'",
    );
    assert!(project.succeed("explain relic.anvil").contains("in your run deck"));
}
