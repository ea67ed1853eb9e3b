use super::*;

fn table(effects: Vec<Effect>) -> Table {
    let table = Table::with(effects).zone(Hand, &["jab", "jab", "guard"]);
    table.stat(1, status("poison"), 3).stat(2, status("poison"), 4).stat(2, status("weak"), 1)
}

fn value(value: Value) -> i32 {
    table(vec![mark(value)]).run().marks()
}

fn holds(test: Condition) -> bool {
    table(vec![only_if(test, mark(1))]).run().marks() == 1
}

fn past(event: Pattern, period: Period, measure: Measure) -> Value {
    Value::Past { event: Box::new(event), period, measure }
}

#[test]
fn arithmetic_rounds_down_only_at_the_end() {
    let numbers = || vec![1.5.into(), 3.into(), 2.into()];
    let results =
        [Value::Sum, Value::Product, Value::Min, Value::Max].map(|it| value(it(numbers())));
    assert_eq!(results, [6, 9, 1, 3]);
    let quotient =
        |by: i32| value(Value::Quotient { of: Box::new(7.into()), by: Box::new(by.into()) });
    assert_eq!([quotient(2), quotient(0)], [3, 0]);
    assert_eq!(value(Value::Product(vec![1e300.into(); 40])), crate::limits::NUMBER);
}

#[test]
fn stats_are_added_up_and_objects_counted() {
    let hand = || Box::new(Selector::your(Hand));
    assert_eq!(value(Value::stat(foes(), status("poison"))), 7);
    assert_eq!(value(Value::stat(You, Stat::Cap("poison".into()))), 12);
    assert_eq!([value(Value::Count(hand())), value(Value::Distinct(hand()))], [3, 2]);
    assert_eq!(value(Value::Statuses { of: Box::new(foes()), which: Polarity::Debuffs }), 2);
}

#[test]
fn paid_is_all_the_energy_for_x() {
    let table = Table::with(vec![mark(Value::Paid)]);
    let table =
        table.edit(|it, _| it.entries.last_mut().unwrap().cost.as_mut().unwrap().amount = None);
    let played = table.run();
    assert_eq!((played.marks(), played.stat(resource("energy"))), (3, [0]));
}

#[test]
fn turn_counts_both_sides_as_one() {
    assert_eq!(Table::with(vec![mark(Value::Turn)]).start().end().end().play("x").marks(), 3);
}

#[test]
fn roll_and_chance_follow_the_seed() {
    let roll = Value::Roll { min: Box::new(2.into()), max: Box::new(4.into()) };
    let table = Table::with(vec![mark(roll), only_if(Condition::Chance(25.into()), hit(You, 1))]);
    let fights: Vec<_> = (0..400).map(|seed| table.try_start(seed).unwrap().play("x")).collect();
    let rolls: std::collections::BTreeSet<_> = fights.iter().map(Played::marks).collect();
    assert_eq!(Vec::from_iter(rolls), [2, 3, 4]);
    assert!((75..125).contains(&fights.iter().filter(|it| it.hp() == [39]).count()));
}

#[test]
fn past_events_are_counted_over_each_period() {
    let after = |period, measure| {
        let count = mark(past(Pattern::by_you(EventKind::Damage), period, measure));
        let played = Table::with(vec![hit(Target, 1), count]).zone(Hand, &["jab"; 3]).start();
        let played = played.play("jab").play("jab").play("jab").end().play("jab").play("jab").end();
        played.play("jab").play("x").marks()
    };
    let periods = [Period::Effect, Period::Turn, Period::LastTurn, Period::Fight];
    assert_eq!(periods.map(|period| after(period, Measure::Times)), [1, 2, 2, 7]);
    assert_eq!(periods.map(|period| after(period, Measure::Total)), [1, 7, 12, 37]);
}

#[test]
fn a_card_does_not_count_itself_as_played() {
    let count = past(Pattern::by_you(EventKind::Play), Period::Turn, Measure::Times);
    assert_eq!(table(vec![mark(count)]).start().play("jab").play("x").marks(), 1);
}

#[test]
fn a_ration_is_shared_over_its_period() {
    let after = |per| {
        let ration = Value::Rationed { value: Box::new(2.into()), total: Box::new(5.into()), per };
        let repeat = Effect::Repeat { times: 4.into(), effects: vec![mark(ration)] };
        Table::with(vec![repeat]).run().end().play("x").marks()
    };
    assert_eq!([after(Period::Effect), after(Period::Fight)], [10, 5]);
}

#[test]
fn comparisons() {
    use Comparison::{Above, AtLeast, AtMost, Below, Equal};
    let with = |right| {
        [Below, AtMost, Equal, AtLeast, Above].map(|is| holds(Value::from(2).compare(is, right)))
    };
    assert_eq!(with(2), [false, true, true, true, false]);
    assert_eq!(with(3), [true, true, false, false, false]);
}

#[test]
fn is_needs_each_object_and_at_least_one() {
    let has = |id| {
        Filter::Test(Box::new(Value::stat(Candidate, status(id)).compare(Comparison::Above, 0)))
    };
    let is = |what, id| holds(Condition::Is { what, filter: has(id) });
    assert_eq!(
        [is(foes(), "poison"), is(foes(), "weak"), is(Selector::your(Draw), "weak")],
        [true, false, false]
    );
    let test = Condition::Is { what: Selector::Ally, filter: has("weak") };
    let table = Table::with(vec![only_if(test, gain(Selector::Ally, "mark", 1))]).ally(5).ally(15);
    assert_eq!(table.stat(2, status("weak"), 1).run().stacks("mark"), [0, 0, 1]);
}

#[test]
fn conditions_combine() {
    let mixed =
        || vec![Condition::Exists(Selector::your(Hand)), Condition::Exists(Selector::your(Draw))];
    assert_eq!([holds(Condition::All(mixed())), holds(Condition::Any(mixed()))], [false, true]);
}

#[test]
fn did_and_killed_are_about_the_last_action() {
    let after =
        |first, test| Table::with(vec![first, only_if(test, mark(1))]).foe("rat").run().marks();
    let spend = |amount| Action::change(You, resource("energy"), Operation::Spend, amount).into();
    assert_eq!([after(spend(3), Condition::Did), after(spend(4), Condition::Did)], [1, 0]);
    assert_eq!(
        [after(hit(Target, 8), Condition::Killed), after(hit(Target, 7), Condition::Killed)],
        [1, 0]
    );
}
