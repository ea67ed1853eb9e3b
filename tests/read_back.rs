//! Read-back: programs said in English, and that English read again.

mod programs;
mod round_trip;

use serde_json::{Value as Json, json};

use crate::project::{Project, cards};

/// The entries of `explain read-back`.
fn entries(project: &Project) -> Vec<Json> {
    let all: Json =
        serde_json::from_str(&project.succeed("explain read-back --format json")).unwrap();
    all["entries"].as_array().unwrap().clone()
}

#[test]
fn every_text_of_a_game_is_listed_with_its_read_back() {
    insta::assert_snapshot!(Project::skirmish().succeed("explain read-back"));
}

#[test]
fn free_text_is_said_to_be_not_understood() {
    let project = Project::battler(&cards(["Gain 4 Block. Juggle."]));
    let text = json!({
        "field": "rules",
        "text": "Gain 4 Block. Juggle.",
        "read_back": "Gain 4 Block. Not understood: “Juggle.”.",
        "understood": false,
    });
    assert_eq!(entries(&project), [json!({ "key": "card.c0", "name": "C0", "texts": [text] })]);
    let one: Json =
        serde_json::from_str(&project.succeed("explain card.c0 --format json")).unwrap();
    assert_eq!((&one["texts"][0], &one["sections"][0]["title"]), (&text, &json!("Read-back")));
}
