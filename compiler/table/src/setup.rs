//! What a person can choose to play, and the example that such a choice starts.

use std::collections::BTreeSet;

use cardc_content::declare::example::{ExampleDecl, ExampleUnit};
use cardc_load::{Loader, counted, references};
use cardc_pack::{Entry, Pack};
use cardc_runtime::limits;
use cardc_sim::fight_seed;
use cardc_syntax::source::{Node, Written};
use serde::Deserialize;
use serde_json::{Value as Json, json};

/// The size of a deck that is drawn from all the cards, and how many are looked at to fill it.
const SAMPLE: usize = 20;
const TRIED: usize = 400;
/// The most enemies, and likewise relics, that one fight is given.
const LISTED: usize = 32;

/// A matchup, or else the rest. Entries are named by their keys, and an empty key is none.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Setup {
    matchup: String,
    combat: String,
    hero: String,
    deck: String,
    relics: Vec<String>,
    enemies: Vec<String>,
    rival: String,
    rival_deck: String,
}

/// Each list is of keys and names.
pub fn menu(pack: &Pack) -> Json {
    let named = |entries: &mut dyn Iterator<Item = &Entry>| -> Json {
        entries.map(|entry| json!([entry.key(), entry.name])).collect()
    };
    let of_kinds = |fields: &[&str]| {
        let used = pack.all("matchup").flat_map(|matchup| references(pack, matchup, fields));
        let kinds: BTreeSet<_> = used.map(Entry::kind).collect();
        named(&mut kinds.into_iter().flat_map(|kind| pack.all(kind)))
    };
    let mut relics = named(&mut pack.all("relic"));
    relics.as_array_mut().into_iter().for_each(|all| {
        let others = of_kinds(&["passives"]);
        let new = others.as_array().into_iter().flatten().filter(|it| !all.contains(it));
        all.extend(new.cloned().collect::<Vec<_>>());
    });
    json!({
        "game": pack.game().name,
        "matchups": named(&mut pack.all("matchup")),
        "combats": named(&mut pack.all("combat")),
        "heroes": of_kinds(&["hero"]),
        "rivals": of_kinds(&["rival"]),
        "decks": named(&mut pack.all("deck")),
        "enemies": named(&mut pack.all("enemy")),
        "relics": relics,
    })
}

impl Setup {
    pub fn example(&self, pack: &Pack, seed: u32) -> Result<Written<ExampleDecl>, String> {
        let find = |key: &String| match key.as_str() {
            "" => Ok(None),
            key => pack.find(key).map(Some).ok_or(format!("the game has no {key}")),
        };
        let mut example = ExampleDecl::default();
        example.seed = Some(seed.into());
        if let Some(matchup) = find(&self.matchup)?.filter(|it| it.kind() == "matchup") {
            example.matchup = Some(matchup.id.clone());
            return Ok(Written { value: example, node: Node::default() });
        }
        if self.enemies.len().max(self.relics.len()) > LISTED {
            return Err(format!("choose at most {LISTED} enemies, and as many relics"));
        }
        let combat = find(&self.combat)?.or(pack.all("combat").next());
        let hero = |hero: Option<&Entry>, deck: Option<&Entry>, seed: u32| {
            let mut unit = ExampleUnit { hero: hero.map(Entry::key), ..ExampleUnit::default() };
            let cards = match deck.or_else(|| references(pack, hero?, &["deck"]).pop()) {
                Some(deck) => cards_of(pack, deck),
                None => sample(pack, combat, seed),
            };
            unit.zones.insert("draw".into(), cards);
            unit
        };
        example.you = hero(find(&self.hero)?, find(&self.deck)?, seed);
        self.relics.iter().try_for_each(|key| find(key).map(drop))?;
        example.you.relics = Some(self.relics.clone()).filter(|relics| !relics.is_empty());
        let (rival, deck) = (find(&self.rival)?, find(&self.rival_deck)?);
        if rival.is_some() || deck.is_some() {
            example.foes.push(ExampleUnit { rival: true, ..hero(rival, deck, !seed) });
        }
        for key in &self.enemies {
            let enemy = find(key)?.map(|enemy| enemy.id.clone());
            example.foes.push(ExampleUnit { enemy, ..ExampleUnit::default() });
        }
        example.combat = combat.map(|combat| combat.id.clone());
        (example.shuffle, example.steps) = (true, vec!["start fight".into()]);
        Ok(Written { value: example, node: Node::default() })
    }
}

/// An entry, as a list of cards writes it.
fn as_card(entry: &Entry) -> String {
    if entry.kind() == "card" { entry.id.clone() } else { entry.key() }
}

/// One more than a zone holds is enough for the runtime to refuse it.
fn cards_of(pack: &Pack, deck: &Entry) -> Vec<String> {
    let rows = counted(pack, "card", deck.get("cards")).into_iter();
    let cards = rows.flat_map(|(card, count)| std::iter::repeat_n(as_card(card), count));
    cards.take(limits::CARDS + 1).collect()
}

/// Some cards that can be played together, by luck.
fn sample(pack: &Pack, combat: Option<&Entry>, seed: u32) -> Vec<String> {
    let is_fit =
        |card: &&Entry| card.meta.upgrade_of.is_none() && card.meta.understood != Some(false);
    let mut cards: Vec<_> = (0..).zip(pack.all("card").filter(is_fit)).collect();
    cards.sort_by_cached_key(|&(at, _)| fight_seed(u64::from(seed) << 32 | at, 0));
    let mut deck = Vec::new();
    for (_, card) in cards.into_iter().take(TRIED) {
        let mut loader = Loader::new(pack, combat);
        deck.iter().chain([&card]).for_each(|card| drop(loader.card(card)));
        deck.extend(loader.finish().is_ok().then_some(card));
        if deck.len() == SAMPLE {
            break;
        }
    }
    deck.into_iter().map(as_card).collect()
}
