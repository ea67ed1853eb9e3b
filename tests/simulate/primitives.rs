//! What each primitive does, in `battler`'s words and by the genre's usual rules.

use std::fmt::Write;

use super::{ScriptedFight, assert_logged, pack_of};
use crate::project::{Project, repository};

pub const GAME: &str = r#"use = ["battler"]
[checks]
description-test = "allow"
[kind.card.fields]
cost = { type = "int", also = ["X"], default = 0 }
type = { type = "choice", of = ["attack", "skill", "power"], default = "skill" }
[kind.enemy.fields]
hp = { type = "int", default = 50 }
[card]
wound = { rules = "Unplayable." }
[deck]
wounds.cards = { wound = 40 }
[enemy]
post = { move.wait = { rules = "Move to the front." } }
brute = { move.hit = { rules = "Deal 10 damage." } }
imp = { hp = 5, rules = "Deal 1 damage." }
"#;

/// The cards to play, with `/` to end a turn; the enemies; then every unit's HP afterwards.
/// A card is its rules, after any fields in braces.
type Case = (&'static [&'static str], &'static str, &'static [i32]);

fn check(extra: &str, cases: &[Case]) {
    let mut content = extra.to_owned();
    for (case, (plays, enemies, _)) in cases.iter().enumerate() {
        let mut deck = Vec::new();
        for (at, card) in plays.iter().enumerate().filter(|(_, card)| **card != "/") {
            let (fields, rules) = card.split_once('}').map_or(("", *card), |(a, b)| (&a[1..], b));
            writeln!(content, "[card.c{case}_{at}]\n{fields}\nrules = \"{}\"", rules.trim())
                .unwrap();
            deck.push(format!("c{case}_{at} = 1"));
        }

        let deck = deck.join(", ");
        writeln!(
            content,
            "[matchup.m{case}]\nhp = 50\ndeck = 'wounds'\ncards = {{ {deck} }}\nenemies = {{ {enemies} }}"
        )
        .unwrap();
    }
    let pack = pack_of(&Project::new(GAME).with("cases.toml", content));
    let mut wrong = Vec::new();
    for (case, (plays, _, expected)) in cases.iter().enumerate() {
        let mut fight = ScriptedFight::new(&pack, &format!("m{case}"));
        for (at, card) in plays.iter().enumerate() {
            // A card that cannot be paid for shows in the HP.
            let _ = *card != "/" && fight.play(&format!("card.c{case}_{at}"), Some(1));
            if *card == "/" {
                fight.end_turn();
            }
        }
        if fight.hp() != *expected {
            wrong.push(format!(
                "{plays:?}: {:?}, not {expected:?}\n{:#?}",
                fight.hp(),
                fight.events()
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

const POST: &str = "post = 1";
const BRUTE: &str = "brute = 1";
const HIT: &str = "{type = 'attack'} Deal 10 damage.";
const DEAR: &str = "{cost = 2\ntype = 'attack'} Deal 10 damage.";

#[test]
fn the_shipped_statuses() {
    check(
        "",
        &[
            (&["Gain 14 Block.", "/", "/"], BRUTE, &[40, 50]),
            (&["Gain 14 Armor.", "/", "/"], BRUTE, &[44, 50]),
            (&["Gain 10 Armor. Gain 10 Block.", "/", "/"], BRUTE, &[50, 50]),
            (&["Gain 3 Strength.", "Deal 2 damage 3 times."], POST, &[50, 35]),
            (&["Gain 2 Dexterity.", "Gain 5 Block.", "/"], BRUTE, &[47, 50]),
            (&["Gain 1 Frail.", "Gain 8 Block.", "/"], BRUTE, &[46, 50]),
            (&["Gain 3 Thorns.", "/", "/"], BRUTE, &[30, 44]),
            (&["Lose 10 HP. Gain 3 Regen.", "/", "/"], POST, &[45, 50]),
            (&["Apply 1 Weak.", "/", "/"], BRUTE, &[33, 50]),
            (&["Gain 1 Strength. Apply 1 Vulnerable.", HIT, "/", HIT], POST, &[50, 23]),
            (&["Become Enraged.", HIT], POST, &[50, 35]),
            (&["Apply 3 Poison. Apply 2 Bleed.", "/", "/"], POST, &[50, 42]),
            (&["Gain 3 Burn. Gain 2 Block.", "/", "/"], POST, &[47, 50]),
            (&["Apply 1 Stun.", "/", "/"], BRUTE, &[40, 50]),
        ],
    );
}

#[test]
fn the_statuses_that_the_manual_shows() {
    let manual = std::fs::read_to_string(repository("docs/designers/simulating.md")).unwrap();
    let (_, table) = manual.split_once("| Status | `rules` |").unwrap();
    let rows = table.lines().skip(2).map_while(|row| row.trim_matches('|').split_once('|'));
    let statuses = rows.map(|(name, rules)| {
        format!("status.{}.rules = '{}'\n", name.trim().to_lowercase(), rules.trim())
    });
    check(
        &statuses.collect::<String>(),
        &[
            (&["Gain 3 Plating.", "/", "/"], BRUTE, &[36, 50]),
            (&["Gain 2 Ritual.", "/", "/", HIT], POST, &[50, 36]),
            (&["Gain 1 Ward. Gain 5 Poison. Gain 2 Poison.", "/"], POST, &[48, 50]),
            (&["Gain 1 Dodge.", "/", "/"], BRUTE, &[40, 50]),
            (&["Gain 1 Ghost.", "/", "/"], BRUTE, &[39, 50]),
        ],
    );
}

#[test]
fn amounts_conditions_and_limits() {
    check(
        "",
        &[
            (&["{cost = 'X'} Deal 4 damage X times.", DEAR], POST, &[50, 38]),
            (&["Gain 7 Block. Deal damage equal to 2x your Block (max 12)."], POST, &[50, 38]),
            (&["Deal 2 damage for each card in your hand (max 7)."], POST, &[50, 43]),
            (&["Deal damage equal to half of the enemy's current HP."], POST, &[50, 25]),
            (&["Lose 8 HP. Deal damage equal to your missing HP."], POST, &[42, 42]),
            (&["Gain 4 max HP. Deal damage equal to 10% of your max HP."], POST, &[54, 45]),
            (&[HIT, HIT, "Deal 1 damage for each card played this turn."], POST, &[50, 28]),
            (&["/", "Deal damage equal to the cards in your discard pile."], POST, &[50, 45]),
            (&["/", "/", "Deal damage equal to the turn number."], POST, &[50, 47]),
            (&["Lose 20 HP. Deal 6 damage. Heal HP equal to the damage dealt."], POST, &[36, 44]),
            (&["Apply 3 Poison. Triple the enemy's Poison (max 8).", "/"], POST, &[50, 42]),
            (&["Apply 5 Poison. Apply 5 Poison (max 7 total).", "/"], POST, &[50, 43]),
            (&["Deal 6 damage. If the enemy is Weak, deal 9 damage instead."], POST, &[50, 44]),
            (
                &["Apply 1 Weak.", "Deal 6 damage. If the enemy is Weak, deal +3 damage.", HIT],
                POST,
                &[50, 31],
            ),
            (
                &[
                    "Lose 30 HP.",
                    "If you are below half HP and the enemy has no Weak, deal 7 damage.",
                ],
                POST,
                &[20, 43],
            ),
            (&["Lose 9 HP. Deal 5 damage. If this kills, heal 4 HP."], "imp = 2", &[45, 0, 5]),
            (
                &[
                    "The enemy gains 6 Armor.",
                    "Deal 5 damage, ignoring 4 Armor.",
                    "Deal 1 damage, ignoring Armor.",
                ],
                POST,
                &[50, 46],
            ),
            (&["Gain 2 Poison. Gain 3 Burn. Remove 1 debuff.", "/"], POST, &[48, 50]),
            (
                &[
                    "Discard 3 cards. Return 2 cards from your discard pile to your hand. Deal damage equal to your hand size.",
                ],
                POST,
                &[50, 46],
            ),
            (&["Either deal 3 damage or lose 3 HP."], POST, &[50, 47]),
            (
                &[
                    "The enemy gains 6 Armor and 6 Block.",
                    "Deal 5 damage, ignoring Armor and Block.",
                ],
                POST,
                &[50, 45],
            ),
            (&["100% chance to deal 3 damage. 0% chance to deal 5 damage."], POST, &[50, 47]),
        ],
    );
}

#[test]
fn what_lasts_ends_when_it_says() {
    check(
        "",
        &[
            (
                &["For the next 2 turns, deal 3 damage at the start of your turn.", "/", "/", "/"],
                POST,
                &[50, 44],
            ),
            (&["For 3 turns, deal 2 damage.", "/", "/", "/", "/"], POST, &[50, 44]),
            (
                &["For the next 2 turns, your attacks deal +1 damage.", HIT, "/", HIT, "/", HIT],
                POST,
                &[50, 18],
            ),
            (&["Gain 2 Strength this turn.", HIT, "/", HIT], POST, &[50, 28]),
            (
                &["This turn, whenever you are attacked, deal 4 damage to the attacker.", "/", "/"],
                BRUTE,
                &[30, 46],
            ),
            (&["In 2 turns, deal 7 damage.", "/"], POST, &[50, 50]),
            (&["In 2 turns, deal 7 damage.", "/", "/", "/"], POST, &[50, 43]),
            (
                &["Next turn, your attacks deal 50% more damage.", HIT, "/", HIT, "/", HIT],
                POST,
                &[50, 15],
            ),
            (&["Every other turn, deal 1 damage.", "/", "/", "/", "/", "/"], POST, &[50, 48]),
            (&["The enemy skips its next turn.", "/", "/"], BRUTE, &[40, 50]),
            (
                &["Apply 5 Poison. If the enemy has Poison, the enemy skips its next turn.", "/"],
                BRUTE,
                &[50, 45],
            ),
            (&["Gain 3 Strength.", "Lose 2 Strength this turn.", HIT, "/", HIT], POST, &[50, 26]),
            (&["You are immune to Poison.", "Gain 5 Poison.", "/"], POST, &[50, 50]),
            (&["Take 20 less damage (min 1).", "/"], BRUTE, &[49, 50]),
            (&["Your next card costs 1 less.", DEAR, DEAR, DEAR], POST, &[50, 30]),
            (&["Your Attacks cost 1 more.", DEAR, HIT], POST, &[50, 40]),
            (
                &["This turn, your Attacks cost 0.", DEAR, DEAR, DEAR, "/", DEAR, DEAR],
                POST,
                &[50, 10],
            ),
            (&["Gain 1 Energy next turn.", "/", DEAR, DEAR, "/", DEAR, DEAR], POST, &[50, 20]),
        ],
    );
}

#[test]
fn triggers() {
    check(
        "",
        &[
            (&["Whenever you play a card, deal 1 damage.", HIT], POST, &[50, 39]),
            (&["Whenever you play an Attack, lose 1 HP.", HIT, "Gain 1 Block."], POST, &[49, 40]),
            (
                &["The first time you attack each turn, lose 1 HP.", HIT, HIT, "/", HIT],
                POST,
                &[48, 20],
            ),
            (&["Every 2nd time you attack, lose 1 HP.", "Deal 1 damage 5 times."], POST, &[48, 45]),
            (
                &["Whenever you attack, lose 1 HP. Twice per combat.", "Deal 1 damage 5 times."],
                POST,
                &[48, 45],
            ),
            (
                &["Whenever you attack, lose 2 HP (max 5).", "Deal 1 damage 5 times."],
                POST,
                &[45, 45],
            ),
            (&["Whenever you draw a card, deal 1 damage.", "Draw 3 cards."], POST, &[50, 47]),
            (
                &["Whenever you discard a card, deal 1 damage.", "Discard 2 cards.", "/"],
                POST,
                &[50, 48],
            ),
            (
                &["Whenever you exhaust a card, deal 1 damage.", "Exhaust 2 cards. Exhaust."],
                POST,
                &[50, 47],
            ),
            (&["For every 4 damage you take, deal 1 damage.", "/", "/"], BRUTE, &[30, 45]),
            (
                &["Whenever you heal, deal 2 damage.", "Heal 1 HP. Lose 2 HP. Heal 1 HP."],
                POST,
                &[49, 48],
            ),
            (
                &["Whenever you apply Weak, deal 2 damage.", "Gain 1 Weak. Apply 1 Weak."],
                POST,
                &[50, 48],
            ),
            (
                &["Whenever an enemy takes Poison damage, lose 1 HP.", "Apply 2 Poison.", HIT, "/"],
                POST,
                &[49, 38],
            ),
            (&["When your Block breaks, deal 2 damage.", "Gain 4 Block.", "/"], BRUTE, &[44, 48]),
            (
                &["Whenever an enemy dies, lose 1 HP.", "Deal 5 damage to all enemies."],
                "imp = 2, post = 1",
                &[48, 0, 0, 45],
            ),
            (&["The first time you die, revive with 15 HP.", "Lose 99 HP.", "/"], BRUTE, &[5, 50]),
            (
                &["The first time you die, revive with 15 HP.", "Lose 99 HP.", "/", "/"],
                BRUTE,
                &[0, 50],
            ),
            (
                &[
                    "Lose 20 HP. Whenever you attack, heal HP equal to the damage dealt.",
                    "The enemy gains 12 Armor.",
                    HIT,
                    HIT,
                ],
                POST,
                &[38, 42],
            ),
            // A trigger does not set itself off.
            (&["Whenever you gain Block, gain 1 Block.", "Gain 3 Block.", "/"], BRUTE, &[44, 50]),
        ],
    );
}

#[test]
fn groups_moves_and_phases() {
    let enemies = r#"
        [enemy.caller]
        move.call = { rules = "Summon 1 Imp." }
        [enemy.warden]
        move.guard = { priority = 1, when = "an ally is below 90% HP", rules = "Take the next attack meant for that ally." }
        [enemy.bully]
        rules = "The player's cards cost 1 more."
        hp = 5
        [enemy.leech]
        move.sap = { rules = "The player loses 2 Energy." }
        [enemy.boss]
        move.smash = { priority = 2, rules = "Deal 9 damage. Once per combat." }
        move.rend = { priority = 1, phases = ["late"], rules = "Deal 3 damage." }
        move.tap = { rules = "Deal 1 damage." }
        phase.late = { below = 70, rules = "Heal 5 HP. Act twice each turn." }
        [enemy.slime]
        hp = 5
        rules = "When you die, summon 2 Imps."
    "#;
    check(
        enemies,
        &[
            (
                &["Deal 4 damage. Deal 1 damage to all other enemies."],
                "post = 3",
                &[50, 46, 49, 49],
            ),
            (
                &["Deal 2 damage to the weakest enemy. Deal 1 damage to everyone."],
                "post = 1, imp = 1",
                &[49, 49, 2],
            ),
            (&["Deal 2 damage for each enemy."], "post = 3", &[50, 44, 50, 50]),
            (&["/", "/", "/"], "caller = 1", &[47, 50, 5, 5, 5]),
            (&["Summon 1 Imp. Move to the back.", "/"], BRUTE, &[50, 50, 0]),
            (&["Summon 1 Imp. Heal an ally for 3.", "/"], BRUTE, &[40, 50, 5]),
            (
                &["Summon 1 Imp. Move to the back. Enemies must attack you.", "/"],
                BRUTE,
                &[40, 49, 5],
            ),
            (
                &["Summon 1 Imp. Swap places with an ally.", "/", "Revive an ally with 2 HP."],
                BRUTE,
                &[50, 50, 2],
            ),
            (&["Summon 1 Imp.", "/", "/"], POST, &[50, 49, 5]),
            (&[HIT, "/", HIT, HIT], "post = 1, warden = 1", &[50, 30, 40]),
            (&[DEAR, "Lose 1 HP."], "bully = 1, post = 1", &[49, 0, 50]),
            (&["/", DEAR, HIT], "leech = 1", &[50, 40]),
            (&["/", "/", "/"], "boss = 1", &[39, 50]),
            (&["/", HIT, HIT, HIT, "/"], "boss = 1", &[35, 25]),
            (&[HIT, "/"], "slime = 1", &[48, 0, 5, 5]),
            // The player wins a tie, and survives it.
            (&["Deal 99 damage. Take 99 damage."], POST, &[1, 0]),
        ],
    );
}

#[test]
fn numbers_stop_at_their_limit() {
    check(
        "",
        &[
            (
                &[
                    "Gain 9000000000000 Strength. Triple your Strength 40 times.",
                    "Deal 9000000000000 damage.",
                ],
                POST,
                &[50, 0],
            ),
            (
                &["Gain 9000000000000 max HP 9 times. Gain 9000000000000 Energy twice."],
                POST,
                &[1_000_000_000, 50],
            ),
            (
                &[
                    "Deal -5 damage. Heal -5 HP. Lose -5 HP. Draw -5 cards. In 9000000000000 turns, lose 1 HP.",
                    "/",
                ],
                POST,
                &[50, 50],
            ),
        ],
    );
}

#[test]
fn keywords_decide_where_a_card_goes() {
    let content = r#"
        [keyword.sting]
        rules = "Deal X damage."
        [card.kept]
        rules = "Retain. Innate. Gain 1 Block."
        [card.fleeting]
        rules = "Ethereal. Innate. Sting 4."
        [card.scald]
        rules = "Unplayable. At the end of your turn, lose 2 HP."
        [card.spill]
        rules = "Add 2 Scalds to your hand."
        [matchup.hand]
        hp = 50
        cards = { kept = 1, fleeting = 1, spill = 1, wound = 40 }
        enemies = { post = 1 }
    "#;
    let pack = pack_of(&Project::new(GAME).with("more.toml", content));
    let mut fight = ScriptedFight::new(&pack, "hand");
    assert!(!fight.play("card.wound", None));
    fight.end_turn();
    assert_logged(&fight, "Fleeting leaves the fight");
    assert_eq!(fight.hand_size(0), 6);
    assert!(fight.play("card.fleeting", None) && fight.play("card.spill", None));
    fight.end_turn();
    assert_eq!(fight.hp(), [46, 46]);
}
