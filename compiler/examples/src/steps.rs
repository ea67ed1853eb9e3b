//! Takes an example's steps.

use cardc_content::declare::example::{Step, UnitName};
use cardc_content::resolve::Example;
use cardc_program::Zone;
use cardc_runtime::{Action, Form, ObjectId, Side};
use cardc_syntax::diagnostic::{Span, wording};

use crate::choices;
use crate::error::ExampleError;
use crate::position::is_rival;
use crate::table::{Table, id_of};

pub fn play(table: &mut Table<'_>, example: &Example) -> Result<(), ExampleError> {
    let mut last = example.written.node.key;
    let mut unasked = choices::make_unasked(table, last)?;
    pass_for_foes(table, example, last)?;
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
            Step::Choose(words) => {
                table.note_step(text);
                choices::answer(table, words, &unasked, last)?;
            }
            Step::Play { card, at } => {
                choices::require_none(table, last, "before this step")?;
                table.note_step(text);
                play_card(table, card, *at, last)?;
            }
            Step::Attack { unit, target } => {
                choices::require_none(table, last, "before this step")?;
                table.note_step(text);
                let attempt = format!("attack {target} with {unit}");
                let (unit, target) = (table.unit(*unit, last)?, table.unit(*target, last)?);
                table.apply(Action::Attack { unit, target }, last, &attempt)?;
            }
            Step::EndTurn => {
                choices::require_none(table, last, "before this step")?;
                table.note_step(text);
                table.apply(Action::EndTurn, last, "end the turn")?;
            }
        }
        unasked = choices::make_unasked(table, last)?;
        pass_for_foes(table, example, last)?;
    }
    choices::require_none(table, last, "after the last step")
}

/// Ends the turn of an enemy hero that is no rival.
fn pass_for_foes(table: &mut Table<'_>, example: &Example, span: Span) -> Result<(), ExampleError> {
    while table.fight.to_act() == Some(Side::Enemy)
        && table.fight.question().is_none()
        && !example.written.foes.iter().any(is_rival)
    {
        table.apply(Action::EndTurn, span, "end the foes' turn")?;
    }
    Ok(())
}

fn play_card(
    table: &mut Table<'_>,
    id: &str,
    at: Option<UnitName>,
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
    let copies = held.iter().copied().filter(|&card| table.is_called(card, id));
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
    table.apply(Action::Play { card, target }, span, &attempt)
}

/// A side's hand, and its abilities and items.
fn held(table: &Table<'_>, side: Side) -> Vec<ObjectId> {
    let board = table.fight.board();
    let is_usable = |it: &&ObjectId| board.game().entry(board.entry(**it)).form != Form::Passive;
    let carried = board.zone(side, &Zone::Carried).iter().filter(is_usable);
    board.zone(side, &Zone::Hand).iter().chain(carried).copied().collect()
}
