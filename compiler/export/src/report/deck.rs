//! The exact odds of what a deck's opening hand holds.

use cardc_check::analysis::odds::{self, DECK_SIZE, Group};
use cardc_model::Entry;
use serde::Serialize;

use super::facet::Facet;
use super::{Named, Subject, tidy};

#[derive(Serialize)]
pub struct Deck {
    #[serde(flatten)]
    named: Named,
    size: usize,
    hand: usize,
    /// Both are empty for a deck that is too large for exact odds.
    by: Vec<Split>,
    cards: Vec<Card>,
}

#[derive(Serialize)]
struct Split {
    field: String,
    label: String,
    groups: Vec<Valued>,
}

#[derive(Serialize)]
struct Valued {
    value: Option<String>,
    #[serde(flatten)]
    odds: Odds,
}

#[derive(Serialize)]
struct Card {
    #[serde(flatten)]
    named: Named,
    #[serde(flatten)]
    odds: Odds,
}

#[derive(Serialize)]
struct Odds {
    copies: usize,
    /// The chances, from 0 to 1, of at least one, two and three of them in the hand.
    at_least: [f64; 3],
}

pub fn of(subject: &Subject<'_>, deck: &Entry) -> Deck {
    let game = subject.game;
    let mut members = game.members(deck);
    let size = members.iter().fold(0, |size: usize, (_, copies)| size.saturating_add(*copies));
    members.retain(|(_, copies)| *copies > 0 && size <= DECK_SIZE);
    let hand = subject.hand.min(size);
    let odds = |copies| {
        let chance = |at_least| {
            tidy(odds::chance(size, hand, &[Group { cards: copies, at_least, at_most: hand }]))
        };
        Odds { copies, at_least: [1, 2, 3].map(chance) }
    };

    // A deck may mix kinds, and is split by the fields of the one that it has most of.
    let count = |kind: &str| members.iter().filter(|(entry, _)| entry.kind == kind).count();
    let kind = game.kinds.values().max_by_key(|kind| count(&kind.name));
    let entries: Vec<&Entry> = members.iter().map(|&(entry, _)| entry).collect();
    let facets = kind.map(|kind| Facet::all(game, kind, &entries)).unwrap_or_default();
    let split = |facet: &Facet<'_>| {
        let groups = facet.sort(game, members.iter().copied()).into_iter();
        let valued =
            |(value, copies): (_, Vec<usize>)| Valued { value, odds: odds(copies.iter().sum()) };
        Split {
            field: facet.field.to_owned(),
            label: facet.label.to_owned(),
            groups: groups.map(valued).collect(),
        }
    };
    let card =
        |&(entry, copies): &(&Entry, _)| Card { named: Named::of(entry), odds: odds(copies) };
    Deck {
        named: Named::of(deck),
        size,
        hand,
        by: facets.iter().map(split).filter(|split| split.groups.len() > 1).collect(),
        cards: members.iter().map(card).collect(),
    }
}
