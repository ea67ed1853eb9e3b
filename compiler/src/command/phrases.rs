//! `cardc phrases`: what to add to a game's vocabulary. All that it prints is TOML.

use std::path::PathBuf;

use cardc_model::coverage::{self, Coverage, Suggestion};
use cardc_syntax::diagnostic::wording;

use super::compile::Run;
use super::verdict::Scope;
use super::{Failure, terminal};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game's folder, or any file in it [default: the game that holds this folder]
    game: Option<PathBuf>,
    /// How many to list
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..))]
    top: u16,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let run = Run::of_path(args.game.as_deref(), Scope { skip_layout: true, ..Scope::default() })?;
    let compiles = run.findings().all(|finding| !finding.diagnostic.code.is_fixed());
    let Some(built) = run.built.as_ref().filter(|_| compiles) else {
        return run.print().and(Err(Failure::Reported));
    };
    let now = Coverage::of(&built.game);
    if now.is_whole() {
        return terminal::print(&format!("# {now}. There is no free text."));
    }
    let (suggestions, then) = coverage::suggest(&built.files, &built.game, args.top.into());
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
