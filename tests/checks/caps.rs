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
fn a_play_is_bounded_with_its_own_rules_in_force() {
    assert_pairs(
        "status-cap",
        &[
            [
                "Whenever you apply Poison, apply 6 more. Apply 8 Poison.",
                "Apply 8 Poison. Whenever you apply Poison, apply 6 more.",
            ],
            [
                "Whenever you apply Poison, apply 2 more. Apply 3 Poison 3 times.",
                "Whenever you apply Poison, apply 6 more. Gain 8 Poison.",
            ],
            [
                "Whenever you gain Armor, gain 50% more. Gain 21 Armor.",
                "Whenever you gain Armor, gain 50% more. Gain 20 Armor.",
            ],
            [
                "Whenever you attack, apply 5 Poison. Deal 1 damage 3 times.",
                "The first time you attack each turn, apply 5 Poison. Deal 1 damage 3 times.",
            ],
            [
                "Every 2nd time you attack, apply 5 Poison. Apply 8 Poison to all other enemies. Deal 1 damage to all enemies.",
                "Every 2nd time you attack, apply 7 Poison. Deal 1 damage twice.",
            ],
            [
                "Whenever you draw a card, gain 8 Armor. Draw 4 cards.",
                "Whenever you draw a card, gain 8 Armor. Draw 3 cards.",
            ],
            [
                "Whenever you apply Poison, apply 6 more. Next turn, apply 8 Poison.",
                "This turn, whenever you apply Poison, apply 6 more. Next turn, apply 8 Poison.",
            ],
            [
                "If you have Weak, each turn, gain 20 Armor. If you have Poison, each turn, gain 20 Armor.",
                "If you have Weak, each turn, gain 20 Armor. Otherwise, each turn, gain 20 Armor.",
            ],
            [
                "Apply 7 Poison. If the enemy has Poison, apply 6 Poison.",
                "Apply 7 Poison. If the enemy has no Poison, apply 6 Poison.",
            ],
            [
                "Next turn, gain 20 Armor. Lose all Armor. Gain 20 Armor.",
                "Gain 20 Armor. Lose all Armor. Next turn, gain 20 Armor.",
            ],
        ],
    );
}

#[test]
fn a_status_that_the_play_gives_adds_to_it() {
    let texts = cards(["Gain 3 Dexterity. Gain 8 Block.", "Gain 8 Block. Gain 3 Dexterity."]);
    let project = Project::battler(&format!("[status.block]\ncap = 10\n{texts}"));
    assert_eq!(project.flagged("status-cap"), ["card.c0"]);
}

#[test]
fn effects_count_inside_phrases_that_have_no_meaning() {
    let phrases = r#"
        [phrase]
        lucky = { is = "condition", say = ["you are lucky"] }
        dusk = { is = "trigger", say = ["At dusk"] }
        rival = { is = "target", say = ["your rival"] }
        omen = { say = ["Omen: {effect}"] }
    "#;
    let texts = cards([
        "If you are lucky, apply 13 Poison.",
        "At dusk, apply 13 Poison.",
        "Apply 7 Poison to your rival. Apply 6 Poison to your rival.",
        "Omen: apply 13 Poison.",
        "If you are lucky, apply 7 Poison. Otherwise, apply 6 Poison.",
        "Apply 7 Poison to your rival. Apply 6 Poison.",
    ]);
    let flagged = Project::battler(&[CAPS, phrases, &texts].concat()).flagged("status-cap");
    assert_eq!(flagged, ["card.c0", "card.c1", "card.c2", "card.c3"]);
}

#[test]
fn a_pair_that_passes_a_cap_is_a_warning_that_names_both() {
    let game = r#"
        [kind.card.fields]
        type = { type = "choice", of = ["attack", "skill"], default = "attack" }
        [card]
        venom = { rules = "Apply 8 Poison." }
        drip = { rules = "Apply 6 Poison." }
        shell = { rules = "Gain 28 Armor.", type = "skill" }
        ram = { rules = "Gain 27 Armor. Draw a card." }
        flurry = { rules = "Deal 1 damage 4 times." }
        study = { rules = "Draw 4 cards." }
        glare = { rules = "Whenever you attack, apply 1 Weak." }
        [relic]
        vial = { rules = "Whenever you apply Poison, apply 6 more." }
        clasp = { rules = "Whenever you play a Skill, gain 5 Armor." }
        quill = { rules = "Whenever you draw a card, apply 1 Weak." }
        [boss_trait.thick]
        rules = "Whenever you gain Armor, gain 2 more."
        [enemy]
        crab = { traits = ["thick"], move.tuck.rules = "Gain 29 Armor." }
        snail = { move.tuck.rules = "Gain 30 Armor." }
        adder = { move.bite.rules = "Apply 9 Poison." }
    "#;
    let project = Project::battler(&[CAPS, game].concat());
    let mut flagged = project.flagged("status-cap");
    flagged.sort();
    assert_eq!(
        flagged,
        [
            "card.flurry card.glare",
            "card.shell relic.clasp",
            "card.study relic.quill",
            "card.venom relic.vial",
            "enemy.crab boss_trait.thick"
        ]
    );
    let said = project.succeed("validate --skip-layout");
    assert!(
        said.contains("Venom can apply 14 Poison with Vial, and Poison is capped at 12"),
        "{said}"
    );

    project.edit(
        "content.toml",
        "vial = {",
        "vial = { allow.status-cap = \"It is meant to fill the cap.\",",
    );
    assert_eq!(project.flagged("status-cap").len(), 4);
}

#[test]
fn an_enemy_that_acts_twice_is_bounded_over_its_turn() {
    let enemies = r#"
        [boss_trait.swift]
        rules = "Act twice each turn."
        [status.haste]
        rules = "Act twice each turn."

        [enemy]
        own = { rules = "Act twice each turn.", move.a.rules = "Apply 8 Poison." }
        moveless = { rules = "Act twice each turn. Apply 8 Poison." }
        gifted = { traits = ["swift"], move.a.rules = "Apply 8 Poison." }
        hasted = { move.a.rules = "Apply 8 Poison.", move.b.rules = "Gain 2 Haste." }
        late = { phase.last = { below = 30, rules = "Act twice each turn." }, move.a.rules = "Apply 8 Poison." }
        mixed = { traits = ["swift"], move.a = { cooldown = 2, rules = "Apply 8 Poison." }, move.b.rules = "Apply 5 Poison." }
        boosted = { rules = "Whenever you apply Poison, apply 6 more.", move.a.rules = "Apply 8 Poison." }

        mild = { traits = ["swift"], move.a.rules = "Apply 6 Poison." }
        rested = { traits = ["swift"], move.a = { max_in_a_row = 1, rules = "Apply 8 Poison." }, move.b.rules = "Apply 4 Poison." }
        once = { traits = ["swift"], move.a.rules = "Apply 8 Poison. Once per combat." }
        careful = { traits = ["swift"], move.a = { when = "the enemy has no Poison", rules = "Apply 8 Poison." } }
        [enemy.early]
        phase.first.rules = "Gain 1 Armor."
        phase.last = { below = 30, rules = "Act twice each turn." }
        move.a = { phases = ["first"], rules = "Apply 8 Poison." }
    "#;
    let project = Project::battler(&[CAPS, enemies].concat());
    let mut flagged = project.flagged("status-cap");
    flagged.sort();
    let expected = ["boosted", "gifted", "hasted", "late", "mixed", "moveless", "own"];
    assert_eq!(flagged, expected.map(|id| format!("enemy.{id}")));
    let said = project.run("validate --skip-layout");
    assert!(
        said.stdout.contains("Own can apply 16 Poison in one turn, and Poison is capped at 12")
    );
    assert_eq!(said.code, 1);
    assert!(
        project.succeed("explain enemy.mild").contains("Poison 12 on a foe, in a turn of 2 moves")
    );
}

#[test]
fn triggers_that_set_each_other_off_are_bounded_quickly() {
    let text = "Whenever you gain Armor, gain Armor equal to your Armor twice. ".repeat(30)
        + "Gain 1 Armor.";
    assert_eq!(
        Project::battler(&[CAPS, &cards([text])].concat()).flagged("status-cap"),
        ["card.c0"]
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
                "While an ally has 31+ Armor and you have Weak, deal 2 more damage.",
                "If you have 13+ Poison or Armor, draw a card.",
            ],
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
