//! The player. It tries orders of its plays in imagination, and follows the one with the best
//! outlook for as long as the fight goes as it imagined.

mod memory;
mod outlook;
mod search;

use memory::Memory;
pub use outlook::appraise;
use outlook::play_by_habit;
use search::{Plan, Search};

use crate::fight::{Fight, UnitId};
use crate::program::Program;

/// A turn with more plays than this is an endless combo, and is ended.
const MOST_PLAYS: usize = 60;
/// How many effects it imagines in one fight. After that it plays by habit.
const THOUGHT: u32 = 1_000_000;

pub struct Player<'p> {
    search: Search<'p>,
    plans: Memory<Plan>,
    thought: u32,
}

impl<'p> Player<'p> {
    pub fn new(program: &'p Program) -> Self {
        Self { search: Search::new(program), plans: Memory::new(1 << 14), thought: 0 }
    }

    /// Plays every hero of a fight that has started, to its end.
    pub fn play_out(&mut self, fight: &mut Fight<'p>) {
        self.thought = 0;
        while let Some(hero) = fight.advance(2 * fight.program.settings.turn_limit) {
            self.take_turn(fight, hero);
            fight.end_turn(hero);
        }
    }

    fn take_turn(&mut self, fight: &mut Fight<'p>, hero: UnitId) {
        let mut plays = 0;
        while plays < MOST_PLAYS && fight.can_act(hero) {
            if self.thought > THOUGHT {
                return play_by_habit(fight, hero);
            }
            let plan = self.plan(fight, hero);
            let mut steps = plan.steps();
            let went_as_imagined = steps.all(|(choice, expected)| {
                plays += 1;
                fight.can_act(hero)
                    && fight.play(hero, choice)
                    && self.search.look_at(fight, hero) == expected
            });
            if went_as_imagined && plan.is_whole_turn() {
                return;
            }
        }
    }

    fn plan(&mut self, fight: &mut Fight<'p>, hero: UnitId) -> Plan {
        let key = self.search.look_at(fight, hero);
        let plan = match self.plans.recall(key).map_or_else(|| self.search.plan(hero), Ok) {
            Ok(plan) => plan,
            Err(runaway) => {
                fight.runaway = Some(runaway);
                return Plan::default();
            }
        };
        self.plans.keep(key, plan);
        self.thought = self.thought.saturating_add(plan.thought);
        plan
    }
}
