//! What frames do to text and art beyond placing them, and the art that drawing programs save.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::{ImageFormat, RgbImage};

use super::drawn::extent;
use super::{assert_finds, drawn_by, image};
use crate::swatch::{encoded, halves};

const BLACK: [u8; 3] = [0; 3];

fn drawn(body: &str) -> RgbImage {
    image(&drawn_by(body, "").with("art/a.png", encoded(halves(), ImageFormat::Png)))
}

#[test]
fn a_call_is_moved_turned_and_clipped_by_its_groups() {
    let turned = drawn(
        "<g transform='translate(400 100) rotate(90)'>{{ art(entry.art, 0, 0, 400, 300) }}</g>",
    );
    assert_eq!([150, 450].map(|y| turned.get_pixel(250, y).0), [[255, 0, 0], [0, 0, 255]]);
    let upright = drawn("{{ text('IIIIIIII', 100, 400, 500, 99, size=60, angle=90) }}");
    let [left, top, right, bottom] = extent(&upright, BLACK).unwrap();
    assert!(bottom - top > 2 * (right - left));
}

#[test]
fn a_shape_blends_with_the_art_under_it() {
    let image = drawn(
        "{{ art(entry.art, 0, 0, 400, 300) }}<rect width='400' height='300' fill='#80ff00' style='mix-blend-mode:multiply'/>",
    );
    assert_eq!([100, 300].map(|x| image.get_pixel(x, 100).0), [[128, 0, 0], BLACK]);
}

#[test]
fn an_outline_surrounds_its_letters_and_a_shadow_falls_beside_them() {
    let image = drawn(
        "{{ text('I', 200, 200, 300, 300, size=200, outline=8, outline_color='red', shadow=[60, 0, 0], shadow_color='blue') }}",
    );
    let [letter, outline, shadow] =
        [BLACK, [255, 0, 0], [0, 0, 255]].map(|color| extent(&image, color).unwrap());
    assert!(
        (7..=9).contains(&(letter[1] - outline[1])) && shadow[2] == outline[2] + 60,
        "{letter:?} {outline:?} {shadow:?}"
    );
}

#[test]
fn text_follows_a_path_and_keeps_out_of_what_it_avoids() {
    let bent =
        drawn("{{ text('HHHHHHHHHH', path='M100 600Q375 0 650 600', size=90, align='center') }}");
    let [_, top, _, bottom] = extent(&bent, BLACK).unwrap();
    assert!(bottom - top > 200);
    let flowed =
        drawn("{{ text('word ' * 30, 50, 50, 600, 900, size=50, avoid=[[350, 50, 300, 300]]) }}");
    assert!(flowed.enumerate_pixels().all(|(x, y, it)| x < 350 || y > 350 || it.0 == [255; 3]));
    assert!(extent(&flowed, BLACK).unwrap()[2] > 500);
}

#[test]
fn a_word_that_breaks_gets_its_hyphen() {
    let set = |words: &str, more: &str| {
        drawn(&format!("{{{{ text('{words}', 50, 50, 230, 400, size=60{more}) }}}}"))
    };
    let first_line_ends = |image: RgbImage| {
        extent(&image::imageops::crop_imm(&image, 0, 0, 750, 125).to_image(), BLACK).unwrap()[2]
    };
    let (typed, bare) =
        (first_line_ends(set("under-\nworld", "")), first_line_ends(set("under\nworld", "")));
    for broken in [set("under\u{ad}world", ""), set("underworld", ", hyphenate=true")] {
        assert!(first_line_ends(broken).abs_diff(typed) < 4 && typed > bare + 15);
    }
}

#[test]
fn svg_art_has_the_colours_and_pictures_that_a_browser_shows() {
    let jpeg = STANDARD
        .encode(encoded(RgbImage::from_pixel(400, 300, [255, 0, 0].into()), ImageFormat::Jpeg));
    for shape in [
        "<rect width='4' height='3' fill='color(display-p3 1 0 0)'/>",
        "<style>:root { --c: red }</style><rect width='4' height='3' fill='var(--c)'/>",
        "<rect width='4' height='3' color='red' fill='currentColor'/>",
        &format!("<image width='4' height='3' href='data:image/png;base64,{jpeg}'/>"),
        "<image width='4' height='3' href='my%20pic.png'/>",
    ] {
        let project = drawn_by("{{ art(entry.art, 0, 0, 400, 300) }}", "")
            .with(
                "art/a.svg",
                format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 4 3'>{shape}</svg>"),
            )
            .with("art/my pic.png", encoded(halves(), ImageFormat::Png));
        let [red, green, blue] = image(&project).get_pixel(100, 100).0;
        assert!(red > 250 && green < 5 && blue < 5, "{shape}");
    }
}

#[test]
fn a_small_picture_in_a_template_is_reported() {
    let project = drawn_by("<image href='frame.png' width='750' height='1050'/>", "");
    let project = project.with("templates/mine/frame.png", encoded(halves(), ImageFormat::Png));
    assert_finds(&project, "low-resolution", "templates/mine/front.svg:2", &["frame.png"]);
}

#[test]
fn a_jpeg_in_cmyk_is_read_through_its_profile() {
    // The fixture is solid cyan, as Adobe's programs save it, and the shipped profile is put into it here.
    let read = |path| std::fs::read(crate::project::repository(path)).unwrap();
    let (plain, profile) =
        (read("tests/fixtures/cyan.jpg"), read("templates/press/ISOcoated_v2_300_bas.icc"));
    let (mut jpeg, pieces) = (plain[..2].to_vec(), profile.chunks(60_000));
    for (piece, number) in pieces.clone().zip(1..) {
        let length = (piece.len() as u16 + 16).to_be_bytes();
        jpeg.extend(
            [&[0xff, 0xe2], &length, &b"ICC_PROFILE\0"[..], &[number, pieces.len() as u8], piece]
                .concat(),
        );
    }
    jpeg.extend(&plain[2..]);
    let image =
        image(&drawn_by("{{ art(entry.art, 50, 50, 16, 16) }}", "").with("art/a.jpg", jpeg));
    // Little CMS gives this; with no profile, it would be 0, 255, 255.
    let pixel = image.get_pixel(58, 58).0;
    assert!(
        pixel.iter().zip([0, 158, 232]).all(|(found, expected)| found.abs_diff(expected) < 10),
        "{pixel:?}"
    );
}
