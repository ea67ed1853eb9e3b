//! gdtoolkit reads the scripts as Godot 4's. Godot 3 runs the decoder as it is written, and the
//! game's classes once the few things that it lacks are respelt.

use std::process::Command;

use serde_json::{Value as Json, json};

use super::{add_engine, bad_packs, renamed, with_bindings};
use crate::packed_games::{PackedGames, assert_same, succeed};

#[test]
#[ignore = "needs gdtoolkit 4"]
fn they_pass_gdlint() {
    let PackedGames { project, .. } = with_bindings("gdscript");
    let mut gdlint = Command::new("gdlint");
    succeed(gdlint.args(project.files("bindings")).current_dir(project.path("bindings")));
}

fn for_godot_3(script: &str) -> String {
    let respelt = script
        .replace("RefCounted", "Reference")
        .replace("PackedByteArray", "PoolByteArray")
        .replace("FileAccess.", "File.new().")
        .replace(".assign(", " += (")
        .replace(": Variant", "");
    let untyped = |line: &str| match line.split_once(": Array[") {
        Some((declaration, _)) => format!("{declaration}: Array\n"),
        None => format!("{line}\n"),
    };
    respelt.lines().map(untyped).collect()
}

/// What each pack gave the game's script: what was read, or the fault.
fn load(packed: &PackedGames, jobs: &[(&String, &String)]) -> Vec<Json> {
    let project = &packed.project;
    project.write("jobs.json", json!(jobs).to_string());
    project.write("project.godot", "");
    // Godot exits with 0 on a parse error, and hangs on a runtime one.
    let mut godot = Command::new("timeout");
    godot.args(["120", "godot3-server", "--script", "bindings/engine.gd"]);
    let printed = succeed(godot.current_dir(project.path("")).env("HOME", project.path("")));
    assert!(printed.contains("all read"), "{printed}");
    project.text("read.jsonl").lines().map(|line| line.parse().unwrap()).collect()
}

/// Every number, word and `true` in a value, sorted: the classes name their members otherwise.
fn leaves(value: &Json) -> Vec<String> {
    let mut found = match value {
        Json::Array(items) => items.iter().flat_map(leaves).collect(),
        Json::Object(pairs) => pairs.values().flat_map(leaves).collect(),
        Json::Number(n) => vec![n.as_f64().unwrap().to_string()],
        _ if value.is_null() || value == false || value == "" => Vec::new(),
        _ => vec![value.to_string()],
    };
    found.sort();
    found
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
#[ignore = "needs godot3-server"]
fn godot_3_reads_the_twins_values() {
    let packed = with_bindings("gdscript");
    add_engine(&packed, "engine.gd");
    for game in &packed.games {
        let file = format!("bindings/{}.gd", game.stem);
        packed.project.write(&file, for_godot_3(&packed.project.text(&file)));
    }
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
