//! `cardc explain`: a check's page of the manual, all that cardc makes of one entry, or the
//! read-back of every entry.

use std::path::PathBuf;

use cardc_check::checks::{self, manual};
use cardc_model::{Entry, Game, ReadBack};
use cardc_session::queries::{Section, read_back_lines, reference, sections};
use cardc_session::{CheckOptions, Session};
use cardc_syntax::diagnostic::{Code, wording};
use serde_json::{Value as Json, json};

use super::dump::print_json;
use super::format::Report;
use super::{Failure, terminal};

const UNPLAYABLE: &str = "# unplayable

`cardc simulate` met free text, or a phrase with no `means`, in an entry that a matchup uses.
Reword it, give the phrase a primitive, or take the entry out of the matchup. It is no check:
`validate` never reports it.";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A check's code, `rule.ID`, an entry as `kind.id`, `read-back`, `checks` or `primitives`
    topic: String,
    /// The game's folder, or any file in it [default: the game that holds this folder]
    game: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: Report,
}

/// An answer in both of its forms.
struct Answer {
    text: String,
    json: Json,
}

impl Answer {
    fn page(topic: &str, text: String) -> Self {
        Self { json: json!({ "topic": topic, "text": text }), text }
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let topic = args.topic.as_str();
    let page = |text| Answer::page(topic, text);
    let answer = match (topic, Code::find(checks::codes(), topic)) {
        ("checks", _) => page(reference::checks()),
        ("primitives", _) => page(reference::primitives()),
        ("unplayable", _) => page(UNPLAYABLE.to_owned()),
        ("read-back", _) => every_read_back(args)?,
        ("rule" | "rule.ID", _) => page(reference::check(&Code::Rule("ID".into()), "#")),
        (_, Some(code)) => page(reference::check(&code, "#")),
        _ if topic.contains('.') => in_game(topic, args)?,
        _ => {
            let codes: Vec<String> = checks::codes().iter().map(Code::to_string).collect();
            let topics =
                codes.iter().map(String::as_str).chain(["checks", "primitives", "read-back"]);
            let help = match wording::closest(topic, topics) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => {
                    format!("`cardc explain checks` lists them, and an entry is `card.{topic}`")
                }
            };
            return Err(Failure::Trouble(format!("there is no check `{topic}`; {help}")));
        }
    };
    match args.format {
        Report::Human => terminal::print(&terminal::harmless(answer.text.trim_end())),
        Report::Json => print_json(&answer.json),
    }
}

/// Of the game's own entries that have rules.
fn every_read_back(args: &Args) -> Result<Answer, Failure> {
    let session = Session::open(args.game.as_deref())?;
    let validation = session.check(CheckOptions::WITHOUT_LAYOUT)?;
    let Some(game) = validation.if_compiles().map(|compiled| &compiled.game) else {
        return Err(args.format.refuse(validation));
    };
    let (mut text, mut entries) = (String::new(), Vec::new());
    for entry in game.entries.iter().filter(|entry| !entry.shipped) {
        let lines = read_back_lines(game, entry);
        if !lines.is_empty() {
            text += &section(&format!("{}: {}", entry.key(), entry.name()), &lines);
            entries.push(entry_json(game, entry));
        }
    }
    if text.is_empty() {
        text = format!("{} has no entry with rules.", validation.name());
    }
    Ok(Answer { text: text.trim_start().to_owned(), json: json!({ "entries": entries }) })
}

fn entry_json(game: &Game, entry: &Entry) -> Json {
    let text = |ReadBack { field, text, said, is_understood }| json!({ "field": field, "text": text, "read_back": said, "understood": is_understood });
    let texts: Json = game.read_back(entry).into_iter().map(text).collect();
    json!({ "key": entry.key(), "name": entry.name(), "texts": texts })
}

fn section(title: &str, lines: &[String]) -> String {
    lines.iter().fold(format!("\n{title}\n"), |text, line| text + "  " + line + "\n")
}

/// Design findings do not stop it: they are what it is asked about.
fn in_game(key: &str, args: &Args) -> Result<Answer, Failure> {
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
        let sections = sections(&validation, compiled, entry);
        let mut json = entry_json(&compiled.game, entry);
        let as_json =
            |Section { title, lines }: &Section| json!({ "title": title, "lines": lines });
        json["sections"] = sections.iter().map(as_json).collect();
        let text = sections.iter().fold(heading, |text, it| text + &section(it.title, &it.lines));
        return Ok(Answer { text, json });
    }
    if let Some(rule) =
        game.zip(key.strip_prefix("rule.")).and_then(|(game, id)| game.rules.get(id))
    {
        let written =
            rule.node.pairs().map(|(name, node)| format!("  {name} = {}\n", node.to_json()));
        let page = manual::summary(&Code::Rule(String::new()));
        let text = format!(
            "{key} ({})\n\n{page}\n\n{}",
            validation.place(rule.node.key),
            written.collect::<String>()
        );
        return Ok(Answer::page(key, text));
    }
    let Some(game) = validation.if_compiles().map(|compiled| &compiled.game) else {
        return Err(args.format.refuse(validation));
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
