//! Which effects can change places without changing what happens.
//!
//! It takes account of the rules of every status and of `[combat]`, and of those in the text
//! itself. It leaves out relics and other cards, or one new relic would tell most cards apart.

mod footprint;
mod survey;

use std::mem::{Discriminant, discriminant};

use cardc_model::{Entry, Game};
use cardc_program::{
    Action, Condition, Effect, EventKind, Modifier, Node, Program, Rule, RuleKind, Selector, Stat,
    StatusId, Value, Walk,
};

pub use self::footprint::Footprint;
use self::survey::Survey;
use super::programs::Programs;
use super::standing::events_of;

/// The rules that may be in force whenever anything is played.
pub struct Background<'a> {
    pub game: &'a Game,
    /// Each with the place of its status, if it has one.
    rules: Vec<(Option<usize>, Rule)>,
    /// The places in `rules` of those that hear each sort of event.
    hearing: Vec<(Discriminant<EventKind>, Vec<usize>)>,
    /// The places of the statuses that absorb damage.
    absorbers: Vec<usize>,
}

/// The same, with what one text adds.
pub struct Order<'t> {
    pub background: &'t Background<'t>,
    rules: Vec<&'t Rule>,
    /// The statuses that it reads of other units, which may be dead by then.
    read_of_others: Vec<&'t StatusId>,
    /// It speaks of what an earlier action did, as "that much" does.
    pub looks_back: bool,
    /// It is a card's, so that its target is settled before it starts.
    is_aimed: bool,
}

impl<'a> Background<'a> {
    pub fn of(game: &'a Game) -> Self {
        let statuses = game.all("status").iter().enumerate().map(|(at, it)| (Some(at), it));
        let mut background =
            Self { game, rules: Vec::new(), hearing: Vec::new(), absorbers: Vec::new() };
        for (status, entry) in statuses.chain(game.all("combat").iter().map(|it| (None, it))) {
            for text in Programs::of(game, entry).iter().flat_map(|programs| &programs.texts) {
                text.meaning.program.walk(&mut |node| {
                    if let Node::Rule(rule) = node {
                        background.add(status, rule);
                    }
                });
            }
        }
        background
    }

    fn add(&mut self, status: Option<usize>, rule: &Rule) {
        if matches!(rule.kind, RuleKind::Modifier(Modifier::Absorb { .. })) {
            return self.absorbers.extend(status);
        }
        for sort in events_of(rule).iter().map(|pattern| discriminant(&pattern.kind)) {
            match self.hearing.iter_mut().find(|(known, _)| *known == sort) {
                Some((_, places)) => places.push(self.rules.len()),
                None => self.hearing.push((sort, vec![self.rules.len()])),
            }
        }
        self.rules.push((status, rule.clone()));
    }

    fn place(&self, status: &StatusId) -> usize {
        let by_id = |entry: &Entry| entry.id.as_str().cmp(status.as_str());
        self.game.all("status").binary_search_by(by_id).unwrap_or_else(|at| at)
    }
}

impl<'t> Order<'t> {
    pub fn new(background: &'t Background<'t>, program: &'t Program, is_aimed: bool) -> Self {
        let (rules, read_of_others) = (Vec::new(), Vec::new());
        let mut order = Self { background, rules, read_of_others, looks_back: false, is_aimed };
        program.walk(&mut |node| match node {
            Node::Rule(rule) => order.rules.push(rule),
            Node::Value(Value::Stat { of, stat: Stat::Status(status) })
                if **of != Selector::You =>
            {
                order.read_of_others.push(status);
            }
            _ => order.looks_back |= looks_back(node),
        });
        order
    }

    /// Those of a list of effects. `is_top` says that it is the text's own list of sentences.
    pub fn footprints(&self, effects: &[Effect], is_top: bool) -> Vec<Footprint> {
        let of_effect = |effect| Survey::of(self, effect, is_top && self.is_aimed);
        let mut footprints: Vec<_> = effects.iter().map(of_effect).collect();
        for (at, effect) in effects.iter().enumerate().filter(|_| self.looks_back) {
            if effect.contains_node(&mut looks_back) {
                let source = effects[..at].iter().rposition(|earlier| settles(earlier, effect));
                footprints[source.unwrap_or(0)..=at].fill(Footprint::EVERYTHING);
            }
        }
        footprints
    }
}

/// Gives each item the earliest round in which it can happen. Sorting each round then gives one
/// order to all the lists that differ only in swaps which change nothing.
pub fn rounds<T>(items: &[T], must_follow: impl Fn(&T, &T) -> bool) -> Vec<usize> {
    let mut rounds = Vec::with_capacity(items.len());
    for item in items {
        let earlier = items.iter().zip(&rounds).filter(|(earlier, _)| must_follow(item, earlier));
        rounds.push(earlier.map(|(_, round)| round + 1).max().unwrap_or(0));
    }
    rounds
}

fn looks_back(node: Node<'_>) -> bool {
    matches!(
        node,
        Node::Value(Value::ThatMuch | Value::Variable(_))
            | Node::Selector(Selector::It | Selector::Bound(_))
            | Node::Condition(Condition::Did | Condition::Killed)
    )
}

/// Whether an effect is sure to set all that a later one looks back at.
fn settles(effect: &Effect, later: &Effect) -> bool {
    let uses_slots = later.contains_node(&mut |node| {
        matches!(node, Node::Value(Value::Variable(_)) | Node::Selector(Selector::Bound(_)))
    });
    let asks_of_kill =
        later.contains_node(&mut |node| matches!(node, Node::Condition(Condition::Killed)));
    match effect {
        _ if uses_slots => false,
        Effect::From { effects, .. } => effects.iter().any(|inner| settles(inner, later)),
        Effect::Do(Action::Damage { .. }) => true,
        Effect::Do(Action::Change { .. } | Action::Heal { .. } | Action::Draw { .. }) => {
            !asks_of_kill
        }
        _ => false,
    }
}
