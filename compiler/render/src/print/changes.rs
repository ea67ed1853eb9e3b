//! Brings a printed set of cards up to date: what to print, and what to take out of the sleeves.

use std::collections::BTreeMap;

use super::job::{CardCopies, PrintedCard, Reason};

pub struct Changes<'a> {
    pub print: Vec<CardCopies<'a>>,
    pub pull: Vec<(PrintedCard, Reason)>,
}

impl<'a> Changes<'a> {
    /// From the cards `in_use` to the `wanted` ones, each of which comes with its stamp.
    pub fn between(in_use: Vec<PrintedCard>, wanted: Vec<(CardCopies<'a>, String)>) -> Self {
        let in_use = in_use.into_iter().filter(|old| old.copies > 0);
        let mut in_use: BTreeMap<String, PrintedCard> =
            in_use.map(|old| (old.key.clone(), old)).collect();
        let (mut print, mut pull) = (Vec::new(), Vec::new());
        for (card, stamp) in wanted.into_iter().filter(|(card, _)| card.copies > 0) {
            let old = in_use.remove(&card.entry.key());
            let current = old.as_ref().filter(|old| old.stamp == stamp);
            let kept = current.map_or(0, |old| old.copies.min(card.copies));
            if card.copies > kept {
                print.push(CardCopies { copies: card.copies - kept, ..card });
            }
            if let Some(old) = old.filter(|old| old.copies > kept) {
                let reason = if kept == 0 { Reason::Changed } else { Reason::Fewer };
                pull.push((PrintedCard { copies: old.copies - kept, ..old }, reason));
            }
        }
        pull.extend(in_use.into_values().map(|old| (old, Reason::Removed)));
        Self { print, pull }
    }
}
