//! The types that a game's bindings need, named and spelt for one language.

mod classes;

use std::collections::{BTreeMap, BTreeSet};

use cardc_language::{EFFECT, NUMBER};
use cardc_pack::{Field, Game, Kind, Map, Pack, Shape};
use cardc_syntax::diagnostic::wording;
use serde::Serialize;

use self::classes::{Class, Op};
use super::Language;
use super::names::{self, Case, Scope};
use super::spelling::Type;

/// Named before any kind is, so that a new kind never renames one of them.
const STANDARD_CLASSES: [&str; 5] = [EFFECT, NUMBER, "target", "condition", "trigger"];

#[derive(Serialize)]
pub struct Outline<'a> {
    game: &'a Game,
    kinds: Vec<Collection<'a>>,
    records: Vec<Record<'a>>,
    choices: Vec<Choice<'a>>,
    classes: Vec<Class<'a>>,
    /// Every op once, whatever its classes.
    ops: Vec<Op<'a>>,
}

/// A name as the pack has it, and as the language does.
#[derive(Serialize)]
struct Named<'a> {
    key: &'a str,
    name: String,
}

/// The entries of one kind.
#[derive(Serialize)]
struct Collection<'a> {
    #[serde(flatten)]
    named: Named<'a>,
    noun: String,
    record: String,
    id_type: String,
    ids: Vec<Named<'a>>,
}

/// An entry, a part, or a table with fixed keys.
#[derive(Serialize)]
struct Record<'a> {
    name: String,
    doc: String,
    is_entry: bool,
    has_id: bool,
    members: Vec<Member<'a>>,
}

#[derive(Serialize)]
struct Member<'a> {
    #[serde(flatten)]
    named: Named<'a>,
    doc: String,
    r#type: String,
    optional: bool,
    is_collection: bool,
    reader: Option<(String, usize)>,
    /// The C# function that reads it from a pack's plain value.
    converter: String,
}

/// A member that has no identifier yet.
struct Draft<'a> {
    key: &'a str,
    doc: String,
    r#type: Type,
    optional: bool,
}

#[derive(Serialize)]
struct Choice<'a> {
    name: String,
    doc: String,
    words: Vec<Named<'a>>,
    /// The type that the words stand in place of.
    number: Option<String>,
}

pub fn of(pack: &Pack, language: Language) -> Outline<'_> {
    let mut builder = Builder::new(pack, language);
    let kinds = builder.kinds();
    let (classes, ops) = (builder.classes(), builder.all_ops());
    let Builder { records, choices, .. } = builder;
    Outline { game: pack.game(), kinds, records, choices, classes, ops }
}

struct Builder<'a> {
    pack: &'a Pack,
    language: Language,
    scope: Scope,
    /// By kind, the names of its record and of the type of its ids.
    kind_names: BTreeMap<&'a str, (String, String)>,
    class_names: BTreeMap<&'a str, String>,
    /// By the path of a field, such as `card.type`.
    choice_names: BTreeMap<String, String>,
    /// The classes that fields and slots ask for, each with whether a field does.
    asked_for: BTreeMap<&'a str, bool>,
    records: Vec<Record<'a>>,
    choices: Vec<Choice<'a>>,
}

impl<'a> Builder<'a> {
    fn new(pack: &'a Pack, language: Language) -> Self {
        let mut builder = Self {
            pack,
            language,
            scope: Scope::of_types(language),
            kind_names: BTreeMap::new(),
            class_names: BTreeMap::new(),
            choice_names: BTreeMap::new(),
            asked_for: BTreeMap::from([(EFFECT, true)]),
            records: Vec::new(),
            choices: Vec::new(),
        };
        for class in STANDARD_CLASSES {
            builder.class_name(class);
        }
        let kinds = || pack.types().kinds.keys();
        let records: Vec<_> = kinds().map(|kind| builder.claim(kind, "Entry")).collect();
        for (kind, record) in kinds().zip(records) {
            builder.kind_names.insert(kind, (record, builder.scope.claim(kind, "Id", false)));
        }
        builder
    }

    /// A class in GDScript or C# may not share a name with any of the engine's, so it always tells its role.
    fn claim(&mut self, words: &str, role: &str) -> String {
        self.scope.claim(
            words,
            role,
            matches!(self.language, Language::Rust | Language::Typescript),
        )
    }

    fn named(&self, case: Case, keys: &[&'a str], taken: &[&str]) -> Vec<Named<'a>> {
        let names = names::distinct(self.language, case, keys, taken);
        keys.iter().zip(names).map(|(key, name)| Named { key, name }).collect()
    }

    fn kinds(&mut self) -> Vec<Collection<'a>> {
        let kinds = &self.pack.types().kinds;
        let taken = ["from_bytes", "load_file", "load_bytes", "error", "game", "entries"];
        let names = self.named(Case::Member, &kinds.keys().collect::<Vec<_>>(), &taken);
        let collection = |(named, kind): (Named<'a>, &'a Kind)| {
            let (record, id_type) = self.kind_names.get(named.key).cloned().unwrap_or_default();
            self.entry(record.clone(), named.key, kind);
            let ids: Vec<_> = self.pack.all(named.key).map(|entry| entry.id.as_str()).collect();
            let ids = self.named(Case::Constant, &ids, &[]);
            Collection { noun: named.key.replace('_', " "), named, record, id_type, ids }
        };
        names.into_iter().zip(kinds.values()).map(collection).collect()
    }

    /// Adds the record of the kind or part at `path`, and after it those of what it holds.
    fn entry(&mut self, name: String, path: &str, kind: &'a Kind) {
        let at = self.records.len();
        let mut drafts = self.fields(path, &kind.fields);
        for (key, part) in kind.parts.iter() {
            let path = format!("{path}.{key}");
            let record = self.claim(&path, "Part");
            self.entry(record.clone(), &path, part);
            let r#type = Type::List(Box::new(Type::Record(record)));
            drafts.push(Draft {
                key,
                doc: "In the order written.".into(),
                r#type,
                optional: false,
            });
        }
        let doc = match path.rsplit_once('.') {
            Some((owner, part)) => format!("One `{part}` of {}.", wording::a(&in_words(owner))),
            None => format!("One `[{path}.ID]` of the game."),
        };
        let members = self.members(drafts, &["id", "formerly", "meta"]);
        let is_entry = !path.contains('.');
        self.records.insert(at, Record { name, doc, is_entry, has_id: true, members });
    }

    fn fields(&mut self, owner: &str, fields: &'a Map<Field>) -> Vec<Draft<'a>> {
        let draft = |(key, field): (&'a str, &'a Field)| {
            let r#type = self.field_type(&format!("{owner}.{key}"), field)?;
            let doc = field.doc.clone().unwrap_or_else(|| unsaid(&field.shape));
            Some(Draft { key, doc, r#type, optional: field.optional })
        };
        fields.iter().filter_map(draft).collect()
    }

    fn members(&self, drafts: Vec<Draft<'a>>, taken: &[&str]) -> Vec<Member<'a>> {
        let keys: Vec<_> = drafts.iter().map(|draft| draft.key).collect();
        let member = |(named, Draft { doc, r#type, optional, .. })| Member {
            named,
            doc: doc.trim().to_owned(),
            r#type: r#type.declared(self.language, optional),
            optional,
            is_collection: r#type.is_collection(),
            reader: r#type.reader(),
            converter: r#type.converter(0),
        };
        self.named(Case::Member, &keys, taken).into_iter().zip(drafts).map(member).collect()
    }

    /// `None` for a type that this cardc does not know.
    fn field_type(&mut self, path: &str, field: &'a Field) -> Option<Type> {
        Some(match &field.shape {
            Shape::Int(limits) => self.number(path, Type::Int, &limits.also),
            Shape::Number(limits) => self.number(path, Type::Number, &limits.also),
            Shape::Range(limits) => self.number(path, Type::Range, &limits.also),
            Shape::Bool => Type::Bool,
            Shape::Text => Type::Text,
            Shape::Choice { choices, .. } => Type::Choice(self.choice(path, choices, None)),
            Shape::Ref { kind, .. } => kind.as_ref().map_or(Type::Text, |kind| self.id(kind)),
            Shape::List { item, .. } => Type::List(Box::new(self.field_type(path, item)?)),
            Shape::Map { item, .. } => Type::Map(Box::new(self.field_type(path, item)?)),
            Shape::Record { fields, .. } => Type::Record(self.table(path, fields)),
            Shape::Rules { class, .. } => {
                self.asked_for.insert(class, true);
                Type::Rules(self.class_name(class))
            }
            _ => return None,
        })
    }

    fn id(&self, kind: &str) -> Type {
        self.kind_names.get(kind).map_or(Type::Text, |(_, id_type)| Type::Id(id_type.clone()))
    }

    fn table(&mut self, path: &str, fields: &'a Map<Field>) -> String {
        let (name, at) = (self.claim(path, "Fields"), self.records.len());
        let drafts = self.fields(path, fields);
        let (doc, members) = (format!("What `{path}` holds."), self.members(drafts, &[]));
        let record = Record { name: name.clone(), doc, is_entry: false, has_id: false, members };
        self.records.insert(at, record);
        name
    }

    fn number(&mut self, path: &str, number: Type, also: &'a [String]) -> Type {
        if also.is_empty() {
            return number;
        }
        Type::OrWord(self.choice(path, also, Some(&number)), Box::new(number))
    }

    fn choice(&mut self, path: &str, words: &'a [String], number: Option<&Type>) -> String {
        let name = self.claim(path, "Choice");
        let mut seen = BTreeSet::new();
        let words: Vec<_> = words.iter().map(String::as_str).filter(|w| seen.insert(*w)).collect();
        let case = if self.language == Language::Gdscript { Case::Constant } else { Case::Variant };
        let (doc, taken) = match number {
            Some(_) => (format!("What `{path}` is: a number, or a word for one."), &["Fixed"][..]),
            None => (format!("The words of `{path}`, in the order declared."), &[][..]),
        };
        let number = number.map(|number| number.declared(self.language, false));
        let words = self.named(case, &words, taken);
        self.choices.push(Choice { name: name.clone(), doc, words, number });
        self.choice_names.insert(path.to_owned(), name.clone());
        name
    }
}

fn in_words(path: &str) -> String {
    path.replace(['.', '_'], " ")
}

/// What a field's type in the bindings would not tell.
fn unsaid(shape: &Shape) -> String {
    match shape {
        Shape::Ref { kind: Some(kind), .. } => {
            format!("The id of {}.", wording::a(&in_words(kind)))
        }
        Shape::Ref { kind: None, .. } => "An entry, as `kind.id`.".into(),
        Shape::Map { keys: Some(kind), .. } => format!("By {} id.", in_words(kind)),
        Shape::List { item, .. } => match &item.shape {
            Shape::Ref { kind: Some(kind), .. } => {
                format!("The ids of {}.", wording::plural(&in_words(kind)))
            }
            _ => String::new(),
        },
        _ => String::new(),
    }
}
