//! The most that one play's stated numbers can give any unit: stacks of each status, and damage.
//!
//! It runs the play's program on a few stand-in units, taking the worse side of every choice. What
//! could only lower the result, such as an immunity, is left out.

mod amount;
mod state;
mod tracker;
mod units;

use cardc_model::Entry;
use cardc_program::{EventKind, StatusId};
use cardc_syntax::diagnostic::Span;

use self::tracker::Tracker;
pub use self::units::Unit;
use super::plays::{self, Play, Start};
use super::programs::Programs;
use super::standing::{Standing, Statuses};

/// How many combinations of rules that exclude each other are tried.
const COURSES: usize = 64;

/// What is measured on a unit.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gauge {
    Status(StatusId),
    Damage,
}

#[derive(Debug, Default)]
pub struct Bound {
    pub peaks: Vec<Peak>,
    /// Effects that multiply or scale a status with no stated limit.
    pub unlimited: Vec<Unlimited>,
    /// The events that the play brings about, each with whether it can do so more than once.
    pub events: Vec<(EventKind, bool)>,
}

#[derive(Debug)]
pub struct Peak {
    pub unit: Unit,
    pub gauge: Gauge,
    pub most: f64,
    /// What each sentence or starting value adds to `most`.
    pub shares: Vec<Share>,
    /// The sentences of the modifiers that make those larger.
    pub modifiers: Vec<Span>,
}

#[derive(Debug)]
pub struct Share {
    pub span: Span,
    pub stacks: f64,
    /// In how many equal steps. `None` for starting stacks.
    pub times: Option<f64>,
}

#[derive(Debug, PartialEq)]
pub struct Unlimited {
    pub span: Span,
    pub status: StatusId,
    pub multiplies: bool,
}

/// What a play is made with.
#[derive(Clone, Copy)]
pub struct Setting<'p> {
    pub statuses: &'p Statuses,
    /// The entry that the play belongs to.
    pub entry: &'p Entry,
    pub starts: &'p [Start<'p>],
    /// A `scaling` entry that strengthens it.
    pub scaling: Option<&'p Entry>,
    /// The rules of another entry.
    pub partner: &'p [Standing],
}

impl<'p> Setting<'p> {
    /// No stacks, and no other entry.
    pub fn bare(statuses: &'p Statuses, entry: &'p Entry) -> Self {
        Self { statuses, entry, starts: &[], scaling: None, partner: &[] }
    }
}

impl Bound {
    pub fn new(play: &Play<'_>, setting: Setting<'_>) -> Self {
        let (mut bound, mut untried) = Tracker::run(play, setting, Vec::new());
        for _ in 1..COURSES {
            let Some(course) = untried.pop() else { break };
            let (other, more) = Tracker::run(play, setting, course);
            bound.merge(other);
            untried.extend(more);
        }
        bound
    }

    /// The peaks of stacks, each with its status.
    pub fn stacks(&self) -> impl Iterator<Item = (&str, &Peak)> {
        self.peaks
            .iter()
            .filter(|peak| peak.most > 0.0)
            .filter_map(|peak| Some((peak.gauge.status()?.as_str(), peak)))
    }

    fn merge(&mut self, other: Self) {
        for peak in other.peaks {
            match self.peak(peak.unit, &peak.gauge) {
                known if known.most < peak.most => *known = peak,
                _ => {}
            }
        }
        other.unlimited.into_iter().for_each(|unlimited| self.note_unlimited(unlimited));
        self.events.extend(other.events);
    }

    fn peak(&mut self, unit: Unit, gauge: &Gauge) -> &mut Peak {
        let known = self.peaks.iter().position(|peak| peak.unit == unit && peak.gauge == *gauge);
        let at = known.unwrap_or_else(|| {
            let (gauge, shares, modifiers) = (gauge.clone(), Vec::new(), Vec::new());
            self.peaks.push(Peak { unit, gauge, most: 0.0, shares, modifiers });
            self.peaks.len() - 1
        });
        &mut self.peaks[at]
    }

    fn note_event(&mut self, kind: &EventKind) {
        match self.events.iter_mut().find(|(known, _)| known == kind) {
            Some((_, is_repeated)) => *is_repeated = true,
            None => self.events.push((kind.clone(), false)),
        }
    }

    fn note_unlimited(&mut self, unlimited: Unlimited) {
        if !self.unlimited.contains(&unlimited) {
            self.unlimited.push(unlimited);
        }
    }
}

impl Gauge {
    pub fn status(&self) -> Option<&StatusId> {
        match self {
            Self::Status(status) => Some(status),
            Self::Damage => None,
        }
    }
}

impl Peak {
    /// Credits a sentence with what a level has passed the peak by, in some equal steps.
    fn reach(&mut self, level: f64, span: Span, times: Option<f64>) {
        let stacks = level - self.most;
        if stacks <= 1e-9 {
            return;
        }
        self.most = level;
        let Some(share) = self.shares.iter_mut().find(|share| share.span == span) else {
            return self.shares.push(Share { span, stacks, times });
        };
        let steps = share.times.zip(times);
        share.times = steps.map(|(so_far, more)| match share.stacks / so_far == stacks / more {
            true => so_far + more,
            false => 1.0,
        });
        share.stacks += stacks;
    }
}

/// The peaks of stacks in all that an entry does, under each of some scalings and under none. Each
/// has the play that reaches it.
pub fn visit_peaks(
    programs: &Programs<'_>,
    statuses: &Statuses,
    scalings: &[Entry],
    mut visit: impl FnMut(&Play<'_>, &str, &Peak),
) {
    let starts = plays::starts(programs.kind, programs.entry);
    let setting = Setting { starts: &starts, ..Setting::bare(statuses, programs.entry) };
    for play in [Play::default()].iter().chain(&plays::in_a_fight(programs, statuses)) {
        for scaling in scalings.iter().map(Some).chain([None]) {
            let bound = Bound::new(play, Setting { scaling, ..setting });
            bound.stacks().for_each(|(status, peak)| visit(play, status, peak));
        }
    }
}
