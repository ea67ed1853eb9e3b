//! `--only` and `--deck`: the entries that a person names on the command line.

use std::collections::{BTreeSet, HashSet};

use cardc_model::{Entry, Game};
use cardc_syntax::diagnostic::wording;

use crate::{CheckOptions, CompiledGame, Error, Session, Validation, bases};

/// Entries with faces, each named as `kind.id` or by its kind. With no names, it is all of them.
/// With `--own`, it is only those among a package's own.
pub struct Selection<'a>(HashSet<&'a str>, Option<BTreeSet<String>>);

impl<'a> Selection<'a> {
    pub fn new(compiled: &CompiledGame, names: &'a [String], own: bool) -> Result<Self, Error> {
        names.iter().try_for_each(|name| check(&compiled.game, name))?;
        Ok(Self(
            names.iter().map(String::as_str).collect(),
            own.then(|| own_faces(compiled)).transpose()?,
        ))
    }

    pub fn is_everything(&self) -> bool {
        self.0.is_empty() && self.1.is_none()
    }

    /// Whether it holds the entry called `key`, which may be gone from the game.
    pub fn holds(&self, key: &str) -> bool {
        let kind = key.split_once('.').map_or(key, |(kind, _)| kind);
        let is_named = self.0.is_empty() || self.0.contains(key) || self.0.contains(kind);
        is_named && self.1.as_ref().is_none_or(|own| own.contains(key))
    }
}

/// The keys of the entries whose faces a package adds or changes.
fn own_faces(CompiledGame { game, files, .. }: &CompiledGame) -> Result<BTreeSet<String>, Error> {
    if game.bases.is_empty() {
        return Err(Error::request(
            "--own is for an expansion or a mod, and this game has no `base`",
        ));
    }
    // Stamps are compared in the language that the game is written in.
    let check = |files| Session::aside(files).check(CheckOptions::WITHOUT_LAYOUT);
    let (whole, bases) = (check(files.clone())?, check(bases::alone(game, files))?);
    let stamp = |of: &Validation, key: &str| {
        of.compiled.as_ref().and_then(|it| Some(it.faces.stamp(it.game.find(key)?)))
    };
    Ok(game
        .faced()
        .map(|(_, entry)| entry.key())
        .filter(|key| stamp(&whole, key) != stamp(&bases, key))
        .collect())
}

fn check(game: &Game, name: &str) -> Result<(), Error> {
    let kind = game.find(name).map_or(name, |entry| &entry.kind);
    let why = match game.kinds.get(kind) {
        Some(kind) if kind.face => return Ok(()),
        Some(kind) => format!("{} has no face", kind.a()),
        None => format!("there is no such entry or kind; {}", meant(game, name)),
    };
    Err(Error::Request(format!("--only {name}: {why}")))
}

fn meant(game: &Game, name: &str) -> String {
    if let Some((_, entry)) = game.faced().find(|(_, entry)| entry.id == name) {
        return format!("did you mean `{}`?", entry.key());
    }
    let keys: Vec<String> = game.faced().map(|(_, entry)| entry.key()).collect();
    let kinds = game.kinds.values().filter(|kind| kind.face).map(|kind| kind.name.as_str());
    match wording::closest(name, keys.iter().map(String::as_str).chain(kinds)) {
        Some(close) => format!("did you mean `{close}`?"),
        None => "name an entry as `kind.id`".to_owned(),
    }
}

/// The deck called `name`, with or without `deck.` before it.
pub fn deck<'a>(game: &'a Game, name: &str) -> Result<&'a Entry, Error> {
    let id = name.strip_prefix("deck.").unwrap_or(name);
    game.entry("deck", id).ok_or_else(|| {
        let help = match game.all("deck") {
            [] => "this game has none".to_owned(),
            decks => wording::suggest(id, decks.iter().map(|deck| deck.id.as_str()), "choose"),
        };
        Error::Request(format!("--deck {name}: there is no such deck; {help}"))
    })
}

/// A deck's id as a file's name, apart from the names of the other files beside it.
pub fn deck_stem(deck: &Entry) -> String {
    match deck.id.as_str() {
        id @ ("selection" | "calibration") => format!("{id}-"),
        id => crate::output::file_stem(id),
    }
}
