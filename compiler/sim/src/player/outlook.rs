//! What a position is worth, found by playing the next few turns greedily. So the player needs to
//! know no card and no status: Poison is worth the HP that it goes on to take.

use cardc_runtime::{Board, Error, Fight, ObjectId, Outcome, Side};

use super::policy::CardValues;
use super::style::Style;

/// What an ally's HP, or a stack that absorbs and is unspent at the horizon, is worth in HP.
const RESERVE: f32 = 0.5;

/// Ends a side's turn of this tick, plays on, and returns how well that goes for it. Each
/// `future` deals the hidden cards in its own way.
pub fn outlook(
    fight: &mut Fight<'_>,
    side: Side,
    tick: u32,
    values: &CardValues,
    future: u32,
) -> Result<f32, Error> {
    let (mut score, mut counted, mut weight) = (0.0, 0.0, 1.0);
    let last_tick = tick + 2 * values.style.horizon + 1;
    values.end_turn(fight, tick)?;
    // Lines that differ only in the order of their discards should go on to draw the same cards.
    fight.imagine(side, u64::from(future) << 32 | u64::from(tick));
    loop {
        let now = fight.board().tick();
        let next = fight.to_act().filter(|_| now <= last_tick);
        if next != Some(side.other()) {
            let standing = standing(fight.board(), side, next.is_none(), &values.style);
            // What the coming turn's plays achieve counts for that turn.
            (score, counted) = (score + weight * (standing - counted), standing);
            weight *= values.style.discount;
        }
        if next.is_none() {
            return Ok(score);
        }
        values.play_greedily(fight, &mut |_| ())?;
        values.end_turn(fight, now)?;
    }
}

/// Ends a side's turn of this tick, and returns how it stands once its foes have answered.
pub fn after_answer(
    fight: &mut Fight<'_>,
    side: Side,
    tick: u32,
    values: &CardValues,
) -> Result<f32, Error> {
    values.end_turn(fight, tick)?;
    Ok(standing(fight.board(), side, true, &values.style))
}

/// How much of the fight is still to come, from 1 to 0, by the HP that a side's foes have left.
pub fn remaining(board: Board<'_>, side: Side) -> f32 {
    let foes = board.units(side.other());
    let total = |of: &dyn Fn(ObjectId) -> i32| foes.iter().map(|&foe| of(foe) as f32).sum::<f32>();
    total(&|foe| board.hp(foe)) / total(&|foe| board.max_hp(foe)).max(1.0)
}

pub fn winner(board: Board<'_>) -> Option<Side> {
    match board.outcome()? {
        Outcome::Won => Some(Side::Player),
        Outcome::Lost => Some(Side::Enemy),
        Outcome::Left | Outcome::Unfinished => None,
    }
}

/// The HP of a side's units, in which a hero's allies count for less. With `counts_reserve`, so do
/// the stacks that absorb.
pub fn life(board: Board<'_>, side: Side, counts_reserve: bool) -> f32 {
    let absorbers = if counts_reserve { board.game().absorbers() } else { &[] };
    let of_unit = |&unit| {
        let reserve =
            absorbers.iter().map(|&status| board.stacks(unit, status.into()) as f32 * RESERVE);
        let share = if board.hero(side).is_none_or(|hero| hero == unit) { 1.0 } else { RESERVE };
        let stand_ins: f32 = board.life(unit).map(|(_, now, _)| now as f32).sum();
        (board.hp(unit) as f32 + stand_ins + reserve.sum::<f32>()) * share
    };
    board.units(side).iter().map(of_unit).sum()
}

/// A side's life less its foes'. Stacks that absorb count only if no later turn will spend them.
pub fn standing(board: Board<'_>, side: Side, is_final: bool, style: &Style) -> f32 {
    let winner = winner(board);
    let life = |side| life(board, side, is_final && winner.is_none());
    let stake = || board.hero(side).map_or(0, |hero| board.max_hp(hero)) as f32;
    match winner {
        Some(winner) if winner == side => life(side) + stake() * style.win,
        Some(_) => life(side) - life(side.other()) * style.foe_weight + stake() * style.loss,
        // To leave is half as bad as to lose.
        None if board.outcome() == Some(Outcome::Left) => {
            life(side) - life(side.other()) * style.foe_weight
                + stake() * (style.loss - style.win) / 2.0
        }
        None => life(side) - life(side.other()) * style.foe_weight,
    }
}
