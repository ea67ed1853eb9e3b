//! Reports what the simulator cannot play, at the words in the content that say it.

use cardc_session::{Validation, queries};
use cardc_sim::Unplayable;
use cardc_syntax::diagnostic::{Code, Diagnostic};

use crate::command::format::Report;
use crate::command::{Failure, terminal};

/// A pack on its own has no files to point into.
pub fn report(faults: &[Unplayable], validation: Option<Validation>, format: Report) -> Failure {
    let Some(validation) = validation else {
        faults
            .iter()
            .for_each(|fault| terminal::complain(&format!("{fault}\n  help: {}", fault.help)));
        return Failure::Reported;
    };
    let error = |fault: &Unplayable| {
        let span = queries::span_of(&validation.compiled.as_ref()?.game, fault)?;
        let diagnostic = Diagnostic::new(Code::Unplayable, span, fault.to_string());
        Some(diagnostic.help(&fault.help).about(&fault.place.entry))
    };
    let Some(errors) = faults.iter().map(error).collect() else {
        return report(faults, None, format);
    };
    format.refuse(validation.with_errors(errors))
}
