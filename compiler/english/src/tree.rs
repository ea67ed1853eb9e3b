//! What the grammar's rules build: a program's JSON, with holes that outer words fill, and marks
//! (names that start with `@`) that are settled once the whole text is known.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use foldhash::fast::FixedState;
use serde_json::{Map, Value as Json};

pub type Name = &'static str;

#[derive(Debug, Clone)]
pub struct Tree(Arc<Node>);

#[derive(Debug)]
struct Node {
    shape: Shape,
    hash: u64,
    size: u32,
    depth: u32,
    has_hole: bool,
    has_mark: bool,
}

#[derive(Debug, PartialEq)]
pub enum Shape {
    Number(f64),
    /// A node with nothing inside it.
    Word(Name),
    /// An id of the game's.
    Text(String),
    Call(Name, Tree),
    /// A list never holds a list: their items are spliced.
    List(Vec<Tree>),
    Record(Vec<(Name, Tree)>),
    /// With what it becomes if nothing fills it.
    Hole(Name, Option<Tree>),
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.0.hash == other.0.hash && self.0.shape == other.0.shape)
    }
}

impl From<Shape> for Tree {
    fn from(shape: Shape) -> Self {
        let mut hasher = FixedState::default().build_hasher();
        std::mem::discriminant(&shape).hash(&mut hasher);
        match &shape {
            Shape::Number(number) => number.to_bits().hash(&mut hasher),
            Shape::Word(name) | Shape::Call(name, _) | Shape::Hole(name, _) => {
                name.hash(&mut hasher);
            }
            Shape::Text(text) => text.hash(&mut hasher),
            Shape::List(_) | Shape::Record(_) => {}
        }
        let (mut size, mut depth) = (1_u32, 0);
        let mut has_hole = matches!(shape, Shape::Hole(..));
        let mut has_mark =
            matches!(shape, Shape::Word(name) | Shape::Call(name, _) if name.starts_with('@'));
        for Tree(child) in shape.children() {
            hasher.write_u64(child.hash);
            (size, depth) = (size.saturating_add(child.size), depth.max(child.depth));
            has_hole |= child.has_hole;
            has_mark |= child.has_mark;
        }
        let (hash, depth) = (hasher.finish(), depth + 1);
        Self(Arc::new(Node { shape, hash, size, depth, has_hole, has_mark }))
    }
}

impl Shape {
    fn children(&self) -> impl Iterator<Item = &Tree> {
        let (items, fields): (&[Tree], &[(Name, Tree)]) = match self {
            Self::Call(_, inner) | Self::Hole(_, Some(inner)) => (std::slice::from_ref(inner), &[]),
            Self::List(items) => (items, &[]),
            Self::Record(fields) => (&[], fields),
            Self::Number(_) | Self::Word(_) | Self::Text(_) | Self::Hole(_, None) => (&[], &[]),
        };
        items.iter().chain(fields.iter().map(|(_, value)| value))
    }
}

/// Building. Each tree is put in its simplest form, so that two ways to say one thing are equal.
impl Tree {
    pub fn word(name: Name) -> Self {
        Shape::Word(name).into()
    }

    pub fn text(text: impl Into<String>) -> Self {
        Shape::Text(text.into()).into()
    }

    /// A program's `number`.
    pub fn value(number: f64) -> Self {
        // Adding 0 turns -0 into 0.
        Shape::Call("number", Shape::Number(number + 0.0).into()).into()
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        let mut flat = Vec::new();
        items.into_iter().for_each(|item| flat.extend_from_slice(item.items()));
        Shape::List(flat).into()
    }

    pub fn record(fields: impl IntoIterator<Item = (Name, Self)>) -> Self {
        let says_something = |(key, value): &(Name, Self)| {
            !(matches!(*key, "only_if" | "subject" | "actor" | "source") && value.is_always())
        };
        Shape::Record(fields.into_iter().filter(says_something).collect()).into()
    }

    pub fn node(name: Name, fields: impl IntoIterator<Item = (Name, Self)>) -> Self {
        Self::call(name, Self::record(fields))
    }

    pub fn call(name: Name, inner: Self) -> Self {
        let simpler = match name {
            "all" | "any" | "union" | "sum" | "product" => return Self::joined(name, &inner),
            "not" => inner.inside("not").cloned(),
            "where" => Self::filtered(&inner),
            "do" => inner.inside("grant").and_then(Self::rule_alone),
            "repeat" => inner
                .get("effects")
                .filter(|_| inner.get("times").and_then(Self::as_value) == Some(1.0))
                .cloned(),
            "compare" => Self::as_absence(&inner),
            "if" => Self::decided(&inner),
            "as" => inner
                .get("effects")
                .filter(|_| inner.get("who").is_some_and(|it| it.is("you")))
                .cloned(),
            _ => None,
        };
        simpler.unwrap_or_else(|| Shape::Call(name, inner).into())
    }

    fn joined(name: Name, parts: &Self) -> Self {
        let parts = parts.items().iter().flat_map(|part| part.inside(name).unwrap_or(part).items());
        let mut parts: Vec<_> = parts.cloned().collect();
        if matches!(name, "product" | "sum") {
            let numbers = parts.iter().filter_map(Self::as_value);
            let (number, neutral) =
                if name == "sum" { (numbers.sum(), 0.0) } else { (numbers.product(), 1.0) };
            parts.retain(|part| part.as_value().is_none());
            if number != neutral || parts.is_empty() {
                parts.push(Self::value(number));
            }
        }
        match &parts[..] {
            [only] => only.clone(),
            _ => Shape::Call(name, Shape::List(parts).into()).into(),
        }
    }

    fn filtered(fields: &Self) -> Option<Self> {
        let (from, filter) = (fields.get("from")?, fields.get("filter")?);
        if filter.is_always() {
            return Some(from.clone());
        }
        let inner = from.inside("where")?;
        let both = Self::call("all", Self::list([inner.get("filter")?.clone(), filter.clone()]));
        Some(Self::node("where", [("from", inner.get("from")?.clone()), ("filter", both)]))
    }

    /// "No cards in your hand" is the same test as "your hand is empty".
    fn as_absence(test: &Self) -> Option<Self> {
        let objects = test.get("left")?.inside("count")?;
        let is_none = test.get("is")?.is("below") && test.get("right")?.as_value()? == 1.0;
        is_none.then(|| Self::call("not", Self::call("exists", objects.clone())))
    }

    /// What is left of "If {times} is at least 1, ..." once the slot is filled.
    fn decided(branch: &Self) -> Option<Self> {
        let test = branch.get("test")?.inside("compare")?;
        let (left, right) = (test.get("left")?.as_value()?, test.get("right")?.as_value()?);
        branch
            .get("then")
            .filter(|_| test.get("is").is_some_and(|it| it.is("at_least")) && left >= right)
            .cloned()
    }

    /// A rule that you keep for the fight, or that a card `always` has, needs no grant.
    fn rule_alone(grant: &Self) -> Option<Self> {
        let rule = grant.get("rule")?;
        let rule = match grant.get("lasts")?.name() {
            "fight" if grant.get("to")?.is("you") => rule.clone(),
            "always" => rule.with("scope", Self::word("anywhere")),
            _ => return None,
        };
        Some(Shape::Call("rule", rule).into())
    }
}

/// Reading.
impl Tree {
    pub fn shape(&self) -> &Shape {
        &self.0.shape
    }

    pub fn has_mark(&self) -> bool {
        self.0.has_mark
    }

    /// Whether it is past the limits on a sentence's program.
    pub fn is_too_large(&self) -> bool {
        self.0.size > 20_000 || self.0.depth > 100
    }

    /// The name of a word or a call.
    pub fn name(&self) -> Name {
        if let Shape::Word(name) | Shape::Call(name, _) = self.shape() { name } else { "" }
    }

    pub fn is(&self, name: &str) -> bool {
        self.name() == name
    }

    pub fn inside(&self, name: &str) -> Option<&Self> {
        self.argument().filter(|_| self.is(name))
    }

    pub fn argument(&self) -> Option<&Self> {
        if let Shape::Call(_, inner) = self.shape() { Some(inner) } else { None }
    }

    /// A list's items. Any other tree is a list of itself.
    pub fn items(&self) -> &[Self] {
        if let Shape::List(items) = self.shape() { items } else { std::slice::from_ref(self) }
    }

    /// The fields of a record, or of the record that a call holds.
    pub fn fields(&self) -> &[(Name, Self)] {
        if let Shape::Record(fields) = self.argument().unwrap_or(self).shape() {
            fields
        } else {
            &[]
        }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.fields().iter().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    pub fn as_value(&self) -> Option<f64> {
        if let Shape::Number(number) = self.inside("number")?.shape() {
            Some(*number)
        } else {
            None
        }
    }

    /// Whether it is the filter that everything passes, or the condition that always holds.
    fn is_always(&self) -> bool {
        self.inside("all").is_some_and(|parts| parts.items().is_empty())
    }

    /// The first node, outer ones first, for which `pick` gives something.
    pub fn find<'a, T>(&'a self, pick: &impl Fn(&'a Self) -> Option<T>) -> Option<T> {
        pick(self).or_else(|| self.shape().children().find_map(|child| child.find(pick)))
    }

    pub fn contains(&self, test: impl Fn(&Self) -> bool) -> bool {
        self.find(&|node| test(node).then_some(())).is_some()
    }

    pub fn to_json(&self) -> Json {
        match self.shape() {
            // Slots are whole numbers, and any other number takes one too.
            Shape::Number(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
                (*number as i64).into()
            }
            Shape::Number(number) => (*number).into(),
            Shape::Word("true") => true.into(),
            Shape::Word(name) | Shape::Hole(name, _) => (*name).into(),
            Shape::Text(text) => text.as_str().into(),
            // One of a choice's options, which is the only list inside a list.
            Shape::Call("option", effects) => effects.items().iter().map(Self::to_json).collect(),
            Shape::Call(name, inner) => Map::from_iter([((*name).into(), inner.to_json())]).into(),
            Shape::List(items) => items.iter().map(Self::to_json).collect(),
            Shape::Record(fields) => {
                fields.iter().map(|(key, value)| (*key, value.to_json())).collect()
            }
        }
    }
}

/// Changing.
impl Tree {
    /// The same node, with each tree directly inside it changed.
    pub fn map<E>(&self, mut change: impl FnMut(&Self) -> Result<Self, E>) -> Result<Self, E> {
        Ok(match self.shape() {
            Shape::Call(name, inner) => Self::call(name, change(inner)?),
            Shape::Hole(name, Some(inner)) => Shape::Hole(name, Some(change(inner)?)).into(),
            Shape::List(items) => {
                Self::list(items.iter().map(change).collect::<Result<Vec<_>, _>>()?)
            }
            Shape::Record(fields) => {
                let changed = fields.iter().map(|(key, value)| Ok((*key, change(value)?)));
                Self::record(changed.collect::<Result<Vec<_>, _>>()?)
            }
            Shape::Number(_) | Shape::Word(_) | Shape::Text(_) | Shape::Hole(_, None) => {
                self.clone()
            }
        })
    }

    /// Replaces each outermost node for which `change` gives something.
    pub fn replace(&self, change: &mut impl FnMut(&Self) -> Option<Self>) -> Self {
        change(self).unwrap_or_else(|| {
            let Ok(changed) =
                self.map(|child| Ok::<_, std::convert::Infallible>(child.replace(change)));
            changed
        })
    }

    /// The record, or the call's record, with a field set.
    pub fn with(&self, key: Name, value: Self) -> Self {
        let mut fields = self.fields().to_vec();
        match fields.iter_mut().find(|(name, _)| *name == key) {
            Some(field) => field.1 = value,
            None => fields.push((key, value)),
        }
        match self.shape() {
            Shape::Call(name, _) => Self::node(name, fields),
            _ => Self::record(fields),
        }
    }

    /// Puts a value in each hole of a name, or gives `None` if there is none. A noun phrase picks
    /// its objects once, so the holes after the first get the same ones.
    pub fn fill(&self, hole: &str, value: &Self) -> Option<Self> {
        let mut count = 0;
        let filled = self.replace(&mut |node| match node.shape() {
            Shape::Hole(name, _) if *name == hole => {
                count += 1;
                let is_repeated = count > 1 && value.is("@the");
                Some(if is_repeated { Self::call("@same", value.clone()) } else { value.clone() })
            }
            _ => (!node.0.has_hole).then(|| node.clone()),
        });
        (count > 0).then_some(filled)
    }

    /// Gives each hole its default, or gives `None` if one has none.
    pub fn close(&self) -> Option<Self> {
        match self.shape() {
            _ if !self.0.has_hole => Some(self.clone()),
            Shape::Hole(_, default) => default.as_ref()?.close(),
            _ => self.map(|child| child.close().ok_or(())).ok(),
        }
    }
}
