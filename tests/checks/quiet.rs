//! What the design checks report and pass over in a game like a published deck battler.

use std::fmt::Write as _;

use crate::project::{Project, cards};

const NONE: [&str; 0] = [];
const FIELDS: &str = r#"
[kind.card.fields]
cost = { type = "int", better = "lower", default = 1 }
rarity = { type = "choice", of = ["basic", "common", "rare", "special"], default = "common" }
[card.wound]
rarity = "special"
rules = "Unplayable."
"#;

/// Each card is its rules, and any other keys.
fn game(cards: &[(&str, &str)]) -> Project {
    let mut content = FIELDS.to_owned();
    for (at, (rules, keys)) in cards.iter().enumerate() {
        writeln!(content, "[card.c{at}]\nrules = \"{rules}\"\n{keys}").unwrap();
    }
    Project::english(&content)
}

fn outclassed(worse: &str, better: &str) -> Vec<String> {
    game(&[(worse, ""), (better, "")]).flagged("strictly-better")
}

#[test]
fn more_of_an_effect_outclasses_less() {
    for (worse, better) in [
        ("Deal 5 damage.", "Deal 5 damage twice."),
        ("Deal 5 damage.", "Deal 5 damage to all enemies."),
        ("If the enemy has Poison, deal 5 damage.", "Deal 5 damage."),
        ("Deal 5 damage. Add a Wound to your hand.", "Deal 5 damage."),
    ] {
        assert_eq!(outclassed(worse, better), ["card.c0 card.c1"], "{better}");
    }
}

#[test]
fn a_drawback_is_no_advantage() {
    assert_eq!(outclassed("Gain 5 Block.", "Gain 9 Block. Add 2 Wounds to your hand."), NONE);
    assert_eq!(outclassed("Unplayable.", "Unplayable. Innate."), NONE);
}

#[test]
fn a_rarer_card_may_outclass_a_commoner_but_not_the_other_way() {
    let flagged = |worse, better| {
        game(&[("Deal 5 damage.", worse), ("Deal 5 damage. Draw a card.", better)])
            .flagged("strictly-better")
    };
    assert_eq!(flagged("", "rarity = \"rare\""), NONE);
    assert_eq!(flagged("rarity = \"basic\"", ""), NONE);
    assert_eq!(flagged("rarity = \"rare\"", ""), ["card.c0 card.c1"]);
}

#[test]
fn numbers_only_needs_cards_that_are_near() {
    let flagged =
        |rules, keys| game(&[("Deal 5 damage.", ""), (rules, keys)]).flagged("numbers-only");
    assert_eq!(flagged("Deal 9 damage.", "cost = 2"), ["card.c0 card.c1"]);
    assert_eq!(flagged("Deal 9 damage.", "cost = 3"), NONE);
    assert_eq!(flagged("Deal 32 damage.", "cost = 2"), NONE);
}

#[test]
fn a_waiver_of_a_case_that_is_passed_over_stays_in_use() {
    let waivers = "rarity = \"basic\"\nallow.strictly-better = \"A starter.\"\n\
                   allow.numbers-only = { with = [\"card.c1\"], why = \"A starter.\" }";
    let project = game(&[("Deal 5 damage.", waivers), ("Deal 30 damage.", "")]);
    assert_eq!(project.codes("--skip-layout"), NONE);
}

#[test]
fn an_upgrade_does_not_repeat_its_bases_finding() {
    let project = game(&[
        ("Deal 5 damage.", "upgrade.rules = \"Deal 7 damage.\""),
        ("Deal 5 damage. Draw a card.", "upgrade.rules = \"Deal 7 damage. Draw a card.\""),
    ]);
    assert_eq!(project.flagged("strictly-better"), ["card.c0 card.c1"]);
}

#[test]
fn order_matters_where_the_runtime_can_tell() {
    let same = |a, b| game(&[(a, ""), (b, "")]).flagged("description-test");
    assert_eq!(
        same("Apply 2 Vulnerable. Deal 6 damage.", "Deal 6 damage. Apply 2 Vulnerable."),
        NONE
    );
    assert_eq!(
        same("Gain 2 Block. Deal 6 damage.", "Deal 6 damage. Gain 2 Block."),
        ["card.c0 card.c1"]
    );
}

#[test]
fn scaling_is_reported_only_with_a_cap_or_a_way_to_compound() {
    let scales = cards(["Apply 1 Poison for each card in your discard pile."]);
    let flagged = |content: &str| Project::english(content).flagged("uncapped-scaling");
    assert_eq!(flagged(&scales), NONE);
    assert_eq!(flagged(&format!("{scales}[status.poison]\ncap = 9\n")), ["card.c0"]);
    assert_eq!(flagged(&cards(["Double the enemy's Poison."])), ["card.c0"]);
}

#[test]
fn a_misspelt_status_that_caps_nothing_is_a_near_miss() {
    let content = |id| format!("{}[status.{id}]\ncap = 5\n", cards(["Apply 2 Poison."]));
    assert_eq!(Project::english(&content("posion")).flagged("near-miss"), ["status.posion"]);
    assert_eq!(Project::english(&content("poison")).flagged("near-miss"), NONE);
}

#[test]
fn a_pair_that_gives_back_its_energy_and_cards_is_an_endless_loop() {
    let flagged = |cost| {
        game(&[("Draw 2 cards.", cost), ("Gain 1 Energy.", "cost = 0")]).flagged("endless-loop")
    };
    assert_eq!(flagged("cost = 1"), ["card.c1 card.c0"]);
    assert_eq!(flagged("cost = 2"), NONE);
}

#[test]
fn people_see_errors_first_and_much_free_text_in_one_line() {
    let free = ["Hum a tune.", "Tell a tale.", "Dance a jig.", "Skip a stone."];
    let project = Project::english(&cards([&free[..], &["Deal 4 damage."; 2]].concat()));
    let said = project.run("validate --skip-layout").stdout;
    assert!(said.starts_with("error[description-test]"), "{said}");
    assert_eq!(said.matches("[free-text]").count(), 1, "{said}");
    assert_eq!(project.flagged("free-text").len(), free.len());
}
