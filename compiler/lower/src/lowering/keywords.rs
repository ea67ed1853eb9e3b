//! Keywords: the flags that they stand for, and their rules, which take their place.

use cardc_program::{Action, Effect, Flag, Selector, Zone};

use super::context::Context;
use super::{Lowering, Outcome};
use crate::primitive::Primitive;
use crate::problem::Problem;
use crate::trees::{Keyword, TermForm, Trees};

/// How deeply keywords' rules may use keywords.
const MAX_DEPTH: usize = 4;

fn flag(primitive: Primitive) -> Option<Flag> {
    Some(match primitive {
        Primitive::Exhaust => Flag::Exhausts,
        Primitive::Retain => Flag::Retained,
        Primitive::Innate => Flag::Innate,
        Primitive::Ethereal => Flag::Ethereal,
        Primitive::Unplayable => Flag::Unplayable,
        _ => return None,
    })
}

/// A keyword that says nothing of itself may still be named after a primitive.
fn flag_of<Term>(id: &str, keyword: &Keyword<'_, Term>) -> Option<Flag> {
    let name = keyword.means.or(keyword.rules.is_empty().then_some(id))?;
    flag(Primitive::named(name)?)
}

impl<'a, T: Trees<'a>> Lowering<T> {
    pub(super) fn is_unplayable(&self, sentence: &'a T::Term) -> bool {
        let id = match self.trees.form(sentence) {
            TermForm::Keyword { id, .. } => id,
            TermForm::Program(effects) => return effects.contains(&Effect::flag(Flag::Unplayable)),
            _ => return false,
        };
        self.trees.keyword(id).and_then(|keyword| flag_of(id, &keyword)) == Some(Flag::Unplayable)
    }

    pub(super) fn keyword(
        &mut self,
        id: &str,
        amount: Option<f64>,
        context: &Context,
    ) -> Outcome<Vec<Effect>> {
        self.grow(1)?;
        let refuse = |why: &str, help: &str| {
            let problem = Problem::new("keyword", format!("the keyword `{id}` {why}"), help);
            Err(Box::new(Problem { opaque: Some(id.to_owned()), ..*problem }))
        };
        let Some(keyword) = self.trees.keyword(id) else {
            return refuse("is not in the game", "pack again");
        };
        if context.keyword_depth == MAX_DEPTH {
            let why = format!("is nested more than {MAX_DEPTH} keywords deep");
            return refuse(&why, "see that no keyword's rules lead back to it");
        }
        let is_unconditional = context.is_top && context.conditions.is_empty();
        let mut effects = match flag_of(id, &keyword) {
            Some(flag) if is_unconditional => vec![Effect::flag(flag)],
            Some(Flag::Exhausts) if !context.is_in_trigger && !context.is_held => {
                vec![Action::move_to(Selector::This, Zone::Exhaust).into()]
            }
            Some(_) => {
                return refuse("says what a card is", "make it a sentence of its own, on a card");
            }
            None if keyword.means.is_some() => {
                return refuse("means what this cardc does not know", "update cardc");
            }
            None if keyword.rules.is_empty() => {
                return refuse(
                    "has no `means` and no `rules`",
                    &format!("give [keyword.{id}] one"),
                );
            }
            None => Vec::new(),
        };
        let inner = Context {
            keyword_number: amount.or(Some(1.0)),
            keyword_depth: context.keyword_depth + 1,
            ..context.clone()
        };
        effects.extend(self.effects(keyword.rules, &inner));
        Ok(effects)
    }
}
