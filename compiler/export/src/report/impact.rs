//! What adding each card does to a deck's fights, beside what its price says.
//!
//! A price is in the game's own points and an impact in HP, so the two are compared through the
//! straight line that fits all the cards best. A card far from that line has the wrong price.

use cardc_check::analysis::Band;
use cardc_sim::{CardImpact, Change};
use serde::Serialize;

use super::{Named, Subject, tidy};

/// Fewer cards than this show no trend.
const FEWEST: usize = 6;
/// How many standard deviations from the line a card may be, and still play as it is priced.
const DEVIATIONS: f64 = 1.5;

/// What came of asking the simulator.
pub enum Simulated {
    Measured(cardc_sim::Impact),
    NoMatchups,
    Skipped,
    /// Each thing that stopped it, in words.
    Unplayable(Vec<String>),
}

#[derive(Default, Serialize)]
pub struct Impact {
    /// `measured`, `no_matchups`, `skipped` or `unplayable`.
    status: &'static str,
    faults: Vec<String>,
    matchups: Vec<Named>,
    /// How many fights each card had in each matchup.
    fights: u32,
    pub trend: Option<Trend>,
    pub cards: Vec<Card>,
    unmeasured: Vec<Unmeasured>,
}

/// The change in HP left to expect of a surplus.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Trend {
    intercept: f64,
    slope: f64,
    correlation: f64,
    pub tolerance: f64,
}

#[derive(Serialize)]
pub struct Card {
    #[serde(flatten)]
    pub named: Named,
    pub upgrade: bool,
    value: Option<f64>,
    /// What its budget expects, or else the middle of its band.
    expect: Option<f64>,
    /// Its value less that; in a game whose cards have no budget, its value.
    pub surplus: Option<f64>,
    win_rate: Change,
    pub hp_left: Change,
    plays: f64,
    pub verdict: Option<Play>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Play {
    AsPriced,
    Stronger,
    Weaker,
}

#[derive(Serialize)]
struct Unmeasured {
    #[serde(flatten)]
    named: Named,
    why: String,
}

pub fn of(subject: &Subject<'_>) -> Impact {
    let without = |status| Impact { status, ..Impact::default() };
    let measured = match subject.simulated {
        Simulated::Measured(measured) => measured,
        Simulated::NoMatchups => return without("no_matchups"),
        Simulated::Skipped => return without("skipped"),
        Simulated::Unplayable(faults) => {
            return Impact { faults: faults.clone(), ..without("unplayable") };
        }
    };
    let mut cards: Vec<Card> = measured.cards.iter().filter_map(|it| card(subject, it)).collect();
    // A card that is never played says nothing of its price, and would bend the line.
    let point =
        |card: &Card| Some((card.surplus.filter(|_| card.plays > 0.0)?, card.hp_left.change));
    let trend = Trend::through(&cards.iter().filter_map(point).collect::<Vec<_>>());
    for card in &mut cards {
        card.verdict = trend.zip(point(card)).map(|(trend, (x, _))| trend.judge(x, card.hp_left));
    }
    let named = |kind: &str, id: &str| subject.game.entry(kind, id).map(Named::of);
    let unmeasured = measured.unmeasured.iter().filter_map(|card| {
        Some(Unmeasured { named: named("card", &card.id)?, why: card.why.clone() })
    });
    Impact {
        matchups: measured.matchups.iter().filter_map(|id| named("matchup", id)).collect(),
        fights: measured.fights,
        trend,
        cards,
        unmeasured: unmeasured.collect(),
        ..without("measured")
    }
}

fn card(subject: &Subject<'_>, measured: &CardImpact) -> Option<Card> {
    let entry = subject.game.entry("card", &measured.id)?;
    let appraisal = subject.prices.of(entry);
    let middle = |band: Band| match (band.min, band.max) {
        (Some(min), Some(max)) => Some(min.midpoint(max)),
        (min, max) => min.or(max),
    };
    let expect = appraisal.band.and_then(|band| band.expect.or_else(|| middle(band)));
    let has_budget = subject.prices.value_formula("card").is_some();
    let allowed = if has_budget { expect } else { Some(0.0) };
    Some(Card {
        named: Named::of(entry),
        upgrade: entry.upgrade_of.is_some(),
        value: appraisal.value.map(tidy),
        expect: expect.map(tidy),
        surplus: appraisal.value.zip(allowed).map(|(value, allowed)| tidy(value - allowed)),
        win_rate: measured.win_rate,
        hp_left: measured.hp_left,
        plays: measured.plays,
        verdict: None,
    })
}

impl Trend {
    /// By least squares. `None` if the points are few, or all alike along either axis.
    fn through(points: &[(f64, f64)]) -> Option<Self> {
        let mean = |of: &dyn Fn(f64, f64) -> f64| {
            points.iter().map(|&(x, y)| of(x, y)).sum::<f64>() / points.len() as f64
        };
        let (mid_x, mid_y) = (mean(&|x, _| x), mean(&|_, y| y));
        let (xx, yy) = (mean(&|x, _| (x - mid_x).powi(2)), mean(&|_, y| (y - mid_y).powi(2)));
        let xy = mean(&|x, y| (x - mid_x) * (y - mid_y));
        let is_spread = |variance: f64| variance.is_finite() && variance > 1e-12;
        (points.len() >= FEWEST && is_spread(xx) && is_spread(yy)).then(|| Self {
            intercept: tidy(mid_y - xy / xx * mid_x),
            slope: tidy(xy / xx),
            correlation: tidy(xy / (xx.sqrt() * yy.sqrt())),
            tolerance: tidy(DEVIATIONS * (yy - xy * xy / xx).max(0.0).sqrt()),
        })
    }

    pub fn at(self, surplus: f64) -> f64 {
        self.intercept + self.slope * surplus
    }

    /// A distance that chance could account for is no finding.
    fn judge(self, surplus: f64, hp_left: Change) -> Play {
        match hp_left.change - self.at(surplus) {
            off if off.abs() <= self.tolerance.max(hp_left.margin) => Play::AsPriced,
            off if off > 0.0 => Play::Stronger,
            _ => Play::Weaker,
        }
    }
}
