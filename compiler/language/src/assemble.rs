//! Makes a reading into an effect tree.

use std::sync::Arc;

use cardc_syntax::diagnostic::Span;

use super::grammar::{Action, said};
use super::reading::{Reading, What};
use super::vocabulary::Wording;
use super::{EFFECT, Form, Op, Slot, Term};

/// Its spans count the sentence's tokens. Joined effects come as one list, and a slot for the
/// sentence before is left empty.
pub fn term(reading: &Reading<'_>) -> Term {
    let span = Span::counting(reading.tokens.clone());
    let mut children = reading.children.iter().map(|child| term(child));
    let form = match reading.what {
        What::Number(n) => Form::Number(n),
        What::Action(Action::Name { form, .. }) => form.clone(),
        What::Action(Action::Pass) => {
            children.next().map_or(Form::List(Vec::new()), |only| only.form)
        }
        What::Action(Action::Join | Action::Items) => {
            Form::List(children.flat_map(Term::into_items).collect())
        }
        What::Action(Action::Keyword) => Form::Keyword {
            id: children
                .next()
                .and_then(|name| name.ids().next().map(String::from))
                .unwrap_or_default(),
            amount: children.next().and_then(|amount| amount.number()),
        },
        What::Action(Action::Phrase(wording)) => op(wording, children, span),
        What::Action(Action::Pairs(wording, [first, _])) => {
            let children: Vec<Term> = children.collect();
            let at = said(wording).position(|slot| slot == *first).unwrap_or_default();
            let each = children[at].items().chunks(2).map(|pair| {
                let children = [&children[..at], pair, &children[at + 1..]].concat();
                Term { span, form: op(wording, children.into_iter(), span) }
            });
            Form::List(each.collect())
        }
    };
    Term { span, form }
}

fn op(wording: &Wording, children: impl Iterator<Item = Term>, span: Span) -> Form {
    let phrase = &wording.phrase;
    let fills = wording
        .fills
        .iter()
        .map(|(at, form)| (*at, Term { span: span.slice(0..0), form: form.clone() }));
    let mut slots = vec![None; phrase.slots.len()];
    for (at, term) in said(wording).zip(children).chain(fills) {
        slots[at] = Some(shaped(&phrase.slots[at], term));
    }
    let op = |slots| Form::Op(Op { phrase: Arc::clone(phrase), slots });
    let Some((at, items)) =
        wording.spread_slot().and_then(|at| Some((at, slots[at].take()?.into_items())))
    else {
        return op(slots);
    };
    let mut each: Vec<Term> = Vec::new();
    for item in items {
        slots[at] = Some(item);
        each.push(Term { span, form: op(slots.clone()) });
    }
    if each.len() == 1 { each.remove(0).form } else { Form::List(each) }
}

/// An effect slot and a list slot hold a list, even of one.
pub fn shaped(slot: &Slot, term: Term) -> Term {
    if slot.list.is_some() || slot.class.is(EFFECT) {
        Term { span: term.span, form: Form::List(term.into_items()) }
    } else {
        term
    }
}

impl Term {
    /// A copy with other spans.
    pub(super) fn moved(&self, place: &impl Fn(Span) -> Span) -> Term {
        let form = match &self.form {
            Form::Op(Op { phrase, slots }) => {
                let slots = slots.iter().map(|slot| slot.as_ref().map(|term| term.moved(place)));
                Form::Op(Op { phrase: Arc::clone(phrase), slots: slots.collect() })
            }
            Form::List(items) => Form::List(items.iter().map(|item| item.moved(place)).collect()),
            leaf => leaf.clone(),
        };
        Term { span: place(self.span), form }
    }

    pub(super) fn into_items(self) -> Vec<Term> {
        if let Form::List(items) = self.form { items } else { vec![self] }
    }
}
