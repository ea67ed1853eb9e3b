//! Splits a sentence into its clauses, which come back far more often than whole sentences do.

use cardc_language::{EFFECT, Primitive};

use super::{Passage, Unread, add_occurrences};
use crate::Game;

/// The words that open a clause, its class, and whether they are a part of it.
const OPENINGS: [(&str, &str, bool); 9] = [
    ("if ", "condition", false),
    ("while ", "condition", false),
    ("as long as ", "condition", false),
    ("when ", "trigger", true),
    ("whenever ", "trigger", true),
    ("each time ", "trigger", true),
    ("after ", "trigger", true),
    ("before ", "trigger", true),
    ("at ", "trigger", true),
];

/// A condition or trigger is split off only if the game has a phrase to join it on again.
pub fn split(game: &Game, unread: &Unread) -> Unread {
    let has = |primitive| game.phrases.values().any(|phrase| phrase.means == Some(primitive));
    let (has_branch, has_trigger) = (has(Primitive::Branch), has(Primitive::Trigger));
    let is_joined = |class: &str| if class == "trigger" { has_trigger } else { has_branch };
    let mut clauses = Unread::new();
    for (passage, tally) in unread {
        let parts = match passage.class == EFFECT && !passage.text.contains(['(', '"', '“']) {
            true => clauses_of(&passage.text, &is_joined),
            false => vec![passage.clone()],
        };
        parts.into_iter().for_each(|clause| add_occurrences(&mut clauses, clause, tally));
    }
    clauses
}

fn clauses_of(sentence: &str, is_joined: &dyn Fn(&str) -> bool) -> Vec<Passage> {
    let passage =
        |class: &str, text: &str| Passage { class: class.into(), text: text.trim().into() };
    let mut clauses = Vec::new();
    let mut rest =
        after(sentence, "then, ").or_else(|| after(sentence, "then ")).unwrap_or(sentence);
    while let Some((head, tail)) = rest.split_once(", ") {
        let opening = OPENINGS.iter().filter(|(_, class, _)| is_joined(class)).find_map(
            |&(words, class, are_kept)| {
                Some((class, after(head, words).map(|bare| if are_kept { head } else { bare })?))
            },
        );
        let Some((class, clause)) = opening else { break };
        clauses.push(passage(class, clause));
        rest = tail;
    }
    let effects = rest.split(", then ").flat_map(|part| part.split("; "));
    clauses.extend(effects.map(|effect| passage(EFFECT, effect)));
    clauses
}

/// What follows `words` at the start of a text, in any case.
fn after<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(words.len())?;
    start.eq_ignore_ascii_case(words).then_some(rest)
}
