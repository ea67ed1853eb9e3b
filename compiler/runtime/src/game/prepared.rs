//! Entries and statuses, sorted into the parts that a fight uses at different moments.

use cardc_program::{
    Action, Adjustment, Condition, Effect, Filter, Flag, Modifier, Node, Pick, Program, Rule,
    RuleKind, Scope, Selector, Stat, Value, Walk,
};

use crate::content::{DeclaredZone, Entry, Form, Status};
use crate::hooks::{Hook, Hooks, Kind};
use crate::ids::EntryIndex;
use crate::layout::{Columns, ZoneIndex, column};
use crate::limits::NUMBER;
use crate::number::{add, whole};

#[derive(Debug, Clone)]
pub struct PreparedEntry {
    pub form: Form,
    /// What happens when it is played, or as the fight starts.
    pub effects: Vec<Effect>,
    pub requirements: Vec<Condition>,
    /// The rules that each of its objects has.
    pub rules: Vec<Rule>,
    /// The flags that it has unless a modifier says otherwise, as bits.
    flags: u16,
    /// Its numbers, by column.
    pub numbers: Vec<i32>,
    /// The column of the resource that pays for it, and whether it costs X.
    pub cost: Option<(usize, bool)>,
    pub played_to: Option<ZoneIndex>,
    /// The entry that it is an upgrade of.
    pub base: Option<EntryIndex>,
    /// Nothing of its own but its cost can stop it from being played.
    pub is_unconditional: bool,
    pub is_aimed: bool,
    /// It becomes a unit and chooses none, so a target says where it goes.
    pub is_placed: bool,
    /// Its program speaks of what is beside something.
    pub has_neighbours: bool,
    pub deals_damage: bool,
}

#[derive(Debug, Clone)]
pub struct PreparedStatus {
    pub rules: Vec<Rule>,
    pub hooks: Hooks,
    /// If it absorbs, the statuses that do so only after it.
    pub absorbs_before: Option<Vec<usize>>,
}

/// Whether the rules of what is in a zone apply.
pub fn is_active(zone: ZoneIndex, declared: &[DeclaredZone]) -> bool {
    matches!(zone, ZoneIndex::BOARD | ZoneIndex::CARRIED)
        || zone.declared().is_some_and(|at| declared[at].is_active)
}

impl PreparedEntry {
    pub fn new(entry: &Entry, columns: Columns, turn_draw: i32, zones: &[DeclaredZone]) -> Self {
        let Program(top) = entry.program.clone().without_origins();
        let flags = top.iter().filter_map(own_flag).fold(0, |all, flag| all | 1 << flag as u16);
        let played_to = entry.played_to.as_ref().map(ZoneIndex::of);
        let keeps_rules = matches!(entry.form, Form::Passive | Form::Unit)
            || flags & 1 << Flag::Unplayable as u16 != 0
            || played_to.is_some_and(|zone| is_active(zone, zones));
        let (mut effects, mut requirements, mut rules) = (Vec::new(), Vec::new(), Vec::new());
        let mut numbers = numbers(entry, columns, turn_draw);
        for (stat, stacks) in top.iter().filter_map(own_stacks) {
            numbers[columns.of(stat)] = add(numbers[columns.of(stat)], stacks);
        }
        for effect in
            top.into_iter().filter(|it| own_flag(it).is_none() && own_stacks(it).is_none())
        {
            match effect {
                Effect::Require(test) => requirements.push(test),
                Effect::Rule(rule) if keeps_rules || rule.scope.is_some() => rules.push(*rule),
                effect => effects.push(effect),
            }
        }
        let cost = entry.cost.as_ref();
        let chooses = effects.contains_node(&mut |node| {
            use Selector::{Some, Target};
            matches!(node, Node::Selector(Target | Some { pick: Pick::Chosen(_), .. }))
        });
        Self {
            is_placed: played_to == Some(ZoneIndex::BOARD) && !chooses,
            has_neighbours: (entry.program)
                .contains_node(&mut |node| matches!(node, Node::Selector(Selector::Beside(_)))),
            form: entry.form,
            is_unconditional: requirements.is_empty()
                && entry.uses.is_none()
                && entry.form != Form::Item
                && flags & 1 << Flag::Unplayable as u16 == 0
                && played_to.is_none_or(|zone| zone == ZoneIndex::GONE),
            is_aimed: effects
                .contains_node(&mut |node| matches!(node, Node::Selector(Selector::Target))),
            deals_damage: effects
                .contains_node(&mut |node| matches!(node, Node::Action(Action::Damage { .. }))),
            effects,
            requirements,
            rules,
            flags,
            numbers,
            cost: cost
                .map(|it| (columns.resources().start + it.resource.index(), it.amount.is_none())),
            played_to,
            base: None,
        }
    }

    #[inline]
    pub fn has(&self, flag: Flag) -> bool {
        self.flags & 1 << flag as u16 != 0
    }
}

/// A modifier that always applies, wherever its object is.
fn constant(effect: &Effect) -> Option<&Modifier> {
    let Effect::Rule(rule) = effect else { return None };
    let RuleKind::Modifier(modifier) = &rule.kind else { return None };
    let is_always =
        rule.scope == Some(Scope::Anywhere) && rule.only_if.is_none() && rule.limits.is_empty();
    is_always.then_some(modifier)
}

/// The flag that an effect gives its own object for good.
fn own_flag(effect: &Effect) -> Option<Flag> {
    match constant(effect)? {
        Modifier::Flag { of: Filter::Is(Selector::This), flag, off: false } => Some(*flag),
        _ => None,
    }
}

/// The stacks that an effect says its own object has. It starts with them, and so can lose them.
fn own_stacks(effect: &Effect) -> Option<(&Stat, i32)> {
    match constant(effect)? {
        Modifier::Stat {
            of: Filter::Is(Selector::This),
            stat: stat @ Stat::Status(_),
            by: Adjustment::Add { amount: Value::Number(stacks), .. },
        } if *stacks > 0.0 => Some((stat, whole(*stacks))),
        _ => None,
    }
}

fn numbers(entry: &Entry, columns: Columns, turn_draw: i32) -> Vec<i32> {
    let mut numbers = vec![0; columns.width()];
    // A unit's HP is rolled as it enters the fight. Until then, a filter sees the most.
    let hp = entry.hp.map_or(0, |(_, most)| most);
    numbers[column::HP] = hp;
    numbers[column::MAX_HP] = hp;
    numbers[column::COST] = entry.cost.as_ref().and_then(|cost| cost.amount).unwrap_or(0);
    numbers[column::REPEATS] = 1;
    numbers[column::FIRINGS] = 1;
    numbers[column::TURN_DRAW] = turn_draw;
    for (stat, number) in &entry.stats {
        let column = columns.of(stat);
        let is_replaced = matches!(column, column::REPEATS | column::FIRINGS | column::TURN_DRAW);
        numbers[column] = if is_replaced { *number } else { add(numbers[column], *number) };
    }
    numbers.into_iter().map(|number| number.clamp(-NUMBER, NUMBER)).collect()
}

impl PreparedStatus {
    pub fn new(status: &Status) -> Self {
        let mut prepared =
            Self { rules: Vec::new(), hooks: Hooks::default(), absorbs_before: None };
        for effect in status.program.clone().without_origins().0 {
            let Effect::Rule(rule) = effect else { continue };
            if let RuleKind::Modifier(Modifier::Absorb { before }) = &rule.kind {
                let later = before.iter().map(|status| status.index());
                prepared.absorbs_before.get_or_insert_default().extend(later);
            } else {
                prepared.hooks.add_all(Hooks::of(&rule));
                prepared.rules.push(*rule);
            }
        }
        prepared
    }

    pub fn absorbs(&self) -> bool {
        self.absorbs_before.is_some()
    }

    /// Whether a turn's start or end does something to it, as a sign that it would soon be lost.
    pub fn is_timed(&self) -> bool {
        [Kind::TurnStart, Kind::TurnEnd, Kind::SideStart]
            .into_iter()
            .any(|kind| self.hooks.has(Hook::trigger(kind)))
    }
}
