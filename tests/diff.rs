//! `cardc diff`.

use std::process::Command;

use serde_json::{Value as Json, json};

use crate::packed_games::{AWKWARD, PackedGames, succeed};
use crate::project::Project;

type Edit<'a> = (&'a str, &'a str, &'a str);

/// A game after some edits, with its pack from before them as `old/GAME.cpak`.
fn edited(project: Project, edits: &[Edit]) -> Project {
    project.succeed("pack --out out/old");
    let pack = project.files("out/old").remove(0);
    project.write("old.cpak", project.bytes(&format!("out/old/{pack}")));
    edits.iter().for_each(|(file, old, new)| project.edit(file, old, new));
    project
}

/// Each change as "subject: message", and whether `--check` fails.
fn changes(project: Project, edits: &[Edit]) -> (Vec<String>, bool) {
    let outcome = edited(project, edits).run("diff old.cpak . --check --format json");
    let diff: Json = outcome.stdout.parse().unwrap_or_else(|_| panic!("{outcome:?}"));
    assert_eq!(outcome.code, i32::from(diff["breaking"] != 0));
    let line = |change: &Json| {
        format!("{}: {}", change["subject"].as_str().unwrap(), change["message"].as_str().unwrap())
    };
    (diff["changes"].as_array().unwrap().iter().map(line).collect(), outcome.code == 1)
}

#[track_caller]
fn assert_noted(game: fn() -> Project, edits: &[Edit], note: &str, breaks: bool) {
    let (notes, fails) = changes(game(), edits);
    assert!(notes.iter().any(|line| line.starts_with(note)), "no {note:?} in {notes:#?}");
    assert_eq!(fails, breaks, "{notes:#?}");
}

fn awkward() -> Project {
    Project::copy_of(AWKWARD)
}

const PATCH: &[Edit] = &[
    ("game.toml", "0.1.0", "0.2.0"),
    ("cards.toml", "Deal 6 damage.", "Deal 8 damage."),
    ("cards.toml", "[card.guard]\nname = \"Guard\"", "[card.brace]\nformerly = [\"guard\"]"),
    ("cards.toml", "guard = 3", "brace = 3"),
    ("cards.toml", "jab = 4", "jab = 5"),
    ("cards.toml", "Poison 3", "Poison 4"),
    ("world.toml", "Deal 4 damage. Apply", "Deal 5 damage. Apply"),
    ("world.toml", "hp = 14", "hp = 16"),
    ("world.toml", "[event.spring]", "[relic.cup]\nname = \"<Cup> *of* [x]\"\n[event.spring]"),
    ("world.toml", "[table.loot]", "[table.spoils]"),
];

#[test]
fn patch_notes_are_in_the_games_terms() {
    let project = edited(Project::skirmish(), PATCH);
    insta::assert_snapshot!("text", project.succeed("diff old.cpak ."));
    insta::assert_snapshot!("markdown", project.succeed("diff old.cpak . --format markdown"));
    assert_eq!(project.run("diff old.cpak . --check").code, 1);

    let diff: Json = project.succeed("diff old.cpak . --format json").parse().unwrap();
    assert_eq!((&diff["new"]["version"], &diff["breaking"]), (&json!("0.2.0"), &json!(1)));
    let jab = diff["changes"].as_array().unwrap().iter().find(|it| it["subject"] == "card.jab");
    let damage = json!({
        "what": "damage", "old": 6, "new": 8,
        "message": "damage 6 to 8", "breaking": false, "help": null,
    });
    assert_eq!(jab.unwrap()["details"][0], damage);
}

#[test]
fn every_game_is_the_same_as_its_pack_and_its_twin() {
    let PackedGames { project, games } = PackedGames::new();
    for game in games {
        let printed = succeed(project.command("diff --check").arg(&game.pack).arg(&game.source));
        assert!(printed.ends_with("No changes.\n"), "{printed}");
        let twin = game.pack.replace(".cpak", ".json");
        assert!(project.succeed(&format!("diff {twin} {}", game.pack)).ends_with("No changes.\n"));
    }
}

#[test]
fn rules_are_told_by_their_numbers_or_else_by_their_text() {
    for (old, new, note) in [
        ("Deal 6 damage.", "Hit for 6.", "card.jab: rules reworded as \"Hit for 6.\""),
        (
            "Deal 6 damage.",
            "Deal 6 damage to all enemies.",
            "card.jab: damage target foe to all foes",
        ),
        (
            "Gain 5 Armor.",
            "Draw 1 card.",
            "card.guard: rules \"Gain 5 Armor.\" to \"Draw 1 card.\"",
        ),
        ("draw 2 cards", "draw 3 cards", "card.lance: draw 2 to 3"),
        ("3 times", "2 times", "card.volley: repeat times 3 to 2"),
        ("rarity = \"rare\"", "", "card.volley: rarity rare to common"),
    ] {
        assert_noted(Project::skirmish, &[("cards.toml", old, new)], note, false);
    }
    for (old, new, note) in [
        ("deal 3 damage", "deal 4 damage", "card.1st: damage 3 to 4"),
        ("plus 1)", "plus 5)", "card.1st: sum second 1 to 5"),
        ("\"12-15\"", "\"12-16\"", "card.1st: class 12-15 to 12-16"),
        ("to 2.5", "to 3", "card.1st: read move max 2.5 to 3"),
        ("power = \"3\"", "power = \"4\"", "card.1st: power \"3\" to \"4\""),
        ("id = 7", "id = 8", "card.1st: struct id 7 to 8"),
        ("Sing", "Hum", "card.1st: modes [\"Static.\", \"Static 2.\", \"Sing"),
        ("self = 2, ", "", "deck.all: cards: Me 2 removed"),
    ] {
        assert_noted(awkward, &[("entries.toml", old, new)], note, false);
    }
}

#[test]
fn like_effects_are_told_apart() {
    let game =
        || Project::new("use = [\"battler\"]\n[card.a]\nrules = \"Deal 2 damage. Deal 3 damage.\"");
    assert_noted(game, &[("game.toml", "Deal 3", "Deal 4")], "card.a: second damage 3 to 4", false);
}

#[test]
fn a_rename_is_no_change_to_what_refers_to_it() {
    let edits = [
        ("world.toml", "[boss_trait.plated]", "[boss_trait.scaled]\nformerly = [\"plated\"]"),
        ("world.toml", "traits = [\"plated\"]", "traits = [\"scaled\"]"),
        ("vocabulary.toml", "[status.poison]", "[status.toxin]\nformerly = [\"poison\"]"),
    ];
    let notes = ["boss_trait.scaled: formerly `plated`", "status.toxin: formerly `poison`"];
    assert_eq!(changes(Project::skirmish(), &edits), (notes.map(String::from).to_vec(), false));
}

#[test]
fn check_fails_on_an_id_that_leads_nowhere_or_elsewhere() {
    let entries = |old, new| ("entries.toml", old, new);
    let unlisted = entries("formerly = [\"first\"]", "");
    assert_noted(awkward, &[entries("[card.pi]", "[card.tau]")], "card.pi: removed", true);
    assert_noted(
        awkward,
        &[entries("upgrade = { cost = \"*\" }", "")],
        "card.1st_plus: removed",
        true,
    );
    assert_noted(awkward, &[unlisted], "card.1st: its former id `first` leads nowhere", true);
    let reused = entries("[card.pi]", "[card.pi]\nformerly = [\"first\"]");
    assert_noted(
        awkward,
        &[unlisted, reused],
        "card.1st: its former id `first` now leads to Pi",
        true,
    );
    assert_noted(
        awkward,
        &[("game.toml", "9-awkward", "other")],
        "game: id 9-awkward to other",
        true,
    );
}

#[test]
fn check_fails_only_on_declarations_that_engines_rely_on() {
    for (old, new, note, breaks) in [
        (
            "size = { type = \"int\" }",
            "area = { type = \"int\" }",
            "kind.unused: field `area` added; field `size` removed",
            true,
        ),
        (
            "weight = { type = \"int\"",
            "weight = { type = \"number\"",
            "kind.self: field `weight` retyped from int to number",
            true,
        ),
        (
            "weight = { type = \"int\"",
            "weight = { also = [\"X\"], type = \"int\"",
            "kind.self: field `weight` retyped from int to int or word",
            true,
        ),
        ("default = 1.5", "optional = true", "kind.card: field `move` is now optional", true),
        (
            "id = { type = \"int\"",
            "id = { type = \"range\"",
            "kind.card: field `struct.id` retyped",
            true,
        ),
        (
            "size = { type = \"int\", opt",
            "size = { type = \"number\", opt",
            "kind.self: field `type.size` retyped",
            true,
        ),
        ("\"a b\", ", "", "kind.card: field `type` can no longer be `a b`", true),
        ("\"red\", ", "\"red\", \"green\", ", "kind.card: field `match` may now be `green`", false),
        (
            "secret = {",
            "new = { type = \"int\", optional = true }\nsecret = {",
            "kind.card: field `new` added",
            false,
        ),
    ] {
        assert_noted(awkward, &[("game.toml", old, new)], note, breaks);
    }
    for (old, new, note, breaks) in [
        ("[phrase.1up]", "[phrase.revive]", "phrase.1up: removed", true),
        ("{max:number}", "{top:number}", "phrase.move: slot `top` added; slot `max` removed", true),
        (
            "On {trigger}",
            "On {trigger:condition}",
            "phrase.on: slot `trigger` retyped from trigger to condition",
            true,
        ),
        (
            "[\"number\", \"omen\"]",
            "\"omen\"",
            "phrase.fixed: no longer of the class `number`",
            true,
        ),
        ("[phrase.1up]", "[phrase.nod]\nsay = \"Nod\"\n[phrase.1up]", "phrase.nod: added", false),
    ] {
        assert_noted(awkward, &[("vocabulary.toml", old, new)], note, breaks);
    }
}

#[test]
fn an_empty_table_keeps_a_shipped_op() {
    let game = || Project::new("use = [\"battler\"]\n[card.a]\nrules = \"Gain 1 Speed.\"");
    let rules = "rules = \"Gain 1 Speed.\"";
    assert_noted(game, &[("game.toml", rules, "")], "phrase.gain_speed: removed", true);
    assert_noted(game, &[("game.toml", rules, "[phrase.gain_speed]")], "card.a: rules", false);
}

#[test]
fn a_side_that_cannot_be_read_says_why() {
    let project = edited(Project::skirmish(), &[("cards.toml", "cost = 1", "cost = \"one\"")]);
    let broken = project.run("diff old.cpak .");
    assert_eq!(broken.code, 1);
    assert!(broken.stdout.contains("cards.toml") && broken.stderr.contains("does not compile"));
    for missing in ["gone.cpak", "gone"] {
        let outcome = project.run(&format!("diff {missing} old.cpak"));
        assert_eq!(outcome.code, 2);
        assert!(outcome.stderr.contains(missing), "{outcome:?}");
    }
}

#[test]
#[ignore = "needs git"]
fn either_side_may_be_a_revision() {
    let game = |cost| {
        format!(
            "[game]\nid = \"demo\"\n[kind.card.fields]\ncost.type = \"int\"\n[card.jab]\ncost = {cost}"
        )
    };
    let project = Project::empty();
    let git = |arguments: &str| {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]);
        succeed(git.args(arguments.split(' ')).current_dir(project.path("")));
    };
    git("init -q");
    for cost in [1, 2] {
        project.write("demo/game.toml", game(cost));
        git("add .");
        git("commit -q -m Edit");
    }
    git("tag v2");
    git("mv demo moved");
    project.write("moved/game.toml", game(3));
    assert!(project.succeed("diff HEAD~1:demo v2:demo").contains("Jab: cost 1 to 2"));
    assert!(project.succeed("diff v2:demo moved").contains("Jab: cost 2 to 3"));
    git("mv moved demo");
    assert!(project.succeed("diff HEAD~1 v2 --game demo").contains("Jab: cost 1 to 2"));
    assert!(project.succeed("diff HEAD~1 demo").contains("Jab: cost 1 to 3"));
    let inside = succeed(project.command("diff v2").current_dir(project.path("demo")));
    assert!(inside.contains("Jab: cost 2 to 3"));
}

#[test]
fn a_parts_id_and_the_order_of_choices_are_breaking() {
    let game = "[kind.card.fields]\nrarity = { type = 'choice', of = ['low', 'high'] }\n[enemy.rat.move.bite]\nname = 'Bite'\n";
    for (old, new, words) in [
        ("move.bite", "move.nip", "move Bite (`nip`) added; move Bite (`bite`) removed"),
        ("'low', 'high'", "'high', 'low'", "choices in a new order"),
    ] {
        let project = Project::new(game);
        project.succeed("pack");
        project.edit("game.toml", old, new);
        let outcome = project.run("diff out/demo/demo.cpak --check");
        assert!(outcome.code == 1 && outcome.stdout.contains(words), "{outcome:?}");
    }
}
