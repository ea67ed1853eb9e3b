//! What all the faces of one game are laid out with.

use std::sync::Arc;

use cardc_model::Game;
use cardc_syntax::diagnostic::{Diagnostic, Sources};
use cardc_syntax::source::Files;
use quick_cache::sync::Cache;

use crate::art_index::ArtIndex;
use crate::asset_error::AssetError;
use crate::assets::Assets;
use crate::draw::LayerBuilder;
use crate::hash::key;
use crate::layer::{Key, Layer};
use crate::look::{self, DeclaredLook};
use crate::sides;
use crate::template::{SharedContext, TemplateEngine};
use crate::text::{Fonts, TypesetterPool};
use crate::values::SharedValues;

/// A game has about as many frames as it has factions and rarities.
const CACHED_DOCUMENTS: usize = 24;
const MAX_CACHED_DOCUMENT_BYTES: usize = 8 << 20;

pub struct Resources {
    pub game: Arc<Game>,
    pub assets: Assets,
    pub shared: Arc<SharedContext>,
    pub engine: TemplateEngine,
    pub values: SharedValues,
    pub art: ArtIndex,
    pub typesetters: TypesetterPool,
    documents: Cache<Key, Arc<str>>,
}

impl Resources {
    /// Reads the game's fonts and templates, and reports what its looks name and it lacks.
    pub fn load(
        game: &Arc<Game>,
        files: &Arc<dyn Files>,
        sources: &mut Sources,
        found: &mut Vec<Diagnostic>,
    ) -> Self {
        let assets = Assets::new(game, files, found);
        let mut fonts = Fonts::load(game, &assets, found);
        let looks = look::declared(game);
        looks.iter().for_each(|look| look.check(game, &assets, &mut fonts, found));
        found.extend(look::unknown_term_icons(game));
        let (fonts, components) = (Arc::new(fonts), Default::default());
        let templates = looks.iter().flat_map(DeclaredLook::templates);
        let art = ArtIndex::new(game, &assets);
        found.extend(art.doubts(game).chain(sides::faults(game)));
        Self {
            engine: TemplateEngine::new(game, (&assets, &fonts), templates, sources, found),
            art,
            game: Arc::clone(game),
            values: SharedValues::new(game),
            typesetters: TypesetterPool::new(&fonts),
            shared: Arc::new(SharedContext { game: Arc::clone(game), fonts, components }),
            assets,
            documents: Cache::new(CACHED_DOCUMENTS),
        }
    }

    /// The layers that `build` adds. `seed` is for figures.
    pub fn layers(
        &self,
        seed: &str,
        build: impl FnOnce(&mut LayerBuilder) -> Result<(), AssetError>,
    ) -> Result<Vec<Layer>, AssetError> {
        self.typesetters.with(|typesetter| {
            let (game, assets) = (&*self.game, &self.assets);
            let mut builder = LayerBuilder { game, assets, typesetter, seed, layers: Vec::new() };
            build(&mut builder).map(|()| builder.layers)
        })
    }

    /// The key and text of an SVG document that holds pictures, and so is slow to write and to
    /// hash. `with_keys` is the same document with each picture's key in its place.
    pub fn document_with_pictures(
        &self,
        with_keys: &str,
        write: impl FnOnce() -> Result<String, AssetError>,
    ) -> Result<(Key, Arc<str>), AssetError> {
        let key = key(with_keys.as_bytes());
        if let Some(known) = self.documents.get(&key) {
            return Ok((key, known));
        }
        let document: Arc<str> = write()?.into();
        if document.len() <= MAX_CACHED_DOCUMENT_BYTES {
            self.documents.insert(key, Arc::clone(&document));
        }
        Ok((key, document))
    }
}
