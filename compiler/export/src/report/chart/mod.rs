//! Lays out the report's charts, which `templates/report/chart.html` draws.

mod budget;
mod fit;
mod impact;
mod names;

use serde::Serialize;

use super::budget::Verdict;

/// Each chart is laid out for a wide page and for a narrow one, and the page shows that which fits.
pub const WIDTHS: [f64; 2] = [960.0, 380.0];
/// The room above the plot, and that for the axes.
const TOP: f64 = 26.0;
const LEFT: f64 = 44.0;
const FOOT: f64 = 48.0;

/// The least distance between two lines of the grid.
const ROW: f64 = 36.0;

#[derive(Serialize)]
pub struct Chart {
    width: f64,
    height: f64,
    plot: Area,
    radius: f64,
    /// The lines of the grid, and for a chart without columns, those that stand upright.
    rows: Vec<Tick>,
    uprights: Vec<Tick>,
    columns: Vec<Column>,
    bands: Vec<Band>,
    dots: Vec<Dot>,
    labels: Vec<names::Label>,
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
    at: f64,
    value: f64,
}

#[derive(Serialize)]
struct Column {
    x: f64,
    width: f64,
    label: String,
}

/// Where dots are meant to be, and the line that they are expected on.
#[derive(Serialize)]
struct Band {
    corners: [[f64; 2]; 4],
    expect: Option<[[f64; 2]; 2]>,
}

#[derive(Serialize)]
struct Dot {
    x: f64,
    y: f64,
    name: String,
    /// Its figures, in words.
    detail: String,
    verdict: Verdict,
    upgrade: bool,
    /// It is drawn at the edge of the plot, and belongs beyond it.
    is_off_scale: bool,
    /// How far it stands out, or 0. The furthest are named first.
    #[serde(skip)]
    distance: f64,
}

/// Turns values into places along one axis.
struct Scale {
    low: f64,
    high: f64,
    step: f64,
    /// The places of `low` and of `high`.
    ends: [f64; 2],
}

impl Chart {
    fn new(width: f64, dots: usize, outliers: usize) -> Self {
        // Names need room, and a few dots do not.
        let height = 190.0 + (outliers.min(names::MOST) * 9 + dots.min(60)) as f64;
        Self {
            width,
            height: TOP + height + FOOT,
            plot: Area { x: LEFT, y: TOP, width: width - LEFT, height },
            radius: match dots {
                0..150 => 4.0,
                150..600 => 2.8,
                _ => 1.8,
            },
            rows: Vec::new(),
            uprights: Vec::new(),
            columns: Vec::new(),
            bands: Vec::new(),
            dots: Vec::new(),
            labels: Vec::new(),
        }
    }

    /// Rules the plot for these values.
    fn rule(&mut self, values: impl Iterator<Item = f64>) -> Scale {
        let scale = Scale::over(values, [self.plot.y + self.plot.height, self.plot.y], ROW);
        self.rows = scale.ticks();
        scale
    }
}

impl Scale {
    /// Covers zero and the values, in round steps that are at least `apart`.
    fn over(values: impl Iterator<Item = f64>, ends: [f64; 2], apart: f64) -> Self {
        // Bounded, so that the distance between the two is a finite number too.
        let values = values.map(|n| n.clamp(-f64::MAX / 8.0, f64::MAX / 8.0));
        let (low, high) = values.fold((0.0, 0.0), |(low, high), n| (n.min(low), n.max(high)));
        let steps = (ends[1] - ends[0]).abs() / apart;
        let rough = if high > low { ((high - low) / steps).max(0.01) } else { 1.0 };
        let power = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].map(|n| n * power).into_iter().find(|step| *step >= rough);
        let step = step.unwrap_or(10.0 * power);
        let (low, high) = ((low / step).floor() * step, ((high / step).floor() + 1.0) * step);
        Self { low, high, step, ends }
    }

    fn place(&self, value: f64) -> f64 {
        let share = ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0);
        self.ends[0] + (self.ends[1] - self.ends[0]) * share
    }

    fn ticks(&self) -> Vec<Tick> {
        let [first, last] = [self.low, self.high].map(|end| (end / self.step).round() as i32);
        let values = (first..=last).map(|n| f64::from(n) * self.step);
        values.map(|value| Tick { at: self.place(value), value }).collect()
    }
}
