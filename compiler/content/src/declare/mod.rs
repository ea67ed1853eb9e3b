//! What a game declares (its settings, kinds, fields and levels), the JSON Schema that follows
//! from that, and the check of every file against it.

mod budget;
pub mod example;
mod field;
mod field_schema;
mod kind;
mod kinds;
mod levels;
mod look;
mod phrase;
mod reword;
mod rule;
mod schema;
mod settings;
mod validate;

use std::collections::BTreeSet;

pub use budget::{Budget, Formula};
use cardc_syntax::diagnostic::{Code, Diagnostic, Sources};
use cardc_syntax::memo::Memo;
use cardc_syntax::source::{Node, Source, Written};
use indexmap::IndexMap;
pub use kind::{Better, FieldDecl, Kind, Limits, Roles, Shape};
pub use levels::Levels;
pub use look::{Back, Fit, HexColor, Look, Size};
pub use phrase::PhraseDecl;
pub use rule::RuleDecl;
pub use settings::Settings;

pub type Kinds = IndexMap<String, Kind>;

#[derive(Debug, Default)]
pub struct Declared {
    pub settings: Written<Settings>,
    pub kinds: Kinds,
    /// The JSON Schema of the game's files. It also offers the standard keys that are not in use.
    pub schema: serde_json::Value,
    pub levels: Levels,
    /// The entries, as `kind.id`, that do not fit the schema.
    pub misfits: BTreeSet<String>,
}

/// `None` when the entries cannot be judged at all, because the declarations cannot be read.
/// `codes` are the built-in checks, which a game can name. A file that is in `last` is not
/// checked against the schema again.
pub fn declare(
    source: &Source,
    codes: &[Code],
    last: Option<&mut Memo<Vec<Diagnostic>>>,
    sources: &mut Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Declared> {
    let is_whole = source.documents.first().is_some_and(|root| root.span == source.manifest);
    if !is_whole || source.has_damaged("kind") {
        return None;
    }
    let settings = settings(source, diagnostics)?;
    let own = merged(source, "kind", diagnostics);
    let roots: Vec<&Node> =
        source.documents.iter().chain(&source.damaged).chain(&source.vocabularies).collect();
    let (kinds, offered) = kinds::read(&own, &roots, sources, diagnostics);
    let mut schema = schema::of_game(&offered, &own_zones(&kinds, &roots, diagnostics), codes);
    if !source.bases.is_empty() && !kinds.contains_key("patch") {
        let description = "Changes to what the bases define: `[patch.card.jab]`.";
        schema["properties"]["patch"] =
            serde_json::json!({ "description": description, "type": "object" });
    }
    let misfits = validate::documents(source, sources, &schema, last, diagnostics);
    let levels = Levels::read(&merged(source, "checks", diagnostics), codes, source, diagnostics);
    Some(Declared { settings, kinds, schema, levels, misfits })
}

/// The ids of the `[zone.ID]` entries and of a market's zones, which examples use as keys.
fn own_zones<'a>(
    kinds: &Kinds,
    roots: &[&'a Node],
    diagnostics: &mut Vec<Diagnostic>,
) -> BTreeSet<&'a str> {
    let is_standard = kinds.get("zone").is_some_and(|kind| kind.standard);
    let tables = roots.iter().filter_map(|root| root.get("zone")).filter(|_| is_standard);
    let mut zones = BTreeSet::new();
    for (id, zone) in tables.flat_map(Node::pairs) {
        let is_usual = id == "playing" || example::ZONES.iter().any(|(name, _)| *name == id);
        if is_usual || example::UNIT_KEYS.contains(&id) {
            diagnostics.push(
                Diagnostic::new(Code::Schema, zone.key, format!("a zone cannot be called `{id}`"))
                    .help(format!("every unit already has `{id}`: choose another id"))
                    .about(format!("zone.{id}")),
            );
        } else {
            zones.insert(id);
        }
    }
    if kinds.get("market").is_some_and(|kind| kind.standard) {
        zones.extend(["playing", "aside"]);
    }
    zones
}

fn settings(source: &Source, diagnostics: &mut Vec<Diagnostic>) -> Option<Written<Settings>> {
    for stray in source.documents.iter().skip(1).filter_map(|root| root.get("game")) {
        diagnostics.push(
            Diagnostic::new(Code::Schema, stray.key, "`[game]` belongs in game.toml alone")
                .help("move it there; if this folder is another game, list it in `[game] exclude`"),
        );
    }
    let Some(node) = source.documents.first()?.get("game") else {
        diagnostics.push(
            Diagnostic::new(
                Code::Schema,
                source.manifest.slice(0..0),
                "game.toml has no `[game]` table",
            )
            .help("start it with a line `[game]`, and below that `id = \"my-game\"`"),
        );
        return Some(Written::default());
    };
    if let Some(format) = node.get("format")
        && format.number().is_some_and(|n| n > f64::from(settings::FORMAT))
    {
        let help =
            format!("this cardc reads up to format {}: install a newer one", settings::FORMAT);
        let message = "this game is written in a newer format";
        diagnostics.push(Diagnostic::new(Code::Schema, format.span, message).help(help));
        return None;
    }
    Some(Written::read(node).unwrap_or_default())
}

/// One top-level table, put together from every file that has a piece of it.
fn merged(source: &Source, name: &str, diagnostics: &mut Vec<Diagnostic>) -> Node {
    let mut whole = Node::default();
    for piece in source.documents.iter().filter_map(|root| root.get(name)) {
        merge(&mut whole, piece, name, diagnostics);
    }
    whole
}

fn merge(whole: &mut Node, piece: &Node, path: &str, diagnostics: &mut Vec<Diagnostic>) {
    let Some(table) = whole.table_mut() else { return };
    for (key, node) in piece.pairs() {
        let path = format!("{path}.{key}");
        match table.get_mut(key) {
            None => drop(table.insert(key.to_owned(), node.clone())),
            Some(first) if first.table().is_some() && node.table().is_some() => {
                merge(first, node, &path, diagnostics);
            }
            Some(first) => diagnostics.push(
                Diagnostic::new(Code::DuplicateId, node.key, format!("`{path}` is set twice"))
                    .also(first.key, "first set here")
                    .help("remove one of the two"),
            ),
        }
    }
}
