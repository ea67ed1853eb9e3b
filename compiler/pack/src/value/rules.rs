//! Rules text and its effect trees.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::number::serialize_number;
use crate::{Map, Phrase, Program, is_default};

/// What a `rules` field holds: text to show, and what it compiles to.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Rules {
    /// The text as it reads, without emphasis marks.
    pub text: String,
    /// The same text, in marked pieces.
    pub runs: Vec<Run>,
    /// Its sentences, in order. Each is an op, unless the field's class is `number`.
    pub effects: Vec<Term>,
    /// What it means. A pack from before programs has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub program: Option<Program>,
}

/// A piece of text with one style. It has at most one of `status`, `keyword` and `icon`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Run {
    /// May hold line breaks. An icon's is its name in braces.
    pub text: String,
    /// The id of the status that it names.
    #[serde(default, skip_serializing_if = "is_default")]
    pub status: Option<String>,
    /// The id of the keyword that it names.
    #[serde(default, skip_serializing_if = "is_default")]
    pub keyword: Option<String>,
    /// The icon to show in its place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub icon: Option<String>,
    /// Whether it is bold.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bold: bool,
    /// Whether it is italic.
    #[serde(default, skip_serializing_if = "is_default")]
    pub italic: bool,
}

/// A node of an effect tree.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(untagged)]
#[non_exhaustive]
pub enum Term {
    /// A plain number.
    #[serde(serialize_with = "serialize_number")]
    Number(f64),
    /// An entry's id, a choice's word, or free text.
    Text(String),
    /// A phrase with its slots filled.
    Op(Op),
    /// What an effect slot or a list slot holds.
    List(Vec<Term>),
}

/// A phrase with its slots filled. Two ops are no phrase: `keyword`, with the slots `keyword` and
/// perhaps `amount`, and `text`, whose slot `text` is a sentence that no phrase reads.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Op {
    /// The phrase's id.
    #[serde(rename = "op")]
    pub name: String,
    /// The slots that are filled.
    #[serde(flatten)]
    pub slots: Map<Term>,
    #[serde(skip)]
    pub(crate) phrase: Option<Arc<Phrase>>,
}

impl Rules {
    /// The outermost ops, in order.
    pub fn ops(&self) -> impl Iterator<Item = &Op> {
        self.effects.iter().filter_map(Term::as_op)
    }

    /// Every op at any depth, each before those in its slots.
    pub fn walk(&self) -> impl Iterator<Item = &Op> {
        let mut waiting: Vec<&Term> = self.effects.iter().rev().collect();
        std::iter::from_fn(move || {
            loop {
                match waiting.pop()? {
                    Term::Number(_) | Term::Text(_) => {}
                    Term::List(items) => waiting.extend(items.iter().rev()),
                    Term::Op(op) => {
                        waiting.extend(op.slots.values().rev());
                        return Some(op);
                    }
                }
            }
        })
    }
}

impl Term {
    /// The number, if this is a plain one.
    pub fn as_f64(&self) -> Option<f64> {
        if let Self::Number(n) = self { Some(*n) } else { None }
    }

    /// The id, word or free text, if this is one.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The op, if this is one.
    pub fn as_op(&self) -> Option<&Op> {
        if let Self::Op(op) = self { Some(op) } else { None }
    }

    /// A list's items. Any other term is a list of itself.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }
}

impl Op {
    /// What fills a slot.
    pub fn slot(&self, name: &str) -> Option<&Term> {
        self.slots.get(name)
    }

    /// The phrase's declaration. `keyword` and `text` have none.
    pub fn phrase(&self) -> Option<&Phrase> {
        self.phrase.as_deref()
    }

    /// The primitive that the phrase stands for. Ops are each game's own, and primitives are the
    /// same in all, so code that plays any game matches on this.
    pub fn means(&self) -> Option<&str> {
        self.phrase()?.means.as_deref()
    }

    /// What fills a parameter of the primitive.
    ///
    /// ```
    /// # let pack = cardc_pack::Pack::from_bytes(include_bytes!("../../examples/duel.cpak"))?;
    /// let rules = pack.find("card.jab").and_then(|jab| jab.rules()).ok_or("no rules")?;
    /// let hits = rules.ops().filter(|op| op.means() == Some("damage"));
    /// let damage: f64 = hits.filter_map(|op| op.param("amount")?.as_f64()).sum();
    /// assert_eq!(damage, 6.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn param(&self, name: &str) -> Option<&Term> {
        self.slot(self.phrase()?.slot_for(name)?.0)
    }
}

/// Compares what is written, and not the program, so that older packs compare with newer ones.
impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        (&self.text, &self.runs, &self.effects) == (&other.text, &other.runs, &other.effects)
    }
}

/// Compares what is written: the name and the slots.
impl PartialEq for Op {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.slots == other.slots
    }
}
