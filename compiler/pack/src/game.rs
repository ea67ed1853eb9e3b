//! Which game a pack is of.

use serde::{Deserialize, Serialize};

/// Which game a pack is of.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Game {
    /// The game's id.
    pub id: String,
    /// The title that players see.
    pub name: String,
    /// The game's own version.
    pub version: String,
    /// A hash of the mechanics alone, without art, prose or version, for a save file or a lobby
    /// to compare.
    pub rules_hash: String,
    /// The tag of the language that its texts are translated into, if they are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
}
