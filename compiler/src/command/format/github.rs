//! Findings as the workflow commands that GitHub Actions shows as annotations.

use cardc_session::{Finding, Validation};

use super::human;
use crate::command::terminal::harmless;

pub fn render(validations: &[Validation]) -> String {
    let of_game = |validation: &Validation| {
        let annotations = validation.findings.iter().map(|finding| annotation(validation, finding));
        // The summary starts with the game's name, which must not read as a command.
        annotations
            .chain([format!("cardc {}", data(&human::summary(validation)))])
            .collect::<Vec<_>>()
    };
    validations.iter().flat_map(of_game).collect::<Vec<_>>().join("\n")
}

fn annotation(validation: &Validation, Finding { is_error, diagnostic }: &Finding) -> String {
    let span = diagnostic.at.span;
    let (start, end) = (validation.sources.start(span), validation.sources.end(span));
    // GitHub drops an annotation that has columns and runs over several lines.
    let columns = match start.line == end.line {
        true => format!(",col={},endColumn={}", start.column, end.column),
        false => String::new(),
    };
    let help = diagnostic.help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
    format!(
        "::{} file={},line={},endLine={}{columns},title={}::{}",
        if *is_error { "error" } else { "warning" },
        property(&validation.path(span)),
        start.line,
        end.line,
        property(&diagnostic.code.to_string()),
        data(&format!("{}{help}", diagnostic.message)),
    )
}

fn data(text: &str) -> String {
    harmless(text).replace('%', "%25").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
