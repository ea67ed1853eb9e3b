//! The rules that a play gives, and what happens in the turns after it.

use cardc_program::{
    Condition, Duration, Effect, EventKind, Filter, Limit, Modifier, Node, Pattern, Period, Rule,
    RuleKind, Stat, Value, Walk,
};

use super::{Active, Context, Moment, STEPS, Tracker, Waiting};
use crate::analysis::bound::state::Memory;
use crate::analysis::standing::adjusted;

/// Effects that are put off for longer happen this many turns after the play.
const LONGEST_WAIT: f64 = 100.0;

impl<'p> Tracker<'p> {
    /// Gives a rule to the context's `you`. A trigger also fires as often as its numbers say.
    pub(super) fn give(&mut self, rule: &'p Rule, lasts: &'p Duration, context: Context<'p>) {
        let turns = match lasts {
            Duration::Effect | Duration::ThisTurn | Duration::Round => Some(1.0),
            Duration::Turns(turns) => {
                let turns = self.amount(turns, context);
                Some(if turns.is_scaled { turns.most.max(1.0) } else { turns.most.floor() })
            }
            Duration::Until(_) | Duration::Fight | Duration::Run => None,
        };
        let Some(at) = self.add_rule(rule, turns, context) else { return };
        self.state.restore_uncertain_uses();
        let (on, effects) = match &rule.kind {
            RuleKind::Trigger { on, effects } => (&on[..], effects),
            RuleKind::Modifier(Modifier::Replace { event, with }) => {
                (std::slice::from_ref(event), with)
            }
            RuleKind::Modifier(_) => return,
        };
        // Events that the play need not bring about are taken together.
        let is_timed = |pattern: &&Pattern| moment(&pattern.kind) != Moment::Event;
        for pattern in on.iter().filter(is_timed).chain(on.iter().find(|it| !is_timed(it))) {
            let moment = moment(&pattern.kind);
            let (stated, every) = self.firings(rule, &pattern.kind, turns, context);
            self.rules[at].context.is_open_ended |= stated.is_none();
            self.waiting.push(Waiting {
                effects,
                context: Context { is_open_ended: stated.is_none(), ..self.rules[at].context },
                memory: self.state.memory.clone(),
                rule: Some(at),
                age: self.steps,
                moment,
                turn: self.turn + every - usize::from(moment != Moment::TurnStart),
                every,
                left: stated.unwrap_or(1.0),
            });
        }
    }

    /// Puts a rule in force, unless this run takes its opposite. Returns its place.
    pub(super) fn add_rule(
        &mut self,
        rule: &'p Rule,
        turns: Option<f64>,
        context: Context<'p>,
    ) -> Option<usize> {
        let is_opposite = |other: &Active<'_>| {
            other.ends > 0.0 && conditions(rule).iter().any(|test| {
                matches!(test, Condition::Not(inner) if conditions(other.rule).contains(inner))
            })
        };
        if self.rules.iter().any(is_opposite) {
            if self.decide(2) == 0 {
                return None;
            }
            self.rules.iter_mut().filter(|it| is_opposite(it)).for_each(|it| it.ends = 0.0);
            self.waiting.retain(|it| it.rule.is_none_or(|at| self.rules[at].ends > 0.0));
        }
        let (holder, ends) =
            (self.rules.len() + 1, turns.map_or(f64::INFINITY, |it| it + self.turn as f64));
        let context = Context { holder, is_attack: false, is_open_ended: false, ..context };
        self.rules.push(Active {
            rule,
            context,
            memory: self.state.memory.clone(),
            ends,
            fired: 0.0,
        });
        Some(holder - 1)
    }

    pub(super) fn put_off(
        &mut self,
        turns: &'p Value,
        effects: &'p [Effect],
        context: Context<'p>,
    ) {
        let turn = self.turn + self.amount(turns, context).most.clamp(1.0, LONGEST_WAIT) as usize;
        self.waiting.push(Waiting {
            effects,
            context: Context { is_attack: false, ..context },
            memory: self.state.memory.clone(),
            rule: None,
            age: self.steps,
            moment: Moment::TurnStart,
            turn,
            every: 1,
            left: 1.0,
        });
    }

    /// How often a trigger fires for one event, where the numbers say, and how many turns apart.
    fn firings(
        &mut self,
        rule: &'p Rule,
        event: &EventKind,
        turns: Option<f64>,
        context: Context<'p>,
    ) -> (Option<f64>, usize) {
        let mut count = match moment(event) {
            Moment::TurnStart | Moment::TurnEnd => turns,
            Moment::FightStart => Some(1.0),
            Moment::Event => (*event == EventKind::FightEnd).then_some(1.0),
        };
        let mut every = 1.0;
        for limit in &rule.limits {
            count = match limit {
                Limit::AtMost { times, per } => {
                    let times = self.amount(times, context).most;
                    let most = match (per, turns) {
                        (Period::Fight, _) => Some(times),
                        (_, Some(turns)) => Some(times * turns),
                        // Once a turn, for the whole fight, is no count.
                        (_, None) => {
                            (times > 1.0 && moment(event) == Moment::Event).then_some(times)
                        }
                    };
                    [count, most].into_iter().flatten().reduce(f64::min)
                }
                Limit::Every { nth, .. } => {
                    let nth = self.amount(nth, context).least.max(1.0);
                    every *= nth;
                    count.map(|count| (count / nth).floor())
                }
                Limit::EveryPoints(_) => count,
            };
        }
        (count, every.min(LONGEST_WAIT) as usize)
    }

    /// Goes through the turns after the play, and then fires the triggers that it did not set off.
    pub(super) fn finish(&mut self) {
        while !self.waiting.is_empty() && self.steps <= STEPS {
            let is_timed =
                |it: &Waiting<'_>| matches!(it.moment, Moment::TurnStart | Moment::TurnEnd);
            self.do_waiting(Moment::FightStart);
            self.do_waiting(Moment::TurnEnd);
            if self.waiting.iter().any(is_timed) {
                self.turn += 1;
                self.do_waiting(Moment::TurnStart);
            } else {
                self.do_waiting(Moment::Event);
            }
        }
        for waiting in std::mem::take(&mut self.waiting) {
            self.do_rounds(&waiting, waiting.left);
        }
    }

    pub(super) fn do_waiting(&mut self, moment: Moment) {
        let is_timed = matches!(moment, Moment::TurnStart | Moment::TurnEnd);
        let is_due =
            |it: &mut Waiting<'_>| it.moment == moment && (!is_timed || it.turn <= self.turn);
        let due: Vec<_> = self.waiting.extract_if(.., is_due).collect();
        self.steps += self.waiting.len() / 16;
        for mut waiting in due {
            let fired = waiting.rule.filter(|_| !is_timed).map_or(0.0, |at| self.rules[at].fired);
            let times = if is_timed { waiting.left.min(1.0) } else { waiting.left - fired };
            self.do_rounds(&waiting, times);
            if is_timed && waiting.left >= 2.0 {
                (waiting.left, waiting.turn) = (waiting.left - 1.0, self.turn + waiting.every);
                // Rules fire oldest first.
                let at = self.waiting.partition_point(|it| it.age < waiting.age);
                self.waiting.insert(at, waiting);
            }
        }
    }

    fn do_rounds(&mut self, waiting: &Waiting<'p>, times: f64) {
        let Waiting { effects, context, ref memory, .. } = *waiting;
        let rule = waiting.rule.map(|at| self.rules[at].rule);
        self.repeat(times, context.sentence, |this| {
            this.perhaps(false, |this| this.do_later_effects(rule, effects, memory, context))
        });
    }

    /// Does the effects of a trigger, or those that were put off, with what they remember.
    pub(super) fn do_later_effects(
        &mut self,
        rule: Option<&'p Rule>,
        effects: &'p [Effect],
        memory: &Memory,
        context: Context<'p>,
    ) {
        let times = if rule.is_some() && context.words.is_some() { self.echoes() } else { 1.0 };
        let outer = self.state.memory.clone();
        self.under_way
            .push((rule.map_or(0, |rule| std::ptr::from_ref(rule).addr()), context.holder));
        self.repeat(times, context.sentence, |this| {
            this.state.memory.clone_from(memory);
            this.effects(effects, Context { run: this.steps + 1, ..context });
        });
        self.under_way.pop();
        self.state.memory = outer;
    }

    /// How many times the triggers of the play's own entry fire for one event.
    fn echoes(&self) -> f64 {
        let names_it = |filter: &Filter| {
            filter.contains_node(&mut |node| {
                matches!(node, Node::Filter(Filter::Entry(key)) if key.as_str() == self.setting.entry.key())
            })
        };
        self.setting.partner.iter().fold(1.0, |times, standing| match &standing.rule.kind {
            RuleKind::Modifier(Modifier::Stat { of, stat: Stat::Firings, by }) if names_it(of) => {
                adjusted(times, by)
            }
            _ => times,
        })
    }
}

fn moment(event: &EventKind) -> Moment {
    match event {
        EventKind::FightStart => Moment::FightStart,
        EventKind::TurnStart | EventKind::TurnReady => Moment::TurnStart,
        EventKind::TurnEnd | EventKind::SideStart => Moment::TurnEnd,
        _ => Moment::Event,
    }
}

/// What must all hold for a rule to apply.
fn conditions(rule: &Rule) -> &[Condition] {
    match &rule.only_if {
        Some(Condition::All(each)) => each,
        one => one.as_slice(),
    }
}
