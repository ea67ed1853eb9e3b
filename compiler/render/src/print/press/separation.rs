//! Separates a face into one picture in CMYK, and the text that is printed over it as outlines.
//!
//! Text is *lifted* out of the picture unless something covers it. So are black icons and black
//! text that is turned or curved, which are then added to the picture's black plate.

use cardc_layout::{BLEED, Face, GlyphRun, GlyphShape, Layer, Rect};
use kurbo::{BezPath, Shape};

use super::inks::{Press, black_alone};
use crate::raster::{Canvas, DrawError, Rasterizer, View};

/// The longest side of a layer that may be an icon in text.
const ICON: f32 = 80.0;
/// A layer is tried on this grey, where both its light and its dark parts show.
const GREY: u8 = 128;
/// How far two pixels differ by rounding alone.
const NOISE: u8 = 6;

pub struct Separation {
    pub width: u32,
    pub height: u32,
    /// What the picture covers, in card coordinates.
    pub area: Rect,
    pub inks: Vec<[u8; 4]>,
    pub text: Vec<([u8; 4], BezPath)>,
}

struct Piece {
    layer: Layer,
    bounds: Rect,
    is_lifted: bool,
}

pub struct Separator<'a> {
    pub rasterizer: Rasterizer<'a>,
    pub press: &'a Press,
    /// Pixels to the card coordinate.
    pub zoom: f32,
}

impl Separator<'_> {
    pub fn separate(&self, face: &Face, bleed: f32) -> Result<Separation, DrawError> {
        let view = View { bleed: BLEED, ..View::trimmed(self.zoom) };
        let paint = |layers: Vec<Layer>| self.rasterizer.paint(&Face { layers, ..*face }, view);
        let (whole, mut pieces) = (paint(face.layers.clone())?, self.pieces(face)?);
        let select = |pieces: &[Piece], keep: &dyn Fn(&Piece) -> bool| {
            pieces.iter().filter(|it| keep(it)).map(|it| it.layer.clone()).collect::<Vec<_>>()
        };
        let is_mark = |it: &Piece| it.is_lifted && matches!(it.layer, Layer::Vector(_));
        let is_text = |it: &Piece| it.is_lifted && !is_mark(it);
        loop {
            let reordered = [
                select(&pieces, &|it| !it.is_lifted),
                select(&pieces, &is_mark),
                select(&pieces, &is_text),
            ];
            let reordered = paint(reordered.concat())?;
            let covered = pieces
                .iter_mut()
                .filter(|it| it.is_lifted && self.differ(&whole, &reordered, it.bounds));
            if covered.map(|it| it.is_lifted = false).count() == 0 {
                break;
            }
        }
        let ground = paint(select(&pieces, &|it| !it.is_lifted))?;
        let marks = paint(select(&pieces, &is_mark))?;
        let runs: Vec<&GlyphRun> = pieces
            .iter()
            .filter(|it| it.is_lifted)
            .filter_map(|it| if let Layer::Text(runs) = &it.layer { runs.first() } else { None })
            .collect();
        let overprinted = runs.iter().filter(|run| black_alone(rgb(run)) == Some(255));
        let overprinted = paint(vec![Layer::Text(overprinted.map(|&run| run.clone()).collect())])?;

        let mut inks = self.press.inks(&ground.rgb).map_err(DrawError::Encoding)?;
        for (at, ink) in inks.iter_mut().enumerate() {
            // A mark's darkest colour is at most a quarter as light as paper, and prints solid.
            let cover = (u16::from(255 - marks.rgb[3 * at + 1]) * 4 / 3).min(255);
            ink[3] += (u16::from(255 - ink[3]) * cover / 255) as u8;
            let black = if overprinted.rgb[3 * at + 1] < 255 { 255 } else { ink[3] };
            self.press.limit(ink, black);
        }
        let text = runs
            .into_iter()
            .map(|run| Ok((self.ink_of(rgb(run))?, outline(run))))
            .collect::<Result<_, DrawError>>()?;
        let area = Rect {
            x: -BLEED,
            y: -BLEED,
            width: face.width + 2.0 * BLEED,
            height: face.height + 2.0 * BLEED,
        };
        Ok(Separation { width: ground.width, height: ground.height, area, inks, text }
            .mirrored_to(bleed))
    }

    fn ink_of(&self, color: [u8; 3]) -> Result<[u8; 4], DrawError> {
        let mut ink = self.press.inks(&color).map_err(DrawError::Encoding)?[0];
        let black = ink[3];
        self.press.limit(&mut ink, black);
        Ok(black_alone(color).map_or(ink, |black| [0, 0, 0, black]))
    }

    /// The layers, with each run of text apart. All that might be lifted is.
    fn pieces(&self, face: &Face) -> Result<Vec<Piece>, DrawError> {
        let mut pieces = Vec::new();
        for layer in &face.layers {
            match layer {
                Layer::Text(runs) => pieces.extend(runs.iter().map(|run| Piece {
                    bounds: outline(run).bounding_box().into(),
                    is_lifted: run.color[3] == 255,
                    layer: Layer::Text(vec![run.clone()]),
                })),
                Layer::Vector(vector) => {
                    let is_small = vector.area.width.max(vector.area.height) <= ICON;
                    let is_tried = vector.is_lettering || is_small;
                    let black = is_tried
                        .then(|| self.bounds_if_black(layer, vector.area))
                        .transpose()?
                        .flatten();
                    pieces.push(Piece {
                        layer: layer.clone(),
                        bounds: black.unwrap_or(vector.area),
                        is_lifted: black.is_some(),
                    });
                }
                Layer::Art(art) => {
                    pieces.push(Piece { layer: layer.clone(), bounds: art.area, is_lifted: false })
                }
            }
        }
        Ok(pieces)
    }

    fn bounds_if_black(&self, layer: &Layer, area: Rect) -> Result<Option<Rect>, DrawError> {
        let (alone, view) = (
            Face { width: 0.0, height: 0.0, layers: vec![layer.clone()] }.window(area),
            View::trimmed(1.0),
        );
        let mut canvas = self.rasterizer.paint(&alone, view)?;
        canvas.rgb.fill(GREY);
        self.rasterizer.paint_on(&mut canvas, &alone, view)?;
        let pixels = canvas.rgb.as_chunks::<3>().0;
        let is_dark_grey = |pixel: &[u8; 3]| {
            pixel.iter().all(|it| *it <= GREY + 1) && black_alone(*pixel).is_some()
        };
        let is_black = pixels.iter().all(is_dark_grey)
            && pixels.iter().any(|it| black_alone(*it) == Some(255));
        let painted = pixels.iter().zip(0..).filter(|(pixel, _)| is_black && pixel[1] < GREY);
        let places = painted.map(|(_, at)| {
            (area.x + (at % canvas.width) as f32, area.y + (at / canvas.width) as f32)
        });
        let dots = places
            .map(|(x, y)| kurbo::Rect::from_origin_size((f64::from(x), f64::from(y)), (1.0, 1.0)));
        Ok(dots.reduce(|a, b| a.union(b)).map(Rect::from))
    }

    fn differ(&self, a: &Canvas, b: &Canvas, area: Rect) -> bool {
        let span = |from: f32, length: f32, most: u32| {
            let [from, to] = [from, from + length]
                .map(|at| (((at + BLEED) * self.zoom) as usize).min(most as usize - 1));
            from..to + 1
        };
        let (columns, width) = (span(area.x, area.width, a.width), a.width as usize);
        span(area.y, area.height, a.height).any(|row| {
            let bytes = 3 * (row * width + columns.start)..3 * (row * width + columns.end);
            a.rgb[bytes.clone()].iter().zip(&b.rgb[bytes]).any(|(a, b)| a.abs_diff(*b) > NOISE)
        })
    }
}

impl Separation {
    /// A template paints no further than `BLEED`. Beyond that, the picture is mirrored.
    fn mirrored_to(self, bleed: f32) -> Self {
        let (across, down) =
            (self.area.width / self.width as f32, self.area.height / self.height as f32);
        let more = ((bleed - BLEED) / across.min(down)).ceil() as u32;
        if more == 0 {
            return self;
        }
        let source = |at: u32, side: u32| {
            let at = (i64::from(at) - i64::from(more)).rem_euclid(2 * i64::from(side)) as usize;
            at.min(2 * side as usize - 1 - at)
        };
        let (width, height) = (self.width + 2 * more, self.height + 2 * more);
        let pixel = |at: u32| {
            self.inks[source(at / width, self.height) * self.width as usize
                + source(at % width, self.width)]
        };
        let (x, y) = (-BLEED - more as f32 * across, -BLEED - more as f32 * down);
        let area = Rect { x, y, width: width as f32 * across, height: height as f32 * down };
        Self { width, height, area, inks: (0..width * height).map(pixel).collect(), ..self }
    }
}

fn rgb(run: &GlyphRun) -> [u8; 3] {
    [run.color[0], run.color[1], run.color[2]]
}

fn outline(run: &GlyphRun) -> BezPath {
    GlyphShape::of_run(run).into_iter().flat_map(|shape| shape.path).collect()
}
