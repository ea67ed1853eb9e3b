//! A first visit: `init`, `--help` and shell completions.

use crate::project::Project;

#[test]
fn a_new_game_has_no_findings_and_builds() {
    let project = Project::empty();
    project.succeed("init Frost_Fall");
    assert_eq!(project.codes("Frost_Fall"), [""; 0]);
    assert!(project.text("Frost_Fall/game.toml").contains("name = \"Frost Fall\""));
    assert!(project.text("Frost_Fall/.taplo.toml").contains("game.schema.json"));
    assert!(project.text("Frost_Fall/game.schema.json").contains("\"attack\""));
    project.succeed("build Frost_Fall");
    assert!(project.bytes("out/frost-fall/print/starter.pdf").starts_with(b"%PDF"));
}

#[test]
fn init_overwrites_nothing() {
    let project = Project::empty().with("vocabulary.toml", "# mine");
    let outcome = project.run("init .");
    assert_eq!(outcome.code, 2);
    assert!(outcome.stderr.contains("vocabulary.toml already exists"), "{outcome:?}");
    assert_eq!(std::fs::read_dir(project.path("")).unwrap().count(), 1);
    assert_eq!(project.text("vocabulary.toml"), "# mine");
}

fn commands(project: &Project) -> Vec<String> {
    let help = project.succeed("--help");
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names = names.filter_map(|line| line.split_whitespace().next());
    let names: Vec<String> = names.filter(|name| *name != "help").map(String::from).collect();
    assert!(names.len() > 10, "{help}");
    names
}

#[test]
fn every_command_has_an_example_with_flags_that_it_takes() {
    let project = Project::empty();
    for command in commands(&project) {
        let help = project.succeed(&format!("{command} --help"));
        let (usage, examples) = help.split_once("\nExample").unwrap_or_else(|| panic!("{help}"));
        let start = format!("cardc {command}");
        let example = examples.lines().find(|line| line.trim().starts_with(&start));
        let words = example.unwrap_or_else(|| panic!("{help}")).split_whitespace();
        for flag in words.filter(|word| word.starts_with("--")) {
            assert!(usage.contains(flag), "`{command}` has no {flag}");
        }
    }
}

#[test]
fn completions_know_every_command() {
    let project = Project::empty();
    let commands = commands(&project);
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = project.succeed(&format!("completions {shell}"));
        assert!(commands.iter().all(|command| script.contains(command)), "{shell}");
        assert!(script.contains("dry-run"), "{shell}");
    }
}
