//! Where the fronts and the marks lie on the page.

use super::measure::{PdfPage, assert_close, pages};
use crate::swatch::{self, card, front};

const A4: [f32; 2] = [210.0, 297.0];
const LETTER: [f32; 2] = [215.9, 279.4];

fn cards_a_page(pages: &[PdfPage]) -> Vec<usize> {
    pages.iter().map(|page| page.sides.len()).collect()
}

#[test]
fn nine_poker_cards_touch_in_the_middle_of_either_paper() {
    let project = swatch::game(9);
    for (paper, size, [left, top]) in [("a4", A4, [9.75, 15.15]), ("letter", LETTER, [12.7, 6.35])]
    {
        project.succeed(&format!("print --paper {paper}"));
        let pages = pages(&project, "all");
        assert_eq!(cards_a_page(&pages), [9]);
        assert_close(&pages[0].size, &size);
        for (side, n) in pages[0].sides.iter().zip(0..) {
            let trim = [left + 63.5 * f32::from(n % 3), top + 88.9 * f32::from(n / 3), 63.5, 88.9];
            assert_close(&side.trim, &trim);
            assert_close(&side.shown, &trim);
            assert_eq!((side.color, side.upright), (front(n), true));
        }
    }
}

#[test]
fn no_page_is_blank_and_no_card_is_lost() {
    for (cards, expected) in [(1, &[1][..]), (8, &[8]), (9, &[9]), (10, &[9, 1]), (18, &[9, 9])] {
        let project = swatch::game(cards).with("spare.toml", "[card.a_spare]\ncopies = 0");
        project.succeed("print");
        assert_eq!(cards_a_page(&pages(&project, "all")), expected);
    }
}

#[test]
fn no_cards_give_no_pdf() {
    let project = swatch::game(1);
    project.succeed("print");
    project.write("cards.toml", "[card.spare]\ncopies = 0\n[deck.empty]\ncards = { spare = 0 }");
    assert!(project.succeed("print --backs long-edge").contains("nothing to print"));
    assert!(project.files("out").is_empty());
}

#[test]
fn with_bleed_a4_takes_eight_and_letter_six_on_their_sides() {
    let project = swatch::game(8);
    for (paper, [width, height], expected) in [("a4", A4, &[8][..]), ("letter", LETTER, &[6, 2])] {
        project.succeed(&format!("print --bleed --paper {paper}"));
        let pages = pages(&project, "all");
        assert_eq!(cards_a_page(&pages), expected);
        assert_close(&pages[0].size, &[height, width]);
        let ([x, y, ..], next) = (pages[0].sides[0].trim, pages[0].sides[1]);
        assert_close(&next.trim, &[x + 69.85, y, 63.5, 88.9]);
        assert_close(&next.shown, &[x + 66.675, y - 3.175, 69.85, 95.25]);
    }
}

#[test]
fn each_size_is_true_and_has_pages_of_its_own() {
    let sizes = [
        ("size = 'poker'", [63.5, 88.9]),
        ("size = 'euro-poker'", [63.0, 88.0]),
        ("size = 'bridge'", [57.15, 88.9]),
        ("size = 'tarot'", [70.0, 120.0]),
        ("size = 'mini-us'", [41.0, 63.0]),
        ("size = 'mini-euro'", [44.0, 68.0]),
        ("size = '55.5 x 70 mm'", [55.5, 70.0]),
        ("size = '90 x 60 mm'", [90.0, 60.0]),
    ];
    let cards = sizes
        .iter()
        .chain(&sizes)
        .zip(0..)
        .map(|((look, _), n)| format!("{}look.{look}\n", card(n)));
    let project = swatch::with_cards(cards.collect());
    project.succeed("print");
    let pages = pages(&project, "all");
    assert_eq!(cards_a_page(&pages), [2; 8]);
    for (page, (_, size)) in pages.iter().zip(sizes) {
        page.sides.iter().for_each(|side| assert_close(&side.trim[2..], &size));
    }
}

/// Whether a line along `axis`'s cut at `at` reaches the stretch from `from` to `to`.
fn has_line(page: &PdfPage, axis: usize, at: f32, [from, to]: [f32; 2]) -> bool {
    let on_cut =
        page.lines.iter().filter(|line| line.iter().all(|end| (end[axis] - at).abs() < 0.01));
    on_cut
        .map(|line| line.map(|end| end[1 - axis]))
        .any(|[start, end]| start <= from + 0.01 && end >= to - 0.01)
}

#[test]
fn every_corner_is_marked_and_no_mark_nears_the_papers_edge() {
    let project = swatch::game(9);
    for options in ["--paper a4", "--paper letter", "--bleed", "--bleed --paper letter"] {
        project.succeed(&format!("print {options}"));
        let page = &pages(&project, "all")[0];
        // A mark lies within a touching card's corner, and outside one that has bleed.
        let step = if options.contains("bleed") { -1.0 } else { 1.0 };
        for [x, y, width, height] in page.sides.iter().map(|side| side.trim) {
            for along in [y + step, y + height - step] {
                assert!(
                    [x, x + width].iter().all(|&cut| has_line(page, 0, cut, [along; 2])),
                    "{options}"
                );
            }
            for along in [x + step, x + width - step] {
                assert!(
                    [y, y + height].iter().all(|&cut| has_line(page, 1, cut, [along; 2])),
                    "{options}"
                );
            }
        }
        let prints = |end: &[f32; 2]| {
            (0..2).all(|axis| end[axis] > 6.34 && end[axis] < page.size[axis] - 6.34)
        };
        assert!(page.lines.as_flattened().iter().all(prints), "{options}");
    }
}

#[test]
fn cut_lines_run_the_whole_way_or_not_at_all() {
    let project = swatch::game(9);
    project.succeed("print --cut lines");
    let page = &pages(&project, "all")[0];
    for n in [0.0, 1.0, 2.0, 3.0] {
        assert!(
            has_line(page, 0, 9.75 + 63.5 * n, [12.0, 285.0])
                && has_line(page, 1, 15.15 + 88.9 * n, [7.0, 203.0])
        );
    }
    project.succeed("print --cut none");
    assert!(pages(&project, "all")[0].lines.as_flattened().iter().all(|end| end[1] > 285.0));
}

#[test]
fn the_ruler_is_true() {
    let project = swatch::game(1);
    for (paper, length) in [("a4", 100.0), ("letter", 101.6)] {
        project.succeed(&format!("print --cut none --paper {paper}"));
        let lines = pages(&project, "all").remove(0).lines;
        let longest = lines
            .iter()
            .map(|[from, to]| (to[0] - from[0]).hypot(to[1] - from[1]))
            .fold(0.0, f32::max);
        assert_close(&[longest], &[length]);
    }
}

#[test]
fn a_shop_gets_one_side_a_page_with_its_boxes() {
    let project = swatch::game(2);
    project.succeed("print --shop --backs short-edge");
    let pages = pages(&project, "all");
    let sides: Vec<_> =
        pages.iter().flat_map(|page| &page.sides).map(|side| (side.color, side.upright)).collect();
    assert_eq!(
        sides,
        [front(0), swatch::back(0), front(1), swatch::back(1)].map(|color| (color, true))
    );
    for page in &pages {
        assert_close(&page.trim_box.unwrap(), &[3.175, 3.175, 63.5, 88.9]);
        assert_close(&page.sides[0].trim, &page.trim_box.unwrap());
        assert_close(&page.bleed_box.unwrap(), &[0.0, 0.0, 69.85, 95.25]);
        assert_close(&page.sides[0].shown, &page.bleed_box.unwrap());
        assert!(page.lines.is_empty());
    }
}
