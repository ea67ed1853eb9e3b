use super::*;

#[test]
fn if_does_one_arm() {
    let after = |test| {
        Table::with(vec![Effect::If { test, then: vec![mark(1)], otherwise: vec![mark(2)] }])
            .run()
            .marks()
    };
    assert_eq!([after(Condition::YourTurn), after(Condition::YourTurn.negated())], [1, 2]);
}

#[test]
fn repeat_works_its_count_out_once() {
    let repeat = Effect::Repeat { times: Value::stat(You, status("mark")), effects: vec![mark(1)] };
    assert_eq!(Table::with(vec![repeat]).stat(0, status("mark"), 3).run().marks(), 6);
}

#[test]
fn while_asks_each_time() {
    let test = Value::count(Selector::your(Hand)).compare(Comparison::Below, 2);
    let played = Table::with(vec![Effect::While { test, effects: vec![draw(1)] }])
        .zone(Draw, &["jab"; 4])
        .run();
    assert_eq!(played.zone(Hand).len(), 2);
}

#[test]
fn for_each_names_each_object() {
    let effects = vec![hit(Each, Value::stat(Each, status("poison")))];
    let table = Table::with(vec![Effect::ForEach { of: foes(), effects }]);
    assert_eq!(
        table.stat(1, status("poison"), 2).stat(2, status("poison"), 5).run().hp(),
        [40, 48, 45]
    );
}

#[test]
fn as_uses_the_other_units_modifiers_and_foes() {
    let table = Table::with(vec![Effect::As { who: Target, effects: vec![hit(Target, 2)] }]);
    assert_eq!(table.stat(1, status("strength"), 3).run().hp(), [35, 50]);
}

#[test]
fn later_happens_once_and_remembers_its_objects() {
    let later = Effect::Later { turns: 2.into(), effects: vec![hit(It, 5)] };
    let played = Table::with(vec![gain(Target, "mark", 1), later]).start().play_at("x", 2).end();
    assert_eq!(played.hp(), [40, 50, 50]);
    let played = played.end();
    assert_eq!(played.hp(), [40, 50, 45]);
    assert_eq!(played.end().hp(), [40, 50, 45]);
}

#[test]
fn limited_counts_only_uses_that_did_something() {
    let after = |per| {
        let effects = vec![only_if(
            Value::count(Selector::your(Hand)).compare(Comparison::Below, 3),
            mark(1),
        )];
        let relic = when(
            Pattern::by_you(EventKind::Play),
            vec![Effect::Limited { times: 1.into(), per, effects }],
        );
        let played = Table::with(Vec::new())
            .zone(Hand, &["x"; 3])
            .relic(vec![relic])
            .run()
            .play("x")
            .play("x");
        played.end().play("x").play("x").marks()
    };
    assert_eq!([after(Period::Turn), after(Period::Fight)], [2, 1]);
}

#[test]
fn bind_and_let_outlast_other_actions_and_reach_granted_rules() {
    let slot = Slot(1);
    let trigger = when(
        Pattern::to_you(EventKind::TurnEnd),
        vec![hit(Selector::Bound(slot), Value::Variable(slot))],
    );
    let effects = vec![
        Effect::Bind { what: foes().pick(Pick::Last, 1), slot: Some(slot) },
        gain(It, "mark", 4),
        Effect::Let { slot, value: Value::ThatMuch },
        gain(You, "block", 1),
        trigger,
    ];
    assert_eq!(Table::with(effects).run().end().hp(), [40, 50, 46]);
}

#[test]
fn require_bars_a_card() {
    let table =
        Table::with(vec![Effect::Require(Condition::Exists(Selector::your(Discard))), mark(1)]);
    let played = table.zone(Hand, &["jab"]).start();
    assert_eq!(played.price("x"), Err(Illegal::Unmet));
    assert_eq!(played.play("jab").play("x").marks(), 1);
}

#[test]
fn from_changes_nothing_even_around_a_held_rule() {
    let from = |effect| Effect::From { origin: Origin::default(), effects: vec![effect] };
    let relic = from(from(when(Pattern::by_you(EventKind::Play), vec![from(mark(2))])));
    assert_eq!(Table::with(vec![from(mark(1))]).relic(vec![relic]).run().marks(), 3);
}

#[test]
fn the_winning_card_is_played_to_its_end_but_not_the_losing_one() {
    let played = Table::with(vec![hit(foes(), 99), hit(You, 99), mark(1)]).run();
    assert_eq!((played.0.outcome(), played.hp(), played.marks()), (Some(Outcome::Won), [1], 1));
    let played = Table::with(vec![hit(You, 99), hit(foes(), 99)]).run();
    assert_eq!((played.0.outcome(), played.hp()), (Some(Outcome::Lost), [0, 50]));
}
