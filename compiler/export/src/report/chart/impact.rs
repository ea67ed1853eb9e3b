//! The chart of what each card does in fights against what its price says.

use cardc_syntax::diagnostic::wording::number;

use super::{Band, Chart, Dot, Scale};
use crate::report::budget::Verdict;
use crate::report::impact::{Impact, Play};

/// The least distance between two upright lines of the grid.
const COLUMN: f64 = 70.0;

impl Chart {
    /// `None` if prices and fights cannot be compared.
    pub fn of_impact(impact: &Impact, width: f64) -> Option<Self> {
        let trend = impact.trend?;
        let judged = impact.cards.iter().filter(|card| card.verdict.is_some());
        let cards: Vec<_> = judged.filter_map(|card| Some((card.surplus?, card))).collect();
        let outliers = cards.iter().filter(|(_, card)| card.verdict != Some(Play::AsPriced));
        let mut chart = Self::new(width, cards.len(), outliers.count());

        let surpluses = || cards.iter().map(|(surplus, _)| *surplus);
        let ends = [surpluses().reduce(f64::min)?, surpluses().reduce(f64::max)?];
        let edge = |end: usize, side: f64| trend.at(ends[end]) + side * trend.tolerance;
        let corners = [(0, 1.0), (1, 1.0), (1, -1.0), (0, -1.0)];
        let changes = cards.iter().map(|(_, card)| card.hp_left.change);
        let up = chart.rule(changes.chain(corners.map(|(end, side)| edge(end, side))));
        let across = [chart.plot.x, chart.plot.x + chart.plot.width];
        let across = Scale::over(surpluses(), across, COLUMN);
        chart.uprights = across.ticks();

        let point =
            |(end, side): (usize, f64)| [across.place(ends[end]), up.place(edge(end, side))];
        let expect = Some([(0, 0.0), (1, 0.0)].map(point));
        chart.bands.push(Band { corners: corners.map(point), expect });
        chart.dots.extend(cards.iter().map(|&(surplus, card)| Dot {
            x: across.place(surplus),
            y: up.place(card.hp_left.change),
            name: card.named.name.clone(),
            detail: format!("{} HP left", number(card.hp_left.change)),
            verdict: match card.verdict {
                Some(Play::Stronger) => Verdict::Over,
                Some(Play::Weaker) => Verdict::Under,
                Some(Play::AsPriced) | None => Verdict::Within,
            },
            upgrade: card.upgrade,
            is_off_scale: false,
            distance: match card.verdict {
                Some(Play::Stronger | Play::Weaker) => {
                    (card.hp_left.change - trend.at(surplus)).abs()
                }
                Some(Play::AsPriced) | None => 0.0,
            },
        }));
        Some(chart.with_names())
    }
}
