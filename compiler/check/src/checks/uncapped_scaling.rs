#![doc = include_str!("manual/uncapped-scaling.md")]

use cardc_language::{Op, Primitive, Term};
use cardc_model::Entry;
use cardc_syntax::diagnostic::{Code, Diagnostic, wording};

use super::{Judge, Subject};
use crate::analysis::bound::{Bound, Unlimited};
use crate::analysis::plays;

/// Most plays state every number, and need no bound worked out here.
fn may_scale(effect: &Term) -> bool {
    let is_amount = |name: &str| ["amount", "times"].contains(&name);
    let scales = |op: &Op| {
        let mut slots = op.phrase.slots.iter().zip(&op.slots);
        op.means() == Some(Primitive::Multiply)
            || slots.any(|(slot, term)| {
                is_amount(&slot.param) && term.as_ref().is_some_and(|term| term.number().is_none())
            })
    };
    effect.find_op(&scales).is_some()
}

pub fn check(subject: Subject<'_>) -> Judge<'_> {
    Box::new(move |kind, entry| {
        let mut plays = plays::of(kind, entry);
        plays.retain(|play| play.effects.iter().any(|effect| may_scale(effect)));
        let bounds = plays.iter().map(|play| Bound::new(subject.game, &play.effects, &[], None));
        let unlimited: Vec<Unlimited> = bounds.flat_map(|bound| bound.unlimited).collect();
        let effects = unlimited.chunk_by(|a, b| a.span == b.span);
        effects.map(|of_effect| finding(&subject, entry, of_effect)).collect()
    })
}

fn finding(subject: &Subject<'_>, entry: &Entry, of_effect: &[Unlimited]) -> Diagnostic {
    let names = of_effect.iter().map(|unlimited| subject.status_name(&unlimited.status));
    let verb = if of_effect[0].multiplies { "multiplies" } else { "scales" };
    let message =
        format!("{} {verb} {} with no stated limit", entry.name(), wording::list(names, "and"));
    Diagnostic::new(Code::UncappedScaling, of_effect[0].span, message).help(
        "state the most that it can come to, as in \"(max 8)\", \
         with a phrase that means `limit_amount` or `limit_total`",
    )
}
