//! The state that a template's calls share while one face is laid out.

use std::sync::{Arc, Mutex, PoisonError};

use cardc_model::Game;
use hypher::Lang;
use minijinja::value::{Enumerator, Object, ObjectRepr};
use minijinja::{Error, ErrorKind, State, Value};

use super::arguments::invalid;
use super::data::{Hashed, Pairs};
use super::output::{ComponentCache, Item};
use crate::fingerprint::{self, Fingerprint};
use crate::picture::Framing;
use crate::svg;
use crate::text::{Fonts, Typesetter};

const MAX_CALLS: usize = 2000;

/// Its name among the values, which no template can spell.
const NAME: &str = "<context>";

/// What the calls of all a game's faces share.
pub struct SharedContext {
    pub game: Arc<Game>,
    pub fonts: Arc<Fonts>,
    pub components: ComponentCache,
}

/// Calls find it among the template's values.
pub struct CallContext {
    pub shared: Arc<SharedContext>,
    /// The look's text font, and its framing of art.
    pub font: Arc<str>,
    pub framing: Framing,
    /// How text in that font is hyphenated.
    pub hyphens: Option<Lang>,
    /// The values that every file sees.
    globals: Pairs,
    /// Of all the above that differs between a game's faces.
    pub(super) settings_key: Fingerprint,
    work: Mutex<CallState>,
}

struct CallState {
    typesetter: Option<Box<Typesetter>>,
    placements: Placements,
}

/// What the calls of the file that is running have done.
#[derive(Default)]
pub(super) struct Placements {
    pub items: Vec<Item>,
    /// How many things they have placed, with those inside components.
    pub calls: usize,
    /// How many components the file is inside, and how deeply they nest inside it.
    pub depth: usize,
    pub height: usize,
}

/// All that a file sees.
#[derive(Debug)]
struct FileValues {
    given: Value,
    context: Arc<CallContext>,
}

impl CallContext {
    pub fn new(
        shared: &Arc<SharedContext>,
        typesetter: Box<Typesetter>,
        (font, framing, hyphens): (&str, Framing, Option<Lang>),
        globals: Pairs,
    ) -> Arc<Self> {
        let values: Vec<_> = globals.iter().map(|(_, value)| Hashed(value)).collect();
        Arc::new(Self {
            shared: Arc::clone(shared),
            settings_key: fingerprint::of((font, framing, hyphens, values)),
            font: font.into(),
            framing,
            hyphens,
            globals,
            work: Mutex::new(CallState {
                typesetter: Some(typesetter),
                placements: Placements::default(),
            }),
        })
    }

    pub fn of(state: &State) -> Result<Arc<Self>, Error> {
        let context = state.lookup(NAME).and_then(|context| context.downcast_object());
        context.ok_or_else(|| invalid("there is no card to draw on here".to_owned()))
    }

    /// The values of a file that is given the map `given`.
    pub fn scope(self: &Arc<Self>, given: &Value) -> Value {
        Value::from_object(FileValues { given: given.clone(), context: Arc::clone(self) })
    }

    /// Ends the work, and hands over the typesetter and the items in the order called.
    pub fn finish(&self) -> (Option<Box<Typesetter>>, Vec<Item>) {
        self.with(|work| (work.typesetter.take(), std::mem::take(&mut work.placements.items)))
    }

    pub(super) fn with_typesetter<T>(&self, task: impl FnOnce(&mut Typesetter) -> T) -> T {
        let new = || Box::new(Typesetter::new(&self.shared.fonts));
        self.with(|work| task(work.typesetter.get_or_insert_with(new)))
    }

    pub(super) fn with_placements<T>(&self, task: impl FnOnce(&mut Placements) -> T) -> T {
        self.with(|work| task(&mut work.placements))
    }

    /// Returns the marker that stands for the item in the SVG.
    pub(super) fn place(&self, item: Item) -> Result<Value, Error> {
        self.with_placements(|placements| {
            placements.calls += 1 + item.component().map_or(0, |component| component.calls);
            if placements.calls > MAX_CALLS {
                return Err(ErrorKind::OutOfFuel.into());
            }
            placements.items.push(item);
            Ok(Value::from_safe_string(svg::marker(placements.items.len() - 1)))
        })
    }

    fn with<T>(&self, task: impl FnOnce(&mut CallState) -> T) -> T {
        task(&mut self.work.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl std::fmt::Debug for CallContext {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("context")
    }
}

impl Object for CallContext {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }
}

impl Object for FileValues {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.get_value_by_str(key.as_str()?)
    }

    fn get_value_by_str(self: &Arc<Self>, key: &str) -> Option<Value> {
        if key == NAME {
            return Some(Value::from_dyn_object(Arc::clone(&self.context)));
        }
        let globals = || self.context.globals.iter().find(|(name, _)| *name == key);
        let given = self.given.as_object().and_then(|given| given.get_value_by_str(key));
        given.or_else(|| globals().map(|(_, value)| value.clone()))
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        let globals = self.context.globals.iter().map(|(name, _)| Value::from(*name));
        Enumerator::Values(self.given.try_iter().into_iter().flatten().chain(globals).collect())
    }
}
