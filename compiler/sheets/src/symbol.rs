//! Icons for the symbols that a new game's texts hold, such as `{2}{G}`, `{R/G}` or `[credit]`:
//! letters on a disc.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use cardc_syntax::diagnostic::wording;
use cardc_syntax::source::{Files, icons as known_icons, shipped};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::pen::SvgPen;
use skrifa::{FontRef, MetadataProvider};

use super::read::Table;
use super::{Notes, heading};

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
/// The most characters of a symbol's name.
const NAME_LENGTH: usize = 20;
/// Words that stand in brackets for a player to fill in, or for an editor.
const NOT_SYMBOLS: [&str; 12] = [
    "blank", "name", "player", "someone", "person", "word", "noun", "verb", "number", "sic",
    "todo", "tbd",
];

/// The names of the icons that the game has.
pub fn known(files: &dyn Files) -> BTreeSet<String> {
    known_icons(&files.list("icons", &|_| false).unwrap_or_default()).into_keys().collect()
}

/// An SVG file, by its path, for each symbol that has no icon yet.
pub fn icons(table: &Table, files: &dyn Files, notes: &mut Notes) -> BTreeMap<String, String> {
    let known = known(files);
    let cells = table.columns.iter().flat_map(|column| &column.cells);
    let typed = cells.flat_map(|cell| between(&cell.text, '{', '}')).filter(|name| is_symbol(name));
    let mut names: BTreeMap<String, &str> =
        typed.map(|name| (name.to_lowercase().replace('/', "_"), name)).collect();
    // `{amount}` stands for the column of that name in other tools' texts.
    let fields: BTreeSet<String> = table.columns.iter().map(|c| heading::key(&c.heading)).collect();
    names.retain(|file, name| {
        !known.contains(file) && (name.len() <= 2 || !fields.contains(&heading::key(name)))
    });
    if !names.is_empty() {
        let typed = wording::list(names.values().map(|name| format!("{{{name}}}")), "and");
        notes.push(format!("{typed}: drawn as plain discs in icons/, for you to replace"));
    }
    names
        .iter()
        .filter_map(|(file, name)| Some((format!("icons/{file}.svg"), disc(name)?)))
        .collect()
}

fn between(text: &str, open: char, close: char) -> impl Iterator<Item = &str> {
    text.split(open).skip(1).filter_map(move |rest| Some(rest.split_once(close)?.0))
}

/// One or two letters or digits, several of those between slashes, or a word.
fn is_symbol(name: &str) -> bool {
    let is_short = |part: &str| {
        matches!(part.len(), 1 | 2) && part.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
        && !NOT_SYMBOLS.contains(&name.to_lowercase().as_str());
    name.len() <= NAME_LENGTH && (is_word || name.split('/').all(is_short))
}

/// The symbols that a text has in square brackets. A capitalised word there is a keyword, a number
/// is an amount, and `[E]` is energy, which phrases read as it stands.
pub fn in_brackets(text: &str) -> impl Iterator<Item = &str> {
    between(text, '[', ']').filter(|name| {
        let is_initials = name.split('/').all(|part| part.len() <= 2) && !["E", "X"].contains(name);
        let is_plain = is_initials || !name.contains(char::is_uppercase);
        is_symbol(name) && is_plain && name.contains(char::is_alphabetic) && *name != "s"
    })
}

/// The text with braces round those that are `wanted`, which are added to `found`.
pub fn with_braces(
    text: &str,
    wanted: &dyn Fn(&str) -> bool,
    found: &mut BTreeSet<String>,
) -> String {
    let mut result = String::new();
    for piece in text.split_inclusive(']') {
        let (before, bracket) = piece.split_at(piece.rfind('[').unwrap_or(0));
        match in_brackets(bracket).next().filter(|name| wanted(name)) {
            Some(name) => {
                result.extend([before, "{", name, "}"]);
                found.insert(name.to_owned());
            }
            None => result.push_str(piece),
        }
    }
    result
}

/// The letters are paths, since an icon may hold no text.
fn disc(name: &str) -> Option<String> {
    let font = FontRef::new(shipped::bytes(FONT)?).ok()?;
    let parts: Vec<String> = name.split('/').map(str::to_lowercase).collect();
    let shown: String = parts.concat().chars().take(parts.len().clamp(2, 3)).collect();
    let em = [17.0, 11.0, 8.0][shown.len().clamp(1, 3) - 1];
    let (size, location) = (Size::new(em), LocationRef::default());
    let (mut letters, mut width) = (String::new(), 0.0);
    for letter in shown.to_uppercase().chars() {
        let (glyph, mut pen) = (font.charmap().map(letter)?, SvgPen::with_precision(2));
        font.outline_glyphs().get(glyph)?.draw(size, &mut pen).ok()?;
        write!(letters, r#"<path transform="translate({width:.2})" d="{pen}"/>"#).ok()?;
        width += font.glyph_metrics(size, location).advance_width(glyph)?;
    }
    let fill =
        |part: &str| DISCS.iter().find(|(initial, _)| *initial == part).map_or(GREY, |d| d.1);
    let (left, right) = (fill(parts.first()?), fill(parts.get(1).or(parts.first())?));
    let (x, y) = (12.0 - width / 2.0, 12.0 + CAPITALS * em / 2.0);
    Some(format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">
  <circle cx="12" cy="12" r="11" fill="{left}"/>
  <path d="M12 1a11 11 0 0 1 0 22z" fill="{right}"/>
  <circle cx="12" cy="12" r="11" fill="none" stroke="#161616"/>
  <g transform="matrix(1 0 0 -1 {x:.2} {y:.2})" fill="#161616">{letters}</g>
</svg>
"##
    ))
}
