//! The net of a tuck box that holds a deck, printed with the deck's back.
//!
//! From the left, its panels are the glue flap, the rear, a side, the front and the other side.

use std::sync::Arc;

use cardc_layout::{Face, Layer, Rect, Theme, Vector};
use cardc_syntax::diagnostic::{Code, Diagnostic};
use cardc_syntax::source::Files;

use super::context::PrintContext;
use super::grid::{BAND, UNPRINTABLE};
use super::page::{Page, PlacedFace, Placement, Rotation, at_origin};
use super::setup::MM;
use super::{Orientation, PrintJob};
use crate::raster::caption::{self, TextStyle};
use crate::raster::{Rasterizer, View};

/// How much larger than the deck the box is, each way.
const PLAY: f32 = 1.5 * MM;
/// A shallower box cannot be folded.
const LEAST_DEPTH: f32 = 7.0 * MM;
const GLUE: f32 = 10.0 * MM;
const TUCK: f32 = 15.0 * MM;
/// How far the colour runs past the cut.
const OVERRUN: f32 = 1.5 * MM;

/// The inside of the box.
#[derive(Clone, Copy)]
struct Net {
    width: f32,
    height: f32,
    depth: f32,
}

/// `None` for a job with no cards.
pub fn page<'a>(
    context: &PrintContext,
    files: &dyn Files,
    job: &PrintJob<'a>,
    thickness: f32,
) -> Result<Option<Page<'a>>, Vec<Diagnostic>> {
    let (faces, paper) = (context.faces, context.setup.paper);
    let cards = job.cards.iter().map(|card| (card.entry, faces.stock(card.entry, job.deck)));
    let shown = cards
        .clone()
        .max_by_key(|(entry, size)| (faces.reverse(entry).is_none(), (size.0 * size.1) as u64));
    let Some((entry, _)) = shown else { return Ok(None) };
    let (short, long) = cards.fold((0.0, 0.0), |most: (f32, f32), (_, (a, b))| {
        (most.0.max(a.min(b)), most.1.max(a.max(b)))
    });
    let depth = (job.copies() as f32 * thickness * MM + PLAY).max(LEAST_DEPTH);
    let net = Net { width: short + PLAY, height: long + PLAY, depth };

    let (across, down) = net.size();
    let holds = |size: &(f32, f32)| {
        across.max(down + 2.0 * BAND + size.0 - size.1) + 2.0 * (UNPRINTABLE + OVERRUN) <= size.0
    };
    let size = [Orientation::Portrait, Orientation::Landscape]
        .map(|way| paper.size(way))
        .into_iter()
        .find(holds);
    let size = size.ok_or_else(|| {
        let message = format!(
            "the box is {:.0} x {:.0} mm when flat, and does not fit on {paper} paper",
            across / MM,
            down / MM
        );
        vec![
            Diagnostic::new(Code::Limit, job.deck.unwrap_or(entry).span, message)
                .help("choose a larger `--paper`, such as a3"),
        ]
    })?;

    let (back, found) = faces.back(entry, job.deck, Theme::Full);
    let sample = Rasterizer::new(files)
        .paint(&back, View::trimmed(0.1))
        .map_err(|error| vec![error.about(entry)])?;
    let ground = [sample.rgb[0], sample.rgb[1], sample.rgb[2]];
    let is_dark = u32::from(ground[0]) * 3 + u32::from(ground[1]) * 6 + u32::from(ground[2]) < 1400;

    // The top left corner of the rear panel.
    let (x, y) = ((size.0 - across) / 2.0 + net.glue(), (size.1 - net.height) / 2.0);
    let [ground, lines] = net.drawings(ground).map(|shapes| {
        let (width, height) = size;
        let svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{} {} {width} {height}">{shapes}</svg>"#, -x, -y);
        vec![Layer::Vector(Vector::new(svg, at_origin(size)))]
    });
    let mut page = Page::blank(size);
    page.write(ground);
    let (face, mut errors) = (Arc::new(back), faces.unjudged(entry, job.deck, found));
    let (width, height) = (face.width.min(face.height), face.width.max(face.height));
    for left in [x, x + net.width + depth] {
        let area = Rect {
            x: left + (net.width - width) / 2.0,
            y: y + (net.height - height) / 2.0,
            width,
            height,
        };
        let placement = Placement::filling(
            area,
            if face.width > face.height { Rotation::Left } else { Rotation::Upright },
        );
        page.faces.push(PlacedFace {
            face: Arc::clone(&face),
            placement,
            bleed: PLAY / 2.0,
            entry: Some(entry),
            errors: std::mem::take(&mut errors),
        });
    }
    let style = TextStyle {
        size: (depth * 0.5).min(56.0),
        grey: if is_dark { 255 } else { 0 },
        bold: true,
        ..TextStyle::PLAIN
    };
    let side = |x| Rect { x, y, width: depth, height: net.height };
    let lid = |y| Rect { x, y, width: net.width, height: depth };
    for (text, area, rotation) in [
        (job.title.clone(), side(x + net.width), Rotation::Left),
        (context.edition(), side(x + 2.0 * net.width + depth), Rotation::Right),
        (job.title.clone(), lid(y - depth), Rotation::Half),
        (format!("{} cards", job.copies()), lid(y + net.height), Rotation::Half),
    ] {
        let width = if rotation == Rotation::Half { net.width } else { net.height };
        let layers = caption::line(
            faces,
            &text,
            Rect { x: 4.0 * MM, y: 0.0, width: width - 8.0 * MM, height: depth },
            style.centred(),
        );
        page.faces.push(PlacedFace::caption(
            Face { width, height: depth, layers },
            Placement::filling(area, rotation),
        ));
    }
    page.write(lines);
    let advice = context.game.printed(super::words::BOX_ADVICE);
    let foot = Rect {
        x: UNPRINTABLE,
        y: size.1 - UNPRINTABLE - BAND,
        width: size.0 - 2.0 * UNPRINTABLE,
        height: BAND,
    };
    page.write(caption::line(
        faces,
        advice,
        foot,
        TextStyle { size: 27.0, grey: 60, ..TextStyle::PLAIN }.centred(),
    ));
    Ok(Some(page))
}

impl Net {
    fn glue(self) -> f32 {
        GLUE.min(self.depth - MM)
    }

    fn size(self) -> (f32, f32) {
        (self.glue() + 2.0 * (self.width + self.depth), self.height + 2.0 * (self.depth + TUCK))
    }

    /// The SVG of the colour, and of the lines, from the top left corner of the rear panel.
    fn drawings(self, [red, green, blue]: [u8; 3]) -> [String; 2] {
        let Self { width, height, depth } = self;
        let (dust, taper, round, glue) =
            (TUCK.min(width / 2.0), depth / 5.0, TUCK.min(width / 2.0) * 0.7, self.glue());
        let (front, last, end) = (width + depth, 2.0 * width + depth, 2.0 * (width + depth));
        let (lid, tip) = (-depth, -depth - TUCK);
        let dust_flap = |from: f32| {
            format!(
                "H{}l{taper} {}h{}L{} 0",
                from + MM,
                -dust,
                depth - 2.0 * (taper + MM),
                from + depth - MM
            )
        };
        let upper_edge = format!(
            "M0 0V{lid}h{MM}V{bend}Q{MM} {tip} {} {tip}H{}Q{right} {tip} {right} {bend}V{lid}H{width}V0{}H{front}H{last}{}H{end}",
            MM + round,
            width - MM - round,
            dust_flap(width),
            dust_flap(last),
            bend = tip + round,
            right = width - MM,
        );
        let twice = |path: &str| {
            format!(
                r#"<path d="{path}"/><path d="{path}" transform="matrix(1 0 0 -1 0 {height})"/>"#
            )
        };
        let middle = height / 2.0;
        let ground = format!(
            r#"<g fill="rgb({red},{green},{blue})" stroke="rgb({red},{green},{blue})" stroke-width="{}" stroke-linejoin="round">{}</g>"#,
            2.0 * OVERRUN,
            twice(&format!("{upper_edge}V{middle}H0z")),
        );
        let cuts = twice(&format!("{upper_edge}V{middle}M0 0L{} {}V{middle}", -glue, glue / 2.0));
        let folds = twice(&format!(
            "M0 {lid}H{width}M0 0H{front}M{last} 0H{end}M0 0V{middle}M{width} 0V{middle}M{front} 0V{middle}M{last} 0V{middle}"
        ));
        [
            ground,
            format!(
                r##"<g fill="none" stroke="#8c8c8c" stroke-width="2">{cuts}<g stroke-dasharray="12">{folds}</g></g>"##
            ),
        ]
    }
}
