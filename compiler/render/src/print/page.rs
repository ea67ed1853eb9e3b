//! A page, composed: faces in their places and plain lines over them, ready for the PDF.

use std::sync::Arc;

use cardc_layout::{Face, Layer, Rect};
use cardc_model::Entry;
use cardc_syntax::diagnostic::Diagnostic;

use crate::raster::DrawError;

/// A file that pages are written into.
pub trait Document {
    /// Adds pages, and returns what could not be drawn on them, with whose face it was on.
    fn add<'e>(&mut self, pages: &[Page<'e>]) -> Vec<(Option<&'e Entry>, DrawError)>;

    fn finish(self: Box<Self>) -> Result<Vec<u8>, DrawError>;
}

/// PDF points to the card coordinate.
pub const POINTS: f32 = 72.0 / 300.0;

pub struct Page<'a> {
    pub size: (f32, f32),
    /// The trim and the bleed of a page that is one card, for a print shop.
    pub boxes: Option<[Rect; 2]>,
    pub faces: Vec<PlacedFace<'a>>,
    pub strokes: Vec<Strokes>,
}

impl Page<'_> {
    pub fn blank(size: (f32, f32)) -> Self {
        Self { size, boxes: None, faces: Vec::new(), strokes: Vec::new() }
    }

    /// Adds text that is already in the page's coordinates.
    pub fn write(&mut self, layers: Vec<Layer>) {
        let (width, height) = self.size;
        self.faces.push(PlacedFace::caption(
            Face { width, height, layers },
            Placement::upright(0.0, 0.0),
        ));
    }
}

pub struct PlacedFace<'a> {
    pub face: Arc<Face>,
    pub placement: Placement,
    /// How much of the face shows beyond its trim.
    pub bleed: f32,
    /// Whose face it is. The page's own text is nobody's.
    pub entry: Option<&'a Entry>,
    /// What is wrong with the face in this theme alone.
    pub errors: Vec<Diagnostic>,
}

impl PlacedFace<'_> {
    pub fn caption(face: Face, placement: Placement) -> Self {
        Self { face: Arc::new(face), placement, bleed: 0.0, entry: None, errors: Vec::new() }
    }
}

/// Where a face's own top left corner lies on the page, and how it is turned about that corner.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Placement {
    pub x: f32,
    pub y: f32,
    pub rotation: Rotation,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rotation {
    Upright,
    /// A quarter turn, so that text runs up the page.
    Left,
    Half,
    Right,
}

impl Rotation {
    pub fn then(self, other: Self) -> Self {
        [Self::Upright, Self::Left, Self::Half, Self::Right][(self as usize + other as usize) % 4]
    }

    /// The cosine and the sine of the rotation, exactly.
    pub fn cos_sin(self) -> (f32, f32) {
        match self {
            Self::Upright => (1.0, 0.0),
            Self::Left => (0.0, -1.0),
            Self::Half => (-1.0, 0.0),
            Self::Right => (0.0, 1.0),
        }
    }
}

impl Placement {
    pub fn upright(x: f32, y: f32) -> Self {
        Self { x, y, rotation: Rotation::Upright }
    }

    /// The placement of a face that fills `area` once it is turned.
    pub fn filling(area: Rect, rotation: Rotation) -> Self {
        let (x, y) = match rotation {
            Rotation::Upright => (area.x, area.y),
            Rotation::Left => (area.x, area.y + area.height),
            Rotation::Half => (area.x + area.width, area.y + area.height),
            Rotation::Right => (area.x + area.width, area.y),
        };
        Self { x, y, rotation }
    }

    /// Where a point of the face lies on the page.
    pub fn point(self, (x, y): Point) -> Point {
        let (cos, sin) = self.rotation.cos_sin();
        (self.x + x * cos - y * sin, self.y + x * sin + y * cos)
    }
}

pub type Point = (f32, f32);

/// Straight lines, all drawn in one style.
pub struct Strokes {
    pub style: LineStyle,
    pub lines: Vec<[Point; 2]>,
}

#[derive(Debug, Clone, Copy)]
pub struct LineStyle {
    pub width: f32,
    /// From black, 0, to white, 255.
    pub grey: u8,
    /// The length of a dash, and of a gap.
    pub dash: Option<f32>,
}

impl LineStyle {
    pub const FINE: Self = Self { width: 1.5, grey: 0, dash: None };
    /// Shows on light cards and on dark ones.
    pub const GREY: Self = Self { width: 1.5, grey: 140, dash: None };

    pub fn draw(self, lines: impl IntoIterator<Item = [Point; 2]>) -> Strokes {
        Strokes { style: self, lines: lines.into_iter().collect() }
    }
}

/// `area`, larger by `by` on every side.
pub fn grown(area: Rect, by: f32) -> Rect {
    Rect {
        x: area.x - by,
        y: area.y - by,
        width: area.width + 2.0 * by,
        height: area.height + 2.0 * by,
    }
}

pub fn at_origin((width, height): (f32, f32)) -> Rect {
    Rect { x: 0.0, y: 0.0, width, height }
}
