//! The values that many faces have in common, each made once.

use std::hash::Hash;

use cardc_content::declare::{HexColor, Settings};
use cardc_model::{Entry, Game};
use cardc_syntax::source::Written;
use foldhash::fast::RandomState;
use minijinja::Value;
use quick_cache::UnitWeighter;
use quick_cache::sync::Cache;

use crate::fingerprint::{self, Fingerprint};
use crate::layer::{BLEED, SAFE};
use crate::look::Looks;
use crate::template::{Record, Side};

const KEPT: u64 = 4096;

pub struct SharedValues {
    /// What templates see as `game`: for each base, and last for the game itself.
    pub games: Vec<Value>,
    known: Cache<Fingerprint, Value, UnitWeighter, RandomState>,
}

impl SharedValues {
    pub fn new(game: &Game) -> Self {
        let known =
            Cache::with(256, KEPT, UnitWeighter, RandomState::default(), Default::default());
        let of_bases = game
            .bases
            .iter()
            .map(|base| of_game(game, &Written::read(&base.settings).unwrap_or_default().value));
        Self { games: of_bases.chain([of_game(game, &game.settings)]).collect(), known }
    }

    /// A front has the mark of the set that it is from. All backs are the first base's, so that none gives a set away.
    pub fn game(&self, game: &Game, entry: &Entry, side: Side) -> &Value {
        let base = game.bases.iter().position(|base| side == Side::Back || base.holds(entry.span));
        &self.games[base.unwrap_or(game.bases.len())]
    }

    /// What templates see as `card`.
    pub fn card(&self, (width, height): (f32, f32), is_round: bool) -> Value {
        self.once("card", (width.to_bits(), height.to_bits(), is_round), || {
            let side = |side| Value::from((f64::from(side) * 100.0).round() / 100.0);
            let (bleed, safe) = (BLEED.into(), SAFE.into());
            Record::of([
                ("width", side(width)),
                ("height", side(height)),
                ("bleed", bleed),
                ("safe", safe),
                ("round", is_round.into()),
            ])
        })
    }

    pub fn look(
        &self,
        looks: &Looks,
        accent: Option<&HexColor>,
        background: Option<&HexColor>,
    ) -> Value {
        let colors = [accent, background].map(|color| color.map(|color| &color.0));
        self.once("look", (looks.identity(), colors), || looks.to_value(accent, background))
    }

    /// `from` has to hold all that `make` goes by, beside the game.
    pub(super) fn once(&self, sort: &str, from: impl Hash, make: impl FnOnce() -> Value) -> Value {
        let key = fingerprint::of((sort, from));
        self.known.get(&key).unwrap_or_else(|| {
            let made = make();
            self.known.insert(key, made.clone());
            made
        })
    }
}

/// What templates see as `game`. It has no version, so that a new version changes no card.
fn of_game(game: &Game, settings: &Settings) -> Value {
    let name = settings.name();
    let code = settings
        .code
        .clone()
        .unwrap_or_else(|| set_code(if name.is_ascii() { &name } else { &settings.id }));
    Record::of([
        ("id", settings.id.as_str().into()),
        ("name", game.printed(&name).into()),
        ("code", code.into()),
    ])
}

/// A name's initials, or the start of a name of one word.
fn set_code(name: &str) -> String {
    let words: Vec<_> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).collect();
    let letters: String = match words[..] {
        [only] => only.chars().take(3).collect(),
        _ => words.iter().filter_map(|word| word.chars().next()).take(4).collect(),
    };
    letters.to_uppercase()
}
