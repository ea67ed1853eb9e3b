//! Filters that evaluate an expression for each item of a list: `members | total("hp")`.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use cardc_syntax::diagnostic::Span;
use minijinja::value::{Kwargs, Rest, ValueOrKwargs};
use minijinja::{Environment, Error, State, Value};

use super::shared_list::write_key;
use super::{Context, Expression, Stop, list_cache, listed, narrow, number};

/// Expressions could make up new sources without end.
const KEPT: usize = 1_000;
const COUNTED: &str = "_counted";
const OWN: [&str; 6] = ["where", "each", "total", "highest", "lowest", "mean"];

thread_local! {
    /// A rule runs its filters once for each entry, and compiling costs more than running.
    static COMPILED: RefCell<BTreeMap<String, Rc<Expression>>> = const { RefCell::new(BTreeMap::new()) };
}

pub fn add_to(environment: &mut Environment<'static>) {
    add(environment, "where", keep);
    add(environment, "each", |context, list, source| {
        for_each(context, list, source, Expression::evaluate).map(Value::from)
    });
    add(environment, "total", |context, list, source| fold(context, list, source, |a, b| a + b));
    add(environment, "highest", |context, list, source| fold(context, list, source, f64::max));
    add(environment, "lowest", |context, list, source| fold(context, list, source, f64::min));
    environment.add_filter("mean", mean);
    environment.add_function(COUNTED, counted);

    // minijinja's own filters of lists, each under a hidden name and with the cache in front.
    macro_rules! cached {
        ($($name:ident)*) => {$(
            environment.add_filter(concat!("_", stringify!($name)), minijinja::filters::$name);
            add_cached(environment, stringify!($name), concat!("_", stringify!($name)));
        )*};
    }
    cached!(list map max min reject rejectattr select selectattr sort sum unique);
}

type Filter = fn(&Arc<Context>, &Value, &str) -> Result<Value, Error>;

fn add(environment: &mut Environment<'static>, name: &'static str, filter: Filter) {
    environment.add_filter(name, move |state: &State<'_, '_>, list: &Value, source: &str| {
        let call = || Some(format!("{name}({source:?})"));
        list_cache::filtered(&Context::of_call(state)?, list, call, |context| {
            filter(context, list, source)
        })
    });
}

fn add_cached(environment: &mut Environment<'static>, name: &'static str, hidden: &'static str) {
    let filter = move |state: &mut State<'_, '_>, list: Value, arguments: Rest<ValueOrKwargs>| {
        let arguments: Vec<Value> = arguments.0.into_iter().map(Value::from).collect();
        let call = || {
            let mut key = format!("{name}(");
            for argument in &arguments {
                // Such as `map('where', ..)`, whose result may depend on any name.
                let is_own_filter =
                    name == "map" && argument.as_str().is_some_and(|it| OWN.contains(&it));
                (!is_own_filter).then(|| write_argument(&mut key, argument))??;
            }
            Some(key)
        };
        list_cache::filtered(&Context::of_call(state)?, &list, call, |context| {
            let narrowed =
                (name == "selectattr").then(|| narrow::for_selectattr(context, &list, &arguments));
            let list = narrowed.flatten().unwrap_or_else(|| list.clone());
            state.apply_filter(hidden, &[&[list][..], &arguments].concat())
        })
    };
    environment.add_filter(name, filter);
}

fn write_argument(key: &mut String, argument: &Value) -> Option<()> {
    if !argument.is_kwargs() {
        return write_key(key, argument);
    }
    argument.try_iter().ok()?.try_for_each(|name| {
        key.push_str(name.as_str()?);
        write_key(key, &argument.get_item(&name).ok()?)
    })
}

/// Each evaluation gets fuel of its own, so an inner one ends by reporting what it used.
fn counted(state: &State<'_, '_>, result: Value) -> Result<Value, Error> {
    let (scope, (used, _)) =
        (&Context::of_call(state)?.scope, state.fuel_levels().unwrap_or_default());
    scope.spend(used).map(|()| result).map_err(|stop| scope.halt(stop))
}

fn keep(context: &Arc<Context>, list: &Value, source: &str) -> Result<Value, Error> {
    compiled(source).map_err(|stop| context.scope.halt(stop))?;
    let narrowed = narrow::for_where(context, list, source);
    let items = Value::from(listed(narrowed.as_ref().unwrap_or(list))?);
    let verdicts = for_each(context, &items, source, Expression::evaluate)?;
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
    let call = || Some(format!("mean({source:?}, {weight:?})"));
    list_cache::filtered(&Context::of_call(state)?, list, call, |context| {
        let numbers = for_each(context, list, source, Expression::number)?;
        let weights = for_each(context, list, weight, Expression::number)?;
        let total: f64 = weights.iter().sum();
        let sum: f64 = numbers.iter().zip(&weights).map(|(n, weight)| n * weight).sum();
        Ok(number(if total == 0.0 { 0.0 } else { sum / total }))
    })
}

fn fold(
    context: &Arc<Context>,
    list: &Value,
    source: &str,
    join: fn(f64, f64) -> f64,
) -> Result<Value, Error> {
    let numbers = for_each(context, list, source, Expression::number)?;
    Ok(number(numbers.into_iter().reduce(join).unwrap_or_default()))
}

fn for_each<T>(
    context: &Arc<Context>,
    list: &Value,
    source: &str,
    run: fn(&Expression, &Context) -> Result<T, Stop>,
) -> Result<Vec<T>, Error> {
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
