//! A game's own course of play: `[combat]`'s phases, endings and picks, and what they add to cards.

use cardc_pack::{Entry, Value};
use cardc_program::{
    Effect, EntryId, EventKind, Filter, Pattern, Rule, Scope, Selector, Stat, Zone,
};
use cardc_runtime::{self as runtime, Course, Ending, Form, Picks, RoundPhase, Time, Verdict};
use serde::Deserialize;

use super::{Loader, Role};
use crate::fields::{integer, is_true, kind_of, standard, standard_parts};
use crate::programs;
use crate::unplayable::{Place, Unplayable};

#[derive(Deserialize)]
struct PhaseSettings {
    at: Time,
    order: Option<String>,
}

#[derive(Deserialize)]
struct EndingSettings {
    result: Verdict,
    at: Vec<Time>,
}

impl<'a> Loader<'a> {
    /// One of the later keys of the `combat` entry.
    pub(crate) fn setting(&self, key: &str) -> Option<&'a Value> {
        let combat = self.combat?;
        standard(kind_of(self.pack, combat), combat, key).filter(|value| !value.is_null())
    }

    pub(super) fn listed(&self, key: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.setting(key).into_iter().flat_map(Value::items).filter_map(Value::as_str)
    }

    /// Whether the game has phases or endings of its own.
    pub(super) fn has_course(&self) -> bool {
        let has =
            |part| self.combat.is_some_and(|it| !standard_parts(self.pack, it, part).is_empty());
        has("phase") || has("ending")
    }

    /// Whether heroes have resources in place of HP.
    pub fn has_no_hp(&self) -> bool {
        !self.content.combat.course.life.is_empty()
    }

    /// Why its fights cannot be against enemies that only attack, if they cannot.
    pub fn need_of_rival(&self) -> Option<Unplayable> {
        let (course, place) = (&self.content.combat.course, Place::of(self.combat?));
        let key =
            if course.picks.is_some() { "picks" } else { course.life.first().map(|_| "life")? };
        let why =
            format!("with `{key}`, its fights need a rival, and sparring opponents hold no cards");
        Some(Unplayable::new(place.field(key), why, "measure cards with `cardc simulate --impact`"))
    }

    pub(super) fn load_course(&mut self) {
        let Some(combat) = self.combat else { return };
        let predicts = match self.setting("predicts").and_then(Value::as_str) {
            Some(who) => [who != "enemy", who != "player"],
            None => [false; 2],
        };
        let picks = self.setting("picks").and_then(Value::as_str);
        let mut course = Course {
            picks: picks.map(|zone| Picks { zone: Zone::Declared(zone.into()), predicts }),
            open_hands: self.setting("open_hands").is_some_and(is_true),
            life: self.listed("life").map(Into::into).collect(),
            ..Course::default()
        };
        for part in standard_parts(self.pack, combat, "phase") {
            if let Some((entry, PhaseSettings { at, order })) = self.add_with_settings(combat, part)
            {
                course.phases.push(RoundPhase { entry, at, order: order.map(Into::into) });
            }
        }
        for part in standard_parts(self.pack, combat, "ending") {
            if let Some((entry, EndingSettings { result, at })) =
                self.add_with_settings(combat, part)
            {
                course.endings.push(Ending { entry, result, at });
            }
        }
        self.content.combat.course = course;
    }

    /// Adds a part whose other fields say how it is used.
    pub(crate) fn add_with_settings<T: serde::de::DeserializeOwned>(
        &mut self,
        owner: &Entry,
        part: &'a Entry,
    ) -> Option<(EntryId, T)> {
        let place = Place::of(owner).part(part);
        match part.deserialize() {
            Ok(settings) => Some((self.add_part(part, place, Form::Part), settings)),
            Err(error) => {
                self.refuse(place, error.to_string(), "keep its fields as cardc declares them");
                None
            }
        }
    }

    /// A hero starts with what its fields named after resources say.
    pub(super) fn add_resources(&self, hero: &mut runtime::Entry, entry: &Entry) {
        for resource in self.content.resources.iter().filter(|_| self.has_course()) {
            let start = integer(entry.get(resource.id.as_str()));
            hero.stats.extend(start.map(|start| (Stat::Resource(resource.id.clone()), start)));
        }
    }

    /// Makes each other rules field of a card happen on the signal of its name.
    pub(super) fn add_other_texts(
        &mut self,
        card: &mut runtime::Entry,
        entry: &Entry,
        place: &Place,
    ) {
        for (name, value) in
            entry.fields.iter().filter(|(name, _)| !matches!(*name, "rules" | "when"))
        {
            let Some(rules) = value.as_rules().filter(|_| self.has_course()) else { continue };
            let effects = self.accept(programs::played(self.pack, rules), &place.field(name)).0;
            let subject = Some(Filter::Is(Selector::This));
            let signal = Pattern { subject, ..Pattern::to_you(EventKind::Signal(name.into())) };
            let rule = Rule { scope: Some(Scope::Anywhere), ..Rule::trigger(signal, effects) };
            card.program.0.push(Effect::Rule(Box::new(rule)));
        }
    }

    /// If enemies play their moves as cards, an enemy's deck.
    pub fn deck_of_moves(&mut self, enemy: &'a Entry) -> Option<Vec<EntryId>> {
        if !self.setting("moves_are_cards").is_some_and(is_true) || enemy.kind() != "enemy" {
            return None;
        }
        let mut deck = Vec::new();
        for part in enemy.parts("move") {
            let copies = integer(part.get("weight"))
                .unwrap_or(1)
                .clamp(0, 1 + runtime::limits::CARDS as i32);
            let card = self.move_as_card(part, Place::of(enemy).part(part));
            deck.extend(std::iter::repeat_n(card, copies as usize));
        }
        Some(deck)
    }

    fn move_as_card(&mut self, part: &'a Entry, place: Place) -> EntryId {
        if let Some(known) = self.keys.get(&(place.to_string(), Role::Card)) {
            return known.clone();
        }
        let key = self.free_key(place.to_string());
        self.keys.insert((place.to_string(), Role::Card), key.clone());
        let program = self.program(part, &place, cardc_lower::Usage::Played);
        let tags = self.tags(part).into_iter().chain(["card".into()]).map(Into::into).collect();
        let card = runtime::Entry::new(key.as_str(), Form::Card, program);
        let mut card = runtime::Entry { name: part.name.clone(), tags, ..card };
        self.add_other_texts(&mut card, part, &place);
        self.add(card, place, Some(part));
        key
    }
}
