//! Findings for people: each with the lines in question, then a line that sums the run up.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display, Write};

use cardc_check::checks;
use cardc_session::{Finding, Validation};
use cardc_syntax::diagnostic::{Code, Label, wording};
use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents,
};

use super::Style;
use crate::command::terminal::harmless;

/// How many warnings of one check are shown in full.
const WARNINGS_SHOWN: usize = 3;
/// Errors are all to be mended, but past this many of one check nobody reads on.
const ERRORS_SHOWN: usize = 50;
/// A longer line is shown by its place alone.
const LINE_BYTES: usize = 1_000;

pub fn render(validations: &[Validation], style: Style) -> String {
    let reports: Vec<String> = validations
        .iter()
        .map(|validation| report(validation, style) + &summary(validation))
        .collect();
    reports.join("\n")
}

/// Errors come first, and then the warnings of each check, in the manual's order.
fn report(validation: &Validation, style: Style) -> String {
    let (errors, mut warnings): (Vec<_>, Vec<_>) =
        validation.findings.iter().partition(|it| it.is_error);
    let mut text = folded(validation, &errors, ERRORS_SHOWN, style);
    warnings.sort_by_cached_key(|finding| checks::sort_key(&finding.diagnostic.code));
    let groups = warnings.chunk_by(|a, b| a.diagnostic.code == b.diagnostic.code);
    let (free_text, others): (Vec<_>, Vec<_>) =
        groups.partition(|group| group[0].diagnostic.code == checks::FREE_TEXT.code());
    text.extend(others.iter().map(|group| folded(validation, group, WARNINGS_SHOWN, style)));
    text.extend(free_text.iter().map(|group| match group.len() {
        count if count > WARNINGS_SHOWN && !style.unfolded => free_text_line(group, style),
        count => folded(validation, group, count, style),
    }));
    text
}

/// Shows the first so many findings of each check, and counts the rest.
fn folded(validation: &Validation, findings: &[&Finding], most: usize, style: Style) -> String {
    let (mut text, most) = (String::new(), if style.unfolded { usize::MAX } else { most });
    let mut seen = BTreeMap::<(usize, Code), usize>::new();
    for finding in findings {
        let count = seen.entry(checks::sort_key(&finding.diagnostic.code)).or_default();
        *count += 1;
        if *count <= most {
            text += &self::finding(validation, finding, style.color);
        }
    }
    for ((_, code), count) in seen.iter().filter(|(_, count)| **count > most) {
        let (heading, more) = (heading(findings[0].is_error, code, style.color), count - most);
        let _ =
            writeln!(text, "{heading}: {more} more like this; `cardc validate --all` shows them\n");
    }
    text
}

fn free_text_line(findings: &[&Finding], style: Style) -> String {
    let entries: BTreeSet<_> = findings.iter().flat_map(|it| &it.diagnostic.entries).collect();
    format!(
        "{}: {} of {} are not understood; `cardc phrases` lists the terms to define, and \
         `cardc validate --all` shows each\n\n",
        heading(false, &findings[0].diagnostic.code, style.color),
        wording::count(findings.len(), "sentence"),
        wording::count(entries.len(), "entry"),
    )
}

pub fn summary(validation: &Validation) -> String {
    let (errors, warnings) = (validation.errors(), validation.warnings());
    let outcome = match (errors, warnings) {
        (0, 0) => "no errors or warnings".to_owned(),
        _ => {
            format!("{}, {}", wording::count(errors, "error"), wording::count(warnings, "warning"))
        }
    };
    let Some(compiled) = &validation.compiled else {
        return format!(
            "{}: {outcome}; no entries checked until these are mended",
            harmless(&validation.name())
        );
    };
    let entries = wording::count(
        compiled.game.entries.iter().filter(|entry| !entry.shipped).count(),
        "entry",
    );
    let layout = if validation.options.skip_layout { " without layout" } else { "" };
    let (waived, unpriced) = (validation.waived, compiled.prices.unpriced().count());
    format!(
        "{}: {outcome}; {entries} checked{layout}, {waived} waived, {unpriced} unpriced",
        harmless(&validation.name())
    )
}

fn heading(is_error: bool, code: &Code, color: bool) -> String {
    let (word, ink) = if is_error { ("error", 31) } else { ("warning", 33) };
    let heading = harmless(&format!("{word}[{code}]"));
    if color { format!("\x1b[1;{ink}m{heading}\x1b[0m") } else { heading }
}

pub fn finding(
    validation: &Validation,
    Finding { is_error, diagnostic }: &Finding,
    color: bool,
) -> String {
    let mut text = format!(
        "{}: {}\n",
        heading(*is_error, &diagnostic.code, color),
        harmless(&diagnostic.message)
    );
    let mut labels: Vec<&Label> = [&diagnostic.at].into_iter().chain(&diagnostic.also).collect();
    while let Some(first) = labels.first() {
        let line = validation.sources.start(first.span).line;
        let is_near = |label: &&Label| {
            label.span.same_file(first.span)
                && validation.sources.start(label.span).line.abs_diff(line) <= 1
        };
        let (near, rest): (Vec<_>, Vec<_>) = labels.iter().copied().partition(is_near);
        text += &snippet(validation, &near, color);
        labels = rest;
    }
    if let Some(help) = &diagnostic.help {
        let _ = writeln!(text, "  help: {}", harmless(help));
    }
    text + "\n"
}

/// The lines that some labels of one file are on, drawn by miette.
fn snippet(validation: &Validation, labels: &[&Label], color: bool) -> String {
    let span = labels.iter().fold(labels[0].span, |all, label| all.to(label.span));
    let (file, range) = (validation.sources.file_text(span), span.range());
    let start = file.as_bytes()[..range.start]
        .iter()
        .rposition(|&byte| byte == b'\n')
        .map_or(0, |at| at + 1);
    let end = file.as_bytes()[range.end..]
        .iter()
        .position(|&byte| byte == b'\n')
        .map_or(file.len(), |at| range.end + at);
    let (path, at) = (harmless(&validation.path(span)), validation.sources.start(labels[0].span));
    let place = format!("[{path}:{}:{}]", at.line, at.column);
    let lines = &file[start..end];
    if lines.trim().is_empty() || lines.lines().any(|line| line.len() > LINE_BYTES) {
        return format!("   ╶─{place}\n");
    }
    // A place between two characters is marked on the second, or on a space after the line.
    let text = harmless(lines) + " ";
    let width = |at: usize| text[at - start..].chars().next().map_or(0, char::len_utf8);
    let labeled = |label: &&Label| {
        let range = label.span.range();
        LabeledSpan::new(
            (!label.text.is_empty()).then(|| harmless(&label.text)),
            range.start - start,
            range.len().max(width(range.start)),
        )
    };
    let snippet = Snippet {
        text: text.clone(),
        first_line: validation.sources.start(span).line - 1,
        labels: labels.iter().map(labeled).collect(),
    };
    let theme = if color { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let mut drawn = String::new();
    let _ = GraphicalReportHandler::new_themed(theme)
        .with_context_lines(0)
        .render_report(&mut drawn, &snippet);
    // miette heads the lines with a message and a place, and counts the place's column in bytes.
    let mut drawn = drawn.lines().skip_while(|line| !line.contains('╭'));
    let indent = drawn.next().and_then(|line| line.split('╭').next()).unwrap_or("   ");
    drawn.fold(format!("{indent}╭─{place}\n"), |text, line| text + line.trim_end() + "\n")
}

/// Some whole lines of a file.
#[derive(Debug)]
struct Snippet {
    text: String,
    /// Counted from 0.
    first_line: usize,
    labels: Vec<LabeledSpan>,
}

impl Display for Snippet {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}

impl std::error::Error for Snippet {}

impl miette::Diagnostic for Snippet {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.labels.iter().cloned()))
    }
}

impl SourceCode for Snippet {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (all, lines) = ((0..self.text.len()).into(), self.text.lines().count());
        Ok(Box::new(MietteSpanContents::new(self.text.as_bytes(), all, self.first_line, 0, lines)))
    }
}
