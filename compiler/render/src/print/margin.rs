//! The notes in a sheet's margin: what it is, which page, and a ruler to check its size by.

use cardc_layout::{Face, Rect};

use super::grid::{BAND, Grid};
use super::page::{Page, Pen, Placed, Point, Spot};
use super::setup::MM;
use super::{Backs, Job, Offset, Paper, PdfWriter};
use crate::raster::lettering::{self, Style};

const NOTE: Style = Style { size: 27.0, grey: 60, ..Style::PLAIN };

/// Keeps the notes clear of the printer's unprinted corners.
const INSET: f32 = 3.0 * MM;

pub fn front(
    page: &mut Page,
    press: &PdfWriter,
    job: &Job,
    grid: &Grid,
    number: usize,
    total: usize,
) {
    let ([head, foot], length) = grid.bands();
    heading(page, press, job, head, length, &format!("Page {number} of {total}"));

    let ruler = Ruler::of(press.setup.paper);
    let lines = ruler.lines((INSET, BAND)).map(|line| line.map(|point| foot.point(point)));
    page.strokes.push(Pen::FINE.draw(lines));
    let then = match press.setup.backs {
        Backs::None => "",
        Backs::LongEdge => " Flip on the long edge.",
        Backs::ShortEdge => " Flip on the short edge.",
        Backs::Fold => " Fold on the dashes, glue, cut.",
    };
    let advice = format!("{} at actual size (100%).{then}", ruler.label);
    note(page, press, foot, (INSET + ruler.length + 2.0 * MM, length), &advice, NOTE);
}

pub fn back(
    page: &mut Page,
    press: &PdfWriter,
    job: &Job,
    grid: &Grid,
    number: usize,
    total: usize,
) {
    let ([head, foot], length) = grid.bands();
    heading(page, press, job, head, length, &format!("Backs · Page {number} of {total}"));
    let offset = press.setup.offset(grid.orientation);
    if offset != Offset::default() {
        let moved =
            format!("Backs moved by {} mm right and {} mm down.", offset.right, offset.down);
        note(page, press, foot, (INSET, length), &moved, NOTE);
    }
}

/// The game's name and version.
pub fn edition(press: &PdfWriter) -> String {
    format!("{} {}", press.game.settings.name(), press.game.settings.version())
}

fn heading(page: &mut Page, press: &PdfWriter, job: &Job, band: Spot, length: f32, number: &str) {
    let split = length - 42.0 * MM;
    note(page, press, band, (INSET, split), &format!("{} · {}", edition(press), job.title), NOTE);
    note(page, press, band, (split, length - INSET), number, NOTE.right());
}

fn note(
    page: &mut Page,
    press: &PdfWriter,
    band: Spot,
    (from, to): (f32, f32),
    text: &str,
    style: Style,
) {
    let area = Rect { x: from, y: 0.0, width: to - from, height: BAND };
    let layers = lettering::line(press.faces, text, area, style);
    page.faces.push(Placed::lettering(Face { width: to, height: BAND, layers }, band));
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
            Paper::A4 => Self { label: "100 mm", length: 100.0 * MM, ticks: 100, unit: 10 },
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
