//! The bound on one play's stacks, and the checks that use it.

use crate::project::{Project, cards};

const CAPS: &str = "[status.poison]\ncap = 12\n[status.armor]\ncap = 30\n[status.weak]\ncap = 3\n";

/// Asserts that a check fires on the first text of each pair, and not on the second.
#[track_caller]
fn assert_pairs(code: &str, pairs: &[[&str; 2]]) {
    let texts = pairs.concat();
    let project = Project::battler(&format!("{CAPS}{}", cards(&texts)));
    assert_eq!(project.flagged("free-text"), [""; 0]);
    let flagged = project.flagged(code);
    for (at, text) in texts.iter().enumerate() {
        assert_eq!(flagged.contains(&format!("card.c{at}")), at % 2 == 0, "{text}");
    }
}

#[test]
fn a_cap_bounds_the_whole_play() {
    assert_pairs(
        "status-cap",
        &[
            ["Apply 13 Poison.", "Apply 12 Poison."],
            ["Apply 7 Poison. Apply 6 Poison.", "Apply 7 Poison. Gain 6 Poison."],
            ["Apply Poison 5 3 times.", "Apply Poison 4 3 times."],
            ["Apply Poison 2 3 times 3 times.", "Apply Poison 2 3 times twice."],
            ["Apply 5-13 Poison.", "Apply 5-12 Poison."],
            ["Apply 2 Weak twice.", "Apply 3 Weak."],
            [
                "Apply 7 Poison. If you have Armor, apply 6 Poison.",
                "Apply 7 Poison. If you have Armor, apply 12 Poison instead.",
            ],
            [
                "If you have Armor, apply 1 Poison. Otherwise, apply 13 Poison.",
                "If you have Armor, apply 12 Poison. Otherwise, apply 11 Poison.",
            ],
            [
                "Apply 7 Poison. Apply 6 Poison to all enemies.",
                "Apply 7 Poison. Apply 6 Poison to all other enemies.",
            ],
            [
                "Apply 7 Poison. Apply 6 Poison to a random enemy.",
                "Apply 7 Poison to an ally. Apply 6 Poison to a random enemy.",
            ],
            ["Gain 20 Armor. All allies gain 11 Armor.", "Gain 20 Armor. An ally gains 11 Armor."],
            [
                "For the next 3 turns, at the start of your turn, apply 5 Poison.",
                "At the start of your turn, apply 5 Poison.",
            ],
            [
                "Apply 7 Poison. Double the enemy's Poison.",
                "Double the enemy's Poison. Apply 7 Poison.",
            ],
            ["Double the enemy's Poison (max 13).", "Apply 7 Poison. Double its Poison (max 12)."],
            [
                "Apply Poison equal to your Armor (max 13).",
                "Apply Poison equal to your Armor (max 12).",
            ],
            [
                "Gain 20 Armor. Lose 5 Armor. Gain 16 Armor.",
                "Gain 20 Armor. Lose all Armor. Gain 30 Armor.",
            ],
            [
                "Raise your Armor cap to 40. Gain 41 Armor.",
                "Raise your Armor cap to 40. Gain 40 Armor.",
            ],
            ["Gain 31 Armor.", "Gain 999 Strength."],
            ["Apply 1 Poison 9000000000 times.", "Apply 0 Poison 9000000000 times."],
        ],
    );
}

#[test]
fn scaling_needs_a_stated_limit() {
    assert_pairs(
        "uncapped-scaling",
        &[
            ["Double the enemy's Poison.", "Double the enemy's Poison (max 8)."],
            ["Gain Armor equal to your Strength.", "Gain Armor equal to your Strength (max 10)."],
            ["Apply 1 Poison X times.", "Deal 3 damage X times."],
        ],
    );
}

#[test]
fn a_condition_past_the_cap_is_dead() {
    assert_pairs(
        "dead-condition",
        &[
            ["If you have 31+ Armor, draw a card.", "If you have 30+ Armor, draw a card."],
            [
                "If the enemy has more than 12 Poison, draw a card.",
                "If the enemy has more than 11 Poison, draw a card.",
            ],
        ],
    );
    let raised = "[relic.wall]\nrules = \"Raise your Armor cap to 40.\"\n";
    let card =
        cards(["If you have 40+ Armor, draw a card.", "If you have 41+ Armor, draw a card."]);
    assert_eq!(
        Project::battler(&[CAPS, raised, &card].concat()).flagged("dead-condition"),
        ["card.c1"]
    );
}

#[test]
fn an_upgrade_is_bounded_as_a_card_of_its_own() {
    let card = "[card.venom]\nrules = \"Apply 4 Poison 3 times.\"\nupgrade.rules = \"Apply 5 Poison 3 times.\"\n";
    assert_eq!(Project::battler(&[CAPS, card].concat()).flagged("status-cap"), ["card.venom_plus"]);
}

#[test]
fn enemies_count_starting_stacks_acts_and_their_traits_caps() {
    let enemies = r#"
        [kind.enemy.fields]
        armor = { type = "int", status = "armor", default = 0 }
        [scaling.act_3]
        stacks = 2
        statuses = ["poison"]
        [boss_trait.bastion]
        rules = "Raise your Armor cap to 40."
        [boss_trait.plated]
        rules = "At the start of combat, gain 12 Armor."

        [enemy]
        heavy = { armor = 31 }
        full = { armor = 30 }
        braced = { armor = 25, move.brace.rules = "Gain 6 Armor." }
        light = { armor = 25, move.brace.rules = "Gain 5 Armor.", move.hunch.rules = "Gain 5 Armor." }
        walled = { armor = 34, traits = ["bastion"], move.brace.rules = "Gain 6 Armor." }
        plated = { armor = 20, traits = ["plated"] }
        cornered = { phase.last = { below = 25, rules = "Gain 31 Armor." } }
        adder = { move.bite.rules = "Apply 5 Poison twice." }
        asp = { move.bite.rules = "Apply 10 Poison." }
    "#;
    assert_eq!(
        Project::battler(&[CAPS, enemies].concat()).flagged("status-cap"),
        ["enemy.heavy", "enemy.braced", "enemy.plated", "enemy.cornered", "enemy.adder"]
    );
}

#[test]
fn the_finding_is_on_the_sentence_that_breaks_the_cap() {
    let project = Project::skirmish();
    project.edit("cards.toml", "Apply Poison 3. Draw", "Exhaust. Apply Poison 5 3 times. Draw");
    let found = project.diagnostics("");
    let found = found.iter().find(|found| found["code"] == "status-cap").unwrap();
    assert_eq!(found["message"], "Venom can apply 15 Poison, and Poison is capped at 12");
    let place = ["line", "column", "end_column"].map(|key| found[key].as_u64().unwrap());
    assert_eq!(place, [18, 19, 41]);
}
