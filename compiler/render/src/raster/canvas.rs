//! An opaque image that bitmaps and other images are laid on.

use image::RgbImage;

/// sRGB, three bytes a pixel: the order that PNG and JPEG take, so encoding copies nothing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Canvas {
    pub width: u32,
    pub height: u32,
    pub rgb: Vec<u8>,
}

impl Canvas {
    /// Blank paper.
    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, rgb: vec![255; width as usize * height as usize * 3] }
    }

    /// The bytes of `length` pixels from (`x`, `y`) rightwards, which must lie inside.
    pub(super) fn run_mut(&mut self, x: usize, y: usize, length: usize) -> &mut [u8] {
        let start = (y * self.width as usize + x) * 3;
        &mut self.rgb[start..start + length * 3]
    }

    /// Copies `image` to (`x`, `y`), and repeats its edges for `padding` pixels round it.
    /// All of that must lie inside.
    pub(super) fn paste(&mut self, image: &Self, x: u32, y: u32, padding: u32) {
        let [x, y, padding, width, height] =
            [x, y, padding, image.width, image.height].map(|n| n as usize);
        for row in 0..height + 2 * padding {
            let source = row.saturating_sub(padding).min(height - 1) * width;
            let from = &image.rgb.as_chunks::<3>().0[source..source + width];
            let to =
                self.run_mut(x - padding, y - padding + row, width + 2 * padding).as_chunks_mut().0;
            to[..padding].fill(from[0]);
            to[padding..padding + width].copy_from_slice(from);
            to[padding + width..].fill(from[width - 1]);
        }
    }

    pub(super) fn turned(self, turn: fn(&RgbImage) -> RgbImage) -> Self {
        let turned =
            turn(&RgbImage::from_raw(self.width, self.height, self.rgb).unwrap_or_default());
        Self { width: turned.width(), height: turned.height(), rgb: turned.into_raw() }
    }

    #[cfg(test)]
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        self.rgb.as_chunks().0[(y * self.width + x) as usize]
    }
}
