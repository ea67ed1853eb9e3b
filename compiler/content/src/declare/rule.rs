//! A `[rule.ID]` table, as written.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::kinds::Words;

/// One of the game's own checks. Its code is `rule.ID`.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RuleDecl {
    /// Checks every entry of this kind, or of these kinds, by itself.
    pub each: Option<Words>,
    /// Checks the entries of this kind together, as `members`.
    pub all: Option<Words>,
    /// Only entries for which this is true are checked.
    pub r#where: Option<String>,
    /// Names for expressions, each of which may use the ones before it.
    #[serde(default)]
    pub r#let: IndexMap<String, String>,
    /// What must be true.
    pub check: String,
    /// What to say when it is not. `{{ expression }}` prints a value.
    pub message: Option<String>,
    /// What to do about it.
    pub help: Option<String>,
    /// The field that the finding points at. By default, the entry's header.
    pub at: Option<String>,
    /// For the team.
    #[serde(rename = "notes")]
    _notes: Option<String>,
}
