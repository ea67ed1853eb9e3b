//! The standing primitives.

use cardc_program::{
    Action, Adjustment, Cause, Duration, Effect, EventKind, Filter, Flag, Limit, Modifier, Pattern,
    Period, Rule, Selector, Stage, Stat, Stats, Team, Value,
};

use super::call::Call;
use super::context::Context;
use super::operands::{any_tag, negated, product};
use super::{Lowering, Outcome, Usage};
use crate::primitive::Primitive;
use crate::trees::Trees;

impl<'a, T: Trees<'a>> Lowering<T> {
    pub(super) fn standing(
        &mut self,
        call: &Call<'a, T>,
        context: &Context,
    ) -> Outcome<Vec<Effect>> {
        if call.means == Primitive::Absorb {
            return absorb(call, context);
        }
        let target = self.target(call, Selector::You)?;
        let uses = self.uses(call, &target, context)?;
        let limits: Vec<_> =
            uses.into_iter().map(|times| Limit::AtMost { times, per: Period::Fight }).collect();
        let rules = |modifiers: Vec<Modifier>| {
            modifiers.into_iter().map(|it| Rule { limits: limits.clone(), ..it.into() })
        };
        let is_plain = limits.is_empty();
        let effects = match affected(call.means, &target) {
            Some(who) if is_plain => {
                rules(self.modifiers(call, &who, context)?).map(|it| context.keep(it)).collect()
            }
            Some(who) if target == Selector::You => {
                rules(self.modifiers(call, &who, context)?).map(|it| context.grant(it)).collect()
            }
            _ => {
                // The holder is `you` in a rule, so the giver's conditions cannot go with it.
                let who = affected(call.means, &Selector::You).unwrap_or(Filter::Is(Selector::You));
                let grant =
                    |rule| Action::grant(target.clone(), rule, context.lasts.clone()).into();
                context.if_conditions_hold(
                    rules(self.modifiers(call, &who, context)?).map(grant).collect(),
                )
            }
        };
        self.counted(effects)
    }

    /// How often the effect applies before it ends.
    fn uses(
        &mut self,
        call: &Call<'a, T>,
        target: &Selector,
        context: &Context,
    ) -> Outcome<Option<Value>> {
        Ok(match call.means {
            means if is_about_cost(means) => self.optional(call, "cards", context)?,
            // On a card or a move, it is the next turn that is skipped.
            Primitive::SkipTurn if !context.is_held || *target != Selector::You => {
                (context.lasts == Duration::Fight).then_some(Value::Number(1.0))
            }
            _ => None,
        })
    }

    /// What the primitive does to the units, or for a cost the cards, that pass `who`.
    fn modifiers(
        &mut self,
        call: &Call<'a, T>,
        who: &Filter,
        context: &Context,
    ) -> Outcome<Vec<Modifier>> {
        use Primitive as P;
        let by = |kind: EventKind| Pattern { actor: Some(who.clone()), ..kind.into() };
        let to = |kind: EventKind| Pattern { subject: Some(who.clone()), ..kind.into() };
        let attack = |pattern| Pattern { cause: Some(Cause::Attack), ..pattern };
        let statuses = || Outcome::Ok(call.statuses("status")?.into_iter());
        let gains =
            || Outcome::Ok(statuses()?.map(|it| EventKind::Gain(Stats::One(Stat::Status(it)))));
        let entries = || {
            let each = call.entries("entry")?.into_iter();
            Outcome::Ok(each.map(|it| Filter::All(vec![Filter::Entry(it), side_of(who)])))
        };
        let flag = |of, flag| Modifier::Flag { of, flag, off: false };
        let changes = self.adjustments(call, context)?;
        let amounts = |patterns: Vec<Pattern>, stage| {
            let of_each = |of: Pattern| {
                changes.iter().map(move |by| Modifier::Amount {
                    of: of.clone(),
                    stage,
                    by: by.clone(),
                })
            };
            patterns.into_iter().flat_map(of_each).collect()
        };
        let stat = |of: Filter, stat: Stat| {
            changes.iter().map(move |by| Modifier::Stat {
                of: of.clone(),
                stat: stat.clone(),
                by: by.clone(),
            })
        };
        Ok(match call.means {
            P::DealMore | P::DealLess => amounts(vec![by(EventKind::Damage)], Stage::Dealt),
            P::AttackMore | P::AttackLess => {
                amounts(vec![attack(by(EventKind::Damage))], Stage::Dealt)
            }
            P::TakeMore | P::TakeLess => {
                let from = |status| Pattern {
                    cause: Some(Cause::Status(status)),
                    ..to(EventKind::Damage)
                };
                let named: Vec<_> = statuses()?.map(from).collect();
                amounts(
                    if named.is_empty() { vec![to(EventKind::Damage)] } else { named },
                    Stage::Taken,
                )
            }
            P::HitMore | P::HitLess => amounts(vec![attack(to(EventKind::Damage))], Stage::Taken),
            P::ApplyMore => {
                let other = Filter::Not(Box::new(who.clone()));
                let to_other = |gain| Pattern { subject: Some(other.clone()), ..by(gain) };
                amounts(gains()?.map(to_other).collect(), Stage::Dealt)
            }
            P::GainMore | P::GainLess => amounts(gains()?.map(to).collect(), Stage::Taken),
            P::CostMore | P::CostLess | P::SetCost => {
                let cards = match any_tag(&call.words("category")?) {
                    Some(category) => Filter::All(vec![who.clone(), category]),
                    None => who.clone(),
                };
                stat(cards, Stat::Cost).collect()
            }
            P::Immune => {
                gains()?.map(|it| Modifier::Replace { event: to(it), with: Vec::new() }).collect()
            }
            P::RaiseCap => statuses()?.flat_map(|it| stat(who.clone(), Stat::Cap(it))).collect(),
            P::SkipTurn => vec![flag(who.clone(), Flag::SkipsTurn)],
            P::ExtraMoves => stat(who.clone(), Stat::Repeats).collect(),
            P::Taunt => vec![flag(who.clone(), Flag::Taunts)],
            P::Echo => entries()?.flat_map(|of| stat(of, Stat::Firings)).collect(),
            P::Replace => entries()?.map(|of| flag(of, Flag::Muted)).collect(),
            _ => return Err(call.misplaced("an effect")),
        })
    }

    /// How the primitive changes a number, if it is one that does.
    fn adjustments(&mut self, call: &Call<'a, T>, context: &Context) -> Outcome<Vec<Adjustment>> {
        use Primitive as P;
        let is_less = matches!(
            call.means,
            P::DealLess | P::AttackLess | P::TakeLess | P::HitLess | P::GainLess | P::CostLess
        );
        let scaled = |size| {
            let size = context.factors.iter().cloned().fold(size, product);
            let size =
                context.limit.iter().fold(size, |size, it| Value::Min(vec![size, it.max.clone()]));
            if is_less { negated(size) } else { size }
        };
        Ok(match call.means {
            P::SetCost => vec![Adjustment::Set(scaled(self.number(call, "amount", context)?))],
            P::ExtraMoves | P::Echo => {
                vec![Adjustment::Set(scaled(self.number(call, "times", context)?))]
            }
            P::Immune | P::SkipTurn | P::Taunt | P::Replace => Vec::new(),
            _ => {
                let floor = self.optional(call, "min", context)?;
                let set = self.optional(call, "to", context)?.map(Adjustment::Set);
                let add = self.optional(call, "amount", context)?.map(scaled);
                let add = add.map(|amount| Adjustment::Add { amount, floor: floor.clone() });
                let percent = self.optional(call, "percent", context)?.map(scaled);
                let percent = percent.map(|amount| Adjustment::Percent { amount, floor });
                [set, add, percent].into_iter().flatten().collect()
            }
        })
    }
}

fn is_about_cost(means: Primitive) -> bool {
    matches!(means, Primitive::CostMore | Primitive::CostLess | Primitive::SetCost)
}

/// What a standing effect on a target applies to, if you can keep the rule yourself. It then ends
/// when you die, and covers units that come later.
fn affected(means: Primitive, target: &Selector) -> Option<Filter> {
    Some(match target {
        // A side has one hand of cards, so any of its units stands for it.
        Selector::You if is_about_cost(means) => Filter::Team(Team::Own),
        Selector::Target if is_about_cost(means) => Filter::Team(Team::Other),
        Selector::You => Filter::Is(Selector::You),
        Selector::Units(team) if is_about_cost(means) => Filter::Team(*team),
        Selector::Units(_) => Filter::Is(target.clone()),
        _ => return None,
    })
}

/// The side whose entries a standing effect on some units is about.
fn side_of(units: &Filter) -> Filter {
    Filter::Team(if let Filter::Is(Selector::Units(team)) = units { *team } else { Team::Own })
}

fn absorb<'a, T: Trees<'a>>(call: &Call<'a, T>, context: &Context) -> Outcome<Vec<Effect>> {
    if context.usage != Usage::Status || !context.is_held || !context.conditions.is_empty() {
        return Err(call.problem(
            "makes a status's stacks absorb damage",
            "make it a sentence of its own, in a status's rules",
        ));
    }
    Ok(vec![Rule::from(Modifier::Absorb { before: call.statuses("before")? }).into()])
}
