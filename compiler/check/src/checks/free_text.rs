//! The check `free-text`.

use cardc_language::{Form, Rules};
use cardc_syntax::diagnostic::Diagnostic;

use super::declaration::declare_check;
use super::{Judge, Subject};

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
    Box::new(|_, entry| {
        let free = entry
            .rules_that(|gist| gist.has_free_text)
            .flat_map(Rules::terms)
            .filter(|term| matches!(term.form, Form::Free(_)));
        let finding = |span| {
            Diagnostic::new(
                FREE_TEXT.code(),
                span,
                "no phrase reads this sentence, so it has no price and counts toward no cap",
            )
            .help("reword it in the game's phrases, or add a `[phrase.ID]` for it")
        };
        free.map(|term| finding(term.span)).collect()
    })
}
