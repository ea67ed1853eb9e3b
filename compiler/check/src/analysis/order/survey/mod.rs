//! Works out the footprint of an effect, with those of all the rules that it can set off.

mod events;
mod operands;

use cardc_program::{
    Action, Condition, Effect, EventKind, Filter, Flag, Modifier, Node, Operation, Polarity, Rule,
    RuleKind, Selector, Stat, Stats, Team, Value, Walk, Zone,
};

use super::Order;
use super::footprint::{Footprint, Part, Sides};

pub struct Survey<'o> {
    order: &'o Order<'o>,
    footprint: Footprint,
    /// The rules that have been gone into, by address and holder.
    seen: Vec<(usize, Sides)>,
}

#[derive(Clone, Copy)]
struct Viewpoint {
    you: Sides,
    is_aimed: bool,
    /// The place of the status whose rules it is in.
    status: Option<usize>,
    may_attack: bool,
}

/// Something that an action may bring about.
#[derive(Clone, Copy)]
struct Event<'e> {
    kind: &'e EventKind,
    subject: Sides,
    by: Viewpoint,
    /// Only what changes its amount hears it.
    is_for_modifiers: bool,
}

impl<'o> Survey<'o> {
    pub fn of(order: &'o Order<'o>, effect: &Effect, is_aimed: bool) -> Footprint {
        let mut survey = Self { order, footprint: Footprint::default(), seen: Vec::new() };
        let view = Viewpoint { you: Sides::OWN, is_aimed, status: None, may_attack: true };
        survey.node(Node::Effect(effect), view);
        survey.footprint
    }

    fn node(&mut self, node: Node<'_>, mut view: Viewpoint) {
        match node {
            Node::Effect(effect) => view = self.effect(effect, view),
            Node::Action(action) => {
                self.action(action, view);
                if let Action::Grant { to, rule, lasts } = action {
                    self.node(Node::Selector(to), view);
                    lasts.nodes(&mut |inner| self.node(inner, view));
                    return self.node(Node::Rule(rule), Viewpoint { you: sides(to, view), ..view });
                }
            }
            // What a card is, such as Retain, does not depend on where the text says so.
            Node::Rule(rule) if rule.scope.is_some() => return,
            Node::Rule(rule) => {
                self.give(rule);
                view = Viewpoint { is_aimed: false, may_attack: false, ..view };
            }
            Node::Selector(selector) => self.selector(selector, view),
            Node::Value(value) => self.value(value, view),
            Node::Condition(Condition::Exists(what)) => self.read_presence(what, view),
            Node::Condition(Condition::Is { what, .. }) => {
                self.read_presence(what, view);
                if *what == Selector::Ally {
                    self.footprint.write(Part::Line, view.you);
                }
            }
            Node::Filter(
                Filter::Flag(_) | Filter::Upgraded | Filter::In(_) | Filter::IntendsDamage,
            ) => {
                [Part::Cards, Part::Line]
                    .into_iter()
                    .for_each(|it| self.footprint.read(it, Sides::BOTH));
            }
            Node::Condition(_) | Node::Filter(_) | Node::Modifier(_) | Node::Pattern(_) => {}
            Node::Stat(_) | Node::Zone(_) | Node::Id(..) => return,
        }
        node.children(&mut |child| self.node(child, view));
    }

    /// Returns the viewpoint of what is inside it.
    fn effect(&mut self, effect: &Effect, view: Viewpoint) -> Viewpoint {
        match effect {
            Effect::As { who, .. } => {
                self.read_presence(who, view);
                Viewpoint { you: view.you.union(sides(who, view)), ..view }
            }
            Effect::ForEach { of, .. } => {
                self.read_presence(of, view);
                view
            }
            Effect::Later { .. } => Viewpoint { is_aimed: false, ..view },
            Effect::Do(_)
            | Effect::Rule(_)
            | Effect::If { .. }
            | Effect::Repeat { .. }
            | Effect::While { .. }
            | Effect::Choose { .. }
            | Effect::May { .. }
            | Effect::Limited { .. }
            | Effect::Bind { .. }
            | Effect::Let { .. }
            | Effect::Require(_)
            | Effect::From { .. }
            | Effect::Opaque { .. } => view,
        }
    }

    fn action(&mut self, action: &Action, view: Viewpoint) {
        match action {
            Action::Damage { to, pierce, .. } => {
                let victim = sides(to, view);
                if pierce.is_some() {
                    self.footprint.read(Part::Absorbed, victim);
                }
                self.footprint.read(Part::Power, view.you);
                self.absorb(victim, view);
                self.happen(&EventKind::Damage, victim, view);
                self.hurt(to, view);
            }
            Action::LoseHp { who, .. } => {
                let (by, subject) = (Viewpoint { may_attack: false, ..view }, sides(who, view));
                self.tell(Event { kind: &EventKind::Damage, subject, by, is_for_modifiers: true });
                self.hurt(who, by);
            }
            Action::Heal { who, .. } => {
                self.footprint.raise(Part::Hp, sides(who, view));
                self.happen(&EventKind::Heal, sides(who, view), view);
            }
            Action::Change { of, stat, operation, amount, ceiling, .. } => {
                let may_be_negative = amount.contains_node(
                    &mut |node| matches!(node, Node::Value(Value::Number(number)) if *number < 0.0),
                );
                let (rises, falls) = match operation {
                    Operation::Add => (true, may_be_negative),
                    Operation::Remove => (false, true),
                    Operation::Spend | Operation::Set | Operation::Multiply => (true, true),
                };
                self.change(stat, sides(of, view), rises, falls || ceiling.is_some(), view);
            }
            Action::Cleanse { who, .. } => {
                for status in self.order.background.game.all("status") {
                    self.change(
                        &Stat::status(status.id.as_str()),
                        sides(who, view),
                        true,
                        true,
                        view,
                    );
                }
            }
            Action::Draw { who, .. } => {
                let by = Viewpoint { you: sides(who, view), ..view };
                self.move_cards(&[EventKind::Draw, EventKind::Shuffle], by);
            }
            Action::Move { to: Zone::Board, .. } | Action::Create { to: Zone::Board, .. } => {
                self.footprint = Footprint::EVERYTHING;
            }
            Action::Move { what, to, owner, .. } => {
                let you = if owner.is_some() { Sides::BOTH } else { sides(what, view) };
                let moved = EventKind::Move { from: None, to: Some(to.clone()) };
                self.move_cards(&[moved], Viewpoint { you, ..view });
            }
            // A side with no hero gives the cards to the other.
            Action::Create { to, .. } => {
                let made = EventKind::Create { to: Some(to.clone()) };
                self.move_cards(&[made], Viewpoint { you: Sides::BOTH, ..view });
            }
            Action::Shuffle { of, .. } => {
                self.move_cards(&[EventKind::Shuffle], Viewpoint { you: sides(of, view), ..view });
            }
            Action::Reveal { what } => {
                self.move_cards(&[EventKind::Reveal], Viewpoint { you: sides(what, view), ..view });
            }
            Action::Signal { name, about, .. } => {
                self.happen(&EventKind::Signal(name.clone()), sides(about, view), view);
            }
            Action::Grant { .. } | Action::EndTurn => {}
            // These change who is there, or whose rules apply.
            Action::Destroy { .. }
            | Action::Scatter { .. }
            | Action::Revive { .. }
            | Action::Swap { .. }
            | Action::Transform { .. }
            | Action::Upgrade { .. }
            | Action::Play { .. }
            | Action::Reset { .. }
            | Action::EndFight(_) => self.footprint = Footprint::EVERYTHING,
        }
    }

    fn absorb(&mut self, victim: Sides, view: Viewpoint) {
        let background = self.order.background;
        self.footprint.lower(Part::Absorbed, victim);
        for &status in &background.absorbers {
            self.footprint.read(Part::Status(status), victim);
        }
        let any = || Stats::Statuses(Polarity::Both);
        self.happen(&EventKind::Lose(any()), victim, view);
        self.happen(&EventKind::Deplete(any()), victim, view);
    }

    fn hurt(&mut self, who: &Selector, view: Viewpoint) {
        let victim = sides(who, view);
        self.footprint.lower(Part::Hp, victim);
        if *who != Selector::Target {
            self.footprint.lower(Part::Line, victim);
        }
        for kind in [EventKind::HpLoss, EventKind::Dying, EventKind::Death] {
            self.happen(&kind, victim, view);
        }
    }

    fn change(&mut self, stat: &Stat, of: Sides, rises: bool, falls: bool, view: Viewpoint) {
        let (background, part) = (self.order.background, self.part(stat));
        match stat {
            Stat::Hp => return self.footprint = Footprint::EVERYTHING,
            Stat::MaxHp => self.footprint.write(part, of),
            Stat::Status(status) if self.order.read_of_others.contains(&status) => {
                self.footprint.read(Part::Hp, of);
            }
            _ => {}
        }
        if let Part::Status(status) = part {
            let of_status = background.rules.iter().filter(|(holder, _)| *holder == Some(status));
            of_status.for_each(|(_, rule)| self.change_standing(rule));
        }
        let stats = || Stats::One(stat.clone());
        if rises {
            self.footprint.raise(part, of);
            self.happen(&EventKind::Gain(stats()), of, view);
        }
        if falls {
            self.footprint.lower(part, of);
            self.happen(&EventKind::Lose(stats()), of, view);
            self.happen(&EventKind::Deplete(stats()), of, view);
        }
    }

    fn move_cards(&mut self, events: &[EventKind], by: Viewpoint) {
        self.footprint.write(Part::Cards, by.you);
        events.iter().for_each(|kind| self.happen(kind, by.you, by));
    }

    fn give(&mut self, rule: &Rule) {
        self.footprint.raise(Part::Rules, Sides::BOTH);
        self.change_standing(rule);
    }

    /// What changes as a rule starts or stops applying, beside what it does to events.
    fn change_standing(&mut self, rule: &Rule) {
        let RuleKind::Modifier(modifier) = &rule.kind else { return };
        match modifier {
            Modifier::Stat { stat: Stat::Firings, .. }
            | Modifier::Flag { flag: Flag::Muted, .. } => {
                self.footprint = Footprint::EVERYTHING;
            }
            Modifier::Stat { stat, .. } => self.footprint.write(self.part(stat), Sides::BOTH),
            Modifier::Flag { flag: Flag::Taunts | Flag::Untargetable | Flag::Warded, .. } => {
                self.footprint.write(Part::Line, Sides::BOTH);
            }
            Modifier::Flag { flag: Flag::SkipsTurn, .. } => {}
            Modifier::Flag { .. } => self.footprint.write(Part::Cards, Sides::BOTH),
            Modifier::Amount { .. }
            | Modifier::Replace { .. }
            | Modifier::Redirect { .. }
            | Modifier::Absorb { .. } => {}
        }
    }

    fn part(&self, stat: &Stat) -> Part {
        match stat {
            Stat::Hp | Stat::MaxHp | Stat::Phase => Part::Hp,
            Stat::Status(status) | Stat::Cap(status) => {
                Part::Status(self.order.background.place(status))
            }
            Stat::Resource(_) => Part::Resources,
            Stat::Power => Part::Power,
            Stat::Cost
            | Stat::Speed
            | Stat::Repeats
            | Stat::Firings
            | Stat::TurnDraw
            | Stat::Field(_) => Part::Stats,
        }
    }
}

/// The sides of the objects that a selector may mean.
fn sides(selector: &Selector, view: Viewpoint) -> Sides {
    match selector {
        Selector::You | Selector::This | Selector::Ally => view.you,
        Selector::Target => view.you.team(Team::Other),
        Selector::Units(team) | Selector::Heroes(team) | Selector::Fallen(team) => {
            view.you.team(*team)
        }
        Selector::In { of: from, .. }
        | Selector::OwnerOf(from)
        | Selector::Beside(from)
        | Selector::Some { from, .. } => sides(from, view),
        Selector::Where { from, filter } => sides(from, view).common(passing(filter, view)),
        Selector::It
        | Selector::Each
        | Selector::Candidate
        | Selector::Bound(_)
        | Selector::Subject
        | Selector::Actor
        | Selector::Source
        | Selector::Entry(_)
        | Selector::Pool(_)
        | Selector::Blank
        | Selector::Past { .. }
        | Selector::Union(_) => Sides::BOTH,
    }
}

/// The sides of the objects that may pass a filter.
fn passing(filter: &Filter, view: Viewpoint) -> Sides {
    match filter {
        Filter::Is(selector) => sides(selector, view),
        Filter::Team(team) => view.you.team(*team),
        Filter::All(each) => {
            each.iter().map(|it| passing(it, view)).fold(Sides::BOTH, Sides::common)
        }
        Filter::Entry(_)
        | Filter::Tag(_)
        | Filter::Flag(_)
        | Filter::Upgraded
        | Filter::In(_)
        | Filter::IntendsDamage
        | Filter::Test(_)
        | Filter::Not(_)
        | Filter::Any(_) => Sides::BOTH,
    }
}
