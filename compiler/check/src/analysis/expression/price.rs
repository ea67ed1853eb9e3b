//! Prices effect trees by the `value` of each phrase, status and keyword.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use cardc_language::{EFFECT, Form, Op, Phrase, Primitive, Takes, Term};
use cardc_model::{Entry, Game, Value};
use cardc_program::Effect;
use cardc_syntax::diagnostic::{Diagnostic, Span};
use foldhash::fast::RandomState;
use minijinja::Value as Jinja;

use super::estimate::Estimate;
use super::list_cache::ListCache;
use super::memo::{Input, Memo};
use super::view::{View, names_of};
use super::{Context, Expression, Scope, Stop, number};
use crate::analysis::programs;
use crate::analysis::standing::Statuses;

#[derive(Debug)]
pub struct Pricer {
    pub game: Arc<Game>,
    pub knobs: Jinja,
    pub statuses: Statuses,
    /// The `value` of each phrase, status, keyword and budget, by table and id.
    formulas: BTreeMap<&'static str, HashMap<String, Expression, RandomState>>,
    memo: Memo,
    pub(super) lists: ListCache,
    /// Each entry's value, once it is known.
    values: Vec<OnceLock<Result<f64, Stop>>>,
    consulted: Mutex<BTreeSet<String>>,
}

/// One effect of a sum.
#[derive(Debug, Clone)]
pub struct PricedTerm {
    pub span: Span,
    pub price: Result<f64, Stop>,
}

/// What bears on a term's price from outside it.
#[derive(Clone, Copy, Default)]
struct Setting<'a> {
    /// The `limit_amount` that the term is inside.
    ceiling: Option<f64>,
    /// One number to price as if it were greater by this much.
    nudge: Option<(&'a Term, f64)>,
}

impl Pricer {
    pub fn new(game: &Arc<Game>, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut formulas = BTreeMap::<_, HashMap<_, _, _>>::new();
        let mut add = |table, id: &str, source: &str, span, names: &[&str]| match Expression::new(
            source, span, names, game,
        ) {
            Ok(expression) => {
                drop(formulas.entry(table).or_default().insert(id.to_owned(), expression))
            }
            Err(stop) if table == "kind" => diagnostics.extend(stop.into_fault()),
            Err(stop) => diagnostics
                .extend(stop.into_fault().map(|fault| fault.about(format!("{table}.{id}")))),
        };
        for phrase in game.phrases.values() {
            let names: Vec<&str> = phrase
                .slots
                .iter()
                .map(|slot| slot.name.as_str())
                .chain(unsaid_choices(phrase))
                .chain(["lasts"])
                .collect();
            phrase
                .value
                .iter()
                .for_each(|(source, span)| add("phrase", &phrase.id, source, *span, &names));
        }
        for (table, name) in [("status", "stacks"), ("keyword", "amount")] {
            for entry in game.all(table) {
                entry.text("value").into_iter().for_each(|source| {
                    add(table, &entry.id, source, entry.span_of("value"), &[name])
                });
            }
        }
        for (kind, budget) in game
            .kinds
            .values()
            .filter(|kind| !kind.broken)
            .filter_map(|kind| Some((kind, kind.budget.as_ref()?)))
        {
            let source = budget
                .value
                .value
                .as_ref()
                .map_or_else(|| "rules".to_owned(), |formula| formula.source());
            add("kind", &kind.name, &source, budget.span_of(&["value"]), &names_of(kind));
        }
        let knobs: BTreeMap<String, Jinja> =
            game.symbols.knobs.iter().map(|(id, &n)| (id.clone(), number(n))).collect();
        let values = game.entries.iter().map(|_| OnceLock::new()).collect();
        Self {
            game: Arc::clone(game),
            knobs: Jinja::from(knobs),
            statuses: Statuses::of(game),
            formulas,
            memo: Memo::default(),
            lists: ListCache::default(),
            values,
            consulted: Mutex::default(),
        }
    }

    /// The keys of the entries that `entry()` has given, and the kinds that `all()` has.
    pub fn consulted(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.consulted.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn formula(&self, table: &str, id: &str) -> Result<&Expression, Stop> {
        let formula = self.formulas.get(table).and_then(|of_table| of_table.get(id));
        formula.ok_or_else(|| Stop::Unpriced(format!("the {table} `{id}` has no `value`")))
    }

    /// What an entry is worth: its budget's `value`, or else the price of its rules.
    pub fn value(&self, scope: &Scope, entry: &Entry) -> Result<f64, Stop> {
        let known = &self.values[self.game.position(entry)];
        if let Some(value) = known.get() {
            return value.clone();
        }
        let scope = scope.inner(true)?;
        let value = match (
            self.game.kinds.get(&entry.kind).is_some_and(|kind| kind.budget.is_some()),
            entry.get("rules"),
        ) {
            (true, _) => self
                .formula("kind", &entry.kind)
                .and_then(|value| value.number(&Context::of(&scope, View::of(&scope, entry)))),
            (false, Some(Value::Rules(rules))) => self.sum(&scope, &rules.effects),
            (false, _) => Ok(0.0),
        };
        // A fault may come of how the entry was reached, so that only the rest is kept.
        if !matches!(value, Err(Stop::Fault(_))) {
            known.get_or_init(|| value.clone());
        }
        value
    }

    pub fn sum(&self, scope: &Arc<Scope>, effects: &[Term]) -> Result<f64, Stop> {
        self.total(scope, effects, Setting::default())
    }

    /// The price of effects that have no phrases.
    pub fn program(&self, scope: &Scope, effects: &[Effect]) -> Result<f64, Stop> {
        let worth =
            |status: &Entry, stacks, target| self.worth(scope, status, stacks, Some(target));
        Estimate::new(&self.game, &worth).effects(effects)
    }

    /// A price for each effect, or for each run of effects that one list was spread into.
    pub fn terms(&self, scope: &Arc<Scope>, effects: &[Term]) -> Vec<PricedTerm> {
        effects
            .chunk_by(|a, b| a.span == b.span)
            .map(|run| PricedTerm { span: run[0].span, price: self.sum(scope, run) })
            .collect()
    }

    /// An effect's price if one number in it were greater by `step`.
    pub fn nudged(
        &self,
        scope: &Arc<Scope>,
        effect: &Term,
        number: &Term,
        step: f64,
    ) -> Result<f64, Stop> {
        self.price(scope, effect, Setting { ceiling: None, nudge: Some((number, step)) })
    }

    /// What stacks of a status, or a keyword with that number, are worth, on a target of this
    /// value if one is given.
    pub fn worth(
        &self,
        scope: &Scope,
        status: &Entry,
        stacks: f64,
        target: Option<f64>,
    ) -> Result<f64, Stop> {
        let context = Context::new(&scope.inner(true)?)
            .with(if status.kind == "keyword" { "amount" } else { "stacks" }, number(stacks));
        let factor = match (target, status.get("debuff")) {
            (None, _) => 1.0,
            (Some(target), Some(Value::Bool(true))) => target,
            (Some(target), Some(Value::Bool(false))) => -target,
            (Some(target), _) => target.abs(),
        };
        Ok(self.formula(&status.kind, &status.id)?.number(&context)? * factor)
    }

    fn total(
        &self,
        scope: &Arc<Scope>,
        effects: &[Term],
        setting: Setting<'_>,
    ) -> Result<f64, Stop> {
        effects.iter().try_fold(0.0, |sum, effect| Ok(sum + self.price(scope, effect, setting)?))
    }

    fn price(&self, scope: &Arc<Scope>, term: &Term, setting: Setting<'_>) -> Result<f64, Stop> {
        let step = setting
            .nudge
            .filter(|&(nudged, _)| std::ptr::eq(nudged, term))
            .map_or(0.0, |(_, step)| step);
        let (formula, inputs) = match &term.form {
            Form::Number(n) => return Ok(n + step),
            Form::List(items) => return self.total(scope, items, setting),
            Form::Free(_) => return Err(Stop::Unpriced("it has free text".into())),
            Form::English(english) => {
                return match &english.phrased {
                    Some(terms) => self.total(scope, terms, setting),
                    None => self.program(scope, &english.effects),
                };
            }
            Form::Entry { .. } | Form::Choice(_) => return Ok(0.0),
            Form::Keyword { id, amount } => {
                let amount = Input::Number(amount.unwrap_or(1.0) + step);
                (self.formula("keyword", id)?, vec![("amount", amount)])
            }
            Form::Op(op) => {
                let formula = self.formula("phrase", &op.phrase.id)?;
                (formula, self.slots(scope, op, formula, setting)?)
            }
        };
        self.memo.number(formula, scope, &inputs).map_err(|stop| match stop {
            Stop::Fault(fault) if fault.also.is_empty() => {
                Stop::Fault(Box::new(fault.also(term.span, "when pricing this")))
            }
            stop => stop,
        })
    }

    /// The slots that a phrase's `value` uses. One that it ignores needs no price.
    fn slots<'a>(
        &self,
        scope: &Arc<Scope>,
        op: &'a Op,
        formula: &Expression,
        setting: Setting<'_>,
    ) -> Result<Vec<(&'a str, Input<'a>)>, Stop> {
        let limit = (op.means() == Some(Primitive::LimitAmount)).then(|| op.param("max")).flatten();
        let limit = limit.map(|max| self.price(scope, max, setting)).transpose()?;
        let mut inputs = Vec::with_capacity(op.slots.len() + 1);
        for (slot, term) in op
            .phrase
            .slots
            .iter()
            .zip(&op.slots)
            .filter(|(slot, _)| formula.names.contains(&slot.name))
        {
            let input = match term {
                None if slot.class.is(EFFECT) => Input::Number(0.0),
                None => Input::None,
                Some(term) if slot.class.is(EFFECT) => Input::Number(self.price(
                    scope,
                    term,
                    Setting { ceiling: limit.or(setting.ceiling), ..setting },
                )?),
                Some(term) => self.slot(
                    scope,
                    term,
                    setting.ceiling.filter(|_| slot.name == "amount"),
                    setting,
                )?,
            };
            inputs.push((slot.name.as_str(), input));
        }
        inputs.extend(unsaid_choices(&op.phrase).map(|name| (name, Input::None)));
        if formula.names.iter().any(|name| name == "lasts") {
            let lasting = op
                .filled()
                .filter(|(_, term)| programs::lasts(&self.game, term.items()))
                .map(|(name, _)| name);
            inputs.push(("lasts", Input::IsAmong(lasting.collect())));
        }
        Ok(inputs)
    }

    fn slot<'a>(
        &self,
        scope: &Arc<Scope>,
        term: &'a Term,
        ceiling: Option<f64>,
        setting: Setting<'_>,
    ) -> Result<Input<'a>, Stop> {
        Ok(match &term.form {
            Form::Entry { id: word, .. } | Form::Choice(word) => Input::Word(word),
            Form::List(items) => {
                let items = items.iter().map(|item| self.slot(scope, item, ceiling, setting));
                Input::List(items.collect::<Result<_, _>>()?)
            }
            Form::Op(_)
            | Form::Keyword { .. }
            | Form::English(_)
            | Form::Free(_)
            | Form::Number(_) => Input::Number(
                self.price(scope, term, Setting { ceiling: None, ..setting })?
                    .min(ceiling.unwrap_or(f64::INFINITY)),
            ),
        })
    }
}

/// The choices that a phrase's primitive takes and the phrase has no slot for, as when a game has
/// no card types for a shipped wording to name. They are `none` in its `value`.
fn unsaid_choices(phrase: &Phrase) -> impl Iterator<Item = &str> {
    let params = phrase.means.into_iter().flat_map(Primitive::params);
    let choices = params.filter(|param| param.takes == Takes::Choice).map(|param| param.name);
    choices.filter(|name| phrase.slots.iter().all(|slot| slot.name != *name))
}
