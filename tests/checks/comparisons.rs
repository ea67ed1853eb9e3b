//! The Description Test and its relatives.

use crate::project::{Project, cards};

const NONE: [&str; 0] = [];
const BOTH: [&str; 1] = ["card.c0 card.c1"];

fn flagged(code: &str, pair: [&str; 2]) -> Vec<String> {
    Project::battler(&cards(pair)).flagged(code)
}

#[test]
fn wording_and_order_do_not_tell_cards_apart() {
    for pair in [
        ["Apply 2 Weak.", "apply  **WEAK** two."],
        ["Deal 6 damage. Draw 1 card. Exhaust.", "Exhaust. Draw a card and hit the enemy for 6."],
        [
            "Deal 4 damage. If you have Armor, deal 9 damage instead.",
            "If you have Armor, deal 9 damage. Otherwise, deal 4 damage.",
        ],
        ["Peek at the “top” card.", "peek  at the \"top\" card"],
    ] {
        assert_eq!(flagged("description-test", pair), BOTH, "{pair:?}");
    }
}

#[test]
fn targets_nesting_and_ordered_effects_do() {
    for pair in [
        ["Deal 6 damage.", "Deal 6 damage to all enemies."],
        ["Draw 1 card. Discard 1 card.", "Discard 1 card. Draw 1 card."],
        [
            "If you have Armor, draw 1 card and deal 2 damage.",
            "If you have Armor, draw 1 card. Deal 2 damage.",
        ],
    ] {
        assert_eq!(flagged("description-test", pair), NONE, "{pair:?}");
        assert_eq!(flagged("numbers-only", pair), NONE, "{pair:?}");
    }
}

#[test]
fn order_matters_where_one_effect_changes_what_the_other_does() {
    let swapped =
        |[first, second]: [&str; 2]| [format!("{first}. {second}."), format!("{second}. {first}.")];
    let matters = [
        ["Apply 2 Vulnerable", "Deal 6 damage"],
        ["Gain 2 Strength", "Deal 6 damage"],
        ["Gain 1 Dexterity", "Gain 5 Block"],
        ["Gain 4 Block", "Deal damage equal to your Block"],
        ["Heal 4 HP", "Lose 3 HP"],
        ["Apply 3 Poison", "If the enemy has Poison, draw a card"],
        ["Whenever you apply Poison, apply 2 more", "Apply 3 Poison"],
        ["Deal 4 damage", "Heal HP equal to the damage dealt"],
    ];
    let does_not = [
        ["Apply 2 Weak", "Deal 6 damage"],
        ["Gain 5 Block", "Deal 5 damage"],
        ["Gain 2 Strength", "Gain 5 Block"],
        ["Apply 3 Poison", "Deal 2 damage"],
        ["Gain 1 Energy", "If the enemy has Poison, draw a card"],
    ];
    let texts = matters.into_iter().chain(does_not).flat_map(swapped);
    let same = (matters.len()..matters.len() + does_not.len())
        .map(|at| format!("card.c{} card.c{}", 2 * at, 2 * at + 1));
    let project = Project::battler(&cards(texts));
    assert_eq!(project.flagged("free-text"), NONE);
    assert_eq!(project.flagged("description-test"), same.collect::<Vec<_>>());
}

#[test]
fn two_phrases_with_one_meaning_get_only_a_warning() {
    let phrase = "[phrase.slash]\nsay = [\"Slash for {amount:number}\"]\nmeans = \"damage\"\n";
    let project = Project::battler(&[phrase, &cards(["Deal 6 damage.", "Slash for 6."])].concat());
    assert_eq!(project.flagged("description-test"), BOTH);
    assert_eq!(project.run("validate --skip-layout").code, 0);
}

#[test]
fn what_has_no_meaning_is_compared_as_written() {
    let phrases = r#"
        [kind.card.fields]
        element = { type = "choice", of = ["fire", "ice"], optional = true }
        [phrase]
        blast = { say = ["Blast for {amount:number} {card.element}"], means = "damage" }
        rolled = { is = "condition", say = ["you roll {face:number}"] }
        curse = { say = ["Curse {amount:number} dice"] }
    "#;
    let texts = cards([
        "If you roll 5, draw a card.",
        "Draw a card if you roll five.",
        "Curse 2 dice (max 3).",
        "Curse 2 dice (max 4).",
        "Blast for 3 fire.",
        "Blast for 3 ice.",
        "If you roll 6, gain 2 Block.",
        "If you roll 4, gain 2 Block.",
    ]);
    let project = Project::battler(&[phrases, &texts].concat());
    assert_eq!(project.flagged("description-test"), BOTH);
    assert_eq!(project.flagged("numbers-only"), ["card.c2 card.c3", "card.c6 card.c7"]);
}

#[test]
fn free_text_can_differ_only_in_numbers() {
    assert_eq!(flagged("numbers-only", ["Peek at 1 card.", "Peek at two cards."]), BOTH);
    assert_eq!(flagged("numbers-only", ["Peek at 1 card.", "Peek at 1 relic."]), NONE);
}

#[test]
fn only_the_same_kind_category_and_mechanics_collide() {
    let game = r#"
        [kind.card]
        category = "type"
        variants = "color"
        [kind.card.fields]
        type = { type = "choice", of = ["attack", "skill"], default = "attack" }
        color = { type = "choice", of = ["red", "blue"], optional = true }
        hits = { type = "choice", of = ["body", "nerve"], mechanic = true, optional = true }
        clash = { type = "rules", optional = true }

        [card]
        plain = { rules = "Deal 6 damage.", upgrade.rules = "Draw 3 cards." }
        heir = { extends = "plain", name = "Heir", upgrade.rules = "Draw three cards." }
        skill = { type = "skill", rules = "Deal 6 damage." }
        nerve = { hits = "nerve", rules = "Deal 6 damage." }
        clash = { clash = "Deal 6 damage." }
        study = { rules = "Draw 3 cards." }
        red = { name = "Skip", color = "red", rules = "Gain 1 Energy." }
        blue = { name = "Skip", color = "blue", rules = "Gain 1 Energy." }
        blank = {}
        empty = {}

        [relic.ring]
        rules = "Deal 6 damage."
    "#;
    let project = Project::battler(game);
    assert_eq!(project.flagged("description-test"), ["card.heir card.plain"]);
    assert_eq!(project.flagged("duplicate-name"), NONE);
}

#[test]
fn a_price_says_which_way_an_effect_is_better() {
    for pair in [
        ["Deal 5 damage.", "Deal 6 damage."],
        ["Deal 5 damage. Take 3 damage.", "Deal 5 damage. Take 2 damage."],
        ["Deal 5 damage. Exhaust.", "Deal 5 damage."],
        ["Deal 5 damage.", "Apply 2 Vulnerable. Deal 5 damage."],
        ["Take 1 less damage.", "Take 2 less damage."],
        ["For the next 3 turns, gain 2 Armor.", "For the next 4 turns, gain 3 Armor."],
        ["If you have Armor, draw 1 card.", "If you have Armor, draw 2 cards."],
    ] {
        assert_eq!(flagged("strictly-better", pair), BOTH, "{pair:?}");
    }
    for pair in [
        ["Deal 5 damage. Take 2 damage.", "Deal 9 damage. Take 3 damage."],
        ["Deal 2 damage 3 times.", "Deal 9 damage twice."],
        ["Apply 2 Vulnerable. Deal 5 damage.", "Deal 6 damage. Apply 2 Vulnerable."],
        ["Deal 5 damage.", "Deal 6 damage. Whistle."],
        ["Whistle 2 times.", "Whistle 3 times."],
    ] {
        assert_eq!(flagged("strictly-better", pair), NONE, "{pair:?}");
    }
}

#[test]
fn better_fields_count_and_an_x_cost_is_incomparable() {
    let game = r#"
        [kind.card.fields]
        cost = { type = "int", also = ["X"], better = "lower" }
        [card]
        cheap = { cost = 1, rules = "Apply 2 Weak." }
        dear = { cost = 2, rules = "Apply 2 Weak." }
        strong = { cost = 2, rules = "Apply 3 Weak." }
        open = { cost = "X", rules = "Apply 1 Weak." }
    "#;
    assert_eq!(
        Project::battler(game).flagged("strictly-better"),
        ["card.dear card.strong card.cheap"]
    );
}
