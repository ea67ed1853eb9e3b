//! Reads who fights in a matchup.

use cardc_pack::{Entry, Pack};
use cardc_program::Zone;
use cardc_runtime::{CardSetup, Scaling, Setup, Side, UnitSetup};

use crate::fields::{counted, integer, references};
use crate::loader::{Loaded, Loader};
use crate::unplayable::{Place, Unplayable};

/// The most cards in a deck.
const MAX_CARDS: usize = 1_000;

/// The fields of a matchup that describe one side's hero.
struct Keys {
    hero: &'static str,
    deck: &'static str,
    relics: &'static str,
}

const PLAYER: Keys = Keys { hero: "hero", deck: "deck", relics: "relics" };
const RIVAL: Keys = Keys { hero: "rival", deck: "rival_deck", relics: "rival_relics" };

struct Reader<'a> {
    pack: &'a Pack,
    matchup: &'a Entry,
    loader: Loader<'a>,
}

/// The entry that the player is.
pub fn hero_of<'a>(pack: &'a Pack, matchup: &Entry) -> Option<&'a Entry> {
    pack.find(matchup.get(PLAYER.hero).as_str()?)
}

/// The game that a `matchup` entry can reach, and who fights. `extra` is a card to add to the
/// player's deck.
pub fn load_matchup<'a>(
    pack: &'a Pack,
    matchup: &'a Entry,
    extra: Option<&'a Entry>,
) -> Result<(Loaded, Setup), Vec<Unplayable>> {
    let combat = Loader::combat_of(pack, matchup).map_err(|error| vec![error])?;
    let mut reader = Reader { pack, matchup, loader: Loader::new(pack, combat) };
    let player = vec![reader.player(extra)];
    reader.loader.set_side(Side::Enemy);
    let has_rival =
        [RIVAL.hero, RIVAL.deck, RIVAL.relics].iter().any(|key| !matchup.get(key).is_null());
    let rival = has_rival.then(|| reader.hero(&RIVAL, Vec::new()));
    let enemies = reader.enemies(rival);
    let setup = Setup { player, enemies, scaling: reader.scaling(), ..Setup::default() };
    Ok((reader.loader.finish_at(Place::of(matchup), has_rival)?, setup))
}

/// A matchup's enemies, apart from its heroes.
#[derive(Clone)]
pub struct Foes {
    pub units: Vec<UnitSetup>,
    pub scaling: Scaling,
}

/// Asks a loader for a matchup's enemies.
pub fn add_foes<'a>(pack: &'a Pack, matchup: &'a Entry, loader: Loader<'a>) -> (Loader<'a>, Foes) {
    let mut reader = Reader { pack, matchup, loader };
    reader.loader.set_side(Side::Enemy);
    let foes = Foes { units: reader.enemies(None), scaling: reader.scaling() };
    reader.loader.set_side(Side::Player);
    (reader.loader, foes)
}

fn card(entry: cardc_program::EntryId) -> CardSetup {
    CardSetup { entry, stats: Vec::new() }
}

fn total(rows: &[(&Entry, usize)]) -> usize {
    rows.iter().fold(0, |size: usize, (_, count)| size.saturating_add(*count))
}

impl<'a> Reader<'a> {
    fn named(&self, field: &str) -> Vec<&'a Entry> {
        references(self.pack, self.matchup, &[field])
    }

    fn player(&mut self, extra: Option<&'a Entry>) -> UnitSetup {
        let mut cards = counted(self.pack, "card", self.matchup.get("cards"));
        cards.extend(extra.map(|card| (card, 1)));
        let mut player = self.hero(&PLAYER, cards);
        let mut carried: Vec<_> =
            self.named("abilities").into_iter().map(|it| self.loader.ability(it)).collect();
        carried.extend(self.named("items").into_iter().map(|it| self.loader.item(it)));
        player.zones.push((Zone::Carried, carried.into_iter().map(card).collect()));
        player
    }

    /// `more` are cards beside those of its deck.
    fn hero(&mut self, keys: &Keys, more: Vec<(&'a Entry, usize)>) -> UnitSetup {
        let (place, is_player) = (Place::of(self.matchup), keys.hero == PLAYER.hero);
        let hero = self.named(keys.hero).pop();
        let entry = match hero {
            Some(hero) => self.loader.hero(hero),
            None => self
                .loader
                .plain_hero(place.field(keys.hero), if is_player { "Player" } else { "Rival" }),
        };
        let base_hp =
            integer(self.matchup.get("hp")).filter(|hp| *hp > 0 && (is_player || hero.is_none()));
        if base_hp.is_none() {
            let cure = if is_player {
                "give the matchup an `hp`, or a `hero` that has one"
            } else {
                "give the rival one"
            };
            self.loader.require_hp(hero.unwrap_or(self.matchup), cure);
        }
        let mut carried: Vec<_> =
            self.named(keys.relics).into_iter().map(|it| self.loader.passive(it)).collect();
        carried.extend(self.loader.combat_rules());
        let own_deck = || references(self.pack, hero?, &["deck"]).pop();
        let deck = self.named(keys.deck).pop().or_else(own_deck);
        let mut cards =
            deck.map(|deck| counted(self.pack, "card", deck.get("cards"))).unwrap_or_default();
        cards.extend(more);
        UnitSetup {
            entry: Some(entry),
            is_hero: true,
            base_hp,
            deck: self.deck(keys.deck, &cards),
            zones: vec![(Zone::Carried, carried.into_iter().map(card).collect())],
            ..UnitSetup::default()
        }
    }

    fn deck(&mut self, field: &str, cards: &[(&'a Entry, usize)]) -> Vec<CardSetup> {
        let place = Place::of(self.matchup).field(field);
        match total(cards) {
            0 => self.loader.refuse(place, "a hero has no cards", format!("give it a `{field}`")),
            1..=MAX_CARDS => {
                let copies =
                    |&(entry, count)| std::iter::repeat_n(card(self.loader.card(entry)), count);
                return cards.iter().flat_map(copies).collect();
            }
            _ => self.loader.refuse(
                place,
                format!("a deck holds more than {MAX_CARDS} cards"),
                "use a smaller one",
            ),
        }
        Vec::new()
    }

    fn enemies(&mut self, rival: Option<UnitSetup>) -> Vec<UnitSetup> {
        let tables =
            self.named("encounter").into_iter().chain([self.matchup]).map(|it| it.get("enemies"));
        let rows: Vec<_> = tables.flat_map(|table| counted(self.pack, "enemy", table)).collect();
        let mut units = Vec::from_iter(rival);
        let (size, limit) = (total(&rows).saturating_add(units.len()), self.loader.side_limit());
        let place = Place::of(self.matchup).field("enemies");
        if size == 0 {
            self.loader.refuse(
                place,
                "it has nobody to fight",
                "give it `enemies`, an `encounter` or a `rival`",
            );
            return units;
        }
        if size > limit {
            let why = format!("it has {size} enemies, and a side holds {limit}");
            self.loader.refuse(place, why, "use fewer, or raise `side_limit` in [combat.ID]");
            return units;
        }
        // The first enemy has the traits, or the rival if it is alone.
        let boss = units.len().min(size - 1);
        for (entry, count) in rows {
            let unit =
                UnitSetup { entry: Some(self.loader.unit_with_hp(entry)), ..UnitSetup::default() };
            units.extend(std::iter::repeat_n(unit, count));
        }
        let traits = self.named("traits").into_iter().map(|it| card(self.loader.passive(it)));
        units[boss].zones.push((Zone::Carried, traits.collect()));
        units
    }

    fn scaling(&mut self) -> Scaling {
        let Some(scaling) = self.named("scaling").pop() else { return Scaling::default() };
        let statuses = (!scaling.get("statuses").is_null()).then(|| {
            let listed = references(self.pack, scaling, &["statuses"]).into_iter();
            listed.map(|status| self.loader.mentioned_status(status)).collect()
        });
        Scaling {
            hp_percent: scaling.get("hp").as_f64().unwrap_or_default(),
            damage: integer(scaling.get("damage")).unwrap_or_default(),
            stacks: integer(scaling.get("stacks")).unwrap_or_default(),
            statuses,
        }
    }
}
