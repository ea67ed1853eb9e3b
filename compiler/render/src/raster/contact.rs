//! Contact sheets: a kind's faces side by side, each above its id, for judging them as a set.

use cardc_layout::{Face, Layer, Rect};
use cardc_model::Entry;

use super::caption::{self, TextStyle};
use super::{Canvas, DrawResult, Renderer, View};

const COLUMNS: usize = 8;
const ROWS: usize = 5;

/// The longer side of a face, in pixels: a poker card's at the `web` preset.
const LONG_SIDE: f32 = 588.0;
const MARGIN: u32 = 56;
const GAP: u32 = 28;
const HEAD: u32 = 150;
const CAPTION: u32 = 44;

/// Sets off both light and dark cards.
const GROUND: u8 = 214;

const TITLE: TextStyle = TextStyle { size: 46.0, bold: true, ..TextStyle::PLAIN };
const NOTE: TextStyle = TextStyle { size: 22.0, grey: 70, ..TextStyle::PLAIN };

/// How many faces one sheet takes.
pub const PER_SHEET: usize = COLUMNS * ROWS;

pub fn draw(renderer: &Renderer, entries: &[&Entry], title: &str) -> DrawResult<Canvas> {
    let sizes = entries.iter().map(|entry| renderer.faces.size(entry));
    let largest =
        sizes.fold((1.0, 1.0), |most: (f32, f32), size| (most.0.max(size.0), most.1.max(size.1)));
    let view = View::trimmed(LONG_SIDE / largest.0.max(largest.1));
    let (width, height) = view.pixels(largest);

    let rows = entries.len().div_ceil(COLUMNS).max(1);
    let columns = entries.len().div_ceil(rows).max(2);
    let corner = |at: usize| {
        let (column, row) = ((at % columns) as u32, (at / columns) as u32);
        (MARGIN + column * (width + GAP), HEAD + row * (height + CAPTION + GAP))
    };
    let (right, bottom) = corner(rows * columns - 1);
    let mut sheet = Canvas::new(right + width + MARGIN, bottom + height + CAPTION + GAP);
    sheet.rgb.fill(GROUND);

    let line = |text: &str, (x, y): (u32, u32), (width, height): (u32, u32), style| {
        let [x, y, width, height] = [x, y, width, height].map(|pixels| pixels as f32);
        caption::line(renderer.faces, text, Rect { x, y, width, height }, style)
    };
    let (settings, across) = (&renderer.game.settings, sheet.width - 2 * MARGIN);
    let mut layers: Vec<Layer> = line(title, (MARGIN, 32), (across, 64), TITLE);
    layers.extend(line(
        &format!("{} {}", settings.name(), settings.version()),
        (MARGIN, 94),
        (across, 32),
        NOTE,
    ));
    for (at, entry) in entries.iter().enumerate() {
        let (x, y) = corner(at);
        layers.extend(line(&entry.id, (x, y + height), (width, CAPTION), NOTE.centred()));
    }
    let captions = Face { width: sheet.width as f32, height: sheet.height as f32, layers };
    let lettered = renderer.rasterizer.paint_on(&mut sheet, &captions, View::trimmed(1.0));
    lettered.map_err(|error| vec![error.about_sheet(renderer.game, title)])?;

    let paste = |sheet: &mut Canvas, at: usize, card: &Canvas| {
        let (x, y) = corner(at);
        sheet.paste(card, x + (width - card.width) / 2, y + height - card.height, 0);
    };
    renderer.draw_all_onto(sheet, entries, |it| renderer.front(it, view), paste)
}
