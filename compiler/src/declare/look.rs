//! How faces look. A game, a kind and an entry may each have a `look`; the nearest one wins.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::face::setting::{Back, Fit, HexColor, Size};

/// How faces look.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Look {
    /// `dossier`, `plain`, a folder in the game's `templates/`, or a template's path.
    pub template: Option<String>,
    pub size: Option<Size>,
    /// Whether the card lies on its long side.
    pub landscape: Option<bool>,
    /// The colour of pips, rails and the cost.
    pub accent: Option<HexColor>,
    /// The colour of the card itself, when it is not printed to save ink.
    pub background: Option<HexColor>,
    /// Accents by a field's value: `colors.faction = { north = "#58a6ff" }`.
    #[serde(default)]
    pub colors: IndexMap<String, IndexMap<String, HexColor>>,
    /// Icons by a field's value: `icons.faction = { north = "shield" }`.
    #[serde(default)]
    pub icons: IndexMap<String, IndexMap<String, String>>,
    /// The font family of rules and other text.
    pub font: Option<String>,
    /// The font family of names, labels and numbers.
    pub title_font: Option<String>,
    /// Whether to print the reminders of the statuses and keywords that the rules name.
    pub reminders: Option<bool>,
    /// The most lines that one rules text may take. By default, as many as fit.
    #[schemars(range(min = 1))]
    pub max_lines: Option<u32>,
    pub fit: Option<Fit>,
    /// The point of the art to keep in view: across and down, each from 0 to 1.
    #[schemars(inner(range(min = 0, max = 1)))]
    pub focus: Option<[f32; 2]>,
    #[serde(default)]
    pub back: Back,
    /// Any values, for the game's own template to read as `look.options`.
    #[serde(default)]
    pub options: IndexMap<String, serde_json::Value>,
}
