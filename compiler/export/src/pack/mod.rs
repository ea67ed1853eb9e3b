//! Makes the pack's payload from the model. `docs/reference/pack.md` describes the result.

mod depth;
mod entries;
pub mod json;
mod message;
mod program;
mod rules_hash;
mod types;
mod wording;
mod write;

use cardc_model::{Entry, Game};
pub use depth::check;
pub use program::schemas as program_schemas;
use serde_json::{Value as Json, json};
pub use write::{Contents, encode};

/// What later stages know of an entry.
#[derive(Debug, Default)]
pub struct Meta {
    pub stamp: Option<String>,
    /// Relative to the pack.
    pub image: Option<String>,
    pub price: Option<f64>,
}

type MetaOf<'a> = &'a (dyn Fn(&Entry) -> Meta + Sync);

/// The payload's keys that come before `entries`.
fn heading(game: &Game) -> [(&'static str, Json); 2] {
    let mut about = json!({
        "id": game.settings.id,
        "name": game.settings.name(),
        "version": game.settings.version(),
        "rules_hash": rules_hash::of(game),
    });
    if let Some(translation) = &game.translation {
        about["name"] = game.printed(&game.settings.name()).into();
        about["language"] = translation.language.as_str().into();
    }
    [("game", about), ("types", json!(types::of(game)))]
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
