//! The notes in a sheet's margin: what it is, which page, and a ruler to check its size by.

use cardc_layout::{Face, Rect};

use super::context::PrintContext;
use super::grid::{BAND, Grid};
use super::page::{LineStyle, Page, PlacedFace, Placement, Point};
use super::setup::MM;
use super::words::say;
use super::{Backs, Offset, Paper, PrintJob};
use crate::raster::caption::{self, TextStyle};

const NOTE: TextStyle = TextStyle { size: 27.0, grey: 60, ..TextStyle::PLAIN };

/// Keeps the notes clear of the printer's unprinted corners.
const INSET: f32 = 3.0 * MM;

pub fn front(page: &mut Page, context: &PrintContext, job: &PrintJob, grid: &Grid, number: &str) {
    let ([head, foot], length) = grid.bands();
    heading(page, context, job, head, length, number);

    let ruler = Ruler::of(context.setup.paper);
    let lines = ruler.lines((INSET, BAND)).map(|line| line.map(|point| foot.point(point)));
    page.strokes.push(LineStyle::FINE.draw(lines));
    let then = match context.setup.backs {
        Backs::None => None,
        Backs::LongEdge => Some("Flip on the long edge."),
        Backs::ShortEdge => Some("Flip on the short edge."),
        Backs::Fold => Some("Fold on the dashes, glue, cut."),
    };
    let mut advice = say(context.game, "{n} at actual size (100%).", &[&ruler.label]);
    advice.extend(then.map(|then| format!(" {}", say(context.game, then, &[]))));
    note(page, context, foot, (INSET + ruler.length + 2.0 * MM, length), &advice, NOTE);
}

pub fn back(page: &mut Page, context: &PrintContext, job: &PrintJob, grid: &Grid, number: &str) {
    let ([head, foot], length) = grid.bands();
    heading(
        page,
        context,
        job,
        head,
        length,
        &format!("{} · {number}", say(context.game, "Backs", &[])),
    );
    let offset = context.setup.offset(grid.orientation);
    if offset != Offset::default() {
        let moved = "Backs moved by {n} mm right and {n2} mm down.";
        let moved = say(context.game, moved, &[&offset.right, &offset.down]);
        note(page, context, foot, (INSET, length), &moved, NOTE);
    }
}

fn heading(
    page: &mut Page,
    context: &PrintContext,
    job: &PrintJob,
    band: Placement,
    length: f32,
    number: &str,
) {
    let split = length - (number.len() as f32 * 1.3).max(42.0) * MM;
    note(
        page,
        context,
        band,
        (INSET, split),
        &format!("{} · {}", context.edition(), job.title),
        NOTE,
    );
    note(page, context, band, (split, length - INSET), number, NOTE.right());
}

fn note(
    page: &mut Page,
    context: &PrintContext,
    band: Placement,
    (from, to): (f32, f32),
    text: &str,
    style: TextStyle,
) {
    let area = Rect { x: from, y: 0.0, width: to - from, height: BAND };
    let layers = caption::line(context.faces, text, area, style);
    page.faces.push(PlacedFace::caption(Face { width: to, height: BAND, layers }, band));
}

/// A ruler in the units of the people who use a paper.
pub struct Ruler {
    pub label: &'static str,
    pub length: f32,
    ticks: u16,
    /// How many ticks lie between two long ones.
    unit: u16,
}

impl Ruler {
    pub fn of(paper: Paper) -> Self {
        match paper {
            Paper::A4 | Paper::A3 => {
                Self { label: "100 mm", length: 100.0 * MM, ticks: 100, unit: 10 }
            }
            Paper::Custom(..) => Self { label: "40 mm", length: 40.0 * MM, ticks: 40, unit: 10 },
            Paper::Letter => Self { label: "4 in (101.6 mm)", length: 1200.0, ticks: 32, unit: 8 },
        }
    }

    /// Its lines, with its bottom left corner at (`x`, `y`).
    pub fn lines(&self, (x, y): Point) -> impl Iterator<Item = [Point; 2]> {
        let base = y - 0.4 * MM;
        let ticks = (0..=self.ticks).map(move |tick| {
            let along = x + self.length * f32::from(tick) / f32::from(self.ticks);
            let height = match tick % self.unit {
                0 => 2.4,
                half if half * 2 == self.unit => 1.6,
                _ => 0.9,
            };
            [(along, base), (along, base - height * MM)]
        });
        ticks.chain([[(x, base), (x + self.length, base)]])
    }
}
