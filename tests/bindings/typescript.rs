//! `tsc --strict`, and then Node and a browser.

use std::process::Command;

use serde_json::{Value as Json, json};

use super::{add_engine, bad_packs, bare, renamed, with_bindings};
use crate::packed_games::{PackedGames, assert_same, succeed};

const STRICT: &str = "--strict --noUncheckedIndexedAccess --exactOptionalPropertyTypes \
    --noUnusedLocals --noUnusedParameters --erasableSyntaxOnly --target es2020 --module commonjs";
const OFFLINE: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
    --disable-background-networking --disable-component-update";

#[test]
#[ignore = "needs node and typescript"]
fn they_type_check_and_read_the_twins_values() {
    let packed = with_bindings("typescript");
    let project = &packed.project;
    add_engine(&packed, "engine.ts");
    for game in &packed.games {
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
    for game in &packed.games {
        let read = &load(&game.stem, &[&game.pack])[0];
        assert_same(&read["payload"], &game.twin, &game.stem);
        assert_same(&bare(&read["content"]["entries"]), &bare(&game.twin["entries"]), &game.stem);
        assert_eq!(read["content"]["unknownOps"], json!([]));
        assert_eq!(read["renamed"], renamed(&game.twin));
    }

    let (packs, faults): (Vec<_>, Vec<_>) = bad_packs(&packed).into_iter().unzip();
    assert_eq!(load(&packed.games[0].stem, &packs.iter().collect::<Vec<_>>()), faults);

    let mut later = packed.games[1].twin.clone();
    later["types"]["phrases"]["scry"] = json!({ "classes": ["effect"] });
    project.write("later.cpak", cardc_pack::encode(&later).unwrap());
    let read = &load(&packed.games[1].stem, &[&"later.cpak".into()])[0];
    assert_eq!(read["content"]["unknownOps"], json!(["scry"]));
}

#[test]
#[ignore = "needs chromium and typescript"]
fn a_browser_reads_the_twins_values() {
    let PackedGames { project, games } = with_bindings("typescript");
    let mut tsc = Command::new("tsc");
    tsc.args("--noCheck --target es2020 --module commonjs --outDir ../js".split(' '));
    succeed(tsc.args(project.files("bindings")).current_dir(project.path("bindings")));

    // Each game gets a scope of its own, and adds a line to the page.
    let scripts = games.iter().map(|game| {
        let (module, pack) =
            (project.text(&format!("js/{}.js", game.stem)), project.bytes(&game.pack));
        let content = format!("exports.loadContent(new Uint8Array({pack:?}).buffer)");
        let line = format!("`\\nread ${{JSON.stringify({content}.entries)}}\\n`");
        format!("((exports) => {{\n{module}\ndocument.body.append({line});\n}})({{}});\n")
    });
    project.write("page.js", scripts.collect::<String>());
    project.write("page.html", "<meta charset=utf-8><body><script src=page.js></script>");

    let mut chromium = Command::new("chromium");
    chromium
        .args(OFFLINE.split(' '))
        .arg(format!("--user-data-dir={}", project.path("profile").display()));
    // Chromium does not start as root with its sandbox.
    let is_root = succeed(Command::new("id").arg("-u")).trim() == "0";
    chromium.args(is_root.then_some("--no-sandbox"));
    let page = succeed(chromium.arg("--dump-dom").arg(project.path("page.html")));

    let lines: Vec<_> = page.lines().filter_map(|line| line.strip_prefix("read ")).collect();
    assert_eq!(lines.len(), games.len());
    for (game, line) in games.iter().zip(lines) {
        let json = line.replace("&lt;", "<").replace("&gt;", ">").replace("&nbsp;", "\u{a0}");
        let read = json.replace("&amp;", "&").parse().unwrap();
        assert_same(&bare(&read), &bare(&game.twin["entries"]), &game.stem);
    }
}
