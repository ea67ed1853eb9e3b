//! Proofs: a face with its bleed, and the lines that show where it is cut and what is safe.

use cardc_layout::BLEED;

use super::{Canvas, View};

const TRIM: [u8; 3] = [255, 32, 64];
const SAFE: [u8; 3] = [0, 190, 255];

/// The length of the safe line's dashes, in pixels.
const DASH: u32 = 12;
const THICKNESS: u32 = 2;

/// `view`, with a bleed if it has none.
pub fn view(view: View) -> View {
    if view.bleed > 0.0 { view } else { View { bleed: BLEED, ..view } }
}

/// Marks an image drawn at a proof's `view`. Printers' safe zones lie a bleed inside the trim.
pub fn mark(canvas: &mut Canvas, view: View) {
    let trim = (view.bleed * view.scale) as u32;
    let safe = (2.0 * view.bleed * view.scale) as u32;
    let (width, height) = (canvas.width, canvas.height);
    for (pixel, at) in canvas.rgb.as_chunks_mut::<3>().0.iter_mut().zip(0..) {
        let (x, y) = (at % width, at / width);
        let depth = x.min(y).min(width - 1 - x).min(height - 1 - y);
        let is_on = |line: u32| (line..line + THICKNESS).contains(&(depth + THICKNESS / 2));
        if is_on(trim) {
            *pixel = TRIM;
        } else if is_on(safe) && ((x + y) / DASH).is_multiple_of(2) {
            *pixel = SAFE;
        } else if depth < trim {
            *pixel = std::array::from_fn(|channel| pixel[channel] / 4 * 3 + TRIM[channel] / 4);
        }
    }
}
