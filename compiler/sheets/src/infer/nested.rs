//! The type of a column of lists such as `["a", "b"]` or `[{ "cost": 1 }]`.

use indexmap::IndexMap;
use serde_json::{Map, Value as Json, json};

use crate::cell::{Cell, is_id};
use crate::list;

/// `None` unless every cell is such a list, and their items have one type.
pub fn declaration(cells: &[&Cell]) -> Option<Json> {
    let parse = |cell: &&Cell| {
        Some(&cell.text).filter(|t| t.starts_with('[')).and_then(|t| list::literal(t))
    };
    let lists: Vec<Json> = cells.iter().map(parse).collect::<Option<_>>()?;
    // `[2]` is likelier a cost in brackets.
    let is_number = |list: &Json| list.get(0).is_some_and(Json::is_number);
    of_values(&lists.iter().collect::<Vec<_>>()).filter(|_| !lists.iter().any(is_number))
}

fn of_values(values: &[&Json]) -> Option<Json> {
    let all = |test: fn(&Json) -> bool| values.iter().all(|value| test(value));
    let of_type = |name: &str| Some(json!({ "type": name }));
    if all(Json::is_string) {
        of_type("text")
    } else if all(Json::is_boolean) {
        of_type("bool")
    } else if all(|value| value.is_number() || value.is_string()) {
        let is_whole = all(|value| !value.is_f64());
        let mut declaration = of_type(if is_whole { "int" } else { "number" })?;
        let words: indexmap::IndexSet<&str> = values.iter().filter_map(|v| v.as_str()).collect();
        if !words.is_empty() {
            declaration["also"] = words.iter().copied().collect();
        }
        (words.len() <= super::ALSO.0).then_some(declaration)
    } else if all(Json::is_array) {
        let items: Vec<&Json> = values.iter().filter_map(|v| v.as_array()).flatten().collect();
        let item = of_values(&items)?;
        let is_bare = item.as_object().is_some_and(|item| item.len() == 1);
        Some(json!({ "type": "list", "of": if is_bare { &item["type"] } else { &item } }))
    } else if all(Json::is_object) {
        Some(json!({ "type": "table", "fields": fields(values)? }))
    } else {
        None
    }
}

fn fields(tables: &[&Json]) -> Option<Map<String, Json>> {
    let mut by_key: IndexMap<&str, Vec<&Json>> = IndexMap::new();
    for (key, value) in tables.iter().filter_map(|table| table.as_object()).flatten() {
        by_key.entry(key).or_default().push(value);
    }
    let field = |(key, values): (&str, Vec<&Json>)| {
        let mut declaration = of_values(&values).filter(|_| is_id(key))?;
        if values.len() < tables.len() {
            declaration["optional"] = true.into();
        }
        Some((key.to_owned(), declaration))
    };
    by_key.into_iter().map(field).collect::<Option<Map<_, _>>>().filter(|fields| !fields.is_empty())
}
