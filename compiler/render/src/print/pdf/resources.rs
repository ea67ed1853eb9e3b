//! The vector layers, pictures and fonts that one PDF holds, each made once.

use std::collections::{HashMap, HashSet};

use cardc_layout::{Art, GlyphRun, Key, Layer};
use cardc_model::Entry;
use cardc_syntax::source::Files;
use krilla::image::Image;
use krilla::text::Font;
use rayon::prelude::*;

use super::vectors::Vectors;
use crate::print::page::PlacedFace;
use crate::raster::svg::Embedding;
use crate::raster::{DrawError, Pixels};

/// A picture's file, then the bits of its crop and its printed size.
type ImageKey = (Key, [u32; 6]);

pub struct PdfResources<'a> {
    files: &'a dyn Files,
    /// The most pixels of a picture to the card coordinate.
    pub zoom: f32,
    pub vectors: Vectors,
    images: HashMap<ImageKey, Image>,
    fonts: HashMap<Key, Option<Font>>,
}

impl<'a> PdfResources<'a> {
    pub fn new(files: &'a dyn Files, zoom: f32) -> Self {
        Self {
            files,
            zoom,
            vectors: Vectors::default(),
            images: HashMap::new(),
            fonts: HashMap::new(),
        }
    }

    /// Parses and scales, on all cores, whatever these faces need and the PDF lacks.
    pub fn prepare<'p, 'e: 'p>(
        &mut self,
        faces: impl Iterator<Item = &'p PlacedFace<'e>>,
    ) -> Vec<(Option<&'e Entry>, DrawError)> {
        let (mut vectors, mut pictures, mut errors) = (Vec::new(), Vec::new(), Vec::new());
        let mut image_keys = HashSet::new();
        let layers =
            faces.flat_map(|placed| placed.face.layers.iter().map(|it| (placed.entry, it)));
        for (entry, layer) in layers {
            match layer {
                Layer::Vector(vector) => vectors.push((entry, vector)),
                Layer::Art(art) => {
                    let key = image_key(art);
                    if !self.images.contains_key(&key) && image_keys.insert(key) {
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

        let (files, zoom) = (self.files, self.zoom);
        errors.extend(self.vectors.prepare(vectors, Embedding { files, zoom, is_lossy: true }));
        let images: Vec<_> =
            pictures.par_iter().map(|(_, art)| image(Pixels::of(files, art, zoom)?)).collect();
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
}

fn image(pixels: Pixels) -> Result<Image, DrawError> {
    match pixels.jpeg() {
        Some(jpeg) => Image::from_jpeg(jpeg.into(), false).map_err(DrawError::Encoding),
        None => Ok(Image::from_rgba8(pixels.rgba, pixels.width, pixels.height)),
    }
}

fn image_key(art: &Art) -> ImageKey {
    let (crop, area) = (art.crop, art.area);
    (art.key, [crop.x, crop.y, crop.width, crop.height, area.width, area.height].map(f32::to_bits))
}
