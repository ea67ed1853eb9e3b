//! Puts each vector layer into a PDF once, as an object that pages refer to.

use std::collections::{HashMap, HashSet};

use cardc_layout::{Key, Vector};
use cardc_model::Entry;
use krilla::geom::{Size, Transform};
use krilla::graphic::Graphic;
use krilla::surface::Surface;
use krilla_svg::{SurfaceExt, SvgSettings};
use rayon::prelude::*;
use resvg::usvg::Tree;

use super::rect;
use crate::raster::DrawError;
use crate::raster::svg::{self, Embedding};

#[derive(Default)]
pub struct Vectors {
    /// Those of the part of the PDF that is being written.
    ready: HashMap<Key, Prepared>,
    /// Those of every part.
    seen: HashSet<Key>,
    seen_in_earlier_parts: usize,
}

enum Prepared {
    Parsed(Box<Tree>),
    /// In the document, at the size at which it was first drawn.
    Embedded(Graphic, Size),
}

impl Vectors {
    /// How many layers the part that is being written is the first to have.
    pub fn new_in_part(&self) -> usize {
        self.seen.len() - self.seen_in_earlier_parts
    }

    /// A layer that is embedded in one part cannot be drawn in the next.
    pub fn start_part(&mut self) {
        self.ready.clear();
        self.seen_in_earlier_parts = self.seen.len();
    }

    /// Parses, on all cores, those of the layers that this part lacks.
    pub fn prepare<'e>(
        &mut self,
        mut layers: Vec<(Option<&'e Entry>, &Vector)>,
        embedding: Embedding,
    ) -> Vec<(Option<&'e Entry>, DrawError)> {
        let mut keys = HashSet::new();
        layers.retain(|(_, it)| !self.ready.contains_key(&it.key) && keys.insert(it.key));
        self.seen.extend(keys);
        let trees: Vec<_> =
            layers.par_iter().map(|(_, vector)| svg::parse(vector, embedding)).collect();
        let mut errors = Vec::new();
        for ((entry, vector), tree) in layers.into_iter().zip(trees) {
            match tree {
                Ok(tree) => _ = self.ready.insert(vector.key, Prepared::Parsed(Box::new(tree))),
                Err(error) => errors.push((entry, error)),
            }
        }
        errors
    }

    pub fn draw(&mut self, surface: &mut Surface, vector: &Vector, zoom: f32) {
        let area = vector.area;
        let size = rect(area).and(Size::from_wh(area.width, area.height));
        let (Some(prepared), Some(size)) = (self.ready.get_mut(&vector.key), size) else {
            return;
        };
        if let Prepared::Parsed(tree) = prepared {
            if !tree.root().has_children() {
                return;
            }
            *prepared = Prepared::Embedded(embed(surface, vector, tree, size, zoom), size);
        }
        if let Prepared::Embedded(graphic, first) = prepared {
            let (across, down) = (size.width() / first.width(), size.height() / first.height());
            surface.push_transform(&Transform::from_row(across, 0.0, 0.0, down, area.x, area.y));
            surface.draw_graphic(graphic.clone());
            surface.pop();
        }
    }
}

fn embed(surface: &mut Surface, vector: &Vector, tree: &Tree, size: Size, zoom: f32) -> Graphic {
    let mut stream = surface.stream_builder();
    // Filters become pictures, and a card coordinate is already a pixel at 300 dpi.
    let settings = SvgSettings { filter_scale: zoom, ..SvgSettings::default() };
    stream.surface().draw_svg(tree, size, settings);
    // As pixels, a layer blends only with itself.
    Graphic::new(stream.finish(), vector.svg.contains("mix-blend-mode"))
}
