//! Reads who fights in a matchup.

use cardc_pack::{Entry, Pack, Value};

use super::Loader;
use super::sheets::CARRIED;
use crate::Place;
use crate::program::{Deck, MOST_CARDS, PlayId, Side, whole};

/// The fields of a matchup that describe one side's hero.
struct Keys {
    hero: &'static str,
    deck: &'static str,
    relics: &'static str,
}

const PLAYER: Keys = Keys { hero: "hero", deck: "deck", relics: "relics" };
const RIVAL: Keys = Keys { hero: "rival", deck: "rival_deck", relics: "rival_relics" };

/// The entry that the player is.
pub fn hero_of<'a>(pack: &'a Pack, matchup: &Entry) -> Option<&'a Entry> {
    pack.find(matchup.get(PLAYER.hero).as_str()?)
}

impl<'a> Loader<'a> {
    pub(super) fn lineup(&mut self, matchup: &'a Entry, extra: Option<&'a Entry>) {
        self.scaling = self.listed(matchup, &["scaling"]).pop();
        self.hero(matchup, Side::Player, extra);
        if [RIVAL.hero, RIVAL.deck, RIVAL.relics].iter().any(|key| !matchup.get(key).is_null()) {
            self.hero(matchup, Side::Enemy, None);
        }
        self.enemies(matchup);
    }

    fn hero(&mut self, matchup: &'a Entry, side: Side, extra: Option<&'a Entry>) {
        let is_player = side == Side::Player;
        let keys = if is_player { PLAYER } else { RIVAL };
        let hero = self.listed(matchup, &[keys.hero]).pop();
        let id = self.blank_sheet(hero.unwrap_or(matchup));
        self.program.lineup.push((side, id));
        self.program.sheets[id].is_hero = true;
        match hero {
            Some(hero) => {
                self.add_stats(id, hero);
                self.add_rules(id, hero, side);
                self.note_unread(hero, &[]);
            }
            None => {
                self.program.sheets[id].source = self.source(
                    Place::of(matchup).field(keys.hero),
                    if is_player { "Player" } else { "Rival" },
                )
            }
        }
        if let Some(hp) = matchup.get("hp").as_f64().filter(|_| is_player || hero.is_none()) {
            self.program.sheets[id].hp = (whole(hp), whole(hp));
        }
        let cure = if is_player {
            "give the matchup an `hp`, or a `hero` that has one"
        } else {
            "give the rival one"
        };
        self.require_hp(id, hero.unwrap_or(matchup), cure);
        let own = |this: &Self, fields: &[&str]| {
            hero.map(|hero| this.listed(hero, fields)).unwrap_or_default()
        };
        for carried in own(self, &CARRIED).into_iter().chain(self.listed(matchup, &[keys.relics])) {
            self.carry(id, carried, side);
        }
        if let Some(combat) = self.combat {
            self.add_rules(id, combat, side);
        }

        let deck = self.listed(matchup, &[keys.deck]).pop().or(own(self, &["deck"]).pop());
        let mut cards =
            deck.map(|deck| self.counted("card", deck.get("cards"))).unwrap_or_default();
        let mut abilities = own(self, &["ability", "abilities"]);
        let mut items = Vec::new();
        if is_player {
            cards.extend(self.counted("card", matchup.get("cards")));
            cards.extend(extra.map(|card| (card, 1)));
            abilities.extend(self.listed(matchup, &["abilities"]));
            items = self.listed(matchup, &["items"]);
            items.sort_by_key(|item| item.key());
        }
        let mut at_hand: Vec<_> =
            abilities.into_iter().map(|entry| self.ability(entry, side)).collect();
        for same in items.chunk_by(|a, b| a.key() == b.key()) {
            at_hand.push(self.item(same[0], whole(same.len() as f64), side));
        }
        let cards = self.deck(Place::of(matchup).field(keys.deck), &cards);
        self.program.decks[side.index()] = Some(Deck { cards, at_hand });
    }

    fn deck(&mut self, place: Place, cards: &[(&'a Entry, usize)]) -> Vec<PlayId> {
        let size = cards.iter().fold(0, |size: usize, (_, copies)| size.saturating_add(*copies));
        if size == 0 {
            let help = format!("give it a `{}`", place.field.as_deref().unwrap_or_default());
            self.refuse(place, "a hero has no cards", help);
            return Vec::new();
        }
        if size > MOST_CARDS {
            self.refuse(
                place,
                format!("a deck holds more than {MOST_CARDS} cards"),
                "use a smaller one",
            );
            return Vec::new();
        }
        let mut spread = Vec::new();
        for &(entry, copies) in cards {
            let card = self.card(entry);
            spread.extend((0..copies).map(|copy| ((copy as f64 + 0.5) / copies as f64, card)));
        }
        spread.sort_by(|a, b| a.0.total_cmp(&b.0));
        spread.into_iter().map(|(_, card)| card).collect()
    }

    fn enemies(&mut self, matchup: &'a Entry) {
        let encounter = self.listed(matchup, &["encounter"]).pop();
        let tables = encounter.into_iter().chain([matchup]).map(|entry| entry.get("enemies"));
        let enemies: Vec<_> = tables.flat_map(|table| self.counted("enemy", table)).collect();
        let rivals = self.program.lineup.len() - 1;
        let size = enemies.iter().fold(rivals, |size, (_, count)| size.saturating_add(*count));
        let (place, limit) =
            (Place::of(matchup).field("enemies"), self.program.settings.side_limit);
        if size == 0 {
            return self.refuse(
                place,
                "it has nobody to fight",
                "give it `enemies`, an `encounter` or a `rival`",
            );
        }
        if size > limit {
            let why = format!("it has {size} enemies, and a side holds {limit}");
            return self.refuse(place, why, "use fewer, or raise `side_limit` in [combat.ID]");
        }
        let mut traits = self.listed(matchup, &["traits"]);
        if let ([], Some(&(Side::Enemy, rival))) = (&enemies[..], self.program.lineup.last()) {
            traits.drain(..).for_each(|entry| self.carry(rival, entry, Side::Enemy));
        }
        for (entry, count) in enemies {
            // Only the first of them has the traits.
            let first = usize::from(!traits.is_empty());
            for (count, extras) in
                [(first, std::mem::take(&mut traits)), (count - first, Vec::new())]
            {
                if count > 0 {
                    let id = self.blank_sheet(entry);
                    self.monster(id, entry, Side::Enemy, &extras);
                    self.program.lineup.extend(std::iter::repeat_n((Side::Enemy, id), count));
                }
            }
        }
    }

    /// The entries in a table of ids and counts.
    fn counted(&self, kind: &str, table: &Value) -> Vec<(&'a Entry, usize)> {
        let row = |(id, count): (&str, &Value)| {
            let count = usize::try_from(count.as_i64()?).ok().filter(|count| *count > 0)?;
            Some((self.pack.follow(kind, id)?, count))
        };
        table.pairs().filter_map(row).collect()
    }
}
