//! A starting deck with its tuned arena, and the fights that each entry is set against.

use cardc_load::Unplayable;
use cardc_pack::{Entry, Pack};
use cardc_runtime::Error;

use super::arena::{Arena, Bout, Extra, Outcomes, Played};
use super::results::{Deck, Fights};
use super::roster::{self, Roster};
use super::sparring::{DEAD_CARD, Opponent};
use super::starters::Starter;
use super::stats::{Estimate, mean, rounded};
use super::tuning::{self, Fault};

/// An entry is not measured if more than one fight in this many stops at a limit.
const STOPPED: usize = 20;

pub struct Study<'a> {
    pub source: &'a Entry,
    pub roster: Roster<'a>,
    pub arena: Arena,
    pub bouts: Vec<Bout>,
    /// With nothing added.
    pub base: Outcomes,
    pub dead_card: f64,
}

/// One entry's fights in one study. They are the first so many of the study's.
pub struct Run<'s> {
    pub study: &'s Study<'s>,
    pub extra: Extra,
    pub outcomes: Outcomes,
}

/// One entry's fights in all the studies.
pub struct Tried<'s> {
    pub entry: &'s Entry,
    pub runs: Vec<Run<'s>>,
}

/// Why a starting deck cannot be used.
#[derive(Debug)]
pub enum BadDeck {
    Unplayable(Unplayable),
    /// It deals no damage.
    Harmless(String),
}

impl std::fmt::Display for BadDeck {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Unplayable(fault) => fault.fmt(f),
            Self::Harmless(deck) => write!(f, "{deck} deals no damage, so it can win no fight"),
        }
    }
}

/// The gain in score in each fight that both finished.
pub fn gains<'o>(after: &'o Outcomes, before: &'o Outcomes) -> impl Iterator<Item = f64> + 'o {
    after
        .iter()
        .zip(before)
        .filter_map(|(a, b)| Some(a.as_ref().ok()?.score - b.as_ref().ok()?.score))
}

pub fn win_rate<'o>(played: impl Iterator<Item = &'o Played>) -> f64 {
    rounded(mean(played.map(|it| if it.is_won { 100.0 } else { 0.0 })))
}

impl<'a> Study<'a> {
    /// `own` are the entries that the deck may take, and `guests` others to try in it.
    pub fn new(
        pack: &'a Pack,
        starter: &Starter<'a>,
        [own, guests]: [&[&'a Entry]; 2],
        seed: u64,
        fights: u32,
    ) -> Result<Self, BadDeck> {
        let roster =
            roster::load(pack, starter, &[own, guests].concat()).map_err(BadDeck::Unplayable)?;
        let offered = own.iter().filter(|entry| entry.meta.upgrade_of.is_none());
        let offered: Vec<_> =
            offered.filter_map(|it| roster.keys.get(&it.key()).cloned()).collect();
        let arena = tuning::arena(&roster, &offered, seed, (fights / 20).clamp(4, 200)).map_err(
            |fault| {
                let left_out = starter
                    .cards(pack)
                    .into_iter()
                    .find_map(|(card, _)| roster.refused.get(&card.key()));
                match (fault, left_out) {
                    (Fault::Runtime(error), _) => {
                        BadDeck::Unplayable(roster.loaded.explain(&error))
                    }
                    (Fault::Harmless, Some(fault)) => BadDeck::Unplayable(fault.clone()),
                    (Fault::Harmless, None) => BadDeck::Harmless(starter.source.key()),
                }
            },
        )?;
        let bouts = arena.bouts(fights as usize);
        let base = arena.trial(&[]).play(&bouts);
        let dead = arena.trial(&[Extra::Card(DEAD_CARD.into())]).play(&bouts);
        let dead_card = rounded(mean(gains(&dead, &base)));
        Ok(Self { source: starter.source, roster, arena, bouts, base, dead_card })
    }

    /// Plays the first so many fights with an entry added.
    pub fn run(&'a self, entry: &Entry, fights: usize) -> Result<Run<'a>, String> {
        let Some(key) = self.roster.keys.get(&entry.key()) else {
            return Err(self
                .roster
                .refused
                .get(&entry.key())
                .map(|fault| why(fault, entry))
                .unwrap_or_default());
        };
        let extra = Extra::of(&self.arena.game, entry.kind(), key.clone());
        let extras = [extra.clone()];
        let (first, rest) = self.bouts[..fights].split_at(fights.min(STOPPED));
        let mut outcomes = Vec::new();
        // A fight that stops at a limit is slow, so the first few decide whether to go on.
        for bouts in [first, rest] {
            outcomes.extend(self.arena.trial(&extras).play(bouts));
            if let Some(error) = self.too_many_stopped(&outcomes) {
                return Err(why(&self.roster.loaded.explain(error), entry));
            }
        }
        Ok(Run { study: self, extra, outcomes })
    }

    fn too_many_stopped<'o>(&self, outcomes: &'o Outcomes) -> Option<&'o Error> {
        let own = outcomes.iter().zip(&self.base).filter(|(_, base)| base.is_ok());
        let errors: Vec<_> = own.filter_map(|(outcome, _)| outcome.as_ref().err()).collect();
        errors.first().copied().filter(|_| errors.len() * STOPPED > outcomes.len())
    }

    /// What was left out of the fights.
    pub fn notes(&self, pack: &'a Pack, starter: &Starter<'a>) -> Vec<String> {
        let (deck, mut notes) = (self.source.key(), Vec::new());
        for entry in starter.cards(pack).into_iter().map(|(card, _)| card).chain(starter.fights()) {
            let fault = self.roster.refused.get(&entry.key());
            notes.extend(
                fault.map(|it| format!("{deck} plays without {}: {}", entry.key(), why(it, entry))),
            );
        }
        for key in self.roster.foes.iter().map(|(matchup, _)| matchup.key()) {
            if self.arena.opponents.iter().all(|(opponent, _)| opponent.name() != key) {
                notes.push(format!(
                    "{deck} plays without {key}: scaling its enemies' HP did not make it close"
                ));
            }
        }
        let mut stopped = self.base.iter().filter_map(|it| it.as_ref().err());
        if let Some(error) = stopped.next() {
            notes.push(format!(
                "{} of the fights of {deck} are left out, because {error}",
                stopped.count() + 1
            ));
        }
        notes
    }

    pub fn summary(&self) -> Deck {
        let fights = |(at, (opponent, _)): (usize, &(Opponent, _))| {
            let own = self.bouts.iter().zip(&self.base).filter(|(bout, _)| bout.opponent == at);
            let played: Vec<_> = own.filter_map(|(_, played)| played.as_ref().ok()).collect();
            let turns = rounded(mean(played.iter().map(|it| f64::from(it.turns))));
            (!played.is_empty()).then(|| Fights {
                name: opponent.name(),
                win_rate: win_rate(played.into_iter()),
                turns,
            })
        };
        Deck {
            id: self.source.id.clone(),
            name: self.source.name.clone(),
            hp: self.arena.hero_hp,
            pool: self.arena.pool.len(),
            dead_card: self.dead_card,
            opponents: self.arena.opponents.iter().enumerate().filter_map(fights).collect(),
        }
    }
}

/// Names the place at fault only if it is not the entry itself.
fn why(fault: &Unplayable, entry: &Entry) -> String {
    if fault.place.to_string() == entry.key() { fault.why.clone() } else { fault.to_string() }
}

impl Tried<'_> {
    /// To whoever has it: a boss trait's is the score that it takes from the player.
    pub fn estimate(&self) -> Estimate {
        let of_run = |run: &Run<'_>| {
            let sign = if matches!(run.extra, Extra::Trait(_)) { -1.0 } else { 1.0 };
            gains(&run.outcomes, &run.study.base).map(|gain| sign * gain).collect::<Vec<_>>()
        };
        Estimate::of(&self.runs.iter().flat_map(of_run).collect::<Vec<_>>())
    }

    pub fn plays(&self) -> f64 {
        let played = self.runs.iter().flat_map(|run| run.outcomes.iter().flatten());
        rounded(mean(played.map(|it| f64::from(it.plays))))
    }

    pub fn dead_card(&self) -> f64 {
        mean(self.runs.iter().map(|run| run.study.dead_card))
    }

    /// The entry as the runtime has it, if it is a card.
    pub fn card(&self) -> Option<&cardc_runtime::Entry> {
        let Run { study, extra: Extra::Card(key), .. } = self.runs.first()? else { return None };
        Some(study.arena.game.entry(study.arena.game.find(key.as_str())?))
    }

    /// `None` for X, or a card that cannot be played.
    pub fn cost(&self) -> Option<i32> {
        self.card()?.cost.as_ref()?.amount
    }
}
