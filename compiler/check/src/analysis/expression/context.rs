//! The names that an expression sees.

use std::sync::{Arc, Mutex, PoisonError};

use cardc_model::Entry;
use minijinja::value::Object;
use minijinja::{Error, ErrorKind, State, Value};

use super::view::{self, View};
use super::{FUNCTIONS, STEPS_TO_START, Scope, Stop, is_function};

/// The name under which functions and filters find the context that called them.
const ITSELF: &str = "<context>";

#[derive(Debug, Clone)]
pub struct Context {
    pub(in crate::analysis) scope: Arc<Scope>,
    locals: Vec<(String, Value)>,
    /// An entry, an effect or a table whose keys are names.
    subject: Option<Value>,
    outer: Option<Arc<Context>>,
    reads: Option<Arc<Mutex<Vec<Read>>>>,
}

/// A name that was looked up, and what was found.
type Read = (String, Option<Value>);

impl Context {
    pub(in crate::analysis) fn new(scope: &Arc<Scope>) -> Self {
        Self {
            scope: Arc::clone(scope),
            locals: Vec::new(),
            subject: None,
            outer: None,
            reads: None,
        }
    }

    pub(in crate::analysis) fn of(scope: &Arc<Scope>, subject: Value) -> Self {
        Self { subject: Some(subject), ..Self::new(scope) }
    }

    /// The context of one item of a list, inside this one.
    pub(super) fn around(self: &Arc<Self>, item: Value) -> Result<Self, Stop> {
        self.scope.spend(STEPS_TO_START)?;
        let inner = Self { outer: Some(Arc::clone(self)), ..Self::of(&self.scope, item.clone()) };
        Ok(inner.with("item", item))
    }

    /// The context that a function or filter was called in.
    pub(super) fn of_call(state: &State<'_, '_>) -> Result<Arc<Self>, Error> {
        state
            .lookup(ITSELF)
            .and_then(|value| value.downcast_object())
            .ok_or_else(|| ErrorKind::UndefinedError.into())
    }

    #[must_use]
    pub fn with(mut self, name: &str, value: Value) -> Self {
        self.locals.push((name.to_owned(), value));
        self
    }

    /// Adds `members` and `size`.
    #[must_use]
    pub fn with_members(self, members: &[&Entry]) -> Self {
        let views: Vec<Value> = members.iter().map(|entry| View::of(&self.scope, entry)).collect();
        self.with("size", Value::from(members.len())).with("members", Value::from(views))
    }

    pub(super) fn to_value(&self) -> Value {
        Value::from_object(self.clone())
    }

    /// A context with the same names, which notes those that are looked up in it.
    pub(super) fn recording(self: &Arc<Self>) -> Arc<Self> {
        let (outer, reads) = (Some(Arc::clone(self)), Some(Arc::default()));
        Arc::new(Self { outer, reads, ..Self::new(&self.scope) })
    }

    /// The names that have been looked up in a [`recording`](Self::recording) context, in order.
    pub(super) fn reads(&self) -> Vec<Read> {
        let reads =
            self.reads.as_ref().map(|reads| reads.lock().unwrap_or_else(PoisonError::into_inner));
        reads.map(|reads| reads.clone()).unwrap_or_default()
    }

    /// The value of a name that a `let` has set, if that is what the name means here.
    pub(super) fn local(&self, name: &str) -> Option<Value> {
        let mut contexts = std::iter::successors(Some(self), |context| context.outer.as_deref());
        let is_local = contexts.find_map(|context| match &context.subject {
            _ if context.locals.iter().any(|(local, _)| local == name) => Some(true),
            Some(subject) if view::has(subject, name) => Some(false),
            Some(_) | None => None,
        });
        is_local?.then(|| self.declared(name))?
    }

    /// The value of any name but `knob`, which is the same everywhere.
    pub(super) fn declared(&self, name: &str) -> Option<Value> {
        let local = self.locals.iter().rev().find(|(local, _)| local == name);
        let found = local
            .map(|(_, value)| value.clone())
            .or_else(|| view::attribute(self.subject.as_ref()?, name))
            .or_else(|| self.outer.as_ref()?.declared(name));
        if let Some(reads) = &self.reads {
            let mut reads = reads.lock().unwrap_or_else(PoisonError::into_inner);
            if reads.iter().all(|(read, _)| read != name) {
                reads.push((name.to_owned(), found.clone()));
            }
        }
        found
    }

    fn find(&self, name: &str) -> Option<Value> {
        self.declared(name).or_else(|| (name == "knob").then(|| self.scope.pricer.knobs.clone()))
    }

    fn names(&self) -> Vec<String> {
        let of_subject = self.subject.iter().flat_map(view::attributes);
        of_subject
            .chain(self.locals.iter().map(|(name, _)| name.clone()))
            .chain(self.outer.iter().flat_map(|outer| outer.names()))
            .collect()
    }
}

impl Object for Context {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let name = key.as_str()?;
        if name == ITSELF {
            return Some(Value::from_dyn_object(Arc::clone(self)));
        }
        let found = self.find(name);
        if found.is_none() && !is_function(name) {
            self.scope.halt(Stop::unknown_name(
                name,
                self.names().iter().map(String::as_str).chain(FUNCTIONS),
            ));
        }
        found
    }
}
