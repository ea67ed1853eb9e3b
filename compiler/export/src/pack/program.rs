//! `rules.program`, and its JSON Schema.

use cardc_language::{EFFECT, Rules, json_number};
use cardc_model::{Entry, Game};
use cardc_program::{Effect, Program};
use cardc_syntax::diagnostic::limits;
use rmp::Marker;
use rmp::decode::{read_array_len, read_f64, read_map_len, read_str_len};
use serde::de::IgnoredAny;
use serde_json::{Map, Value as Json};

use super::depth::TREE_DEPTH;
use super::message::Message;

/// Writes the program of one of `owner`'s rules fields, whose phrases are of this class. Returns
/// whether it has a meaning throughout.
pub fn write(out: &mut Message, game: &Game, owner: &Entry, class: &str, rules: &Rules) -> bool {
    let program = match class {
        EFFECT => Some(game.program(owner, rules)),
        "condition" => Some(game.requirements(rules)),
        _ => rules.effects.is_empty().then(Program::default),
    };
    // Origins point into the files, and a pack does not depend on how those are laid out.
    if let Some(program) = program.map(Program::without_origins) {
        let (start, mut encoded) = (out.0.len(), Message(Vec::with_capacity(1024)));
        encoded.put(&program);
        if fit(&mut &encoded.0[..], TREE_DEPTH, out).is_some() {
            return program.is_understood();
        }
        out.0.truncate(start);
    }
    out.put(
        &[Effect::Opaque {
            text: rules.original.as_deref().map_or_else(|| rules.text.plain(), str::to_owned),
        }][..],
    );
    false
}

/// Copies one value, and makes its whole numbers integers, as everywhere in a pack. `None` if a
/// pack cannot hold it.
fn fit(rest: &mut &[u8], depth: usize, out: &mut Message) -> Option<()> {
    let start = *rest;
    let (mut inner, mut length) = (0, 0);
    match Marker::from_u8(*rest.first()?) {
        Marker::F64 => {
            let number = read_f64(rest).ok().filter(|number| number.abs() <= limits::NUMBER)?;
            out.put(&json_number(number));
            return Some(());
        }
        Marker::FixMap(_) | Marker::Map16 | Marker::Map32 => {
            inner = 2 * read_map_len(rest).ok().filter(|_| depth > 0)?;
        }
        Marker::FixArray(_) | Marker::Array16 | Marker::Array32 => {
            inner = read_array_len(rest).ok().filter(|_| depth > 0)?;
        }
        Marker::FixStr(_) | Marker::Str8 | Marker::Str16 | Marker::Str32 => {
            length = read_str_len(rest).ok()?;
        }
        _ => _ = rmp_serde::from_read::<_, IgnoredAny>(&mut *rest).ok()?,
    }
    *rest = rest.get(length as usize..)?;
    out.0.extend_from_slice(&start[..start.len() - rest.len()]);
    (0..inner).try_for_each(|_| fit(rest, depth - 1, out))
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
