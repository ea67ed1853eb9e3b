//! Two cards that `description-test` calls the same do the same.

use std::collections::BTreeSet;

use cardc_program::Stat;
use cardc_runtime::{Action, Fight, Game, Setup, Side};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::{act, first_play, load, project, setup};
use crate::project::cards;
use crate::random::samples;

const STATUSES: [&str; 11] = [
    "block",
    "armor",
    "strength",
    "dexterity",
    "thorns",
    "weak",
    "vulnerable",
    "frail",
    "poison",
    "spines",
    "spore",
];

/// Statuses that answer a hit with a hit, and a gain with other gains.
const VOCABULARY: &str = r#"
    [status.spines]
    rules = "Whenever you lose HP, gain 1 Block."
    [status.spore]
    rules = "Whenever you gain Spore, gain Armor equal to your Spore and heal 2 HP."
    [card.all]
    rules = "Gain 1 Block, Armor, Strength, Dexterity, Thorns, Weak, Vulnerable, Frail and Poison."
"#;

/// Each list holds wordings of one thing.
const SENTENCES: [&[&str]; 34] = [
    &["Deal 6 damage", "Hit the enemy for six"],
    &["Deal 3 damage to all enemies"],
    &["Deal 2 damage twice"],
    &["Deal 4 damage, ignoring Armor"],
    &["Deal damage equal to your Block"],
    &["Lose 3 HP", "Pay 3 HP"],
    &["Take 4 damage"],
    &["Heal 5 HP"],
    &["Gain 5 Block", "Block 5"],
    &["Gain 3 Armor"],
    &["Gain 2 Strength"],
    &["Gain 2 Dexterity"],
    &["Gain 2 Spore"],
    &["Gain 1 Frail"],
    &["Apply 2 Vulnerable"],
    &["Apply 2 Weak to all enemies"],
    &["Apply 3 Poison"],
    &["Apply 2 Spines"],
    &["Apply 4 Poison (max 5 total)"],
    &["Gain 1 Armor for each ally"],
    &["An ally gains 3 Block"],
    &["Draw 2 cards"],
    &["Gain 1 Energy"],
    &["Remove all debuffs"],
    &["Gain Block equal to the enemy's Poison"],
    &["Gain 1 Armor for each enemy"],
    &["Gain 1 Block for each card in your hand"],
    &["Gain that much Armor"],
    &["If this kills, gain 1 Energy"],
    &[
        "If you have Block, gain 1 Strength and deal 2 damage",
        "If you have Block, deal 2 damage and gain 1 Strength",
    ],
    &[
        "If the enemy has Poison and you are below 50% HP, draw a card and heal 2 HP",
        "If you are below half HP and the enemy has Poison, heal 2 HP and draw a card",
    ],
    &["Either gain 4 Block or deal 4 damage", "Either deal 4 damage or gain 4 Block"],
    &["Whenever you apply Poison, apply 2 more"],
    &["Whenever you attack, gain 1 Armor"],
];

/// Of all that need luck, a card has at most one, so that a seed rolls the same in any order.
const LAST: [&str; 6] = [
    "Exhaust",
    "Deal 2-7 damage to all enemies",
    "At the start of your turn, gain 2 Block",
    "Next turn, deal 3 damage to all enemies",
    "Discard a card",
    "Double your Block",
];

/// The same few sentences in two orders, and perhaps in other words.
fn pair() -> impl Strategy<Value = [String; 2]> {
    let chosen = (subsequence(&SENTENCES[..], 1..=3), subsequence(&LAST[..], 0..=1));
    chosen.prop_flat_map(|(sentences, last)| {
        let wordings = sentences.iter().map(|&it| select(it.to_vec()));
        let text = wordings.chain(last.iter().map(|&it| select(vec![it]))).collect::<Vec<_>>();
        let text = text.prop_shuffle().prop_map(|sentences| sentences.join(". ") + ".");
        [text.clone(), text]
    })
}

/// The HP and the stacks of the hero, its ally and two foes. The first foe may die, and the last does not.
fn situation() -> impl Strategy<Value = [Vec<(Stat, i32)>; 4]> {
    let stats = |hp: std::ops::Range<i32>| {
        (hp, prop::collection::vec(select(&[0, 0, 0, 1, 2, 5][..]), STATUSES.len())).prop_map(
            |(hp, stacks)| {
                let stacks =
                    STATUSES.iter().zip(stacks).map(|(&id, stacks)| (Stat::status(id), stacks));
                [(Stat::MaxHp, 200), (Stat::Hp, hp)].into_iter().chain(stacks).collect()
            },
        )
    };
    [stats(195..201), stats(90..201), stats(1..16), stats(190..201)]
}

/// What can be seen after the card and after each of two more turns, for each way of choosing.
fn results(
    game: &Game,
    card: &str,
    situation: &[Vec<(Stat, i32)>; 4],
    seed: u64,
) -> BTreeSet<Vec<String>> {
    let mut setup: Setup = setup(&[card, "card.jab", "card.jab"]);
    for (unit, stats) in setup.player.iter_mut().chain(&mut setup.enemies).zip(situation) {
        unit.stats.clone_from(stats);
    }
    let with_answer = |answer| {
        let mut fight = Fight::new(game, &setup, seed).unwrap();
        let after = |action| {
            act(&mut fight, action, || answer);
            let sides = fight.view(Side::Player).sides;
            let units =
                sides.iter().flat_map(|side| &side.units).map(|it| (it.hp, &it.object.stats));
            let piles = sides[0].zones.iter().map(|zone| zone.objects.len());
            format!("{:?} {:?}", units.collect::<Vec<_>>(), piles.collect::<Vec<_>>())
        };
        [first_play(&Fight::new(game, &setup, seed).unwrap()), Action::EndTurn, Action::EndTurn]
            .map(after)
            .into()
    };
    [0, 1].map(with_answer).into()
}

#[test]
fn cards_that_are_called_the_same_do_the_same() {
    let (texts, situations) = (samples(pair(), 300).concat(), samples(situation(), 8));
    let project = project(&[VOCABULARY, &cards(&texts)].concat());
    let (groups, game) = (project.flagged("description-test"), load(&project));
    let behaviour = |card: &str| {
        let each = situations.iter().zip(0..).map(|(it, seed)| results(&game, card, it, seed));
        each.collect::<Vec<_>>()
    };
    let text = |card: &str| &texts[card["card.c".len()..].parse::<usize>().unwrap()];
    let mut reordered = 0;
    for group in &groups {
        let (first, others) = group.split_once(' ').unwrap();
        let expected = behaviour(first);
        for other in others.split(' ').filter(|other| text(other) != text(first)) {
            assert!(behaviour(other) == expected, "{}\nis not\n{}", text(first), text(other));
            reordered += 1;
        }
    }
    assert!(reordered >= 50, "only {reordered} cards are the same in other words");

    // The situations do show where order matters.
    let differs =
        |at: &usize| behaviour(&format!("card.c{at}")) != behaviour(&format!("card.c{}", at + 1));
    assert_eq!((0..texts.len()).step_by(2).filter(differs).take(10).count(), 10);
}
