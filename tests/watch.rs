//! `validate --watch` and `build --watch`.

use std::io::{self, BufRead, BufReader};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

use crate::project::Project;

const PATIENCE: Duration = Duration::from_secs(60);
/// Longer than cardc takes to look at the files again when no event tells it to.
const QUIET: Duration = Duration::from_millis(1500);

/// A command that does not end by itself, with all that it prints.
pub struct Running {
    child: Child,
    lines: Receiver<String>,
}

impl Running {
    pub fn start(project: &Project, arguments: &str) -> Self {
        let (reader, writer) = io::pipe().unwrap();
        let mut command = project.command(arguments);
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });
        Self { child, lines }
    }

    /// What it prints until it is next waiting for a change.
    #[track_caller]
    pub fn round(&self) -> String {
        let mut printed = String::new();
        while !printed.contains("watching for changes") {
            let line = self.lines.recv_timeout(PATIENCE);
            printed += &(line.unwrap_or_else(|_| panic!("it stopped after:\n{printed}")) + "\n");
        }
        printed
    }

    #[track_caller]
    fn reports(&self, words: &[&str]) {
        let printed = self.round();
        assert!(words.iter().all(|words| printed.contains(words)), "{words:?} in:\n{printed}");
    }

    #[track_caller]
    fn rests(&self) {
        assert_eq!(self.lines.recv_timeout(QUIET), Err(mpsc::RecvTimeoutError::Timeout));
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Saves as many editors do: beside the file, and then over it.
fn save(project: &Project, path: &str, contents: &str) {
    let draft = format!("{path}.tmp");
    project.write(&draft, contents);
    fs::rename(project.path(&draft), project.path(path)).unwrap();
}

#[test]
fn validate_follows_every_sort_of_file() {
    let project = Project::empty()
        .with("game/game.toml", "[game]\nid = 'demo'\nassets = ['../common']\nexclude = ['drafts']")
        .with("common/notes.txt", "");
    let watching = Running::start(&project, "validate game --watch");
    watching.round();

    for _ in 0..2 {
        save(&project, "game/cards/new/a.toml", "[card.a");
        watching.reports(&["a.toml changed", "error[syntax]"]);
        save(&project, "game/cards/new/a.toml", "[card.a]\nart = '../common/deep/a.svg'");
        watching.reports(&["error[missing-asset]"]);
    }
    let art = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"/>"#;
    save(&project, "common/deep/a.svg", art);
    let printed = watching.round();
    assert!(printed.contains("a.svg changed") && !printed.contains("error["), "{printed}");
    for file in ["art/b.PNG", "fonts/c.ttf", "templates/mine/d.svg.j2"] {
        save(&project, &format!("game/{file}"), "");
        watching.reports(&[file]);
    }

    fs::rename(project.path("game/game.toml"), project.path("game/game.toml~")).unwrap();
    watching.reports(&["game.toml", "error: "]);
    fs::rename(project.path("game/game.toml~"), project.path("game/game.toml")).unwrap();
    watching.reports(&["game.toml"]);

    for file in ["log.txt", "cards/a.toml~", "cards/.#a.toml", "out/a.png", "drafts/a.toml"] {
        project.write(&format!("game/{file}"), "[card.a");
    }
    watching.rests();
}

#[test]
fn a_save_in_several_steps_is_one_change() {
    let project = Project::new("").with("cards.toml", "[card.a]");
    let watching = Running::start(&project, "validate --watch --skip-layout");
    watching.round();

    // As Vim saves: it moves the file aside, writes a new one, and removes the backup.
    fs::rename(project.path("cards.toml"), project.path("cards.toml~")).unwrap();
    project.write("cards.toml", "[card.a]\n[card.b]");
    fs::remove_file(project.path("cards.toml~")).unwrap();
    watching.reports(&["── cards.toml changed ──", "2 entries"]);
    watching.rests();
}

#[test]
fn build_does_not_follow_its_own_output() {
    for out in ["out/swatch", "built", "."] {
        let project = Project::copy_of("tests/fixtures/swatch").with("cards.toml", "[card.a]");
        let watching = Running::start(&project, &format!("build --watch --out {out}"));
        watching.round();
        let image = format!("{out}/images/print/card/a.png");
        let before = project.bytes(&image);

        save(&project, "cards.toml", "[card.a]\nname = 'Another'");
        watching.reports(&["── cards.toml changed ──"]);
        assert_ne!(project.bytes(&image), before);
        watching.rests();
    }
}

#[test]
fn there_is_nothing_to_watch_in_the_index_or_outside_a_game() {
    assert_eq!(Project::skirmish().run("validate --watch --staged").code, 2);
    for command in ["validate --watch", "build --watch", "serve --port 0"] {
        let outcome = Project::empty().run(command);
        assert!(outcome.code == 2 && outcome.stderr.contains("no game.toml"), "{outcome:?}");
    }
}
