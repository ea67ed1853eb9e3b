//! Quick fixes: the word that was meant, a waiver, and a definition for an unknown term.

use cardc_model::coverage;
use cardc_syntax::diagnostic::{Blame, Code, Diagnostic, Span};
use serde_json::{Value as Json, json};

use crate::edits::{self, Edits};
use crate::workspace::Document;

/// How many of the game's missing definitions are looked through.
const DEFINITIONS: usize = 20;

/// Editors ask for fixes whenever the cursor rests, and trying definitions compiles the game several times.
const ENTRIES_TRIED_UNASKED: usize = 150;

type Fix = (String, Span, String);

pub fn within(document: &Document, chosen: Span, is_asked_for: bool) -> Json {
    let may_try = is_asked_for || document.compiled.game.entries.len() <= ENTRIES_TRIED_UNASKED;
    let meets = |span: Span| {
        span.same_file(chosen)
            && span.range().start <= chosen.range().end
            && chosen.range().start <= span.range().end
    };
    let found =
        document.validation.findings.iter().map(|it| &it.diagnostic).filter(|it| meets(it.at.span));
    let fixes = found.flat_map(|it| {
        meant(document, it)
            .into_iter()
            .chain(if may_try { definitions(document, it) } else { Vec::new() })
            .chain(waiver(document, it))
    });
    let action = |(title, span, text): Fix| json!({ "title": title, "kind": "quickfix", "edit": edits::for_editor(document.validation, &Edits::from([(span, text)])) });
    fixes.map(action).collect()
}

fn meant(document: &Document, found: &Diagnostic) -> Option<Fix> {
    let word = found
        .help
        .as_ref()?
        .strip_prefix("did you mean `")?
        .strip_suffix("`?")
        .filter(|it| !it.starts_with('['))?;
    let written = document.validation.sources.text(found.at.span);
    let typed = written.trim_matches(['"', '\'']);
    // In `card.jub`, only the id is suggested.
    let typed = typed.rsplit('.').next().filter(|_| !word.contains('.')).unwrap_or(typed);
    let at = written.rfind(typed).filter(|_| !typed.contains(char::is_whitespace))?;
    Some((
        format!("Change to `{word}`"),
        found.at.span.slice(at..at + typed.len()),
        word.to_owned(),
    ))
}

fn waiver(document: &Document, found: &Diagnostic) -> Option<Fix> {
    let (key, others) = found
        .entries
        .split_first()
        .filter(|_| !found.code.is_fixed() && found.code != Code::UnusedWaiver)?;
    let (sources, entry) = (&document.validation.sources, document.compiled.game.find(key)?);
    // TOML lets a dotted key join other dotted keys, and not a table.
    let is_dotted = |span: Span| {
        sources
            .file_text(span)
            .lines()
            .nth(sources.start(span).line - 1)
            .is_some_and(|line| line.starts_with("allow."))
    };
    entry.waivers.iter().all(|it| is_dotted(it.span) && it.code != found.code).then_some(())?;
    let why = json!("Say why this is meant.");
    let value = if found.blame == Blame::Group {
        format!("{{ with = {}, why = {why} }}", json!(others))
    } else {
        why.to_string()
    };
    Some((
        format!("Waive `{}` on {}", found.code, entry.name()),
        edits::below_header(sources, entry)?,
        format!("\nallow.{} = {value}", found.code),
    ))
}

fn definitions(document: &Document, found: &Diagnostic) -> Vec<Fix> {
    let Some(key) = found.entries.first().filter(|_| found.code.to_string() == "free-text") else {
        return Vec::new();
    };
    let game = &document.compiled.game;
    let Some(at) = game.find(key).map(|entry| game.position(entry)) else { return Vec::new() };
    let all = coverage::suggest(&document.compiled.files, game, DEFINITIONS).into_iter();
    let new = all.filter(|it| it.body.is_some() && it.tally.entries.contains(&at));
    new.map(|it| {
        (
            format!("Define `{}`", it.key),
            edits::end_of(document.file),
            format!("\n{}", it.table(false)),
        )
    })
    .collect()
}
