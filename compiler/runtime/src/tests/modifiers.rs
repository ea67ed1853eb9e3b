use super::*;
use crate::Step;

fn amount(of: impl Into<Pattern>, stage: Stage, by: Adjustment) -> Effect {
    standing(Modifier::Amount { of: of.into(), stage, by })
}

fn stat(of: Filter, stat: Stat, by: Adjustment) -> Modifier {
    Modifier::Stat { of, stat, by }
}

fn flag(of: Filter, flag: Flag) -> Modifier {
    Modifier::Flag { of, flag, off: false }
}

fn you() -> Filter {
    Filter::Is(You)
}

/// The HP that a hit of 10 takes from a player with 3 Block and these rules.
fn taken(rules: Vec<Effect>) -> i32 {
    40 - Table::new().relic(rules).foe("ogre").stat(0, status("block"), 3).start().end().hp::<1>()
        [0]
}

#[test]
fn each_adjustment_changes_damage() {
    let by = |by| taken(vec![amount(Pattern::to_you(EventKind::Damage), Stage::Taken, by)]);
    assert_eq!([by(plus(2)), by(percent(-50)), by(Adjustment::Set(4.into()))], [9, 2, 1]);
    assert_eq!([by(Adjustment::AtMost(5.into())), by(Adjustment::AtLeast(15.into()))], [2, 12]);
    assert_eq!(by(Adjustment::Percent { amount: (-100).into(), floor: Some(4.into()) }), 1);
    assert_eq!(by(Adjustment::Add { amount: (-9).into(), floor: Some(5.into()) }), 2);
}

#[test]
fn a_modifier_of_hp_loss_comes_after_what_absorbs() {
    assert_eq!(
        taken(vec![amount(
            Pattern::to_you(EventKind::HpLoss),
            Stage::Taken,
            Adjustment::AtMost(2.into())
        )]),
        2
    );
}

#[test]
fn the_formula_orders_the_steps() {
    let table =
        Table::with(vec![hit(Target, 6)]).stat(0, status("strength"), 2).stat(0, status("weak"), 1);
    assert_eq!(table.run().hp(), [40, 44]);
    let formula = [
        Step::DealtPercent,
        Step::DealtAmount,
        Step::RoundUp,
        Step::TakenPercent,
        Step::TakenAmount,
        Step::Absorb,
    ];
    assert_eq!(table.edit(|it, _| it.combat.formula = formula.into()).run().hp(), [40, 43]);
}

#[test]
fn gains_and_healing_are_adjusted_by_the_giver_first() {
    let poison = || EventKind::Gain(Stats::One(status("poison")));
    let relic = vec![
        amount(poison(), Stage::Taken, percent(100)),
        amount(poison(), Stage::Dealt, plus(1)),
        amount(EventKind::Heal, Stage::Taken, percent(50)),
    ];
    let effects = vec![
        gain(Target, "poison", 2),
        mark(2),
        Action::Heal { who: You, amount: 4.into() }.into(),
    ];
    let played = Table::with(effects).relic(relic).run();
    assert_eq!((played.stacks("poison"), played.marks(), played.hp()), ([0, 6], 2, [46]));
}

#[test]
fn a_cost_is_set_before_it_is_added_to_and_never_below_zero() {
    let relic = vec![
        standing(stat(tag("card"), Stat::Cost, plus(-2))),
        standing(stat(tag("attack"), Stat::Cost, Adjustment::Set(3.into()))),
    ];
    let played = Table::new().relic(relic).zone(Hand, &["jab", "guard"]).start();
    assert_eq!([played.price("jab"), played.price("guard")], [Ok(1), Ok(0)]);
}

#[test]
fn a_modifier_of_the_next_card_is_spent_only_by_playing_one_that_it_fits() {
    let next_attack = |which, by| once(stat(tag("attack"), which, by), Period::Fight).into();
    let table =
        Table::with(vec![next_attack(Stat::Cost, plus(-1)), next_attack(Stat::Repeats, plus(1))]);
    let played = table.zone(Hand, &["guard", "jab", "jab"]).run().play("guard");
    assert_eq!([played.price("jab"), played.price("jab")], [Ok(0), Ok(0)]);
    let played = played.play("jab");
    assert_eq!((played.hp(), played.price("jab")), ([40, 38], Ok(1)));
    assert_eq!(played.play("jab").hp(), [40, 32]);
}

#[test]
fn caps_draws_moves_and_firings_are_stats() {
    let relic = vec![
        standing(stat(Filter::Team(Team::Other), Stat::Cap("poison".into()), plus(3))),
        standing(stat(you(), Stat::TurnDraw, plus(-3))),
        standing(stat(Filter::Team(Team::Other), Stat::Repeats, Adjustment::Set(2.into()))),
        standing(stat(Filter::Is(This), Stat::Firings, Adjustment::Set(3.into()))),
        when(Pattern::to_you(EventKind::TurnEnd), vec![mark(1)]),
    ];
    let played = Table::with(vec![gain(Target, "poison", 20)])
        .relic(relic)
        .zone(Draw, &["jab"; 5])
        .foe("ogre")
        .run()
        .end();
    assert_eq!(
        (played.stacks("poison"), played.zone(Hand).len(), played.hp(), played.marks()),
        ([0, 15], 2, [20], 3)
    );
}

#[test]
fn a_status_from_a_modifier_has_its_rules_while_the_condition_holds() {
    let is_hurt = Value::stat(You, Stat::Hp).compare(Comparison::Below, 40);
    let relic = Rule { only_if: Some(is_hurt), ..stat(you(), status("strength"), plus(3)).into() };
    let table = Table::with(vec![hit(Target, 1), hit(You, 1), hit(Target, 1)]);
    assert_eq!(table.relic(vec![relic.into()]).run().hp(), [39, 45]);
}

#[test]
fn hp_follows_a_modifier_of_its_maximum() {
    let totem = unit(
        "totem",
        3,
        vec![standing(stat(Filter::Is(Units(Team::Own).except(This)), Stat::MaxHp, plus(5)))],
    );
    let played = Table::with(vec![hit(Target, 9)]).entry(totem).foe("totem").start();
    assert_eq!((played.hp(), played.stat(Stat::MaxHp)), ([40, 3, 55], [50, 3, 55]));
    let played = played.play("x");
    assert_eq!((played.hp(), played.stat(Stat::MaxHp)), ([40, 0, 50], [50, 3, 50]));
}

#[test]
fn flags_decide_where_cards_go() {
    let flagged = |key, flag| card(key, 0, &[], vec![Effect::flag(flag)]);
    let table =
        Table::new().entry(flagged("kept", Flag::Retained)).entry(flagged("ghost", Flag::Ethereal));
    let table = table
        .relic(vec![standing(flag(tag("skill"), Flag::Exhausts))])
        .edit(|it, _| it.combat.draw = 0);
    let played = table.zone(Hand, &["kept", "ghost", "guard", "jab"]).start().play("guard").end();
    assert_eq!(
        (played.zone(Hand), played.zone(Exhaust), played.zone(Discard)),
        (vec!["kept"], vec!["guard", "ghost"], vec!["jab"])
    );
}

#[test]
fn a_flag_can_be_taken_away() {
    let table = Table::with(vec![standing(Modifier::Flag {
        of: tag("curse"),
        flag: Flag::Unplayable,
        off: true,
    })]);
    let played = table.zone(Hand, &["rust"]).start();
    assert_eq!(played.price("rust"), Err(Illegal::Unplayable));
    assert_eq!(played.play("x").play("rust").zone(Discard), ["rust", "x"]);
}

#[test]
fn taunt_and_cover_narrow_the_targets() {
    let open = |which| {
        let table =
            Table::new().entry(unit("foe", 9, vec![standing(flag(you(), which))])).foe("foe");
        let mut played = table.zone(Hand, &["jab"]).start();
        let open: Vec<_> = played.0.targets().map(|id| id.0).collect();
        assert_eq!(played.try_play("jab", Some(3 - open[0])), Err(Illegal::BadTarget.into()));
        open
    };
    assert_eq!([open(Flag::Taunts), open(Flag::Untargetable)], [[1], [2]]);
}

#[test]
fn a_skipped_turn_spends_its_rule() {
    let stun =
        Action::grant(Target, once(flag(you(), Flag::SkipsTurn), Period::Fight), Duration::Fight);
    assert_eq!(Table::with(vec![stun.into()]).foe("ogre").run().end().end().hp(), [30]);
}

#[test]
fn a_muted_relic_does_nothing() {
    let table = Table::with(vec![standing(flag(Filter::Entry("relic".into()), Flag::Muted))]);
    let table = table
        .relic(vec![when(EventKind::Damage.into(), vec![mark(1)])])
        .zone(Hand, &["jab", "jab"]);
    assert_eq!(table.start().play("jab").play("x").play("jab").marks(), 1);
}

#[test]
fn each_replaceable_event_is_stopped_and_its_effects_happen() {
    let hand = || Selector::your(Hand);
    let block = || Stats::One(status("block"));
    let cases = [
        (EventKind::Draw, draw(1)),
        (EventKind::Move { from: None, to: None }, Action::move_to(hand(), Exhaust).into()),
        (EventKind::Create { to: None }, Action::create(This, 1, Hand).into()),
        (EventKind::Transform, Action::Transform { what: hand(), into: This }.into()),
        (EventKind::Upgrade, Action::Upgrade { what: hand() }.into()),
        (EventKind::Damage, hit(You, 9)),
        (EventKind::HpLoss, Action::LoseHp { who: You, amount: 9.into() }.into()),
        (EventKind::Heal, Action::Heal { who: You, amount: 9.into() }.into()),
        (EventKind::Gain(block()), gain(You, "block", 1)),
        (EventKind::Lose(block()), gain(You, "block", -1)),
        (EventKind::Death, Action::Destroy { what: hand() }.into()),
    ];
    for (kind, effect) in cases {
        let relic = standing(Modifier::Replace { event: kind.clone().into(), with: vec![mark(1)] });
        let table = Table::with(vec![effect]).relic(vec![relic]).stat(0, status("block"), 2);
        let played = table.zone(Hand, &["jab"]).zone(Draw, &["guard"]).run();
        assert_eq!(
            (played.marks(), played.hp(), played.stacks("block"), played.zone(Hand)),
            (1, [40], [2], vec!["jab"]),
            "{kind:?}"
        );
    }
}

#[test]
fn a_replaced_death_leaves_what_its_effects_give_or_one_hp() {
    let after = |with| {
        let relic = once(
            Modifier::Replace { event: Pattern::to_you(EventKind::Death), with },
            Period::Fight,
        );
        let played =
            Table::new().relic(vec![relic.into()]).stat(0, Stat::Hp, 5).foe("ogre").start().end();
        let hp = played.hp::<1>()[0];
        assert_eq!(played.end().0.outcome(), Some(Outcome::Lost));
        hp
    };
    let set = Action::change(You, Stat::Hp, Operation::Set, 10).into();
    let heal = Action::Heal { who: You, amount: 7.into() }.into();
    assert_eq!([after(vec![set]), after(vec![heal]), after(Vec::new())], [10, 7, 1]);
}

#[test]
fn a_play_can_be_forbidden() {
    let event = Pattern { subject: Some(tag("attack")), ..Pattern::by_you(EventKind::Play) };
    let table = Table::new().relic(vec![standing(Modifier::Replace { event, with: Vec::new() })]);
    let played = table.zone(Hand, &["jab", "guard"]).start();
    assert_eq!([played.price("jab"), played.price("guard")], [Err(Illegal::Forbidden), Ok(1)]);
}

#[test]
fn redirect_moves_the_next_attack() {
    let cover = Modifier::Redirect {
        event: attack(Pattern::to_you(EventKind::Damage)),
        to: Selector::Ally,
    };
    let played =
        Table::with(vec![once(cover, Period::Fight).into()]).ally(15).foe("ogre").run().end();
    assert_eq!(played.hp(), [40, 5]);
    assert_eq!(played.end().hp(), [30, 5]);
}

#[test]
fn what_expires_absorbs_first_unless_the_rules_say() {
    let left = |before: Vec<StatusId>| {
        let armor = Status {
            program: Program(vec![standing(Modifier::Absorb { before })]),
            ..Status::new("armor")
        };
        let table = Table::with(vec![hit(Target, 4)]).edit(|it, _| it.statuses.push(armor));
        let played = table.stat(1, status("armor"), 3).stat(1, status("block"), 3).run();
        ["armor", "block"].map(|id| played.stacks::<2>(id)[1])
    };
    assert_eq!([left(Vec::new()), left(vec!["block".into()])], [[2, 0], [0, 2]]);
}
