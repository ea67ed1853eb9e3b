//! One rustc run, against the libraries that this test was itself built with.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value as Json, json};

use super::{add_engine, bare, with_bindings};
use crate::packed_games::{PackedGames, assert_same, succeed};

/// The builds of one crate, oldest first.
fn builds(deps: &Path, name: &str) -> Vec<PathBuf> {
    let is_build = |path: &PathBuf| {
        let file = path.file_name().unwrap().to_string_lossy();
        file.starts_with(&format!("lib{name}-")) && file.ends_with(".rlib")
    };
    let all = fs::read_dir(deps).unwrap().map(|child| child.unwrap().path());
    let mut builds: Vec<_> = all.filter(is_build).collect();
    builds.sort_by_key(|path| path.metadata().unwrap().modified().unwrap());
    builds
}

/// rustc, with the newest `cardc_pack` and the `serde` that it names as its own.
fn rustc() -> Command {
    let deps = std::env::current_exe().unwrap().parent().unwrap().to_path_buf();
    let pack = builds(&deps, "cardc_pack").pop().unwrap();
    let bytes = fs::read(&pack).unwrap();
    let serde = builds(&deps, "serde").into_iter().find(|serde| {
        let hash = serde.file_stem().unwrap().to_str().unwrap().trim_start_matches("libserde");
        bytes.windows(hash.len()).any(|window| window == hash.as_bytes())
    });
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition=2024", "--deny=warnings", "-Cdebuginfo=0"]);
    rustc.arg(format!("-Ldependency={}", deps.display()));
    rustc.arg(format!("--extern=cardc_pack={}", pack.display()));
    rustc.arg(format!("--extern=serde={}", serde.unwrap().display()));
    rustc
}

#[test]
#[ignore = "needs rustfmt"]
fn they_are_laid_out_as_rustfmt_would() {
    let PackedGames { project, .. } = with_bindings("rust");
    let mut rustfmt = Command::new("rustfmt");
    rustfmt.args(["--check", "--edition=2024"]).args(project.files("bindings"));
    succeed(rustfmt.current_dir(project.path("bindings")));
}

#[test]
fn they_compile_without_warnings_and_read_the_twins_values() {
    let packed = with_bindings("rust");
    add_engine(&packed, "engine.rs");
    let (mut modules, mut calls) = (String::new(), String::new());
    for game in &packed.games {
        let (stem, pack) = (&game.stem, &game.pack);
        modules += &format!("#[allow(dead_code)] mod game_{stem} {{ include!(\"{stem}.rs\"); }}\n");
        calls += &format!("engine::copy({pack:?}, game_{stem}::Content::from_bytes);\n");
        calls += &format!("engine::copy_programs({pack:?}, game_skirmish::program::of);\n");
    }
    let main = format!("mod engine;\n{modules}fn main() {{\n{calls}engine::play();\n}}");
    packed.project.write("bindings/main.rs", main);
    let folder = packed.project.path("");
    succeed(rustc().arg("bindings/main.rs").current_dir(&folder));
    succeed(Command::new(folder.join("main")).current_dir(&folder));

    for game in &packed.games {
        let copy: Json =
            cardc_pack::decode(&packed.project.bytes(&format!("{}.copy", game.pack))).unwrap();
        let mut expected = json!({ "game": game.twin["game"], "entries": game.twin["entries"] });
        let programs = packed.project.bytes(&format!("{}.programs", game.pack));
        let entries = expected["entries"].as_object().unwrap().values();
        let entries = entries.flat_map(|kind| kind.as_object().unwrap().values());
        let own: Json =
            entries.filter_map(|entry| entry["rules"].get("program")).cloned().collect();
        assert_same(&bare(&cardc_pack::decode(&programs).unwrap()), &bare(&own), &game.stem);
        remove_programs(&mut expected);
        assert_same(&bare(&copy), &bare(&expected), &game.stem);
    }
}

/// The generated `Rules` has no field for them, since engines may build or destructure that struct.
fn remove_programs(value: &mut Json) {
    match value {
        Json::Array(items) => items.iter_mut().for_each(remove_programs),
        Json::Object(pairs) => {
            if pairs.contains_key("effects") {
                pairs.shift_remove("program");
            }
            pairs.values_mut().for_each(remove_programs);
        }
        _ => {}
    }
}
