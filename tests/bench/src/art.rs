//! Pictures that compress as paintings do: broad washes, finer strokes and a little grain.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use crate::Outcome;

const WIDTH: usize = 1024;
const HEIGHT: usize = 768;

/// The side of each octave's cells in pixels, and how far it moves a channel.
const OCTAVES: [(usize, f32); 5] = [(256, 120.0), (64, 60.0), (16, 28.0), (4, 12.0), (1, 3.0)];

/// A square of noise that wraps round. Each picture takes its channels from other parts of it.
pub struct Texture(Vec<f32>);

/// A well-mixed number for each seed (SplitMix64).
pub fn scatter(seed: usize) -> usize {
    let mut n = (seed as u64).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    n = (n ^ (n >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    n = (n ^ (n >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    ((n ^ (n >> 31)) >> 33) as usize
}

impl Texture {
    pub fn new() -> Self {
        let height = |at: usize| {
            OCTAVES.iter().map(|&(cell, reach)| reach * noise(at % WIDTH, at / WIDTH, cell)).sum()
        };
        Self((0..WIDTH * WIDTH).map(height).collect())
    }

    pub fn paint(&self, seed: usize, path: &Path) -> Outcome {
        let [light, red, green, blue] = [0, 1, 2, 3].map(|part| scatter(seed * 4 + part));
        let sample = |start: usize, at: usize| self.0[(start + at) % (WIDTH * WIDTH)];
        let pixels = (0..WIDTH * HEIGHT).flat_map(|at| {
            [red, green, blue].map(|hue| (0.7 * sample(light, at) + 0.35 * sample(hue, at)) as u8)
        });
        let file = BufWriter::new(File::create(path)?);
        let mut encoder = png::Encoder::new(file, WIDTH as u32, HEIGHT as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&pixels.collect::<Vec<_>>())?;
        Ok(writer.finish()?)
    }
}

/// From 0 to 1, and smooth within a cell.
fn noise(x: usize, y: usize, cell: usize) -> f32 {
    let cells = WIDTH / cell;
    let corner = |across: usize, down: usize| {
        let (column, row) = ((x / cell + across) % cells, (y / cell + down) % cells);
        (scatter((row * cells + column) * WIDTH + cell) % 1024) as f32 / 1024.0
    };
    let between = |from: f32, to: f32, at: usize| {
        let share = (at % cell) as f32 / cell as f32;
        from + (to - from) * share * share * (3.0 - 2.0 * share)
    };
    between(between(corner(0, 0), corner(1, 0), x), between(corner(0, 1), corner(1, 1), x), y)
}
