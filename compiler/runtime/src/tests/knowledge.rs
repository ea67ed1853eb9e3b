use super::*;
use crate::View;

/// The entries in a zone as a view shows them, with `?` for what it hides.
fn shown(view: &View, side: Side, zone: &Zone) -> String {
    let zone = view.sides[side.index()].zones.iter().find(|it| it.zone == *zone).unwrap();
    let keys = zone.objects.iter().map(|it| it.as_ref().map_or("?", |it| it.entry.as_str()));
    keys.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_view_hides_draw_piles_and_the_other_sides_hand_until_revealed() {
    let table = Table::with(vec![
        Action::Reveal { what: Selector::your(Draw).pick(Pick::First, 1) }.into(),
    ]);
    let rack = Zone::Declared("rack".into());
    let played = table
        .zone(Hand, &["jab"])
        .zone(Draw, &["guard", "rust"])
        .zone(rack.clone(), &["jab"])
        .run();
    let seen_by = |side| {
        [Hand, Draw, Discard, rack.clone()]
            .map(|zone| shown(&played.0.view(side), Side::Player, &zone))
    };
    assert_eq!(seen_by(Side::Player), ["jab", "guard ?", "x", "jab"]);
    assert_eq!(seen_by(Side::Enemy), ["?", "guard ?", "x", "?"]);
}

#[test]
fn a_drawn_card_is_shown_only_to_its_side() {
    let played = Table::with(vec![draw(1)]).zone(Draw, &["jab"]).run();
    let shown = |side| played.0.events().iter().filter(|it| played.0.is_shown(it, side)).count();
    assert_eq!([shown(Side::Player), shown(Side::Enemy)], [3, 2]);
}

#[test]
fn intents_can_be_hidden() {
    let played = Table::new().foe("ogre").edit(|it, _| it.combat.hide_intents = true).start();
    let intent = |side| played.0.view(side).sides[1].units[0].intent.clone();
    assert_eq!([intent(Side::Player), intent(Side::Enemy)], [None, Some("ogre".into())]);
}

#[test]
fn the_key_ignores_the_order_of_plays_and_which_twin_was_played() {
    let start = Table::new().zone(Hand, &["jab", "guard", "jab"]).start();
    let key = |cards: &[u16], at| {
        let mut fight = start.0.clone();
        for &card in cards {
            fight
                .apply(crate::Action::Play { card: ObjectId(card), target: Some(ObjectId(at)) })
                .unwrap();
        }
        fight.key(Side::Player)
    };
    assert_eq!(key(&[3, 4], 1), key(&[4, 5], 1));
    assert_ne!(key(&[3, 4], 1), key(&[3, 4], 2));
    assert_ne!(key(&[3, 4], 1), key(&[3, 5], 1));
}

#[test]
fn an_imagined_fight_owes_nothing_to_the_real_order_of_the_draw_pile() {
    let imagined = |order: &[&str], seed| {
        let mut played = Table::new().zone(Draw, order).start();
        played.0.imagine(Side::Player, seed);
        played.zone(Draw).join(" ")
    };
    let of = |order| (0..20).map(|seed| imagined(order, seed)).collect::<Vec<_>>();
    let deals = of(&["jab", "guard", "rust"]);
    assert_eq!(deals, of(&["rust", "jab", "guard"]));
    assert!(deals.iter().any(|deal| *deal != deals[0]));
}
