//! `cardc phrases`: what to add to a game's vocabulary. All that it prints is TOML.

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
        return terminal::print(&format!("# {now}. There is no free text."));
    }
    let (suggestions, then) = coverage::suggest(&compiled.files, &compiled.game, args.top.into());
    if suggestions.is_empty() {
        return terminal::print(&format!(
            "# {now}. No phrase fits the rest: try shorter sentences."
        ));
    }
    let tables: String = suggestions.iter().map(table).collect();
    terminal::print(&terminal::harmless(&format!(
        "# {now}. With the tables below: {} ({}%).\n\
         # Paste them into any of the game's files. A `value` prices one, and `means` lets caps count it.\n{}",
        then.understood,
        then.percent(),
        tables.trim_end(),
    )))
}

fn table(Suggestion { toml, tally, .. }: &Suggestion) -> String {
    let times = wording::count(tally.count, "time");
    format!("\n# {times}, as in {}: {}\n{toml}", tally.entry, tally.sentence)
}
