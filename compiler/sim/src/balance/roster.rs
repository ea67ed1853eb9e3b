//! Loads a starting deck with all that is to be tried in it, and sets aside what cannot be played.

use std::collections::BTreeMap;

use cardc_load::{Foes, Loaded, Loader, Unplayable, add_foes, references};
use cardc_pack::{Entry, Pack};
use cardc_program::{EntryId, Zone};
use cardc_runtime::{CardSetup, UnitSetup, limits, whole};
use rayon::prelude::*;

use super::starters::Starter;

/// How many of a deck's matchups lend it their enemies.
const MATCHUPS: usize = 3;

pub struct Roster<'a> {
    pub loaded: Loaded,
    /// With its starting deck.
    pub hero: UnitSetup,
    pub foes: Vec<(&'a Entry, Foes)>,
    /// The key in the game of each card, relic and boss trait, by its key in the pack.
    pub keys: BTreeMap<String, EntryId>,
    /// Why each of the others, and each matchup, was set aside, likewise.
    pub refused: BTreeMap<String, Unplayable>,
}

struct Request<'a, 's> {
    pack: &'a Pack,
    starter: &'s Starter<'a>,
    combat: Option<&'a Entry>,
    deck: Vec<(&'a Entry, usize)>,
}

pub fn load<'a>(
    pack: &'a Pack,
    starter: &Starter<'a>,
    tried: &[&'a Entry],
) -> Result<Roster<'a>, Unplayable> {
    let combat = match starter.matchups.first() {
        Some(matchup) => Loader::combat_of(pack, matchup)?,
        None => pack.all("combat").next(),
    };
    Loader::new(pack, combat).need_of_rival().map_or(Ok(()), Err)?;
    let request = Request { pack, starter, combat, deck: starter.cards(pack) };
    let mut wanted: Vec<_> = request.deck.iter().map(|(card, _)| *card).collect();
    wanted.extend(starter.fights().take(MATCHUPS).chain(tried.iter().copied()));
    if let Ok(roster) = request.load(&wanted) {
        return Ok(roster);
    }
    request.load(&[])?;
    let alone: Vec<_> = wanted.par_iter().map(|&entry| request.load(&[entry]).err()).collect();
    let (mut sound, mut refused) = (Vec::new(), BTreeMap::new());
    for (entry, fault) in wanted.into_iter().zip(alone) {
        match fault {
            Some(fault) => drop(refused.insert(entry.key(), fault)),
            None => sound.push(entry),
        }
    }
    let mut kept = Vec::new();
    request.admit(&sound, &mut kept, &mut refused);
    Ok(Roster { refused, ..request.load(&kept)? })
}

pub fn card(entry: &EntryId) -> CardSetup {
    CardSetup { entry: entry.clone(), stats: Vec::new() }
}

impl<'a> Request<'a, '_> {
    /// Entries that load alone may not load together: one upgrades cards, and another's upgrade is
    /// free text. Halving finds them.
    fn admit(
        &self,
        entries: &[&'a Entry],
        kept: &mut Vec<&'a Entry>,
        refused: &mut BTreeMap<String, Unplayable>,
    ) {
        match (self.load(&[kept, entries].concat()), entries) {
            (Ok(_), _) | (_, []) => kept.extend(entries),
            (Err(fault), [entry]) => drop(refused.insert(entry.key(), fault)),
            (Err(_), _) => {
                let (first, second) = entries.split_at(entries.len() / 2);
                self.admit(first, kept, refused);
                self.admit(second, kept, refused);
            }
        }
    }

    fn load(&self, entries: &[&'a Entry]) -> Result<Roster<'a>, Unplayable> {
        let mut loader = Loader::new(self.pack, self.combat);
        let mut hero = self.hero(&mut loader);
        let (mut keys, mut foes) = (BTreeMap::new(), Vec::new());
        for &entry in entries {
            let is_dealt = || self.deck.iter().any(|(card, _)| std::ptr::eq(*card, entry));
            if entry.kind() == "matchup" {
                let added;
                (loader, added) = add_foes(self.pack, entry, loader);
                foes.push((entry, added));
            } else if entry.kind() == "card" || is_dealt() {
                keys.insert(entry.key(), loader.card(entry));
            } else {
                keys.insert(entry.key(), loader.passive(entry));
            }
        }
        for &(entry, count) in &self.deck {
            // One more than a zone holds is enough for the runtime to refuse it.
            let count = count.min(limits::CARDS + 1);
            let copies = keys.get(&entry.key()).map(|key| std::iter::repeat_n(card(key), count));
            hero.deck.extend(copies.into_iter().flatten());
        }
        let loaded = loader.finish().map_err(|mut faults| faults.remove(0))?;
        Ok(Roster { loaded, hero, foes, keys, refused: BTreeMap::new() })
    }

    fn hero(&self, loader: &mut Loader<'a>) -> UnitSetup {
        let matchup = self.starter.matchups.first();
        let named =
            |field| matchup.map(|it| references(self.pack, it, &[field])).unwrap_or_default();
        let entry = match self.starter.hero {
            Some(hero) => loader.hero(hero),
            None => loader.plain_unit("Player"),
        };
        let mut carried: Vec<_> =
            named("relics").into_iter().map(|it| loader.passive(it)).collect();
        carried.extend(loader.combat_rules());
        carried.extend(named("abilities").into_iter().map(|it| loader.ability(it)));
        carried.extend(named("items").into_iter().map(|it| loader.item(it)));
        UnitSetup {
            entry: Some(entry),
            is_hero: true,
            base_hp: matchup.and_then(|it| it.get("hp").as_f64()).map(whole),
            zones: vec![(Zone::Carried, carried.iter().map(card).collect())],
            ..UnitSetup::default()
        }
    }
}
