//! Content beside rules text: move patterns, counters below zero, resources, zones and pages.

use cardc_load::Loader;
use cardc_program::{Stat, Zone};
use cardc_runtime::{Action, Answer, Fight, ObjectId, Setup, Start, UnitSetup, Visibility};

use super::primitives::GAME;
use super::{ScriptedFight, pack_of};
use crate::project::Project;

const CONTENT: &str = r#"
[status.nerve]
signed = true
rules = "Your attacks deal extra damage equal to your Nerve."
[card.shake]
rules = "The enemy loses 4 Nerve."
[enemy.drummer]
opening = ["roll"]
cycle = ["left", "right"]
move = { roll.rules = "Deal 7 damage.", left.rules = "Deal 1 damage.", right.rules = "Deal 2 damage." }
[enemy.archer]
move.shot = { priority = 1, cooldown = 2, rules = "Deal 5 damage." }
move.poke.rules = "Deal 1 damage."
[enemy.boxer]
move.hook = { priority = 1, max_in_a_row = 2, rules = "Deal 5 damage." }
move.jab.rules = "Deal 1 damage."
[matchup]
drummer = { hp = 50, deck = "wounds", enemies = { drummer = 1 } }
archer = { hp = 50, deck = "wounds", enemies = { archer = 1 } }
boxer = { hp = 50, deck = "wounds", enemies = { boxer = 1 } }
brute = { hp = 50, cards = { shake = 1 }, enemies = { brute = 1 } }
[resource.ember]
start = 2
per_turn = 1
keep = true
[zone.vault]
visible = "nobody"
limit = 3
[event.well]
choice.leave.rules = "Heal 1 HP."
choice.climb = { rules = "Lose 2 HP.", next = "bottom" }
page.bottom.choice.drink.rules = "Gain 5 max HP."
page.bottom.choice.wait.rules = "Lose 1 HP."
"#;

fn pack() -> cardc_pack::Pack {
    pack_of(&Project::new(GAME).with("more.toml", CONTENT))
}

#[test]
fn enemies_follow_their_patterns_and_a_counter_goes_below_zero() {
    let pack = pack();
    let hits = |id| {
        let mut fight = ScriptedFight::new(&pack, id);
        [(); 5].map(|()| {
            let before = fight.hp()[0];
            fight.end_turn();
            before - fight.hp()[0]
        })
    };
    assert_eq!(hits("drummer"), [7, 1, 2, 1, 2]);
    assert_eq!(hits("archer"), [5, 1, 1, 5, 1]);
    assert_eq!(hits("boxer"), [5, 5, 1, 5, 5]);

    let mut fight = ScriptedFight::new(&pack, "brute");
    assert!(fight.play("card.shake", Some(1)));
    fight.end_turn();
    assert_eq!((fight.stacks(1, "nerve"), fight.hp()[0]), (-4, 50 - 6));
}

#[test]
fn an_event_is_played_page_by_page_with_the_games_resources_and_zones() {
    let pack = pack();
    let mut loader = Loader::new(&pack, None);
    let start = Start::Scene(loader.scene(pack.find("event.well").unwrap()));
    let game = loader.finish().unwrap().game;
    let player = vec![UnitSetup { is_hero: true, base_hp: Some(20), ..UnitSetup::default() }];
    let mut fight = Fight::new(&game, &Setup { player, start, ..Setup::default() }, 1).unwrap();
    for choice in [1, 0] {
        fight.apply(Action::Answer(Answer::Option(choice))).unwrap();
    }
    let stats = [Stat::Hp, Stat::MaxHp, Stat::Resource("ember".into())];
    assert_eq!(stats.map(|stat| fight.stat(ObjectId::PLAYER, &stat)), [23, 25, 2]);
    let vault = &game.content().zones[0];
    let declared = (Zone::Declared(vault.id.clone()), vault.visibility, vault.limit);
    assert_eq!(declared, (Zone::Declared("vault".into()), Visibility::Nobody, Some(3)));
}
