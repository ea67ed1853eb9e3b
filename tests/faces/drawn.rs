//! Templates that are drawn, and bound by the names of their shapes.

use std::process::Command;

use image::RgbImage;

use super::{assert_clean, assert_finds, image};
use crate::project::{Outcome, Project};
use crate::swatch::{encoded, halves};

const CARD: &str = "[checks]\nfree-text = 'allow'\n[kind.card.fields]\ncost = { type = 'int' }\n[card.a]\ncost = 2\nrules = 'Wait for the tide.'\n";

/// `body` starts on line 2.
fn drawing(body: &str) -> Project {
    let svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' xmlns:inkscape='http://www.inkscape.org/namespaces/inkscape' viewBox='0 0 750 1050'>\n{body}\n</svg>"
    );
    Project::new(&format!("look.template = 'mine'\n{CARD}")).with("templates/mine/front.svg", svg)
}

/// The left, top, right and bottom of the pixels of a colour.
pub fn extent(image: &RgbImage, color: [u8; 3]) -> Option<[u32; 4]> {
    let places =
        image.enumerate_pixels().filter(|it| it.2.0 == color).map(|(x, y, _)| [x, y, x, y]);
    places.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

#[test]
fn each_programs_way_of_naming_a_shape_puts_the_text_in_it_in_the_samples_colour() {
    for name in [
        "inkscape:label='entry.rules'",
        "id='entry.rules'",
        "id='entry_x2E_rules'",
        "data-name='entry.rules'",
    ] {
        let body = format!(
            "<g transform='translate(100 400)'><rect {name} width='300' height='400'/><text y='60' style='font-size:70px;fill:#00f'>Sample</text></g>"
        );
        let image = image(&drawing(&body));
        let [left, top, right, bottom] = extent(&image, [0, 0, 255]).unwrap();
        assert!(
            left >= 100 && top >= 400 && right <= 400 && (520..800).contains(&bottom),
            "{name}"
        );
        assert_eq!(extent(&image, [0; 3]), None, "{name}: the box is drawn");
    }
}

#[test]
fn art_takes_its_shape_and_a_layer_shows_when_its_test_holds() {
    let body = "<circle id='entry.art' cx='300' cy='300' r='100'/>
        <g inkscape:label='if entry.fields.cost == 2' style='display:none'><rect y='600' width='9' height='9' fill='#0f0'/></g>
        <g inkscape:label='if entry.fields.cost == 3'><rect y='700' width='9' height='9' fill='#0f0'/></g>";
    let image = image(&drawing(body).with("art/a.png", encoded(halves(), image::ImageFormat::Png)));
    let colors = [(220, 300), (380, 300), (210, 210)].map(|(x, y)| image.get_pixel(x, y).0);
    assert_eq!(colors, [[255, 0, 0], [0, 0, 255], [255; 3]]);
    assert_eq!(extent(&image, [0, 255, 0]), Some([0, 600, 8, 608]));
}

#[test]
fn a_wrong_name_is_reported_at_its_line_of_the_drawing() {
    for (name, word) in [
        ("entry.fields.cots", "cots"),
        ("entry.rules; midle", "midle"),
        ("entry.rulez", "undefined"),
    ] {
        let project = drawing(&format!(
            "\n<rect inkscape:label='{name}' x='50' y='50' width='300' height='300'/>"
        ));
        assert_finds(&project, "template", "templates/mine/front.svg:3", &[word]);
    }
}

#[test]
fn every_shipped_drawing_takes_a_newcomers_game() {
    for name in ["studio", "tome", "signal"] {
        let project = Project::skirmish();
        project.edit("game.toml", "[game]", &format!("[game]\nlook.template = '{name}'"));
        assert_eq!(project.codes(""), Project::skirmish().codes(""), "{name}");
    }
    assert_clean(&Project::new(
        "look = { template = 'token', size = 'token', round = true }\n[relic.poison]",
    ));
}

#[test]
#[ignore = "needs inkscape"]
fn the_starting_drawing_is_the_same_after_inkscape_has_saved_it() {
    let project =
        Project::new(&format!("look = {{ template = 'mine', options.ids = false }}\n{CARD}"));
    project.succeed("template studio --as mine");
    let (before, written) = (image(&project), project.text("templates/mine/front.svg"));
    let mut inkscape = Command::new("inkscape");
    inkscape
        .args(["--export-type=svg", "--export-overwrite", "templates/mine/front.svg"])
        .current_dir(project.path(""));
    assert_eq!(Outcome::of(&mut inkscape).code, 0);
    assert_ne!(project.text("templates/mine/front.svg"), written);
    assert!(image(&project) == before);
}
