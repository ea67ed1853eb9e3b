//! Remembers what filters made of shared lists. A rule for each card that goes through
//! `all('card')` would otherwise take time that grows with the square of their number.
//!
//! A filter's expression may read names from outside the item, which differ from card to card. So
//! a result is filed under the names that were read, in order, and the values that they had: the
//! same values lead to the same next name, and at last to the same result.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use foldhash::fast::RandomState;
use minijinja::value::ValueKind;
use minijinja::{Error, Value};
use quick_cache::Weighter;
use quick_cache::sync::Cache;

use super::shared_list::{Item, SharedList, write_key};
use super::{Context, Scope, Stop};

/// About how many items it holds. There is room for a hundred lists of the largest game's entries.
const KEPT: u64 = 20_000_000;

#[derive(Debug)]
pub struct ListCache(Cache<String, Node, Items, RandomState>);

#[derive(Debug, Clone)]
enum Node {
    /// The result depends on the value of this name.
    Reads(String),
    /// The result, and the steps that it took, which count each time it is used.
    Done(Outcome, u64),
    Index(Option<Arc<Index>>),
}

#[derive(Debug, Clone)]
enum Outcome {
    One(Item),
    List(Arc<[Item]>),
    Unpriced(String),
}

/// The positions of a list's items, by a value that each has.
pub type Index = BTreeMap<Value, Vec<usize>>;

#[derive(Debug, Clone)]
struct Items;

impl Weighter<String, Node> for Items {
    fn weight(&self, key: &String, node: &Node) -> u64 {
        let items = match node {
            Node::Done(Outcome::List(items), _) => items.len(),
            Node::Index(Some(index)) => index.len(),
            Node::Reads(_) | Node::Done(..) | Node::Index(None) => 0,
        };
        (4 + key.len() / 32 + items) as u64
    }
}

impl Default for ListCache {
    fn default() -> Self {
        Self(Cache::with(256, KEPT, Items, RandomState::default(), Default::default()))
    }
}

/// `work`'s result, for `call` on `list`. It must look up names only in the context it is given.
pub fn filtered(
    context: &Arc<Context>,
    list: &Value,
    call: impl FnOnce() -> Option<String>,
    work: impl FnOnce(&Arc<Context>) -> Result<Value, Error>,
) -> Result<Value, Error> {
    let shared = list.downcast_object_ref::<SharedList>();
    match shared.and_then(|list| Some(format!("{}|{}", list.id, call()?))) {
        Some(key) => remembered(context, key, work),
        None => work(context),
    }
}

/// `work`'s result, as a shared list if it is a list. `key` says what the work is.
pub fn remembered(
    context: &Arc<Context>,
    key: String,
    work: impl FnOnce(&Arc<Context>) -> Result<Value, Error>,
) -> Result<Value, Error> {
    let (scope, cache) = (&context.scope, &context.scope.pricer.lists.0);
    if scope.stop().is_some() {
        return work(context);
    }
    let first = in_scope(scope, key);
    let mut key = first.clone();
    while let Some(node) = cache.get(&key) {
        match node {
            Node::Reads(name) if add_read(&mut key, context.declared(&name).as_ref()).is_some() => {
            }
            Node::Done(outcome, steps) => {
                scope
                    .spend(steps)
                    .and_then(|()| scope.spend(0))
                    .map_err(|stop| scope.halt(stop))?;
                return outcome.into_value(scope, key);
            }
            Node::Reads(_) | Node::Index(_) => break,
        }
    }

    let (recording, before) = (context.recording(), scope.steps.load(Ordering::Relaxed));
    let result = work(&recording);
    let steps = scope.steps.load(Ordering::Relaxed) - before;
    let outcome = match (scope.stop(), &result) {
        (None, Ok(value)) => Outcome::of(value),
        (Some(Stop::Unpriced(reason)), _) => Some(Outcome::Unpriced(reason)),
        (Some(Stop::Fault(_)), _) | (None, Err(_)) => None,
    };
    let Some(outcome) = outcome else { return result };
    let mut key = first;
    for (name, value) in recording.reads() {
        cache.insert(key.clone(), Node::Reads(name));
        if add_read(&mut key, value.as_ref()).is_none() {
            return result;
        }
    }
    cache.insert(key.clone(), Node::Done(outcome.clone(), steps));
    outcome.into_value(scope, key)
}

/// The list's items by the value that `of` gives for each, unless one is no word or number.
pub fn index(
    scope: &Arc<Scope>,
    list: &SharedList,
    name: &str,
    of: impl Fn(&Value) -> Option<Value>,
) -> Option<Arc<Index>> {
    let (cache, key) = (&scope.pricer.lists.0, in_scope(scope, format!("{}#{name}", list.id)));
    if let Some(Node::Index(known)) = cache.get(&key) {
        return known;
    }
    // A scope of its own, so that an item with no such value stops nothing but the index.
    let (own, mut index) = (Scope::new(&scope.pricer, scope.needs_numbers), Index::new());
    let added = list.items.iter().enumerate().try_for_each(|(at, item)| {
        let value = of(&item.in_scope(&own)).filter(is_indexable)?;
        index.entry(value).or_default().push(at);
        Some(())
    });
    let index = added.filter(|()| own.stop().is_none()).map(|()| Arc::new(index));
    cache.insert(key, Node::Index(index.clone()));
    index
}

/// Whether it equals just those values that sort with it.
pub fn is_indexable(value: &Value) -> bool {
    matches!(value.kind(), ValueKind::None | ValueKind::Number | ValueKind::String)
}

/// What is an error depends on the scope, so results do too.
fn in_scope(scope: &Scope, key: String) -> String {
    format!("{key}@{}{}", scope.depth, if scope.needs_numbers { "n" } else { "" })
}

fn add_read(key: &mut String, value: Option<&Value>) -> Option<()> {
    key.push(';');
    value.map_or(Some(()), |value| write_key(key, value))
}

impl Outcome {
    fn of(value: &Value) -> Option<Self> {
        if value.kind() != ValueKind::Seq {
            return Item::of(value).map(Self::One);
        }
        value.try_iter().ok()?.map(|item| Item::of(&item)).collect::<Option<_>>().map(Self::List)
    }

    fn into_value(self, scope: &Arc<Scope>, id: String) -> Result<Value, Error> {
        match self {
            Self::One(item) => Ok(item.in_scope(scope)),
            Self::List(items) => Ok(SharedList::value(scope, id, items)),
            Self::Unpriced(reason) => Err(scope.halt(Stop::Unpriced(reason))),
        }
    }
}
