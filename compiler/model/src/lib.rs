//! The compiled game: generic entries with typed values and effect trees.
//!
//! This crate is internal to cardc, and its API may change in any release.

mod build;
pub mod coverage;
mod entry;
mod game;
mod packages;
mod program;
mod read_back;
mod reuse;
mod usage;

use std::collections::BTreeMap;
use std::sync::Arc;

use cardc_content::declare::Declared;
use cardc_content::resolve::{Drafts, Resolved};
use cardc_content::{declare, resolve};
use cardc_language::{Reader, Symbols};
pub use cardc_lower::{Lowered, Usage};
use cardc_syntax::diagnostic::{Code, Diagnostic, Sources};
use cardc_syntax::source::{self, Files, Icon, ReadError, Source, Written};
pub use entry::{Entry, Field, Fields, Value};
pub use game::{Game, Translation};
pub use read_back::ReadBack;
pub use reuse::{Memory, is_vocabulary};
pub use usage::named_by;

/// Runs the stages from source to model. `None` if the declarations cannot be read; any other
/// error leaves a game in which the entries that it touches are `broken`. `codes` are the
/// built-in checks, which a game can set levels for and waive.
pub fn compile(
    files: &dyn Files,
    codes: &[Code],
    sources: &mut Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Option<Game>, ReadError> {
    compile_again(files, codes, None, sources, diagnostics)
}

/// As [`compile`], with the same result, but takes from `memory` what has not changed.
pub fn compile_again(
    files: &dyn Files,
    codes: &[Code],
    mut memory: Option<&mut Memory>,
    sources: &mut Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Option<Game>, ReadError> {
    let resolved = match &mut memory {
        Some(memory) => memory.drafts.resolve(files, codes, sources, diagnostics)?,
        None => resolve(files, codes, sources, diagnostics)?,
    };
    let Some((source, declared, mut resolved)) = resolved else { return Ok(None) };
    let paths = source.bases.iter().flat_map(|base| &base.paths).chain(&source.paths);
    let icons = source::icons(&paths.cloned().collect::<Vec<_>>());
    let symbols = symbols(&resolved, &icons);
    let plan = memory.as_deref().map(|Memory { drafts: kept, entries }| {
        entries.plan(&mut resolved, kept.vocabulary, &symbols, (&source, sources))
    });
    let (reader, names) = rayon::join(
        || Reader::new(&resolved, &declared.kinds, &symbols, sources, diagnostics),
        || Arc::new(cardc_language::read_back_names(&resolved)),
    );

    let (drafts, language) = (std::mem::take(&mut resolved.drafts), (&reader, &symbols));
    let (mut entries, mut used) = match memory.zip(plan) {
        Some((Memory { drafts: kept, entries }, plan)) => {
            let built = entries.build(plan, (&drafts, &declared.kinds), language, diagnostics);
            kept.put_back(drafts, sources);
            built
        }
        None => build::all(drafts, &declared.kinds, language, diagnostics),
    };
    usage::note_starting_stacks(&declared.kinds, &mut used);
    let unused = usage::take_unused(&mut entries, used);
    let mut for_examples = unused.clone();
    usage::take_unused(&mut for_examples, usage::named_by_examples(&resolved.examples));

    let is_damaged =
        ["phrase", "status", "keyword", "knob"].iter().any(|table| source.has_damaged(table));
    let has_whole_vocabulary = reader.is_whole && !is_damaged;
    let (phrases, english) = reader.finish();
    let game = Game {
        settings: declared.settings,
        kinds: declared.kinds,
        schema: declared.schema,
        ranges: game::ranges(&entries),
        entries,
        unused: unused.iter().map(Entry::key).collect(),
        examples: std::mem::take(&mut resolved.examples),
        for_examples,
        has_whole_vocabulary,
        phrases,
        english,
        rules: resolved
            .rules
            .iter()
            .filter_map(|(id, node)| Some((id.clone(), Written::read(node)?)))
            .collect(),
        levels: declared.levels,
        symbols,
        names,
        icons,
        paths: source.paths,
        bases: source.bases,
        patches: source.patches,
        translation: None,
    };
    packages::explain(&game, diagnostics);
    Ok(Some(game))
}

fn resolve(
    files: &dyn Files,
    codes: &[Code],
    sources: &mut Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Option<(Source, Declared, Resolved)>, ReadError> {
    let mut source = source::load(files, sources, diagnostics)?;
    let declared = declare::declare(&source, codes, None, sources, diagnostics);
    Ok(declared.and_then(|declared| {
        let resolved = resolve::resolve(&mut source, &declared, &Drafts::new(), diagnostics)?;
        Some((source, declared, resolved))
    }))
}

fn symbols(resolved: &Resolved, icons: &BTreeMap<String, Icon>) -> Symbols {
    let named =
        ["keyword", "status"].into_iter().filter_map(|kind| resolved.drafts.get(kind)).flatten();
    let of_entries = named.filter_map(|(id, draft)| {
        let icon = draft.node.get("icon")?.text()?;
        icons.contains_key(icon).then(|| (id.clone(), icon.to_owned()))
    });
    let by_name = icons.keys().map(|name| (name.clone(), name.clone()));
    Symbols { knobs: resolved.knobs.clone(), icons: by_name.chain(of_entries).collect() }
}
