//! Card English: what each construction does when it is played, and what must stay free text.

mod properties;
mod teaching;

use std::fs;

use serde_json::Value as Json;
use toml::{Table, Value};

use crate::project::{Project, repository};

/// A file of `tests/english/`: a game, and under `[reads]` an example for each of many texts.
///
/// In an example, `this` is the card with the text, which is free and in your hand, and the one
/// step is to play it. `card` holds more of its keys, and with `on = "relic"` it is a relic.
/// `[refuses]` lists, by kind of entry, texts that could be read wrongly.
struct Constructions {
    game: Table,
    texts: Vec<String>,
}

impl Constructions {
    fn of(name: &str) -> Self {
        let mut game = file(name);
        let (reads, defaults) = (take(&mut game, "reads"), take(&mut game, "this"));
        game.remove("refuses");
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

fn file(name: &str) -> Table {
    fs::read_to_string(repository(&format!("tests/english/{name}.toml"))).unwrap().parse().unwrap()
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
    for name in ["squad", "units", "market"] {
        let mut game = file(name);
        let (refused, defaults) = (take(&mut game, "refuses"), take(&mut game, "this"));
        game.remove("reads");
        let mut texts = Vec::new();
        for (kind, list) in &refused {
            for text in list.as_array().unwrap() {
                let (id, is_card) = (format!("c{}", texts.len()), kind == "card");
                let mut entry = if is_card { defaults.clone() } else { Table::new() };
                entry.insert("rules".into(), text.clone());
                table(&mut game, kind).insert(id.clone(), entry.into());
                texts.push((kind, id, text.as_str().unwrap()));
            }
        }
        let packed = Project::english(&game.to_string()).packed();
        texts.retain(|(kind, id, _)| packed["entries"][kind][id]["_meta"]["understood"] != false);
        assert_eq!(texts, []);
    }
}
