//! `cardc schema`, and what an editor makes of it.

use std::process::Command;

use crate::games::GAMES;
use crate::project::{Outcome, Project, assert_current};

#[test]
fn the_published_schema_is_current() {
    let project = Project::new("");
    project.succeed("schema");
    assert_current("schema/content.schema.json", &project.text("game.schema.json"));
}

#[test]
fn an_editors_other_settings_are_kept() {
    let settings = "# Ours.\n[formatting]\nalign_entries = true\n";
    let project = Project::skirmish().with("taplo.toml", settings);
    project.succeed("schema");
    let once = project.text("taplo.toml");
    assert!(once.starts_with(settings) && once.contains("game.schema.json"));
    project.succeed("schema");
    assert_eq!(project.text("taplo.toml"), once);
    project.succeed("validate --deny-warnings");
}

fn taplo(project: &Project) -> Outcome {
    Outcome::of(Command::new("taplo").arg("check").current_dir(project.path("")))
}

#[test]
#[ignore = "needs taplo"]
fn taplo_accepts_every_game() {
    for game in GAMES {
        let project = Project::copy_of(&format!("content/{game}"));
        project.succeed("schema");
        let outcome = taplo(&project);
        assert_eq!(outcome.code, 0, "{game}: {}", outcome.stderr);
        // It did look: a key that no game has is refused.
        project.write("deep/er/more.toml", "[knob.more]\nvalue = 1\ncots = 1\n");
        assert_ne!(taplo(&project).code, 0, "{game}");
    }
}

#[test]
#[ignore = "needs taplo"]
fn taplo_rejects_a_wrong_choice() {
    let project = Project::skirmish().with("Cargo.toml", "[package]\nname = \"engine\"\n");
    project.succeed("schema");
    assert_eq!(taplo(&project).code, 0);
    project.edit("cards.toml", "type = \"attack\"", "type = \"atack\"");
    let outcome = taplo(&project);
    assert!(outcome.code != 0 && outcome.stderr.contains("\"atack\" is not one of"), "{outcome:?}");
}
