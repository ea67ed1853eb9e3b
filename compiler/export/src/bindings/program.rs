//! Lists the types of `rules.program`. They are read from its JSON Schema, so a new node of the
//! language reaches every binding with no change here.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::{Map, Value as Json};

use super::Language;
use super::names::{self, Case};
use super::spelling::Type;

/// An enum if it has variants, a struct if it has fields, and otherwise another name for `alias`.
#[derive(Serialize)]
pub struct Definition {
    name: String,
    doc: String,
    variants: Vec<Variant>,
    fields: Vec<Field>,
    alias: Option<String>,
}

/// In the pack, a word if it holds nothing, and otherwise a map with the one key `key`.
#[derive(Serialize)]
struct Variant {
    key: String,
    name: String,
    doc: String,
    /// In C#, where each variant is a class.
    class: String,
    holds: Option<String>,
    converter: Option<String>,
    fields: Vec<Field>,
}

#[derive(Serialize)]
struct Field {
    key: String,
    name: String,
    doc: String,
    r#type: String,
    optional: bool,
    is_collection: bool,
    converter: String,
}

pub fn definitions(language: Language) -> Vec<Definition> {
    let schemas = crate::pack::program_schemas();
    let writer =
        |(name, schema)| Writer { language, schemas: &schemas, owner: name }.definition(schema);
    schemas.iter().map(|(name, schema)| (name.as_str(), schema)).map(writer).collect()
}

/// Writes one definition.
struct Writer<'a> {
    language: Language,
    schemas: &'a Map<String, Json>,
    owner: &'a str,
}

impl Writer<'_> {
    fn definition(&self, schema: &Json) -> Definition {
        let arms = schema["oneOf"].as_array().map_or(std::slice::from_ref(schema), Vec::as_slice);
        let is_enum = schema.get("oneOf").or(schema.get("enum")).is_some();
        let variants = arms.iter().filter(|_| is_enum).flat_map(|arm| self.variants(arm));
        let fields = self.fields(schema);
        Definition {
            name: self.owner.to_owned(),
            doc: doc(schema),
            variants: variants.collect(),
            alias: (!is_enum && fields.is_empty()).then(|| self.spelled(schema, false)),
            fields,
        }
    }

    /// The schema puts the words that have no description together in one arm.
    fn variants(&self, arm: &Json) -> Vec<Variant> {
        let case = if self.language == Language::Gdscript { Case::Constant } else { Case::Variant };
        let variant = |key: &str, body: Option<&Json>| {
            let fields = body.map(|body| self.fields(body)).unwrap_or_default();
            let held = body.filter(|_| fields.is_empty());
            let class = self.name(case, key) + self.owner;
            Variant {
                key: key.to_owned(),
                name: self.name(case, key),
                doc: doc(arm),
                class: if self.schemas.contains_key(&class) { class + "Node" } else { class },
                holds: held.map(|body| self.spelled(body, false)),
                converter: held.map(|body| self.type_of(body).converter(0)),
                fields,
            }
        };
        let words = arm["enum"].as_array().into_iter().flatten().chain(arm.get("const"));
        let words = words.filter_map(Json::as_str).map(|word| variant(word, None));
        words.chain(properties(arm).map(|(key, body)| variant(key, Some(body)))).collect()
    }

    fn fields(&self, schema: &Json) -> Vec<Field> {
        let required = schema["required"].as_array().map_or(&[][..], Vec::as_slice);
        let field = |(key, schema): (&String, &Json)| {
            let optional = !required.iter().any(|name| name == key);
            Field {
                key: key.clone(),
                name: self.name(Case::Member, key),
                doc: doc(schema),
                r#type: self.spelled(schema, optional),
                optional,
                is_collection: schema["type"] == "array",
                converter: self.type_of(schema).converter(0),
            }
        };
        properties(schema).map(field).collect()
    }

    fn name(&self, case: Case, key: &str) -> String {
        names::distinct(self.language, case, &[key], &[]).concat()
    }

    fn spelled(&self, schema: &Json, optional: bool) -> String {
        let r#type = match self.type_of(schema) {
            Type::Record(name) if self.contains_owner(&name) => {
                Type::Boxed(Box::new(Type::Record(name)))
            }
            other => other,
        };
        r#type.declared(self.language, optional)
    }

    fn type_of(&self, schema: &Json) -> Type {
        let r#type = type_of(schema);
        if self.language == Language::Csharp { self.without_aliases(r#type) } else { r#type }
    }

    /// C# has none. What remains is read as a choice is, by a function of its name.
    fn without_aliases(&self, r#type: Type) -> Type {
        match r#type {
            Type::List(item) => Type::List(Box::new(self.without_aliases(*item))),
            Type::Record(name) => match self.schemas.get(&name) {
                Some(schema)
                    if ["oneOf", "enum", "properties"]
                        .iter()
                        .all(|key| schema.get(key).is_none()) =>
                {
                    self.type_of(schema)
                }
                _ => Type::Choice(name),
            },
            other => other,
        }
    }

    /// Whether a value of this type can hold one of the owner's, other than in a list.
    fn contains_owner(&self, name: &str) -> bool {
        let (mut seen, mut waiting) = (BTreeSet::new(), vec![name]);
        while let Some(name) = waiting.pop() {
            if seen.insert(name) {
                self.schemas.get(name).into_iter().for_each(|schema| held(schema, &mut waiting));
            }
        }
        seen.contains(self.owner)
    }
}

/// Adds the names of the types that a schema holds outside lists.
fn held<'a>(schema: &'a Json, names: &mut Vec<&'a str>) {
    names.extend(reference(schema));
    let arms = ["oneOf", "anyOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten();
    for inner in arms.chain(properties(schema).map(|(_, inner)| inner)) {
        held(inner, names);
    }
}

/// Null is never packed, so of a type or null, which the schema lists in that order, the first.
fn type_of(schema: &Json) -> Type {
    let schema = schema["anyOf"].get(0).unwrap_or(schema);
    match (reference(schema), schema["type"].get(0).unwrap_or(&schema["type"]).as_str()) {
        (Some(name), _) => Type::Record(name.to_owned()),
        (_, Some("array")) => Type::List(Box::new(type_of(&schema["items"]))),
        (_, Some("integer")) => Type::Int,
        (_, Some("number")) => Type::Number,
        (_, Some("boolean")) => Type::Bool,
        _ => Type::Text,
    }
}

fn reference(schema: &Json) -> Option<&str> {
    schema["$ref"].as_str()?.rsplit('/').next()
}

fn properties(schema: &Json) -> impl Iterator<Item = (&String, &Json)> {
    schema["properties"].as_object().into_iter().flatten()
}

fn doc(schema: &Json) -> String {
    schema["description"].as_str().unwrap_or_default().to_owned()
}
