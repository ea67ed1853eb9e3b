//! A game in a temporary folder, and the `cardc` command run on it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value as Json;
use tempfile::TempDir;

pub struct Project {
    folder: TempDir,
}

/// How a command ended.
#[derive(Debug)]
pub struct Outcome {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// A path in the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

impl Project {
    pub fn empty() -> Self {
        Self { folder: TempDir::new().unwrap() }
    }

    /// A game called `demo` whose `game.toml` goes on, inside `[game]`, with `rest`.
    pub fn new(rest: &str) -> Self {
        Self::empty().with("game.toml", format!("[game]\nid = \"demo\"\n{rest}"))
    }

    /// A game in the shipped vocabulary, with `content` in `content.toml`.
    pub fn battler(content: &str) -> Self {
        Self::new("use = [\"battler\"]\n").with("content.toml", content)
    }

    /// The same in Card English.
    pub fn english(content: &str) -> Self {
        Self::new("use = [\"english\", \"battler\"]\n").with("content.toml", content)
    }

    /// A copy of a game in the repository, such as `content/expedition`.
    pub fn copy_of(path: &str) -> Self {
        let project = Self::empty();
        for file in files_below(&repository(path)) {
            project.write(&file, fs::read(repository(path).join(&file)).unwrap());
        }
        project
    }

    /// A copy of the small sample game.
    pub fn skirmish() -> Self {
        Self::copy_of("tests/fixtures/skirmish")
    }

    pub fn with(self, path: &str, contents: impl AsRef<[u8]>) -> Self {
        self.write(path, contents);
        self
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
    }

    /// Replaces the first `old` in a file, which must hold it.
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        let text = self.text(path);
        assert!(text.contains(old), "{path} does not hold {old:?}");
        self.write(path, text.replacen(old, new, 1));
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    pub fn bytes(&self, path: &str) -> Vec<u8> {
        fs::read(self.path(path)).unwrap_or_else(|error| panic!("cannot read {path}: {error}"))
    }

    pub fn text(&self, path: &str) -> String {
        String::from_utf8(self.bytes(path)).unwrap()
    }

    /// The files below a folder that are not hidden, sorted.
    pub fn files(&self, folder: &str) -> Vec<String> {
        files_below(&self.path(folder))
    }

    /// `cardc`, to be run in the game's folder. `arguments` are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cardc"));
        command.args(arguments.split_whitespace()).current_dir(self.path("")).env("NO_COLOR", "1");
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    /// Runs a command that must succeed, and returns what it printed.
    #[track_caller]
    pub fn succeed(&self, arguments: &str) -> String {
        let Outcome { code, stdout, stderr } = self.run(arguments);
        assert_eq!(code, 0, "cardc {arguments}:\n{stdout}{stderr}");
        stdout
    }

    /// The diagnostics of `validate --format json` with more `arguments`.
    pub fn diagnostics(&self, arguments: &str) -> Vec<Json> {
        let outcome = self.run(&format!("validate --format json {arguments}"));
        let report: Json =
            serde_json::from_str(&outcome.stdout).unwrap_or_else(|_| panic!("{outcome:?}"));
        report["diagnostics"].as_array().unwrap().clone()
    }

    /// The code of each of those diagnostics.
    pub fn codes(&self, arguments: &str) -> Vec<String> {
        self.diagnostics(arguments)
            .iter()
            .map(|found| found["code"].as_str().unwrap().to_owned())
            .collect()
    }

    /// The entries, joined by spaces, of each diagnostic of one check. The game must compile.
    #[track_caller]
    pub fn flagged(&self, code: &str) -> Vec<String> {
        let found = self.diagnostics("--skip-layout");
        let fixed = ["syntax", "schema", "duplicate-id", "unknown-ref", "ambiguous-rules", "limit"];
        let fault = found.iter().find(|found| fixed.iter().any(|code| found["code"] == *code));
        assert_eq!(fault, None);
        entries_under(&found, code)
    }

    /// Packs the game, and returns the JSON twin.
    #[track_caller]
    pub fn packed(&self) -> Json {
        self.succeed("pack --out out/packed");
        let twin =
            self.files("out/packed").into_iter().find(|file| file.ends_with(".json")).unwrap();
        serde_json::from_str(&self.text(&format!("out/packed/{twin}"))).unwrap()
    }
}

/// The entries, joined by spaces, of each diagnostic with this code.
pub fn entries_under(diagnostics: &[Json], code: &str) -> Vec<String> {
    let entries = |found: &Json| {
        let keys = found["entries"].as_array().unwrap().iter();
        keys.map(|key| key.as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    diagnostics.iter().filter(|found| found["code"] == code).map(entries).collect()
}

/// `[card.c0]`, `[card.c1]` and so on, each with one of these rules.
pub fn cards(rules: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let card = |(at, rules): (usize, _)| {
        format!("[card.c{at}]\nrules = {}\n", Json::from(AsRef::<str>::as_ref(&rules)))
    };
    rules.into_iter().enumerate().map(card).collect()
}

/// Fails unless a generated file of the repository is current. `CARDC_BLESS=1` rewrites it.
#[track_caller]
pub fn assert_current(path: &str, text: &str) {
    if std::env::var_os("CARDC_BLESS").is_some() {
        fs::write(repository(path), text).unwrap();
    }
    let kept = fs::read_to_string(repository(path)).unwrap_or_default().replace("\r\n", "\n");
    assert!(kept == text, "{path} is stale: run this test with CARDC_BLESS=1");
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code().unwrap_or(-1),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

fn files_below(folder: &Path) -> Vec<String> {
    let mut files = Vec::new();
    for child in fs::read_dir(folder).into_iter().flatten().map(Result::unwrap) {
        let name = child.file_name().into_string().unwrap();
        match child.path() {
            _ if name.starts_with('.') => {}
            path if path.is_dir() => {
                files.extend(files_below(&path).iter().map(|file| format!("{name}/{file}")))
            }
            _ => files.push(name),
        }
    }
    files.sort();
    files
}
