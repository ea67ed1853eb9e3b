//! Lists that are not one effect for each item: "ignoring Armor and Block" is one hit, and
//! "A, B, or C" is three options.

use super::{Refusal, Words, arms, arms_mut, is_written, means, rewrite_clauses, slots};
use crate::{EFFECT, Form, Op, Primitive, Term};

const WOULD_REPEAT: Refusal = "this list would make the effect happen once for each item: name one, or add a phrase with a list slot";
const UNCLEAR_OPTIONS: Refusal =
    "it is unclear where each option ends: put semicolons between them";

/// Words after which a list limits one effect, and does not name what several effects act on.
const QUALIFIERS: [&str; 10] = [
    "ignoring",
    "ignores",
    "bypassing",
    "bypasses",
    "piercing",
    "through",
    "except",
    "unless",
    "without",
    "if",
];

/// Reviews a list of effects, or one effect.
pub fn review(effects: &mut Term, words: Words<'_>) -> Result<(), Refusal> {
    let start = effects.span.range().start;
    rewrite_clauses(effects, |mut clause| {
        if clause.len() > 1 {
            clause = spread(clause, words)?;
        }
        for effect in &mut clause {
            if is_choice(effect, words) {
                let at = effect.span.range().start;
                options(effect, at > start && words.at(at - 1) == ",", words)?;
            }
            arms_mut(effect).into_iter().try_for_each(|arm| review(arm, words))?;
        }
        Ok(clause)
    })
}

/// `clause` has one effect for each item of a list.
fn spread(clause: Vec<Term>, words: Words<'_>) -> Result<Vec<Term>, Refusal> {
    let amounts = |term| slots(term).filter(|slot| is_written(slot) && slot.number().is_some());
    let shares_amount = amounts(&clause[0]).map(|n| n.span).eq(amounts(&clause[1]).map(|n| n.span));
    let has_amount = amounts(&clause[0]).next().is_some();
    let holds_effect = clause[0].op().is_some_and(|op| arms(op).next().is_some());
    match means(&clause[0]) {
        Some(Primitive::Pierce) if !has_amount => Ok(clause
            .into_iter()
            .reduce(|inner, outer| with(outer, EFFECT, vec![inner]))
            .into_iter()
            .collect()),
        Some(Primitive::Absorb) => Err(WOULD_REPEAT),
        Some(Primitive::Damage | Primitive::LoseHp) if shares_amount => Err(WOULD_REPEAT),
        _ if holds_effect || is_qualified(&clause, words) => Err(WOULD_REPEAT),
        _ => Ok(clause),
    }
}

/// Whether a word such as "ignoring" stands before the list.
fn is_qualified(clause: &[Term], words: Words<'_>) -> bool {
    let differing = slots(&clause[0]).zip(slots(&clause[1])).filter(|(a, b)| a.span != b.span);
    let list = differing.map(|(first, _)| first.span.range().start).min().unwrap_or(0);
    words.within(clause[0].span.range().start..list).any(|word| QUALIFIERS.contains(&word))
}

fn is_choice(term: &Term, words: Words<'_>) -> bool {
    term.op().is_some_and(|op| match op.means() {
        Some(means) => means == Primitive::Choose,
        None => arms(op).count() == 2 && words.says(term, &["or"]),
    })
}

/// The chart takes all that comes before the "or" as one option. This splits it at its commas.
fn options(choice: &mut Term, follows_comma: bool, words: Words<'_>) -> Result<(), Refusal> {
    let (start, is_known) = (choice.span.range().start, means(choice).is_some());
    let [first, last] = &arms_mut(choice)[..] else { return Ok(()) };
    let (first, last) = (Term::clone(first), Term::clone(last));
    // In "Either A or B, then C", the last effect may follow both options.
    let runs_on = gaps(&last, words).any(|gap| {
        matches!(gap[..], [",", "then"] | ["," | ";"] | [";", _] | [",", "and", "then"])
    });
    if runs_on || (follows_comma && first.span.range().start == start) {
        return Err(UNCLEAR_OPTIONS);
    }
    let mark = if gaps(&first, words).any(|gap| gap == [";"]) { ";" } else { "," };
    let mut options = vec![Vec::new()];
    for (at, effect) in first.items().iter().enumerate() {
        if ends_in_list(effect, mark, words) {
            return Err(UNCLEAR_OPTIONS);
        }
        if at > 0 && gap(&first.items()[at - 1], effect, words) == [mark] {
            options.push(Vec::new());
        }
        options.last_mut().into_iter().for_each(|option| option.push(effect.clone()));
    }
    if options.len() == 1 {
        return Ok(());
    }
    // "A, B and C, or D" may be two options or three.
    let ends_in_join =
        options.last().is_some_and(|option| option.iter().any(|it| it.span != option[0].span));
    let is_swapped =
        choice.op().and_then(|op| op.param(EFFECT)).is_none_or(|arm| arm.span != first.span);
    if !is_known || is_swapped || (mark == "," && ends_in_join) {
        return Err(UNCLEAR_OPTIONS);
    }
    let span = choice.span;
    let nest = |rest: Vec<Term>, option: Vec<Term>| {
        let span = option[0].span.to(last.span);
        vec![Term { span, ..with(with(choice.clone(), EFFECT, option), "otherwise", rest) }]
    };
    *choice = options.into_iter().rev().fold(last.items().to_vec(), nest).remove(0);
    choice.span = span;
    Ok(())
}

/// Whether an option holds a list of its own with this mark, which may have swallowed the next
/// option: "if you have Block, A, B" or "gain 1 Strength, 2 Block".
fn ends_in_list(effect: &Term, mark: &str, words: Words<'_>) -> bool {
    let Some(op) = effect.op() else { return false };
    let holds_list = |arm: &Term| {
        gaps(arm, words).any(|gap| gap == [mark])
            || arm.items().iter().any(|inner| ends_in_list(inner, mark, words))
    };
    let mut named =
        slots(effect).filter(|slot| matches!(slot.form, Form::Entry { .. }) && is_written(slot));
    let is_followed_by_mark = |name: &Term| {
        let after = name.span.range().end;
        after < effect.span.range().end && words.at(after) == mark && !words.says(effect, &["and"])
    };
    arms(op).any(holds_list) || (arms(op).next().is_none() && named.any(is_followed_by_mark))
}

/// The words between each two neighbours of a list of effects.
fn gaps<'a>(effects: &Term, words: Words<'a>) -> impl Iterator<Item = Vec<&'a str>> {
    effects.items().windows(2).map(move |pair| gap(&pair[0], &pair[1], words))
}

fn gap<'a>(left: &Term, right: &Term, words: Words<'a>) -> Vec<&'a str> {
    words.within(left.span.range().end..right.span.range().start).collect()
}

/// The op with other effects for one of its primitive's parameters.
fn with(mut term: Term, param: &str, effects: Vec<Term>) -> Term {
    if let Form::Op(Op { phrase, slots }) = &mut term.form
        && let Some(at) = phrase.slots.iter().position(|slot| slot.param == param)
    {
        let span = effects.iter().map(|effect| effect.span).reduce(|a, b| a.to(b));
        slots[at] = Some(Term { span: span.unwrap_or(term.span), form: Form::List(effects) });
    }
    term
}
