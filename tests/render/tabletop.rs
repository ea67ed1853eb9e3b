//! `render --tts`.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use crate::project::Project;
use crate::swatch::{self, back, card, front, open};

const BASE: &str = "https://example.com/cards";

/// Small cards, since the tests draw hundreds.
fn small(cards: String) -> Project {
    let project = swatch::with_cards(cards);
    project.edit("game.toml", "look.template", "look.size = '25 x 35 mm'\nlook.template");
    project
}

fn piles(project: &Project, name: &str) -> Vec<Json> {
    project.succeed(&format!("render --preset web --tts --tts-url {BASE}"));
    let saved: Json =
        serde_json::from_str(&project.text(&format!("out/swatch/tts/{name}.json"))).unwrap();
    saved["ObjectStates"].as_array().unwrap().clone()
}

/// The colours of each card's front and back, found as Tabletop Simulator finds them.
fn dealt(project: &Project, pile: &Json) -> Vec<[[u8; 3]; 2]> {
    let mut images = BTreeMap::new();
    let lone = vec![pile.clone()];
    let cards = pile["ContainedObjects"].as_array().unwrap_or(&lone).iter().map(|card| {
        let id = card["CardID"].as_u64().unwrap() as u32;
        let sheet = &pile["CustomDeck"][(id / 100).to_string()];
        let [columns, rows] =
            ["NumWidth", "NumHeight"].map(|key| sheet[key].as_u64().unwrap() as u32);
        assert!(
            (2..=10).contains(&columns) && (2..=7).contains(&rows) && sheet["BackIsHidden"] == true
        );
        [("FaceURL", columns, rows, id % 100), ("BackURL", 1, 1, 0)].map(
            |(key, columns, rows, slot)| {
                let path = sheet[key].as_str().unwrap().replace(BASE, "out/swatch/tts");
                let image = images.entry(path.clone()).or_insert_with(|| open(project, &path));
                let (width, height) = image.dimensions();
                assert!(width.max(height) <= 4096 && width % columns == 0 && height % rows == 0);
                // The cell's last pixel, which would be another card's if the grid were out.
                image
                    .get_pixel(
                        (slot % columns + 1) * width / columns - 1,
                        (slot / columns + 1) * height / rows - 1,
                    )
                    .0
            },
        )
    });
    cards.collect()
}

#[test]
fn decks_of_69_70_and_200_deal_every_card() {
    for (count, sheets) in [(69, 1), (70, 1), (200, 3)] {
        let project = small((0..count).map(card).collect());
        let pile = piles(&project, "all").remove(0);
        assert_eq!(
            (&pile["Name"], pile["CustomDeck"].as_object().unwrap().len()),
            (&"DeckCustom".into(), sheets)
        );
        let ids =
            pile["ContainedObjects"].as_array().unwrap().iter().map(|card| card["CardID"].clone());
        assert_eq!(pile["DeckIDs"], ids.collect::<Json>());
        assert_eq!(
            dealt(&project, &pile),
            (0..count).map(|n| [front(n), [0; 3]]).collect::<Vec<_>>()
        );
    }
}

#[test]
fn a_full_sheet_of_poker_cards_stays_within_4096_pixels() {
    let project = swatch::with_cards((0..64).map(card).collect());
    assert_eq!(dealt(&project, &piles(&project, "all")[0])[63][0], front(63));
}

#[test]
fn a_deck_of_one_is_a_lone_card() {
    let project = small(card(5) + "name = 'Alone'\nrules = 'Wait.'");
    let lone = piles(&project, "all").remove(0);
    assert_eq!(
        ["Name", "Nickname", "Description"].map(|key| lone[key].as_str().unwrap()),
        ["Card", "Alone", "Wait."]
    );
    assert!(lone["CardID"] == 100 && lone["Transform"].is_object());
    assert_eq!(dealt(&project, &lone)[0][0], front(5));
}

#[test]
fn copies_share_a_slot_and_backs_and_sizes_do_not_mix() {
    let deck = "[deck.duel]\ncards = { c000 = 3, c001 = 1, c002 = 2, c003 = 0 }";
    let cards = [
        card(0),
        card(1) + "look.back.accent = '#0100c8'\n",
        card(2) + "look.size = '30 x 30 mm'\n",
        card(3),
    ];
    let project = small(cards.concat() + deck);
    let piles = piles(&project, "duel");
    let ids: Vec<String> = piles.iter().map(|pile| pile["DeckIDs"].to_string()).collect();
    assert_eq!(ids, ["[100,100,100,200]", "[300,300]"]);
    assert_eq!(dealt(&project, &piles[0])[2..], [[front(0), [0; 3]], [front(1), back(1)]]);
}

#[test]
fn a_changed_sheet_gets_a_new_name_and_the_old_one_goes() {
    let project = small(card(0) + &card(1));
    let url = |pile: &Json, key: &str| pile["CustomDeck"]["1"][key].clone();
    let before = piles(&project, "all").remove(0);
    project.write("cards.toml", card(0) + &card(2));
    let after = piles(&project, "all").remove(0);
    assert!(
        url(&before, "FaceURL") != url(&after, "FaceURL")
            && url(&before, "BackURL") == url(&after, "BackURL")
    );
    assert_eq!(project.files("out/swatch/tts").len(), 3);
}

#[test]
fn without_an_address_the_images_are_found_on_this_disk() {
    let project = small(card(0));
    project.succeed("render --preset web --tts");
    let saved: Json = serde_json::from_str(&project.text("out/swatch/tts/all.json")).unwrap();
    let url = saved["ObjectStates"][0]["CustomDeck"]["1"]["FaceURL"].as_str().unwrap();
    let path = url.strip_prefix(if cfg!(windows) { "file:///" } else { "file://" }).unwrap();
    assert!(std::path::Path::new(path).is_file(), "{url}");
}
