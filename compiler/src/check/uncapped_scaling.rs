#![doc = include_str!("manual/uncapped-scaling.md")]

use super::Subject;
use crate::analysis::bound::{Bound, Unlimited};
use crate::analysis::plays;
use crate::diagnostic::{Code, Diagnostic, wording};
use crate::rules::{Op, Primitive, Term};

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

pub fn check(subject: &Subject<'_>) -> Vec<Diagnostic> {
    subject.each(|kind, entry| {
        let plays = plays::of(kind, entry).into_iter().filter(|play| play.effects.iter().any(|effect| may_scale(effect)));
        let bounds = plays.map(|play| Bound::new(subject.game, &play.effects, &[], None));
        let unlimited: Vec<Unlimited> = bounds.flat_map(|bound| bound.unlimited).collect();
        let finding = |of_effect: &[Unlimited]| {
            let statuses = wording::list(of_effect.iter().map(|unlimited| subject.status_name(&unlimited.status)), "and");
            let verb = if of_effect[0].multiplies { "multiplies" } else { "scales" };
            Diagnostic::new(Code::UncappedScaling, of_effect[0].span, format!("{} {verb} {statuses} with no stated limit", entry.name()))
                .help("state the most that it can come to, as in \"(max 8)\", with a phrase that means `limit_amount` or `limit_total`")
        };
        unlimited.chunk_by(|a, b| a.span == b.span).map(finding).collect::<Vec<_>>()
    })
}
