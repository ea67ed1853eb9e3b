//! The `templates/` folder, embedded: card templates, fonts, icons, kinds and vocabularies.

use include_dir::{Dir, include_dir};

static SHIPPED: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/templates");

pub fn bytes(path: &str) -> Option<&'static [u8]> {
    SHIPPED.get_file(path).map(include_dir::File::contents)
}

pub fn text(path: &str) -> Option<&'static str> {
    SHIPPED.get_file(path)?.contents_utf8()
}

/// The names of the files in `folder` that end in `suffix`, without it, sorted.
pub fn names(folder: &str, suffix: &str) -> Vec<&'static str> {
    let files = SHIPPED.get_dir(folder).into_iter().flat_map(Dir::files);
    let mut names: Vec<_> =
        files.filter_map(|file| file.path().file_name()?.to_str()?.strip_suffix(suffix)).collect();
    names.sort_unstable();
    names
}
