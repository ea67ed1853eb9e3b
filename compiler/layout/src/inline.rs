//! Writes layers as SVG, for calls that are turned, masked or blended with the shapes around them.

use std::fmt::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::hash::hex;
use crate::layer::{Art, Layer, Rect, Vector};
use crate::text::GlyphShape;

#[derive(Default)]
pub struct Inliner {
    /// The art that the SVG so far shows, by its `href`.
    pub pictures: Vec<(String, Art)>,
}

impl Inliner {
    /// The layers are `zoom` times as large as the units that the SVG is to stand in.
    pub fn svg(&mut self, layers: Vec<Layer>, zoom: f32) -> String {
        if !zoom.is_normal() {
            return String::new();
        }
        // A call has its own paint, whatever the group around it says.
        let mut out = format!(
            r#"<g transform="scale({})" stroke="none" stroke-dasharray="none" stroke-opacity="1" fill-opacity="1" fill-rule="nonzero">"#,
            1.0 / zoom
        );
        for layer in layers {
            match layer {
                Layer::Vector(vector) => self.vector(vector, &mut out),
                Layer::Art(art) => self.art(art, &mut out),
                Layer::Text(runs) => {
                    let seen = runs.iter().filter(|run| run.color[3] > 0);
                    seen.flat_map(GlyphShape::of_run).for_each(|shape| shape.write(&mut out));
                }
            }
        }
        out + "</g>"
    }

    fn vector(&mut self, Vector { svg, area, pictures, .. }: Vector, out: &mut String) {
        let Rect { x, y, width, height } = area;
        let place = format!(
            r#"x="{x}" y="{y}" width="{width}" height="{height}" preserveAspectRatio="none""#
        );
        // As a picture it keeps its ids and styles to itself, but may hold no picture in turn.
        let size = |name| svg.split_once(name)?.1.split('"').next();
        let _ = match size(" width=\"").zip(size(" height=\"")).filter(|_| svg.contains("<image")) {
            Some((across, down)) => {
                write!(out, r#"<svg {place} viewBox="0 0 {across} {down}">{svg}</svg>"#)
            }
            None => {
                let data = STANDARD.encode(svg.as_bytes());
                write!(out, r#"<image {place} href="data:image/svg+xml;base64,{data}"/>"#)
            }
        };
        self.pictures.extend(pictures);
    }

    fn art(&mut self, art: Art, out: &mut String) {
        let (Rect { x, y, width, height }, crop) = (art.area, art.crop);
        let href =
            format!("cardc-{}-{}-{}-{}-{}", hex(art.key), crop.x, crop.y, crop.width, crop.height);
        let place = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#);
        let id = format!("cardc-art-{}-{}", self.pictures.len(), hex(art.key));
        let _ = write!(
            out,
            r#"<clipPath id="{id}"><rect {place} rx="{}"/></clipPath><image {place} preserveAspectRatio="none" clip-path="url(#{id})" href="{href}"/>"#,
            art.radius
        );
        self.pictures.push((href, art));
    }
}
