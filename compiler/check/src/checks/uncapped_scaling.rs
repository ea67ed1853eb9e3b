//! The check `uncapped-scaling`.

use cardc_model::Entry;
use cardc_program::{Action, Effect, Node, Operation, Stat, Value, Walk};
use cardc_syntax::diagnostic::{Diagnostic, wording};

use super::declaration::declare_check;
use super::{Judge, Subject};
use crate::analysis::bound::{Bound, Setting, Unlimited};
use crate::analysis::caps::Caps;
use crate::analysis::description::waiver;
use crate::analysis::plays;
use crate::analysis::programs::{Programs, Text};

declare_check! {
    /// A status that is multiplied, or applied in an amount that scales, with no stated limit.
    ///
    /// An amount that scales is reported only if the status has a cap, or if it scales with that same status,
    /// so that plays compound. The status's cap is no such limit: the card does not say it, and the cap check cannot bound the card.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [card.fester]
    /// cost = 2
    /// rules = "Double the enemy's Poison."
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [card.fester]
    /// cost = 2
    /// rules = "Double the enemy's Poison (max 8)."
    /// ```
    UNCAPPED_SCALING = "uncapped-scaling", Warn, OfEach(check);
}

/// Most plays state every number, and need no bound worked out here.
fn may_scale(text: &Text<'_>) -> bool {
    let is_plain = |value: &Value| matches!(value, Value::Number(_));
    text.meaning.program.contains_node(&mut |node| match node {
        Node::Action(Action::Change { stat: Stat::Status(_), operation, amount, .. }) => {
            *operation == Operation::Multiply || !is_plain(amount)
        }
        Node::Effect(Effect::Repeat { times, .. }) => !is_plain(times),
        _ => matches!(node, Node::Effect(Effect::While { .. } | Effect::ForEach { .. })),
    })
}

fn check(subject: Subject<'_>) -> Judge<'_> {
    let caps = Caps::of(subject.game);
    Box::new(move |programs| {
        if !programs.texts.iter().any(may_scale) {
            return Vec::new();
        }
        let (plays, setting) =
            (plays::of(programs), Setting::bare(subject.prices.statuses(), programs.entry));
        let is_waived = waiver(programs.entry, "uncapped-scaling").is_some();
        let matters = |it: &Unlimited| {
            is_waived
                || it.multiplies
                || caps.get(it.status.as_str()).is_some()
                || compounds(programs, it)
        };
        let unlimited = plays.iter().flat_map(|play| Bound::new(play, setting).unlimited);
        let unlimited: Vec<_> = unlimited.filter(matters).collect();
        let effects = unlimited.chunk_by(|a, b| a.span == b.span);
        effects.map(|of_effect| finding(&subject, programs.entry, of_effect)).collect()
    })
}

/// Whether the sentence reads the stacks of the status that it gives.
fn compounds(programs: &Programs<'_>, unlimited: &Unlimited) -> bool {
    let reads_it = &mut |node: Node<'_>| matches!(node, Node::Value(Value::Stat { stat: Stat::Status(id), .. }) if *id == unlimited.status);
    let mut sentences = programs.texts.iter().flat_map(Text::sentences);
    sentences.any(|(span, effect)| span.contains(unlimited.span) && effect.contains_node(reads_it))
}

fn finding(subject: &Subject<'_>, entry: &Entry, of_effect: &[Unlimited]) -> Diagnostic {
    let names = of_effect.iter().map(|unlimited| subject.status_name(unlimited.status.as_str()));
    let verb = if of_effect[0].multiplies { "multiplies" } else { "scales" };
    let message =
        format!("{} {verb} {} with no stated limit", entry.name(), wording::list(names, "and"));
    Diagnostic::new(UNCAPPED_SCALING.code(), of_effect[0].span, message).help(
        "state the most that it can come to, as in \"(max 8)\", \
         with a phrase that means `limit_amount` or `limit_total`",
    )
}
