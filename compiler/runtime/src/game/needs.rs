//! What a game's programs ask of a fight. It keeps nothing else, so it stays small and quick.

use cardc_program::{Action, Duration, Modifier, Node, Period, Selector, Stat, Value, Walk, Zone};

use super::prepared::PreparedStatus;
use crate::content::Content;
use crate::hooks::{Hook, Hooks, Kind};

#[derive(Debug, Clone, Default)]
pub struct Needs {
    /// By `Period`, the triggers' hooks of the events that must be remembered for that long.
    pub history: [Hooks; 5],
    /// All of those together.
    pub any_history: Hooks,
    /// Whether the objects of past events are selected, and not only counted.
    pub past_objects: bool,
    /// Whether anything can bring more units to the board.
    pub summons: bool,
    /// Whether the run's deck is read or changed.
    pub deck: bool,
    /// The hooks of statuses that a unit can have through a modifier, without gaining a stack.
    pub hooks: Hooks,
}

pub fn needs(content: &Content, statuses: &[PreparedStatus]) -> Needs {
    let summons = content.entries.iter().any(|it| it.played_to == Some(Zone::Board));
    let mut needs = Needs { summons, ..Needs::default() };
    let programs = content.entries.iter().map(|it| &it.program);
    for program in programs.chain(content.statuses.iter().map(|it| &it.program)) {
        program.walk(&mut |node| match node {
            Node::Value(Value::Past { event, period, .. })
            | Node::Selector(Selector::Past { event, period }) => {
                let hook = Hook::trigger(Kind::of(&event.kind));
                needs.history[*period as usize].add(hook);
                needs.any_history.add(hook);
                needs.past_objects |= matches!(node, Node::Selector(_));
            }
            Node::Zone(Zone::Deck) | Node::Action(Action::Change { lasts: Duration::Run, .. }) => {
                needs.deck = true;
            }
            Node::Zone(Zone::Board) | Node::Action(Action::Revive { .. }) => needs.summons = true,
            Node::Modifier(Modifier::Stat { stat: Stat::Status(status), .. }) => {
                needs.hooks.add_all(statuses[status.index()].hooks);
            }
            _ => {}
        });
    }
    needs
}

impl Needs {
    /// Whether an event is still asked about, this many sides' turns later.
    pub fn remembers(&self, kind: Kind, age: u32) -> bool {
        let over = |period: Period| self.history[period as usize].has(Hook::trigger(kind));
        over(Period::Fight)
            || (age == 0 && over(Period::Turn))
            || (age <= 1 && over(Period::Round))
            || (age <= 2 && over(Period::LastTurn))
    }
}
