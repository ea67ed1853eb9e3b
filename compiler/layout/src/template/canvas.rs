//! What the calls of one face work on.

use std::sync::{Arc, Mutex, PoisonError};

use cardc_model::Game;
use minijinja::value::{Enumerator, Object, ObjectRepr};
use minijinja::{Error, ErrorKind, State, Value};

use super::arguments::refusal;
use super::component::Components;
use super::{Data, Pairs};
use crate::fingerprint::{self, Fingerprint};
use crate::item::Item;
use crate::picture::Framing;
use crate::split;
use crate::text::{Fonts, Typesetter};

const MAX_CALLS: usize = 2000;

/// Its name among the values, which no template can spell.
const NAME: &str = "<canvas>";

/// What all of a game's faces are laid out with.
pub struct Supplies {
    pub game: Arc<Game>,
    pub fonts: Arc<Fonts>,
    pub components: Components,
}

/// What one file of a template has made.
#[derive(Debug)]
pub struct Rendering {
    pub file: String,
    /// A map of the values that it saw beside the canvas's own.
    pub given: Value,
    pub svg: String,
    /// What the markers in the SVG stand for.
    pub items: Vec<Item>,
}

/// It travels among the template's values.
pub struct Canvas {
    pub supplies: Arc<Supplies>,
    /// The look's text font, and its framing of art.
    pub font: Arc<str>,
    pub framing: Framing,
    /// The values that every file sees.
    shared: Pairs,
    /// Of all the above that differs between a game's faces.
    pub(super) setting: Fingerprint,
    work: Mutex<Work>,
}

struct Work {
    typesetter: Option<Box<Typesetter>>,
    tally: Tally,
}

/// What the calls of the file that is running have done.
#[derive(Default)]
pub(super) struct Tally {
    pub items: Vec<Item>,
    /// How many things they have placed, with those inside components.
    pub calls: usize,
    /// How many components the file is inside, and how deeply they nest inside it.
    pub depth: usize,
    pub height: usize,
}

/// All that a file sees.
#[derive(Debug)]
struct Scope {
    given: Value,
    canvas: Arc<Canvas>,
}

impl Canvas {
    pub fn new(
        supplies: &Arc<Supplies>,
        typesetter: Box<Typesetter>,
        (font, framing): (&str, Framing),
        shared: Pairs,
    ) -> Arc<Self> {
        let values: Vec<_> = shared.iter().map(|(_, value)| Data(value)).collect();
        Arc::new(Self {
            supplies: Arc::clone(supplies),
            setting: fingerprint::of((font, framing, values)),
            font: font.into(),
            framing,
            shared,
            work: Mutex::new(Work { typesetter: Some(typesetter), tally: Tally::default() }),
        })
    }

    pub fn of(state: &State) -> Result<Arc<Self>, Error> {
        let canvas = state.lookup(NAME).and_then(|canvas| canvas.downcast_object());
        canvas.ok_or_else(|| refusal("there is no card to draw on here".to_owned()))
    }

    /// The values of a file that is given the map `given`.
    pub fn scope(self: &Arc<Self>, given: &Value) -> Value {
        Value::from_object(Scope { given: given.clone(), canvas: Arc::clone(self) })
    }

    /// Ends the work, and hands over the typesetter and the items in the order called.
    pub fn finish(&self) -> (Option<Box<Typesetter>>, Vec<Item>) {
        self.with(|work| (work.typesetter.take(), std::mem::take(&mut work.tally.items)))
    }

    pub(super) fn with_typesetter<T>(&self, task: impl FnOnce(&mut Typesetter) -> T) -> T {
        let new = || Box::new(Typesetter::new(&self.supplies.fonts));
        self.with(|work| task(work.typesetter.get_or_insert_with(new)))
    }

    pub(super) fn with_tally<T>(&self, task: impl FnOnce(&mut Tally) -> T) -> T {
        self.with(|work| task(&mut work.tally))
    }

    /// Returns the marker that stands for the item in the SVG.
    pub(super) fn place(&self, item: Item) -> Result<Value, Error> {
        self.with_tally(|tally| {
            tally.calls += 1 + item.component().map_or(0, |component| component.calls);
            if tally.calls > MAX_CALLS {
                return Err(ErrorKind::OutOfFuel.into());
            }
            tally.items.push(item);
            Ok(Value::from_safe_string(split::marker(tally.items.len() - 1)))
        })
    }

    fn with<T>(&self, task: impl FnOnce(&mut Work) -> T) -> T {
        task(&mut self.work.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl std::fmt::Debug for Canvas {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("canvas")
    }
}

impl Object for Canvas {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }
}

impl Object for Scope {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.get_value_by_str(key.as_str()?)
    }

    fn get_value_by_str(self: &Arc<Self>, key: &str) -> Option<Value> {
        if key == NAME {
            return Some(Value::from_dyn_object(Arc::clone(&self.canvas)));
        }
        let shared = || self.canvas.shared.iter().find(|(name, _)| *name == key);
        let given = self.given.as_object().and_then(|given| given.get_value_by_str(key));
        given.or_else(|| shared().map(|(_, value)| value.clone()))
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        let shared = self.canvas.shared.iter().map(|(name, _)| Value::from(*name));
        Enumerator::Values(self.given.try_iter().into_iter().flatten().chain(shared).collect())
    }
}
