//! Sentences that lean on the one before: "Then ...", "Otherwise ..." and "... instead".

use crate::failure::Refusal;
use crate::tree::{Name, Tree};

/// Whether a sentence only makes sense as part of the one before.
pub fn leans_back(sentence: &Tree) -> bool {
    matches!(sentence.name(), "@then" | "@otherwise" | "@instead")
}

/// The effects of the two as one. Both may still have holes.
pub fn join(before: &Tree, sentence: &Tree) -> Result<Tree, Refusal> {
    match sentence.name() {
        "@otherwise" => otherwise(before, sentence.argument().unwrap_or(sentence))
            .ok_or("\"otherwise\" needs a sentence with \"if\" just before it"),
        "@instead" => instead(before, sentence).ok_or(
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
fn instead(effects: &Tree, sentence: &Tree) -> Option<Tree> {
    let (test, then) = (sentence.get("test")?, sentence.get("then")?);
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
        [] if old.len() == 1 && verb(&old[0]).is_some() => 0..1,
        [] => return in_last_body(effects, &|body| instead(body, sentence)),
        _ => return None,
    };
    let (mut then, mut otherwise) = (then.clone(), Tree::list(old[replaced.clone()].to_vec()));
    // The condition is asked first, and may speak of the objects, so they are picked before it.
    let named = action(&old[replaced.start])?.fields().iter().find_map(|(_, value)| {
        value.close().filter(|it| it.is("@the")).map(|closed| (value.clone(), closed))
    });
    let mut picked = None;
    if let Some((written, objects)) = named {
        let same = Tree::call("@same", objects.clone());
        let is_picked_once = old[replaced.start].is("do");
        then = then.fill("to", if is_picked_once { &same } else { &objects }).unwrap_or(then);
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

/// The one action of an effect, inside any repeat.
fn action(effect: &Tree) -> Option<&Tree> {
    match effect.inside("repeat").and_then(|it| it.get("effects")).map(Tree::items) {
        Some([only]) => action(only),
        _ => effect.inside("do"),
    }
}

fn verb(effect: &Tree) -> Option<(Name, Option<&Tree>)> {
    action(effect).map(|action| (action.name(), action.get("stat")))
}
