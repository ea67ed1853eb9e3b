//! The commit gate, with real commits in real repositories.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::project::{Outcome, Project, repository};

const GAME: &str = "[game]\nid = \"demo\"\n[card.jab]\n";
const BROKEN: &str = "[card.hook]\ncots = 1\n";

/// A program run in the project, away from the settings of whoever runs the tests.
fn program(name: &str, project: &Project, arguments: &str) -> Command {
    let mut command = Command::new(name);
    command.args(arguments.split_whitespace()).current_dir(project.path(""));
    command.env("GIT_CONFIG_GLOBAL", project.path(".none")).env("GIT_CONFIG_NOSYSTEM", "1");
    for role in ["AUTHOR", "COMMITTER"] {
        command
            .env(format!("GIT_{role}_NAME"), "test")
            .env(format!("GIT_{role}_EMAIL"), "test@example.com");
    }
    command
}

fn git(project: &Project, arguments: &str) -> Outcome {
    Outcome::of(&mut program("git", project, arguments))
}

/// A repository with one commit, of a game in `folder`.
fn committed(folder: &str) -> Project {
    let project = Project::empty().with(&format!("{folder}/game.toml"), GAME);
    for step in ["init", "add .", "commit -m first"] {
        assert_eq!(git(&project, step).code, 0);
    }
    project
}

#[test]
#[ignore = "needs git"]
fn staged_checks_the_index_and_not_the_work_tree() {
    let project = committed(".");
    project.write("more.toml", BROKEN);
    assert_eq!([project.run("validate").code, project.run("validate --staged").code], [1, 0]);

    git(&project, "add more.toml");
    project.write("more.toml", "[card.hook]\n");
    assert_eq!([project.run("validate").code, project.run("validate --staged").code], [0, 1]);

    fs::remove_file(project.path("more.toml")).unwrap();
    fs::remove_file(project.path("game.toml")).unwrap();
    assert!(project.run("validate --staged").stdout.contains("[more.toml:2:1]"));
}

#[test]
#[ignore = "needs git"]
fn art_that_is_not_staged_is_missing() {
    let picture = "<svg xmlns='http://www.w3.org/2000/svg' width='4' height='3'/>";
    let project =
        committed(".").with("more.toml", "[card.hook]\nart = \"é.svg\"").with("é.svg", picture);
    git(&project, "add more.toml");
    assert_eq!(project.codes("--staged"), ["missing-asset"]);
    git(&project, "add .");
    assert_eq!(project.codes("--staged"), [""; 0]);
}

#[test]
#[ignore = "needs git"]
fn the_hook_lets_only_sound_commits_through() {
    let project = committed("jo's games/démo");
    let installed = project.command("install-hook").arg("jo's games/démo").output().unwrap();
    assert!(installed.status.success(), "{installed:?}");
    let file = "jo's games/démo/more.toml";

    project.write(file, BROKEN);
    git(&project, "add .");
    let refused = git(&project, "commit -m second");
    assert!(refused.code != 0 && refused.stderr.contains("more.toml:2:1"), "{refused:?}");

    // `-a` commits from an index of its own.
    project.write(file, "[card.hook]\n");
    assert_ne!(git(&project, "commit -m second").code, 0);
    assert_eq!(git(&project, "commit -a -m second").code, 0);
    project.write(file, BROKEN);
    assert_ne!(git(&project, "commit -a -m third").code, 0);
    assert_eq!(git(&project, "rev-list --count HEAD").stdout.trim(), "2");
}

#[test]
#[ignore = "needs git"]
fn the_hook_works_in_a_linked_work_tree() {
    let project = committed("game");
    project.succeed("install-hook game");
    git(&project, "worktree add linked");
    project.write("linked/game/more.toml", BROKEN);
    git(&project, "-C linked add .");
    assert!(git(&project, "-C linked commit -m second").stderr.contains("cots"));
    project.write("linked/game/more.toml", "[card.hook]\n");
    assert_eq!(git(&project, "-C linked commit -a -m second").code, 0);
}

#[test]
#[ignore = "needs git"]
fn installing_again_adds_games_and_changes_flags() {
    let project = committed("one").with("two/game.toml", format!("{GAME}rules = \"Hum.\""));
    git(&project, "config core.hooksPath hooks");
    for arguments in ["one", "one", "two --deny-warnings"] {
        project.succeed(&format!("install-hook {arguments}"));
    }
    assert_eq!(project.text("hooks/pre-commit").matches("\ncheck '").count(), 2);
    git(&project, "add two");
    assert_ne!(git(&project, "commit -m second").code, 0);
    project.succeed("install-hook two");
    assert_eq!(git(&project, "commit -m second").code, 0);
}

#[test]
#[ignore = "needs git"]
fn another_tools_hook_is_left_alone() {
    let project = committed(".").with(".git/hooks/pre-commit", "#!/bin/sh\nlint\n");
    let outcome = project.run("install-hook");
    assert_eq!(outcome.code, 2);
    assert!(outcome.stderr.contains("cardc validate --staged '.'"), "{outcome:?}");
    assert_eq!(project.text(".git/hooks/pre-commit"), "#!/bin/sh\nlint\n");
}

#[test]
#[ignore = "needs git and pre-commit"]
fn pre_commit_runs_the_published_hook() {
    let hooks = committed(".")
        .with(".pre-commit-hooks.yaml", fs::read(repository(".pre-commit-hooks.yaml")).unwrap());
    git(&hooks, "add .");
    git(&hooks, "commit -m hooks");
    let project = committed("games/demo");
    let folder = Path::new(env!("CARGO_BIN_EXE_cardc")).parent().unwrap().to_path_buf();
    let others = std::env::var_os("PATH").unwrap();
    let path =
        std::env::join_paths([folder].into_iter().chain(std::env::split_paths(&others))).unwrap();
    let run = || {
        let mut command = program("pre-commit", &project, "try-repo");
        command.arg(hooks.path("")).arg("cardc-installed").env("PATH", &path);
        Outcome::of(command.env("PRE_COMMIT_HOME", hooks.path(".home")))
    };
    let passed = run();
    assert!(passed.code == 0 && passed.stdout.contains("Passed"), "{passed:?}");
    project.write("games/demo/more.toml", BROKEN);
    git(&project, "add .");
    assert!(run().stdout.contains("games/demo/more.toml:2:1"));
}
