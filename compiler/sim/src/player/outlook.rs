//! What a position is worth, found by playing the next few turns greedily. So the player needs to
//! know no card and no status: Poison is worth the HP that it goes on to take.

use cardc_runtime::{Board, Error, Fight, Outcome, Side};

use super::policy::CardValues;

/// How many turns of its own a player looks past the present one.
const HORIZON: u32 = 3;
/// What each turn counts for, beside the one before it.
const DISCOUNT: f32 = 0.7;
/// What a win and a loss are worth, in the hero's maximum HP.
const WIN: f32 = 0.5;
const LOSS: f32 = -2.0;
/// What an ally's HP, or a stack that absorbs and is unspent at the horizon, is worth in HP.
const RESERVE: f32 = 0.5;

/// Ends a side's turn of this tick, plays on, and returns how well that goes for it.
pub fn outlook(
    fight: &mut Fight<'_>,
    side: Side,
    tick: u32,
    values: &CardValues,
) -> Result<f32, Error> {
    let (mut score, mut counted, mut weight) = (0.0, 0.0, 1.0);
    let last_tick = tick + 2 * HORIZON + 1;
    values.end_turn(fight, tick)?;
    loop {
        let now = fight.board().tick();
        let next = fight.to_act().filter(|_| now <= last_tick);
        if next != Some(side.other()) {
            let standing = standing(fight.board(), side, next.is_none());
            // What the coming turn's plays achieve counts for that turn.
            (score, counted) = (score + weight * (standing - counted), standing);
            weight *= DISCOUNT;
        }
        if next.is_none() {
            return Ok(score);
        }
        values.play_greedily(fight, &mut |_| ())?;
        values.end_turn(fight, now)?;
    }
}

pub fn winner(board: Board<'_>) -> Option<Side> {
    match board.outcome()? {
        Outcome::Won => Some(Side::Player),
        Outcome::Lost => Some(Side::Enemy),
        Outcome::Left | Outcome::Unfinished => None,
    }
}

/// A side's HP less its foes'.
pub fn standing(board: Board<'_>, side: Side, is_final: bool) -> f32 {
    let (hero, winner) = (board.hero(side), winner(board));
    let life = |unit| {
        let absorbers = if is_final && winner.is_none() { board.game().absorbers() } else { &[] };
        let reserve =
            absorbers.iter().map(|&status| board.stacks(unit, status.into()) as f32 * RESERVE);
        board.hp(unit) as f32 + reserve.sum::<f32>()
    };
    let weighed = |&unit| if Some(unit) == hero { life(unit) } else { life(unit) * RESERVE };
    let own: f32 = board.units(side).iter().map(weighed).sum();
    let foes = || board.units(side.other()).iter().map(|&unit| life(unit)).sum::<f32>();
    let stake = hero.map_or(0, |hero| board.max_hp(hero)) as f32;
    match winner {
        Some(winner) if winner == side => own + stake * WIN,
        Some(_) => own - foes() + stake * LOSS,
        None => own - foes(),
    }
}
