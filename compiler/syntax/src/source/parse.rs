//! One file: bytes to text, and text to [`Node`]s or a few syntax errors.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Data, Node};
use crate::diagnostic::{Code, Diagnostic, Sources, Span, limits};
use crate::memo::{self, Memo};

/// One slip can throw the parser for the rest of a file, so later errors are mostly noise.
const ERRORS_PER_FILE: usize = 10;

pub struct ParsedFile {
    pub root: Node,
    pub damaged: bool,
    pub diagnostics: Vec<Diagnostic>,
}

/// What one load leaves for the next.
#[derive(Default)]
pub struct ParsedFiles {
    files: Memo<ParsedFile>,
    /// By `Sources::file_key`, what to give in place of a file's root.
    pub stand_ins: HashMap<u64, Node>,
}

/// Keeps a file's text without its byte order mark and with `\n` for line ends, so that the way
/// it was saved changes no output.
pub fn decode(path: &str, bytes: &[u8], sources: &mut Sources) -> (Span, Option<Diagnostic>) {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        (Cow::Owned(String::from_utf16_lossy(&units)), String::from_utf16(&units).is_ok())
    };
    let (text, is_whole) = match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => (String::from_utf8_lossy(bytes), std::str::from_utf8(bytes).is_ok()),
    };
    let text = match text.trim_start_matches('\u{feff}') {
        text if text.contains('\r') => text.replace("\r\n", "\n").replace('\r', "\n"),
        text => text.to_owned(),
    };
    let stray = if is_whole { text.find('\0') } else { text.find(char::REPLACEMENT_CHARACTER) };
    let span = sources.add(path, text);
    let fault = stray.map(|at| {
        Diagnostic::new(Code::Syntax, span.slice(at..at), format!("{path} is not UTF-8 text"))
            .label("the first character that cannot be read")
            .help("save the file again with the encoding set to UTF-8")
    });
    (span, fault)
}

/// Parses a file. `fault` is what was wrong with its bytes, if anything.
pub fn document(file: Span, fault: Option<Diagnostic>, sources: &Sources) -> ParsedFile {
    let text = sources.text(file);
    let (table, errors) = DeTable::parse_recoverable(text);
    let mut reader = NodeBuilder { file, diagnostics: Vec::new(), damaged: false };
    let root = Node { key: file.slice(0..0), span: file, data: reader.table(table.into_inner()) };
    let errors = fault.map_or_else(|| syntax_errors(&errors, file, text), |fault| vec![fault]);
    if errors.is_empty() {
        ParsedFile { root, damaged: reader.damaged, diagnostics: reader.diagnostics }
    } else {
        ParsedFile { root, damaged: true, diagnostics: errors }
    }
}

/// Parses each file, unless `last` has it. Afterwards `last` has these files.
pub fn documents(
    files: Vec<(Span, Option<Diagnostic>)>,
    sources: &Sources,
    last: Option<&mut ParsedFiles>,
) -> Vec<ParsedFile> {
    let files = files.into_par_iter();
    let Some(last) = last else {
        return files.map(|(file, fault)| document(file, fault, sources)).collect();
    };
    let recall = |(file, fault): (Span, Option<Diagnostic>)| {
        let key = memo::hash((sources.file_key(file), fault.is_some()));
        let known = last.files.get(&key).cloned();
        let parsed = known.unwrap_or_else(|| Arc::new(document(file, fault, sources)));
        let root = last.stand_ins.get(&sources.file_key(file)).unwrap_or(&parsed.root).clone();
        (ParsedFile { root, diagnostics: parsed.diagnostics.clone(), ..*parsed }, (key, parsed))
    };
    let (parsed, kept) = files.map(recall).unzip();
    last.files = kept;
    parsed
}

/// The first error of each table that has any.
fn syntax_errors(errors: &[toml::de::Error], file: Span, text: &str) -> Vec<Diagnostic> {
    let mut errors: Vec<_> =
        errors.iter().map(|e| (e.span().unwrap_or(0..0), e.message())).collect();
    errors.sort_by_key(|(range, _)| range.start);
    let mut reported = Vec::new();
    let mut quiet_until = 0;
    for (range, message) in errors {
        if range.start < quiet_until || reported.len() == ERRORS_PER_FILE {
            continue;
        }
        let start = text.floor_char_boundary(range.start);
        // An unclosed bracket swallows the tables that follow it.
        let runs_on = ["array", "inline table", "multi-line"].iter().any(|m| message.contains(m));
        let next_table = text[start..].find("\n[").filter(|_| !runs_on);
        quiet_until = next_table.map_or(usize::MAX, |at| start + at + 1);
        reported.push(syntax_error(start..text.ceil_char_boundary(range.end), message, file, text));
    }
    reported
}

fn syntax_error(range: Range<usize>, message: &str, file: Span, text: &str) -> Diagnostic {
    let line_start = text[..range.start].rfind('\n').map_or(0, |at| at + 1);
    let line = text[line_start..].lines().next().unwrap_or_default().trim();
    let span = file.slice(range);
    if message.contains("recurs") {
        return Diagnostic::new(Code::Limit, span.slice(0..1), "this is nested too deeply")
            .help("nest fewer lists, tables and dotted keys in each other");
    }
    let header = line.strip_prefix('[').and_then(|rest| Some(rest.split_once(']')?.0.trim()));
    if message.contains("duplicate key")
        && let Some(header) = header
    {
        let twice = Diagnostic::new(Code::DuplicateId, span, format!("{header} is defined twice"))
            .label("defined again here")
            .help("give one of them another id, or merge the two")
            .about(header.split('.').take(2).collect::<Vec<_>>().join("."));
        return match text[..line_start].find(&format!("[{header}]")) {
            Some(at) => twice.also(file.slice(at..at + header.len() + 2), "first defined here"),
            None => twice,
        };
    }
    let help = if message.contains("duplicate key") {
        "remove one of the two, or add the `[kind.id]` header that is missing between them"
    } else if ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|marker| line.starts_with(marker)) {
        "this is left over from a merge conflict: keep one side, and remove the markers"
    } else if line.contains(['“', '”', '‘', '’']) && line.matches('"').count() < 2 {
        "put text in straight quotes (\"), not curly ones"
    } else if text[span.range()].contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
        "this holds a no-break space or the like, as pasted text often does: type a plain space"
    } else if message.contains("escape") {
        "write a backslash twice, or use `/` in a path"
    } else if line.replace("\\\"", "").matches('"').count() % 2 == 1 {
        "close the text with `\"`; text of several lines goes between `\"\"\"`"
    } else if line.matches(['[', '{']).count() != line.matches([']', '}']).count() {
        "close each `[` with `]`, and each `{` with `}`"
    } else {
        "a line is a `[kind.id]` header or `key = value`, with text in quotes: name = \"Jab\""
    };
    Diagnostic::new(Code::Syntax, span, format!("this is not valid TOML: {message}")).help(help)
}

struct NodeBuilder {
    file: Span,
    diagnostics: Vec<Diagnostic>,
    damaged: bool,
}

impl NodeBuilder {
    fn table(&mut self, table: DeTable<'_>) -> Data {
        let pairs = table.into_iter().map(|(key, value)| {
            let node = Node { key: self.file.slice(key.span()), ..self.node(value) };
            (key.into_inner().into_owned(), node)
        });
        Data::Table(Box::new(pairs.collect()))
    }

    fn node(&mut self, value: Spanned<DeValue<'_>>) -> Node {
        let span = self.file.slice(value.span());
        let data = match value.into_inner() {
            DeValue::Boolean(yes) => Data::Bool(yes),
            DeValue::Integer(n) => {
                let n = i64::from_str_radix(n.as_str(), n.radix()).unwrap_or(i64::MAX);
                Data::Int(if self.is_in_range(n as f64, span) { n } else { 0 })
            }
            DeValue::Float(n) => {
                let n = n.as_str().parse().unwrap_or(f64::NAN);
                Data::Float(if self.is_in_range(n, span) { n } else { 0.0 })
            }
            DeValue::String(text) if text.len() > limits::TEXT_BYTES => {
                let help = format!("one text may hold {} bytes: shorten it", limits::TEXT_BYTES);
                self.refuse(
                    Diagnostic::new(Code::Limit, span.slice(0..1), "this text is too long")
                        .help(help),
                );
                Data::Text(String::new())
            }
            DeValue::String(text) => Data::Text(text.into_owned()),
            DeValue::Datetime(date) => Data::Text(date.to_string()),
            DeValue::Array(items) => Data::List(items.into_iter().map(|i| self.node(i)).collect()),
            DeValue::Table(table) => self.table(table),
        };
        Node { key: span, span, data }
    }

    fn is_in_range(&mut self, n: f64, span: Span) -> bool {
        if n.abs() <= limits::NUMBER {
            return true;
        }
        let (code, message) = match n.is_finite() {
            true => (Code::Limit, "this number is too large"),
            false => (Code::Schema, "this is not a finite number"),
        };
        let help = format!("write a number between -{0} and {0}", limits::NUMBER);
        self.refuse(Diagnostic::new(code, span, message).help(help));
        false
    }

    fn refuse(&mut self, diagnostic: Diagnostic) {
        self.damaged = true;
        self.diagnostics.push(diagnostic);
    }
}
