//! Decodes art and scales it. Images and PDFs both take their pixels from here, so they agree.

use std::error::Error;
use std::io::Cursor;
use std::sync::{Mutex, MutexGuard, PoisonError};

use cardc_layout::{Art, Rect};
use cardc_syntax::source::Files;
use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{FilterType, PixelType, ResizeAlg, ResizeOptions, Resizer};
use image::codecs::jpeg::{JpegDecoder, JpegEncoder};
use image::codecs::png::{self, CompressionType, PngEncoder};
use image::metadata::Orientation;
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageReader, Limits, RgbaImage,
};
use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};
use resvg::tiny_skia::{
    self, BlendMode, FillRule, IntSize, Paint, Path, PathBuilder, Pixmap, Transform,
};

use super::bitmap::SparseBitmap;
use super::view::Edges;
use super::{DrawError, cmyk_jpeg};

/// The most bytes that a picture may take, as a file and once decoded.
const MOST_BYTES: u64 = 256 << 20;

const JPEG_QUALITY: u8 = 90;

/// Pictures of more pixels than this are open one at a time, so that more cores need no more memory.
const LARGE_PIXELS: u64 = 12_000_000;
static LARGE: Mutex<()> = Mutex::new(());

/// Held for as long as a large picture is.
type LargeGuard = Option<MutexGuard<'static, ()>>;

/// A whole picture, upright.
struct DecodedPicture<'a> {
    path: &'a str,
    rgba: RgbaImage,
    has_alpha: bool,
    profile: Option<ColorProfile>,
    _guard: LargeGuard,
}

/// sRGB, with straight alpha.
pub struct Pixels {
    pub rgba: Vec<u8>,
    pub opaque: bool,
    pub width: u32,
    pub height: u32,
}

impl Pixels {
    /// The part of the art that shows, at `zoom` pixels to the card coordinate.
    pub fn of(files: &dyn Files, art: &Art, zoom: f32) -> Result<Self, DrawError> {
        let picture = DecodedPicture::open(files, &art.path)?;
        let (width, height) = picture.rgba.dimensions();
        // Viewers enlarge a picture each in their own way, so it is enlarged here.
        let side =
            |area: f32, shown: f32| ((area * zoom).min(shown.max(1024.0)).round() as u32).max(1);
        let width = side(art.area.width, art.crop.width * width as f32);
        picture.scaled(art.crop, width, side(art.area.height, art.crop.height * height as f32))
    }

    /// `None` if it has transparency, or is so small that JPEG's blocks would show.
    pub fn jpeg(&self) -> Option<Vec<u8>> {
        (self.opaque && self.width * self.height > 128 * 128).then_some(())?;
        let rgb: Vec<[u8; 3]> =
            self.rgba.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
        let mut jpeg = Vec::new();
        let mut encoder = JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY);
        encoder
            .encode(rgb.as_flattened(), self.width, self.height, ExtendedColorType::Rgb8)
            .ok()?;
        Some(jpeg)
    }

    pub(super) fn png(&self) -> Result<Vec<u8>, DrawError> {
        let mut png = Vec::new();
        let encoder = PngEncoder::new_with_quality(
            &mut png,
            CompressionType::Uncompressed,
            png::FilterType::NoFilter,
        );
        let written =
            encoder.write_image(&self.rgba, self.width, self.height, ExtendedColorType::Rgba8);
        written.map(|()| png).map_err(|error| DrawError::Encoding(error.to_string()))
    }

    /// A JPEG inside an SVG, if it is in CMYK, whose profile the SVG renderers would ignore.
    pub(super) fn of_press_jpeg(bytes: &[u8]) -> Option<Self> {
        let profile = JpegDecoder::new(Cursor::new(bytes)).ok()?.icc_profile().ok()??;
        ColorProfile::new_from_slice(&profile)
            .ok()
            .filter(|it| it.color_space == DataColorSpace::Cmyk)?;
        let image = decode(bytes).ok()?.0.into_rgba8();
        Some(Self {
            width: image.width(),
            height: image.height(),
            rgba: image.into_raw(),
            opaque: true,
        })
    }
}

impl<'a> DecodedPicture<'a> {
    fn open(files: &dyn Files, path: &'a str) -> Result<Self, DrawError> {
        let bytes = files.read(path, MOST_BYTES).map_err(|error| unreadable(path, &error))?;
        let (image, profile, _guard) = decode(&bytes).map_err(|error| unreadable(path, &*error))?;
        Ok(Self {
            path,
            has_alpha: image.color().has_alpha(),
            rgba: image.into_rgba8(),
            profile,
            _guard,
        })
    }

    /// The part `crop`, given in shares of the picture, scaled to `width` x `height`.
    fn scaled(&self, crop: Rect, width: u32, height: u32) -> Result<Pixels, DrawError> {
        let rgba =
            self.resize(crop, width, height).map_err(|error| unreadable(self.path, &*error))?;
        let rgba = self.in_srgb(&rgba).unwrap_or(rgba);
        let opaque = !self.has_alpha || rgba.as_chunks::<4>().0.iter().all(|pixel| pixel[3] == 255);
        Ok(Pixels { rgba, opaque, width, height })
    }

    fn resize(&self, crop: Rect, width: u32, height: u32) -> Result<Vec<u8>, Box<dyn Error>> {
        let (whole_width, whole_height) = self.rgba.dimensions();
        let (left, crop_width) = stretch(crop.x, crop.width, whole_width);
        let (top, crop_height) = stretch(crop.y, crop.height, whole_height);
        let options = ResizeOptions::new()
            .resize_alg(ResizeAlg::Convolution(FilterType::CatmullRom))
            .crop(left, top, crop_width, crop_height)
            .use_alpha(self.has_alpha);
        let whole = ImageRef::new(whole_width, whole_height, &self.rgba, PixelType::U8x4)?;
        let mut scaled = Image::new(width, height, PixelType::U8x4);
        Resizer::new().resize(&whole, &mut scaled, &options)?;
        Ok(scaled.into_vec())
    }

    /// Painting programs often save in a wider space, such as Display P3, which looks dull as sRGB.
    fn in_srgb(&self, rgba: &[u8]) -> Option<Vec<u8>> {
        let profile = self.profile.as_ref().filter(|it| it.color_space == DataColorSpace::Rgb)?;
        let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
        let transform = profile.create_transform_8bit(Layout::Rgba, &srgb, Layout::Rgba, options);
        let mut converted = vec![0; rgba.len()];
        transform.ok()?.transform(rgba, &mut converted).ok()?;
        Some(converted)
    }
}

/// The picture, upright, and its colour profile.
pub(super) fn decode(
    bytes: &[u8],
) -> Result<(DynamicImage, Option<ColorProfile>, LargeGuard), Box<dyn Error>> {
    if is_cut_short_jpeg(bytes) {
        return Err("the file ends before the picture does".into());
    }
    let mut decoder = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
    let (width, height) = decoder.dimensions();
    let mut limits = Limits::default();
    limits.max_alloc = Some(MOST_BYTES);
    let pixels = u64::from(width) * u64::from(height);
    limits.reserve(pixels * 4)?;
    let guard =
        (pixels > LARGE_PIXELS).then(|| LARGE.lock().unwrap_or_else(PoisonError::into_inner));

    // Viewers show a picture whose metadata is damaged, so it is no reason to refuse one.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let profile = decoder.icc_profile().ok().flatten();
    let profile = profile.and_then(|bytes| ColorProfile::new_from_slice(&bytes).ok());
    let of_press = profile.as_ref().filter(|it| it.color_space == DataColorSpace::Cmyk);
    let mut image = match of_press.and_then(|it| cmyk_jpeg::decode(bytes, (width, height), it).ok())
    {
        Some(image) => image.into(),
        None => DynamicImage::from_decoder(decoder)?,
    };
    image.apply_orientation(orientation);
    Ok((image, profile, guard))
}

/// The decoder fills the rest of such a picture with grey, and says nothing.
fn is_cut_short_jpeg(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    let Some(mut rest) = bytes.strip_prefix(&[0xff, 0xd8]) else { return false };
    // The segments before the scan may hold a whole thumbnail, with an end marker of its own.
    while let &[0xff, marker @ ..=0xfe, high, low, ..] = rest
        && marker != START_OF_SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.windows(2).rev().any(|pair| pair == [0xff, 0xd9])
}

fn unreadable(path: &str, error: &dyn Error) -> DrawError {
    DrawError::Picture { path: path.to_owned(), reason: error.to_string().trim().to_owned() }
}

/// A start and a length in shares as pixels of `whole`, kept inside it despite rounding.
fn stretch(start: f32, length: f32, whole: u32) -> (f64, f64) {
    // Multiples of a power of two add up exactly, which the resizer's check of the crop needs.
    const GRAIN: f64 = 1.0 / 256.0;
    let whole = f64::from(whole);
    let pixels = |share: f32| (f64::from(share) * whole / GRAIN).round() * GRAIN;
    let from = pixels(start).min(whole - GRAIN).max(0.0);
    (from, pixels(length).min(whole - from).max(GRAIN))
}

/// The art stretched over the pixels of `area`, as far as it shows in `window`.
pub(super) fn rasterise(
    files: &dyn Files,
    art: &Art,
    radius: f32,
    area: Edges,
    window: Edges,
) -> Result<SparseBitmap, DrawError> {
    let across = art.crop.width / area.width() as f32;
    let down = art.crop.height / area.height() as f32;
    let shown = Rect {
        x: art.crop.x + (window.left - area.left) as f32 * across,
        y: art.crop.y + (window.top - area.top) as f32 * down,
        width: window.width() as f32 * across,
        height: window.height() as f32 * down,
    };
    let pixels =
        DecodedPicture::open(files, &art.path)?.scaled(shown, window.width(), window.height())?;
    if pixels.opaque && radius <= 0.0 {
        return Ok(SparseBitmap::opaque(&pixels.rgba, window));
    }
    let bitmap = premultiplied(pixels, window).map(|mut pixmap| {
        if let Some(corners) = corners(area.from(window.left, window.top), radius) {
            let eraser = Paint { blend_mode: BlendMode::DestinationOut, ..Paint::default() };
            pixmap.fill_path(&corners, &eraser, FillRule::EvenOdd, Transform::identity(), None);
        }
        SparseBitmap::new(&pixmap, window.left, window.top)
    });
    Ok(bitmap.unwrap_or_default())
}

fn premultiplied(mut pixels: Pixels, size: Edges) -> Option<Pixmap> {
    if !pixels.opaque {
        for pixel in pixels.rgba.as_chunks_mut().0 {
            let [r, g, b, a] = *pixel;
            let color = tiny_skia::ColorU8::from_rgba(r, g, b, a).premultiply();
            *pixel = [color.red(), color.green(), color.blue(), a];
        }
    }
    Pixmap::from_vec(pixels.rgba, IntSize::from_wh(size.width(), size.height())?)
}

/// What rounding by `radius` cuts off `area`.
fn corners(area: Edges, radius: f32) -> Option<Path> {
    let (x, y) = (area.left as f32, area.top as f32);
    let area = Rect { x, y, width: area.width() as f32, height: area.height() as f32 };
    let mut path = PathBuilder::new();
    path.push_rect(tiny_skia::Rect::from_xywh(x, y, area.width, area.height)?);
    path.push_path(&rounded(area, radius)?);
    path.finish().filter(|_| radius > 0.0)
}

/// The outline of a window for art.
pub fn rounded(area: Rect, radius: f32) -> Option<Path> {
    let r = radius.min(area.width / 2.0).min(area.height / 2.0).max(0.0);
    // How far a quarter circle's control points lie from the corner.
    let k = r * 0.447_715;
    let (left, top, right, bottom) = (area.x, area.y, area.x + area.width, area.y + area.height);
    let mut path = PathBuilder::new();
    path.move_to(left, top + r);
    path.cubic_to(left, top + k, left + k, top, left + r, top);
    path.line_to(right - r, top);
    path.cubic_to(right - k, top, right, top + k, right, top + r);
    path.line_to(right, bottom - r);
    path.cubic_to(right, bottom - k, right - k, bottom, right - r, bottom);
    path.line_to(left + r, bottom);
    path.cubic_to(left + k, bottom, left, bottom - k, left, bottom - r);
    path.close();
    path.finish()
}
