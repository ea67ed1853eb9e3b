//! Reads templates, fonts and pictures, from the game's folder, its bases' and `[game] assets` alone.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::io;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use cardc_model::Game;
use cardc_syntax::diagnostic::{Code, Diagnostic, Span, wording};
use cardc_syntax::source::Files;

use crate::asset_error::{AssetError, MEGABYTE};
use crate::image_header::data_url;
use crate::paths::{file_stem, has_ending, is_below, join, parent};
use crate::picture::{MAX_PICTURE_BYTES, PictureInfo};

const MAX_SVG_BYTES: u64 = 32 * MEGABYTE;

type PictureResult = Result<Arc<PictureInfo>, AssetError>;

thread_local! {
    /// The pictures that have been asked for, while [`Assets::asked_for`] listens.
    static ASKED: RefCell<Option<BTreeSet<String>>> = const { RefCell::new(None) };
}

pub struct Assets {
    files: Arc<dyn Files>,
    /// The game's own folder, as `""`, and those that `[game] assets` lists.
    pub folders: Vec<String>,
    /// Every file in them, sorted.
    pub paths: Vec<String>,
    /// Where a path is looked for, in order: a language's folder, the game's, then each base's.
    /// It is empty for a game with no translation and no base.
    roots: Vec<String>,
    /// The files that those hold, from the game's folder.
    real: BTreeSet<String>,
    pictures: Mutex<HashMap<String, Arc<OnceLock<PictureResult>>>>,
}

impl Assets {
    pub fn new(game: &Game, files: &Arc<dyn Files>, found: &mut Vec<Diagnostic>) -> Self {
        let (mut folders, mut paths) = (vec![String::new()], game.paths.clone());
        paths.extend(files.list("templates", &|_| true).unwrap_or_default());
        for (at, written) in game.settings.assets.iter().enumerate() {
            let folder = join("", written);
            match files.list(&folder, &|_| true) {
                Ok(listed) => paths.extend(listed),
                Err(error) => {
                    let span = game.settings.span_of(&["assets", &at.to_string()]);
                    let message =
                        format!("the folder `{written}` cannot be read: {}", error.kind());
                    let help = "`assets` lists folders, relative to the one that holds game.toml";
                    found.push(Diagnostic::new(Code::MissingAsset, span, message).help(help));
                }
            }
            folders.push(folder);
        }
        let (mut roots, mut real) = (Vec::new(), BTreeSet::new());
        if game.translation.is_some() || !game.bases.is_empty() {
            for folder in [""].into_iter().chain(game.bases.iter().rev().map(|base| &*base.folder))
            {
                roots.extend(
                    game.translation
                        .iter()
                        .map(|it| join(folder, &format!("locales/{}", it.language))),
                );
                roots.push(folder.to_owned());
            }
            real.extend(paths.iter().cloned());
            for base in &game.bases {
                real.extend(base.paths.iter().map(|path| join(&base.folder, path)));
                paths.extend(base.paths.iter().cloned());
            }
        }
        // A language's files stand in for others, and are not known by their own paths.
        let catalogs = paths
            .iter()
            .filter_map(|path| path.strip_suffix(".po"))
            .filter(|it| it.starts_with("locales/"));
        let languages: Vec<_> = catalogs.map(str::to_owned).collect();
        paths.retain(|path| !languages.iter().any(|folder| is_below(path, folder)));
        paths.sort_unstable();
        paths.dedup();
        Self { files: Arc::clone(files), folders, paths, roots, real, pictures: Mutex::default() }
    }

    /// The file that a tidy path stands for.
    pub fn locate(&self, path: &str) -> String {
        let mut places = self.roots.iter().map(|root| join(root, path));
        places.find(|place| self.real.contains(place)).unwrap_or_else(|| path.to_owned())
    }

    /// The bytes at `path`, which [`join`] has tidied.
    pub fn read(&self, path: &str, limit: u64) -> Result<Vec<u8>, AssetError> {
        let (path, folders) = (&*self.locate(path), self.folders.iter().chain(&self.roots));
        if !folders.clone().any(|folder| is_below(path, folder)) {
            return Err(AssetError::Outside);
        }
        // A path that is not inside is either a link that leads out, or not there at all.
        let is_inside = folders.clone().any(|folder| self.files.is_inside(path, folder));
        match self.files.read(path, if is_inside { limit } else { 0 }) {
            Err(error) if is_absence(&error) => Err(AssetError::Missing),
            _ if !is_inside => Err(AssetError::Outside),
            Ok(bytes) => Ok(bytes),
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                Err(AssetError::Limit(format!("is larger than {} MB", limit / MEGABYTE)))
            }
            Err(error) => Err(AssetError::Unusable(
                format!("cannot be read: {}", error.kind()),
                "name a file that cardc is allowed to read",
            )),
        }
    }

    /// What is known about the picture at `path`, which is read only once.
    pub fn picture(&self, path: &str) -> PictureResult {
        let path = join("", path);
        ASKED.with_borrow_mut(|asked| asked.as_mut().map(|asked| asked.insert(path.clone())));
        let mut pictures = self.pictures.lock().unwrap_or_else(PoisonError::into_inner);
        let cell = Arc::clone(pictures.entry(path.clone()).or_default());
        drop(pictures);
        cell.get_or_init(|| self.load_picture(&self.locate(&path)).map(Arc::new)).clone()
    }

    /// The picture as a `data:` URL.
    pub fn embedded(&self, picture: &PictureInfo) -> Result<String, AssetError> {
        match &picture.svg {
            Some(svg) => Ok(format!("data:image/svg+xml;base64,{}", STANDARD.encode(svg))),
            None => data_url(&self.read(&picture.path, MAX_SVG_BYTES)?),
        }
    }

    fn load_picture(&self, path: &str) -> Result<PictureInfo, AssetError> {
        if has_ending(path, &["svg"]) {
            let bytes = self.read(path, MAX_SVG_BYTES)?;
            PictureInfo::vector(path, &bytes, &|href| self.linked_pixels(parent(path), href))
        } else {
            PictureInfo::raster(path, &self.read(path, MAX_PICTURE_BYTES)?)
        }
    }

    /// An SVG picture may link to pixels but not to another SVG, so that links cannot go round.
    fn linked_pixels(&self, folder: &str, href: &str) -> Result<String, AssetError> {
        let path = join(folder, href);
        let embedded = self.read(&path, MAX_SVG_BYTES).and_then(|bytes| {
            if has_ending(&path, &["svg"]) {
                return Err(AssetError::Unusable(
                    "is another SVG".to_owned(),
                    "paste its shapes in",
                ));
            }
            data_url(&bytes)
        });
        embedded.map_err(|error| AssetError::Within(path, Box::new(error)))
    }

    /// Does `work`, which must stay on this thread, and lists the pictures that it asks for.
    pub fn asked_for<T>(work: impl FnOnce() -> T) -> (T, Vec<String>) {
        ASKED.set(Some(BTreeSet::new()));
        let outcome = work();
        (outcome, ASKED.take().into_iter().flatten().collect())
    }

    /// Every picture that has been asked for, sorted.
    pub fn loaded(&self) -> Vec<String> {
        let pictures = self.pictures.lock().unwrap_or_else(PoisonError::into_inner);
        let mut paths: Vec<String> = pictures.keys().cloned().collect();
        paths.sort_unstable();
        paths
    }

    /// The paths that start with `prefix`.
    pub fn starting_with(&self, prefix: &str) -> &[String] {
        let rest = &self.paths[self.paths.partition_point(|path| path.as_str() < prefix)..];
        &rest[..rest.partition_point(|path| path.starts_with(prefix))]
    }

    /// Reports an error in the file at `path`, which the game uses as its `role`: "art", "font".
    pub fn report(&self, error: &AssetError, role: &str, path: &str, span: Span) -> Diagnostic {
        let (code, what, help) = self.explain(error, path);
        Diagnostic::new(code, span, format!("the {role} `{path}` {what}")).help(help)
    }

    fn explain(&self, error: &AssetError, path: &str) -> (Code, String, String) {
        match error {
            AssetError::Outside => (
                Code::MissingAsset,
                "is outside the game's folders".to_owned(),
                "move it into the game's folder, or list its folder in `[game] assets`".to_owned(),
            ),
            AssetError::Missing => {
                (Code::MissingAsset, "does not exist".to_owned(), self.nearest(path))
            }
            AssetError::Limit(what) => (Code::Limit, what.clone(), "use a smaller file".to_owned()),
            AssetError::Unusable(what, help) => {
                (Code::MissingAsset, what.clone(), (*help).to_owned())
            }
            AssetError::Within(inner, error) => {
                let (code, what, help) = self.explain(error, inner);
                (code, format!("refers to `{inner}`, which {what}"), help)
            }
        }
    }

    fn nearest(&self, path: &str) -> String {
        // Bounded, because thousands of entries may each miss a file among thousands.
        let at = self.paths.partition_point(|other| other.as_str() < path);
        let near = self.paths[at.saturating_sub(100)..].iter().take(200).map(String::as_str);
        let stem = file_stem(path);
        let renamed = near.clone().find(|other| file_stem(other).eq_ignore_ascii_case(stem));
        match renamed.or_else(|| wording::closest(path, near)) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "paths start at the folder that holds game.toml".to_owned(),
        }
    }
}

fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}
