//! Keys that change whenever a drawing would, and a memory of the fronts that had no fault.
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

use super::assets::Assets;
use super::faces::Faces;
use super::fingerprint;
use super::job::Job;
use super::layer::{Key, Theme};
use super::stamp::key;
use super::template::Data;

/// The fronts that had no fault, by the hash of what their template was given.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct LayoutCache(BTreeMap<Key, Trace>);

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Trace {
    /// The pictures that the layout asked for, whether or not they exist.
    pictures: Vec<String>,
    key: Key,
}

/// What [`Faces::check_since`] has learnt.
pub struct Keys {
    pub memo: LayoutCache,
    /// In the order of the game's entries.
    fronts: Vec<Option<Key>>,
    whole: Key,
}

/// A hash of plain data. The result is the same only within one version of cardc.
pub fn digest(value: &impl Serialize) -> Option<Key> {
    rmp_serde::to_vec(value).ok().map(|bytes| key(&bytes))
}

struct Checked {
    recipe: Key,
    trace: Trace,
    is_clean: bool,
}

impl Faces {
    /// As [`check`](Self::check), but lays out no front that `earlier` vouches for. Afterwards
    /// the faces have [`keys`](Self::keys). `drawn` is the theme that all are about to be drawn in.
    pub fn check_since(
        &mut self,
        earlier: &LayoutCache,
        drawn: Option<Theme>,
        sources: &Sources,
        progress: &(dyn Fn() + Sync),
    ) -> Vec<Diagnostic> {
        let shared = self.shared_key();
        let checked: Vec<_> = self.game.entries.iter().map(|_| OnceLock::new()).collect();
        let found = self.check_by(|job| {
            let (found, outcome) = match recipe(job, shared) {
                Some(recipe) => self.check_front(job, recipe, earlier, drawn),
                None => (job.check(), None),
            };
            checked[self.game.position(job.entry)].get_or_init(|| outcome);
            progress();
            found
        });

        let checked: Vec<_> = checked.into_iter().map(|it| it.into_inner().flatten()).collect();
        let fronts: Vec<_> = checked.iter().map(|it| Some(it.as_ref()?.trace.key)).collect();
        let clean = checked.into_iter().flatten().filter(|it| it.is_clean);
        let memo = LayoutCache(clean.map(|it| (it.recipe, it.trace)).collect());
        // By now the backs' pictures are loaded too.
        let pictures = self.assets.loaded();
        let texts: Vec<_> = sources.texts().collect();
        let whole = digest(&(shared, &fronts, texts, contents(&self.assets, &pictures)));
        self.keys = whole.map(|whole| Keys { memo, fronts, whole });
        found
    }

    pub fn keys(&self) -> Option<&Keys> {
        self.keys.as_ref()
    }

    /// Changes whenever the entry's front does.
    pub fn front_key(&self, entry: &Entry) -> Option<Key> {
        *self.keys()?.fronts.get(self.game.position(entry))?
    }

    /// Changes whenever anything in the game does.
    pub fn game_key(&self) -> Option<Key> {
        Some(self.keys()?.whole)
    }

    fn check_front(
        &self,
        job: &Job,
        recipe: Key,
        earlier: &LayoutCache,
        drawn: Option<Theme>,
    ) -> (Vec<Diagnostic>, Option<Checked>) {
        let key_with = |pictures: &[String]| digest(&(recipe, contents(&self.assets, pictures)));
        let known = earlier.0.get(&recipe);
        if let Some(trace) = known.filter(|trace| key_with(&trace.pictures) == Some(trace.key)) {
            return (Vec::new(), Some(Checked { recipe, trace: trace.clone(), is_clean: true }));
        }
        let (found, pictures) = Assets::asked_for(|| match drawn {
            Some(theme) if self.shelf.has_room() => job.check_for(theme),
            Some(_) | None => job.check(),
        });
        let trace = key_with(&pictures).map(|key| Trace { pictures, key });
        let checked = trace.map(|trace| Checked { recipe, trace, is_clean: found.is_empty() });
        (found, checked)
    }

    /// Of what any template can reach without being given it.
    fn shared_key(&self) -> Option<Key> {
        let templates: Vec<_> = self.engine.texts().collect();
        let icons = self.game.icons.iter().map(|(name, icon)| match icon {
            Icon::Shipped(_) => (name, None),
            Icon::File(path) => (name, Some(path)),
        });
        // Only the `markup` filter reads these, and a knob should not redraw every card.
        let symbols = &self.game.symbols;
        let has_markup = templates.iter().any(|(_, text)| text.contains("markup"));
        let symbols = has_markup.then_some((&symbols.knobs, &symbols.icons));
        let (fonts, game) = (&self.supplies.fonts.keys, &self.views.game);
        digest(&(templates, icons.collect::<Vec<_>>(), symbols, fonts, game))
    }
}

/// Of all that a front's template is given.
fn recipe(job: &Job, shared: Option<Key>) -> Option<Key> {
    let (file, size) = (job.template.map(|template| &template.front), <[f32; 2]>::from(job.size));
    let (frame, values) = ((size.map(f32::to_bits), job.looks.framing()), [&job.given, &job.look]);
    Some(fingerprint::of((shared?, file, frame, &job.seed, values.map(Data))).to_le_bytes())
}

/// Each picture's path, and the key of its content or why it has none.
fn contents<'a>(assets: &Assets, paths: &'a [String]) -> Vec<(&'a str, Result<Key, String>)> {
    let content = |path| assets.picture(path).map(|it| it.key).map_err(|why| format!("{why:?}"));
    paths.iter().map(|path| (path.as_str(), content(path))).collect()
}
