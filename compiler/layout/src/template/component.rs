//! The call `component`, which runs another file with no values of the entry's but those that it
//! is given. So the file runs once for all the faces that give it the same.

use std::sync::{Arc, OnceLock};

use minijinja::value::{Enumerator, Object, Rest, ValueOrKwargs};
use minijinja::{Error, ErrorKind, State, Value};

use super::arguments::{FAR, Signature, invalid};
use super::context::{CallContext, Placements};
use super::data::{Hashed, immutable_copy};
use super::output::{Component, Item, Rendering};
use crate::fingerprint::{self, Fingerprint};

/// With the engine's limit on recursion in each, this keeps within a worker thread's stack.
const MAX_DEPTH: usize = 3;

/// The detail of an error whose cause lies in a component.
pub(super) const FAILED: &str = "a component failed";

const DRAW: Signature = Signature { call: "draw", names: &["x", "y"], by_place: 2 };

pub fn component(state: &State, values: Rest<ValueOrKwargs>) -> Result<Value, Error> {
    let (context, (name, given)) = (CallContext::of(state)?, arguments(state, values.0)?);
    let pairs: Vec<_> = given.iter().map(|(name, value)| (name.as_str(), Hashed(value))).collect();
    let key = fingerprint::of((context.settings_key, state.name(), name.as_str(), pairs));
    let (known, depth) =
        (&context.shared.components.0, context.with_placements(|placements| placements.depth));
    let component = match known.get(&key).filter(|known| depth + known.height <= MAX_DEPTH) {
        Some(known) => known,
        None if depth == MAX_DEPTH => {
            return Err(invalid(format!("components are nested more than {MAX_DEPTH} deep")));
        }
        None => {
            let name = name.as_str().unwrap_or_default();
            let made = Arc::new(Component::run(state, &context, name, given, key)?);
            known.insert(key, Arc::clone(&made));
            made
        }
    };
    state.consume_fuel(component.steps)?;
    context
        .with_placements(|placements| placements.height = placements.height.max(component.height));
    Ok(Value::from_dyn_object(component))
}

/// The file's name, and the named values.
fn arguments(
    state: &State,
    values: Vec<ValueOrKwargs>,
) -> Result<(Value, Vec<(Value, Value)>), Error> {
    let mut values = values.into_iter().map(ValueOrKwargs::into_value);
    let (name, named) = match (values.next(), values.next()) {
        (Some(name), named) if name.as_str().is_some() && named.iter().all(Value::is_kwargs) => {
            (name, named)
        }
        _ => return Err(invalid("`component` takes a file's name, then named values".to_owned())),
    };
    let pairs = named.as_ref().and_then(|named| named.as_object()?.try_iter_pairs());
    let given =
        pairs.into_iter().flatten().map(|(name, value)| match immutable_copy(state, &value)? {
            copy if !copy.is_undefined() => Ok((name, copy)),
            _ if value.is_undefined() => {
                let what = format!("what `component` is given as its `{name}` is undefined");
                Err(Error::new(ErrorKind::UndefinedError, what))
            }
            _ => Err(invalid(format!(
                "a component takes data, and `{name}` is a call or its result"
            ))),
        });
    Ok((name, given.collect::<Result<_, _>>()?))
}

impl Component {
    fn run(
        caller: &State,
        context: &Arc<CallContext>,
        name: &str,
        given: Vec<(Value, Value)>,
        key: Fingerprint,
    ) -> Result<Self, Error> {
        let (template, given) = (caller.get_template(name)?, Value::from_pairs(given));
        let callers = context.with_placements(|placements| {
            std::mem::replace(
                placements,
                Placements { depth: placements.depth + 1, ..Placements::default() },
            )
        });
        let ran = template.render_captured(context.scope(&given));
        let Placements { items, calls, height, .. } =
            context.with_placements(|placements| std::mem::replace(placements, callers));
        let ran =
            ran.map_err(|cause| Error::new(ErrorKind::BadInclude, FAILED).with_source(cause))?;

        let state = ran.state();
        let variables = state.exports().into_iter().map(|name| {
            Ok((name.to_owned(), immutable_copy(state, &state.lookup(name).unwrap_or_default())?))
        });
        let variables = variables.collect::<Result<_, Error>>()?;
        let steps = state.fuel_levels().map_or(0, |(used, _)| used);
        context.with_typesetter(|typesetter| items.iter().for_each(|item| item.fit(typesetter)));
        let (file, svg) = (template.name().to_owned(), ran.into_output());
        let (rendering, summary) = (Rendering { file, given, svg, items }, OnceLock::new());
        Ok(Self { rendering, summary, key, variables, steps, calls, height: height + 1 })
    }
}

impl Object for Component {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.get_value_by_str(key.as_str()?)
    }

    fn get_value_by_str(self: &Arc<Self>, key: &str) -> Option<Value> {
        self.variables.get(key).cloned()
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        let mut names: Vec<_> = self.variables.keys().map(Value::from).collect();
        names.sort();
        Enumerator::Values(names)
    }

    fn is_true(self: &Arc<Self>) -> bool {
        true
    }

    fn call_method(
        self: &Arc<Self>,
        state: &mut State,
        method: &str,
        values: &[Value],
    ) -> Result<Value, Error> {
        if method != DRAW.call {
            return Err(invalid(format!("a component has `draw`, and no `{method}`")));
        }
        let arguments = DRAW.read(values.iter().cloned())?;
        let [x, y] = ["x", "y"].map(|name| arguments.number(name, -FAR..=FAR));
        let at = [x?.unwrap_or(0.0), y?.unwrap_or(0.0)];
        state.consume_fuel(self.steps)?;
        CallContext::of(state)?.place(Item::Component(Arc::clone(self), at))
    }
}
