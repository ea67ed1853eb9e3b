//! JSON and YAML as one tree of values.

use std::collections::BTreeSet;
use std::fmt;

use cardc_syntax::diagnostic::limits;
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::{NonFiniteFloatPolicy, UserMessageFormatter};

use crate::cell::quoted;

#[derive(Debug, Clone, Copy)]
pub enum Syntax {
    Json,
    Yaml,
}

/// Unlike `serde_json::Value`, it refuses a key that stands twice, which would lose a card.
#[derive(Debug, Clone)]
pub enum Parsed {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Parsed>),
    Map(Vec<(String, Parsed)>),
}

impl Syntax {
    pub fn of_ending(ending: &str) -> Option<Self> {
        match ending {
            "json" | "jsonl" | "ndjson" => Some(Self::Json),
            "yaml" | "yml" => Some(Self::Yaml),
            _ => None,
        }
    }

    /// By a file's ending, or else by a start that no table has.
    pub fn of(ending: &str, text: &str) -> Option<Self> {
        let start: String = text.chars().filter(|c| !c.is_whitespace()).take(3).collect();
        let is_json = ["[{\"", "{\"", "[\"", "[[\""].iter().any(|json| start.starts_with(json));
        let mut lines =
            text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
        let is_pair = |line: &str| {
            let key = line.trim_start_matches([' ', '-']).split_once(':').map(|(key, _)| key);
            key.is_some_and(|key| key.chars().all(|c| c.is_alphanumeric() || c == '_'))
        };
        let is_yaml = lines.next().zip(lines.next()).is_some_and(|(first, second)| {
            is_pair(second)
                && (first == "---" || (is_pair(first) && second.starts_with([' ', '-'])))
        });
        Self::of_ending(ending).or(is_json.then_some(Self::Json)).or(is_yaml.then_some(Self::Yaml))
    }
}

impl Parsed {
    pub fn is_scalar(&self) -> bool {
        matches!(self, Self::Bool(_) | Self::Number(_) | Self::Text(_))
    }

    pub fn pairs(&self) -> Option<&[(String, Self)]> {
        if let Self::Map(pairs) = self { Some(pairs) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    fn depth(&self) -> usize {
        match self {
            Self::List(items) => 1 + items.iter().map(Self::depth).max().unwrap_or(0),
            Self::Map(pairs) => 1 + pairs.iter().map(|(_, node)| node.depth()).max().unwrap_or(0),
            Self::Null | Self::Bool(_) | Self::Number(_) | Self::Text(_) => 0,
        }
    }
}

/// How much several files hold together.
#[derive(Default)]
pub struct TotalSize {
    values: usize,
    bytes: usize,
}

impl TotalSize {
    pub fn add(&mut self, nodes: &[Parsed]) -> Result<(), String> {
        nodes.iter().for_each(|node| self.count(node));
        let fits =
            self.values <= limits::DOCUMENT_VALUES && self.bytes as u64 <= limits::FILE_BYTES;
        if fits { Ok(()) } else { Err(too_many()) }
    }

    fn count(&mut self, node: &Parsed) {
        self.values += 1;
        match node {
            Parsed::Text(text) => self.bytes += text.len(),
            Parsed::List(items) => items.iter().for_each(|item| self.count(item)),
            Parsed::Map(pairs) => pairs.iter().for_each(|(key, node)| {
                self.bytes += key.len();
                self.count(node);
            }),
            Parsed::Null | Parsed::Bool(_) | Parsed::Number(_) => {}
        }
    }
}

/// A file may hold several: JSON on each line, or YAML between `---` lines. An error starts with
/// its line.
pub fn documents(text: &str, syntax: Syntax) -> Result<Vec<Parsed>, String> {
    let documents = match syntax {
        Syntax::Json => json(text)?,
        Syntax::Yaml => yaml(text)?,
    };
    match documents.iter().any(|root| root.depth() > limits::DOCUMENT_DEPTH) {
        true => Err(too_deep()),
        false => Ok(documents),
    }
}

fn too_deep() -> String {
    format!("its values nest more than {} deep; save the cards alone", limits::DOCUMENT_DEPTH)
}

fn too_many() -> String {
    format!(
        "it holds more than {} values or {} MB of text, with each alias written out; save the \
         cards alone, or in several files",
        limits::DOCUMENT_VALUES,
        limits::FILE_BYTES >> 20
    )
}

/// What stands round a place, since a whole file may be on one line.
fn excerpt(text: &str, line: usize, column: usize) -> String {
    let line = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
    let near = line[line.floor_char_boundary(column.saturating_sub(30))..].trim();
    if near.is_empty() { String::new() } else { format!(" at {}", quoted(near)) }
}

fn json(text: &str) -> Result<Vec<Parsed>, String> {
    // Every value but the first follows one of these.
    let values = text.bytes().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count();
    if values > limits::DOCUMENT_VALUES {
        return Err(too_many());
    }
    let stream = serde_json::Deserializer::from_str(text).into_iter();
    stream.collect::<Result<_, _>>().map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let place = format!("line {}, column {}", error.line(), error.column());
        match cause {
            "recursion limit exceeded" => format!("{place}: {}", too_deep()),
            _ if error.is_data() => format!("{place}: {cause}"),
            _ => format!(
                "{place}: this is not JSON ({cause}){}; JSON needs double quotes round keys and \
                 texts, and allows no comments and no comma before a closing bracket",
                excerpt(text, error.line(), error.column())
            ),
        }
    })
}

fn yaml(text: &str) -> Result<Vec<Parsed>, String> {
    // Keys count as nodes, and a list or a map has two events.
    let (nodes, bytes) = (2 * limits::DOCUMENT_VALUES, limits::FILE_BYTES as usize);
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_depth: limits::DOCUMENT_DEPTH,
            max_nodes: nodes,
            max_events: 2 * nodes,
            max_total_scalar_bytes: bytes,
            max_documents: limits::SHEET_ROWS,
            max_aliases: nodes,
            max_anchors: nodes,
            max_merge_keys: nodes,
            // Every card may well share one anchor of default values.
            enforce_alias_anchor_ratio: false,
        },
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: nodes },
        // A card may be called "No", or numbered 007.
        strict_booleans: true,
        leading_zero_numbers_as_strings: true,
        non_finite_float_policy: NonFiniteFloatPolicy::AsString,
        with_snippet: false,
    };
    serde_saphyr::from_str_multiple_with_options(text, options).map_err(|error| {
        let place =
            error.location().map(|at| format!("line {}, column {}: ", at.line(), at.column()));
        let message = error.render_with_formatter(&UserMessageFormatter);
        let cause = message.split_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let said = match error.budget_breach() {
            Some(BudgetBreach::Depth { .. }) => too_deep(),
            Some(_) => too_many(),
            None => format!(
                "this is not YAML ({cause}){}; use plain spaces to indent and after `:`, and put \
                 quotes round a text that holds `: ` or starts with a sign",
                error.location().map_or(String::new(), |at| excerpt(
                    text,
                    at.line() as usize,
                    at.column() as usize
                ))
            ),
        };
        format!("{}{said}", place.unwrap_or_default())
    })
}

impl<'de> Deserialize<'de> for Parsed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ParsedVisitor)
    }
}

struct ParsedVisitor;

impl<'de> Visitor<'de> for ParsedVisitor {
    type Value = Parsed;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Parsed, E> {
        Ok(Parsed::Null)
    }

    fn visit_none<E>(self) -> Result<Parsed, E> {
        Ok(Parsed::Null)
    }

    fn visit_bool<E>(self, yes: bool) -> Result<Parsed, E> {
        Ok(Parsed::Bool(yes))
    }

    fn visit_i64<E>(self, n: i64) -> Result<Parsed, E> {
        Ok(whole(n as f64, n))
    }

    fn visit_u64<E>(self, n: u64) -> Result<Parsed, E> {
        Ok(whole(n as f64, n))
    }

    fn visit_f64<E>(self, n: f64) -> Result<Parsed, E> {
        Ok(Parsed::Number(n))
    }

    fn visit_str<E>(self, text: &str) -> Result<Parsed, E> {
        Ok(Parsed::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Parsed, A::Error> {
        let items = std::iter::from_fn(|| list.next_element().transpose());
        items.collect::<Result<_, _>>().map(Parsed::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Parsed, A::Error> {
        let (mut pairs, mut keys) = (Vec::new(), BTreeSet::new());
        while let Some(key) = map.next_key::<String>()? {
            if !keys.insert(key.clone()) {
                return Err(de::Error::custom(format!("the key `{key}` stands twice; remove one")));
            }
            pairs.push((key, map.next_value()?));
        }
        pairs.shrink_to_fit();
        Ok(Parsed::Map(pairs))
    }
}

/// A long id would lose digits as a number.
fn whole(n: f64, exact: impl ToString) -> Parsed {
    if n.abs() < limits::NUMBER { Parsed::Number(n) } else { Parsed::Text(exact.to_string()) }
}
