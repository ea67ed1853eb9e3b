//! The `trigger` primitive, and the primitives that name its events.

use cardc_program::{
    Cause, Comparison, Condition, Effect, EventKind, Filter, Limit, Pattern, Period, Polarity,
    Rule, RuleKind, Selector, Stat, Stats, Team, Value, Zone,
};

use super::call::Call;
use super::context::Context;
use super::operands::{any_tag, hp_against_share};
use super::{Lowering, Outcome};
use crate::primitive::Primitive;
use crate::trees::Trees;

/// A trigger without its effects.
#[derive(Default)]
struct Listener {
    on: Vec<Pattern>,
    only_if: Option<Condition>,
    limits: Vec<Limit>,
}

impl<'a, T: Trees<'a>> Lowering<T> {
    pub(super) fn trigger(
        &mut self,
        call: &Call<'a, T>,
        context: &Context,
    ) -> Outcome<Vec<Effect>> {
        let mut rules = Vec::new();
        for Listener { on, only_if, limits } in self.listeners(call, context)? {
            let is_before_turns = on.iter().all(|event| event.kind == EventKind::FightStart);
            let mut effects =
                self.effects(call.items("effect"), &context.in_trigger(is_before_turns));
            if let Some(times) = context.uses.clone() {
                effects = vec![Effect::Limited { times, per: Period::Fight, effects }];
            }
            let kind = RuleKind::Trigger { on, effects };
            rules.push(context.keep(Rule { kind, only_if, limits, scope: None }));
        }
        self.counted(rules)
    }

    /// Those of a phrase's `trigger`. Events that are alike in their limits share one, so that a
    /// limit put on the list counts them together.
    fn listeners(&mut self, call: &Call<'a, T>, context: &Context) -> Outcome<Vec<Listener>> {
        let mut listeners = Vec::<Listener>::new();
        for term in call.required("trigger")? {
            let of_term = match self.unknown_event(term) {
                Some(event) => vec![Listener { on: vec![event], ..Listener::default() }],
                None => self.call(term, |this, call| this.event(call, context))?,
            };
            for mut next in of_term {
                match listeners.last_mut() {
                    Some(last)
                        if last.only_if == next.only_if
                            && last.limits.is_empty()
                            && next.limits.is_empty() =>
                    {
                        last.on.append(&mut next.on);
                    }
                    _ => listeners.push(next),
                }
            }
        }
        Ok(listeners)
    }

    fn event(&mut self, call: &Call<'a, T>, context: &Context) -> Outcome<Vec<Listener>> {
        let once = || Limit::AtMost { times: Value::Number(1.0), per: Period::Fight };
        let is_alive = || Value::stat(Selector::You, Stat::Hp).compare(Comparison::Above, 0);
        let limit = match call.means {
            Primitive::PerTurn => {
                Limit::AtMost { times: self.number(call, "times", context)?, per: Period::Turn }
            }
            Primitive::PerFight => {
                Limit::AtMost { times: self.number(call, "times", context)?, per: Period::Fight }
            }
            Primitive::Nth => {
                Limit::Every { nth: self.number(call, "every", context)?, per: Period::Fight }
            }
            Primitive::FirstTurn => {
                let on = vec![Pattern::to_you(EventKind::TurnStart)];
                return Ok(vec![Listener { on, only_if: None, limits: vec![once()] }]);
            }
            Primitive::OnDamaged => {
                let limits = self.optional(call, "every", context)?.map(Limit::EveryPoints);
                let on = vec![Pattern::to_you(EventKind::HpLoss)];
                return Ok(vec![Listener {
                    on,
                    only_if: Some(is_alive()),
                    limits: limits.into_iter().collect(),
                }]);
            }
            Primitive::OnHpBelow => {
                let line = |term| {
                    let is_below = hp_against_share(
                        Selector::You,
                        Comparison::Below,
                        self.amount(term, context)?,
                    );
                    Ok(Listener {
                        on: vec![Pattern::to_you(EventKind::HpLoss)],
                        only_if: Some(Condition::All(vec![is_alive(), is_below])),
                        limits: vec![once()],
                    })
                };
                return call.required("percent")?.iter().map(line).collect();
            }
            _ => {
                let on = patterns(call)?;
                let every =
                    self.optional(call, "every", context)?.filter(|it| *it != Value::Number(1.0));
                let limits = every.map(|nth| Limit::Every { nth, per: Period::Fight });
                return Ok(vec![Listener {
                    on,
                    only_if: None,
                    limits: limits.into_iter().collect(),
                }]);
            }
        };
        let mut listeners = self.listeners(call, context)?;
        for listener in &mut listeners {
            listener.limits.push(self.counted(limit.clone())?);
        }
        Ok(listeners)
    }
}

/// The events of a primitive that needs nothing but their patterns.
fn patterns<'a, T: Trees<'a>>(call: &Call<'a, T>) -> Outcome<Vec<Pattern>> {
    let attack = |pattern| Pattern { cause: Some(Cause::Attack), ..pattern };
    let to_a_foe =
        |kind: EventKind| Pattern { subject: Some(Filter::Team(Team::Other)), ..kind.into() };
    let each_status = |pattern: &dyn Fn(_) -> Pattern| {
        Ok(call.statuses("status")?.into_iter().map(pattern).collect())
    };
    let stacks = |status| Stats::One(Stat::Status(status));
    let moved = |from, to| Pattern::by_you(EventKind::Move { from, to: Some(to) });
    Ok(vec![match call.means {
        Primitive::FightStart => Pattern::to_you(EventKind::FightStart),
        Primitive::FightEnd => Pattern::to_you(EventKind::FightEnd),
        Primitive::TurnStart => Pattern::to_you(EventKind::TurnStart),
        Primitive::TurnEnd => Pattern::to_you(EventKind::TurnEnd),
        Primitive::FoeTurnStart => to_a_foe(EventKind::SideStart),
        Primitive::OnPlay => Pattern {
            subject: any_tag(&call.words("category")?),
            ..Pattern::by_you(EventKind::Play)
        },
        Primitive::OnDraw => Pattern::by_you(EventKind::Draw),
        Primitive::OnDiscard => moved(Some(Zone::Hand), Zone::Discard),
        Primitive::OnExhaust => moved(None, Zone::Exhaust),
        Primitive::OnAttack => attack(Pattern::by_you(EventKind::Damage)),
        Primitive::OnAttacked => attack(Pattern::to_you(EventKind::Damage)),
        Primitive::OnFoeSuffers => {
            return each_status(&|it| Pattern {
                cause: Some(Cause::Status(it)),
                ..to_a_foe(EventKind::HpLoss)
            });
        }
        Primitive::OnHeal => Pattern::to_you(EventKind::Heal),
        Primitive::OnApply => {
            let other = Some(Filter::Not(Box::new(Filter::Is(Selector::You))));
            return each_status(&|it| Pattern {
                subject: other.clone(),
                ..Pattern::by_you(EventKind::Gain(stacks(it)))
            });
        }
        Primitive::OnGain => {
            return each_status(&|it| Pattern::to_you(EventKind::Gain(stacks(it))));
        }
        Primitive::OnDebuff => Pattern::to_you(EventKind::Gain(Stats::Statuses(Polarity::Debuffs))),
        Primitive::OnDepleted => {
            return each_status(&|it| Pattern::to_you(EventKind::Deplete(stacks(it))));
        }
        Primitive::OnKill => to_a_foe(EventKind::Death),
        Primitive::OnDeath => Pattern::to_you(EventKind::Dying),
        _ => return Err(call.misplaced("a trigger")),
    }])
}
