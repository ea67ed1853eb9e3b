//! Cuts a paragraph into runs of one font, size, script and direction, and joins their glyphs.

use std::ops::Range;
use std::sync::Arc;

use icu_properties::CodePointMapData;
use icu_properties::props::Script;
use icu_segmenter::{LineSegmenter, LineSegmenterBorrowed};
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_segmentation::UnicodeSegmentation;

use super::fallback::{FontChooser, is_invisible};
use super::fonts::Fonts;
use super::paragraph::{Paragraph, is_left_to_right};
use super::rich::TextPiece;
use super::run::{Grapheme, RunShaper, RunStyle};
use super::shaped::{Cluster, ClusterKind, EM, ICON_ADVANCE, ShapedGlyph, ShapedText};
use super::text_box::Typeface;
use super::{hyphens, no_break};

pub struct Shaper {
    pub chooser: FontChooser,
    line_segmenter: LineSegmenterBorrowed<'static>,
    runs: RunShaper,
}

impl Shaper {
    pub fn new(fonts: &Arc<Fonts>) -> Self {
        let line_segmenter = LineSegmenter::new_dictionary(Default::default());
        Self { chooser: FontChooser::new(fonts), line_segmenter, runs: RunShaper::new() }
    }

    pub fn shape(&mut self, paragraph: &Paragraph, typeface: &Typeface) -> ShapedText {
        let (mut text, mut ends) = (paragraph.text.to_owned(), Vec::from_iter(paragraph.ends()));
        no_break::join_numbers(&mut text, &mut ends, paragraph.pieces);
        if let Some(language) = typeface.hyphens {
            hyphens::insert(&mut text, &mut ends, language);
        }
        let (level, levels) = directions(&text);
        let graphemes = self.graphemes(&text, paragraph.pieces.iter().zip(ends), typeface, &levels);
        let mut shaped = ShapedText {
            text,
            clusters: Vec::with_capacity(graphemes.len()),
            glyphs: Vec::with_capacity(graphemes.len()),
            level,
            missing: None,
        };
        let spacing = EM * f32::from(typeface.spacing) / 1000.0;
        let is_one_run = |a: &Grapheme, b: &Grapheme| {
            a.run == b.run && a.kind.has_glyphs() && b.kind.has_glyphs()
        };
        for run in graphemes.chunk_by(is_one_run) {
            let first = &run[0];
            match first.kind {
                ClusterKind::LineBreak => shaped.push(first, 0..0, 0.0),
                ClusterKind::Icon => {
                    shaped.push(first, 0..0, first.run.size * ICON_ADVANCE + spacing)
                }
                _ => {
                    let font = &mut self.chooser.instances[first.run.instance];
                    let glyphs = self.runs.shape(&shaped.text, run, font, spacing != 0.0);
                    let start = shaped.clusters.len();
                    shaped.push_run(run, &glyphs, spacing);
                    if let Some(soft) = run.iter().find(|it| it.kind == ClusterKind::SoftHyphen) {
                        let hyphen = Grapheme { bytes: 0..1, ..*soft };
                        let glyphs = self.runs.shape("-", &[hyphen], font, false);
                        glyphs
                            .iter()
                            .take(1)
                            .for_each(|(_, glyph)| shaped.show_hyphens(start, *glyph));
                    }
                }
            }
        }
        shaped.end_clusters();
        self.mark_breaks(&mut shaped);
        shaped.missing = shaped.first_missing();
        shaped
    }

    /// Each piece comes with where it ends in the text.
    fn graphemes<'a>(
        &mut self,
        text: &str,
        pieces: impl Iterator<Item = (&'a TextPiece, usize)>,
        typeface: &Typeface,
        levels: &[Level],
    ) -> Vec<Grapheme> {
        let mut graphemes = Vec::with_capacity(text.len());
        // Figures and signs belong to the script before them, or else to the first.
        let mut script = text.chars().find_map(script_of).unwrap_or(Script::Latin);
        let mut start = 0;
        for (index, (piece, end)) in pieces.enumerate() {
            let (list, size) = (self.chooser.list_for(piece, typeface), EM * piece.scale());
            for grapheme in text[start..end].graphemes(true) {
                script = grapheme.chars().find_map(script_of).unwrap_or(script);
                let level = levels.get(start).copied().unwrap_or(Level::ltr());
                // These scripts have no italics, and their readers take a slant for a fault.
                let is_upright = matches!(
                    script,
                    Script::Han
                        | Script::Hiragana
                        | Script::Katakana
                        | Script::Hangul
                        | Script::Bopomofo
                );
                let list = match is_upright && piece.italic != typeface.italic {
                    true => self.chooser.list_for(
                        &TextPiece { italic: typeface.italic, ..piece.clone() },
                        typeface,
                    ),
                    false => list,
                };
                let run =
                    RunStyle { instance: self.chooser.choose(list, grapheme), size, script, level };
                let (bytes, kind) =
                    (start..start + grapheme.len(), ClusterKind::of(grapheme, piece));
                start = bytes.end;
                graphemes.push(Grapheme { bytes, piece: index, kind, run });
            }
        }
        graphemes
    }

    /// A line may also break on either side of an icon.
    fn mark_breaks(&self, shaped: &mut ShapedText) {
        let mut breaks = self.line_segmenter.segment_str(&shaped.text).peekable();
        let mut follows_icon = false;
        for cluster in &mut shaped.clusters {
            let (start, is_icon) = (cluster.bytes().start, cluster.kind == ClusterKind::Icon);
            while breaks.next_if(|at| *at < start).is_some() {}
            cluster.may_start_line = is_icon || follows_icon || breaks.peek() == Some(&start);
            follows_icon = is_icon;
        }
    }
}

impl ShapedText {
    fn push(&mut self, first: &Grapheme, glyphs: Range<usize>, advance: f32) {
        self.clusters.push(Cluster {
            bytes: first.bytes.start as u32..first.bytes.end as u32,
            glyphs: glyphs.start as u32..glyphs.end as u32,
            advance,
            piece: first.piece as u32,
            instance: first.run.instance as u32,
            level: first.run.level,
            kind: first.kind,
            may_start_line: false,
        });
    }

    fn push_run(&mut self, run: &[Grapheme], glyphs: &[(u32, ShapedGlyph)], spacing: f32) {
        let first_cluster = self.clusters.len();
        for cluster in glyphs.chunk_by(|a, b| a.0 == b.0) {
            let (first, start) = (&run[cluster[0].0 as usize], self.glyphs.len());
            self.glyphs.extend(cluster.iter().map(|(_, glyph)| *glyph));
            let is_spaced =
                spacing != 0.0 && !self.text[first.bytes.clone()].starts_with(is_invisible);
            if let Some(last) = self.glyphs.last_mut().filter(|_| is_spaced) {
                last.advance += spacing;
            }
            let advance = self.glyphs[start..].iter().map(|glyph| glyph.advance).sum();
            self.push(first, start..self.glyphs.len(), advance);
        }
        if run[0].run.level.is_rtl() {
            self.clusters[first_cluster..].reverse();
        }
    }

    /// Gives each soft hyphen from a cluster on the glyph that ends a line.
    fn show_hyphens(&mut self, start: usize, hyphen: ShapedGlyph) {
        for cluster in
            self.clusters[start..].iter_mut().filter(|it| it.kind == ClusterKind::SoftHyphen)
        {
            cluster.glyphs.start = self.glyphs.len() as u32;
            self.glyphs.extend(Some(hyphen).filter(|it| it.id != 0));
            cluster.glyphs.end = self.glyphs.len() as u32;
        }
    }

    /// Extends each cluster to the next, over the graphemes that a ligature has joined to it.
    fn end_clusters(&mut self) {
        let mut end = self.text.len() as u32;
        for cluster in self.clusters.iter_mut().rev() {
            cluster.bytes.end = std::mem::replace(&mut end, cluster.bytes.start);
        }
    }

    fn first_missing(&self) -> Option<char> {
        let is_missing = |cluster: &&Cluster| self.glyphs_of(cluster).iter().any(|it| it.id == 0);
        let mut missing = self.clusters.iter().filter(is_missing);
        missing.find_map(|cluster| self.text[cluster.bytes()].chars().find(|c| !c.is_whitespace()))
    }
}

/// The direction of the paragraph, and of each of its bytes unless all are left to right.
fn directions(text: &str) -> (Level, Vec<Level>) {
    if is_left_to_right(text) {
        return (Level::ltr(), Vec::new());
    }
    let bidi = ParagraphBidiInfo::new(text, None);
    (bidi.paragraph_level, bidi.reordered_levels(0..text.len()))
}

fn script_of(letter: char) -> Option<Script> {
    let script = CodePointMapData::<Script>::new().get(letter);
    (!matches!(script, Script::Common | Script::Inherited | Script::Unknown)).then_some(script)
}
