//! How faces look. A game, a kind and an entry may each have a `look`; the nearest one wins.

use schemars::JsonSchema;
use serde::Deserialize;

/// How faces look.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Look {
    /// A shipped template's name, or one of the game's own.
    pub template: Option<String>,
}
