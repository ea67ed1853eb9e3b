//! `cardc explain`.

use crate::project::Project;

#[test]
fn an_entry_gets_its_tree_price_stacks_and_twins() {
    let project = Project::skirmish();
    let said = ["card.lance", "card.venom", "enemy.adder", "rule.deck_size"]
        .map(|key| project.succeed(&format!("explain {key}")));
    insta::assert_snapshot!(said.join("\n"));
}

#[test]
fn a_check_is_explained_outside_any_game() {
    let said = Project::empty().succeed("explain status-cap");
    assert!(
        said.starts_with("# status-cap\n\nDefault level: error.") && said.contains("This fires:")
    );
}

#[test]
fn an_unknown_topic_gets_a_suggestion() {
    for (topic, meant) in [("status-caps", "`status-cap`"), ("card.jub", "`card.jab`")] {
        let outcome = Project::skirmish().run(&format!("explain {topic}"));
        assert_eq!(outcome.code, 2);
        assert!(outcome.stderr.contains(meant), "{outcome:?}");
    }
}
