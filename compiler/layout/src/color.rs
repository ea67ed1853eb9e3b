//! Colours, and the little arithmetic that lets one accent suit any background.

use std::fmt;

/// The contrast ratio at which small text reads well.
const READABLE: f32 = 4.5;

/// sRGB, with straight alpha.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const BLACK: Self = Self([0, 0, 0, 255]);
    pub const WHITE: Self = Self([255; 4]);
    /// Marks what would print wrongly.
    pub const ERROR_MARK: Self = Self([255, 23, 68, 255]);

    /// Any colour that SVG knows: `#fb2`, `rgb(255 176 32)`, `orange`.
    pub fn parse(text: &str) -> Option<Self> {
        let color: svgtypes::Color = text.parse().ok()?;
        Some(Self([color.red, color.green, color.blue, color.alpha]))
    }

    /// This colour, moved `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        Self(std::array::from_fn(|at| {
            (f32::from(self.0[at]) * (1.0 - share) + f32::from(other.0[at]) * share).round() as u8
        }))
    }

    /// Black or white, whichever reads better on this colour.
    pub fn contrasting(self) -> Self {
        let is_light = self.contrast(Self::BLACK) > self.contrast(Self::WHITE);
        if is_light { Self::BLACK } else { Self::WHITE }
    }

    /// This colour, darkened or lightened just enough to read on `background`.
    pub fn readable_on(self, background: Self) -> Self {
        let extreme = background.contrasting();
        let mut steps = (0..20_u8).map(|step| self.mix(extreme, f32::from(step) / 20.0));
        steps.find(|color| color.contrast(background) >= READABLE).unwrap_or(extreme)
    }

    fn contrast(self, other: Self) -> f32 {
        let (a, b) = (self.luminance() + 0.05, other.luminance() + 0.05);
        a.max(b) / a.min(b)
    }

    fn luminance(self) -> f32 {
        let [red, green, blue, _] = self.0.map(|channel| (f32::from(channel) / 255.0).powf(2.2));
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rgba = u32::from_be_bytes(self.0);
        if self.0[3] == 255 { write!(f, "#{:06x}", rgba >> 8) } else { write!(f, "#{rgba:08x}") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_accent_can_be_made_to_read_on_any_background() {
        for accent in ["#ffb020", "#000", "#fff", "navy", "yellow"] {
            for background in ["#fff", "#0d1014", "#777"] {
                let (accent, background) = (Color::parse(accent), Color::parse(background));
                let (accent, background) = (accent.unwrap(), background.unwrap());
                assert!(accent.readable_on(background).contrast(background) >= READABLE);
            }
        }
    }

    #[test]
    fn a_colour_that_reads_is_left_alone() {
        let amber = Color::parse("#ffb020").unwrap();
        assert_eq!(amber.readable_on(Color::BLACK).to_string(), "#ffb020");
    }
}
