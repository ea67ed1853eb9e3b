use super::*;

/// How often a relic hears of an event when `x` is played, and the amounts added up.
fn heard(on: impl Into<Pattern>, effects: Vec<Effect>) -> (i32, i32) {
    let count = Action::change(You, Stat::Field("times".into()), Operation::Add, 1).into();
    let total =
        Action::change(You, Stat::Field("total".into()), Operation::Add, Value::ThatMuch).into();
    let table = Table::with(effects).relic(vec![when(on.into(), vec![total, count])]).foe("rat");
    let played = table
        .zone(Hand, &["jab"])
        .zone(Discard, &["guard", "rust"])
        .stat(1, status("block"), 2)
        .run();
    let [[times], [total]] = ["times", "total"].map(|it| played.stat(Stat::Field(it.into())));
    (times, total)
}

fn hand() -> Selector {
    Selector::your(Hand)
}

#[test]
fn moments_come_in_order() {
    use EventKind::{FightEnd, FightStart, SideStart, TurnEnd, TurnReady, TurnStart};
    // Each appends a digit to the marks, and 5 is added to it if the hand has been drawn.
    let digit = |digit: i32| {
        let shifted = Value::Product(vec![Value::stat(You, status("mark")), 9.into()]);
        vec![mark(Value::Sum(vec![
            shifted,
            digit.into(),
            Value::Product(vec![Value::count(hand()), 5.into()]),
        ]))]
    };
    let moments = [
        (FightStart, 1),
        (SideStart, 2),
        (TurnStart, 3),
        (TurnReady, 1),
        (TurnEnd, 2),
        (FightEnd, 4),
    ];
    let relic = moments.map(|(kind, number)| when(Pattern::to_you(kind), digit(number)));
    let table = Table::new().relic(relic.into()).entry(card("x", 0, &[], vec![hit(foes(), 99)]));
    let played = table.zone(Draw, &["x"]).edit(|_, it| it.start = Start::Shuffled).start();
    assert_eq!(played.end().play("x").marks(), 123_672_364);
}

#[test]
fn events_about_cards() {
    let moved = |from, to| Pattern::by_you(EventKind::Move { from, to });
    let discard = || vec![Action::move_to(hand(), Discard).into()];
    assert_eq!(heard(EventKind::Play, Vec::new()).0, 1);
    assert_eq!(
        heard(Pattern { subject: Some(tag("attack")), ..EventKind::Play.into() }, Vec::new()).0,
        0
    );
    assert_eq!(
        [heard(EventKind::Draw, vec![draw(2)]).0, heard(EventKind::Shuffle, vec![draw(2)]).0],
        [2, 1]
    );
    assert_eq!(
        [
            heard(moved(Some(Hand), Some(Discard)), discard()).0,
            heard(moved(Some(Draw), None), discard()).0
        ],
        [1, 0]
    );
    assert_eq!(heard(moved(None, Some(Exhaust)), vec![Effect::flag(Flag::Exhausts)]).0, 1);
    assert_eq!(
        heard(EventKind::Create { to: Some(Hand) }, vec![Action::create(This, 2, Hand).into()]).0,
        2
    );
    assert_eq!(heard(EventKind::Upgrade, vec![Action::Upgrade { what: hand() }.into()]).0, 1);
    assert_eq!(heard(EventKind::Reveal, vec![Action::Reveal { what: hand() }.into()]).0, 1);
    assert_eq!(
        heard(EventKind::Transform, vec![Action::Transform { what: hand(), into: This }.into()]).0,
        1
    );
}

#[test]
fn putting_the_hand_away_is_no_discard_but_retaining_is_heard() {
    let relic = vec![
        when(EventKind::Move { from: None, to: Some(Discard) }.into(), vec![mark(1)]),
        when(EventKind::Retain.into(), vec![mark(10)]),
    ];
    assert_eq!(
        Table::with(vec![Effect::flag(Flag::Retained)])
            .zone(Hand, &["jab"])
            .relic(relic)
            .start()
            .end()
            .marks(),
        10
    );
}

#[test]
fn events_about_hp() {
    let hits = || {
        vec![
            hit(Target, 2),
            hit(Target, 3),
            Action::LoseHp { who: Target, amount: 9.into() }.into(),
        ]
    };
    assert_eq!(
        [heard(EventKind::Damage, hits()), heard(EventKind::HpLoss, hits())],
        [(2, 3), (2, 8)]
    );
    assert_eq!([heard(EventKind::Dying, hits()).0, heard(EventKind::Death, hits()).0], [1, 1]);
    assert_eq!(
        heard(EventKind::Heal, vec![Action::Heal { who: You, amount: 30.into() }.into()]),
        (1, 10)
    );
    assert_eq!(heard(attack(EventKind::Damage.into()), vec![hit(You, 1), hit(Target, 1)]).0, 1);
}

#[test]
fn events_about_numbers() {
    let block = || Stats::One(status("block"));
    let gains = || vec![gain(Target, "block", 3), gain(Target, "poison", 20), gain(You, "weak", 1)];
    assert_eq!(heard(EventKind::Gain(block()), gains()), (1, 3));
    assert_eq!(heard(EventKind::Gain(Stats::Statuses(Polarity::Debuffs)), gains()), (2, 13));
    let losses = || vec![gain(Target, "block", -1), hit(Target, 1)];
    assert_eq!(
        [heard(EventKind::Lose(block()), losses()), heard(EventKind::Deplete(block()), losses())],
        [(2, 2), (1, 0)]
    );
}

#[test]
fn paying_is_a_loss_and_an_ability_is_used_not_played() {
    let relic = vec![
        when(EventKind::Lose(Stats::One(resource("energy"))).into(), vec![mark(Value::ThatMuch)]),
        when(EventKind::Use.into(), vec![mark(10)]),
        when(EventKind::Play.into(), vec![mark(100)]),
    ];
    let table = Table::new()
        .relic(relic)
        .entry(Entry { form: Form::Ability, ..card("focus", 2, &[], Vec::new()) });
    assert_eq!(table.zone(Carried, &["focus"]).start().play("focus").marks(), 12);
}

#[test]
fn a_cause_can_be_a_status() {
    let on = Pattern { cause: Some(Cause::Status("poison".into())), ..EventKind::HpLoss.into() };
    let table = Table::new().relic(vec![when(on, vec![mark(Value::ThatMuch)])]).foe("ogre");
    assert_eq!(table.stat(2, status("poison"), 3).start().end().marks(), 3);
}

#[test]
fn limits_count_events() {
    let after = |limit| {
        let rule =
            Rule { limits: vec![limit], ..Rule::trigger(EventKind::Damage.into(), vec![mark(1)]) };
        let table = Table::with(vec![hit(Target, 2); 3]).relic(vec![rule.into()]);
        table.run().end().play("x").marks()
    };
    let periods = [Period::Turn, Period::Fight];
    assert_eq!(periods.map(|per| after(Limit::AtMost { times: 2.into(), per })), [4, 2]);
    assert_eq!(periods.map(|per| after(Limit::Every { nth: 2.into(), per })), [2, 3]);
    assert_eq!(after(Limit::EveryPoints(5.into())), 2);
}

#[test]
fn one_limit_covers_all_of_a_triggers_events() {
    let kind = RuleKind::Trigger {
        on: vec![EventKind::Damage.into(), EventKind::Draw.into()],
        effects: vec![mark(1)],
    };
    let table =
        Table::with(vec![draw(1), hit(Target, 1)]).relic(vec![once(kind, Period::Turn).into()]);
    assert_eq!(table.zone(Draw, &["jab"]).run().marks(), 1);
}

#[test]
fn a_trigger_does_not_set_itself_off() {
    let relic = when(Pattern::to_you(EventKind::Gain(Stats::One(status("mark")))), vec![mark(10)]);
    assert_eq!(Table::with(vec![mark(1)]).relic(vec![relic]).run().marks(), 11);
}

#[test]
fn a_rule_from_a_card_does_not_hear_that_card() {
    let played = Table::with(vec![when(EventKind::Play.into(), vec![mark(1)])])
        .zone(Hand, &["x", "jab"])
        .run();
    assert_eq!(played.marks(), 0);
    assert_eq!(played.play("x").play("jab").marks(), 3);
}

#[test]
fn a_cards_own_rule_applies_where_its_scope_says() {
    let on_draw = Pattern { subject: Some(Filter::Is(This)), ..EventKind::Draw.into() };
    let drawn = Rule { scope: Some(Scope::Anywhere), ..Rule::trigger(on_draw, vec![mark(1)]) };
    let returns = Rule::trigger(EventKind::Play.into(), vec![Action::move_to(This, Hand).into()]);
    let echo = card(
        "echo",
        0,
        &[],
        vec![drawn.into(), Rule { scope: Some(Scope::In(Discard)), ..returns }.into()],
    );
    let table = Table::with(vec![draw(2)]).entry(echo).zone(Draw, &["echo", "jab"]);
    let played = table.zone(Discard, &["echo"]).zone(Exhaust, &["echo"]).run();
    assert_eq!((played.marks(), played.zone(Hand)), (1, vec!["echo", "jab", "echo"]));
}

#[test]
fn an_unplayable_card_has_its_rules_in_the_hand() {
    let effects = vec![
        Effect::flag(Flag::Unplayable),
        when(Pattern::to_you(EventKind::TurnEnd), vec![mark(1)]),
    ];
    assert_eq!(Table::with(effects).zone(Hand, &["x"]).zone(Draw, &["x"]).start().end().marks(), 2);
}

#[test]
fn a_unit_hears_its_own_death_and_may_split() {
    let split = Effect::Repeat {
        times: 2.into(),
        effects: vec![Action::create(entry("rat"), 1, Zone::Board).into()],
    };
    let slime = unit("slime", 5, vec![when(Pattern::to_you(EventKind::Death), vec![split])]);
    let played = Table::with(vec![hit(Target, 9)])
        .entry(slime)
        .foe("slime")
        .edit(|_, it| it.enemies.truncate(1))
        .run();
    assert_eq!(
        (played.0.outcome(), played.zone_of(Side::Enemy, Zone::Board)),
        (None, vec!["rat", "rat"])
    );
}

#[test]
fn a_dying_unit_can_be_revived() {
    let revive = Rule::trigger(
        Pattern::to_you(EventKind::Dying),
        vec![Action::Revive { who: You, hp: 3.into() }.into()],
    );
    let played = Table::new()
        .relic(vec![once(revive, Period::Fight).into()])
        .stat(0, Stat::Hp, 5)
        .foe("ogre")
        .start()
        .end();
    assert_eq!((played.hp(), played.0.outcome()), ([3], None));
    assert_eq!(played.end().0.outcome(), Some(Outcome::Lost));
}

#[test]
fn a_card_on_the_board_listens_for_its_hero_until_it_dies() {
    let own_death = Pattern { subject: Some(Filter::Is(This)), ..EventKind::Death.into() };
    let rules = vec![
        when(Pattern::by_you(EventKind::Play), vec![mark(1)]),
        when(own_death, vec![mark(10)]),
    ];
    let imp =
        Entry { hp: Some((2, 2)), played_to: Some(Zone::Board), ..card("imp", 0, &[], rules) };
    let table =
        Table::with(vec![hit(Selector::Ally, 2)]).entry(imp).zone(Hand, &["imp", "jab", "jab"]);
    assert_eq!(table.start().play("imp").play("jab").play("x").play("jab").marks(), 11);
}

#[test]
fn durations_end() {
    let after = |lasts| {
        let rule = Rule::trigger(EventKind::Damage.into(), vec![mark(1)]);
        let table =
            Table::with(vec![Action::grant(You, rule, lasts).into(), hit(Target, 1)]).foe("ogre");
        table.zone(Hand, &["jab", "jab"]).run().play("jab").play("jab").end().play("jab").marks()
    };
    let until_attack = Duration::Until(Box::new(Pattern {
        subject: Some(tag("attack")),
        ..EventKind::Play.into()
    }));
    let durations = [Duration::Effect, until_attack, Duration::Turns(1.into()), Duration::Fight];
    assert_eq!(durations.map(after), [1, 2, 4, 5]);
}
