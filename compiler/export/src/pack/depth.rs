//! Refuses effect trees that nest deeper than a pack's readers are promised.

use cardc_language::{Form, Rules, Term};
use cardc_model::Game;
use cardc_syntax::diagnostic::{Code, Diagnostic};
use rayon::prelude::*;

/// Leaves room for the maps and lists around a tree: its kind, entry, parts and field.
pub const TREE_DEPTH: usize = cardc_pack::MAX_DEPTH - 20;

pub fn check(game: &Game) -> Vec<Diagnostic> {
    let findings = game.entries.par_iter().flat_map_iter(|entry| {
        let effects =
            entry.rules_that(|gist| gist.size > TREE_DEPTH).flat_map(Rules::packed_effects);
        effects.filter(|effect| depth(effect) > TREE_DEPTH).map(|effect| {
            Diagnostic::new(Code::Limit, effect.span, "this effect nests too deeply to pack")
                .help("split it into sentences that stand by themselves")
                .about(entry.key())
        })
    });
    findings.collect()
}

/// In maps and lists, as the pack holds it.
fn depth(term: &Term) -> usize {
    match &term.form {
        Form::Op(op) => 1 + op.slots.iter().flatten().map(depth).max().unwrap_or(0),
        Form::List(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Form::Keyword { .. } | Form::English(_) | Form::Free(_) => 1,
        Form::Number(_) | Form::Entry { .. } | Form::Choice(_) => 0,
    }
}
