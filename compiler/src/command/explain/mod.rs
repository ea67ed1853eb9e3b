//! `cardc explain`: a check's page of the manual, or all that cardc makes of one entry.

mod entry;
mod reference;

use std::path::PathBuf;

use cardc_check::checks::manual;
use cardc_model::Entry;
use cardc_syntax::diagnostic::{Code, wording};
pub use entry::{Section, sections};

use super::compile::Run;
use super::verdict::Scope;
use super::{Failure, terminal};

const UNPLAYABLE: &str = "# unplayable

`cardc simulate` met free text, or a phrase with no `means`, in an entry that a matchup uses.
Reword it, give the phrase a primitive, or take the entry out of the matchup. It is no check:
`validate` never reports it.";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A check's code, `rule.ID`, an entry as `kind.id`, `checks` or `primitives`
    topic: String,
    /// The game's folder, or any file in it [default: the game that holds this folder]
    game: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let topic = args.topic.as_str();
    let text = match (topic, Code::from_name(topic)) {
        ("checks", _) => reference::checks(),
        ("primitives", _) => reference::primitives(),
        ("unplayable", _) => UNPLAYABLE.to_owned(),
        ("rule" | "rule.ID", _) => reference::check(&Code::Rule("ID".into()), "#"),
        (_, Some(code)) if Code::BUILT_IN.contains(&code) => reference::check(&code, "#"),
        _ if topic.contains('.') => in_game(topic, args)?,
        _ => {
            let codes: Vec<String> = Code::BUILT_IN.iter().map(Code::to_string).collect();
            let topics = codes.iter().map(String::as_str).chain(["checks", "primitives"]);
            let help = match wording::closest(topic, topics) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => {
                    format!("`cardc explain checks` lists them, and an entry is `card.{topic}`")
                }
            };
            return Err(Failure::Trouble(format!("there is no check `{topic}`; {help}")));
        }
    };
    terminal::print(&terminal::harmless(text.trim_end()))
}

/// Design findings do not stop it: they are what it is asked about.
fn in_game(key: &str, args: &Args) -> Result<String, Failure> {
    let run = Run::of_path(args.game.as_deref(), Scope { skip_layout: true, ..Scope::default() })?;
    let game = run.built.as_ref().map(|built| &built.game);
    if let Some((built, entry)) = run
        .built
        .as_ref()
        .zip(game.and_then(|game| game.find(key)))
        .filter(|(_, entry)| !entry.broken)
    {
        let heading = format!("{key}: {} ({})\n", entry.name(), run.place(entry.span));
        let section = |Section { title, lines }| {
            lines.iter().fold(format!("\n{title}\n"), |text, line| format!("{text}  {line}\n"))
        };
        return Ok(sections(&run, built, entry)
            .into_iter()
            .map(section)
            .fold(heading, |text, section| text + &section));
    }
    if let Some(rule) =
        game.zip(key.strip_prefix("rule.")).and_then(|(game, id)| game.rules.get(id))
    {
        let written =
            rule.node.pairs().map(|(name, node)| format!("  {name} = {}\n", node.to_json()));
        let page = manual::summary(&Code::Rule(String::new()));
        return Ok(format!(
            "{key} ({})\n\n{page}\n\n{}",
            run.place(rule.node.key),
            written.collect::<String>()
        ));
    }
    let Some(game) =
        game.filter(|_| !run.findings().any(|finding| finding.diagnostic.code.is_fixed()))
    else {
        run.print()?;
        return Err(Failure::Reported);
    };
    let keys: Vec<String> = game
        .entries
        .iter()
        .map(Entry::key)
        .chain(game.rules.keys().map(|id| format!("rule.{id}")))
        .collect();
    let help = wording::closest(key, keys.iter().map(String::as_str))
        .map(|meant| format!("; did you mean `{meant}`?"));
    Err(Failure::Trouble(format!("{} has no {key}{}", run.name(), help.unwrap_or_default())))
}
