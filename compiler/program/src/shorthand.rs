//! Short ways to write the commonest nodes, and questions about whole programs.

use crate::id::StatusId;
use crate::tree::*;
use crate::walk::{Node, NodeMut, Walk};

impl Program {
    /// Whether nothing in it is opaque.
    pub fn is_understood(&self) -> bool {
        !self.contains_node(&mut |node| matches!(node, Node::Effect(Effect::Opaque { .. })))
    }

    /// The same program with no `from` nodes, so that two which mean the same look the same.
    pub fn without_origins(mut self) -> Self {
        splice_origins(&mut self.0);
        self.walk_mut(&mut |node| {
            if let NodeMut::Effect(effect) = node {
                effect.lists_mut().into_iter().for_each(splice_origins);
            } else if let NodeMut::Rule(rule) = node {
                rule.effects_mut().into_iter().for_each(splice_origins);
            }
        });
        self
    }
}

fn splice_origins(list: &mut Vec<Effect>) {
    for effect in std::mem::take(list) {
        if let Effect::From { mut effects, .. } = effect {
            splice_origins(&mut effects);
            list.append(&mut effects);
        } else {
            list.push(effect);
        }
    }
}

impl Effect {
    /// The card has a flag, wherever it is.
    pub fn flag(flag: Flag) -> Self {
        let modifier = Modifier::Flag { of: Filter::Is(Selector::This), flag, off: false };
        Rule { scope: Some(Scope::Anywhere), ..modifier.into() }.into()
    }

    /// The lists of effects directly inside it, but for those of its rules.
    pub fn lists_mut(&mut self) -> Vec<&mut Vec<Self>> {
        match self {
            Self::If { then, otherwise, .. } => vec![then, otherwise],
            Self::Choose { options, .. } => options.iter_mut().collect(),
            Self::Repeat { effects, .. }
            | Self::While { effects, .. }
            | Self::ForEach { effects, .. }
            | Self::As { effects, .. }
            | Self::May { effects }
            | Self::Later { effects, .. }
            | Self::Limited { effects, .. }
            | Self::From { effects, .. } => vec![effects],
            Self::Do(_)
            | Self::Rule(_)
            | Self::Bind { .. }
            | Self::Let { .. }
            | Self::Require(_)
            | Self::Opaque { .. } => Vec::new(),
        }
    }
}

impl From<Action> for Effect {
    fn from(action: Action) -> Self {
        Self::Do(action)
    }
}

impl From<Rule> for Effect {
    fn from(rule: Rule) -> Self {
        Self::Rule(Box::new(rule))
    }
}

impl Action {
    pub fn damage(to: Selector, amount: impl Into<Value>) -> Self {
        Self::Damage { to, amount: amount.into(), pierce: None }
    }

    /// A change with no ceiling, for the rest of the fight.
    pub fn change(
        of: Selector,
        stat: Stat,
        operation: Operation,
        amount: impl Into<Value>,
    ) -> Self {
        let amount = amount.into();
        Self::Change { of, stat, operation, amount, ceiling: None, lasts: Duration::Fight }
    }

    /// Moves objects to the usual place in their owner's zone.
    pub fn move_to(what: Selector, to: Zone) -> Self {
        Self::Move { what, to, at: Position::Usual, owner: None }
    }

    /// Makes objects at the usual place in your zone.
    pub fn create(what: Selector, count: impl Into<Value>, to: Zone) -> Self {
        let count = count.into();
        Self::Create { what, count, to, at: Position::Usual, owner: None, stats: Vec::new() }
    }

    pub fn grant(to: Selector, rule: impl Into<Rule>, lasts: Duration) -> Self {
        Self::Grant { to, rule: Box::new(rule.into()), lasts }
    }
}

impl Rule {
    pub fn trigger(on: Pattern, effects: Vec<Effect>) -> Self {
        RuleKind::Trigger { on: vec![on], effects }.into()
    }

    /// What a trigger does, or what a modifier does in place of an event.
    pub fn effects_mut(&mut self) -> Option<&mut Vec<Effect>> {
        match &mut self.kind {
            RuleKind::Trigger { effects, .. }
            | RuleKind::Modifier(Modifier::Replace { with: effects, .. }) => Some(effects),
            RuleKind::Modifier(_) => None,
        }
    }
}

impl From<RuleKind> for Rule {
    fn from(kind: RuleKind) -> Self {
        Self { kind, only_if: None, limits: Vec::new(), scope: None }
    }
}

impl From<Modifier> for Rule {
    fn from(modifier: Modifier) -> Self {
        RuleKind::Modifier(modifier).into()
    }
}

impl From<EventKind> for Pattern {
    fn from(kind: EventKind) -> Self {
        Self { kind, subject: None, actor: None, source: None, cause: None }
    }
}

impl Pattern {
    /// The event happens to you.
    pub fn to_you(kind: EventKind) -> Self {
        Self { subject: Some(Filter::Is(Selector::You)), ..kind.into() }
    }

    /// You bring the event about.
    pub fn by_you(kind: EventKind) -> Self {
        Self { actor: Some(Filter::Is(Selector::You)), ..kind.into() }
    }
}

impl Selector {
    /// What is in one of your zones.
    pub fn your(zone: Zone) -> Self {
        Self::In { zone, of: Box::new(Self::You) }
    }

    pub fn only(self, filter: Filter) -> Self {
        Self::Where { from: Box::new(self), filter: Box::new(filter) }
    }

    pub fn except(self, others: Self) -> Self {
        self.only(Filter::Not(Box::new(Filter::Is(others))))
    }

    pub fn pick(self, pick: Pick, count: impl Into<Value>) -> Self {
        Self::Some { from: Box::new(self), pick, count: Box::new(count.into()) }
    }
}

impl Stat {
    pub fn status(status: impl Into<StatusId>) -> Self {
        Self::Status(status.into())
    }
}

impl Value {
    pub fn stat(of: Selector, stat: Stat) -> Self {
        Self::Stat { of: Box::new(of), stat }
    }

    pub fn count(of: Selector) -> Self {
        Self::Count(Box::new(of))
    }

    pub fn compare(self, is: Comparison, right: impl Into<Self>) -> Condition {
        Condition::Compare { left: self, is, right: right.into() }
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl Condition {
    pub fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }
}
