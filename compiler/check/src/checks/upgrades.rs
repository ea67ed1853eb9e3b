//! Leaves out the findings about upgrades that repeat those about their bases.

use std::collections::BTreeMap;

use cardc_model::Game;
use cardc_syntax::diagnostic::{Code, Diagnostic};

/// Only findings of these codes are left out. The others say how far a number is over a line, which
/// differs between the two.
pub fn drop_repeats(game: &Game, codes: &[Code], diagnostics: &mut Vec<Diagnostic>) {
    let base = |key: &String| {
        let entry = game.find(key)?;
        Some(format!("{}.{}", entry.kind, entry.upgrade_of.as_ref()?))
    };
    let is_candidate = |it: &&Diagnostic| codes.contains(&it.code);
    if !diagnostics
        .iter()
        .filter(is_candidate)
        .any(|it| it.entries.first().and_then(base).is_some())
    {
        return;
    }
    let mut about = BTreeMap::<_, Vec<&Diagnostic>>::new();
    for finding in diagnostics.iter().filter(is_candidate) {
        finding
            .entries
            .iter()
            .for_each(|key| about.entry((&finding.code, key.clone())).or_default().push(finding));
    }
    let is_repeat = |finding: &Diagnostic| {
        let bases: Vec<_> = finding.entries.iter().map(base).collect::<Option<_>>()?;
        let mut others = about.get(&(&finding.code, bases.first()?.clone()))?.iter();
        Some(others.any(|other| bases.iter().all(|base| other.entries.contains(base))))
    };
    let repeats: Vec<_> = diagnostics.iter().map(|it| is_repeat(it) == Some(true)).collect();
    let mut repeats = repeats.into_iter();
    diagnostics.retain(|_| repeats.next() != Some(true));
}
