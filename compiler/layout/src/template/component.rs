//! The call `component`, which runs another file with no values of the entry's but those that it
//! is given. So the file runs once for all the faces that give it the same.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use foldhash::fast::RandomState;
use minijinja::value::{Enumerator, Object, Rest, ValueOrKwargs};
use minijinja::{Error, ErrorKind, State, Value};
use quick_cache::Weighter;
use quick_cache::sync::Cache;

use super::arguments::{FAR, Signature, refusal};
use super::canvas::{Canvas, Rendering, Tally};
use super::data::{Data, frozen};
use crate::fingerprint::{self, Fingerprint};
use crate::item::Item;
use crate::split::Outline;

/// With the engine's limit on recursion in each, this keeps within a worker thread's stack.
const MAX_DEPTH: usize = 3;

/// The detail of an error whose cause lies in a component.
pub(super) const FAILED: &str = "a component failed";

const KEPT_BYTES: u64 = 32 << 20;

const DRAW: Signature = Signature { call: "draw", names: &["x", "y"], by_place: 2 };

pub struct Component {
    pub rendering: Rendering,
    /// Of its SVG, once that has been read and found sound.
    pub outline: OnceLock<Outline>,
    /// Of all that it was made from.
    pub(super) key: Fingerprint,
    /// What it has `set`.
    variables: HashMap<String, Value, RandomState>,
    /// Its work counts wherever it is used, so that no limit depends on which face came first.
    steps: u64,
    pub(super) calls: usize,
    /// How deeply components nest in it, itself included.
    height: usize,
}

/// Those that have been made.
pub struct Components(Cache<Fingerprint, Arc<Component>, Size, RandomState>);

/// Roughly how many bytes a component holds. A template pays in steps for all that it makes.
#[derive(Clone)]
struct Size;

impl Weighter<Fingerprint, Arc<Component>> for Size {
    fn weight(&self, _: &Fingerprint, component: &Arc<Component>) -> u64 {
        1000 + component.rendering.svg.len() as u64 + 8 * component.steps
    }
}

impl Default for Components {
    fn default() -> Self {
        Self(Cache::with(1024, KEPT_BYTES, Size, RandomState::default(), Default::default()))
    }
}

pub fn component(state: &State, values: Rest<ValueOrKwargs>) -> Result<Value, Error> {
    let (canvas, (name, given)) = (Canvas::of(state)?, arguments(state, values.0)?);
    let pairs: Vec<_> = given.iter().map(|(name, value)| (name.as_str(), Data(value))).collect();
    let key = fingerprint::of((canvas.setting, state.name(), name.as_str(), pairs));
    let (known, depth) = (&canvas.supplies.components.0, canvas.with_tally(|tally| tally.depth));
    let component = match known.get(&key).filter(|known| depth + known.height <= MAX_DEPTH) {
        Some(known) => known,
        None if depth == MAX_DEPTH => {
            return Err(refusal(format!("components are nested more than {MAX_DEPTH} deep")));
        }
        None => {
            let name = name.as_str().unwrap_or_default();
            let made = Arc::new(Component::run(state, &canvas, name, given, key)?);
            known.insert(key, Arc::clone(&made));
            made
        }
    };
    state.consume_fuel(component.steps)?;
    canvas.with_tally(|tally| tally.height = tally.height.max(component.height));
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
        _ => return Err(refusal("`component` takes a file's name, then named values".to_owned())),
    };
    let pairs = named.as_ref().and_then(|named| named.as_object()?.try_iter_pairs());
    let given = pairs.into_iter().flatten().map(|(name, value)| match frozen(state, &value)? {
        copy if !copy.is_undefined() => Ok((name, copy)),
        _ if value.is_undefined() => {
            let what = format!("what `component` is given as its `{name}` is undefined");
            Err(Error::new(ErrorKind::UndefinedError, what))
        }
        _ => Err(refusal(format!("a component takes data, and `{name}` is a call or its result"))),
    });
    Ok((name, given.collect::<Result<_, _>>()?))
}

impl Component {
    fn run(
        caller: &State,
        canvas: &Arc<Canvas>,
        name: &str,
        given: Vec<(Value, Value)>,
        key: Fingerprint,
    ) -> Result<Self, Error> {
        let (template, given) = (caller.get_template(name)?, Value::from_pairs(given));
        let callers = canvas.with_tally(|tally| {
            std::mem::replace(tally, Tally { depth: tally.depth + 1, ..Tally::default() })
        });
        let ran = template.render_captured(canvas.scope(&given));
        let Tally { items, calls, height, .. } =
            canvas.with_tally(|tally| std::mem::replace(tally, callers));
        let ran =
            ran.map_err(|cause| Error::new(ErrorKind::BadInclude, FAILED).with_source(cause))?;

        let state = ran.state();
        let variables = state.exports().into_iter().map(|name| {
            Ok((name.to_owned(), frozen(state, &state.lookup(name).unwrap_or_default())?))
        });
        let variables = variables.collect::<Result<_, Error>>()?;
        let steps = state.fuel_levels().map_or(0, |(used, _)| used);
        canvas.with_typesetter(|typesetter| items.iter().for_each(|item| item.fit(typesetter)));
        let (file, svg) = (template.name().to_owned(), ran.into_output());
        let (rendering, outline) = (Rendering { file, given, svg, items }, OnceLock::new());
        Ok(Self { rendering, outline, key, variables, steps, calls, height: height + 1 })
    }
}

impl std::fmt::Debug for Component {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "the component `{}`", self.rendering.file)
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
            return Err(refusal(format!("a component has `draw`, and no `{method}`")));
        }
        let arguments = DRAW.read(values.iter().cloned())?;
        let [x, y] = ["x", "y"].map(|name| arguments.number(name, -FAR..=FAR));
        let at = [x?.unwrap_or(0.0), y?.unwrap_or(0.0)];
        state.consume_fuel(self.steps)?;
        Canvas::of(state)?.place(Item::Component(Arc::clone(self), at))
    }
}
