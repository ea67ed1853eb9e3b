//! The check `dead-condition`.

use cardc_language::{Conjunction, Op, Primitive, Rules, Term};
use cardc_syntax::diagnostic::Diagnostic;

use super::declaration::declare_check;
use super::{Judge, Subject};
use crate::analysis::plays::{Cap, Caps};

declare_check! {
    /// A condition that the caps make impossible.
    ///
    /// It uses the highest cap that any entry in the game gives the status.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [card.reap]
    /// cost = 1
    /// rules = "If the enemy has 13+ Poison, deal 12 damage."
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [card.reap]
    /// cost = 1
    /// rules = "If the enemy has 12+ Poison, deal 12 damage."
    /// ```
    DEAD_CONDITION = "dead-condition", Warn, OfEach(check);
}

fn check(subject: Subject<'_>) -> Judge<'_> {
    let caps = Caps::highest(subject.game);
    Box::new(move |_, entry| {
        let finding = |term: &Term| {
            let (status, needed, cap) = out_of_reach(term.op()?, &caps)?;
            let name = subject.status_name(status);
            let message =
                format!("this needs {needed} {name}, and {name} never goes above {}", cap.stacks);
            let help = format!(
                "lower the number, or raise the cap at {}",
                subject.sources.place(cap.span)
            );
            Some(
                Diagnostic::new(DEAD_CONDITION.code(), term.span, message)
                    .label("never true")
                    .help(help),
            )
        };
        entry.all_rules().flat_map(Rules::terms).filter_map(finding).collect()
    })
}

/// A status of which the condition needs more than there can be, how much, and the cap.
fn out_of_reach<'a>(op: &'a Op, caps: &Caps<'_>) -> Option<(&'a str, f64, Cap)> {
    let stacks_of =
        |param| op.param(param)?.op().filter(|amount| amount.means() == Some(Primitive::Stacks));
    let (holder, needed) = match op.means()? {
        Primitive::Has => (op, op.param("amount")?.number()?),
        Primitive::HasMore => (op, op.param("amount")?.number()?.floor() + 1.0),
        Primitive::AtLeast => (stacks_of("left")?, op.param("right")?.number()?),
        Primitive::AtMost => (stacks_of("right")?, op.param("left")?.number()?),
        _ => return None,
    };
    let statuses = holder.param("status")?.ids();
    let dead: Vec<_> = statuses
        .map(|status| Some((status, needed, caps.get(status).filter(|cap| cap.stacks < needed)?)))
        .collect();
    let needs_one = holder
        .phrase
        .slots
        .iter()
        .any(|slot| slot.param == "status" && slot.list == Some(Conjunction::Or));
    if needs_one && dead.iter().any(Option::is_none) {
        None
    } else {
        dead.into_iter().flatten().next()
    }
}
