//! Prepares art for a PDF: only the part that shows, at no more than 300 dpi.

use cardc_layout::Art;
use cardc_syntax::source::Files;
use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;
use krilla::image::Image;

use crate::raster::{DecodedPicture, DrawError, Pixels};

const JPEG_QUALITY: u8 = 90;

/// Art of up to this many pixels costs little without loss, and would show JPEG's blocks.
const SMALL: u32 = 128 * 128;

pub fn prepare(files: &dyn Files, art: &Art) -> Result<Image, DrawError> {
    let picture = DecodedPicture::open(files, &art.path)?;
    let (width, height) = picture.size();
    // Viewers enlarge a picture each in their own way, so it is enlarged here, as for images.
    let side = |area: f32, shown: f32| (area.min(shown.max(1024.0)).round() as u32).max(1);
    let width = side(art.area.width, art.crop.width * width as f32);
    let height = side(art.area.height, art.crop.height * height as f32);
    let Pixels { rgba, opaque } = picture.scaled(art.crop, width, height)?;
    if !opaque || width * height <= SMALL {
        return Ok(Image::from_rgba8(rgba, width, height));
    }
    let rgb: Vec<[u8; 3]> = rgba.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY)
        .encode(rgb.as_flattened(), width, height, ExtendedColorType::Rgb8)
        .map_err(|error| DrawError::Encoding(error.to_string()))?;
    Image::from_jpeg(jpeg.into(), false).map_err(DrawError::Encoding)
}
