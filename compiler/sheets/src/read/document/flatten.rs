//! A list of cards as a table, with a column for each key, however deep it lies.

use std::collections::BTreeSet;

use cardc_language::json_number;
use cardc_syntax::diagnostic::wording;
use indexmap::IndexMap;
use serde_json::Value as Json;

use super::parse::Parsed;
use super::shape::{self, Collection, RawCard};
use crate::cell::{Cell, fold, quoted, slug, tidy};
use crate::read::grid::Quota;
use crate::read::sheet;
use crate::read::table::{self, Column, RowNumber, Table};
use crate::{DecimalMark, SheetError, heading, list};

/// The values under one path of keys, each with its row.
struct KeyValues<'a> {
    path: String,
    rows: Vec<(usize, &'a Parsed)>,
}

pub fn table(all: &Collection, decimal: Option<DecimalMark>) -> Result<Table, SheetError> {
    let count = all.cards.len();
    let rows: Vec<RowNumber> = all.cards.iter().enumerate().map(row_number).collect();
    let (mut by_path, mut quota) = (IndexMap::new(), Quota::default());
    for (row, card) in all.cards.iter().enumerate() {
        collect("", &card.fields, (row, &rows[row]), &mut by_path, &mut quota)?;
        table::check_size(by_path.len(), count)?;
    }
    let mut taken: BTreeSet<String> = by_path.keys().cloned().collect();
    let column = |values: KeyValues| {
        let short = without_groups(&values.path).filter(|short| taken.insert(fold(short)));
        let heading = short.map_or_else(|| values.path.clone(), String::from);
        let mut cells = vec![Cell::default(); count];
        let style = ListStyle::of(&heading, &values);
        values.rows.iter().for_each(|&(row, node)| cells[row] = cell(node, style));
        Column { heading, is_headed: true, cells }
    };
    let columns = by_path.into_values().map(column).collect();
    let mut table = Table { columns, rows, kind: None, sheets: Vec::new() };
    add_keys(&mut table, &all.cards);
    table.settle_numbers(decimal, None);
    Ok(table)
}

/// Messages name a card by its file, its key, or its place in the list and its name.
fn row_number((at, card): (usize, &RawCard)) -> RowNumber {
    let label = match (card.file.as_ref().or(card.key.as_ref()), shape::own_name(&card.fields)) {
        (Some(key), _) => quoted(key),
        (None, Some(name)) => format!("{} {}", at + 1, quoted(name)),
        (None, None) => return RowNumber::new(at + 1),
    };
    RowNumber::labelled(at + 1, &label)
}

fn collect<'a>(
    prefix: &str,
    fields: &'a [(String, Parsed)],
    (row, place): (usize, &RowNumber),
    by_path: &mut IndexMap<String, KeyValues<'a>>,
    quota: &mut Quota,
) -> Result<(), SheetError> {
    for (key, node) in fields.iter().filter(|(key, _)| key != "$schema") {
        let path = format!("{prefix}{}", tidy(key).replace('\n', " "));
        quota.take(0, prefix.len())?;
        if let Some(inner) = node.pairs().filter(|_| symbol(node).is_none()) {
            collect(&format!("{path}."), inner, (row, place), by_path, quota)?;
            continue;
        }
        let values = by_path.entry(fold(&path)).or_insert(KeyValues { path, rows: Vec::new() });
        if values.rows.last().is_some_and(|&(last, _)| last == row) {
            let key = quoted(&values.path);
            let message = format!("row {place}: two keys are both read as {key}; rename one");
            return Err(SheetError::Cells(vec![message]));
        }
        values.rows.push((row, node));
    }
    Ok(())
}

/// `attack`, for `stats.attack`.
fn without_groups(path: &str) -> Option<&str> {
    let (_, rest) = path.split_once('.').filter(|(group, _)| heading::is_container(group))?;
    without_groups(rest).or(Some(rest))
}

/// YAML reads an unquoted `{G}` as a map with one empty key.
fn symbol(node: &Parsed) -> Option<String> {
    match node.pairs()? {
        [(key, Parsed::Null)] if key.len() <= 3 => Some(format!("{{{key}}}")),
        _ => None,
    }
}

/// How the lists in a column are written in its cells.
#[derive(Clone, Copy, PartialEq)]
enum ListStyle {
    /// Paragraphs of one text.
    Lines,
    /// `a, b`, where one value is expected or the order matters.
    Joined,
    /// `["a", "b"]`, which becomes a list field.
    Literal,
}

impl ListStyle {
    fn of(heading: &str, values: &KeyValues) -> Self {
        let items = values.rows.iter().flat_map(|(_, node)| match node {
            Parsed::List(items) => items.as_slice(),
            _ => &[],
        });
        let is_sentence = |item: &Parsed| item.text().is_some_and(|t| Cell::new(t).is_sentence());
        let is_text =
            ["rules", "flavor", "notes"].iter().any(|f| heading::is_usual_for(f, heading));
        match heading::usual_field(heading) {
            _ if items.clone().next().is_none() => Self::Joined,
            _ if items.clone().any(|item| matches!(item, Parsed::List(_) | Parsed::Map(_))) => {
                Self::Literal
            }
            _ if items.clone().any(is_sentence) => Self::Lines,
            _ if !items.clone().any(|item| item.text().is_some()) => Self::Joined,
            _ if heading::is_traits(heading) => Self::Literal,
            _ if is_text => Self::Lines,
            None | Some("tags") => Self::Literal,
            Some(_) => Self::Joined,
        }
    }
}

fn cell(node: &Parsed, style: ListStyle) -> Cell {
    let literal = |items: &[Parsed]| {
        let is_flat = items.iter().all(Parsed::is_scalar);
        let item = |node: &Parsed| match is_flat {
            true => {
                Some(cell(node, ListStyle::Joined).text).filter(|t| !t.is_empty()).map(Json::from)
            }
            false => json(node),
        };
        let items: Vec<Json> = items.iter().filter_map(item).collect();
        Cell::new(&Json::from(items).to_string())
    };
    match node {
        Parsed::Null => Cell::default(),
        Parsed::List(items) if items.is_empty() => Cell::default(),
        Parsed::Text(text) if text.trim().is_empty() => Cell::default(),
        Parsed::List(items) if style == ListStyle::Literal => literal(items),
        Parsed::List(items) => {
            let texts: Vec<String> = items.iter().map(|item| cell(item, style).text).collect();
            Cell::new(&texts.join(if style == ListStyle::Lines { "\n" } else { ", " }))
        }
        Parsed::Text(text) if style == ListStyle::Literal => {
            let items = text.split(list::SEPARATORS).map(|item| Parsed::Text(item.into()));
            literal(&items.collect::<Vec<_>>())
        }
        _ if style == ListStyle::Literal => literal(std::slice::from_ref(node)),
        Parsed::Bool(yes) => Cell::new(&yes.to_string()),
        Parsed::Number(n) => sheet::number(*n, 0),
        Parsed::Text(text) => Cell::new(text),
        Parsed::Map(_) => Cell::new(&symbol(node).unwrap_or_default()),
    }
}

/// A value inside a list, with keys that can be the names of fields.
fn json(node: &Parsed) -> Option<Json> {
    Some(match node {
        Parsed::Null => return None,
        Parsed::Bool(yes) => (*yes).into(),
        Parsed::Number(n) => json_number(*n),
        Parsed::Text(text) => tidy(text).into(),
        Parsed::List(items) => items.iter().filter_map(json).collect(),
        Parsed::Map(pairs) => {
            let mut table = serde_json::Map::new();
            for (key, value) in pairs.iter().filter_map(|(key, node)| Some((key, json(node)?))) {
                let name = heading::field_name(key);
                let is_free = !name.is_empty() && !table.contains_key(&name);
                table.insert(if is_free { name } else { key.clone() }, value);
            }
            table.into()
        }
    })
}

/// A card's key or file name is its id, and its name if it states none.
fn add_keys(table: &mut Table, cards: &[RawCard]) {
    if cards.iter().all(|card| card.key.is_none()) {
        return;
    }
    let keys = || cards.iter().map(|card| card.key.as_deref().unwrap_or_default());
    let column = |heading: &str, cells| Column { heading: heading.into(), is_headed: true, cells };
    let name = |key: &str| match key.contains(char::is_uppercase) {
        true => Cell::new(&key.replace('_', " ")),
        false => Cell::new(&wording::title(key)),
    };
    let is_word = |key: &str| !key.contains(|c: char| c.is_ascii_digit());
    let has_nested_names = table.columns.iter().any(|c| fold(&c.heading).starts_with("name."));
    match table.usual("name").and_then(|names| table.position(&names.heading)) {
        Some(at) => {
            let unnamed = table.columns[at].cells.iter_mut().zip(keys());
            unnamed.filter(|(cell, key)| cell.is_empty() && is_word(key)).for_each(
                |(cell, key)| {
                    *cell = name(key);
                },
            );
        }
        None if !has_nested_names
            && 2 * keys().filter(|key| is_word(key)).count() > cards.len() =>
        {
            table.columns.insert(0, column("name", keys().map(name).collect()));
        }
        None => {}
    }
    let ids: BTreeSet<String> = keys().map(slug).collect();
    let given = keys().filter(|key| !key.is_empty()).count();
    if table.usual("id").is_none() && ids.iter().filter(|id| !id.is_empty()).count() == given {
        table.columns.insert(0, column("id", keys().map(Cell::new).collect()));
    }
}
