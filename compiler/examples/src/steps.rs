//! Takes an example's steps.

use cardc_content::declare::example::{Step, UnitName};
use cardc_content::resolve::Example;
use cardc_program::Zone;
use cardc_runtime::{Action, Form, ObjectId, Side};
use cardc_syntax::diagnostic::{Span, wording};

use crate::choices;
use crate::error::ExampleError;
use crate::table::{Table, id_of};

pub fn play(table: &mut Table<'_>, example: &Example) -> Result<(), ExampleError> {
    let mut last = example.written.node.key;
    let mut unasked = settle(table, last)?;
    for ((step, span), text) in example.steps.iter().zip(&example.written.steps) {
        last = *span;
        match step {
            Step::StartFight if example.written.event.is_some() => {
                return Err(ExampleError::new(
                    last,
                    "an event has no fight to start",
                    "remove the step",
                ));
            }
            // The fight has been started for it.
            Step::StartFight => continue,
            Step::Choose(_) => {}
            _ => choices::require_none(table, last, "before this step")?,
        }
        table.note_step(text);
        take(table, step, &unasked, last)?;
        unasked = settle(table, last)?;
    }
    choices::require_none(table, last, "after the last step")
}

/// `unasked` are the answers that have just been made with no step.
pub fn take(
    table: &mut Table<'_>,
    step: &Step,
    unasked: &[String],
    span: Span,
) -> Result<(), ExampleError> {
    match step {
        Step::StartFight => Ok(()),
        Step::Choose(words) => choices::answer(table, words, unasked, span),
        Step::Play { card, at, predicted } => {
            play_card(table, card, (*at, predicted.as_deref()), span)
        }
        Step::Attack { unit, target } => {
            let attempt = format!("attack {target} with {unit}");
            let (unit, target) = (table.unit(*unit, span)?, table.unit(*target, span)?);
            table.apply(Action::Attack { unit, target }, span, &attempt)
        }
        Step::EndTurn => table.apply(Action::EndTurn, span, "end the turn"),
        Step::NextFight => table.next_fight(span),
    }
}

/// Does all that needs no step: choices with one answer, which it returns, and the turns of an
/// enemy hero that is no rival.
pub fn settle(table: &mut Table<'_>, span: Span) -> Result<Vec<String>, ExampleError> {
    let unasked = choices::make_unasked(table, span)?;
    while table.fight.to_act() == Some(Side::Enemy)
        && table.fight.question().is_none()
        && !table.position.has_rival
    {
        table.apply(Action::EndTurn, span, "end the foes' turn")?;
    }
    Ok(unasked)
}

/// The step that takes an action of the side to act.
pub fn say(table: &Table<'_>, action: Action) -> String {
    let (board, side) = (table.fight.board(), table.fight.to_act().unwrap_or_default());
    let unit = |unit| table.unit_name(unit).map(|name| name.to_string()).unwrap_or_default();
    match action {
        Action::Play { card, target } => {
            let aim = match target {
                Some(other) if table.unit_name(other).is_none() => {
                    format!(" predict {}", table.call(board.zone(side.other(), &Zone::Hand), other))
                }
                Some(target)
                    if table.fight.targets().eq([target])
                        && !board.game().content().combat.has_attacks =>
                {
                    String::new()
                }
                Some(target) => format!(" at {}", unit(target).trim_start_matches("foe ")),
                None => String::new(),
            };
            format!("play {}{aim}", table.call(&held(table, side), card))
        }
        Action::Attack { unit: own, target } => {
            format!("attack {} with {}", unit(target), unit(own))
        }
        Action::Answer(answer) => format!("choose {}", choices::word(table, answer)),
        Action::EndTurn => "end turn".into(),
    }
}

fn play_card(
    table: &mut Table<'_>,
    id: &str,
    (at, predicted): (Option<UnitName>, Option<&str>),
    span: Span,
) -> Result<(), ExampleError> {
    let attempt = format!("play `{id}`");
    let Some(side) = table.fight.to_act() else {
        return Err(ExampleError::new(
            span,
            format!("cannot {attempt}: the fight is over"),
            "remove the step, or give a unit more HP",
        ));
    };
    let held = held(table, side);
    let copies = table.called(&held, id).into_iter();
    // Copies can differ, as when one has been made cheaper.
    let Some(card) = copies.min_by_key(|&card| table.fight.price(card).is_err()) else {
        let ids =
            wording::list(held.iter().map(|&card| format!("`{}`", id_of(table.key(card)))), "and");
        let help = if held.is_empty() {
            "the hand is empty".into()
        } else {
            format!("there is only {ids}")
        };
        return Err(ExampleError::new(
            span,
            format!("cannot {attempt}: it is not in the hand"),
            help,
        ));
    };
    let board = table.fight.board();
    let target = match at {
        Some(name) => Some(table.unit(name, span)?),
        None if let Some(other) = predicted => {
            let row = table.called(board.zone(side.other(), &Zone::Hand), other);
            let message = format!("cannot predict `{other}`: it is not in the other side's hand");
            Some(
                *row.first()
                    .ok_or_else(|| ExampleError::new(span, message, "name a card that is"))?,
            )
        }
        None if board.game().is_picked(board.entry(card)) => None,
        None if board.game().is_aimed(board.entry(card)) => table.fight.targets().next(),
        None => None,
    };
    if let Some((name, unit)) = at.zip(target)
        && !board.units(board.side_of(unit)).contains(&unit)
    {
        return Err(ExampleError::new(
            span,
            format!("cannot {attempt}: {name} is dead"),
            "aim at another unit",
        ));
    }
    if predicted.is_some() && !board.game().is_picked(board.entry(card)) {
        let message = format!("cannot {attempt} with a prediction: it is not picked in secret");
        return Err(ExampleError::new(span, message, "leave `predict` out"));
    }
    table.apply(Action::Play { card, target }, span, &attempt)
}

/// A side's hand, and its abilities and items.
fn held(table: &Table<'_>, side: Side) -> Vec<ObjectId> {
    let board = table.fight.board();
    let is_usable = |it: &&ObjectId| board.game().entry(board.entry(**it)).form != Form::Passive;
    let carried = board.zone(side, &Zone::Carried).iter().filter(is_usable);
    board.zone(side, &Zone::Hand).iter().chain(carried).copied().collect()
}
