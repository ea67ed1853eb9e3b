//! `cardc simulate`, and the simulator behind it.

mod command;
mod content;
mod expedition;
mod packs;
mod player;
mod primitives;
mod scripted;

use cardc_pack::Pack;
use cardc_sim::Matchup;
use serde_json::Value as Json;

use crate::project::Project;
use scripted::ScriptedFight;

/// The game as the simulator gets it.
fn pack_of(project: &Project) -> Pack {
    let id = project.packed()["game"]["id"].as_str().unwrap().to_owned();
    Pack::from_bytes(&project.bytes(&format!("out/packed/{id}.cpak"))).unwrap()
}

fn matchup<'a>(pack: &'a Pack, id: &str) -> Matchup<'a> {
    Matchup::new(pack, pack.entry("matchup", id).unwrap()).unwrap()
}

/// Plays cards at the first enemy.
#[track_caller]
fn play(fight: &mut ScriptedFight, keys: &[&str]) {
    for key in keys {
        assert!(fight.play(key, Some(1)), "cannot play {key}: {:#?}", fight.events());
    }
}

#[track_caller]
fn assert_logged(fight: &ScriptedFight, line: &str) {
    let events = fight.events();
    assert!(events.iter().any(|event| event.contains(line)), "no {line:?} in {events:#?}");
}

#[track_caller]
fn simulated(project: &Project, arguments: &str) -> Json {
    serde_json::from_str(&project.succeed(&format!("simulate --format json {arguments}"))).unwrap()
}
