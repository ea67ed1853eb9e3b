//! Turns a JSON Schema error into a designer's words, on the key or value that it is about.

use cardc_syntax::diagnostic::{Code, Diagnostic, Span, wording};
use cardc_syntax::source::{Data, Node};
use jsonschema::ValidationError;
use jsonschema::error::ValidationErrorKind as Fault;
use serde_json::Value as Json;

pub struct Rewording<'a> {
    pub schema: &'a Json,
    pub root: &'a Node,
    pub diagnostics: Vec<Diagnostic>,
}

/// A value that an error is about, and the schema that it had to fit.
struct InvalidValue<'a> {
    path: Vec<String>,
    node: &'a Node,
    schema: &'a Json,
}

impl<'a> Rewording<'a> {
    pub fn add(&mut self, error: &ValidationError<'_>) {
        let place = self.place(error.instance_path().as_str());
        match error.kind() {
            Fault::AdditionalProperties { unexpected } => {
                unexpected.iter().for_each(|key| self.unknown_key(&place, key));
            }
            Fault::Required { property } => {
                self.missing_key(&place, property.as_str().unwrap_or_default())
            }
            Fault::PropertyNames { error } => {
                self.bad_id(&place, error.instance().as_str().unwrap_or_default())
            }
            Fault::AnyOf { context } => match self.container_arm(place.schema, place.node) {
                Some(arm) => {
                    context.get(arm).into_iter().flatten().for_each(|error| self.add(error))
                }
                None => self.wrong_value(&place),
            },
            _ => self.wrong_value(&place),
        }
    }

    fn unknown_key(&mut self, place: &InvalidValue<'a>, key: &str) {
        let known = self.keys(place);
        let span = place.node.nearest(&[key]).key;
        let absent = known.iter().copied().filter(|known| place.node.get(known).is_none());
        let meant =
            wording::closest(key, absent).or_else(|| wording::closest(key, known.iter().copied()));
        let title = place.schema["title"].as_str();
        let (message, cure) = match (place.path.first(), title) {
            (None, _) if place.node.nearest(&[key]).table().is_none() => (
                format!("`{key}` stands above the file's first header"),
                "put it under the `[kind.id]` of the entry that it belongs to".to_owned(),
            ),
            (None, _) => (
                format!("there is no kind `{key}`"),
                format!("declare it with `[kind.{key}]`, or list this file in `[game] exclude`"),
            ),
            (Some(kind), Some(noun)) => {
                let parts = place.path.iter().skip(2).step_by(2).filter(|part| *part != "upgrade");
                let table: String = parts.map(|part| format!(".parts.{part}")).collect();
                let cure = format!("remove it, or declare it under `[kind.{kind}{table}.fields]`");
                (format!("{} has no field `{key}`", wording::a(noun)), cure)
            }
            (Some(_), None) => (
                format!("`{}` has no key `{key}`", place.path.join(".")),
                wording::suggest(key, known.iter().copied(), "it takes"),
            ),
        };
        let help = meant.map_or(cure, |meant| format!("did you mean `{meant}`?"));
        self.report(place, span, message, help);
    }

    fn missing_key(&mut self, place: &InvalidValue<'a>, key: &str) {
        let known = self.keys(place);
        let mut unknown = place.node.pairs().filter(|(given, _)| !known.contains(given));
        if unknown.any(|(given, _)| wording::closest(given, [key]).is_some()) {
            return; // The misspelt key has an error of its own, which suggests this one.
        }
        let expected = self.describe(&self.narrowed(place.schema, place.node)["properties"][key]);
        let message = format!("{} has no `{key}`", place.path.join("."));
        self.report(place, place.node.key, message, format!("add `{key}`: {expected}"));
    }

    fn bad_id(&mut self, place: &InvalidValue<'a>, id: &str) {
        let words = id.to_lowercase().replace('\'', "");
        let words: Vec<_> =
            words.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty()).collect();
        let example =
            if words.is_empty() { String::new() } else { format!(": `{}`", words.join("_")) };
        let help = format!("use lower-case letters, digits and `_`{example}");
        let path = place.path.iter().cloned().chain([id.to_owned()]).collect();
        let entry = InvalidValue { path, node: place.node.nearest(&[id]), schema: place.schema };
        self.report(&entry, entry.node.key, format!("`{id}` cannot be an id"), help);
    }

    fn wrong_value(&mut self, place: &InvalidValue<'a>) {
        let InvalidValue { path, node, schema } = place;
        let expected = self.describe(schema);
        let name =
            path.iter().rev().find(|key| key.parse::<usize>().is_err()).map_or("", String::as_str);
        let subject = match node.key == node.span && path.last().is_some_and(|last| last != name) {
            true => format!("each of `{name}`"),
            false => format!("`{name}`"),
        };
        let given = match &node.data {
            Data::List(_) => "a list".to_owned(),
            Data::Table(_) => "a table".to_owned(),
            Data::Text(text) if text.len() > 40 => "text".to_owned(),
            Data::Bool(_) | Data::Int(_) | Data::Float(_) | Data::Text(_) => {
                node.to_json().to_string()
            }
        };
        let words =
            self.arms(schema).into_iter().filter_map(|arm| arm["enum"].as_array()).flatten();
        let meant = node
            .text()
            .and_then(|text| wording::closest(text.trim(), words.filter_map(Json::as_str)));
        let takes = |json_type: &str| self.arms(schema).iter().any(|arm| arm["type"] == json_type);
        let is_quoted = |text: &str| match text.trim() {
            "true" | "false" => takes("boolean"),
            text => text.parse::<f64>().is_ok() && (takes("integer") || takes("number")),
        };
        let help = match (meant, &node.data) {
            (Some(meant), _) => format!("did you mean `{meant}`?"),
            (_, Data::Text(text)) if is_quoted(text) => "remove the quotes".to_owned(),
            (_, Data::Text(_)) if takes("array") => format!("put it in brackets: [{given}]"),
            (_, Data::Int(_) | Data::Float(_)) if expected == "text" => {
                format!("put it in quotes: \"{given}\"")
            }
            _ if path.len() <= 2 && takes("object") => {
                format!("start each entry with a header: `[{}.its_id]`", path[0])
            }
            (_, Data::Table(table))
                if let (Some(key), Some(inner)) = (path.last(), table.keys().next()) =>
            {
                format!("write {expected}; a key with a dot goes in quotes: \"{key}.{inner}\"")
            }
            _ => format!("write {expected}"),
        };
        let span = if node.table().is_some() { node.key } else { node.span };
        self.report(place, span, format!("{subject} must be {expected}, not {given}"), help);
    }

    fn report(&mut self, place: &InvalidValue<'a>, span: Span, message: String, help: String) {
        let mut diagnostic = Diagnostic::new(Code::Schema, span, message).help(help);
        if let [table, id, ..] = place.path.as_slice()
            && !matches!(table.as_str(), "game" | "kind" | "checks")
        {
            diagnostic = diagnostic.about(format!("{table}.{id}"));
        }
        // One value can break several keywords of one schema.
        if self.diagnostics.last() != Some(&diagnostic) {
            self.diagnostics.push(diagnostic);
        }
    }

    /// What a schema asks for, in words.
    fn describe(&self, schema: &'a Json) -> String {
        let arms = self.arms(schema).into_iter().flat_map(|arm| {
            if let Some(expected) = arm["x-expected"].as_str() {
                return vec![expected.to_owned()];
            }
            if let Some(words) = arm["enum"].as_array() {
                return words.iter().map(Json::to_string).collect();
            }
            let bounds = match (arm["minimum"].as_f64(), arm["maximum"].as_f64()) {
                (Some(min), Some(max)) => format!(" from {min} to {max}"),
                (Some(min), None) => format!(" of at least {min}"),
                (None, Some(max)) => format!(" of at most {max}"),
                (None, None) => String::new(),
            };
            vec![match arm["type"].as_str() {
                _ if !arm["const"].is_null() => arm["const"].to_string(),
                Some("integer") => format!("a whole number{bounds}"),
                Some("number") => format!("a number{bounds}"),
                Some("boolean") => "true or false".to_owned(),
                Some("string") => "text".to_owned(),
                Some("array") => "a list".to_owned(),
                Some("object") => "a table".to_owned(),
                _ => "a value".to_owned(),
            }]
        });
        wording::list(arms.filter(|arm| !arm.is_empty()), "or")
    }

    fn place(&self, pointer: &str) -> InvalidValue<'a> {
        let path: Vec<String> = pointer
            .split('/')
            .skip(1)
            .map(|key| key.replace("~1", "/").replace("~0", "~"))
            .collect();
        let (mut node, mut schema) = (self.root, self.schema);
        for key in &path {
            let outer = self.narrowed(schema, node);
            let inner =
                [&outer["properties"][key], &outer["items"], &outer["additionalProperties"]];
            schema = self
                .resolved(inner.into_iter().find(|inner| inner.is_object()).unwrap_or(&Json::Null));
            node = node.nearest(&[key]);
        }
        InvalidValue { path, node, schema }
    }

    fn keys(&self, place: &InvalidValue<'a>) -> Vec<&'a str> {
        let properties = self.narrowed(place.schema, place.node)["properties"].as_object();
        properties.into_iter().flatten().map(|(key, _)| key.as_str()).collect()
    }

    /// Follows references, and the one-item `allOf` that puts a description beside one.
    fn resolved(&self, schema: &'a Json) -> &'a Json {
        let target = schema["$ref"]
            .as_str()
            .and_then(|pointer| self.schema.pointer(pointer.trim_start_matches('#')));
        target.or_else(|| schema["allOf"].get(0)).map_or(schema, |inner| self.resolved(inner))
    }

    /// A schema's alternatives, or the schema itself.
    fn arms(&self, schema: &'a Json) -> Vec<&'a Json> {
        let schema = self.resolved(schema);
        match schema["anyOf"].as_array().or_else(|| schema["oneOf"].as_array()) {
            Some(arms) => arms.iter().flat_map(|arm| self.arms(arm)).collect(),
            None => vec![schema],
        }
    }

    /// Of alternatives, the one that a table or list was surely meant for.
    fn container_arm(&self, schema: &'a Json, node: &Node) -> Option<usize> {
        let json_type = match node.data {
            Data::Table(_) => "object",
            Data::List(_) => "array",
            Data::Bool(_) | Data::Int(_) | Data::Float(_) | Data::Text(_) => return None,
        };
        schema["anyOf"].as_array()?.iter().position(|arm| self.resolved(arm)["type"] == json_type)
    }

    fn narrowed(&self, schema: &'a Json, node: &Node) -> &'a Json {
        self.container_arm(schema, node).map_or(schema, |arm| self.resolved(&schema["anyOf"][arm]))
    }
}
