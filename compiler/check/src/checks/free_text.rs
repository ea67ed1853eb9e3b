#![doc = include_str!("manual/free-text.md")]

use cardc_language::{Form, Rules};
use cardc_syntax::diagnostic::{Code, Diagnostic};

use super::{Judge, Subject};

pub fn check(_: Subject<'_>) -> Judge<'_> {
    Box::new(|_, entry| {
        let free = entry
            .rules_that(|gist| gist.has_free_text)
            .flat_map(Rules::terms)
            .filter(|term| matches!(term.form, Form::Free(_)));
        let finding = |span| {
            Diagnostic::new(
                Code::FreeText,
                span,
                "no phrase reads this sentence, so it has no price and counts toward no cap",
            )
            .help("reword it in the game's phrases, or add a `[phrase.ID]` for it")
        };
        free.map(|term| finding(term.span)).collect()
    })
}
