//! What layout needs to know about a picture, from its header, and how it fills a window.

use std::hash::{Hash, Hasher};

use cardc_content::declare::Fit;
use twox_hash::XxHash3_128;

use crate::asset_error::AssetError;
use crate::hash::key;
use crate::image_header;
use crate::layer::Art;
use crate::layer::{Key, Rect};
use crate::svg::SvgDocument;
use cardc_syntax::source::Files;

pub const MAX_PICTURE_BYTES: u64 = 128 << 20;

pub const ENDINGS: [&str; 5] = ["png", "jpg", "jpeg", "webp", "svg"];

#[derive(Debug)]
pub struct PictureInfo {
    pub path: String,
    pub key: Key,
    /// In pixels, once upright.
    pub width: f32,
    pub height: f32,
    /// For SVG, a document of that size that refers to no file.
    pub svg: Option<String>,
    /// It paints with `currentColor`, as an icon does, and does not set that.
    pub lacks_color: bool,
}

/// How a picture meets its window.
#[derive(Debug, Clone, Copy)]
pub struct Framing {
    pub fit: Fit,
    pub focus: [f32; 2],
    pub radius: f32,
}

impl Hash for Framing {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.fit, self.focus.map(f32::to_bits), self.radius.to_bits()).hash(state);
    }
}

/// Every run reads all the art, and SHA-256 would take longer than the reading.
fn key_of_pixels(bytes: &[u8]) -> Key {
    XxHash3_128::oneshot(bytes).to_le_bytes()
}

impl Art {
    /// Whether its file still holds what was laid out.
    pub fn is_in(&self, files: &dyn Files) -> bool {
        files.read(&self.path, MAX_PICTURE_BYTES).is_ok_and(|it| key_of_pixels(&it) == self.key)
    }
}

impl PictureInfo {
    /// From the bytes of a PNG, JPEG or WebP file.
    pub fn raster(path: &str, bytes: &[u8]) -> Result<Self, AssetError> {
        let (width, height, _) = image_header::measure(bytes)?;
        Ok(Self {
            path: path.to_owned(),
            key: key_of_pixels(bytes),
            width,
            height,
            svg: None,
            lacks_color: false,
        })
    }

    /// `embed` turns a file that the SVG refers to into a `data:` URL.
    pub fn vector(
        path: &str,
        bytes: &[u8],
        embed: &dyn Fn(&str) -> Result<String, AssetError>,
    ) -> Result<Self, AssetError> {
        let text = String::from_utf8_lossy(bytes);
        let drawing = SvgDocument::parse(&text).map_err(|error| {
            let what = format!("cannot be drawn: {}", error.message);
            if error.is_limit {
                AssetError::Limit(what)
            } else {
                AssetError::Unusable(what, error.help)
            }
        })?;
        let (width, height) = drawing.size().ok_or_else(|| {
            AssetError::Unusable("has no size".to_owned(), "give its `<svg>` a `viewBox`")
        })?;
        let svg = drawing.standalone(width, height, embed)?;
        let (key, lacks_color) = (key(svg.as_bytes()), drawing.lacks_color());
        Ok(Self { path: path.to_owned(), key, width, height, svg: Some(svg), lacks_color })
    }

    /// The part of the picture that shows in `window`, in shares, and the area that it covers.
    pub fn frame(&self, window: Rect, framing: Framing) -> (Rect, Rect) {
        let (across, down) = (window.width / self.width, window.height / self.height);
        match framing.fit {
            Fit::Cover => {
                let scale = across.max(down);
                let (width, height) = (across / scale, down / scale);
                let start =
                    |focus: f32, share: f32| (focus - share / 2.0).min(1.0 - share).max(0.0);
                let (x, y) = (start(framing.focus[0], width), start(framing.focus[1], height));
                (Rect { x, y, width, height }, window)
            }
            Fit::Contain => {
                let scale = across.min(down);
                let (width, height) = (self.width * scale, self.height * scale);
                let x = window.x + (window.width - width) / 2.0;
                let y = window.y + (window.height - height) / 2.0;
                (Rect { x: 0.0, y: 0.0, width: 1.0, height: 1.0 }, Rect { x, y, width, height })
            }
        }
    }
}
