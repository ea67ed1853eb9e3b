//! Stand-ins for phrases that have no meaning. A program with them cannot be played, but an
//! analysis can still read the rest of "If this hits, apply 2 Bleed".

use cardc_program::{Comparison, Condition, Effect, EventKind, Pattern, Selector, Stat, Value};

use super::Lowering;
use super::context::Context;
use crate::primitive::Role;
use crate::trees::{TermForm, Trees};

impl<'a, T: Trees<'a>> Lowering<T> {
    fn stand_in(&self, term: &'a T::Term) -> Option<String> {
        let has_no_meaning = matches!(self.trees.form(term), TermForm::Phrase { means: None, .. });
        has_no_meaning.then(|| self.trees.stand_in(term)).flatten()
    }

    pub(super) fn unknown_amount(&self, term: &'a T::Term) -> Option<Value> {
        Some(Value::stat(Selector::You, Stat::Field(self.stand_in(term)?.into())))
    }

    pub(super) fn unknown_condition(&self, term: &'a T::Term) -> Option<Condition> {
        Some(self.unknown_amount(term)?.compare(Comparison::Above, 0))
    }

    pub(super) fn unknown_target(&self, term: &'a T::Term) -> Option<Selector> {
        Some(Selector::Pool(self.stand_in(term)?.into()))
    }

    pub(super) fn unknown_event(&self, term: &'a T::Term) -> Option<Pattern> {
        Some(EventKind::Signal(self.stand_in(term)?.into()).into())
    }

    /// An `opaque`, and then the effects in each of its slots, which it may or may not do.
    pub(super) fn unknown_effect(
        &mut self,
        term: &'a T::Term,
        context: &Context,
    ) -> Option<Vec<Effect>> {
        let (trees, mut effects) =
            (self.trees, vec![Effect::Opaque { text: self.stand_in(term)? }]);
        let may_be_effect = |item| match trees.form(item) {
            TermForm::Phrase { means, .. } => means.is_none_or(|means| {
                matches!(means.role(), Role::Action | Role::Standing | Role::Structure)
            }),
            TermForm::Keyword { .. } | TermForm::Program(_) | TermForm::FreeText(_) => true,
            TermForm::Number(_) | TermForm::Word(_) | TermForm::List => false,
        };
        for slot in trees.slots(term).filter(|slot| slot.items.iter().any(may_be_effect)) {
            effects.push(Effect::May { effects: self.effects(slot.items, &context.reached()) });
        }
        Some(effects)
    }
}
