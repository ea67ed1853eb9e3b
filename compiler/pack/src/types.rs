//! The pack's `types`: the declarations that its entries and effect trees follow.

mod field;

use serde::{Deserialize, Serialize};

use crate::{Map, is_default};

/// The declarations that a pack's entries and effect trees follow.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Types {
    /// Each kind that has entries, or fields of the game's own. Built-in ones come first.
    pub kinds: Map<Kind>,
    /// The game's own phrases, and the shipped ones that it uses, sorted by id.
    pub phrases: Map<Phrase>,
}

/// A kind of entry, or of part.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Kind {
    /// What players call one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub label: String,
    /// Its fields, in the order declared.
    pub fields: Map<Field>,
    /// The kinds of its parts, such as an enemy's `move`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parts: Map<Kind>,
    /// The fields whose values sort its entries into groups.
    #[serde(default, skip_serializing_if = "is_default")]
    pub category: Vec<String>,
    /// Which fields are its cost, type, rarity and faction.
    #[serde(default, skip_serializing_if = "is_default")]
    pub roles: Roles,
    /// Whether it is cardc's `resource`, `zone` or `page`, and not a game's own of that name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub standard: bool,
}

/// The names of the fields that play the usual roles.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Roles {
    /// What it takes to play one.
    #[serde(skip_serializing_if = "is_default")]
    pub cost: Option<String>,
    /// What sort of thing one is.
    #[serde(skip_serializing_if = "is_default")]
    pub r#type: Option<String>,
    /// How rare one is.
    #[serde(skip_serializing_if = "is_default")]
    pub rarity: Option<String>,
    /// Whose one is.
    #[serde(skip_serializing_if = "is_default")]
    pub faction: Option<String>,
}

/// The declaration of a field, or of what a list or map holds.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Field {
    /// The values that it takes.
    #[serde(flatten)]
    pub shape: Shape,
    /// Whether an entry may lack it. A field with a default is always there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub optional: bool,
    /// What players call it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub label: String,
    /// What it is for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub doc: Option<String>,
    /// The status whose starting stacks it holds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub status: Option<String>,
    /// Whether it is cardc's, where a game could have its own of this name: a move's `cooldown`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub standard: bool,
}

/// The values that a field takes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Shape {
    /// A whole number.
    Int(Limits),
    /// Any number.
    Number(Limits),
    /// A map of `min` and `max`.
    Range(Limits),
    /// True or false.
    Bool,
    /// Text, as typed.
    Text,
    /// One word of several.
    #[non_exhaustive]
    Choice {
        /// The words, lowest first.
        choices: Vec<String>,
    },
    /// A reference to an entry.
    #[non_exhaustive]
    Ref {
        /// The kind whose id it is. With none, it is a `kind.id`.
        #[serde(default, skip_serializing_if = "is_default")]
        kind: Option<String>,
    },
    /// A list.
    #[non_exhaustive]
    List {
        /// What it holds.
        item: Box<Field>,
    },
    /// A map with any keys.
    #[non_exhaustive]
    Map {
        /// The kind whose ids its keys are. A key with a dot is another kind's `kind.id`.
        #[serde(default, skip_serializing_if = "is_default")]
        keys: Option<String>,
        /// What it holds.
        item: Box<Field>,
    },
    /// A map with fixed keys.
    #[non_exhaustive]
    Record {
        /// Its keys.
        #[serde(default, skip_serializing_if = "is_default")]
        fields: Map<Field>,
    },
    /// Rules text and its trees.
    #[non_exhaustive]
    Rules {
        /// The class of its outermost ops.
        class: String,
    },
    /// A type from a later cardc.
    #[serde(other)]
    #[cfg_attr(feature = "schemars", schemars(skip))]
    Unknown,
}

/// What a number field allows.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Limits {
    /// The lowest number.
    #[serde(skip_serializing_if = "is_default")]
    pub min: Option<f64>,
    /// The highest number.
    #[serde(skip_serializing_if = "is_default")]
    pub max: Option<f64>,
    /// Words that may stand in its place, such as "X".
    #[serde(skip_serializing_if = "is_default")]
    pub also: Vec<String>,
}

/// The declaration of an op.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Phrase {
    /// One way to say it, with each slot as `{name}`, for programmers to read.
    #[serde(skip_serializing_if = "is_default")]
    pub wording: String,
    /// The classes of slot that it can fill, such as `effect` or `target`.
    #[serde(skip_serializing_if = "is_default")]
    pub classes: Vec<String>,
    /// The primitive that it stands for.
    #[serde(skip_serializing_if = "is_default")]
    pub means: Option<String>,
    /// Whether its position among other effects matters.
    #[serde(skip_serializing_if = "is_default")]
    pub ordered: bool,
    /// Its slots.
    #[serde(skip_serializing_if = "is_default")]
    pub slots: Map<Slot>,
}

/// The declaration of one of a phrase's slots.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Slot {
    /// What fills it.
    #[serde(flatten)]
    pub takes: Takes,
    /// It holds a list, whose items the text joins with this word.
    #[serde(default, skip_serializing_if = "is_default")]
    pub list: Option<Conjunction>,
    /// Whether an op may lack it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub optional: bool,
    /// The primitive's parameter that it fills, where that is not the slot's own name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub param: Option<String>,
}

/// What fills a slot.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Takes {
    /// An op. The class `number` also takes a plain number, and `effect` always holds a list.
    #[non_exhaustive]
    Phrase {
        /// One of the op's classes.
        class: String,
    },
    /// An entry's id.
    #[non_exhaustive]
    Ref {
        /// The entry's kind.
        kind: String,
    },
    /// A word of a choice field.
    #[non_exhaustive]
    Choice {
        /// The kind that has the field.
        kind: String,
        /// The field.
        field: String,
    },
    /// A type from a later cardc.
    #[serde(other)]
    #[cfg_attr(feature = "schemars", schemars(skip))]
    Unknown,
}

/// The word that joins the items of a list slot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Conjunction {
    /// All of them.
    And,
    /// Any of them.
    Or,
}

impl Phrase {
    /// The slot that fills a parameter of the primitive, and its name.
    pub fn slot_for(&self, param: &str) -> Option<(&str, &Slot)> {
        self.slots.iter().find(|(name, slot)| slot.param.as_deref().unwrap_or(name) == param)
    }
}

impl Slot {
    /// Whether it holds a list: a list slot does, and so does every effect slot.
    pub fn holds_list(&self) -> bool {
        self.list.is_some() || matches!(&self.takes, Takes::Phrase { class } if class == "effect")
    }
}
