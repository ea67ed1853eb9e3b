//! The generated bindings, compiled and run on the pack of every game.

mod csharp;
mod gdscript;
mod rust;
mod typescript;

use std::fs;

use serde_json::{Value as Json, json};
use sha2::{Digest, Sha256};

use crate::packed_games::{PackedGames, succeed};
use crate::project::{Project, repository};

/// Every game's pack, and its bindings in `bindings/`. One game has no entries at all.
fn with_bindings(language: &str) -> PackedGames {
    let (mut packed, bare) = (PackedGames::new(), Project::new(""));
    packed.add(bare.path(""));
    let command = format!("bindings --out . --lang {language}");
    for game in &packed.games {
        succeed(packed.project.command(&command).arg(&game.source));
    }
    packed
}

/// Copies a program that uses the bindings, as an engine would, next to them.
fn add_engine(packed: &PackedGames, file: &str) {
    let engine = fs::read(repository("tests/fixtures/engines").join(file)).unwrap();
    packed.project.write(&format!("bindings/{file}"), engine);
}

/// Writes packs that the first game's loader must refuse, and returns each file with its fault.
fn bad_packs(packed: &PackedGames) -> Vec<(String, &'static str)> {
    let pack = packed.project.bytes(&packed.games[0].pack);
    let sealed = |payload: &[u8]| {
        let length = (payload.len() as u32).to_le_bytes();
        [&pack[..8], &length, &Sha256::digest(payload)[..], payload].concat()
    };
    let cut =
        [0, 3, 6, 20, 44, pack.len() - 1].map(|length| (pack[..length].to_vec(), "truncated"));
    let others = [
        (b"%PDF-1.7".to_vec(), "foreign"),
        ([b"CPAK\x02", &pack[5..]].concat(), "newer"),
        ([&pack[..500], b"\0", &pack[501..]].concat(), "altered"),
        ([&pack[..], b"\n"].concat(), "altered"),
        (sealed(b""), "malformed"),
        (sealed(b"\x80\x00"), "malformed"),
        (sealed(b"\xdd\xff\xff\xff\xff"), "malformed"),
        (sealed(b"\xdf\xff\xff\xff\xff"), "malformed"),
        (sealed(b"\xdb\xff\xff\xff\xff"), "malformed"),
        (sealed(&[0x91; 100_000]), "malformed"),
        (
            cardc_pack::encode(&json!({ "game": packed.games[0].twin["game"] })).unwrap(),
            "malformed",
        ),
        (packed.project.bytes(&packed.games[1].pack), "other-game"),
    ];
    let numbered = cut.into_iter().chain(others).enumerate();
    let written = numbered.map(|(at, (bytes, fault))| {
        packed.project.write(&format!("bad/{at}.cpak"), bytes);
        (format!("bad/{at}.cpak"), fault)
    });
    written.collect()
}

/// Each former id as `kind.id`, and the id that it must lead to.
fn renamed(twin: &Json) -> Json {
    let mut renamed = json!({});
    for (kind, entries) in twin["entries"].as_object().unwrap() {
        for (id, entry) in entries.as_object().unwrap() {
            for former in entry["formerly"].as_array().into_iter().flatten() {
                renamed[format!("{kind}.{}", former.as_str().unwrap())] = json!(id);
            }
        }
    }
    renamed
}

/// Without the keys whose value is null, false or empty, which bindings may add or leave out.
fn bare(value: &Json) -> Json {
    match value {
        Json::Array(items) => items.iter().map(bare).collect(),
        Json::Object(pairs) => {
            let blanks = [Json::Null, json!(false), json!([]), json!({})];
            let pairs = pairs.iter().map(|(key, value)| (key, bare(value)));
            pairs.filter(|(_, value)| !blanks.contains(value)).collect()
        }
        _ => value.clone(),
    }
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
