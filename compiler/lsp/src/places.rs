//! Converts between cardc's spans and the protocol's URIs and UTF-16 positions.

use std::path::{Path, PathBuf};

use cardc_session::Validation;
use cardc_syntax::diagnostic::{Sources, Span};
use cardc_syntax::source;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value as Json, json};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b':');

/// An absolute path, tidy and with `/`.
pub fn path_of(uri: &Json) -> Option<String> {
    let place = percent_decode_str(uri.as_str()?.strip_prefix("file://")?).decode_utf8().ok()?;
    let path =
        match place.strip_prefix("localhost").filter(|it| it.starts_with('/')).unwrap_or(&place) {
            path if cfg!(windows) && path.get(2..3) == Some(":") => path.get(1..)?.to_owned(),
            path if path.starts_with('/') => path.to_owned(),
            share => format!("//{share}"),
        };
    Some(source::join("", &path))
}

pub fn uri_of(path: &str) -> String {
    let place = path
        .strip_prefix("//")
        .map_or_else(|| format!("/{}", path.trim_start_matches('/')), String::from);
    format!("file://{}", utf8_percent_encode(&place, ESCAPED))
}

/// The path of the file that a span is in.
pub fn file_of(validation: &Validation, span: Span) -> String {
    source::join(&validation.folder.to_string_lossy(), validation.sources.path(span))
}

/// `path` from `folder`, as a game names its own files and its bases'.
pub fn relative(folder: &Path, path: &str) -> String {
    let shared = folder.ancestors().find(|it| Path::new(path).starts_with(it)).unwrap_or(folder);
    let up: PathBuf = folder.strip_prefix(shared).into_iter().flatten().map(|_| "..").collect();
    source::join(
        "",
        &up.join(Path::new(path).strip_prefix(shared).unwrap_or(path.as_ref())).to_string_lossy(),
    )
}

pub fn units(text: &str) -> usize {
    text.encode_utf16().count()
}

/// A span's line and character, each from 0.
pub fn start(sources: &Sources, span: Span) -> (usize, usize) {
    let text = sources.file_text(span);
    let line = text[..text.floor_char_boundary(span.range().start)].rsplit('\n').next();
    (sources.start(span).line - 1, line.map_or(0, units))
}

pub fn range(sources: &Sources, span: Span) -> Json {
    let end = span.slice(span.range().len()..span.range().len());
    let [start, end] = [span, end]
        .map(|it| start(sources, it))
        .map(|(line, character)| json!({ "line": line, "character": character }));
    json!({ "start": start, "end": end })
}

pub fn location(validation: &Validation, span: Span) -> Json {
    json!({ "uri": uri_of(&file_of(validation, span)), "range": range(&validation.sources, span) })
}

/// The byte of `text` at a position. One past the end of its line or of the text is at that end.
pub fn offset(text: &str, position: &Json) -> usize {
    let [line, character] =
        ["line", "character"].map(|key| position[key].as_u64().unwrap_or(0) as usize);
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let mut passed = 0;
    let before = text[start..].chars().take_while(|letter| {
        passed += letter.len_utf16();
        *letter != '\n' && passed <= character
    });
    start + before.map(char::len_utf8).sum::<usize>()
}
