//! Finds where the game's files define an entry, refer to its id, or name it in rules.

use std::collections::{BTreeMap, BTreeSet};

use cardc_content::declare::{Kind, Shape};
use cardc_language::Mark;
use cardc_model::{Entry, Game, Value};
use cardc_syntax::diagnostic::{Sources, Span};
use cardc_syntax::source::{self, Node};
use serde_json::Value as Json;

use crate::places;
use crate::workspace::Document;

#[derive(Clone)]
pub struct Mention {
    /// `kind.id`.
    pub key: String,
    /// It is the name of a status or keyword, and not an id.
    pub is_name: bool,
}

struct Finder<'a> {
    game: &'a Game,
    sources: &'a Sources,
    found: BTreeMap<Span, Mention>,
}

/// Every mention in the files that are not cardc's own.
pub fn all(document: &Document) -> BTreeMap<Span, Mention> {
    // The files are read in the same order as for the check, so the spans are the same.
    let written = source::load(&*document.compiled.files, &mut Sources::default(), &mut Vec::new());
    find(document, &written.unwrap_or_default().documents, &|_| true)
}

/// Those in the document's own file, which is much quicker.
pub fn nearby(document: &Document) -> BTreeMap<Span, Mention> {
    let mut root = source::parse_file(document.file, &document.validation.sources);
    let patches = root.remove("patch").filter(|_| !document.compiled.game.bases.is_empty());
    find(document, &Vec::from_iter([root].into_iter().chain(patches)), &|span| {
        span.same_file(document.file)
    })
}

fn find(
    document: &Document,
    roots: &[Node],
    is_wanted: &dyn Fn(Span) -> bool,
) -> BTreeMap<Span, Mention> {
    let (game, sources) = (&*document.compiled.game, &document.validation.sources);
    let mut finder = Finder { game, sources, found: BTreeMap::new() };
    for (table, id, node) in roots
        .iter()
        .flat_map(Node::pairs)
        .flat_map(|(table, all)| all.pairs().map(move |(id, node)| (table, id, node)))
    {
        match game.kinds.get(table) {
            Some(kind) => {
                finder.id(table, id, node.key);
                finder.entry(kind, node);
            }
            None if table == "example" => finder.example(node),
            None => {}
        }
    }
    roots.iter().for_each(|root| finder.keys_in(root.span));
    let is_written_there =
        |it: &&Entry| is_wanted(it.span) || it.fields.values().any(|it| is_wanted(it.span));
    game.entries.iter().filter(is_written_there).for_each(|entry| finder.names(entry));
    finder.found.retain(|span, _| !sources.is_shipped(*span));
    finder.found
}

impl Finder<'_> {
    /// `written` is an id or a `kind.id`, and `span` holds it, perhaps in quotes.
    fn id(&mut self, kind: &str, written: &str, span: Span) {
        let (kind, id) = written.split_once('.').unwrap_or((kind, written));
        if let Some((entry, at)) = self.game.entry(kind, id).zip(self.sources.text(span).rfind(id))
        {
            self.found.insert(
                span.slice(at..at + id.len()),
                Mention { key: entry.key(), is_name: false },
            );
        }
    }

    fn entry(&mut self, kind: &Kind, node: &Node) {
        for (name, value) in node.pairs() {
            match (name, kind.fields.get(name), kind.parts.get(name)) {
                (_, Some(decl), _) => self.value(&decl.shape, value),
                (_, _, Some(part)) => value.pairs().for_each(|(_, inner)| self.entry(part, inner)),
                ("upgrade", ..) => self.entry(kind, value),
                ("extends", ..) => {
                    self.id(&kind.name, value.text().unwrap_or_default(), value.span)
                }
                _ => {}
            }
        }
    }

    fn value(&mut self, shape: &Shape, node: &Node) {
        match shape {
            Shape::Ref(kind) => self.id(
                kind.as_deref().unwrap_or_default(),
                node.text().unwrap_or_default(),
                node.span,
            ),
            Shape::List(of) => node.items().iter().for_each(|item| self.value(&of.shape, item)),
            Shape::Map { keys, values } => node.pairs().for_each(|(key, inner)| {
                self.id(keys.as_deref().unwrap_or_default(), key, inner.key);
                self.value(&values.shape, inner);
            }),
            Shape::Record(fields) => node
                .pairs()
                .filter_map(|(key, inner)| Some((fields.get(key)?, inner)))
                .for_each(|(decl, inner)| self.value(&decl.shape, inner)),
            _ => {}
        }
    }

    /// An example's words and keys are ids wherever only one kind has such an entry.
    fn example(&mut self, node: &Node) {
        let mut bare = |word: &str, span| {
            let mut kinds =
                self.game.kinds.keys().filter(|kind| self.game.entry(kind, word).is_some());
            if let (Some(kind), None) = (kinds.next(), kinds.next()) {
                self.id(kind, word, span);
            }
        };
        node.text().inspect(|word| bare(word, node.span));
        node.pairs()
            .filter(|(_, inner)| inner.number().is_some())
            .for_each(|(key, inner)| bare(key, inner.key));
        let items = if let source::Data::List(items) = &node.data { &items[..] } else { &[] };
        items
            .iter()
            .chain(node.pairs().filter(|it| !["name", "notes"].contains(&it.0)).map(|it| it.1))
            .for_each(|inner| self.example(inner));
    }

    /// Each `kind.id` in a file: in headers, waivers, expressions and comments.
    fn keys_in(&mut self, file: Span) {
        let text = self.sources.text(file);
        let is_part = |letter: char| letter.is_alphanumeric() || letter == '_';
        for (dot, _) in text.match_indices('.') {
            let (before, after) = (&text[..dot], &text[dot + 1..]);
            let (kind, id) = (
                &before[before.trim_end_matches(is_part).len()..],
                after.split(|it| !is_part(it)).next().unwrap_or_default(),
            );
            let outer = &before[..dot - kind.len()];
            if !outer.ends_with('.') || outer.ends_with("patch.") {
                self.id(kind, id, file.slice(dot + 1..dot + 1 + id.len()));
            }
        }
    }

    fn names(&mut self, entry: &Entry) {
        if let Some(Value::Text(name)) =
            entry.get("name").filter(|_| matches!(entry.kind.as_str(), "status" | "keyword"))
        {
            self.words(entry.span_of("name"), [(entry.key(), name.typed.as_str())].into_iter());
        }
        let mut fields: Vec<_> =
            entry.with_parts().into_iter().flat_map(|it| it.fields.values()).collect();
        while let Some(field) = fields.pop() {
            fields.extend(field.value.items().iter().chain(field.value.pairs().map(|it| it.1)));
            let Value::Rules(rules) = &field.value else { continue };
            self.words(
                field.span,
                rules.text.runs.iter().filter_map(|run| match run.mark.as_ref()? {
                    Mark::Status(id) => Some((format!("status.{id}"), run.text.as_str())),
                    Mark::Keyword(id) => Some((format!("keyword.{id}"), run.text.as_str())),
                    Mark::Icon(_) => None,
                }),
            );
        }
    }

    /// Finds the names, in their order, in the string at `span`.
    fn words<'w>(&mut self, span: Span, names: impl Iterator<Item = (String, &'w str)>) {
        let (text, mut done) = (self.sources.text(span), 0);
        for (key, name) in names {
            let is_whole = |at: &usize| {
                !text[at + name.len()..].starts_with(char::is_alphabetic)
                    && (!text[..*at].ends_with(char::is_alphabetic) || text[..*at].ends_with("\\n"))
            };
            if let Some(at) = text[done..].match_indices(name).map(|it| done + it.0).find(is_whole)
            {
                done = at + name.len();
                self.found.insert(span.slice(at..done), Mention { key, is_name: true });
            }
        }
    }
}

pub fn at(all: &BTreeMap<Span, Mention>, cursor: Span) -> Option<(Span, &Mention)> {
    all.iter().find(|(span, _)| span.contains(cursor)).map(|(span, mention)| (*span, mention))
}

pub fn definition(document: &Document, cursor: Span) -> Option<Json> {
    let entry = document
        .compiled
        .game
        .find(&at(&nearby(document), cursor)?.1.key)
        .filter(|entry| !entry.shipped)?;
    Some(places::location(document.validation, entry.span))
}

pub fn references(document: &Document, cursor: Span, with_definition: bool) -> Option<Json> {
    let all = all(document);
    let entry = document.compiled.game.find(&at(&all, cursor)?.1.key)?;
    let key = entry.key();
    let spans: BTreeSet<_> = all
        .iter()
        .filter(|(span, it)| it.key == key && (with_definition || !entry.span.contains(**span)))
        .map(|it| *it.0)
        .collect();
    Some(spans.into_iter().map(|span| places::location(document.validation, span)).collect())
}
