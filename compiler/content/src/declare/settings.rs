//! The `[game]` table.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::Look;

/// The newest content format that this cardc reads.
pub const FORMAT: u32 = 1;

/// The game itself. This table belongs in `game.toml`.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// The version of cardc's content format that the game is written in.
    #[schemars(range(min = 1))]
    #[serde(rename = "format")]
    _format: Option<u32>,
    /// Names the output folder and the pack.
    #[schemars(regex(pattern = r"^[a-z0-9][a-z0-9_-]{0,63}$"))]
    #[schemars(extend("x-expected" = "an id of lower-case letters, digits, `_` and `-`"))]
    pub id: String,
    /// The title that players see. By default, the id in words.
    pub name: Option<String>,
    /// The game's own version, printed in the margin of each sheet.
    pub version: Option<String>,
    /// The set code in each card's footer. By default, it is made from the name.
    pub code: Option<String>,
    /// The language that the game is written in, as a tag such as "en" or "pt-BR". By default, English.
    #[schemars(regex(pattern = r"^[a-z]{2,3}([-_][A-Za-z0-9]{2,8}){0,2}$"))]
    #[schemars(extend("x-expected" = "a language's tag, such as `en` or `pt-BR`"))]
    pub language: Option<String>,
    /// The folders of the games that this one is an expansion or a mod of, in order.
    #[serde(default)]
    pub base: Vec<String>,
    /// The fonts for each language that the game is translated into, by its tag.
    #[serde(default)]
    pub locale: BTreeMap<String, Locale>,
    /// Shipped vocabularies to bring in.
    #[serde(default, rename = "use")]
    vocabularies: Vec<String>,
    /// Words that join effects as "and" and "then" do, for rules in another language.
    #[serde(default)]
    pub joins: Vec<String>,
    /// Globs for TOML files below the game's folder that are not content.
    #[serde(default)]
    pub exclude: Vec<String>,
    /// Folders outside the game's own that art, fonts and templates may be read from.
    #[serde(default)]
    pub assets: Vec<String>,
    /// Font files (TTF, OTF, TTC) that templates may name, and fall back to in this order.
    /// "FILE#Family" takes one family of a collection.
    #[serde(default)]
    pub fonts: Vec<String>,
    #[serde(default)]
    pub look: Look,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Locale {
    /// More font files, as in `[game] fonts`.
    #[serde(default)]
    pub fonts: Vec<String>,
    /// The family for text, in place of the game's.
    pub font: Option<String>,
    /// The family for names, in place of the game's.
    pub title_font: Option<String>,
}

impl Settings {
    /// Whether the game's rules are read by the grammar of Card English.
    pub fn uses_english(&self) -> bool {
        self.vocabularies.iter().any(|name| name == "english")
    }

    pub fn name(&self) -> String {
        self.name.clone().unwrap_or_else(|| cardc_syntax::diagnostic::wording::title(&self.id))
    }

    pub fn language(&self) -> &str {
        self.language.as_deref().unwrap_or("en")
    }

    pub fn version(&self) -> &str {
        self.version.as_deref().unwrap_or("0.0.0")
    }
}
