//! The fonts that text may use: the shipped ones and the game's own, and never the system's.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use cardc_model::Game;
use cardc_syntax::diagnostic::{Code, Diagnostic, wording};
use cardc_syntax::source::shipped;
use fontique::{Blob, Collection, CollectionOptions, FamilyInfo, FontInfo};
use skrifa::MetadataProvider;

use crate::asset_error::{AssetError, MEGABYTE};
use crate::assets::Assets;
use crate::hash::key;
use crate::layer::{Font, Key};
use crate::paths::{has_ending, join};

pub const TEXT_FONT: &str = "Inter";
pub const TITLE_FONT: &str = "Barlow Condensed";

const MAX_BYTES: u64 = 128 * MEGABYTE;

type FontBytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

static SHIPPED: LazyLock<Vec<(&[u8], Key)>> = LazyLock::new(|| {
    let folders = ["fonts/inter", "fonts/barlow-condensed", "fonts/symbols"].into_iter();
    let files = folders.flat_map(|folder| {
        let names = shipped::names(folder, ".ttf").into_iter();
        names.filter_map(move |name| shipped::bytes(&format!("{folder}/{name}.ttf")))
    });
    files.map(|bytes| (bytes, key(bytes))).collect()
});

pub struct Fonts {
    /// In the order of `families`.
    infos: Vec<FamilyInfo>,
    /// By the id of the file's data, and the index in the file.
    faces: BTreeMap<(u64, u32), Arc<Font>>,
    /// The keys of the shipped faces.
    shipped: Vec<Key>,
    /// Every family, in the order that text falls back to them.
    pub families: Vec<String>,
    /// Of every font, in order.
    pub keys: Vec<Key>,
    /// The families that a look names and the game lacks. Text falls back from them with no finding.
    pub reported: Vec<String>,
}

impl Fonts {
    /// Hashes the shipped fonts on an idle core, since [`load`](Self::load) will want that.
    pub fn prepare() {
        rayon::spawn(|| _ = LazyLock::force(&SHIPPED));
    }

    pub fn load(game: &Game, assets: &Assets, found: &mut Vec<Diagnostic>) -> Self {
        let mut collection =
            Collection::new(CollectionOptions { shared: false, system_fonts: false });
        let mut fonts = Self {
            infos: Vec::new(),
            faces: BTreeMap::new(),
            shipped: Vec::new(),
            families: Vec::new(),
            keys: Vec::new(),
            reported: Vec::new(),
        };
        for &(bytes, key) in SHIPPED.iter() {
            fonts.register(&mut collection, Arc::new(bytes), key, None);
        }
        fonts.shipped = fonts.faces.values().map(|font| font.key).collect();
        for (at, written) in game.settings.fonts.iter().enumerate() {
            let span = game.settings.span_of(&["fonts", &at.to_string()]);
            let (path, family) = file_and_family(written);
            match assets.read(&join("", path), MAX_BYTES).and_then(usable) {
                Ok(bytes) => {
                    let key = key(&bytes);
                    let others = fonts.register(&mut collection, Arc::new(bytes), key, family);
                    if let Some(family) = family.filter(|family| !fonts.has(family)) {
                        let message = format!("`{path}` has no family called `{family}`");
                        let help =
                            wording::suggest(family, others.iter().map(String::as_str), "it has");
                        found.push(Diagnostic::new(Code::MissingAsset, span, message).help(help));
                    }
                }
                Err(error) => found.push(assets.report(&error, "font", path, span)),
            }
        }
        let infos = fonts.families.iter().filter_map(|name| collection.family_by_name(name));
        fonts.infos = infos.collect();
        fonts
    }

    pub fn has(&self, family: &str) -> bool {
        self.families.iter().any(|known| known.eq_ignore_ascii_case(family))
    }

    pub fn is_reported(&self, family: &str) -> bool {
        self.reported.iter().any(|reported| reported == family)
    }

    pub fn is_shipped(&self, font: &Font) -> bool {
        self.shipped.contains(&font.key)
    }

    pub(super) fn family(&self, name: &str) -> Option<&FamilyInfo> {
        self.infos.iter().find(|family| family.name().eq_ignore_ascii_case(name))
    }

    pub(super) fn all(&self) -> &[FamilyInfo] {
        &self.infos
    }

    pub(super) fn face(&self, info: &FontInfo) -> Option<&Arc<Font>> {
        self.faces.get(&(info.load(None)?.id(), info.index()))
    }

    /// Adds a file's families, or `only` one, and returns the names of those left out.
    fn register(
        &mut self,
        collection: &mut Collection,
        data: FontBytes,
        file: Key,
        only: Option<&str>,
    ) -> Vec<String> {
        let mut others = Vec::new();
        let blob = Blob::new(Arc::clone(&data));
        let mut families = collection.register_fonts(blob.clone(), None);
        families.sort_by_key(|(_, faces)| faces.iter().map(FontInfo::index).min());
        for (family, faces) in families {
            let name = collection.family_name(family).map(str::to_owned);
            if only.zip(name.as_ref()).is_some_and(|(only, name)| !only.eq_ignore_ascii_case(name))
            {
                others.extend(name);
                continue;
            }
            self.families.extend(name.filter(|name| !self.has(name)));
            for index in faces.iter().map(FontInfo::index) {
                let key = key(&[&file[..], &index.to_le_bytes()].concat());
                let font = Font { key, data: Arc::clone(&data), index };
                self.faces.insert((blob.id(), index), Arc::new(font));
            }
        }
        self.keys.extend([file].into_iter().chain(only.map(|family| key(family.as_bytes()))));
        others
    }
}

/// "fonts/cjk.ttc#Noto Sans CJK SC" names one family of a collection.
fn file_and_family(written: &str) -> (&str, Option<&str>) {
    let parts = written.rsplit_once('#').filter(|(file, _)| has_ending(file, &["ttc", "otc"]));
    parts.map_or((written, None), |(file, family)| (file, Some(family.trim())))
}

/// Refuses a file that would give blank text.
fn usable(bytes: Vec<u8>) -> Result<Vec<u8>, AssetError> {
    let refuse =
        |what: &str| AssetError::Unusable(what.to_owned(), "use the font's TTF, OTF or TTC file");
    if bytes.starts_with(b"wOF") {
        return Err(refuse("is WOFF, which only browsers read"));
    }
    let font = skrifa::FontRef::from_index(&bytes, 0).map_err(|_| refuse("is not a font"))?;
    let is_named = font.localized_strings(skrifa::string::StringId::FAMILY_NAME).next().is_some();
    if !is_named || !font.charmap().has_map() || font.outline_glyphs().format().is_none() {
        return Err(refuse("is damaged, or holds pictures in place of outlines"));
    }
    Ok(bytes)
}
