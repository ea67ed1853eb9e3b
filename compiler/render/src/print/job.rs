//! What goes into one PDF.

use cardc_model::{Entry, Game};

use super::words::say;

#[derive(Debug, Clone, Copy)]
pub struct CardCopies<'a> {
    pub entry: &'a Entry,
    pub copies: usize,
}

/// Copies of one card, as it was printed from an earlier pack.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PrintedCard {
    /// `kind.id`.
    pub key: String,
    pub name: String,
    pub stamp: String,
    pub copies: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    Changed,
    Removed,
    Fewer,
}

impl Reason {
    pub fn words(self) -> &'static str {
        match self {
            Self::Changed => "changed",
            Self::Removed => "removed",
            Self::Fewer => "fewer copies",
        }
    }
}

pub struct PrintJob<'a> {
    /// What the margin calls it.
    pub title: String,
    /// The deck whose back the cards get.
    pub deck: Option<&'a Entry>,
    pub cards: Vec<CardCopies<'a>>,
    /// Cards of an earlier printing that these make stale.
    pub pull: Vec<(PrintedCard, Reason)>,
}

impl<'a> PrintJob<'a> {
    /// Every entry that has a face, in its own number of copies.
    pub fn everything(game: &'a Game) -> Self {
        let cards =
            game.faced().map(|(_, entry)| CardCopies { entry, copies: entry.copies() }).collect();
        Self { title: say(game, "All cards", &[]), deck: None, cards, pull: Vec::new() }
    }

    pub fn deck(game: &'a Game, deck: &'a Entry) -> Self {
        let members = game.faced_members(deck).into_iter();
        let cards = members.map(|(entry, copies)| CardCopies { entry, copies }).collect();
        Self { title: deck.name(), deck: Some(deck), cards, pull: Vec::new() }
    }

    pub fn copies(&self) -> usize {
        self.cards.iter().fold(0, |sum, card| sum.saturating_add(card.copies))
    }
}

/// As much of a stamp as the shipped templates' footers show.
pub fn short_stamp(stamp: &str) -> &str {
    stamp.get(..6).unwrap_or(stamp)
}
