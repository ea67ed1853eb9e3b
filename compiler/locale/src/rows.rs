//! Messages as a spreadsheet's rows: context, source, form, translation and notes.

use std::collections::HashMap;

use crate::po::{self, Message};

fn is_current(message: &Message) -> bool {
    !message.is_obsolete && !message.is_header()
}

/// Forms count from 1, and a message with no plural has none.
fn form(message: &Message, at: usize) -> String {
    message.plural.as_ref().map(|_| (at + 1).to_string()).unwrap_or_default()
}

pub fn of(messages: &[Message]) -> Vec<[String; 5]> {
    let rows = messages.iter().filter(|it| is_current(it)).flat_map(|message| {
        let check = message.is_fuzzy().then_some("The source has changed: check this translation.");
        let notes = check
            .into_iter()
            .chain(message.notes.iter().map(String::as_str))
            .collect::<Vec<_>>()
            .join("\n");
        let row = move |(at, text): (usize, &String)| {
            [
                message.context.clone(),
                message.id.clone(),
                form(message, at),
                text.clone(),
                notes.clone(),
            ]
        };
        message.texts.iter().enumerate().map(row)
    });
    rows.collect()
}

/// Takes each translation that is filled in. The one that it replaces stays as a comment.
/// An error lists the rows that are of no message.
pub fn merge(messages: &mut [Message], rows: Vec<(usize, [String; 5])>) -> Result<(), Vec<usize>> {
    // Spreadsheets do not keep the spaces round a text.
    let key =
        |cells: [&str; 3]| cells.map(|cell| cell.split_whitespace().collect::<Vec<_>>().join(" "));
    let mut places = HashMap::new();
    for (at, message) in messages.iter().enumerate().filter(|(_, it)| is_current(it)) {
        places.extend(
            (0..message.texts.len()).map(|text| {
                (key([&message.context, &message.id, &form(message, text)]), (at, text))
            }),
        );
    }
    let mut unknown = Vec::new();
    for (number, [context, source, form, text, _]) in
        rows.into_iter().filter(|(_, cells)| !cells[3].trim().is_empty())
    {
        let Some(&(at, form)) = places.get(&key([&context, &source, form.trim_end_matches(".0")]))
        else {
            unknown.push(number);
            continue;
        };
        let message = &mut messages[at];
        if message.texts[form].trim() != text.trim() {
            let old = std::mem::replace(
                &mut message.texts[form],
                message.id.replacen(message.id.trim(), text.trim(), 1),
            );
            message
                .comments
                .extend((!old.is_empty()).then(|| format!("# Was {}", po::quoted(&old))));
            message.flags.retain(|flag| flag != "fuzzy");
        }
    }
    if unknown.is_empty() { Ok(()) } else { Err(unknown) }
}
