//! Filters that evaluate an expression for each item of a list: `members | total("hp")`.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use cardc_syntax::diagnostic::Span;
use minijinja::value::Kwargs;
use minijinja::{Environment, Error, State, Value};

use super::{Context, Expression, Stop, listed, number};

/// Expressions could make up new sources without end.
const KEPT: usize = 1_000;
const COUNTED: &str = "_counted";

thread_local! {
    /// A rule runs its filters once for each entry, and compiling costs more than running.
    static COMPILED: RefCell<BTreeMap<String, Rc<Expression>>> = const { RefCell::new(BTreeMap::new()) };
}

pub fn add_to(environment: &mut Environment<'static>) {
    environment.add_filter("where", keep);
    environment.add_filter("each", |state: &State<'_, '_>, list: &Value, source: &str| {
        for_each(state, list, source, Expression::evaluate).map(Value::from)
    });
    for (name, fold) in [
        ("total", std::ops::Add::add as fn(f64, f64) -> f64),
        ("highest", f64::max),
        ("lowest", f64::min),
    ] {
        environment.add_filter(name, move |state: &State<'_, '_>, list: &Value, source: &str| {
            let numbers = for_each(state, list, source, Expression::number)?;
            Ok::<_, Error>(number(numbers.into_iter().reduce(fold).unwrap_or_default()))
        });
    }
    environment.add_filter("mean", mean);
    environment.add_function(COUNTED, counted);
}

/// Each evaluation gets fuel of its own, so an inner one ends by reporting what it used.
fn counted(state: &State<'_, '_>, result: Value) -> Result<Value, Error> {
    let (scope, (used, _)) =
        (&Context::of_call(state)?.scope, state.fuel_levels().unwrap_or_default());
    scope.spend(used).map(|()| result).map_err(|stop| scope.halt(stop))
}

fn keep(state: &State<'_, '_>, list: &Value, source: &str) -> Result<Value, Error> {
    let items = Value::from(listed(list)?);
    let verdicts = for_each(state, &items, source, Expression::evaluate)?;
    let kept = items
        .try_iter()?
        .zip(verdicts)
        .filter(|(_, verdict)| verdict.is_true())
        .map(|(item, _)| item);
    Ok(Value::from(kept.collect::<Vec<_>>()))
}

fn mean(
    state: &State<'_, '_>,
    list: &Value,
    source: &str,
    options: Kwargs,
) -> Result<Value, Error> {
    let weight = options.get::<Option<&str>>("weight")?.unwrap_or("1");
    options.assert_all_used()?;
    let (numbers, weights) = (
        for_each(state, list, source, Expression::number)?,
        for_each(state, list, weight, Expression::number)?,
    );
    let total: f64 = weights.iter().sum();
    let sum: f64 = numbers.iter().zip(&weights).map(|(n, weight)| n * weight).sum();
    Ok(number(if total == 0.0 { 0.0 } else { sum / total }))
}

fn for_each<T>(
    state: &State<'_, '_>,
    list: &Value,
    source: &str,
    run: fn(&Expression, &Context) -> Result<T, Stop>,
) -> Result<Vec<T>, Error> {
    let context = Context::of_call(state)?;
    let items = listed(list)?.into_iter();
    let results = compiled(source).and_then(|expression| {
        items.map(|item| run(&expression, &context.around(item)?)).collect()
    });
    results.map_err(|stop| context.scope.halt(stop))
}

fn compiled(source: &str) -> Result<Rc<Expression>, Stop> {
    if let Some(known) = COMPILED.with_borrow(|compiled| compiled.get(source).cloned()) {
        return Ok(known);
    }
    // With no span of its own, its faults are those of the expression that holds it.
    let compile = |source: &str| Expression::unchecked(source, Span::default());
    let expression =
        Rc::new(compile(source).and_then(|_| compile(&format!("{COUNTED}({source})")))?);
    COMPILED.with_borrow_mut(|compiled| {
        if compiled.len() < KEPT {
            compiled.insert(source.to_owned(), Rc::clone(&expression));
        }
    });
    Ok(expression)
}
