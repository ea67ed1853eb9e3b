//! A game's JSON Schema: the base, generated from the Rust types, plus the game's kinds.
//!
//! The one schema validates the content and gives editors completion. Draft 7 is the newest that
//! every TOML editor reads.

use std::collections::BTreeSet;

use cardc_syntax::diagnostic::{Code, Level};
use indexmap::IndexMap;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Map, Value as Json, json};

use super::example::{ExampleDecl, ZONES};
use super::field_schema::{of_field, required};
use super::kinds::{KindSpec, Words};
use super::{Kind, Kinds, Look, PhraseDecl, RuleDecl, Settings};

const ID: &str = "^[a-z0-9_]+$";

/// A TOML file of a cardc game.
#[derive(JsonSchema)]
#[schemars(deny_unknown_fields, title = "cardc content")]
struct Document {
    #[schemars(rename = "game")]
    _game: Option<Settings>,
    /// Fields for built-in kinds, and the game's own kinds.
    #[schemars(rename = "kind")]
    _kind: Option<IndexMap<String, KindSpec>>,
    /// The level of each check that is not to have its default.
    #[schemars(rename = "checks")]
    _checks: Option<IndexMap<String, Level>>,
    /// The game's rules language.
    #[schemars(rename = "phrase")]
    _phrase: Option<IndexMap<String, PhraseDecl>>,
    /// The game's own checks.
    #[schemars(rename = "rule")]
    _rule: Option<IndexMap<String, RuleDecl>>,
    /// Tests of the game's rules, which `cardc test` plays.
    #[schemars(rename = "example")]
    _example: Option<IndexMap<String, ExampleDecl>>,
}

/// Leave for the entry to fail a check: a reason, or for a group, the other members too.
#[derive(JsonSchema)]
#[schemars(untagged)]
#[expect(dead_code, reason = "only its schema is used")]
enum Waiver {
    Reason(#[schemars(regex(pattern = r"\S"), extend("x-expected" = "a reason"))] String),
    Group(GroupWaiver),
}

#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
struct GroupWaiver {
    /// The other entries of the group, each as "kind.id".
    #[schemars(rename = "with")]
    _with: Option<Words>,
    /// The reason.
    #[schemars(rename = "why", regex(pattern = r"\S"), extend("x-expected" = "a reason"))]
    _why: String,
}

pub fn of_game(kinds: &Kinds, own_zones: &BTreeSet<&str>, codes: &[Code]) -> Json {
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(without_null));
    let mut generator = settings.into_generator();
    generator.subschema_for::<Look>();
    generator.subschema_for::<Waiver>();
    let mut schema = generator.into_root_schema_for::<Document>().to_value();
    schema["properties"]["checks"] =
        by_code(codes, "Level", "The level of each check that is not to have its default.");
    schema["definitions"]["Allow"] =
        by_code(codes, "Waiver", "The checks that this entry may fail, each with a reason.");
    for table in ["phrase", "rule", "example"] {
        schema["properties"][table]["propertyNames"] = json!({ "pattern": ID });
    }
    let unit = &mut schema["definitions"]["ExampleUnit"];
    unit["additionalProperties"] = json!(false);
    let own_zones = own_zones.iter().map(|&id| (id, "The cards in this zone of the game's own."));
    for (zone, doc) in ZONES.into_iter().chain(own_zones) {
        unit["properties"][zone] =
            json!({ "description": doc, "type": "array", "items": { "type": "string" } });
    }
    // A game's own kind `example` replaces the table of that name here.
    for (name, kind) in kinds {
        schema["properties"][name] = by_id(entry(kind));
    }
    schema
}

/// TOML has no null, and an optional key's schema reads better without it.
fn without_null(schema: &mut Schema) {
    if let Some(Json::Array(types)) = schema.get_mut("type") {
        types.retain(|name| name != "null");
        if let [only] = types.as_slice() {
            let only = only.clone();
            schema.insert("type".into(), only);
        }
    }
    if let Some(Json::Array(arms)) = schema.get_mut("anyOf") {
        arms.retain(|arm| arm["type"] != "null");
        if let Some(only) = schema.get("anyOf").filter(|arms| arms.get(1).is_none()).cloned() {
            schema.remove("anyOf");
            schema.insert("allOf".into(), only);
        }
    }
    // Rust's widths of number are no JSON Schema formats.
    schema.remove("format");
}

/// A table whose keys are check codes. Unknown ones are left to `Levels::coded`, which knows the rules.
fn by_code(codes: &[Code], definition: &str, description: &str) -> Json {
    let value = json!({ "$ref": format!("#/definitions/{definition}") });
    let adjustable = codes.iter().filter(|code| !code.is_fixed());
    let mut properties: Map<_, _> =
        adjustable.map(|code| (code.to_string(), value.clone())).collect();
    properties.insert("rule".into(), json!({ "type": "object", "additionalProperties": value }));
    json!({ "description": description, "type": "object", "properties": properties, "additionalProperties": value })
}

fn by_id(value: Json) -> Json {
    json!({ "type": "object", "propertyNames": { "pattern": ID }, "additionalProperties": value })
}

fn entry(kind: &Kind) -> Json {
    let mut schema = overrides(kind);
    let keys = &mut schema["properties"];
    keys["look"] = json!({ "$ref": "#/definitions/Look" });
    keys["allow"] = json!({ "$ref": "#/definitions/Allow" });
    let id = json!({ "type": "string", "pattern": ID, "x-expected": "an id" });
    keys["formerly"] = json!({
        "description": "Ids that it used to have, so that engines and saves still find it.",
        "anyOf": [id, { "type": "array", "items": id }],
    });
    if kind.upgrades {
        let mut upgrade = schema.clone();
        upgrade["description"] = json!("What changes in its upgrade, whose id ends in `_plus`.");
        schema["properties"]["upgrade"] = upgrade;
    }
    schema["properties"]["extends"] = json!({
        "type": "string",
        "description": "The id of an entry of this kind to take the rest from.",
    });
    let required = requirements(kind);
    if required.as_object().is_some_and(|required| !required.is_empty()) {
        schema["if"] = json!({ "required": ["extends"] });
        schema["else"] = required;
    }
    schema
}

/// The keys that an entry or part may have, none of them required.
fn overrides(kind: &Kind) -> Json {
    let fields = kind.fields.iter().map(|(name, field)| (name.clone(), of_field(field)));
    let parts = kind.parts.iter().map(|(name, part)| (name.clone(), by_id(overrides(part))));
    let properties: Map<_, _> = fields.chain(parts).collect();
    json!({ "title": kind.noun(), "type": "object", "properties": properties, "additionalProperties": kind.broken })
}

/// What an entry that inherits nothing must have, in its parts too.
fn requirements(kind: &Kind) -> Json {
    let mut schema = json!({});
    let required = required(&kind.fields);
    if !required.is_empty() {
        schema["required"] = json!(required);
    }
    for (name, part) in &kind.parts {
        let of_part = requirements(part);
        if of_part != json!({}) {
            schema["properties"][name] = json!({ "additionalProperties": of_part });
        }
    }
    schema
}
