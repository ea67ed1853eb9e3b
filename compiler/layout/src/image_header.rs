//! Reads the size and format of a PNG, JPEG or WebP file, and refuses one that cannot be drawn.

use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};
use image::metadata::Orientation;
use image::{ImageDecoder, ImageFormat, ImageReader};

use crate::asset_error::AssetError;

/// Of 8 bits a channel. Deeper pixels count for as much more as they take in memory.
const MAX_PIXELS: u64 = 50_000_000;

const SAVE_AGAIN: &str = "save it again as PNG, JPEG, WebP or SVG";

/// The bytes of a picture that an SVG carries inside itself, from what follows `data:`.
pub fn embedded_bytes(url: &str) -> Result<Vec<u8>, AssetError> {
    let pixels = url.split_once(";base64,").filter(|(kind, _)| !kind.contains("svg"));
    let bytes = pixels.and_then(|(_, data)| {
        let data = data.bytes().filter(|byte| !byte.is_ascii_whitespace() && *byte != b'=');
        STANDARD_NO_PAD.decode(data.collect::<Vec<_>>()).ok()
    });
    let refusal = || {
        let what = "holds a picture that is not PNG, JPEG or WebP in base64".to_owned();
        AssetError::Unusable(what, "embed it again; if it is SVG, paste its shapes in")
    };
    bytes.ok_or_else(refusal)
}

pub fn data_url(bytes: &[u8]) -> Result<String, AssetError> {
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

/// The width and height in pixels, once upright, and the format.
pub fn measure(bytes: &[u8]) -> Result<(f32, f32, ImageFormat), AssetError> {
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
