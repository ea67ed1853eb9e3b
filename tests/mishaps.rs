//! Builds that are killed, refused, run side by side, or have nobody to talk to.
#![cfg(unix)]

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Stdio};
use std::thread;

use crate::cache::{copy_of_cardc, differences, outputs};
use crate::project::{Outcome, Project};
use crate::swatch;

const OUT: &str = "out/swatch";
const CARDC: &str = env!("CARGO_BIN_EXE_cardc");

type Outputs = BTreeMap<String, Vec<u8>>;

/// A game that was built and then edited, with the outputs that it has and those that it should.
fn edited(cards: u8) -> (Project, Outputs, Outputs) {
    let project = swatch::game(cards);
    project.succeed("build");
    project.edit("templates/swatch/front.svg", "#ffff00", "#00ffff");
    project.edit("cards.toml", "card.c000", "card.renamed");
    project.succeed("build --out out/cold");
    let (old, new) = (outputs(&project, OUT), outputs(&project, "out/cold"));
    (project, old, new)
}

#[track_caller]
fn assert_holds(project: &Project, wanted: &Outputs) {
    assert_eq!(differences(&outputs(project, OUT), wanted), [""; 0]);
}

/// A shell that runs `script`, in which `$0` is cardc.
fn shell(project: &Project, script: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", script, CARDC]).current_dir(project.path(""));
    shell
}

#[test]
fn a_build_killed_in_the_middle_of_a_file_changes_nothing() {
    let (project, old, new) = edited(3);
    // The system kills a process that writes past this limit.
    let killed = shell(&project, "ulimit -c 0; ulimit -f 8; exec \"$0\" build").output().unwrap();
    assert!(killed.status.signal().is_some(), "{killed:?}");
    assert_holds(&project, &old);
    project.succeed("build");
    assert_holds(&project, &new);
    assert!(!project.path("out/swatch/.cardc/stage").exists());
}

#[test]
fn a_build_killed_as_it_stages_or_renames_leaves_whole_files() {
    let signs = [".cardc/stage/3", ".cardc/stage/state-0", "images/print/card/renamed.png"];
    for sign in signs {
        let (project, old, new) = edited(24);
        let mut build = project.command("build").stdout(Stdio::null()).spawn().unwrap();
        while !project.path(OUT).join(sign).exists() && build.try_wait().unwrap().is_none() {
            thread::yield_now();
        }
        build.kill().unwrap();
        build.wait().unwrap();

        let left = outputs(&project, OUT);
        for (file, bytes) in &left {
            assert!([old.get(file), new.get(file)].contains(&Some(bytes)), "{file} is damaged");
        }
        assert!(old.keys().all(|file| left.contains_key(file) || !new.contains_key(file)));
        project.succeed("build");
        assert_holds(&project, &new);
    }
}

#[test]
fn a_disk_that_takes_no_more_changes_nothing() {
    let (project, old, new) = edited(3);
    // With the signal ignored, a write past the limit fails as it does on a full disk.
    let outcome = Outcome::of(&mut shell(&project, "trap '' XFSZ; ulimit -f 8; exec \"$0\" build"));
    assert_eq!(outcome.code, 2, "{outcome:?}");
    assert!(outcome.stderr.starts_with("error: cannot write out/swatch/"), "{outcome:?}");
    assert_holds(&project, &old);
    assert!(!project.path("out/swatch/.cardc/stage").exists());
    project.succeed("build");
    assert_holds(&project, &new);
}

/// Runs a command while one of the project's folders cannot be written to.
pub fn with_read_only(project: &Project, folder: &str, arguments: &str) -> Outcome {
    let mut command = Command::new(copy_of_cardc(project));
    command.args(arguments.split(' ')).current_dir(project.path(""));
    // Nothing is read-only to root.
    if fs::metadata(project.path("")).unwrap().uid() == 0 {
        assert!(shell(project, "chmod -R a+rwX .").status().unwrap().success());
        command.uid(65534);
    }
    let set_mode = |mode| fs::set_permissions(project.path(folder), Permissions::from_mode(mode));
    set_mode(0o555).unwrap();
    let outcome = Outcome::of(&mut command);
    set_mode(0o777).unwrap();
    outcome
}

#[test]
fn a_read_only_folder_changes_nothing() {
    let (project, old, new) = edited(3);
    for folder in ["print", "images/print/card", ".cardc/cache", ".cardc"] {
        let outcome = with_read_only(&project, &format!("{OUT}/{folder}"), "build");
        assert_eq!(outcome.code, 2, "{folder}: {outcome:?}");
        let names_the_place =
            outcome.stderr.starts_with("error: cannot ") && outcome.stderr.contains(OUT);
        assert!(names_the_place, "{outcome:?}");
        assert_holds(&project, &old);
    }
    project.succeed("build");
    assert_holds(&project, &new);
}

#[test]
fn builds_at_once_leave_the_whole_of_one() {
    let (project, _, new) = edited(12);
    let other = swatch::game(9);
    other.succeed("build");
    let builds = [&project, &other, &project, &other].map(|game| {
        let mut build = game.command("build --out");
        build.arg(project.path(OUT)).stdout(Stdio::null()).spawn().unwrap()
    });
    for mut build in builds {
        assert!(build.wait().unwrap().success());
    }
    assert!([&new, &outputs(&other, OUT)].contains(&&outputs(&project, OUT)));
    project.succeed("build");
    assert_holds(&project, &new);
}

#[test]
fn a_closed_pipe_changes_neither_the_outputs_nor_the_exit_code() {
    let (project, _, new) = edited(3);
    let unheard = |arguments: &str| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = project.command(arguments);
        command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap().code()
    };
    assert_eq!(unheard("build"), Some(0));
    assert_holds(&project, &new);
    for arguments in ["validate", "validate --format json", "explain status-cap", "--help"] {
        assert_eq!(unheard(arguments), Some(0), "{arguments}");
    }
    assert_eq!(unheard("render --only card.nothing"), Some(2));
    project.write("more.toml", "[card");
    assert_eq!(unheard("build"), Some(1));
}

#[test]
fn progress_is_not_written_to_a_pipe() {
    let project = swatch::game(40);
    let outcome = Outcome::of(project.command("render").env("RAYON_NUM_THREADS", "1"));
    assert_eq!((outcome.code, outcome.stderr.as_str()), (0, ""));
}

#[test]
#[ignore = "needs util-linux's script"]
fn long_work_shows_a_bar_on_a_terminal_and_keeps_it_out_of_the_results() {
    let project = swatch::game(60);
    let mut script = Command::new("script");
    script.args(["-qec", "stty cols 80 rows 24; \"$CARDC\" render > said.txt", "/dev/null"]);
    script.envs([("CARDC", CARDC), ("RAYON_NUM_THREADS", "1"), ("TERM", "xterm")]);
    let screen = Outcome::of(script.current_dir(project.path(""))).stdout;
    assert!(screen.contains("drawing faces [") && screen.contains("/60, "), "{screen:?}");
    assert_eq!(project.text("said.txt"), "drew 60 faces: out/swatch/images/print\n");
}
