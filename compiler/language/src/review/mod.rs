//! Checks a sentence's reading against what English means by it.
//!
//! The chart reads each phrase by itself. A verb whose subject came earlier, a pronoun or a list
//! can then get a reading that fits every word and is still wrong. Each module here corrects one
//! such fault, or refuses the reading, which leaves the sentence as free text.

mod amounts;
pub mod instead;
mod lists;
mod pronouns;
mod subjects;

use std::ops::Range;

pub use pronouns::{Mentions, Referents};

use super::token::Token;
use super::{EFFECT, Form, Op, Primitive, Role, Term};

/// Why a reading is refused, as advice on how to reword the sentence.
pub type Refusal = &'static str;

/// Reads other words as a class of phrase, if they have exactly one reading.
pub type Reread<'a> = &'a dyn Fn(&[Token], &str) -> Option<Term>;

/// A sentence's tokens. The spans of the terms that are reviewed count these.
#[derive(Clone, Copy)]
pub struct Words<'a>(pub &'a [Token]);

/// Corrects all that does not depend on other sentences.
pub fn sentence(term: &mut Term, words: Words<'_>, reread: Reread<'_>) -> Result<(), Refusal> {
    amounts::review(term, words, reread, false)?;
    lists::review(term, words)?;
    subjects::review(term, words, reread)
}

impl<'a> Words<'a> {
    /// The word at a position, or nothing past the end.
    fn at(self, position: usize) -> &'a str {
        self.0.get(position).map_or("", |token| &token.text)
    }

    fn within(self, range: Range<usize>) -> impl Iterator<Item = &'a str> {
        range.map(move |position| self.at(position))
    }

    /// Whether the phrase's own wording, outside its slots, has one of these words.
    fn says(self, term: &Term, wanted: &[&str]) -> bool {
        term.span.range().any(|at| wanted.contains(&self.at(at)) && is_own_word(term, at))
    }

    /// Whether an effect starts with a verb such as "loses", which needs a subject.
    fn starts_in_third_person(self, term: &Term) -> bool {
        let start = term.span.range().start;
        is_third_person(self.at(start)) && is_own_word(term, start)
    }
}

fn is_third_person(verb: &str) -> bool {
    verb.ends_with('s') && !verb.ends_with("ss") && !verb.ends_with("us")
}

fn is_own_word(term: &Term, position: usize) -> bool {
    !slots(term).any(|slot| slot.span.range().contains(&position))
}

fn slots(term: &Term) -> impl Iterator<Item = &Term> {
    term.op().into_iter().flat_map(|op| op.slots.iter().flatten())
}

/// The terms in a list or in an op's slots.
fn children_mut(term: &mut Term) -> Vec<&mut Term> {
    match &mut term.form {
        Form::Op(op) => op.slots.iter_mut().flatten().collect(),
        Form::List(items) => items.iter_mut().collect(),
        _ => Vec::new(),
    }
}

fn means(term: &Term) -> Option<Primitive> {
    term.op()?.means()
}

/// Whether it was written, and not filled in by its wording or a default.
fn is_written(term: &Term) -> bool {
    !term.span.range().is_empty()
}

fn is_target(term: &Term) -> bool {
    term.op().is_some_and(|op| {
        op.means().is_some_and(|means| means.role() == Role::Target)
            || op.phrase.classes.iter().any(|class| class == "target")
    })
}

/// Whether naming a target again gives the same units, which it does not for "a random enemy".
fn can_be_named_again(target: &Term) -> bool {
    means(target).is_some_and(|it| !matches!(it, Primitive::RandomFoe | Primitive::WeakestFoe))
}

/// The target that a phrase's wording starts with: "the enemy", in "The enemy loses 2 HP".
fn subject<'t>(term: &'t Term, words: Words<'_>) -> Option<&'t Term> {
    slots(term).find(|slot| {
        let range = slot.span.range();
        is_target(slot)
            && !range.is_empty()
            && range.start == term.span.range().start
            && words.at(range.end) != "'"
    })
}

/// What fills an op's effect slots.
fn arms(op: &Op) -> impl Iterator<Item = &Term> {
    let slots = op.phrase.slots.iter().zip(&op.slots).filter(|(slot, _)| slot.class.is(EFFECT));
    slots.filter_map(|(_, term)| term.as_ref())
}

/// Rewrites a list of effects, a clause at a time. A clause with a list in it, such as "Apply 1 Weak
/// and 2 Poison", is several effects that have one span.
fn rewrite_clauses(
    term: &mut Term,
    mut rewrite: impl FnMut(Vec<Term>) -> Result<Vec<Term>, Refusal>,
) -> Result<(), Refusal> {
    let was_list = matches!(term.form, Form::List(_));
    let whole =
        Term { span: term.span, form: std::mem::replace(&mut term.form, Form::Number(0.0)) };
    let mut items = whole.into_items().into_iter().peekable();
    let mut rewritten = Vec::new();
    while let Some(first) = items.next() {
        let span = first.span;
        let rest = std::iter::from_fn(|| items.next_if(|next| next.span == span));
        rewritten.extend(rewrite(std::iter::once(first).chain(rest).collect())?);
    }
    term.form = match rewritten.len() {
        1 if !was_list => rewritten.remove(0).form,
        _ => Form::List(rewritten),
    };
    Ok(())
}

/// What fills an op's effect slots, in the order written.
fn arms_mut(term: &mut Term) -> Vec<&mut Term> {
    let Form::Op(op) = &mut term.form else { return Vec::new() };
    let slots = op.phrase.slots.iter().zip(&mut op.slots).filter(|(slot, _)| slot.class.is(EFFECT));
    let mut arms: Vec<&mut Term> = slots.filter_map(|(_, term)| term.as_mut()).collect();
    arms.sort_by_key(|arm| arm.span);
    arms
}
