//! A kind of entry and its fields, with built-in and game declarations merged.

use cardc_syntax::diagnostic::wording;
use cardc_syntax::source::{Node, Written};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Budget, Look};

#[derive(Debug, Clone, Default)]
pub struct Kind {
    /// `boss_trait`; for a part, its own name, such as `move`.
    pub name: String,
    /// What designers and players call one: "Boss Trait".
    pub label: String,
    /// The fields that every entry has, then the kind's own, in the order declared.
    pub fields: IndexMap<String, FieldDecl>,
    /// The kinds of an entry's parts: an enemy's `move` and `phase`, an event's `choice`.
    pub parts: IndexMap<String, Kind>,
    /// The fields whose values sort entries into groups for comparison.
    pub category: Vec<String>,
    /// Same-name entries that differ in these fields are not compared with each other.
    pub variants: Vec<String>,
    pub roles: Roles,
    pub face: bool,
    /// Whether the Description Test and its relatives look at this kind.
    pub compare: bool,
    pub upgrades: bool,
    pub budget: Option<Written<Budget>>,
    pub look: Written<Look>,
    /// Has a declaration that is wrong, and so lacks a field that its entries may use.
    pub broken: bool,
    /// Is cardc's, where a game could have declared its own of this name.
    pub standard: bool,
}

/// Which fields templates and reports take for the cost, type, rarity and faction.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Roles {
    pub cost: Option<String>,
    pub r#type: Option<String>,
    pub rarity: Option<String>,
    pub faction: Option<String>,
}

#[derive(Debug, Clone)]
pub struct FieldDecl {
    pub shape: Shape,
    /// What a face calls the field: "HP".
    pub label: String,
    /// What editors say about it.
    pub doc: Option<String>,
    pub default: Option<Node>,
    pub optional: bool,
    pub better: Option<Better>,
    /// Part of the entry's description, like its rules.
    pub mechanic: bool,
    /// The status whose starting stacks this field holds.
    pub status: Option<Written<String>>,
    /// Whether a face prints it.
    pub show: bool,
    /// The icon that a face prints beside it.
    pub icon: Option<String>,
    /// Kept out of the pack and off the face, as `notes` is.
    pub private: bool,
    /// Declared by cardc, so that templates and checks know what it means.
    pub built_in: bool,
    /// Is cardc's, where a game could have declared its own of this name.
    pub standard: bool,
}

/// The values that a field takes.
#[derive(Debug, Clone)]
pub enum Shape {
    Int(Limits),
    Number(Limits),
    Bool,
    Text,
    /// One of these words, which are in order: lowest rarity first.
    Choice(Vec<String>),
    Range(Limits),
    /// The id of an entry of this kind, or with no kind, any entry's `kind.id`.
    Ref(Option<String>),
    List(Box<FieldDecl>),
    /// A table with any keys, or keys that are ids of the kind `keys`.
    Map {
        keys: Option<String>,
        values: Box<FieldDecl>,
    },
    /// A table with fixed keys.
    Record(IndexMap<String, FieldDecl>),
    /// Text that phrases of this class compile.
    Rules(String),
    /// An expression. Only built-in kinds have one.
    Formula,
}

#[derive(Debug, Clone, Default)]
pub struct Limits {
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// Words that may stand in place of a number, such as "X".
    pub also: Vec<String>,
}

/// Which way a field is better for the player who has the entry.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Better {
    Lower,
    Higher,
}

impl Kind {
    /// The kind's name in a sentence: "boss trait".
    pub fn noun(&self) -> String {
        self.name.replace('_', " ")
    }

    /// "a boss trait".
    pub fn a(&self) -> String {
        wording::a(&self.noun())
    }
}

impl Shape {
    pub fn is_numeric(&self) -> bool {
        matches!(self, Self::Int(_) | Self::Number(_) | Self::Range(_))
    }
}

impl FieldDecl {
    pub fn is_required(&self) -> bool {
        !self.optional && self.default.is_none()
    }
}
