//! Pieces that are not one-sided cards: landscape and double-faced cards, tokens, mats and boxes.

use serde_json::Value as Json;

use super::measure::{assert_close, colors, document, pages};
use crate::project::Project;
use crate::swatch::{self, card, front, open, refusal};

fn table(project: &Project, name: &str) -> Json {
    project.succeed("render --tts --backs --preset mpc");
    serde_json::from_str(&project.text(&format!("out/swatch/tts/{name}.json"))).unwrap()
}

#[test]
fn a_landscape_card_has_its_decks_back_and_sheet() {
    let project = swatch::with_cards(
        card(0) + &card(1) + "look.landscape = true\n[deck.d]\ncards = { c000 = 1, c001 = 1 }",
    );
    project.succeed("print --backs long-edge");
    assert_eq!(["all", "d"].map(|name| document(&project, name).get_pages().len()), [2, 2]);
    let pile = &table(&project, "d")["ObjectStates"][0];
    assert_eq!(pile["DeckIDs"], serde_json::json!([100, 101]));
    assert_eq!(pile["ContainedObjects"][1]["SidewaysCard"], true);
    let back = |id| project.bytes(&format!("out/swatch/backs/mpc/card-{id}.png"));
    assert!(back("c000") == back("c001"));
    assert_eq!(open(&project, "out/swatch/images/mpc/card/c001.png").dimensions(), (822, 1122));
}

#[test]
fn a_reverse_is_printed_behind_its_front_or_else_beside_it() {
    let project = swatch::with_cards(card(0) + "reverse = 'c001'\ncopies = 2\n" + &card(1));
    for options in ["--backs long-edge", "--shop --backs long-edge", ""] {
        project.succeed(&format!("print {options}"));
        let order = if options.contains("shop") { [0, 1, 0, 1] } else { [0, 0, 1, 1] };
        assert_eq!(colors(&project, "all"), order.map(front), "{options}");
    }
    assert_eq!(table(&project, "all")["ObjectStates"][0]["DeckIDs"], serde_json::json!([100, 100]));
    assert_eq!(
        open(&project, "out/swatch/backs/mpc/card-c000.png").get_pixel(400, 900).0,
        front(1)
    );
    assert_eq!(project.packed()["entries"]["card"]["c000"]["reverse"], "c001");
    project.edit("cards.toml", "copies = 2", "look.size = 'tarot'");
    assert!(refusal(&project, "validate", 1).contains("is of another size"));
}

#[test]
fn a_round_token_is_cut_along_a_circle() {
    let project = swatch::with_cards(
        card(0) + "look.size = '40 x 40 mm'\nlook.round = true\nallow.safe-zone = 'A swatch.'",
    );
    project.succeed("print");
    let page = &pages(&project, "all")[0];
    let [x, y, ..] = page.sides[0].trim;
    let is_on_rim = |[a, b]: &&[f32; 2]| ((a - x - 20.0).hypot(b - y - 20.0) - 20.0).abs() < 0.05;
    assert_eq!(page.lines.as_flattened().iter().filter(is_on_rim).count(), 240);
    assert_eq!(table(&project, "all")["ObjectStates"][0]["CustomDeck"]["1"]["Type"], 4);
}

#[test]
fn a_mat_is_tiled_so_that_its_parts_meet() {
    let project = swatch::with_cards(card(0) + "look.size = '380 x 260 mm'");
    project.succeed("print");
    let sides: Vec<_> = pages(&project, "all").iter().map(|page| page.sides[0]).collect();
    let windows = sides.iter().flat_map(|it| {
        [it.shown[0] - it.trim[0], it.shown[1] - it.trim[1], it.shown[2], it.shown[3]]
    });
    assert_close(&windows.collect::<Vec<_>>(), &[0.0, 0.0, 190.0, 260.0, 190.0, 0.0, 190.0, 260.0]);
}

#[test]
fn paper_may_be_a3_or_measured() {
    let project = swatch::game(20);
    for (paper, size, cards) in [("A3", [420.0, 297.0], 18), ("8x5in", [203.2, 127.0], 3)] {
        project.succeed(&format!("print --paper {paper}"));
        let page = &pages(&project, "all")[0];
        assert_eq!(page.sides.len(), cards);
        assert_close(&page.size, &size);
    }
    assert!(refusal(&project, "print --paper a5", 2).contains("320x450mm"));
}

#[test]
fn a_shops_page_has_any_bleed_and_its_marks_outside_that() {
    let project = swatch::game(1);
    project.succeed("print --shop --bleed=2 --crop-marks");
    let page = &pages(&project, "all")[0];
    assert_close(&page.trim_box.unwrap(), &[8.0, 8.0, 63.5, 88.9]);
    assert_close(&page.bleed_box.unwrap(), &[6.0, 6.0, 67.5, 92.9]);
    let is_in_bleed = |&[x, y]: &[f32; 2]| (6.0..73.5).contains(&x) && (6.0..98.9).contains(&y);
    assert!(page.lines.len() == 8 && !page.lines.as_flattened().iter().any(is_in_bleed));
}

#[test]
fn a_box_is_as_deep_as_its_deck() {
    let project = swatch::with_cards(card(0) + "[deck.d]\ncards = { c000 = 50 }");
    for (options, depth) in [("", 17.5), ("--thickness 0.6", 31.5)] {
        project.succeed(&format!("print --box --deck d {options}"));
        let page = &pages(&project, "d-box")[0];
        let panels: Vec<_> =
            page.sides.iter().filter(|it| (it.trim[2] - 63.5).abs() < 0.1).collect();
        assert_close(&[panels[1].trim[0] - panels[0].trim[0]], &[65.0 + depth]);
    }
    assert!(
        refusal(&project, "print --box --deck d --thickness 3", 1).contains("larger `--paper`")
    );
}

#[test]
fn images_have_up_to_1200_dpi() {
    let project = swatch::with_cards(card(0) + "look.size = '1 x 1 in'");
    for dpi in [300, 1200] {
        project.succeed(&format!("render --dpi {dpi}"));
        assert_eq!(
            open(&project, "out/swatch/images/print/card/c000.png").dimensions(),
            (dpi, dpi)
        );
    }
    assert!(refusal(&project, "render --dpi 1201", 2).contains("72 to 1200"));
}
