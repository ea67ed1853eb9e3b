#![doc = include_str!("manual/free-text.md")]

use cardc_language::{Form, Rules, Term};
use cardc_syntax::diagnostic::{Code, Diagnostic};

use super::{Judge, Subject};

pub fn check(_: Subject<'_>) -> Judge<'_> {
    Box::new(|_, entry| {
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
                Diagnostic::new(Code::FreeText, term.span, message)
                    .help(free.refusal.unwrap_or(help)),
            )
        };
        terms.filter_map(finding).collect()
    })
}
