//! Plays games of random programs. They are drawn from the JSON Schema, so they cover every node,
//! and a new one too.

use serde_json::{Map, Value as Json, json};

use super::*;
use crate::luck::Luck;
use crate::{Detail, Lineup};

/// Every kind of id has these.
const NAMES: [&str; 4] = ["a", "b", "c", "d"];
const NUMBERS: [f64; 10] = [1.0, 1.0, 2.0, 2.0, 3.0, 0.0, -1.0, 0.5, 60.0, 1e12];

struct Writer {
    schema: Json,
    luck: Luck,
}

impl Writer {
    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.luck.below(options.len())].clone()
    }

    /// An instance of a schema, with few nodes inside it once `room` has run out.
    fn instance(&mut self, schema: &Json, room: i32) -> Json {
        if let Some(name) = schema["$ref"].as_str().and_then(|it| it.rsplit('/').next()) {
            return match name {
                "Selector" if room <= 0 || self.luck.below(3) == 0 => self.common_selector(),
                "Value" if room <= 0 || self.luck.below(2) == 0 => {
                    json!({"number": self.pick(&NUMBERS)})
                }
                "Filter" if room <= 0 => json!({"is": "you"}),
                "Condition" if room <= 0 => json!("your_turn"),
                "Effect" if room <= 0 || self.luck.below(2) == 0 => {
                    json!({"do": self.instance(&json!({"$ref": "Action"}), room - 1)})
                }
                _ => self.instance(&self.schema["$defs"][name].clone(), room - 1),
            };
        }
        let options = ["oneOf", "anyOf"].iter().find_map(|key| schema[key].as_array());
        if let Some(options) = options {
            let option = self.pick(options);
            return self.instance(&option, room);
        }
        if let Some(words) = schema["enum"].as_array() {
            return self.pick(words);
        }
        match schema["type"].as_str() {
            _ if !schema["const"].is_null() => schema["const"].clone(),
            Some("object") => self.object(schema, room),
            Some("array") => {
                let length = if room > -4 { self.pick(&[0, 1, 1, 2]) } else { 0 };
                (0..length).map(|_| self.instance(&schema["items"], room)).collect()
            }
            Some("string") => self.pick(&NAMES).into(),
            Some("number") => self.pick(&NUMBERS).into(),
            Some("integer") => self.luck.below(2).into(),
            Some("boolean") => self.pick(&[false, true]).into(),
            _ => Json::Null,
        }
    }

    fn common_selector(&mut self) -> Json {
        let zone = self.pick(&["hand", "draw", "discard", "carried"]);
        let cards = json!({"in": {"zone": zone, "of": "you"}});
        let chosen =
            json!({"some": {"from": cards, "pick": {"chosen": "you"}, "count": {"number": 1}}});
        self.pick(&[
            json!("you"),
            json!("target"),
            json!("this"),
            json!("it"),
            json!({"units": "both"}),
            cards,
            chosen,
        ])
    }

    fn object(&mut self, schema: &Json, room: i32) -> Json {
        let mut object = Map::new();
        for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
            let is_required =
                schema["required"].as_array().is_some_and(|it| it.contains(&json!(key)));
            if is_required || (room > 0 && self.luck.below(4) == 0) {
                object.insert(key.clone(), self.instance(inner, room));
            }
        }
        object.into()
    }

    /// Effects of a shape, each of which a game accepts.
    fn program(&mut self, shape: &str, count: usize) -> Program {
        let mut effects = Vec::new();
        while effects.len() < count {
            let node = self.instance(&json!({"$ref": shape}), 6);
            let node = if shape == "Rule" { json!({"rule": node}) } else { node };
            let effect: Effect = serde_json::from_value(node).unwrap();
            let mut content = empty_content();
            content.entries[0].program.0.push(effect.clone());
            if Game::new(content).is_ok() {
                effects.push(effect);
            }
        }
        Program(effects)
    }

    fn content(&mut self) -> Content {
        let mut content = empty_content();
        for entry in &mut content.entries {
            entry.program = self.program("Effect", 3);
            entry.program.0.extend(self.program("Rule", 2).0);
        }
        content.statuses.iter_mut().for_each(|status| status.program = self.program("Rule", 1));
        content.statuses[0].program.0.push(standing(Modifier::Absorb { before: Vec::new() }));
        content
    }
}

fn empty_content() -> Content {
    let zone = |id: &str| DeclaredZone {
        id: id.into(),
        name: id.into(),
        visibility: Visibility::Owner,
        is_active: id < "c",
        limit: Some(3),
        replaces: id == "b",
    };
    let forms = [Form::Card, Form::Card, Form::Passive, Form::Unit];
    let mut entries: Vec<_> = NAMES
        .iter()
        .zip(forms)
        .map(|(key, form)| Entry::new(key, form, Program::default()))
        .collect();
    for entry in &mut entries {
        (entry.tags, entry.is_pooled) = (vec![entry.key.as_str().into(), "a".into()], true);
        entry.cost = Some(Cost { resource: "a".into(), amount: Some(1) });
    }
    (entries[0].upgrade, entries[1].played_to) = (Some("b".into()), Some(Zone::Board));
    (entries[1].hp, entries[3].hp) = (Some((2, 4)), Some((20, 30)));
    let mut content = Content {
        statuses: NAMES
            .map(|id| Status { is_signed: id == "b", is_debuff: id > "b", ..Status::new(id) })
            .into(),
        resources: NAMES
            .map(|id| Resource { per_turn: 3, keep: id == "b", ..Resource::new(id) })
            .into(),
        zones: NAMES.map(zone).into(),
        entries,
        ..Content::default()
    };
    (content.combat.turn_limit, content.combat.draw, content.combat.side_limit) = (4, 3, 5);
    content
}

fn setup(has_rival: bool) -> Setup {
    let hero = UnitSetup {
        is_hero: true,
        base_hp: Some(60),
        stats: NAMES.map(|id| (status(id), 1)).into(),
        deck: cards(&["a", "a", "a", "b", "b"]),
        zones: vec![(Carried, cards(&["c"]))],
        ..UnitSetup::default()
    };
    let monster = UnitSetup { entry: Some("d".into()), ..UnitSetup::default() };
    let enemies = vec![if has_rival { hero.clone() } else { monster.clone() }, monster];
    Setup { player: vec![hero], enemies, ..Setup::default() }
}

/// Every object is in just the pile that it says.
fn assert_piles_agree(fight: &Fight<'_>) {
    let (state, mut count) = (fight.board().0, 0);
    for (side, zone) in
        Side::BOTH.into_iter().flat_map(|side| state.game.zones().map(move |it| (side, it)))
    {
        for id in state.pile(side, zone) {
            assert_eq!(
                (state.objects[id.index()].side, state.objects[id.index()].zone),
                (side, zone)
            );
            count += 1;
        }
    }
    assert_eq!(count, state.objects.len());
}

/// Two deals of what a side cannot see go the same way once both are imagined with one seed.
fn assert_deal_is_forgotten(fight: Fight<'_>, side: Side) {
    let future = |first_seed| {
        let mut fight = fight.clone();
        fight.imagine(side, first_seed);
        fight.imagine(side, 0);
        let ends = fight.apply_with(crate::Action::EndTurn, &mut |_, it| it.answers[0]).is_ok();
        let board = fight.board();
        (
            ends,
            Side::BOTH.map(|it| board.units(it).iter().map(|&id| board.hp(id)).collect::<Vec<_>>()),
        )
    };
    assert_eq!(future(2), future(3));
}

/// Plays a fight by stopping at each question, beside a copy that is answered as it goes.
/// Returns how many actions and questions there were.
fn play_both_ways(mut fight: Fight<'_>, luck: &mut Luck) -> (usize, usize) {
    let (mut actions_taken, mut questions) = (0, 0);
    while let (Some(side), 0..30) = (fight.to_act(), actions_taken) {
        let (actions, mut copy) = (fight.actions(), fight.clone());
        let action = actions[luck.below(actions.len())];
        let (mut events, mut answers) = (Vec::new(), Vec::new());
        let mut result = fight.apply(action).map(|new| events.extend_from_slice(new));
        while let Some(question) = fight.question().filter(|_| answers.len() < 20) {
            answers.push(question.answers[luck.below(question.answers.len())]);
            result = fight
                .apply(crate::Action::Answer(answers[answers.len() - 1]))
                .map(|new| events.extend_from_slice(new));
        }
        assert!(!matches!(result, Err(Error::Illegal(_))), "{action:?} was offered: {result:?}");
        if result.is_err() || fight.question().is_some() {
            break;
        }
        (actions_taken, questions) = (actions_taken + 1, questions + answers.len());
        let mut answers = answers.into_iter();
        assert_eq!(copy.apply_with(action, &mut |_, _| answers.next().unwrap()), Ok(&events[..]));
        assert_eq!((copy.view(side), copy.key(side)), (fight.view(side), fight.key(side)));
        assert!(events.iter().take(50).all(|event| !fight.describe(event).is_empty()));
        copy.imagine(side, 1);
        assert_eq!(copy.key(side), fight.key(side));
        assert_piles_agree(&fight);
        assert_piles_agree(&copy);
        assert_deal_is_forgotten(copy, side);
    }
    (actions_taken, questions)
}

#[test]
fn random_programs_never_panic_and_play_the_same_however_questions_are_answered() {
    let schema = schemars::schema_for!(Program).to_value();
    let games = std::env::var("CARDC_RANDOM_GAMES").map_or(80, |it| it.parse().unwrap());
    let (mut writer, mut totals) = (Writer { schema, luck: Luck::new(0) }, (0, 0));
    for seed in 0..games {
        writer.luck = Luck::new(seed);
        let mut content = writer.content();
        content.combat.has_attacks = seed % 3 == 0;
        content.entries[1].stats.push((Stat::Field(crate::ATTACK_FIELD.into()), 2));
        let game = Game::new(content).unwrap();
        let lineup = Lineup::new(&game, &setup(seed % 2 == 0)).unwrap();
        if let Ok(fight) = lineup.start(seed, Detail::Full) {
            let (actions, questions) = play_both_ways(fight, &mut writer.luck);
            totals = (totals.0 + actions, totals.1 + questions);
        }
    }
    assert!(
        totals.0 > 3 * games as usize && totals.1 > games as usize / 2,
        "too little was played: {totals:?}"
    );
}
