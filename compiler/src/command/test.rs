//! `cardc test`: plays the game's examples.

use std::fmt::Write;
use std::path::PathBuf;

use cardc_session::{CheckOptions, ExampleResult, Session, Validation};
use cardc_syntax::diagnostic::wording;
use serde_json::{Value as Json, json};

use super::Failure;
use super::format::{self, Report};
use super::terminal::{self, harmless};

/// Of a failed example's log, a person is shown this many lines at the end.
const LOG_LINES: usize = 200;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game's folder, or any file in it [default: the game that holds this folder]
    game: Option<PathBuf>,
    /// Play only this example; may be given more than once
    #[arg(long, value_name = "ID")]
    only: Vec<String>,
    #[arg(long, value_enum, default_value_t)]
    format: Report,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let session = Session::open(args.game.as_deref())?;
    let validation = session.check(CheckOptions::WITHOUT_LAYOUT)?;
    let Some(results) = validation.play_examples(&args.only)? else {
        return Err(args.format.refuse(validation.only_compile_errors()));
    };
    let failed = results.iter().filter(|result| !result.faults.is_empty()).count();
    terminal::print(&match args.format {
        Report::Human => human(&validation, &results, failed),
        Report::Json => format!("{:#}", json(&validation, &results, failed)),
    })?;
    if failed > 0 { Err(Failure::Reported) } else { Ok(()) }
}

fn human(validation: &Validation, results: &[ExampleResult], failed: usize) -> String {
    let name = harmless(&validation.name());
    if results.is_empty() {
        return format!(
            "{name} has no examples to play. Add one to any of its files:\n\n[example.first]\n\
             you = {{ hand = [\"CARD\"] }}\nsteps = [\"play CARD\"]\nexpect.foes = [{{ hp = 44 }}]"
        );
    }
    let mut text = String::new();
    for ExampleResult { id, faults, log } in results.iter().filter(|it| !it.faults.is_empty()) {
        let _ = writeln!(text, "example.{} failed\n", harmless(id));
        text.extend(faults.iter().map(|fault| format::error(validation, fault)));
        if !log.is_empty() {
            let (earlier, shown) = log.split_at(log.len().saturating_sub(LOG_LINES));
            let cut = (!earlier.is_empty())
                .then(|| format!("({} left out)", wording::count(earlier.len(), "line")));
            let lines = cut.iter().chain(shown).map(|line| format!("  {}\n", harmless(line)));
            let _ = writeln!(text, "events:\n{}", lines.collect::<String>());
        }
    }
    let passed = wording::count(results.len() - failed, "example");
    format!("{text}{name}: {passed} passed, {failed} failed")
}

/// Its keys are public: add to them, and change none.
fn json(validation: &Validation, results: &[ExampleResult], failed: usize) -> Json {
    let example = |ExampleResult { id, faults, log }: &ExampleResult| {
        let messages: Vec<&str> = faults.iter().map(|fault| fault.message.as_str()).collect();
        let mut example =
            json!({ "id": id, "passed": faults.is_empty(), "message": messages.join("; ") });
        if let Some(span) = faults.first().map(|fault| fault.at.span) {
            example["file"] = json!(validation.path(span));
            example["line"] = json!(validation.sources.start(span).line);
            example["events"] = json!(log);
        }
        example
    };
    let examples: Json = results.iter().map(example).collect();
    json!({ "passed": results.len() - failed, "failed": failed, "examples": examples })
}
