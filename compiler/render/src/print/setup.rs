//! What a person chooses when printing.

use std::fmt;
use std::str::FromStr;

use cardc_content::declare::Size;
use cardc_layout::{BLEED, Theme, UNITS_PER_MM};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::raster::Dpi;

/// Pages are measured in card coordinates, as faces are.
pub(super) const MM: f32 = UNITS_PER_MM;

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub enum Paper {
    #[default]
    A4,
    Letter,
    A3,
    /// The short side and the long one, in millimetres.
    Custom(f32, f32),
}

impl FromStr for Paper {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named = [Self::A4, Self::Letter, Self::A3]
            .into_iter()
            .find(|it| it.to_string().eq_ignore_ascii_case(text));
        let measured =
            || Size(text.to_lowercase()).millimetres().map(|(a, b)| (a.min(b), a.max(b)));
        let custom = || {
            measured()
                .filter(|it| it.0 >= 100.0 && text.starts_with(char::is_numeric))
                .map(|(a, b)| Self::Custom(a, b))
        };
        named.or_else(custom).ok_or_else(|| {
            format!(
                "give a4, letter, a3, or sides from 100 to {} mm, as in `320x450mm` or `11x17in`",
                Size::SIDES.end()
            )
        })
    }
}

impl fmt::Display for Paper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::A4 => f.write_str("A4"),
            Self::Letter => f.write_str("Letter"),
            Self::A3 => f.write_str("A3"),
            Self::Custom(short, long) => write!(f, "{short:.0} x {long:.0} mm"),
        }
    }
}

impl Paper {
    pub(super) fn size(self, orientation: Orientation) -> (f32, f32) {
        let (short, long) = match self {
            Self::A4 => (210.0 * MM, 297.0 * MM),
            Self::Letter => (2550.0, 3300.0),
            Self::A3 => (297.0 * MM, 420.0 * MM),
            Self::Custom(short, long) => (short * MM, long * MM),
        };
        match orientation {
            Orientation::Portrait => (short, long),
            Orientation::Landscape => (long, short),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Orientation {
    Portrait,
    Landscape,
}

impl Orientation {
    pub fn name(self) -> &'static str {
        match self {
            Self::Portrait => "portrait",
            Self::Landscape => "landscape",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, ValueEnum)]
pub enum Backs {
    /// Fronts only
    #[default]
    None,
    /// Two-sided, for a printer that flips on the long edge
    LongEdge,
    /// Two-sided, for a printer that flips on the short edge
    ShortEdge,
    /// One-sided: fold each sheet in half and glue it
    Fold,
}

impl Backs {
    /// The edge that the printer flips on, when backs have pages of their own.
    pub fn edge(self) -> Option<&'static str> {
        match self {
            Self::LongEdge => Some("long"),
            Self::ShortEdge => Some("short"),
            Self::None | Self::Fold => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, ValueEnum)]
pub enum Cut {
    /// Marks in the margin, and a small cross at each corner
    #[default]
    Marks,
    /// Lines across the whole sheet, which no cut removes
    Lines,
    None,
}

/// How far backs are moved to make up for a printer's drift, in millimetres.
#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize, Deserialize)]
#[serde(try_from = "[f32; 2]", into = "[f32; 2]")]
pub struct Offset {
    pub right: f32,
    pub down: f32,
}

impl Offset {
    /// Several times the worst drift: more than this is a slip, such as a lost decimal point.
    const MOST: f32 = 20.0;
}

impl TryFrom<[f32; 2]> for Offset {
    type Error = String;

    fn try_from([right, down]: [f32; 2]) -> Result<Self, String> {
        let is_sound = right.abs() <= Self::MOST && down.abs() <= Self::MOST;
        is_sound
            .then_some(Self { right, down })
            .ok_or_else(|| format!("an offset is at most {} mm each way", Self::MOST))
    }
}

impl From<Offset> for [f32; 2] {
    fn from(offset: Offset) -> Self {
        [offset.right, offset.down]
    }
}

impl FromStr for Offset {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let length = |part: &str| part.trim().parse().ok();
        let pair = text.split_once(',').and_then(|(x, y)| Some([length(x)?, length(y)?]));
        pair.ok_or("give millimetres right and down, as in `1.5,-0.5`")?.try_into()
    }
}

impl fmt::Display for Offset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.right, self.down)
    }
}

/// In card coordinates.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bleed(f32);

impl Default for Bleed {
    fn default() -> Self {
        Self(BLEED)
    }
}

impl FromStr for Bleed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let millimetres = text
            .trim_end_matches("mm")
            .trim()
            .parse::<f32>()
            .ok()
            .filter(|it| (0.0..=12.0).contains(it));
        millimetres
            .map(|it| Self((it * MM * 100.0).round() / 100.0))
            .ok_or("give millimetres from 0 to 12, as in `--bleed=3`")
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Setup {
    pub paper: Paper,
    pub backs: Backs,
    pub cut: Cut,
    pub bleed: Option<Bleed>,
    pub dpi: Dpi,
    pub full_color: bool,
    /// One card a page, with its trim and bleed boxes.
    pub shop: bool,
    pub crop_marks: bool,
    pub reference: bool,
    /// A landscape page goes through the printer turned, so it drifts its own way.
    pub portrait_offset: Offset,
    pub landscape_offset: Offset,
}

impl Setup {
    pub fn theme(&self) -> Theme {
        if self.full_color || self.shop { Theme::Full } else { Theme::Light }
    }

    pub(super) fn bleed(&self) -> f32 {
        self.bleed.or(self.shop.then(Bleed::default)).map_or(0.0, |bleed| bleed.0)
    }

    pub(super) fn offset(&self, orientation: Orientation) -> Offset {
        match orientation {
            Orientation::Portrait => self.portrait_offset,
            Orientation::Landscape => self.landscape_offset,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_offset_is_two_small_lengths() {
        assert_eq!("1.5, -2".parse(), Ok(Offset { right: 1.5, down: -2.0 }));
        for wrong in ["1", "1,2,3", "a,b", "NaN,0", "inf,0", "0,25", ""] {
            assert!(wrong.parse::<Offset>().is_err(), "{wrong}");
        }
    }
}
