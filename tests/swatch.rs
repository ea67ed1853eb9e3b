//! A game of numbered cards in flat colours, for the tests of `render` and `print`.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage};

use crate::project::Project;

/// Cards `c000`, `c001`... each with a front and a back of its own colour.
pub fn game(cards: u8) -> Project {
    let backed = |n| format!("{}look.back.accent = \"{}\"\n", card(n), hex(back(n)));
    with_cards((0..cards).map(backed).collect())
}

pub fn with_cards(toml: String) -> Project {
    Project::copy_of("tests/fixtures/swatch").with("cards.toml", toml)
}

/// The TOML of card `n`, which more keys may follow.
pub fn card(n: u8) -> String {
    format!("[card.c{n:03}]\nlook.accent = \"{}\"\n", hex(front(n)))
}

pub fn front(n: u8) -> [u8; 3] {
    [n, 100, 0]
}

pub fn back(n: u8) -> [u8; 3] {
    [n, 0, 200]
}

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Red on the left and blue on the right, and large enough to print.
pub fn halves() -> RgbImage {
    RgbImage::from_fn(400, 300, |x, _| Rgb(if x < 200 { [255, 0, 0] } else { [0, 0, 255] }))
}

pub fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn open(project: &Project, path: &str) -> RgbImage {
    image::load_from_memory(&project.bytes(path)).unwrap().into_rgb8()
}

/// Runs a command that must fail with `code`, and returns all that it printed.
#[track_caller]
pub fn refusal(project: &Project, arguments: &str, code: i32) -> String {
    let outcome = project.run(arguments);
    assert_eq!(outcome.code, code, "{outcome:?}");
    outcome.stdout + &outcome.stderr
}
