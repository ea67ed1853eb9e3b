//! Compiles effects that govern other effects, and keywords.

use cardc_pack::{Entry, Op, Term};

use super::lasting::{is_standing, lasts};
use super::reading::{Reading, arms, cores};
use super::{Loader, rules_of};
use crate::error::{Fallible, Refusal};
use crate::program::{Amount, Condition, Effect, Holder, Hook, Lasts, Pierce, Rule, Site, Target};

/// How deeply keywords' rules may use keywords.
const KEYWORD_DEPTH: usize = 4;

/// What the effects around an effect mean for it.
#[derive(Clone, Default)]
pub struct Frame {
    /// Who has the triggers and standing effects here from the start, with no need to be given them.
    pub holder: Option<Holder>,
    /// They apply only while these hold.
    pub conditions: Vec<Condition>,
    pub lasts: Lasts,
    /// A standing effect counts this many times.
    pub factor: Option<Amount>,
    /// A trigger fires at most so often.
    pub uses: Option<(Site, Amount)>,
    pub limit: Option<Limit>,
    pub pierce: Option<Pierce>,
    pub is_in_trigger: bool,
    /// It is done when a card is played, whatever happens.
    pub is_on_card: bool,
    /// It is inside "this turn".
    pub is_brief: bool,
    pub keyword_number: Option<f64>,
    pub keyword_depth: usize,
}

#[derive(Clone)]
pub struct Limit {
    pub max: Amount,
    /// It limits a status's stacks, and not what is added to them.
    pub is_on_total: bool,
    /// There is a repeat between it and the effect.
    pub is_shared: bool,
}

impl Frame {
    /// For effects that happen only if the fight comes to them.
    pub fn reached(&self) -> Self {
        Self { holder: None, is_on_card: false, ..self.clone() }
    }
}

/// A keyword that says nothing of itself may still be named after a primitive.
pub fn meaning(keyword: &Entry) -> Option<&str> {
    let is_named =
        ["exhaust", "retain", "innate", "ethereal", "unplayable"].contains(&&*keyword.id);
    keyword
        .get("means")
        .as_str()
        .or((is_named && rules_of(keyword).is_empty()).then_some(&keyword.id))
}

impl<'a> Loader<'a> {
    pub(super) fn effects(&mut self, terms: &'a [Term], frame: &Frame) -> Fallible<Vec<Effect>> {
        let each = terms.iter().map(|term| self.effect(term, frame));
        Ok(each.collect::<Fallible<Vec<_>>>()?.into_iter().flatten().collect())
    }

    pub(super) fn effect(&mut self, term: &'a Term, frame: &Frame) -> Fallible<Vec<Effect>> {
        if let Some(op) = term.as_op().filter(|op| op.name == "keyword" && op.phrase().is_none()) {
            return self.keyword(op, frame);
        }
        self.read(term, |this, reading| match reading.means {
            "repeat" => this.repeat(term, reading, frame),
            "branch" | "chance" => this.branch(term, reading, frame),
            "choose" => {
                this.current.traits.choices = this.current.traits.choices.saturating_add(1);
                let effects = this.effects(reading.items("effect"), &frame.reached())?;
                let otherwise = this.effects(reading.items("otherwise"), &frame.reached())?;
                Ok(vec![Effect::Choose { effects, otherwise }])
            }
            "trigger" => this.trigger(reading, frame),
            "duration" => this.duration(reading, frame),
            "delay" => this.delay(reading, frame),
            "limit_amount" | "limit_total" => {
                let max = this.number(reading, "max", frame)?;
                let is_on_total = reading.means == "limit_total";
                let limit = Some(Limit { max, is_on_total, is_shared: false });
                this.effects(reading.items("effect"), &Frame { limit, ..frame.clone() })
            }
            "limit_uses" => this.limit_uses(term, reading, frame),
            "pierce" => {
                let stacks = this.some_or_all(reading, frame)?;
                let pierce =
                    Some(Pierce { stacks, statuses: this.statuses_in(reading, "status")? });
                this.effects(reading.items("effect"), &Frame { pierce, ..frame.clone() })
            }
            "act" => {
                let target = this.target(reading, Target::Ally)?;
                let effects = this.effects(reading.items("effect"), &frame.reached())?;
                Ok(vec![Effect::Act { target, effects }])
            }
            means if is_standing(means) => this.standing(reading, frame),
            _ => this.action(reading, frame),
        })
    }

    fn repeat(
        &mut self,
        term: &Term,
        reading: &Reading<'a>,
        frame: &Frame,
    ) -> Fallible<Vec<Effect>> {
        let times = self.number(reading, "times", frame)?;
        if cores(term).into_iter().all(is_standing) {
            let factor = Some(frame.factor.iter().cloned().fold(times, Amount::times));
            return self.effects(reading.items("effect"), &Frame { factor, ..frame.clone() });
        }
        let is_outermost = frame.limit.as_ref().is_none_or(|limit| !limit.is_shared);
        let limit = frame.limit.clone().map(|limit| Limit { is_shared: true, ..limit });
        let before = self.current.rations.len();
        let effects = self.effects(reading.items("effect"), &Frame { limit, ..frame.reached() })?;
        let rations =
            if is_outermost { self.current.rations.split_off(before) } else { Vec::new() };
        Ok(vec![Effect::Repeat { times, effects, rations }])
    }

    /// A condition on nothing but lasting effects is a "while": it is asked whenever they matter.
    fn branch(
        &mut self,
        term: &Term,
        reading: &Reading<'a>,
        frame: &Frame,
    ) -> Fallible<Vec<Effect>> {
        let (condition, otherwise) = match reading.means {
            "chance" => (Condition::Luck(self.number(reading, "percent", frame)?), &[][..]),
            _ => (self.conditions(reading, "condition", frame)?, reading.items("otherwise")),
        };
        let is_of_the_moment =
            frame.is_in_trigger || matches!(condition, Condition::Kills | Condition::Luck(_));
        if lasts(term) && (frame.holder.is_some() || !is_of_the_moment) {
            let mut kept = Vec::new();
            for (arm, condition) in
                [(reading.items("effect"), condition.clone()), (otherwise, condition.negated())]
            {
                let mut inner = frame.clone();
                inner.conditions.push(condition);
                kept.extend(self.effects(arm, &inner)?);
            }
            return Ok(kept);
        }
        let effects = self.effects(reading.items("effect"), &frame.reached())?;
        let otherwise = self.effects(otherwise, &frame.reached())?;
        Ok(vec![Effect::Branch { condition, effects, otherwise }])
    }

    fn duration(&mut self, reading: &Reading<'a>, frame: &Frame) -> Fallible<Vec<Effect>> {
        let turns = self.optional(reading, "turns", frame)?;
        let is_brief = reading.get("turns").and_then(Term::as_f64) == Some(1.0);
        let inner = match turns.clone() {
            Some(turns) => Frame { lasts: Lasts::Turns(turns), is_brief, ..frame.reached() },
            None => Frame { lasts: Lasts::Fight, ..frame.clone() },
        };
        let mut compiled = Vec::new();
        for stretch in reading.items("effect").chunk_by(|a, b| lasts(a) == lasts(b)) {
            if is_brief || lasts(&stretch[0]) {
                compiled.extend(self.effects(stretch, &inner)?);
                continue;
            }
            let effects =
                self.effects(stretch, &Frame { is_in_trigger: true, ..inner.reached() })?;
            let rule =
                self.rule(Rule { effects, ..Rule::new(self.current.source, Hook::TurnStart) });
            compiled.push(Effect::EachTurn { rule, turns: turns.clone() });
        }
        Ok(compiled)
    }

    /// "Next turn, your attacks deal more" lasts for that turn.
    fn delay(&mut self, reading: &Reading<'a>, frame: &Frame) -> Fallible<Vec<Effect>> {
        let lasts = Lasts::Later(self.number(reading, "turns", frame)?);
        let inner = Frame { lasts: Lasts::Turns(Amount::Plain(1.0)), ..frame.reached() };
        let effects = self.effects(reading.items("effect"), &inner)?;
        let rule = self.rule(Rule { effects, ..Rule::new(self.current.source, Hook::TurnStart) });
        Ok(vec![Effect::Keep { rule, target: Target::Owner, lasts, uses: None }])
    }

    fn limit_uses(
        &mut self,
        term: &Term,
        reading: &Reading<'a>,
        frame: &Frame,
    ) -> Fallible<Vec<Effect>> {
        let (site, times) = (self.site(), self.number(reading, "times", frame)?);
        let inner = reading.items("effect");
        if arms(term).flat_map(cores).all(|core| core == "trigger") {
            return self.effects(inner, &Frame { uses: Some((site, times)), ..frame.clone() });
        }
        if frame.holder.is_some() && lasts(term) {
            return Err(reading.refuse(
                "counts the uses of an effect that always holds",
                "put the effect in a trigger, or give it a duration",
            ));
        }
        Ok(vec![Effect::Limited { site, times, effects: self.effects(inner, &frame.reached())? }])
    }

    fn keyword(&mut self, op: &'a Op, frame: &Frame) -> Fallible<Vec<Effect>> {
        let id = op.slot("keyword").and_then(Term::as_str).unwrap_or_default();
        let refuse = |why: &str, help: &str| {
            Err(Refusal::of(&op.name, format!("the keyword `{id}` {why}"), help))
        };
        let Some(keyword) = self.pack.entry("keyword", id) else {
            return refuse("is not in the pack", "pack again");
        };
        let (means, rules) = (meaning(keyword), rules_of(keyword));
        if frame.keyword_depth == KEYWORD_DEPTH {
            let why = format!("is nested more than {KEYWORD_DEPTH} keywords deep");
            return refuse(&why, "see that no keyword's rules lead back to it");
        }
        let traits = &mut self.current.traits;
        let mut compiled = Vec::new();
        match means {
            None if rules.is_empty() => {
                return refuse(
                    "has no `means` and no `rules`",
                    &format!("give [keyword.{id}] one"),
                );
            }
            None => {}
            Some("exhaust")
                if !frame.is_in_trigger && !frame.is_on_card && frame.holder.is_none() =>
            {
                compiled.push(Effect::Exhaust);
            }
            Some(_) if !frame.is_on_card => {
                return refuse("says what a card is", "make it a sentence of its own, on a card");
            }
            Some("exhaust") => traits.exhausts = true,
            Some("retain") => traits.is_retained = true,
            Some("innate") => traits.is_innate = true,
            Some("ethereal") => traits.is_ethereal = true,
            Some("unplayable") => traits.is_unplayable = true,
            Some(_) => return refuse("means what the simulator does not know", "update cardc"),
        }
        let inner = Frame {
            keyword_number: op.slot("amount").and_then(Term::as_f64).or(Some(1.0)),
            keyword_depth: frame.keyword_depth + 1,
            ..frame.clone()
        };
        compiled.extend(self.effects(rules, &inner)?);
        Ok(compiled)
    }
}
