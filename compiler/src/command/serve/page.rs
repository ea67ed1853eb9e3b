//! What the page is told, as JSON. `templates/preview/types.js` describes the same shapes, which
//! are private to the two.

use std::collections::BTreeMap;

use cardc_content::declare::Kind;
use cardc_export::report::facet::{self, Facet};
use cardc_model::{Entry, Value};
use cardc_session::queries::{self, Section};
use cardc_session::{CompiledGame, Error, Finding, Validation};
use cardc_syntax::diagnostic::{Label, Span};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value as Json, json};

/// How many findings are sent in full with the state, or with one entry.
const FINDINGS_SENT: usize = 50;
/// How many of a finding's other places are.
const OTHER_PLACES: usize = 5;
/// How many characters of a line are quoted on either side of the place in question.
const QUOTED: usize = 120;

#[derive(Default, Serialize)]
struct State<'a> {
    name: String,
    version: &'a str,
    /// That of the faces, or nothing for the one that the game is written in.
    language: &'a str,
    languages: Vec<String>,
    kinds: Vec<Json>,
    faces: Vec<Face<'a>>,
    errors: usize,
    warnings: usize,
    /// The files do not compile, and the faces are those of an earlier save.
    stale: bool,
    /// Text is still to be fitted.
    checking: bool,
    /// Why the game could not be read at all.
    trouble: Option<String>,
    /// What keeps the game from compiling.
    breaks: Vec<Json>,
    /// The other findings that are about no face.
    general: Vec<Json>,
    unsent: usize,
}

#[derive(Serialize)]
struct Face<'a> {
    key: String,
    kind: &'a str,
    name: String,
    /// All that a search looks through.
    words: String,
    stamp: String,
    drawing: Option<String>,
    size: (f32, f32),
    facets: BTreeMap<&'a str, Vec<String>>,
    decks: Vec<String>,
    upgrade: bool,
    cost: Option<f64>,
    value: Option<f64>,
    notes: Vec<Note<'a>>,
}

/// A finding, as far as it is shown under a face.
#[derive(Clone, Serialize)]
struct Note<'a> {
    code: String,
    error: bool,
    layout: bool,
    message: &'a str,
}

/// The faces of `shown`, and the findings of the `latest` save.
pub fn state(
    shown: Option<&Validation>,
    latest: Result<&Validation, &Error>,
    stale: bool,
) -> String {
    let mut state = State { stale, ..State::default() };
    if let Some((validation, compiled)) =
        shown.and_then(|validation| Some((validation, validation.compiled.as_ref()?)))
    {
        let settings = &compiled.game.settings;
        (state.name, state.version) = (settings.name(), settings.version.as_deref().unwrap_or(""));
        state.languages = languages(&compiled.game);
        state.language = compiled.game.translation.as_ref().map_or("", |it| &it.language);
        (state.kinds, state.faces) = faces(validation, compiled);
    }
    match latest {
        Ok(validation) => {
            let has_face = |key: &String| {
                let kinds = validation.compiled.as_ref().map(|compiled| &compiled.game.kinds);
                key.split_once('.').and_then(|(kind, _)| kinds?.get(kind)).is_some_and(|k| k.face)
            };
            let (broken, mut general): (Vec<_>, Vec<_>) =
                validation.findings.iter().partition(|f| f.spoils_faces());
            general.retain(|finding| !finding.diagnostic.entries.iter().any(has_face));
            general.sort_by_key(|finding| !finding.is_error);
            (state.breaks, state.general) =
                (in_full(validation, &broken), in_full(validation, &general));
            state.unsent = general.len() - state.general.len();
            (state.errors, state.warnings) = (validation.errors(), validation.warnings());
            state.checking = validation.options.skip_layout;
        }
        Err(error) => (state.errors, state.trouble) = (1, Some(error.to_string())),
    }
    serde_json::to_string(&state).unwrap_or_default()
}

fn faces<'a>(validation: &'a Validation, compiled: &'a CompiledGame) -> (Vec<Json>, Vec<Face<'a>>) {
    let game = &*compiled.game;
    let mut notes = BTreeMap::<&str, Vec<Note<'_>>>::new();
    for Finding { is_error, diagnostic } in validation.findings.iter() {
        let (code, layout) = (diagnostic.code.to_string(), diagnostic.code.needs_layout());
        let note = Note { code, error: *is_error, layout, message: &diagnostic.message };
        for key in &diagnostic.entries {
            notes.entry(key).or_default().push(note.clone());
        }
    }
    let mut decks = BTreeMap::<String, Vec<String>>::new();
    for deck in game.all("deck") {
        for (member, _) in game.members(deck).into_iter().filter(|(_, copies)| *copies > 0) {
            decks.entry(member.key()).or_default().push(deck.name());
        }
    }
    let face = |kind: &Kind, facets: &[Facet<'a>], entry: &'a Entry| {
        let key = entry.key();
        Face {
            kind: &entry.kind,
            name: entry.name(),
            words: words(entry),
            stamp: compiled.faces.stamp(entry),
            drawing: drawing(compiled, entry),
            size: compiled.faces.size(entry),
            facets: facets.iter().map(|facet| (facet.field, facet.of(game, entry))).collect(),
            decks: decks.get(&key).cloned().unwrap_or_default(),
            upgrade: entry.upgrade_of.is_some(),
            cost: facet::cost(kind, entry),
            value: compiled.prices.value(entry),
            notes: notes.get(key.as_str()).cloned().unwrap_or_default(),
            key,
        }
    };
    let (mut kinds, mut faces) = (Vec::new(), Vec::new());
    for kind in game.kinds.values().filter(|kind| kind.face) {
        let entries: Vec<&Entry> = game.all(&kind.name).iter().filter(|e| !e.broken).collect();
        let facets = Facet::all(game, kind, &entries);
        faces.par_extend(entries.par_iter().map(|entry| face(kind, &facets, entry)));
        if !entries.is_empty() {
            kinds.push(json!({ "name": kind.name, "label": kind.label, "facets": facets }));
        }
    }
    (kinds, faces)
}

/// Changes whenever the front does, which a stamp need not. It is known once the game is laid out.
pub fn drawing(compiled: &CompiledGame, entry: &Entry) -> Option<String> {
    compiled.faces.front_key(entry).map(|key| format!("{:x}", u128::from_be_bytes(key)))
}

fn words(entry: &Entry) -> String {
    let mut words = vec![entry.key(), entry.name()];
    for field in entry.with_parts().into_iter().flat_map(|part| part.fields.values()) {
        field.value.visit(&mut |value| match value {
            Value::Text(text) => words.push(text.plain()),
            Value::Rules(rules) => words.push(rules.text.plain()),
            other => words.extend(other.text().map(String::from)),
        });
    }
    // No phrase runs from one field into the next.
    words.join(" | ")
}

/// All that the panel shows of one entry.
pub fn entry(validation: &Validation, compiled: &CompiledGame, entry: &Entry) -> String {
    let key = entry.key();
    let findings: Vec<&Finding> = validation
        .findings
        .iter()
        .filter(|finding| finding.diagnostic.entries.contains(&key))
        .collect();
    let waivers =
        entry.waivers.iter().map(|it| json!({ "code": it.code.to_string(), "why": it.why }));
    // The panel has more to show of findings than those lines hold.
    let sections = queries::sections(validation, compiled, entry)
        .into_iter()
        .filter(|section| section.title != "Findings")
        .map(|Section { title, lines }| json!({ "title": title, "lines": lines }));
    let appraisal = compiled.prices.of(entry);
    let budget = appraisal.value.zip(appraisal.band).map(|(value, band)| {
        let within = !band.is_over(value) && !band.is_under(value);
        json!({ "value": value, "min": band.min, "max": band.max, "within": within })
    });
    let detail = json!({
        "place": validation.place(entry.span),
        "budget": budget,
        "findings": in_full(validation, &findings),
        "waivers": waivers.collect::<Json>(),
        "sections": sections.collect::<Json>(),
    });
    detail.to_string()
}

fn in_full(validation: &Validation, findings: &[&Finding]) -> Vec<Json> {
    let other = |label: &Label| json!({ "label": label.text, "place": validation.place(label.span), "quote": quote(validation, label.span) });
    let describe = |Finding { is_error, diagnostic }: &&Finding| {
        json!({
            "code": diagnostic.code.to_string(),
            "error": is_error,
            "message": diagnostic.message,
            "help": diagnostic.help,
            "place": validation.place(diagnostic.at.span),
            "quote": quote(validation, diagnostic.at.span),
            "others": diagnostic.also.iter().take(OTHER_PLACES).map(other).collect::<Json>(),
            "entries": diagnostic.entries.iter().take(FINDINGS_SENT).collect::<Vec<_>>(),
        })
    };
    findings.iter().take(FINDINGS_SENT).map(describe).collect()
}

/// The line of a span: before it, in it and after it.
fn quote(validation: &Validation, span: Span) -> [String; 3] {
    let (file, range) = (validation.sources.file_text(span), span.range());
    let before = file.get(..range.start).and_then(|text| text.rsplit('\n').next());
    let before = before.unwrap_or_default().trim_start();
    let skipped = before.chars().count().saturating_sub(QUOTED);
    let line = |text: &str| -> String {
        text.chars().take_while(|c| !matches!(c, '\r' | '\n')).take(QUOTED).collect()
    };
    let marked = line(validation.sources.text(span));
    let after = line(file.get(range.start + marked.len()..).unwrap_or_default());
    [before.chars().skip(skipped).collect(), marked, after]
}

/// The tags of the game's PO files and its bases', and the pseudo-language's.
pub fn languages(game: &cardc_model::Game) -> Vec<String> {
    let paths = game.bases.iter().flat_map(|base| &base.paths).chain(&game.paths);
    let tags = paths
        .filter_map(|path| path.strip_prefix("locales/")?.strip_suffix(".po"))
        .filter(|tag| !tag.contains('/'));
    std::collections::BTreeSet::from_iter(tags)
        .into_iter()
        .chain([cardc_session::PSEUDO])
        .map(str::to_owned)
        .collect()
}
