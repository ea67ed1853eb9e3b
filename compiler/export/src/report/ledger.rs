//! What is still open, what has been waived, and what no budget could judge.

use cardc_language::{Form, Rules};
use cardc_model::Entry;
use cardc_syntax::diagnostic::{Diagnostic, Level};
use serde::Serialize;

use super::{Named, Subject};

#[derive(Serialize)]
pub struct Finding {
    code: String,
    severity: &'static str,
    message: String,
    entries: Vec<String>,
    file: String,
    line: usize,
}

#[derive(Serialize)]
pub struct Waiver {
    #[serde(flatten)]
    named: Named,
    code: String,
    with: Vec<Named>,
    why: String,
}

#[derive(Serialize)]
pub struct Unpriced {
    #[serde(flatten)]
    named: Named,
    reason: String,
    /// Its sentences that no phrase reads.
    free_text: Vec<String>,
}

pub fn findings(subject: &Subject<'_>) -> Vec<Finding> {
    let finding = |found: &Diagnostic| Finding {
        code: found.code.to_string(),
        severity: match subject.game.levels.of(&found.code) {
            Level::Error if !found.is_advisory => "error",
            Level::Error | Level::Warn | Level::Allow => "warning",
        },
        message: found.message.clone(),
        entries: found.entries.clone(),
        file: subject.sources.path(found.at.span).to_owned(),
        line: subject.sources.start(found.at.span).line,
    };
    subject.open.iter().map(finding).collect()
}

pub fn waivers(subject: &Subject<'_>) -> Vec<Waiver> {
    let of_entry = |entry: &Entry| {
        let waivers = entry.waivers.iter().map(|waiver| Waiver {
            named: Named::of(entry),
            code: waiver.code.to_string(),
            with: waiver
                .with
                .iter()
                .flat_map(|key| subject.game.find(key))
                .map(Named::of)
                .collect(),
            why: waiver.why.clone(),
        });
        waivers.collect::<Vec<_>>()
    };
    subject.entries().flat_map(of_entry).collect()
}

pub fn unpriced(subject: &Subject<'_>) -> Vec<Unpriced> {
    let describe = |(entry, reason): (&Entry, &str)| {
        let free = entry.all_rules().flat_map(Rules::terms).filter_map(|term| {
            if let Form::Free(free) = &term.form { Some(free.text.clone()) } else { None }
        });
        Unpriced { named: Named::of(entry), reason: reason.to_owned(), free_text: free.collect() }
    };
    subject.prices.unpriced().map(describe).collect()
}
