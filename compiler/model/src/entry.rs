//! One generic entry: a card, an enemy, a status, or one of an enemy's moves.

use std::sync::Arc;

use cardc_content::declare::Look;
use cardc_content::resolve::Waiver;
use cardc_language::{Gist, Rules, Text};
use cardc_syntax::diagnostic::{Span, wording};
use cardc_syntax::source::Written;
use foldhash::fast::RandomState;
use indexmap::IndexMap;

#[derive(Debug, Clone, Default)]
pub struct Entry {
    pub kind: String,
    pub id: String,
    /// The id in the entry's header.
    pub span: Span,
    /// Fields that are given or have a default, in the order declared. A game that is compiled
    /// again shares them with the last, wherever the entry is the same.
    pub fields: Arc<Fields>,
    /// Parts by their kind (`move`), each in the order written.
    pub parts: IndexMap<String, Vec<Entry>>,
    /// Of its rules and its parts' together.
    pub gist: Gist,
    pub look: Option<Box<Written<Look>>>,
    pub waivers: Vec<Waiver>,
    /// Ids that the entry used to have.
    pub formerly: Vec<String>,
    /// The id of the entry that this one is the upgrade of.
    pub upgrade_of: Option<String>,
    /// Comes unchanged from a shipped vocabulary.
    pub shipped: bool,
    /// Has an error that is already reported, so that fields may be missing.
    pub broken: bool,
    /// In a game that is compiled again and again, it stays the same while the entry only moves.
    pub version: u64,
}

pub type Fields = IndexMap<String, Field, RandomState>;

#[derive(Debug, Clone)]
pub struct Field {
    pub span: Span,
    pub value: Value,
}

#[derive(Debug, Clone)]
pub enum Value {
    Bool(bool),
    Int(i64),
    Number(f64),
    /// A choice, or a word that stands in place of a number, such as "X".
    Word(String),
    Text(Text),
    Range {
        min: f64,
        max: f64,
    },
    Ref {
        kind: String,
        id: String,
    },
    List(Vec<Field>),
    Table(Fields),
    Rules(Rules),
    Formula(String),
}

impl Entry {
    /// `kind.id`, the name by which the entry is known everywhere.
    pub fn key(&self) -> String {
        format!("{}.{}", self.kind, self.id)
    }

    pub fn get(&self, field: &str) -> Option<&Value> {
        self.fields.get(field).map(|field| &field.value)
    }

    /// Where a field's value was written, or the entry's header if it has no such field.
    pub fn span_of(&self, field: &str) -> Span {
        self.fields.get(field).map_or(self.span, |field| field.span)
    }

    pub fn number(&self, field: &str) -> Option<f64> {
        self.get(field)?.number()
    }

    pub fn text(&self, field: &str) -> Option<&str> {
        self.get(field)?.text()
    }

    /// The entry's name without markup, or its id in words.
    pub fn name(&self) -> String {
        match self.get("name") {
            Some(Value::Text(name)) => name.plain(),
            _ => wording::title(&self.id),
        }
    }

    /// How many to print when no deck says.
    pub fn copies(&self) -> usize {
        self.number("copies").map_or(1, |copies| copies as usize)
    }

    pub fn parts_of(&self, kind: &str) -> &[Entry] {
        self.parts.get(kind).map_or(&[], Vec::as_slice)
    }

    /// The entry, then its parts and theirs.
    pub fn with_parts(&self) -> Vec<&Entry> {
        let parts = self.parts.values().flatten().flat_map(Entry::with_parts);
        std::iter::once(self).chain(parts).collect()
    }

    /// The entry's own rules, each with the name of the field that holds it.
    pub fn rules(&self) -> Vec<(&str, &Rules)> {
        let mut found = Vec::new();
        for (name, field) in self.fields.iter() {
            field.value.visit(&mut |value| {
                if let Value::Rules(rules) = value {
                    found.push((name.as_str(), rules));
                }
            });
        }
        found
    }

    /// The rules of the entry and of all its parts.
    pub fn all_rules(&self) -> impl Iterator<Item = &Rules> {
        self.with_parts().into_iter().flat_map(Entry::rules).map(|(_, rules)| rules)
    }

    /// Those of [`all_rules`](Self::all_rules) whose gist has what is `wanted`.
    pub fn rules_that(&self, wanted: fn(Gist) -> bool) -> impl Iterator<Item = &Rules> {
        let all = wanted(self.gist).then(|| self.all_rules());
        all.into_iter().flatten().filter(move |rules| wanted(rules.gist))
    }
}

impl Value {
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Int(n) => Some(n as f64),
            Self::Number(n) => Some(n),
            _ => None,
        }
    }

    /// Text as typed, a word, a formula, or a reference's id.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Word(text) | Self::Formula(text) | Self::Ref { id: text, .. } => Some(text),
            Self::Text(text) => Some(&text.typed),
            _ => None,
        }
    }

    /// A list's items. Any other value has none.
    pub fn items(&self) -> &[Field] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// A table's keys and values. Any other value has none.
    pub fn pairs(&self) -> impl Iterator<Item = (&str, &Field)> {
        let table = if let Self::Table(table) = self { Some(table) } else { None };
        table.into_iter().flatten().map(|(key, field)| (key.as_str(), field))
    }

    /// Calls `visitor` on this value and on every value inside it.
    pub fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Value)) {
        visitor(self);
        match self {
            Self::List(items) => items.iter().for_each(|item| item.value.visit(visitor)),
            Self::Table(table) => table.values().for_each(|field| field.value.visit(visitor)),
            _ => {}
        }
    }
}
