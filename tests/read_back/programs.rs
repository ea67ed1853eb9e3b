//! Random programs: from the JSON Schema, which has every node, and from the table of wordings,
//! which has every shape with words of its own.

use std::fs;

use cardc_program::{IdKind, Program};
use cardc_readback::Names;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use serde_json::{Map, Value as Json, json};

use crate::project::repository;

/// Ids and their names. Some cannot be used as they are, and "it" must not be taken for a pronoun.
const NAMED: [(&str, &str); 6] = [
    ("rust", "Rust"),
    ("rust_of_ages", "Rust of Ages"),
    ("it", "HP"),
    ("twin", "Twin"),
    ("twin_2", "Twin"),
    ("odd", "A ”(b).” *c*"),
];
const NUMBERS: [f64; 10] = [1.0, 1.0, 2.0, 3.0, 0.0, -1.0, -4.0, 0.5, 100.0, 1e12];

pub fn names() -> Names {
    let kinds = [IdKind::Status, IdKind::Resource, IdKind::Zone, IdKind::Entry];
    let named = kinds.into_iter().flat_map(|kind| {
        NAMED.map(|(id, name)| match kind {
            IdKind::Resource => (kind, id.into(), format!("Raw {name}")),
            IdKind::Zone => (kind, id.into(), format!("{name} Vault")),
            _ => (kind, id.into(), name.into()),
        })
    });
    named.collect()
}

pub struct Writer {
    random: Pcg32,
    schema: Json,
    pub table: Json,
}

impl Writer {
    pub fn new() -> Self {
        let seed = std::env::var("CARDC_SEED").map_or(1, |seed| seed.parse().unwrap());
        let files = fs::read_dir(repository("templates/readback")).unwrap();
        let text: String =
            files.map(|it| fs::read_to_string(it.unwrap().path()).unwrap()).collect();
        Self {
            random: Pcg32::new(seed, 0),
            schema: schemars::schema_for!(Program).to_value(),
            table: toml::from_str(&text).unwrap(),
        }
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.random.next_u32() as usize % count
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    pub fn by_schema(&mut self) -> Program {
        let (count, room) = (1 + self.below(3), 2 + self.below(7) as i32);
        let effects = (0..count).map(|_| self.instance(&json!({"$ref": "Effect"}), room)).collect();
        serde_json::from_value::<Program>(effects).unwrap().without_origins()
    }

    pub fn by_table(&mut self) -> Program {
        let (count, room) = (1 + self.below(3), 3 + self.below(12) as i32);
        let effects = (0..count).map(|_| self.symbol("sentence", room)).collect();
        serde_json::from_value(effects).unwrap()
    }

    /// An instance of a schema, with few nodes inside it once `room` has run out.
    fn instance(&mut self, schema: &Json, room: i32) -> Json {
        if let Some(name) = schema["$ref"].as_str().and_then(|it| it.rsplit('/').next()) {
            let is_leaf = room <= 0 || self.below(4) == 0;
            return match name {
                "Selector" if is_leaf => self.pick(&["you", "target", "this", "it"]).into(),
                "Value" if is_leaf => json!({"number": self.pick(&NUMBERS)}),
                "Filter" if is_leaf => json!({"is": "you"}),
                "Condition" if is_leaf => json!("your_turn"),
                "Effect" if is_leaf => {
                    json!({"do": self.instance(&json!({"$ref": "Action"}), room)})
                }
                _ => self.instance(&self.schema["$defs"][name].clone(), room - 1),
            };
        }
        if let Some(options) = ["oneOf", "anyOf"].iter().find_map(|key| schema[key].as_array()) {
            let option = self.pick(options);
            return self.instance(&option, room);
        }
        if let Some(words) = schema["enum"].as_array() {
            return self.pick(words);
        }
        match schema["type"].as_str() {
            _ if !schema["const"].is_null() => schema["const"].clone(),
            Some("object") => {
                let mut object = Map::new();
                for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
                    let required = schema["required"].as_array();
                    if required.is_some_and(|it| it.contains(&json!(key))) || self.below(3) == 0 {
                        object.insert(key.clone(), self.instance(inner, room));
                    }
                }
                object.into()
            }
            Some("array") => {
                let length = if room > -2 { self.pick(&[0, 1, 1, 2, 2, 3]) } else { 0 };
                (0..length).map(|_| self.instance(&schema["items"], room)).collect()
            }
            Some("string") => self.pick(&NAMED).0.into(),
            Some("number") => self.pick(&NUMBERS).into(),
            Some("integer") => self.below(8).into(),
            Some("boolean") => self.pick(&[false, true]).into(),
            _ => Json::Null,
        }
    }

    /// A node that a symbol can say. Once `room` has run out, wordings with few holes are likeliest.
    fn symbol(&mut self, name: &str, room: i32) -> Json {
        if let Some(of) = self.table["list"][name]["of"].as_str().map(String::from) {
            return (0..self.pick(&[2, 2, 3])).map(|_| self.symbol(&of, room - 2)).collect();
        }
        let Some(count) = self.table[name].as_object().map(Map::len) else {
            return match name {
                "NUMBER" => self.pick(&NUMBERS).into(),
                "NEGATIVE" => self.pick(&[-1.0, -2.5]).into(),
                _ => self.pick(&NAMED).0.into(),
            };
        };
        let tries: Vec<_> = (0..(1 - room).clamp(1, 4)).map(|_| self.below(count)).collect();
        let wordings = self.table[name].as_object().unwrap();
        let tried = tries.iter().filter_map(|&at| wordings.iter().nth(at));
        let (wording, pattern) = tried.min_by_key(|(it, _)| it.matches('<').count()).unwrap();
        let (wording, pattern) = (wording.clone(), pattern.clone());
        if let Some(leaf) = leaf(name).filter(|_| room < -2) {
            return leaf;
        }
        let holes = wording.split(['<', '>']).skip(1).step_by(2).map(|hole| {
            let (name, symbol) = hole.split_once(':').unwrap_or((hole, hole));
            (format!("${name}"), self.symbol(symbol, room - 1))
        });
        filled(&pattern, &holes.collect())
    }
}

/// A node that ends the recursion, for the symbols that every circle passes through.
fn leaf(symbol: &str) -> Option<Json> {
    Some(match symbol {
        "effect" => json!({"do": "end_turn"}),
        "selector" | "object" => json!("target"),
        "value" | "term" => json!({"number": 2}),
        "filter" | "closed_filter" => json!("upgraded"),
        "condition" | "test" => json!("did"),
        _ => return None,
    })
}

fn filled(pattern: &Json, holes: &Map<String, Json>) -> Json {
    match pattern {
        Json::String(word) => holes.get(word).unwrap_or(pattern).clone(),
        Json::Array(items) => items.iter().map(|item| filled(item, holes)).collect(),
        Json::Object(table) => {
            let mut node = Map::new();
            for (key, inner) in table {
                match (key.strip_prefix('@'), filled(inner, holes)) {
                    (Some(pronoun), _) => return pronoun.into(),
                    (_, Json::Object(others)) if key == "_" => node.extend(others),
                    (_, inner) => drop(node.insert(key.clone(), inner)),
                }
            }
            node.into()
        }
        _ => pattern.clone(),
    }
}
