//! Sentences that lean on the one before: "Then ...", "Otherwise ..." and "... instead".

use crate::failure::Refusal;
use crate::tree::{Name, Shape, Tree};

/// Whether a sentence only makes sense as part of the one before.
pub fn leans_back(sentence: &Tree) -> bool {
    matches!(sentence.name(), "@then" | "@otherwise" | "@instead")
}

/// The effects of the two as one. Both may still have holes. `earlier` are the actions before them.
pub fn join(before: &Tree, sentence: &Tree, earlier: &[Tree]) -> Result<Tree, Refusal> {
    match sentence.name() {
        "@otherwise" => otherwise(before, sentence.argument().unwrap_or(sentence))
            .ok_or("\"otherwise\" needs a sentence with \"if\" just before it"),
        "@instead" => instead(before, sentence, earlier).ok_or(
            "say what this replaces, as in \"If ..., deal 8 damage. Otherwise, deal 4 damage.\"",
        ),
        _ => {
            let more = sentence.inside("@then").unwrap_or(sentence);
            Ok(continued(before, more)
                .unwrap_or_else(|| Tree::list([before.clone(), more.clone()])))
        }
    }
}

/// Adds to the innermost condition, trigger or delay that some effects end in, if they do.
pub fn continued(effects: &Tree, more: &Tree) -> Option<Tree> {
    in_last_body(effects, &|body| {
        continued(body, more).or_else(|| Some(Tree::list([body.clone(), more.clone()])))
    })
}

/// Changes the list of effects that the last of some effects governs.
fn in_last_body(effects: &Tree, change: &dyn Fn(&Tree) -> Option<Tree>) -> Option<Tree> {
    let (last, earlier) = effects.items().split_last()?;
    let path: &[Name] = match last.name() {
        "if" if last.get("otherwise").is_some() => &["otherwise"],
        "if" => &["then"],
        "later" => &["effects"],
        "rule" => &["kind", "effects"],
        "do" => &["", "rule", "kind", "effects"],
        _ => return None,
    };
    Some(Tree::list(earlier.iter().cloned().chain([at_path(last, path, change)?])))
}

/// An empty key is what a call holds.
fn at_path(tree: &Tree, path: &[Name], change: &dyn Fn(&Tree) -> Option<Tree>) -> Option<Tree> {
    match path {
        [] => change(tree),
        ["", rest @ ..] => Some(Tree::call(tree.name(), at_path(tree.argument()?, rest, change)?)),
        [key, rest @ ..] => Some(tree.with(key, at_path(tree.get(key)?, rest, change)?)),
    }
}

fn otherwise(effects: &Tree, arm: &Tree) -> Option<Tree> {
    let (last, earlier) = effects.items().split_last()?;
    if last.is("if") && last.get("otherwise").is_none() {
        let both = last.with("otherwise", Tree::list([arm.clone()]));
        return Some(Tree::list(earlier.iter().cloned().chain([both])));
    }
    in_last_body(effects, &|body| otherwise(body, arm))
}

/// What is replaced is the one effect with the same verb, or else the only effect.
fn instead(effects: &Tree, sentence: &Tree, earlier: &[Tree]) -> Option<Tree> {
    let (test, then) = (sentence.get("test")?, &sentence.get("then")?.close()?);
    let old = effects.items();
    let mut places = Vec::new();
    for wanted in then.items().iter().filter_map(verb) {
        places.extend((0..old.len()).filter(|&at| verb(&old[at]) == Some(wanted)));
    }
    let is_one_each = places.len() <= then.items().len();
    let replaced = match places[..] {
        [first, ..] if is_one_each && places.iter().copied().eq(first..first + places.len()) => {
            first..first + places.len()
        }
        // It may be meant for an earlier sentence, or for both arms of the last.
        [] if then
            .items()
            .iter()
            .filter_map(verb)
            .any(|it| earlier.iter().any(|done| verb_of(done) == it)) =>
        {
            return None;
        }
        [] if old.last()?.get("otherwise").is_some() => return None,
        [] if let Some(inside) =
            in_last_body(effects, &|body| instead(body, sentence, earlier)) =>
        {
            return Some(inside);
        }
        [] if old.len() == 1
            && verb(&old[0]).is_some_and(|it| it.0 != "grant")
            && !then.contains(|it| it.is("rule")) =>
        {
            0..1
        }
        _ => return None,
    };
    if old[replaced.clone()].iter().zip(then.items()).any(|(old, new)| leaves_out(old, new)) {
        return None;
    }
    let (mut then, mut otherwise) = (then.clone(), Tree::list(old[replaced.clone()].to_vec()));
    // The condition is asked first, and may speak of the objects, so they are picked before it.
    let named = action(&old[replaced.start])?.fields().iter().find_map(|(_, value)| {
        value.close().filter(|it| it.is("@the")).map(|closed| (value.clone(), closed))
    });
    let mut picked = None;
    if let Some((written, objects)) = named {
        let same = Tree::call("@same", objects.clone());
        let is_picked_once = old[replaced.start].is("do");
        let is_unsaid = |it: &Tree| {
            it.inside("@the").is_some_and(|parts| parts.items().iter().any(|it| it.is("unsaid")))
        };
        let named = if is_picked_once { &same } else { &objects };
        then = then.replace(&mut |node| is_unsaid(node).then(|| named.clone()));
        if is_picked_once {
            otherwise = otherwise.replace(&mut |node| (*node == written).then(|| same.clone()));
            picked = Some(Tree::call("@mention", objects));
        }
    }
    let arms = [("test", test.clone()), ("then", Tree::list([then])), ("otherwise", otherwise)];
    let (before, after) = (old[..replaced.start].iter(), old[replaced.end..].iter());
    Some(Tree::list(
        before.cloned().chain(picked).chain([Tree::node("if", arms)]).chain(after.cloned()),
    ))
}

/// Whether the old effect says how often, how long or where to, and the new one does not.
fn leaves_out(old: &Tree, new: &Tree) -> bool {
    let is_dropped = |key, usual| {
        let is_usual = |it| Some(action(it)?.get(key)?.close()?.is(usual));
        (is_usual(old), is_usual(new)) == (Some(false), Some(true))
    };
    let is_made = action(new).is_some_and(|it| it.is("create"));
    verb(old) == verb(new)
        && ((old.is("repeat") && !new.is("repeat"))
            || is_dropped("lasts", "fight")
            || (is_made && is_dropped("to", "discard")))
}

/// "Deal 6 damage. If ..., deal 3 more." is one hit, whose condition is asked first.
pub fn with_bonus(before: &Tree, sentence: &Tree) -> Option<Result<Tree, Refusal>> {
    let [sentence] = sentence.items() else { return None };
    let test =
        sentence.get("test").filter(|_| sentence.is("if") && sentence.get("otherwise").is_none());
    let [more] = test.and(sentence.get("then")).unwrap_or(sentence).items() else { return None };
    let hit = action(more).filter(|it| it.is("damage") && it.get("to").is_some_and(is_hole))?;
    let mut bonus = hit.get("amount").filter(|it| it.is("@earlier"))?.get("is")?.clone();
    if let Some(times) = more.get("times") {
        bonus = Tree::call("product", Tree::list([times.clone(), bonus]));
    }
    let asks_result = |it: &Tree| {
        matches!(it.name(), "@killed" | "@did" | "@earlier" | "@that_much" | "@that_many")
    };
    if test.is_some_and(|it| it.contains(asks_result)) || bonus.contains(asks_result) {
        return None;
    }
    let (last, earlier) = before.items().split_last()?;
    let first = action(last).filter(|it| it.is("damage"))?;
    if last.is("repeat") {
        return Some(Err("say whether this is added to each hit or is one more hit"));
    }
    let larger =
        first.with("amount", Tree::call("sum", Tree::list([first.get("amount")?.clone(), bonus])));
    let joined = match test {
        None => Tree::call("do", larger),
        Some(test) => {
            let then = Tree::call("do", larger.with("to", hit.get("to")?.clone()));
            instead(last, &Tree::record([("test", test.clone()), ("then", then)]), &[])?
        }
    };
    Some(Ok(Tree::list(earlier.iter().cloned().chain([joined]))))
}

fn is_hole(tree: &Tree) -> bool {
    matches!(tree.shape(), Shape::Hole(..))
}

/// "If you do, ... If you don't, ..." as one.
pub fn with_other_arm(before: &Tree, sentence: &Tree) -> Option<Result<Tree, Refusal>> {
    let ([second], first) = (sentence.items(), before.items().last()?) else { return None };
    let test = second.get("test").filter(|it| it.contains(|it| it.is("@did")))?;
    let Some(first_test) = first.get("test") else {
        return in_last_body(before, &|body| with_other_arm(body, sentence)?.ok()).map(Ok);
    };
    let is_opposite = *first_test == Tree::call("not", test.clone());
    let both =
        otherwise(before, second.get("then")?).filter(|_| !first.contains(|it| it.is("may")));
    is_opposite.then(|| both.ok_or("say which choice this is about"))
}

/// The one action of an effect, inside any repeat.
fn action(effect: &Tree) -> Option<&Tree> {
    match effect.inside("repeat").and_then(|it| it.get("effects")).map(Tree::items) {
        Some([only]) => action(only),
        _ => effect.inside("do"),
    }
}

fn verb(effect: &Tree) -> Option<(Name, Option<&Tree>)> {
    action(effect).map(verb_of)
}

fn verb_of(action: &Tree) -> (Name, Option<&Tree>) {
    (action.name(), action.get("stat"))
}
