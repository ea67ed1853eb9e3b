//! Card English: what each construction does when it is played, and what must stay free text.

mod properties;
mod teaching;

use std::fs;

use serde_json::Value as Json;
use toml::{Table, Value};

use crate::project::{Project, cards, repository};

/// A file of `tests/english/`: a game, and under `[reads]` an example for each of many texts.
///
/// In an example, `this` is the card with the text, which is free and in your hand, and the one
/// step is to play it. `card` holds more of its keys, and with `on = "relic"` it is a relic.
struct Constructions {
    game: Table,
    texts: Vec<String>,
}

impl Constructions {
    fn of(name: &str) -> Self {
        let text = fs::read_to_string(repository(&format!("tests/english/{name}.toml"))).unwrap();
        let mut game: Table = text.parse().unwrap();
        let (reads, defaults) = (take(&mut game, "reads"), take(&mut game, "this"));
        for (at, (text, example)) in reads.iter().enumerate() {
            let id = format!("c{at}");
            let example = toml::to_string(example).unwrap().replace("this", &id);
            let mut example: Table = example.parse().unwrap();
            let (kind, place, mut entry) = match example.remove("on") {
                Some(_) => ("relic", "relics", Table::new()),
                None => ("card", "hand", defaults.clone()),
            };
            entry.extend(take(&mut example, "card"));
            entry.insert("rules".into(), text.as_str().into());
            let you = table(&mut example, "you");
            if !you.to_string().contains(&format!("\"{id}\"")) {
                let zone = you.entry(place).or_insert(Value::Array(Vec::new()));
                zone.as_array_mut().unwrap().insert(0, id.as_str().into());
            }
            example.entry("steps").or_insert(vec![format!("play {id}")].into());
            table(&mut game, kind).insert(id.clone(), entry.into());
            table(&mut game, "example").insert(id, example.into());
        }
        Self { game, texts: reads.keys().cloned().collect() }
    }

    fn assert_all_pass(&self) {
        let project = Project::english(&self.game.to_string());
        let outcome = project.run("test --format json");
        let report: Json = serde_json::from_str(&outcome.stdout).unwrap();
        let examples = report["examples"].as_array().unwrap_or_else(|| panic!("{report:#}"));
        let failed = examples.iter().filter(|example| example["passed"] == false).map(|example| {
            let at: usize = example["id"].as_str().unwrap()[1..].parse().unwrap();
            format!("{}: {}", self.texts[at], example["message"])
        });
        assert_eq!(failed.collect::<Vec<_>>().join("\n"), "");
        assert_eq!(report["passed"], self.texts.len());
    }
}

fn take(table: &mut Table, key: &str) -> Table {
    table.remove(key).map_or_else(Table::new, |value| value.try_into().unwrap())
}

fn table<'a>(outer: &'a mut Table, key: &str) -> &'a mut Table {
    outer.entry(key).or_insert(Table::new().into()).as_table_mut().unwrap()
}

#[test]
fn constructions_of_deck_battlers_play_as_they_read() {
    Constructions::of("squad").assert_all_pass();
}

#[test]
fn constructions_of_games_with_units_play_as_they_read() {
    Constructions::of("units").assert_all_pass();
}

#[test]
fn constructions_of_games_with_a_market_play_as_they_read() {
    Constructions::of("market").assert_all_pass();
}

#[test]
fn what_could_be_read_wrongly_is_free_text() {
    let texts = [
        "Exhaust it.",
        "It costs 0 this turn.",
        "Gain that much Block.",
        "Draw that many cards.",
        "If you do, draw a card.",
        "If Fatal, gain 2 Block.",
        "Otherwise, draw a card.",
        "Juggle. Discard it.",
        "Gain Block.",
        "Deal damage.",
        "Every turns, gain 1 Energy.",
        "Deal 3 additional damage.",
        "Upgrade a card.",
        "Next turn, gain Block equal to your current Block.",
        "Gain 2 Strength for the rest of combat.",
        "Gain 2 Strength. At the end of your turn, lose 2 Strength.",
        "Gain 2 Block and draw a card if the enemy has Poison.",
        "Gain 1 Energy and draw a card for each card in your hand.",
        "Gain 4 Block for each card exhausted.",
        "At the end of your turn, discard this card.",
        "Draw 2 cards. It costs 0 this turn.",
        "All enemies lose 2 Strength and take 50% more damage.",
        "The next time you are attacked, take half damage.",
        "The enemy deals half damage next turn.",
        "Apply 2 Poison. If the enemy is already Poisoned, draw a card.",
        "Gain 2 Block and 1 Strength. Gain 3 more.",
    ];
    let read = properties::programs(&Project::english(&cards(texts)), texts.len());
    let understood = texts.iter().zip(read).filter(|(_, program)| program.is_some());
    assert_eq!(understood.map(|(text, _)| *text).collect::<Vec<_>>(), [""; 0]);
}
