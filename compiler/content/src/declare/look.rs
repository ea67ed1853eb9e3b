//! How faces look. A game, a kind and an entry may each have a `look`; the nearest one wins.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

/// The sizes that have a name, upright, in millimetres.
const SIZES: [(&str, f32, f32); 8] = [
    ("poker", 63.5, 88.9),
    ("euro-poker", 63.0, 88.0),
    ("bridge", 57.15, 88.9),
    ("tarot", 70.0, 120.0),
    ("mini-us", 41.0, 63.0),
    ("mini-euro", 44.0, 68.0),
    ("mini", 44.45, 63.5),
    ("token", 25.0, 25.0),
];

/// How faces look.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Look {
    /// A shipped template's name, a folder in the game's `templates/`, or a template's path.
    pub template: Option<String>,
    pub size: Option<Size>,
    /// Whether the card lies on its long side.
    pub landscape: Option<bool>,
    /// Whether it is cut out as a circle or an oval.
    pub round: Option<bool>,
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
    /// Whether long words in the text font may be hyphenated, by the rules of the game's language.
    pub hyphenate: Option<bool>,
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

/// How backs look.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Back {
    /// The template whose `back.svg` draws it. By default, the deck's, the kind's or the game's.
    pub template: Option<String>,
    /// A picture that covers the whole back, bleed included.
    pub art: Option<String>,
    /// By default, the game's name.
    pub title: Option<String>,
    /// The line under the title. By default, the kind's label.
    pub label: Option<String>,
    /// An icon to stand in the middle.
    pub icon: Option<String>,
    pub accent: Option<HexColor>,
    pub background: Option<HexColor>,
}

/// How art meets a window of another shape.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Fit {
    #[default]
    Cover,
    Contain,
}

/// A colour, as `#rrggbb` or `#rgb`.
#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[schemars(inline, extend("x-expected" = "a colour such as \"#ffb020\""))]
pub struct HexColor(#[schemars(regex(pattern = r"^#([0-9a-fA-F]{3}){1,2}$"))] pub String);

/// The trimmed size: a name, or a width and a height such as "70 x 70 mm" or "3.5 x 5 in".
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[schemars(inline, extend("examples" = SIZES.map(|(name, ..)| name)))]
#[schemars(extend("x-expected" = "`poker`, `euro-poker`, `bridge`, `tarot`, `mini-us`, `mini-euro`, `mini`, `token`, or a size such as \"70 x 70 mm\""))]
pub struct Size(
    #[schemars(regex(
        pattern = r"^(poker|euro-poker|bridge|tarot|mini-us|mini-euro|mini|token|[0-9]+(\.[0-9]+)? ?x ?[0-9]+(\.[0-9]+)? ?(mm|in)?)$"
    ))]
    pub String,
);

impl Size {
    pub const DEFAULT: (f32, f32) = (SIZES[0].1, SIZES[0].2);

    /// The shortest and the longest that a side may be, in millimetres.
    pub const SIDES: std::ops::RangeInclusive<f32> = 12.0..=620.0;

    /// Width and height, unless a side is out of range.
    pub fn millimetres(&self) -> Option<(f32, f32)> {
        if let Some(&(_, width, height)) = SIZES.iter().find(|(name, ..)| *name == self.0) {
            return Some((width, height));
        }
        let (sides, unit) = match self.0.strip_suffix("in") {
            Some(sides) => (sides, 25.4),
            None => (self.0.trim_end_matches("mm"), 1.0),
        };
        let side = |text: &str| {
            let side = text.trim().parse::<f32>().ok()? * unit;
            Self::SIDES.contains(&side).then_some(side)
        };
        let (width, height) = sides.split_once('x')?;
        Some((side(width)?, side(height)?))
    }
}
