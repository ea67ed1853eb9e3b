//! Numbers that do not mean what their phrase takes them for: "X-1" is no range, and "you have 0
//! Block" does not mean "at least 0".

use cardc_syntax::diagnostic::Span;

use super::{Refusal, Reread, Words, children_mut};
use crate::token::Token;
use crate::{Primitive, Role, Term};

const NO_RANGE: Refusal =
    "a range is two plain numbers, the lower first; for a subtraction, add a phrase of your own";
const RANGE_IN_CONDITION: Refusal = "a condition cannot test for a range: use two conditions";
const ALWAYS_TRUE: Refusal = "write \"no\" for none at all, or add \"or more\"";

/// Words with which a condition says that its number is a lower limit.
const AT_LEAST: [&str; 5] = ["+", "more", "least", "higher", "greater"];

pub fn review(
    term: &mut Term,
    words: Words<'_>,
    reread: Reread<'_>,
    in_condition: bool,
) -> Result<(), Refusal> {
    let means = super::means(term);
    match means {
        Some(Primitive::Between) if in_condition => return Err(RANGE_IN_CONDITION),
        Some(Primitive::Between) => range(term, words)?,
        Some(Primitive::Has) => lower_limit(term, "amount", words, reread)?,
        Some(Primitive::AtLeast) => lower_limit(term, "right", words, reread)?,
        _ => {}
    }
    let in_condition = in_condition || means.is_some_and(|means| means.role() == Role::Condition);
    children_mut(term).into_iter().try_for_each(|child| review(child, words, reread, in_condition))
}

fn range(term: &Term, words: Words<'_>) -> Result<(), Refusal> {
    let end = |name| term.op()?.param(name)?.number();
    let is_range = match end("min").zip(end("max")) {
        Some((min, max)) => min <= max,
        None => !words.says(term, &["-"]),
    };
    if is_range { Ok(()) } else { Err(NO_RANGE) }
}

/// A bare number in "you have 3 Block" is taken as a lower limit, which 0 cannot be meant as.
fn lower_limit(
    term: &mut Term,
    param: &str,
    words: Words<'_>,
    reread: Reread<'_>,
) -> Result<(), Refusal> {
    let Some((op, limit)) = term.op().and_then(|op| Some((op, op.param(param)?))) else {
        return Ok(());
    };
    let (range, at) = (term.span.range(), limit.span.range());
    if at.is_empty() || !limit.number().is_some_and(|n| n <= 0.0) || words.says(term, &AT_LEAST) {
        return Ok(());
    }
    if at.len() > 1 {
        return Err(ALWAYS_TRUE);
    }
    let mut tokens = words.0[range.clone()].to_vec();
    let zero = &mut tokens[at.start - range.start];
    *zero = Token { text: "no".into(), number: None, range: zero.range.clone() };
    let class = op.phrase.classes.first().ok_or(ALWAYS_TRUE)?;
    let none = reread(&tokens, class).ok_or(ALWAYS_TRUE)?;
    *term = none.moved(&|span| Span::counting(range.clone()).slice(span.range()));
    Ok(())
}
