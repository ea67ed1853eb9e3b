//! The forms in which `validate` prints its findings.

use std::fs;

use serde_json::{Value as Json, json};

use crate::project::{Project, repository};

/// An error and a warning, with text that each format has to escape.
fn faulty() -> Project {
    let cards = "[card.a]\nname = \"100%\\n::error::{x}\\u001b[2J\"\nrules = \"Deal 6 damage.\"\n\n\
                 [card.b]\nrules = \"Hit for 6.\"\n\n[card.c]\nrules = \"Whistle.\"\n";
    Project::new("use = [\"battler\"]").with("my cards/a,b.toml", cards)
}

#[test]
fn each_format_has_its_shape() {
    for format in ["json", "github", "sarif"] {
        let outcome = faulty().run(&format!("validate --skip-layout --format {format}"));
        assert_eq!(outcome.code, 1);
        insta::assert_snapshot!(
            format,
            outcome.stdout.replace(env!("CARGO_PKG_VERSION"), "VERSION")
        );
    }
}

#[test]
fn content_cannot_steer_a_terminal_or_a_workflow() {
    let project = faulty();
    assert!(!project.run("validate").stdout.contains('\u{1b}'));
    let said = project.run("validate --skip-layout --format github").stdout;
    assert_eq!(said.lines().filter(|line| line.starts_with("::")).count(), 2);
}

#[test]
#[ignore = "needs the SARIF schema"]
fn sarif_is_valid() {
    let schema = fs::read_to_string(repository("target/tools/sarif-schema.json")).unwrap();
    // Its pattern for a language has a stray bracket, which a strict reader refuses.
    let schema = schema.replace("{2}]?$", "{2}$");
    let validator = jsonschema::validator_for(&serde_json::from_str(&schema).unwrap()).unwrap();
    for project in [faulty(), Project::skirmish(), Project::copy_of("content/expedition")] {
        let said = project.run("validate --skip-layout --no-waivers --format sarif").stdout;
        let mut log: Json = serde_json::from_str(&said).unwrap();
        validator.validate(&log).unwrap();
        log["runs"][0]["results"] = json!([{ "level": "grave" }]);
        assert!(!validator.is_valid(&log));
    }
}

#[test]
fn repeated_warnings_fold() {
    let needless = |n| format!("[card.c{n}]\nallow.near-miss = \"No reason.\"\n");
    let project = Project::battler(&(0..10).map(needless).collect::<String>());
    let said = project.succeed("validate --skip-layout");
    assert_eq!(said.matches("╭─").count(), 3);
    assert!(said.contains("warning[unused-waiver]: 7 more like this"), "{said}");
    assert!(said.ends_with(
        "0 errors, 10 warnings; 10 entries checked without layout, 0 waived, 0 unpriced\n"
    ));
    assert_eq!(project.succeed("validate --skip-layout --all").matches("╭─").count(), 10);
    assert_eq!(project.diagnostics("--skip-layout").len(), 10);
}

#[test]
fn several_games_are_checked_in_one_call() {
    let project = Project::empty()
        .with("one/game.toml", "[game]\nid = \"one\"\n[card.a]\ncots = 1")
        .with("two/game.toml", "[game]\nid = \"two\"\n[card.a]\nrules = \"Hum.\"");
    let outcome = project.run("validate one two");
    assert_eq!(outcome.code, 1);
    assert!(
        outcome.stdout.contains("[one/game.toml:4:1]")
            && outcome.stdout.contains("two: 0 errors, 1 warning")
    );
    let found = project.diagnostics("one two");
    assert_eq!(json!([found[0]["game"], found[1]["game"]]), json!(["one", "two"]));
}

#[test]
fn no_color_is_honoured() {
    let project = faulty();
    let has_color = |no_color| {
        let output = project
            .command("validate")
            .env("CLICOLOR_FORCE", "1")
            .env("NO_COLOR", no_color)
            .output();
        output.unwrap().stdout.contains(&0x1b)
    };
    assert_eq!([has_color(""), has_color("1")], [true, false]);
}
