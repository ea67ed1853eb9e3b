//! A paragraph as glyphs, at one size. Nothing is hinted, so every other size is a multiple of it.

use std::ops::Range;

use unicode_bidi::Level;

use super::hyphens::SOFT_HYPHEN;
use super::rich::TextPiece;

/// The size that text is shaped at.
pub const EM: f32 = 100.0;

/// The height of capitals, in ems. Lines centre them, whichever font they fell back to.
pub const CAP_HEIGHT: f32 = 0.71;

/// The room that an inline icon takes in a line, in ems.
pub const ICON_ADVANCE: f32 = 1.13;

pub struct ShapedText {
    pub text: String,
    /// In reading order.
    pub clusters: Vec<Cluster>,
    pub glyphs: Vec<ShapedGlyph>,
    /// The direction of the whole paragraph.
    pub level: Level,
    /// The first character that no font has.
    pub missing: Option<char>,
}

/// The least that a line can hold: a grapheme, or the several that a ligature joins.
pub struct Cluster {
    pub bytes: Range<u32>,
    /// From left to right.
    pub glyphs: Range<u32>,
    /// With the spacing between letters.
    pub advance: f32,
    /// Its places among the paragraph's pieces and the chooser's instances.
    pub piece: u32,
    pub instance: u32,
    pub level: Level,
    pub kind: ClusterKind,
    pub may_start_line: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ClusterKind {
    Letters,
    Space,
    NoBreakSpace,
    IdeographicSpace,
    /// It has no advance, and its glyph is drawn only if a line ends with it.
    SoftHyphen,
    LineBreak,
    Icon,
}

#[derive(Clone, Copy)]
pub struct ShapedGlyph {
    pub id: u32,
    /// From where the glyph before it ends, with `y` downwards.
    pub x: f32,
    pub y: f32,
    pub advance: f32,
}

impl ShapedText {
    /// The text of clusters that follow each other, in reading order.
    pub fn text_of(&self, clusters: &[Cluster]) -> &str {
        let ends = clusters.first().zip(clusters.last());
        ends.map_or("", |(first, last)| &self.text[first.bytes().start..last.bytes().end])
    }

    pub fn glyphs_of(&self, cluster: &Cluster) -> &[ShapedGlyph] {
        &self.glyphs[cluster.glyphs.start as usize..cluster.glyphs.end as usize]
    }

    /// Roughly how much memory it holds.
    pub fn bytes(&self) -> usize {
        let Self { text, clusters, glyphs, .. } = self;
        2 * size_of::<Self>() + text.len() + size_of_val(&**clusters) + size_of_val(&**glyphs)
    }
}

impl Cluster {
    pub fn bytes(&self) -> Range<usize> {
        self.bytes.start as usize..self.bytes.end as usize
    }

    pub fn piece(&self) -> usize {
        self.piece as usize
    }

    pub fn instance(&self) -> usize {
        self.instance as usize
    }
}

impl ClusterKind {
    pub fn of(grapheme: &str, piece: &TextPiece) -> Self {
        match grapheme {
            _ if piece.icon => Self::Icon,
            " " => Self::Space,
            "\u{a0}" => Self::NoBreakSpace,
            "\u{3000}" => Self::IdeographicSpace,
            SOFT_HYPHEN => Self::SoftHyphen,
            "\n" => Self::LineBreak,
            _ => Self::Letters,
        }
    }

    /// Whether it may reach past the end of a line.
    pub fn hangs(self) -> bool {
        matches!(self, Self::Space | Self::IdeographicSpace | Self::LineBreak)
    }

    /// Whether a justified line widens it.
    pub fn stretches(self) -> bool {
        matches!(self, Self::Space | Self::NoBreakSpace)
    }

    pub fn has_glyphs(self) -> bool {
        !matches!(self, Self::LineBreak | Self::Icon)
    }
}
