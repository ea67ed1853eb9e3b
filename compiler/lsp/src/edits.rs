//! Changes to a game's files, as the editor makes them and as cardc tries them first.

use std::collections::BTreeMap;

use cardc_model::Entry;
use cardc_session::Validation;
use cardc_syntax::diagnostic::{Sources, Span};
use serde_json::{Value as Json, json};

use crate::places;

/// What takes the place of each span.
pub type Edits = BTreeMap<Span, String>;

/// The end of the line `[kind.id]`, if the entry has one.
pub fn below_header(sources: &Sources, entry: &Entry) -> Option<Span> {
    let file = sources.find(sources.path(entry.span)).filter(|_| !entry.shipped)?;
    let (header, mut end) = (format!("[{}]", entry.key()), 0);
    sources.text(file).split('\n').find_map(|line| {
        end += line.len() + 1;
        line.trim_start().starts_with(&header).then(|| file.slice(end - 1..end - 1))
    })
}

pub fn end_of(file: Span) -> Span {
    file.slice(file.range().end..file.range().end)
}

pub fn for_editor(validation: &Validation, edits: &Edits) -> Json {
    let mut changes = BTreeMap::<_, Vec<_>>::new();
    for (span, text) in edits {
        let edit = json!({ "range": places::range(&validation.sources, *span), "newText": text });
        changes.entry(places::uri_of(&places::file_of(validation, *span))).or_default().push(edit);
    }
    json!({ "changes": changes })
}

/// The new text of each file that changes.
pub fn applied(sources: &Sources, edits: &Edits) -> BTreeMap<String, String> {
    let mut texts = BTreeMap::new();
    for (span, new) in edits.iter().rev() {
        let text = texts
            .entry(sources.path(*span).to_owned())
            .or_insert_with(|| sources.file_text(*span).to_owned());
        text.replace_range(span.range(), new);
    }
    texts
}
