//! Finds what "instead" replaces: the earlier effect of the same sort, and nothing beside it.

use std::collections::BTreeSet;
use std::ops::Range;

use super::{Refusal, arms, is_target, is_written, means, slots};
use crate::{Form, Primitive, Term};

const UNCLEAR: Refusal =
    "it is unclear what \"instead\" replaces: write \"If ..., A. Otherwise, B.\"";
const OTHER_TARGET: Refusal = "it is unclear whom this affects: name the target again";

/// Where in `earlier` the effects are that `arm` replaces. The last sentence starts at `last`.
pub fn replaced(earlier: &[Term], last: usize, arm: &[Term]) -> Result<Range<usize>, Refusal> {
    let new = sorts(arm);
    // Earlier sentences are searched only for what the last one lacks, which is unknown of free text.
    let is_free = matches!(earlier[last].form, Form::Free(_));
    let lacking = if is_free { BTreeSet::new() } else { &new - &sorts(&earlier[last..]) };
    let is_alike = |&at: &usize| {
        let wanted = if at < last { &lacking } else { &new };
        !wanted.is_empty() && !sorts(&earlier[at..=at]).is_disjoint(wanted)
    };
    let found: Vec<usize> = (0..earlier.len()).filter(is_alike).collect();
    let range = match found[..] {
        [] if earlier[last..].iter().all(|effect| effect.span == earlier[last].span) => {
            last..earlier.len()
        }
        [] => return Err(UNCLEAR),
        [first, ..] => first..first + found.len(),
    };
    let old = &earlier[range.clone()];
    if !found.is_empty() {
        let is_whole_sentence = range == (last..earlier.len());
        // An effect that only the new arm has may be meant to replace one that is left standing.
        let is_clear = found.iter().copied().eq(range.clone())
            && sorts(old).is_subset(&new)
            && (is_whole_sentence || new.is_subset(&sorts(old)))
            && old.len() <= actions(arm).len();
        if !is_clear {
            return Err(UNCLEAR);
        }
    }
    // After "Whenever you attack, gain 2 Block", the new effect belongs inside the trigger.
    if old.iter().any(waits) && !arm.iter().any(waits) {
        return Err(UNCLEAR);
    }
    if drops_target(old, arm) { Err(OTHER_TARGET) } else { Ok(range) }
}

/// The effects, at any depth, that hold no others.
fn actions(effects: &[Term]) -> Vec<&Term> {
    let inside = |effect| {
        let arms = Term::op(effect).into_iter().flat_map(arms);
        let inner: Vec<&Term> = arms.flat_map(|arm| actions(arm.items())).collect();
        if inner.is_empty() { vec![effect] } else { inner }
    };
    effects.iter().flat_map(inside).collect()
}

fn sorts(effects: &[Term]) -> BTreeSet<String> {
    actions(effects).into_iter().map(sort).collect()
}

/// What an effect does, whatever its amounts: "apply poison". Damage to oneself is a sort apart.
fn sort(action: &Term) -> String {
    let Some(op) = action.op() else { return action.to_string() };
    let verb = op.means().map_or(op.phrase.id.as_str(), |means| means.name());
    let is_own_damage = op.means() == Some(Primitive::Damage)
        && target(action).and_then(means) == Some(Primitive::Owner);
    let named = slots(action).filter(|slot| !matches!(slot.form, Form::Op(_))).flat_map(Term::ids);
    [verb]
        .into_iter()
        .chain(named)
        .chain(is_own_damage.then_some("self"))
        .collect::<Vec<_>>()
        .join(" ")
}

fn target(action: &Term) -> Option<&Term> {
    slots(action).find(|slot| is_target(slot))
}

fn waits(effect: &Term) -> bool {
    effect
        .find_op(&|op| matches!(op.means(), Some(Primitive::Trigger | Primitive::Delay)))
        .is_some()
}

/// "Deal 4 damage to all enemies. If ..., deal 8 damage instead" leaves its target understood.
fn drops_target(old: &[Term], arm: &[Term]) -> bool {
    let old = actions(old);
    actions(arm).into_iter().any(|new| {
        let same_sort = old.iter().filter(|old| sort(old) == sort(new));
        let mut named = same_sort.filter_map(|old| target(old)).filter(|old| is_written(old));
        target(new).is_some_and(|new| {
            !is_written(new) && named.any(|old| old.to_string() != new.to_string())
        })
    })
}
