//! Finds the items of a shared list that could pass a test of equality, without trying each.
//! `where('name == mine')` asks a different question for every card, so no result is used twice.

use minijinja::Value;
use minijinja::machinery::ast::{BinOpKind, Expr};
use minijinja::machinery::parse_expr;

use super::shared_list::SharedList;
use super::{Context, list_cache, view};

/// The items for which `source` could be true, if it needs a name of the item to equal one from
/// outside it.
pub fn for_where(context: &Context, list: &Value, source: &str) -> Option<Value> {
    let shared = list.downcast_object_ref::<SharedList>()?;
    let mut pairs = Vec::new();
    equalities(&parse_expr(source).ok()?, &mut pairs);
    let items_have = |name: &str| {
        let has =
            |item: &Value| Some(Value::from(u8::from(name == "item" || view::has(item, name))));
        let index = list_cache::index(&context.scope, shared, &format!("has {name}"), has);
        index.is_none_or(|index| index.contains_key(&Value::from(1)))
    };
    pairs.into_iter().find_map(|(inner, outer)| {
        let wanted = (!items_have(outer)).then(|| context.local(outer))??;
        with_value(context, shared, inner, &wanted)
    })
}

/// The same for `selectattr(name, 'eq', value)`.
pub fn for_selectattr(context: &Context, list: &Value, arguments: &[Value]) -> Option<Value> {
    let [name, test, wanted] = arguments else { return None };
    ["eq", "equalto", "=="].contains(&test.as_str()?).then_some(())?;
    with_value(context, list.downcast_object_ref()?, name.as_str()?, wanted)
}

fn with_value(context: &Context, list: &SharedList, name: &str, wanted: &Value) -> Option<Value> {
    let scope = &context.scope;
    let index = list_cache::index(scope, list, name, |item| view::attribute(item, name))?;
    let positions = list_cache::is_indexable(wanted).then(|| index.get(wanted))?;
    Some(
        positions
            .into_iter()
            .flatten()
            .map(|&at| list.items[at].in_scope(scope))
            .collect::<Vec<_>>()
            .into(),
    )
}

/// Each pair of names, both ways round, that must be equal for the expression to be true.
fn equalities<'a>(expression: &Expr<'a>, pairs: &mut Vec<(&'a str, &'a str)>) {
    let Expr::BinOp(both) = expression else { return };
    match (&both.op, &both.left, &both.right) {
        (BinOpKind::ScAnd, left, right) => {
            equalities(left, pairs);
            equalities(right, pairs);
        }
        (BinOpKind::Eq, Expr::Var(a), Expr::Var(b)) => pairs.extend([(a.id, b.id), (b.id, a.id)]),
        _ => {}
    }
}
