//! The open files, and the games that they belong to.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cardc_session::{CheckOptions, CompiledGame, Error, Finding, Session, Validation};
use cardc_syntax::diagnostic::{Code, Diagnostic, Span};
use cardc_syntax::source::MANIFEST;
use serde_json::{Value as Json, json};

use crate::places;

/// A game with more faces has its text fitted when a file is opened or saved, and not at each key.
const FACES_FITTED_AS_TYPED: usize = 1_000;

#[derive(Default)]
pub struct Workspace {
    /// The text of each open file, by its path.
    pub texts: BTreeMap<String, String>,
    games: BTreeMap<PathBuf, OpenGame>,
    /// The findings that the editor has for each file.
    sent: BTreeMap<String, Vec<Json>>,
}

struct OpenGame {
    session: Session,
    newest: Option<Validation>,
    /// The last that compiled, to complete from while a file is half typed.
    sound: Option<Arc<CompiledGame>>,
}

/// One file of a game, as it now stands.
pub struct Document<'a> {
    pub session: &'a Session,
    pub validation: &'a Validation,
    pub compiled: &'a CompiledGame,
    pub file: Span,
    pub unsaved: BTreeMap<String, String>,
}

fn folder_of(path: &str) -> Option<&Path> {
    Path::new(path).ancestors().skip(1).find(|folder| folder.join(MANIFEST).is_file())
}

impl Workspace {
    /// The open files that a game may read: its own, and those of its bases.
    fn unsaved(&self, folder: &Path) -> BTreeMap<String, String> {
        self.texts
            .iter()
            .map(|(path, text)| (places::relative(folder, path), text.clone()))
            .collect()
    }

    /// Checks every game with an open file, and returns the findings of each file where they have changed.
    pub fn check(&mut self, is_saved: bool) -> Result<BTreeMap<String, Vec<Json>>, Error> {
        let folders: BTreeSet<PathBuf> =
            self.texts.keys().filter_map(|path| folder_of(path)).map(Path::to_owned).collect();
        self.games.retain(|folder, _| folders.contains(folder));
        let mut found: BTreeMap<_, Vec<_>> =
            self.sent.keys().map(|path| (path.clone(), Vec::new())).collect();
        for folder in folders {
            let unsaved = self.unsaved(&folder);
            let open = || OpenGame {
                session: Session::in_folder(folder.clone()).incremental(true),
                newest: None,
                sound: None,
            };
            let game = self.games.entry(folder.clone()).or_insert_with(open);
            let is_large = game
                .sound
                .as_ref()
                .is_some_and(|it| it.game.faced().count() > FACES_FITTED_AS_TYPED);
            let last = game.newest.take();
            let options = CheckOptions { skip_layout: is_large && !is_saved, no_waivers: false };
            let mut validation = game.session.check_unsaved(unsaved, options)?;
            if let Some(last) = last.as_ref().filter(|_| options.skip_layout) {
                keep_fitting(last, &mut validation);
            }
            for (span, diagnostic) in
                validation.findings.iter().filter_map(|it| diagnostic(&validation, it))
            {
                let of_file = found.entry(places::file_of(&validation, span)).or_default();
                // A base's file may be told the same by two games.
                if !validation.sources.path(span).starts_with("..")
                    || !of_file.contains(&diagnostic)
                {
                    of_file.push(diagnostic);
                }
            }
            let is_readable =
                validation.findings.iter().all(|it| it.diagnostic.code != Code::Syntax);
            let mut replaced = None;
            if validation.compiled.is_some() && (is_readable || game.sound.is_none()) {
                replaced = std::mem::replace(&mut game.sound, validation.compiled.clone());
            }
            game.newest = Some(validation);
            // Freeing a large game would hold up the findings.
            rayon::spawn(move || drop((last, replaced)));
        }
        found.retain(|path, all| self.sent.get(path) != Some(all));
        self.sent.extend(found.clone());
        self.sent.retain(|_, all| !all.is_empty());
        Ok(found)
    }

    pub fn last_sound(&self, path: &str) -> Option<&CompiledGame> {
        self.games.get(folder_of(path)?)?.sound.as_deref()
    }

    pub fn document(&self, path: &str) -> Option<Document<'_>> {
        let folder = folder_of(path)?;
        let OpenGame { session, newest, .. } = self.games.get(folder)?;
        let validation = newest.as_ref()?;
        let file = validation.sources.find(&places::relative(folder, path))?;
        Some(Document {
            session,
            validation,
            compiled: validation.compiled.as_ref()?,
            file,
            unsaved: self.unsaved(folder),
        })
    }
}

/// What fitting text has found stays until its file is changed.
fn keep_fitting(last: &Validation, now: &mut Validation) {
    let is_unchanged = |span| last.sources.file_key(span) == now.sources.file_key(span);
    let is_kept = |it: &Diagnostic| {
        it.code.needs_layout()
            && it.also.iter().chain([&it.at]).all(|label| is_unchanged(label.span))
            && now.findings.iter().all(|found| found.diagnostic != *it)
    };
    let kept: Vec<_> = last.findings.iter().filter(|it| is_kept(&it.diagnostic)).cloned().collect();
    now.findings.extend(kept);
}

/// A finding in one of cardc's own files is shown at the head of the manifest.
fn diagnostic(
    validation: &Validation,
    Finding { is_error, diagnostic }: &Finding,
) -> Option<(Span, Json)> {
    let sources = &validation.sources;
    let span = if sources.is_shipped(diagnostic.at.span) {
        sources.find(MANIFEST)?.slice(0..0)
    } else {
        diagnostic.at.span
    };
    let related = diagnostic.also.iter().filter(|it| !sources.is_shipped(it.span));
    let related = related
        .map(|it| json!({ "location": places::location(validation, it.span), "message": it.text }));
    let message = [&diagnostic.message].into_iter().chain(&diagnostic.help).map(String::as_str);
    let json = json!({
        "range": places::range(sources, span),
        "severity": if *is_error { 1 } else { 2 },
        "code": diagnostic.code.to_string(),
        "source": "cardc",
        "message": message.collect::<Vec<_>>().join("\n"),
        "relatedInformation": related.collect::<Vec<_>>(),
    });
    Some((span, json))
}

impl Document<'_> {
    pub fn at(&self, position: &Json) -> Span {
        let at = places::offset(self.validation.sources.text(self.file), position);
        self.file.slice(at..at)
    }
}
