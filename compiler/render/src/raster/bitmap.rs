//! A layer or glyph, rasterised once and kept in the form that is quickest to lay on a canvas.
//!
//! Most of a layer is either empty or opaque. A bitmap leaves out the first and copies the
//! second, and blends only what remains.

use resvg::tiny_skia::Pixmap;

use super::Canvas;
use super::view::Edges;

/// Pixels are sorted into empty, opaque and mixed this many at a time.
const BLOCK: usize = 16;

#[derive(Debug, Default)]
pub struct SparseBitmap {
    runs: Vec<PixelRun>,
    /// Each run's pixels in turn: RGB if it is opaque, and otherwise premultiplied RGBA.
    bytes: Vec<u8>,
}

#[derive(Debug)]
struct PixelRun {
    x: i32,
    y: i32,
    length: usize,
    opaque: bool,
}

impl PixelRun {
    fn depth(&self) -> usize {
        if self.opaque { 3 } else { 4 }
    }
}

impl SparseBitmap {
    /// `pixmap`, with its top left corner at (`left`, `top`) from the bitmap's origin.
    pub fn new(pixmap: &Pixmap, left: i32, top: i32) -> Self {
        let bytes = Vec::with_capacity(pixmap.pixels().len() * 3);
        let mut bitmap = Self { runs: Vec::new(), bytes };
        for (row, y) in pixmap.data().chunks_exact(pixmap.width() as usize * 4).zip(top..) {
            for (block, x) in row.chunks(BLOCK * 4).zip((left..).step_by(BLOCK)) {
                if block != &[0; BLOCK * 4][..block.len()] {
                    bitmap.push(block.as_chunks().0, x, y);
                }
            }
        }
        bitmap.runs.shrink_to_fit();
        bitmap.bytes.shrink_to_fit();
        bitmap
    }

    /// From the RGBA of every pixel of `area`, which all are opaque, as most art's are.
    pub fn opaque(rgba: &[u8], area: Edges) -> Self {
        let (x, length) = (area.left, area.width() as usize);
        let runs = (area.top..area.bottom).map(|y| PixelRun { x, y, length, opaque: true });
        let rgb: Vec<_> = rgba.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
        Self { runs: runs.collect(), bytes: rgb.into_flattened() }
    }

    fn push(&mut self, pixels: &[[u8; 4]], x: i32, y: i32) {
        // A thin upright line fills little of its block.
        let is_visible = |pixel: &[u8; 4]| *pixel != [0; 4];
        let start = pixels.iter().position(is_visible).unwrap_or(0);
        let end = pixels.iter().rposition(is_visible).map_or(start, |last| last + 1);
        let (pixels, x) = (&pixels[start..end], x + start as i32);
        let mut rgb = [[0; 3]; BLOCK];
        let mut alpha = 255;
        for (&[r, g, b, a], packed) in pixels.iter().zip(&mut rgb) {
            *packed = [r, g, b];
            alpha &= a;
        }
        let (opaque, length) = (alpha == 255, pixels.len());
        let bytes = if opaque { rgb[..length].as_flattened() } else { pixels.as_flattened() };
        self.bytes.extend_from_slice(bytes);
        match self.runs.last_mut() {
            Some(last) if (last.x + last.length as i32, last.y, last.opaque) == (x, y, opaque) => {
                last.length += length;
            }
            _ => self.runs.push(PixelRun { x, y, length, opaque }),
        }
    }

    /// Roughly how many bytes it holds.
    pub fn weight(&self) -> u64 {
        (size_of::<Self>() + size_of_val(self.runs.as_slice()) + self.bytes.len()) as u64
    }

    /// Lays the bitmap over `canvas`, with its origin at (`x`, `y`).
    pub fn draw(&self, canvas: &mut Canvas, x: i32, y: i32) {
        let mut rest = self.bytes.as_slice();
        for run in &self.runs {
            let bytes;
            (bytes, rest) = rest.split_at(run.length * run.depth());
            let (start, row) = (x + run.x, y + run.y);
            let (left, right) =
                (start.max(0), (start + run.length as i32).min(canvas.width as i32));
            if left >= right || row < 0 || row >= canvas.height as i32 {
                continue;
            }
            let length = (right - left) as usize;
            let over = &bytes[(left - start) as usize * run.depth()..][..length * run.depth()];
            let under = canvas.run_mut(left as usize, row as usize, length);
            if run.opaque { under.copy_from_slice(over) } else { blend(under, over) }
        }
    }
}

fn blend(under: &mut [u8], over: &[u8]) {
    for (under, &[r, g, b, a]) in under.as_chunks_mut().0.iter_mut().zip(over.as_chunks().0) {
        let through = u16::from(255 - a);
        let mix = |over: u8, under: u8| {
            over.saturating_add(((u16::from(under) * through + 127) / 255) as u8)
        };
        let [under_r, under_g, under_b] = *under;
        *under = [mix(r, under_r), mix(g, under_g), mix(b, under_b)];
    }
}
