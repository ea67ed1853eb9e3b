//! Reads a fight: selectors, filters, values, conditions, and the rules that apply at a moment.
//! Nothing here changes the state, though a read may use luck or ask a question.

mod attacks;
mod choices;
mod filters;
mod modifiers;
mod prices;
mod rules;
mod selectors;
mod values;

pub use attacks::check_attack;
pub use modifiers::{Adjusted, Adjustments, Met, adjust};
pub use prices::price;
pub use rules::{Audience, Found, Search};

use cardc_program::Period;

use crate::context::Context;
use crate::game::Game;
use crate::run::{Answers, Flow, Run};
use crate::state::{Counter, State, Tallies, address};

pub struct Query<'a, 'r, 'g> {
    pub game: &'g Game,
    pub state: &'a State<'g>,
    pub run: &'a mut Run<'r>,
}

/// Reads a fight from outside any action, with a copy of its luck. `None` if a limit is reached.
#[inline]
pub fn peek<'g, T>(
    state: &State<'g>,
    read: impl FnOnce(&mut Query<'_, '_, 'g>) -> Flow<T>,
) -> Option<T> {
    let mut run = Run::new(state.luck.clone(), Tallies::default(), Answers::Any);
    read(&mut Query { game: state.game, state, run: &mut run }).ok()
}

/// The counter of a node that limits something, for the object and rule that the program is on.
pub fn counter<T>(node: &T, period: Period, context: &Context) -> Counter {
    let serial = if period == Period::Effect { context.run } else { context.serial };
    Counter { holder: context.holder, serial, site: address(node), period }
}
