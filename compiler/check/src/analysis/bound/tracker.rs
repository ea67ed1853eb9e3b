//! Runs effects on the stand-in units, and notes how high each level gets.

use std::collections::BTreeMap;

use cardc_language::{EFFECT, Form, Op, Primitive, Term};
use cardc_model::{Entry, Game, Value};
use cardc_syntax::diagnostic::Span;

use super::targets::{cells, units};
use super::{Bound, Cell, Gauge, Unit, Unlimited};
use crate::analysis::plays::Start;

/// After this many effects, the rest of a repeat is taken to go as its last round went.
const STEPS: usize = 5_000;
/// How deeply keywords' rules may use keywords.
const KEYWORD_DEPTH: usize = 4;

type Levels = BTreeMap<Cell, f64>;

/// What the effects around an effect mean for it.
#[derive(Clone, Copy, Default)]
struct Frame {
    /// The turns of the duration that it is in.
    turns: Option<f64>,
    firing: Firing,
    /// It is inside a limit, which has the last word on the levels.
    is_limited: bool,
    /// It repeats a number of times that is not stated.
    is_scaled: bool,
    /// An ally does it, in the owner's place.
    is_delegated: bool,
    /// The number of the keyword whose rules it is in.
    keyword_amount: Option<f64>,
    keyword_depth: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Firing {
    #[default]
    Direct,
    /// In a trigger that fires a stated number of times.
    Counted,
    OpenEnded,
}

#[derive(Clone, Copy, Default)]
struct Amount {
    /// The most that the stated numbers make it.
    stated: f64,
    /// It grows with something that is not stated.
    is_scaled: bool,
}

pub struct StackTracker<'a> {
    game: &'a Game,
    scaling: Option<&'a Entry>,
    levels: Levels,
    pub bound: Bound,
    /// The cells that have been scaled inside the current limit, and whether by multiplying.
    open: BTreeMap<Cell, bool>,
    /// What each limit in a trigger has let through so far.
    spent: BTreeMap<(Span, Cell), f64>,
    /// What the last action dealt, gave or removed.
    last: f64,
    steps: usize,
}

impl<'a> StackTracker<'a> {
    pub fn new(game: &'a Game, scaling: Option<&'a Entry>) -> Self {
        Self {
            game,
            scaling,
            levels: Levels::new(),
            bound: Bound::default(),
            open: BTreeMap::new(),
            spent: BTreeMap::new(),
            last: 0.0,
            steps: 0,
        }
    }

    pub fn start(&mut self, start: &Start<'_>) {
        let cell = (Unit::Owner, Gauge::Status(start.status.to_owned()));
        *self.levels.entry(cell).or_default() += start.stacks.max(0.0);
        self.note_peaks();
    }

    pub fn play(&mut self, effect: &Term) {
        self.effect(effect, Frame::default());
    }

    fn effects(&mut self, effects: &[Term], frame: Frame) {
        effects.iter().for_each(|effect| self.effect(effect, frame));
    }

    fn effect(&mut self, effect: &Term, frame: Frame) {
        self.steps += 1;
        match &effect.form {
            Form::Op(op) => self.op(op, effect.span, frame),
            Form::Keyword { id, amount } => self.keyword(id, *amount, frame),
            Form::Free(_)
            | Form::Number(_)
            | Form::Entry { .. }
            | Form::Choice(_)
            | Form::List(_) => {}
        }
        if !frame.is_limited {
            self.note_peaks();
        }
    }

    fn op(&mut self, op: &Op, span: Span, frame: Frame) {
        let inner = op.effects(EFFECT);
        match op.means() {
            Some(Primitive::Apply) => self.apply(op, span, frame),
            Some(Primitive::Multiply) => self.multiply(op, span, frame),
            Some(Primitive::Remove) => self.remove(op, frame),
            Some(Primitive::Damage) => self.damage(op, Unit::Foe, frame),
            Some(Primitive::LoseHp) => self.damage(op, Unit::Owner, frame),
            Some(Primitive::Repeat) => {
                let Amount { stated, is_scaled } = self.amount(op.param("times"), frame);
                let frame = Frame { is_scaled: frame.is_scaled || is_scaled, ..frame };
                self.repeat(inner, if is_scaled { stated.max(1.0) } else { stated }, frame);
            }
            Some(Primitive::Branch | Primitive::Choose | Primitive::Chance | Primitive::Delay) => {
                self.either(
                    |run| run.effects(inner, frame),
                    |run| run.effects(op.effects("otherwise"), frame),
                );
            }
            Some(Primitive::Trigger) => {
                let times = op.param("trigger").and_then(|trigger| firings(trigger, frame.turns));
                let frame = Frame {
                    turns: None,
                    firing: if times.is_some() { Firing::Counted } else { Firing::OpenEnded },
                    ..frame
                };
                self.either(|run| run.repeat(inner, times.unwrap_or(1.0), frame), |_| {});
            }
            Some(Primitive::Duration) => {
                let turns =
                    op.param("turns").map(|turns| self.amount(Some(turns), frame).stated.max(1.0));
                for effect in inner.chunks(1) {
                    self.repeat(
                        effect,
                        turns.filter(|_| !effect[0].lasts()).unwrap_or(1.0),
                        Frame { turns, ..frame },
                    );
                }
            }
            Some(Primitive::LimitUses)
                if frame.firing == Firing::OpenEnded || inner.iter().any(Term::lasts) =>
            {
                self.repeat(
                    inner,
                    self.amount(op.param("times"), frame).stated,
                    Frame { firing: Firing::Counted, ..frame },
                );
            }
            Some(Primitive::LimitAmount | Primitive::LimitTotal) => self.limit(op, span, frame),
            Some(Primitive::LimitUses | Primitive::Pierce) => self.effects(inner, frame),
            Some(Primitive::Act) => self.effects(inner, Frame { is_delegated: true, ..frame }),
            // Whatever else holds effects may do each of them once.
            _ => {
                for (_, term) in op.filled() {
                    self.either(|run| run.effects(term.items(), frame), |_| {});
                }
            }
        }
    }

    fn keyword(&mut self, id: &str, amount: Option<f64>, frame: Frame) {
        let rules = self.game.entry("keyword", id).and_then(|keyword| keyword.get("rules"));
        if let Some(Value::Rules(rules)) =
            rules.filter(|_| frame.keyword_depth < KEYWORD_DEPTH && self.steps < STEPS)
        {
            let frame = Frame {
                keyword_amount: amount.or(Some(1.0)),
                keyword_depth: frame.keyword_depth + 1,
                ..frame
            };
            self.effects(&rules.effects, frame);
        }
    }

    fn apply(&mut self, op: &Op, span: Span, frame: Frame) {
        let amount =
            op.param("amount").map_or(Amount { stated: 1.0, is_scaled: false }, |amount| {
                self.amount(Some(amount), frame)
            });
        for (cell, status) in cells(op, frame.is_delegated) {
            let stacks = amount.stated.max(0.0) + self.extra_stacks(status);
            let stacks_up = self
                .game
                .entry("status", status)
                .is_none_or(|status| status.text("stacking") != Some("none"));
            let level = self.levels.entry(cell.clone()).or_default();
            *level = if stacks_up { *level + stacks } else { level.max(stacks) };
            if amount.is_scaled || (frame.is_scaled && stacks_up) {
                self.note_scaled(cell, span, false, frame);
            }
        }
        self.last = amount.stated;
    }

    fn multiply(&mut self, op: &Op, span: Span, frame: Frame) {
        let factor = self.amount(op.param("factor"), frame);
        for (cell, _) in cells(op, frame.is_delegated) {
            *self.levels.entry(cell.clone()).or_default() *= factor.stated.max(1.0);
            if factor.stated > 1.0 || factor.is_scaled {
                self.note_scaled(cell, span, true, frame);
            }
        }
    }

    fn remove(&mut self, op: &Op, frame: Frame) {
        let by_luck = [Primitive::RandomFoe, Primitive::WeakestFoe, Primitive::Attacker].map(Some);
        let is_sure =
            !by_luck.contains(&op.param("target").and_then(|target| target.op()?.means()));
        // An amount that is not a plain number may be nothing.
        let amount = op
            .param("amount")
            .map_or(f64::INFINITY, |amount| amount.number().unwrap_or_default().max(0.0));
        self.last = 0.0;
        for (cell, _) in cells(op, frame.is_delegated) {
            let level = self.levels.entry(cell).or_default();
            let removed = amount.min(*level);
            self.last = self.last.max(removed);
            *level = if is_sure { (*level - amount).max(0.0) } else { *level };
        }
    }

    fn damage(&mut self, op: &Op, default: Unit, frame: Frame) {
        let amount = self.amount(op.param("amount"), frame);
        for unit in units(op.param("target"), default, frame.is_delegated) {
            *self.levels.entry((unit.clone(), Gauge::Damage)).or_default() +=
                amount.stated.max(0.0);
            if amount.is_scaled || frame.is_scaled {
                self.open.insert((unit, Gauge::Damage), false);
            }
        }
        self.last = amount.stated;
    }

    fn repeat(&mut self, effects: &[Term], times: f64, frame: Frame) {
        let mut left = times.floor();
        // The first round may set what later ones only refresh, but those all add the same.
        let is_steady = left > 2.0 && effects.iter().all(only_adds);
        while left >= 1.0 {
            let before = self.levels.clone();
            self.effects(effects, frame);
            left -= 1.0;
            if self.levels == before {
                break;
            }
            if self.steps > STEPS || (is_steady && times - left >= 2.0) {
                for (cell, level) in &mut self.levels {
                    *level +=
                        (*level - before.get(cell).copied().unwrap_or_default()).max(0.0) * left;
                }
                break;
            }
        }
    }

    /// Leaves each level at the higher of what two alternatives make it.
    fn either(&mut self, first: impl FnOnce(&mut Self), second: impl FnOnce(&mut Self)) {
        let before = self.levels.clone();
        first(self);
        let after_first = std::mem::replace(&mut self.levels, before);
        second(self);
        for (cell, level) in after_first {
            let higher = self.levels.entry(cell).or_default();
            *higher = higher.max(level);
        }
    }

    /// What is scaled inside a limit is taken to reach it: the limit is the stated number.
    fn limit(&mut self, op: &Op, span: Span, frame: Frame) {
        let max = self.amount(op.param("max"), frame);
        if max.is_scaled {
            return self.effects(op.effects(EFFECT), frame);
        }
        let (before, outer) = (self.levels.clone(), std::mem::take(&mut self.open));
        self.effects(op.effects(EFFECT), Frame { is_limited: true, ..frame });
        let (max, open) = (max.stated, std::mem::replace(&mut self.open, outer));
        for (cell, level) in &mut self.levels {
            let (start, multiplies) =
                (before.get(cell).copied().unwrap_or_default(), open.get(cell).copied());
            if *level <= start && multiplies.is_none() {
                continue;
            }
            let reaches = multiplies.is_some() || frame.firing == Firing::OpenEnded;
            if op.means() == Some(Primitive::LimitTotal) || multiplies == Some(true) {
                *level = start.max(if reaches { max } else { level.min(max) });
            } else if reaches {
                *level = start + max;
            } else {
                let mut in_this_play = 0.0;
                let spent = if frame.firing == Firing::Counted {
                    self.spent.entry((span, cell.clone())).or_default()
                } else {
                    &mut in_this_play
                };
                let gain = (*level - start).min(max - *spent).max(0.0);
                (*spent, *level) = (*spent + gain, start + gain);
            }
        }
    }

    fn amount(&self, term: Option<&Term>, frame: Frame) -> Amount {
        let Some(op) = term.and_then(Term::op) else {
            return Amount {
                stated: term.and_then(Term::number).unwrap_or_default(),
                is_scaled: false,
            };
        };
        let combine = |first, second, by: fn(f64, f64) -> f64| {
            let (first, second) =
                (self.amount(op.param(first), frame), self.amount(op.param(second), frame));
            Amount {
                stated: by(first.stated, second.stated),
                is_scaled: first.is_scaled || second.is_scaled,
            }
        };
        let scaled = |stated| Amount { stated, is_scaled: true };
        match op.means() {
            Some(Primitive::Between) => combine("min", "max", f64::max),
            Some(Primitive::Sum) => combine("first", "second", |a, b| a + b),
            Some(Primitive::Product) => combine("amount", "factor", |a, b| a * b),
            Some(Primitive::Share) => combine("amount", "percent", |a, b| (a * b / 100.0).floor()),
            Some(Primitive::Negative) => Amount {
                stated: -op.param("amount").and_then(Term::number).unwrap_or_default(),
                is_scaled: false,
            },
            Some(Primitive::Stacks) => scaled(
                cells(op, frame.is_delegated)
                    .iter()
                    .filter_map(|(cell, _)| self.levels.get(cell))
                    .copied()
                    .fold(0.0, f64::max),
            ),
            Some(Primitive::ThatMuch) => scaled(self.last),
            Some(Primitive::Paid) => frame
                .keyword_amount
                .map_or(scaled(0.0), |stated| Amount { stated, is_scaled: false }),
            _ => scaled(0.0),
        }
    }

    fn extra_stacks(&self, status: &str) -> f64 {
        let covers = |scaling: &&Entry| {
            scaling.get("statuses").is_none_or(|list| {
                list.items().iter().any(|item| item.value.text() == Some(status))
            })
        };
        self.scaling.filter(covers).and_then(|scaling| scaling.number("stacks")).unwrap_or_default()
    }

    fn note_scaled(&mut self, cell: Cell, span: Span, multiplies: bool, frame: Frame) {
        // A keyword's rules are reported at the keyword, not at each use.
        if let (Gauge::Status(status), false, 0) = (&cell.1, frame.is_limited, frame.keyword_depth)
        {
            let unlimited = Unlimited { span, status: status.clone(), multiplies };
            if !self.bound.unlimited.contains(&unlimited) {
                self.bound.unlimited.push(unlimited);
            }
        }
        *self.open.entry(cell).or_default() |= multiplies;
    }

    fn note_peaks(&mut self) {
        for (cell, &level) in &self.levels {
            if level > self.bound.peaks.get(cell).map_or(0.0, |peak| peak.most) {
                self.bound.peaks.entry(cell.clone()).or_default().most = level;
            }
        }
    }
}

/// Whether an effect only gives a plain number of stacks, or deals one of damage.
fn only_adds(effect: &Term) -> bool {
    effect.op().is_some_and(|op| {
        matches!(op.means(), Some(Primitive::Apply | Primitive::Damage))
            && op.param("amount").is_none_or(|amount| amount.number().is_some())
    })
}

/// How often a trigger fires, where the numbers say. `turns` is the duration that it is in.
fn firings(trigger: &Term, turns: Option<f64>) -> Option<f64> {
    let op = trigger.op()?;
    let count = |param| op.param(param).and_then(Term::number).unwrap_or(1.0).max(1.0);
    match op.means()? {
        Primitive::TurnStart | Primitive::TurnEnd | Primitive::FoeTurnStart => {
            turns.map(|turns| (turns / count("every")).ceil())
        }
        Primitive::PerTurn => turns
            .map(|turns| turns * count("times"))
            .or((count("times") > 1.0).then(|| count("times"))),
        Primitive::PerFight => Some(count("times")),
        Primitive::Nth => {
            firings(op.param("trigger")?, turns).map(|all| (all / count("every")).ceil())
        }
        Primitive::OnHpBelow => Some(op.param("percent")?.items().len() as f64),
        Primitive::FightStart | Primitive::FightEnd | Primitive::FirstTurn => Some(1.0),
        _ => None,
    }
}
