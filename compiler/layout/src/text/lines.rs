//! Breaks a shaped paragraph into lines, each as full as it can be.

use std::ops::Range;

use super::shaped::{Cluster, ClusterKind, ShapedText};

/// A blank line's height, as a share of a full one's.
const BLANK_LINE: f32 = 0.45;

/// A line that whole words fill this far is not hyphenated.
const FULL_ENOUGH: f32 = 0.85;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineEnd {
    BetweenWords,
    /// A word that is longer than a line is broken wherever it has to be.
    WithinWord,
    /// A typed line break, or the end of the text.
    Forced,
}

/// The room that a line has, from the box's left edge.
#[derive(Clone, Copy)]
pub struct LineSpan {
    pub indent: f32,
    pub width: f32,
}

/// Its lengths are in the units that text is shaped in.
pub struct Line {
    /// In reading order.
    pub clusters: Range<usize>,
    pub advance: f32,
    /// The part of the advance that is spaces at the end, which take no room in the box.
    pub hanging: f32,
    pub end: LineEnd,
    pub span: LineSpan,
    pub is_blank: bool,
}

impl Line {
    pub fn width(&self) -> f32 {
        self.advance - self.hanging
    }

    /// As a share of a full line's.
    pub fn height(&self) -> f32 {
        if self.is_blank { BLANK_LINE } else { 1.0 }
    }
}

/// A paragraph with no letters has one blank line. `span` gives the room below so many `rows`.
pub fn of(
    shaped: &ShapedText,
    mut rows: f32,
    span: impl Fn(f32) -> LineSpan,
) -> impl Iterator<Item = Line> {
    std::iter::successors(Some(line_from(shaped, 0, span(rows))), move |line| {
        let start = line.clusters.end;
        rows += line.height();
        (start < shaped.clusters.len()).then(|| line_from(shaped, start, span(rows)))
    })
}

/// The clusters at the end of a line that are spaces, from the last. A space that is read in the
/// other direction is not among them, since it does not end up at the line's edge.
pub fn trailing_spaces(shaped: &ShapedText, line: Range<usize>) -> impl Iterator<Item = &Cluster> {
    let clusters = shaped.clusters[line].iter().rev();
    clusters.take_while(|cluster| cluster.kind.hangs() && cluster.level == shaped.level)
}

fn line_from(shaped: &ShapedText, start: usize, span: LineSpan) -> Line {
    let max_width = span.width;
    let (count, advance, end) = fill(shaped, &shaped.clusters[start..], max_width);
    let clusters = start..start + count;
    let spaces: f32 = trailing_spaces(shaped, clusters.clone()).map(|space| space.advance).sum();
    // As in CSS, spaces that were typed before a line break take room for as long as there is any.
    let hanging =
        if end == LineEnd::Forced { spaces.min(advance - max_width).max(0.0) } else { spaces };
    let is_blank = shaped.text_of(&shaped.clusters[clusters.clone()]).trim_start().is_empty();
    Line { clusters, advance, hanging, end, span, is_blank }
}

/// How many of the clusters go on one line, their advance, and why the line ends there.
fn fill(shaped: &ShapedText, clusters: &[Cluster], max_width: f32) -> (usize, f32, LineEnd) {
    let (mut x, mut last_space, mut last_break) = (0.0, 0.0, None);
    for (at, cluster) in clusters.iter().enumerate() {
        if cluster.kind == ClusterKind::LineBreak {
            return (at + 1, x, LineEnd::Forced);
        }
        // A line takes at least one cluster that has a width, however narrow the box is.
        if x != 0.0 {
            let before = &clusters[at - 1];
            if before.kind == ClusterKind::SoftHyphen {
                let end = x + shaped.glyphs_of(before).iter().map(|it| it.advance).sum::<f32>();
                if end <= max_width && last_space < max_width * FULL_ENOUGH {
                    last_break = Some((at, end, LineEnd::BetweenWords));
                }
            } else if cluster.may_start_line {
                (last_space, last_break) = (x, Some((at, x, LineEnd::BetweenWords)));
            }
            if x + cluster.advance > max_width && !cluster.kind.hangs() {
                return last_break.unwrap_or((at, x, LineEnd::WithinWord));
            }
        }
        x += cluster.advance;
    }
    (clusters.len(), x, LineEnd::Forced)
}
