//! Reads `[kind.NAME]` tables: cardc's own, then the game's on top of them, then the standard
//! ones whose names are still free.

mod standard;

use std::mem::discriminant;

use cardc_syntax::diagnostic::{Code, Diagnostic, Sources, Span, wording};
use cardc_syntax::source::{self, Node, Written};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::field::{FieldReader, FieldSpec};
use super::{Budget, FieldDecl, Kind, Kinds, Look, Roles, Shape};

/// Top-level tables that are not kinds of entry.
const NOT_KINDS: [&str; 5] = ["game", "kind", "checks", "phrase", "rule"];
/// Keys of an entry that are not fields.
const NOT_FIELDS: [&str; 6] = ["id", "extends", "formerly", "allow", "look", "upgrade"];
/// The common fields that parts have too.
const PART_FIELDS: [&str; 5] = ["name", "rules", "flavor", "tags", "notes"];

/// Adds fields to a built-in kind, or declares a new one.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct KindSpec {
    /// What a face calls one. By default, the kind's name in words.
    label: Option<String>,
    /// The field, or fields, that the Description Test groups by.
    #[serde(rename = "category")]
    _category: Option<Words>,
    /// Entries of one name that differ in this field are not compared with each other.
    #[serde(rename = "variants")]
    _variants: Option<Words>,
    /// Whether its entries get an image and are printed.
    face: Option<bool>,
    /// Whether the Description Test and its relatives look at its entries.
    compare: Option<bool>,
    /// Whether its entries may have an `upgrade`.
    upgrades: Option<bool>,
    #[serde(rename = "roles")]
    _roles: Option<Roles>,
    #[serde(rename = "budget")]
    _budget: Option<Budget>,
    #[serde(rename = "look")]
    _look: Option<Look>,
    #[serde(rename = "fields")]
    _fields: Option<IndexMap<String, FieldSpec>>,
    /// Ordered tables inside an entry, as an enemy has `move` and `phase`.
    #[serde(rename = "parts")]
    _parts: Option<IndexMap<String, PartSpec>>,
}

/// A kind of part.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct PartSpec {
    #[serde(rename = "label")]
    _label: Option<String>,
    #[serde(rename = "fields")]
    _fields: Option<IndexMap<String, FieldSpec>>,
    #[serde(rename = "parts")]
    _parts: Option<IndexMap<String, PartSpec>>,
}

/// One word, or a list of them.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Words {
    One(String),
    Several(Vec<String>),
}

impl Words {
    pub fn as_slice(&self) -> &[String] {
        match self {
            Self::One(word) => std::slice::from_ref(word),
            Self::Several(words) => words,
        }
    }
}

/// The game's kinds, with the standard declarations that the files `roots` use, and the same kinds
/// with all the standard declarations that they could use.
pub fn read(
    own: &Node,
    roots: &[&Node],
    sources: &mut Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> (Kinds, Kinds) {
    let shipped = source::load_shipped("kinds.toml", sources).unwrap_or_default();
    let built_in = shipped.nearest(&["kind"]);
    let mut own: Vec<_> =
        own.pairs().filter(|&(name, node)| is_kind_name(name, node.key, diagnostics)).collect();
    own.sort_by_key(|&(name, _)| name);
    let standard = shipped.nearest(&["standard"]).pairs().filter(|(name, _)| {
        built_in.get(name).is_none() && roots.iter().any(|root| root.get(name).is_some())
    });
    let all = built_in.pairs().chain(own.iter().copied()).chain(standard);
    let names: Vec<String> = all.map(|(name, _)| name.into()).collect();

    let mut fields = FieldReader { kind_names: &names, built_in: true, diagnostics };
    let common = shipped.nearest(&["common"]).pairs();
    let common = common
        .filter_map(|(name, node)| Some((name.to_owned(), fields.read(name, node)?)))
        .collect();
    let mut reader = KindReader { fields, common };
    let mut kinds = Kinds::new();
    for (is_built_in, tables) in [(true, built_in.pairs().collect()), (false, own)] {
        reader.fields.built_in = is_built_in;
        for (name, node) in tables {
            let kind = kinds.entry(name.to_owned()).or_insert_with(|| reader.blank(name, false));
            reader.kind(kind, node);
        }
    }
    reader.fields.built_in = true;
    let mut offered = kinds.clone();
    reader.add_standard(&mut offered, &shipped, None);
    reader.add_standard(&mut kinds, &shipped, Some(roots));
    (kinds, offered)
}

fn is_name(name: &str) -> bool {
    !name.is_empty()
        && !name.starts_with('_')
        && name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-')
}

fn is_kind_name(name: &str, span: Span, diagnostics: &mut Vec<Diagnostic>) -> bool {
    let is_id =
        is_name(name) && name.bytes().all(|b| matches!(b, b'a'..=b'z' | b'0'..=b'9' | b'_'));
    let help = match is_id {
        true if !NOT_KINDS.contains(&name) => return true,
        true => format!("`[{name}]` already means something to cardc: choose another name"),
        false => "use lower-case letters, digits and `_`, and start with a letter".into(),
    };
    diagnostics.push(
        Diagnostic::new(Code::Schema, span, format!("a kind cannot be called `{name}`")).help(help),
    );
    false
}

struct KindReader<'a> {
    fields: FieldReader<'a>,
    common: IndexMap<String, FieldDecl>,
}

impl KindReader<'_> {
    fn blank(&self, name: &str, is_part: bool) -> Kind {
        let mut fields = self.common.clone();
        fields.retain(|name, _| !is_part || PART_FIELDS.contains(&name.as_str()));
        let label = wording::title(name);
        Kind {
            name: name.into(),
            label,
            fields,
            face: !is_part,
            compare: !is_part,
            ..Kind::default()
        }
    }

    fn kind(&mut self, kind: &mut Kind, node: &Node) {
        self.structure(kind, node);
        let mut flat = node.clone();
        for nested in ["fields", "parts", "budget", "look", "roles"] {
            flat.remove(nested);
        }
        let spec = Written::<KindSpec>::read(&flat).unwrap_or_default().value;
        kind.face = spec.face.unwrap_or(kind.face);
        kind.compare = spec.compare.unwrap_or(kind.compare);
        kind.upgrades = spec.upgrades.unwrap_or(kind.upgrades);
        kind.label = spec.label.unwrap_or_else(|| kind.label.clone());
        kind.look = node.get("look").and_then(Written::read).unwrap_or_default();
        kind.budget =
            node.get("budget").and_then(Written::read).filter(|budget| self.has_band(budget));
        kind.category = self.field_names(kind, node.get("category"));
        kind.variants = self.field_names(kind, node.get("variants"));
        let mut role = |role: &str| match node.get("roles").and_then(|roles| roles.get(role)) {
            Some(given) => self.field_names(kind, Some(given)).pop(),
            None => kind.fields.contains_key(role).then(|| role.to_owned()),
        };
        let roles = Roles {
            cost: role("cost"),
            r#type: role("type"),
            rarity: role("rarity"),
            faction: role("faction"),
        };
        kind.roles = roles;
    }

    /// Adds the fields and parts of a kind, or of a part.
    fn structure(&mut self, kind: &mut Kind, node: &Node) {
        for (name, part) in node.get("parts").into_iter().flat_map(Node::pairs) {
            if self.is_free(name, part.key, kind.fields.contains_key(name)) {
                let part_kind =
                    kind.parts.entry(name.to_owned()).or_insert_with(|| self.blank(name, true));
                if let Some(label) = part.get("label").and_then(Node::text) {
                    label.clone_into(&mut part_kind.label);
                }
                self.structure(part_kind, part);
                kind.broken |= part_kind.broken;
            } else {
                kind.broken = true;
            }
        }
        for (name, declared) in node.get("fields").into_iter().flat_map(Node::pairs) {
            match self.field(kind, name, declared) {
                Some(field) => drop(kind.fields.insert(name.to_owned(), field)),
                None => kind.broken = true,
            }
        }
    }

    fn field(&mut self, kind: &Kind, name: &str, node: &Node) -> Option<FieldDecl> {
        if !self.is_free(name, node.key, kind.parts.contains_key(name)) {
            return None;
        }
        let field = self.fields.read(name, node)?;
        let Some(built_in) = kind.fields.get(name) else { return Some(field) };
        let narrows = matches!((&built_in.shape, &field.shape), (Shape::Number(_), Shape::Int(_)));
        if !narrows && discriminant(&built_in.shape) != discriminant(&field.shape) {
            let message = format!("{} already has a field `{name}`, of another type", kind.a());
            self.refuse(node.key, message, "keep its type to narrow it, or choose another name");
            return None;
        }
        let (show, private) = (field.show && built_in.show, field.private || built_in.private);
        Some(FieldDecl { built_in: true, show, private, ..field })
    }

    fn is_free(&mut self, name: &str, span: Span, is_taken: bool) -> bool {
        let help = match is_name(name) {
            true if !is_taken && !NOT_FIELDS.contains(&name) => return true,
            true => "this kind already uses that key for something else: choose another name",
            false => "use letters, digits, `_` and `-`, and start with a letter",
        };
        self.refuse(span, format!("a field or part cannot be called `{name}`"), help);
        false
    }

    fn field_names(&mut self, kind: &Kind, given: Option<&Node>) -> Vec<String> {
        let mut names = Vec::new();
        for item in given.map_or(&[][..], Node::items) {
            match item.text() {
                Some(name) if kind.fields.contains_key(name) => names.push(name.to_owned()),
                Some(name) if !kind.broken => {
                    let help = wording::suggest(
                        name,
                        kind.fields.keys().map(String::as_str),
                        "declare it, or use",
                    );
                    self.refuse(item.span, format!("{} has no field `{name}`", kind.a()), help);
                }
                _ => {}
            }
        }
        names
    }

    fn has_band(&mut self, budget: &Written<Budget>) -> bool {
        let has_margin = budget.over.is_some() || budget.under.is_some();
        let has_ends = budget.min.is_some() || budget.max.is_some();
        let is_sound =
            if budget.expect.is_some() { has_margin && !has_ends } else { has_ends && !has_margin };
        if !is_sound {
            let help = "give `expect` with `over` and `under`, or give `min` and `max`";
            self.refuse(budget.node.key, "this budget needs one band", help);
        }
        is_sound
    }

    fn refuse(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.fields.diagnostics.push(Diagnostic::new(Code::Schema, span, message).help(help));
    }
}
