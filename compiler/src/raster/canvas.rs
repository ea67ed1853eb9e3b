//! An opaque image that sprites and other images are laid on.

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

    #[cfg(test)]
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        self.rgb.as_chunks().0[(y * self.width + x) as usize]
    }
}
