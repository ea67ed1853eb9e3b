//! Works out a phrase's slots from its wordings, its defaults and its primitive.

use std::collections::BTreeSet;

use cardc_content::declare::{Kinds, Shape};
use cardc_syntax::diagnostic::{Code, Diagnostic, Span, wording};

use super::{Class, Conjunction, EFFECT, NUMBER, Primitive, Slot, Takes};

pub const PREVIOUS: &str = "previous";

/// Classes that a slot may name before any phrase is in them.
const STANDARD: [&str; 5] = [EFFECT, NUMBER, "target", "condition", "trigger"];

pub type Fallible<T> = Result<T, Box<Diagnostic>>;

pub fn refuse<T>(
    code: Code,
    span: Span,
    message: impl Into<String>,
    help: impl Into<String>,
) -> Fallible<T> {
    Err(Box::new(Diagnostic::new(code, span, message).help(help)))
}

/// Every class that a game has.
pub struct Classes<'a> {
    pub of_phrases: BTreeSet<String>,
    pub kinds: &'a Kinds,
}

impl Classes<'_> {
    pub fn get(&self, name: &str) -> Option<Class> {
        if name == PREVIOUS {
            return Some(Class::Phrases(EFFECT.into()));
        }
        if STANDARD.contains(&name) || self.of_phrases.contains(name) {
            return Some(Class::Phrases(name.into()));
        }
        let Some((kind, field)) = name.split_once('.') else {
            return self.kinds.contains_key(name).then(|| Class::Kind(name.into()));
        };
        self.words(kind, field).map(|_| Class::Choice { kind: kind.into(), field: field.into() })
    }

    /// The words of a choice field, or of a list of choices.
    pub fn words(&self, kind: &str, field: &str) -> Option<&[String]> {
        let mut shape = &self.kinds.get(kind)?.fields.get(field)?.shape;
        if let Shape::List(item) = shape {
            shape = &item.shape;
        }
        if let Shape::Choice(words) = shape { Some(words) } else { None }
    }

    fn names(&self) -> Vec<String> {
        let choices = self.kinds.values().flat_map(|kind| {
            let fields = kind.fields.keys().filter(|field| self.words(&kind.name, field).is_some());
            fields.map(|field| format!("{}.{field}", kind.name))
        });
        let simple = STANDARD
            .into_iter()
            .chain([PREVIOUS])
            .map(String::from)
            .chain(self.of_phrases.iter().cloned());
        simple.chain(self.kinds.keys().cloned()).chain(choices).collect()
    }

    pub fn closest(&self, name: &str) -> Option<String> {
        wording::closest(name, self.names().iter().map(String::as_str)).map(String::from)
    }

    pub fn require(&self, name: &str, span: Span) -> Fallible<Class> {
        if let Some(class) = self.get(name) {
            return Ok(class);
        }
        let help = match self.closest(name) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!(
                "name the class too, as in `{{{name}:number}}`, or put a phrase in this one with `is = \"{name}\"`"
            ),
        };
        refuse(Code::UnknownRef, span, format!("there is no class `{name}`"), help)
    }
}

/// A phrase's slots, in the order in which they are first met.
#[derive(Default)]
pub struct Slots(pub Vec<Slot>);

impl Slots {
    pub fn position(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|slot| slot.name == name)
    }

    /// Notes one use of a slot, and returns its index.
    pub fn add(
        &mut self,
        name: &str,
        class: Class,
        list: Option<Conjunction>,
        span: Span,
    ) -> Fallible<usize> {
        if name == "op" {
            return refuse(
                Code::Schema,
                span,
                "a slot cannot be called `op`",
                "the pack uses that key: choose another name",
            );
        }
        let Some(at) = self.position(name) else {
            self.0.push(Slot {
                name: name.into(),
                param: name.into(),
                class,
                list,
                optional: false,
            });
            return Ok(self.0.len() - 1);
        };
        if (&self.0[at].class, self.0[at].list) != (&class, list) {
            let message = format!("the slot `{name}` takes something else in another wording");
            return refuse(
                Code::Schema,
                span,
                message,
                format!("make it `{}` here too, or give it another name", self.0[at].class),
            );
        }
        Ok(at)
    }

    /// In a branch, `{previous}` is an arm: the second in "... instead", and the first in
    /// "Otherwise ...", which also takes the condition of the sentence before it.
    pub fn name_arms(&mut self) {
        let Some(previous) = self.position(PREVIOUS) else { return };
        if self.position("condition").is_some() {
            self.0[previous].param = "otherwise".into();
            return;
        }
        if let Some(effect) = self.position(EFFECT) {
            self.0[effect].param = "otherwise".into();
        }
        self.0[previous].param = EFFECT.into();
        let class = Class::Phrases("condition".into());
        self.0.insert(
            self.0.len(),
            Slot {
                name: "condition".into(),
                param: "condition".into(),
                class,
                list: None,
                optional: false,
            },
        );
    }

    /// Checks that the slots can fill the primitive's parameters.
    pub fn check_against(&self, means: Primitive, span: Span) -> Fallible<()> {
        for param in means.params() {
            let (name, takes) = (param.name, param.takes.name());
            let example =
                if name == takes { format!("{{{name}}}") } else { format!("{{{name}:{takes}}}") };
            let message = match self.0.iter().find(|slot| slot.param == name) {
                Some(slot) if !fits(&slot.class, param.takes) => {
                    format!(
                        "`{}` takes {} as its `{name}`, not {}",
                        means.name(),
                        wording::a(takes),
                        wording::a(&slot.class.to_string())
                    )
                }
                slot if param.required && slot.is_none_or(|slot| slot.optional) => {
                    format!("`{}` needs a slot called `{name}`", means.name())
                }
                _ => continue,
            };
            return refuse(
                Code::Schema,
                span,
                message,
                format!("put `{example}` in every wording, or give `{name}` in `defaults`"),
            );
        }
        Ok(())
    }
}

fn fits(class: &Class, takes: Takes) -> bool {
    match (takes, class) {
        (Takes::Status, Class::Kind(kind)) => kind == "status",
        (Takes::Entry, Class::Kind(_))
        | (Takes::Choice, Class::Choice { .. })
        | (Takes::Number, Class::Phrases(_)) => true,
        (
            Takes::Effect | Takes::Target | Takes::Condition | Takes::Trigger,
            Class::Phrases(name),
        ) => name != NUMBER,
        _ => false,
    }
}
