//! The check `uncapped-scaling`.

use cardc_language::{Op, Primitive, Term};
use cardc_model::Entry;
use cardc_syntax::diagnostic::{Diagnostic, wording};

use super::declaration::declare_check;
use super::{Judge, Subject};
use crate::analysis::bound::{Bound, Unlimited};
use crate::analysis::plays;

declare_check! {
    /// A status that is multiplied, or applied in an amount that scales, with no stated limit.
    ///
    /// The status's cap is no such limit: the card does not say it, and the cap check cannot bound the card.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [card.fester]
    /// cost = 2
    /// rules = "Double the enemy's Poison."
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [card.fester]
    /// cost = 2
    /// rules = "Double the enemy's Poison (max 8)."
    /// ```
    UNCAPPED_SCALING = "uncapped-scaling", Warn, OfEach(check);
}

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

fn check(subject: Subject<'_>) -> Judge<'_> {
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
    Diagnostic::new(UNCAPPED_SCALING.code(), of_effect[0].span, message).help(
        "state the most that it can come to, as in \"(max 8)\", \
         with a phrase that means `limit_amount` or `limit_total`",
    )
}
