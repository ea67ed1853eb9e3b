//! Findings as one JSON object. Its keys are public: add to them, and change none.

use serde_json::{Value as Json, json};

use crate::command::compile::Run;
use crate::command::verdict::Finding;

pub fn render(runs: &[Run]) -> Json {
    let total = |count: &dyn Fn(&Run) -> usize| runs.iter().map(count).sum::<usize>();
    let diagnostics = runs
        .iter()
        .flat_map(|run| run.verdict.findings.iter().map(move |found| finding(run, found)));
    json!({
        "errors": total(&|run| run.verdict.errors()),
        "warnings": total(&|run| run.verdict.warnings()),
        "waived": total(&|run| run.verdict.waived),
        "unpriced": total(&|run| run.built.as_ref().map_or(0, |built| built.prices.unpriced().count())),
        "diagnostics": diagnostics.collect::<Json>(),
    })
}

fn finding(run: &Run, Finding { is_error, diagnostic }: &Finding) -> Json {
    let (sources, span) = (&run.sources, diagnostic.at.span);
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
        "game": run.name(),
    })
}
