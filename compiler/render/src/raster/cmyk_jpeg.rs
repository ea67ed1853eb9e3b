//! Reads a JPEG that was saved for a press, through the profile that it carries.

use std::error::Error;

use image::RgbImage;
use moxcms::{ColorProfile, Layout, TransformOptions};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

/// The caller has checked its size against the limits.
pub fn decode(
    bytes: &[u8],
    (width, height): (u32, u32),
    profile: &ColorProfile,
) -> Result<RgbImage, Box<dyn Error>> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::CMYK);
    let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut inks = JpegDecoder::new_with_options(ZCursor::new(bytes), options).decode()?;
    // A JPEG holds each ink inverted.
    inks.iter_mut().for_each(|ink| *ink = !*ink);
    let (srgb, mut image) = (ColorProfile::new_srgb(), RgbImage::new(width, height));
    let transform = profile.create_transform_8bit(
        Layout::Rgba,
        &srgb,
        Layout::Rgb,
        TransformOptions::default(),
    )?;
    transform.transform(&inks, &mut image)?;
    Ok(image)
}
