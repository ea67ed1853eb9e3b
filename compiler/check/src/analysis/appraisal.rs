//! What each entry is worth, and what its budget allows.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cardc_content::declare::{Budget, Formula, Kind};
use cardc_language::Rules;
use cardc_model::{Entry, Game, Value};
use cardc_syntax::diagnostic::{Diagnostic, Span};
use cardc_syntax::source::Written;
use rayon::prelude::*;

use super::expression::{Context, Expression, PricedTerm, Pricer, Scope, Stop, View, names_of};
use super::standing::Statuses;

/// Sums of floats miss by about this much, and a value on the edge of its band is inside it.
const TOLERANCE: f64 = 1e-9;

/// Every entry of a game, appraised.
#[derive(Debug)]
pub struct Prices {
    pub(super) pricer: Arc<Pricer>,
    /// In the order of the game's entries.
    appraisals: Vec<Appraisal>,
}

#[derive(Debug, Clone, Default)]
pub struct Appraisal {
    /// `None` if it is unpriced, or has neither rules nor a budget.
    pub value: Option<f64>,
    pub band: Option<Band>,
    /// Why a price that a check needs cannot be known.
    pub unpriced: Option<String>,
}

#[derive(Debug, Clone, Copy)]
pub struct Band {
    pub expect: Option<f64>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// The budget's table.
    pub span: Span,
}

impl Band {
    pub fn is_over(&self, value: f64) -> bool {
        self.max.is_some_and(|max| value > max + TOLERANCE)
    }

    pub fn is_under(&self, value: f64) -> bool {
        self.min.is_some_and(|min| value < min - TOLERANCE)
    }
}

impl Prices {
    pub fn new(game: &Arc<Game>, diagnostics: &mut Vec<Diagnostic>) -> Self {
        Self::beside(game, |_| None, diagnostics)
    }

    /// Appraises only the entries that are not `known`, by their positions.
    pub(crate) fn beside(
        game: &Arc<Game>,
        known: impl Fn(usize) -> Option<Appraisal> + Sync,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let pricer = Arc::new(Pricer::new(game, diagnostics));
        let mut budgets = BTreeMap::new();
        for kind in game.kinds.values().filter(|kind| !kind.broken) {
            match kind.budget.as_ref().map(|budget| BandRule::new(budget, kind, game)) {
                Some(Ok(rule)) => drop(budgets.insert(kind.name.as_str(), rule)),
                Some(Err(stop)) => diagnostics.extend(stop.into_fault()),
                None => {}
            }
        }
        let (appraisals, faults): (Vec<_>, Vec<_>) = game
            .entries
            .par_iter()
            .enumerate()
            .map(|(at, entry)| match known(at) {
                Some(appraisal) => (appraisal, Vec::new()),
                None => appraise(&pricer, entry, budgets.get(entry.kind.as_str())),
            })
            .unzip();
        diagnostics.extend(once_each(faults.into_iter().flatten()));
        Self { pricer, appraisals }
    }

    pub fn of(&self, entry: &Entry) -> &Appraisal {
        &self.appraisals[self.pricer.game.position(entry)]
    }

    pub fn value(&self, entry: &Entry) -> Option<f64> {
        self.of(entry).value
    }

    /// The entries that a check could not judge for want of a price, each with the reason.
    pub fn unpriced(&self) -> impl Iterator<Item = (&Entry, &str)> {
        let all = self.pricer.game.entries.iter().zip(&self.appraisals);
        all.filter_map(|(entry, appraisal)| Some((entry, appraisal.unpriced.as_deref()?)))
    }

    pub fn mark_unpriced(&mut self, entry: &Entry, reason: String) {
        self.appraisals[self.pricer.game.position(entry)].unpriced.get_or_insert(reason);
    }

    /// What formulas have looked up since the last call: entries by their keys, and whole kinds.
    pub(crate) fn take_consulted(&self) -> BTreeSet<String> {
        std::mem::take(&mut self.pricer.consulted())
    }

    pub fn statuses(&self) -> &Statuses {
        &self.pricer.statuses
    }

    pub fn terms(&self, rules: &Rules) -> Vec<PricedTerm> {
        self.pricer.terms(&Scope::new(&self.pricer, true), &rules.effects)
    }

    /// The `value` of a kind's budget.
    pub fn value_formula(&self, kind: &str) -> Option<&Expression> {
        self.pricer.formula("kind", kind).ok()
    }

    /// What a game's own rule sees: an entry's names, or none.
    pub fn context(&self, entry: Option<&Entry>) -> Context {
        let scope = Scope::new(&self.pricer, false);
        entry.map_or_else(
            || Context::new(&scope),
            |entry| Context::of(&scope, View::of(&scope, entry)),
        )
    }
}

/// One wrong expression fails for many entries, and is one finding.
fn once_each(faults: impl Iterator<Item = Diagnostic>) -> impl Iterator<Item = Diagnostic> {
    let mut by_span = BTreeMap::<Span, Diagnostic>::new();
    for mut fault in faults {
        match by_span.get_mut(&fault.at.span) {
            Some(first) if first.entries.last() != fault.entries.last() => {
                first.entries.append(&mut fault.entries)
            }
            Some(_) => {}
            None => drop(by_span.insert(fault.at.span, fault)),
        }
    }
    by_span.into_values()
}

fn appraise(
    pricer: &Arc<Pricer>,
    entry: &Entry,
    budget: Option<&BandRule>,
) -> (Appraisal, Vec<Diagnostic>) {
    if entry.broken || entry.shipped {
        return Default::default();
    }
    let scope = Scope::new(pricer, true);
    let value = pricer.value(&scope, entry);
    let band = budget
        .map_or(Ok(None), |budget| budget.band(&Context::of(&scope, View::of(&scope, entry))));
    // Rules that no budget counts are priced too, so that a wrong `value` shows at once.
    let counted = entry.get("rules").filter(|_| {
        budget.is_none()
            || pricer.formula("kind", &entry.kind).is_ok_and(|value| value.source == "rules")
    });
    let others = entry
        .all_rules()
        .filter(|rules| !matches!(counted, Some(Value::Rules(own)) if std::ptr::eq(own, *rules)));
    let mut stops: Vec<Stop> =
        others.filter_map(|rules| pricer.sum(&scope, &rules.effects).err()).collect();

    let needed = [band.as_ref().err(), value.as_ref().err().filter(|_| !matches!(band, Ok(None)))];
    let unpriced = unpriceable(&pricer.game, entry).or_else(|| {
        needed.into_iter().flatten().find_map(|stop| {
            if let Stop::Unpriced(reason) = stop { Some(reason.clone()) } else { None }
        })
    });
    let appraisal = Appraisal {
        value: value
            .as_ref()
            .ok()
            .copied()
            .filter(|_| budget.is_some() || entry.get("rules").is_some()),
        band: band.as_ref().ok().copied().flatten(),
        unpriced,
    };
    // Where `where` leaves an entry out, its `value` need not work for it.
    stops.extend(value.err().filter(|_| budget.is_none() || !matches!(band, Ok(None))));
    stops.extend(band.err());
    let about = |fault: Diagnostic| match fault.also.is_empty() {
        true => fault.also(entry.span, "for this entry").about(entry.key()),
        false => fault.about(entry.key()),
    };
    (appraisal, stops.into_iter().filter_map(Stop::into_fault).map(about).collect())
}

/// Why no budget could judge all of an entry, if that is so.
fn unpriceable(game: &Game, entry: &Entry) -> Option<String> {
    if entry.gist.has_free_text {
        return Some("it has free text".into());
    }
    let kind = game.kinds.get(&entry.kind)?;
    let cost = kind
        .roles
        .cost
        .as_ref()
        .filter(|cost| kind.fields.get(*cost).is_some_and(|decl| decl.shape.is_numeric()))?;
    entry.text(cost).map(|word| format!("its {cost} is {word}"))
}

/// A budget's band, compiled.
struct BandRule {
    applies: Option<Expression>,
    expect: Option<Expression>,
    min: Option<Expression>,
    max: Option<Expression>,
    over: Option<f64>,
    under: Option<f64>,
    span: Span,
}

impl BandRule {
    fn new(budget: &Written<Budget>, kind: &Kind, game: &Game) -> Result<Self, Stop> {
        let names = names_of(kind);
        let compile = |key: &str, source: Option<String>| {
            source
                .map(|source| Expression::new(&source, budget.span_of(&[key]), &names, game))
                .transpose()
        };
        Ok(Self {
            applies: compile("where", budget.r#where.clone())?,
            expect: compile("expect", budget.expect.as_ref().map(Formula::source))?,
            min: compile("min", budget.min.as_ref().map(Formula::source))?,
            max: compile("max", budget.max.as_ref().map(Formula::source))?,
            over: budget.over,
            under: budget.under,
            span: budget.node.key,
        })
    }

    fn band(&self, context: &Context) -> Result<Option<Band>, Stop> {
        if self.applies.as_ref().map(|applies| applies.truth(context)).transpose()? == Some(false) {
            return Ok(None);
        }
        let number = |expression: &Option<Expression>| {
            expression.as_ref().map(|expression| expression.number(context)).transpose()
        };
        let expect = number(&self.expect)?;
        let end = |share: Option<f64>, sign: f64| {
            expect.zip(share).map(|(expect, share)| expect + sign * share * expect.abs())
        };
        let (min, max) = (
            number(&self.min)?.or(end(self.under, -1.0)),
            number(&self.max)?.or(end(self.over, 1.0)),
        );
        Ok(Some(Band { expect, min, max, span: self.span }))
    }
}
