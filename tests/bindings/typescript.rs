//! `tsc --strict`, and then Node.

use std::process::Command;

use serde_json::{Value as Json, json};

use super::{add_engine, bad_packs, bare, renamed, shelf};
use crate::shelf::{assert_same, succeed};

const STRICT: &str = "--strict --noUncheckedIndexedAccess --exactOptionalPropertyTypes \
    --noUnusedLocals --noUnusedParameters --erasableSyntaxOnly --target es2020 --module commonjs";

#[test]
#[ignore = "needs node and typescript"]
fn they_type_check_and_read_the_twins_values() {
    let shelf = shelf("typescript");
    let project = &shelf.project;
    add_engine(&shelf, "engine.ts");
    for game in &shelf.games {
        // As a literal, the twin must have each key that the types require, and no other.
        let mut entries = game.twin["entries"].clone();
        for kind in game.twin["types"]["kinds"].as_object().unwrap().keys() {
            entries.as_object_mut().unwrap().entry(kind).or_insert(json!({}));
        }
        let import = format!("import type {{ Entries }} from \"./{}\";", game.stem);
        let literal = format!("{import}\nexport const entries: Entries = {entries:#};");
        project.write(&format!("bindings/{}.twin.ts", game.stem), literal);
    }
    let tsc = |more: &str| {
        let mut tsc = Command::new("tsc");
        tsc.args(STRICT.split(' ')).args(more.split(' ')).args(project.files("bindings"));
        succeed(tsc.current_dir(project.path("bindings")))
    };
    tsc("--lib es2020,dom --noEmit");
    tsc("--lib es2020 --outDir ../js");

    let load = |stem: &str, packs: &[&String]| -> Vec<Json> {
        let mut node = Command::new("node");
        node.args(["js/engine.js", stem]).args(packs).current_dir(project.path(""));
        succeed(&mut node).lines().map(|line| line.parse().unwrap()).collect()
    };
    for game in &shelf.games {
        let read = &load(&game.stem, &[&game.pack])[0];
        assert_same(&read["payload"], &game.twin, &game.stem);
        assert_same(&bare(&read["content"]["entries"]), &bare(&game.twin["entries"]), &game.stem);
        assert_eq!(read["content"]["unknownOps"], json!([]));
        assert_eq!(read["renamed"], renamed(&game.twin));
    }

    let (packs, faults): (Vec<_>, Vec<_>) = bad_packs(&shelf).into_iter().unzip();
    assert_eq!(load(&shelf.games[0].stem, &packs.iter().collect::<Vec<_>>()), faults);

    let mut later = shelf.games[1].twin.clone();
    later["types"]["phrases"]["scry"] = json!({ "classes": ["effect"] });
    project.write("later.cpak", cardc_pack::encode(&later).unwrap());
    let read = &load(&shelf.games[1].stem, &[&"later.cpak".into()])[0];
    assert_eq!(read["content"]["unknownOps"], json!(["scry"]));
}
