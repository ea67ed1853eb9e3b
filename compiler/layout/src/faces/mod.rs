//! The stage's interface: a game's faces, each laid out when it is asked for.

mod cache;
mod kept;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use cardc_content::declare::Back;
use cardc_language::TextRun;
use cardc_model::{Entry, Game};
use cardc_syntax::diagnostic::{Code, Diagnostic, Level, Sources, wording};
use cardc_syntax::source::Files;
use rayon::prelude::*;

pub use self::cache::{FaceKeys, LayoutCache};
use self::kept::KeptFronts;
use crate::color::Color;
use crate::input::{FaceInput, Mode};
use crate::layer::{Face, Layer, Rect, Theme};
use crate::look::Looks;
use crate::resources::Resources;
use crate::sides;
use crate::split::Scale;
use crate::text::{Align, RichText, TEXT_FONT, TextBox};

/// How many faces are checked from the first on which a template reaches a limit.
const AFTER_A_LIMIT: usize = 32;

/// A picture that a face has a window for, and no file.
pub struct WantedArt {
    /// The path that the entry names, or one that it would be found at.
    pub path: String,
    /// The window, in card coordinates.
    pub width: f32,
    pub height: f32,
}

pub struct Faces {
    resources: Resources,
    kept: KeptFronts,
    keys: Option<FaceKeys>,
}

impl Faces {
    /// Reads the game's fonts and templates, and reports what its looks name and it lacks.
    pub fn new(
        game: &Arc<Game>,
        files: &Arc<dyn Files>,
        sources: &mut Sources,
    ) -> (Self, Vec<Diagnostic>) {
        let mut found = Vec::new();
        let resources = Resources::load(game, files, sources, &mut found);
        (Self { resources, kept: KeptFronts::default(), keys: None }, found)
    }

    #[cfg(test)]
    pub(crate) fn resources(&self) -> &Resources {
        &self.resources
    }

    /// A hash, in hex, of all that the entry's front is made from. It needs no layout.
    pub fn stamp(&self, entry: &Entry) -> String {
        FaceInput::front(&self.resources, entry, self.resources.art.find(entry)).1
    }

    /// The trimmed size, in card coordinates.
    pub fn size(&self, entry: &Entry) -> (f32, f32) {
        Looks::front(&self.resources.game, entry).size()
    }

    /// The art that the entry lacks, unless its face has no room for any.
    pub fn wanted_art(&self, entry: &Entry) -> Option<WantedArt> {
        let path = match self.resources.art.find(entry) {
            Some(path) if self.resources.assets.picture(path).is_ok() => return None,
            Some(path) => path.to_owned(),
            None => format!("art/{}/{}.png", entry.kind, entry.id),
        };
        let Rect { width, height, .. } =
            FaceInput::front(&self.resources, entry, Some(&path)).0.window_of(&path)?;
        Some(WantedArt { path, width, height })
    }

    pub fn front(&self, entry: &Entry, theme: Theme) -> (Face, Vec<Diagnostic>) {
        match self.kept.take(self.resources.game.position(entry), theme) {
            Some(face) => (face, Vec::new()),
            None => self.front_input(entry).run(Mode::Draw(theme)),
        }
    }

    /// The entry's back, as it is in `deck`.
    pub fn back(
        &self,
        entry: &Entry,
        deck: Option<&Entry>,
        theme: Theme,
    ) -> (Face, Vec<Diagnostic>) {
        match self.reverse(entry) {
            Some(reverse) => (self.front_input(reverse).run(Mode::Draw(theme)).0, Vec::new()),
            None => FaceInput::back(&self.resources, entry, deck).run(Mode::Draw(theme)),
        }
    }

    /// The card that is printed in place of its back.
    pub fn reverse(&self, entry: &Entry) -> Option<&Entry> {
        sides::reverse(&self.resources.game, entry)
    }

    /// The size of the piece of card, as its back has it. The front may lie on its side.
    pub fn stock(&self, entry: &Entry, deck: Option<&Entry>) -> (f32, f32) {
        sides::stock(&self.resources.game, entry, deck)
    }

    /// The cards that are pieces of card. Outside a deck, one that is another's reverse is not.
    pub fn pieces<'e>(
        &self,
        cards: &[(&'e Entry, usize)],
        deck: Option<&Entry>,
    ) -> Vec<(&'e Entry, usize)> {
        let fronts = cards.iter().filter(|(_, copies)| *copies > 0 && deck.is_none());
        let reverses: HashSet<_> =
            fronts.filter_map(|it| self.reverse(it.0)).map(std::ptr::from_ref).collect();
        cards
            .iter()
            .filter(|(entry, copies)| {
                *copies > 0 && !reverses.contains(&std::ptr::from_ref(*entry))
            })
            .copied()
            .collect()
    }

    /// What the game's templates and backs print of their own, in the language that it was written in.
    pub fn frame_words(&self) -> BTreeSet<String> {
        let Resources { game, engine, .. } = &self.resources;
        let entries: Vec<_> = game.faced().map(|(_, entry)| entry).collect();
        let backs = self
            .distinct_backs(&entries)
            .into_iter()
            .map(|(entry, deck)| Looks::back(game, entry, deck).resolve_back(entry));
        let backs: Vec<_> = backs.collect();
        let fronts = entries.iter().map(|entry| Looks::front(game, entry).template());
        let names: BTreeSet<_> =
            fronts.chain(backs.iter().filter_map(|back| back.template.as_deref())).collect();
        let of_templates =
            names.into_iter().filter_map(|name| engine.template(name)).flat_map(|it| &it.words);
        of_templates
            .chain(backs.iter().flat_map(|back| back.title.iter().chain(&back.label)))
            .cloned()
            .collect()
    }

    pub fn is_round(&self, entry: &Entry) -> bool {
        Looks::front(&self.resources.game, entry).is_round()
    }

    /// The errors among what drawing a side of the entry has `found`, that [`check`](Self::check)
    /// cannot see. Whatever it can see has been judged, and may have been waived.
    pub fn unjudged(
        &self,
        entry: &Entry,
        deck: Option<&Entry>,
        mut found: Vec<Diagnostic>,
    ) -> Vec<Diagnostic> {
        found.retain(|finding| {
            let is_waived = entry.waivers.iter().any(|waiver| waiver.code == finding.code);
            self.resources.game.levels.of(&finding.code) == Level::Error && !is_waived
        });
        if !found.is_empty() {
            let front = self.front_input(entry);
            let judged =
                [front.check(), FaceInput::back(&self.resources, entry, deck).check()].concat();
            found.retain(|error| judged.iter().all(|finding| finding.code != error.code));
        }
        found
    }

    /// What would print wrongly on any front or back, found without drawing.
    /// `progress` is called after each front.
    pub fn check(&self, progress: &(dyn Fn() + Sync)) -> Vec<Diagnostic> {
        self.check_by(|input| {
            let found = input.check();
            progress();
            found
        })
    }

    fn check_by(&self, front: impl Fn(&FaceInput) -> Vec<Diagnostic> + Sync) -> Vec<Diagnostic> {
        let entries: Vec<&Entry> = self
            .resources
            .game
            .faced()
            .map(|(_, entry)| entry)
            .filter(|entry| !entry.broken)
            .collect();
        let first_at_limit = AtomicUsize::new(entries.len());
        let is_wanted = |at: usize| at < first_at_limit.load(Relaxed) + AFTER_A_LIMIT;
        let of_front = |(at, entry): (usize, &&Entry)| {
            let input = is_wanted(at).then(|| self.front_input(entry));
            let found = input.map(|input| front(&input)).unwrap_or_default();
            if found.iter().any(|finding| finding.code == Code::Limit) {
                first_at_limit.fetch_min(at, Relaxed);
            }
            found
        };
        let of_back = |(entry, deck)| FaceInput::back(&self.resources, entry, deck).check();
        let (backs, fronts): (Vec<_>, Vec<_>) = rayon::join(
            || self.distinct_backs(&entries).into_par_iter().flat_map_iter(of_back).collect(),
            || entries.par_iter().enumerate().map(of_front).collect(),
        );
        // Which later ones were begun depends on the threads, so they do not count.
        let fronts = fronts.into_iter().enumerate().filter(|(at, _)| is_wanted(*at));
        merge_repeats(fronts.flat_map(|(_, found)| found).chain(backs).collect())
    }

    /// Sets text in the game's font from the top of `area`, whose height does not limit it, and
    /// returns its layers and the height that they take.
    pub fn typeset(
        &self,
        runs: &[TextRun],
        area: Rect,
        size: f32,
        color: [u8; 4],
        align: Align,
    ) -> (Vec<Layer>, f32) {
        let font = self.resources.game.settings.look.font.as_deref().unwrap_or(TEXT_FONT);
        let (rich, area) =
            (Arc::new(RichText::from_runs(runs)), Rect { height: f32::INFINITY, ..area });
        let text_box =
            TextBox { align, color: Color(color), ..TextBox::new(rich, font.into(), area, size) };
        let mut height = 0.0;
        let layers = self.resources.layers("", |builder| {
            let mut fitted = builder.typesetter.fit(&text_box);
            (height, fitted.fits) = (fitted.bounds.height, true);
            builder.text(&text_box, &fitted, Scale::NONE);
            Ok(())
        });
        (layers.unwrap_or_default(), height)
    }

    fn front_input<'a>(&'a self, entry: &'a Entry) -> FaceInput<'a> {
        FaceInput::front(&self.resources, entry, self.resources.art.find(entry)).0
    }

    /// One entry for each back that the game can print.
    fn distinct_backs<'a>(&'a self, entries: &[&'a Entry]) -> Vec<(&'a Entry, Option<&'a Entry>)> {
        let decks = self.resources.game.all("deck").iter().filter(|deck| deck.look.is_some());
        let dealt = decks.flat_map(|deck| {
            self.resources.game.members(deck).into_iter().map(move |(card, _)| (card, Some(deck)))
        });
        let mut seen = HashSet::new();
        let all = entries.iter().map(|entry| (*entry, None)).chain(dealt);
        all.filter(|(entry, deck)| {
            let own = entry.look.as_ref().filter(|look| {
                look.back != Back::default() || look.size.is_some() || look.landscape.is_some()
            });
            seen.insert((&entry.kind, own.map(|_| &entry.id), deck.map(|deck| &deck.id)))
        })
        .collect()
    }
}

/// One error in a template shows on every entry that uses it, and is reported once.
fn merge_repeats(found: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut merged: Vec<Diagnostic> = Vec::new();
    let mut places = BTreeMap::new();
    for finding in found {
        let is_templates = matches!(
            finding.code,
            Code::Template
                | Code::Limit
                | Code::SafeZone
                | Code::MissingAsset
                | Code::LowResolution
        );
        let place = (finding.code.clone(), finding.at.span, finding.help.clone());
        let at =
            if is_templates { *places.entry(place).or_insert(merged.len()) } else { merged.len() };
        match merged.get_mut(at) {
            Some(first) if first.entries.last() == finding.entries.last() => {}
            Some(first) => {
                first.entries.extend(finding.entries);
                first.at.text =
                    format!("also on {}", wording::count(first.entries.len() - 1, "other face"));
            }
            None => merged.push(finding),
        }
    }
    merged
}
