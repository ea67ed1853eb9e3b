//! A deck-building game's `[market.ID]`: what playing and buying a card take.

use cardc_pack::Entry;
use cardc_program::{
    Action, Comparison, Condition, Decider, Effect, EntryId, Filter, Operation, Pick, Program,
    Selector, Slot, Stat, Value, Zone,
};
use cardc_runtime::{self as runtime, Cost, DeclaredZone, Form, Visibility};

use super::Loader;
use crate::fields::{self, all_standard, cost_field, integer};
use crate::unplayable::Place;

/// The zones that a market adds, with their names. The grammar knows them by their ids.
const ZONES: [(&str, &str); 2] = [("aside", "the cards set aside"), ("shown", "the cards shown")];

impl<'a> Loader<'a> {
    pub fn has_market(&self) -> bool {
        self.content.combat.has_market
    }

    pub(super) fn load_market(&mut self) {
        let mut markets = all_standard(self.pack, "market");
        if markets.next().is_none() {
            return;
        }
        if let Some(second) = markets.next() {
            self.refuse(Place::of(second), "the game has several [market.ID]", "keep one");
        }
        self.content.combat.has_market = true;
        for (id, name) in ZONES {
            if self.content.zones.iter().all(|zone| zone.id.as_str() != id) {
                self.content.zones.push(DeclaredZone {
                    id: id.into(),
                    name: name.into(),
                    visibility: Visibility::Everyone,
                    is_active: false,
                    limit: None,
                    replaces: false,
                });
            }
        }
    }

    /// Makes a card's cost its price, apart from what playing it takes.
    pub(super) fn for_market(&self, mut card: runtime::Entry, entry: &Entry) -> runtime::Entry {
        let has = |word: &str| card.tags.iter().any(|tag| tag.as_str().eq_ignore_ascii_case(word));
        let play = fields::market(self.pack)
            .and_then(|market| market.get("play").pairs().find(|(word, _)| has(word)));
        let resource = play.and_then(|(_, resource)| resource.as_str());
        let cost = resource.map(|resource| Cost { resource: resource.into(), amount: Some(0) });
        card.stats.extend(self.price(entry).map(|price| (Stat::Cost, price)));
        runtime::Entry { cost, ..card }
    }

    /// What a card costs in the supply. One without a number is not in it.
    pub(super) fn price(&self, entry: &Entry) -> Option<i32> {
        integer(entry.get(cost_field(self.pack, entry)?))
    }

    /// The ability with which a hero buys a card. Its key is the market's.
    pub(super) fn buying(&mut self) -> Option<EntryId> {
        let market = fields::market(self.pack)?;
        let key = EntryId::from(market.key());
        let currency = Stat::Resource(market.get("currency").as_str()?.into());
        if self.taken.insert(key.clone()) {
            let (mut program, place) = (purchase(currency), Place::of(market));
            self.follow(&mut program, &place);
            let buy = market.get("buy").as_str();
            let cost = buy.map(|resource| Cost { resource: resource.into(), amount: Some(1) });
            let ability = runtime::Entry::new(key.as_str(), Form::Ability, program);
            self.add(runtime::Entry { name: market.name.clone(), cost, ..ability }, place, None);
        }
        Some(key)
    }
}

/// Pays for a card of the supply, gains it, and signals `buy`.
fn purchase(currency: Stat) -> Program {
    let cost = |card| Value::stat(card, Stat::Cost);
    let funds = Value::stat(Selector::You, currency.clone());
    let is_affordable = cost(Selector::Candidate).compare(Comparison::AtMost, funds);
    let affordable = Selector::Pool("card".into()).only(Filter::Test(Box::new(is_affordable)));
    let (slot, chosen) = (Slot(0), || Selector::Bound(Slot(0)));
    Program(vec![
        Effect::Require(Condition::Exists(affordable.clone())),
        Effect::Bind { what: affordable.pick(Pick::Chosen(Decider::You), 1), slot: Some(slot) },
        Action::change(Selector::You, currency, Operation::Spend, cost(chosen())).into(),
        Action::create(chosen(), 1, Zone::Discard).into(),
        Action::Signal { name: "buy".into(), about: Selector::It, amount: 1.into() }.into(),
    ])
}
