//! Icons for the symbols that a new game's texts hold, such as `{2}{G}`: a letter on a disc.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use cardc_syntax::diagnostic::wording;
use cardc_syntax::source::{Files, icons as known_icons, shipped};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::pen::SvgPen;
use skrifa::{FontRef, MetadataProvider};

use super::Notes;
use super::read::Table;

const FONT: &str = "fonts/inter/Bold.ttf";
/// The height of its capitals, in ems.
const CAPITALS: f32 = 0.727;
/// The initials of colours, with U for blue. Any other symbol is grey.
const DISCS: [(&str, &str); 8] = [
    ("w", "#f7f1d5"),
    ("u", "#8fc7f2"),
    ("b", "#a79fb3"),
    ("r", "#f5987f"),
    ("g", "#8fd49f"),
    ("y", "#f5dc6e"),
    ("o", "#f7b877"),
    ("p", "#cfaef5"),
];
const GREY: &str = "#d4d4d4";

/// An SVG file, by its path, for each symbol that has no icon yet.
pub fn icons(table: &Table, files: &dyn Files, notes: &mut Notes) -> BTreeMap<String, String> {
    let known = known_icons(&files.list("icons", &|_| false).unwrap_or_default());
    let cells = table.columns.iter().flat_map(|column| &column.cells);
    let mut names: BTreeSet<String> = cells.flat_map(|cell| symbols(&cell.text)).collect();
    names.retain(|name| !known.contains_key(name));
    if !names.is_empty() {
        let typed = names.iter().map(|name| format!("{{{}}}", name.to_uppercase()));
        let typed = wording::list(typed, "and");
        notes.push(format!("{typed}: drawn as plain discs in icons/, for you to replace"));
    }
    names.iter().filter_map(|name| Some((format!("icons/{name}.svg"), disc(name)?))).collect()
}

/// One or two letters or digits in braces.
fn symbols(text: &str) -> impl Iterator<Item = String> {
    let names = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let is_symbol = |name: &&str| {
        matches!(name.len(), 1 | 2) && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    names.filter(is_symbol).map(str::to_lowercase)
}

/// The letters are paths, since an icon may hold no text.
fn disc(name: &str) -> Option<String> {
    let font = FontRef::new(shipped::bytes(FONT)?).ok()?;
    let em = if name.len() == 1 { 17.0 } else { 13.0 };
    let (size, location) = (Size::new(em), LocationRef::default());
    let (mut letters, mut width) = (String::new(), 0.0);
    for letter in name.to_uppercase().chars() {
        let (glyph, mut pen) = (font.charmap().map(letter)?, SvgPen::with_precision(2));
        font.outline_glyphs().get(glyph)?.draw(size, &mut pen).ok()?;
        write!(letters, r#"<path transform="translate({width:.2})" d="{pen}"/>"#).ok()?;
        width += font.glyph_metrics(size, location).advance_width(glyph)?;
    }
    let fill = DISCS.iter().find(|(initial, _)| *initial == name).map_or(GREY, |(_, fill)| fill);
    let (x, y) = (12.0 - width / 2.0, 12.0 + CAPITALS * em / 2.0);
    Some(format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">
  <circle cx="12" cy="12" r="11" fill="{fill}" stroke="#161616"/>
  <g transform="matrix(1 0 0 -1 {x:.2} {y:.2})" fill="#161616">{letters}</g>
</svg>
"##
    ))
}
