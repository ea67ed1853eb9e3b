//! Keys that change whenever a drawing would, and a cache of the fronts that had no findings.
//!
//! A stamp cannot serve. It leaves out what no player should reprint a card for, and it guesses
//! at the pictures that a template names. A key holds every value that the template is given,
//! and every picture that it did ask for.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use cardc_model::Entry;
use cardc_syntax::diagnostic::{Diagnostic, Sources};
use cardc_syntax::source::Icon;
use serde::{Deserialize, Serialize};

use super::Faces;
use crate::assets::Assets;
use crate::fingerprint;
use crate::hash::digest;
use crate::input::FaceInput;
use crate::layer::{Key, Theme};
use crate::template::{Hashed, Side};

/// The fronts that had no findings, by the hash of what their template was given.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct LayoutCache(BTreeMap<Key, CachedFront>);

#[derive(Debug, Clone, Serialize, Deserialize)]
struct CachedFront {
    /// The pictures that the layout asked for, whether or not they exist.
    pictures: Vec<String>,
    key: Key,
}

/// What [`Faces::check_since`] has learnt.
pub struct FaceKeys {
    pub cache: LayoutCache,
    /// In the order of the game's entries.
    fronts: Vec<Option<Key>>,
    whole: Key,
}

struct Checked {
    input_key: Key,
    cached: CachedFront,
    is_clean: bool,
}

impl Faces {
    /// As [`check`](Self::check), but lays out no front that is in `earlier`. Afterwards
    /// the faces have [`keys`](Self::keys). `drawn` is the theme that all are about to be drawn in.
    pub fn check_since(
        &mut self,
        earlier: &LayoutCache,
        drawn: Option<Theme>,
        sources: &Sources,
        progress: &(dyn Fn() + Sync),
    ) -> Vec<Diagnostic> {
        let shared = self.shared_key();
        let checked: Vec<_> = self.resources.game.entries.iter().map(|_| OnceLock::new()).collect();
        let found = self.check_by(|input| {
            let (found, outcome) = match input_key(input, shared) {
                Some(input_key) => self.check_front(input, input_key, earlier, drawn),
                None => (input.check(), None),
            };
            checked[self.resources.game.position(input.entry)].get_or_init(|| outcome);
            progress();
            found
        });

        let checked: Vec<_> = checked.into_iter().map(|it| it.into_inner().flatten()).collect();
        let fronts: Vec<_> = checked.iter().map(|it| Some(it.as_ref()?.cached.key)).collect();
        let clean = checked.into_iter().flatten().filter(|it| it.is_clean);
        let cache = LayoutCache(clean.map(|it| (it.input_key, it.cached)).collect());
        // By now the backs' pictures are loaded too.
        let pictures = self.resources.assets.loaded();
        let texts: Vec<_> = sources.texts().collect();
        let whole = digest(&(shared, &fronts, texts, contents(&self.resources.assets, &pictures)));
        self.keys = whole.map(|whole| FaceKeys { cache, fronts, whole });
        found
    }

    pub fn keys(&self) -> Option<&FaceKeys> {
        self.keys.as_ref()
    }

    /// Changes whenever the entry's front does.
    pub fn front_key(&self, entry: &Entry) -> Option<Key> {
        *self.keys()?.fronts.get(self.resources.game.position(entry))?
    }

    /// Changes whenever anything in the game does.
    pub fn game_key(&self) -> Option<Key> {
        Some(self.keys()?.whole)
    }

    fn check_front(
        &self,
        input: &FaceInput,
        input_key: Key,
        earlier: &LayoutCache,
        drawn: Option<Theme>,
    ) -> (Vec<Diagnostic>, Option<Checked>) {
        let key_with =
            |pictures: &[String]| digest(&(input_key, contents(&self.resources.assets, pictures)));
        let known = earlier.0.get(&input_key);
        if let Some(cached) = known.filter(|cached| key_with(&cached.pictures) == Some(cached.key))
        {
            return (
                Vec::new(),
                Some(Checked { input_key, cached: cached.clone(), is_clean: true }),
            );
        }
        let (found, pictures) = Assets::asked_for(|| match drawn {
            Some(theme) if self.kept.has_room() => match input.draw_if_clean(theme) {
                Some(face) => {
                    self.kept.put(self.resources.game.position(input.entry), theme, face);
                    Vec::new()
                }
                None => input.check(),
            },
            Some(_) | None => input.check(),
        });
        let cached = key_with(&pictures).map(|key| CachedFront { pictures, key });
        let checked =
            cached.map(|cached| Checked { input_key, cached, is_clean: found.is_empty() });
        (found, checked)
    }

    /// Of what any template can reach without being given it.
    fn shared_key(&self) -> Option<Key> {
        let templates: Vec<_> = self.resources.engine.texts().collect();
        let icons = self.resources.game.icons.iter().map(|(name, icon)| match icon {
            Icon::Shipped(_) => (name, None),
            Icon::File(path) => (name, Some(path)),
        });
        // Only the `markup` filter reads these, and a knob should not redraw every card.
        let symbols = &self.resources.game.symbols;
        let has_markup = templates.iter().any(|(_, text)| text.contains("markup"));
        let symbols = has_markup.then_some((&symbols.knobs, &symbols.icons));
        let (fonts, game) = (&self.resources.shared.fonts.keys, &self.resources.values.games);
        digest(&(
            templates,
            icons.collect::<Vec<_>>(),
            symbols,
            fonts,
            game,
            self.resources.game.settings.language(),
        ))
    }
}

/// Of all that a front's template is given.
fn input_key(input: &FaceInput, shared: Option<Key>) -> Option<Key> {
    let (file, size) =
        (input.template.map(|template| &template.front), <[f32; 2]>::from(input.size));
    let (frame, values) = (
        (size.map(f32::to_bits), input.looks.framing(), input.looks.is_round(), input.hyphens()),
        [
            &input.given,
            &input.look,
            input.resources.values.game(&input.resources.game, input.entry, Side::Front),
        ],
    );
    Some(fingerprint::of((shared?, file, frame, &input.seed, values.map(Hashed))).to_le_bytes())
}

/// Each picture's path, and the key of its content or why it has none.
fn contents<'a>(assets: &Assets, paths: &'a [String]) -> Vec<(&'a str, Result<Key, String>)> {
    let content = |path| assets.picture(path).map(|it| it.key).map_err(|why| format!("{why:?}"));
    paths.iter().map(|path| (path.as_str(), content(path))).collect()
}
