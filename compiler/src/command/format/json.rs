//! Findings as one JSON object. Its keys are public: add to them, and change none.

use cardc_session::{Finding, Validation};
use serde_json::{Value as Json, json};

pub fn render(validations: &[Validation]) -> Json {
    let total = |count: &dyn Fn(&Validation) -> usize| validations.iter().map(count).sum::<usize>();
    let diagnostics = validations.iter().flat_map(|validation| {
        validation.findings.iter().map(move |found| finding(validation, found))
    });
    json!({
        "errors": total(&|validation| validation.errors()),
        "warnings": total(&|validation| validation.warnings()),
        "waived": total(&|validation| validation.waived),
        "unpriced": total(&|validation| validation.compiled.as_ref().map_or(0, |compiled| compiled.prices.unpriced().count())),
        "diagnostics": diagnostics.collect::<Json>(),
    })
}

fn finding(validation: &Validation, Finding { is_error, diagnostic }: &Finding) -> Json {
    let (sources, span) = (&validation.sources, diagnostic.at.span);
    let (start, end) = (sources.start(span), sources.end(span));
    let related = diagnostic.also.iter().map(|label| {
        let at = sources.start(label.span);
        json!({ "file": sources.path(label.span), "line": at.line, "column": at.column, "message": label.text })
    });
    json!({
        "code": diagnostic.code.to_string(),
        "severity": if *is_error { "error" } else { "warning" },
        "message": diagnostic.message,
        "entries": diagnostic.entries,
        "file": sources.path(span),
        "line": start.line,
        "column": start.column,
        "end_line": end.line,
        "end_column": end.column,
        "help": diagnostic.help.as_deref().unwrap_or_default(),
        "related": related.collect::<Json>(),
        "game": validation.name(),
    })
}
