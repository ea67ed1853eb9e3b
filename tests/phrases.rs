//! `phrases`: what it suggests can be pasted, and reads what it says it will.

use crate::project::Project;

const CARDS: &str = r#"use = ["battler"]
[card.a]
rules = "Deal 6 damage. Scry 2. Apply 2 Frost. Bury 1 card."
upgrade = { name = "A inherits these" }
[card.b]
rules = "Scry 1. If the moon is full, draw 1 card. Bury three cards."
[card.c]
rules = "If the moon is full, bury 2 cards. Trade 2 Frost for 1 Poison twice. Gain 1 Frost."
"#;

#[test]
fn suggests_names_clauses_and_shapes() {
    insta::assert_snapshot!(Project::new(CARDS).succeed("phrases"));
}

#[test]
fn what_it_prints_can_be_pasted_whole() {
    let project = Project::new(CARDS);
    project.write("vocabulary.toml", project.succeed("phrases"));
    assert!(!project.codes("").contains(&"free-text".to_owned()));
    let said = project.succeed("phrases");
    assert_eq!(said, "# 10 of 10 sentences understood (100%). There is no free text.\n");
}

#[test]
fn top_keeps_the_commonest() {
    let said = Project::new(CARDS).succeed("phrases --top 1");
    let tables: Vec<_> = said.lines().filter(|line| line.starts_with('[')).collect();
    assert_eq!(tables, ["[phrase.bury_card]"]);
}

#[test]
fn a_shape_that_would_not_compile_is_not_offered() {
    let project =
        Project::new("[card.a]\nrules = \"Pay {some gold}. Pay {some gold}. Text. 抽 2 张牌。\"");
    project.write("vocabulary.toml", project.succeed("phrases"));
    project.succeed("validate --skip-layout");
    assert!(project.succeed("phrases").starts_with("# 2 of 4 sentences"));
}
