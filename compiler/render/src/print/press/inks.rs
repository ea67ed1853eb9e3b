//! A press, as its profile describes it, and the inks that print a colour on it.

use std::sync::Arc;

use cardc_syntax::source::shipped;
use moxcms::{
    ColorProfile, DataColorSpace, Layout, ProfileClass, ProfileText, Transform8BitExecutor,
    TransformOptions,
};

const SHIPPED_PROFILE: &str = "press/ISOcoated_v2_300_bas.icc";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, clap::ValueEnum)]
pub enum Standard {
    /// PDF/X-1a:2001
    #[default]
    #[value(name = "x-1a")]
    X1a,
    /// PDF/X-4
    #[value(name = "x-4")]
    X4,
}

pub struct Press {
    pub(super) standard: Standard,
    pub(super) profile: Vec<u8>,
    /// What the profile calls itself.
    pub(super) name: String,
    /// The most that the four inks of a pixel add up to, where 255 is all of one.
    most_ink: u32,
    transform: Arc<Transform8BitExecutor>,
}

impl Press {
    /// `ink_limit` is in percent. An error is the rest of a sentence that starts with the profile's file.
    pub fn new(
        profile: Option<Vec<u8>>,
        standard: Standard,
        ink_limit: u16,
    ) -> Result<Self, String> {
        let bytes =
            profile.unwrap_or_else(|| shipped::bytes(SHIPPED_PROFILE).unwrap_or_default().to_vec());
        let cure = "ask the printer for the ICC profile of their press";
        let profile = ColorProfile::new_from_slice(&bytes)
            .map_err(|_| format!("is not an ICC profile; {cure}"))?;
        if profile.color_space != DataColorSpace::Cmyk
            || profile.profile_class != ProfileClass::OutputDevice
        {
            return Err(format!("is not a profile for printing in CMYK; {cure}"));
        }
        if standard == Standard::X1a && bytes.get(8).is_some_and(|version| *version > 2) {
            return Err(
                "is of ICC version 4, which PDF/X-1a cannot hold; add `--pdfx x-4`".to_owned()
            );
        }
        let transform = ColorProfile::new_srgb().create_transform_8bit(
            Layout::Rgb,
            &profile,
            Layout::Rgba,
            TransformOptions::default(),
        );
        let transform =
            transform.map_err(|error| format!("cannot be converted to ({error}); {cure}"))?;
        let name = match profile.description {
            Some(ProfileText::PlainString(name)) => Some(name),
            Some(ProfileText::Description(name)) => Some(name.ascii_string),
            Some(ProfileText::Localizable(names)) => {
                names.into_iter().next().map(|name| name.value)
            }
            None => None,
        };
        let name = name.map_or("Custom".to_owned(), |name| name.replace(char::is_control, ""));
        Ok(Self {
            standard,
            profile: bytes,
            name,
            most_ink: u32::from(ink_limit) * 255 / 100,
            transform,
        })
    }

    /// CMYK for each sRGB pixel, before any [`limit`](Self::limit).
    pub(super) fn inks(&self, rgb: &[u8]) -> Result<Vec<[u8; 4]>, String> {
        let mut inks = vec![[0; 4]; rgb.len() / 3];
        self.transform
            .transform(rgb, inks.as_flattened_mut())
            .map_err(|error| error.to_string())?;
        // Rounding in the profile's tables would leave a faint screen on bare paper.
        inks.iter_mut()
            .zip(rgb.as_chunks().0)
            .filter(|(_, rgb)| **rgb == [255; 3])
            .for_each(|(ink, _)| *ink = [0; 4]);
        Ok(inks)
    }

    /// Thins the three colours until they fit under the limit with this much `black`.
    pub(super) fn limit(&self, inks: &mut [u8; 4], black: u8) {
        let (colors, room) = (
            inks[..3].iter().map(|ink| u32::from(*ink)).sum::<u32>(),
            self.most_ink - u32::from(black),
        );
        if colors > room {
            inks[..3].iter_mut().for_each(|ink| *ink = (u32::from(*ink) * room / colors) as u8);
        }
    }
}

/// How much black prints a grey or nearly black colour alone. `None` for any other colour.
pub(super) fn black_alone([red, green, blue]: [u8; 3]) -> Option<u8> {
    let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
    (most - least <= 28)
        .then_some(if most <= 64 { 255 } else { 255 - green })
        .filter(|_| most <= 140)
}
