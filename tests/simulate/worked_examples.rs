//! The worked examples in Expedition's rules, with their numbers.

use std::sync::LazyLock;

use cardc_pack::Pack;
use cardc_sim::Side;

use super::{ScriptedFight, assert_logged, pack_of, play};
use crate::project::Project;

/// Each attacker and defender that an example needs.
const PAIRS: [(&str, &str); 19] = [
    ("eclipse", "armor_8"),
    ("enraged_eclipse", "armor_8"),
    ("eclipse", "armor_2_bleeding"),
    ("enraged_eclipse", "bleeding_enraged"),
    ("enraged_eclipse", "armor_10_enraged"),
    ("plain", "plain"),
    ("plain", "armor_5"),
    ("plain", "armor_7"),
    ("plain", "armor_8"),
    ("plain", "armor_15"),
    ("plain", "enraged"),
    ("plain", "both_dots"),
    ("plain", "armor_and_dots"),
    ("plain", "enraged_dots"),
    ("specter", "plain"),
    ("weakened", "plain"),
    ("enraged", "plain"),
    ("enraged_weakened", "plain"),
    ("weakened", "armor_5"),
];

static PACK: LazyLock<Pack> = LazyLock::new(|| {
    let pairs = PAIRS.map(|(hero, rival)| {
        format!("[matchup.{hero}_{rival}]\nhero = 'fighter.{hero}'\nrival = 'fighter.{rival}'\n")
    });
    let project = Project::copy_of("content/expedition")
        .with("examples.toml", include_str!("worked_examples.toml"))
        .with("pairs.toml", pairs.concat());
    pack_of(&project)
});

fn fight(id: &str, script: impl FnOnce(&mut ScriptedFight)) {
    script(&mut ScriptedFight::new(&PACK, id));
}

/// The HP that a card takes from the defender, and the Armor that it leaves.
fn attack(pair: &str, card: &str) -> (i32, i32) {
    let mut fight = ScriptedFight::new(&PACK, pair);
    play(&mut fight, &[card]);
    (100 - fight.hp()[1], fight.stacks(1, "armor"))
}

/// The HP that the defender loses as each of its turns starts, after some stacks of a status.
fn ticks(pair: &str, card: &str, stacks: usize, turns: usize) -> Vec<i32> {
    let mut fight = ScriptedFight::new(&PACK, pair);
    play(&mut fight, &vec![card; stacks]);
    let tick = |_| {
        let before = fight.hp()[1];
        fight.end_turn();
        fight.end_turn();
        before - fight.hp()[1]
    };
    (0..turns).map(tick).collect()
}

#[test]
fn damage_1_armor_stops_a_simple_attack() {
    assert_eq!(attack("eclipse_armor_8", "card.slash"), (0, 2));
}

#[test]
fn damage_2_an_enraged_attacker_gets_through() {
    assert_eq!(attack("enraged_eclipse_armor_8", "card.slash"), (1, 0));
}

#[test]
fn damage_3_bloodlust_adds_two() {
    assert_eq!(attack("eclipse_armor_2_bleeding", "drill.hit_9"), (9, 0));
}

#[test]
fn damage_4_takes_every_step_in_order() {
    fight("enraged_eclipse_bleeding_enraged", |fight| {
        play(fight, &["card.slash"]);
        assert_eq!(fight.hp()[1], 100 - 13);
        assert_logged(
            fight,
            "takes 13 damage (6, ×1.5 Enraged = 9, +2 Bloodlust = 11, ×1.25 Enraged = 13.75, rounded = 13)",
        );
    });
}

#[test]
fn damage_5_each_hit_meets_armor_on_its_own() {
    fight("plain_armor_7", |fight| {
        play(fight, &["card.flurry"]);
        assert_eq!((fight.hp()[1], fight.stacks(1, "armor")), (100 - 5, 0));
        let hits = fight.events().into_iter().filter_map(|event| event.split_once(" takes "));
        assert_eq!(hits.map(|(_, hit)| &hit[..1]).collect::<Vec<_>>(), ["0", "1", "4"]);
    });
    assert_eq!(attack("plain_armor_8", "card.flurry"), (4, 0));
}

#[test]
fn an_enraged_defender_takes_more_of_what_passes_its_armor() {
    assert_eq!(attack("enraged_eclipse_armor_10_enraged", "drill.hit_12"), (10, 0));
    assert_eq!(attack("plain_enraged", "drill.hit_10").0, 12);
}

#[test]
fn armor_is_spent_point_for_point() {
    assert_eq!(attack("plain_armor_7", "drill.hit_10"), (3, 0));
    assert_eq!(attack("plain_armor_5", "drill.hit_10"), (5, 0));
    fight("plain_armor_15", |fight| {
        for left in [(100, 7), (99, 0), (91, 0)] {
            play(fight, &["drill.hit_8"]);
            assert_eq!((fight.hp()[1], fight.stacks(1, "armor")), left);
        }
    });
}

#[test]
fn weakened_and_enraged_multiply_and_round_down() {
    let hits = ["drill.hit_5", "drill.hit_10", "drill.hit_13"];
    assert_eq!(hits.map(|card| attack("weakened_plain", card).0), [3, 7, 9]);
    assert_eq!(attack("enraged_plain", "drill.hit_10").0, 15);
    assert_eq!(attack("enraged_weakened_plain", "drill.hit_10").0, 11);
}

#[test]
fn an_ability_is_not_weakened() {
    assert_eq!(attack("weakened_armor_5", "drill.hit_12").0, 9 - 5);
    assert_eq!(attack("weakened_ability", "drill.hit_12").0, 12);
}

#[test]
fn bleeding_counts_down() {
    assert_eq!(ticks("plain_plain", "drill.bleed_1", 3, 4), [3, 2, 1, 0]);
    let total = |stacks| ticks("plain_plain", "drill.bleed_1", stacks, 13).iter().sum::<i32>();
    assert_eq!([1, 5, 12, 20].map(total), [1, 15, 78, 78]);
}

#[test]
fn poison_stays_and_miasma_grows_it() {
    assert_eq!(ticks("plain_plain", "drill.poison_1", 3, 4), [3, 3, 3, 3]);
    assert_eq!(ticks("specter_plain", "drill.poison_1", 4, 5), [4, 5, 6, 7, 8]);
    assert_eq!(ticks("specter_plain", "drill.poison_1", 6, 8), [6, 7, 8, 9, 10, 11, 12, 12]);
}

#[test]
fn bleeding_and_poison_pass_armor() {
    let after_a_turn = |pair| {
        let mut fight = ScriptedFight::new(&PACK, pair);
        fight.end_turn();
        (100 - fight.hp()[1], ["armor", "bleeding", "poison"].map(|status| fight.stacks(1, status)))
    };
    assert_eq!(after_a_turn("plain_both_dots"), (8, [0, 4, 3]));
    assert_eq!(after_a_turn("plain_armor_and_dots"), (6, [15, 3, 2]));
    assert_eq!(after_a_turn("plain_enraged_dots"), (10, [10, 4, 3]));
}

#[test]
fn durations_add_up_and_lose_a_turn_as_their_owners_ends() {
    fight("plain_plain", |fight| {
        play(fight, &["drill.weaken_1", "drill.enrage_1"].repeat(12));
        let durations =
            |fight: &ScriptedFight| ["weakened", "enraged"].map(|it| fight.stacks(1, it));
        fight.end_turn();
        assert_eq!(durations(fight), [10, 8]);
        fight.end_turn();
        assert_eq!(durations(fight), [9, 7]);
    });
}

/// Each unit's HP, Armor, Bleeding, Stamina and Mana.
fn state(fight: &ScriptedFight, unit: usize) -> [i32; 5] {
    let stacks = |status| fight.stacks(unit, status);
    [fight.hp()[unit], stacks("armor"), stacks("bleeding"), fight.energy(unit), fight.mana(unit)]
}

/// The example has Fortress heal 1 for 3 Armor. Its rule rounds 0.9 down, so AEGIS ends on 21, not 22.
#[test]
fn the_full_combat_example() {
    const AEGIS: usize = 0;
    const ECLIPSE: usize = 1;
    fight("by_the_example", |fight| {
        assert_eq!((fight.side(), fight.hand_size(ECLIPSE)), (Some(Side::Enemy), 6));
        assert_eq!(state(fight, ECLIPSE), [20, 0, 0, 3, 1]);
        assert!(fight.play("card.slash", None));
        assert_eq!(
            [state(fight, AEGIS), state(fight, ECLIPSE)],
            [[29, 0, 1, 0, 0], [20, 0, 0, 2, 2]]
        );
        assert!(fight.play("card.lacerate", None));
        assert_eq!(
            [state(fight, AEGIS), state(fight, ECLIPSE)],
            [[22, 0, 3, 0, 0], [20, 0, 0, 0, 3]]
        );
        assert!(!fight.play("card.slash", None), "there is no Stamina left");

        fight.end_turn();
        assert_eq!((state(fight, AEGIS), fight.hand_size(AEGIS)), ([19, 0, 2, 3, 1], 6));
        play(fight, &["card.shield_bash"]);
        assert_eq!((state(fight, AEGIS), fight.hp()[ECLIPSE]), ([19, 3, 2, 2, 2], 15));
        play(fight, &["card.fortify"]);
        assert_eq!(state(fight, AEGIS), [21, 11, 2, 0, 3]);
        fight.end_turn();
        assert_eq!((fight.side(), fight.stacks(AEGIS, "armor")), (Some(Side::Enemy), 11));
    });
}

/// With the factions as they are, Bloodlust adds 2 to Lacerate, and 13 damage taken is 2 more Mana.
#[test]
fn the_same_plays_with_every_passive() {
    fight("by_the_rules", |fight| {
        assert!(fight.play("card.slash", None) && fight.play("card.lacerate", None));
        assert_eq!(fight.hp(), [20, 20]);
        fight.end_turn();
        play(fight, &["card.shield_bash", "card.fortify"]);
        assert_eq!([state(fight, 0), state(fight, 1)], [[19, 11, 2, 0, 5], [15, 0, 0, 0, 4]]);
    });
}
