//! Every game in the repository, packed into one temporary folder.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value as Json;

use crate::project::{Outcome, Project, repository};

pub const AWKWARD: &str = "tests/fixtures/awkward";

pub struct PackedGames {
    pub project: Project,
    pub games: Vec<PackedGame>,
}

#[derive(Clone)]
pub struct PackedGame {
    pub source: PathBuf,
    /// The pack's file in the folder.
    pub pack: String,
    /// The name of its bindings' file, without the extension.
    pub stem: String,
    pub twin: Json,
}

/// The two fixtures, the awkward one first, and then all that `content/` holds.
pub fn sources() -> Vec<PathBuf> {
    let content = fs::read_dir(repository("content")).unwrap().map(|child| child.unwrap().path());
    let mut games: Vec<_> = content.filter(|folder| folder.join("game.toml").is_file()).collect();
    assert!(!games.is_empty());
    games.sort();
    [AWKWARD, "tests/fixtures/skirmish"].map(repository).into_iter().chain(games).collect()
}

type NamedBytes = (String, Vec<u8>);

/// The games are packed once, for all the tests.
static ALL_PACKED: LazyLock<(Vec<PackedGame>, Vec<NamedBytes>)> = LazyLock::new(|| {
    let mut packed = PackedGames { project: Project::empty(), games: Vec::new() };
    sources().into_iter().for_each(|source| packed.add(source));
    let read = |file: String| (file.clone(), packed.project.bytes(&file));
    let files = packed.project.files("").into_iter().map(read).collect();
    (packed.games, files)
});

impl PackedGames {
    pub fn new() -> Self {
        let (games, files) = &*ALL_PACKED;
        let project = Project::empty();
        files.iter().for_each(|(file, bytes)| project.write(file, bytes));
        Self { project, games: games.clone() }
    }

    pub fn add(&mut self, source: PathBuf) {
        let before = self.project.files("");
        succeed(self.project.command("pack --out .").arg(&source));
        let is_new = |file: &String| file.ends_with(".cpak") && !before.contains(file);
        let pack = self.project.files("").into_iter().find(is_new).unwrap();
        let id = pack.trim_end_matches(".cpak");
        let twin = serde_json::from_str(&self.project.text(&format!("{id}.json"))).unwrap();
        self.games.push(PackedGame { source, stem: id.replace('-', "_"), pack, twin });
    }
}

/// Runs any program, which must succeed, and returns what it printed.
#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let Outcome { code, stdout, stderr } = Outcome::of(command);
    assert_eq!(code, 0, "{command:?}:\n{stdout}{stderr}");
    stdout
}

/// Compares values, to which 6 and 6.0 are one number, and names the first place that differs.
#[track_caller]
pub fn assert_same(found: &Json, expected: &Json, place: &str) {
    match (found, expected) {
        (Json::Object(found), Json::Object(expected)) => {
            for key in found.keys().chain(expected.keys().filter(|key| !found.contains_key(*key))) {
                let [found, expected] =
                    [found, expected].map(|map| map.get(key).unwrap_or(&Json::Null));
                assert_same(found, expected, &format!("{place}.{key}"));
            }
        }
        (Json::Array(found), Json::Array(expected)) if found.len() == expected.len() => {
            for (at, (found, expected)) in found.iter().zip(expected).enumerate() {
                assert_same(found, expected, &format!("{place}[{at}]"));
            }
        }
        (Json::Number(found), Json::Number(expected)) => {
            assert_eq!(found.as_f64(), expected.as_f64(), "at {place}");
        }
        _ => assert_eq!(found, expected, "at {place}"),
    }
}
