//! The chart of value against cost. Each cost has a column, in which its entries stand side by
//! side, by band and then by value, so that none hides another.

use std::cmp::Ordering;

use cardc_syntax::diagnostic::wording::number;

use super::{Band, Chart, Column, Dot, Scale, names};
use crate::report::budget::{Budget, Priced, Verdict};
use crate::report::facet::Columns;

const GUTTER: f64 = 10.0;
const COLUMNS: usize = 14;
/// How many times the highest band the scale may stretch to.
const REACH: f64 = 2.5;

impl Chart {
    pub fn of_budget(budget: &Budget, width: f64) -> Self {
        let entries = &budget.entries;
        let mut chart = Self::new(width, entries.len(), budget.outliers().len());
        let scale = chart.rule(in_scale(entries));
        let columns = columns(budget);
        let weight = |entries: &[&Priced]| (entries.len() as f64).sqrt() + 1.0;
        let total: f64 = columns.iter().map(|(_, entries)| weight(entries)).sum();
        let mut x = chart.plot.x;
        for (label, entries) in columns {
            let width = chart.plot.width * weight(&entries) / total;
            let gutter = GUTTER.min(width / 2.0);
            let (inside, room) = (x + gutter / 2.0, width - gutter);
            chart.fill(&entries, inside, room, &scale);
            let label = names::shortened(&label, room);
            chart.columns.push(Column { x: inside, width: room, label });
            x += width;
        }
        chart.with_names()
    }

    fn fill(&mut self, entries: &[&Priced], mut x: f64, width: f64, scale: &Scale) {
        let pitch = width / entries.len() as f64;
        for run in entries.chunk_by(|a, b| band(a) == band(b)) {
            if let Some(first) = run.first().filter(|first| first.verdict.is_some()) {
                let right = x + pitch * run.len() as f64;
                let top = scale.place(first.max.unwrap_or(scale.high));
                let foot = scale.place(first.min.unwrap_or(scale.low)).max(top + 1.0);
                self.bands.push(Band {
                    corners: [[x, top], [right, top], [right, foot], [x, foot]],
                    expect: first.expect.map(|it| [x, right].map(|x| [x, scale.place(it)])),
                });
            }
            for (at, priced) in run.iter().enumerate() {
                // With no band to be outside of, the best and the worst of a cost stand out.
                let is_extreme = priced.verdict.is_none() && (at == 0 || at + 1 == run.len());
                let from_middle = is_extreme.then(|| priced.value - run[run.len() / 2].value);
                self.dots.push(Dot {
                    x: x + pitch / 2.0,
                    y: scale.place(priced.value),
                    name: priced.named.name.clone(),
                    detail: format!("worth {}", number(priced.value)),
                    verdict: priced.verdict.unwrap_or(Verdict::Within),
                    upgrade: priced.upgrade,
                    is_off_scale: !(scale.low..=scale.high).contains(&priced.value),
                    distance: priced.excess().or(from_middle).unwrap_or_default().abs(),
                });
                x += pitch;
            }
        }
    }
}

/// The bands and the values, but for an outlier so far out that it would flatten all the rest.
fn in_scale(entries: &[Priced]) -> impl Iterator<Item = f64> {
    let usual = entries.iter().flat_map(|it| {
        band(it).into_iter().flatten().chain(it.excess().is_none().then_some(it.value))
    });
    let reach = REACH * usual.clone().map(f64::abs).fold(0.0, f64::max);
    let values = entries.iter().map(|it| it.value);
    usual.chain(values.filter(move |value| reach == 0.0 || value.abs() <= reach))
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
