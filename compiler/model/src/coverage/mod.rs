//! How much of a game's rules is understood, and which definitions would add the most.
//!
//! `gaps` says what an entry lacks. `clause` narrows a sentence to its unread part, in which `names`
//! finds missing terms and `shape` phrases. `trial` compiles each guess, and `rank` orders them,
//! before `suggest` offers any.

mod clause;
mod gaps;
mod names;
mod passage;
mod rank;
mod shape;
mod suggest;
mod trial;

use cardc_syntax::diagnostic::wording;
pub use passage::{Occurrences, Suggestion};
pub use suggest::{propose, suggest};

use self::gaps::Gaps;
use crate::Game;

/// A count of the rules that the game's own files hold.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Coverage {
    /// The entries that have rules of their own.
    pub entries: usize,
    /// Those whose programs have nothing opaque.
    pub understood: usize,
    pub sentences: usize,
    /// Those that are not free text. They may still use a term that has no meaning.
    pub read: usize,
}

impl Coverage {
    pub fn of(game: &Game) -> Self {
        let mut coverage = Self::default();
        for (entry, texts) in gaps::own_texts(game) {
            coverage.entries += 1;
            coverage.understood += usize::from(Gaps::of(game, entry).is_none());
            for text in texts {
                let plain = text.rules.text.plain();
                let sentences =
                    cardc_language::sentences(&plain, &cardc_language::tokens(&plain)).len();
                let free = gaps::free_text(text.rules).count();
                coverage.sentences += sentences.max(free);
                coverage.read += sentences.saturating_sub(free);
            }
        }
        coverage
    }

    pub fn is_whole(self) -> bool {
        self.understood == self.entries
    }

    /// Some entries as a share of all, rounded down, so that 100 means all.
    pub fn percent(self, entries: usize) -> usize {
        (100 * entries).checked_div(self.entries).unwrap_or(100)
    }
}

impl std::fmt::Display for Coverage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { understood, read, .. } = *self;
        let entries = wording::count(self.entries, "entry");
        let sentences = wording::count(self.sentences, "sentence");
        let percent = self.percent(understood);
        write!(f, "{understood} of {entries} understood ({percent}%), {read} of {sentences} read")
    }
}
