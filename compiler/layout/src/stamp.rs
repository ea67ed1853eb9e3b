//! Hashes what a face is made from, without laying it out.

use std::sync::OnceLock;

use cardc_model::Game;
use cardc_syntax::source::Icon;

use crate::assets::Assets;
use crate::hash::key;
use crate::layer::Key;
use crate::paths::has_ending;
use crate::picture::ENDINGS;

/// Gathers the bytes to hash, which are the same on every platform.
pub struct Stamp<'a> {
    game: &'a Game,
    assets: &'a Assets,
    bytes: Vec<u8>,
}

impl<'a> Stamp<'a> {
    pub fn new(game: &'a Game, assets: &'a Assets) -> Self {
        Self { game, assets, bytes: Vec::with_capacity(4096) }
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.bytes.extend((bytes.len() as u32).to_le_bytes());
        self.bytes.extend(bytes);
    }

    /// Bytes with no length before them.
    pub fn raw(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    /// Adds what `write` does, which runs only if `known` is still empty.
    pub fn cached(&mut self, known: &OnceLock<Box<[u8]>>, write: impl FnOnce(&mut Self)) {
        if let Some(known) = known.get() {
            return self.raw(known);
        }
        let start = self.bytes.len();
        write(self);
        known.get_or_init(|| self.bytes[start..].into());
    }

    /// A picture by its content alone, so that moving or renaming it changes no card.
    pub fn picture(&mut self, path: &str) {
        match self.assets.picture(path) {
            Ok(picture) => self.bytes(&picture.key),
            Err(_) => self.bytes(path.as_bytes()),
        }
    }

    pub fn icon(&mut self, icon: &Icon) {
        match icon {
            Icon::Shipped(svg) => self.bytes(svg.as_bytes()),
            Icon::File(path) => self.picture(path),
        }
    }

    pub fn finish(self) -> Key {
        key(&self.bytes)
    }

    /// A string, and the icon or picture that it may name.
    pub fn name(&mut self, text: &str) {
        if has_ending(text, &ENDINGS) {
            return self.picture(text);
        }
        self.bytes(text.as_bytes());
        if let Some(icon) = self.game.icons.get(text) {
            self.icon(icon);
        }
    }
}
