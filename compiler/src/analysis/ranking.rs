//! Which entries are strictly better than which: no worse in any `better` field or effect, and
//! better in one. Which way an effect is better comes from its price.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::Prices;
use super::description::{self, Described};
use super::expression::Scope;
use crate::declare::{Better, FieldDecl, Shape};
use crate::model::Value;
use crate::rules::Term;

/// How many better entries are named for one that is outclassed.
const NAMED: usize = 5;

/// Each outclassed entry, with some that are better than it.
pub fn outclassed<'a>(
    described: &'a [Described<'a>],
    prices: &Prices,
) -> Vec<(&'a Described<'a>, Vec<&'a Described<'a>>)> {
    let profiles: Vec<Profile<'a>> =
        described.par_iter().map(|described| Profile::new(described, prices)).collect();
    let mut leagues = BTreeMap::<&str, BTreeMap<&str, Vec<&Profile<'a>>>>::new();
    for profile in &profiles {
        leagues
            .entry(&profile.league)
            .or_default()
            .entry(&profile.identity)
            .or_default()
            .push(profile);
    }
    leagues
        .into_values()
        .flat_map(|equals| in_league(&equals.into_values().collect::<Vec<_>>()))
        .collect()
}

/// Compares sets of equal entries, each only with those that have its rarest needed effect.
fn in_league<'a>(sets: &[Vec<&Profile<'a>>]) -> Vec<(&'a Described<'a>, Vec<&'a Described<'a>>)> {
    let mut everyone: Vec<&Vec<&Profile<'a>>> = sets.iter().collect();
    // The dearest first, so that the search for a few better ones ends early.
    everyone.sort_by(|a, b| b[0].price.total_cmp(&a[0].price));
    let mut having = BTreeMap::<&str, Vec<&Vec<&Profile<'a>>>>::new();
    for &set in &everyone {
        for effects in set[0].effects.chunk_by(|a, b| a.shape == b.shape) {
            having.entry(&effects[0].shape).or_default().push(set);
        }
    }
    let of_set = |set: &Vec<&Profile<'a>>| {
        let needed =
            set[0].effects.iter().filter(|effect| !effect.price.is_some_and(|price| price < 0.0));
        let rivals = needed
            .filter_map(|effect| having.get(effect.shape.as_str()))
            .min_by_key(|sets| sets.len())
            .unwrap_or(&everyone);
        // Being no worse in any effect, a better entry is worth no less.
        let rivals = rivals.iter().take_while(|rival| rival[0].price >= set[0].price - 1e-6);
        let better: Vec<_> =
            rivals.filter(|rival| rival[0].beats(set[0])).take(4 * NAMED).collect();
        let of_entry = |profile: &&Profile<'a>| {
            let better = better.iter().flat_map(|set| set.iter()).map(|better| better.described);
            let better: Vec<_> = better
                .filter(|better| !better.is_variant_of(profile.described))
                .take(NAMED)
                .collect();
            (!better.is_empty()).then_some((profile.described, better))
        };
        set.iter().filter_map(of_entry).collect::<Vec<_>>()
    };
    sets.par_iter().flat_map_iter(of_set).collect()
}

struct Profile<'a> {
    described: &'a Described<'a>,
    /// All that must be equal for two entries to be comparable.
    league: String,
    /// Equal for entries of a league that are equal in everything.
    identity: String,
    /// The `better` fields, turned so that higher is better.
    scores: Vec<f64>,
    /// Sorted by shape, then dearest first.
    effects: Vec<Effect>,
    /// Of the effects that have one.
    price: f64,
}

struct Effect {
    shape: String,
    /// Each number, and which way the price goes when it grows.
    numbers: Vec<(f64, Ordering)>,
    price: Option<f64>,
}

impl<'a> Profile<'a> {
    fn new(described: &'a Described<'a>, prices: &Prices) -> Self {
        let Described { kind, entry, .. } = described;
        let scope = Scope::new(&prices.pricer, true);
        let is_ranked = |name: &str| {
            kind.fields.get(name).is_some_and(|decl| decl.better.is_some() || is_effects(decl))
        };
        let mut league = format!(
            "{} {}",
            described.category,
            description::mechanics(kind, entry, &|name| !is_ranked(name)).exact()
        );
        let (mut scores, mut effects) = (Vec::new(), Vec::new());
        for (name, decl) in &kind.fields {
            match (decl.better, entry.get(name)) {
                (Some(better), value) => match field_scores(decl, better, value) {
                    Some(of_field) => scores.extend(of_field),
                    None => league += &format!(" {name}={:?}", value.and_then(Value::text)),
                },
                (None, Some(Value::Rules(rules))) if is_effects(decl) => {
                    effects.extend(description::staged(&rules.effects).map(|(stage, term)| {
                        Effect::new(&format!("{name} {stage}"), term, &scope)
                    }));
                }
                _ => {}
            }
        }
        effects.sort_by(|a, b| {
            a.shape
                .cmp(&b.shape)
                .then(b.price.unwrap_or_default().total_cmp(&a.price.unwrap_or_default()))
        });
        let identity = format!("{} {:?} {scores:?}", described.shape, described.numbers);
        Self {
            described,
            league,
            identity,
            scores,
            price: effects.iter().filter_map(|effect| effect.price).sum(),
            effects,
        }
    }

    fn beats(&self, other: &Self) -> bool {
        let mut is_better = false;
        let mut holds = |order: Option<Ordering>| {
            is_better |= order == Some(Ordering::Greater);
            order.is_some_and(Ordering::is_ge)
        };
        if !self
            .scores
            .iter()
            .zip(&other.scores)
            .all(|(mine, theirs)| holds(mine.partial_cmp(theirs)))
        {
            return false;
        }
        let (mut mine, mut theirs) =
            (self.effects.iter().peekable(), other.effects.iter().peekable());
        loop {
            let step = match (mine.peek(), theirs.peek()) {
                (None, None) => return is_better,
                (Some(a), Some(b)) => a.shape.cmp(&b.shape),
                (Some(_), None) => Ordering::Less,
                (None, Some(_)) => Ordering::Greater,
            };
            let order = match step {
                Ordering::Less => mine.next().and_then(Effect::against_nothing),
                Ordering::Greater => {
                    theirs.next().and_then(Effect::against_nothing).map(Ordering::reverse)
                }
                Ordering::Equal => {
                    mine.next().zip(theirs.next()).and_then(|(mine, theirs)| mine.against(theirs))
                }
            };
            if !holds(order) {
                return false;
            }
        }
    }
}

fn is_effects(decl: &FieldDecl) -> bool {
    matches!(&decl.shape, Shape::Rules(class) if class == crate::rules::EFFECT)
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

impl Effect {
    fn new(place: &str, effect: &Term, scope: &Arc<Scope>) -> Self {
        let canon = description::term(effect);
        let price = scope.pricer.sum(scope, std::slice::from_ref(effect)).ok();
        let slope = |number: &Term| {
            let by = |step: f64| {
                ((scope.pricer.nudged(scope, effect, number, step).ok()? - price?) * step)
                    .partial_cmp(&0.0)
            };
            by(1.0).filter(|slope| slope.is_ne()).or_else(|| by(-1.0))
        };
        let numbers = canon.numbers.iter().map(|&(n, term)| {
            (n, term.filter(|_| price.is_some()).and_then(slope).unwrap_or(Ordering::Equal))
        });
        Self { shape: format!("{place} {}", canon.shape), numbers: numbers.collect(), price }
    }

    /// Whether having it is better or worse than not. `None` if it has no price either way.
    fn against_nothing(&self) -> Option<Ordering> {
        self.price?.partial_cmp(&0.0).filter(|order| order.is_ne())
    }

    /// Against an effect of the same shape: `Some` if every number that differs points one way.
    fn against(&self, other: &Self) -> Option<Ordering> {
        let mut differing = self
            .numbers
            .iter()
            .zip(&other.numbers)
            .filter(|(mine, theirs)| mine.0 != theirs.0)
            .peekable();
        if differing.peek().is_none() {
            return Some(Ordering::Equal);
        }
        let by_price = self.price?.partial_cmp(&other.price?).filter(|order| order.is_ne())?;
        let agrees = |(mine, theirs): (&(f64, Ordering), &(f64, Ordering))| {
            let slope = mine.1.then(theirs.1);
            by_price == if mine.0 > theirs.0 { slope } else { slope.reverse() }
        };
        differing.all(agrees).then_some(by_price)
    }
}
