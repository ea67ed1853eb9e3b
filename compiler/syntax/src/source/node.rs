//! A TOML value in which every key and value knows where it was written.

use std::hash::{Hash, Hasher};
use std::ops::Deref;

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use crate::diagnostic::Span;

#[derive(Debug, Clone, Default, Hash)]
pub struct Node {
    /// The key that names this value. In a list, the value itself.
    pub key: Span,
    pub span: Span,
    pub data: Data,
}

pub type Table = IndexMap<String, Node, RandomState>;

#[derive(Debug, Clone)]
pub enum Data {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    List(Vec<Node>),
    Table(Box<Table>),
}

impl Default for Data {
    fn default() -> Self {
        Self::Table(Box::default())
    }
}

impl Hash for Data {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::mem::discriminant(self).hash(state);
        match self {
            Self::Bool(yes) => yes.hash(state),
            Self::Int(n) => n.hash(state),
            Self::Float(n) => n.to_bits().hash(state),
            Self::Text(text) => text.hash(state),
            Self::List(items) => items.hash(state),
            Self::Table(table) => table.as_slice().hash(state),
        }
    }
}

impl Node {
    pub fn table(&self) -> Option<&Table> {
        if let Data::Table(table) = &self.data { Some(table) } else { None }
    }

    pub fn table_mut(&mut self) -> Option<&mut Table> {
        if let Data::Table(table) = &mut self.data { Some(table) } else { None }
    }

    /// A table's keys and values. Any other value has none.
    pub fn pairs(&self) -> impl Iterator<Item = (&str, &Node)> {
        self.table().into_iter().flatten().map(|(key, node)| (key.as_str(), node))
    }

    /// A list's items. Any other value is a list of itself.
    pub fn items(&self) -> &[Node] {
        if let Data::List(items) = &self.data { items } else { std::slice::from_ref(self) }
    }

    pub fn text(&self) -> Option<&str> {
        if let Data::Text(text) = &self.data { Some(text) } else { None }
    }

    pub fn number(&self) -> Option<f64> {
        match self.data {
            Data::Int(n) => Some(n as f64),
            Data::Float(n) => Some(n),
            Data::Bool(_) | Data::Text(_) | Data::List(_) | Data::Table(_) => None,
        }
    }

    /// A table's value by its key, or a list's by its index.
    pub fn get(&self, key: &str) -> Option<&Node> {
        match &self.data {
            Data::Table(table) => table.get(key),
            Data::List(items) => items.get(key.parse::<usize>().ok()?),
            Data::Bool(_) | Data::Int(_) | Data::Float(_) | Data::Text(_) => None,
        }
    }

    /// The value at `path`, or the nearest one on the way there.
    pub fn nearest(&self, path: &[impl AsRef<str>]) -> &Node {
        match path.split_first() {
            Some((key, rest)) => self.get(key.as_ref()).map_or(self, |node| node.nearest(rest)),
            None => self,
        }
    }

    pub fn remove(&mut self, key: &str) -> Option<Node> {
        self.table_mut()?.shift_remove(key)
    }

    /// `own` on top of this. Tables merge key by key; any other value is replaced.
    pub fn overlaid(self, own: Node) -> Node {
        match (self.data, own.data) {
            (Data::Table(mut table), Data::Table(changes)) => {
                for (key, change) in *changes {
                    match table.get_mut(&key) {
                        Some(old) => *old = std::mem::take(old).overlaid(change),
                        None => drop(table.insert(key, change)),
                    }
                }
                Node { data: Data::Table(table), ..own }
            }
            (_, data) => Node { data, ..own },
        }
    }

    pub fn to_json(&self) -> Json {
        match &self.data {
            Data::Bool(yes) => Json::from(*yes),
            Data::Int(n) => Json::from(*n),
            // JSON Schema takes 2.0 for an integer, so serde has to as well.
            Data::Float(n) if n.fract() == 0.0 => Json::from(*n as i64),
            Data::Float(n) => Json::from(*n),
            Data::Text(text) => Json::from(text.as_str()),
            Data::List(items) => items.iter().map(Node::to_json).collect(),
            Data::Table(table) => table.iter().map(|(key, node)| (key, node.to_json())).collect(),
        }
    }
}

/// A typed value together with the TOML that it was read from, for its spans.
#[derive(Debug, Clone, Default)]
pub struct Written<T> {
    pub value: T,
    pub node: Node,
}

impl<T: DeserializeOwned> Written<T> {
    /// `None` if the node is not a `T`. The schema has reported why.
    pub fn read(node: &Node) -> Option<Self> {
        Some(Self { value: serde_json::from_value(node.to_json()).ok()?, node: node.clone() })
    }
}

impl<T> Written<T> {
    /// Where the value at `path` was written: `["fonts", "0"]`.
    pub fn span_of(&self, path: &[&str]) -> Span {
        self.node.nearest(path).span
    }
}

impl<T> Deref for Written<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}
