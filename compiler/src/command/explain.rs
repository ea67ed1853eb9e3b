//! `cardc explain`: a check's page of the manual, or all that cardc makes of one entry.

use std::path::PathBuf;

use cardc_check::checks::{self, manual};
use cardc_model::Entry;
use cardc_session::queries::{Section, reference, sections};
use cardc_session::{CheckOptions, Session};
use cardc_syntax::diagnostic::{Code, wording};

use super::{Failure, format, terminal};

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
    let text = match (topic, Code::find(checks::codes(), topic)) {
        ("checks", _) => reference::checks(),
        ("primitives", _) => reference::primitives(),
        ("unplayable", _) => UNPLAYABLE.to_owned(),
        ("rule" | "rule.ID", _) => reference::check(&Code::Rule("ID".into()), "#"),
        (_, Some(code)) => reference::check(&code, "#"),
        _ if topic.contains('.') => in_game(topic, args)?,
        _ => {
            let codes: Vec<String> = checks::codes().iter().map(Code::to_string).collect();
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
    let session = Session::open(args.game.as_deref())?;
    let validation = session.check(CheckOptions::WITHOUT_LAYOUT)?;
    let game = validation.compiled.as_ref().map(|compiled| &compiled.game);
    if let Some((compiled, entry)) = validation
        .compiled
        .as_ref()
        .zip(game.and_then(|game| game.find(key)))
        .filter(|(_, entry)| !entry.broken)
    {
        let heading = format!("{key}: {} ({})\n", entry.name(), validation.place(entry.span));
        let section = |Section { title, lines }| {
            lines.iter().fold(format!("\n{title}\n"), |text, line| format!("{text}  {line}\n"))
        };
        return Ok(sections(&validation, compiled, entry)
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
            validation.place(rule.node.key),
            written.collect::<String>()
        ));
    }
    let Some(game) = validation.if_compiles().map(|compiled| &compiled.game) else {
        return Err(format::refuse(&validation));
    };
    let keys: Vec<String> = game
        .entries
        .iter()
        .map(Entry::key)
        .chain(game.rules.keys().map(|id| format!("rule.{id}")))
        .collect();
    let help = wording::closest(key, keys.iter().map(String::as_str))
        .map(|meant| format!("; did you mean `{meant}`?"));
    Err(Failure::Trouble(format!("{} has no {key}{}", validation.name(), help.unwrap_or_default())))
}
