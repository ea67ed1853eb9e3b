//! Reads one op as its primitive, and notices any slot that the primitive has no use for.

use std::cell::RefCell;

use cardc_pack::{Conjunction, Entry, Op, Slot, Takes, Term};

use super::Loader;
use crate::error::{Fallible, Refusal};

/// Keywords can multiply the size of rules. No real matchup comes near this.
const MOST_OPS: usize = 200_000;

pub struct Reading<'a> {
    pub op: &'a Op,
    pub means: &'a str,
    asked: RefCell<Vec<&'a str>>,
}

impl<'a> Reading<'a> {
    fn slot(&self, param: &str) -> Option<(&'a str, &'a Slot)> {
        self.op.phrase()?.slot_for(param)
    }

    pub fn get(&self, param: &str) -> Option<&'a Term> {
        let (name, _) = self.slot(param)?;
        self.asked.borrow_mut().push(name);
        self.op.slot(name)
    }

    pub fn need(&self, param: &str) -> Fallible<&'a Term> {
        self.get(param).ok_or_else(|| {
            self.refuse(format!("has no `{param}`"), format!("give its phrase a slot `{param}`"))
        })
    }

    /// The items of a list slot, or the one term of any other.
    pub fn items(&self, param: &str) -> &'a [Term] {
        self.get(param).map_or(&[], Term::items)
    }

    pub fn is_joined_by_or(&self, param: &str) -> bool {
        self.slot(param).is_some_and(|(_, slot)| slot.list == Some(Conjunction::Or))
    }

    /// `what` goes on from the op's name.
    pub fn refuse(&self, what: impl AsRef<str>, help: impl Into<String>) -> Refusal {
        let name = &self.op.name;
        Refusal::of(name, format!("the op `{name}` {}", what.as_ref()), help)
    }

    pub fn misplaced(&self, role: &str) -> Refusal {
        self.refuse(
            format!("means `{}`, which is not {role} that the simulator knows", self.means),
            "give its phrase a `means` that fits where it is used: see `cardc explain primitives`",
        )
    }
}

impl<'a> Loader<'a> {
    /// Lets `compile` read an op, which must stand for a primitive and have nothing left over.
    pub(super) fn read<T>(
        &mut self,
        term: &'a Term,
        compile: impl FnOnce(&mut Self, &Reading<'a>) -> Fallible<T>,
    ) -> Fallible<T> {
        let reading = reading(term)?;
        self.size += 1;
        if self.size > MOST_OPS {
            let why = format!("the matchup's rules come to more than {MOST_OPS} ops");
            return Err(Refusal::new(why, "use fewer keywords inside keywords"));
        }
        let compiled = compile(self, &reading)?;
        let asked = reading.asked.borrow();
        for (name, filling) in reading.op.slots.iter().filter(|(name, _)| !asked.contains(name)) {
            // A word only labels the effect, as "fire" does damage. Anything else would change it.
            if filling.items().iter().any(|item| item.as_str().is_none()) {
                return Err(reading.refuse(
                    format!("has a slot `{name}`, which `{}` does not take", reading.means),
                    "name the slot after a parameter, or make it a phrase of its own: see `cardc explain primitives`",
                ));
            }
            self.remarks.unread.insert(format!("the slot `{name}` of `{}`", reading.op.name));
        }
        Ok(compiled)
    }

    /// The entries that fill a parameter.
    pub(super) fn entries(&self, reading: &Reading<'a>, param: &str) -> Fallible<Vec<&'a Entry>> {
        let kind = match reading.slot(param) {
            Some((_, Slot { takes: Takes::Ref { kind, .. }, .. })) => kind.as_str(),
            _ => param,
        };
        let find = |item: &Term| {
            item.as_str().and_then(|id| self.pack.follow(kind, id)).ok_or_else(|| {
                reading.refuse(format!("has a `{param}` that is not in the pack"), "pack again")
            })
        };
        reading.items(param).iter().map(find).collect()
    }
}

fn reading(term: &Term) -> Fallible<Reading<'_>> {
    let Some(op) = term.as_op() else {
        return Err(Refusal::new("its rules hold a value in place of an op", "pack again"));
    };
    if let Some(means) = op.means() {
        return Ok(Reading { op, means, asked: RefCell::default() });
    }
    let name = &op.name;
    Err(match op.slot("text").and_then(Term::as_str).filter(|_| op.phrase().is_none()) {
        Some(text) => Refusal::of(
            name,
            format!("\"{text}\" is free text"),
            "reword it, or add a phrase with a `means` that reads it",
        ),
        None => Refusal::of(
            name,
            format!("the op `{name}` stands for no primitive"),
            format!("give [phrase.{name}] a `means`: see `cardc explain primitives`"),
        ),
    })
}

/// The primitive that a term stands for.
pub fn means(term: &Term) -> Option<&str> {
    term.as_op()?.means()
}

/// The effects in both arms of a structure.
pub fn arms(term: &Term) -> impl Iterator<Item = &Term> {
    let op = term.as_op();
    ["effect", "otherwise"].into_iter().filter_map(move |arm| op?.param(arm)).flat_map(Term::items)
}

/// What a sentence comes down to, inside the structures that only qualify it.
pub fn cores(term: &Term) -> Vec<&str> {
    match means(term) {
        Some(
            "branch" | "chance" | "repeat" | "limit_amount" | "limit_total" | "limit_uses"
            | "pierce",
        ) => arms(term).flat_map(cores).collect(),
        other => vec![other.unwrap_or_default()],
    }
}
