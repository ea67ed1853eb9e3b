//! A two-sided sheet that shows how far a printer's backs drift from its fronts.
//!
//! The front has a cross through the page's centre, which is the same however the sheet is
//! flipped. The back has a ladder for each axis, each rung half a millimetre further along than
//! the last. Against the light, the rung that lies on the cross is the offset.

use cardc_language::TextRun;
use cardc_layout::Rect;

use super::context::PrintContext;
use super::margin::Ruler;
use super::page::{LineStyle, Page, Point};
use super::setup::MM;
use super::{Offset, Orientation};
use crate::raster::caption::{self, TextStyle};

/// Rungs on each side of zero.
const RUNGS: i8 = 10;
const RUNG_STEP_MM: f32 = 0.5;

/// How far the cross and the ladders reach from the centre.
const REACH: f32 = 92.0 * MM;

/// Heavy enough to show through card.
const HEAVY: LineStyle = LineStyle { width: 4.0, ..LineStyle::FINE };

const TITLE: TextStyle = TextStyle { size: 64.0, bold: true, ..TextStyle::PLAIN };
const BODY: TextStyle = TextStyle { size: 38.0, ..TextStyle::PLAIN };
const FIGURE: TextStyle = TextStyle { size: 27.0, ..TextStyle::PLAIN };

pub fn pages<'a>(context: &PrintContext, orientation: Orientation) -> Vec<Page<'a>> {
    let size = context.setup.paper.size(orientation);
    let centre = (size.0 / 2.0, size.1 / 2.0);
    let (mut front, mut back) = (Page::blank(size), Page::blank(size));
    cross(&mut front, centre);
    instructions(&mut front, context, centre);
    size_check(&mut front, context, centre);
    ladders(&mut back, context, centre, context.setup.offset(orientation));
    saving(&mut back, context, centre);
    vec![front, back]
}

fn cross(page: &mut Page, (x, y): Point) {
    page.strokes
        .push(HEAVY.draw([[(x - REACH, y), (x + REACH, y)], [(x, y - REACH), (x, y + REACH)]]));
}

/// The text keeps to the corners of the page, where it hides no rung whichever way it is flipped.
fn instructions(page: &mut Page, context: &PrintContext, (x, y): Point) {
    let edge = context.setup.backs.edge().unwrap_or("long");
    let paragraphs = [
        (TITLE, "Line up your backs".to_owned()),
        (BODY, format!("1. Print this file two-sided, at actual size, flipping on the {edge} edge.")),
        (BODY, "2. Hold the sheet up to a light, with the ladders towards you and their numbers upright.".to_owned()),
        (BODY, "3. On each ladder, find the rung that lies on this side's line. Its number is X or Y.".to_owned()),
        (BODY, "4. Save the two numbers as it says under the ladders. Later prints then move their backs to match.".to_owned()),
    ];
    column(page, context, (x - REACH, y - REACH), &paragraphs);
}

fn size_check(page: &mut Page, context: &PrintContext, (x, y): Point) {
    let ruler = Ruler::of(context.setup.paper);
    let advice = format!(
        "The ruler below is {} long. If yours is shorter, choose \"Actual size\" or 100% in the print dialog, and not \"Fit\".",
        ruler.label
    );
    column(
        page,
        context,
        (x - REACH, y + 45.0 * MM),
        &[(TITLE, "Check the size".to_owned()), (BODY, advice)],
    );
    page.strokes.push(LineStyle::FINE.draw(ruler.lines((x - REACH, y + REACH + 5.0 * MM))));
}

fn column(
    page: &mut Page,
    context: &PrintContext,
    (x, mut y): Point,
    paragraphs: &[(TextStyle, String)],
) {
    for (style, text) in paragraphs {
        let runs = [TextRun { text: text.clone(), ..TextRun::default() }];
        let (layers, height) =
            caption::paragraph(context.faces, &runs, (x, y), REACH - 14.0 * MM, *style);
        page.write(layers);
        y += height + 2.5 * MM;
    }
}

fn ladders(page: &mut Page, context: &PrintContext, (x, y): Point, saved: Offset) {
    let mut rungs = Vec::new();
    let mut label = |text: &str, (x, y): Point, style: TextStyle| {
        let area = Rect {
            x: x - 70.0 * MM,
            y: y - style.size,
            width: 140.0 * MM,
            height: 2.0 * style.size,
        };
        page.write(caption::line(context.faces, text, area, style.centred()));
    };
    for rung in -RUNGS..=RUNGS {
        let (rung, millimetres) = (f32::from(rung), f32::from(rung) * RUNG_STEP_MM);
        let style = |saved: f32| TextStyle {
            bold: (saved - millimetres).abs() < RUNG_STEP_MM / 2.0,
            ..FIGURE
        };

        let (left, top) = (x + millimetres * MM, y + (rung * 3.7 - 52.0) * MM);
        rungs.push([(left, top - 1.5 * MM), (left, top + 1.5 * MM)]);
        label(&millimetres.to_string(), (left + 5.0 * MM, top), style(saved.right));

        let (left, top) = (x + rung * 8.0 * MM, y + millimetres * MM);
        rungs.push([(left - 3.0 * MM, top), (left + 3.0 * MM, top)]);
        label(&millimetres.to_string(), (left, top + 3.0 * MM), style(saved.down));
    }
    label("X", (x - 16.0 * MM, y - 52.0 * MM), TITLE);
    label("Y", (x + REACH - 2.0 * MM, y + 5.0 * MM), TITLE);
    label(
        "Against the light, which rung of each ladder lies on the line?",
        (x, y + 20.0 * MM),
        BODY,
    );
    label(&format!("The offset now in use is {saved}, in bold."), (x, y + 26.0 * MM), BODY);
    page.strokes.push(HEAVY.draw(rungs));
}

fn saving(page: &mut Page, context: &PrintContext, (x, y): Point) {
    let line = |text, below: f32, style: TextStyle| {
        let area = Rect { x: x - REACH, y: y + below * MM, width: 2.0 * REACH, height: 6.0 * MM };
        caption::line(context.faces, text, area, style.centred())
    };
    page.write(line(
        "To save your reading, add this to the command that made this sheet:",
        33.0,
        BODY,
    ));
    page.write(line("--offset X,Y --save-offset", 39.0, TextStyle { bold: true, ..BODY }));
}
