//! What a card is worth in play: how a deck's results change when one copy is added to it.

use std::collections::BTreeMap;

use cardc_load::{Unplayable, hero_of};
use cardc_pack::{Entry, Pack};
use cardc_runtime::{Side, Source};
use rayon::prelude::*;
use serde::Serialize;

use crate::matchup::{Matchup, Progress, Trials};
use crate::summary::{Z, rounded};
use crate::tally::Tally;

/// Each card's impact, as the mean over the matchups whose hero may take it.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Impact {
    /// The ids of the matchups.
    pub matchups: Vec<String>,
    /// How many fights each card had in each.
    pub fights: u32,
    /// The greatest gain in win rate first.
    pub cards: Vec<CardImpact>,
    pub unmeasured: Vec<Unmeasured>,
}

#[derive(Debug, Clone, Serialize)]
pub struct CardImpact {
    pub id: String,
    pub name: String,
    /// Its price in the game's budgets.
    pub value: Option<f64>,
    /// In percentage points.
    pub win_rate: Change,
    /// A fight that is not won leaves 0.
    pub hp_left: Change,
    /// How often it, or a copy, was played in a fight.
    pub plays: f64,
    pub matchups: usize,
}

/// A difference, and how far its 95% interval reaches to either side.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct Change {
    pub change: f64,
    pub margin: f64,
}

/// A card that cannot be played.
#[derive(Debug, Clone, Serialize)]
pub struct Unmeasured {
    pub id: String,
    pub name: String,
    pub why: String,
}

/// A mean over fights, and that mean's variance.
#[derive(Clone, Copy)]
struct Estimate {
    mean: f64,
    variance: f64,
}

/// One card in one matchup.
struct CardResult {
    win_rate: Estimate,
    hp_left: Estimate,
    plays: f64,
}

impl Impact {
    /// The matchups that say `impact = true`, or all if none does.
    pub fn matchups(pack: &Pack) -> Vec<&Entry> {
        let is_marked = |entry: &&Entry| entry.get("impact").as_bool() == Some(true);
        let is_any_marked = pack.all("matchup").any(|entry| is_marked(&entry));
        pack.all("matchup").filter(|entry| !is_any_marked || is_marked(entry)).collect()
    }

    /// Measures every card of the game, in the matchups that it has for that.
    pub fn of_game(
        pack: &Pack,
        trials: Trials,
        progress: Progress<'_>,
    ) -> Result<Self, Vec<Unplayable>> {
        let matchups = Self::matchups(pack).into_iter().map(|entry| Matchup::new(pack, entry));
        let matchups = matchups.collect::<Result<Vec<_>, _>>()?;
        Self::measure(&matchups, trials, progress).map_err(|error| vec![error])
    }

    /// `progress` is called for each of the game's cards in each matchup.
    pub fn measure(
        matchups: &[Matchup<'_>],
        trials: Trials,
        progress: Progress<'_>,
    ) -> Result<Self, Unplayable> {
        let mut by_card = BTreeMap::<&str, (&Entry, Vec<Result<CardResult, Unplayable>>)>::new();
        for matchup in matchups {
            // Every card is set against this, so it gets more fights than each of them.
            let thorough = Trials { fights: trials.fights.saturating_mul(4), ..trials };
            let before = matchup.tally(thorough, rayon::current_num_threads(), &|| ())?;
            let cards: Vec<_> = matchup.pack.all("card").collect();
            let tried = cards.into_par_iter().filter_map(|card| {
                let result = matchup.admits(card).then(|| matchup.try_card(card, &before, trials));
                progress();
                Some((card, result?))
            });
            for (card, result) in tried.collect::<Vec<_>>() {
                by_card.entry(&card.id).or_insert((card, Vec::new())).1.push(result);
            }
        }
        let ids = matchups.iter().map(|matchup| matchup.entry.id.clone());
        let mut impact = Self { matchups: ids.collect(), fights: trials.fights, ..Self::default() };
        for (card, results) in by_card.into_values() {
            let (id, name) = (card.id.clone(), card.name.clone());
            match results.into_iter().collect::<Result<Vec<_>, _>>() {
                Ok(trials) => impact.cards.push(CardImpact {
                    id,
                    name,
                    value: card.meta.price,
                    win_rate: Change::mean(trials.iter().map(|trial| trial.win_rate)),
                    hp_left: Change::mean(trials.iter().map(|trial| trial.hp_left)),
                    plays: rounded(
                        trials.iter().map(|trial| trial.plays).sum::<f64>() / trials.len() as f64,
                    ),
                    matchups: trials.len(),
                }),
                Err(error) => {
                    impact.unmeasured.push(Unmeasured { id, name, why: error.to_string() })
                }
            }
        }
        let order = |card: &CardImpact| [card.win_rate.change, card.hp_left.change];
        impact
            .cards
            .sort_by(|a, b| order(b).partial_cmp(&order(a)).unwrap_or(std::cmp::Ordering::Equal));
        Ok(impact)
    }
}

impl<'a> Matchup<'a> {
    /// A hero may take any card but those whose faction is another hero.
    fn admits(&self, card: &Entry) -> bool {
        let field =
            self.pack.types().kinds.get("card").and_then(|kind| kind.roles.faction.as_ref());
        let faction = field.and_then(|field| card.get(field).as_str());
        let (Some(faction), Some(hero)) = (faction, hero_of(self.pack, self.entry)) else {
            return true;
        };
        self.pack.follow(hero.kind(), faction).is_none_or(|owner| owner.id == hero.id)
    }

    fn try_card(
        &self,
        card: &'a Entry,
        before: &Tally,
        trials: Trials,
    ) -> Result<CardResult, Unplayable> {
        let with_card = Matchup::with_card(self.pack, self.entry, Some(card))
            .map_err(|mut errors| errors.remove(0))?;
        let after = with_card.tally(trials, 1, &|| ())?;
        let added = with_card.contest.loaded.game.find(&card.key()).map(Source::Entry);
        let plays = added.map_or(0, |added| after.uses(Side::Player, added).plays);
        let wins = |tally: &Tally| Estimate::new([(100.0, tally.wins)].into_iter(), tally.fights);
        let hp = |tally: &Tally| {
            Estimate::new(tally.hp_left.iter().map(|(&hp, &n)| (hp.into(), n)), tally.fights)
        };
        Ok(CardResult {
            win_rate: wins(&after).less(wins(before)),
            hp_left: hp(&after).less(hp(before)),
            plays: plays as f64 / after.fights.max(1) as f64,
        })
    }
}

impl Estimate {
    /// From values and how often each came up. The other fights count as 0.
    fn new(counts: impl Iterator<Item = (f64, u64)>, fights: u64) -> Self {
        let n = fights.max(1) as f64;
        let (sum, squares) = counts.fold((0.0, 0.0), |(sum, squares), (value, count)| {
            (sum + value * count as f64, squares + value * value * count as f64)
        });
        let mean = sum / n;
        Self { mean, variance: (squares / n - mean * mean).max(0.0) / n }
    }

    fn less(self, other: Self) -> Self {
        Self { mean: self.mean - other.mean, variance: self.variance + other.variance }
    }
}

impl Change {
    fn mean(estimates: impl ExactSizeIterator<Item = Estimate>) -> Self {
        let n = estimates.len() as f64;
        let (sum, variance) = estimates
            .fold((0.0, 0.0), |(sum, variance), it| (sum + it.mean, variance + it.variance));
        Self { change: rounded(sum / n), margin: rounded(Z * f64::sqrt(variance) / n) }
    }
}
