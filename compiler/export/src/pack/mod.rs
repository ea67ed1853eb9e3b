//! Makes the pack's payload from the model. `docs/reference/pack.md` describes the result.

mod depth;
mod entries;
mod program;
mod rules_hash;
mod types;
mod wording;

use cardc_model::{Entry, Game};
pub use depth::check;
pub use program::schemas as program_schemas;
use serde_json::{Map, Value as Json, json};

/// What later stages know of an entry.
#[derive(Debug, Default)]
pub struct Meta {
    pub stamp: Option<String>,
    /// Relative to the pack.
    pub image: Option<String>,
    pub price: Option<f64>,
}

type MetaOf<'a> = &'a (dyn Fn(&Entry) -> Meta + Sync);

pub fn payload(game: &Game, meta: MetaOf) -> Json {
    let mut by_kind = Map::new();
    for of_kind in game.entries.chunk_by(|a, b| a.kind == b.kind) {
        let Some(kind) = game.kinds.get(&of_kind[0].kind) else { continue };
        by_kind.insert(kind.name.clone(), entries::of_kind(game, kind, of_kind, meta));
    }
    let mut payload = json!({
        "game": {
            "id": game.settings.id,
            "name": game.settings.name(),
            "version": game.settings.version(),
            "rules_hash": rules_hash::of(game),
        },
        "types": types::of(game),
    });
    // Moved in, since `json!` would copy every entry.
    payload["entries"] = by_kind.into();
    payload
}

/// Leaves out the keys that are null, false or empty, which is what a reader takes them for.
fn compact(mut object: Json) -> Json {
    if let Some(keys) = object.as_object_mut() {
        keys.retain(|_, value| match value {
            Json::Null => false,
            Json::Bool(yes) => *yes,
            Json::Number(_) => true,
            Json::String(text) => !text.is_empty(),
            Json::Array(items) => !items.is_empty(),
            Json::Object(pairs) => !pairs.is_empty(),
        });
    }
    object
}
