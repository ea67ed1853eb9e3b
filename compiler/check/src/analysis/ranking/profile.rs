//! An entry as `strictly-better` sees it, and the comparison of two.

use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};

use cardc_content::declare::{Better, FieldDecl, Shape};
use cardc_language::Term;
use cardc_model::Value;

use crate::analysis::Prices;
use crate::analysis::canon::{self, Canon};
use crate::analysis::description::Described;
use crate::analysis::expression::{Pricer, Scope};

pub struct Profile<'a> {
    pub described: &'a Described<'a>,
    /// All that must be equal for two entries to be comparable.
    pub league: String,
    /// The `better` fields, turned so that higher is better.
    pub scores: Vec<f64>,
    /// Sorted by shape, then dearest first.
    pub effects: Vec<Effect<'a>>,
    /// Of the effects that have one.
    pub price: f64,
}

pub struct Effect<'a> {
    pub shape: String,
    /// Each with the term that the price takes it from.
    pub numbers: Vec<(f64, Option<&'a Term>)>,
    pub price: Option<f64>,
    term: &'a Term,
    pricer: &'a Arc<Pricer>,
    /// Worked out on demand, since most effects never meet a rival of their shape.
    slopes: OnceLock<Vec<Ordering>>,
}

impl<'a> Profile<'a> {
    pub fn new(described: &'a Described<'a>, prices: &'a Prices) -> Self {
        let Described { kind, entry, .. } = described;
        let is_ranked = |name: &str| {
            kind.fields.get(name).is_some_and(|decl| decl.better.is_some() || is_effects(decl))
        };
        let mut league = Canon::of_entry(kind, entry, &|name| !is_ranked(name)).exact()
            + " "
            + &described.category;
        let (mut scores, mut effects) = (Vec::new(), Vec::new());
        for (name, decl) in
            kind.fields.iter().filter(|(_, decl)| decl.better.is_some() || is_effects(decl))
        {
            match (decl.better, entry.get(name)) {
                (Some(better), value) => match field_scores(decl, better, value) {
                    Some(of_field) => scores.extend(of_field),
                    None => league += &format!(" {name}={:?}", value.and_then(Value::text)),
                },
                (None, Some(Value::Rules(rules))) => {
                    let effect = |(stage, term)| {
                        Effect::new(Canon::of_effect(name, stage, term), term, &prices.pricer)
                    };
                    effects.extend(canon::staged(&rules.effects).map(effect));
                }
                (None, _) => {}
            }
        }
        effects.sort_by(|a, b| {
            a.shape
                .cmp(&b.shape)
                .then(b.price.unwrap_or_default().total_cmp(&a.price.unwrap_or_default()))
        });
        let price = effects.iter().filter_map(|effect| effect.price).sum();
        Self { described, league, scores, price, effects }
    }

    pub fn shapes(&self) -> impl Iterator<Item = &str> {
        self.effects.iter().map(|effect| effect.shape.as_str())
    }

    /// Whether the two, of one league, are equal in everything.
    pub fn equals(&self, other: &Self) -> bool {
        let (mine, theirs) = (self.described, other.described);
        (&self.scores, &mine.numbers, &mine.shape)
            == (&other.scores, &theirs.numbers, &theirs.shape)
    }

    pub fn beats(&self, other: &Self) -> bool {
        let scores =
            self.scores.iter().zip(&other.scores).map(|(mine, theirs)| mine.partial_cmp(theirs));
        let effects = self.matched(other).map(|pair| match pair {
            (Some(mine), Some(theirs)) => mine.against(theirs),
            (Some(mine), None) => mine.against_nothing(),
            (None, theirs) => theirs?.against_nothing().map(Ordering::reverse),
        });
        let overall = scores.chain(effects).try_fold(Ordering::Equal, |so_far, order| {
            order.filter(|order| order.is_ge()).map(|order| so_far.max(order))
        });
        overall == Some(Ordering::Greater)
    }

    /// The effects of both, those of one shape side by side.
    pub fn matched<'b>(
        &'b self,
        other: &'b Self,
    ) -> impl Iterator<Item = (Option<&'b Effect<'a>>, Option<&'b Effect<'a>>)> {
        let (mut mine, mut theirs) =
            (self.effects.iter().peekable(), other.effects.iter().peekable());
        std::iter::from_fn(move || {
            let step = match (mine.peek(), theirs.peek()) {
                (None, None) => return None,
                (Some(a), Some(b)) => a.shape.cmp(&b.shape),
                (Some(_), None) => Ordering::Less,
                (None, Some(_)) => Ordering::Greater,
            };
            Some((mine.next_if(|_| step.is_le()), theirs.next_if(|_| step.is_ge())))
        })
    }
}

fn is_effects(decl: &FieldDecl) -> bool {
    matches!(&decl.shape, Shape::Rules(class) if class == cardc_language::EFFECT)
}

/// `None` for a value that has no place in the order, such as "X".
fn field_scores(decl: &FieldDecl, better: Better, value: Option<&Value>) -> Option<[f64; 2]> {
    let ends = match (&decl.shape, value) {
        (Shape::Choice(words), Some(Value::Word(word))) => {
            [words.iter().position(|known| known == word)? as f64; 2]
        }
        (_, Some(Value::Range { min, max })) => [*min, *max],
        (_, Some(Value::Bool(yes))) => [f64::from(*yes); 2],
        (_, Some(value)) => [value.number()?; 2],
        // No bonus is a bonus of 0, but no cost is not a cost of 0.
        (shape, None) => {
            (better == Better::Higher && !matches!(shape, Shape::Choice(_))).then_some([0.0; 2])?
        }
    };
    Some(ends.map(|end| if better == Better::Higher { end } else { -end }))
}

impl<'a> Effect<'a> {
    fn new(Canon { shape, numbers }: Canon<'a>, term: &'a Term, pricer: &'a Arc<Pricer>) -> Self {
        let price = pricer.sum(&Scope::new(pricer, true), std::slice::from_ref(term)).ok();
        Self { shape, numbers, price, term, pricer, slopes: OnceLock::new() }
    }

    /// For each number, which way the price goes when it grows.
    pub fn slopes(&self) -> &[Ordering] {
        let slope = |number: &Term| {
            let (price, scope) = (self.price?, Scope::new(self.pricer, true));
            let by = |step: f64| {
                ((scope.pricer.nudged(&scope, self.term, number, step).ok()? - price) * step)
                    .partial_cmp(&0.0)
            };
            by(1.0).filter(|slope| slope.is_ne()).or_else(|| by(-1.0))
        };
        let each =
            self.numbers.iter().map(|(_, term)| term.and_then(slope).unwrap_or(Ordering::Equal));
        self.slopes.get_or_init(|| each.collect())
    }

    /// Whether an entry without it could be as good.
    pub fn is_dispensable(&self) -> bool {
        self.against_nothing() == Some(Ordering::Less)
    }

    /// Whether having it is better or worse than not. `None` if it has no price either way.
    fn against_nothing(&self) -> Option<Ordering> {
        self.price?.partial_cmp(&0.0).filter(|order| order.is_ne())
    }

    /// Against an effect of the same shape: `Some` if every number that differs points one way.
    fn against(&self, other: &Self) -> Option<Ordering> {
        let numbers = |at: usize| (self.numbers[at].0, other.numbers[at].0);
        let mut differing =
            (0..self.numbers.len()).filter(|&at| numbers(at).0 != numbers(at).1).peekable();
        if differing.peek().is_none() {
            return Some(Ordering::Equal);
        }
        let by_price = self.price?.partial_cmp(&other.price?).filter(|order| order.is_ne())?;
        let agrees = |at: usize| {
            let (slope, (mine, theirs)) =
                (self.slopes()[at].then_with(|| other.slopes()[at]), numbers(at));
            by_price == if mine > theirs { slope } else { slope.reverse() }
        };
        differing.all(agrees).then_some(by_price)
    }
}
