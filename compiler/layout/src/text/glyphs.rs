//! Places the glyphs and icons of a fitted text box on the card.

use std::sync::Arc;

use parley::{Cluster, Line, PositionedLayoutItem};

use super::fit::{BLANK_LINE, CAP_HEIGHT};
use super::paragraph::FlatText;
use super::shape::{EM, ICON_SIDE, share};
use super::synthetic::Synthetic;
use super::{Fitted, Fonts, TextBox, TextPiece, Typesetter, no_break};
use crate::color::Color;
use crate::layer::{Glyph, GlyphRun, Rect};
use crate::split::Scale;

/// What a text box puts on the card, in card coordinates.
#[derive(Default)]
pub struct PlacedText {
    pub runs: Vec<GlyphRun>,
    pub icons: Vec<(Arc<str>, Rect, Color)>,
    /// SVG shapes for the runs that their font cannot draw as it is.
    pub outlines: String,
    /// Where a character stands that no font has.
    pub gaps: Vec<Rect>,
}

/// Where the next glyph goes.
struct Cursor<'a> {
    text_box: &'a TextBox,
    /// The paragraph's pieces and text.
    pieces: &'a [TextPiece],
    text: &'a str,
    fonts: &'a Fonts,
    /// From the units that text is shaped in to card coordinates.
    zoom: f32,
    x: f32,
    baseline: f32,
}

impl Typesetter {
    pub fn place(&mut self, text_box: &TextBox, fitted: &Fitted, scale: Scale) -> PlacedText {
        let fonts = Arc::clone(&self.fonts);
        let size = fitted.size * scale.factor;
        let (left, mut top) = (scale.rect(text_box.area).x, scale.rect(fitted.bounds).y);
        let mut ink = PlacedText::default();
        for paragraph in FlatText::of(&text_box.rich, text_box.typeface.caps).paragraphs() {
            if paragraph.text.trim().is_empty() {
                top += BLANK_LINE * text_box.leading * size;
                continue;
            }
            self.with_shaped(&paragraph, &text_box.typeface, |shaped| {
                shaped.break_lines(text_box, fitted.size);
                let (pieces, text, zoom) = (paragraph.pieces, shaped.text.as_str(), size / EM);
                for line in shaped.layout.lines() {
                    let baseline = top + size * (text_box.leading + CAP_HEIGHT) / 2.0;
                    Cursor { text_box, pieces, text, fonts: &fonts, zoom, x: left, baseline }
                        .line(&line, &mut ink);
                    top += shaped.height_of(&line) * text_box.leading * size;
                }
            });
        }
        ink
    }
}

impl Cursor<'_> {
    fn line(mut self, line: &Line<usize>, ink: &mut PlacedText) {
        let (left, mut last_run) = (self.x, None);
        for item in line.items() {
            match item {
                PositionedLayoutItem::InlineBox(icon) => {
                    self.x = left + (icon.x + icon.width / 2.0) * self.zoom;
                    self.icon(icon.id as usize, ink);
                }
                // A run comes once for each of its styles, but only the whole has clusters.
                PositionedLayoutItem::GlyphRun(part) if last_run != Some(part.run().index()) => {
                    last_run = Some(part.run().index());
                    self.x = left + part.offset() * self.zoom;
                    let clusters: Vec<_> = part.run().visual_clusters().collect();
                    for styled in
                        clusters.chunk_by(|a, b| a.first_style().brush == b.first_style().brush)
                    {
                        self.run(styled, ink);
                    }
                }
                PositionedLayoutItem::GlyphRun(_) => {}
            }
        }
    }

    fn color(&self, piece: &TextPiece) -> Color {
        let of_term = self.text_box.term_color.filter(|_| piece.term);
        piece.color.or(of_term).unwrap_or(self.text_box.color)
    }

    /// An icon, centred on the pen and on the height of capitals.
    fn icon(&self, index: usize, ink: &mut PlacedText) {
        let Some(piece) = self.pieces.get(index) else { return };
        let em = EM * self.zoom * share(piece);
        let side = em * ICON_SIDE;
        let (x, y) = (self.x - side / 2.0, self.baseline - (em * CAP_HEIGHT + side) / 2.0);
        let area = Rect { x, y, width: side, height: side };
        ink.icons.push((Arc::clone(&piece.text), area, self.color(piece)));
    }

    /// Clusters of one font and style, from left to right.
    fn run(&mut self, clusters: &[Cluster<usize>], ink: &mut PlacedText) -> Option<()> {
        let first = clusters.first()?;
        let (run, piece) = (first.run(), self.pieces.get(first.first_style().brush)?);
        let size = run.font_size() * self.zoom;
        let shown = || clusters.iter().filter(|cluster| !cluster.is_hard_line_break());
        let start = shown().map(|cluster| cluster.text_range().start).min()?;
        let end = shown().map(|cluster| cluster.text_range().end).max()?;
        let mut glyphs = Vec::new();
        for cluster in shown() {
            let bytes = cluster.text_range().start - start..ligature_end(cluster).min(end) - start;
            for glyph in cluster.glyphs() {
                let (x, y) = (self.x + glyph.x * self.zoom, self.baseline + glyph.y * self.zoom);
                let advance = glyph.advance * self.zoom;
                if glyph.id != 0 {
                    glyphs.push(Glyph { id: glyph.id, x, y, advance, cluster: bytes.clone() });
                } else if !self.text.get(cluster.text_range())?.trim().is_empty() {
                    let height = size * CAP_HEIGHT;
                    ink.gaps.push(Rect {
                        x,
                        y: y - height,
                        width: advance.max(size / 3.0),
                        height,
                    });
                }
                self.x += advance;
            }
        }
        let (font, text) = (Arc::clone(self.fonts.face(run.font())?), self.text.get(start..end)?);
        let mut placed =
            GlyphRun { font, size, color: self.color(piece).0, text: text.to_owned(), glyphs };
        no_break::restore_spaces(&mut placed);
        if let Some(synthetic) = Synthetic::of(&run) {
            synthetic.outline(&placed, &mut ink.outlines);
            // The run stays, unseen, so that a PDF's text can still be selected.
            placed.color[3] = 0;
        }
        ink.runs.extend((!placed.glyphs.is_empty()).then_some(placed));
        Some(())
    }
}

/// Where the text ends that a cluster's glyphs show: a ligature's include the letters after it.
fn ligature_end(cluster: &Cluster<usize>) -> usize {
    let own = cluster.text_range().end;
    if !cluster.is_ligature_start() {
        return own;
    }
    let after = std::iter::successors(cluster.next_logical(), Cluster::next_logical);
    after
        .take_while(Cluster::is_ligature_continuation)
        .last()
        .map_or(own, |last| last.text_range().end)
}
