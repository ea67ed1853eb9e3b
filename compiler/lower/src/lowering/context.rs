//! What the effects around an effect mean for it. Primitives such as `pierce`, `limit_amount` and
//! `duration` have no node of their own in a program: they change the effects inside them.

use cardc_program::{Action, Condition, Duration, Effect, Pierce, Rule, Selector, Value};

use super::Usage;

#[derive(Clone)]
pub struct Context {
    pub usage: Usage,
    /// Its triggers and standing effects apply from the start, without being reached.
    pub is_held: bool,
    /// It is a sentence of its own, or a keyword's in such a place.
    pub is_top: bool,
    pub is_in_trigger: bool,
    /// It happens before the first turn.
    pub is_before_turns: bool,
    /// Triggers and standing effects apply only while these hold.
    pub conditions: Vec<Condition>,
    /// How long triggers and standing effects last.
    pub lasts: Duration,
    /// It is inside "this turn".
    pub is_brief: bool,
    /// A standing effect counts this many times.
    pub factors: Vec<Value>,
    /// A trigger does its effects at most so often.
    pub uses: Option<Value>,
    pub limit: Option<AmountLimit>,
    pub pierce: Option<Pierce>,
    /// How many slots the effects around it have put numbers in.
    pub variables: u8,
    pub keyword_number: Option<f64>,
    pub keyword_depth: usize,
}

#[derive(Clone)]
pub struct AmountLimit {
    pub max: Value,
    /// It limits a status's stacks, and not what is added to them.
    pub is_on_total: bool,
    /// There is a repeat between it and the effect.
    pub is_shared: bool,
}

impl Context {
    pub fn top(usage: Usage, is_held: bool) -> Self {
        Self {
            usage,
            is_held,
            is_top: true,
            is_in_trigger: false,
            is_before_turns: is_held,
            conditions: Vec::new(),
            lasts: Duration::Fight,
            is_brief: false,
            factors: Vec::new(),
            uses: None,
            limit: None,
            pierce: None,
            variables: 0,
            keyword_number: None,
            keyword_depth: 0,
        }
    }

    /// For effects that happen only if the fight comes to them.
    pub fn reached(&self) -> Self {
        Self { is_held: false, is_top: false, ..self.clone() }
    }

    /// For the effects of a trigger.
    pub fn in_trigger(&self, is_before_turns: bool) -> Self {
        Self {
            is_in_trigger: true,
            is_before_turns,
            conditions: Vec::new(),
            // What a trigger starts ends with it.
            lasts: if self.is_brief { self.lasts.clone() } else { Duration::Fight },
            is_brief: false,
            factors: Vec::new(),
            uses: None,
            ..self.reached()
        }
    }

    /// The effect by which you have a rule, for as long as the context says.
    pub fn keep(&self, rule: Rule) -> Effect {
        match self.lasts {
            Duration::Fight => self.conditional(rule).into(),
            _ => self.grant(rule),
        }
    }

    /// The same, for a rule that must be given when it is reached, even at the top of a relic.
    pub fn grant(&self, rule: Rule) -> Effect {
        Action::grant(Selector::You, self.conditional(rule), self.lasts.clone()).into()
    }

    fn conditional(&self, rule: Rule) -> Rule {
        let tests = self.conditions.iter().cloned().chain(rule.only_if);
        Rule { only_if: all_of(tests.collect()), ..rule }
    }

    /// Effects that happen if the conditions hold when they are reached.
    pub fn if_conditions_hold(&self, then: Vec<Effect>) -> Vec<Effect> {
        match all_of(self.conditions.clone()) {
            Some(test) => vec![Effect::If { test, then, otherwise: Vec::new() }],
            None => then,
        }
    }
}

fn all_of(mut tests: Vec<Condition>) -> Option<Condition> {
    if tests.len() > 1 { Some(Condition::All(tests)) } else { tests.pop() }
}
