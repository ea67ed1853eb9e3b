//! What an import is asked to do.

use std::sync::Arc;

use cardc_syntax::source::Files;

use crate::columns::Picks;
use crate::manifest::GameTitle;
use crate::merge::MergePolicy;
use crate::read::{Dialect, Input};
use crate::written::CARD;

pub struct ImportRequest<'a> {
    pub input: Input<'a>,
    /// The input's path from the game's folder, with `/`.
    pub path: &'a str,
    /// The game's folder, as it is now.
    pub files: Arc<dyn Files>,
    /// What to call the game, if the folder holds none yet.
    pub new_game: Option<GameTitle>,
    pub kind: Option<&'a str>,
    pub picks: &'a Picks,
    pub dialect: &'a Dialect,
    pub policy: MergePolicy,
    /// Whether a path leads to a picture that the game can have.
    pub has_picture: &'a dyn Fn(&str) -> bool,
    /// Whether anything is at a path from the game's folder.
    pub exists: &'a dyn Fn(&str) -> bool,
}

impl ImportRequest<'_> {
    /// A note, if the file's name says that what is read as cards is used in another way.
    pub(super) fn doubt_of_kind(&self, kind: &str) -> Option<String> {
        let name = self.path.rsplit('/').next()?.to_lowercase();
        let words: Vec<&str> = name.split(|c: char| !c.is_alphabetic()).collect();
        let is_named = |kind: &&str| words.iter().any(|word| word.trim_end_matches('s') == *kind);
        let meant = ["card", "relic", "potion"].into_iter().find(is_named)?;
        (kind == CARD && meant != CARD && !self.names_kinds()).then(|| {
            format!(
                "the rows are read as cards, which are played from the hand; if they are \
                 {meant}s, import them with --kind {meant}"
            )
        })
    }

    /// Whether `--kind` or `--sheet NAME=KIND` is given.
    pub(super) fn names_kinds(&self) -> bool {
        self.kind.is_some() || self.dialect.sheet.iter().any(|sheet| sheet.contains('='))
    }
}
