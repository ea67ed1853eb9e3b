//! Gives a draft's values their declared types. A value that does not fit has been reported by
//! the schema, and is left out.

use cardc_content::declare::{FieldDecl, Kind, Kinds, Shape};
use cardc_content::resolve::{self, Draft, Drafts};
use cardc_language::{Gist, Holder, Primitive, Reader, Role, Symbols, markup};
use cardc_syntax::diagnostic::{Code, Diagnostic, wording};
use cardc_syntax::source::{Data, Node, Written};
use indexmap::IndexMap;
use rayon::prelude::*;

use super::{Entry, Field, Fields, Usage, Value, usage};

/// So many entries are built together, and are still in the cache when their names are noted.
const BATCH: usize = 64;

/// The entries, in order, and what the game's own name.
pub fn all(
    drafts: Drafts,
    kinds: &Kinds,
    (reader, symbols): (&Reader<'_>, &Symbols),
    diagnostics: &mut Vec<Diagnostic>,
) -> (Vec<Entry>, usage::Named) {
    let drafts: Vec<_> = drafts
        .into_iter()
        .filter_map(|(kind, drafts)| Some((kinds.get(&kind)?, drafts)))
        .flat_map(|(kind, drafts)| drafts.into_iter().map(move |(id, draft)| (kind, id, draft)))
        .collect();
    let (mut entries, mut used) = (Vec::with_capacity(drafts.len()), usage::Named::new());
    let batches = drafts.into_par_iter().chunks(BATCH).map(|batch| {
        let build =
            |(kind, id, draft): (_, String, Draft)| entry(kind, &id, &draft, reader, symbols);
        let (entries, found): (Vec<_>, Vec<_>) = batch.into_iter().map(build).unzip();
        (usage::named_by(entries.iter().filter(|entry| !entry.shipped)), entries, found)
    });
    for (named, batch, found) in batches.collect::<Vec<_>>() {
        used.extend(named);
        entries.extend(batch);
        diagnostics.extend(found.into_iter().flatten());
    }
    (entries, used)
}

/// The usual types of card that do not stay in play.
const BRIEF_TYPES: [&str; 4] = ["attack", "skill", "spell", "action"];

pub fn entry(
    kind: &Kind,
    id: &str,
    draft: &Draft,
    reader: &Reader<'_>,
    symbols: &Symbols,
) -> (Entry, Vec<Diagnostic>) {
    let written_type = kind.roles.r#type.as_ref().and_then(|it| draft.node.get(it)?.text());
    let holder = match holder(kind, false) {
        Holder::Played if written_type.is_some_and(|it| BRIEF_TYPES.contains(&it)) => Holder::Brief,
        other => other,
    };
    let mut builder = EntryBuilder { reader, symbols, holder, diagnostics: Vec::new() };
    let mut entry = Entry {
        look: draft.node.get("look").and_then(Written::read).map(Box::new),
        waivers: draft.waivers.clone(),
        formerly: draft.formerly.clone(),
        upgrade_of: draft.upgrade_of.clone(),
        shipped: draft.shipped,
        ..builder.entry(kind, id, &draft.node)
    };
    builder.diagnostics.extend(unknown_meaning(&entry));
    entry.broken = draft.broken || !builder.diagnostics.is_empty();
    let diagnostics =
        builder.diagnostics.into_iter().map(|diagnostic| diagnostic.about(entry.key())).collect();
    (entry, diagnostics)
}

fn unknown_meaning(entry: &Entry) -> Option<Diagnostic> {
    let means = entry.text("means").filter(|_| entry.kind == "keyword")?;
    let known = Primitive::ALL
        .iter()
        .filter(|primitive| primitive.role() == Role::Keyword)
        .map(|primitive| primitive.name());
    known.clone().all(|name| name != means).then(|| {
        Diagnostic::new(
            Code::UnknownRef,
            entry.span_of("means"),
            format!("there is no primitive `{means}` for a keyword"),
        )
        .help(wording::suggest(means, known, "remove it, or use"))
    })
}

fn holder(kind: &Kind, is_part: bool) -> Holder {
    match Usage::of_kind(&kind.name, is_part, kind.roles.cost.is_some()) {
        _ if kind.name == "keyword" => Holder::Term,
        Usage::Played => Holder::Played,
        Usage::Carried | Usage::Status => Holder::Held,
    }
}

struct EntryBuilder<'a> {
    reader: &'a Reader<'a>,
    symbols: &'a Symbols,
    /// Of the entry or part whose fields are being built.
    holder: Holder,
    diagnostics: Vec<Diagnostic>,
}

impl EntryBuilder<'_> {
    fn entry(&mut self, kind: &Kind, id: &str, node: &Node) -> Entry {
        let fields = self.fields(&kind.fields, node);
        let parts = kind.parts.iter().filter_map(|(name, part_kind)| {
            let parts = node.get(name)?.pairs().map(|(id, part)| {
                self.holder = holder(part_kind, true);
                self.entry(part_kind, id, part)
            });
            Some((name.clone(), parts.collect()))
        });
        let entry = Entry {
            kind: kind.name.clone(),
            id: id.to_owned(),
            span: node.key,
            fields: fields.into(),
            parts: parts.collect(),
            ..Entry::default()
        };
        let gist = entry.all_rules().map(|rules| rules.gist).fold(Gist::default(), Gist::and);
        Entry { gist, ..entry }
    }

    fn fields(&mut self, declared: &IndexMap<String, FieldDecl>, node: &Node) -> Fields {
        let mut fields = Fields::default();
        fields.reserve_exact(node.table().map_or(0, |table| table.len()));
        for (name, decl) in declared {
            if let Some(field) = node.get(name).and_then(|node| self.field(decl, node)) {
                fields.insert(name.clone(), field);
            }
        }
        fields
    }

    fn field(&mut self, decl: &FieldDecl, node: &Node) -> Option<Field> {
        let value = match (&decl.shape, &node.data) {
            (
                Shape::Int(limits) | Shape::Number(limits) | Shape::Range(limits),
                Data::Text(word),
            ) if limits.also.contains(word) => Value::Word(word.clone()),
            (Shape::Int(_), _) => Value::Int(node.number()? as i64),
            (Shape::Number(_), _) => Value::Number(node.number()?),
            (Shape::Range(_), _) => {
                resolve::range(node).map(|(min, max)| Value::Range { min, max })?
            }
            (Shape::Bool, Data::Bool(yes)) => Value::Bool(*yes),
            (Shape::Text, _) => Value::Text(markup::parse(node.text()?, self.symbols)),
            (Shape::Choice(_), _) => Value::Word(node.text()?.to_owned()),
            (Shape::Ref(kind), _) => {
                let written = node.text()?;
                let (kind, id) =
                    written.split_once('.').or(kind.as_deref().map(|kind| (kind, written)))?;
                Value::Ref { kind: kind.to_owned(), id: id.to_owned() }
            }
            (Shape::List(item), Data::List(items)) => {
                Value::List(items.iter().filter_map(|node| self.field(item, node)).collect())
            }
            (Shape::Map { keys, values }, Data::Table(table)) => {
                let pairs = table.iter().filter_map(|(key, node)| {
                    // `"card.jab"` and `jab` are one key where the keys are cards.
                    let id =
                        keys.as_ref().and_then(|kind| key.strip_prefix(kind)?.strip_prefix('.'));
                    Some((id.unwrap_or(key).to_owned(), self.field(values, node)?))
                });
                Value::Table(pairs.collect())
            }
            (Shape::Record(fields), Data::Table(_)) => Value::Table(self.fields(fields, node)),
            (Shape::Rules(class), _) => Value::Rules(self.reader.read(
                node.text()?,
                node.span,
                class,
                self.holder,
                &mut self.diagnostics,
            )),
            (Shape::Formula, _) => Value::Formula(
                node.text().map(String::from).or_else(|| Some(node.number()?.to_string()))?,
            ),
            (Shape::Bool | Shape::List(_) | Shape::Map { .. } | Shape::Record(_), _) => {
                return None;
            }
        };
        Some(Field { span: node.span, value })
    }
}
