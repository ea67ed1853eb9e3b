//! The check `vanilla`.

use cardc_language::{Form, Primitive, Term};
use cardc_model::Entry;
use cardc_syntax::diagnostic::Diagnostic;

use super::declaration::declare_check;
use super::{Judge, Subject};
use crate::analysis::description::is_compared;

declare_check! {
    /// An entry that does nothing beyond one plain number.
    ///
    /// A second effect, a keyword, a condition, an amount that scales, or a target other than the foe or
    /// the owner is something more.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [checks]
    /// vanilla = "warn"
    ///
    /// [card.jab]
    /// cost = 1
    /// rules = "Deal 6 damage."
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [checks]
    /// vanilla = "warn"
    ///
    /// [card.jab]
    /// cost = 1
    /// rules = "Deal 6 damage. Retain."
    /// ```
    VANILLA = "vanilla", Allow, OfEach(check);
}

fn check(_: Subject<'_>) -> Judge<'_> {
    Box::new(|kind, entry| Vec::from_iter(finding(entry).filter(|_| is_compared(kind, entry))))
}

fn finding(entry: &Entry) -> Option<Diagnostic> {
    let effects: Vec<&Term> = entry.all_rules().flat_map(|rules| &rules.effects).collect();
    let [only] = effects[..] else { return None };
    let op = only.op()?;
    // A target that is a choice or a crowd is something beyond the number.
    let is_plain = |term: &Term| match &term.form {
        Form::Op(inner) => {
            inner.filled().next().is_none()
                && inner
                    .means()
                    .is_none_or(|means| matches!(means, Primitive::Foe | Primitive::Owner))
        }
        Form::Number(_) | Form::Entry { .. } | Form::Choice(_) => true,
        Form::Keyword { .. } | Form::Free(_) | Form::List(_) => false,
    };
    let is_named_amount = op.phrase.slots.iter().zip(&op.slots).any(|(slot, term)| {
        slot.class.is("number") && term.as_ref().is_some_and(|term| term.op().is_some())
    });
    let numbers = op.filled().filter(|(_, term)| term.number().is_some()).count();
    (numbers == 1 && !is_named_amount && op.filled().all(|(_, term)| is_plain(term))).then(|| {
        Diagnostic::new(
            VANILLA.code(),
            only.span,
            format!("{} does nothing beyond one plain number", entry.name()),
        )
        .help("add a keyword, a condition or a second effect")
    })
}
