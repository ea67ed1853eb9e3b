//! Games in which cards become units that attack each other.

use super::*;

fn might() -> Stat {
    Stat::Field(crate::ATTACK_FIELD.into())
}

fn creature(key: &str, attack: i32, hp: i32, effects: Vec<Effect>) -> Entry {
    Entry {
        hp: Some((hp, hp)),
        stats: vec![(might(), attack)],
        played_to: Some(Zone::Board),
        ..card(key, 0, &[], effects)
    }
}

/// The player is unit 0, and its 3/4 creature unit 1. The foes are a 2/3 and a 0/50.
fn table(rules: Vec<Effect>) -> Table {
    let table = Table::new().entry(creature("own", 3, 4, rules));
    table.entry(creature("foe", 2, 3, Vec::new())).foe("foe").edit(|content, setup| {
        content.combat.has_attacks = true;
        setup.player.push(UnitSetup { entry: Some("own".into()), ..UnitSetup::default() });
    })
}

fn attack_with(played: &mut Played, unit: u16, target: u16) -> Result<(), Error> {
    played
        .0
        .apply(crate::Action::Attack { unit: ObjectId(unit), target: ObjectId(target) })
        .map(drop)
}

#[test]
fn a_defender_hits_back_as_it_dies_and_a_unit_attacks_once_a_turn() {
    let mut played = table(Vec::new()).start();
    assert_eq!(played.0.attacks().len(), 2);
    assert_eq!(attack_with(&mut played, 0, 2), Err(Illegal::NoAttack.into()));
    assert_eq!(attack_with(&mut played, 2, 1), Err(Illegal::NotOwnUnit.into()));
    attack_with(&mut played, 1, 2).unwrap();
    assert_eq!(played.hp(), [40, 2, 0, 50]);
    assert_eq!(attack_with(&mut played, 1, 3), Err(Illegal::HasAttacked.into()));
    let mut played = played.end();
    attack_with(&mut played, 1, 3).unwrap();
    assert_eq!(played.hp(), [40, 2, 0, 47]);
}

#[test]
fn only_a_hasty_unit_attacks_as_it_arrives() {
    for (rules, result) in
        [(Vec::new(), Err(Illegal::JustArrived.into())), (vec![Effect::flag(Flag::Hasty)], Ok(()))]
    {
        let mut played = table(rules).zone(Hand, &["own"]).start().play("own");
        let newest = *played.line(Side::Player).last().unwrap();
        assert_eq!(attack_with(&mut played, newest, 3), result);
    }
}

#[test]
fn a_taunt_binds_attacks_and_no_cards() {
    let mut played = table(Vec::new())
        .entry(creature("wall", 0, 9, vec![Effect::flag(Flag::Taunts)]))
        .foe("wall")
        .zone(Hand, &["jab", "jab"])
        .start();
    assert_eq!(attack_with(&mut played, 1, 3), Err(Illegal::BadTarget.into()));
    assert_eq!(played.play_at("jab", 3).play_at("jab", 0).hp(), [34, 4, 9, 44]);
}

#[test]
fn units_that_die_together_do_not_hear_of_each_other() {
    let table = table(vec![when(EventKind::Death.into(), vec![mark(1)])]);
    let sweep =
        card("sweep", 0, &[], vec![hit(Selector::Union(vec![foes(), Units(Team::Own)]), 4)]);
    // It hears of its own death alone.
    assert_eq!(table.entry(sweep).zone(Hand, &["sweep"]).start().play("sweep").marks(), 1);
}

#[test]
fn scattered_damage_is_raised_once() {
    let scatter = Action::Scatter { among: foes(), amount: 4.into() }.into();
    let played = Table::with(vec![scatter]).stat(0, status("strength"), 2).run();
    assert_eq!(played.hp::<3>().iter().sum::<i32>(), 140 - 6);
}

#[test]
fn a_card_whose_announcement_is_replaced_is_paid_for_and_does_nothing() {
    let counter = Modifier::Replace { event: EventKind::Announce.into(), with: vec![mark(1)] };
    let played =
        Table::new().relic(vec![standing(counter)]).zone(Hand, &["jab"]).start().play("jab");
    assert_eq!((played.hp(), played.marks()), ([40, 50, 50], 1));
    assert_eq!((played.zone(Discard), played.stat(resource("energy"))), (vec!["jab"], [2]));
}
