//! Finds a game's starting decks, and the cards that each may take.

use std::collections::BTreeSet;

use cardc_load::{counted, hero_of, references};
use cardc_pack::{Entry, Pack};

/// The factions whose cards any deck may take.
const NEUTRAL: [&str; 8] =
    ["neutral", "colorless", "colourless", "any", "all", "none", "generic", "shared"];

pub struct Starter<'a> {
    /// The deck, or a matchup that lists its own cards.
    pub source: &'a Entry,
    pub hero: Option<&'a Entry>,
    /// Those that it plays in. The first gives it its HP, relics and rules of combat.
    pub matchups: Vec<&'a Entry>,
}

/// The decks of the matchups and the heroes, and those that are called starting decks; or else all.
pub fn find<'a>(pack: &'a Pack, only: Option<&'a Entry>) -> Vec<Starter<'a>> {
    let deck_of =
        |entry: &Entry| references(pack, entry, &["deck"]).pop().filter(|it| it.kind() == "deck");
    let mut starters: Vec<Starter<'a>> = Vec::new();
    let mut matchups: Vec<_> = pack.all("matchup").collect();
    matchups.sort_by_key(|matchup| !is_marked(matchup));
    for matchup in matchups {
        let hero = hero_of(pack, matchup);
        let source = deck_of(matchup).or_else(|| deck_of(hero?)).unwrap_or(matchup);
        let is_same = |known: &&mut Starter<'_>| {
            known.source.key() == source.key() && known.hero.map(Entry::key) == hero.map(Entry::key)
        };
        match starters.iter_mut().find(is_same) {
            Some(known) => known.matchups.push(matchup),
            None => starters.push(Starter { source, hero, matchups: vec![matchup] }),
        }
    }
    let can_be_hero = |entry: &&Entry| !matches!(entry.kind(), "matchup" | "enemy" | "encounter");
    let heroes = pack.entries().filter(can_be_hero).filter_map(|it| Some((deck_of(it)?, Some(it))));
    let is_for_starting =
        |deck: &&Entry| format!("{} {}", deck.id, deck.name).to_lowercase().contains("start");
    let named = pack.all("deck").filter(is_for_starting).chain(only).map(|deck| (deck, None));
    for (source, hero) in heroes.chain(named) {
        if starters.iter().all(|known| known.source.key() != source.key()) {
            starters.push(Starter { source, hero, matchups: Vec::new() });
        }
    }
    if starters.is_empty() {
        starters.extend(pack.all("deck").map(|source| Starter {
            source,
            hero: None,
            matchups: Vec::new(),
        }));
    }
    starters.retain(|starter| only.is_none_or(|deck| deck.key() == starter.source.key()));
    starters
}

fn is_marked(matchup: &Entry) -> bool {
    matchup.get("impact").as_bool() == Some(true)
}

/// An entry's faction, unless it has none or any deck may take it.
pub fn faction<'a>(pack: &Pack, entry: &'a Entry) -> Option<&'a str> {
    let field = pack.types().kinds.get(entry.kind())?.roles.faction.as_ref()?;
    let is_neutral = |word: &&str| NEUTRAL.iter().any(|it| it.eq_ignore_ascii_case(word));
    entry.get(field).as_str().filter(|word| !is_neutral(word))
}

impl<'a> Starter<'a> {
    /// Each card, and how many copies.
    pub fn cards(&self, pack: &'a Pack) -> Vec<(&'a Entry, usize)> {
        let beside = self.matchups.first().filter(|_| self.source.kind() != "matchup");
        let lists = [self.source].into_iter().chain(beside.copied());
        lists.flat_map(|list| counted(pack, "card", list.get("cards"))).collect()
    }

    /// The factions whose entries it may take. With none, it may take any.
    pub fn factions(&self, pack: &'a Pack) -> BTreeSet<&'a str> {
        let of_cards = |entry| faction(pack, entry);
        let mut own: BTreeSet<_> =
            self.cards(pack).into_iter().filter_map(|it| of_cards(it.0)).collect();
        let hero = self.hero.map(|hero| hero.id.as_str());
        own.extend(hero.filter(|&id| pack.all("card").any(|card| of_cards(card) == Some(id))));
        own
    }

    /// The matchups whose enemies it meets: those that say `impact = true`, or all if none does.
    pub fn fights(&self) -> impl Iterator<Item = &'a Entry> {
        let is_any_marked = self.matchups.iter().any(|it| is_marked(it));
        let has_rival = |it: &Entry| {
            ["rival", "rival_deck", "rival_relics"].iter().any(|key| !it.get(key).is_null())
        };
        self.matchups
            .iter()
            .copied()
            .filter(move |it| is_marked(it) == is_any_marked && !has_rival(it))
    }
}
