//! No play gives a unit more stacks than `status-cap` worked out.

use std::collections::BTreeMap;

use cardc_program::{Stat, Zone};
use cardc_runtime::{Action, Event, Fight, Game, Setup};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value as Json;

use super::{act, first_play, load, project, setup, unit};
use crate::checks::is_clear;
use crate::project::{Project, cards};
use crate::random::samples;

/// A plain counter, one that adds to its gains, one that turns into it, and one that does not add up.
const STATUSES: &str = r#"
    [status.rust]
    debuff = true
    [status.damp]
    rules = "Whenever you gain Rust, gain more equal to your Damp."
    [status.spore]
    rules = "Whenever you gain Spore, gain Rust equal to your Spore, then lose all Spore."
    [status.mark]
    stacking = "none"
"#;

const TARGETS: [&str; 10] = [
    "the enemy",
    "the enemy",
    "the enemy",
    "yourself",
    "yourself",
    "all enemies",
    "all other enemies",
    "a random enemy",
    "an ally",
    "everyone",
];

const CONDITIONS: [&str; 5] = [
    "you have Armor",
    "you have no Armor",
    "the enemy has 4+ Rust",
    "the enemy has fewer than 5 Rust",
    "you have no Rust",
];

const TRIGGERS: [&str; 8] = [
    "whenever you attack",
    "whenever you apply Mark",
    "whenever you gain Rust",
    "whenever you draw a card",
    "whenever you gain a debuff",
    "the first time you attack each turn",
    "every 2nd time you attack",
    "whenever you play a card",
];

/// Each `#` is a number, `%` a small one, `$` a status and `@` a target.
fn filled(wordings: &'static [&'static str]) -> impl Strategy<Value = String> + Clone {
    let status = select(&["Rust", "Rust", "Rust", "Rust", "Damp", "Spore", "Mark"][..]);
    (select(wordings), 1..7_u8, 2..4_u8, status, select(&TARGETS[..])).prop_map(
        |(words, n, few, status, target)| {
            let words = words.replace("%%", &format!("{n}0\0")).replace('%', &few.to_string());
            words
                .replace('\0', "%")
                .replace('#', &n.to_string())
                .replace('$', status)
                .replace('@', target)
        },
    )
}

fn action() -> impl Strategy<Value = String> + Clone {
    filled(&[
        "apply # $ to @",
        "apply # $ to @",
        "apply # $ to @",
        "apply # $ to @ % times",
        "apply %-7 $ to @",
        "apply # $ to @ (max 9 total)",
        "apply $ equal to your Armor to @ (max #)",
        "apply $ equal to your Rust to @",
        "apply % $ to @ for each enemy (max #)",
        "double the Rust on @",
        "double the Rust on @ (max 1#)",
        "remove # $ from @",
        "remove all Rust from @",
        "deal # damage to @",
        "deal 1 damage % times",
        "draw % cards",
    ])
}

/// A modifier, or a trigger that only a play's own events set off.
fn rule() -> impl Strategy<Value = String> + Clone {
    let modifier = filled(&[
        "whenever you apply $, apply # more",
        "whenever you gain $, gain # more",
        "whenever you gain $, gain %% more",
    ]);
    prop_oneof![
        modifier,
        (select(&TRIGGERS[..]), action()).prop_map(|(when, what)| format!("{when}, {what}"))
    ]
}

fn sentence() -> impl Strategy<Value = String> {
    let (condition, two) = (|| select(&CONDITIONS[..]), || (action(), action()));
    let timing = select(
        &[
            "Next turn",
            "In 2 turns",
            "For the next 3 turns",
            "For the next 2 turns, at the start of your turn",
            "For the next 3 turns, at the end of your turn",
            "For the next 4 turns, every other turn",
        ][..],
    );
    prop_oneof![
        6 => action(),
        3 => rule(),
        1 => rule().prop_map(|rule| format!("This turn, {rule}")),
        1 => (condition(), two()).prop_map(|(test, (a, b))| format!("If {test}, {a}. Otherwise, {b}")),
        1 => (condition(), action()).prop_map(|(test, a)| format!("If {test}, {a}")),
        1 => two().prop_map(|(a, b)| format!("Either {a} or {b}")),
        1 => action().prop_map(|a| format!("Remove # Rust from the enemy. Gain that much Damp. {a}").replace('#', "3")),
        2 => (timing, action()).prop_map(|(when, what)| format!("{when}, {what}")),
    ]
}

fn text(sentence: impl Strategy<Value = String>, most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(sentence, 1..=most)
        .prop_map(|sentences| sentences.join(". ") + ".")
        .prop_filter("unclear", |text| is_clear(text))
}

/// Takes an action if there is one, ends some turns, and returns the most that any unit had of each
/// status, with what a cap wasted. It tries several seeds, each with its own Armor and answers.
fn most_stacks(game: &Game, setup: &Setup, turns: usize) -> BTreeMap<String, f64> {
    let mut most = BTreeMap::<String, f64>::new();
    for seed in 0..4_u64 {
        let mut setup = setup.clone();
        setup.player[0].stats.push((Stat::status("armor"), [0, 9][seed as usize % 2]));
        let mut fight = Fight::new(game, &setup, seed).unwrap();
        let play = (!setup.player[0].zones[0].1.is_empty()).then(|| first_play(&fight));
        let mut answers = (seed as usize / 2..).step_by(1 + seed as usize % 2);
        for action in play.into_iter().chain(vec![Action::EndTurn; turns]) {
            for event in act(&mut fight, action, || answers.next().unwrap()) {
                if let Event::Changed { stat: Stat::Status(status), from, to, wasted, .. } = event
                    && to >= from
                {
                    let so_far = most.entry(status.to_string()).or_default();
                    *so_far = so_far.max(f64::from(to + wasted));
                }
            }
        }
    }
    most
}

/// The bound of each entry and status.
fn bounds(project: &Project) -> BTreeMap<(String, String), f64> {
    let report: Json =
        serde_json::from_str(&project.succeed("report --format json --fights 0")).unwrap();
    let mut bounds = BTreeMap::new();
    let name = |named: &Json| named["entry"].as_str().unwrap().to_owned();
    for status in report["statuses"].as_array().unwrap() {
        for source in status["sources"].as_array().unwrap() {
            bounds.insert((name(source), name(status)), source["stacks"].as_f64().unwrap());
        }
    }
    bounds
}

/// Also asserts that many bounds are reached, so that a bound cannot pass by being far too high.
fn assert_bounded(
    project: &Project,
    kind: &str,
    texts: &[String],
    play: impl Fn(&Game, &str) -> BTreeMap<String, f64>,
) {
    let (bounds, game) = (bounds(project), load(project));
    let (mut tried, mut reached, mut exceeded) = (0, 0, Vec::new());
    for (at, text) in texts.iter().enumerate() {
        let key = format!("{kind}.c{at}");
        for (status, most) in play(&game, &key) {
            let bound =
                bounds.get(&(key.clone(), format!("status.{status}"))).copied().unwrap_or(0.0);
            if most > bound {
                exceeded.push(format!("{text}\n  gives {most} {status}, and its bound is {bound}"));
            }
            (tried, reached) = (tried + 1, reached + usize::from(most == bound));
        }
    }
    assert!(exceeded.is_empty(), "{}", exceeded.join("\n"));
    assert!(tried > texts.len() / 2 && reached * 3 > tried, "{reached} of {tried} are reached");
}

/// Drawing for a turn is no part of the play, and would set off its triggers.
const NO_DRAW: &str = "[combat.still]\ndraw = 0\n";

#[test]
fn no_card_gives_more_than_its_bound() {
    let texts = samples(text(sentence(), 5), 500);
    let project = project(
        &[STATUSES, NO_DRAW, &cards(&texts), &cards(["Gain 1 Armor."]).replace("c0", "wall")]
            .concat(),
    );
    assert_bounded(&project, "card", &texts, |game, card| most_stacks(game, &setup(&[card]), 5));
}

#[test]
fn no_enemy_gives_more_in_a_turn_than_its_bound() {
    let enemy =
        (2..4, prop::option::of(rule()), prop::collection::vec((text(action(), 2), 0..3), 1..4));
    let enemy = enemy.prop_map(|(times, rule, moves)| {
        let moves = moves.iter().enumerate().map(|(at, (rules, pattern))| {
            let pattern =
                ["", "cooldown = 1, ", "when = \"the enemy has no Rust\", "][*pattern as usize];
            format!("move.m{at} = {{ {pattern}rules = \"{rules}\" }}\n")
        });
        let rule = rule.map(|rule| rule + ".").unwrap_or_default();
        format!(
            "hp = 9000\nrules = \"Act {times} times each turn. {rule}\"\n{}",
            moves.collect::<String>()
        )
    });
    let texts = samples(enemy, 150);
    let enemies = texts.iter().enumerate().map(|(at, text)| format!("[enemy.c{at}]\n{text}"));
    let project = project(
        &[STATUSES, NO_DRAW, &enemies.collect::<String>(), &cards(["Gain 1 Armor."])].concat(),
    );
    assert_bounded(&project, "enemy", &texts, |game, enemy| {
        let mut setup = setup(&[]);
        setup.enemies[0] = unit(enemy, Vec::new());
        most_stacks(game, &setup, 1)
    });
}

#[test]
fn no_card_passes_a_cap_with_a_relic_unreported() {
    let (texts, rules) = (samples(text(action(), 3), 60), samples(text(rule(), 1), 16));
    let relics = cards(&rules).replace("[card.", "[relic.");
    let statuses = STATUSES.replace("[status.rust]", "[status.rust]\ncap = 9");
    let project = project(
        &[
            &statuses,
            NO_DRAW,
            &cards(&texts),
            &relics,
            &cards(["Gain 1 Armor."]).replace("c0", "wall"),
        ]
        .concat(),
    );
    let (found, game) = (project.diagnostics("--skip-layout"), load(&project));
    let found: Vec<_> = found.iter().filter(|found| found["code"] == "status-cap").collect();
    let about =
        |key: &str| found.iter().filter(|found| found["entries"][0] == key).collect::<Vec<_>>();
    let mut pairs = 0;
    for (card, relic) in
        (0..texts.len()).flat_map(|card| (0..rules.len()).map(move |relic| (card, relic)))
    {
        let (card_key, relic_key) = (format!("card.c{card}"), format!("relic.c{relic}"));
        let mut setup = setup(&[&card_key]);
        setup.player[0].zones.push((Zone::Carried, vec![relic_key.as_str().into()]));
        let (of_card, of_relic) = (about(&card_key), about(&relic_key));
        let is_alone = |found: &&&Json| found["entries"][1].is_null();
        if most_stacks(&game, &setup, 0).get("rust") > Some(&9.0)
            && !of_card.iter().chain(&of_relic).any(is_alone)
        {
            // Only the three worst partners are named.
            let is_named = of_card.iter().any(|found| found["entries"][1] == relic_key.as_str());
            assert!(is_named || of_card.len() == 3, "{}\nwith {}", texts[card], rules[relic]);
            pairs += 1;
        }
    }
    assert!(pairs >= 5, "only {pairs} pairs pass the cap");
}
