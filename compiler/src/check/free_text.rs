#![doc = include_str!("manual/free-text.md")]

use super::Subject;
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::{Form, Rules};

pub fn check(subject: &Subject<'_>) -> Vec<Diagnostic> {
    subject.each(|_, entry| {
        let free = entry
            .all_rules()
            .filter(|rules| rules.has_free_text)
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
        free.map(|term| finding(term.span)).collect::<Vec<_>>()
    })
}
