//! Joins sentences into one list of effects, where a sentence may lean on the one before it.

use cardc_syntax::diagnostic::limits;

use super::assemble::shaped;
use super::review::{Refusal, instead};
use super::{EFFECT, Form, Op, Primitive, Term};

#[derive(Default)]
pub struct Sequence {
    pub effects: Vec<Term>,
    /// Where the last sentence's effects start.
    pub last: usize,
    /// How many sentences in a row have gone into another, each making the tree deeper.
    chain: usize,
}

impl Sequence {
    pub fn push(&mut self, sentence: Term) {
        (self.last, self.chain) = (self.effects.len(), 0);
        self.effects.extend(sentence.into_items());
    }

    /// A sentence that starts with "Then" belongs to the condition or trigger before it.
    pub fn push_then(&mut self, sentence: Term) {
        self.chain += 1;
        if self.chain > limits::SENTENCE_CHAIN || !extend_scope(&mut self.effects, &sentence) {
            self.effects.extend(sentence.into_items());
        }
    }

    /// Puts what comes before this sentence in its `slot`. False if there is nothing that fits.
    pub fn take_in(&mut self, sentence: &Term, slot: usize) -> Result<bool, Refusal> {
        let Some(op) = sentence.op().filter(|_| self.last < self.effects.len()) else {
            return Ok(false);
        };
        self.chain += 1;
        if self.chain > limits::SENTENCE_CHAIN {
            return Ok(false);
        }
        let is_branch = op.means() == Some(Primitive::Branch);
        if is_branch && op.param("condition").is_none() {
            return Ok(add_second_arm(&mut self.effects, sentence, slot));
        }
        let taken = match is_branch && op.phrase.slots[slot].param == "otherwise" {
            true => instead::replaced(&self.effects, self.last, op.effects(EFFECT))?,
            false => self.last..self.effects.len(),
        };
        let span = self.effects[taken.start].span.to(self.effects[taken.end - 1].span);
        let mut op = op.clone();
        op.slots[slot] =
            Some(Term { span, form: Form::List(self.effects.drain(taken.clone()).collect()) });
        self.effects.insert(taken.start, Term { span: span.to(sentence.span), form: Form::Op(op) });
        self.last = self.last.min(taken.start);
        Ok(true)
    }
}

/// The effect slot that was written last.
fn last_effects(op: &mut Op) -> Option<&mut Term> {
    let slots = op.phrase.slots.iter().zip(&mut op.slots).filter(|(slot, _)| slot.class.is(EFFECT));
    slots.filter_map(|(_, term)| term.as_mut()).max_by_key(|term| term.span)
}

/// Adds to the innermost condition or trigger that `effects` end in, if they end in one.
fn extend_scope(effects: &mut [Term], sentence: &Term) -> bool {
    let Some(Term { span, form: Form::Op(op) }) = effects.last_mut() else { return false };
    let is_scope = matches!(op.means(), Some(Primitive::Branch | Primitive::Trigger))
        || op
            .phrase
            .slots
            .iter()
            .any(|slot| slot.class.is("condition") || slot.class.is("trigger"));
    let Some(Term { span: inner_span, form: Form::List(inner) }) = last_effects(op) else {
        return false;
    };
    if !extend_scope(inner, sentence) {
        if !is_scope {
            return false;
        }
        inner.extend_from_slice(sentence.items());
    }
    (*span, *inner_span) = (span.to(sentence.span), inner_span.to(sentence.span));
    true
}

/// Gives "Otherwise ..." the condition and the arm of the one-armed branch that `effects` end in.
fn add_second_arm(effects: &mut [Term], sentence: &Term, slot: usize) -> bool {
    let (Some(Term { span, form: Form::Op(op) }), Some(otherwise)) =
        (effects.last_mut(), sentence.op())
    else {
        return false;
    };
    let is_open = op.means() == Some(Primitive::Branch) && op.param("otherwise").is_none();
    if is_open {
        let mut whole = otherwise.clone();
        whole.slots[slot] =
            op.param(EFFECT).cloned().map(|arm| shaped(&otherwise.phrase.slots[slot], arm));
        if let Some(at) = whole.phrase.slots.iter().position(|slot| slot.param == "condition") {
            whole.slots[at] = op.param("condition").cloned();
        }
        *op = whole;
    } else {
        let Some(Term { form: Form::List(inner), .. }) = last_effects(op) else { return false };
        if !add_second_arm(inner, sentence, slot) {
            return false;
        }
    }
    *span = span.to(sentence.span);
    true
}
