//! The player. It searches for the plays with the best outlook, and follows that plan for as long
//! as the fight goes as it expected.

mod appraisal;
mod cache;
mod outlook;
mod policy;
mod search;
mod style;

pub use appraisal::{card_values, with_newest};
pub use outlook::{life, winner};
pub use policy::CardValues;
pub use style::Style;

use cardc_runtime::{Action, Detail, Error, Fight, Side};

use cache::Cache;
use search::{Plan, Search};

/// A turn with more plays than this is an endless combo, and is ended.
pub const MAX_PLAYS: usize = 60;

pub struct Player<'g> {
    values: &'g CardValues,
    search: Search<'g>,
    plans: Cache<Plan>,
    work: u32,
}

impl<'g> Player<'g> {
    /// A player for any fights of the same game as this one.
    pub fn new(values: &'g CardValues, fight: &Fight<'g>) -> Self {
        Self::with_memory(values, fight, 1 << 14)
    }

    /// The same, with room to remember this many plans.
    pub fn with_memory(values: &'g CardValues, fight: &Fight<'g>, plans: usize) -> Self {
        let search = Search::new(values, fight, plans * 4);
        Self { values, search, plans: Cache::new(plans), work: 0 }
    }

    /// Makes it ready for a fight with another setup.
    pub fn start_afresh(&mut self, values: &'g CardValues) {
        self.values = values;
        self.plans.clear();
        self.search.start_afresh(values);
    }

    /// Plays every hero of a fight that has just started, to its end. `watch` sees the fight at
    /// once, and after each action.
    pub fn play_out(
        &mut self,
        fight: &mut Fight<'g>,
        watch: &mut impl FnMut(&Fight<'_>),
    ) -> Result<(), Error> {
        self.work = 0;
        watch(fight);
        if self.values.answer_opening(fight)? {
            watch(fight);
        }
        while let Some(side) = fight.to_act() {
            let tick = fight.board().tick();
            self.take_turn(fight, side, watch)?;
            if self.values.end_turn(fight, tick)? {
                watch(fight);
            }
        }
        Ok(())
    }

    /// One action of a side, for a fight whose other actions are not this player's to take.
    pub fn decide(&mut self, fight: &Fight<'g>, side: Side) -> Result<Action, Error> {
        if fight.question().is_none() {
            let step = self.plan(fight, side, fight.key(side))?.steps().next();
            let action = step.and_then(|step| self.search.action(fight, side, step));
            return Ok(action.unwrap_or(Action::EndTurn));
        }
        let (tick, mut best) = (fight.board().tick(), None);
        for action in fight.actions() {
            let mut future = fight.clone();
            future.set_detail(Detail::Silent);
            future.imagine(side, tick.into());
            self.values.apply(&mut future, action, 0)?;
            future.imagine(side, tick.into());
            self.values.play_greedily(&mut future, &mut |_| ())?;
            let score = outlook::outlook(&mut future, side, tick, self.values, 0)?;
            if best.is_none_or(|(most, _)| score > most) {
                best = Some((score, action));
            }
        }
        Ok(best.map_or(Action::EndTurn, |(_, action)| action))
    }

    fn take_turn(
        &mut self,
        fight: &mut Fight<'g>,
        side: Side,
        watch: &mut impl FnMut(&Fight<'_>),
    ) -> Result<(), Error> {
        let (tick, mut key, mut plays) = (fight.board().tick(), fight.key(side), 0);
        'planning: while plays < MAX_PLAYS {
            if self.work > self.values.style.work {
                return self.values.play_greedily(fight, watch);
            }
            let plan = self.plan(fight, side, key)?;
            for step in plan.steps() {
                let Some(action) = self.search.action(fight, side, step) else { return Ok(()) };
                self.values.apply(fight, action, step.variant.into())?;
                watch(fight);
                if fight.to_act().is_none() || fight.board().tick() != tick {
                    return Ok(());
                }
                (key, plays) = (fight.key(side), plays + 1);
                if key != step.expected {
                    continue 'planning;
                }
            }
            if plan.is_whole_turn() {
                break;
            }
        }
        Ok(())
    }

    fn plan(&mut self, fight: &Fight<'g>, side: Side, key: u64) -> Result<Plan, Error> {
        let plan = self.plans.get(key).map_or_else(|| self.search.plan(fight, side, key), Ok)?;
        self.plans.insert(key, plan);
        self.work = self.work.saturating_add(plan.work);
        Ok(plan)
    }
}
