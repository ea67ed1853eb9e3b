//! Draws a game's entries, and reports what cannot be drawn as a finding about the entry.

use std::sync::{Mutex, PoisonError};

use cardc_layout::{Face, Faces, Layer, Rect, Theme};
use cardc_model::{Entry, Game};
use cardc_syntax::diagnostic::Diagnostic;
use cardc_syntax::source::Files;
use image::imageops;
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::{Canvas, Rasterizer, View};

pub type DrawResult<T> = Result<T, Vec<Diagnostic>>;

pub struct Renderer<'a> {
    pub game: &'a Game,
    pub faces: &'a Faces,
    pub(super) rasterizer: Rasterizer<'a>,
}

impl<'a> Renderer<'a> {
    pub fn new(game: &'a Game, faces: &'a Faces, files: &'a dyn Files) -> Self {
        Self { game, faces, rasterizer: Rasterizer::new(files) }
    }

    pub fn front(&self, entry: &Entry, view: View) -> DrawResult<Canvas> {
        self.paint(self.faces.front(entry, Theme::Full), entry, None, view)
    }

    /// The front, turned if need be to lie as its back does.
    pub fn front_on_stock(
        &self,
        entry: &Entry,
        deck: Option<&Entry>,
        view: View,
    ) -> DrawResult<Canvas> {
        let is_turned = self.faces.size(entry) != self.faces.stock(entry, deck);
        self.front(entry, view)
            .map(|front| if is_turned { front.turned(imageops::rotate270) } else { front })
    }

    pub fn back(&self, entry: &Entry, deck: Option<&Entry>, view: View) -> DrawResult<Canvas> {
        let laid_out = self.faces.back(entry, deck, Theme::Full);
        let is_turned = (laid_out.0.width, laid_out.0.height) != self.faces.stock(entry, deck);
        let back = self.paint(laid_out, entry, deck, view)?;
        Ok(if is_turned { back.turned(imageops::rotate90) } else { back })
    }

    fn paint(
        &self,
        (face, found): (Face, Vec<Diagnostic>),
        entry: &Entry,
        deck: Option<&Entry>,
        view: View,
    ) -> DrawResult<Canvas> {
        let errors = self.faces.unjudged(entry, deck, found);
        if !errors.is_empty() {
            return Err(errors);
        }
        self.rasterizer.paint(&face, view).map_err(|error| vec![error.about(entry)])
    }

    /// Equal for two entries whose backs are the same in size and in every layer.
    pub fn back_key(&self, entry: &Entry, deck: Option<&Entry>) -> [u8; 32] {
        fingerprint(&self.faces.back(entry, deck, Theme::Full).0)
    }

    /// Draws every entry on all cores, and has `paste` put each on `sheet`, given its index.
    /// No two may overlap, or the order in which they are finished would show.
    pub(super) fn draw_all_onto(
        &self,
        sheet: Canvas,
        entries: &[&Entry],
        draw: impl Fn(&Entry) -> DrawResult<Canvas> + Sync,
        paste: impl Fn(&mut Canvas, usize, &Canvas) + Sync,
    ) -> DrawResult<Canvas> {
        let sheet = Mutex::new(sheet);
        let errors = entries.par_iter().enumerate().filter_map(|(at, entry)| {
            let lock = || sheet.lock().unwrap_or_else(PoisonError::into_inner);
            draw(entry).map(|card| paste(&mut lock(), at, &card)).err()
        });
        let errors: Vec<Diagnostic> = errors.flatten_iter().collect();
        if errors.is_empty() {
            Ok(sheet.into_inner().unwrap_or_else(PoisonError::into_inner))
        } else {
            Err(errors)
        }
    }
}

pub fn fingerprint(face: &Face) -> [u8; 32] {
    let mut hash = Sha256::new();
    let mut add = |key: &[u8], numbers: &[f32]| {
        hash.update(key);
        numbers.iter().for_each(|number| hash.update(number.to_le_bytes()));
    };
    let sides = |Rect { x, y, width, height }| [x, y, width, height];
    add(b"", &[face.width, face.height]);
    for layer in &face.layers {
        match layer {
            Layer::Vector(vector) => add(&vector.key, &sides(vector.area)),
            Layer::Art(art) => {
                add(&art.key, &[&sides(art.crop)[..], &sides(art.area), &[art.radius]].concat())
            }
            Layer::Text(runs) => {
                for run in runs {
                    add(&[&run.font.key[..], &run.color].concat(), &[run.size]);
                    run.glyphs
                        .iter()
                        .for_each(|glyph| add(&glyph.id.to_le_bytes(), &[glyph.x, glyph.y]));
                }
            }
        }
    }
    hash.finalize().into()
}
