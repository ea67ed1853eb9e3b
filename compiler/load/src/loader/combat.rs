//! The rules of combat that no card states, and the game's resources and zones.

use cardc_pack::{Entry, Pack};
use cardc_program::EntryId;
use cardc_runtime::{ATTACK_FIELD, Combat, DeclaredZone, First, Resource, Step, Visibility};
use serde::Deserialize;

use super::Loader;
use crate::fields::{all_standard, integer, is_true, kind_of, references, standard};
use crate::unplayable::{Place, Unplayable};

/// A `combat` entry. The defaults are those of `[kind.combat]`, for a game with none.
#[derive(Deserialize)]
#[serde(default)]
pub struct Settings {
    energy: i32,
    max_energy: Option<i32>,
    keep_energy: bool,
    mana: i32,
    max_mana: Option<i32>,
    opening_hand: i32,
    draw: i32,
    hand_limit: usize,
    keep_hand: bool,
    items_per_turn: i32,
    first: First,
    formula: Vec<Step>,
    side_limit: usize,
    turn_limit: u32,
    pub played_once: Vec<String>,
    pub hp_field: String,
    pub speed_field: String,
    pub damage_field: Option<String>,
    /// The tags of the cards that become units, in lower case.
    #[serde(skip)]
    pub unit_types: Vec<String>,
    #[serde(skip)]
    pub attack_field: String,
}

impl Default for Settings {
    fn default() -> Self {
        let usual = Combat::default();
        Self {
            energy: 3,
            max_energy: None,
            keep_energy: false,
            mana: 0,
            max_mana: None,
            opening_hand: usual.opening_hand,
            draw: usual.draw,
            hand_limit: usual.hand_limit,
            keep_hand: usual.keep_hand,
            items_per_turn: usual.items_per_turn,
            first: usual.first,
            formula: usual.formula,
            side_limit: usual.side_limit,
            turn_limit: usual.turn_limit,
            played_once: vec!["power".into()],
            hp_field: "hp".into(),
            speed_field: "speed".into(),
            damage_field: None,
            unit_types: Vec::new(),
            attack_field: ATTACK_FIELD.into(),
        }
    }
}

impl<'a> Loader<'a> {
    /// The `combat` entry that a matchup or an example names, or else the game's only one.
    pub fn combat_of(pack: &'a Pack, entry: &Entry) -> Result<Option<&'a Entry>, Unplayable> {
        let mut all = pack.all("combat");
        match (references(pack, entry, &["combat"]).pop(), all.next(), all.next()) {
            (None, Some(first), Some(_)) => Err(Unplayable::new(
                Place::of(entry),
                "the game has several [combat.ID]",
                format!("say which, as in `combat = \"{}\"`", first.id),
            )),
            (named, only, _) => Ok(named.or(only)),
        }
    }

    /// What every hero must carry: the `combat` entry's own rules and abilities, and the means to
    /// buy cards.
    pub fn combat_rules(&mut self) -> Vec<EntryId> {
        let rules = self.combat.filter(|entry| entry.rules().is_some());
        let mut carried = Vec::from_iter(rules.map(|entry| self.passive(entry)));
        let (pack, abilities) = (self.pack, self.listed("abilities"));
        carried.extend(abilities.filter_map(|key| pack.find(key)).map(|it| self.ability(it)));
        carried.into_iter().chain(self.buying()).collect()
    }

    pub(crate) fn side_limit(&self) -> usize {
        self.content.combat.side_limit
    }

    pub(super) fn load_combat(&mut self) {
        if let Some(entry) = self.combat {
            match entry.deserialize() {
                Ok(settings) => self.settings = settings,
                Err(error) => {
                    let help = "keep its fields as cardc declares them";
                    self.refuse(Place::of(entry), error.to_string(), help);
                }
            }
            self.check_formula(entry);
            self.check_stat_fields(entry);
            self.load_unit_types(entry);
        }
        let settings = &self.settings;
        let key = |name| self.combat.and_then(|it| standard(kind_of(self.pack, it), it, name));
        self.content.combat = Combat {
            opening_hand: settings.opening_hand,
            draw: settings.draw,
            keep_hand: settings.keep_hand,
            items_per_turn: settings.items_per_turn,
            first: settings.first,
            formula: settings.formula.clone(),
            // cardc allows no more, but a game may declare these fields again.
            hand_limit: settings.hand_limit.min(1_000),
            side_limit: settings.side_limit.min(32),
            turn_limit: settings.turn_limit.min(1_000),
            hide_intents: key("hide_intents").is_some_and(is_true),
            reshuffles: key("reshuffle").and_then(|it| it.as_bool()).unwrap_or(true),
            has_attacks: !settings.unit_types.is_empty(),
            ..Combat::default()
        };
        self.content.resources = resources(self.pack, settings);
        self.content.zones = all_standard(self.pack, "zone").map(zone).collect();
    }

    fn check_formula(&mut self, entry: &Entry) {
        for (needed, name) in Step::NEEDED {
            let count = self.settings.formula.iter().filter(|step| **step == needed).count();
            if count != 1 {
                self.refuse(
                    Place::of(entry).field("formula"),
                    format!("its formula has the step `{name}` {count} times"),
                    "list it once, or some effects would count twice or never",
                );
            }
        }
    }

    /// A slip here would leave a stat out of every fight.
    fn check_stat_fields(&mut self, entry: &Entry) {
        for (key, usual) in [("hp_field", "hp"), ("speed_field", "speed"), ("damage_field", "")] {
            let Some(named) = entry.get(key).as_str().filter(|named| *named != usual) else {
                continue;
            };
            let exists = self.pack.types().kinds.iter().any(|(kind, declared)| {
                let field = named.strip_prefix(kind).and_then(|rest| rest.strip_prefix('.'));
                declared.fields.contains_key(field.unwrap_or(named))
            });
            if !exists {
                self.refuse(
                    Place::of(entry).field(key),
                    format!("no kind has a field `{named}`"),
                    "name a field, as \"damage\", or one kind's, as \"relic.damage\"",
                );
            }
        }
    }
}

/// Energy and mana, and then the game's own.
fn resources(pack: &Pack, settings: &Settings) -> Vec<Resource> {
    let energy = Resource {
        per_turn: settings.energy,
        max: settings.max_energy,
        keep: settings.keep_energy,
        ..Resource::new("energy")
    };
    let mana = Resource {
        start: settings.mana,
        max: settings.max_mana,
        keep: true,
        ..Resource::new("mana")
    };
    let mut resources = vec![energy, mana];
    for entry in all_standard(pack, "resource") {
        let known = resources[..2].iter().position(|it| it.id.as_str() == entry.id);
        let at = known.unwrap_or_else(|| {
            resources.push(Resource::new(&entry.id));
            resources.len() - 1
        });
        // A pack cannot tell a default from what was written, so for energy and mana a default
        // leaves the `combat` entry's value.
        let number = |field| integer(entry.get(field));
        let resource = &mut resources[at];
        resource.name.clone_from(&entry.name);
        resource.start = number("start").filter(|it| *it != 0).unwrap_or(resource.start);
        resource.per_turn = number("per_turn").filter(|it| *it != 0).unwrap_or(resource.per_turn);
        resource.max = number("max").or(resource.max);
        resource.keep |= is_true(entry.get("keep"));
        resource.is_signed = is_true(entry.get("signed"));
        resource.is_working = is_true(entry.get("working"));
    }
    resources
}

fn zone(entry: &Entry) -> DeclaredZone {
    DeclaredZone {
        id: entry.id.as_str().into(),
        name: entry.name.clone(),
        visibility: match entry.get("visible").as_str() {
            Some("owner") => Visibility::Owner,
            Some("nobody") => Visibility::Nobody,
            _ => Visibility::Everyone,
        },
        is_active: is_true(entry.get("active")),
        limit: entry.get("limit").as_i64().and_then(|limit| limit.try_into().ok()),
        replaces: is_true(entry.get("replaces")),
    }
}
