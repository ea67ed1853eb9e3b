//! Runs a play on the stand-in units, and notes how high each level gets.

mod actions;
mod effects;
mod events;
mod operands;
mod rules;

use cardc_language::Rules;
use cardc_lower::Usage;
use cardc_program::{Effect, EventKind, Origin, Period, Rule, Stat, Stats, StatusId, Team};
use cardc_syntax::diagnostic::Span;

use super::state::{Counter, Memory, State};
use super::units::{Unit, Units};
use super::{Bound, Gauge, Setting};
use crate::analysis::plays::{MoreMoves, Play};
use crate::analysis::programs::{Purpose, Text};
use crate::analysis::standing::is_enemys;

/// After this many effects, no more triggers are set off, and the rest of a repeat is taken to go
/// as its last round went.
const STEPS: usize = 5_000;

/// The arm to take at each choice between rules that exclude each other. Past its end, the first.
type Course = Vec<usize>;

pub struct Tracker<'p> {
    setting: Setting<'p>,
    state: State,
    bound: Bound,
    rules: Vec<Active<'p>>,
    waiting: Vec<Waiting<'p>>,
    /// The triggers that are firing, by address and holder. None sets itself off.
    under_way: Vec<(usize, usize)>,
    /// The words of the targets that have no meaning.
    unknown: Vec<&'p str>,
    /// How many turns have started since the play.
    turn: usize,
    steps: usize,
    course: Course,
    decided: usize,
    untried: Vec<Course>,
}

/// What the effects around an effect mean for it.
#[derive(Clone, Copy)]
struct Context<'p> {
    you: Unit,
    target: Units,
    each: Units,
    subject: Units,
    actor: Units,
    /// Where what it does is credited.
    sentence: Span,
    /// The text and the words that it came from, if those are the play's own.
    words: Option<(&'p Rules, Option<&'p Origin>)>,
    /// The status whose rules it is in.
    status: Option<&'p str>,
    /// Tells apart the uses of one rule that was given twice.
    holder: usize,
    /// Tells apart the cards, moves and firings of triggers.
    run: usize,
    /// Its damage to the other side is an attack.
    is_attack: bool,
    /// It repeats a number of times that is not stated.
    is_scaled: bool,
    /// It is in a trigger that does not say how often it fires.
    is_open_ended: bool,
}

/// A rule in force.
#[derive(Clone)]
struct Active<'p> {
    rule: &'p Rule,
    context: Context<'p>,
    memory: Memory,
    /// The turn at whose start it ends.
    ends: f64,
    /// How often the play's own events have set it off.
    fired: f64,
}

/// Effects that happen after the play: a trigger's, or those that are put off.
struct Waiting<'p> {
    effects: &'p [Effect],
    context: Context<'p>,
    memory: Memory,
    /// Its place among the rules, if it is a trigger.
    rule: Option<usize>,
    /// The step at which it began to wait.
    age: usize,
    moment: Moment,
    /// The next turn in which they happen, and how many turns apart they do.
    turn: usize,
    every: usize,
    left: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Moment {
    FightStart,
    TurnStart,
    TurnEnd,
    /// Whenever something happens that the play need not do.
    Event,
}

/// Something that the play brings about.
#[derive(Clone)]
struct Event {
    kind: EventKind,
    /// `None` for a card.
    subject: Option<Unit>,
    actor: Unit,
    amount: f64,
    is_attack: bool,
    /// It does happen, if the effect that brings it about is reached.
    is_sure: bool,
}

impl<'p> Tracker<'p> {
    /// Also returns the courses that part from this one.
    pub fn run(play: &'p Play<'p>, setting: Setting<'p>, course: Course) -> (Bound, Vec<Course>) {
        let mut tracker = Self {
            setting,
            state: State::default(),
            bound: Bound::default(),
            rules: Vec::new(),
            waiting: Vec::new(),
            under_way: Vec::new(),
            unknown: Vec::new(),
            turn: 0,
            steps: 0,
            course,
            decided: 0,
            untried: Vec::new(),
        };
        tracker.prepare(play);
        if !play.is_opening {
            tracker.perform(&play.texts);
            play.rest_of_turn.iter().for_each(|moves| tracker.make_more_moves(moves));
            tracker.finish();
        }
        (tracker.bound, tracker.untried)
    }

    /// Everything up to the first turn.
    fn prepare(&mut self, play: &'p Play<'p>) {
        for start in self.setting.starts {
            let gauge = Gauge::Status(StatusId::from(start.status));
            let level = self.state.level(Unit::Owner, &gauge) + start.stacks.max(0.0);
            self.state.set_level(Unit::Owner, &gauge, level);
            self.bound.peak(Unit::Owner, &gauge).reach(level, start.span, None);
        }
        for standing in play.in_force.iter().chain(self.setting.partner) {
            let you = if standing.is_foes { Unit::Foe } else { Unit::Owner };
            self.add_rule(&standing.rule, None, Context::new(you, standing.span));
        }
        for text in play.texts.iter().filter(|text| is_held(text)) {
            for (span, effect) in text.sentences() {
                self.at_top(effect, true, self.context_of(text, span));
            }
        }
        self.do_waiting(Moment::FightStart);
    }

    /// Does one card or move.
    fn perform(&mut self, texts: &[&'p Text<'p>]) {
        let (older, run) = (self.rules.len(), self.steps + 1);
        self.state.memory = Memory::default();
        for text in texts {
            for (span, effect) in text.sentences() {
                let context = Context { run, ..self.context_of(text, span) };
                match is_held(text) {
                    true => self.at_top(effect, false, context),
                    false => self.effect(effect, context),
                }
            }
        }
        if let Some(text) = texts.last().filter(|text| !is_held(text)) {
            self.announce_play(older, Context::new(Unit::Owner, text.owner.span));
        }
    }

    fn make_more_moves(&mut self, moves: &'p MoreMoves<'p>) {
        self.repeat(moves.count, moves.span, |this| {
            this.one_of(moves.options.len(), |this, at| this.perform(&moves.options[at]));
        });
    }

    /// At the top of a text whose rules hold from the start: only the rules, or only the rest.
    fn at_top(&mut self, effect: &'p Effect, wants_rules: bool, context: Context<'p>) {
        if let Effect::From { origin, effects } = effect {
            effects.iter().for_each(|it| self.at_top(it, wants_rules, context.inside(origin)));
        } else if matches!(effect, Effect::Rule(_)) == wants_rules {
            self.effect(effect, context);
        }
    }

    fn context_of(&self, text: &'p Text<'p>, sentence: Span) -> Context<'p> {
        let is_attack = !is_held(text) || is_enemys(self.setting.entry);
        Context {
            words: Some((text.rules, None)),
            is_attack,
            ..Context::new(Unit::Owner, sentence)
        }
    }

    fn counter<T>(&self, site: &T, per: Period, context: Context<'p>) -> Counter {
        let period = match per {
            Period::Effect => context.run,
            Period::Turn | Period::LastTurn | Period::Round => self.turn,
            Period::Fight => 0,
        };
        Counter { site: std::ptr::from_ref(site).addr(), holder: context.holder, period }
    }

    /// Picks one of some arms for this run, and leaves the others to later runs.
    fn decide(&mut self, arms: usize) -> usize {
        if self.decided == self.course.len() {
            if self.course.len() < super::COURSES {
                self.untried.extend((1..arms).map(|arm| [&self.course[..], &[arm]].concat()));
            }
            self.course.push(0);
        }
        self.decided += 1;
        self.course[self.decided - 1]
    }

    /// Leaves each level at the highest that any of some alternatives makes it.
    fn one_of(&mut self, count: usize, mut alternative: impl FnMut(&mut Self, usize)) {
        let mut joined: Option<State> = None;
        for at in 1..count {
            let before = self.state.clone();
            alternative(self, at - 1);
            let after = std::mem::replace(&mut self.state, before);
            match &mut joined {
                Some(joined) => joined.join(after),
                None => joined = Some(after),
            }
        }
        if count > 0 {
            alternative(self, count - 1);
        }
        joined.into_iter().for_each(|others| self.state.join(others));
    }

    /// Does something, or unless it `is_sure`, may not.
    fn perhaps(&mut self, is_sure: bool, happen: impl FnOnce(&mut Self)) {
        let before = (!is_sure).then(|| self.state.clone());
        happen(self);
        before.into_iter().for_each(|before| self.state.join(before));
    }

    /// Does something to each of some units, or to whichever of them gives most.
    fn for_units(&mut self, units: Units, mut happen: impl FnMut(&mut Self, Unit)) {
        if units.is_single && units.count() > 1 {
            let each: Vec<_> = units.iter().collect();
            self.perhaps(false, |this| this.one_of(each.len(), |this, at| happen(this, each[at])));
        } else {
            units.iter().for_each(|unit| self.perhaps(units.is_sure, |this| happen(this, unit)));
        }
    }

    fn repeat(&mut self, times: f64, sentence: Span, mut round: impl FnMut(&mut Self)) {
        let mut left = times.floor();
        while left >= 1.0 {
            left -= 1.0;
            let before =
                (left >= 1.0).then(|| (self.state.clone(), self.rules.len() + self.waiting.len()));
            round(self);
            let Some((before, lasting)) = before else { break };
            self.steps += 1;
            if self.steps > STEPS {
                for (unit, gauge, level) in self.state.levels.clone() {
                    let growth = (level - before.level(unit, &gauge)).max(0.0);
                    self.raise(unit, &gauge, level + growth * left, sentence, left);
                }
                break;
            }
            // A second round is done even so, to note which events come more than once.
            let is_settled =
                self.state == before && self.rules.len() + self.waiting.len() == lasting;
            if is_settled && times - left >= 2.0 {
                break;
            }
        }
    }

    /// Takes a level up, in some equal steps.
    fn raise(&mut self, unit: Unit, gauge: &Gauge, to: f64, sentence: Span, steps: f64) {
        if to > self.state.level(unit, gauge) {
            self.state.set_level(unit, gauge, to);
            let level = self.state.level(unit, gauge);
            self.bound.peak(unit, gauge).reach(level, sentence, Some(steps));
        }
    }
}

impl<'p> Context<'p> {
    fn new(you: Unit, sentence: Span) -> Self {
        Self {
            you,
            target: Self::usual_target(you),
            each: Units::default(),
            subject: Units::anyone(),
            actor: Units::anyone(),
            sentence,
            words: None,
            status: None,
            holder: 0,
            run: 0,
            is_attack: false,
            is_scaled: false,
            is_open_ended: false,
        }
    }

    fn usual_target(you: Unit) -> Units {
        if you.is_foe() { Units::team(Team::Other, you).any_one() } else { Units::one(Unit::Foe) }
    }

    /// Whether it happens in a period a number of times that is not stated.
    fn repeats_within(self, period: Period) -> bool {
        self.is_scaled || (self.is_open_ended && period != Period::Effect)
    }

    /// For another unit's part in the same effects.
    fn for_unit(self, you: Unit) -> Self {
        let is_ally = you.is_in(Team::Own, self.you);
        Self { you, target: if is_ally { self.target } else { Units::one(self.you) }, ..self }
    }

    /// A keyword's rules are reported at the keyword, and not at each use.
    fn inside(self, origin: &'p Origin) -> Self {
        let words = self.words.filter(|_| origin.keyword.is_none());
        Self { words: words.map(|(rules, _)| (rules, Some(origin))), ..self }
    }
}

/// Whether a text's rules hold from the start, without being reached.
fn is_held(text: &Text<'_>) -> bool {
    matches!(text.purpose, Purpose::Effects(Usage::Carried | Usage::Status))
}

fn stacks(status: &StatusId) -> Stats {
    Stats::One(Stat::Status(status.clone()))
}
