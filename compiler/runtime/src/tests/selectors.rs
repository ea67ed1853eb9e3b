use super::*;

/// The units that a selector finds, in a fight of the player, two allies and two foes.
fn units(selector: Selector) -> Vec<usize> {
    let table = Table::with(vec![gain(selector, "mark", 1)]).ally(15).ally(5).stat(4, Stat::Hp, 30);
    let marks = table.start().play_at("x", 4).stacks::<5>("mark");
    (0..5).filter(|&unit| marks[unit] == 1).collect()
}

/// The cards that a selector finds.
fn found(selector: Selector) -> String {
    let table = Table::with(vec![Action::create(selector, 1, Exhaust).into()]);
    let table =
        table.zone(Hand, &["jab", "rust", "guard", "jab_plus"]).zone(Draw, &["guard", "jab"]);
    table.relic(Vec::new()).run().zone(Exhaust).join(" ")
}

fn in_hand(filter: Filter) -> String {
    found(Selector::your(Hand).only(filter))
}

#[test]
fn units_are_found_by_side_and_role() {
    assert_eq!([units(You), units(Target), units(Selector::Ally)], [[0], [4], [2]]);
    assert_eq!(units(Units(Team::Own)), [0, 1, 2]);
    assert_eq!(units(Units(Team::Both)), [0, 1, 2, 3, 4]);
    assert_eq!(units(Selector::Heroes(Team::Both)), [0]);
    assert_eq!(units(Selector::Union(vec![Target, foes(), You])), [0, 3, 4]);
}

#[test]
fn the_ally_stays_the_same_unit_and_can_be_aimed_at() {
    let heal = Action::Heal { who: Selector::Ally, amount: 3.into() }.into();
    let table = Table::with(vec![heal, gain(Selector::Ally, "block", 3)]).ally(1).ally(2);
    assert_eq!(table.run().stacks("block"), [0, 3, 0]);
    assert_eq!(table.start().play_at("x", 2).stacks("block"), [0, 0, 3]);
}

#[test]
fn owners_and_neighbours() {
    let owner = |of| units(Selector::OwnerOf(Box::new(of)));
    assert_eq!([owner(This), owner(Selector::Ally), owner(Target)], [[0], [0], [4]]);
    let first_ally = Units(Team::Own).except(You).pick(Pick::First, 1);
    assert_eq!(
        [units(Selector::Beside(Box::new(first_ally))), units(Selector::Beside(Box::new(Target)))],
        [[2], [3]]
    );
}

#[test]
fn picks_take_by_place_and_by_rank() {
    let hp = || Box::new(Value::stat(Candidate, Stat::Hp));
    let picked = |pick| units(Units(Team::Both).pick(pick, 2));
    assert_eq!([picked(Pick::First), picked(Pick::Last)], [[0, 1], [3, 4]]);
    assert_eq!([picked(Pick::Least(hp())), picked(Pick::Most(hp()))], [[1, 2], [0, 3]]);
}

#[test]
fn a_random_pick_is_fair_and_has_no_repeats() {
    let table = Table::with(vec![gain(Units(Team::Both).pick(Pick::Random, 2), "mark", 1)]);
    let mut spared = [0; 3];
    for seed in 0..300 {
        let marks = table.try_start(seed).unwrap().play("x").stacks::<3>("mark");
        assert_eq!(marks.iter().filter(|&&it| it == 1).count(), 2);
        (0..3).for_each(|unit| spared[unit] += 1 - marks[unit]);
    }
    assert!(spared.iter().all(|times| (75..125).contains(times)), "{spared:?}");
}

#[test]
fn cards_are_found_by_zone_and_entry() {
    assert_eq!(
        [found(This), found(Selector::your(Draw)), found(Selector::your(Carried))],
        ["x", "guard jab", "relic"]
    );
    assert_eq!(found(Selector::In { zone: Hand, of: Box::new(Target) }), "");
    assert_eq!([found(entry("rust")), found(Selector::Pool("card".into()))], ["rust", "jab guard"]);
    assert_eq!(found(Selector::Pool("card".into()).only(tag("skill"))), "guard");
}

#[test]
fn filters_test_entries_tags_and_flags() {
    assert_eq!(in_hand(Filter::Entry("jab".into())), "jab jab_plus");
    assert_eq!(in_hand(Filter::Entry("not_in_the_game".into())), "");
    assert_eq!(
        [in_hand(Filter::Upgraded), in_hand(Filter::Flag(Flag::Unplayable))],
        ["jab_plus", "rust"]
    );
    assert_eq!(in_hand(Filter::Any(vec![tag("skill"), tag("curse")])), "rust guard");
    assert_eq!(
        in_hand(Filter::All(vec![tag("attack"), Filter::Not(Box::new(Filter::Upgraded))])),
        "jab"
    );
    let is_free = Value::stat(Candidate, Stat::Cost).compare(Comparison::Equal, 0);
    assert_eq!(in_hand(Filter::Test(Box::new(is_free))), "rust");
}

#[test]
fn filters_test_zones_sides_and_intents() {
    let both = Selector::Union(vec![Selector::your(Hand), Selector::your(Draw)]);
    assert_eq!(found(both.only(Filter::In(Draw))), "guard jab");
    assert_eq!(units(Units(Team::Both).only(Filter::Team(Team::Other))), [3, 4]);
    let table = Table::with(vec![hit(foes().only(Filter::IntendsDamage), 1)]);
    assert_eq!(table.foe("ogre").run().hp(), [40, 49, 50]);
}

#[test]
fn past_finds_the_newest_first() {
    let past =
        Selector::Past { event: Box::new(Pattern::by_you(EventKind::Play)), period: Period::Turn };
    let table = Table::with(vec![Action::move_to(past.pick(Pick::First, 1), Hand).into()]);
    let played = table.zone(Hand, &["jab", "guard"]).start().play("jab").play("guard").play("x");
    assert_eq!(played.zone(Hand), ["guard"]);
}

#[test]
fn a_trigger_knows_the_parties_to_its_event() {
    let effects = vec![
        gain(Selector::Subject, "mark", 1),
        gain(Selector::Actor, "mark", 2),
        Action::move_to(Selector::Source, Exhaust).into(),
    ];
    let table =
        Table::new().relic(vec![when(EventKind::Damage.into(), effects)]).zone(Hand, &["jab"]);
    let played = table.start().play_at("jab", 2);
    assert_eq!((played.stacks("mark"), played.zone(Exhaust)), ([2, 0, 1], vec!["jab"]));
}

#[test]
fn an_unaimed_effect_goes_to_the_last_target() {
    let relic = vec![when(Pattern::to_you(EventKind::TurnEnd), vec![hit(Target, 1)])];
    let played = Table::new().relic(relic).zone(Hand, &["jab"]).start().end();
    assert_eq!(played.play_at("jab", 2).end().hp(), [40, 49, 43]);
}
