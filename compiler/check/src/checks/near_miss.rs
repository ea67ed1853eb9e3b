//! The check `near-miss`.

use cardc_language::{Form, Rules, Typo};
use cardc_syntax::diagnostic::Diagnostic;

use super::declaration::declare_check;
use super::{Judge, Subject};
use crate::analysis::programs::Programs;

declare_check! {
    /// Free text that is one typo away from a phrase, status or keyword.
    ///
    /// A typo is one letter added, dropped, changed, or swapped with the next.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [card.venom]
    /// cost = 1
    /// rules = "Apply 2 Posion."
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [card.venom]
    /// cost = 1
    /// rules = "Apply 2 Venom."
    /// ```
    NEAR_MISS = "near-miss", Warn, OfEach(check);
}

fn check(subject: Subject<'_>) -> Judge<'_> {
    Box::new(move |Programs { entry, .. }| {
        let terms = entry.rules_that(|gist| gist.has_free_text).flat_map(Rules::terms);
        let typos = terms.filter_map(|term| {
            if let Form::Free(free) = &term.form { free.typo.as_ref() } else { None }
        });
        let finding = |Typo { span, meant }: &Typo| {
            let message = format!(
                "no phrase reads this sentence, but one would if `{}` were `{meant}`",
                subject.sources.text(*span)
            );
            Diagnostic::new(NEAR_MISS.code(), *span, message)
                .help(format!("did you mean `{meant}`?"))
        };
        typos.map(finding).collect()
    })
}
