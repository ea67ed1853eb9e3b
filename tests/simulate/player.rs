//! The player's judgement, and that fights end.

use cardc_sim::{Matchup, Trials};

use super::primitives::GAME;
use super::{matchup, pack_of};
use crate::project::Project;

#[test]
fn the_player_finds_the_order_the_block_and_the_target() {
    let content = r#"
        [card]
        strike = { cost = 1, rules = "Deal 6 damage." }
        expose = { cost = 1, rules = "Apply 1 Vulnerable." }
        guard = { cost = 1, rules = "Gain 10 Block." }
        folly = { rules = "Lose 5 HP." }
        [enemy]
        glass = { hp = 18, rules = "Deal 99 damage." }
        [matchup]
        order = { hp = 10, cards = { strike = 4, expose = 1 }, enemies = { glass = 1 } }
        lethal = { hp = 10, cards = { strike = 2, expose = 1, guard = 1, folly = 1 }, enemies = { glass = 1 } }
        block = { hp = 10, cards = { strike = 3, guard = 1, folly = 1 }, enemies = { brute = 1 } }
        target = { hp = 10, cards = { strike = 5 }, enemies = { post = 1, glass = 1 } }
    "#;
    let pack = pack_of(&Project::new(GAME).with("more.toml", content));
    for (id, turns) in [("order", 1), ("lethal", 1), ("block", 4), ("target", 4)] {
        let summary = matchup(&pack, id).run(Trials { fights: 20, seed: 1 }).unwrap();
        let (turns_taken, hp_left) = (summary.turns.unwrap(), summary.hp_left.unwrap());
        assert_eq!((summary.wins, turns_taken.max, hp_left.min), (20, turns, 10), "{id}");
    }
}

#[test]
fn every_fight_ends() {
    let content = r#"
        [card]
        cycle = { rules = "Draw 1 card. Gain 1 Armor." }
        drum = { rules = "Gain 1 Armor 900000000 times." }
        spark = { rules = "Gain 1 Block 1000 times." }
        [relic.bell]
        rules = "Whenever you gain Block, gain 1 Armor 1000 times."
        [matchup]
        stalemate = { hp = 10, cards = { cycle = 9 }, enemies = { imp = 1 } }
        endless = { hp = 10, cards = { drum = 1 }, enemies = { imp = 1 } }
        pair = { hp = 10, cards = { spark = 1 }, relics = ["bell"], enemies = { imp = 1 } }
    "#;
    let pack = pack_of(&Project::new(GAME).with("more.toml", content));
    let run = |matchup: Matchup<'_>| matchup.run(Trials { fights: 2, seed: 1 });
    let summary = run(matchup(&pack, "stalemate")).unwrap();
    assert_eq!((summary.wins, summary.unfinished, summary.turns.unwrap().max), (0, 2, 100));
    assert_eq!(run(matchup(&pack, "endless")).unwrap_err().place.entry, "card.drum");
    let why = run(matchup(&pack, "pair")).unwrap_err().why;
    assert!(why.contains("card.spark, relic.bell") && why.contains("past the limit of"), "{why}");
}
