use super::*;
use crate::{Event, Topic};

fn discard(pick: Pick, count: i32) -> Effect {
    Action::move_to(Selector::your(Hand).pick(pick, count), Discard).into()
}

fn chosen() -> Pick {
    Pick::Chosen(Decider::You)
}

/// With a hero on the other side, who holds a jab and a guard.
fn with_rival(table: Table) -> Table {
    table.edit(|_, setup| {
        setup.enemies.truncate(1);
        setup.enemies[0].is_hero = true;
        setup.enemies[0].zones.push((Hand, cards(&["jab", "guard"])));
    })
}

#[test]
fn a_choice_stops_the_program_in_the_middle() {
    let table = Table::with(vec![mark(1), discard(chosen(), 2), mark(10)])
        .zone(Hand, &["jab", "rust", "guard"]);
    let mut played = table.run();
    assert_eq!(played.marks(), 1);
    assert_eq!(
        played.0.question().unwrap().topic,
        Topic::Objects { picked: Vec::new(), left: 2, to: Some(Discard) }
    );
    assert_eq!(played.0.apply(crate::Action::EndTurn), Err(Illegal::MustAnswer.into()));
    assert_eq!(
        played.0.apply(crate::Action::Answer(Answer::Done)),
        Err(Illegal::NotAnAnswer.into())
    );
    let played = played.choose("rust").choose("guard");
    assert_eq!((played.marks(), played.zone(Hand)), (11, vec!["jab"]));
    assert_eq!(played.log()[0], "rust goes to the discard pile");
}

#[test]
fn a_choice_with_one_answer_is_made_unasked_and_twins_are_listed_once() {
    let table = || Table::with(vec![discard(chosen(), 1)]).zone(Hand, &["jab"]);
    assert_eq!(table().run().zone(Discard), ["x", "jab"]);
    assert_eq!(table().zone(Hand, &["jab", "guard"]).run().0.actions().len(), 2);
}

#[test]
fn up_to_may_stop_early() {
    let played =
        Table::with(vec![discard(Pick::UpTo(Decider::You), 2)]).zone(Hand, &["jab", "rust"]).run();
    assert_eq!(played.choose("rust").answer(Answer::Done).zone(Hand), ["jab"]);
}

#[test]
fn may_sets_did() {
    let table = Table::with(vec![
        Effect::May { effects: vec![discard(chosen(), 1)] },
        only_if(Condition::Did, mark(1)),
    ]);
    assert_eq!(table.run().answer(Answer::Yes).marks(), 0);
    let table = table.zone(Hand, &["jab"]);
    assert_eq!([Answer::Yes, Answer::No].map(|it| table.run().answer(it).marks()), [1, 0]);
}

#[test]
fn choose_takes_different_options() {
    let options = [1, 10, 100].map(|it| vec![mark(it)]).into();
    let played =
        Table::with(vec![Effect::Choose { options, count: 2.into(), by: Decider::You }]).run();
    let played = played.answer(Answer::Option(2));
    assert_eq!(played.0.question().unwrap().answers, [Answer::Option(0), Answer::Option(1)]);
    assert_eq!(played.answer(Answer::Option(0)).marks(), 101);
}

#[test]
fn luck_chooses_for_a_side_with_no_hero() {
    let options = [1, 2].map(|it| vec![mark(it)]).into();
    let table =
        Table::with(vec![Effect::Choose { options, count: 1.into(), by: Decider::Opponent }]);
    let marks: std::collections::BTreeSet<_> =
        (0..20).map(|seed| table.try_start(seed).unwrap().play("x").marks()).collect();
    assert_eq!(Vec::from_iter(marks), [1, 2]);
}

#[test]
fn the_other_side_can_be_asked() {
    let theirs =
        Selector::In { zone: Hand, of: Box::new(Target) }.pick(Pick::Chosen(Decider::Opponent), 1);
    let played = with_rival(Table::with(vec![Action::move_to(theirs, Discard).into()])).run();
    assert_eq!(
        (played.0.to_act(), played.0.view(Side::Player).question),
        (Some(Side::Enemy), None)
    );
    let played = played.choose("guard");
    assert_eq!(
        (played.0.to_act(), played.zone_of(Side::Enemy, Hand)),
        (Some(Side::Player), vec!["jab"])
    );
    assert_eq!(played.end().play("jab").hp(), [34]);
}

#[test]
fn a_choice_can_come_inside_an_enemys_hit_or_as_the_fight_starts() {
    let replace = Modifier::Replace {
        event: Pattern::to_you(EventKind::HpLoss),
        with: vec![Effect::May { effects: vec![mark(Value::ThatMuch)] }],
    };
    let table = Table::new()
        .relic(vec![standing(replace), Effect::May { effects: vec![mark(1)] }])
        .foe("ogre");
    let played = table
        .edit(|_, it| it.start = Start::Shuffled)
        .start()
        .answer(Answer::Yes)
        .end()
        .answer(Answer::Yes);
    assert_eq!((played.marks(), played.hp(), played.0.board().turn()), (11, [40], 2));
    assert!(!played.0.events().iter().any(|event| matches!(event, Event::Played { .. })));
}

#[test]
fn entries_can_be_chosen_among() {
    let offer = Selector::Pool("card".into()).pick(Pick::Random, 2).pick(chosen(), 1);
    let played = Table::with(vec![Action::create(offer, 1, Hand).into()]).run();
    assert_eq!(played.0.view(Side::Player).options.len(), 2);
    assert_eq!(played.choose("guard").zone(Hand), ["guard"]);
}

#[test]
fn a_target_answers_a_choice_of_one_unit() {
    let table = Table::with(vec![hit(Units(Team::Both).pick(chosen(), 1), 3)]);
    assert_eq!(table.start().play_at("x", 2).hp(), [40, 50, 47]);
    assert_eq!(table.run().0.actions().len(), 3);
}

#[test]
fn a_hand_over_the_limit_is_cut_by_its_holder() {
    let table = Table::new().zone(Hand, &["jab", "rust"]);
    let table = table
        .edit(|it, _| (it.combat.keep_hand, it.combat.hand_limit, it.combat.draw) = (true, 1, 0));
    assert_eq!(table.start().end().choose("rust").zone(Hand), ["jab"]);
}
