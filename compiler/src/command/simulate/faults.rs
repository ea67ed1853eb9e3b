//! Reports what the simulator cannot play, at the words in the content that say it.

use cardc_model::{Game, Value};
use cardc_session::Validation;
use cardc_sim::Unplayable;
use cardc_syntax::diagnostic::{Code, Diagnostic, Span};

use super::Format;
use crate::command::format::{self, Style};
use crate::command::{Failure, terminal};

/// A pack on its own has no files to point into.
pub fn report(faults: &[Unplayable], validation: Option<Validation>, format: Format) -> Failure {
    let Some(validation) = validation else {
        faults
            .iter()
            .for_each(|fault| terminal::complain(&format!("{fault}\n  help: {}", fault.help)));
        return Failure::Reported;
    };
    let error = |fault: &Unplayable| {
        let span = span(&validation.compiled.as_ref()?.game, fault)?;
        let diagnostic = Diagnostic::new(Code::Unplayable, span, fault.to_string());
        Some(diagnostic.help(&fault.help).about(&fault.place.entry))
    };
    let Some(errors) = faults.iter().map(error).collect() else {
        return report(faults, None, format);
    };
    print(validation.with_errors(errors), format)
}

/// Prints a game's findings as `cardc validate` does.
pub fn print(validation: Validation, format: Format) -> Failure {
    let format = match format {
        Format::Human => format::Format::Human,
        Format::Json => format::Format::Json,
    };
    let style = Style { color: terminal::has_color(), unfolded: false };
    terminal::print(&format.render(&[validation], style)).err().unwrap_or(Failure::Reported)
}

fn span(game: &Game, fault: &Unplayable) -> Option<Span> {
    let place = &fault.place;
    let entry = game.find(&place.entry)?;
    let mut parts = place.parts.iter();
    let part = parts
        .try_fold(entry, |whole, (kind, id)| whole.parts_of(kind).iter().find(|it| it.id == *id));
    let (entry, field) = (part.unwrap_or(entry), place.field.as_deref().unwrap_or_default());
    let sentence = match (entry.get(field), place.sentence) {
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
