//! What cardc makes of the entry under the cursor: its read-back, its price and its face.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use cardc_model::Entry;
use cardc_render::raster::{Format, Renderer, View};
use cardc_session::CompiledGame;
use cardc_session::queries;
use cardc_syntax::diagnostic::Span;
use serde_json::{Value as Json, json};

use crate::mentions;
use crate::workspace::Document;

/// Of the face, in pixels. Editors cut a hover's text at about 100,000 characters.
const HEIGHT: f32 = 340.0;

pub fn at(document: &Document, cursor: Span, with_picture: bool) -> Option<Json> {
    let (compiled, all) = (document.compiled, mentions::nearby(document));
    let named = mentions::at(&all, cursor).and_then(|(_, it)| compiled.game.find(&it.key));
    let holds = |entry: &&Entry| {
        entry
            .with_parts()
            .iter()
            .flat_map(|it| it.fields.values())
            .any(|field| field.span.contains(cursor))
    };
    // An heir holds what it inherits too, so the nearest entry above is the one that is meant.
    let holder = || {
        compiled
            .game
            .entries
            .iter()
            .filter(holds)
            .max_by_key(|it| (it.span.same_file(cursor) && it.span <= cursor, it.span))
    };
    let entry = named.or_else(holder).filter(|entry| !entry.broken)?;
    let sections = [
        queries::read_back_lines(&compiled.game, entry),
        queries::price_lines(document.validation, compiled, entry),
    ];
    let lines = [format!("{} ({})", entry.name(), entry.key())]
        .into_iter()
        .chain(sections.into_iter().filter(|it| !it.is_empty()).map(|it| it.join("\n")));
    // In a block of code, the game's text is not taken for Markdown.
    let text = lines.collect::<Vec<_>>().join("\n\n").replace("```", "'''");
    let picture = with_picture.then(|| face(compiled, entry)).flatten().unwrap_or_default();
    Some(
        json!({ "contents": { "kind": "markdown", "value": format!("```text\n{text}\n```{picture}") } }),
    )
}

fn face(compiled: &CompiledGame, entry: &Entry) -> Option<String> {
    compiled.game.kinds.get(&entry.kind).filter(|kind| kind.face)?;
    let (width, height) = compiled.faces.size(entry);
    let view = View::trimmed(HEIGHT / height.max(width));
    let canvas =
        Renderer::new(&compiled.game, &compiled.faces, &*compiled.files).front(entry, view).ok()?;
    Some(format!(
        "\n\n![](data:image/jpeg;base64,{})",
        STANDARD.encode(Format::Jpeg.encode(&canvas, view.dpi()).ok()?)
    ))
}
