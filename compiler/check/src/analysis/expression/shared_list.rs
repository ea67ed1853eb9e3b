//! Lists that many evaluations share: `all('card')`, and what filters make of it.

use std::fmt::Write;
use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{Enumerator, Object, ObjectRepr, ValueKind};

use super::Scope;
use super::view::{Address, View};

/// A value that belongs to no evaluation, so that it can outlast one.
#[derive(Debug, Clone)]
pub enum Item {
    Plain(Value),
    Entry(Address),
}

/// One evaluation's view of a shared list. Making it takes no time for each item.
#[derive(Debug)]
pub struct SharedList {
    scope: Arc<Scope>,
    /// Says how the list was made, so two with the same id have the same items.
    pub id: String,
    pub items: Arc<[Item]>,
}

impl Item {
    pub fn of(value: &Value) -> Option<Self> {
        match value.downcast_object_ref::<View>() {
            Some(view) => Some(Self::Entry(view.address().clone())),
            None => is_plain(value).then(|| Self::Plain(value.clone())),
        }
    }

    pub fn in_scope(&self, scope: &Arc<Scope>) -> Value {
        match self {
            Self::Plain(value) => value.clone(),
            Self::Entry(address) => View::at(scope, address.clone()),
        }
    }
}

/// Whether it is data and nothing more. A table reports its errors to the scope that made it.
fn is_plain(value: &Value) -> bool {
    match value.kind() {
        ValueKind::None | ValueKind::Bool | ValueKind::Number | ValueKind::String => true,
        _ => value.downcast_object_ref::<Vec<Value>>().is_some_and(|all| all.iter().all(is_plain)),
    }
}

/// Adds to `key` text that no other value would, if the value has any such.
pub fn write_key(key: &mut String, value: &Value) -> Option<()> {
    match value.downcast_object_ref::<SharedList>() {
        Some(list) => write!(key, "<{}>", list.id).ok(),
        None => write!(key, "{:?}", Item::of(value)?).ok(),
    }
}

impl SharedList {
    pub fn value(scope: &Arc<Scope>, id: String, items: Arc<[Item]>) -> Value {
        Value::from_object(Self { scope: Arc::clone(scope), id, items })
    }
}

impl Object for SharedList {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        Some(self.items.get(key.as_usize()?)?.in_scope(&self.scope))
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Seq(self.items.len())
    }
}
