//! What the page shows: the player's view of the fight, and each step that the player can take.

use cardc_examples::{Table, choices, steps};
use cardc_pack::{Entry, Pack};
use cardc_program::{Stat, Zone};
use cardc_runtime::{
    ATTACK_FIELD, Action, Answer, EntryIndex, Form, Game, ObjectView, Question, Side, SideView,
    Source, Topic, UnitView, View,
};
use cardc_sim::LogTurn;
use serde_json::{Value as Json, json};

use crate::replay::Replay;

struct Scene<'a> {
    pack: &'a Pack,
    table: &'a Table<'a>,
    game: &'a Game,
}

/// `stop` says why not all of the person's steps could be taken.
pub fn of(pack: &Pack, replay: &Replay<'_>, log: &[LogTurn], stop: Option<String>) -> Json {
    let Table { fight, position, stage, .. } = &replay.table;
    let (board, view) = (fight.board(), fight.view(Side::Player));
    let scene = Scene { pack, table: &replay.table, game: board.game() };
    let next =
        position.contest.after(*stage, fight).map(|(next, _)| &position.contest.stages[next].name);
    let turn = |it: &LogTurn| json!({ "turn": it.turn, "side": it.side, "events": it.events });
    json!({
        "name": position.contest.stages[*stage].name,
        "turn": view.turn,
        "outcome": view.outcome,
        "ending": board.ending().map(|it| &scene.game.entry(it).name),
        "next": next,
        "predicts": scene.game.predicts(Side::Player),
        "sides": view.sides.iter().map(|side| scene.side(side)).collect::<Json>(),
        "plays": scene.plays(&view),
        "question": view.question.as_ref().map(|question| scene.question(question, &view)),
        "log": log.iter().map(turn).collect::<Json>(),
        "taken": replay.taken,
        "stop": stop,
    })
}

impl Scene<'_> {
    /// The entry or the part that something in the fight was made from.
    fn origin(&self, source: Source) -> Option<&Entry> {
        let place = self.table.position.contest.loaded.place(source);
        let part = |owner: Option<_>, (kind, id): &(String, String)| {
            Entry::parts(owner?, kind).iter().find(|part| part.id == *id)
        };
        place.parts.iter().fold(self.pack.find(&place.entry), part)
    }

    fn text(&self, source: Source) -> &str {
        self.origin(source).and_then(Entry::rules).map_or("", |rules| &rules.text)
    }

    fn side(&self, side: &SideView) -> Json {
        let carried =
            side.zones.iter().filter(|it| it.zone == Zone::Carried).flat_map(|it| &it.objects);
        let is_shown = |it: &&ObjectView| !it.entry.as_str().starts_with("combat.");
        let zones = side.zones.iter().filter_map(|zone| {
            let name = self.zone_name(&zone.zone)?;
            let cards = zone.objects.iter().map(|card| card.as_ref().map(|it| self.card(it)));
            Some(json!({ "name": name, "hand": zone.zone == Zone::Hand, "open": matches!(zone.zone, Zone::Declared(_) | Zone::Playing), "cards": cards.collect::<Json>() }))
        });
        json!({
            "units": side.units.iter().map(|unit| self.unit(unit, side.hides_intents)).collect::<Json>(),
            "carried": carried.flatten().filter(is_shown).map(|it| self.card(it)).collect::<Json>(),
            "zones": zones.collect::<Json>(),
        })
    }

    fn zone_name(&self, zone: &Zone) -> Option<&str> {
        Some(match zone {
            Zone::Hand => "Hand",
            Zone::Draw => "Draw",
            Zone::Discard => "Discard",
            Zone::Exhaust => "Exhaust",
            Zone::Playing => "In play",
            Zone::Declared(id) => &self.game.content().zones[id.index()].name,
            Zone::Board | Zone::Carried | Zone::Deck | Zone::Gone => return None,
        })
    }

    fn card(&self, object: &ObjectView) -> Json {
        let index = self.table.fight.board().entry(object.id);
        let (entry, source) = (self.game.entry(index), Source::Entry(index));
        let price = entry
            .cost
            .as_ref()
            .map(|cost| self.game.stat_name(&Stat::Resource(cost.resource.clone())));
        json!({
            "id": object.id,
            "key": self.table.key(object.id),
            "name": object.name,
            "text": self.text(source),
            "facts": self.facts(index),
            "cost": object.cost,
            "repriced": object.cost != entry.cost.as_ref().and_then(|cost| cost.amount),
            "currency": price,
            "usable": entry.form != Form::Passive,
            "statuses": self.statuses(object),
        })
    }

    /// The words and numbers of a part, which has no face to show them.
    fn facts(&self, entry: EntryIndex) -> Vec<String> {
        let part =
            self.origin(Source::Entry(entry)).filter(|it| self.pack.find(&it.key()).is_none());
        let fields = part.into_iter().flat_map(|part| part.fields.iter());
        let shown =
            fields.filter(|(name, _)| !matches!(*name, "weight" | "priority" | "flavor" | "name"));
        let fact = |(name, value): (&str, &cardc_pack::Value)| {
            value.as_str().map(String::from).or_else(|| Some(format!("{name} {}", value.as_f64()?)))
        };
        shown.filter_map(fact).collect()
    }

    fn statuses(&self, object: &ObjectView) -> Json {
        let status = |(stat, stacks): &(Stat, i32)| {
            let Stat::Status(id) = stat else { return None };
            let (status, source) =
                (&self.game.content().statuses[id.index()], Source::Status(id.index() as u16));
            let reminder = self.origin(source).and_then(|it| it.get("reminder").as_str());
            let text = reminder.filter(|it| !it.contains('{')).unwrap_or(self.text(source));
            Some(
                json!({ "name": status.name, "stacks": stacks, "debuff": status.is_debuff, "text": text }),
            )
        };
        object.stats.iter().filter_map(status).collect()
    }

    fn unit(&self, unit: &UnitView, hides_intent: bool) -> Json {
        let (board, id, content) = (self.table.fight.board(), unit.object.id, self.game.content());
        let bar = |name: &str, now: i32, max: i32| json!({ "name": name, "now": now, "max": max });
        let mut life: Vec<_> = board
            .life(id)
            .map(|(at, now, max)| bar(&content.resources[at].name, now, max))
            .collect();
        life.extend(life.is_empty().then(|| bar("HP", unit.hp, unit.max_hp)));
        let resources = content.resources.iter().enumerate().filter(|(at, it)| {
            let has_some = board.resource(id, *at) != 0 || (unit.is_hero && it.per_turn > 0);
            has_some && !it.is_working && !content.combat.course.life.contains(&it.id)
        });
        let attack = content
            .combat
            .has_attacks
            .then(|| self.table.fight.stat(id, &Stat::Field(ATTACK_FIELD.into())));
        let numbers = resources.map(|(at, it)| (it.name.as_str(), board.resource(id, at)));
        let numbers = numbers.chain(attack.filter(|it| *it > 0).map(|it| ("Attack", it)));
        let next =
            unit.intent.as_ref().and_then(|key| self.game.find(key.as_str())).map(Source::Entry);
        let has_moves = !self.game.entry(board.entry(id)).behaviour.moves.is_empty();
        let mut shown = self.card(&unit.object);
        shown["life"] = life.into();
        shown["numbers"] = numbers.map(|(name, now)| json!({ "name": name, "now": now })).collect();
        shown["intent"] = match next {
            Some(next) => json!({ "name": self.game.name(next), "text": self.text(next) }),
            None if hides_intent && has_moves => "hidden".into(),
            None => Json::Null,
        };
        shown
    }

    /// The runtime lists only one of the cards that are alike, and a person may click any.
    fn plays(&self, view: &View) -> Json {
        let fight = &self.table.fight;
        let zones = view.sides.iter().flat_map(|side| &side.zones);
        let seen: Vec<_> =
            zones.flat_map(|zone| zone.objects.iter().flatten().map(|it| it.id)).collect();
        let twins = |object| {
            let twins =
                seen.iter().copied().filter(move |&it| it != object && fight.are_alike(it, object));
            twins.chain([object]).collect::<Vec<_>>()
        };
        let play = |action| {
            let (from, to) = match action {
                Action::Play { card, target } => (card, target),
                Action::Attack { unit, target } => (unit, Some(target)),
                Action::Answer(_) | Action::EndTurn => return None,
            };
            let to = to.map(twins).unwrap_or_default();
            Some(json!({ "from": twins(from), "to": to, "step": steps::say(self.table, action) }))
        };
        fight.actions().into_iter().filter_map(play).collect()
    }

    fn question(&self, question: &Question, view: &View) -> Json {
        let option = |&answer: &Answer| {
            let (label, card) = match answer {
                Answer::Object(id) => {
                    let object = view.options.iter().find(|it| it.id == id)?;
                    (object.name.clone(), Some(self.card(object)))
                }
                Answer::Option(at) => (format!("Option {}", at + 1), None),
                Answer::Yes => ("Yes".into(), None),
                Answer::No => ("No".into(), None),
                Answer::Done => return None,
            };
            Some(json!({ "word": choices::word(self.table, answer), "label": label, "card": card }))
        };
        let (most, to) = match &question.topic {
            Topic::Objects { left, to, .. } => {
                (*left, to.as_ref().and_then(|it| self.zone_name(it)))
            }
            Topic::Option | Topic::May | Topic::Page(_) => (1, None),
        };
        let key = self.game.key(question.source);
        let is_of_combat = key.starts_with("combat");
        json!({
            "source": (!is_of_combat).then(|| self.game.name(question.source)),
            "text": if is_of_combat { "" } else { self.text(question.source) },
            "options": question.answers.iter().filter_map(option).collect::<Json>(),
            "least": if question.answers.contains(&Answer::Done) { 0 } else { most },
            "most": most,
            "to": to,
        })
    }
}
