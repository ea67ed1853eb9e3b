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
