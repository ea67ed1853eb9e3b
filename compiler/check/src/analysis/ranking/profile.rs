//! An entry as `strictly-better` sees it, and the comparison of two.

use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};

use cardc_content::declare::{Better, FieldDecl, Shape};
use cardc_language::Term;
use cardc_model::Value;
use cardc_program::{Action, Modifier, Node, Walk, Zone};

use crate::analysis::Prices;
use crate::analysis::canon::Sentence;
use crate::analysis::description::Described;
use crate::analysis::expression::{Pricer, Scope};
use crate::analysis::order::Background;
use crate::analysis::tier::Tier;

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
    pub shape: Shaped<'a>,
    /// Those of the effect alone; how often it is done; and 1 if to all enemies, and if for sure.
    pub numbers: Vec<f64>,
    pub price: Option<f64>,
    sentence: &'a Sentence<'a>,
    pricer: &'a Arc<Pricer>,
    background: &'a Background<'a>,
    /// Worked out on demand, since most effects never meet a rival of their shape.
    slopes: OnceLock<Vec<Ordering>>,
}

/// An effect without its numbers: its canonical shape, its stage and its field.
pub type Shaped<'a> = (&'a str, usize, &'a str);

impl<'a> Profile<'a> {
    pub fn new(
        described: &'a Described<'a>,
        prices: &'a Prices,
        background: &'a Background<'a>,
    ) -> Self {
        let Described { kind, entry, .. } = described;
        let mut league = format!("{} {}", described.unranked, described.category);
        let mut scores = Vec::new();
        for (name, decl) in &kind.fields {
            let Some((better, value)) = decl.better.map(|it| (it, entry.get(name))) else {
                continue;
            };
            match field_scores(decl, better, value) {
                Some(of_field) => scores.extend(of_field),
                None => league += &format!(" {name}={:?}", value.and_then(Value::text)),
            }
        }
        let effect = |sentence| Effect::new(sentence, &prices.pricer, background);
        let mut effects: Vec<_> = described.sentences.iter().map(effect).collect();
        effects.sort_by(|a, b| {
            a.shape
                .cmp(&b.shape)
                .then(b.price.unwrap_or_default().total_cmp(&a.price.unwrap_or_default()))
        });
        let price = effects.iter().filter_map(|effect| effect.price).sum();
        Self { described, league, scores, price, effects }
    }

    pub fn shapes(&self) -> impl Iterator<Item = Shaped<'a>> {
        self.effects.iter().map(|effect| effect.shape)
    }

    /// Those that a better entry has to have.
    pub fn needed_shapes(&self) -> impl Iterator<Item = Shaped<'a>> {
        self.effects.iter().filter(|effect| !effect.is_dispensable()).map(|effect| effect.shape)
    }

    /// Whether the two, of one league, are equal in everything.
    pub fn equals(&self, other: &Self) -> bool {
        let (mine, theirs) = (self.described, other.described);
        (&self.scores, &mine.numbers, &mine.shape, self.tiers())
            == (&other.scores, &theirs.numbers, &theirs.shape, other.tiers())
    }

    pub fn tiers(&self) -> (Tier, Tier) {
        (self.described.tier, self.described.ceiling)
    }

    pub fn beats(&self, other: &Self) -> bool {
        if self.described.tier == Tier::Unpicked || self.described.tier > other.described.ceiling {
            return false;
        }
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
        overall == Some(Ordering::Greater) && self.has_order_of(other)
    }

    /// Whether the effects that both have come in one order, wherever order matters.
    fn has_order_of(&self, other: &Self) -> bool {
        let shared: Vec<_> = self.matched(other).filter_map(|(a, b)| a.zip(b)).collect();
        shared.iter().enumerate().all(|(at, (mine, theirs))| {
            shared[..at].iter().filter(|earlier| earlier.0.shape != mine.shape).all(|earlier| {
                let orders = mine.sentence.precedes(earlier.0.sentence);
                orders.zip(theirs.sentence.precedes(earlier.1.sentence)).is_none_or(|(a, b)| a == b)
            })
        })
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
    fn new(
        sentence: &'a Sentence<'a>,
        pricer: &'a Arc<Pricer>,
        background: &'a Background<'a>,
    ) -> Self {
        let Sentence { field, term, core, stage, .. } = sentence;
        let scope = Scope::new(pricer, true);
        let price = match (&sentence.junk, term.english()) {
            (Some(effect), _) => pricer.program(&scope, std::slice::from_ref(effect)),
            (None, Some(english)) => pricer.program(&scope, &english.effects),
            (None, None) => pricer.sum(&scope, std::slice::from_ref(term)),
        };
        let canon = core.as_ref().map_or(&sentence.canon, |core| &core.canon);
        let extent = core.as_ref().map_or([1.0, 0.0, 1.0], |core| {
            [core.times, core.is_to_all.into(), core.condition.is_none().into()]
        });
        Self {
            shape: (&canon.shape, stage.unwrap_or(0), field),
            numbers: canon.numbers.iter().map(|it| it.0).chain(extent).collect(),
            price: price.ok(),
            sentence,
            pricer,
            background,
            slopes: OnceLock::new(),
        }
    }

    /// For each number, which way the price goes when it grows.
    pub fn slopes(&self) -> &[Ordering] {
        self.slopes.get_or_init(|| {
            let sign = self.price.and_then(|it| it.partial_cmp(&0.0)).unwrap_or(Ordering::Equal);
            let mut slopes = match self.sentence.term.english() {
                Some(_) => self.slopes_of_program(),
                None if self.sentence.junk.is_some() => {
                    vec![sign; self.sentence.canon.numbers.len()]
                }
                None => self.slopes_of_phrases(),
            };
            slopes.extend([sign; 3]);
            slopes.split_off(slopes.len().saturating_sub(self.numbers.len()))
        })
    }

    fn slopes_of_phrases(&self) -> Vec<Ordering> {
        let slope = |(number, is_negated): (&Term, bool)| {
            let (price, scope) = (self.price?, Scope::new(self.pricer, true));
            let by = |step: f64| {
                let nudged = scope.pricer.nudged(&scope, self.sentence.term, number, step).ok()?;
                ((nudged - price) * step).partial_cmp(&0.0)
            };
            let slope = by(1.0).filter(|slope| slope.is_ne()).or_else(|| by(-1.0))?;
            Some(if is_negated { slope.reverse() } else { slope })
        };
        let sources = self.sentence.sources(self.background).into_iter();
        sources.map(|source| source.and_then(slope).unwrap_or(Ordering::Equal)).collect()
    }

    fn slopes_of_program(&self) -> Vec<Ordering> {
        let (numbers, scope) = (&self.sentence.canon.numbers, Scope::new(self.pricer, true));
        let mut slopes = vec![Ordering::Equal; numbers.len()];
        for (effects, moved) in self.sentence.each_larger(self.background) {
            let after = self.pricer.program(&scope, &effects).ok();
            let Some((price, after)) = self.price.zip(after) else { continue };
            for ((slope, before), moved) in slopes.iter_mut().zip(numbers).zip(moved) {
                let change = (after - price) * (moved - before.0);
                *slope = slope.then(change.partial_cmp(&0.0).unwrap_or(Ordering::Equal));
            }
        }
        slopes
    }

    fn condition(&self) -> Option<&String> {
        self.sentence.core.as_ref()?.condition.as_ref()
    }

    /// Whether an entry without it could be as good.
    pub fn is_dispensable(&self) -> bool {
        self.against_nothing() == Some(Ordering::Less)
    }

    /// Whether having it is better or worse than not. `None` if it has no price either way, or if
    /// that depends on the deck: some decks want to discard or exhaust cards, and a rule may cut both ways.
    fn against_nothing(&self) -> Option<Ordering> {
        let is_doubtful = &mut |node: Node<'_>| match node {
            Node::Action(Action::Move { to, .. }) => *to != Zone::Hand,
            Node::Action(Action::Transform { .. } | Action::Play { .. }) => true,
            _ => matches!(node, Node::Modifier(Modifier::Replace { .. } | Modifier::Flag { .. })),
        };
        let is_sure =
            self.sentence.term.english().is_none_or(|it| !it.effects.contains_node(is_doubtful));
        self.price?.partial_cmp(&0.0).filter(|order| order.is_ne() && is_sure)
    }

    /// Against an effect of the same shape: `Some` if every number that differs points one way.
    fn against(&self, other: &Self) -> Option<Ordering> {
        if self.condition().zip(other.condition()).is_some_and(|(mine, theirs)| mine != theirs) {
            return None;
        }
        let numbers = |at: usize| (self.numbers[at], other.numbers[at]);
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
