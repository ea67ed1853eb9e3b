//! Finds an entry's art by its id: `art/jab.png`, or the highest `art_jab_v01.webp`.

use std::collections::HashMap;

use cardc_model::{Entry, Game};
use cardc_syntax::diagnostic::{Code, Diagnostic, wording};

use super::assets::Assets;
use super::paths::{file_stem, has_ending, is_below, parent};
use super::picture::ENDINGS;

/// Pictures by the id that their name holds.
pub struct ArtIndex(HashMap<String, Vec<Candidate>>);

struct Candidate {
    path: String,
    /// The kind that its folder is named after.
    kind: Option<String>,
    version: u32,
}

impl ArtIndex {
    pub fn new(game: &Game, assets: &Assets) -> Self {
        let mut index: HashMap<String, Vec<Candidate>> = HashMap::new();
        for path in assets.paths.iter().filter(|path| has_ending(path, &ENDINGS)) {
            let stem = file_stem(path).to_lowercase().replace(['-', ' '], "_");
            // Other folders hold frames, icons and cardc's own images, under the same names.
            let is_among_art = parent(path).split('/').any(|name| name.eq_ignore_ascii_case("art"))
                || assets.folders[1..].iter().any(|folder| is_below(path, folder));
            let names = [stem.strip_prefix("art_"), is_among_art.then_some(stem.as_str())];
            let kind = kind_of_folder(game, parent(path));
            for name in names.into_iter().flatten() {
                for (id, version) in [Some((name, 0)), versioned(name)].into_iter().flatten() {
                    let candidate = Candidate { path: path.clone(), kind: kind.clone(), version };
                    index.entry(id.to_owned()).or_default().push(candidate);
                }
            }
        }
        Self(index)
    }

    /// The path that the entry gives, or the picture named after it or after what it upgrades.
    pub fn find<'a>(&'a self, entry: &'a Entry) -> Option<&'a str> {
        let given = entry.text("art").filter(|path| !path.trim().is_empty());
        given
            .or_else(|| self.named(&entry.kind, &entry.id))
            .or_else(|| self.named(&entry.kind, entry.upgrade_of.as_ref()?))
    }

    /// Says which is used, for each entry that has several pictures with an equal claim.
    pub fn doubts<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = Diagnostic> + 'a {
        game.faced().filter(|(_, entry)| entry.text("art").is_none()).filter_map(|(_, entry)| {
            let mut paths = self.best(&entry.kind, &entry.id);
            let (used, other) = (paths.next()?, paths.next()?);
            let message =
                format!("{} is drawn with `{used}`, and not with `{other}`", entry.name());
            let help = format!("delete the one that is not wanted, or write `art = \"{other}\"`");
            let doubt = Diagnostic::new(Code::MissingAsset, entry.span, message).help(help);
            Some(Diagnostic { is_advisory: true, ..doubt.about(entry.key()) })
        })
    }

    fn named(&self, kind: &str, id: &str) -> Option<&str> {
        self.best(kind, id).next()
    }

    /// The paths with the best claim to be an entry's art, in order.
    fn best(&self, kind: &str, id: &str) -> impl Iterator<Item = &str> + use<'_> {
        let suits = |found: &&Candidate| found.kind.as_ref().is_none_or(|folder| folder == kind);
        let candidates: Vec<_> = self.0.get(id).into_iter().flatten().filter(suits).collect();
        let claim = |found: &Candidate| (found.kind.is_some(), found.version);
        let best = candidates.iter().map(|found| claim(found)).max();
        candidates.into_iter().filter(move |it| Some(claim(it)) == best).map(|it| it.path.as_str())
    }
}

fn versioned(name: &str) -> Option<(&str, u32)> {
    let (id, version) = name.rsplit_once("_v")?;
    Some((id, version.parse().ok()?))
}

fn kind_of_folder(game: &Game, folder: &str) -> Option<String> {
    let name = folder.rsplit('/').next()?.to_lowercase().replace('-', "_");
    game.kinds.keys().find(|kind| **kind == name || wording::plural(kind) == name).cloned()
}
