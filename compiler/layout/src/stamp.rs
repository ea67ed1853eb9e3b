//! Hashes what a face is made from, without laying it out.

use cardc_model::Game;
use cardc_syntax::source::Icon;
use minijinja::Value;
use minijinja::value::ValueKind;
use sha2::{Digest, Sha256};

use super::assets::{Assets, has_ending};
use super::layer::Key;
use super::picture::ENDINGS;
use super::template::Record;
use super::text::Rich;

pub fn key(bytes: &[u8]) -> Key {
    let digest = Sha256::digest(bytes);
    std::array::from_fn(|at| digest[at])
}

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

    /// A value that a template sees, and the icon or picture that any string in it may name.
    pub fn value(&mut self, value: &Value) {
        let Some(record) = value.downcast_object_ref::<Record>() else { return self.walk(value) };
        if let Some(known) = record.stamped.get() {
            return self.bytes.extend_from_slice(known);
        }
        let start = self.bytes.len();
        self.walk(value);
        record.stamped.get_or_init(|| self.bytes[start..].into());
    }

    fn walk(&mut self, value: &Value) {
        if let Some(text) = value.as_str() {
            self.name(text);
        } else if let Some(rich) = value.downcast_object_ref::<Rich>() {
            for piece in &rich.0 {
                self.bytes.extend([piece.icon, piece.term, piece.bold, piece.italic].map(u8::from));
                self.name(&piece.text);
            }
        } else if let Some(pairs) = value.as_object().and_then(|object| object.try_iter_pairs()) {
            self.bytes.push(b'{');
            // A field that is declared but not given prints nothing.
            for (key, value) in pairs.filter(|(_, value)| !value.is_none()) {
                self.bytes(key.as_str().unwrap_or_default().as_bytes());
                self.value(&value);
            }
            self.bytes.push(b'}');
        } else if value.kind() == ValueKind::Number {
            self.bytes(&f64::try_from(value.clone()).unwrap_or_default().to_le_bytes());
        } else {
            self.bytes.push(u8::from(value.is_true()));
        }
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

    fn name(&mut self, text: &str) {
        if has_ending(text, &ENDINGS) {
            return self.picture(text);
        }
        self.bytes(text.as_bytes());
        if let Some(icon) = self.game.icons.get(text) {
            self.icon(icon);
        }
    }
}

pub fn hex(key: Key) -> String {
    format!("{:032x}", u128::from_be_bytes(key))
}
