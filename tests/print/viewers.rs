//! The PDFs as other programs read them.

use std::process::Command;

use image::codecs::jpeg::JpegEncoder;
use image::{
    GenericImageView, ImageBuffer, ImageEncoder, ImageFormat, Luma, Rgb, RgbImage, Rgba, imageops,
};

use crate::project::{Outcome, Project};
use crate::swatch::{self, card, encoded};

pub fn tool(project: &Project, program: &str, arguments: &str) -> String {
    let outcome =
        Outcome::of(Command::new(program).args(arguments.split(' ')).current_dir(project.path("")));
    assert!(outcome.code == 0 && outcome.stderr.is_empty(), "{program}: {outcome:?}");
    outcome.stdout
}

fn text(project: &Project, file: &str) -> String {
    tool(project, "pdftotext", &format!("-raw out/{file} -"))
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
#[ignore = "needs qpdf"]
fn every_layout_passes_qpdf() {
    let project =
        Project::skirmish().with("art/jab.png", encoded(swatch::halves(), ImageFormat::Png));
    for (options, file) in [
        ("--reference", "all"),
        ("--full-color --bleed --backs fold", "all"),
        ("--shop --backs long-edge", "all"),
        ("--shop --cmyk --pdfx x-4 --crop-marks", "all"),
        ("--calibrate --offset 1,1", "calibration"),
    ] {
        project.succeed(&format!("print {options}"));
        let said = tool(&project, "qpdf", &format!("--check out/skirmish/print/{file}.pdf"));
        assert!(said.contains("No syntax or stream encoding errors"), "{said}");
    }
}

#[test]
#[ignore = "needs poppler-utils"]
fn fonts_are_embedded_subsets_and_the_text_can_be_read_back() {
    let project = Project::skirmish();
    project.succeed("print");
    let fonts = tool(&project, "pdffonts", "out/skirmish/print/all.pdf");
    assert!(
        fonts.lines().count() > 2
            && fonts.lines().skip(2).all(|font| font.contains(" yes yes yes ")),
        "{fonts}"
    );
    let text = text(&project, "skirmish/print/all.pdf");
    for words in [
        "Deal 6 damage.",
        "At the start of a fight, gain 4 Armor.",
        "Skirmish 0.1.0 · All cards",
        "Page 1 of 1",
        "100 mm at actual size",
    ] {
        assert!(text.contains(words), "{words}: {text}");
    }
}

#[test]
#[ignore = "needs poppler-utils"]
fn the_reference_sheet_lists_the_deck_and_only_the_terms_that_it_names() {
    let terms = "[status.soaked]\ncap = 4\nreminder = 'Wet through.'\n[status.parched]\nreminder = 'Dry.'\n";
    let deck = "[deck.duel]\nname = 'The Duel'\ncards = { c000 = 3 }";
    let project = swatch::with_cards(format!("{}rules = 'Get Soaked.'\n{terms}{deck}", card(0)));
    project.succeed("print --deck duel --reference");
    let text = text(&project, "swatch/print/duel.pdf");
    for words in
        ["Swatch 1.2.3 · The Duel", "Card (3) 3 × C000", "Soaked up to 4 stacks Wet through."]
    {
        assert!(text.contains(words), "{words}: {text}");
    }
    assert!(!text.contains("Parched"));
}

#[test]
#[ignore = "needs poppler-utils"]
fn a_long_reference_flows_onto_more_pages_and_a_long_name_is_cut_short() {
    let project = swatch::game(120).with(
        "decks.toml",
        format!("[deck.long]\nname = '{}'\ncards = {{ c000 = 1 }}", "Word ".repeat(80)),
    );
    project.succeed("print --reference");
    let all = text(&project, "swatch/print/all.pdf");
    assert!(
        all.contains("Reference 2 of 2") && (0..120).all(|n| all.contains(&format!("1 × C{n:03}")))
    );
    assert!(text(&project, "swatch/print/long.pdf").contains("… Page 1 of 2"));
}

/// The first page of `all.pdf` at 300 dpi, cut into its nine cards. On Letter they lie on whole pixels.
fn cut_out(project: &Project, game: &str) -> Vec<RgbImage> {
    project.succeed("print --full-color --paper letter --cut none");
    tool(
        project,
        "pdftoppm",
        &format!("-r 300 -png -singlefile out/{game}/print/all.pdf out/page"),
    );
    let page = swatch::open(project, "out/page.png");
    (0..9).map(|n| page.view(150 + n % 3 * 750, 75 + n / 3 * 1050, 750, 1050).to_image()).collect()
}

/// The largest difference between the two, once each is too coarse to show how edges are smoothed.
fn difference(a: &RgbImage, b: &RgbImage) -> u8 {
    let [a, b] = [a, b].map(|image| imageops::thumbnail(image, 30, 42));
    a.iter().zip(b.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

#[test]
#[ignore = "needs poppler-utils"]
fn a_full_colour_page_matches_the_images() {
    let project =
        Project::skirmish().with("art/jab.png", encoded(swatch::halves(), ImageFormat::Png));
    project.succeed("render --only card");
    let images = project.files("out/skirmish/images/print/card");
    let open =
        |file: &String| swatch::open(&project, &format!("out/skirmish/images/print/card/{file}"));
    let printed = cut_out(&project, "skirmish");
    for (file, printed) in images.iter().zip(&printed) {
        assert!(
            difference(&open(file), printed) < 24,
            "{file}: {}",
            difference(&open(file), printed)
        );
    }
    assert!(difference(&open(&images[0]), &printed[1]) > 48);
}

#[test]
#[ignore = "needs poppler-utils"]
fn awkward_art_is_the_same_in_the_pdf_as_in_the_images() {
    let mut turned = Vec::new();
    let mut encoder = JpegEncoder::new(&mut turned);
    let turn_right = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    encoder.set_exif_metadata(turn_right.to_vec()).unwrap();
    encoder.encode_image(&swatch::halves()).unwrap();
    let project = swatch::game(5)
        .with("art/c000.jpg", turned)
        .with("art/c001.png", encoded(ImageBuffer::from_pixel(200, 150, Luma([200u8])), ImageFormat::Png))
        .with("art/c002.png", encoded(ImageBuffer::from_pixel(200, 150, Rgb([0u16, 9000, 60000])), ImageFormat::Png))
        .with("art/c003.webp", encoded(ImageBuffer::from_pixel(200, 150, Rgba([255u8, 0, 0, 128])), ImageFormat::WebP))
        .with("art/c004.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><circle r="4" fill="red"/></svg>"#);
    project.succeed("render");
    for (printed, n) in cut_out(&project, "swatch").iter().zip(0..5) {
        let image = swatch::open(&project, &format!("out/swatch/images/print/card/c00{n}.png"));
        assert_ne!(image.get_pixel(120, 180).0, swatch::front(n));
        assert!(difference(&image, printed) < 24, "card {n}: {}", difference(&image, printed));
    }
}

#[test]
#[ignore = "needs poppler-utils"]
fn a_bleed_wider_than_the_template_paints_has_no_gap() {
    let project = swatch::game(1);
    for options in ["", "--cmyk"] {
        project.succeed(&format!("print --shop --bleed=6 {options}"));
        tool(&project, "pdftoppm", "-r 100 -png -singlefile out/swatch/print/all.pdf out/page");
        let page = swatch::open(&project, "out/page.png");
        let is_green = |x, y| page.get_pixel(x, y).0[0] < 80;
        assert!(
            (1..page.width() - 1).all(|x| is_green(x, 200) && is_green(x, page.height() - 3)),
            "{options}"
        );
    }
}

#[test]
#[ignore = "needs pdftotext"]
fn the_margins_are_in_the_language_of_the_cards() {
    let project = Project::copy_of("content/blind");
    project.succeed("print --lang de --only card --backs long-edge --out out");
    let text = text(&project, "print/selection.pdf");
    for words in ["Auswahl", "Rückseiten · Seite 2 von", "An der langen Kante wenden."] {
        assert!(text.contains(words), "{words}: {text}");
    }
}
