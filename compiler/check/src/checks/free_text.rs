//! The check `free-text`.

use cardc_language::{Form, FreeText, Rules, Stop, Term};
use cardc_model::Game;
use cardc_program::Program;
use cardc_syntax::diagnostic::{Diagnostic, Span};

use super::declaration::declare_check;
use super::{Judge, Subject};
use crate::analysis::programs::Programs;

declare_check! {
    /// A sentence that neither Card English nor a phrase reads.
    ///
    /// With `english`, the finding shows the word at which the reading stopped, or the two readings.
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
    Box::new(|Programs { game, entry, .. }| {
        let terms = entry.rules_that(|gist| gist.has_free_text).flat_map(Rules::terms);
        let finding = |term: &Term| match &term.form {
            Form::Free(free) => Some(finding(game, term.span, free)),
            _ => None,
        };
        terms.filter_map(finding).collect()
    })
}

fn finding(game: &Game, span: Span, free: &FreeText) -> Diagnostic {
    let found = |span, cause: &str| {
        let message = format!("{cause}, so it has no price and counts toward no cap");
        Diagnostic::new(FREE_TEXT.code(), span, message)
    };
    if let Some(readings) = &free.readings {
        let [first, second] = readings.each_ref().map(|it| game.say(&Program(it.clone())));
        let help = format!(
            "split it in two, or put its condition first. It could mean \"{first}\" or \"{second}\""
        );
        return found(span, "this sentence has two readings").help(help);
    }
    if let Some(help) = free.refusal {
        return found(span, "this sentence could be read wrongly").help(help);
    }
    let Some(Stop { read, word }) = &free.stop else {
        let help = "reword it in the game's phrases, or add a `[phrase.ID]` for it";
        return found(span, "no phrase reads this sentence").help(help);
    };
    let help = "reword it, or define the word: `cardc phrases` prints definitions to fill in";
    let Some((at, word)) = word else {
        return found(span, "this sentence ends before it is a whole effect").help(help);
    };
    let cause = format!("the reading of this sentence stops at \"{word}\"");
    let finding = found(*at, &cause).label("stops here").help(help);
    if read.range().is_empty() { finding } else { finding.also(*read, "read this far") }
}
