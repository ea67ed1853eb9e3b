//! What a position is worth, found by imagining the next few turns. So the player needs to know no
//! card and no status: Poison is worth the HP that it goes on to take.

use crate::fight::{Board, Choice, Fight, Luck, UnitId};
use crate::program::{Form, PlayId, Program, Side};

/// How many turns of its own a player looks past the present one.
const HORIZON: u32 = 3;
/// What each turn counts for, beside the one before it.
const PATIENCE: f32 = 0.7;
/// What a win and a loss are worth, in the hero's maximum HP.
const WIN: f32 = 0.5;
const LOSS: f32 = -2.0;
/// What a stack that absorbs is worth in HP, when the horizon leaves it unspent.
const RESERVE: f32 = 0.5;
/// Habit plays any card that is not plainly harmful.
const HARMFUL: f32 = -1.5;
const MOST_HABITS: usize = 16;

/// Ends the hero's turn, plays on by habit, and returns how well that goes for it.
pub fn outlook(dream: &mut Fight<'_>, hero: UnitId) -> f32 {
    dream.luck = Luck::imagined(dream.board.tick);
    let last_tick = dream.board.tick + 2 * HORIZON + 1;
    let (mut score, mut counted, mut weight) = (0.0, 0.0, 1.0);
    let mut acting = hero;
    loop {
        dream.end_turn(acting);
        let next = dream.advance(last_tick);
        if next.is_none_or(|next| next == hero) {
            let now = standing(dream.program, &dream.board, hero, next.is_none());
            // What the coming turn's plays achieve counts for that turn.
            (score, counted) = (score + weight * (now - counted), now);
            weight *= PATIENCE;
        }
        let Some(next) = next else { return score };
        acting = next;
        play_by_habit(dream, acting);
    }
}

/// The hero's HP less its foes'.
pub fn standing(program: &Program, board: &Board, hero: UnitId, is_final: bool) -> f32 {
    let own = &board.units[hero];
    let mut standing = match board.winner {
        Some(side) => own.max_hp as f32 * if side == own.side { WIN } else { LOSS },
        None => 0.0,
    };
    for (id, unit) in board.units.iter().enumerate().filter(|(_, unit)| unit.hp > 0) {
        let mut life = unit.hp as f32;
        if is_final && board.winner.is_none() {
            life += program
                .absorbers
                .iter()
                .map(|&it| board.stacks(id, it) as f32 * RESERVE)
                .sum::<f32>();
        }
        standing += match unit.side == own.side {
            true if id == hero => life,
            true => life * RESERVE,
            false if board.winner == Some(own.side) => 0.0,
            false => -life,
        };
    }
    standing
}

/// One of the cards in a hero's hand, or after them, of its abilities and items.
pub fn play_at_hand(fight: &Fight<'_>, hero: UnitId, nth: usize) -> Option<PlayId> {
    let hand = fight.board.hand(hero);
    let deck = fight.program.decks[fight.board.units[hero].side.index()].as_ref()?;
    hand.get(nth).or_else(|| deck.at_hand.get(nth - hand.len())).copied()
}

/// Plays what is usually worth most for its cost, at the weakest foe, until nothing is left.
pub fn play_by_habit(fight: &mut Fight<'_>, hero: UnitId) {
    let side = fight.board.units[hero].side;
    for _ in 0..MOST_HABITS {
        let mut best = None::<(f32, PlayId)>;
        let mut nth = 0;
        while let Some(id) = play_at_hand(fight, hero, nth) {
            nth += 1;
            let play = &fight.program.plays[id];
            let worth = play.worth[side.index()];
            let Some(price) = fight.price(hero, play).filter(|_| worth > HARMFUL) else { continue };
            let keenness = worth / (price as f32 + 0.5);
            let is_ready =
                play.form == Form::Card || price > 0 || play.limit.is_some() || worth > 0.0;
            if is_ready && best.is_none_or(|(most, _)| keenness > most) {
                best = Some((keenness, id));
            }
        }
        let Some((_, play)) = best.filter(|_| fight.can_act(hero)) else { return };
        let foes = fight.open_foes(hero);
        let foe = foes.iter().min_by_key(|&foe| fight.board.units[foe].hp);
        fight.play(hero, Choice { play, foe, ..Choice::default() });
    }
}

/// Gives each play its usual worth: what it adds to the outlook of a wounded hero at the start.
pub fn appraise(program: &mut Program) {
    for (hero, side) in Side::BOTH.into_iter().enumerate() {
        if program.decks[side.index()].is_some() {
            let worths = worths(program, hero, side);
            program
                .plays
                .iter_mut()
                .zip(worths)
                .for_each(|(play, worth)| play.worth[side.index()] = worth);
        }
    }
}

fn worths(program: &Program, hero: UnitId, side: Side) -> Vec<f32> {
    let mut dream = Fight::imagined(program);
    dream.start(Luck::imagined(0));
    let mut usual = dream.board.clone();
    (usual.tick, usual.side) = (2, side);
    usual.hands[side.index()].clear();
    let unit = &mut usual.units[hero];
    unit.hp -= unit.hp / 3;
    let mut after = |play: Option<PlayId>| {
        dream.board.clone_from(&usual);
        (dream.steps, dream.runaway) = (0, None);
        if let Some(play) = play {
            let unit = &mut dream.board.units[hero];
            let purse = program.plays[play].cost.or(program.settings.energy);
            let (energy, mana) = (unit.energy, unit.mana);
            (unit.energy, unit.mana) = if program.plays[play].form == Form::Ability {
                (energy, purse)
            } else {
                (purse, mana)
            };
            if program.plays[play].form == Form::Move
                || !dream.play(hero, Choice { play, ..Choice::default() })
            {
                return f32::MIN;
            }
            play_by_habit(&mut dream, hero);
        }
        outlook(&mut dream, hero)
    };
    let idle = after(None);
    (0..program.plays.len()).map(|play| after(Some(play)) - idle).collect()
}
