#![doc = include_str!("manual/near-miss.md")]

use super::Subject;
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::{Form, Rules, Typo};

pub fn check(subject: &Subject<'_>) -> Vec<Diagnostic> {
    subject.each(|_, entry| {
        let terms = entry.all_rules().filter(|rules| rules.has_free_text).flat_map(Rules::terms);
        let typos = terms.filter_map(|term| {
            if let Form::Free(free) = &term.form { free.typo.as_ref() } else { None }
        });
        let finding = |Typo { span, meant }: &Typo| {
            let message = format!(
                "no phrase reads this sentence, but one would if `{}` were `{meant}`",
                subject.sources.text(*span)
            );
            Diagnostic::new(Code::NearMiss, *span, message).help(format!("did you mean `{meant}`?"))
        };
        typos.map(finding).collect::<Vec<_>>()
    })
}
