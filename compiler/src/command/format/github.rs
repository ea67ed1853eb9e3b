//! Findings as the workflow commands that GitHub Actions shows as annotations.

use super::human;
use crate::command::compile::Run;
use crate::command::terminal::harmless;
use crate::command::verdict::Finding;

pub fn render(runs: &[Run]) -> String {
    let of_run = |run| {
        let annotations = Run::findings(run).map(move |finding| annotation(run, finding));
        // The summary starts with the game's name, which must not read as a command.
        annotations.chain([format!("cardc {}", data(&human::summary(run)))])
    };
    runs.iter().flat_map(of_run).collect::<Vec<_>>().join("\n")
}

fn annotation(run: &Run, Finding { is_error, diagnostic }: &Finding) -> String {
    let span = diagnostic.at.span;
    let (start, end) = (run.sources.start(span), run.sources.end(span));
    // GitHub drops an annotation that has columns and runs over several lines.
    let columns = match start.line == end.line {
        true => format!(",col={},endColumn={}", start.column, end.column),
        false => String::new(),
    };
    let help = diagnostic.help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
    format!(
        "::{} file={},line={},endLine={}{columns},title={}::{}",
        if *is_error { "error" } else { "warning" },
        property(&run.path(span)),
        start.line,
        end.line,
        property(&diagnostic.code.to_string()),
        data(&format!("{}{help}", diagnostic.message)),
    )
}

fn data(text: &str) -> String {
    harmless(text).replace('%', "%25").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
