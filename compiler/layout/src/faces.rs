//! The stage's interface: a game's faces, each laid out when it is asked for.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use cardc_content::declare::{Back, Kind};
use cardc_language::TextRun;
use cardc_model::{Entry, Game};
use cardc_syntax::diagnostic::{Code, Diagnostic, Level, Sources, wording};
use cardc_syntax::source::Files;
use rayon::prelude::*;

use super::art_index::ArtIndex;
use super::assets::{AssetError, Assets};
use super::color::Color;
use super::draw::Painter;
use super::job::{Goal, Job};
use super::layer::{Face, Layer, Rect, Theme};
use super::look::{self, DEFAULT_TEMPLATE, Looks};
use super::memo::Keys;
use super::shelf::Shelf;
use super::split::Scale;
use super::stamp::{self, Stamp};
use super::template::{Engine, Record, Side, Supplies};
use super::text::{Align, Fonts, Paragraph, Rich, Typesetters};
use super::view::{Viewer, Views};

/// How many faces are checked from the first on which a template runs away.
const AFTER_A_RUNAWAY: usize = 32;

/// A picture that a face has a window for, and no file.
pub struct WantedArt {
    /// The path that the entry names, or one that it would be found at.
    pub path: String,
    /// The window, in card coordinates.
    pub width: f32,
    pub height: f32,
}

pub struct Faces {
    pub(super) game: Arc<Game>,
    pub(super) assets: Assets,
    pub(super) supplies: Arc<Supplies>,
    pub(super) engine: Engine,
    pub(super) views: Views,
    pub(super) art: ArtIndex,
    pub(super) shelf: Shelf,
    pub(super) keys: Option<Keys>,
    pub(super) typesetters: Typesetters,
}

impl Faces {
    /// Reads the game's fonts and templates, and reports what its looks name in vain.
    pub fn new(
        game: &Arc<Game>,
        files: &Arc<dyn Files>,
        sources: &mut Sources,
    ) -> (Self, Vec<Diagnostic>) {
        let mut found = Vec::new();
        let assets = Assets::new(game, files, &mut found);
        let mut fonts = Fonts::load(game, &assets, &mut found);
        let looks = look::declared(game);
        looks.iter().for_each(|look| look.check(game, &assets, &mut fonts, &mut found));
        found.extend(look::unknown_term_icons(game));
        let (fonts, components) = (Arc::new(fonts), Default::default());
        let faces = Self {
            engine: Engine::new(game, &assets, &looks, sources, &mut found),
            art: ArtIndex::new(game, &assets),
            game: Arc::clone(game),
            views: Views::new(game),
            typesetters: Typesetters::new(&fonts),
            supplies: Arc::new(Supplies { game: Arc::clone(game), fonts, components }),
            assets,
            shelf: Shelf::new(),
            keys: None,
        };
        (faces, found)
    }

    /// A hash, in hex, of all that the entry's front is made from. It needs no layout.
    pub fn stamp(&self, entry: &Entry) -> String {
        self.front_job(entry, self.art.find(entry)).1
    }

    /// The trimmed size, in card coordinates.
    pub fn size(&self, entry: &Entry) -> (f32, f32) {
        Looks::front(&self.game, entry).size()
    }

    /// The art that the entry lacks, unless its face has no room for any.
    pub fn wanted_art(&self, entry: &Entry) -> Option<WantedArt> {
        let path = match self.art.find(entry) {
            Some(path) if self.assets.picture(path).is_ok() => return None,
            Some(path) => path.to_owned(),
            None => format!("art/{}/{}.png", entry.kind, entry.id),
        };
        let Rect { width, height, .. } = self.front_job(entry, Some(&path)).0.window_of(&path)?;
        Some(WantedArt { path, width, height })
    }

    pub fn front(&self, entry: &Entry, theme: Theme) -> (Face, Vec<Diagnostic>) {
        match self.shelf.take(self.game.position(entry), theme) {
            Some(face) => (face, Vec::new()),
            None => self.front_job(entry, self.art.find(entry)).0.run(Goal::Draw(theme)),
        }
    }

    /// The entry's back, as it is in `deck`.
    pub fn back(
        &self,
        entry: &Entry,
        deck: Option<&Entry>,
        theme: Theme,
    ) -> (Face, Vec<Diagnostic>) {
        self.back_job(entry, deck).run(Goal::Draw(theme))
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
            self.game.levels.of(&finding.code) == Level::Error && !is_waived
        });
        if !found.is_empty() {
            let front = self.front_job(entry, self.art.find(entry)).0;
            let judged = [front.check(), self.back_job(entry, deck).check()].concat();
            found.retain(|error| judged.iter().all(|finding| finding.code != error.code));
        }
        found
    }

    /// What would print wrongly on any front or back, found without drawing.
    /// `progress` is called after each front.
    pub fn check(&self, progress: &(dyn Fn() + Sync)) -> Vec<Diagnostic> {
        self.check_by(|job| {
            let found = job.check();
            progress();
            found
        })
    }

    pub(super) fn check_by(
        &self,
        front: impl Fn(&Job) -> Vec<Diagnostic> + Sync,
    ) -> Vec<Diagnostic> {
        let entries: Vec<&Entry> =
            self.game.faced().map(|(_, entry)| entry).filter(|entry| !entry.broken).collect();
        let runaway = AtomicUsize::new(entries.len());
        let is_wanted = |at: usize| at < runaway.load(Relaxed) + AFTER_A_RUNAWAY;
        let of_front = |(at, entry): (usize, &&Entry)| {
            let job = is_wanted(at).then(|| self.front_job(entry, self.art.find(entry)).0);
            let found = job.map(|job| front(&job)).unwrap_or_default();
            if found.iter().any(|finding| finding.code == Code::Limit) {
                runaway.fetch_min(at, Relaxed);
            }
            found
        };
        let of_back = |(entry, deck)| self.back_job(entry, deck).check();
        let (backs, fronts): (Vec<_>, Vec<_>) = rayon::join(
            || self.distinct_backs(&entries).into_par_iter().flat_map_iter(of_back).collect(),
            || entries.par_iter().enumerate().map(of_front).collect(),
        );
        // Which later ones were begun depends on the threads, so they do not count.
        let fronts = fronts.into_iter().enumerate().filter(|(at, _)| is_wanted(*at));
        fold(fronts.flat_map(|(_, found)| found).chain(backs).collect())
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
        let font = self.game.settings.look.font.as_deref().unwrap_or(super::text::TEXT_FONT);
        let (rich, area) =
            (Arc::new(Rich::from_runs(runs)), Rect { height: f32::INFINITY, ..area });
        let paragraph = Paragraph {
            align,
            color: Color(color),
            ..Paragraph::new(rich, font.into(), area, size)
        };
        let mut height = 0.0;
        let layers = self.paint("", |painter| {
            let mut fitted = painter.typesetter.fit(&paragraph);
            (height, fitted.fits) = (fitted.bounds.height, true);
            painter.text(&paragraph, &fitted, Scale::NONE);
            Ok(())
        });
        (layers.unwrap_or_default(), height)
    }

    fn front_job<'a>(&'a self, entry: &'a Entry, art: Option<&str>) -> (Job<'a>, String) {
        let (game, looks) = (&*self.game, Looks::front(&self.game, entry));
        let template = self.engine.template(looks.template());
        let (no_fields, no_kind) = (BTreeSet::new(), Kind::default());
        let hidden = template.map_or(&no_fields, |template| &template.hidden);
        let viewer = Viewer { game, views: &self.views, looks: &looks, hidden };
        let mut pairs = viewer.entry(game.kinds.get(&entry.kind).unwrap_or(&no_kind), entry, art);
        let background = looks.first(|look| look.background.as_ref());
        let look = self.views.look(&looks, looks.accent(entry), background);
        let (size, framing) = (looks.size(), looks.framing());

        let mut stamp = Stamp::new(game, &self.assets);
        stamp.bytes(&template.map(|template| template.key).unwrap_or_default());
        stamp.bytes(self.supplies.fonts.keys.as_flattened());
        stamp.bytes(
            [size.0, size.1, framing.focus[0], framing.focus[1]]
                .map(f32::to_le_bytes)
                .as_flattened(),
        );
        stamp.bytes(&[framing.fit as u8]);
        pairs
            .iter()
            .map(|(_, value)| value)
            .chain([&look, &self.views.game])
            .for_each(|value| stamp.value(value));
        let stamp = stamp::hex(stamp.finish());

        pairs.push(("stamp", stamp.as_str().into()));
        let (side, given) = (Side::Front, Record::of([("entry", Record::sorted(pairs))]));
        let seed = format!("{}.{}", entry.kind, entry.upgrade_of.as_ref().unwrap_or(&entry.id));
        (Job { faces: self, entry, side, looks, template, size, seed, look, given }, stamp)
    }

    fn back_job<'a>(&'a self, entry: &'a Entry, deck: Option<&'a Entry>) -> Job<'a> {
        let looks = Looks::back(&self.game, entry, deck);
        let back = looks.settle_back(entry);
        // A deck with a back of its own may mix kinds, which its backs must not tell apart.
        let is_decks = deck
            .and_then(|deck| deck.look.as_ref())
            .is_some_and(|look| look.back != Back::default());
        let kind = self.game.kinds.get(&entry.kind).filter(|_| !is_decks);
        let title = back.title.unwrap_or_else(|| self.game.settings.name());
        let label = back.label.or_else(|| kind.map(|kind| kind.label.clone()));
        let seed = format!("{title} {}", label.as_deref().unwrap_or_default());
        let kind = kind.map(|kind| kind.name.as_str());
        // Those that cannot be drawn have been reported where the look names them.
        let art = back.art.filter(|path| self.assets.picture(path).is_ok());
        let icon = back.icon.filter(|icon| self.game.icons.contains_key(icon));
        let look = looks.view(back.accent.as_ref(), back.background.as_ref());
        let given = Record::of([("back", minijinja::context! { title, label, kind, art, icon })]);
        let template = self.engine.template(back.template.as_deref().unwrap_or(DEFAULT_TEMPLATE));
        Job {
            faces: self,
            entry,
            side: Side::Back,
            looks,
            template,
            size: self.size(entry),
            seed,
            look,
            given,
        }
    }

    /// One entry for each back that the game can print.
    fn distinct_backs<'a>(&'a self, entries: &[&'a Entry]) -> Vec<(&'a Entry, Option<&'a Entry>)> {
        let decks = self.game.all("deck").iter().filter(|deck| deck.look.is_some());
        let dealt = decks.flat_map(|deck| {
            self.game.members(deck).into_iter().map(move |(card, _)| (card, Some(deck)))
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

    /// `seed` is for figures.
    pub(super) fn paint(
        &self,
        seed: &str,
        paint: impl FnOnce(&mut Painter) -> Result<(), AssetError>,
    ) -> Result<Vec<Layer>, AssetError> {
        self.typesetters.with(|typesetter| {
            let (game, assets) = (&*self.game, &self.assets);
            let mut painter = Painter { game, assets, typesetter, seed, layers: Vec::new() };
            paint(&mut painter).map(|()| painter.layers)
        })
    }
}

/// One fault in a template shows on every entry that uses it, and is reported once.
fn fold(found: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut folded: Vec<Diagnostic> = Vec::new();
    let mut places = BTreeMap::new();
    for finding in found {
        let is_templates = matches!(
            finding.code,
            Code::Template | Code::Limit | Code::SafeZone | Code::MissingAsset
        );
        let place = (finding.code.clone(), finding.at.span, finding.help.clone());
        let at =
            if is_templates { *places.entry(place).or_insert(folded.len()) } else { folded.len() };
        match folded.get_mut(at) {
            Some(first) if first.entries.last() == finding.entries.last() => {}
            Some(first) => {
                first.entries.extend(finding.entries);
                first.at.text =
                    format!("also on {}", wording::count(first.entries.len() - 1, "other face"));
            }
            None => folded.push(finding),
        }
    }
    folded
}
