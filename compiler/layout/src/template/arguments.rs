//! Reads a call's arguments, given by place or by name, and reports what is wrong with them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use cardc_syntax::diagnostic::wording;
use minijinja::value::{Rest, ValueOrKwargs};
use minijinja::{Error, ErrorKind, Value};

use crate::color::Color;
use crate::layer::Rect;

/// Far beyond any card, and near enough for arithmetic to stay exact.
pub const FAR: f32 = 100_000.0;

const MAX_ROWS: usize = 64;

/// What a call is called and what it takes. The first `by_place` need no name.
pub struct Signature {
    pub call: &'static str,
    pub names: &'static [&'static str],
    pub by_place: usize,
}

pub struct Arguments {
    signature: &'static Signature,
    given: Vec<(&'static str, Value)>,
}

impl Signature {
    pub fn of_call(&'static self, values: Rest<ValueOrKwargs>) -> Result<Arguments, Error> {
        self.read(values.0.into_iter().map(ValueOrKwargs::into_value))
    }

    pub fn read(&'static self, values: impl Iterator<Item = Value>) -> Result<Arguments, Error> {
        let mut arguments = Arguments { signature: self, given: Vec::with_capacity(16) };
        for (place, value) in values.enumerate() {
            if value.is_kwargs() {
                for (key, value) in
                    value.as_object().and_then(|all| all.try_iter_pairs()).into_iter().flatten()
                {
                    let name = self.known(key.as_str().unwrap_or_default())?;
                    arguments.given.push((name, value));
                }
            } else if place < self.by_place {
                arguments.given.push((self.names[place], value));
            } else {
                let most = wording::count(self.by_place, "argument");
                return Err(invalid(format!("`{}` takes {most} before the named ones", self.call)));
            }
        }
        match arguments.given.iter().find(|(_, value)| value.is_undefined()) {
            Some((name, _)) => {
                let what = format!("what `{}` is given as its `{name}` is undefined", self.call);
                Err(Error::new(ErrorKind::UndefinedError, what))
            }
            None => Ok(arguments),
        }
    }

    fn known(&self, name: &str) -> Result<&'static str, Error> {
        self.names.iter().copied().find(|known| *known == name).ok_or_else(|| {
            let hint = wording::suggest(name, self.names.iter().copied(), "it takes");
            invalid(format!("`{}` takes no `{name}`; {hint}", self.call))
        })
    }
}

impl Arguments {
    /// An argument, unless it is absent or `none`.
    pub fn get(&self, name: &str) -> Option<&Value> {
        let given = self.given.iter().rfind(|(given, _)| *given == name);
        given.map(|(_, value)| value).filter(|value| !value.is_none())
    }

    pub fn flag(&self, name: &str) -> bool {
        self.get(name).is_some_and(Value::is_true)
    }

    pub fn string(&self, name: &str) -> Result<Option<Arc<str>>, Error> {
        self.parse(name, Value::to_str, || "a string".to_owned())
    }

    pub fn number(&self, name: &str, range: RangeInclusive<f32>) -> Result<Option<f32>, Error> {
        let read = |value: &Value| number(value).filter(|number| range.contains(number));
        self.parse(name, read, || format!("a number from {} to {}", range.start(), range.end()))
    }

    pub fn color(&self, name: &str) -> Result<Option<Color>, Error> {
        self.parse(
            name,
            |value| Color::parse(value.as_str()?),
            || "a colour such as \"#ffb020\"".to_owned(),
        )
    }

    pub fn point(&self, name: &str) -> Result<Option<[f32; 2]>, Error> {
        let share = |value: &Value, at| {
            number(&value.get_item_by_index(at).ok()?).filter(|n| (0.0..=1.0).contains(n))
        };
        let read = |value: &Value| Some([share(value, 0)?, share(value, 1)?]);
        self.parse(name, read, || "two numbers from 0 to 1, such as [0.5, 0.3]".to_owned())
    }

    /// One list of `N` numbers, or a list of such lists.
    pub fn rows<const N: usize>(&self, name: &str, expected: &str) -> Result<Vec<[f32; N]>, Error> {
        let row = |value: &Value| {
            let numbers = value.try_iter().ok()?.map(|it| number(&it).filter(|n| n.abs() <= FAR));
            numbers.take(N + 1).collect::<Option<Vec<_>>>()?.try_into().ok()
        };
        let read = |value: &Value| match row(value) {
            Some(only) => Some(vec![only]),
            None => value
                .try_iter()
                .ok()
                .filter(|_| value.len() <= Some(MAX_ROWS))?
                .map(|it| row(&it))
                .collect(),
        };
        Ok(self.parse(name, read, || expected.to_owned())?.unwrap_or_default())
    }

    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>, Error> {
        let read = |value: &Value| {
            choices
                .iter()
                .find(|(word, _)| Some(*word) == value.as_str())
                .map(|(_, choice)| *choice)
        };
        self.parse(name, read, || {
            wording::list(choices.iter().map(|(word, _)| format!("\"{word}\"")), "or")
        })
    }

    /// A number that the call cannot do without.
    pub fn length(&self, name: &str) -> Result<f32, Error> {
        let length = self.number(name, -FAR..=FAR)?;
        length.ok_or_else(|| invalid(format!("`{}` needs `{name}`", self.signature.call)))
    }

    /// `x`, `y`, `width` and `height`. A box that has been squeezed past nothing is empty.
    pub fn area(&self) -> Result<Rect, Error> {
        let (width, height) = (self.length("width")?.max(0.0), self.length("height")?.max(0.0));
        Ok(Rect { x: self.length("x")?, y: self.length("y")?, width, height })
    }

    fn parse<T>(
        &self,
        name: &str,
        read: impl Fn(&Value) -> Option<T>,
        expected: impl Fn() -> String,
    ) -> Result<Option<T>, Error> {
        let call = self.signature.call;
        let wrong =
            |value| invalid(format!("the `{name}` of `{call}` is {}, not {value:?}", expected()));
        self.get(name).map(|value| read(value).ok_or_else(|| wrong(value))).transpose()
    }
}

fn number(value: &Value) -> Option<f32> {
    value.is_number().then(|| f64::try_from(value.clone()).ok())?.map(|number| number as f32)
}

pub fn invalid(message: String) -> Error {
    Error::new(ErrorKind::InvalidOperation, message)
}
