//! Tells the images that [`Format::encode`](super::Format::encode) wrote from other programs'.
//! They carry no mark, so this goes by the order and contents of their headers.

/// Whether `file` is a PNG or a JPEG with the headers that cardc writes.
pub fn is_encoded_here(file: &[u8]) -> bool {
    let holds = |parts: &[(usize, &[u8])]| {
        parts.iter().all(|&(at, part)| file.get(at..).is_some_and(|rest| rest.starts_with(part)))
    };
    // 8-bit RGB, a density, an sRGB intent, and then the pixels.
    let png: [(usize, &[u8]); 5] =
        [(0, b"\x89PNG"), (24, &[8, 2, 0, 0, 0]), (37, b"pHYs"), (58, b"sRGB"), (71, b"IDAT")];
    // JFIF 1.2 in dots per inch, and the frame before the quantisation tables.
    let jpeg: [(usize, &[u8]); 3] =
        [(0, b"\xff\xd8\xff\xe0\0\x10JFIF\0\x01\x02\x01"), (20, b"\xff\xc0"), (39, b"\xff\xdb")];
    holds(&png) || holds(&jpeg)
}

/// Whether `old` is an earlier drawing of `new`. Every lossless WebP has the same headers, so it
/// must also be of the same size in pixels.
pub fn is_image_like(old: &[u8], new: &[u8]) -> bool {
    let is_same_webp = old.get(8..16) == Some(b"WEBPVP8L") && old.get(20..25) == new.get(20..25);
    is_encoded_here(old) || is_same_webp
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use image::{ImageFormat, RgbImage};

    use super::*;
    use crate::raster::{Canvas, Format};

    #[test]
    fn only_images_that_were_encoded_here_are_recognised() {
        let pairs = [
            (Format::Png, ImageFormat::Png),
            (Format::Jpeg, ImageFormat::Jpeg),
            (Format::Webp, ImageFormat::WebP),
        ];
        for (format, same) in pairs {
            let [old, new] = [0, 200].map(|grey| {
                format.encode(&Canvas { width: 4, height: 4, rgb: vec![grey; 48] }, 300.0).unwrap()
            });
            let mut other = Cursor::new(Vec::new());
            RgbImage::new(5, 4).write_to(&mut other, same).unwrap();
            assert!(is_image_like(&old, &new), "{format:?}");
            assert!(!is_image_like(other.get_ref(), &new), "{format:?}");
        }
    }
}
