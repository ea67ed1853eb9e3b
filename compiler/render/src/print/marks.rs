//! The marks and lines to cut along. None reaches the paper's edge, which would make viewers
//! shrink the page.

use cardc_layout::Rect;

use super::grid::Grid;
use super::page::{LineStyle, Point, Strokes};
use super::setup::{Cut, MM};

/// The length of a mark in the margin, where there is room for it.
const MARK: f32 = 3.5 * MM;

/// The arm of a corner cross: short enough for a corner punch to take away.
const ARM: f32 = 1.5 * MM;

/// How far a mark in the bleed keeps from the card.
const CLEARANCE: f32 = 0.8 * MM;

/// A start and an end along one axis.
type Reach = (f32, f32);

/// The guides for a sheet whose first `cards` slots are taken.
pub fn guides(grid: &Grid, cards: usize, cut: Cut) -> Vec<Strokes> {
    let trims: Vec<Rect> = (0..cards).map(|slot| grid.front(slot)).collect();
    let xs = cuts(trims.iter().flat_map(|trim| [trim.x, trim.x + trim.width]));
    let ys = cuts(trims.iter().flat_map(|trim| [trim.y, trim.y + trim.height]));
    let room = grid.room();
    let across = (room.x, room.x + room.width);
    let down = (room.y, grid.fold().unwrap_or(room.y + room.height));
    let both = |vertical: &[Reach], horizontal: &[Reach]| {
        let vertical = lines(&xs, vertical, down).map(|(x, (from, to))| [(x, from), (x, to)]);
        let horizontal = lines(&ys, horizontal, across).map(|(y, (from, to))| [(from, y), (to, y)]);
        vertical.chain(horizontal).collect::<Vec<[Point; 2]>>()
    };
    match cut {
        Cut::None => Vec::new(),
        Cut::Lines => vec![LineStyle::GREY.draw(both(&[down], &[across]))],
        Cut::Marks => vec![
            LineStyle::GREY.draw(both(&crosses(&ys, grid.bleed), &crosses(&xs, grid.bleed))),
            LineStyle::FINE.draw(both(&outside(&ys, grid.bleed), &outside(&xs, grid.bleed))),
        ],
    }
}

/// The distinct positions, in order.
fn cuts(positions: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut positions: Vec<f32> = positions.collect();
    positions.sort_by(f32::total_cmp);
    positions.dedup_by(|a, b| (*a - *b).abs() < 0.5);
    positions
}

/// Each reach along each cut, as far as it lies within `limit`.
fn lines(cuts: &[f32], reaches: &[Reach], limit: Reach) -> impl Iterator<Item = (f32, Reach)> {
    let kept = reaches.iter().map(move |reach| (reach.0.max(limit.0), reach.1.min(limit.1)));
    let kept = kept.filter(|(from, to)| to - from > 1.0);
    cuts.iter().flat_map(move |&cut| kept.clone().map(move |reach| (cut, reach)))
}

/// The marks at the corners. Letter paper has no margin to spare above and below nine cards, and
/// the first cut removes the marks in any margin, but these remain.
fn crosses(cuts: &[f32], bleed: f32) -> Vec<Reach> {
    if bleed == 0.0 {
        return cuts.iter().map(|cut| (cut - ARM, cut + ARM)).collect();
    }
    let cards = cuts.as_chunks().0.iter();
    cards
        .flat_map(|[from, to]| [(from - bleed, from - CLEARANCE), (to + CLEARANCE, to + bleed)])
        .collect()
}

/// The marks in the margin before the first cut and after the last.
fn outside(cuts: &[f32], bleed: f32) -> Vec<Reach> {
    let gap = bleed.max(ARM);
    let before = cuts.first().map(|first| (first - gap - MARK, first - gap));
    let after = cuts.last().map(|last| (last + gap, last + gap + MARK));
    before.into_iter().chain(after).collect()
}

/// How far a print shop's marks reach beyond the bleed, with the gap before them.
pub const CROP_MARGIN: f32 = 6.0 * MM;

/// Two marks at each corner, outside the bleed.
pub fn crop(trim: Rect, bleed: f32) -> Strokes {
    let (xs, ys) = ([trim.x, trim.x + trim.width], [trim.y, trim.y + trim.height]);
    let beyond = |cuts: [f32; 2]| outside(&cuts, bleed + MM);
    let (across, down, anywhere) = (beyond(xs), beyond(ys), (f32::MIN, f32::MAX));
    let vertical = lines(&xs, &down, anywhere).map(|(x, (from, to))| [(x, from), (x, to)]);
    let horizontal = lines(&ys, &across, anywhere).map(|(y, (from, to))| [(from, y), (to, y)]);
    LineStyle::FINE.draw(vertical.chain(horizontal))
}

/// The line to cut a round token along.
pub fn ellipse(trim: Rect) -> Strokes {
    const STEPS: u8 = 120;
    let point = |step: u8| {
        let (sin, cos) = (f32::from(step) / f32::from(STEPS) * std::f32::consts::TAU).sin_cos();
        (trim.x + trim.width * (1.0 + cos) / 2.0, trim.y + trim.height * (1.0 + sin) / 2.0)
    };
    LineStyle::GREY.draw((0..STEPS).map(|step| [point(step), point(step + 1)]))
}
