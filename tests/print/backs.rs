//! Every back behind its own front, however the paper is turned.

use super::measure::{PdfPage, assert_close, colors, pages};
use crate::project::{Outcome, Project};
use crate::swatch::{self, back, card, front};

/// Runs `print` with saved offsets kept inside the project.
fn print(project: &Project, options: &str) -> Outcome {
    let mut command = project.command(&format!("print {options}"));
    Outcome::of(command.env("CARDC_CONFIG_DIR", project.path(".config")))
}

fn printed(project: &Project, options: &str) -> Vec<PdfPage> {
    let outcome = print(project, options);
    assert_eq!(outcome.code, 0, "{outcome:?}");
    pages(project, if options.contains("--calibrate") { "calibration" } else { "all" })
}

#[test]
fn two_sided_backs_meet_their_fronts() {
    // A full page, a part-filled one, and one of another size.
    let project = swatch::game(11);
    project.edit("cards.toml", "[card.c003]", "[card.c003]\nlook.size = 'mini-euro'");
    for paper in ["a4", "letter", "a4 --bleed", "letter --bleed"] {
        for edge in ["long", "short"] {
            let pages = printed(&project, &format!("--backs {edge}-edge --paper {paper}"));
            assert_eq!(pages.iter().map(|page| page.sides.len()).sum::<usize>(), 22);
            for [fronts, backs] in pages.as_chunks().0 {
                assert_close(&fronts.size, &backs.size);
                let [width, height] = fronts.size;
                let hinge_is_upright = (edge == "long") == (height > width);
                for side in &fronts.sides {
                    let behind =
                        backs.sides.iter().find(|it| it.color == back(side.color[0])).unwrap();
                    let [x, y, w, h] = side.trim;
                    let expected = if hinge_is_upright {
                        [width - x - w, y, w, h]
                    } else {
                        [x, height - y - h, w, h]
                    };
                    assert_close(&behind.trim, &expected);
                    assert_eq!(behind.upright, hinge_is_upright);
                }
            }
        }
    }
}

#[test]
fn folded_backs_mirror_their_fronts_about_the_fold() {
    let project = swatch::game(5);
    let pages = printed(&project, "--backs fold");
    assert_eq!(pages.iter().map(|page| page.sides.len()).collect::<Vec<_>>(), [8, 2]);
    for page in &pages {
        let (fronts, backs) = page.sides.split_at(page.sides.len() / 2);
        for (side, behind) in fronts.iter().zip(backs) {
            let [x, y, w, h] = side.trim;
            assert_close(&behind.trim, &[x, page.size[1] - y - h, w, h]);
            assert_eq!(
                (behind.color, behind.upright, side.upright),
                (back(side.color[0]), false, true)
            );
        }
        assert!(page.lines.iter().any(|line| line.iter().all(|end| (end[1] - 105.0).abs() < 0.01)));
    }
}

#[test]
fn a_deck_has_its_own_back() {
    let project = swatch::with_cards(
        card(0) + "[deck.duel]\ncards = { c000 = 1 }\nlook.back.accent = '#0700c8'",
    );
    printed(&project, "--backs long-edge");
    assert_eq!(colors(&project, "duel"), [front(0), back(7)]);
    assert_ne!(colors(&project, "all")[1], back(7));
}

#[test]
fn the_reference_sheet_comes_after_the_last_back() {
    let pages = printed(&swatch::game(10), "--backs long-edge --reference");
    assert_eq!(pages.iter().map(|page| page.sides.len()).collect::<Vec<_>>(), [9, 9, 1, 1, 0]);
}

#[test]
fn an_offset_moves_only_the_backs_and_lasts_only_if_saved() {
    let project = swatch::game(1);
    let corners = |options: &str| -> Vec<f32> {
        printed(&project, options)
            .iter()
            .flat_map(|page| page.sides[0].trim[..2].to_vec())
            .collect()
    };
    let (still, moved) = ([9.75, 15.15, 136.75, 15.15], [9.75, 15.15, 135.25, 17.15]);
    assert_close(&corners("--backs long-edge --offset -1.5,2"), &moved);
    assert_close(&corners("--backs long-edge"), &still);

    let others = || [corners("--backs short-edge"), corners("--backs long-edge --bleed")];
    let before = others();
    printed(&project, "--calibrate --offset -1.5,2 --save-offset");
    assert!(
        project.text(".config/printer.toml").ends_with("[long-edge]\nportrait = [-1.5, 2.0]\n")
    );
    assert_close(&corners("--backs long-edge"), &moved);
    assert_close(&corners("--backs long-edge --offset 0,0"), &still);
    assert_eq!(others(), before);
}

#[test]
fn a_damaged_printer_file_is_named() {
    let project = swatch::game(1).with(".config/printer.toml", "[long-edge]\nportrait = [150, 0]");
    let Outcome { code, stderr, .. } = print(&project, "--backs long-edge");
    assert!(code == 2 && stderr.contains("printer.toml: an offset is at most 20 mm"), "{stderr}");
    assert_eq!(print(&project, "").code, 0);
}

#[test]
fn the_calibration_ladders_step_half_a_millimetre_from_the_cross() {
    let project = swatch::game(1);
    for (options, centre) in [("", [105.0, 148.5]), ("--bleed --paper letter", [139.7, 107.95])] {
        let pages = printed(&project, &format!("--calibrate {options}"));
        assert_eq!((pages.len(), project.files("out/swatch/print").len()), (2, 1));
        for axis in [0, 1] {
            let from_centre = |page: &PdfPage| -> Vec<f32> {
                let straight =
                    page.lines.iter().filter(|[from, to]| (from[axis] - to[axis]).abs() < 0.001);
                straight.map(|line| line[0][axis] - centre[axis]).collect()
            };
            assert_close(&from_centre(&pages[0])[..1], &[0.0]);
            let steps: Vec<f32> = (-10..=10).map(|step: i8| f32::from(step) / 2.0).collect();
            assert_close(&from_centre(&pages[1]), &steps);
        }
    }
}
