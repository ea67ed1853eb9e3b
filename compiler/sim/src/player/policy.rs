//! Quick decisions, made from each card's usual value with no looking ahead.

use cardc_program::Zone;
use cardc_runtime::{
    Action, Answer, Board, EntryIndex, Error, Fight, Form, Game, ObjectId, Question, Side, Topic,
};

use super::style::Style;

/// Greedy play takes any card whose value is above this, which is any that is not plainly harmful.
const HARMFUL: f32 = -1.5;
const MAX_GREEDY_PLAYS: usize = 16;

/// By side and by entry, what playing it gains in a usual position, in HP.
#[derive(Clone)]
pub struct CardValues {
    by_side: [Vec<CardValue>; 2],
    /// That of the player whose values these are.
    pub style: Style,
}

#[derive(Clone, Copy)]
struct CardValue {
    gain: f32,
    later: f32,
    /// Greedy play takes the highest first, and none with no priority.
    priority: Option<f32>,
}

/// Picks among the answers that a play leaves open. Each number stands for one combination of them,
/// and 0 for the answers that are usually best.
#[derive(Clone, Copy)]
struct Variant {
    rest: usize,
    /// How many combinations the questions so far have had.
    count: usize,
}

impl CardValues {
    /// `appraise` gives what an entry gains in all, and how much of that comes later.
    pub fn new(
        game: &Game,
        style: Style,
        mut appraise: impl FnMut(Side, EntryIndex) -> (f32, f32),
    ) -> Self {
        let by_side = Side::BOTH.map(|side| {
            let value = |(at, entry): (usize, &cardc_runtime::Entry)| {
                let (gain, later) = appraise(side, EntryIndex(at as u16));
                // X usually comes to about 2.
                let cost = entry.cost.as_ref().map_or(0, |cost| cost.amount.unwrap_or(2));
                let is_worth_it = match entry.form {
                    // Nothing else would stop it from being used again and again.
                    Form::Ability if cost == 0 && entry.uses.is_none() => gain > 0.0,
                    Form::Card | Form::Ability | Form::Item => gain > HARMFUL,
                    Form::Passive | Form::Unit | Form::Move | Form::Part => false,
                };
                CardValue {
                    gain,
                    later,
                    priority: is_worth_it.then_some(gain / (cost as f32 + 0.5)),
                }
            };
            game.content().entries.iter().enumerate().map(value).collect()
        });
        Self { by_side, style }
    }

    /// What `appraise` gave for an entry.
    pub fn appraised(&self, side: Side, entry: EntryIndex) -> (f32, f32) {
        let value = self.by_side[side.index()][entry.index()];
        (value.gain, value.later)
    }

    /// The part of an entry's value that does not show as soon as it is played.
    pub fn later(&self, side: Side, entry: EntryIndex) -> f32 {
        self.by_side[side.index()][entry.index()].later
    }

    fn of(&self, board: Board<'_>, side: Side, card: ObjectId) -> CardValue {
        self.by_side[side.index()][board.entry(card).index()]
    }

    /// Takes an action, and answers its questions in the way that `variant` stands for. Returns
    /// how many variants the action has.
    pub fn apply(
        &self,
        fight: &mut Fight<'_>,
        action: Action,
        variant: usize,
    ) -> Result<usize, Error> {
        let (actor, mut variant) = (fight.to_act(), Variant { rest: variant, count: 1 });
        fight.apply_with(action, &mut |board, question| {
            let is_open = Some(question.side) == actor
                && !matches!(question.topic, Topic::Objects { to: Some(_), .. });
            self.answer(
                *board,
                question,
                if is_open { variant.next(question.answers.len()) } else { 0 },
            )
        })?;
        Ok(variant.count)
    }

    /// The answer at a place in the order of preference, from 0.
    pub fn answer(&self, board: Board<'_>, question: &Question, rank: usize) -> Answer {
        let merit = |answer: &Answer| match *answer {
            Answer::Object(id) => (self.merit(board, question, id), board.entry(id).index()),
            Answer::Done | Answer::Option(_) | Answer::Yes => (0.0, 0),
            Answer::No => (-1.0, 0),
        };
        let better = |a: &&Answer, b: &&Answer| {
            let (a, b) = (merit(a), merit(b));
            b.0.total_cmp(&a.0).then(a.1.cmp(&b.1))
        };
        let answer = if rank == 0 {
            question.answers.iter().min_by(better)
        } else {
            let mut answers: Vec<_> = question.answers.iter().collect();
            answers.sort_by(better);
            answers.get(rank).copied()
        };
        answer.copied().unwrap_or(Answer::Done)
    }

    /// How good it is to pick an object. Picking no more is 0.
    fn merit(&self, board: Board<'_>, question: &Question, id: ObjectId) -> f32 {
        let side = board.side_of(id);
        if board.game().entry(board.entry(id)).form == Form::Unit {
            let weakness = 1.0 / board.hp(id).max(1) as f32;
            return if side == question.side { weakness } else { 1.0 + weakness };
        }
        let gain = self.of(board, side, id).gain;
        match question.topic {
            Topic::Objects { to: Some(Zone::Discard | Zone::Exhaust | Zone::Gone), .. }
                if side == question.side =>
            {
                -gain
            }
            _ => gain,
        }
    }

    /// The play that is usually worth most for its cost, aimed at the weakest foe.
    pub fn greedy_play(&self, fight: &Fight<'_>, side: Side) -> Option<Action> {
        let (board, mut best) = (fight.board(), None::<(f32, ObjectId)>);
        for zone in [Zone::Hand, Zone::Carried] {
            for &card in board.zone(side, &zone) {
                let Some(priority) = self.of(board, side, card).priority else { continue };
                if best.is_none_or(|(most, _)| priority > most) && fight.price(card).is_ok() {
                    best = Some((priority, card));
                }
            }
        }
        let (_, card) = best?;
        let has_choice =
            board.units(side.other()).len() > 1 && board.game().is_aimed(board.entry(card));
        let target = has_choice.then(|| fight.targets().min_by_key(|&foe| board.hp(foe))).flatten();
        Some(Action::Play { card, target })
    }

    /// Makes greedy plays for the side to act until there are none, or its turn is over. `watch`
    /// sees the fight after each.
    pub fn play_greedily(
        &self,
        fight: &mut Fight<'_>,
        watch: &mut impl FnMut(&Fight<'_>),
    ) -> Result<(), Error> {
        let tick = fight.board().tick();
        for _ in 0..MAX_GREEDY_PLAYS {
            let side = fight.to_act().filter(|_| fight.board().tick() == tick);
            let Some(play) = side.and_then(|side| self.greedy_play(fight, side)) else { break };
            self.apply(fight, play, 0)?;
            watch(fight);
        }
        Ok(())
    }

    /// Ends the turn of this tick, unless a card or the end of the fight already has. Returns
    /// whether it did.
    pub fn end_turn(&self, fight: &mut Fight<'_>, tick: u32) -> Result<bool, Error> {
        let is_open = fight.to_act().is_some() && fight.board().tick() == tick;
        if is_open {
            self.apply(fight, Action::EndTurn, 0)?;
        }
        Ok(is_open)
    }

    /// Answers whatever a fight asks as it starts. Returns whether it asked anything.
    pub fn answer_opening(&self, fight: &mut Fight<'_>) -> Result<bool, Error> {
        let Some(question) = fight.question() else { return Ok(false) };
        let first = self.answer(fight.board(), question, 0);
        self.apply(fight, Action::Answer(first), 0).map(|_| true)
    }
}

impl Variant {
    fn next(&mut self, answers: usize) -> usize {
        let rank = self.rest % answers.max(1);
        (self.rest, self.count) = (self.rest / answers.max(1), self.count.saturating_mul(answers));
        rank
    }
}
