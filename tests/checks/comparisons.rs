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
fn free_text_can_differ_only_in_numbers() {
    assert_eq!(flagged("numbers-only", ["Peek at 1 card.", "Peek at three cards."]), BOTH);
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
    assert_eq!(
        project.flagged("description-test"),
        ["card.heir card.plain", "card.heir_plus card.plain_plus"]
    );
    assert_eq!(project.flagged("duplicate-name"), NONE);
}

#[test]
fn a_price_says_which_way_an_effect_is_better() {
    for pair in [
        ["Deal 5 damage.", "Deal 6 damage."],
        ["Deal 5 damage. Take 3 damage.", "Deal 5 damage. Take 2 damage."],
        ["Deal 5 damage. Exhaust.", "Deal 5 damage."],
        ["If you have Armor, draw 1 card.", "If you have Armor, draw 2 cards."],
    ] {
        assert_eq!(flagged("strictly-better", pair), BOTH, "{pair:?}");
    }
    for pair in [
        ["Deal 5 damage. Take 2 damage.", "Deal 9 damage. Take 3 damage."],
        ["Deal 2 damage 3 times.", "Deal 9 damage twice."],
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
