//! How card coordinates become pixels: the presets, and the viewport that each puts round a face.

use std::str::FromStr;

use cardc_layout::{BLEED, Rect, UNITS_PER_MM};

/// A vendor's card: its trim in millimetres, and its image at 300 dpi, with the bleed.
type VendorCard = ([f32; 2], [f32; 2]);

const GAME_CRAFTER: &[VendorCard] = &[
    ([63.5, 88.9], [825.0, 1125.0]),
    ([69.85, 120.65], [900.0, 1500.0]),
    ([44.45, 63.5], [600.0, 825.0]),
];
const MAKE_PLAYING_CARDS: &[VendorCard] = &[([63.5, 88.9], [822.0, 1122.0])];

/// A card within this many millimetres of a vendor's is printed as that one.
const NEAR: f32 = 1.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Dpi(u16);

impl Dpi {
    /// Pixels to the card coordinate.
    pub fn scale(self) -> f32 {
        f32::from(self.0) / 300.0
    }
}

impl Default for Dpi {
    fn default() -> Self {
        Self(300)
    }
}

impl FromStr for Dpi {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse()
            .ok()
            .filter(|dpi| (72..=1200).contains(dpi))
            .map(Self)
            .ok_or("give a whole number from 72 to 1200")
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Preset {
    /// Trim size at 300 dpi: 750 x 1050 for a poker card
    Print,
    /// Small, for pages and hands: 420 x 588
    Web,
    /// Medium, for a close look on screen: 630 x 882
    Inspect,
    /// With The Game Crafter's bleed: 825 x 1125
    Tgc,
    /// With MakePlayingCards' bleed: 822 x 1122
    Mpc,
}

impl Preset {
    pub fn name(self) -> &'static str {
        match self {
            Self::Print => "print",
            Self::Web => "web",
            Self::Inspect => "inspect",
            Self::Tgc => "tgc",
            Self::Mpc => "mpc",
        }
    }

    pub fn view(self) -> View {
        match self {
            Self::Print => View::trimmed(1.0),
            Self::Web => View::trimmed(0.56),
            Self::Inspect => View::trimmed(0.84),
            Self::Tgc => View { scale: 1.0, bleed: BLEED, vendor: GAME_CRAFTER },
            Self::Mpc => View { scale: 1.0, bleed: 36.0, vendor: MAKE_PLAYING_CARDS },
        }
    }
}

/// How large a face is drawn, and how much beyond its trim.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct View {
    /// Pixels to the card coordinate.
    pub scale: f32,
    /// In card coordinates.
    pub bleed: f32,
    pub vendor: &'static [VendorCard],
}

impl View {
    pub fn trimmed(scale: f32) -> Self {
        Self { scale, bleed: 0.0, vendor: &[] }
    }

    pub fn dpi(self) -> f32 {
        300.0 * self.scale
    }

    /// The image's size for a face of this trimmed size.
    pub fn pixels(self, (width, height): (f32, f32)) -> (u32, u32) {
        let is_near = |side: f32, vendors: f32| (side / UNITS_PER_MM - vendors).abs() < NEAR;
        let mut either_way =
            self.vendor.iter().flat_map(|&([a, b], [x, y])| [([a, b], [x, y]), ([b, a], [y, x])]);
        let vendors =
            either_way.find(|(trim, _)| is_near(width, trim[0]) && is_near(height, trim[1]));
        let whole = vendors.map_or([width, height].map(|trim| trim + 2.0 * self.bleed), |it| it.1);
        whole.map(|side| ((side * self.scale).round() as u32).max(1)).into()
    }

    pub(super) fn viewport(self, size: (f32, f32)) -> Viewport {
        let (width, height) = self.pixels(size);
        // A size in millimetres is no whole number of pixels. The face covers the rounded
        // image, so that no edge is left half painted.
        let cover = |pixels: u32, trim: f32| pixels as f32 / (trim + 2.0 * self.bleed);
        let scale = cover(width, size.0).max(cover(height, size.1));
        let centre = |pixels: u32, trim: f32| (pixels as f32 - trim * scale) / 2.0;
        Viewport { width, height, scale, left: centre(width, size.0), top: centre(height, size.1) }
    }
}

/// Where one face lies in its image.
#[derive(Debug, Clone, Copy)]
pub(super) struct Viewport {
    pub width: u32,
    pub height: u32,
    pub scale: f32,
    left: f32,
    top: f32,
}

impl Viewport {
    pub fn point(&self, x: f32, y: f32) -> (f32, f32) {
        (self.left + x * self.scale, self.top + y * self.scale)
    }

    /// The edges of `area`, each rounded to the nearest `1 / steps` of a pixel and counted in those.
    pub fn edges(&self, area: Rect, steps: i32) -> Edges {
        let snap = |pixels: f32| ((pixels * steps as f32).round() as i32).clamp(-FAR, FAR);
        let (left, top) = self.point(area.x, area.y);
        let (right, bottom) = self.point(area.x + area.width, area.y + area.height);
        Edges { left: snap(left), top: snap(top), right: snap(right), bottom: snap(bottom) }
    }

    pub fn bounds(&self) -> Edges {
        Edges { left: 0, top: 0, right: self.width as i32, bottom: self.height as i32 }
    }
}

/// Further out than any image reaches, and small enough that sums of coordinates cannot overflow.
pub(super) const FAR: i32 = 1 << 24;

/// A rectangle on a grid of pixels, or of parts of pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Edges {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Edges {
    pub fn width(self) -> u32 {
        self.right.abs_diff(self.left)
    }

    pub fn height(self) -> u32 {
        self.bottom.abs_diff(self.top)
    }

    /// What the two share, if anything.
    pub fn within(self, other: Self) -> Option<Self> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        (left < right && top < bottom).then_some(Self { left, top, right, bottom })
    }

    /// As seen from the point (`x`, `y`).
    pub fn from(self, x: i32, y: i32) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left - x, top: top - y, right: right - x, bottom: bottom - y }
    }

    /// The whole pixels that edges counted in `1 / steps` of a pixel touch.
    pub fn touched(self, steps: i32) -> Self {
        let (down, up) = (|n: i32| n.div_euclid(steps), |n: i32| (n + steps - 1).div_euclid(steps));
        let Self { left, top, right, bottom } = self;
        Self { left: down(left), top: down(top), right: up(right), bottom: up(bottom) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn presets_have_their_stated_sizes() {
        let presets = [Preset::Print, Preset::Web, Preset::Inspect, Preset::Tgc, Preset::Mpc];
        assert_eq!(
            presets.map(|preset| preset.view().pixels((750.0, 1050.0))),
            [(750, 1050), (420, 588), (630, 882), (825, 1125), (822, 1122)]
        );
    }

    #[test]
    fn a_card_close_to_a_vendors_has_the_vendors_pixels() {
        let sizes = [(63.0, 88.0), (70.0, 120.0), (120.0, 70.0), (44.45, 63.5), (57.15, 88.9)];
        assert_eq!(
            sizes.map(|(x, y)| Preset::Tgc.view().pixels((x * UNITS_PER_MM, y * UNITS_PER_MM))),
            [(825, 1125), (900, 1500), (1500, 900), (600, 825), (750, 1125)]
        );
    }

    #[test]
    fn the_trim_lies_in_the_middle_of_the_bleed() {
        assert_eq!(Preset::Tgc.view().viewport((750.0, 1050.0)).point(0.0, 0.0), (37.5, 37.5));
        assert_eq!(Preset::Mpc.view().viewport((750.0, 1050.0)).point(750.0, 0.0), (786.0, 36.0));
    }
}
