//! One use of a phrase, read as its primitive. It notices any slot that the primitive leaves unread.

use std::cell::Cell;

use cardc_program::{EntryId, StatusId};

use super::Outcome;
use crate::primitive::Primitive;
use crate::problem::Problem;
use crate::trees::{FilledSlot, TermForm, Trees};

/// The most slots of a phrase, and the most statuses, entries or categories in one slot.
const MAX_ITEMS: usize = 64;

pub struct Call<'a, T: Trees<'a>> {
    trees: T,
    pub term: &'a T::Term,
    /// The phrase's id.
    pub id: &'a str,
    pub means: Primitive,
    /// A bit for each filled slot that has been read.
    read: Cell<u64>,
}

impl<'a, T: Trees<'a>> Call<'a, T> {
    pub fn new(trees: T, term: &'a T::Term) -> Outcome<Self> {
        match trees.form(term) {
            TermForm::Phrase { id, means: Some(means) } => {
                let call = Self { trees, term, id, means, read: Cell::new(0) };
                if trees.slots(term).nth(MAX_ITEMS).is_some() {
                    return Err(call.problem(
                        &format!("has more than {MAX_ITEMS} slots"),
                        "give its phrase fewer",
                    ));
                }
                Ok(call)
            }
            TermForm::Phrase { id, means: None } => Err(Problem::new(
                id,
                format!("the op `{id}` stands for no primitive"),
                format!("give [phrase.{id}] a `means`: see `cardc explain primitives`"),
            )),
            TermForm::FreeText(text) => Err(Box::new(Problem::free_text(text))),
            TermForm::Keyword { .. }
            | TermForm::Program(_)
            | TermForm::Number(_)
            | TermForm::Word(_)
            | TermForm::List => {
                Err(Problem::new("text", "its rules hold a value in place of an op", "pack again"))
            }
        }
    }

    pub fn slot(&self, param: &str) -> Option<FilledSlot<'a, T::Term>> {
        let (at, slot) =
            self.trees.slots(self.term).enumerate().find(|(_, slot)| slot.param == param)?;
        self.read.set(self.read.get() | 1 << at);
        Some(slot)
    }

    /// The items of a list slot, or the one term of any other, or none.
    pub fn items(&self, param: &str) -> &'a [T::Term] {
        self.slot(param).map_or(&[], |slot| slot.items)
    }

    /// The same, for a parameter that the primitive requires.
    pub fn required(&self, param: &str) -> Outcome<&'a [T::Term]> {
        Some(self.items(param)).filter(|items| !items.is_empty()).ok_or_else(|| self.missing(param))
    }

    pub fn is_joined_by_or(&self, param: &str) -> bool {
        self.slot(param).is_some_and(|slot| slot.is_any)
    }

    /// The ids or choices that fill a parameter.
    pub fn words(&self, param: &str) -> Outcome<Vec<&'a str>> {
        let items = self.items(param);
        if items.len() > MAX_ITEMS {
            let what = format!("lists more than {MAX_ITEMS} names");
            return Err(self.problem(&what, "split it into several sentences"));
        }
        let word = |item| match self.trees.form(item) {
            TermForm::Word(word) => Ok(word),
            _ => Err(self.problem(&format!("has a `{param}` that is not a name"), "pack again")),
        };
        items.iter().map(word).collect()
    }

    pub fn entries(&self, param: &str) -> Outcome<Vec<EntryId>> {
        let kind = self.slot(param).and_then(|slot| slot.kind).unwrap_or(param);
        let key = |id| {
            let what = || format!("has a `{param}` that is not in the game");
            self.trees.entry_key(kind, id).ok_or_else(|| self.problem(&what(), "pack again"))
        };
        let keys = self.words(param)?.into_iter().map(key).collect::<Outcome<Vec<_>>>()?;
        if keys.is_empty() { Err(self.missing(param)) } else { Ok(keys) }
    }

    /// The statuses that fill a parameter. There is at least one, if the primitive requires it.
    pub fn statuses(&self, param: &str) -> Outcome<Vec<StatusId>> {
        if self.means.param(param).is_some_and(|param| param.required) {
            self.required(param)?;
        }
        Ok(self.words(param)?.into_iter().map(StatusId::from).collect())
    }

    /// The names of the slots that were not read. A word only labels an effect, as "fire" does
    /// damage. Anything else would change it, and so cannot be left out.
    pub fn ignored_slots(&self) -> Outcome<Vec<&'a str>> {
        let slots = self.trees.slots(self.term).enumerate();
        let unread = slots.filter(|(at, _)| self.read.get() & 1 << at == 0);
        let name = |(_, slot): (_, FilledSlot<'a, T::Term>)| {
            let is_label = |item| matches!(self.trees.form(item), TermForm::Word(_));
            if slot.items.iter().all(|item| is_label(item) || self.trees.stand_in(item).is_some()) {
                return Ok(slot.name);
            }
            Err(self.problem(
                &format!("has a slot `{}`, which `{}` does not take", slot.name, self.means.name()),
                "name the slot after a parameter, or make it a phrase of its own: see `cardc explain primitives`",
            ))
        };
        unread.map(name).collect()
    }

    /// `what` goes on from the op's name.
    pub fn problem(&self, what: &str, help: &str) -> Box<Problem> {
        Problem::new(self.id, format!("the op `{}` {what}", self.id), help)
    }

    pub fn missing(&self, param: &str) -> Box<Problem> {
        self.problem(&format!("has no `{param}`"), &format!("give its phrase a slot `{param}`"))
    }

    pub fn misplaced(&self, role: &str) -> Box<Problem> {
        self.problem(
            &format!("means `{}`, which is not {role}", self.means.name()),
            "give its phrase a `means` that fits where it is used: see `cardc explain primitives`",
        )
    }
}
