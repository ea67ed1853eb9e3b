//! Seeded random games, judged by cardc and by plain models of what the checks promise.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;

use crate::project::{Project, cards};
use crate::random::samples;

/// Stacks on the owner, the chosen foe and another foe.
type Table = [u32; 3];

const OWNER: usize = 0;
const FOE: usize = 1;
const OTHER: usize = 2;

#[derive(Debug, Clone)]
enum Action {
    /// With its target's words, and each set of units that it may hit.
    Apply(u32, (&'static str, &'static [&'static [usize]])),
    Double(Option<u32>),
    Remove(u32),
}

#[derive(Debug, Clone)]
enum Sentence {
    Repeat(Action, u32),
    If(Vec<Action>),
    Either(Action, Action),
}

fn action() -> impl Strategy<Value = Action> {
    let targets: Vec<(&str, &[&[usize]])> = vec![
        ("the enemy", &[&[FOE]]),
        ("yourself", &[&[OWNER]]),
        ("all enemies", &[&[FOE, OTHER]]),
        ("all other enemies", &[&[OTHER]]),
        ("a random enemy", &[&[FOE], &[OTHER]]),
        ("everyone", &[&[OWNER, FOE, OTHER]]),
    ];
    prop_oneof![
        5 => (1..7u32, select(targets)).prop_map(|(n, target)| Action::Apply(n, target)),
        1 => proptest::option::of(4..16u32).prop_map(Action::Double),
        1 => (1..5u32).prop_map(Action::Remove),
    ]
}

fn sentence() -> impl Strategy<Value = Sentence> {
    prop_oneof![
        2 => (action(), 1..4u32).prop_map(|(action, times)| Sentence::Repeat(action, times)),
        1 => prop::collection::vec(action(), 1..3).prop_map(Sentence::If),
        1 => (action(), action()).prop_map(|(first, second)| Sentence::Either(first, second)),
    ]
}

impl Action {
    fn words(&self) -> String {
        match self {
            Self::Apply(n, (target, _)) => format!("apply {n} Poison to {target}"),
            Self::Double(None) => "double the enemy's Poison".into(),
            Self::Double(Some(max)) => format!("double the enemy's Poison (max {max})"),
            Self::Remove(n) => format!("remove {n} Poison from the enemy"),
        }
    }

    /// Every table that it can leave.
    fn play(&self, table: Table) -> Vec<Table> {
        let with_foe = |stacks| vec![[table[OWNER], stacks, table[OTHER]]];
        match *self {
            Self::Apply(n, (_, hits)) => {
                let hit = |units: &&[usize]| {
                    [OWNER, FOE, OTHER]
                        .map(|unit| table[unit] + n * u32::from(units.contains(&unit)))
                };
                hits.iter().map(hit).collect()
            }
            Self::Double(max) => {
                with_foe((2 * table[FOE]).min(max.unwrap_or(u32::MAX)).max(table[FOE]))
            }
            Self::Remove(n) => with_foe(table[FOE].saturating_sub(n)),
        }
    }
}

impl Sentence {
    fn words(&self) -> String {
        match self {
            Self::Repeat(action, 1) => format!("{}.", action.words()),
            Self::Repeat(action, times) => format!("{} {times} times.", action.words()),
            Self::If(actions) => {
                let actions: Vec<_> = actions.iter().map(Action::words).collect();
                format!("If you have Armor, {}.", actions.join(" and "))
            }
            Self::Either(first, second) => {
                format!("If you have Armor, {}. Otherwise, {}.", first.words(), second.words())
            }
        }
    }

    /// Each run of actions that it can come to.
    fn courses(&self) -> Vec<Vec<&Action>> {
        match self {
            Self::Repeat(action, times) => vec![vec![action; *times as usize]],
            Self::If(actions) => vec![actions.iter().collect(), Vec::new()],
            Self::Either(first, second) => vec![vec![first], vec![second]],
        }
    }
}

/// The most stacks that any unit has at any time, in any course of the play.
fn most_stacks(play: &[Sentence]) -> u32 {
    let (mut tables, mut most) = (BTreeSet::from([[0; 3]]), 0);
    for sentence in play {
        let mut after = BTreeSet::new();
        for course in sentence.courses() {
            let mut now = tables.clone();
            for action in course {
                now = now.into_iter().flat_map(|table| action.play(table)).collect();
                most = now.iter().flatten().copied().fold(most, u32::max);
            }
            after.extend(now);
        }
        tables = after;
    }
    most
}

#[test]
fn the_cap_bound_is_never_below_what_a_play_applies() {
    let text = |play: &Vec<Sentence>| play.iter().map(|it| it.words() + " ").collect::<String>();
    let mut plays = samples(prop::collection::vec(sentence(), 1..5), 600);
    plays.retain(|play| super::is_clear(&text(play)));
    let texts: Vec<String> = plays.iter().map(text).collect();
    // A rule that always fails prints each card's bound.
    let rule = "[rule.bound]\neach = \"card\"\ncheck = \"false\"\nmessage = \"{{ id }} {{ max(applies.poison, gains.poison) }}\"\n";
    let found = Project::battler(&[rule, &cards(&texts)].concat()).diagnostics("--skip-layout");
    assert!(
        found
            .iter()
            .all(|found| found["code"] != "free-text" && found["code"] != "ambiguous-rules")
    );

    let bounds: Vec<_> = found.iter().filter(|found| found["code"] == "rule.bound").collect();
    assert_eq!(bounds.len(), plays.len());
    for found in bounds {
        let (id, bound) = found["message"].as_str().unwrap().split_once(' ').unwrap();
        let (at, bound): (usize, u32) = (id[1..].parse().unwrap(), bound.parse().unwrap());
        let most = most_stacks(&plays[at]);
        assert!(bound >= most, "{}: bound {bound}, but it applies {most}", texts[at]);
        // A doubling is taken to reach its limit. Nothing else may make the bound loose.
        assert!(bound == most || texts[at].contains("(max"), "{}: {bound} for {most}", texts[at]);
    }
}

/// Each effect's words before and after its number, and whether more of it is good.
const EFFECTS: [(&str, &str, i32); 5] = [
    ("Deal", "damage", 1),
    ("Gain", "Block", 1),
    ("Draw", "cards", 1),
    ("Take", "damage", -1),
    ("Gain", "Weak", -1),
];

#[test]
fn strictly_better_agrees_with_comparing_every_pair() {
    let card = (0..3usize, 0..4i32, prop::array::uniform5(select(vec![0, 0, 1, 2, 3, 4, 5])));
    let mut drawn = samples(card, 300);
    drawn.retain(|(.., amounts)| amounts.iter().any(|&n| n > 0));
    let mut game = String::from(
        "[kind.card]\ncategory = \"suit\"\n[kind.card.fields]\nsuit.type = \"int\"\ncost = { type = \"int\", better = \"lower\" }\n",
    );
    for (at, (suit, cost, amounts)) in drawn.iter().enumerate() {
        let effects = EFFECTS.iter().zip(amounts).filter(|(_, n)| **n > 0);
        let rules: String =
            effects.map(|((verb, noun, _), n)| format!("{verb} {n} {noun}. ")).collect();
        game += &format!("[card.c{at}]\nsuit = {suit}\ncost = {cost}\nrules = \"{rules}\"\n");
    }
    let merits = |at: usize| {
        let (_, cost, amounts) = drawn[at];
        EFFECTS
            .iter()
            .zip(amounts)
            .map(|((.., sign), n)| sign * n)
            .chain([-cost])
            .collect::<Vec<_>>()
    };
    let beats = |a: usize, b: usize| {
        drawn[a].0 == drawn[b].0
            && merits(a) != merits(b)
            && merits(a).iter().zip(merits(b)).all(|(a, b)| *a >= b)
    };

    let mut outclassed = Vec::new();
    for finding in Project::battler(&game).flagged("strictly-better") {
        let ids: Vec<usize> =
            finding.split(' ').map(|key| key["card.c".len()..].parse().unwrap()).collect();
        assert!(ids[1..].iter().all(|&better| beats(better, ids[0])), "{finding}");
        outclassed.push(ids[0]);
    }
    let all = || 0..drawn.len();
    assert_eq!(
        outclassed,
        all().filter(|&worse| all().any(|better| beats(better, worse))).collect::<Vec<_>>()
    );
    assert!((1..drawn.len() - 20).contains(&outclassed.len()));
}
