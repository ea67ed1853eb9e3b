//! The exit code of each command, on a sound game, on a game with errors, and on wrong usage.

use super::recording::{Facts, assert_kept, game, run};

/// Run in this order, since some read what others write.
const COMMANDS: &[&str] = &[
    "validate",
    "validate --deny-warnings",
    "validate --format github",
    "validate --format json",
    "validate --format sarif",
    "pack --out out",
    "dump out/ferry.cpak",
    "bindings --lang rust --out out",
    "render --only card.oar --preset web --out out",
    "print --only card.oar --out out",
    "report --fights 0 --out out",
    "simulate --fights 5",
    "simulate --fights 5 --check",
    "phrases",
    "art",
    "explain card.oar",
    "export --to out/cards.csv",
    "schema",
];

const WRONG_USAGE: &[&str] = &[
    "no-such-command",
    "validate --no-such-flag",
    "validate --format no-such-format",
    "validate no-such-folder",
    "bindings",
    "dump no-such.cpak",
    "dump game.toml",
    "diff no-such.cpak .",
    "explain no-such-check",
    "import no-such.csv --into out/new",
    "simulate --matchup no_such_matchup",
    "render --only card.no_such_card",
];

#[test]
fn every_command_keeps_its_exit_codes() {
    let mut facts = Facts::new();
    let mut try_all = |situation: &str, project, commands: &[&str]| {
        for command in commands {
            facts.insert(format!("{situation}, {command}: {}", run(project, command).code));
        }
    };
    let (sound, broken) = (game(), game().with("bad.toml", "[card.bad]\ncost = 9\n"));
    try_all("warnings", &sound, COMMANDS);
    try_all("warnings", &sound, &["diff out/ferry.cpak . --check"]);
    try_all("errors", &broken, COMMANDS);
    try_all("errors", &broken, &["build"]);
    try_all("wrong usage", &sound, WRONG_USAGE);
    sound.edit("game.toml", "[card.rope]", "[card.line]");
    try_all("a card removed", &sound, &["diff out/ferry.cpak .", "diff out/ferry.cpak . --check"]);
    assert_kept("exit-codes", &facts);
}
