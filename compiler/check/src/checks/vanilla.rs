//! The check `vanilla`.

use cardc_language::{Form, NUMBER, Slot, Term};
use cardc_program::{Node, Selector, Value, Walk, Zone};
use cardc_syntax::diagnostic::Diagnostic;

use super::declaration::declare_check;
use super::{Judge, Subject};
use crate::analysis::description::is_compared;
use crate::analysis::programs::Programs;

declare_check! {
    /// An entry that does nothing beyond one plain number.
    ///
    /// A second effect, a keyword, a condition, an amount that scales, or a target other than the foe or
    /// the owner is something more.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [checks]
    /// vanilla = "warn"
    ///
    /// [card.jab]
    /// cost = 1
    /// rules = "Deal 6 damage."
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [checks]
    /// vanilla = "warn"
    ///
    /// [card.jab]
    /// cost = 1
    /// rules = "Deal 6 damage. Retain."
    /// ```
    VANILLA = "vanilla", Allow, OfEach(check);
}

fn check(_: Subject<'_>) -> Judge<'_> {
    Box::new(|programs| Vec::from_iter(finding(programs).filter(|_| is_compared(programs))))
}

fn finding(programs: &Programs<'_>) -> Option<Diagnostic> {
    let mut texts = programs.texts.iter().filter(|text| !text.rules.effects.is_empty());
    let text = texts.next().filter(|_| texts.next().is_none())?;
    let [only] = &text.rules.effects[..] else { return None };
    (states_one_number(only) && !text.meaning.program.contains_node(&mut is_more)).then(|| {
        let message = format!("{} does nothing beyond one plain number", programs.entry.name());
        Diagnostic::new(VANILLA.code(), only.span, message)
            .help("add a keyword, a condition or a second effect")
    })
}

/// Whether a sentence is one phrase, with one number and otherwise only names in its slots.
fn states_one_number(sentence: &Term) -> bool {
    let Some(op) = sentence.op() else { return false };
    let slots = op.phrase.slots.iter().zip(&op.slots);
    let is_name = |(slot, term): (&Slot, &Option<Term>)| {
        term.as_ref().is_none_or(|term| match &term.form {
            Form::Op(inner) => inner.filled().next().is_none() && !slot.class.is(NUMBER),
            Form::Number(_) | Form::Entry { .. } | Form::Choice(_) => true,
            Form::Keyword { .. } | Form::English(_) | Form::Free(_) | Form::List(_) => false,
        })
    };
    op.filled().filter(|(_, term)| term.number().is_some()).count() == 1
        && slots.into_iter().all(is_name)
}

/// Whether a node is something beyond the number, as a target that is a choice or a crowd is.
fn is_more(node: Node<'_>) -> bool {
    match node {
        Node::Selector(selector) => match selector {
            Selector::Ally
            | Selector::Actor
            | Selector::Source
            | Selector::Subject
            | Selector::Units(_)
            | Selector::Heroes(_)
            | Selector::Fallen(_)
            | Selector::Beside(_)
            | Selector::Past { .. }
            | Selector::In { zone: Zone::Board, .. } => true,
            Selector::You
            | Selector::This
            | Selector::Target
            | Selector::It
            | Selector::Each
            | Selector::Candidate
            | Selector::Bound(_)
            | Selector::In { .. }
            | Selector::Entry(_)
            | Selector::Pool(_)
            | Selector::Blank
            | Selector::OwnerOf(_)
            | Selector::Where { .. }
            | Selector::Some { .. }
            | Selector::Union(_) => false,
        },
        Node::Value(value) => !matches!(value, Value::Number(_)),
        _ => matches!(node, Node::Condition(_)),
    }
}
