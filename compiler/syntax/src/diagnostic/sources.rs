//! The text of every file that a diagnostic can point into.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

const SHIPPED: &str = "<cardc>/";

/// A run of bytes in one of the [`Sources`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    file: u32,
    start: u32,
    end: u32,
}

impl Span {
    /// A run of something other than a file's bytes, for use until its place is known.
    pub fn counting(range: Range<usize>) -> Self {
        Self { file: 0, start: 0, end: u32::MAX }.slice(range)
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The part of this span at `range`, counted from its start and clamped to its end.
    #[must_use]
    pub fn slice(self, range: Range<usize>) -> Self {
        let at = |offset: usize| {
            let offset = u32::try_from(offset).unwrap_or(u32::MAX);
            self.start.saturating_add(offset).min(self.end)
        };
        Self { file: self.file, start: at(range.start), end: at(range.end.max(range.start)) }
    }

    /// The smallest span that covers both. Spans of different files give `self`.
    #[must_use]
    pub fn to(self, other: Self) -> Self {
        if !self.same_file(other) {
            return self;
        }
        Self { file: self.file, start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    pub fn same_file(self, other: Self) -> bool {
        self.file == other.file
    }

    pub fn contains(self, other: Self) -> bool {
        self.same_file(other) && self.start <= other.start && other.end <= self.end
    }
}

/// A line and a column, in characters, both counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// A clone shares the texts.
#[derive(Debug, Default, Clone)]
pub struct Sources {
    files: Vec<Arc<SourceFile>>,
}

#[derive(Debug)]
struct SourceFile {
    path: String,
    text: String,
    line_starts: OnceLock<Vec<usize>>,
    hash: OnceLock<u64>,
}

impl Sources {
    /// Keeps a file's text, and returns the span of all of it. `path` is relative to the game.
    pub fn add(&mut self, path: impl Into<String>, text: impl Into<String>) -> Span {
        let text = text.into();
        let narrow = |n: usize| u32::try_from(n).unwrap_or(u32::MAX);
        let span = Span { file: narrow(self.files.len()), start: 0, end: narrow(text.len()) };
        self.files.push(Arc::new(SourceFile {
            path: path.into(),
            text,
            line_starts: OnceLock::new(),
            hash: OnceLock::new(),
        }));
        span
    }

    /// Keeps the text of a file that cardc ships. No path in a game looks like its name.
    pub fn add_shipped(&mut self, path: &str, text: &str) -> Span {
        self.add(format!("{SHIPPED}{path}"), text)
    }

    /// Each file's path and text, in the order read.
    pub fn texts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.iter().map(|file| (file.path.as_str(), file.text.as_str()))
    }

    /// All of the file at `path`.
    pub fn find(&self, path: &str) -> Option<Span> {
        let (file, found) = (0..).zip(&self.files).find(|(_, it)| it.path == path)?;
        Some(Span { file, start: 0, end: u32::try_from(found.text.len()).ok()? })
    }

    pub fn is_shipped(&self, span: Span) -> bool {
        self.path(span).starts_with(SHIPPED)
    }

    pub fn path(&self, span: Span) -> &str {
        self.file(span).map_or("", |file| &file.path)
    }

    /// The whole text of the file that `span` is in.
    pub fn file_text(&self, span: Span) -> &str {
        self.file(span).map_or("", |file| &file.text)
    }

    /// A hash of the file that `span` is in: its place among the others, its path and its text.
    pub fn file_key(&self, span: Span) -> u64 {
        let key = |file: &SourceFile| {
            *file.hash.get_or_init(|| crate::memo::hash((span.file, &file.path, &file.text)))
        };
        self.file(span).map_or(0, key)
    }

    pub fn text(&self, span: Span) -> &str {
        self.file_text(span).get(span.range()).unwrap_or_default()
    }

    pub fn start(&self, span: Span) -> Position {
        self.position(span, span.range().start)
    }

    pub fn end(&self, span: Span) -> Position {
        self.position(span, span.range().end)
    }

    /// `file:line`, for a message that sends the reader somewhere else.
    pub fn place(&self, span: Span) -> String {
        format!("{}:{}", self.path(span), self.start(span).line)
    }

    fn file(&self, span: Span) -> Option<&SourceFile> {
        self.files.get(span.file as usize).map(|file| &**file)
    }

    fn position(&self, span: Span, offset: usize) -> Position {
        let Some(file) = self.file(span) else {
            return Position { line: 1, column: 1 };
        };
        let starts = file.line_starts.get_or_init(|| {
            let after_breaks = file.text.match_indices('\n').map(|(at, _)| at + 1);
            std::iter::once(0).chain(after_breaks).collect()
        });
        let line = starts.partition_point(|&start| start <= offset);
        let before = &file.text[starts[line - 1]..file.text.floor_char_boundary(offset)];
        Position { line, column: before.chars().count() + 1 }
    }
}
