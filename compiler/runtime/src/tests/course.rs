//! Turns, costs, enemies' moves, and runs.

use super::*;
use crate::{Behaviour, Page, Phase, Scaling, Scene, SceneChoice, SceneOutcome};

fn part(key: &str, form: Form, effects: Vec<Effect>) -> Entry {
    Entry::new(key, form, Program(effects))
}

/// A table whose first foe has the moves `a`, `b` and `c`.
fn boss(edit: impl FnOnce(&mut Behaviour)) -> Table {
    let mut boss = unit("boss", 50, Vec::new());
    boss.behaviour.moves = ["a", "b", "c"].map(Move::new).into();
    edit(&mut boss.behaviour);
    let table = ["a", "b", "c"]
        .iter()
        .fold(Table::new(), |it, key| it.entry(part(key, Form::Move, Vec::new())));
    table.entry(boss).foe("boss")
}

/// The moves that the first foe makes, each of which it must have shown beforehand.
fn moves(mut played: Played, turns: usize) -> String {
    let mut made = String::new();
    for _ in 0..turns {
        let shown = played.0.view(Side::Player).sides[1].units[0].intent.clone().unwrap();
        played = played.end();
        assert!(played.log().contains(&format!("boss uses {shown}")));
        made += shown.as_str();
    }
    made
}

#[test]
fn an_opening_leads_into_a_cycle() {
    let table = boss(|it| (it.opening, it.cycle) = (vec![2], vec![0, 0, 1]));
    assert_eq!(moves(table.start(), 8), "caabaaba");
}

#[test]
fn a_move_of_higher_priority_breaks_into_the_cycle_when_it_is_ready() {
    let table =
        boss(|it| (it.cycle, it.moves[2].priority, it.moves[2].cooldown) = (vec![0, 1], 1, 3));
    assert_eq!(moves(table.start(), 9), "cabacbabc");
}

#[test]
fn a_move_is_not_made_too_often_running() {
    let table = boss(|it| {
        (it.moves[0].priority, it.moves[0].max_in_a_row, it.moves[2].weight) = (1, Some(2), 0.0)
    });
    assert_eq!(moves(table.start(), 7), "aabaaba");
}

#[test]
fn weights_decide_among_equals() {
    let made = moves(boss(|it| (it.moves[0].weight, it.moves[2].weight) = (3.0, 0.0)).start(), 99);
    assert!((62..87).contains(&made.matches('a').count()) && !made.contains('c'), "{made}");
}

#[test]
fn one_hit_can_pass_two_phases_and_the_lowest_stays() {
    let table = boss(|it| {
        let phase = |key: &str, below| Phase { entry: key.into(), below };
        it.phases = vec![phase("low", Some(30.0)), phase("calm", None), phase("mid", Some(60.0))];
        (0..3).for_each(|at| it.moves[at].phases = vec![at]);
    });
    let phases = [("calm", 1), ("mid", 10), ("low", 100)];
    let table = phases
        .iter()
        .fold(table, |it, &(key, marks)| it.entry(part(key, Form::Part, vec![mark(marks)])));
    let table = table.entry(card("x", 0, &[], vec![hit(Target, 40)])).zone(Draw, &["x"]);
    let played = table.edit(|_, it| it.start = Start::Shuffled).start().end();
    assert!(played.log().contains(&"boss uses b".into()));
    let played = played.play("x").end();
    assert!(played.log().contains(&"boss uses a".into()));
    assert_eq!(played.marks(), 111);
}

#[test]
fn a_fight_starts_with_innate_cards_relics_and_the_faster_side() {
    let relic = Entry {
        hp: Some((5, 5)),
        stats: vec![(status("block"), 4)],
        ..part("shell", Form::Passive, vec![mark(1)])
    };
    let table = Table::new()
        .entry(relic)
        .entry(card("early", 0, &[], vec![Effect::flag(Flag::Innate)]))
        .foe("ogre");
    let table = table.zone(Carried, &["shell"]).stat(1, Stat::Speed, 1).edit(|content, setup| {
        (setup.start, content.combat.draw) = (Start::Shuffled, 1);
        (setup.player[0].stats, setup.player[0].base_hp) = (Vec::new(), Some(20));
        setup.player[0].deck = cards(&["jab", "jab", "jab", "early", "jab"]);
    });
    let played = table.start();
    assert_eq!((played.hp(), played.marks(), played.zone(Hand)), ([19], 1, vec!["early"]));
}

#[test]
fn resources_are_refilled_kept_and_owed() {
    let drain = unit(
        "leech",
        9,
        vec![Action::change(Target, resource("energy"), Operation::Remove, 1).into()],
    );
    let table = Table::new().entry(drain).foe("leech").stat(0, resource("gold"), 7).stat(
        0,
        resource("energy"),
        0,
    );
    let played = table.zone(Hand, &["jab"]).start();
    assert_eq!(played.price("jab"), Err(Illegal::TooDear { cost: 1, available: 0 }));
    let played = played.end();
    assert_eq!([played.stat(resource("energy")), played.stat(resource("gold"))], [[2], [7]]);
}

#[test]
fn a_duration_status_loses_a_turn_and_block_is_lost() {
    let played = Table::new().stat(0, status("weak"), 2).stat(0, status("block"), 5).start().end();
    assert_eq!([played.stacks("weak"), played.stacks("block")], [[1], [0]]);
}

#[test]
fn items_are_used_up_and_abilities_are_limited() {
    let table = Table::new().entry(part("salve", Form::Item, vec![mark(1)]));
    let table = table.entry(Entry { uses: Some(1), ..part("roar", Form::Ability, vec![mark(10)]) });
    let played =
        table.zone(Carried, &["salve", "salve", "roar"]).start().play("salve").play("roar");
    assert_eq!(played.0.actions(), [crate::Action::EndTurn]);
    let played = played.end().play("salve");
    assert_eq!(
        (played.marks(), played.zone(Carried), played.price("roar")),
        (12, vec!["roar"], Err(Illegal::UsedUp))
    );
}

#[test]
fn actions_list_each_target_and_twins_once() {
    let played = Table::new().zone(Hand, &["jab", "guard", "jab", "rust"]).start();
    let play = |key, target: Option<u16>| crate::Action::Play {
        card: played.find(key),
        target: target.map(ObjectId),
    };
    assert_eq!(
        played.0.actions(),
        [play("jab", Some(1)), play("jab", Some(2)), play("guard", None), crate::Action::EndTurn]
    );
}

#[test]
fn a_play_that_is_offered_by_luck_is_legal() {
    let coin = || vec![Effect::Require(Condition::Chance(50.into()))];
    let table = Table::with(coin()).entry(card("y", 0, &[], coin())).zone(Hand, &["y"]);
    for seed in 0..20 {
        let fight = table.try_start(seed).unwrap().0;
        assert!(fight.actions().into_iter().all(|action| fight.clone().apply(action).is_ok()));
    }
}

#[test]
fn scaling_strengthens_enemies() {
    let table = Table::new()
        .entry(unit("asp", 10, vec![hit(Target, 1), gain(Target, "weak", 1), mark(1)]))
        .foe("asp");
    let scaling =
        Scaling { hp_percent: 50.0, damage: 2, stacks: 1, statuses: Some(vec!["weak".into()]) };
    let played = table.edit(|_, it| it.scaling = scaling).start().end();
    assert_eq!((played.hp(), played.stacks("weak"), played.marks()), ([37, 15], [2], 1));
}

#[test]
fn the_turn_limit_ends_a_fight() {
    let mut played = Table::new().edit(|it, _| it.combat.turn_limit = 2).start().end().end();
    assert_eq!(
        (played.0.outcome(), played.0.to_act(), played.0.actions()),
        (Some(Outcome::Unfinished), None, Vec::new())
    );
    assert_eq!(played.0.apply(crate::Action::EndTurn), Err(Illegal::Over.into()));
}

#[test]
fn a_change_for_the_run_is_carried_over_and_an_upgrade_in_the_fight_is_not() {
    let (operation, lasts) = (Operation::Add, Duration::Run);
    let grow = Action::Change {
        of: This,
        stat: Stat::Power,
        operation,
        amount: 3.into(),
        ceiling: None,
        lasts,
    };
    let table = Table::new().entry(card(
        "x",
        0,
        &[],
        vec![grow.into(), Action::Upgrade { what: Selector::your(Hand) }.into()],
    ));
    let table =
        table.edit(|_, it| (it.start, it.player[0].deck) = (Start::Shuffled, cards(&["x", "jab"])));
    let after = table.run().0.carry_over(&table.setup.player[0]);
    assert_eq!(
        after.deck,
        [CardSetup { entry: "x".into(), stats: vec![(Stat::Power, 3)] }, "jab".into()]
    );
}

#[test]
fn a_scene_turns_pages_and_changes_the_run() {
    let deck = || Selector::your(Zone::Deck).pick(Pick::Chosen(Decider::You), 1);
    let has_gold = |gold| {
        Effect::Require(Value::stat(You, resource("gold")).compare(Comparison::AtLeast, gold))
    };
    let pay = Action::change(You, resource("gold"), Operation::Spend, 5).into();
    let on_pickup =
        Pattern { subject: Some(Filter::Is(This)), ..EventKind::Create { to: None }.into() };
    let charm = Entry {
        hp: Some((4, 4)),
        ..part(
            "charm",
            Form::Passive,
            vec![when(on_pickup, vec![Action::Destroy { what: deck() }.into()])],
        )
    };
    let parts = [
        ("shrine", Vec::new()),
        ("pay", vec![has_gold(5), pay]),
        ("bribe", vec![has_gold(99)]),
        ("leave", Vec::new()),
        ("blessed", vec![Action::Upgrade { what: deck() }.into()]),
        ("take", vec![Action::create(entry("charm"), 1, Carried).into()]),
    ];
    let table = parts
        .into_iter()
        .fold(Table::new(), |it, (key, effects)| it.entry(part(key, Form::Part, effects)));
    let choice = |key: &str| SceneChoice { entry: key.into(), outcomes: Vec::new(), next: None };
    let outcomes = vec![SceneOutcome { entry: "blessed".into(), weight: 1.0, next: Some(1) }];
    let first = vec![choice("bribe"), SceneChoice { outcomes, ..choice("pay") }, choice("leave")];
    let pages =
        [first, vec![choice("take"), choice("leave")]].map(|choices| Page { entry: None, choices });
    let table = table.entry(charm).stat(0, resource("gold"), 8).edit(|content, setup| {
        content.scenes.push(Scene { entry: "shrine".into(), pages: pages.into() });
        (setup.start, setup.enemies) = (Start::Scene("shrine".into()), Vec::new());
        setup.player[0].deck = cards(&["jab", "rust"]);
    });
    let played = table.start();
    assert_eq!(played.0.question().unwrap().answers, [Answer::Option(1), Answer::Option(2)]);
    let played =
        played.answer(Answer::Option(1)).choose("jab").answer(Answer::Option(0)).choose("rust");
    let after = played.0.carry_over(&table.setup.player[0]);
    assert_eq!(played.0.outcome(), Some(Outcome::Left));
    assert_eq!(after.stats, [(Stat::Hp, 44), (Stat::MaxHp, 54), (resource("gold"), 3)]);
    assert_eq!(
        (after.deck, after.zones),
        (cards(&["jab_plus"]), vec![(Carried, cards(&["charm"]))])
    );
}
