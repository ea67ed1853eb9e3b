//! The command: its results, its log, its errors and its exit codes. The game is a second, small
//! one, with statuses and phrases of its own.

use serde_json::{Value as Json, json};

use super::simulated;
use crate::project::{Outcome, Project};

fn thaw() -> Project {
    Project::copy_of("tests/fixtures/thaw")
}

/// The game with more keys in its one matchup, and then perhaps more tables.
fn thaw_with(more: &str) -> Project {
    let project = thaw();
    project.write("game.toml", project.text("game.toml") + more);
    project
}

#[test]
fn the_results_and_the_log_read_well() {
    let project = thaw_with("win_rate = '10-20'\nturns = '1-20'\n");
    insta::assert_snapshot!("results", project.succeed("simulate --fights 200"));
    insta::assert_snapshot!("log", project.succeed("simulate --log 1"));
}

#[test]
fn a_seed_gives_the_same_fights_on_any_number_of_threads() {
    let project = thaw();
    let run = |threads: &str, seed: u64| {
        let mut command =
            project.command(&format!("simulate --format json --impact --fights 301 --seed {seed}"));
        let printed = Outcome::of(command.env("RAYON_NUM_THREADS", threads)).stdout;
        let mut results: Json = serde_json::from_str(&printed).unwrap();
        [results["matchups"].take(), results["impact"].take()]
    };
    assert_eq!(run("1", 7), run("2", 7));
    assert_eq!(run("1", 7), run("5", 7));
    assert_ne!(run("1", 7)[0], run("1", 8)[0]);
}

#[test]
fn a_pack_plays_as_its_game_does() {
    let project = thaw();
    project.succeed("pack --out out");
    assert_eq!(
        simulated(&project, "out/thaw.cpak --fights 50"),
        simulated(&project, "--fights 50")
    );
    project.write("out/cut.cpak", &project.bytes("out/thaw.cpak")[..99]);
    let outcome = project.run("simulate out/cut.cpak");
    assert!(outcome.code == 2 && outcome.stderr.contains("cut.cpak"), "{outcome:?}");
}

#[test]
fn the_log_is_of_the_same_fight_as_the_results() {
    let project = thaw_with("hp = 16\n");
    let first_loss =
        simulated(&project, "--fights 200")["matchups"][0]["first_loss"].as_u64().unwrap();
    let outcome =
        |fight| simulated(&project, &format!("--log {fight}"))["logs"][0]["outcome"].take();
    assert_eq!(outcome(first_loss), "lost");
    assert!((1..first_loss).all(|fight| outcome(fight) == "won"));
}

#[test]
fn moves_are_used_by_their_weights() {
    let results = simulated(&thaw(), "--fights 2000");
    let plays = |entry: &str| {
        let rows = results["matchups"][0]["entries"].as_array().unwrap();
        rows.iter().find(|row| row["entry"] == entry).unwrap()["plays"].as_f64().unwrap()
    };
    let ratio = plays("enemy.wolf.move.bite") / plays("enemy.wolf.move.breathe");
    assert!((2.8..3.2).contains(&ratio), "{ratio}");
}

#[test]
fn a_missed_band_is_reported_and_fails_only_a_check() {
    let project = thaw_with("turns = '1-2'\nwin_rate = '0-100'\n");
    let results = simulated(&project, "--fights 50");
    let bands = results["matchups"][0]["bands"].as_array().unwrap();
    let verdicts: Vec<_> = bands.iter().map(|band| json!([band["of"], band["met"]])).collect();
    assert_eq!(verdicts, [json!(["win_rate", true]), json!(["turns", false])]);
    assert_eq!(results["missed"], 1);
    assert_eq!(project.run("simulate --fights 50 --check").code, 1);
    project.edit("game.toml", "'1-2'", "'1-20'");
    project.succeed("simulate --fights 50 --check");
}

#[test]
fn impact_tells_a_strong_card_from_a_dead_one() {
    let project = thaw_with(
        "[card.avalanche]\nwarmth = 0\nsort = 'blow'\nrules = 'Strike for 20. Shed 1 Chill.'\n\
         [card.stone]\nwarmth = 3\nsort = 'craft'\nrules = 'Burn for 1.'\n\
         [card.song]\nwarmth = 0\nsort = 'craft'\nrules = 'Sing.'\n",
    );
    let impact = simulated(&project, "--impact --fights 500")["impact"].take();
    let cards = impact["cards"].as_array().unwrap();
    let (best, stone) = (&cards[0], cards.iter().find(|card| card["id"] == "stone").unwrap());
    let surely =
        |change: &Json| change["change"].as_f64().unwrap() / change["margin"].as_f64().unwrap();
    assert_eq!(best["id"], "avalanche");
    assert!(surely(&best["win_rate"]) > 1.0 && surely(&best["hp_left"]) > 1.0, "{best}");
    // The player tries one future, in which any play may happen to lead to a better draw.
    assert!(surely(&stone["hp_left"]) < -1.0 && stone["plays"].as_f64() < Some(0.01), "{stone}");
    assert_eq!(impact["unmeasured"][0]["why"], "cannot play card.song: \"Sing.\" is free text");
}

#[test]
fn what_cannot_be_played_stops_the_run_and_is_named() {
    let project = thaw_with(
        "[phrase.howl]\nsay = ['Howl']\n[card.unused]\nwarmth = 0\nsort = 'craft'\nrules = 'Sing.'\n",
    );
    project.edit("game.toml", "Strike for 5.", "Strike for 5. Whistle a tune.");
    project.edit("game.toml", "Strike for 7.", "Strike for 7 and howl.");
    project.edit("vocabulary.toml", "At dusk, shed 1 Ember.", "Shed 1 Ember.");
    let outcome = project.run("simulate");
    assert_eq!(outcome.code, 1);
    insta::assert_snapshot!("unplayable", outcome.stdout);

    let report: Json = serde_json::from_str(&project.run("simulate --format json").stdout).unwrap();
    let found = report["diagnostics"].as_array().unwrap().iter();
    let found: Json = found.map(|it| json!([it["code"], it["entries"][0]])).collect();
    assert_eq!(
        found,
        json!([
            ["unplayable", "card.pick"],
            ["unplayable", "enemy.wolf"],
            ["unplayable", "status.ember"]
        ])
    );
}

#[test]
fn a_matchup_that_lacks_something_says_what() {
    let cases = [
        ("hero = \"walker.guide\"", "deck = 'sled'", "it has no `vigor`"),
        ("hero = \"walker.guide\"", "hp = 5", "a hero has no cards"),
        ("enemies = { wolf = 1 }", "", "it has nobody to fight"),
        (
            "enemies = { wolf = 1 }",
            "enemies = { wolf = 13 }",
            "it has 13 enemies, and a side holds 12",
        ),
        ("pick = 3", "pick = 3000", "more than 1000 cards"),
        ("hp_field = \"vigor\"", "hp_field = 'vigour'", "no kind has a field `vigour`"),
        (", \"absorb\"", "", "the step `absorb` 0 times"),
        ("[combat.pass]", "[combat.other]\n[combat.pass]", "several [combat.ID]"),
        ("{ wolf = 1 }", "{ wolff = 1 }", "unknown-ref"),
    ];
    for (old, new, expected) in cases {
        let project = thaw();
        project.edit("game.toml", old, new);
        let outcome = project.run("simulate");
        assert!(outcome.code == 1 && outcome.stdout.contains(expected), "{expected}: {outcome:?}");
    }
}

#[test]
fn wrong_usage_says_what_would_work() {
    let outcome = thaw().run("simulate --matchup wolff");
    assert!(outcome.code == 2 && outcome.stderr.contains("did you mean `wolf`?"), "{outcome:?}");

    // The matchup that it suggests can be pasted.
    let project = Project::skirmish();
    let outcome = project.run("simulate");
    assert_eq!(outcome.code, 2);
    project.write("matchups.toml", outcome.stderr.split_once("\n\n").unwrap().1);
    let printed = project.succeed("simulate --fights 20");
    assert!(
        printed.contains("a status with no rules only counts its stacks: status.armor"),
        "{printed}"
    );
}

#[test]
fn a_combat_entry_with_no_keys_changes_nothing() {
    let project = Project::skirmish()
        .with("fights.toml", "[matchup.a]\nhp = 20\ndeck = 'starter'\nenemies = { adder = 3 }\n");
    let without = simulated(&project, "--fights 100");
    project.write("combat.toml", "[combat.usual]\n");
    assert_eq!(simulated(&project, "--fights 100"), without);
}
