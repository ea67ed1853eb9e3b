//! The vector layers, pictures and fonts that one PDF holds, each made once.

use std::collections::{HashMap, HashSet};

use cardc_layout::{Art, GlyphRun, Key, Layer, Vector};
use cardc_model::Entry;
use cardc_syntax::source::Files;
use krilla::geom::{Size, Transform};
use krilla::graphic::Graphic;
use krilla::image::Image;
use krilla::surface::Surface;
use krilla::text::Font;
use krilla_svg::{SurfaceExt, SvgSettings};
use rayon::prelude::*;
use resvg::usvg::Tree;

use super::{image, rect};
use crate::print::page::PlacedFace;
use crate::raster::{DrawError, svg};

/// A picture's file, then the bits of its crop and its printed size.
type ImageKey = (Key, [u32; 6]);

enum VectorState {
    Parsed(Box<Tree>),
    /// In the document, at the size at which it was first drawn.
    Embedded(Graphic, Size),
}

pub struct PdfResources<'a> {
    files: &'a dyn Files,
    vectors: HashMap<Key, VectorState>,
    images: HashMap<ImageKey, Image>,
    fonts: HashMap<Key, Option<Font>>,
}

impl<'a> PdfResources<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self { files, vectors: HashMap::new(), images: HashMap::new(), fonts: HashMap::new() }
    }

    /// Parses and scales, on all cores, whatever these faces need and the PDF lacks.
    pub fn prepare<'p, 'e: 'p>(
        &mut self,
        faces: impl Iterator<Item = &'p PlacedFace<'e>>,
    ) -> Vec<(Option<&'e Entry>, DrawError)> {
        let (mut vectors, mut pictures, mut errors) = (Vec::new(), Vec::new(), Vec::new());
        let (mut keys, mut image_keys) = (HashSet::new(), HashSet::new());
        let layers =
            faces.flat_map(|placed| placed.face.layers.iter().map(|it| (placed.entry, it)));
        for (entry, layer) in layers {
            match layer {
                Layer::Vector(vector) => {
                    if !self.vectors.contains_key(&vector.key) && keys.insert(vector.key) {
                        vectors.push((entry, vector));
                    }
                }
                Layer::Art(art) => {
                    if !self.images.contains_key(&image_key(art))
                        && image_keys.insert(image_key(art))
                    {
                        pictures.push((entry, art));
                    }
                }
                Layer::Text(runs) => {
                    let unreadable = runs.iter().filter(|run| self.font(run).is_none());
                    errors.extend(
                        unreadable.map(|run| (entry, DrawError::Font { text: run.text.clone() })),
                    );
                }
            }
        }

        let trees: Vec<_> = vectors.par_iter().map(|(_, vector)| svg::parse(vector)).collect();
        for ((entry, vector), tree) in vectors.into_iter().zip(trees) {
            match tree {
                Ok(tree) => {
                    _ = self.vectors.insert(vector.key, VectorState::Parsed(Box::new(tree)))
                }
                Err(error) => errors.push((entry, error)),
            }
        }
        let files = self.files;
        let images: Vec<_> =
            pictures.par_iter().map(|(_, art)| image::prepare(files, art)).collect();
        for ((entry, art), image) in pictures.into_iter().zip(images) {
            match image {
                Ok(image) => _ = self.images.insert(image_key(art), image),
                Err(error) => errors.push((entry, error)),
            }
        }
        errors
    }

    pub fn font(&mut self, run: &GlyphRun) -> Option<Font> {
        let load = || Font::new(run.font.data.clone().into(), run.font.index);
        self.fonts.entry(run.font.key).or_insert_with(load).clone()
    }

    pub fn image(&self, art: &Art) -> Option<Image> {
        self.images.get(&image_key(art)).cloned()
    }

    pub fn draw_vector(&mut self, surface: &mut Surface, vector: &Vector) {
        let area = vector.area;
        let size = rect(area).and(Size::from_wh(area.width, area.height));
        let (Some(drawing), Some(size)) = (self.vectors.get_mut(&vector.key), size) else {
            return;
        };
        if let VectorState::Parsed(tree) = drawing {
            if !tree.root().has_children() {
                return;
            }
            *drawing = VectorState::Embedded(embed(surface, vector, tree, size), size);
        }
        if let VectorState::Embedded(graphic, first) = drawing {
            let (across, down) = (size.width() / first.width(), size.height() / first.height());
            surface.push_transform(&Transform::from_row(across, 0.0, 0.0, down, area.x, area.y));
            surface.draw_graphic(graphic.clone());
            surface.pop();
        }
    }
}

fn image_key(art: &Art) -> ImageKey {
    let (crop, area) = (art.crop, art.area);
    (art.key, [crop.x, crop.y, crop.width, crop.height, area.width, area.height].map(f32::to_bits))
}

fn embed(surface: &mut Surface, vector: &Vector, tree: &Tree, size: Size) -> Graphic {
    let mut stream = surface.stream_builder();
    // Filters become pictures, and a card coordinate is already a pixel at 300 dpi.
    let settings = SvgSettings { filter_scale: 1.0, ..SvgSettings::default() };
    stream.surface().draw_svg(tree, size, settings);
    // As pixels, a layer blends only with itself.
    Graphic::new(stream.finish(), vector.svg.contains("mix-blend-mode"))
}
