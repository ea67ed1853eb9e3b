//! Findings as a SARIF 2.1.0 log.

use std::collections::BTreeSet;

use cardc_check::checks;
use cardc_session::{Finding, Validation};
use cardc_syntax::diagnostic::{Code, Span};
use serde_json::{Value as Json, json};

/// One SARIF run holds every game: code scanning refuses several runs of one tool.
pub fn render(validations: &[Validation]) -> Json {
    let findings = || {
        validations.iter().flat_map(|validation| {
            validation.findings.iter().map(move |finding| (validation, finding))
        })
    };
    let codes: BTreeSet<&Code> = findings().map(|(_, finding)| &finding.diagnostic.code).collect();
    let mut codes = Vec::from_iter(codes);
    codes.sort_by_cached_key(|code| checks::sort_key(code));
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
            "results": findings().map(|(validation, finding)| result(validation, finding, &codes)).collect::<Json>(),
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

fn result(
    validation: &Validation,
    Finding { is_error, diagnostic }: &Finding,
    codes: &[&Code],
) -> Json {
    let help = diagnostic.help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
    let related = diagnostic.also.iter().enumerate().map(|(id, label)| {
        json!({ "id": id, "physicalLocation": place(validation, label.span), "message": { "text": text(&label.text) } })
    });
    json!({
        "ruleId": diagnostic.code.to_string(),
        "ruleIndex": codes.iter().position(|code| **code == diagnostic.code),
        "level": if *is_error { "error" } else { "warning" },
        "message": { "text": text(&format!("{}{help}", diagnostic.message)) },
        "locations": [{ "physicalLocation": place(validation, diagnostic.at.span) }],
        "relatedLocations": related.collect::<Json>(),
        "properties": { "entries": diagnostic.entries },
    })
}

/// In a message, single braces would be placeholders.
fn text(message: &str) -> String {
    message.replace('{', "{{").replace('}', "}}")
}

fn place(validation: &Validation, span: Span) -> Json {
    let (start, end) = (validation.sources.start(span), validation.sources.end(span));
    json!({
        "artifactLocation": { "uri": uri(&validation.path(span)) },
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
