//! Renames an id, or a status or keyword in every text. It tries the change before it offers it.

use std::collections::{BTreeMap, BTreeSet};

use cardc_model::{Entry, Game};
use cardc_session::CheckOptions;
use cardc_syntax::diagnostic::{Sources, Span};
use cardc_syntax::source::MANIFEST;
use serde_json::{Value as Json, json};

use crate::edits::{self, Edits};
use crate::mentions::{self, Mention};
use crate::places;
use crate::workspace::Document;

pub fn prepare(document: &Document, cursor: Span) -> Option<Json> {
    mentions::at(&mentions::nearby(document), cursor)
        .map(|(span, _)| places::range(&document.validation.sources, span))
}

pub fn to(document: &Document, cursor: Span, new: &str) -> Result<Json, String> {
    let (validation, all) = (document.validation, mentions::all(document));
    let game = &validation
        .if_compiles()
        .ok_or("mend the game's errors first, so that no use of it is missed")?
        .game;
    let (_, mention) =
        mentions::at(&all, cursor).ok_or("there is no id, status or keyword here")?;
    let entry = game.find(&mention.key).ok_or("it is not one of the game's entries")?;
    if !entry.shipped && game.base_of(entry).is_some() {
        return Err(format!("{} is a base's: rename it there", entry.key()));
    }
    let sources = &validation.sources;
    let edits = if mention.is_name {
        name(sources, &all, entry, new)
    } else {
        id(sources, &all, entry, new)
    }?;

    let mut texts = document.unsaved.clone();
    texts.extend(edits::applied(sources, &edits));
    let tried = document
        .session
        .check_unsaved(texts, CheckOptions::WITHOUT_LAYOUT)
        .map_err(|error| error.to_string())?;
    let unread = |game: &Game| game.entries.iter().filter(|entry| entry.gist.has_free_text).count();
    match tried.findings.iter().find(|it| it.stops_compiling()) {
        Some(fault) => Err(format!(
            "with that name, {} at {}",
            fault.diagnostic.message,
            tried.place(fault.diagnostic.at.span)
        )),
        None if tried.compiled.as_ref().is_none_or(|it| unread(&it.game) > unread(game)) => {
            Err("with that name, some rules would no longer be understood".to_owned())
        }
        None => Ok(edits::for_editor(validation, &edits)),
    }
}

fn header(sources: &Sources, entry: &Entry) -> Result<Span, String> {
    edits::below_header(sources, entry).ok_or_else(|| {
        format!(
            "{0} has no line `[{0}]` in the game, to write its old id or new name under",
            entry.key()
        )
    })
}

fn id(
    sources: &Sources,
    all: &BTreeMap<Span, Mention>,
    entry: &Entry,
    new: &str,
) -> Result<Edits, String> {
    let (key, header) = (entry.key(), header(sources, entry)?);
    let renamed = |(span, it): (&Span, &Mention)| {
        let ending =
            it.key.strip_prefix(&key).filter(|rest| !it.is_name && ["", "_plus"].contains(rest))?;
        Some((*span, format!("{new}{ending}")))
    };
    let mut edits: Edits = all.iter().filter_map(renamed).collect();
    let formerly = format!(
        "formerly = {}",
        json!(entry.formerly.iter().chain([&entry.id]).filter(|it| *it != new).collect::<Vec<_>>())
    );
    // The name that players see came from the old id.
    let mut lines = entry
        .get("name")
        .map_or_else(|| format!("\nname = {}", json!(entry.name())), |_| String::new());
    let rest = &sources.file_text(header)[header.range().start..];
    match rest
        .find("\nformerly")
        .filter(|_| !entry.formerly.is_empty())
        .map(|at| header.range().start + at + 1)
    {
        Some(start) => {
            let length = sources.file_text(header)[start..].lines().next().map_or(0, str::len);
            edits.extend(
                sources
                    .find(sources.path(header))
                    .map(|file| (file.slice(start..start + length), formerly)),
            );
        }
        None => lines += &format!("\n{formerly}"),
    }
    edits.insert(header, lines);
    Ok(edits)
}

fn name(
    sources: &Sources,
    all: &BTreeMap<Span, Mention>,
    entry: &Entry,
    new: &str,
) -> Result<Edits, String> {
    if new.trim().is_empty() || new.contains(['"', '\'', '\\', '\n']) {
        return Err("a name has letters, and no quotes or backslashes".to_owned());
    }
    let (key, old) = (entry.key(), entry.name());
    let uses = all.iter().filter(|(_, it)| it.is_name && it.key == key).map(|(span, _)| *span);
    let (same, others): (Vec<_>, Vec<_>) =
        uses.partition(|span| sources.text(*span).eq_ignore_ascii_case(&old));
    let mut edits: Edits = same.into_iter().map(|span| (span, new.to_owned())).collect();
    let is_written =
        |field: &str| entry.get(field).is_some() && !sources.is_shipped(entry.span_of(field));
    if !is_written("name") {
        // A new name drops a shipped term's aliases, and texts may use those.
        let forms: BTreeSet<_> = others.into_iter().map(|span| sources.text(span)).collect();
        let aliases = if forms.is_empty() || is_written("aliases") {
            String::new()
        } else {
            format!("\naliases = {}", json!(forms))
        };
        let lines = format!("\nname = {}{aliases}", json!(new));
        match sources.find(MANIFEST).filter(|_| entry.shipped) {
            Some(manifest) => edits.insert(edits::end_of(manifest), format!("\n[{key}]{lines}\n")),
            None => edits.insert(header(sources, entry)?, lines),
        };
    }
    Ok(edits)
}
