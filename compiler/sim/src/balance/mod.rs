//! Measures what each card, relic and boss trait is worth in play, for `cardc balance`.
//! `docs/designers/balance.md` explains the method.

mod arena;
mod bands;
mod changes;
mod numbers;
mod pairs;
mod players;
mod results;
mod roster;
mod sparring;
mod starters;
pub mod stats;
mod study;
mod tuning;

use std::collections::BTreeSet;

use cardc_pack::{Entry, Pack};
use rayon::prelude::*;
pub use results::*;
pub use stats::Estimate;
pub use study::BadDeck;

use crate::matchup::Trials;
use starters::Starter;
use study::{Study, Tried};

/// The most starting decks in one run.
pub const DECKS: usize = 12;
/// With fewer fights for each entry, some opponent is never met and a margin means little.
pub const FIGHTS_ALLOWED: std::ops::RangeInclusive<u32> = 18..=100_000;
/// The kinds whose entries are measured.
pub const KINDS: [&str; 3] = ["card", "relic", "boss_trait"];

pub struct Request<'a> {
    pub pack: &'a Pack,
    /// Without one, every starting deck.
    pub deck: Option<&'a Entry>,
    /// Without any, every entry.
    pub only: Vec<&'a Entry>,
    pub trials: Trials,
    /// Is told what a stage does and how many steps it has, and returns what to call after each.
    pub stage: &'a dyn Fn(&'static str, usize) -> Box<dyn Fn() + Sync>,
}

/// Why nothing can be measured.
#[derive(Debug)]
pub enum Refusal {
    NoDeck,
    /// How many starting decks there are.
    TooManyDecks(usize),
    /// The fault of each.
    BadDecks(Vec<BadDeck>),
}

/// A study, and the keys of the entries that are tried in it.
type Hosted<'a> = (Study<'a>, BTreeSet<String>);

impl<'a> Request<'a> {
    pub fn measure(&self) -> Result<Balance, Refusal> {
        let Trials { seed, fights } = self.trials;
        let mut balance = Balance { seed, fights, ..Balance::default() };
        let (studies, hosted): (Vec<_>, Vec<_>) =
            self.studies(&mut balance.notes)?.into_iter().unzip();
        balance.decks = studies.iter().map(Study::summary).collect();
        let tried = self.try_all(&studies, &hosted, &mut balance.unmeasured);
        let shown =
            tried.iter().zip(bands::of(self.pack, &tried)).filter(|(it, _)| self.shows(it.entry));
        let (cards, others): (Vec<_>, Vec<_>) =
            shown.partition(|(it, _)| it.entry.kind() == "card");
        let step = (self.stage)("trying other numbers", cards.len());
        balance.cards =
            cards.into_par_iter().map(|(it, band)| (card(it, band), step()).0).collect();
        drop(step);
        balance.cards.sort_by(|a, b| b.worth.estimate.worth.total_cmp(&a.worth.estimate.worth));
        for (kind, list) in
            [("relic", &mut balance.relics), ("boss_trait", &mut balance.boss_traits)]
        {
            list.extend(
                others.iter().filter(|(it, _)| it.entry.kind() == kind).map(|(it, _)| worth(it)),
            );
            list.sort_by(|a, b| b.estimate.worth.total_cmp(&a.estimate.worth));
        }
        if self.only.is_empty() {
            let step = (self.stage)("trying pairs and players", studies.len() * (pairs::STEPS + 1));
            balance.pairs = pairs::strongest(&studies, &tried, &*step);
            balance.players = Some(players::compare(&studies, &*step));
        }
        Ok(balance)
    }

    fn shows(&self, entry: &Entry) -> bool {
        self.only.is_empty() || self.only.iter().any(|it| std::ptr::eq(*it, entry))
    }

    fn entries(&self) -> impl Iterator<Item = &'a Entry> {
        KINDS.into_iter().flat_map(|kind| self.pack.all(kind))
    }

    fn may_take(&self, starter: &Starter<'a>) -> Vec<&'a Entry> {
        let factions = starter.factions(self.pack);
        let is_own = |faction| factions.is_empty() || factions.contains(faction);
        self.entries()
            .filter(|entry| starters::faction(self.pack, entry).is_none_or(is_own))
            .collect()
    }

    fn studies(&self, notes: &mut Vec<String>) -> Result<Vec<Hosted<'a>>, Refusal> {
        let starters = starters::find(self.pack, self.deck);
        match starters.len() {
            0 => return Err(Refusal::NoDeck),
            1..=DECKS => {}
            count => return Err(Refusal::TooManyDecks(count)),
        }
        let own: Vec<_> = starters.iter().map(|starter| self.may_take(starter)).collect();
        // What is asked for by name is tried even if no deck is of its faction.
        let is_guest = |entry: &&Entry| own.iter().flatten().all(|it| !std::ptr::eq(*it, *entry));
        let guests: Vec<_> = self.only.iter().copied().filter(is_guest).collect();
        let (mut studies, mut faults) = (Vec::new(), Vec::new());
        let step = (self.stage)("tuning opponents", starters.len());
        for (starter, own) in starters.iter().zip(&own) {
            match Study::new(
                self.pack,
                starter,
                [own, &guests],
                self.trials.seed,
                self.trials.fights,
            ) {
                Ok(study) => {
                    notes.extend(study.notes(self.pack, starter));
                    studies.push((study, own.iter().chain(&guests).map(|it| it.key()).collect()));
                }
                Err(fault) => {
                    notes.push(format!("{} is left out: {fault}", starter.source.key()));
                    faults.push(fault);
                }
            }
            step();
        }
        if studies.is_empty() { Err(Refusal::BadDecks(faults)) } else { Ok(studies) }
    }

    /// Every card is tried if any is shown, since the others decide its band.
    fn try_all<'s>(
        &'s self,
        studies: &'s [Study<'s>],
        hosted: &[BTreeSet<String>],
        unmeasured: &mut Vec<Unmeasured>,
    ) -> Vec<Tried<'s>> {
        let has_cards = self.pack.all("card").any(|card| self.shows(card));
        let entries: Vec<_> = self
            .entries()
            .filter(|it| self.shows(it) || (has_cards && it.kind() == "card"))
            .collect();
        let (step, pack) = ((self.stage)("trying cards", entries.len()), self.pack);
        let fights = self.trials.fights as usize;
        let try_one = |&entry: &&'s Entry| {
            let hosts = studies.iter().zip(hosted).filter(|(_, keys)| keys.contains(&entry.key()));
            let hosts: Vec<_> = hosts.map(|(study, _)| study).collect();
            let runs = hosts.iter().map(|study| study.run(entry, fights.div_ceil(hosts.len())));
            let runs = runs.collect::<Result<Vec<_>, _>>();
            step();
            if hosts.is_empty() {
                let faction = starters::faction(pack, entry).unwrap_or_default();
                return Err(format!(
                    "no starting deck is of `{faction}`: add one, or name it with --only"
                ));
            }
            Ok(Tried { entry, runs: runs? })
        };
        let mut tried = Vec::new();
        for (entry, result) in
            entries.iter().zip(entries.par_iter().map(try_one).collect::<Vec<_>>())
        {
            match result {
                Ok(measured) => tried.push(measured),
                Err(why) if self.shows(entry) => {
                    let (id, kind, name) =
                        (entry.id.clone(), entry.kind().into(), entry.name.clone());
                    unmeasured.push(Unmeasured { id, kind, name, why });
                }
                Err(_) => {}
            }
        }
        tried
    }
}

fn worth(tried: &Tried<'_>) -> Worth {
    Worth { id: tried.entry.id.clone(), name: tried.entry.name.clone(), estimate: tried.estimate() }
}

fn card(tried: &Tried<'_>, band: Option<Band>) -> Card {
    let worth = worth(tried);
    let verdict = band.map(|band| band.judge(worth.estimate));
    let outside = band.filter(|_| verdict != Some(Verdict::Within));
    Card {
        worth,
        cost: tried.cost(),
        plays: tried.plays(),
        decks: tried.runs.iter().map(|run| run.study.source.id.clone()).collect(),
        band,
        verdict,
        change: outside.and_then(|band| changes::find(tried, band)),
    }
}
