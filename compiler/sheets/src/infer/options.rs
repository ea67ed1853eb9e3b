//! What a new field says beside its type: whether it is printed, compared, or labelled.

use serde_json::{Map, Value as Json};

use super::ALSO;
use crate::cell::fold;
use crate::columns::Places;
use crate::read::{Column, Table};
use crate::written::ID;
use crate::{heading, number};

pub fn add(
    declaration: &mut Map<String, Json>,
    name: &str,
    column: &Column,
    (role, is_extra): (Option<&str>, bool),
) {
    let r#type = declaration.get("type").and_then(Json::as_str).unwrap_or_default();
    let is_numeric = ["int", "number", "range"].contains(&r#type);
    let is_amount = is_numeric || column.filled().all(|cell| is_figure(&cell.text));
    let is_filing = is_serial(column) || heading::is_bookkeeping(&column.heading);
    let is_mechanic = (is_amount && !is_filing) || heading::is_traits(&column.heading);
    let mut set = |key: &str, value: Json| declaration.insert(key.into(), value);
    match role {
        _ if is_extra => set("show", false.into()),
        Some("cost") if is_numeric => set("better", "lower".into()),
        None if is_mechanic => set("mechanic", true.into()),
        _ => None,
    };
    let is_initials = column.heading.len() <= 3 && !column.heading.contains(char::is_lowercase);
    if is_initials || fold(&column.heading).replace(' ', "") != name.replace('_', "") {
        set("label", column.heading.as_str().into());
    }
}

/// Whether a column is for the team: files, links, dates, progress, the rows' own numbers, or
/// jottings beside the cards.
pub fn is_extra(column: &Column, table: &Table, places: &Places) -> bool {
    let tracked = column.filled().filter(|cell| heading::is_progress(&cell.text)).count();
    let numbers_rows = heading::is_bookkeeping(&column.heading) && is_serial(column);
    ["art", ID, "notes"].iter().any(|key| heading::is_usual_for(key, &column.heading))
        || heading::is_backstage(&column.heading)
        || (numbers_rows && places.column("name", table).is_some())
        || (!column.is_headed && table.columns.iter().any(|other| other.is_headed))
        || column.filled().all(|cell| cell.text.contains("://") || is_recent_date(&cell.text))
        || 2 * tracked > column.filled().count()
}

/// "2/3", "*/4", "1d6+2", "$60" and "25%" are amounts, though they are no numbers.
fn is_figure(text: &str) -> bool {
    let is_part = |c: char| c.is_ascii_digit() || "/*+-%$€£dxX ".contains(c);
    text.len() <= ALSO.1 && text.chars().all(is_part) && !number::is_padded(text)
}

/// Whether a column of several rows only ever goes up, as it would if it counted them.
fn is_serial(column: &Column) -> bool {
    let numbers = column.cells.iter().map(|cell| cell.number?.value().ok());
    let mut steps = numbers.clone().zip(numbers.skip(1)).map(|(a, b)| Some(b? - a?));
    let by_one = steps.clone().filter(|step| *step == Some(1.0)).count();
    2 * by_one > column.cells.len().max(4) && steps.all(|step| step.is_some_and(|n| n > 0.0))
}

/// In any order of day, month and year. Older dates may be what a game is about.
fn is_recent_date(text: &str) -> bool {
    let parts = text.split(['-', '/', '.', ' ', ',']).filter(|part| !part.is_empty());
    let parts: Vec<&str> = parts.collect();
    let is_year = |part: &&str| part.parse().is_ok_and(|year: u16| (2010..2100).contains(&year));
    let is_day = |part: &&str| part.parse().is_ok_and(|day: u8| (1..=31).contains(&day));
    let is_timed = parts.len() == 4 && parts[3].contains(':');
    (parts.len() == 3 || is_timed) && parts.iter().any(is_year) && parts.iter().any(is_day)
}
