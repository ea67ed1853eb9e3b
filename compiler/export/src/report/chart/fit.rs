//! The chart of each card's worth against what fitted prices predict for it.

use cardc_sim::balance::stats::mean;
use cardc_syntax::diagnostic::wording::number;

use super::{Band, Chart, Dot, Scale};
use crate::fitted::{Fit, Prediction};
use crate::report::budget::Verdict;

/// The least distance between two upright lines of the grid.
const COLUMN: f64 = 70.0;
/// How many standard errors the band reaches to either side.
const DEVIATIONS: f64 = 1.5;

impl Chart {
    pub fn of_fit(fit: &Fit, width: f64) -> Option<Self> {
        let miss = |card: &Prediction| card.worth - card.predicted;
        let reach = DEVIATIONS * mean(fit.cards.iter().map(|card| miss(card).powi(2))).sqrt();
        let outliers = fit.cards.iter().filter(|card| miss(card).abs() > reach).count();
        let mut chart = Self::new(width, fit.cards.len(), outliers);

        let predicted = || fit.cards.iter().map(|card| card.predicted);
        let [low, high] = [predicted().reduce(f64::min)?, predicted().reduce(f64::max)?];
        let up =
            chart.rule(fit.cards.iter().map(|card| card.worth).chain([low - reach, high + reach]));
        let across =
            Scale::over(predicted(), [chart.plot.x, chart.plot.x + chart.plot.width], COLUMN);
        chart.uprights = across.ticks();

        let point = |(x, side): (f64, f64)| [across.place(x), up.place(x + side * reach)];
        let corners = [(low, 1.0), (high, 1.0), (high, -1.0), (low, -1.0)].map(point);
        chart.bands.push(Band { corners, expect: Some([(low, 0.0), (high, 0.0)].map(point)) });
        chart.dots.extend(fit.cards.iter().map(|card| Dot {
            x: across.place(card.predicted),
            y: up.place(card.worth),
            name: card.name.clone(),
            detail: format!("worth {}, predicted {}", number(card.worth), number(card.predicted)),
            verdict: match miss(card) {
                miss if miss > reach => Verdict::Over,
                miss if miss < -reach => Verdict::Under,
                _ => Verdict::Within,
            },
            upgrade: false,
            is_off_scale: false,
            distance: (miss(card).abs() - reach).max(0.0),
        }));
        Some(chart.with_names())
    }
}
