//! Names the dots that stand out, or all of a few, wherever a name covers nothing.

use std::cmp::Ordering;

use serde::Serialize;

use super::{Area, Chart, Dot};
use crate::report::budget::Verdict;

/// How many dots are named. The table below a chart has the rest.
pub const MOST: usize = 20;
const LETTERS: usize = 22;
/// The room that a letter is given, which is more than most take.
const LETTER_WIDTH: f64 = 6.5;
const HEIGHT: f64 = 14.0;
/// Where a name may stand, best first: so many lines further from the band than its dot.
const LINES: [f64; 8] = [0.0, 1.0, 1.6, 2.4, -1.3, 3.5, -2.4, 4.6];

#[derive(Serialize)]
pub struct Label {
    text: String,
    area: Area,
    /// From its dot to the nearest point of its area, which is where the text is set from.
    line: [f64; 4],
    anchor: &'static str,
    verdict: Verdict,
}

impl Chart {
    pub(super) fn with_names(mut self) -> Self {
        let is_named = |dot: &&Dot| dot.distance > 0.0 || self.dots.len() <= MOST;
        let mut dots: Vec<&Dot> = self.dots.iter().filter(is_named).collect();
        dots.sort_by(|a, b| b.distance.total_cmp(&a.distance));
        for dot in dots.into_iter().take(MOST) {
            let label = places(dot).find(|label| self.has_room_for(label));
            self.labels.extend(label);
        }
        self
    }

    fn has_room_for(&self, &Label { area, line, .. }: &Label) -> bool {
        let (plot, reach) = (self.plot, self.radius + 1.0);
        let covers = |&Dot { x, y, .. }: &Dot| {
            area.meets(Area::between([x - reach, y - reach, x + reach, y + reach]))
        };
        let crosses = |other: &Label| {
            area.meets(other.area)
                || area.meets(Area::between(other.line))
                || other.area.meets(Area::between(line))
        };
        (plot.x..=plot.x + plot.width - area.width).contains(&area.x)
            && (plot.y - HEIGHT / 2.0..=plot.y + plot.height - HEIGHT).contains(&area.y)
            && !self.labels.iter().any(crosses)
            && !self.dots.iter().any(covers)
    }
}

fn places(dot: &Dot) -> impl Iterator<Item = Label> {
    let &Dot { x, y, verdict, .. } = dot;
    let mut text = shortened(&dot.name, LETTERS as f64 * LETTER_WIDTH);
    if dot.is_off_scale {
        text = format!("{text}: {}, off the scale", dot.detail);
    }
    let width = text.chars().map(width_of).sum();
    let away = if verdict == Verdict::Under { HEIGHT } else { -HEIGHT };
    let areas = LINES.into_iter().flat_map(move |lines| {
        let y = y + lines * away - HEIGHT / 2.0;
        [x + 8.0, x - 8.0 - width, x - width / 2.0].map(|x| Area { x, y, width, height: HEIGHT })
    });
    areas.map(move |area| {
        let near = [x.clamp(area.x, area.x + width), y.clamp(area.y + 1.0, area.y + HEIGHT - 1.0)];
        let anchor = match near[0].total_cmp(&x) {
            Ordering::Less => "end",
            Ordering::Equal => "middle",
            Ordering::Greater => "start",
        };
        Label { text: text.clone(), area, line: [x, y, near[0], near[1]], anchor, verdict }
    })
}

/// Letters of the scripts that come after the alphabets in Unicode are twice as wide.
fn width_of(letter: char) -> f64 {
    if letter >= '\u{2e80}' { 2.0 * LETTER_WIDTH } else { LETTER_WIDTH }
}

/// The text on one line, cut to about this width.
pub fn shortened(text: &str, width: f64) -> String {
    let (text, mut taken) = (text.split_whitespace().collect::<Vec<_>>().join(" "), 0.0);
    let cut = text.char_indices().find(|&(_, letter)| {
        taken += width_of(letter);
        taken > width.max(3.0 * LETTER_WIDTH)
    });
    cut.map_or_else(|| text.clone(), |(at, _)| format!("{}…", text[..at].trim_end()))
}

impl Area {
    fn between([x1, y1, x2, y2]: [f64; 4]) -> Self {
        Self { x: x1.min(x2), y: y1.min(y2), width: (x1 - x2).abs(), height: (y1 - y2).abs() }
    }

    fn meets(self, other: Self) -> bool {
        self.x < other.x + other.width
            && other.x < self.x + self.width
            && self.y < other.y + other.height
            && other.y < self.y + self.height
    }
}
