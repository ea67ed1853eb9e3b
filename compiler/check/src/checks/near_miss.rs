//! The check `near-miss`.

use cardc_language::{Form, Mark, Rules, Typo};
use cardc_model::{Entry, Game, Value};
use cardc_syntax::diagnostic::{Diagnostic, wording};

use super::declaration::declare_check;
use super::{Judge, Subject};
use crate::analysis::programs::Programs;

declare_check! {
    /// Free text that is one typo away from a phrase, status or keyword.
    ///
    /// A typo is one letter added, dropped, changed, or swapped with the next. It also finds a status that
    /// nothing names and whose id is a slip for another's, such as `[status.posion]`, whose cap caps nothing.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [card.venom]
    /// cost = 1
    /// rules = "Apply 2 Posion."
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [card.venom]
    /// cost = 1
    /// rules = "Apply 2 Venom."
    /// ```
    NEAR_MISS = "near-miss", Warn, OfEach(check);
}

fn check(subject: Subject<'_>) -> Judge<'_> {
    Box::new(move |Programs { entry, .. }| {
        let terms = entry.rules_that(|gist| gist.has_free_text).flat_map(Rules::terms);
        let typos = terms.filter_map(|term| {
            if let Form::Free(free) = &term.form { free.typo.as_ref() } else { None }
        });
        let finding = |Typo { span, meant }: &Typo| {
            let message = format!(
                "no phrase reads this sentence, but one would if `{}` were `{meant}`",
                subject.sources.text(*span)
            );
            Diagnostic::new(NEAR_MISS.code(), *span, message)
                .help(format!("did you mean `{meant}`?"))
        };
        typos.map(finding).chain(misspelt_status(subject.game, entry)).collect()
    })
}

fn misspelt_status(game: &Game, status: &Entry) -> Option<Diagnostic> {
    if status.kind != "status" || status.all_rules().any(|rules| !rules.effects.is_empty()) {
        return None;
    }
    let shipped = game.unused.iter().filter_map(|key| key.strip_prefix("status."));
    let ids = game.all("status").iter().map(|other| other.id.as_str()).chain(shipped);
    let meant = wording::closest(&status.id, ids.filter(|id| *id != status.id))?;
    let names_it = |value: &Value| match value {
        Value::Ref { kind, id } => kind == "status" && *id == status.id,
        Value::Rules(rules) => {
            rules
                .text
                .runs
                .iter()
                .any(|run| matches!(&run.mark, Some(Mark::Status(id)) if *id == status.id))
                || rules.text.plain().to_lowercase().contains(&status.name().to_lowercase())
        }
        _ => value.pairs().any(|(key, _)| key == status.id),
    };
    let mut is_named = false;
    for field in game.entries.iter().flat_map(Entry::with_parts).flat_map(|it| it.fields.values()) {
        field.value.visit(&mut |value| is_named = is_named || names_it(value));
    }
    let message = format!("nothing names the status `{}`, so its keys have no effect", status.id);
    let finding = Diagnostic::new(NEAR_MISS.code(), status.span, message);
    (!is_named).then(|| finding.help(format!("did you mean `[status.{meant}]`?")))
}
