//! The icons that `{name}` can stand for: the shipped set, and the game's own in `icons/`.

use std::collections::BTreeMap;

use super::shipped;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Icon {
    /// An SVG document.
    Shipped(&'static str),
    /// The path of an SVG, PNG, JPEG or WebP file.
    File(String),
}

const ENDINGS: [&str; 5] = ["svg", "png", "webp", "jpg", "jpeg"];

/// Icons by name. A game's `icons/fire.svg` replaces the shipped `fire`.
pub fn icons(paths: &[String]) -> BTreeMap<String, Icon> {
    let shipped = shipped::names("icons", ".svg").into_iter().filter_map(|name| {
        Some((name.to_owned(), Icon::Shipped(shipped::text(&format!("icons/{name}.svg"))?)))
    });
    let own = paths.iter().filter_map(|path| {
        let (name, ending) = path.strip_prefix("icons/")?.rsplit_once('.')?;
        let is_icon = !name.contains('/') && ENDINGS.contains(&ending.to_lowercase().as_str());
        is_icon.then(|| (name.to_lowercase(), Icon::File(path.clone())))
    });
    shipped.chain(own).collect()
}
