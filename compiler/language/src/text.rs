//! Printable text: what a designer typed, in runs that each have one style.

use std::ops::Range;

/// Any text field, with its knobs filled in.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Text {
    /// As typed, with its `*` and `{icon}` marks.
    pub typed: String,
    pub runs: Vec<TextRun>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct TextRun {
    /// May hold line breaks. An icon's text is `{name}`.
    pub text: String,
    pub bold: bool,
    pub italic: bool,
    pub mark: Option<Mark>,
}

/// What a run names, by id.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Mark {
    Status(String),
    Keyword(String),
    Icon(String),
}

impl Text {
    /// The text as it reads, without emphasis marks.
    pub fn plain(&self) -> String {
        self.runs.iter().map(|run| run.text.as_str()).collect()
    }

    /// Splits the runs so that each of the sorted ranges of the plain text has its mark.
    /// An icon stays an icon.
    pub(super) fn mark(&mut self, marks: &[(Range<usize>, Mark)]) {
        let mut start = 0;
        for run in std::mem::take(&mut self.runs) {
            let end = start + run.text.len();
            let mut done = start;
            let mut push = |to: usize, mark: Option<&Mark>| {
                if to > done {
                    let text = run.text[done - start..to - start].to_owned();
                    self.runs.push(TextRun { text, mark: mark.cloned(), ..run });
                    done = to;
                }
            };
            let later = &marks[marks.partition_point(|(range, _)| range.end <= start)..];
            for (range, mark) in
                later.iter().take_while(|(range, _)| range.start < end && run.mark.is_none())
            {
                push(range.start, None);
                push(range.end.min(end), Some(mark));
            }
            push(end, run.mark.as_ref());
            start = end;
        }
    }
}
