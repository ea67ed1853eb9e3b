//! Faces and pictures made by hand, for the tests of both raster and print.

use std::io::Cursor;

use cardc_layout::{Art, Face, Key, Layer, Rect, Vector};
use image::{DynamicImage, ImageFormat, Rgb, RgbImage};
use sha2::{Digest, Sha256};

pub const RED: [u8; 3] = [255, 0, 0];
pub const BLUE: [u8; 3] = [0, 0, 255];
pub const WHITE: [u8; 3] = [255; 3];

pub fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect { x, y, width, height }
}

fn key(text: &str) -> Key {
    Sha256::digest(text)[..16].try_into().unwrap()
}

pub fn face(layers: Vec<Layer>) -> Face {
    Face { width: 100.0, height: 140.0, layers }
}

/// A document of 10 x 10 units that holds `body`.
pub fn vector(body: &str, area: Rect) -> Layer {
    let svg =
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{body}</svg>"#);
    Layer::Vector(Vector { path: Some("a.svg".to_owned()), ..Vector::new(svg, area) })
}

pub fn filled(color: &str, area: Rect) -> Layer {
    vector(&format!(r#"<rect width="10" height="10" fill="{color}"/>"#), area)
}

pub fn art(path: &str, area: Rect) -> Art {
    Art { key: key(path), path: path.to_owned(), crop: rect(0.0, 0.0, 1.0, 1.0), area, radius: 0.0 }
}

/// Red on the left and blue on the right.
pub fn halves() -> RgbImage {
    RgbImage::from_fn(32, 16, |x, _| Rgb(if x < 16 { RED } else { BLUE }))
}

pub fn file(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[track_caller]
pub fn assert_near(found: [u8; 3], expected: [u8; 3]) {
    let near = found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 4);
    assert!(near, "{found:?} is not {expected:?}");
}
