//! The `game.toml` of a new game, and the declaration of a new kind.

use std::fmt::Write;

use cardc_syntax::diagnostic::wording;
use serde_json::{Map, Value as Json};

use super::cell::slug;
use super::columns::Places;
use super::infer::{self, InferredField};
use super::read::Table;
use super::value::line;

/// Accents for factions, each with the words that ask for it. Other factions get the spare ones.
const ACCENTS: [(&str, &str); 10] = [
    ("blue water", "#58a6ff"),
    ("red fire", "#ff6b57"),
    ("green nature", "#56d364"),
    ("yellow gold", "#f2cc38"),
    ("purple", "#bc8cff"),
    ("teal cyan", "#39c5cf"),
    ("orange", "#ff9a3c"),
    ("pink", "#ff7eb6"),
    ("white", "#e6e1d3"),
    ("black grey gray neutral colorless colourless", "#8b949e"),
];

/// What a new game is called.
#[derive(Debug, Clone)]
pub struct GameTitle {
    id: String,
    name: String,
}

impl GameTitle {
    pub fn of_folder(folder: &str) -> Self {
        let id = Some(slug(folder).replace('_', "-")).filter(|id| !id.is_empty());
        let id = id.unwrap_or_else(|| "game".into());
        let name = Some(wording::title(folder.trim_start_matches('.'))).filter(|n| !n.is_empty());
        Self { name: name.unwrap_or_else(|| wording::title(&id)), id }
    }

    /// A manifest with this id and name in place of its first ones.
    pub fn replacing(&self, manifest: &str) -> String {
        let mut keys = vec![("id", &self.id), ("name", &self.name)];
        let replaced = |old: &str| {
            let at = keys.iter().position(|(key, _)| old.starts_with(&format!("{key} = ")));
            let new = at.map(|at| keys.remove(at));
            new.map_or_else(|| old.to_owned(), |(key, value)| line(key, &value.as_str().into()))
        };
        manifest.split_inclusive('\n').map(replaced).collect()
    }

    /// The start of `game.toml`, which goes on inside `[game]`.
    fn table(&self) -> String {
        let (id, name) =
            (line("id", &self.id.as_str().into()), line("name", &self.name.as_str().into()));
        format!("[game]\nformat = 1\n{id}{name}version = \"0.1.0\"\n")
    }
}

pub fn game(title: &GameTitle, size: &str, declaration: &str, has_art: bool) -> String {
    let art = if has_art { "missing-asset = \"warn\"\n" } else { "" };
    format!(
        "{}use = [\"english\", \"battler\"] # the grammar, and the usual statuses and keywords of deck battlers

[game.look]
size = \"{size}\"
{declaration}
# These are errors by default. Remove a line once the game passes that check.
[checks]
description-test = \"warn\"
status-cap = \"warn\"
text-overflow = \"warn\"
missing-glyph = \"warn\"
{art}",
        title.table()
    )
}

/// A kind's tables, after an empty line.
pub fn declaration(kind: &str, table: &Table, places: &Places, fields: &[InferredField]) -> String {
    let with_role = |role: &str| fields.iter().find(|field| field.role == Some(role));
    let mut text = format!("\n[kind.{kind}]\n");
    // Writing to a string cannot fail.
    if let Some(InferredField { name, .. }) =
        with_role("type").filter(|field| field.is(&["choice"]))
    {
        let _ = writeln!(text, "category = \"{name}\" # entries are compared within one {name}");
    }
    let names = places.column("name", table);
    if let Some(InferredField { name, .. }) =
        names.and_then(|names| infer::variants(table, names, fields))
    {
        let _ = writeln!(
            text,
            "variants = \"{name}\" # namesakes that differ in this are not compared"
        );
    }
    let roles = fields.iter().filter_map(|field| {
        let role = field.role.filter(|role| *role != field.name)?;
        Some((role.to_owned(), Json::from(field.name.as_str())))
    });
    let roles: Map<_, _> = roles.collect();
    text.extend((!roles.is_empty()).then(|| line("roles", &roles.into())));

    let _ = writeln!(text, "\n[kind.{kind}.fields]");
    if names.is_none_or(|names| names.variety() == 0) {
        text.push_str("name = { type = \"text\", optional = true, show = false }\n");
    }
    text.extend(fields.iter().map(InferredField::line));
    if let Some(faction) = with_role("faction").or_else(|| with_role("type")) {
        text.extend(
            accents(&faction.choices())
                .map(|lines| format!("\n[kind.{kind}.look.colors.{}]\n{lines}", faction.name)),
        );
    }
    text
}

fn accents(words: &[&str]) -> Option<String> {
    let is_named = |names: &str, word: &str| names.split(' ').any(|n| word.eq_ignore_ascii_case(n));
    let mut spare = ACCENTS.iter().filter(|(colour, _)| !words.iter().any(|w| is_named(colour, w)));
    let lines = words.iter().map(|word| {
        let named = ACCENTS.iter().find(|(colour, _)| is_named(colour, word));
        named.or_else(|| spare.next()).map(|&(_, accent)| line(word, &accent.into()))
    });
    lines.collect::<Option<String>>().filter(|_| words.len() > 1)
}
