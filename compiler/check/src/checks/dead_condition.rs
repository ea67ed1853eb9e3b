//! The check `dead-condition`.

use std::sync::OnceLock;

use cardc_language::Term;
use cardc_program::{Comparison, Condition, Filter, Node, Selector, Stat, Value, Walk};
use cardc_syntax::diagnostic::Diagnostic;

use super::declaration::declare_check;
use super::{Judge, Subject};
use crate::analysis::caps::{Cap, Caps};
use crate::analysis::programs::{Meaning, Purpose, Text};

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

/// A status of which a condition needs more than there can be.
struct Shortfall {
    status: String,
    needed: f64,
    cap: Cap,
}

fn check(subject: Subject<'_>) -> Judge<'_> {
    // To find the raised caps takes a pass over the whole game, which few games need.
    let (declared, highest) = (Caps::of(subject.game), OnceLock::new());
    Box::new(move |programs| {
        let is_suspect = |text: &&Text<'_>| {
            text.meaning.program.contains_node(&mut |node| {
                matches!(node, Node::Condition(test) if shortfall(test, &declared).is_some())
            })
        };
        let of_text = |text: &Text<'_>| {
            findings(subject, text, highest.get_or_init(|| Caps::highest(subject.game)))
        };
        programs.texts.iter().filter(is_suspect).flat_map(of_text).collect()
    })
}

/// A program does not say where its conditions are written, so each term is tried as one.
fn findings(subject: Subject<'_>, text: &Text<'_>, caps: &Caps<'_>) -> Vec<Diagnostic> {
    let of_term = |term: &Term| {
        let meaning =
            Meaning::new(subject.game, std::slice::from_ref(term), Purpose::Conditions, None);
        let mut whole = None;
        meaning.program.walk(&mut |node| {
            if let Node::Condition(test) = node {
                whole.get_or_insert(test);
            }
        });
        shortfall(whole?, caps)
    };
    let finding = |term: &Term| {
        let Shortfall { status, needed, cap } = of_term(term)?;
        let mut inner = Vec::new();
        term.collect(&mut inner);
        let name = subject.status_name(&status);
        let message =
            format!("this needs {needed} {name}, and {name} never goes above {}", cap.stacks);
        let help =
            format!("lower the number, or raise the cap at {}", subject.sources.place(cap.span));
        let finding = Diagnostic::new(DEAD_CONDITION.code(), term.span, message);
        // Of "A and B", only the half that is never true is reported.
        inner[1..]
            .iter()
            .all(|it| of_term(it).is_none())
            .then(|| finding.label("never true").help(help))
    };
    text.rules.terms().into_iter().filter_map(finding).collect()
}

fn shortfall(test: &Condition, caps: &Caps<'_>) -> Option<Shortfall> {
    let (stacks, needed) = match test {
        Condition::Compare { left, is, right } => match (left, is, right) {
            (stacks, Comparison::AtLeast | Comparison::Equal, Value::Number(line))
            | (Value::Number(line), Comparison::AtMost | Comparison::Equal, stacks) => {
                (stacks, *line)
            }
            (stacks, Comparison::Above, Value::Number(line))
            | (Value::Number(line), Comparison::Below, stacks) => (stacks, line.floor() + 1.0),
            _ => return None,
        },
        Condition::Is { filter: Filter::Test(test), .. } => return shortfall(test, caps),
        Condition::All(each) => return each.iter().find_map(|it| shortfall(it, caps)),
        Condition::Any(each) => {
            let each: Option<Vec<_>> = each.iter().map(|it| shortfall(it, caps)).collect();
            return each?.into_iter().next();
        }
        Condition::Is { .. }
        | Condition::Exists(_)
        | Condition::Did
        | Condition::Killed
        | Condition::YourTurn
        | Condition::Chance(_)
        | Condition::Not(_) => return None,
    };
    let Value::Stat { of, stat: Stat::Status(status) } = stacks else { return None };
    let cap = caps.get(status.as_str()).filter(|cap| cap.stacks < needed && is_one_unit(of))?;
    Some(Shortfall { status: status.to_string(), needed, cap })
}

/// The stacks of several units are added up, and so can pass the cap.
fn is_one_unit(selector: &Selector) -> bool {
    use Selector as S;
    match selector {
        S::Some { count, .. } => **count == Value::Number(1.0),
        S::Where { from, .. } => is_one_unit(from),
        S::You
        | S::This
        | S::Target
        | S::Ally
        | S::Each
        | S::Candidate
        | S::Subject
        | S::Actor
        | S::Pool(_) => true,
        _ => false,
    }
}
