#![doc = include_str!("manual/strictly-better.md")]

use cardc_syntax::diagnostic::{Code, Diagnostic};

use super::{Subject, group};
use crate::analysis::description::Described;
use crate::analysis::ranking;

pub fn check(subject: Subject<'_>, all: &[Described<'_>]) -> Vec<Diagnostic> {
    ranking::outclassed(all, subject.prices)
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
    let mut finding = Diagnostic::new(Code::StrictlyBetter, worse.span(), message)
        .label(format!("{} is outclassed", worse.entry.key()))
        .help(help)
        .about(worse.entry.key());
    for better in better.iter().take(2) {
        let span = if better.span() == worse.span() { better.entry.span } else { better.span() };
        finding = finding.also(span, format!("{} is no worse in anything", better.entry.key()));
    }
    entries.iter().fold(finding, |finding, entry| finding.about(entry.key()))
}
