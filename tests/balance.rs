//! `cardc balance`, on a game whose cards' order of worth is plain.

use std::fmt::Write as _;

use serde_json::Value as Json;

use crate::project::{Outcome, Project};

const GAME: &str = r#"
[kind.card.fields]
cost = { type = "int", default = 1 }
[kind.relic.fields]
rules = { type = "rules" }
[card.jab]
rules = "Deal 6 damage."
[card.guard]
rules = "Gain 5 Block."
[deck.starter]
cards = { jab = 5, guard = 5 }
[checks]
numbers-only = "allow"
strictly-better = "allow"
"#;

fn game(cards: &[(&str, &str)]) -> Project {
    let mut content = GAME.to_owned();
    for (id, rules) in cards {
        writeln!(content, "[card.{id}]\nrules = \"{rules}\"").unwrap();
    }
    Project::english(&content)
}

fn measure(project: &Project) -> Json {
    serde_json::from_str(&project.succeed("balance --fights 90 --format json")).unwrap()
}

fn entry<'a>(list: &'a Json, id: &str) -> &'a Json {
    let found = list.as_array().unwrap().iter().find(|it| it["id"] == id);
    found.unwrap_or_else(|| panic!("no {id} in {list:#}"))
}

/// The lowest and the highest that an entry's worth can be.
fn interval(entry: &Json) -> (f64, f64) {
    let [worth, margin] = ["worth", "margin"].map(|key| entry[key].as_f64().unwrap());
    (worth - margin, worth + margin)
}

#[test]
fn what_pays_off_late_is_worth_more_than_what_does_little() {
    let project = game(&[
        ("tap", "Deal 1 damage."),
        ("venom", "Apply 7 Poison."),
        ("rage", "At the start of your turn, gain 2 Strength. Exhaust."),
    ])
    .with("relics.toml", "[relic.shell]\nrules = \"At the start of your turn, gain 3 Block.\"\n");
    let measured = measure(&project);
    let worth = |id| interval(entry(&measured["cards"], id));
    for late in ["venom", "rage"] {
        assert!(worth(late).0 > worth("tap").1, "{late}: {measured:#}");
    }
    assert!(interval(entry(&measured["relics"], "shell")).0 > 0.0, "{measured:#}");
    assert!(interval(&measured["players"]["random"]).1 < 0.0, "{measured:#}");
}

#[test]
fn a_card_far_out_of_line_gets_a_number_like_its_peers() {
    let measured = measure(&game(&[
        ("a", "Deal 7 damage."),
        ("b", "Deal 8 damage."),
        ("c", "Deal 9 damage."),
        ("d", "Deal 4 damage twice."),
        ("e", "Deal 5 damage. Gain 3 Block."),
        ("f", "Gain 8 Block."),
        ("huge", "Deal 24 damage."),
    ]));
    let huge = entry(&measured["cards"], "huge");
    assert_eq!((&huge["verdict"], &huge["change"]["from"]), (&"strong".into(), &24.into()));
    assert!((6..=11).contains(&huge["change"]["to"].as_i64().unwrap()), "{huge:#}");
    assert_eq!(entry(&measured["cards"], "b")["change"], Json::Null);
}

#[test]
fn a_card_is_judged_beside_those_that_do_the_same() {
    let measured = measure(&game(&[
        ("a", "Deal 15 damage."),
        ("b", "Deal 16 damage."),
        ("c", "Deal 17 damage."),
        ("d", "Deal 18 damage."),
        ("e", "Gain 4 Block."),
        ("f", "Gain 6 Block."),
        ("g", "Gain 7 Block."),
    ]));
    let verdict = |id| &entry(&measured["cards"], id)["verdict"];
    assert_eq!([verdict("jab"), verdict("f"), verdict("b")], ["weak", "within", "within"]);
}

#[test]
fn a_card_that_cannot_be_played_is_listed_and_stops_nothing() {
    let measured = measure(&game(&[("song", "Hum a tune.")]));
    assert!(entry(&measured["unmeasured"], "song")["why"].as_str().unwrap().contains("Hum a tune"));
    assert_eq!(measured["cards"].as_array().unwrap().len(), 2);
}

#[test]
fn a_seed_gives_one_result_on_any_number_of_threads() {
    let project = game(&[("venom", "Apply 4 Poison.")]);
    let run = |threads, seed| {
        let mut command =
            project.command(&format!("balance --fights 36 --seed {seed} --format json"));
        let measured = Outcome::of(command.env("RAYON_NUM_THREADS", threads)).stdout;
        serde_json::from_str::<Json>(&measured).unwrap()["cards"].clone()
    };
    let alone = run("1", 7);
    assert_eq!(alone, run("3", 7));
    assert_ne!(alone, run("1", 8));
}

#[test]
fn a_game_with_no_deck_is_told_to_add_one() {
    let outcome = Project::english("[card.jab]\nrules = \"Deal 6 damage.\"\n").run("balance");
    assert_ne!(outcome.code, 0);
    assert!(outcome.stderr.contains("[deck."), "{outcome:?}");
}
