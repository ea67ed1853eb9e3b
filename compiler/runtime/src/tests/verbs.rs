use super::*;

fn change(stat: Stat, operation: Operation, amount: f64) -> Effect {
    Action::change(You, stat, operation, amount).into()
}

fn lasting(of: Selector, stat: Stat, amount: i32, lasts: Duration) -> Effect {
    let (operation, amount) = (Operation::Add, amount.into());
    Action::Change { of, stat, operation, amount, ceiling: None, lasts }.into()
}

fn hand() -> Selector {
    Selector::your(Hand)
}

#[test]
fn damage_goes_through_the_formula_and_shows_its_working() {
    let table = Table::with(vec![hit(Target, 7)]).stat(0, status("strength"), 2);
    let played = table.stat(0, status("weak"), 1).stat(1, status("block"), 4).run();
    assert_eq!((played.hp(), played.stacks("block")), ([40, 48, 50], [0, 0]));
    let working = "(7, +2 strength = 9, ×0.75 weak = 6.75, rounded = 6, -4 block = 2)";
    assert_eq!(played.log()[1], format!("Unit 2 takes 2 damage {working}: 48/50 HP"));
}

#[test]
fn damage_can_pierce() {
    let pierce = |stacks| {
        let pierce = Some(Pierce { stacks, statuses: vec!["block".into()] });
        let table =
            Table::with(vec![Action::Damage { to: Target, amount: 6.into(), pierce }.into()]);
        let played = table.stat(1, status("block"), 5).run();
        (played.hp::<2>()[1], played.stacks::<2>("block")[1])
    };
    assert_eq!([pierce(None), pierce(Some(2.into()))], [(44, 5), (47, 2)]);
}

#[test]
fn lose_hp_skips_the_dealer_and_what_absorbs() {
    let table = Table::with(vec![Action::LoseHp { who: Target, amount: 4.into() }.into()]);
    let played = table.stat(0, status("strength"), 3).stat(1, status("block"), 5).run();
    assert_eq!((played.hp(), played.stacks("block")), ([40, 46], [0, 5]));
}

#[test]
fn heal_stops_at_the_maximum() {
    let heal = Action::Heal { who: You, amount: 25.into() }.into();
    let played = Table::with(vec![heal, mark(Value::ThatMuch)]).run();
    assert_eq!((played.hp(), played.marks()), ([50], 10));
}

#[test]
fn destroy_kills_a_unit_and_removes_a_card() {
    let destroy = |what| Action::Destroy { what }.into();
    let effects = vec![destroy(Target), only_if(Condition::Killed, destroy(hand()))];
    let played = Table::with(effects).zone(Hand, &["jab"]).stat(1, status("block"), 99).run();
    assert_eq!((played.line(Side::Enemy), played.zone(Gone)), (vec![2], vec!["jab"]));
}

#[test]
fn revive_brings_back_only_the_dead() {
    let revive = |who| Action::Revive { who, hp: 7.into() }.into();
    let effects = vec![hit(Selector::Ally, 9), revive(Selector::Fallen(Team::Own)), revive(You)];
    let played = Table::with(effects).ally(5).run();
    assert_eq!((played.hp(), played.line(Side::Player)), ([40, 7], vec![0, 1]));
}

#[test]
fn change_has_five_operations() {
    let after = |operation, amount| {
        let table = Table::with(vec![change(status("mark"), operation, amount)]);
        table.stat(0, status("mark"), 5).run().marks()
    };
    assert_eq!([after(Operation::Add, 2.0), after(Operation::Add, -2.0)], [7, 3]);
    assert_eq!([after(Operation::Remove, 2.0), after(Operation::Remove, 9.0)], [3, 0]);
    assert_eq!([after(Operation::Spend, 5.0), after(Operation::Spend, 6.0)], [0, 5]);
    assert_eq!([after(Operation::Set, 2.0), after(Operation::Multiply, 1.5)], [2, 7]);
}

#[test]
fn only_a_signed_counter_goes_below_zero() {
    let lose = |id| change(status(id), Operation::Remove, 2.0);
    let played = Table::with(vec![lose("strength"), lose("block"), hit(Target, 6)]).run();
    assert_eq!(
        (played.stacks("strength"), played.stacks("block"), played.hp()),
        ([-2], [0], [40, 46])
    );
}

#[test]
fn a_gain_stops_at_the_cap_and_the_ceiling() {
    let (stat, ceiling) = (status("mark"), Some(3.into()));
    let (operation, lasts) = (Operation::Add, Duration::Fight);
    let capped = Action::Change { of: You, stat, operation, amount: 9.into(), ceiling, lasts };
    let played = Table::with(vec![gain(Target, "poison", 15), capped.into()]).run();
    assert_eq!((played.stacks("poison"), played.marks()), ([0, 12], 3));
    assert_eq!(played.log()[1], "Unit 2 gains 12 poison: now 12 (the cap of 12 wastes 3)");
}

#[test]
fn a_status_that_does_not_stack_is_refreshed() {
    let table = Table::with(vec![mark(3), mark(2)]);
    assert_eq!(table.edit(|it, _| it.statuses[0].stacking = Stacking::None).run().marks(), 3);
}

#[test]
fn changing_max_hp_moves_hp_and_setting_hp_is_no_damage() {
    let after = |effect| {
        let played = Table::with(vec![effect]).stat(0, status("block"), 9).run();
        (played.hp::<1>()[0], played.stat::<1>(Stat::MaxHp)[0], played.0.outcome())
    };
    assert_eq!(after(change(Stat::MaxHp, Operation::Add, 5.0)), (45, 55, None));
    assert_eq!(after(change(Stat::MaxHp, Operation::Remove, 20.0)), (30, 30, None));
    assert_eq!(after(change(Stat::Hp, Operation::Set, 3.0)), (3, 50, None));
    assert_eq!(after(change(Stat::Hp, Operation::Set, 0.0)), (0, 50, Some(Outcome::Lost)));
}

#[test]
fn a_change_for_a_turn_covers_the_answer_and_is_taken_back() {
    let table =
        Table::with(vec![lasting(Target, status("strength"), -4, Duration::Turns(1.into()))]);
    let played = table.foe("ogre").run().end();
    assert_eq!((played.hp(), played.stacks("strength")), ([34], [0, 0]));
    assert_eq!(played.end().hp(), [24]);
}

#[test]
fn a_card_keeps_its_own_changes() {
    let effects = vec![hit(Target, 3), lasting(This, Stat::Power, 2, Duration::Fight)];
    let played = Table::with(effects).zone(Draw, &["x"]).run().end();
    // The copy from the draw pile comes first, and is unchanged.
    let played = played.play("x");
    assert_eq!(played.hp(), [40, 44]);
    assert_eq!(played.play("x").hp(), [40, 39]);
}

#[test]
fn cleanse_takes_the_largest_first_and_counts_lost_strength() {
    let after = |which, count| {
        let table = Table::with(vec![Action::Cleanse { who: You, which, count }.into()]);
        let had = [("poison", 5), ("weak", 2), ("strength", -1), ("block", 3)];
        let played =
            had.iter().fold(table, |it, &(id, stacks)| it.stat(0, status(id), stacks)).run();
        had.map(|(id, _)| played.stacks::<1>(id)[0])
    };
    assert_eq!(after(Polarity::Debuffs, Some(1.into())), [0, 2, -1, 3]);
    assert_eq!(after(Polarity::Debuffs, None), [0, 0, 0, 3]);
    assert_eq!(after(Polarity::Buffs, None), [5, 2, -1, 0]);
}

#[test]
fn draw_reshuffles_the_discards_and_stops_when_there_are_none() {
    let table = Table::with(vec![draw(5), mark(Value::ThatMuch)]);
    let played = table.zone(Draw, &["jab", "rust"]).zone(Discard, &["guard"]).run();
    assert_eq!((played.zone(Hand), played.marks()), (vec!["jab", "rust", "guard"], 3));
    assert_eq!(played.zone(Discard), ["x"]);
}

#[test]
fn move_puts_cards_where_it_says() {
    let after = |at| {
        let table =
            Table::with(vec![Action::Move { what: This, to: Draw, at, owner: None }.into()]);
        table.zone(Draw, &["jab", "guard"]).run().zone(Draw).join(" ")
    };
    assert_eq!([after(Position::Top), after(Position::Bottom)], ["x jab guard", "jab guard x"]);
    let table = Table::with(vec![Action::move_to(This, Draw).into()]).zone(Draw, &["jab", "guard"]);
    let mut orders: Vec<_> =
        (0..40).map(|seed| table.try_start(seed).unwrap().play("x").zone(Draw).join(" ")).collect();
    orders.sort();
    orders.dedup();
    assert_eq!(orders, ["jab guard x", "jab x guard", "x jab guard"]);
}

#[test]
fn move_orders_units_and_takes_control_of_them() {
    let to = |at, owner| Action::Move { what: Target, to: Zone::Board, at, owner }.into();
    assert_eq!(Table::with(vec![to(Position::Bottom, None)]).run().line(Side::Enemy), [2, 1]);
    let played = Table::with(vec![to(Position::Usual, Some(You))]).foe("ogre").run().end().end();
    assert_eq!((played.line(Side::Player), played.hp()), (vec![0, 1], [40, 50, 40]));
}

#[test]
fn a_unit_that_returns_to_the_hand_forgets_its_changes() {
    let cub = Entry {
        hp: Some((3, 3)),
        played_to: Some(Zone::Board),
        ..card("cub", 1, &[], vec![mark(1)])
    };
    let effects = vec![hit(Selector::Ally, 2), Action::move_to(It, Hand).into()];
    let played = Table::with(effects).entry(cub).zone(Hand, &["cub"]).start().play("cub").play("x");
    let cub = played.find("cub");
    let played = played.play("cub");
    assert_eq!((played.0.board().hp(cub), played.marks()), (3, 2));
}

#[test]
fn swap_exchanges_places() {
    let swap = |first, second| Action::Swap { first, second }.into();
    assert_eq!(
        Table::with(vec![swap(You, Selector::Ally)]).ally(5).run().line(Side::Player),
        [1, 0]
    );
    let table = Table::with(vec![swap(hand(), Selector::your(Draw))]);
    let played = table.zone(Hand, &["rust"]).zone(Draw, &["jab", "guard"]).run();
    assert_eq!((played.zone(Hand), played.zone(Draw)), (vec!["jab"], vec!["rust", "guard"]));
}

#[test]
fn shuffle_changes_the_order_by_the_seed() {
    let table = Table::with(vec![Action::Shuffle { zone: Draw, of: You }.into()])
        .zone(Draw, &["jab", "guard"]);
    let is_jab_on_top =
        |seed| table.try_start(seed).unwrap().play("x").zone(Draw) == ["jab", "guard"];
    assert!((30..70).contains(&(0..100).filter(|&seed| is_jab_on_top(seed)).count()));
}

#[test]
fn create_makes_cards_and_copies_keep_changes() {
    let cheaper = Action::change(It, Stat::Cost, Operation::Set, 0).into();
    let effects = vec![
        Action::create(entry("jab"), 1, Discard).into(),
        cheaper,
        Action::create(It, 2, Hand).into(),
    ];
    let played = Table::with(effects).run();
    assert_eq!((played.zone(Hand), played.price("jab")), (vec!["jab", "jab"], Ok(0)));
}

#[test]
fn create_summons_units_with_stats_until_the_side_is_full() {
    let stats = vec![
        StatValue { stat: Stat::MaxHp, value: 4.into() },
        StatValue { stat: Stat::Field("bite".into()), value: 2.into() },
    ];
    let (what, at) = (Selector::Blank, Position::Usual);
    let summon = Action::Create { what, count: 5.into(), to: Zone::Board, at, owner: None, stats };
    let allies = || Units(Team::Own).except(You);
    let read = |stat| mark(Value::stat(allies(), stat));
    let table = Table::with(vec![summon.into(), read(Stat::Hp), read(Stat::Field("bite".into()))]);
    let played = table.edit(|it, _| it.combat.side_limit = 3).run();
    assert_eq!((played.line(Side::Player).len(), played.marks()), (3, 12));
}

#[test]
fn an_enemy_gives_new_cards_to_the_hero() {
    let hag = unit("hag", 9, vec![Action::create(entry("rust"), 2, Exhaust).into()]);
    assert_eq!(Table::new().entry(hag).foe("hag").start().end().zone(Exhaust), ["rust", "rust"]);
}

#[test]
fn a_declared_zone_has_a_limit_and_its_rules_apply() {
    let rack = || Zone::Declared("rack".into());
    let spark = vec![when(Pattern::to_you(EventKind::TurnEnd), vec![mark(1)])];
    let table = Table::with(vec![Action::create(entry("spark"), 3, rack()).into()]);
    let played = table.entry(Entry::new("spark", Form::Passive, Program(spark))).run().end();
    assert_eq!((played.zone(rack()), played.marks()), (vec!["spark", "spark"], 2));
}

#[test]
fn transform_remakes_cards_and_units() {
    let into = |what, key| Action::Transform { what, into: entry(key) }.into();
    let table = Table::with(vec![into(hand(), "guard"), into(Target, "rat")]).zone(Hand, &["rust"]);
    let played = table.foe("ogre").stat(1, status("strength"), 3).run();
    assert_eq!((played.zone(Hand), played.stacks("strength")), (vec!["guard"], [0, 0]));
    assert_eq!(played.end().hp(), [40, 8, 50]);
}

#[test]
fn upgrade_keeps_changes_and_passes_over_cards_with_none() {
    let effects = vec![
        lasting(hand(), Stat::Power, 1, Duration::Fight),
        Action::Upgrade { what: hand() }.into(),
        mark(Value::ThatMuch),
    ];
    let played = Table::with(effects).zone(Hand, &["jab", "guard"]).run();
    assert_eq!((played.zone(Hand), played.marks()), (vec!["jab_plus", "guard"], 1));
    assert_eq!(played.play("jab_plus").hp(), [40, 40]);
}

#[test]
fn play_is_free_and_passes_over_the_unplayable() {
    let play = Action::Play { what: Selector::your(Draw), at: Some(Target), pays: false }.into();
    let played =
        Table::with(vec![play]).zone(Draw, &["jab", "rust", "guard"]).start().play_at("x", 2);
    assert_eq!((played.hp(), played.stacks("block")), ([40, 50, 44], [5]));
    assert_eq!((played.stat(resource("energy")), played.zone(Draw)), ([3], vec!["rust"]));
}

#[test]
fn grant_gives_a_rule_to_another_unit() {
    let rule = Rule::trigger(Pattern::to_you(EventKind::TurnStart), vec![hit(This, 3)]);
    let played =
        Table::with(vec![Action::grant(Target, rule, Duration::Turns(2.into())).into()]).run();
    assert_eq!(played.end().end().end().hp(), [40, 44, 50]);
}

#[test]
fn reset_takes_away_rules_flags_and_statuses() {
    let rules = vec![
        Effect::flag(Flag::Taunts),
        when(Pattern::to_you(EventKind::TurnStart), vec![mark(1)]),
    ];
    let table =
        Table::with(vec![Action::Reset { what: Target }.into()]).entry(unit("wall", 9, rules));
    let played = table.foe("wall").stat(1, status("poison"), 3).run().end();
    assert_eq!((played.marks(), played.hp(), played.0.targets().count()), (0, [40, 9], 2));
}

#[test]
fn signal_is_heard_by_its_name_and_keeps_the_result() {
    let signal =
        |name: &str| Action::Signal { name: name.into(), about: You, amount: 3.into() }.into();
    let heard =
        when(Pattern::by_you(EventKind::Signal("peek".into())), vec![mark(Value::ThatMuch)]);
    let effects = vec![hit(Target, 10), signal("peek"), signal("other"), mark(Value::ThatMuch)];
    assert_eq!(Table::with(effects).relic(vec![heard]).run().marks(), 13);
}

#[test]
fn end_turn_waits_for_the_rest_of_the_card() {
    let played = Table::with(vec![Action::EndTurn.into(), mark(1)]).foe("ogre").run();
    assert_eq!((played.marks(), played.hp(), played.0.board().turn()), (1, [30], 2));
}

#[test]
fn end_fight_is_from_the_side_that_does_it() {
    let by_player = |ending| Table::with(vec![Action::EndFight(ending).into()]).run().0.outcome();
    let outcomes = [Ending::Win, Ending::Lose, Ending::Leave].map(by_player);
    assert_eq!(outcomes, [Outcome::Won, Outcome::Lost, Outcome::Left].map(Some));
    let doom = unit("doom", 9, vec![Action::EndFight(Ending::Win).into()]);
    assert_eq!(Table::new().entry(doom).foe("doom").start().end().0.outcome(), Some(Outcome::Lost));
}
