//! Visits every node of a program, so that a reader need only match the nodes that it is about.

use crate::id::{EntryId, FieldId, Id, IdKind, ResourceId, SignalId, StatusId, TagId, ZoneId};
use crate::tree::*;

/// Any piece of a program.
pub trait Walk {
    /// Calls `visit` on the outermost nodes: the piece itself, if it is one.
    fn nodes<'a>(&'a self, visit: &mut dyn FnMut(Node<'a>));

    fn nodes_mut(&mut self, visit: &mut dyn FnMut(NodeMut<'_>));

    /// Calls `visit` on every node, each before those inside it.
    fn walk<'a>(&'a self, visit: &mut dyn FnMut(Node<'a>)) {
        self.nodes(&mut |node| node.walk(visit));
    }

    /// The same, and it goes on into each node as `visit` left it.
    fn walk_mut(&mut self, visit: &mut dyn FnMut(NodeMut<'_>)) {
        self.nodes_mut(&mut |node| node.walk(visit));
    }

    /// Whether some node passes a test.
    fn contains_node<'a>(&'a self, test: &mut dyn FnMut(Node<'a>) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |node| found = found || test(node));
        found
    }
}

/// Implements `Walk` from a list of each type's shapes. They are patterns with no `..`, so a new
/// variant or field does not compile until it is listed.
macro_rules! walk {
    (
        nodes { $($node:ident { $($shape:pat => [$($part:ident),*],)* })* }
        groups { $($group:ident { $($group_shape:pat => [$($group_part:ident),*],)* })* }
        ids { $($kind:ident $id:ident,)* }
    ) => {
        /// One node of a program.
        #[derive(Debug, Clone, Copy)]
        pub enum Node<'a> {
            $($node(&'a $node),)*
            Id(IdKind, &'a Id),
        }

        /// One node of a program, to change.
        #[derive(Debug)]
        pub enum NodeMut<'a> {
            $($node(&'a mut $node),)*
            Id(IdKind, &'a mut Id),
        }

        impl<'a> Node<'a> {
            /// Calls `visit` on the nodes directly inside this one.
            pub fn children(self, visit: &mut dyn FnMut(Node<'a>)) {
                match self {
                    $(Self::$node(node) => match node {
                        $($shape => { $($part.nodes(visit);)* })*
                    },)*
                    Self::Id(..) => {}
                }
            }
        }

        impl NodeMut<'_> {
            /// Calls `visit` on the nodes directly inside this one.
            pub fn children(self, visit: &mut dyn FnMut(NodeMut<'_>)) {
                match self {
                    $(Self::$node(node) => match node {
                        $($shape => { $($part.nodes_mut(visit);)* })*
                    },)*
                    Self::Id(..) => {}
                }
            }

            fn reborrow(&mut self) -> NodeMut<'_> {
                match self {
                    $(Self::$node(node) => NodeMut::$node(node),)*
                    Self::Id(kind, id) => NodeMut::Id(*kind, id),
                }
            }
        }

        $(impl Walk for $node {
            fn nodes<'a>(&'a self, visit: &mut dyn FnMut(Node<'a>)) {
                visit(Node::$node(self));
            }

            fn nodes_mut(&mut self, visit: &mut dyn FnMut(NodeMut<'_>)) {
                visit(NodeMut::$node(self));
            }
        })*

        $(impl Walk for $group {
            fn nodes<'a>(&'a self, visit: &mut dyn FnMut(Node<'a>)) {
                match self {
                    $($group_shape => { $($group_part.nodes(visit);)* })*
                }
            }

            fn nodes_mut(&mut self, visit: &mut dyn FnMut(NodeMut<'_>)) {
                match self {
                    $($group_shape => { $($group_part.nodes_mut(visit);)* })*
                }
            }
        })*

        $(impl Walk for $id {
            fn nodes<'a>(&'a self, visit: &mut dyn FnMut(Node<'a>)) {
                visit(Node::Id(IdKind::$kind, &self.0));
            }

            fn nodes_mut(&mut self, visit: &mut dyn FnMut(NodeMut<'_>)) {
                visit(NodeMut::Id(IdKind::$kind, &mut self.0));
            }
        })*
    };
}

walk! {
    nodes {
        Effect {
            Effect::Do(action) => [action],
            Effect::Rule(rule) => [rule],
            Effect::If { test, then, otherwise } => [test, then, otherwise],
            Effect::Repeat { times, effects } => [times, effects],
            Effect::While { test, effects } => [test, effects],
            Effect::ForEach { of, effects } => [of, effects],
            Effect::As { who, effects } => [who, effects],
            Effect::Choose { options, count, by: _ } => [count, options],
            Effect::May { effects } => [effects],
            Effect::Later { turns, effects } => [turns, effects],
            Effect::Limited { times, per: _, effects } => [times, effects],
            Effect::Bind { what, slot: _ } => [what],
            Effect::Let { slot: _, value } => [value],
            Effect::Require(test) => [test],
            Effect::From { origin: _, effects } => [effects],
            Effect::Opaque { text: _ } => [],
        }
        Action {
            Action::Damage { to, amount, pierce } => [to, amount, pierce],
            Action::Scatter { among, amount } => [among, amount],
            Action::LoseHp { who, amount } => [who, amount],
            Action::Heal { who, amount } => [who, amount],
            Action::Destroy { what } => [what],
            Action::Revive { who, hp } => [who, hp],
            Action::Change { of, stat, operation: _, amount, ceiling, lasts } =>
                [of, stat, amount, ceiling, lasts],
            Action::Cleanse { who, which: _, count } => [who, count],
            Action::Draw { who, count } => [who, count],
            Action::Move { what, to, at: _, owner } => [what, to, owner],
            Action::Swap { first, second } => [first, second],
            Action::Shuffle { zone, of } => [zone, of],
            Action::Create { what, count, to, at: _, owner, stats } =>
                [what, count, to, owner, stats],
            Action::Transform { what, into } => [what, into],
            Action::Upgrade { what } => [what],
            Action::Reveal { what } => [what],
            Action::Play { what, at, pays: _ } => [what, at],
            Action::Grant { to, rule, lasts } => [to, rule, lasts],
            Action::Reset { what } => [what],
            Action::Signal { name, about, amount } => [name, about, amount],
            Action::EndTurn | Action::EndFight(_) => [],
        }
        Rule {
            Rule { kind, only_if, limits, scope } => [kind, only_if, limits, scope],
        }
        Modifier {
            Modifier::Amount { of, stage: _, by } => [of, by],
            Modifier::Stat { of, stat, by } => [of, stat, by],
            Modifier::Flag { of, flag: _, off: _ } => [of],
            Modifier::Replace { event, with } => [event, with],
            Modifier::Redirect { event, to } => [event, to],
            Modifier::Absorb { before } => [before],
        }
        Pattern {
            Pattern { kind, subject, actor, source, cause } =>
                [kind, subject, actor, source, cause],
        }
        Selector {
            Selector::You | Selector::This | Selector::Target | Selector::Ally => [],
            Selector::It | Selector::Each | Selector::Candidate | Selector::Bound(_) => [],
            Selector::Subject | Selector::Actor | Selector::Source | Selector::Blank => [],
            Selector::Units(_) | Selector::Heroes(_) | Selector::Fallen(_) => [],
            Selector::In { zone, of } => [zone, of],
            Selector::Entry(entry) => [entry],
            Selector::Pool(tag) => [tag],
            Selector::Past { event, period: _ } => [event],
            Selector::OwnerOf(of) | Selector::Beside(of) => [of],
            Selector::Where { from, filter } => [from, filter],
            Selector::Some { from, pick, count } => [from, pick, count],
            Selector::Union(each) => [each],
        }
        Filter {
            Filter::Is(selector) => [selector],
            Filter::Entry(entry) => [entry],
            Filter::Tag(tag) => [tag],
            Filter::Flag(_) | Filter::Upgraded | Filter::Team(_) | Filter::IntendsDamage => [],
            Filter::In(zone) => [zone],
            Filter::Test(test) => [test],
            Filter::Not(filter) => [filter],
            Filter::All(each) | Filter::Any(each) => [each],
        }
        Value {
            Value::Number(_) | Value::Paid | Value::ThatMuch | Value::Variable(_) => [],
            Value::Turn => [],
            Value::Stat { of, stat } => [of, stat],
            Value::Count(of) | Value::Distinct(of) | Value::Statuses { of, which: _ } => [of],
            Value::Past { event, period: _, measure: _ } => [event],
            Value::Roll { min, max } => [min, max],
            Value::Dice { count, sides, highest, lowest } => [count, sides, highest, lowest],
            Value::Sum(each) | Value::Product(each) | Value::Min(each) | Value::Max(each) => [each],
            Value::Quotient { of, by } => [of, by],
            Value::Rationed { value, total, per: _ } => [value, total],
        }
        Condition {
            Condition::Compare { left, is: _, right } => [left, right],
            Condition::Exists(what) => [what],
            Condition::Is { what, filter } => [what, filter],
            Condition::Did | Condition::Killed | Condition::YourTurn => [],
            Condition::Chance(percent) => [percent],
            Condition::Not(test) => [test],
            Condition::All(each) | Condition::Any(each) => [each],
        }
        Stat {
            Stat::Hp | Stat::MaxHp | Stat::Cost | Stat::Speed | Stat::Power | Stat::Phase => [],
            Stat::Repeats | Stat::Firings | Stat::TurnDraw => [],
            Stat::Status(status) | Stat::Cap(status) => [status],
            Stat::Resource(resource) => [resource],
            Stat::Field(field) => [field],
        }
        Zone {
            Zone::Hand | Zone::Draw | Zone::Discard | Zone::Exhaust | Zone::Board => [],
            Zone::Carried | Zone::Playing | Zone::Deck | Zone::Gone => [],
            Zone::Declared(zone) => [zone],
        }
    }
    groups {
        Program {
            Program(effects) => [effects],
        }
        Duration {
            Duration::Effect | Duration::ThisTurn | Duration::Round | Duration::Fight | Duration::Run => [],
            Duration::Turns(turns) => [turns],
            Duration::Until(event) => [event],
        }
        Pierce {
            Pierce { stacks, statuses } => [stacks, statuses],
        }
        StatValue {
            StatValue { stat, value } => [stat, value],
        }
        Pick {
            Pick::Chosen(_) | Pick::UpTo(_) | Pick::Random | Pick::First | Pick::Last => [],
            Pick::Least(value) | Pick::Most(value) => [value],
        }
        RuleKind {
            RuleKind::Trigger { on, effects } => [on, effects],
            RuleKind::Modifier(modifier) => [modifier],
        }
        Scope {
            Scope::In(zone) => [zone],
            Scope::Anywhere => [],
        }
        Limit {
            Limit::AtMost { times, per: _ } => [times],
            Limit::Every { nth, per: _ } => [nth],
            Limit::EveryPoints(points) => [points],
        }
        Adjustment {
            Adjustment::Set(value) | Adjustment::AtMost(value) | Adjustment::AtLeast(value) =>
                [value],
            Adjustment::Add { amount, floor } | Adjustment::Percent { amount, floor } =>
                [amount, floor],
        }
        Cause {
            Cause::Attack => [],
            Cause::Status(status) => [status],
        }
        EventKind {
            EventKind::FightStart | EventKind::FightEnd | EventKind::SideStart => [],
            EventKind::TurnStart | EventKind::TurnReady | EventKind::TurnEnd => [],
            EventKind::Play | EventKind::Use | EventKind::Draw | EventKind::Retain => [],
            EventKind::Shuffle | EventKind::Transform | EventKind::Upgrade => [],
            EventKind::Reveal | EventKind::Damage | EventKind::HpLoss | EventKind::Heal => [],
            EventKind::Dying | EventKind::Death => [],
            EventKind::Announce | EventKind::Attack | EventKind::AttackEnd => [],
            EventKind::Move { from, to } => [from, to],
            EventKind::Create { to } => [to],
            EventKind::Gain(stats) | EventKind::Lose(stats) | EventKind::Deplete(stats) => [stats],
            EventKind::Signal(name) => [name],
        }
        Stats {
            Stats::One(stat) => [stat],
            Stats::Statuses(_) => [],
        }
    }
    ids {
        Entry EntryId,
        Status StatusId,
        Resource ResourceId,
        Field FieldId,
        Zone ZoneId,
        Tag TagId,
        Signal SignalId,
    }
}

impl<'a> Node<'a> {
    /// Calls `visit` on this node, and then on every node inside it.
    pub fn walk(self, visit: &mut dyn FnMut(Node<'a>)) {
        visit(self);
        self.children(&mut |child| child.walk(visit));
    }
}

impl NodeMut<'_> {
    /// Calls `visit` on this node, and then on every node inside it.
    pub fn walk(mut self, visit: &mut dyn FnMut(NodeMut<'_>)) {
        visit(self.reborrow());
        self.children(&mut |child| child.walk(visit));
    }
}

impl<T: Walk> Walk for [T] {
    fn nodes<'a>(&'a self, visit: &mut dyn FnMut(Node<'a>)) {
        self.iter().for_each(|piece| piece.nodes(visit));
    }

    fn nodes_mut(&mut self, visit: &mut dyn FnMut(NodeMut<'_>)) {
        self.iter_mut().for_each(|piece| piece.nodes_mut(visit));
    }
}

impl<T: Walk> Walk for Vec<T> {
    fn nodes<'a>(&'a self, visit: &mut dyn FnMut(Node<'a>)) {
        self.as_slice().nodes(visit);
    }

    fn nodes_mut(&mut self, visit: &mut dyn FnMut(NodeMut<'_>)) {
        self.as_mut_slice().nodes_mut(visit);
    }
}

impl<T: Walk> Walk for Option<T> {
    fn nodes<'a>(&'a self, visit: &mut dyn FnMut(Node<'a>)) {
        self.as_slice().nodes(visit);
    }

    fn nodes_mut(&mut self, visit: &mut dyn FnMut(NodeMut<'_>)) {
        self.as_mut_slice().nodes_mut(visit);
    }
}

impl<T: Walk> Walk for Box<T> {
    fn nodes<'a>(&'a self, visit: &mut dyn FnMut(Node<'a>)) {
        T::nodes(self, visit);
    }

    fn nodes_mut(&mut self, visit: &mut dyn FnMut(NodeMut<'_>)) {
        T::nodes_mut(self, visit);
    }
}
