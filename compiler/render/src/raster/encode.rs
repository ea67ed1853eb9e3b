//! Turns a canvas into the bytes of an image file.

use image::ExtendedColorType;
use image::codecs::jpeg::{JpegEncoder, PixelDensity};
use image::codecs::webp::WebPEncoder;

use super::{Canvas, DrawError};

/// High enough that small text and art show no blocks in print.
const JPEG_QUALITY: u8 = 92;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, clap::ValueEnum)]
pub enum Format {
    #[default]
    Png,
    /// Lossless
    Webp,
    #[value(alias = "jpg")]
    Jpeg,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Webp => "webp",
            Self::Jpeg => "jpg",
        }
    }

    pub fn encode(self, canvas: &Canvas, dpi: f32) -> Result<Vec<u8>, DrawError> {
        let Canvas { width, height, rgb } = canvas;
        let mut file = Vec::with_capacity(rgb.len() / 8);
        let written = match self {
            Self::Png => png(canvas, dpi, &mut file).map_err(|error| error.to_string()),
            Self::Webp => WebPEncoder::new_lossless(&mut file)
                .encode(rgb, *width, *height, ExtendedColorType::Rgb8)
                .map_err(|error| error.to_string()),
            Self::Jpeg => {
                let mut encoder = JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY);
                encoder.set_pixel_density(PixelDensity::dpi(dpi.round() as u16));
                let encoded = encoder.encode(rgb, *width, *height, ExtendedColorType::Rgb8);
                encoded.map_err(|error| error.to_string())
            }
        };
        written.map(|()| file).map_err(DrawError::Encoding)
    }
}

fn png(canvas: &Canvas, dpi: f32, file: &mut Vec<u8>) -> Result<(), png::EncodingError> {
    let per_metre = (dpi / 0.0254).round() as u32;
    let density = png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit: png::Unit::Meter };
    let mut encoder = png::Encoder::new(file, canvas.width, canvas.height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    encoder.set_pixel_dims(Some(density));
    encoder.set_deflate_compression(png::DeflateCompression::FdeflateUltraFast);
    encoder.set_filter(png::Filter::Paeth);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&canvas.rgb)?;
    writer.finish()
}
