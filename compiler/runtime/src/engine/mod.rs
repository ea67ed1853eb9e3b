//! Changes a fight: runs effects, fires triggers, and takes the turns.

mod actions;
mod attacks;
mod changes;
mod damage;
mod effects;
mod grants;
mod market;
mod moves;
mod objects;
mod piles;
mod plays;
mod rounds;
mod scenes;
mod triggers;
mod turns;
mod units;
mod zones;

use crate::context::Occurrence;
use crate::event::{Detail, Event};
use crate::game::Game;
use crate::query::Query;
use crate::run::{Answers, Halt, Run};
use crate::state::State;

pub struct Engine<'a, 'r, 'g> {
    game: &'g Game,
    state: &'a mut State<'g>,
    run: Run<'r>,
    events: &'a mut Vec<Event>,
    detail: Detail,
    /// The last `Context::run`.
    runs: u32,
    /// Counts the actions done, to tell whether an effect came to anything.
    deeds: u32,
    /// As a turn starts: the fraction of a point that rounding has spared the unit so far.
    spared: Option<f64>,
    /// While deaths wait for an action to finish: the blows that have brought units to 0 HP.
    blows: Option<Vec<Occurrence>>,
}

impl<'a, 'r, 'g> Engine<'a, 'r, 'g> {
    #[inline]
    pub fn new(
        state: &'a mut State<'g>,
        events: &'a mut Vec<Event>,
        detail: Detail,
        answers: Answers<'r>,
    ) -> Self {
        let run = Run::new(state.luck.clone(), std::mem::take(&mut state.rations), answers);
        let (spared, blows) = (None, None);
        Self { game: state.game, state, run, events, detail, runs: 0, deeds: 0, spared, blows }
    }

    /// Hands back what the state lent. Returns the effects done, and what stopped the action.
    #[inline]
    pub fn finish(self) -> (u32, Option<Box<Halt>>) {
        (self.state.luck, self.state.rations) = (self.run.luck, self.run.rations);
        (self.run.steps, self.run.halt)
    }

    #[inline]
    fn query(&mut self) -> Query<'_, 'r, 'g> {
        Query { game: self.game, state: self.state, run: &mut self.run }
    }

    #[inline]
    fn report(&mut self, event: impl FnOnce(&'g Game) -> Event) {
        self.report_at(Detail::Full, event);
    }

    #[inline]
    fn report_at(&mut self, detail: Detail, event: impl FnOnce(&'g Game) -> Event) {
        if self.detail >= detail {
            self.events.push(event(self.game));
        }
    }
}
