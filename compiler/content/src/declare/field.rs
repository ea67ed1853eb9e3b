//! Reads one field's declaration: `cost = { type = "int", min = 0 }`.

use cardc_syntax::diagnostic::{Code, Diagnostic, Span, wording};
use cardc_syntax::source::{Node, Written};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value as Json;

use super::{Better, FieldDecl, Limits, Shape, validate};

/// A field of a kind. It is required unless it has a `default` or is `optional`.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FieldSpec {
    r#type: FieldType,
    /// A choice's words, in order; the kind that a ref names; what a list or table holds.
    of: Option<Of>,
    /// For a table: the kind whose ids its keys are.
    keys: Option<String>,
    /// For a table with fixed keys: their declarations.
    #[serde(rename = "fields")]
    _fields: Option<IndexMap<String, FieldSpec>>,
    /// For rules: the class of phrase that they are written in. By default `effect`.
    is: Option<String>,
    min: Option<f64>,
    max: Option<f64>,
    /// Words that may stand in place of a number, such as "X".
    #[serde(default)]
    also: Vec<String>,
    /// The value of an entry that gives none.
    #[serde(rename = "default")]
    _default: Option<Json>,
    /// Whether an entry may leave it out.
    #[serde(default)]
    optional: bool,
    /// Makes it count in `strictly-better`.
    better: Option<Better>,
    /// Makes it part of the entry's description, like its rules.
    #[serde(default)]
    mechanic: bool,
    /// Makes it the starting stacks of this status.
    #[serde(rename = "status")]
    _status: Option<String>,
    /// What a face calls it. By default, its name in words.
    label: Option<String>,
    /// What editors say about it.
    doc: Option<String>,
    /// Whether a face prints it.
    show: Option<bool>,
    /// The icon that a face prints beside it.
    icon: Option<String>,
    /// Keeps it out of the pack and off the face.
    #[serde(default)]
    private: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum FieldType {
    Int,
    Number,
    Bool,
    #[default]
    Text,
    Choice,
    Range,
    Ref,
    List,
    Table,
    Rules,
    #[schemars(skip)]
    Formula,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(untagged)]
enum Of {
    Name(String),
    Words(Vec<String>),
    Field(Box<FieldSpec>),
}

/// The keys that only some types take.
const KEYS_BY_TYPE: [(&str, &[FieldType]); 9] = {
    use FieldType::{Bool, Choice, Int, List, Number, Range, Ref, Rules, Table};
    [
        ("of", &[Choice, Ref, List, Table]),
        ("keys", &[Table]),
        ("fields", &[Table]),
        ("is", &[Rules]),
        ("min", &[Int, Number, Range]),
        ("max", &[Int, Number, Range]),
        ("also", &[Int, Number, Range]),
        ("status", &[Int, Number, Range]),
        ("better", &[Int, Number, Range, Bool, Choice]),
    ]
};

pub struct FieldReader<'a> {
    pub kind_names: &'a [String],
    pub built_in: bool,
    pub diagnostics: &'a mut Vec<Diagnostic>,
}

impl FieldReader<'_> {
    /// `None` if the declaration is wrong, which this or the schema reports.
    pub fn read(&mut self, name: &str, node: &Node) -> Option<FieldDecl> {
        let field = self.field(name, &Written::<FieldSpec>::read(node)?.value, node)?;
        let default = field.default.as_ref().filter(|_| !self.built_in);
        let fits =
            default.is_none_or(|default| validate::default(default, &field, self.diagnostics));
        fits.then_some(field)
    }

    fn field(&mut self, name: &str, spec: &FieldSpec, node: &Node) -> Option<FieldDecl> {
        for (key, types) in KEYS_BY_TYPE {
            if let Some(given) = node.get(key).filter(|_| !types.contains(&spec.r#type)) {
                let types = types.iter().map(|t| format!("{t:?}").to_lowercase());
                let help = format!("remove it, or make the type {}", wording::list(types, "or"));
                return self.refuse(
                    given.key,
                    format!("`{key}` means nothing for this type of field"),
                    help,
                );
            }
        }
        Some(FieldDecl {
            shape: self.shape(name, spec, node)?,
            label: spec.label.clone().unwrap_or_else(|| label(name)),
            doc: spec.doc.clone(),
            default: node.get("default").cloned(),
            optional: spec.optional,
            better: spec.better,
            mechanic: spec.mechanic,
            status: node.get("status").and_then(Written::read),
            show: spec.show.unwrap_or(true) && !spec.private,
            icon: spec.icon.clone(),
            private: spec.private,
            built_in: self.built_in,
            standard: false,
        })
    }

    fn shape(&mut self, name: &str, spec: &FieldSpec, node: &Node) -> Option<Shape> {
        let of = node.nearest(&["of"]);
        Some(match (spec.r#type, &spec.of) {
            (FieldType::Int, _) => Shape::Int(self.limits(spec, node)?),
            (FieldType::Number, _) => Shape::Number(self.limits(spec, node)?),
            (FieldType::Range, _) => Shape::Range(self.limits(spec, node)?),
            (FieldType::Bool, _) => Shape::Bool,
            (FieldType::Text, _) => Shape::Text,
            (FieldType::Formula, _) => Shape::Formula,
            (FieldType::Rules, _) => {
                Shape::Rules(spec.is.clone().unwrap_or_else(|| "effect".into()))
            }
            (FieldType::Choice, Some(Of::Words(words))) if !words.is_empty() => {
                let twice = (1..words.len()).find(|&at| words[..at].contains(&words[at]));
                if let Some(at) = twice {
                    let message = format!("`{}` is listed twice", words[at]);
                    return self.refuse(of.items()[at].span, message, "remove one of the two");
                }
                Shape::Choice(words.clone())
            }
            (FieldType::Choice, _) => {
                let message = format!("the choice `{name}` has no words to choose from");
                return self.refuse(of.span, message, "list them: of = [\"common\", \"rare\"]");
            }
            (FieldType::Ref, None) => Shape::Ref(None),
            (FieldType::Ref, Some(Of::Name(kind))) => Shape::Ref(Some(self.kind(kind, of.span)?)),
            (FieldType::Ref, Some(_)) => {
                let help = "write of = \"card\", or leave `of` out to take any \"kind.id\"";
                return self.refuse(of.span, "a ref names one kind", help);
            }
            (FieldType::List, _) => Shape::List(Box::new(self.item(name, spec, of)?)),
            (FieldType::Table, _) => self.table(name, spec, node)?,
        })
    }

    fn table(&mut self, name: &str, spec: &FieldSpec, node: &Node) -> Option<Shape> {
        let Some(fields) = node.get("fields") else {
            let keys = match &spec.keys {
                Some(kind) => Some(self.kind(kind, node.nearest(&["keys"]).span)?),
                None => None,
            };
            let values = self.item(name, spec, node.nearest(&["of"]))?;
            return Some(Shape::Map { keys, values: Box::new(values) });
        };
        if spec.of.is_some() || spec.keys.is_some() {
            let help = "keep `fields` for fixed keys, or `of` and `keys` for any keys";
            return self.refuse(fields.key, "a table has `fields` or `of`, not both", help);
        }
        let read =
            fields.pairs().map(|(name, node)| Some((name.to_owned(), self.read(name, node)?)));
        Some(Shape::Record(read.collect::<Option<_>>()?))
    }

    /// What a list or table holds: a type's name, a kind's, a choice's words or a declaration.
    fn item(&mut self, name: &str, container: &FieldSpec, of: &Node) -> Option<FieldDecl> {
        let of_type = |r#type, of| FieldSpec { r#type, of, ..FieldSpec::default() };
        let spec = match &container.of {
            None if container.r#type == FieldType::Table => of_type(FieldType::Number, None),
            None => of_type(FieldType::Text, None),
            Some(Of::Field(spec)) => return self.field(name, spec, of),
            Some(Of::Words(_)) => of_type(FieldType::Choice, container.of.clone()),
            Some(Of::Name(word)) => match serde_json::from_value(Json::from(word.as_str())) {
                Ok(FieldType::Table) => {
                    let help = "write of = { type = \"ref\", of = \"table\" } for the ids of `[table]` entries, \
                                or of = { type = \"table\" } for keys and values";
                    return self.refuse(
                        of.span,
                        "`table` is both a kind and a type of field",
                        help,
                    );
                }
                Ok(r#type) => of_type(r#type, None),
                Err(_) => of_type(FieldType::Ref, container.of.clone()),
            },
        };
        // With no `of`, the node is the container's own, whose keys are not the item's.
        let bare = Node::default();
        self.field(name, &spec, if container.of.is_some() { of } else { &bare })
    }

    fn limits(&mut self, spec: &FieldSpec, node: &Node) -> Option<Limits> {
        if spec.min.zip(spec.max).is_some_and(|(min, max)| min > max) {
            return self.refuse(
                node.nearest(&["min"]).span,
                "`min` is above `max`",
                "swap the two",
            );
        }
        Some(Limits { min: spec.min, max: spec.max, also: spec.also.clone() })
    }

    fn kind(&mut self, name: &str, span: Span) -> Option<String> {
        if self.built_in || self.kind_names.iter().any(|kind| kind == name) {
            return Some(name.to_owned());
        }
        let help = wording::suggest(name, self.kind_names.iter().map(String::as_str), "use");
        self.refuse(span, format!("there is no kind `{name}`"), help)
    }

    fn refuse<T>(
        &mut self,
        span: Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Option<T> {
        self.diagnostics.push(Diagnostic::new(Code::Schema, span, message).help(help));
        None
    }
}

/// A name in words. Two letters are an abbreviation: `max_hp` is "Max HP".
fn label(name: &str) -> String {
    let word = |word: &str| match word {
        _ if word.len() == 2 && word.ends_with('p') && word != "up" => word.to_uppercase(),
        _ => wording::title(word),
    };
    name.split('_').filter(|word| !word.is_empty()).map(word).collect::<Vec<_>>().join(" ")
}
