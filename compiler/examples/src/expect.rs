//! Compares the end of an example's fight with what it expects.

use std::fmt::Debug;

use cardc_content::declare::example::{ExampleUnit, UnitName};
use cardc_content::resolve::Example;
use cardc_program::{Stat, Zone};
use cardc_runtime::{ATTACK_FIELD, Form, ObjectId, Outcome, Side};
use cardc_syntax::source::Node;

use crate::error::ExampleError;
use crate::position::zone;
use crate::table::{Table, id_of};

const HELP: &str = "fix the rules, or if the events below are right, the example";

/// A fault for each key whose value is not as expected.
pub fn compare(table: &Table<'_>, example: &Example) -> Vec<ExampleError> {
    let (expect, node) = (&example.written.expect, example.written.node.nearest(&["expect"]));
    let mut units = vec![(UnitName::You, &expect.you, node.nearest(&["you"]))];
    let numbered =
        |side, key| (1..).zip(Iterator::zip(<[_]>::iter(side), node.nearest(&[key]).items()));
    units.extend(
        numbered(&expect.foes, "foes").map(|(n, (unit, node))| (UnitName::Foe(n), unit, node)),
    );
    units.extend(
        numbered(&expect.allies, "allies").map(|(n, (unit, node))| (UnitName::Ally(n), unit, node)),
    );
    let of_unit = |(name, expected, node): (_, _, &Node)| match table.unit(name, node.span) {
        Ok(unit) => Comparison { table, name, unit, node, faults: Vec::new() }.all(expected),
        Err(fault) => vec![fault],
    };
    let outcome = match table.fight.outcome() {
        Some(Outcome::Won) => "won",
        Some(Outcome::Lost) => "lost",
        Some(Outcome::Left) => "left",
        Some(Outcome::Unfinished) => "unfinished",
        None => "open",
    };
    let ending = table.fight.board().ending().map_or("none", |it| id_of(table.entry_key(it)));
    let of_fight = [("outcome", &expect.outcome, outcome), ("ending", &expect.ending, ending)];
    let of_fight = of_fight.into_iter().filter_map(|(key, expected, got)| {
        let expected = expected.as_ref().filter(|expected| *expected != got)?;
        let message = format!("{key}: expected {expected:?}, got {got:?}");
        Some(ExampleError::new(node.nearest(&[key]).span, message, HELP))
    });
    units.into_iter().flat_map(of_unit).chain(of_fight).collect()
}

/// One unit, being compared.
struct Comparison<'a> {
    table: &'a Table<'a>,
    name: UnitName,
    unit: ObjectId,
    node: &'a Node,
    faults: Vec<ExampleError>,
}

impl Comparison<'_> {
    fn all(mut self, expected: &ExampleUnit) -> Vec<ExampleError> {
        let (table, unit) = (self.table, self.unit);
        let board = table.fight.board();
        let is_alive = board.units(board.side_of(unit)).contains(&unit);
        let hp = if is_alive { board.hp(unit).max(0) } else { 0 };
        let attack = table.fight.stat(unit, &Stat::Field(ATTACK_FIELD.into()));
        for (key, expected, got) in [
            ("hp", expected.hp, hp),
            ("max_hp", expected.max_hp, board.max_hp(unit)),
            ("attack", expected.attack, attack),
        ] {
            expected.into_iter().for_each(|expected| self.value(&[key], &expected, &got));
        }
        for (id, stacks) in &expected.statuses {
            let got = table.fight.stat(unit, &Stat::Status(id.as_str().into()));
            self.value(&["statuses", id], &stacks.0, &got);
        }
        for (id, amount) in &expected.resources {
            let got = table.fight.stat(unit, &Stat::Resource(id.as_str().into()));
            self.value(&["resources", id], &amount.0, &got);
        }
        for (key, kind, entry) in [
            ("enemy", Some("enemy"), &expected.enemy),
            ("hero", None, &expected.hero),
            ("card", Some("card"), &expected.card),
        ] {
            entry.iter().for_each(|entry| {
                self.value(&[key], &entry.as_str(), &short(table.key(unit), kind))
            });
        }
        if let Some(expected) = &expected.intent {
            let side = &table.fight.view(Side::Player).sides[board.side_of(unit).index()];
            let intent =
                side.units.iter().find(|it| it.object.id == unit).and_then(|it| it.intent.as_ref());
            let unseen = if side.hides_intents { "hidden" } else { "none" };
            self.value(
                &["intent"],
                &expected.as_str(),
                &intent.map_or(unseen, |it| id_of(it.as_str())),
            );
        }
        for (key, kind, ids) in expected.lists() {
            let mut expected: Vec<&str> = ids.iter().map(|id| short(id, kind)).collect();
            let mut got: Vec<&str> =
                self.objects(key).into_iter().map(|it| short(table.key(it), kind)).collect();
            if !matches!(key, "draw" | "board") {
                expected.sort_unstable();
                got.sort_unstable();
            }
            self.value(&[key], &expected, &got);
        }
        self.faults
    }

    /// What the unit has in one of its lists, other than what comes with its entry or the combat.
    fn objects(&self, key: &str) -> Vec<ObjectId> {
        let board = self.table.fight.board();
        let (zone, game) = (zone(key), board.game());
        let mut objects = board.zone(board.side_of(self.unit), &zone).to_vec();
        if zone != Zone::Carried {
            objects.retain(|&it| board.hero(board.side_of(it)) != Some(it));
            return objects;
        }
        let form = match key {
            "abilities" => Form::Ability,
            "items" => Form::Item,
            _ => Form::Passive,
        };
        let entry = |object| game.entry(board.entry(object));
        objects.retain(|&it| {
            board.owner(it) == self.unit
                && entry(it).form == form
                && !["combat.", "market."].iter().any(|kind| self.table.key(it).starts_with(kind))
        });
        for own in &entry(self.unit).carries {
            if let Some(at) = objects.iter().position(|&it| entry(it).key == *own) {
                objects.remove(at);
            }
        }
        objects
    }

    fn value<T: PartialEq + Debug>(&mut self, path: &[&str], expected: &T, got: &T) {
        if expected != got {
            let message =
                format!("{}, {}: expected {expected:?}, got {got:?}", self.name, path.join("."));
            self.faults.push(ExampleError::new(self.node.nearest(path).span, message, HELP));
        }
    }
}

/// A key as a list of this kind writes it.
fn short<'a>(key: &'a str, kind: Option<&str>) -> &'a str {
    kind.and_then(|kind| key.strip_prefix(kind)?.strip_prefix('.')).unwrap_or(key)
}
