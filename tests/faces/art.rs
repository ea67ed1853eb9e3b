//! Finding, framing and listing art.

use image::{ImageFormat, Rgb, RgbImage};

use super::{assert_clean, assert_finds, drawn_by, has_red_mark, image};
use crate::project::Project;
use crate::swatch::{self, encoded, halves};

const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const WHITE: [u8; 3] = [255; 3];

/// The entry's art in a tall window of 100 x 200.
fn windowed(keys: &str) -> Project {
    drawn_by(
        r#"<rect width="750" height="1050" fill="white"/>{{ art(entry.art, 0, 0, 100, 200) }}"#,
        keys,
    )
}

fn flat(shade: u8, format: ImageFormat) -> Vec<u8> {
    encoded(RgbImage::from_pixel(200, 200, Rgb([shade; 3])), format)
}

#[test]
fn art_is_found_by_id_and_the_most_specific_and_newest_wins() {
    let project = windowed("upgrade = {}");
    let shown = |id: &str| {
        project.succeed("render --out out");
        swatch::open(&project, &format!("out/images/print/card/{id}.png"))[(50, 50)].0[0]
    };
    for (shade, path, expected) in [
        (1, "frames/a.png", 255),
        (2, "art/relics/a.png", 255),
        (3, "art/a.png", 3),
        (4, "pictures/art_a_v09.webp", 4),
        (5, "pictures/art_a_v10.webp", 5),
        (6, "pictures/art_a_v02.webp", 5),
        (7, "art/card/A.PNG", 7),
    ] {
        project.write(path, flat(shade, ImageFormat::from_path(path).unwrap()));
        assert_eq!(shown("a"), expected, "{path}");
    }
    assert_eq!(shown("a_plus"), 7);
    project.edit("game.toml", "upgrade", "art = 'frames/a.png'\nupgrade");
    assert_eq!(shown("a"), 1);
}

#[test]
fn pixels_and_svg_are_covered_round_a_focus_or_contained() {
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="40mm" height="30mm" viewBox="0 0 4 3">
        <rect width="2" height="3" fill="red"/><rect x="2" width="2" height="3" fill="blue"/></svg>"#;
    for (path, bytes) in
        [("art/a.png", encoded(halves(), ImageFormat::Png)), ("art/a.svg", svg.into())]
    {
        for (look, expected) in [
            ("", [RED, BLUE, RED]),
            ("look.focus = [0, 0.5]", [RED, RED, RED]),
            ("look.focus = [0.9, 0.5]", [BLUE, BLUE, BLUE]),
            ("look.fit = 'contain'", [RED, BLUE, WHITE]),
        ] {
            let image = image(&windowed(look).with(path, &bytes));
            assert_eq!(
                [(5, 100), (95, 100), (5, 5)].map(|at| image[at].0),
                expected,
                "{path} {look}"
            );
            assert_eq!(image[(105, 100)].0, WHITE);
        }
    }
}

#[test]
fn a_turned_jpeg_is_framed_upright() {
    // An EXIF segment with one tag: orientation 6, a quarter turn clockwise.
    let exif =
        b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let jpeg = encoded(halves(), ImageFormat::Jpeg);
    let image = image(
        &windowed("look.fit = 'contain'")
            .with("art/a.jpg", [&jpeg[..2], exif, &jpeg[2..]].concat()),
    );
    let [above, top, bottom] =
        [28, 40, 160].map(|y| image[(50, y)].0.map(|value| if value > 127 { 255 } else { 0 }));
    assert_eq!([above, top, bottom], [WHITE, RED, BLUE]);
}

#[test]
fn art_that_cannot_be_used_is_found_without_drawing() {
    let project = windowed("art = 'art/jab.png'").with("art/jab.jpg", flat(9, ImageFormat::Jpeg));
    assert_finds(
        &project,
        "missing-asset",
        "game.toml:5",
        &["does not exist", "did you mean `art/jab.jpg`"],
    );
    project.write("art/jab.png", "GIF89a");
    assert_finds(&project, "missing-asset", "game.toml:5", &["not a PNG, JPEG or WebP"]);
    project.write("art/jab.png", &flat(9, ImageFormat::Png)[..20]);
    assert_finds(&project, "missing-asset", "game.toml:5", &["is damaged"]);
    project.write("checks.toml", "[checks]\nmissing-asset = 'warn'");
    assert!(has_red_mark(&image(&project)));

    let lettered =
        windowed("").with("art/a.svg", r#"<svg viewBox="0 0 9 9"><text>Hi</text></svg>"#);
    assert_finds(&lettered, "missing-asset", "game.toml:4", &["art/a.svg", "paths"]);
}

#[test]
fn a_picture_of_too_many_pixels_is_refused_by_its_header() {
    let mut jpeg = flat(9, ImageFormat::Jpeg);
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&[0x27, 0x10, 0x27, 0x10]);
    assert_finds(
        &windowed("").with("art/a.jpg", jpeg),
        "limit",
        "game.toml:4",
        &["10000 x 10000", "50 million"],
    );
}

#[test]
fn art_below_200_dpi_is_low_resolution() {
    let sized =
        |side| windowed("").with("art/a.png", encoded(RgbImage::new(side, side), ImageFormat::Png));
    assert_clean(&sized(134));
    assert_finds(&sized(100), "low-resolution", "game.toml:4", &["150 dpi", "200 x 200"]);
}

#[test]
fn the_art_still_missing_is_listed_with_where_to_put_it() {
    let project = windowed("upgrade = {}\n[card.b]\n[card.c]\nname = 'Sea'\nart = 'gone.png'")
        .with("art/b.png", flat(9, ImageFormat::Png));
    let listed = project.succeed("art");
    let lines: Vec<_> = listed.lines().collect();
    assert_eq!(
        lines[..2],
        ["card.a  art/card/a.png  100 x 200  A", "card.c  gone.png        100 x 200  Sea"]
    );
    assert!(lines[2].starts_with("2 pictures missing"), "{listed}");

    for path in ["art/card/a.png", "gone.png"] {
        project.write(path, flat(9, ImageFormat::Png));
    }
    assert!(project.succeed("art").starts_with("no art is missing"));
}

#[test]
fn validate_finds_a_picture_that_is_cut_short() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        let (path, art) = (format!("art/jab.{}", format.extensions_str()[0]), flat(9, format));
        let project = Project::new("[card.jab]").with(&path, &art[..art.len() - 9]);
        assert_eq!(project.codes(""), ["missing-asset"], "{format:?}");
    }
}
