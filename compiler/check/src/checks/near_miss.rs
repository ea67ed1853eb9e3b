#![doc = include_str!("manual/near-miss.md")]

use cardc_language::{Form, Rules, Typo};
use cardc_syntax::diagnostic::{Code, Diagnostic};

use super::{Judge, Subject};

pub fn check(subject: Subject<'_>) -> Judge<'_> {
    Box::new(move |_, entry| {
        let terms = entry.rules_that(|gist| gist.has_free_text).flat_map(Rules::terms);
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
        typos.map(finding).collect()
    })
}
