//! Brings a printed set of cards up to date: what to print, and what to take out of the sleeves.

use std::collections::BTreeMap;

use super::Card;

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

pub struct Changes<'a> {
    pub print: Vec<Card<'a>>,
    pub pull: Vec<(PrintedCard, Reason)>,
}

impl<'a> Changes<'a> {
    /// From the `sleeved` cards to the `wanted` ones, each of which comes with its stamp.
    pub fn between(sleeved: Vec<PrintedCard>, wanted: Vec<(Card<'a>, String)>) -> Self {
        let sleeved = sleeved.into_iter().filter(|old| old.copies > 0);
        let mut sleeved: BTreeMap<String, PrintedCard> =
            sleeved.map(|old| (old.key.clone(), old)).collect();
        let (mut print, mut pull) = (Vec::new(), Vec::new());
        for (card, stamp) in wanted.into_iter().filter(|(card, _)| card.copies > 0) {
            let old = sleeved.remove(&card.entry.key());
            let current = old.as_ref().filter(|old| old.stamp == stamp);
            let kept = current.map_or(0, |old| old.copies.min(card.copies));
            if card.copies > kept {
                print.push(Card { copies: card.copies - kept, ..card });
            }
            if let Some(old) = old.filter(|old| old.copies > kept) {
                let reason = if kept == 0 { Reason::Changed } else { Reason::Fewer };
                pull.push((PrintedCard { copies: old.copies - kept, ..old }, reason));
            }
        }
        pull.extend(sleeved.into_values().map(|old| (old, Reason::Removed)));
        Self { print, pull }
    }
}
