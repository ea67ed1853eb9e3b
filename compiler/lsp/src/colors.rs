//! Colours rules text by whether it was understood.

use std::collections::BTreeMap;

use cardc_language::Form;
use cardc_model::Entry;
use serde_json::{Value as Json, json};

use crate::places;
use crate::workspace::Document;

/// For what was understood, and for free text. Every theme has colours for these two.
pub const TYPES: [&str; 2] = ["function", "comment"];

pub fn of(Document { validation, compiled, file, .. }: &Document) -> Json {
    let terms =
        compiled.game.entries.iter().flat_map(Entry::all_rules).flat_map(|rules| &rules.effects);
    let sentences = terms
        .filter(|term| file.contains(term.span))
        .map(|term| (term.span, usize::from(matches!(term.form, Form::Free(_)))));
    let (mut data, mut last, mut done) = (Vec::new(), (0, 0), 0);
    for (span, sort) in sentences.collect::<BTreeMap<_, _>>() {
        // Tokens may not overlap, or span lines.
        let mut at = span.range().start.max(done);
        done = done.max(span.range().end);
        for text in validation.sources.text(file.slice(at..done)).split('\n') {
            if !text.is_empty() {
                let (line, start) = places::start(&validation.sources, file.slice(at..at));
                data.extend([
                    line - last.0,
                    if line == last.0 { start - last.1 } else { start },
                    places::units(text),
                    sort,
                    0,
                ]);
                last = (line, start);
            }
            at += text.len() + 1;
        }
    }
    json!({ "data": data })
}
