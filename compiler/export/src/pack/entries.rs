//! Entries and their values, as the pack holds them.

use std::collections::BTreeSet;

use cardc_content::declare::{FieldDecl, Kind, Shape};
use cardc_language::{Form, Mark, Rules, Term, Text, TextRun, json_number};
use cardc_model::{Entry, Fields, Game, Value};
use indexmap::IndexMap;
use serde_json::{Value as Json, json};

use super::message::{Message, Pairs};
use super::{Meta, program};

/// The ids, present and former, of the entries of one kind.
pub fn ids_taken(all: &[Entry]) -> BTreeSet<&String> {
    all.iter().flat_map(|one| one.formerly.iter().chain([&one.id])).collect()
}

/// Writes one entry and its parts.
pub struct EntryWriter<'a> {
    game: &'a Game,
    /// Whether all their programs so far have a meaning throughout.
    is_understood: bool,
}

impl<'a> EntryWriter<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game, is_understood: true }
    }

    pub fn entry(
        mut self,
        out: &mut Pairs<'_>,
        (kind, entry): (&Kind, &Entry),
        meta: Meta,
        taken: &BTreeSet<&String>,
    ) {
        self.contents(out, kind, entry);
        let formerly = former_ids(self.game, entry, taken);
        out.put_some("formerly", Some(formerly).filter(|ids| !ids.is_empty()));
        let upgrade = self.game.entry(&entry.kind, &format!("{}_plus", entry.id));
        let upgrade = upgrade.filter(|plus| plus.upgrade_of.is_some());
        out.key("_meta").map(|out| {
            out.put_some("stamp", meta.stamp);
            out.put_some("image", meta.image);
            let package = self.game.base_of(entry).map_or(&self.game.settings.id, |base| &base.id);
            out.put_some("package", Some(package).filter(|_| !self.game.bases.is_empty()));
            // Rounded, so that the last bits of a platform's arithmetic cannot change the pack.
            let price = meta.price.map(|price| json_number((price * 1e4).round() / 1e4));
            out.put_some("price", price.filter(|price| !price.is_null()));
            out.put_some("keywords", Some(keywords(entry)).filter(|ids| !ids.is_empty()));
            out.put_some("upgrade", upgrade.map(|plus| &plus.id));
            out.put_some("upgrade_of", entry.upgrade_of.as_ref());
            marked_texts(out, kind, entry);
            out.put("understood", &self.is_understood);
        });
    }

    /// What entries and parts have in common.
    fn contents(&mut self, out: &mut Pairs<'_>, kind: &Kind, entry: &Entry) {
        id_and_name(out, entry);
        for (name, shape, value) in public(&kind.fields, &entry.fields) {
            if name != "name" {
                self.value(out.key(name), entry, shape, value);
            }
        }
        for (name, kind) in &kind.parts {
            out.key(name).list(entry.parts_of(name), |out, part| {
                out.map(|out| {
                    self.contents(out, kind, part);
                    out.key("_meta").map(|out| marked_texts(out, kind, part));
                });
            });
        }
    }

    fn value(&mut self, out: &mut Message, owner: &Entry, shape: &Shape, value: &Value) {
        match (shape, value) {
            (Shape::Rules(class), Value::Rules(rules)) => out.map(|out| {
                out.put("text", &rules.text.plain());
                out.key("runs").list(&rules.text.runs, run);
                out.key("effects").list(rules.packed_effects(), term);
                self.is_understood &=
                    program::write(out.key("program"), self.game, owner, class, rules);
            }),
            (Shape::Record(declared), Value::Table(table)) => out.map(|out| {
                for (name, shape, value) in public(declared, table) {
                    self.value(out.key(name), owner, shape, value);
                }
            }),
            (Shape::List(item), Value::List(items)) => {
                out.list(items, |out, it| self.value(out, owner, &item.shape, &it.value));
            }
            (Shape::Map { values, .. }, Value::Table(table)) => out.map(|out| {
                for (key, field) in table {
                    self.value(out.key(key), owner, &values.shape, &field.value);
                }
            }),
            _ => out.put(&plain_value(shape, value)),
        }
    }
}

pub fn id_and_name(out: &mut Pairs<'_>, entry: &Entry) {
    out.put("id", &entry.id);
    out.put("name", &entry.name());
}

/// An upgrade's id follows its base's, so renaming `poke` to `jab` renames `poke_plus` too, unless
/// that id is `taken`.
fn former_ids(game: &Game, entry: &Entry, taken: &BTreeSet<&String>) -> Vec<String> {
    let base = entry.upgrade_of.as_ref().and_then(|id| game.entry(&entry.kind, id));
    let followed = base.iter().flat_map(|base| &base.formerly).map(|id| format!("{id}_plus"));
    entry.formerly.iter().cloned().chain(followed.filter(|id| !taken.contains(id))).collect()
}

/// In a game that uses `english`, where `effects` may not show them.
fn keywords(entry: &Entry) -> BTreeSet<&str> {
    match entry.get("rules") {
        Some(Value::Rules(rules)) if rules.phrased.is_some() => Rules::keywords(rules).collect(),
        _ => BTreeSet::new(),
    }
}

/// The runs of each text field that does not read as it is typed, so that no engine parses markup.
fn marked_texts(out: &mut Pairs<'_>, kind: &Kind, entry: &Entry) {
    let is_marked =
        |text: &Text| text.plain() != text.typed || text.runs.iter().any(|run| run.mark.is_some());
    let marked = public(&kind.fields, &entry.fields).filter_map(|(name, _, value)| match value {
        Value::Text(text) if is_marked(text) => Some((name, text)),
        _ => None,
    });
    let mut marked = marked.peekable();
    if marked.peek().is_some() {
        out.key("runs")
            .map(|out| marked.for_each(|(name, text)| out.key(name).list(&text.runs, run)));
    }
}

fn public<'f>(
    declared: &'f IndexMap<String, FieldDecl>,
    fields: &'f Fields,
) -> impl Iterator<Item = (&'f str, &'f Shape, &'f Value)> {
    let public = declared.iter().filter(|(_, decl)| !decl.private);
    public.filter_map(|(name, decl)| Some((name.as_str(), &decl.shape, &fields.get(name)?.value)))
}

/// A value that holds no others. Any that does is null.
pub fn plain_value(shape: &Shape, value: &Value) -> Json {
    match value {
        Value::Bool(yes) => json!(yes),
        Value::Int(n) => json!(n),
        Value::Number(n) => json_number(*n),
        Value::Word(text) | Value::Formula(text) => json!(text),
        Value::Text(text) => json!(text.typed),
        Value::Range { min, max } => json!({ "min": json_number(*min), "max": json_number(*max) }),
        Value::Ref { kind, id } if matches!(shape, Shape::Ref(None)) => {
            json!(format!("{kind}.{id}"))
        }
        Value::Ref { id, .. } => json!(id),
        Value::List(_) | Value::Table(_) | Value::Rules(_) => Json::Null,
    }
}

/// What [`Term::to_json`] gives, without a map for each op.
fn term(out: &mut Message, of_tree: &Term) {
    match &of_tree.form {
        Form::Op(op) => out.map(|out| {
            out.put("op", &op.phrase.id);
            op.filled().for_each(|(name, filling)| term(out.key(name), filling));
        }),
        Form::List(items) => out.list(items, term),
        Form::Keyword { .. }
        | Form::English(_)
        | Form::Free(_)
        | Form::Number(_)
        | Form::Entry { .. }
        | Form::Choice(_) => out.put(&of_tree.to_json()),
    }
}

fn run(out: &mut Message, run: &TextRun) {
    out.map(|out| {
        out.put("text", &run.text);
        match &run.mark {
            Some(Mark::Status(id)) => out.put("status", id),
            Some(Mark::Keyword(id)) => out.put("keyword", id),
            Some(Mark::Icon(name)) => out.put("icon", name),
            None => {}
        }
        out.put_some("bold", run.bold.then_some(true));
        out.put_some("italic", run.italic.then_some(true));
    });
}
