//! Sentences whose words all fit phrases, and whose meaning is not the sum of those phrases.

use super::{assert_reads, trees, written};
use crate::project::Project;

fn battler() -> Project {
    Project::battler("[enemy.wolf]")
}

/// The last sentence of each text must be free text.
#[track_caller]
fn assert_refused(project: &Project, texts: &[&str]) {
    for (tree, text) in trees(project, texts).iter().zip(texts) {
        let last = tree.as_array().unwrap().last().unwrap();
        assert_eq!(last["op"], "text", "{text} is read as {}", written(tree));
    }
}

#[test]
fn a_subject_serves_the_verbs_after_it() {
    assert_reads(
        &battler(),
        &[
            ("The enemy takes 4 damage and loses 2 HP.", "damage(4, foe), lose_hp(2, foe)"),
            (
                "All enemies lose 3 HP and gain 1 Weak.",
                "lose_hp(3, all_foes), apply(1, weak, all_foes)",
            ),
            (
                "Each enemy gains 1 Weak, loses 2 HP, then discards a card.",
                "apply(1, weak, all_foes), lose_hp(2, all_foes), discard(1, all_foes)",
            ),
            (
                "All allies heal 2 HP and gain 1 Block and 2 Regen.",
                "heal(2, all_allies), apply(1, block, all_allies), apply(2, regen, all_allies)",
            ),
            (
                "An ally gains 2 Block twice and gains 1 Energy next turn.",
                "repeat([apply(2, block, ally)], 2), delay([gain_energy(1, ally)], 1)",
            ),
            ("The enemy takes 4 damage and you lose 2 HP.", "damage(4, foe), lose_hp(2, self)"),
            (
                "The enemy takes 4 damage, then gain 2 Block.",
                "damage(4, foe), apply(2, block, self)",
            ),
            (
                "All enemies take 4 damage; gain 2 Block.",
                "damage(4, all_foes), apply(2, block, self)",
            ),
            ("All enemies take 4 damage, then draw a card.", "damage(4, all_foes), draw(1, self)"),
            ("All enemies lose 3 HP. Gain 1 Weak.", "lose_hp(3, all_foes), apply(1, weak, self)"),
            ("Deal 4 damage. Loses 2 HP.", "damage(4, foe), lose_hp(2, self)"),
        ],
    );
    assert_refused(
        &battler(),
        &[
            "A random enemy takes 4 damage and loses 2 HP.",
            "All enemies lose 3 HP, then gain 1 Weak.",
            "All enemies lose 3 HP and become Weak.",
            "All enemies lose 3 HP and heal 3 HP.",
            "All enemies lose 3 HP and deal 25% less damage.",
            "The enemy takes 4 damage. Then loses 2 HP.",
            "If the enemy has Poison, loses 2 HP.",
        ],
    );
}

#[test]
fn a_hyphen_makes_a_range_only_between_two_numbers_in_order() {
    assert_reads(
        &battler(),
        &[
            ("Deal twenty-five damage. Heal Ninety–One.", "damage(25, foe), heal(91, self)"),
            ("Deal two-five damage.", "damage(between(2, 5), foe)"),
            ("Deal 1 to X damage.", "damage(between(1, paid), foe)"),
        ],
    );
    assert_refused(
        &battler(),
        &[
            "Deal X-1 damage.",
            "Deal 10 - X damage.",
            "Deal 8-2 damage.",
            "Deal 3 damage X − 1 times.",
            "Deal damage equal to your Block - 2.",
            "If you have 1-3 Block, draw a card.",
        ],
    );
}

#[test]
fn a_list_of_what_a_hit_ignores_is_still_one_hit() {
    assert_reads(
        &battler(),
        &[
            (
                "Deal 6 damage, ignoring Armor and Block.",
                "pierce([pierce([damage(6, foe)], armor)], block)",
            ),
            (
                "Draw 1 and deal 6 damage (ignores Armor and Block).",
                "draw(1, self), pierce([pierce([damage(6, foe)], armor)], block)",
            ),
        ],
    );
    assert_refused(
        &battler(),
        &["Deal 6 damage, ignoring 3 Armor and Block.", "Deal 6, ignoring 3 Armor and 2 Block."],
    );
}

#[test]
fn instead_replaces_the_effect_of_its_own_sort() {
    let branch = "branch(has(foe, [poison], 1), [damage(8, foe)], [damage(4, foe)])";
    let instead = |text: &str| format!("{text} If the enemy has Poison, deal 8 damage instead.");
    assert_reads(
        &battler(),
        &[
            (
                &instead("Gain 3 Block and deal 4 damage."),
                &format!("apply(3, block, self), {branch}"),
            ),
            (
                &instead("Deal 4 damage and gain 3 Block."),
                &format!("{branch}, apply(3, block, self)"),
            ),
            (&instead("Deal 4 damage. Gain 3 Block."), &format!("{branch}, apply(3, block, self)")),
            (&instead("Take 2 damage and deal 4 damage."), &format!("damage(2, self), {branch}")),
            (
                &instead("Draw 1 card."),
                "branch(has(foe, [poison], 1), [damage(8, foe)], [draw(1, self)])",
            ),
            (
                "Deal 4. Draw 1. If it kills, deal 8 and draw 2 instead.",
                "branch(kills, [damage(8, foe), draw(2, self)], [damage(4, foe), draw(1, self)])",
            ),
        ],
    );
    let unclear = [
        "Gain 3 Block and draw a card.",
        "Deal 4 damage and deal 2 damage.",
        "Deal 4 damage to all enemies.",
        "Whenever you play a card, deal 4 damage.",
        "If you have Block, draw a card and deal 4 damage.",
    ];
    assert_refused(&battler(), &unclear.map(instead).each_ref().map(String::as_str));
}

#[test]
fn each_option_of_a_choice_stands_apart() {
    let three = "choose([damage(4, foe)], [choose([apply(4, block, self)], [draw(1, self)])])";
    assert_reads(
        &battler(),
        &[
            ("Choose one: deal 4 damage, gain 4 Block, or draw a card.", three),
            ("Either deal 4 damage, gain 4 Block or draw a card.", three),
            ("Choose: deal 4 damage; gain 4 Block; or draw a card.", three),
            (
                "Choose one: deal 4 and draw 1, heal 2, or draw 2.",
                "choose([damage(4, foe), draw(1, self)], [choose([heal(2, self)], [draw(2, self)])])",
            ),
            (
                "Choose one: deal 4, then draw 1, or heal 2.",
                "choose([damage(4, foe), draw(1, self)], [heal(2, self)])",
            ),
        ],
    );
    assert_refused(
        &battler(),
        &[
            "Choose one: deal 4, draw 1 and heal 2, or draw 2.",
            "Either deal 4 or heal 2, then draw 1.",
            "Choose one: gain 1 Strength, 4 Block, or draw a card.",
            "Choose one: if you have Block, deal 4, heal 2, or draw 1.",
            "Choose one:\n• Deal 4 damage\n• Gain 4 Block",
        ],
    );
}

#[test]
fn having_zero_is_having_none() {
    assert_reads(
        &battler(),
        &[
            (
                "If you have 0 Block, gain 9 Block.",
                "branch(lacks(self, [block]), [apply(9, block, self)])",
            ),
            ("Draw 1 if the enemy has zero Armor.", "branch(lacks(foe, [armor]), [draw(1, self)])"),
            ("If you have 0+ Block, draw 1.", "branch(has(self, [block], 0), [draw(1, self)])"),
        ],
    );
    assert_refused(
        &battler(),
        &["If you have 0 stacks of Block, draw 1.", "If you have -1 Strength, draw 1."],
    );
}

#[test]
fn a_pronoun_is_the_one_target_that_it_can_be() {
    assert_reads(
        &battler(),
        &[
            ("Hum. Double their Poison.", "text(Hum.), double(foe, poison, 2)"),
            ("Heal an ally for 3. It gains 3 Block.", "heal(3, ally), apply(3, block, ally)"),
            ("Heal an ally for 3 and give it 3 Block.", "heal(3, ally), apply(3, block, ally)"),
            (
                "Heal an ally for 3. The target gains 3 Block.",
                "heal(3, ally), apply(3, block, ally)",
            ),
            (
                "Heal an ally for 3. If it is Weak, double its Block.",
                "heal(3, ally), branch(has(ally, [weak], 1), [double(ally, block, 2)])",
            ),
            (
                "Apply 2 Poison to all enemies. Double their Poison.",
                "apply(2, poison, all_foes), double(all_foes, poison, 2)",
            ),
            (
                "Gain 2 Block. Deal 3 damage. It gains 1 Weak.",
                "apply(2, block, self), damage(3, foe), apply(1, weak, foe)",
            ),
            (
                "Heal an ally for 3. Hit the enemy for 2. It gains 1 Weak.",
                "heal(3, ally), damage(2, foe), apply(1, weak, foe)",
            ),
        ],
    );
    assert_refused(
        &battler(),
        &[
            "Deal 3 damage to a random enemy. It gains 1 Weak.",
            "Deal 3 damage to a random enemy. That enemy gains 1 Weak.",
            "Summon a Wolf. It gains 3 Block.",
            "Choose an ally. The target gains 3 Block.",
            "Draw a card. It gains 3 Block.",
            "Pick a friend. It gains 3 Block.",
            "Deal 3 damage. Heal an ally for 3. It gains 3 Block.",
            "Each enemy takes damage equal to its Poison.",
            "Deal damage equal to their Poison to all enemies.",
        ],
    );
}

#[test]
fn a_games_own_phrases_are_reviewed_too() {
    let own = r#"
        [status.mail]
        [status.ward]
        [phrase]
        me = { is = "target", say = "you", means = "self" }
        rival = { is = "target", say = ["the rival", "it"], means = "foe" }
        friend = { is = "target", say = "a friend", means = "ally" }
        wound = { say = "{{who:target}?} {suffer|suffers} {amount:number}", defaults.who = "me" }
        mend = { say = "{{target}?} {mend|mends} {amount:number}", defaults.target = "me", means = "heal" }
        cut = { say = "Cut for {amount:number} through {status}", means = "damage" }
        pick = { say = "Pick {effect} {,?} or {otherwise:effect}", means = "choose" }
        fork = { say = "Fork {left:effect} {,?} or {right:effect}" }
        roll = { is = "number", say = "{min:number}-{max:number}", means = "between" }
        holds = { is = "condition", say = "holding {amount:number} {status}", means = "has" }
        when = { say = ["When {condition}, {effect}", "{otherwise:previous} When {condition}, {effect} instead"], means = "branch" }
    "#;
    let project = Project::new("").with("own.toml", own);
    assert_reads(
        &project,
        &[
            ("The rival mends 1 and suffers 2.", "mend(1, rival), wound(2, rival)"),
            ("A friend mends 1. It suffers 2.", "mend(1, friend), wound(2, friend)"),
            (
                "Pick mend 1, mend 2 or mend 3.",
                "pick([mend(1, me)], [pick([mend(2, me)], [mend(3, me)])])",
            ),
            (
                "Mend 1 and suffer 1. When holding 2 Ward, suffer 2 instead.",
                "mend(1, me), when(holds(2, ward), [wound(2, me)], [wound(1, me)])",
            ),
        ],
    );
    assert_refused(
        &project,
        &[
            "Cut for 3 through Mail and Ward.",
            "Fork mend 1, mend 2, or mend 3.",
            "Mend 5-1.",
            "When holding 0 Ward, mend 1.",
        ],
    );
}

#[test]
fn a_refused_sentence_says_how_to_reword_it() {
    let found =
        Project::battler("[card.a]\nrules = 'Deal X-1 damage.'").diagnostics("--skip-layout");
    assert_eq!(found[0]["code"], "free-text");
    assert!(found[0]["help"].as_str().unwrap().starts_with("a range is two plain numbers"));
}
