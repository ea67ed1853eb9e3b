//! The keys of every JSON output, and the types of their values.

use serde_json::Value as Json;

use super::recording::{Facts, assert_kept, game, run, succeed};
use crate::project::Project;

/// Objects whose keys are the game's own names. Their values are described together, as `*`.
const MAPS: [&str; 4] = [".faces", ".types.phrases", ".slots", ".fields"];

/// Keys whose values are words that a program matches on.
const WORDS: [&str; 5] = [".severity", ".level", ".change", ".side", ".of"];

/// Whether any card has a value here depends on how the fights went.
const DECIDED_BY_LUCK: &str = ".impact.cards[].verdict";

#[test]
fn validate_keeps_its_keys() {
    let project =
        game().with("strict.toml", "[rule.cheap]\neach = \"card\"\ncheck = \"cost < 2\"\n");
    for format in ["json", "sarif"] {
        let printed = run(&project, &format!("validate --format {format}")).stdout;
        assert_keys_kept(&format!("validate-{format}"), &[printed]);
    }
}

#[test]
fn the_pack_keeps_its_keys() {
    let project = game();
    succeed(&project, "pack --out out");
    assert_keys_kept("pack", &[project.text("out/ferry.json")]);
    assert_keys_kept("pack", &[succeed(&project, "dump out/ferry.cpak")]);
}

#[test]
fn diff_keeps_its_keys() {
    let project = game();
    succeed(&project, "pack --out out");
    project.edit("game.toml", "Deal 11 damage.", "Deal 12 damage.");
    project.edit("game.toml", "[card.rope]", "[card.line]");
    project.edit("game.toml", "[card.anchor]", "[card.hook]\nformerly = [\"anchor\"]");
    assert_keys_kept("diff", &[succeed(&project, "diff out/ferry.cpak . --format json")]);
}

#[test]
fn report_keeps_its_keys() {
    assert_keys_kept("report", &[succeed(&game(), "report --format json --fights 40")]);
}

#[test]
fn simulate_keeps_its_keys() {
    let project = game();
    let simulate = |flags| succeed(&project, &format!("simulate --format json {flags}"));
    assert_keys_kept(
        "simulate",
        &["--fights 200", "--impact --fights 20", "--log 1"].map(simulate),
    );
}

#[test]
fn atlases_and_tabletop_decks_keep_their_keys() {
    let project = game();
    succeed(&project, "render --preset web --sheets --tts --out out");
    assert_keys_kept("atlas", &[project.text("out/sheets/atlas-web.json")]);
    assert_keys_kept("tabletop", &json_files(&project, "out/tts"));
}

fn json_files(project: &Project, folder: &str) -> Vec<String> {
    let files = project.files(folder).into_iter().filter(|file| file.ends_with(".json"));
    files.map(|file| project.text(&format!("{folder}/{file}"))).collect()
}

#[track_caller]
fn assert_keys_kept(output: &str, documents: &[String]) {
    let mut facts = Facts::new();
    for document in documents {
        describe("", &serde_json::from_str(document).unwrap(), &mut facts);
    }
    assert_kept(&format!("json-{output}"), &facts);
}

fn describe(path: &str, value: &Json, facts: &mut Facts) {
    let type_name = match if path == DECIDED_BY_LUCK { &Json::Null } else { value } {
        // Only the key is promised: another run may have a value for it.
        Json::Null => {
            facts.insert(path.to_owned());
            return;
        }
        Json::Bool(_) => "boolean",
        Json::Number(number) if number.is_f64() => "number",
        Json::Number(_) => "integer",
        Json::String(_) if WORDS.iter().any(|key| path.ends_with(key)) => &value.to_string(),
        Json::String(_) => "string",
        Json::Array(items) => {
            items.iter().for_each(|item| describe(&format!("{path}[]"), item, facts));
            "array"
        }
        Json::Object(pairs) => {
            for (key, value) in pairs {
                let key = if is_map(path) { "*" } else { key };
                describe(&format!("{path}.{key}"), value, facts);
            }
            "object"
        }
    };
    facts.insert(format!("{}: {type_name}", if path.is_empty() { "." } else { path }));
}

fn is_map(path: &str) -> bool {
    let is_kind = path.strip_prefix(".entries.").is_some_and(|kind| !kind.contains('.'));
    is_kind || MAPS.iter().any(|ending| path.ends_with(ending))
}
