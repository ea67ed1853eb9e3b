//! Places the glyphs and icons of a fitted text box on the card.

use std::sync::Arc;

use unicode_bidi::ParagraphBidiInfo;

use super::fit::Fitted;
use super::glyph_shape::{self, GlyphShape, PlacedText};
use super::instance::FontInstance;
use super::lines::{self, Line, LineEnd};
use super::no_break;
use super::paragraph::FlatText;
use super::rich::TextPiece;
use super::shaped::{CAP_HEIGHT, Cluster, ClusterKind, EM, ICON_ADVANCE, ShapedText};
use super::text_box::{Align, TextBox};
use super::typesetter::Typesetter;
use crate::color::Color;
use crate::layer::{Glyph, GlyphRun, Rect};
use crate::split::Scale;

/// An inline icon's side, in ems.
const ICON_SIDE: f32 = 1.05;

/// One line of a paragraph, and where it goes.
struct LinePlacer<'a> {
    text_box: &'a TextBox,
    pieces: &'a [TextPiece],
    shaped: &'a ShapedText,
    instances: &'a [FontInstance],
    line: Line,
    /// From the units that text is shaped in to card coordinates.
    zoom: f32,
    left: f32,
    baseline: f32,
}

/// A cluster, and the room that justifying its line adds after it.
type Spaced<'a> = (&'a Cluster, f32);

impl Typesetter {
    pub fn place(&mut self, text_box: &TextBox, fitted: &Fitted, scale: Scale) -> PlacedText {
        let (size, mut rows) = (fitted.size * scale.factor, 0.0);
        let (left, top) = (scale.rect(text_box.area).x, scale.rect(fitted.bounds).y);
        let span = |row| text_box.span(fitted.size, fitted.flows.then_some(row));
        let mut placed = PlacedText::default();
        for paragraph in FlatText::of(&text_box.rich, text_box.typeface.caps).paragraphs() {
            let shaped = &*self.shaped(&paragraph, &text_box.typeface);
            let (pieces, instances) = (paragraph.pieces, &self.shaper.chooser.instances);
            for line in lines::of(shaped, rows, span) {
                let baseline =
                    top + size * (rows * text_box.leading + (text_box.leading + CAP_HEIGHT) / 2.0);
                rows += line.height();
                if !line.is_blank {
                    let zoom = size / EM;
                    LinePlacer { text_box, pieces, shaped, instances, line, zoom, left, baseline }
                        .place(&mut placed);
                }
            }
        }
        placed
    }
}

impl<'a> LinePlacer<'a> {
    fn place(&self, placed: &mut PlacedText) {
        let (mut offset, clusters) = self.aligned();
        let style = |(cluster, _): &Spaced| {
            (cluster.piece, cluster.instance, cluster.level, cluster.kind.has_glyphs())
        };
        for run in self.left_to_right(clusters).chunk_by(|a, b| style(a) == style(b)) {
            let piece = &self.pieces[run[0].0.piece()];
            match run[0].0.kind {
                ClusterKind::LineBreak => {}
                ClusterKind::Icon => self.icon(piece, offset, placed),
                _ => self.run(run, piece, offset, placed),
            }
            offset += run.iter().map(|(cluster, extra)| cluster.advance + extra).sum::<f32>();
        }
    }

    /// How far from the box's left edge the line starts, and its clusters in reading order.
    fn aligned(&self) -> (f32, Vec<Spaced<'a>>) {
        let Self { line, shaped, .. } = self;
        let (clusters, is_rtl) = (&shaped.clusters[line.clusters.clone()], shaped.level.is_rtl());
        let mut spaced: Vec<Spaced> = clusters.iter().map(|cluster| (cluster, 0.0)).collect();
        let mut spare = line.span.width - line.advance + line.hanging;
        if self.text_box.align == Align::Justify && line.end != LineEnd::Forced && spare > 0.0 {
            let inner =
                clusters.len() - lines::trailing_spaces(shaped, line.clusters.clone()).count();
            // A line that breaks before an icon may end in a no-break space.
            let inner = inner
                - usize::from(
                    clusters[..inner]
                        .last()
                        .is_some_and(|last| last.kind == ClusterKind::NoBreakSpace),
                );
            let stretches = |(cluster, _): &&mut Spaced| cluster.kind.stretches();
            let spaces: Vec<_> = spaced[..inner].iter_mut().filter(stretches).collect();
            if !spaces.is_empty() {
                let extra = std::mem::take(&mut spare) / spaces.len() as f32;
                spaces.into_iter().for_each(|space| space.1 = extra);
            }
        }
        // A line that is too long starts where it is read from.
        let align = if spare > 0.0 { self.text_box.align } else { Align::Start };
        let hanging_on_the_left = if is_rtl { line.hanging } else { 0.0 };
        let spare = if spare.is_finite() { spare } else { 0.0 };
        (spare * align.share_on_the_left(is_rtl) - hanging_on_the_left + line.span.indent, spaced)
    }

    fn left_to_right(&self, clusters: Vec<Spaced<'a>>) -> Vec<Spaced<'a>> {
        if clusters.iter().all(|(cluster, _)| cluster.level.is_ltr()) {
            return clusters;
        }
        let levels: Vec<_> = clusters.iter().map(|(cluster, _)| cluster.level).collect();
        ParagraphBidiInfo::reorder_visual(&levels).into_iter().map(|at| clusters[at]).collect()
    }

    fn color(&self, piece: &TextPiece) -> Color {
        let of_term = self.text_box.term_color.filter(|_| piece.term);
        piece.color.or(of_term).unwrap_or(self.text_box.color)
    }

    /// An icon, centred in its room and on the height of capitals.
    fn icon(&self, piece: &TextPiece, offset: f32, placed: &mut PlacedText) {
        let middle = self.left + (offset + EM * ICON_ADVANCE * piece.scale() / 2.0) * self.zoom;
        let em = EM * self.zoom * piece.scale();
        let side = em * ICON_SIDE;
        let (x, y) = (middle - side / 2.0, self.baseline - (em * CAP_HEIGHT + side) / 2.0);
        let area = Rect { x, y, width: side, height: side };
        placed.icons.push((Arc::clone(&piece.text), area, self.color(piece)));
    }

    /// Clusters of one font and style, from left to right.
    fn run(&self, clusters: &[Spaced], piece: &TextPiece, offset: f32, placed: &mut PlacedText) {
        let (first, last) = (clusters[0].0, clusters[clusters.len() - 1].0);
        let start = first.bytes().start.min(last.bytes().start);
        let end = first.bytes().end.max(last.bytes().end);
        let size = EM * piece.scale() * self.zoom;
        let (mut left, mut glyphs) =
            (self.left + offset * self.zoom, Vec::with_capacity(clusters.len()));
        for &(cluster, extra) in clusters {
            let bytes = cluster.bytes();
            let is_last =
                std::ptr::eq(cluster, &raw const self.shaped.clusters[self.line.clusters.end - 1]);
            if cluster.kind == ClusterKind::SoftHyphen
                && !(is_last && self.line.end == LineEnd::BetweenWords)
            {
                continue;
            }
            for glyph in self.shaped.glyphs_of(cluster) {
                let (x, y) = (left + glyph.x * self.zoom, self.baseline + glyph.y * self.zoom);
                let advance = (glyph.advance + extra) * self.zoom;
                if glyph.id != 0 {
                    let cluster = bytes.start - start..bytes.end - start;
                    glyphs.push(Glyph { id: glyph.id, x, y, advance, cluster });
                } else if !self.shaped.text[bytes.clone()].trim().is_empty() {
                    let (width, height) = (advance.max(size / 3.0), size * CAP_HEIGHT);
                    placed.gaps.push(Rect { x, y: y - height, width, height });
                }
                left += advance;
            }
        }
        let (instance, text) =
            (&self.instances[first.instance()], self.shaped.text[start..end].to_owned());
        let (font, color) = (Arc::clone(&instance.font), self.color(piece).0);
        let mut run = GlyphRun { font, size, color, text, glyphs };
        no_break::restore_spaces(&mut run);
        if glyph_shape::is_needed(instance) {
            placed.shapes.extend(GlyphShape::of_instance(instance, &run));
            // The run stays, unseen, so that a PDF's text can still be selected.
            run.color[3] = 0;
        }
        placed.runs.extend((!run.glyphs.is_empty()).then_some(run));
    }
}
