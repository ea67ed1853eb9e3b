//! A game to a sheet, and back.

use calamine::{Data, Reader, Xlsx};

use super::{CLEAN, assert_says, contents, imported};
use crate::project::{Project, repository};

const AWKWARD: &str = r##"
[knob.sting]
value = 2

[kind.card.fields]
cost = { type = "number", also = ["X"], default = 1 }
reach = { type = "range", optional = true }
gives = { type = "table", optional = true }
sealed = { type = "bool", optional = true }

[card.sum]
name = "=SUM(A1:A9)"
cost = -1.234
rules = """
+2 damage,  "twice".
    Indented.
"""
flavor = "'=quoted"
tags = ["a, b", "c"]
gives = { gold = 2, "odd key" = 0.5 }
upgrade = { cost = "X", tags = [] }

[card.total]
extends = "sum"
name = "#N/A"
cost = "{sting}"
reach = "1-2"
notes = "1,5"
tags = ["x", "007"]
sealed = false

[card.bare]
"##;

#[track_caller]
fn assert_round_trip(project: &Project, kind: &str, ending: &str) {
    let before = contents(project, ".");
    project.succeed(&format!("export --kind {kind} --to .sheet.{ending} --force"));
    let said = project.succeed(&format!("import .sheet.{ending} --into ."));
    assert_says(&said, "0 changed, 0 added");
    assert!(!said.contains("kept, though"), "{said}");
    assert_eq!(contents(project, "."), before);
}

#[test]
fn a_round_trip_changes_nothing() {
    for ending in ["csv", "tsv", "xlsx"] {
        assert_round_trip(&Project::new(AWKWARD), "card", ending);
    }
    for kind in ["enemy", "event", "deck", "status", "table"] {
        assert_round_trip(&Project::skirmish(), kind, "csv");
    }
}

#[test]
fn the_cards_of_every_sample_game_make_the_round_trip() {
    let games = std::fs::read_dir(repository("content")).unwrap().map(Result::unwrap);
    let games = games.filter(|game| game.path().join("game.toml").exists());
    let games =
        games.map(|game| Project::copy_of(&format!("content/{}", game.file_name().display())));
    let has_cards = |game: &Project| !game.succeed("export --to .probe.csv").contains("wrote 0");
    let tried =
        games.filter(has_cards).map(|game| assert_round_trip(&game, "card", "xlsx")).count();
    assert!(tried > 0);
}

#[test]
fn an_export_makes_the_same_cards_in_an_empty_folder() {
    let (project, _) = imported(CLEAN, "");
    project.succeed("export game --to cards.xlsx");
    project.succeed("import cards.xlsx --into again");
    assert_eq!(project.text("again/cards.toml"), project.text("game/cards.toml"));
}

#[test]
fn a_text_that_looks_like_a_formula_stays_text() {
    let project = Project::new(AWKWARD);
    project.succeed("export --to cards.csv");
    assert_says(&project.text("cards.csv"), "\r\nsum,'=SUM(A1:A9),,-1.234,");
    project.succeed("export --to cards.xlsx");
    let mut workbook: Xlsx<_> = calamine::open_workbook(project.path("cards.xlsx")).unwrap();
    let cells = workbook.worksheet_range("Cards").unwrap();
    assert_eq!(cells.get_value((1, 1)), Some(&Data::String("=SUM(A1:A9)".into())));
    assert_eq!(cells.get_value((1, 3)), Some(&Data::Float(-1.234)));
    assert!(workbook.worksheet_formula("Cards").unwrap().is_empty());
}

#[test]
fn a_file_is_replaced_only_when_forced() {
    let project = Project::skirmish().with("cards.csv", "mine");
    assert_eq!(project.run("export --to cards.csv").code, 2);
    assert_eq!(project.text("cards.csv"), "mine");
    project.succeed("export --to cards.csv --force");
    assert_says(&project.text("cards.csv"), "jab,Jab,1,attack,common,Deal 6 damage.");
}
