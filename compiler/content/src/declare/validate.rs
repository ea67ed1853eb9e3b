//! Checks TOML against the game's JSON Schema.

use std::collections::BTreeSet;
use std::sync::Arc;

use cardc_syntax::diagnostic::{Code, Diagnostic, Sources};
use cardc_syntax::memo::{self, Memo};
use cardc_syntax::source::{Data, Node, Source, Table};
use rayon::prelude::*;
use serde_json::{Value as Json, json};

use super::reword::Rewording;
use super::{FieldDecl, field_schema};

/// Reports what does not fit, and returns the entries, as `kind.id`, that it is in.
pub fn documents(
    source: &Source,
    sources: &Sources,
    schema: &Json,
    last: Option<&mut Memo<Vec<Diagnostic>>>,
    diagnostics: &mut Vec<Diagnostic>,
) -> BTreeSet<String> {
    let found = match last {
        Some(last) => check_changed(source, sources, schema, last),
        None => check(&Vec::from_iter(&source.documents), schema).concat(),
    };
    let misfits = found.iter().flat_map(|diagnostic| diagnostic.entries.clone()).collect();
    diagnostics.extend(found);
    misfits
}

fn check_changed(
    source: &Source,
    sources: &Sources,
    schema: &Json,
    last: &mut Memo<Vec<Diagnostic>>,
) -> Vec<Diagnostic> {
    // A patch changes what a file holds, and so do the settings that a manifest inherits.
    let patches: Vec<_> = source.patches.iter().map(|it| &it.node).collect();
    let (shared, roots) = (memo::hash((schema, patches)), &source.documents);
    let key = |root: &Node| memo::hash((shared, sources.file_key(root.span), root.get("game")));
    let keys: Vec<_> = roots.iter().map(key).collect();
    let (new_keys, changed): (Vec<u64>, Vec<_>) =
        keys.iter().zip(roots).filter(|(key, _)| !last.contains_key(key)).unzip();
    last.extend(new_keys.into_iter().zip(check(&changed, schema).into_iter().map(Arc::new)));
    *last = keys.iter().filter_map(|key| last.remove_entry(key)).collect();
    keys.iter().filter_map(|key| last.get(key)).flat_map(|found| found.iter().cloned()).collect()
}

/// Whether a field's default is a value that the field takes.
pub fn default(default: &Node, field: &FieldDecl, diagnostics: &mut Vec<Diagnostic>) -> bool {
    let table = Table::from_iter([("default".to_owned(), default.clone())]);
    let root = Node { data: Data::Table(Box::new(table)), ..default.clone() };
    let mut found =
        check(&[&root], &json!({ "properties": { "default": field_schema::of_field(field) } }))
            .concat();
    found.iter_mut().for_each(|diagnostic| diagnostic.entries.clear());
    let fits = found.is_empty();
    diagnostics.extend(found);
    fits
}

/// The schema without the tables that no file has, since compiling it takes longer than checking.
fn in_use(schema: &Json, roots: &[&Node]) -> Json {
    let needed = |(name, table): (&String, &Json)| {
        let is_used = roots.iter().any(|root| root.get(name).is_some());
        (name.clone(), if is_used { table.clone() } else { json!({}) })
    };
    let keywords = schema.as_object().into_iter().flatten().map(|(keyword, value)| {
        let tables = value.as_object().filter(|_| keyword == "properties");
        (
            keyword,
            tables.map_or_else(|| value.clone(), |tables| tables.iter().map(needed).collect()),
        )
    });
    keywords.collect()
}

/// What is wrong with each root.
fn check(roots: &[&Node], schema: &Json) -> Vec<Vec<Diagnostic>> {
    let validator = match jsonschema::draft7::new(&in_use(schema, roots)) {
        Ok(validator) => validator,
        Err(error) => {
            let message = format!("the game's kinds do not make a JSON Schema: {error}");
            let span = roots.first().map(|root| root.key).unwrap_or_default();
            let fault = Diagnostic::new(Code::Schema, span, message);
            return vec![vec![fault.help("look over the `[kind]` tables")]];
        }
    };
    let of_root = |&root: &&Node| {
        let instance = root.to_json();
        let mut rewording = Rewording { schema, root, diagnostics: Vec::new() };
        if !validator.is_valid(&instance) {
            validator.iter_errors(&instance).for_each(|error| rewording.add(&error));
        }
        rewording.diagnostics
    };
    roots.par_iter().map(of_root).collect()
}
