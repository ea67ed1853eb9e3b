//! Packs from the first release, and packs that no cardc wrote.

use cardc_pack::Pack;
use cardc_sim::{Matchup, Trials};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde_json::{Value as Json, json};

use super::primitives::GAME;
use super::simulated;
use crate::project::{Project, repository};

/// `tests/fixtures/thaw`, as the first release packed it: with effect trees and no programs.
const RELEASED: &str = "tests/fixtures/release-1/thaw.cpak";

#[test]
fn a_pack_from_the_first_release_plays_as_its_game_does() {
    let project = Project::copy_of("tests/fixtures/thaw");
    project.write("old.cpak", std::fs::read(repository(RELEASED)).unwrap());
    assert_eq!(simulated(&project, "old.cpak --fights 200"), simulated(&project, "--fights 200"));
}

const CONTENT: &str = r#"
[combat.usual]
[relic.charm]
rules = "The first time you are attacked each turn, gain 2 Block. Your Attacks cost 1 less."
[card]
cut = { cost = 1, type = "attack", rules = "Deal 4 damage twice, ignoring Block. If the enemy has Weak, draw 1 card." }
brew = { cost = "X", rules = "For 2 turns, apply X Poison (max 3). Exhaust." }
plan = { cost = 1, rules = "Either discard 1 card or add 1 Wound to your hand. Next turn, apply 1 Weak." }
[enemy.witch]
hp = 14
move.call = { when = "you are below 90% HP", rules = "Summon 1 Imp. Once per combat." }
move.hex.rules = "Deal 2-5 damage."
phase.late = { below = 50, rules = "Act twice each turn." }
[matchup.coven]
hp = 12
relics = ["charm"]
cards = { cut = 3, brew = 1, plan = 2 }
enemies = { witch = 1 }
"#;

/// The JSON pointer of every value inside one.
fn pointers(value: &Json, at: &str, found: &mut Vec<String>) {
    let children: Vec<(String, &Json)> = match value {
        Json::Object(map) => map.iter().map(|(key, child)| (key.clone(), child)).collect(),
        Json::Array(items) => {
            items.iter().enumerate().map(|(at, it)| (at.to_string(), it)).collect()
        }
        _ => Vec::new(),
    };
    for (key, child) in children {
        let at = format!("{at}/{key}");
        pointers(child, &at, found);
        found.push(at);
    }
}

fn drop_programs(value: &mut Json) {
    match value {
        Json::Object(map) => {
            map.remove("program");
            map.values_mut().for_each(drop_programs);
        }
        Json::Array(items) => items.iter_mut().for_each(drop_programs),
        _ => {}
    }
}

/// Whether a payload's matchup can be played, by the usual player and by a random one.
fn plays(payload: &Json) -> bool {
    let Ok(pack) = Pack::from_bytes(&cardc_pack::encode(payload).unwrap()) else { return false };
    let Some(Ok(matchup)) = pack.all("matchup").next().map(|it| Matchup::new(&pack, it)) else {
        return false;
    };
    matchup.random_wins(Trials { fights: 3, seed: 1 }).is_ok() && matchup.log(1, 1).is_ok()
}

#[test]
fn a_changed_pack_is_played_or_refused_and_never_panics() {
    let with_programs = Project::new(GAME).with("more.toml", CONTENT).packed();
    let mut without = with_programs.clone();
    drop_programs(&mut without);
    let odd = json!([-1, 0, 0.5, 1e300, -9e15, 9e15, "", "card.cut", "enemy.witch", true, [], {}]);
    let mut generator = Pcg64Mcg::seed_from_u64(1);
    let mut below = |count: usize| generator.next_u64() as usize % count;
    for whole in [with_programs, without] {
        assert!(plays(&whole));
        let mut places = Vec::new();
        pointers(&whole["entries"], "/entries", &mut places);
        pointers(&whole["types"]["phrases"], "/types/phrases", &mut places);
        let mut played = 0;
        for _ in 0..300 {
            let mut payload = whole.clone();
            for _ in 0..=below(3) {
                let other = whole.pointer(&places[below(places.len())]).unwrap();
                let value = if below(2) == 0 { other } else { &odd[below(12)] };
                if let Some(place) = payload.pointer_mut(&places[below(places.len())]) {
                    *place = value.clone();
                }
            }
            played += usize::from(plays(&payload));
        }
        assert!((10..290).contains(&played), "{played} of 300 were played");
    }
}

#[test]
fn the_packs_program_is_what_is_played() {
    let mut payload = Project::new(GAME).with("more.toml", CONTENT).packed();
    let mut wins = |program: Json| {
        payload["entries"]["relic"]["charm"]["rules"]["program"] = program;
        let pack = Pack::from_bytes(&cardc_pack::encode(&payload).unwrap()).unwrap();
        let matchup = Matchup::new(&pack, pack.find("matchup.coven").unwrap());
        let matchup = matchup.map_err(|errors| errors[0].to_string())?;
        Ok::<_, String>(matchup.random_wins(Trials { fights: 20, seed: 1 }).unwrap())
    };
    assert_eq!(wins(json!([{ "do": { "end_fight": "win" } }])), Ok(20));
    assert_eq!(wins(json!([{ "do": { "end_fight": "lose" } }])), Ok(0));
    assert!(
        wins(json!([{ "do": "dance" }]))
            .unwrap_err()
            .contains("relic.charm: its program cannot be read")
    );
}
