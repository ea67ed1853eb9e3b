use super::*;

fn refusal(table: Table) -> String {
    table.try_start(1).err().unwrap().to_string()
}

fn endless(table: Table) -> (Vec<String>, String) {
    let mut played = table.start();
    let error = played.try_play("x", None).unwrap_err();
    assert_eq!(played.0.apply(crate::Action::EndTurn), Err(error.clone()));
    let Error::Endless { keys, limit } = error else { panic!("{error}") };
    (keys, limit)
}

#[test]
fn a_program_with_no_meaning_is_refused() {
    let deep = (0..200).fold(mark(1), |inner, _| Effect::May { effects: vec![inner] });
    let replace =
        |kind: EventKind| standing(Modifier::Replace { event: kind.into(), with: Vec::new() });
    let cases = [
        (Effect::Opaque { text: "Dance".into() }, "`Dance` has no known meaning"),
        (gain(You, "posion", 1), "the game has no status `posion`"),
        (Action::create(entry("ghost"), 1, Hand).into(), "the game has no entry `ghost`"),
        (
            Action::move_to(This, Zone::Declared("attic".into())).into(),
            "the game has no zone `attic`",
        ),
        (mark(f64::NAN), "a number is not finite"),
        (mark(Value::Variable(Slot(8))), "it has more than 8 slots"),
        (deep, "it has more than 100 levels of nesting"),
        (replace(EventKind::TurnStart), "that event cannot be replaced"),
    ];
    for (effect, why) in cases {
        assert_eq!(refusal(Table::with(vec![effect])), format!("cannot play x: {why}"));
    }
}

#[test]
fn damaged_content_and_setups_are_refused() {
    let edited = |edit: fn(&mut Content, &mut Setup)| refusal(Table::new().edit(edit));
    assert_eq!(
        edited(|it, _| it.statuses[0].program.0.push(mark(1))),
        "cannot play status.mark: one of its effects has no moment at which to happen"
    );
    assert_eq!(
        edited(|it, _| it.combat.formula.truncate(4)),
        "cannot play combat: its formula must list `absorb` exactly once"
    );
    assert_eq!(
        edited(|it, _| it.entries[4].behaviour.cycle.push(0)),
        "cannot play rat: its pattern names a move that it lacks"
    );
    assert_eq!(
        edited(|it, _| it.entries.push(unit("rat", 1, Vec::new()))),
        "cannot play rat: the entry is there twice"
    );
    assert_eq!(edited(|_, it| it.enemies.clear()), "cannot play setup: each side needs a unit");
    assert_eq!(
        edited(|_, it| it.enemies[0].base_hp = Some(0)),
        "cannot play setup: Unit has no HP of 1 or more"
    );
    assert_eq!(
        edited(|_, it| it.player[0].deck = cards(&["jab"; 1_001])),
        "cannot play setup: a zone holds more than 1000 cards"
    );
}

#[test]
fn an_illegal_play_changes_nothing() {
    let mut played = Table::new().zone(Hand, &["jab"]).zone(Draw, &["guard"]).start();
    let before = played.0.view(Side::Player);
    for (card, target, why) in [
        (4, None, Illegal::NotHeld),
        (999, None, Illegal::NotHeld),
        (3, Some(ObjectId(40_000)), Illegal::BadTarget),
    ] {
        assert_eq!(
            played.0.apply(crate::Action::Play { card: ObjectId(card), target }),
            Err(why.into())
        );
    }
    assert_eq!(played.0.view(Side::Player), before);
}

#[test]
fn cards_that_play_each_other_are_named() {
    let play_new = |key| {
        vec![
            Action::create(entry(key), 1, Exhaust).into(),
            Action::Play { what: It, at: None, pays: false }.into(),
        ]
    };
    let (keys, limit) = endless(Table::with(play_new("y")).entry(card("y", 0, &[], play_new("x"))));
    assert_eq!(
        (keys, limit.as_str()),
        (vec!["x".into(), "y".into()], "48 cards and triggers that set each other off")
    );
}

#[test]
fn endless_loops_and_floods_stop_at_their_limits() {
    let limit = |effect| endless(Table::with(vec![effect])).1;
    assert_eq!(
        limit(Effect::While { test: Condition::YourTurn, effects: Vec::new() }),
        "100000 effects for one action"
    );
    assert_eq!(limit(Action::create(This, 1e9, Hand).into()), "1000 cards in one zone");
    assert_eq!(limit(Action::create(This, 1e9, Gone).into()), "10000 units and cards in a fight");
    let rule = when(EventKind::Heal.into(), Vec::new());
    assert_eq!(
        limit(Effect::Repeat { times: 1e9.into(), effects: vec![rule] }),
        "5000 rules in force"
    );
}

/// A test's thread has a stack of 2 MB, and unoptimised frames are the largest.
#[test]
fn the_deepest_nesting_stops_before_the_stack_does() {
    let nested = |wrap: &dyn Fn(Effect) -> Effect, depth| {
        let again = vec![
            Action::create(entry("x"), 1, Exhaust).into(),
            Action::Play { what: It, at: None, pays: false }.into(),
        ];
        (0..depth).fold(Effect::Repeat { times: 1.into(), effects: again }, |inner, _| wrap(inner))
    };
    let as_you = |inner| Effect::As { who: You, effects: vec![inner] };
    for depth in [3, 5, 90] {
        assert_eq!(endless(Table::with(vec![nested(&as_you, depth)])).0, ["x"]);
    }
    let hurt =
        when(EventKind::HpLoss.into(), vec![(0..4).fold(hit(foes(), 1), |inner, _| as_you(inner))]);
    let table = Table::with(vec![hit(Target, 1)]).relic(vec![hurt; 60]).stat(1, Stat::Hp, 999);
    assert_eq!(endless(table).0, ["x", "relic"]);
    let power = Value::stat(You, Stat::Power);
    let deep = (0..25).fold(power, |inner, _| Value::count(foes().pick(Pick::First, inner)));
    let rule = standing(Modifier::Stat { of: Filter::Is(You), stat: Stat::Power, by: plus(deep) });
    assert_eq!(
        endless(Table::with(vec![hit(Target, 1)]).relic(vec![rule; 60])).1,
        "300 effects inside each other"
    );
}
