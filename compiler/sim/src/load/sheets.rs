//! Compiles units: their stats, what they carry, and an enemy's moves and phases.

use cardc_pack::{Entry, Shape, Value};

use super::effects::Frame;
use super::lasting::lasts;
use super::{Loader, Pending, rules_of};
use crate::Place;
use crate::program::{
    Amount, Effect, Form, Gate, Holder, Hook, Move, Play, Rule, SET_SIZE, Scaling, SheetId, Side,
    UnitDefinition, add, whole,
};

/// The fields of a unit that name entries whose rules it has.
pub const CARRIED: [&str; 6] = ["passive", "passives", "relic", "relics", "trait", "traits"];

impl<'a> Loader<'a> {
    pub(super) fn blank_sheet(&mut self, source: &Entry) -> SheetId {
        let source = self.entry_source(source);
        self.program.sheets.push(UnitDefinition { source, ..UnitDefinition::default() });
        self.program.sheets.len() - 1
    }

    pub(super) fn summon(&mut self, entry: &'a Entry) -> SheetId {
        let side = self.current.side;
        let key = (entry.key(), side.index());
        if let Some(&known) = self.summoned.get(&key) {
            return known;
        }
        let id = self.blank_sheet(entry);
        self.summoned.insert(key, id);
        self.pending.push_back(Pending::Summoned(id, entry, side));
        id
    }

    /// Fills in a unit that has moves in place of cards.
    pub(super) fn monster(
        &mut self,
        id: SheetId,
        entry: &'a Entry,
        side: Side,
        extras: &[&'a Entry],
    ) {
        self.add_stats(id, entry);
        self.require_hp(id, entry, "give it one");
        self.begin(self.program.sheets[id].source, side);
        let actions = self.held_rules(entry, Holder::UnitDefinition(id));
        if entry.parts("move").is_empty() && !rules_of(entry).iter().all(lasts) {
            // An enemy that is only "Deal 5 damage" does that every turn.
            let source = self.current.source;
            let play = self.add_play(Play {
                source,
                form: Form::Move,
                effects: actions,
                ..Play::default()
            });
            let only = Move { play, priority: 0, weight: 1.0, when: Vec::new(), phases: None };
            self.program.sheets[id].moves.push(only);
        } else {
            self.at_fight_start(id, actions);
        }
        for carried in self.listed(entry, &CARRIED).into_iter().chain(extras.iter().copied()) {
            self.carry(id, carried, side);
        }
        self.phases(id, entry, side);
        self.moves(id, entry, side);
        if entry.parts("move").is_empty() && rules_of(entry).is_empty() {
            self.remarks.idle.insert(entry.key());
        }
        if let Some(scaling) = self.scaling.filter(|_| side == Side::Enemy) {
            self.scale(id, scaling);
        }
        self.note_unread(entry, &[]);
    }

    /// Gives a unit the stats and rules of a relic, a passive or a trait.
    pub(super) fn carry(&mut self, id: SheetId, entry: &'a Entry, side: Side) {
        self.add_stats(id, entry);
        self.add_rules(id, entry, side);
        self.note_unread(entry, &[]);
    }

    pub(super) fn add_rules(&mut self, id: SheetId, entry: &'a Entry, side: Side) {
        let source = self.entry_source(entry);
        self.begin(source, side);
        let actions = self.held_rules(entry, Holder::UnitDefinition(id));
        self.at_fight_start(id, actions);
    }

    fn at_fight_start(&mut self, id: SheetId, effects: Vec<Effect>) {
        if !effects.is_empty() {
            let rule = Rule { effects, ..Rule::new(self.current.source, Hook::FightStart) };
            self.hold(Holder::UnitDefinition(id), rule);
        }
    }

    /// The entries that some of an entry's fields refer to.
    pub(super) fn listed(&self, entry: &'a Entry, fields: &[&str]) -> Vec<&'a Entry> {
        let declared = self.pack.types().kinds.get(entry.kind());
        let mut found = Vec::new();
        for name in fields {
            let Some(field) = declared.and_then(|kind| kind.fields.get(name)) else { continue };
            let (shape, values) = match (&field.shape, entry.get(name)) {
                (Shape::List { item, .. }, list) => (&item.shape, list.items()),
                (shape, value) => (shape, std::slice::from_ref(value)),
            };
            if let Shape::Ref { kind, .. } = shape {
                let kind = kind.as_deref().unwrap_or_default();
                found.extend(values.iter().filter_map(|id| self.pack.follow(kind, id.as_str()?)));
            }
        }
        found
    }

    pub(super) fn add_stats(&mut self, id: SheetId, entry: &'a Entry) {
        let Some(kind) = self.pack.types().kinds.get(entry.kind()) else { return };
        for (name, field) in kind.fields.iter() {
            let Some((least, most)) = ends(entry.get(name)) else { continue };
            let middle = whole((f64::from(least) + f64::from(most)) / 2.0);
            let status = field.status.as_ref().and_then(|status| self.pack.entry("status", status));
            let status = status.filter(|_| middle > 0).map(|status| self.given_status(status));
            let [is_hp, is_speed, is_damage] = self.stats_named(entry, name);
            let sheet = &mut self.program.sheets[id];
            sheet.stacks.extend(status.map(|status| (status, middle)));
            if is_hp {
                sheet.hp = (add(sheet.hp.0, least), add(sheet.hp.1, most));
            }
            if is_speed {
                sheet.speed = add(sheet.speed, middle);
            }
            if is_damage {
                sheet.might = add(sheet.might, middle);
            }
        }
    }

    /// Whether a field is the HP, the speed and the damage of its entry.
    fn stats_named(&self, entry: &Entry, field: &str) -> [bool; 3] {
        let settings = &self.program.settings;
        let named =
            [Some(&settings.hp_field), Some(&settings.speed_field), settings.damage_field.as_ref()];
        named.map(|named| {
            named.is_some_and(|named| {
                named == field || named.split_once('.') == Some((entry.kind(), field))
            })
        })
    }

    pub(super) fn require_hp(&mut self, id: SheetId, entry: &Entry, cure: &str) {
        if self.program.sheets[id].hp.0 < 1 {
            let field = self.program.settings.hp_field.clone();
            self.refuse(
                Place::of(entry).field(&field),
                format!("it has no `{field}` of 1 or more"),
                format!("{cure}, or name the field that holds HP as `hp_field` in [combat.ID]"),
            );
        }
    }

    /// Remembers the numbers and rules of an entry that make no difference here.
    pub(super) fn note_unread(&mut self, entry: &Entry, read: &[&str]) {
        for (name, value) in entry.fields.iter() {
            let declared =
                self.pack.types().kinds.get(entry.kind()).and_then(|kind| kind.fields.get(name));
            let is_read = ["rules", "copies"].iter().chain(read).any(|known| *known == name)
                || self.cost_field(entry) == Some(name)
                || self.stats_named(entry, name).contains(&true)
                || declared.is_some_and(|field| field.status.is_some());
            if !is_read && (ends(value).is_some() || value.as_rules().is_some()) {
                self.remarks.unread.insert(format!("{}.{name}", entry.kind()));
            }
        }
    }

    fn phases(&mut self, id: SheetId, entry: &'a Entry, side: Side) {
        let below = |phase: &Entry| phase.get("below").as_f64();
        let mut phases: Vec<_> = entry.parts("phase").iter().enumerate().collect();
        // One hit may pass several lines. The lowest is entered last, and stays.
        phases
            .sort_by(|(_, a), (_, b)| below(b).unwrap_or(0.0).total_cmp(&below(a).unwrap_or(0.0)));
        for (number, phase) in phases {
            let source = self.source(Place::of(entry).part(phase), &phase.name);
            self.begin(source, side);
            let frame = Frame::default();
            let rest =
                self.sentences("rules", rules_of(phase), |this, term| this.effect(term, &frame));
            let effects =
                [Effect::EnterPhase(number)].into_iter().chain(rest.into_iter().flatten());
            let Some(percent) = below(phase) else {
                self.at_fight_start(id, effects.collect());
                continue;
            };
            let once = Gate::PerFight(self.site(), Amount::Plain(1.0));
            let gates = vec![Gate::HpBelow(Amount::Plain(percent)), once];
            let rule =
                Rule { gates, effects: effects.collect(), ..Rule::new(source, Hook::Damaged) };
            self.hold(Holder::UnitDefinition(id), rule);
        }
    }

    fn moves(&mut self, id: SheetId, entry: &'a Entry, side: Side) {
        if entry.parts("move").len() > SET_SIZE {
            let why = format!("it has more than {SET_SIZE} moves");
            return self.refuse(Place::of(entry), why, "split it into several enemies");
        }
        for part in entry.parts("move") {
            let source = self.source(Place::of(entry).part(part), &part.name);
            let play = self.compile_play(part, source, Form::Move, side);
            let when = part.get("when").as_rules().map_or(&[][..], |when| &when.effects);
            let phase = |id: &Value| {
                entry.parts("phase").iter().position(|phase| id.as_str() == Some(&phase.id))
            };
            let phases = part.get("phases").items();
            let compiled = Move {
                play: self.add_play(play),
                priority: part.get("priority").as_i64().unwrap_or_default(),
                weight: part.get("weight").as_f64().unwrap_or(1.0),
                when: self
                    .sentences("when", when, |this, term| this.condition(term, &Frame::default())),
                phases: (!phases.is_empty()).then(|| phases.iter().filter_map(phase).collect()),
            };
            self.program.sheets[id].moves.push(compiled);
            self.note_unread(part, &["priority", "weight", "when"]);
        }
    }

    fn scale(&mut self, id: SheetId, scaling: &'a Entry) {
        let number = |field| scaling.get(field).as_f64().unwrap_or_default();
        let statuses = (!scaling.get("statuses").is_null()).then(|| {
            self.listed(scaling, &["statuses"])
                .into_iter()
                .map(|entry| self.status(entry))
                .collect()
        });
        let grown = |hp: i32| whole(f64::from(hp) * (100.0 + number("hp")) / 100.0).max(1);
        let sheet = &mut self.program.sheets[id];
        sheet.hp = (grown(sheet.hp.0), grown(sheet.hp.1));
        sheet.scaling =
            Scaling { damage: whole(number("damage")), stacks: whole(number("stacks")), statuses };
    }
}

/// The two ends of a range, or of one number.
fn ends(value: &Value) -> Option<(i32, i32)> {
    let range = value.as_range().map(|range| (range.min, range.max));
    range.or(value.as_f64().map(|n| (n, n))).map(|(least, most)| (whole(least), whole(most)))
}
