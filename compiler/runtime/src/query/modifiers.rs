//! Numbers and flags as modifiers leave them.

use cardc_program::{Adjustment, Flag, Modifier, RuleKind, Stat, Value};
use smallvec::SmallVec;

use super::Query;
use super::rules::{Found, Search};
use crate::content::Form;
use crate::context::Context;
use crate::hooks::Hook;
use crate::ids::{ObjectId, Source};
use crate::layout::column;
use crate::limits::NUMBER;
use crate::number::{bounded, whole};
use crate::run::Flow;

/// An `Adjustment` whose values have been worked out.
#[derive(Debug, Clone, Copy)]
pub enum Adjusted {
    Set(f64),
    Add { amount: f64, floor: f64 },
    Multiply { factor: f64, floor: f64 },
    AtMost(f64),
    AtLeast(f64),
}

pub type Adjustments = SmallVec<[(Adjusted, Source); 4]>;

/// The modifiers with limited uses that a read has met, for the engine to spend.
pub type Met<'g> = Vec<Found<'g>>;

impl Adjusted {
    /// The order in which the sorts apply.
    pub fn rank(self) -> u8 {
        match self {
            Self::Set(_) => 0,
            Self::Add { .. } => 1,
            Self::Multiply { .. } => 2,
            Self::AtMost(_) | Self::AtLeast(_) => 3,
        }
    }

    #[inline]
    pub fn apply(self, number: f64) -> f64 {
        let floored = |changed: f64, floor: f64| changed.max(floor.min(number));
        bounded(match self {
            Self::Set(to) => to,
            Self::Add { amount, floor } => floored(number + amount, floor),
            Self::Multiply { factor, floor } => floored(number * factor, floor),
            Self::AtMost(most) => number.min(most),
            Self::AtLeast(least) => number.max(least),
        })
    }
}

/// Applies adjustments in their order. `better` decides between two that set the number.
pub fn adjust(number: i32, adjustments: &Adjustments, better: fn(f64, f64) -> f64) -> i32 {
    if adjustments.is_empty() {
        return number;
    }
    let of_rank = |rank| adjustments.iter().map(|it| it.0).filter(move |it| it.rank() == rank);
    let set = of_rank(0).map(|it| it.apply(0.0)).reduce(better);
    whole(
        (1..4).flat_map(of_rank).fold(set.unwrap_or(number.into()), |number, it| it.apply(number)),
    )
}

impl<'g> Query<'_, '_, 'g> {
    #[inline]
    pub fn stat(&mut self, id: ObjectId, stat: &Stat) -> Flow<i32> {
        self.stat_meeting(id, stat, &mut Met::new())
    }

    #[inline]
    pub fn stat_meeting(&mut self, id: ObjectId, stat: &Stat, met: &mut Met<'g>) -> Flow<i32> {
        let (hook, column) = (Hook::stat(stat), self.game.columns.of(stat));
        let base = match stat {
            Stat::MaxHp => return Ok(self.state.max_hp(id)),
            Stat::Cap(status) => match self.game.content.statuses[status.index()].cap {
                Some(cap) => cap,
                None => return Ok(NUMBER),
            },
            _ => self.state.number(id, column),
        };
        self.modified(id, hook, column, base, met)
    }

    /// A number of an object after its modifiers.
    #[inline]
    pub fn modified(
        &mut self,
        id: ObjectId,
        hook: Hook,
        column: usize,
        base: i32,
        met: &mut Met<'g>,
    ) -> Flow<i32> {
        if !self.state.progress.hooks.has(hook) {
            return Ok(base);
        }
        self.search_modified(id, hook, column, base, met)
    }

    fn search_modified(
        &mut self,
        id: ObjectId,
        hook: Hook,
        column: usize,
        base: i32,
        met: &mut Met<'g>,
    ) -> Flow<i32> {
        let is_cost = column == column::COST;
        let entry = self.game.prepared(self.state.entry_of(id));
        // What changes costs is about the cards in the fight or in a market, and X stays X.
        let is_x = entry.cost.is_some_and(|(_, is_x)| is_x);
        let is_for_sale = is_cost && self.game.content.combat.has_market;
        if (id.as_entry().is_some() && !is_for_sale)
            || (is_cost && (entry.form != Form::Card || is_x))
        {
            return Ok(base);
        }
        let search = Search::for_object(self.state, hook, id, column, None);
        let mut adjustments = Adjustments::new();
        self.adjustments(search, &mut adjustments, met)?;
        let number = adjust(base, &adjustments, if is_cost { f64::min } else { f64::max });
        Ok(if self.game.is_signed(column) { number } else { number.max(0) })
    }

    /// Adds what the modifiers of a search do to `adjustments`.
    #[inline]
    pub fn adjustments(
        &mut self,
        mut search: Search,
        adjustments: &mut Adjustments,
        met: &mut Met<'g>,
    ) -> Flow {
        while let Some(mut found) = self.next_rule(&mut search)? {
            if let RuleKind::Modifier(Modifier::Amount { by, .. } | Modifier::Stat { by, .. }) =
                &found.rule.kind
            {
                self.run.enter(found.frame())?;
                adjustments.push((self.work_out(by, &mut found.context)?, found.context.source));
                self.run.leave();
            }
            if !found.rule.limits.is_empty() {
                met.push(found);
            }
        }
        Ok(())
    }

    #[inline]
    fn floor(&mut self, floor: &'g Option<Value>, context: &mut Context) -> Flow<f64> {
        floor.as_ref().map_or(Ok(f64::NEG_INFINITY), |floor| self.value(floor, context))
    }

    fn work_out(&mut self, adjustment: &'g Adjustment, context: &mut Context) -> Flow<Adjusted> {
        Ok(match adjustment {
            Adjustment::Set(to) => Adjusted::Set(self.value(to, context)?),
            Adjustment::Add { amount, floor } => Adjusted::Add {
                amount: self.value(amount, context)?,
                floor: self.floor(floor, context)?,
            },
            Adjustment::Percent { amount, floor } => Adjusted::Multiply {
                factor: (1.0 + self.value(amount, context)? / 100.0).max(0.0),
                floor: self.floor(floor, context)?,
            },
            Adjustment::AtMost(most) => Adjusted::AtMost(self.value(most, context)?),
            Adjustment::AtLeast(least) => Adjusted::AtLeast(self.value(least, context)?),
        })
    }

    /// `foe` is who is asking: a taunt's own condition may speak of "the enemy".
    #[inline]
    pub fn has_flag(&mut self, id: ObjectId, flag: Flag, foe: Option<ObjectId>) -> Flow<bool> {
        if !self.state.progress.hooks.has(Hook::flag(flag)) {
            return Ok(self.has_own_flag(id, flag));
        }
        self.flag_meeting(id, flag, foe, &mut Met::new())
    }

    #[inline]
    fn has_own_flag(&self, id: ObjectId, flag: Flag) -> bool {
        self.game.prepared(self.state.entry_of(id)).has(flag)
            && self.state.object(id).is_none_or(|object| !object.is_reset)
    }

    /// A modifier that takes a flag away beats those that give it.
    pub fn flag_meeting(
        &mut self,
        id: ObjectId,
        flag: Flag,
        foe: Option<ObjectId>,
        met: &mut Met<'g>,
    ) -> Flow<bool> {
        let (hook, mut is_on, mut is_off) = (Hook::flag(flag), self.has_own_flag(id, flag), false);
        if !self.state.progress.hooks.has(hook) || id.as_entry().is_some() {
            return Ok(is_on);
        }
        let mut search = Search::for_object(self.state, hook, id, 0, foe);
        while let Some(found) = self.next_rule(&mut search)? {
            if let RuleKind::Modifier(Modifier::Flag { off, .. }) = found.rule.kind {
                (is_on, is_off) = (is_on || !off, is_off || off);
            }
            if !found.rule.limits.is_empty() {
                met.push(found);
            }
        }
        Ok(is_on && !is_off)
    }
}
