//! Lays out the chart of value against cost. Each cost has a column, in which its entries stand
//! side by side, by band and then by value, so that none hides another.

use std::cmp::Ordering;

use serde::Serialize;

use super::budget::{Budget, Priced, Verdict};
use super::facet::Columns;

const WIDTH: f64 = 960.0;
/// The room above the plot, and that for the axes.
const TOP: f64 = 26.0;
const LEFT: f64 = 44.0;
const FOOT: f64 = 48.0;
const GUTTER: f64 = 10.0;
const COLUMNS: usize = 14;

/// How many outliers are named on the chart. The table below it has the rest.
const LABELS: usize = 20;
const LABEL_LETTERS: usize = 22;
/// The room that a letter of a label is given, which is more than most take.
const LETTER: (f64, f64) = (6.5, 14.0);

#[derive(Serialize)]
pub struct Chart<'a> {
    width: f64,
    height: f64,
    plot: Area,
    radius: f64,
    ticks: Vec<Tick>,
    columns: Vec<Column>,
    bands: Vec<Band>,
    dots: Vec<Dot<'a>>,
    labels: Vec<Label>,
}

#[derive(Clone, Copy, Serialize)]
struct Area {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

#[derive(Serialize)]
struct Tick {
    y: f64,
    value: f64,
}

#[derive(Serialize)]
struct Column {
    x: f64,
    width: f64,
    label: String,
}

#[derive(Serialize)]
struct Band {
    area: Area,
    expect: Option<f64>,
}

#[derive(Serialize)]
struct Dot<'a> {
    x: f64,
    y: f64,
    of: &'a Priced,
}

#[derive(Serialize)]
struct Label {
    text: String,
    area: Area,
    /// Where the text is set from: the side of its area that is nearest to its dot.
    x: f64,
    anchor: &'static str,
    /// The dot that it names, and the point of the label that is nearest to it.
    line: [f64; 4],
    verdict: Option<Verdict>,
}

/// The values at the foot and the top of the chart, and between two of its lines.
struct Scale {
    low: f64,
    high: f64,
    step: f64,
    plot: Area,
}

impl<'a> Chart<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        let outliers = budget.outliers();
        // Names need room, and a few dots do not.
        let height = 190.0 + (outliers.len().min(LABELS) * 9 + budget.entries.len().min(60)) as f64;
        let plot = Area { x: LEFT, y: TOP, width: WIDTH - LEFT, height };
        let scale = Scale::over(&budget.entries, plot);
        let mut chart = Self {
            width: WIDTH,
            height: TOP + height + FOOT,
            plot,
            radius: match budget.entries.len() {
                0..150 => 4.0,
                150..600 => 2.8,
                _ => 1.8,
            },
            ticks: scale.ticks(),
            columns: Vec::new(),
            bands: Vec::new(),
            dots: Vec::new(),
            labels: Vec::new(),
        };
        let columns = columns(budget);
        let weight = |entries: &[&Priced]| (entries.len() as f64).sqrt() + 1.0;
        let total: f64 = columns.iter().map(|(_, entries)| weight(entries)).sum();
        let mut x = plot.x;
        for (label, entries) in columns {
            let width = plot.width * weight(&entries) / total;
            chart.fill(&entries, x + GUTTER / 2.0, (width - GUTTER).max(1.0), &scale);
            let label = shortened(&label, (width / LETTER.0) as usize);
            chart.columns.push(Column { x, width, label });
            x += width;
        }
        outliers.into_iter().take(LABELS).for_each(|outlier| chart.name(outlier));
        chart
    }

    fn fill(&mut self, entries: &[&'a Priced], mut x: f64, width: f64, scale: &Scale) {
        let pitch = width / entries.len() as f64;
        for run in entries.chunk_by(|a, b| band(a) == band(b)) {
            let width = pitch * run.len() as f64;
            if let Some(first) = run.first().filter(|first| first.verdict.is_some()) {
                let top = scale.y(first.max.unwrap_or(scale.high));
                let height = (scale.y(first.min.unwrap_or(scale.low)) - top).max(1.0);
                let expect = first.expect.map(|expect| scale.y(expect));
                self.bands.push(Band { area: Area { x, y: top, width, height }, expect });
            }
            for &of in run {
                self.dots.push(Dot { x: x + pitch / 2.0, y: scale.y(of.value), of });
                x += pitch;
            }
        }
    }

    /// Puts an outlier's name in the nearest place that is free, if there is one.
    fn name(&mut self, outlier: &Priced) {
        let Some(&Dot { x, y, .. }) = self.dots.iter().find(|dot| std::ptr::eq(dot.of, outlier))
        else {
            return;
        };
        let text = shortened(&outlier.named.name, LABEL_LETTERS);
        // Letters of scripts that come after the alphabets in Unicode are twice as wide.
        let letters: u32 = text.chars().map(|c| 1 + u32::from(c >= '\u{2e80}')).sum();
        let (width, height) = (f64::from(letters) * LETTER.0, LETTER.1);
        let away = if outlier.verdict == Some(Verdict::Over) { -height } else { height };
        let places = [0.0, 1.3, 2.4, -1.3, 3.5, -2.4, 4.6].into_iter().flat_map(|row| {
            let y = y + row * away - height / 2.0;
            [x + 8.0, x - 8.0 - width, x - width / 2.0].map(|x| Area { x, y, width, height })
        });
        let reach = self.radius + 1.0;
        let line = |area: &Area| {
            [x, y, x.clamp(area.x, area.x + width), y.clamp(area.y + 1.0, area.y + height - 1.0)]
        };
        let is_free = |area: &Area| {
            let covers = |&Dot { x, y, .. }: &Dot<'_>| {
                let side = 2.0 * reach;
                area.meets(Area { x: x - reach, y: y - reach, width: side, height: side })
            };
            (self.plot.x..=WIDTH - width).contains(&area.x)
                && (self.plot.y - height..=self.plot.y + self.plot.height - height)
                    .contains(&area.y)
                && !self.labels.iter().any(|label| {
                    area.meets(label.area)
                        || area.meets(Area::between(label.line))
                        || Area::between(line(area)).meets(label.area)
                })
                && !self.dots.iter().any(covers)
        };
        if let Some(area) = places.into_iter().find(is_free) {
            let line = line(&area);
            let anchor = match line[2].total_cmp(&x) {
                Ordering::Less => "end",
                Ordering::Equal => "middle",
                Ordering::Greater => "start",
            };
            self.labels.push(Label {
                text,
                area,
                x: line[2],
                anchor,
                line,
                verdict: outlier.verdict,
            });
        }
    }
}

/// Each column's label, and its entries from left to right.
fn columns(budget: &Budget) -> Vec<(String, Vec<&Priced>)> {
    let values = budget.against.as_ref().map_or(&[][..], |against| &against.values);
    let axis = Columns::new(values, COLUMNS);
    let last = if budget.against.is_some() { "none" } else { "" };
    let labels = axis.labels.iter().cloned().chain([last.to_owned()]);
    let mut columns: Vec<_> = labels.map(|label| (label, Vec::new())).collect();
    for priced in &budget.entries {
        let at = priced.at.as_ref().and_then(|value| axis.position(value));
        columns[at.unwrap_or(axis.labels.len())].1.push(priced);
    }
    columns.retain(|(_, entries)| !entries.is_empty());
    for (_, entries) in &mut columns {
        let key = |priced: &Priced| (band(priced), priced.value);
        entries.sort_by(|a, b| key(a).partial_cmp(&key(b)).unwrap_or(Ordering::Equal));
    }
    columns
}

fn band(priced: &Priced) -> [Option<f64>; 3] {
    [priced.expect, priced.min, priced.max]
}

fn shortened(text: &str, letters: usize) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if text.chars().count() <= letters.max(3) {
        return text;
    }
    text.chars().take(letters.max(3) - 1).chain(['…']).collect()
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

impl Scale {
    /// From zero or below to the highest value or band, in round steps.
    fn over(entries: &[Priced], plot: Area) -> Self {
        let all = entries.iter().flat_map(|it| band(it).into_iter().flatten().chain([it.value]));
        // Bounded, so that the distance between the two is a finite number too.
        let all = all.map(|n| n.clamp(-f64::MAX / 8.0, f64::MAX / 8.0));
        let (low, high) = all.fold((0.0, 0.0), |(low, high), n| (n.min(low), n.max(high)));
        let rough = if high > low { ((high - low) / (plot.height / 36.0)).max(0.01) } else { 1.0 };
        let power = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].map(|n| n * power).into_iter().find(|step| *step >= rough);
        let step = step.unwrap_or(10.0 * power);
        Self {
            low: (low / step).floor() * step,
            high: ((high / step).floor() + 1.0) * step,
            step,
            plot,
        }
    }

    fn y(&self, value: f64) -> f64 {
        self.plot.y
            + self.plot.height * ((self.high - value) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    fn ticks(&self) -> Vec<Tick> {
        let steps = ((self.high - self.low) / self.step).round() as u32;
        let values = (0..=steps).map(|n| self.low + f64::from(n) * self.step);
        values.map(|value| Tick { y: self.y(value), value }).collect()
    }
}
