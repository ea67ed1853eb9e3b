//! Units: their stats, what they carry, and an enemy's moves and phases.

use std::collections::BTreeSet;

use cardc_pack::{Entry, Value};
use cardc_program::{EntryId, Program, Stat};
use cardc_runtime::{self as runtime, Behaviour, Form, Move, Phase};

use super::Loader;
use super::unit_cards::UNIT_TAG;
use crate::fields::{cost_field, ends, kind_of, middle, references, standard};
use crate::notes::Topic;
use crate::unplayable::Place;

/// The fields of a unit that name entries whose rules it has.
const CARRIED: [&str; 6] = ["passive", "passives", "relic", "relics", "trait", "traits"];

impl<'a> Loader<'a> {
    pub(super) fn load_passive(&mut self, entry: &'a Entry, key: EntryId) {
        let passive = self.start_entry(entry, key, Form::Passive);
        // The numbers of the rules of combat are settings, and no stats.
        if self.combat.is_some_and(|combat| std::ptr::eq(combat, entry)) {
            return self.add(passive, Place::of(entry), None);
        }
        let passive = self.with_stats(passive, entry);
        self.add(passive, Place::of(entry), Some(entry));
    }

    pub(super) fn load_hero(&mut self, entry: &'a Entry, key: EntryId) {
        let mut hero = self.start_unit(entry, key);
        self.add_resources(&mut hero, entry);
        let abilities = references(self.pack, entry, &["ability", "abilities"]);
        hero.carries.extend(abilities.into_iter().map(|ability| self.ability(ability)));
        self.add(hero, Place::of(entry), Some(entry));
    }

    /// A unit with a name, and no entry, rules or moves of its own.
    pub fn plain_unit(&mut self, name: &str) -> EntryId {
        self.plain_hero(Place { entry: name.to_lowercase(), ..Place::default() }, name)
    }

    /// A unit whose HP must come from its entry.
    pub(crate) fn unit_with_hp(&mut self, entry: &'a Entry) -> EntryId {
        self.require_hp(entry, "give it one");
        self.unit(entry)
    }

    /// A hero that has no entry of its own.
    pub(crate) fn plain_hero(&mut self, place: Place, name: &str) -> EntryId {
        let key = self.free_key(place.to_string());
        let hero = runtime::Entry::new(key.as_str(), Form::Unit, Program::default());
        self.add(runtime::Entry { name: name.into(), ..hero }, place, None);
        key
    }

    pub(super) fn load_unit(&mut self, entry: &'a Entry, key: EntryId) {
        let mut unit = self.start_unit(entry, key);

        unit.tags.extend(self.has_attacks().then(|| UNIT_TAG.into()));
        unit.behaviour = self.behaviour(entry);
        if unit.behaviour.moves.is_empty() && unit.program.0.is_empty() {
            self.notes.add(Topic::NoMoves, entry.key());
        }
        self.add(unit, Place::of(entry), Some(entry));
    }

    fn start_unit(&mut self, entry: &'a Entry, key: EntryId) -> runtime::Entry {
        let unit = self.start_entry(entry, key, Form::Unit);
        let fields: Vec<_> = CARRIED.into_iter().chain(self.listed("carries")).collect();
        let carried = references(self.pack, entry, &fields);
        let carries = carried.into_iter().map(|passive| self.passive(passive)).collect();
        runtime::Entry { carries, ..self.with_stats(unit, entry) }
    }

    pub(super) fn with_stats(
        &mut self,
        mut loaded: runtime::Entry,
        entry: &Entry,
    ) -> runtime::Entry {
        loaded.hp = self.hp(entry);
        for (name, field) in
            kind_of(self.pack, entry).into_iter().flat_map(|kind| kind.fields.iter())
        {
            let Some(number) = middle(entry.get(name)).filter(|number| *number != 0) else {
                continue;
            };
            let status = field.status.as_ref().and_then(|status| self.pack.entry("status", status));
            let status = status.map(|status| Stat::Status(self.status(status)));
            let [_, is_speed, is_power] = self.stats_named(entry, name);
            let stats = [status, is_speed.then_some(Stat::Speed), is_power.then_some(Stat::Power)];
            loaded.stats.extend(stats.into_iter().flatten().map(|stat| (stat, number)));
        }
        loaded
    }

    fn hp(&self, entry: &Entry) -> Option<(i32, i32)> {
        let mut fields = entry.fields.iter().filter(|(name, _)| self.stats_named(entry, name)[0]);
        fields.find_map(|(_, value)| ends(value))
    }

    /// Whether a field is the HP, the speed and the damage of its entry.
    fn stats_named(&self, entry: &Entry, field: &str) -> [bool; 3] {
        let settings = &self.settings;
        let named =
            [Some(&settings.hp_field), Some(&settings.speed_field), settings.damage_field.as_ref()];
        named.map(|named| {
            named.is_some_and(|named| {
                named == field || named.split_once('.') == Some((entry.kind(), field))
            })
        })
    }

    pub(crate) fn require_hp(&mut self, entry: &Entry, cure: &str) {
        if self.hp(entry).is_none_or(|(least, _)| least < 1) {
            let field = self.settings.hp_field.clone();
            self.refuse(
                Place::of(entry).field(&field),
                format!("it has no `{field}` of 1 or more"),
                format!("{cure}, or name the field that holds HP as `hp_field` in [combat.ID]"),
            );
        }
    }

    fn behaviour(&mut self, entry: &'a Entry) -> Behaviour {
        let (place, kind) = (Place::of(entry), kind_of(self.pack, entry));
        let (moves, phases) = (entry.parts("move"), entry.parts("phase"));
        let places_in = |parts: &[Entry], ids: Option<&Value>| -> Vec<usize> {
            // The runtime refuses a place past the end.
            let find = |id: &Value| parts.iter().position(|part| id.as_str() == Some(&part.id));
            ids.into_iter()
                .flat_map(Value::items)
                .map(|id| find(id).unwrap_or(parts.len()))
                .collect()
        };
        let phase = |part: &'a Entry| Phase {
            entry: self.add_part(part, place.part(part), Form::Part),
            below: part.get("below").as_f64(),
        };
        let loaded_phases = phases.iter().map(phase).collect();
        let one_move = |part: &'a Entry| {
            let count = |field| {
                let value = standard(kind?.parts.get("move"), part, field)?;
                u32::try_from(value.as_i64()?).ok()
            };
            Move {
                entry: self.add_part(part, place.part(part), Form::Move),
                priority: part.get("priority").as_i64().unwrap_or_default(),
                weight: part.get("weight").as_f64().unwrap_or(1.0),
                phases: places_in(phases, Some(part.get("phases"))),
                max_in_a_row: count("max_in_a_row"),
                cooldown: count("cooldown").unwrap_or_default(),
            }
        };
        Behaviour {
            moves: moves.iter().map(one_move).collect(),
            opening: places_in(moves, standard(kind, entry, "opening")),
            cycle: places_in(moves, standard(kind, entry, "cycle")),
            phases: loaded_phases,
        }
    }

    /// Gives each entry the numbers that some program reads by name, and notes the numbers and rules
    /// that make no difference.
    pub(super) fn add_number_fields(&mut self) {
        let mut ignored = BTreeSet::new();
        for (at, (place, entry)) in self.origins.iter().enumerate() {
            let Some(entry) = entry else { continue };
            for (name, value) in entry.fields.iter() {
                let mut is_rolled = false;
                for (end, number) in
                    ends(value).into_iter().flat_map(|(a, b)| [("min", a), ("max", b)])
                {
                    if let Some(field) = self.reach.fields.get(&format!("{name}.{end}")) {
                        self.content.entries[at]
                            .stats
                            .push((Stat::Field(field.as_str().into()), number));
                        is_rolled = true;
                    }
                }
                let number = middle(value);
                let is_attack = self.has_attacks() && name == self.settings.attack_field;
                let field = if is_attack { runtime::ATTACK_FIELD } else { name };
                let is_wanted = is_attack || self.reach.fields.contains(name);
                if let Some(number) = number.filter(|_| is_wanted) {
                    self.content.entries[at].stats.push((Stat::Field(field.into()), number));
                } else if (number.is_some() || value.as_rules().is_some())
                    && !is_rolled
                    && !self.is_read(at, place, entry, name)
                {
                    ignored.insert(format!("{}.{name}", entry.kind()));
                }
            }
        }
        ignored.into_iter().for_each(|name| self.notes.add(Topic::Ignored, name));
    }

    fn is_read(&self, at: usize, place: &Place, entry: &Entry, name: &str) -> bool {
        let top = self.pack.types().kinds.get(place.entry.split('.').next().unwrap_or_default());
        let kind = place.parts.iter().fold(top, |kind, (part, _)| kind?.parts.get(part));
        let declared = kind.and_then(|kind| kind.fields.get(name));
        let own: &[_] = match self.content.entries[at].form {
            Form::Move | Form::Part => &["priority", "weight", "when", "below", "temperature"],
            Form::Card | Form::Ability | Form::Item | Form::Passive | Form::Unit => &["copies"],
        };
        let is_resource = self.content.resources.iter().any(|it| it.id.as_str() == name);
        let is_of_course = is_resource
            || entry.get(name).as_rules().is_some()
            || matches!(name, "priority" | "weight");
        name == "rules"
            || (self.has_course() && is_of_course)
            || own.contains(&name)
            || cost_field(self.pack, entry) == Some(name)
            || self.stats_named(entry, name).contains(&true)
            || declared.is_some_and(|field| field.standard || field.status.is_some())
    }
}
