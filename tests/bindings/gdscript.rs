//! gdtoolkit lints the scripts, and Godot 4 runs them.

use std::process::Command;

use serde_json::{Value as Json, json};

use super::{add_engine, bad_packs, leaves, renamed, with_bindings};
use crate::packed_games::{PackedGames, assert_same, succeed};
use crate::project::{Outcome, Project, repository};

#[test]
#[ignore = "needs gdtoolkit 4"]
fn they_pass_gdlint() {
    let PackedGames { project, .. } = with_bindings("gdscript");
    let mut gdlint = Command::new("gdlint");
    succeed(gdlint.args(project.files("bindings")).current_dir(project.path("bindings")));
}

/// Godot exits with 0 on a parse error, and may hang on a runtime one, so a script has to say `done`.
fn run_godot(project: &Project, script: &str, done: &str) -> String {
    let mut godot = Command::new("timeout");
    godot.arg("120").arg(repository("target/tools/bin/godot4")).args([
        "--headless",
        "--script",
        script,
    ]);
    let Outcome { stdout, stderr, .. } =
        Outcome::of(godot.current_dir(project.path("")).env("HOME", project.path("")));
    assert!(stdout.contains(done) && !stderr.contains("SCRIPT ERROR"), "{stdout}{stderr}");
    stdout
}

/// What each pack gave the game's script: what was read, or the fault.
fn load(packed: &PackedGames, jobs: &[(&String, &String)]) -> Vec<Json> {
    let project = &packed.project;
    project.write("jobs.json", json!(jobs).to_string());
    project.write("project.godot", "");
    run_godot(project, "bindings/engine.gd", "all read");
    project.text("read.jsonl").lines().map(|line| line.parse().unwrap()).collect()
}

/// The engine writes a float as its bits, since Godot prints too few digits.
fn with_floats(value: &Json) -> Json {
    match value {
        Json::Array(items) => items.iter().map(with_floats).collect(),
        Json::Object(pairs) => match pairs.get("float bits") {
            Some(bits) => json!(f64::from_bits(bits.as_i64().unwrap() as u64)),
            None => pairs.iter().map(|(key, value)| (key, with_floats(value))).collect(),
        },
        _ => value.clone(),
    }
}

#[test]
#[ignore = "needs Godot 4"]
fn godot_reads_the_twins_values() {
    let packed = with_bindings("gdscript");
    add_engine(&packed, "engine.gd");
    let bad = bad_packs(&packed);
    let good = packed.games.iter().map(|game| (&game.stem, &game.pack));
    let jobs: Vec<_> =
        good.chain(bad.iter().map(|(pack, _)| (&packed.games[0].stem, pack))).collect();
    let read = load(&packed, &jobs);
    let (read, faults) = read.split_at(packed.games.len());

    for (game, read) in packed.games.iter().zip(read.iter().map(with_floats)) {
        assert_same(&read["payload"], &game.twin, &game.stem);
        assert_eq!(read["renamed"], renamed(&game.twin));
        for (kind, entries) in game.twin["entries"].as_object().unwrap() {
            for (id, entry) in entries.as_object().unwrap() {
                assert_eq!(leaves(&read["entries"][kind][id]), leaves(entry), "{kind}.{id}");
            }
        }
    }
    assert_eq!(faults, bad.iter().map(|(_, fault)| *fault).collect::<Vec<_>>());
}

#[test]
#[ignore = "needs Godot 4"]
fn kinds_and_fields_may_be_named_like_godots_own_classes() {
    let kinds = [
        "array",
        "array_list",
        "node",
        "timer",
        "resource",
        "x_r_node",
        "tile_set",
        "color",
        "signal",
    ];
    let declared = kinds.map(|kind| format!("[kind.{kind}.fields]\nmode = {{ type = 'choice', of = ['a'] }}\n[kind.{kind}.parts.data]\n[{kind}.one]\nmode = 'a'\ndata.x = {{}}\n"));
    let holder = "[kind.card.fields]\narray = { type = 'table', fields.n = { type = 'int' } }\n[card.a]\narray.n = 1\n[kind.array.fields.box]\ntype = 'table'\nfields.n = { type = 'int' }\n";
    let content = declared.concat().replace("[array.one]\n", "[array.one]\nbox.n = 2\n") + holder;
    let project = Project::new("").with("content.toml", content).with("project.godot", "");
    project.succeed("pack --out .");
    project.succeed("bindings --lang gdscript --out .");
    let script = "extends SceneTree\nfunc _init():\n\tvar game = load('res://bindings/demo.gd').new()\n\tgame.load_file('res://demo.cpak')\n\tprint('read ', game.entries['array']['one'].box.n, game.entries['timer']['one'].mode)\n\tquit()\n";
    run_godot(&project.with("check.gd", script), "check.gd", "read 2a");
}

#[test]
#[ignore = "needs Godot 4"]
fn the_sample_project_shows_a_hand_and_switches_language() {
    let (project, game) = (Project::copy_of("examples/godot"), repository("content/blind"));
    succeed(project.command("bindings --lang gdscript --out .").arg(&game));
    for language in ["en", "de", "pl"] {
        succeed(
            project.command(&format!("build --lang {language} --out game/{language}")).arg(&game),
        );
    }
    project.write("check.gd", std::fs::read(repository("tests/fixtures/engines/hand.gd")).unwrap());
    let said = run_godot(&project, "check.gd", "done");
    for line in [
        "Pair 750 Deal 2d6 damage.",
        "Paar 750 Verursache 2W6 Schaden.",
        "Para 750 Zadaj 2k6 obrażeń.",
    ] {
        assert!(said.contains(line), "{said}");
    }
}
