//! Outlines and shadows behind text, and text along a curve.

use std::fmt::Write;

use kurbo::{Affine, BezPath, ParamCurve, ParamCurveArclen, PathSeg, Shape};

use super::glyph_shape::{GlyphShape, PlacedText};
use crate::color::Color;
use crate::layer::Rect;
use crate::split::Scale;

/// Of a length along a curve, in its own units.
const ACCURACY: f64 = 1e-3;
const MAX_SEGMENTS: usize = 1000;
/// At how many places curved text is tried against the safe zone.
const PLACES: u8 = 12;

/// Its lengths are in the text's own units.
#[derive(Debug, Clone, Default)]
pub struct Lettering {
    /// How far it reaches past the letters.
    pub outline: Option<(f32, Color)>,
    /// Across, down, and its blur.
    pub shadow: Option<([f32; 3], Color)>,
    pub curve: Option<Curve>,
}

/// A baseline. Each segment comes with its length.
#[derive(Debug, Clone)]
pub struct Curve(Vec<(PathSeg, f64)>);

impl Lettering {
    /// How far past the letters it may paint.
    pub fn reach(&self) -> f32 {
        let shadow = self.shadow.map_or(0.0, |([x, y, blur], _)| x.abs().max(y.abs()) + 3.0 * blur);
        shadow + self.outline.map_or(0.0, |it| it.0)
    }

    /// The SVG of the shadow and the outline, within `area`.
    pub fn below(&self, placed: &PlacedText, factor: f32, area: Rect) -> String {
        let mut svg = String::new();
        if self.outline.is_none() && self.shadow.is_none() {
            return svg;
        }
        let seen = placed.runs.iter().filter(|run| run.color[3] > 0);
        let of_runs: Vec<_> = seen.flat_map(GlyphShape::of_run).collect();
        let wider = self.outline.map_or(0.0, |it| it.0 * factor);
        // Letters overlap once they are widened, so the opacity is that of the whole.
        let paint = |Color([r, g, b, alpha]), effects: &str, svg: &mut String| {
            let _ = write!(svg, r#"<g opacity="{}" {effects}>"#, f32::from(alpha) / 255.0);
            of_runs
                .iter()
                .chain(&placed.shapes)
                .for_each(|it| it.write_in(Color([r, g, b, 255]), wider, svg));
            svg.push_str("</g>");
        };
        if let Some((lengths, color)) = self.shadow {
            let ([across, down, blur], Rect { x, y, width, height }) =
                (lengths.map(|it| it * factor), area);
            let mut effects = format!(r#"transform="translate({across} {down})""#);
            if blur > 0.0 {
                let _ = write!(
                    svg,
                    r#"<filter id="blur" filterUnits="userSpaceOnUse" x="{x}" y="{y}" width="{width}" height="{height}"><feGaussianBlur stdDeviation="{blur}"/></filter>"#
                );
                effects.push_str(r#" filter="url(#blur)""#);
            }
            paint(color, &effects, &mut svg);
        }
        self.outline.into_iter().for_each(|(_, color)| paint(color, "", &mut svg));
        svg
    }
}

impl Curve {
    /// From the data of an SVG path.
    pub fn parse(data: &str) -> Option<Self> {
        let path = BezPath::from_svg(data)
            .ok()
            .filter(|it| it.is_finite() && it.elements().len() <= MAX_SEGMENTS)?;
        let segments = path.segments().map(|it| (it, it.arclen(ACCURACY))).filter(|it| it.1 > 0.0);
        Some(Self(segments.collect())).filter(|curve| curve.length().is_normal())
    }

    pub fn length(&self) -> f32 {
        self.0.iter().map(|it| it.1).sum::<f64>() as f32
    }

    /// Takes what stands `along` a straight baseline, at the height `baseline`, to the curve.
    fn placement(&self, along: f32, baseline: f32) -> Affine {
        let mut left = f64::from(along);
        let within = self.0.iter().find(|(_, length)| {
            left -= length;
            left <= 0.0
        });
        let Some(&(segment, length)) = within.or(self.0.last()) else { return Affine::IDENTITY };
        let at = segment.inv_arclen((left + length).clamp(0.0, length), ACCURACY);
        let direction = segment.eval((at + 1e-3).min(1.0)) - segment.eval((at - 1e-3).max(0.0));
        Affine::translate((-f64::from(along), -f64::from(baseline)))
            .then_rotate(direction.atan2())
            .then_translate(segment.eval(at).to_vec2())
    }

    /// Where some thin slices of a straight line of text come to lie.
    pub fn places(&self, line: Rect, baseline: f32) -> Vec<Rect> {
        let slice = |at: u8| Rect {
            x: line.x + line.width * f32::from(at) / f32::from(PLACES),
            width: 0.0,
            ..line
        };
        let ends = |it: Rect| [it.y, it.y + it.height].map(|y| Rect { y, height: 0.0, ..it });
        (0..=PLACES)
            .map(slice)
            .flat_map(ends)
            .map(|it| it.under(self.placement(it.x, baseline)))
            .collect()
    }

    /// Moves a straight line of text onto the curve, and returns the curve's bounds on the card.
    pub fn bend(&self, placed: &mut PlacedText, baseline: f32, scale: Scale) -> Rect {
        let (to_card, to_own) = (scale.affine(), scale.affine().inverse());
        let at = |middle: f32| {
            let along = (to_own * kurbo::Point::new(middle.into(), 0.0)).x as f32;
            to_card * self.placement(along, baseline) * to_own
        };
        let seen = std::mem::take(&mut placed.runs).into_iter().filter(|run| run.color[3] > 0);
        placed.shapes.extend(seen.flat_map(|run| GlyphShape::of_run(&run)));
        placed.shapes.iter_mut().for_each(|shape| shape.path.apply_affine(at(shape.middle)));
        for area in placed.icons.iter_mut().map(|it| &mut it.1).chain(&mut placed.gaps) {
            let (x, y) = (area.x + area.width / 2.0, area.y + area.height / 2.0);
            let middle = Rect { x, y, width: 0.0, height: 0.0 }.under(at(x));
            (area.x, area.y) = (middle.x - area.width / 2.0, middle.y - area.height / 2.0);
        }
        scale.rect(BezPath::from_path_segments(self.0.iter().map(|it| it.0)).bounding_box().into())
    }
}
