//! Cards that stay in play: those that become units, and those that a zone holds.

use cardc_pack::{Entry, Shape, Value};
use cardc_program::{
    Action, Condition, Decider, Effect, EntryId, Filter, Flag, Node, NodeMut, Pick, Program,
    Selector, Stat, StatValue, Team, Value as Amount, Walk, Zone,
};
use cardc_runtime::{self as runtime, ATTACK_FIELD, Cost, Form, whole};

use super::Loader;
use crate::fields::{self, all_standard, kind_of, standard};
use crate::unplayable::Place;

/// In a game with unit cards, every unit but a hero has this tag, whatever the game calls them.
pub const UNIT_TAG: &str = "unit";

fn words(list: &Value) -> impl Iterator<Item = String> {
    list.items().iter().filter_map(Value::as_str).map(str::to_lowercase)
}

impl<'a> Loader<'a> {
    pub(super) fn load_unit_types(&mut self, combat: &Entry) {
        let pack = self.pack;
        let key = |name| standard(kind_of(pack, combat), combat, name);
        self.settings.unit_types = key("unit_types").into_iter().flat_map(words).collect();
        if let Some(field) = key("attack_field").and_then(Value::as_str) {
            self.settings.attack_field = field.to_owned();
        }
        let field = self.settings.attack_field.clone();
        let mut kinds = pack.types().kinds.iter();
        if self.has_attacks() && !kinds.any(|(_, kind)| kind.fields.contains_key(&field)) {
            self.refuse(
                Place::of(combat).field("unit_types"),
                format!("no kind has a field `{field}`"),
                "name the field that holds a unit's attack as `attack_field`",
            );
        }
    }

    /// Whether cards become units that attack each other.
    pub fn has_attacks(&self) -> bool {
        !self.settings.unit_types.is_empty()
    }

    /// In a game with unit cards, the word of every choice field is a tag too, such as a tribe.
    pub(super) fn tags(&self, entry: &Entry) -> Vec<String> {
        let mut tags = fields::tags(self.pack, entry);
        let listed = self.listed("tag_fields").filter_map(|field| entry.get(field).as_str());
        tags.extend(listed.map(str::to_lowercase));
        for (name, field) in kind_of(self.pack, entry).iter().flat_map(|it| it.fields.iter()) {
            if self.has_attacks() && matches!(field.shape, Shape::Choice { .. }) {
                tags.extend(entry.get(name).as_str().map(str::to_lowercase));
            }
        }
        if tags.iter().any(|tag| self.settings.unit_types.contains(tag)) {
            tags.push(UNIT_TAG.into());
        }
        tags.sort();
        tags.dedup();
        tags
    }

    pub(super) fn is_unit_card(&self, entry: &Entry) -> bool {
        self.has_attacks() && self.tags(entry).iter().any(|tag| tag == UNIT_TAG)
    }

    /// Where a card stays once it is played.
    pub(super) fn home(&self, card: &runtime::Entry) -> Option<Zone> {
        let has = |wanted: &str| card.tags.iter().any(|tag| tag.as_str() == wanted);
        if self.has_attacks() && has(UNIT_TAG) {
            return Some(Zone::Board);
        }
        let mut zones = all_standard(self.pack, "zone");
        let zone = zones.find(|zone| words(zone.get("holds")).any(|word| has(&word)))?;
        Some(Zone::Declared(zone.id.as_str().into()))
    }

    /// Gives a card of a game with unit cards its numbers, and its need for a unit to choose.
    pub(super) fn with_body(&mut self, mut card: runtime::Entry, entry: &Entry) -> runtime::Entry {
        if !self.has_attacks() {
            return card;
        }
        if card.played_to == Some(Zone::Board) {
            self.require_hp(entry, "give it one");
        }
        let stays = card.played_to.as_ref().is_some_and(|zone| *zone != Zone::Gone);
        require_choice(&mut card.program, stays);
        self.with_stats(card, entry)
    }

    /// A unit card with a name, and no entry or rules of its own.
    pub fn token(&mut self, name: &str) -> EntryId {
        self.add_token(name, Zone::Board, &[])
    }

    /// Gives each blank that a program makes an entry with the numbers that it is made with. So it
    /// has them again when it is reset, or returned to a hand.
    pub(super) fn make_tokens(&mut self, program: &mut Program) {
        if !self.has_attacks() {
            return;
        }
        program.walk_mut(&mut |node| {
            if let NodeMut::Action(Action::Create {
                what: what @ Selector::Blank, to, stats, ..
            }) = node
            {
                let home = if let Zone::Declared(_) = to { to.clone() } else { Zone::Board };
                *what = Selector::Entry(self.add_token("Token", home, stats));
            }
        });
    }

    fn add_token(&mut self, name: &str, home: Zone, stats: &[StatValue]) -> EntryId {
        let place = Place { entry: name.to_lowercase(), ..Place::default() };
        let key = self.free_key(place.to_string());
        let mut token = runtime::Entry::new(key.as_str(), Form::Card, Program::default());
        let tags = match &home {
            Zone::Declared(zone) => {
                let zone = self.pack.entry("zone", zone.as_str());
                zone.into_iter().flat_map(|zone| words(zone.get("holds"))).collect()
            }
            _ => [&self.settings.unit_types[..], &[UNIT_TAG.to_owned()]].concat(),
        };
        token.tags = tags.into_iter().map(Into::into).collect();
        token.cost = Some(Cost { resource: "energy".into(), amount: Some(1) });
        for StatValue { stat, value } in stats {
            let &Amount::Number(number) = value else { continue };
            match stat {
                Stat::MaxHp => token.hp = Some((whole(number), whole(number))),
                Stat::Status(_) => token.stats.push((stat.clone(), whole(number))),
                Stat::Field(field) if field.as_str() == ATTACK_FIELD => {
                    token.stats.push((stat.clone(), whole(number)));
                }
                _ => {}
            }
        }
        self.add(runtime::Entry { name: name.into(), played_to: Some(home), ..token }, place, None);
        key
    }
}

/// A card that starts by choosing a unit needs one. Without one, it cannot be played, or if it
/// `stays` in play, it is played without its effects.
fn require_choice(program: &mut Program, stays: bool) {
    let is_deed = |effect: &Effect| !matches!(effect, Effect::Rule(_) | Effect::Require(_));
    let Some(units) = program.0.iter().find(|it| is_deed(it)).and_then(choice_of_unit) else {
        return;
    };
    let mut hidden =
        vec![Filter::All(vec![Filter::Team(Team::Other), Filter::Flag(Flag::Untargetable)])];
    hidden.extend((!stays).then_some(Filter::Flag(Flag::Warded)));
    let test = Condition::Exists(units.only(Filter::Not(Box::new(Filter::Any(hidden)))));
    if stays {
        let (then, rest) = std::mem::take(&mut program.0).into_iter().partition(is_deed);
        program.0 = rest;
        program.0.push(Effect::If { test, then, otherwise: Vec::new() });
    } else {
        program.0.push(Effect::Require(test));
    }
}

/// The units that an effect is sure to choose among.
fn choice_of_unit(effect: &Effect) -> Option<Selector> {
    let mut found = None;
    let mut look = |node: Node<'_>| {
        if let Node::Selector(Selector::Some { from, pick: Pick::Chosen(Decider::You), .. }) = node
            && from.contains_node(&mut |it| matches!(it, Node::Selector(Selector::Units(_))))
        {
            found.get_or_insert_with(|| (**from).clone());
        }
    };
    match effect {
        Effect::Do(Action::Grant { to: what, .. })
        | Effect::Bind { what, .. }
        | Effect::ForEach { of: what, .. } => what.walk(&mut look),
        Effect::Do(action) => action.walk(&mut look),
        _ => {}
    }
    found
}
