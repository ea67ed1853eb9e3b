//! Reads who fights in a matchup.

use std::collections::BTreeSet;

use cardc_pack::{Entry, Pack, Value};
use cardc_program::{Stat, Zone};
use cardc_runtime::{CardSetup, Scaling, Setup, Side, UnitSetup};

use crate::contest::{Contest, OUTCOMES, Stage};
use crate::fields::{counted, integer, kind_of, references, standard};
use crate::loader::Loader;
use crate::unplayable::{Place, Unplayable};

/// The most cards in a deck.
const MAX_CARDS: usize = 1_000;
/// The most matchups that one can lead to.
const MAX_STAGES: usize = 200;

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

/// The game that a `matchup` entry and those after it can reach, and who fights. `extra` is a card
/// to add to the player's deck.
pub fn load_matchup<'a>(
    pack: &'a Pack,
    matchup: &'a Entry,
    extra: Option<&'a Entry>,
) -> Result<Contest, Vec<Unplayable>> {
    let combat = Loader::combat_of(pack, matchup).map_err(|error| vec![error])?;
    let mut reader = Reader { pack, matchup, loader: Loader::new(pack, combat) };
    let (mut matchups, mut stages) = (vec![matchup], Vec::new());
    while let Some(&next) = matchups.get(stages.len()) {
        reader.matchup = next;
        if Loader::combat_of(pack, next).ok().flatten().map(Entry::key) != combat.map(Entry::key) {
            let why = format!("it follows {}, which has other rules of combat", matchup.key());
            reader.loader.refuse(
                Place::of(next).field("combat"),
                why,
                "give both the same `combat`",
            );
        }
        let stage = reader.stage(extra);
        stages.push(Stage { next: reader.next(&mut matchups), carry: reader.carry(), ..stage });
    }
    if goes_round(&stages) {
        let (why, help) = ("its fights lead round in a circle", "end the sequence somewhere");
        reader.loader.refuse(Place::of(matchup).field("next"), why, help);
    }
    let has_rival = stages.iter().flat_map(|it| &it.setup.enemies).any(|unit| unit.is_hero);
    Ok(Contest { loaded: reader.loader.finish_at(Place::of(matchup), has_rival)?, stages })
}

/// Without a circle, no way through the stages is longer than their number.
fn goes_round(stages: &[Stage]) -> bool {
    let onward = |reached: BTreeSet<usize>, _| {
        reached.into_iter().flat_map(|at| stages[at].next.iter().map(|it| it.1)).collect()
    };
    !stages.iter().fold(BTreeSet::from([0]), onward).is_empty()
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

    /// One of the later keys, unless the game has its own of that name.
    fn later(&self, key: &str) -> Option<&'a Value> {
        standard(kind_of(self.pack, self.matchup), self.matchup, key).filter(|it| !it.is_null())
    }

    fn named_later(&self, key: &str) -> Vec<&'a Entry> {
        self.later(key).map(|_| self.named(key)).unwrap_or_default()
    }

    fn stage(&mut self, extra: Option<&'a Entry>) -> Stage {
        self.loader.set_side(Side::Player);
        let player = vec![self.player(extra)];
        self.loader.set_side(Side::Enemy);
        let keys = [RIVAL.hero, RIVAL.deck, RIVAL.relics];
        let has_rival = keys.iter().any(|key| !self.matchup.get(key).is_null());
        let rival = has_rival.then(|| self.hero(&RIVAL, Vec::new()));
        let enemies = self.enemies(rival);
        let foe = self.named(RIVAL.hero).pop().or(self.rows().first().map(|(enemy, _)| *enemy));
        let sides = [("strategy", self.named(PLAYER.hero).pop()), ("rival_strategy", foe)];
        Stage {
            name: self.matchup.name.clone(),
            setup: Setup { player, enemies, scaling: self.scaling(), ..Setup::default() },
            strategies: sides.map(|(key, hero)| {
                let named = self.named_later(key).pop();
                self.loader.strategy(named, hero)
            }),
            ..Stage::default()
        }
    }

    /// Adds the matchups that follow this one to those that are known.
    fn next(&mut self, known: &mut Vec<&'a Entry>) -> Vec<(String, usize)> {
        let endings = self.loader.content().combat.course.endings.iter();
        let endings = endings.filter_map(|it| it.entry.as_str().rsplit('.').next());
        let words: Vec<_> = endings.chain(OUTCOMES.map(|it| it.0)).map(String::from).collect();
        let (place, mut next) = (Place::of(self.matchup).field("next"), Vec::new());
        for (word, id) in self.later("next").into_iter().flat_map(Value::pairs) {
            let Some(matchup) = id.as_str().and_then(|id| self.pack.follow("matchup", id)) else {
                continue;
            };
            if !words.iter().any(|it| it == word) {
                let help = format!("use one of {}", words.join(", "));
                self.loader.refuse(place.clone(), format!("no fight ends in `{word}`"), help);
            }
            let at = known.iter().position(|it| it.id == matchup.id).unwrap_or(known.len());
            if at >= MAX_STAGES {
                let why = format!("it leads to more than {MAX_STAGES} matchups");
                self.loader.refuse(place.clone(), why, "shorten the sequence");
                continue;
            }
            known.extend((at == known.len()).then_some(matchup));
            next.push((word.to_owned(), at));
        }
        next
    }

    fn carry(&mut self) -> Vec<Stat> {
        let Some(list) = self.later("carry") else { return vec![Stat::Hp] };
        let mut stats = Vec::new();
        for id in list.items().iter().filter_map(Value::as_str) {
            if id == "hp" {
                stats.push(Stat::Hp);
            } else if self.loader.content().resources.iter().any(|it| it.id.as_str() == id) {
                stats.push(Stat::Resource(id.into()));
            } else {
                let (place, why) =
                    (Place::of(self.matchup), format!("there is no resource `{id}`"));
                self.loader.refuse(place.field("carry"), why, "list `hp`, or resources by id");
            }
        }
        stats
    }

    fn player(&mut self, extra: Option<&'a Entry>) -> UnitSetup {
        let mut cards = counted(self.pack, "card", self.matchup.get("cards"));
        cards.extend(extra.map(|card| (card, 1)));
        let mut player = self.hero(&PLAYER, cards);
        let mut carried: Vec<_> =
            self.named("abilities").into_iter().map(|it| self.loader.ability(it)).collect();
        carried.extend(self.named("items").into_iter().map(|it| self.loader.item(it)));
        carried.extend(self.named_later("passives").into_iter().map(|it| self.loader.passive(it)));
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
        let base_hp = base_hp.or(self.loader.has_no_hp().then_some(1));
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

    /// Each enemy, and how many there are.
    fn rows(&self) -> Vec<(&'a Entry, usize)> {
        let tables =
            self.named("encounter").into_iter().chain([self.matchup]).map(|it| it.get("enemies"));
        tables.flat_map(|table| counted(self.pack, "enemy", table)).collect()
    }

    fn enemy(&mut self, entry: &'a Entry) -> UnitSetup {
        let Some(deck) = self.loader.deck_of_moves(entry) else {
            return UnitSetup {
                entry: Some(self.loader.unit_with_hp(entry)),
                ..UnitSetup::default()
            };
        };
        self.loader.require_hp(entry, "give it one");
        UnitSetup {
            entry: Some(self.loader.hero(entry)),
            is_hero: true,
            deck: deck.into_iter().map(card).collect(),
            zones: vec![(
                Zone::Carried,
                self.loader.combat_rules().into_iter().map(card).collect(),
            )],
            ..UnitSetup::default()
        }
    }

    fn enemies(&mut self, rival: Option<UnitSetup>) -> Vec<UnitSetup> {
        let (rows, mut units) = (self.rows(), Vec::from_iter(rival));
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
            units.extend(std::iter::repeat_n(self.enemy(entry), count));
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
