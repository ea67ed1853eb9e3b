//! The check `free-text`.

use cardc_language::{Form, Rules, Term};
use cardc_syntax::diagnostic::Diagnostic;

use super::declaration::declare_check;
use super::{Judge, Subject};
use crate::analysis::programs::Programs;

declare_check! {
    /// A sentence that no phrase reads.
    ///
    /// It still prints, packs and is compared as text. But its entry has no price, and what it does counts
    /// toward no cap. A game that is just starting can set this check to `allow`.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [card.peek]
    /// cost = 1
    /// rules = "Look at the top card of your deck."
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [phrase.peek]
    /// say = ["Look at the top card of your deck"]
    /// value = "4"
    ///
    /// [card.peek]
    /// cost = 1
    /// rules = "Look at the top card of your deck."
    /// ```
    FREE_TEXT = "free-text", Warn, OfEach(check);
}

fn check(_: Subject<'_>) -> Judge<'_> {
    Box::new(|Programs { entry, .. }| {
        let terms = entry.rules_that(|gist| gist.has_free_text).flat_map(Rules::terms);
        let finding = |term: &Term| {
            let Form::Free(free) = &term.form else { return None };
            let cause = match free.refusal {
                Some(_) => "the phrases could read this sentence wrongly",
                None => "no phrase reads this sentence",
            };
            let message = format!("{cause}, so it has no price and counts toward no cap");
            let help = "reword it in the game's phrases, or add a `[phrase.ID]` for it";
            Some(
                Diagnostic::new(FREE_TEXT.code(), term.span, message)
                    .help(free.refusal.unwrap_or(help)),
            )
        };
        terms.filter_map(finding).collect()
    })
}
