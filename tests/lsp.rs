//! `cardc lsp`, as Neovim uses it.

use std::process::Command;

use crate::project::{Outcome, Project, repository};

const CARDS: &str = r#"[kind.card.fields]
type = { type = "choice", of = ["attack", "skill"], default = "attack" }
[card.jab]
rules = "Deal 6 damage."
[card.sting]
rules = "Apply 2 Poison. Sing loudly."
[card.fang]
extends = "jab"
rules = "Apply 1 Poison. If the enemy is Poisoned, draw 1 card."
"#;

#[test]
#[ignore = "needs Neovim"]
fn neovim_gets_findings_completion_hover_colours_renames_and_fixes() {
    let project = Project::english(&CARDS.replace('\n', "\r\n"))
        .with("my decks.toml", "[deck.d]\ncards = { jab = 2 }\n");
    let mut neovim = Command::new(repository("target/tools/editors/bin/nvim"));
    neovim
        .args(["--clean", "--headless", "-l"])
        .arg(repository("tests/fixtures/editors/neovim.lua"));
    neovim
        .arg(env!("CARGO_BIN_EXE_cardc"))
        .current_dir(project.path(""))
        .env("HOME", project.path(".home"));
    let outcome = Outcome::of(&mut neovim);
    assert_eq!(outcome.code, 0, "{outcome:?}");

    let entries = &project.packed()["entries"];
    let cards = &entries["card"];
    assert_eq!(entries["status"]["poison"]["_meta"]["understood"], true);
    assert_eq!(
        (&cards["poke"]["name"], &cards["poke"]["formerly"][0]),
        (&"Jab".into(), &"jab".into())
    );
    assert_eq!(
        cards["fang"]["rules"]["text"],
        "Apply 1 Venom. If the enemy is Poisoned, draw 1 card."
    );
    assert_eq!(project.text("my decks.toml"), "[deck.d]\ncards = { poke = 2 }\n");
    assert!(project.text("content.toml").contains("[card.sting]\r\nallow.free-text = "));
}
