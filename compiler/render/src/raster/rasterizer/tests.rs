use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};

use base64::Engine;
use cardc_layout::Rect;
use cardc_syntax::source::Memory;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{ImageBuffer, ImageEncoder, ImageFormat, Luma, Rgb, RgbImage, Rgba, RgbaImage};
use rayon::prelude::*;

use super::*;
use crate::raster::Preset;
use crate::raster::fixture::*;

const WINDOW: Rect = Rect { x: 10.0, y: 10.0, width: 80.0, height: 40.0 };

fn paint(layers: Vec<Layer>, picture: Vec<u8>) -> Result<Canvas, DrawError> {
    let files = Memory::from_iter([("art", picture)]);
    Rasterizer::new(&files).paint(&face(layers), View::trimmed(1.0))
}

fn paint_art(picture: Vec<u8>) -> Canvas {
    paint(vec![filled("blue", WINDOW), Layer::Art(art("art", WINDOW))], picture).unwrap()
}

#[test]
fn layers_stack_in_order_and_blend() {
    let veil = vector(r#"<rect width="5" height="10" fill="red" opacity=".5"/>"#, WINDOW);
    let canvas = paint(vec![filled("blue", WINDOW), veil], Vec::new()).unwrap();
    assert_near(canvas.pixel(10, 10), [128, 0, 127]);
    assert_eq!(
        [canvas.pixel(9, 10), canvas.pixel(89, 49), canvas.pixel(90, 49)],
        [WHITE, BLUE, WHITE]
    );
}

#[test]
fn a_vector_layer_is_clipped_to_its_area_and_keeps_its_strokes_and_filters() {
    let body = r#"<filter id="f" x="-2" width="5"><feOffset dx="3"/></filter>
        <g transform="translate(1)"><rect width="2" height="4" fill="red" filter="url(#f)"/></g>
        <path d="M-5 8H15" stroke="blue" stroke-width="2"/>"#;
    let canvas = paint(vec![vector(body, WINDOW)], Vec::new()).unwrap();
    assert_eq!(
        [canvas.pixel(50, 15), canvas.pixel(50, 45), canvas.pixel(5, 42)],
        [RED, BLUE, WHITE]
    );
}

#[test]
fn one_icon_is_drawn_at_each_of_its_places_and_sizes() {
    let areas = [rect(0.0, 0.0, 8.0, 8.0), rect(20.0, 0.0, 8.0, 8.0), rect(-4.0, 20.0, 16.0, 16.0)];
    let canvas = paint(areas.map(|area| filled("red", area)).into(), Vec::new()).unwrap();
    let red = canvas.rgb.chunks(3).filter(|pixel| *pixel == RED).count();
    assert_eq!(red, 8 * 8 + 8 * 8 + 12 * 16);
}

#[test]
fn bleed_is_drawn_to_the_last_pixel_of_any_size() {
    let (width, height) = (82.7, 141.3);
    let ground = filled("red", rect(-37.5, -37.5, width + 75.0, height + 75.0));
    let face = Face { width, height, layers: vec![ground] };
    for preset in [Preset::Print, Preset::Web, Preset::Tgc, Preset::Mpc] {
        let canvas = Rasterizer::new(&Memory::default()).paint(&face, preset.view()).unwrap();
        assert!(canvas.rgb.chunks(3).all(|pixel| pixel == RED), "{preset:?}");
    }
}

#[test]
fn absurd_areas_are_drawn_as_far_as_they_show() {
    let areas =
        [rect(-1e9, -1e9, 2e9, 2e9), rect(f32::NAN, 0.0, 5.0, 5.0), rect(9.0, 9.0, -5.0, 0.0)];
    let layers = areas.map(|area| [filled("red", area), Layer::Art(art("art", area))]);
    let canvas =
        paint(layers.concat(), file(RgbImage::from_pixel(2, 2, Rgb(BLUE)), ImageFormat::Png));
    assert_eq!(canvas.unwrap().pixel(50, 50), BLUE);
}

#[test]
fn art_is_cropped_and_its_corners_rounded() {
    let right = Art { crop: rect(0.6, 0.0, 0.4, 1.0), radius: 10.0, ..art("art", WINDOW) };
    let canvas = paint(vec![Layer::Art(right)], file(halves(), ImageFormat::WebP)).unwrap();
    assert_eq!(
        [canvas.pixel(10, 30), canvas.pixel(10, 10), canvas.pixel(89, 49)],
        [BLUE, WHITE, WHITE]
    );
}

#[test]
fn art_that_leaves_the_image_keeps_its_place() {
    let layers = vec![Layer::Art(art("art", rect(-60.0, 0.0, 160.0, 40.0)))];
    let canvas = paint(layers, file(halves(), ImageFormat::Png)).unwrap();
    assert_eq!([canvas.pixel(10, 20), canvas.pixel(30, 20)], [RED, BLUE]);
}

#[test]
fn a_jpeg_is_turned_by_its_exif_tag() {
    let turn_right = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, 100);
    encoder.set_exif_metadata(turn_right.to_vec()).unwrap();
    encoder.encode_image(&halves()).unwrap();
    let canvas = paint_art(bytes);
    assert_near(canvas.pixel(80, 15), RED);
    assert_near(canvas.pixel(20, 45), BLUE);
}

#[test]
fn grey_deep_palette_and_transparent_pngs_are_right() {
    let grey = file(ImageBuffer::from_pixel(4, 4, Luma([90u8])), ImageFormat::Png);
    let deep = file(ImageBuffer::from_pixel(4, 4, Rgb([0u16, 0x8080, 0xffff])), ImageFormat::Png);
    let clear = file(RgbaImage::from_pixel(4, 4, Rgba([255, 0, 0, 128])), ImageFormat::Png);
    let mut palette = Vec::new();
    let mut encoder = png::Encoder::new(&mut palette, 1, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(vec![0, 0, 0, 10, 200, 30]);
    encoder.write_header().unwrap().write_image_data(&[1]).unwrap();

    assert_near(paint_art(grey).pixel(50, 30), [90, 90, 90]);
    assert_near(paint_art(deep).pixel(50, 30), [0, 128, 255]);
    assert_near(paint_art(clear).pixel(50, 30), [128, 0, 127]);
    assert_near(paint_art(palette).pixel(50, 30), [10, 200, 30]);
}

#[test]
fn art_in_a_wider_colour_space_is_converted() {
    let mut bytes = Vec::new();
    let mut encoder = PngEncoder::new(&mut bytes);
    encoder.set_icc_profile(moxcms::ColorProfile::new_display_p3().encode().unwrap()).unwrap();
    // Pure sRGB red, in Display P3's coordinates.
    encoder.write_image(&[234, 51, 35], 1, 1, image::ExtendedColorType::Rgb8).unwrap();
    assert_near(paint_art(bytes).pixel(50, 30), RED);
}

#[test]
fn damaged_art_is_a_fault_that_names_the_file() {
    let cut_short = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP].map(|format| {
        let whole = file(halves(), format);
        whole[..whole.len() - 20].to_vec()
    });
    for bytes in cut_short.into_iter().chain([b"not a picture".to_vec(), Vec::new()]) {
        let error = paint(vec![Layer::Art(art("art", WINDOW))], bytes).unwrap_err();
        assert!(error.to_string().starts_with("the picture `art` cannot be read: "), "{error}");
    }
}

#[test]
fn svg_that_would_abort_hang_or_vanish_is_a_fault_that_names_the_file() {
    let filtered = |primitive| {
        format!(
            "<filter id='f'>{primitive}</filter><rect width='90' height='90' filter='url(#f)'/>"
        )
    };
    let tile = "<pattern id='p' width='1e4' height='1e4' patternUnits='userSpaceOnUse'><circle r='1'/></pattern>";
    let png =
        base64::engine::general_purpose::STANDARD.encode(&file(halves(), ImageFormat::Png)[..60]);
    for (body, words) in [
        ("<rect x=1/>".to_owned(), "cannot be used"),
        ("<g transform='scale(1e20)'><circle r='1'/></g>".to_owned(), "transform"),
        (filtered("<feMorphology radius='50'/>"), "feMorphology"),
        (filtered("<feTurbulence numOctaves='200'/>"), "feTurbulence"),
        (format!("{tile}<circle r='5' fill='url(#p)'/>"), "pattern"),
        (
            format!(
                "{tile}<mask id='m'><circle r='5' fill='url(#p)'/></mask><circle r='5' mask='url(#m)'/>"
            ),
            "pattern",
        ),
        (
            format!("<image width='9' height='9' href='data:image/png;base64,{png}'/>"),
            "damaged picture",
        ),
    ] {
        let error = paint(vec![vector(&body, WINDOW)], Vec::new()).unwrap_err().to_string();
        assert!(error.starts_with("`a.svg` ") && error.contains(words), "{error}");
    }
}

#[test]
fn svg_cannot_read_files() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("outside.png");
    std::fs::write(&path, file(halves(), ImageFormat::Png)).unwrap();
    let body = format!(r#"<image href="{}" width="10" height="10"/>"#, path.display());
    assert_eq!(paint(vec![vector(&body, WINDOW)], Vec::new()).unwrap(), Canvas::new(100, 140));
}

struct Counted(Vec<u8>, AtomicUsize);

impl Files for Counted {
    fn list(&self, _: &str, _: &dyn Fn(&str) -> bool) -> io::Result<Vec<String>> {
        Ok(Vec::new())
    }

    fn read(&self, _: &str, _: u64) -> io::Result<Vec<u8>> {
        self.1.fetch_add(1, Ordering::Relaxed);
        Ok(self.0.clone())
    }

    fn is_inside(&self, _: &str, _: &str) -> bool {
        true
    }
}

#[test]
fn shared_art_is_decoded_once_for_all_threads() {
    let files = Counted(file(halves(), ImageFormat::Png), AtomicUsize::new(0));
    let (rasterizer, face) = (Rasterizer::new(&files), face(vec![Layer::Art(art("art", WINDOW))]));
    let paint = |_| rasterizer.paint(&face, View::trimmed(1.0)).unwrap();
    let canvases: Vec<Canvas> = (0..16).into_par_iter().map(paint).collect();
    assert!(canvases.iter().all(|canvas| canvas.pixel(20, 20) == RED));
    assert_eq!(files.1.load(Ordering::Relaxed), 1);
}
