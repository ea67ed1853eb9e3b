//! What layout needs to know about a picture, from its header, and how it fills a window.

use std::hash::{Hash, Hasher};
use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};
use cardc_content::declare::Fit;
use image::metadata::Orientation;
use image::{ImageDecoder, ImageFormat, ImageReader};
use twox_hash::XxHash3_128;

use super::assets::{AssetError, Assets, MEGABYTE, has_ending, join, parent};
use super::layer::{Key, Rect};
use super::stamp::key;
use super::svg::Drawing;

pub const ENDINGS: [&str; 5] = ["png", "jpg", "jpeg", "webp", "svg"];

const MAX_BYTES: u64 = 128 * MEGABYTE;
const MAX_SVG_BYTES: u64 = 32 * MEGABYTE;
/// Of 8 bits a channel. Deeper pixels count for as much more as they take in memory.
const MAX_PIXELS: u64 = 50_000_000;

const SAVE_AGAIN: &str = "save it again as PNG, JPEG, WebP or SVG";

#[derive(Debug)]
pub struct Picture {
    pub path: String,
    pub key: Key,
    /// In pixels, once upright.
    pub width: f32,
    pub height: f32,
    /// For SVG, a document of that size that refers to no file.
    pub svg: Option<String>,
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

impl Picture {
    pub fn load(assets: &Assets, path: &str) -> Result<Self, AssetError> {
        if has_ending(path, &["svg"]) {
            let bytes = assets.read(path, MAX_SVG_BYTES)?;
            return Self::vector(path, &bytes, &|href| linked_pixels(assets, parent(path), href));
        }
        let bytes = assets.read(path, MAX_BYTES)?;
        let (width, height, _) = measure(&bytes)?;
        // Every run reads all the art, and SHA-256 would take longer than the reading.
        let key = XxHash3_128::oneshot(&bytes).to_le_bytes();
        Ok(Self { path: path.to_owned(), key, width, height, svg: None })
    }

    /// `embed` turns a file that the SVG refers to into a `data:` URL.
    pub fn vector(
        path: &str,
        bytes: &[u8],
        embed: &dyn Fn(&str) -> Result<String, AssetError>,
    ) -> Result<Self, AssetError> {
        let text = String::from_utf8_lossy(bytes);
        let drawing = Drawing::parse(&text).map_err(|flaw| {
            let what = format!("cannot be drawn: {}", flaw.message);
            if flaw.is_limit {
                AssetError::Limit(what)
            } else {
                AssetError::Unusable(what, flaw.cure)
            }
        })?;
        let (width, height) = drawing.size().ok_or_else(|| {
            AssetError::Unusable("has no size".to_owned(), "give its `<svg>` a `viewBox`")
        })?;
        let svg = drawing.standalone(width, height, embed)?;
        Ok(Self { path: path.to_owned(), key: key(svg.as_bytes()), width, height, svg: Some(svg) })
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

    /// The picture as a `data:` URL.
    pub fn embedded(&self, assets: &Assets) -> Result<String, AssetError> {
        match &self.svg {
            Some(svg) => Ok(format!("data:image/svg+xml;base64,{}", STANDARD.encode(svg))),
            None => data_url(&assets.read(&self.path, MAX_SVG_BYTES)?),
        }
    }
}

/// Checks a picture that an SVG carries inside itself as it would one in a file.
pub fn check_embedded(url: &str) -> Result<(), AssetError> {
    let Some(url) = url.strip_prefix("data:") else { return Ok(()) };
    let pixels = url.split_once(";base64,").filter(|(kind, _)| !kind.contains("svg"));
    let bytes = pixels.and_then(|(_, data)| {
        let data = data.bytes().filter(|byte| !byte.is_ascii_whitespace() && *byte != b'=');
        STANDARD_NO_PAD.decode(data.collect::<Vec<_>>()).ok()
    });
    let refusal = || {
        let what = "holds a picture that is not PNG, JPEG or WebP in base64".to_owned();
        AssetError::Unusable(what, "embed it again; if it is SVG, paste its shapes in")
    };
    measure(&bytes.ok_or_else(refusal)?).map(drop)
}

/// An SVG picture may link to pixels but not to another SVG, so that links cannot go round.
fn linked_pixels(assets: &Assets, folder: &str, href: &str) -> Result<String, AssetError> {
    let path = join(folder, href);
    let embedded = assets.read(&path, MAX_SVG_BYTES).and_then(|bytes| {
        if has_ending(&path, &["svg"]) {
            return Err(AssetError::Unusable("is another SVG".to_owned(), "paste its shapes in"));
        }
        data_url(&bytes)
    });
    embedded.map_err(|fault| AssetError::Within(path, Box::new(fault)))
}

fn data_url(bytes: &[u8]) -> Result<String, AssetError> {
    let (.., format) = measure(bytes)?;
    Ok(format!("data:{};base64,{}", format.to_mime_type(), STANDARD.encode(bytes)))
}

/// A copy or download that stopped half-way is the common damage, and shows without decoding.
fn is_cut_short(bytes: &[u8], format: ImageFormat) -> bool {
    let lacks = |mark: &[u8]| !bytes.windows(mark.len()).rev().any(|window| window == mark);
    let riff_size = || Some(u32::from_le_bytes(*bytes.get(4..)?.first_chunk()?) as usize);
    match format {
        ImageFormat::Png => lacks(b"IEND"),
        ImageFormat::Jpeg => lacks(&[0xff, 0xd9]),
        _ => riff_size().is_some_and(|size| size > bytes.len() - 8),
    }
}

fn measure(bytes: &[u8]) -> Result<(f32, f32, ImageFormat), AssetError> {
    let known = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled);
    let format = known.ok_or_else(|| {
        AssetError::Unusable("is not a PNG, JPEG or WebP picture".to_owned(), SAVE_AGAIN)
    })?;
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.no_limits();
    let damaged = |error| AssetError::Unusable(format!("is damaged: {error}"), SAVE_AGAIN);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let color = decoder.color_type();
    let most = MAX_PIXELS / u64::from(color.bytes_per_pixel() / color.channel_count());
    if u64::from(width) * u64::from(height) > most {
        let most = most / 1_000_000;
        return Err(AssetError::Limit(format!(
            "is {width} x {height}, over {most} million pixels"
        )));
    }
    if is_cut_short(bytes, format) {
        return Err(AssetError::Unusable("is damaged: its end is missing".to_owned(), SAVE_AGAIN));
    }
    let is_turned = matches!(
        decoder.orientation(),
        Ok(Orientation::Rotate90
            | Orientation::Rotate270
            | Orientation::Rotate90FlipH
            | Orientation::Rotate270FlipH)
    );
    let (width, height) = if is_turned { (height, width) } else { (width, height) };
    Ok((width.max(1) as f32, height.max(1) as f32, format))
}
