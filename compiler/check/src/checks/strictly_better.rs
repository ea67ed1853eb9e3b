//! The check `strictly-better`.

use cardc_syntax::diagnostic::Diagnostic;

use super::declaration::declare_check;
use super::{Subject, group};
use crate::analysis::description::Described;
use crate::analysis::ranking;

declare_check! {
    /// An entry that another of its kind and category outclasses: no worse in any `better` field or
    /// effect, and better in one.
    ///
    /// Which way an effect is better comes from its price, so "Take 5 damage" is better lower, and an extra
    /// effect is better or worse than none. A difference with no price, or in a `mechanic` field that is not
    /// `better`, makes two entries incomparable, and so does another order of effects where order matters.
    /// An effect done more often, to all enemies, or with no condition counts as more of that effect.
    ///
    /// An entry is meant to outclass those of a lower rarity and the starters, so that is not reported.
    /// Tokens, curses and unplayable cards are not ranked. The words `basic`, `starter` and `starting`, as a
    /// type, rarity or tag, mark a starter; `token`, `curse`, `status`, `special` and `generated` the rest.
    ///
    /// There is one finding for each outclassed entry, which names up to five better ones, and the
    /// outclassed entry waives it.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [card.jab]
    /// cost = 1
    /// rules = "Deal 5 damage."
    ///
    /// [card.sting]
    /// cost = 1
    /// rules = "Deal 5 damage. Apply 1 Poison."
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [card.jab]
    /// cost = 1
    /// rules = "Deal 6 damage."
    ///
    /// [card.sting]
    /// cost = 1
    /// rules = "Deal 5 damage. Apply 1 Poison."
    /// ```
    STRICTLY_BETTER = "strictly-better", Warn, OfAll(check);
}

fn check(subject: Subject<'_>, all: &[Described<'_>]) -> Vec<Diagnostic> {
    ranking::outclassed(all, subject.prices, subject.background)
        .iter()
        .map(|(worse, better)| finding(worse, better))
        .collect()
}

fn finding(worse: &Described<'_>, better: &[&Described<'_>]) -> Diagnostic {
    let entries: Vec<_> = better.iter().map(|better| better.entry).collect();
    let (name, verb) = (worse.entry.name(), if better.len() == 1 { "is" } else { "are" });
    let message = format!("{} {verb} strictly better than {name}", group::names(&entries));
    let help = format!(
        "give {name} an edge of its own, such as a lower cost or another effect; \
         or add: allow.strictly-better = \"why\""
    );
    let mut finding = Diagnostic::new(STRICTLY_BETTER.code(), worse.span(), message)
        .label(format!("{} is outclassed", worse.entry.key()))
        .help(help)
        .about(worse.entry.key());
    for better in better.iter().take(2) {
        let span = if better.span() == worse.span() { better.entry.span } else { better.span() };
        finding = finding.also(span, format!("{} is no worse in anything", better.entry.key()));
    }
    entries.iter().fold(finding, |finding, entry| finding.about(entry.key()))
}
