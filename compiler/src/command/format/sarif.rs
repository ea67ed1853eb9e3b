//! Findings as a SARIF 2.1.0 log.

use std::collections::BTreeSet;

use cardc_check::checks;
use cardc_syntax::diagnostic::{Code, Span};
use serde_json::{Value as Json, json};

use crate::command::compile::Run;
use crate::command::verdict::Finding;

/// One SARIF run holds every game: code scanning refuses several runs of one tool.
pub fn render(runs: &[Run]) -> Json {
    let findings = || runs.iter().flat_map(|run| run.findings().map(move |finding| (run, finding)));
    let codes: Vec<&Code> = findings()
        .map(|(_, finding)| &finding.diagnostic.code)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect();
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "cardc",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": codes.iter().map(|code| rule(code)).collect::<Json>(),
            } },
            "columnKind": "unicodeCodePoints",
            "results": findings().map(|(run, finding)| result(run, finding, &codes)).collect::<Json>(),
        }],
    })
}

fn rule(code: &Code) -> Json {
    let page = checks::manual::page(code);
    json!({
        "id": code.to_string(),
        "shortDescription": { "text": text(&checks::manual::summary(code)) },
        "help": { "text": text(&page), "markdown": text(&page) },
    })
}

fn result(run: &Run, Finding { is_error, diagnostic }: &Finding, codes: &[&Code]) -> Json {
    let help = diagnostic.help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
    let related = diagnostic.also.iter().enumerate().map(|(id, label)| {
        json!({ "id": id, "physicalLocation": place(run, label.span), "message": { "text": text(&label.text) } })
    });
    json!({
        "ruleId": diagnostic.code.to_string(),
        "ruleIndex": codes.partition_point(|code| **code < diagnostic.code),
        "level": if *is_error { "error" } else { "warning" },
        "message": { "text": text(&format!("{}{help}", diagnostic.message)) },
        "locations": [{ "physicalLocation": place(run, diagnostic.at.span) }],
        "relatedLocations": related.collect::<Json>(),
        "properties": { "entries": diagnostic.entries },
    })
}

/// In a message, single braces would be placeholders.
fn text(message: &str) -> String {
    message.replace('{', "{{").replace('}', "}}")
}

fn place(run: &Run, span: Span) -> Json {
    let (start, end) = (run.sources.start(span), run.sources.end(span));
    json!({
        "artifactLocation": { "uri": uri(&run.path(span)) },
        "region": { "startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column },
    })
}

fn uri(path: &str) -> String {
    let escape = |byte: u8| match byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    let scheme = if path.starts_with('/') { "file://" } else { "" };
    path.bytes().map(escape).fold(scheme.to_owned(), |uri, part| uri + &part)
}
