//! The most that one play's stated numbers can give any unit: stacks of each status, and damage.
//!
//! It runs the play on a few stand-in units, taking the worse side of every choice.

mod targets;
mod tracker;

use std::collections::BTreeMap;

use cardc_language::{Primitive, Term};
use cardc_model::{Entry, Game};
use cardc_syntax::diagnostic::Span;

use self::tracker::StackTracker;
use super::plays::{Start, is_opening};

/// A stand-in for all the units that the same targets can hit.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unit {
    Owner,
    Ally,
    Foe,
    OtherFoe,
    /// Whoever a target with no `means` is. Only the same target is known to overlap it.
    Unknown(String),
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gauge {
    Status(String),
    Damage,
}

pub type Cell = (Unit, Gauge);

#[derive(Debug, Default)]
pub struct Bound {
    pub peaks: BTreeMap<Cell, Peak>,
    /// Effects that multiply or scale a status with no stated limit.
    pub unlimited: Vec<Unlimited>,
}

#[derive(Debug, Default)]
pub struct Peak {
    pub most: f64,
    /// What each sentence or starting value adds to `most`.
    pub shares: Vec<Share>,
}

#[derive(Debug)]
pub struct Share {
    pub span: Span,
    pub stacks: f64,
    /// Over how many rounds or turns. `None` for starting stacks.
    pub times: Option<f64>,
}

#[derive(Debug, PartialEq)]
pub struct Unlimited {
    pub span: Span,
    pub status: String,
    pub multiplies: bool,
}

impl Unit {
    pub fn is_foe(&self) -> bool {
        !matches!(self, Self::Owner | Self::Ally)
    }
}

impl Bound {
    /// Bounds `effects`, played from `starts`, by an enemy that a `scaling` entry strengthens.
    pub fn new(
        game: &Game,
        effects: &[&Term],
        starts: &[Start<'_>],
        scaling: Option<&Entry>,
    ) -> Self {
        let mut run = StackTracker::new(game, scaling);
        for start in starts {
            run.start(start);
            run.bound.credit(start.span, None);
        }
        // What waits for a trigger happens after the rest, wherever it is written.
        let mut effects = effects.to_vec();
        effects.sort_by_key(
            |effect| if is_opening(effect) { 0 } else { 1 + usize::from(effect.lasts()) },
        );
        for effect in effects {
            run.play(effect);
            run.bound.credit(effect.span, Some(rounds(effect)));
        }
        run.bound
    }

    /// Credits one sentence with what the peaks have grown by.
    fn credit(&mut self, span: Span, times: Option<f64>) {
        for peak in self.peaks.values_mut() {
            let stacks = peak.most - peak.shares.iter().map(|share| share.stacks).sum::<f64>();
            if stacks > 1e-9 {
                peak.shares.push(Share { span, stacks, times });
            }
        }
    }
}

/// How often an effect says that it repeats.
fn rounds(effect: &Term) -> f64 {
    let count = effect.op().and_then(|op| match op.means()? {
        Primitive::Repeat => op.param("times"),
        Primitive::Duration => op.param("turns"),
        _ => None,
    });
    count.and_then(Term::number).unwrap_or(1.0)
}
