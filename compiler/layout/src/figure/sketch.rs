//! The shapes and random choices that figures are made of. The origin is the middle of the window,
//! and a subject fits within 100 of it.

use std::f32::consts::TAU;
use std::fmt::Write;

use super::{Figure, Motif};
use crate::hash::key;
use crate::layer::Rect;
use crate::svg;

/// The least that the window reaches from the middle. Most subjects need more room across.
const HALF: f32 = 116.0;

/// How far from the middle a backdrop is drawn, however long the window is.
const FARTHEST: f32 = 600.0;

pub type Point = (f32, f32);

/// Shades run from 0, the background, to 1, the figure's colour.
#[derive(Debug, Clone, Copy)]
pub struct Paint {
    fill: Option<f32>,
    /// A shade and a width.
    line: Option<(f32, f32)>,
}

pub fn fill(shade: f32) -> Paint {
    Paint { fill: Some(shade), line: None }
}

pub fn line(shade: f32, width: f32) -> Paint {
    Paint { fill: None, line: Some((shade, width)) }
}

/// A shade with a bright edge.
pub fn edged(shade: f32, width: f32) -> Paint {
    Paint { fill: Some(shade), line: Some((1.0, width)) }
}

/// The point at `radius` from the middle, `turn`s clockwise from the top.
pub fn polar(radius: f32, turn: f32) -> Point {
    let (sin, cos) = (turn * TAU).sin_cos();
    (radius * sin, -radius * cos)
}

/// `count` shares of a whole, from 0.
pub fn shares(count: u16) -> impl Iterator<Item = f32> + Clone {
    (0..count).map(move |at| f32::from(at) / f32::from(count))
}

#[derive(Default)]
pub struct Path(String);

impl Path {
    pub fn through(&mut self, points: impl IntoIterator<Item = Point>) -> &mut Self {
        for (at, (x, y)) in points.into_iter().enumerate() {
            let _ = write!(self.0, "{}{x:.1} {y:.1}", if at == 0 { 'M' } else { ' ' });
        }
        self
    }

    pub fn round(&mut self, points: impl IntoIterator<Item = Point>) -> &mut Self {
        self.through(points).0.push('Z');
        self
    }

    /// A closed shape, and its mirror image across the middle.
    pub fn pair(&mut self, points: &[Point]) -> &mut Self {
        self.round(points.iter().copied()).round(points.iter().map(|&(x, y)| (-x, y)))
    }

    pub fn bend(&mut self, (cx, cy): Point, (x, y): Point) -> &mut Self {
        let _ = write!(self.0, "Q{cx:.1} {cy:.1} {x:.1} {y:.1}");
        self
    }

    /// A smooth line that follows `points`.
    pub fn curve(&mut self, points: &[Point]) -> &mut Self {
        let between = |a: Point, b: Point| (a.0.midpoint(b.0), a.1.midpoint(b.1));
        self.through(points.windows(2).take(1).map(|two| between(two[0], two[1])));
        points.windows(3).fold(self, |path, three| path.bend(three[1], between(three[1], three[2])))
    }

    /// Clockwise from where the path is.
    pub fn arc(&mut self, radius: f32, (x, y): Point) -> &mut Self {
        let _ = write!(self.0, "A{radius:.1} {radius:.1} 0 0 1 {x:.1} {y:.1}");
        self
    }

    pub fn circle(&mut self, (x, y): Point, radius: f32) -> &mut Self {
        // Rounded first, so that the two halves meet.
        let radius = (radius * 10.0).round() / 10.0;
        self.through([(x - radius, y)]).arc(radius, (x + radius, y)).arc(radius, (x - radius, y))
    }
}

pub struct Sketch<'a> {
    figure: &'a Figure,
    view: Rect,
    /// How far the window reaches from the middle, across and down.
    pub reach: Point,
    random_state: u64,
    body: String,
}

impl<'a> Sketch<'a> {
    pub fn new(figure: &'a Figure, seed: &str, width: f32, height: f32) -> Self {
        let across = if figure.motif == Motif::Rosette { HALF } else { HALF * 1.3 };
        let zoom = (across / width).max(HALF / height);
        let (across, down) = (width * zoom, height * zoom);
        Self {
            figure,
            view: Rect { x: -across, y: -down, width: 2.0 * across, height: 2.0 * down },
            reach: (across.min(FARTHEST), down.min(FARTHEST)),
            random_state: u128::from_le_bytes(key(seed.as_bytes())) as u64,
            body: String::new(),
        }
    }

    /// The same seed has to give the same figure for good, so the generator is our own: a linear
    /// congruence, of which only the high bits are used.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.random_state =
            self.random_state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        low + (high - low) * (self.random_state >> 41) as f32 / (1 << 23) as f32
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.between(0.0, 1.0) < share
    }

    /// One of `choices`, of which there has to be one.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.between(0.0, choices.len() as f32) as usize % choices.len()]
    }

    pub fn anywhere(&mut self) -> Point {
        let (across, down) = self.reach;
        (self.between(-across, across), self.between(-down, down))
    }

    pub fn draw(&mut self, path: &Path, paint: Paint) {
        let shade = |shade| self.figure.background.mix(self.figure.color, shade);
        let _ = write!(self.body, r#"<path d="{}""#, path.0);
        if let Some(fill) = paint.fill {
            let _ = write!(self.body, r#" fill="{}""#, shade(fill));
        }
        if let Some((line, width)) = paint.line {
            let _ = write!(self.body, r#" stroke="{}" stroke-width="{width:.1}""#, shade(line));
        }
        self.body.push_str("/>");
    }

    /// Shapes written in greys from `#000` to `#fff`, which stand for shades up to `brightest`.
    pub fn paste(&mut self, shapes: &str, transform: &str, brightest: f32, line: f32) {
        let shade = |shade| self.figure.background.mix(self.figure.color, shade * brightest);
        let _ = write!(
            self.body,
            r#"<g transform="{transform}" stroke="{}" stroke-width="{line}" stroke-linejoin="round" stroke-linecap="round">"#,
            shade(1.0)
        );
        let mut pieces = shapes.split('#');
        self.body.extend(pieces.next());
        for (grey, rest) in pieces.filter_map(|piece| piece.split_at_checked(3)) {
            let grey = u16::from_str_radix(grey, 16).unwrap_or_default();
            let _ = write!(self.body, "{}{rest}", shade(f32::from(grey) / f32::from(0xfff_u16)));
        }
        self.body.push_str("</g>");
    }

    pub fn disc(&mut self, middle: Point, radius: f32, paint: Paint) {
        self.draw(Path::default().circle(middle, radius), paint);
    }

    pub fn shape(&mut self, points: impl IntoIterator<Item = Point>, paint: Paint) {
        self.draw(Path::default().round(points), paint);
    }

    pub fn finish(self) -> String {
        let body = format!(r#"<g fill="none" stroke-linejoin="bevel">{}</g>"#, self.body);
        svg::document(self.view, &body)
    }
}
