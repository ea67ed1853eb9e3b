//! `cardc phrases`: the definitions that a game lacks. All that it prints is TOML.

use std::path::PathBuf;

use cardc_model::coverage::{self, Coverage, Suggestion};
use cardc_session::{CheckOptions, Session};
use cardc_syntax::diagnostic::wording;

use super::{Failure, format, terminal};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game's folder, or any file in it [default: the game that holds this folder]
    game: Option<PathBuf>,
    /// How many to list
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..))]
    top: u16,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let session = Session::open(args.game.as_deref())?;
    let validation = session.check(CheckOptions::WITHOUT_LAYOUT)?;
    let compiled = validation.if_compiles().ok_or_else(|| format::refuse(&validation))?;
    let now = Coverage::of(&compiled.game);
    if now.is_whole() {
        return terminal::print(&format!("# {now}. There is nothing to define."));
    }
    let suggestions = coverage::suggest(&compiled.files, &compiled.game, args.top.into());
    if suggestions.is_empty() {
        let cure = "`cardc validate` shows where the reading of each stops";
        return terminal::print(&format!("# {now}. No definition fits the rest: {cure}."));
    }
    let meaning = if compiled.game.settings.uses_english() { "rules" } else { "means" };
    let then = now.understood + suggestions.iter().map(|it| it.unlocks).sum::<usize>();
    let tables: String = suggestions.iter().map(|it| table(it, meaning)).collect();
    terminal::print(&terminal::harmless(&format!(
        "# {now}.\n\
         # With these definitions filled in: {} ({}%). Paste them into any of the game's files.\n{}",
        wording::count(then, "entry"),
        now.percent(then),
        tables.trim_end(),
    )))
}

/// `meaning` is the key that says what one of the game's phrases means.
fn table(suggestion: &Suggestion, meaning: &str) -> String {
    let Suggestion { key, body, tally, unlocks, .. } = suggestion;
    let sentence = tally.sentence.split_whitespace().collect::<Vec<_>>().join(" ");
    let heading = format!(
        "# Unlocks {}, and is in {}, as in {}: {sentence}",
        wording::count(*unlocks, "entry"),
        tally.entries.len(),
        tally.entry
    );
    let blank = match (suggestion.kind(), meaning) {
        ("phrase", "means") => "# means = \"\" # one of `cardc explain primitives`\n",
        ("phrase" | "keyword" | "card", _) => "# rules = \"\" # what it does\n",
        ("status", _) => "# rules = \"\" # what it does; without them, it only counts\n",
        _ => "",
    };
    let table = match body {
        Some(_) => suggestion.table(false),
        None => format!("# The game has [{key}], with no meaning. Add to that table:\n"),
    };
    format!("\n{heading}\n{table}{blank}")
}
