//! Splits a sentence into its clauses, which come back far more often than whole sentences do.

use cardc_language::{EFFECT, Primitive};

use super::passage::{self, Passage, Unread, add_occurrences};
use super::trial::TrialBuild;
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

/// Words that refer to something outside their clause, which a definition cannot do.
const PRONOUNS: [&str; 8] = ["it", "its", "they", "them", "that", "those", "instead", "way"];

/// A condition or trigger is split off only if the game has a phrase to join it on again.
pub fn split(game: &Game, unread: &Unread) -> Unread {
    let has = |primitive| {
        game.settings.uses_english()
            || game.phrases.values().any(|phrase| phrase.means == Some(primitive))
    };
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

/// A clause, and in Card English, the effects that "and" joins in it.
pub fn parts(game: &Game, clause: &Passage) -> Vec<Passage> {
    let is_joined =
        game.settings.uses_english() && clause.class == EFFECT && clause.text.contains(" and ");
    let joined = clause.text.split(" and ").filter(|_| is_joined);
    std::iter::once(clause.clone()).chain(joined.map(|part| Passage::new(EFFECT, part))).collect()
}

/// Leaves out what needs no definition, or can have none. `known` has tried all their `parts`.
pub fn narrow(game: &Game, clauses: &Unread, known: &TrialBuild) -> Unread {
    let refers_back = |part: &Passage| {
        game.settings.uses_english()
            && passage::words(&part.text).iter().any(|word| PRONOUNS.contains(&word.as_str()))
    };
    let mut narrowed = Unread::new();
    for (clause, tally) in clauses.iter().filter(|(clause, _)| !known.reads(clause)) {
        let mut parts = parts(game, clause);
        // "And" joins effects, and not nouns, if one side reads alone.
        if parts.iter().any(|part| known.reads(part)) {
            parts.remove(0);
        } else {
            parts.truncate(1);
        }
        for part in parts.into_iter().filter(|part| !known.reads(part) && !refers_back(part)) {
            add_occurrences(&mut narrowed, part, tally);
        }
    }
    narrowed
}

fn clauses_of(sentence: &str, is_joined: &dyn Fn(&str) -> bool) -> Vec<Passage> {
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
        clauses.push(Passage::new(class, clause));
        rest = tail;
    }
    let effects = rest.split(", then ").flat_map(|part| part.split("; "));
    clauses.extend(effects.map(|effect| Passage::new(EFFECT, effect)));
    clauses
}

/// What follows `words` at the start of a text, in any case.
fn after<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(words.len())?;
    start.eq_ignore_ascii_case(words).then_some(rest)
}
