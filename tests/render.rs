//! `cardc render`: single images.

mod sheets;
mod tabletop;

use std::io::Cursor;

use image::ImageFormat;

use crate::project::{Outcome, Project};
use crate::swatch::{self, back, card, front, open};

const CORNER: [u8; 3] = [255, 255, 0];

#[test]
fn every_face_gets_an_image_at_trim_size() {
    let project =
        swatch::with_cards(card(1) + "copies = 0\n[card.con]\n[relic.charm]\n[status.soaked]");
    assert!(project.succeed("render").starts_with("drew 3 faces: "));
    assert_eq!(
        project.files("out/swatch/images"),
        ["print/card/c001.png", "print/card/con-.png", "print/relic/charm.png"]
    );
    let image = open(&project, "out/swatch/images/print/card/c001.png");
    assert_eq!(
        [(39, 39), (40, 39), (749, 1049)].map(|(x, y)| image.get_pixel(x, y).0),
        [CORNER, front(1), front(1)]
    );
    assert!(image.pixels().any(|pixel| pixel.0 == [255; 3]), "the name is not drawn");
}

#[test]
fn each_preset_has_its_size_and_dpi() {
    let project = swatch::game(1);
    project.succeed("render --preset print --preset web,inspect,tgc,mpc");
    for (preset, size, per_metre) in [
        ("print", (750, 1050), 11811),
        ("web", (420, 588), 6614),
        ("inspect", (630, 882), 9921),
        ("tgc", (825, 1125), 11811),
        ("mpc", (822, 1122), 11811),
    ] {
        let file = project.bytes(&format!("out/swatch/images/{preset}/card/c000.png"));
        let reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        let (info, density) = (reader.info(), reader.info().pixel_dims.unwrap());
        assert_eq!(
            (info.size(), info.color_type, info.srgb.is_some()),
            (size, png::ColorType::Rgb, true)
        );
        assert_eq!(
            (density.xppu, density.yppu, density.unit),
            (per_metre, per_metre, png::Unit::Meter)
        );
    }
}

#[test]
fn bleed_is_what_the_template_paints_beyond_the_trim() {
    let project = swatch::game(1);
    project.succeed("render --preset tgc,mpc");
    // The corner square runs from 20 outside the trim to 40 inside it.
    let (tgc, mpc) = (
        open(&project, "out/swatch/images/tgc/card/c000.png"),
        open(&project, "out/swatch/images/mpc/card/c000.png"),
    );
    assert_eq!(
        [15, 16, 75, 76].map(|x| mpc.get_pixel(x, 30).0),
        [front(0), CORNER, CORNER, front(0)]
    );
    assert_eq!(
        [16, 18, 76, 78].map(|x| tgc.get_pixel(x, 30).0),
        [front(0), CORNER, CORNER, front(0)]
    );
    assert!((120..136).contains(&tgc.get_pixel(17, 30).0[0]), "the half pixel of 37.5 is lost");
}

#[test]
fn other_sizes_keep_their_dpi() {
    let project =
        swatch::with_cards(card(0) + "look.size = 'tarot'\n" + &card(1) + "look.landscape = true");
    project.succeed("render");
    let size = |id| open(&project, &format!("out/swatch/images/print/card/{id}.png")).dimensions();
    assert_eq!([size("c000"), size("c001")], [(827, 1417), (1050, 750)]);
}

#[test]
fn webp_is_lossless_and_jpeg_has_its_dpi() {
    let project = swatch::game(1);
    for format in ["png", "webp", "jpeg"] {
        project.succeed(&format!("render --preset web --format {format}"));
    }
    let path = |ending| format!("out/swatch/images/web/card/c000.{ending}");
    assert_eq!(image::guess_format(&project.bytes(&path("webp"))).unwrap(), ImageFormat::WebP);
    assert!(open(&project, &path("webp")) == open(&project, &path("png")));
    assert_eq!(project.bytes(&path("jpg"))[6..18], *b"JFIF\0\x01\x02\x01\0\xa8\0\xa8");
    assert!(open(&project, &path("jpg")).get_pixel(200, 300).0[1].abs_diff(100) < 3);
}

#[test]
fn a_run_removes_only_the_stale_images_of_what_it_draws() {
    let project = swatch::game(2);
    project.succeed("render --preset web,inspect");
    project.write("cards.toml", card(0) + &card(2));
    project.succeed("render --preset web --only card.c002");
    assert_eq!(project.files("out/swatch/images/web/card"), ["c000.png", "c001.png", "c002.png"]);
    project.succeed("render --preset web");
    assert_eq!(project.files("out/swatch/images/web/card"), ["c000.png", "c002.png"]);
    assert_eq!(project.files("out/swatch/images/inspect/card"), ["c000.png", "c001.png"]);
}

#[test]
fn changed_art_is_drawn_anew() {
    let project =
        swatch::game(1).with("art/c000.png", swatch::encoded(swatch::halves(), ImageFormat::Png));
    let left = || {
        project.succeed("render --preset web");
        open(&project, "out/swatch/images/web/card/c000.png").get_pixel(50, 100).0
    };
    assert_eq!(left(), [255, 0, 0]);
    project.write(
        "art/c000.png",
        swatch::encoded(image::imageops::flip_horizontal(&swatch::halves()), ImageFormat::Png),
    );
    assert_eq!(left(), [0, 0, 255]);
}

#[test]
fn a_proof_shows_the_trim_and_the_safe_zone_and_is_kept_apart() {
    let project = swatch::game(1);
    project.succeed("render --proof --preset print,mpc");
    assert_eq!(
        project.files("out/swatch"),
        ["proofs/mpc/card/c000.png", "proofs/print/card/c000.png"]
    );
    for (preset, width, trim, safe) in [("print", 825, 37, 75), ("mpc", 822, 36, 72)] {
        let proof = open(&project, &format!("out/swatch/proofs/{preset}/card/c000.png"));
        let marked = |x: u32| (500..548).filter(|&y| proof.get_pixel(x, y).0 != front(0)).count();
        assert_eq!(proof.width(), width);
        assert_eq!([trim, trim + 1, safe - 2, safe, safe + 1].map(marked), [48, 0, 0, 24, 0]);
        assert_ne!(proof.get_pixel(trim, 500), proof.get_pixel(5, 500));
    }
}

#[test]
fn each_different_back_is_drawn_once() {
    let rest = "look.back.accent = '#0200c8'\n[card.plain]\n[deck.duel]\ncards = { plain = 2 }\nlook.back.accent = '#0700c8'";
    let project = swatch::with_cards(card(1) + &card(2) + rest);
    project.succeed("render --backs --preset web");
    assert_eq!(
        project.files("out/swatch/backs/web"),
        ["card-c002.png", "card.png", "deck-duel.png"]
    );
    let color =
        |name| open(&project, &format!("out/swatch/backs/web/{name}.png")).get_pixel(9, 9).0;
    assert_eq!(["card", "card-c002", "deck-duel"].map(color), [[0; 3], back(2), back(7)]);
}

#[test]
fn the_bytes_depend_on_neither_threads_nor_neighbours() {
    let drawn = |threads: &str, options: &str| {
        let project = Project::skirmish();
        let mut command = project.command(&format!("render --preset web {options}"));
        assert_eq!(Outcome::of(command.env("RAYON_NUM_THREADS", threads)).code, 0);
        let files = project.files("out");
        files
            .into_iter()
            .map(|file| (project.bytes(&format!("out/{file}")), file))
            .collect::<Vec<_>>()
    };
    let all = drawn("1", "--sheets");
    assert!(all == drawn("5", "--sheets"));
    assert!(all.contains(&drawn("2", "--only relic.buckler")[0]));
}

#[test]
fn a_fault_that_only_drawing_finds_writes_nothing() {
    let sides =
        [("front", ["render", "print"]), ("back", ["render --backs", "print --backs long-edge"])];
    for (side, commands) in sides {
        let project = swatch::game(1);
        let damaged = r#"<image href="data:image/png;base64,AAAA" width="9" height="9"/></svg>"#;
        project.edit(&format!("templates/swatch/{side}.svg"), "</svg>", damaged);
        for command in commands {
            let said = swatch::refusal(&project, command, 1);
            assert!(said.contains(&format!("{side}.svg` is not a PNG")), "{said}");
            assert_eq!(project.files("out"), [""; 0]);
        }
    }
}
