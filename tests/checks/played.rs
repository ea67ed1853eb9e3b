//! Seeded random rules, played in the runtime, to hold the analyses to what really happens.

mod bounds;
mod sameness;

use cardc_load::Loader;
use cardc_pack::Pack;
use cardc_program::{Stat, Zone};
use cardc_runtime::{Action, Event, Fight, Game, Setup, Start, UnitSetup};

use crate::project::Project;

/// A game of `battler` that packs whatever the checks find. `jab` fills piles, and `dummy` does nothing.
fn project(content: &str) -> Project {
    let rest = "[checks]\nstatus-cap = \"warn\"\ndescription-test = \"warn\"\nfree-text = \"error\"\n\
        strictly-better = \"allow\"\nnumbers-only = \"allow\"\n\
        [kind.enemy.fields]\nhp.type = \"int\"\n[card.jab]\nrules = \"Deal 1 damage.\"\n[enemy.dummy]\nhp = 9000\n";
    Project::battler(&[rest, content].concat())
}

fn load(project: &Project) -> Game {
    project.succeed("pack --out out/packed");
    let file = project.files("out/packed").into_iter().find(|file| file.ends_with(".cpak"));
    let pack = Pack::from_bytes(&project.bytes(&format!("out/packed/{}", file.unwrap()))).unwrap();
    let mut loader = Loader::new(&pack, pack.all("combat").next());
    pack.all("status").for_each(|status| drop(loader.status(status)));
    pack.all("card").for_each(|card| drop(loader.card(card)));
    pack.all("relic").for_each(|relic| drop(loader.passive(relic)));
    pack.all("enemy").for_each(|enemy| drop(loader.unit(enemy)));
    loader.finish().unwrap().game
}

fn unit(entry: &str, stats: Vec<(Stat, i32)>) -> UnitSetup {
    UnitSetup { entry: Some(entry.into()), stats, ..UnitSetup::default() }
}

/// A hero with some cards in hand and an ally, against two foes that do nothing.
fn setup(hand: &[&str]) -> Setup {
    let zones = vec![
        (Zone::Hand, hand.iter().map(|&card| card.into()).collect()),
        (Zone::Draw, vec!["card.jab".into(); 60]),
    ];
    let (hero, dummy) = (UnitSetup::default(), || unit("enemy.dummy", Vec::new()));
    Setup {
        player: vec![UnitSetup { is_hero: true, base_hp: Some(9000), zones, ..hero }, dummy()],
        enemies: vec![dummy(), dummy()],
        start: Start::Ready,
        ..Setup::default()
    }
}

/// Takes an action, and gives each question its answer at this place, counting round.
fn act(fight: &mut Fight<'_>, action: Action, mut place: impl FnMut() -> usize) -> Vec<Event> {
    let events =
        fight.apply_with(action, &mut |_, asked| asked.answers[place() % asked.answers.len()]);
    events.unwrap().to_vec()
}

/// Plays the first card in the hand, at the first foe.
fn first_play(fight: &Fight<'_>) -> Action {
    let card = fight.board().zone(cardc_runtime::Side::Player, &Zone::Hand)[0];
    let plays_it =
        |action: &Action| matches!(action, Action::Play { card: played, .. } if *played == card);
    fight.actions().into_iter().find(plays_it).unwrap()
}
