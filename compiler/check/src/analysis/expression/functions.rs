//! The functions that every expression can call.

use cardc_model::Entry;
use cardc_syntax::diagnostic::{Code, wording};
use minijinja::value::{Rest, ValueKind};
use minijinja::{Environment, Error, ErrorKind, State, Value};

use super::view::View;
use super::{Context, Stop, finite, list_cache, listed, number, subscripts};
use crate::analysis::odds::{self, Group};

pub fn add_to(environment: &mut Environment<'static>) {
    for (name, pick) in [("min", f64::min as fn(f64, f64) -> f64), ("max", f64::max)] {
        environment.add_function(name, move |state: &State<'_, '_>, values: Rest<Value>| {
            let [list] = &values[..] else { return fold(&values, pick) };
            let call = || Some(format!("{name}()"));
            list_cache::filtered(&Context::of_call(state)?, list, call, |_| fold(&values, pick))
        });
    }
    environment.add_function("floor", |n: Value| Ok::<_, Error>(number(plain(&n)?.floor())));
    environment.add_function("ceil", |n: Value| Ok::<_, Error>(number(plain(&n)?.ceil())));
    environment.add_function("sqrt", |n: Value| Ok::<_, Error>(number(plain(&n)?.sqrt())));
    environment.add_function("odds", odds);
    environment.add_function("worth", worth);
    environment.add_function("typical", typical);
    environment.add_function("entry", entry);
    environment.add_function("all", all);
    environment.add_function(subscripts::GUARD, index);
}

fn invalid(detail: String) -> Error {
    Error::new(ErrorKind::InvalidOperation, detail)
}

pub fn plain(value: &Value) -> Result<f64, Error> {
    finite(value).ok_or_else(|| invalid(format!("{value:?} is not a number")))
}

fn whole(value: &Value) -> Result<usize, Error> {
    let n = finite(value).filter(|n| n.fract() == 0.0 && *n >= 0.0);
    n.map(|n| n as usize)
        .ok_or_else(|| invalid(format!("{value:?} is not a whole number from 0 up")))
}

/// A list's items. Any other value is a list of itself.
fn items(value: &Value) -> Result<Vec<Value>, Error> {
    let is_list = matches!(value.kind(), ValueKind::Seq | ValueKind::Iterable);
    if is_list { listed(value) } else { Ok(vec![value.clone()]) }
}

fn fold(arguments: &[Value], pick: fn(f64, f64) -> f64) -> Result<Value, Error> {
    let mut picked = None;
    for argument in arguments {
        for item in items(argument)? {
            let n = plain(&item)?;
            picked = Some(picked.map_or(n, |picked| pick(picked, n)));
        }
    }
    picked.map(number).ok_or_else(|| invalid("there are no numbers to pick from".into()))
}

/// minijinja counts a negative index from the end, which no table of costs means.
fn index(key: Value) -> Result<Value, Error> {
    if key.is_number() { whole(&key).map(Value::from) } else { Ok(key) }
}

fn odds(size: &Value, hand: &Value, groups: Rest<Value>) -> Result<Value, Error> {
    let group =
        |group: &Value| match items(group)?.iter().map(whole).collect::<Result<Vec<_>, _>>()?[..] {
            [cards, at_least] => Ok(Group { cards, at_least, at_most: cards }),
            [cards, at_least, at_most] => Ok(Group { cards, at_least, at_most }),
            _ => Err(invalid(
                "each group of `odds` is [cards, at_least] or [cards, at_least, at_most]".into(),
            )),
        };
    let (size, groups) = (whole(size)?, groups.iter().map(group).collect::<Result<Vec<_>, _>>()?);
    if size > odds::DECK_SIZE {
        return Err(invalid(format!("`odds` takes a deck of up to {} cards", odds::DECK_SIZE)));
    }
    if groups.iter().fold(0, |sum: usize, group| sum.saturating_add(group.cards)) > size {
        return Err(invalid(format!(
            "the groups of `odds` hold more than the deck's {size} cards"
        )));
    }
    Ok(Value::from(odds::chance(size, whole(hand)?, &groups)))
}

fn find<'a>(context: &'a Context, kind: &str, id: &Value) -> Result<&'a Entry, Error> {
    let (game, id) = (&context.scope.pricer.game, id.to_string());
    let found = game.find(&id).or_else(|| game.entry(kind, &id));
    if let Some(entry) = found.filter(|it| !cardc_model::is_vocabulary(&it.kind)) {
        context.scope.pricer.consulted().insert(entry.key());
    }
    found.ok_or_else(|| {
        let (kind, id) = id.split_once('.').unwrap_or((kind, &id));
        let help = wording::suggest(
            id,
            game.all(kind).iter().map(|entry| entry.id.as_str()),
            "it can use",
        );
        context.scope.halt(Stop::fault(
            Code::UnknownRef,
            format!("there is no {kind} `{id}`"),
            help,
        ))
    })
}

fn worth(
    state: &State<'_, '_>,
    statuses: &Value,
    stacks: &Value,
    target: Option<Value>,
) -> Result<Value, Error> {
    let context = Context::of_call(state)?;
    let target = target.as_ref().map(plain).transpose()?;
    let mut sum = 0.0;
    for id in items(statuses)? {
        let game = &context.scope.pricer.game;
        let is_keyword = id.as_str().is_some_and(|id| {
            game.entry("status", id).is_none() && game.entry("keyword", id).is_some()
        });
        let entry = find(&context, if is_keyword { "keyword" } else { "status" }, &id)?;
        let worth = context.scope.pricer.worth(&context.scope, entry, plain(stacks)?, target);
        sum += worth.map_err(|stop| context.scope.halt(stop))?;
    }
    Ok(number(sum))
}

fn typical(state: &State<'_, '_>, statuses: &Value) -> Result<Value, Error> {
    let context = Context::of_call(state)?;
    let of_status =
        |id: &Value| Ok(find(&context, "status", id)?.number("typical").unwrap_or_default());
    let stacks = items(statuses)?.iter().map(of_status).collect::<Result<Vec<f64>, Error>>()?;
    Ok(number(stacks.iter().sum::<f64>() / stacks.len().max(1) as f64))
}

/// `entry("card.jab")` or `entry("card", id)`, where either may be a list.
fn entry(state: &State<'_, '_>, arguments: Rest<Value>) -> Result<Value, Error> {
    let context = Context::of_call(state)?;
    let (kind, ids) = match &arguments[..] {
        [ids] => ("entry", ids),
        [kind, ids] => (kind.as_str().unwrap_or_default(), ids),
        _ => return Err(invalid("write entry('card.jab') or entry('card', id)".into())),
    };
    let view = |id: &Value| Ok(View::of(&context.scope, find(&context, kind, id)?));
    match ids.kind() {
        ValueKind::None => Ok(ids.clone()),
        ValueKind::String => view(ids),
        _ => Ok(Value::from(listed(ids)?.iter().map(view).collect::<Result<Vec<_>, Error>>()?)),
    }
}

fn all(state: &State<'_, '_>, kind: &str) -> Result<Value, Error> {
    let context = Context::of_call(state)?;
    let (scope, game) = (&context.scope, &context.scope.pricer.game);
    if !game.kinds.contains_key(kind) {
        let help = wording::suggest(kind, game.kinds.keys().map(String::as_str), "it can use");
        return Err(scope.halt(Stop::fault(
            Code::UnknownRef,
            format!("there is no kind `{kind}`"),
            help,
        )));
    }
    scope.pricer.consulted().insert(kind.to_owned());
    let views = game.all(kind).iter().map(|entry| View::of(scope, entry));
    list_cache::remembered(&context, format!("all {kind:?}"), |_| {
        Ok(Value::from(views.collect::<Vec<_>>()))
    })
}
