//! The shipped vocabulary. Games rely on its trees, so a change to the snapshot is a break.

use std::fs;

use super::trees;
use crate::project::{Project, cards, repository};

#[test]
fn reads_what_designers_commonly_write() {
    let texts: Vec<&str> = include_str!("../fixtures/battler.txt").lines().collect();
    let game = "[kind.card.fields]\ntype = { type = \"choice\", of = [\"attack\", \"skill\"], optional = true }\n[card.wound]";
    let trees = trees(&Project::battler(game), &texts);
    let lines: Vec<String> = texts
        .iter()
        .zip(&trees)
        .map(|(text, tree)| format!("{text}\n    {}", tree.to_string().replace('"', "")))
        .collect();
    let unread: Vec<&String> = lines.iter().filter(|line| line.contains("op:text")).collect();
    assert!(unread.is_empty(), "{unread:#?}");
    insta::assert_snapshot!(lines.join("\n"));
}

#[test]
fn a_game_with_no_card_types_loses_only_the_wordings_that_name_one() {
    let texts = include_str!("../fixtures/battler.txt").lines();
    let project = Project::battler(&format!("[card.wound]\n{}", cards(texts.clone())));
    let typed =
        texts.enumerate().filter(|(_, text)| text.contains(" Attack") || text.contains(" Skill"));
    assert_eq!(
        project.flagged("free-text"),
        typed.map(|(at, _)| format!("card.c{at}")).collect::<Vec<_>>()
    );
}

/// Findings in a shipped file are never shown, so only this sees them.
#[test]
fn is_a_sound_vocabulary_when_a_game_holds_a_copy() {
    let copy = fs::read(repository("templates/vocabularies/battler.toml")).unwrap();
    let kinds = "[kind.card.fields]\ntype = { type = \"choice\", of = [\"attack\"] }";
    let project = Project::new(kinds).with("battler.toml", copy);
    assert_eq!(project.diagnostics(""), [(); 0].map(|()| serde_json::Value::Null));
}
