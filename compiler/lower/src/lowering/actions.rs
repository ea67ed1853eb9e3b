//! The primitives that happen once.

use cardc_program::{
    Action, Cause, Decider, Duration, Effect, EventKind, Filter, Limit, Modifier, Operation,
    Pattern, Period, Pick, Polarity, Position, Rule, Selector, Slot, Stat, Team, Value, Zone,
};

use super::call::Call;
use super::context::Context;
use super::{Lowering, Outcome};
use crate::primitive::Primitive;
use crate::trees::Trees;

impl<'a, T: Trees<'a>> Lowering<T> {
    pub(super) fn action(&mut self, call: &Call<'a, T>, context: &Context) -> Outcome<Vec<Effect>> {
        let default =
            if call.means == Primitive::Damage { Selector::Target } else { Selector::You };
        let who = self.target(call, default)?;
        let stated = self.optional(call, "amount", context)?;
        let amount = || limited(stated.clone().unwrap_or(Value::Number(1.0)), context);
        let some_or_all = || match (&stated, &context.limit) {
            (Some(_), _) => Some(amount()),
            (None, Some(limit)) => Some(limited(limit.max.clone(), context)),
            (None, None) => None,
        };
        let change = |stat, operation| Action::change(who.clone(), stat, operation, amount());
        let resource = |id: &str| Stat::Resource(id.into());
        let move_cards = |from, count, to| Action::move_to(cards(call.id, &who, from, count), to);
        let create = |param, to: Zone| -> Outcome<Vec<_>> {
            let owner = Some(who.clone()).filter(|who| *who != Selector::You);
            let each = call.entries(param)?.into_iter().map(|entry| Action::Create {
                what: Selector::Entry(entry),
                count: amount(),
                to: to.clone(),
                at: Position::Usual,
                owner: owner.clone(),
                stats: Vec::new(),
            });
            Ok(each.collect())
        };
        let change_rank = |at| Action::Move { what: who.clone(), to: Zone::Board, at, owner: None };
        let actions = match call.means {
            Primitive::Damage => {
                vec![Action::Damage { to: who, amount: amount(), pierce: context.pierce.clone() }]
            }
            Primitive::LoseHp => vec![Action::LoseHp { who, amount: amount() }],
            Primitive::Heal => vec![Action::Heal { who, amount: amount() }],
            Primitive::Revive => vec![Action::Revive { who: fallen(who), hp: amount() }],
            Primitive::GainMaxHp => vec![change(Stat::MaxHp, Operation::Add)],
            Primitive::GainSpeed => vec![change(Stat::Speed, Operation::Add)],
            Primitive::Apply => match context.limit.as_ref().filter(|limit| limit.is_on_total) {
                Some(limit) => {
                    let amount = stated.unwrap_or(Value::Number(1.0));
                    stacks(call, who, Operation::Add, amount, Some(&limit.max), context)?
                }
                None => stacks(call, who, Operation::Add, amount(), None, context)?,
            },
            Primitive::Remove => match some_or_all() {
                Some(amount) => stacks(call, who, Operation::Remove, amount, None, context)?,
                None => stacks(call, who, Operation::Set, Value::Number(0.0), None, context)?,
            },
            Primitive::Multiply => {
                let factor = self.number(call, "factor", context)?;
                let ceiling = context.limit.as_ref().map(|limit| &limit.max);
                stacks(call, who, Operation::Multiply, factor, ceiling, context)?
            }
            Primitive::Cleanse => {
                vec![Action::Cleanse { who, which: Polarity::Debuffs, count: some_or_all() }]
            }
            Primitive::Draw => vec![Action::Draw { who, count: amount() }],
            Primitive::Discard => vec![move_cards(Zone::Hand, some_or_all(), Zone::Discard)],
            Primitive::ExhaustCards => vec![move_cards(Zone::Hand, some_or_all(), Zone::Exhaust)],
            Primitive::Recall => vec![move_cards(Zone::Discard, Some(amount()), Zone::Hand)],
            Primitive::AddToHand => create("card", Zone::Hand)?,
            Primitive::AddToDraw => create("card", Zone::Draw)?,
            Primitive::AddToDiscard => create("card", Zone::Discard)?,
            Primitive::Summon => create("enemy", Zone::Board)?,
            Primitive::GainEnergy => vec![change(resource("energy"), Operation::Add)],
            Primitive::LoseEnergy => vec![change(resource("energy"), Operation::Remove)],
            Primitive::GainMana => vec![change(resource("mana"), Operation::Add)],
            Primitive::LoseMana => vec![change(resource("mana"), Operation::Remove)],
            Primitive::MoveBack => vec![change_rank(Position::Bottom)],
            Primitive::MoveFront => vec![change_rank(Position::Top)],
            Primitive::Swap => vec![Action::Swap { first: Selector::You, second: who }],
            Primitive::Guard => return self.counted(guard(who)),
            _ => return Err(call.misplaced("an effect")),
        };
        self.counted(actions.into_iter().map(Effect::Do).collect())
    }
}

/// A limit covers all the rounds of a repeat inside it, and all that a trigger adds of a plain
/// number.
fn limited(amount: Value, context: &Context) -> Value {
    let Some(limit) = &context.limit else { return amount };
    let per = match amount {
        _ if limit.is_shared => Period::Effect,
        Value::Number(_) if context.is_in_trigger => Period::Fight,
        _ => return Value::Min(vec![amount, limit.max.clone()]),
    };
    Value::Rationed { value: Box::new(amount), total: Box::new(limit.max.clone()), per }
}

/// A change to each status that the phrase lists.
fn stacks<'a, T: Trees<'a>>(
    call: &Call<'a, T>,
    of: Selector,
    operation: Operation,
    amount: Value,
    ceiling: Option<&Value>,
    context: &Context,
) -> Outcome<Vec<Action>> {
    let lasts = if context.is_brief { context.lasts.clone() } else { Duration::Fight };
    let change = |status| Action::Change {
        of: of.clone(),
        stat: Stat::Status(status),
        operation,
        amount: amount.clone(),
        ceiling: ceiling.cloned(),
        lasts: lasts.clone(),
    };
    Ok(call.statuses("status")?.into_iter().map(change).collect())
}

/// Some or all of the cards in a zone, which their holder picks.
fn cards(phrase: &str, holder: &Selector, zone: Zone, count: Option<Value>) -> Selector {
    let held_by = |of| Selector::In { zone: zone.clone(), of: Box::new(of) };
    let Some(count) = count else { return held_by(holder.clone()) };
    let picked = |of, by| {
        // `battler` ties its random discards to the same primitives as the chosen ones.
        let pick = if phrase.ends_with("_random") { Pick::Random } else { Pick::Chosen(by) };
        held_by(of).pick(pick, count.clone())
    };
    match holder {
        Selector::You | Selector::Ally | Selector::Units(Team::Own) => {
            picked(holder.clone(), Decider::You)
        }
        Selector::Units(Team::Both) | Selector::Union(_) => Selector::Union(vec![
            picked(holder.clone().only(Filter::Team(Team::Own)), Decider::You),
            picked(holder.clone().only(Filter::Team(Team::Other)), Decider::Opponent),
        ]),
        _ => picked(holder.clone(), Decider::Opponent),
    }
}

/// The units at 0 HP that a target speaks of.
fn fallen(target: Selector) -> Selector {
    match target {
        Selector::Ally => Selector::Fallen(Team::Own).except(Selector::You).pick(Pick::First, 1),
        Selector::Units(team) => Selector::Fallen(team),
        Selector::Union(each) => Selector::Union(each.into_iter().map(fallen).collect()),
        other => other,
    }
}

fn guard(ward: Selector) -> Vec<Effect> {
    let event = Pattern {
        subject: Some(Filter::Is(Selector::Bound(Slot(0)))),
        cause: Some(Cause::Attack),
        ..EventKind::Damage.into()
    };
    let rule = Rule {
        limits: vec![Limit::AtMost { times: Value::Number(1.0), per: Period::Fight }],
        ..Modifier::Redirect { event, to: Selector::You }.into()
    };
    let effects = vec![
        Effect::Bind { what: Selector::Each, slot: Some(Slot(0)) },
        Action::grant(Selector::You, rule, Duration::Fight).into(),
    ];
    vec![Effect::ForEach { of: ward, effects }]
}
