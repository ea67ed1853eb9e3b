//! Runs cardc, and compares facts about it with those recorded from the release.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use crate::project::{Outcome, Project, repository};

pub type Facts = BTreeSet<String>;

const FOLDER: &str = "tests/fixtures/release-1";

/// The released binary, if this run is to record from it.
fn released_binary() -> Option<PathBuf> {
    env::var_os("CARDC_RECORD_FROM").map(|path| fs::canonicalize(path).unwrap())
}

pub fn is_recording() -> bool {
    released_binary().is_some()
}

/// A copy of the game that outputs are recorded from.
pub fn game() -> Project {
    Project::copy_of(&format!("{FOLDER}/game"))
}

pub fn read(file: &str) -> String {
    fs::read_to_string(repository(FOLDER).join(file)).unwrap()
}

/// Runs the binary under test, or the released one when recording.
pub fn run(project: &Project, arguments: &str) -> Outcome {
    let mut command = project.command(arguments);
    if let Some(binary) = released_binary() {
        command = Command::new(binary);
        command.args(arguments.split_whitespace()).current_dir(project.path(""));
    }
    Outcome::of(command.env("NO_COLOR", "1").env_remove("COLUMNS"))
}

/// Runs a command that must succeed, and returns what it printed.
#[track_caller]
pub fn succeed(project: &Project, arguments: &str) -> String {
    let Outcome { code, stdout, stderr } = run(project, arguments);
    assert_eq!(code, 0, "cardc {arguments}:\n{stdout}{stderr}");
    stdout
}

pub fn record(topic: &str, facts: &Facts) {
    let text: String = facts.iter().map(|fact| format!("{fact}\n")).collect();
    fs::write(repository(FOLDER).join(format!("recorded/{topic}.txt")), text).unwrap();
}

pub fn recorded(topic: &str) -> Facts {
    let facts: Facts = read(&format!("recorded/{topic}.txt")).lines().map(String::from).collect();
    assert!(!facts.is_empty(), "nothing is recorded about {topic}");
    facts
}

/// Fails unless all that was recorded about `topic` is among the `present` facts.
#[track_caller]
pub fn assert_kept(topic: &str, present: &Facts) {
    if is_recording() {
        record(topic, present);
    }
    let lost = lost(&recorded(topic), present);
    assert!(lost.is_empty(), "these held in the release, and no longer do:\n{}", lost.join("\n"));
}

/// A fact is `subject` or `subject: value`, and the second form implies the first.
fn lost(recorded: &Facts, present: &Facts) -> Vec<String> {
    let about = |subject: &str| {
        let start = format!("{subject}: ");
        present.iter().filter(move |fact| fact.starts_with(&start))
    };
    let missing = recorded.difference(present).filter(|fact| about(fact).next().is_none());
    let with_replacements = |fact: &String| {
        let subject = fact.split_once(": ").map_or(fact.as_str(), |(subject, _)| subject);
        let new = about(subject).filter(|now| !recorded.contains(*now));
        new.fold(format!("- {fact}"), |text, now| format!("{text}\n+ {now}"))
    };
    missing.map(with_replacements).collect()
}

#[test]
fn only_a_lost_or_changed_fact_breaks_a_promise() {
    let facts = |text: &str| text.lines().map(String::from).collect::<Facts>();
    let recorded = facts("cap\nid: string\nline: integer");
    assert!(lost(&recorded, &facts("cap: integer\nid: string\nline: integer\nnew")).is_empty());
    assert_eq!(
        lost(&recorded, &facts("capped\nid: string\nline: string")),
        ["- cap", "- line: integer\n+ line: string"]
    );
}
