//! The checks. Each page of their manual has a case that fires and a near case that must not.

mod budgets;
mod caps;
mod comparisons;
mod own_rules;
mod played;
mod properties;
mod quiet;
mod waivers;

use crate::project::{Project, assert_current};

/// Whether some random rules never leave it unclear which unit "the enemy" is.
fn is_clear(rules: &str) -> bool {
    rules.split_once("a random enemy").is_none_or(|(_, rest)| !rest.contains("the enemy"))
}

/// The TOML block that follows a line of a page.
fn example<'a>(page: &'a str, lead: &str) -> Option<&'a str> {
    Some(page.split_once(&format!("{lead}\n\n```toml\n"))?.1.split_once("```")?.0)
}

#[test]
fn the_manuals_examples_hold() {
    let manual = Project::empty().succeed("explain checks");
    let game = example(&manual, "The examples are in this game:").unwrap();
    let project = Project::empty().with("game.toml", game);
    let mut without_examples = Vec::new();
    for page in manual.split("\n## ").skip(1) {
        let code = page.split(['\n', '.']).next().unwrap();
        let Some(wrong) = example(page, "This fires:") else {
            without_examples.push(code.to_owned());
            continue;
        };
        let is_it = |found: &String| found.split('.').next() == Some(code);

        project.write("cards.toml", wrong);
        assert!(project.codes("").iter().any(is_it), "{code} does not fire");
        insta::assert_snapshot!(code, format!("{wrong}\n{}", project.run("validate").stdout));

        project.write("cards.toml", example(page, "This does not:").unwrap());
        let codes = project.codes("");
        assert!(!codes.iter().any(is_it), "{code} fires on its near case");
        assert_eq!(project.run("validate").code, 0, "{code}'s near case has errors: {codes:?}");
    }
    // These need a picture, a template or a PO file, and are tested with those.
    assert_eq!(without_examples, ["low-resolution", "safe-zone", "translation"]);
}

#[test]
fn the_reference_pages_are_current() {
    for page in ["checks", "primitives"] {
        let text = Project::empty().succeed(&format!("explain {page}"));
        assert_current(&format!("docs/reference/{page}.md"), &text);
    }
}

#[test]
fn the_sample_game_has_no_findings() {
    let said = Project::skirmish().succeed("validate --deny-warnings");
    assert_eq!(said, "skirmish: no errors or warnings; 14 entries checked, 0 waived, 0 unpriced\n");
}

#[test]
fn another_wording_of_a_card_collides_with_it() {
    let card = "[card.hook]\ncost = 1\ntype = \"attack\"\nrules = \"Hit for 6.\"\n";
    let project = Project::skirmish().with("more.toml", card);
    assert_eq!(project.flagged("description-test"), ["card.hook card.jab"]);
    assert_eq!(project.run("build").code, 1);
    assert!(!project.path("out").exists());
}

#[test]
fn one_run_reports_every_sort_of_error() {
    let project = Project::skirmish().with("broken.toml", "[relic.ring\n");
    project.edit("cards.toml", "cost = 1\ntype = \"skill\"", "cots = 1\ntype = \"skill\"");
    project.edit("cards.toml", "Apply Poison 3.", "Apply Poison 5 3 times.");
    project.edit("world.toml", "[\"plated\"]", "[\"plate\"]");
    let mut codes = project.codes("");
    codes.sort();
    codes.dedup();
    assert_eq!(codes, ["over-budget", "schema", "status-cap", "syntax", "unknown-ref"]);
}
