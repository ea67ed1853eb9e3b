//! Where in a game's files something that cannot be played was written.

use cardc_load::Unplayable;
use cardc_model::{Game, Value};
use cardc_syntax::diagnostic::Span;

/// The words at fault, or else their sentence, field or entry.
pub fn span_of(game: &Game, fault: &Unplayable) -> Option<Span> {
    let place = &fault.place;
    let entry = place.parts.iter().fold(game.find(&place.entry)?, |owner, (kind, id)| {
        owner.parts_of(kind).iter().find(|part| part.id == *id).unwrap_or(owner)
    });
    let field = place.field.as_deref().unwrap_or_default();
    let sentence = match (entry.get(field), place.sentence) {
        // The place counts the pack's trees, which are not the sentences that the grammar read.
        (Some(Value::Rules(rules)), Some(_)) if rules.phrased.is_some() => {
            let problems = game.lower(&rules.effects, game.usage(entry)).problems;
            let same = problems.iter().find(|problem| problem.why == fault.why);
            same.or(problems.first()).and_then(|problem| rules.effects.get(problem.sentence))
        }
        (Some(Value::Rules(rules)), Some(at)) => rules.effects.get(at),
        _ => None,
    };
    let Some(sentence) = sentence else { return Some(entry.span_of(field)) };
    let mut terms = Vec::new();
    sentence.collect(&mut terms);
    let op = terms
        .into_iter()
        .find(|term| term.op().is_some_and(|op| fault.op.as_deref() == Some(&op.phrase.id)));
    Some(op.unwrap_or(sentence).span)
}
