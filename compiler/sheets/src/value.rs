//! A value as a cell, a cell as a value of a declared field, and a value as TOML.

use cardc_content::declare::{Limits, Shape};
use cardc_language::json_number;
use cardc_syntax::diagnostic::wording;
use serde_json::Value as Json;

use super::cell::{Cell, fold, is_id, quoted, slug, tidy};
use super::list::{self, literal};
use super::{html, number};

const YES: [&str; 8] = ["true", "yes", "y", "x", "✓", "✔", "wahr", "vrai"];
const NO: [&str; 5] = ["false", "no", "n", "falsch", "faux"];

/// What a cell holds for a value. [`of_cell`] reads it back.
pub fn to_cell(value: &Json) -> String {
    let is_plain = |item: &Json| {
        let text = to_cell(item);
        let is_parted = text.contains([',', ';', '\n', '[', '{']) || text.trim() != text;
        !(item.is_array() || text.is_empty() || is_parted)
    };
    match value {
        Json::String(text) => text.clone(),
        Json::Array(items) if items.iter().all(is_plain) => {
            items.iter().map(to_cell).collect::<Vec<_>>().join(", ")
        }
        _ => to_toml(value).to_string(),
    }
}

pub fn to_toml(value: &Json) -> toml_edit::Value {
    match value {
        Json::Null => "".into(),
        Json::Bool(yes) => (*yes).into(),
        Json::Number(n) => n.as_i64().map_or_else(|| n.as_f64().unwrap_or(0.0).into(), Into::into),
        Json::String(text) => text.into(),
        Json::Array(items) => items.iter().map(to_toml).collect(),
        Json::Object(table) => table.iter().map(|(key, value)| (key, to_toml(value))).collect(),
    }
}

/// `key = value`, and a line end.
pub fn line(key: &str, value: &Json) -> String {
    format!("{} = {}\n", toml_edit::Key::new(key), to_toml(value))
}

/// The value of a cell that is not empty, or what is wrong with it and the cure.
pub fn of_cell(cell: &Cell, shape: &Shape) -> Result<Json, String> {
    let text = cell.text.as_str();
    match shape {
        Shape::Int(limits) | Shape::Number(limits) => amount(cell, limits),
        Shape::Range(limits) => match number::range(text) {
            Some((low, high)) => Ok(format!("{low}-{high}").into()),
            None => amount(cell, limits).or_else(|fault| match cell.is_number() {
                true => Err(fault),
                false => Ok(text.into()),
            }),
        },
        Shape::Bool => {
            let digit = ["0", "1"].iter().position(|digit| *digit == text).map(|n| n == 1);
            truth(text).or(digit).map(Json::from).ok_or_else(|| "is neither yes nor no".into())
        }
        Shape::Choice(words) => choice(text, words),
        Shape::Ref(_) if !is_id(text) && !text.contains('.') => Ok(slug(text).into()),
        Shape::Text => Ok(tidy(&html::as_markup(text)).into()),
        Shape::Rules(_) | Shape::Formula | Shape::Ref(_) => Ok(text.into()),
        Shape::List(item) => literal(text).filter(Json::is_array).map_or_else(
            || {
                let items = text.split(list::SEPARATORS).map(Cell::new);
                items
                    .filter(|cell| !cell.is_empty())
                    .map(|cell| of_cell(&cell, &item.shape))
                    .collect()
            },
            Ok,
        ),
        Shape::Map { .. } | Shape::Record(_) => literal(text)
            .or_else(|| literal(&format!("{{ {text} }}")))
            .filter(Json::is_object)
            .ok_or_else(|| "is not a table; write it as `{ key = 1, other = 2 }`".into()),
    }
}

pub fn truth(text: &str) -> Option<bool> {
    let word = fold(text);
    YES.contains(&word.as_str()).then_some(true).or(NO.contains(&word.as_str()).then_some(false))
}

/// A number of copies, which may be written "3x" or "x3".
pub fn copies(cell: &Cell) -> Option<Json> {
    let bare = cell.number.or_else(|| Cell::new(cell.text.trim_matches(['x', 'X', '×'])).number);
    bare?.value().ok().filter(|n| *n >= 0.0 && n.fract() == 0.0).map(json_number)
}

/// A text with the line breaks and emphasis of other card tools written as cardc writes them.
pub fn marked_up(text: &str) -> String {
    tidy(&html::as_markup(&text.replace("\\n", "\n")))
}

pub fn is_knob(text: &str) -> bool {
    text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).is_some_and(is_id)
}

fn amount(cell: &Cell, limits: &Limits) -> Result<Json, String> {
    if let Some(word) = limits.also.iter().find(|word| fold(word) == fold(&cell.text)) {
        return Ok(word.as_str().into());
    }
    // "Level 3" and "5 gold" name what the column counts.
    let beside_word = || {
        let is_word = |text: &str| text.len() > 2 && text.chars().all(char::is_alphabetic);
        let (left, right) = cell.text.split_once(' ')?;
        let figure = if is_word(left) { right } else { is_word(right).then_some(left)? };
        number::Number::read(figure).filter(|number| number.value().is_ok())
    };
    match cell.number.or_else(beside_word).map(number::Number::value) {
        Some(Ok(n)) => Ok(json_number(n)),
        Some(Err([point, comma])) => Err(format!(
            "is {point} with a decimal point and {comma} with a decimal comma; give \
             --decimal point or --decimal comma"
        )),
        None if is_knob(&cell.text) => Ok(cell.text.as_str().into()),
        None => Err("is not a number; correct it, or add it to the field's `also = [...]`".into()),
    }
}

fn choice(text: &str, words: &[String]) -> Result<Json, String> {
    let spelt = |spelling: fn(&str) -> String| {
        let wanted = spelling(text);
        words.iter().find(|word| spelling(word) == wanted)
    };
    let unhyphenated = |text: &str| fold(&text.replace('-', " "));
    match spelt(str::to_owned).or_else(|| spelt(fold)).or_else(|| spelt(unhyphenated)) {
        Some(word) => Ok(word.as_str().into()),
        None => Err(format!(
            "is not {}; correct it, or add it to the field's `of = [...]`",
            wording::list(words.iter().map(|word| quoted(word)), "or")
        )),
    }
}
