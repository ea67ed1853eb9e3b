//! `rules.program`, and its JSON Schema.

use cardc_content::declare::{FieldDecl, Shape};
use cardc_language::{EFFECT, Rules, json_number};
use cardc_model::{Entry, Fields, Game, Value};
use cardc_program::{Effect, Program};
use indexmap::IndexMap;
use serde_json::{Map, Value as Json, json};

use super::depth::TREE_DEPTH;

/// Packs the programs of one entry and its parts.
pub struct Programs<'a> {
    game: &'a Game,
    /// Whether all of them so far have a meaning throughout.
    pub are_understood: bool,
}

impl<'a> Programs<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game, are_understood: true }
    }

    /// Adds `program` to each rules value among some of `owner`'s fields, as they were packed.
    pub fn add_to_fields(
        &mut self,
        owner: &Entry,
        declared: &IndexMap<String, FieldDecl>,
        fields: &Fields,
        packed: &mut Map<String, Json>,
    ) {
        for (name, field) in fields {
            if let Some((decl, packed)) = declared.get(name).zip(packed.get_mut(name)) {
                self.add(owner, &decl.shape, &field.value, packed);
            }
        }
    }

    fn add(&mut self, owner: &Entry, shape: &Shape, value: &Value, packed: &mut Json) {
        match (shape, value, packed) {
            (Shape::Rules(class), Value::Rules(rules), packed) => {
                packed["program"] = self.of(owner, class, rules)
            }
            (Shape::Record(declared), Value::Table(fields), Json::Object(packed)) => {
                self.add_to_fields(owner, declared, fields, packed)
            }
            (Shape::List(item), Value::List(items), Json::Array(packed)) => {
                items
                    .iter()
                    .zip(packed)
                    .for_each(|(it, packed)| self.add(owner, &item.shape, &it.value, packed));
            }
            (Shape::Map { values, .. }, Value::Table(items), Json::Object(packed)) => {
                items
                    .values()
                    .zip(packed.values_mut())
                    .for_each(|(it, packed)| self.add(owner, &values.shape, &it.value, packed));
            }
            _ => {}
        }
    }

    /// The program of one of `owner`'s rules fields, whose phrases are of this class.
    fn of(&mut self, owner: &Entry, class: &str, rules: &Rules) -> Json {
        let program = match class {
            EFFECT => Some(self.game.program(owner, rules)),
            "condition" => Some(self.game.requirements(rules)),
            _ => rules.effects.is_empty().then(Program::default),
        };
        // Origins point into the files, and a pack does not depend on how those are laid out.
        if let Some(program) = program.map(Program::without_origins) {
            let mut packed = json!(program);
            if fit(&mut packed, TREE_DEPTH) {
                self.are_understood &= program.is_understood();
                return packed;
            }
        }
        self.are_understood = false;
        json!([Effect::Opaque { text: rules.text.plain() }])
    }
}

/// Makes whole numbers integers, as everywhere in a pack. False if a pack cannot hold the value.
fn fit(value: &mut Json, depth: usize) -> bool {
    match value {
        Json::Array(items) => depth > 0 && items.iter_mut().all(|item| fit(item, depth - 1)),
        Json::Object(pairs) => depth > 0 && pairs.values_mut().all(|item| fit(item, depth - 1)),
        Json::Number(number) => {
            let number = number.as_f64().unwrap_or_default();
            *value = json_number(number);
            number.abs() <= cardc_syntax::diagnostic::limits::NUMBER
        }
        // It is what a number that is not finite becomes.
        Json::Null => false,
        Json::Bool(_) | Json::String(_) => true,
    }
}

/// The JSON Schema of each type in a packed program, by name. A program is a list of `Effect`.
pub fn schemas() -> Map<String, Json> {
    let mut generator = schemars::SchemaGenerator::default();
    generator.subschema_for::<Effect>();
    let mut schemas = generator.take_definitions(true);
    schemas.shift_remove("Origin");
    if let Some(effects) = schemas["Effect"]["oneOf"].as_array_mut() {
        effects.retain(|effect| effect["properties"].get("from").is_none());
    }
    schemas
}
