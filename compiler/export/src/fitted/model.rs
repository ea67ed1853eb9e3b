//! How a card's worth follows from its price, its cost and its deck.
//!
//! Worth is counted in dead cards, since a deck that loses much by one gains much by a good one. It is
//! then a number for the deck, less so much for each of the cost, plus a multiple of the price. The
//! price has diminishing returns: damage past a kill and Block past an attack are wasted.

use cardc_sim::balance::stats::{Row, mean, ridge, rounded};
use cardc_sim::balance::{Balance, Card};
use rayon::prelude::*;

/// The cards are dealt into this many groups, and each is predicted from the others.
const FOLDS: usize = 10;
/// The penalty on moving a price from the game's own, in squares of a card's mean price.
const CAUTION: f64 = 0.2;
/// A price keeps its sign, and its order of size.
const FACTORS: (f64, f64) = (0.05, 6.0);
/// Of Gauss and Newton's method, each going half of the way.
const STEPS: usize = 12;
/// Below this, a dead card's worth is mostly noise.
const LEAST_UNIT: f64 = 2.0;

pub struct Sample {
    /// Its share in each deck, and then its cost.
    setting: Vec<f64>,
    price: f64,
    /// What each formula adds to the price.
    parts: Vec<f64>,
    worth: f64,
    unit: f64,
}

pub struct Model {
    samples: Vec<Sample>,
    usual_price: f64,
}

/// Says which cards a fit may see, by their places.
pub type IsSeen<'a> = &'a (dyn Fn(usize) -> bool + Sync);

impl Sample {
    pub fn new(card: &Card, balance: &Balance, price: f64, parts: Vec<f64>) -> Self {
        let share = |id| f64::from(card.decks.contains(id)) / card.decks.len() as f64;
        let mut setting: Vec<_> = balance.decks.iter().map(|deck| share(&deck.id)).collect();
        let dead = balance.decks.iter().zip(&setting).map(|(deck, share)| deck.dead_card * share);
        let unit = (-dead.sum::<f64>()).max(LEAST_UNIT);
        setting.push(card.cost.unwrap_or_default().into());
        Self { setting, price, parts, worth: card.worth.estimate.worth, unit }
    }

    fn row(&self, more: impl IntoIterator<Item = f64>) -> Row {
        let inputs = self.setting.iter().copied().chain(more).collect();
        Row { inputs, output: self.worth / self.unit, weight: 1.0 }
    }
}

impl Model {
    pub fn new(samples: Vec<Sample>) -> Self {
        let usual_price = mean(samples.iter().map(|it| it.price.abs())).max(1e-6);
        Self { samples, usual_price }
    }

    fn damped(&self, price: f64) -> f64 {
        self.usual_price * (2.0 * price / self.usual_price).asinh()
    }

    /// The coefficients of the setting and, last, of the damped price.
    fn line(&self, prices: &[f64], is_seen: IsSeen<'_>) -> (Vec<Row>, Vec<f64>) {
        let rows = self.samples.iter().zip(prices).map(|(it, &price)| it.row([self.damped(price)]));
        let rows: Vec<_> = rows.collect();
        let line = ridge(seen(&rows, is_seen), &vec![0.0; rows[0].inputs.len()]);
        (rows, line)
    }

    /// The factor on each formula. The first keeps its value, and so sets the unit.
    pub fn factors(&self, is_seen: IsSeen<'_>) -> Vec<f64> {
        let mut factors = vec![1.0; self.samples[0].parts.len()];
        let common = self.samples[0].setting.len() + 1;
        let caution = |at| if at == 0 { 1e12 } else { CAUTION * self.usual_price.powi(2) };
        let penalties = [vec![0.0; common], (0..factors.len()).map(caution).collect()].concat();
        for _ in 0..STEPS {
            let moved = |it: &Sample| {
                it.parts.iter().zip(&factors).map(|(part, by)| part * (by - 1.0)).sum()
            };
            let moves: Vec<f64> = self.samples.iter().map(moved).collect();
            let prices: Vec<_> =
                self.samples.iter().zip(&moves).map(|(it, by)| it.price + by).collect();
            let rate = self.line(&prices, is_seen).1[common - 1].max(least_rate(self.usual_price));
            let row = |(at, sample): (usize, &Sample)| {
                let slope = 2.0 / (2.0 * prices[at] / self.usual_price).hypot(1.0);
                let parts = sample.parts.iter().map(|part| part * slope);
                let row = sample.row([self.damped(prices[at])].into_iter().chain(parts));
                Row { output: row.output + rate * slope * moves[at], ..row }
            };
            let rows: Vec<_> = self.samples.iter().enumerate().map(row).collect();
            let fit = ridge(seen(&rows, is_seen), &penalties);
            let rate = fit[common - 1].max(least_rate(self.usual_price));
            for (factor, more) in factors.iter_mut().zip(&fit[common..]) {
                *factor = factor.midpoint((1.0 + more / rate).clamp(FACTORS.0, FACTORS.1));
            }
        }
        factors.into_iter().map(rounded).collect()
    }

    /// Each card's worth, by prices and a line that were fitted without it.
    pub fn left_out(&self, prices: &(dyn Fn(IsSeen<'_>) -> Vec<f64> + Sync)) -> Vec<f64> {
        let fold = |fold: usize| {
            let is_seen = &|at| at % FOLDS != fold;
            self.line(&prices(is_seen), is_seen)
        };
        let folds: Vec<_> = (0..FOLDS).into_par_iter().map(fold).collect();
        let worth = |(at, sample): (usize, &Sample)| {
            let (rows, line) = &folds[at % FOLDS];
            rows[at].predict(line) * sample.unit
        };
        self.samples.iter().enumerate().map(worth).collect()
    }

    /// The price at which a free card has the mean worth, and what each of the cost adds to that.
    /// `None` if worth does not rise with price.
    pub fn budget(&self, prices: &[f64]) -> Option<[f64; 2]> {
        let (rows, line) = self.line(prices, &|_| true);
        let &[.., for_cost, rate] = &line[..] else { return None };
        let [cost, damped] =
            [2, 1].map(|back| mean(rows.iter().map(|it| it.inputs[line.len() - back])));
        let price = |at: f64| {
            let damped = damped - for_cost / rate * (at - cost);
            self.usual_price * (damped / self.usual_price).sinh() / 2.0
        };
        let each = price(cost + 0.5) - price(cost - 0.5);
        Some([price(cost) - each * cost, each]).filter(|_| rate > 0.0 && each.is_finite())
    }
}

/// Keeps a step finite while worth does not yet rise with price.
fn least_rate(usual_price: f64) -> f64 {
    0.5 / usual_price
}

fn seen<'a>(rows: &'a [Row], is_seen: IsSeen<'a>) -> impl Iterator<Item = &'a Row> {
    rows.iter().enumerate().filter(move |(at, _)| is_seen(*at)).map(|(_, row)| row)
}
