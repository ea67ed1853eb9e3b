//! The files that cardc ships: card templates, fonts, icons, kinds and vocabularies.
//!
//! A packaged crate cannot embed files from outside its own folder, so the root package embeds
//! `templates/` and provides it here, once for the process.

use std::sync::OnceLock;

use include_dir::Dir;

static SHIPPED: OnceLock<&'static Dir<'static>> = OnceLock::new();

/// Sets the shipped files. Later calls change nothing.
pub fn provide(templates: &'static Dir<'static>) {
    SHIPPED.get_or_init(|| templates);
}

#[expect(clippy::expect_used, reason = "without them every game would be misread")]
fn folder() -> &'static Dir<'static> {
    SHIPPED.get().expect("`shipped::provide` is called before a game is opened")
}

pub fn bytes(path: &str) -> Option<&'static [u8]> {
    folder().get_file(path).map(include_dir::File::contents)
}

pub fn text(path: &str) -> Option<&'static str> {
    folder().get_file(path)?.contents_utf8()
}

/// The names of the files in `inside` that end in `suffix`, without it, sorted.
pub fn names(inside: &str, suffix: &str) -> Vec<&'static str> {
    let files = folder().get_dir(inside).into_iter().flat_map(Dir::files);
    let mut names: Vec<_> =
        files.filter_map(|file| file.path().file_name()?.to_str()?.strip_suffix(suffix)).collect();
    names.sort_unstable();
    names
}
