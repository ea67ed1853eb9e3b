//! A `[phrase.ID]` table, as written.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Formula;
use super::kinds::Words;

/// A piece of the game's rules language.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PhraseDecl {
    /// Its wordings. A slot is `{name:class}` or `{class}`; `{to|on}` is either word, and
    /// `{the?}` may be left out. Without `say`, the table changes the shipped phrase of this id.
    pub say: Option<Words>,
    /// The class of slot that it can fill, or several. By default `effect`.
    pub is: Option<Words>,
    /// What a slot holds in a wording that leaves it out: a number, or an id.
    #[serde(default)]
    pub defaults: IndexMap<String, Formula>,
    /// The primitive that it stands for, whose parameters its slots fill by name.
    pub means: Option<String>,
    /// What it means, in Card English, in place of `means`. `{name}` stands for a slot.
    pub rules: Option<String>,
    /// Whether Card English gives its words their meaning, so that it only gives a tree and a price.
    pub english: Option<bool>,
    /// What it is worth. A slot's name stands for the slot's value.
    pub value: Option<Formula>,
    /// Whether its position among other effects matters.
    pub ordered: Option<bool>,
    /// For the team: never printed or packed.
    #[serde(rename = "notes")]
    _notes: Option<String>,
}
