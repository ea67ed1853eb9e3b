//! Remembers what a formula gave for its inputs. A game says "Deal 6 damage" many times, and
//! evaluating costs far more than looking up.

use std::sync::Arc;

use foldhash::fast::RandomState;
use minijinja::Value as Jinja;
use quick_cache::UnitWeighter;
use quick_cache::sync::Cache;

use super::{Context, Expression, Scope, Stop, number};

const KEPT: u64 = 100_000;

/// What a formula sees under one name.
pub enum Input<'a> {
    None,
    Number(f64),
    Word(&'a str),
    List(Vec<Input<'a>>),
    /// A function that says whether a word is one of these.
    IsAmong(Vec<&'a str>),
}

#[derive(Debug)]
pub struct Memo(Cache<Vec<u8>, f64, UnitWeighter, RandomState>);

impl Default for Memo {
    fn default() -> Self {
        Self(Cache::with(4_096, KEPT, UnitWeighter, RandomState::default(), Default::default()))
    }
}

impl Memo {
    /// One formula is always given the same names, in the same order.
    pub fn number(
        &self,
        formula: &Expression,
        scope: &Arc<Scope>,
        inputs: &[(&str, Input<'_>)],
    ) -> Result<f64, Stop> {
        let mut key = Vec::with_capacity(64);
        key.extend(std::ptr::from_ref(formula).addr().to_le_bytes());
        key.push(u8::from(scope.needs_numbers));
        inputs.iter().for_each(|(_, input)| input.write(&mut key));
        if let Some(known) = self.0.get(&key) {
            return Ok(known);
        }
        let context = inputs
            .iter()
            .fold(Context::new(scope), |context, (name, input)| context.with(name, input.value()));
        formula.number(&context).inspect(|&result| self.0.insert(key, result))
    }
}

impl Input<'_> {
    fn write(&self, key: &mut Vec<u8>) {
        // No text holds the byte that ends each input.
        const END: u8 = 0xff;
        match self {
            Self::None => {}
            Self::Number(n) => {
                key.push(b'#');
                key.extend(n.to_le_bytes());
            }
            Self::Word(word) => {
                key.push(b'"');
                key.extend(word.as_bytes());
            }
            Self::List(items) => {
                key.extend([b'['].into_iter().chain(items.len().to_le_bytes()));
                items.iter().for_each(|item| item.write(key));
            }
            Self::IsAmong(words) => words.iter().for_each(|word| Self::Word(word).write(key)),
        }
        key.push(END);
    }

    fn value(&self) -> Jinja {
        match self {
            Self::None => Jinja::from(()),
            Self::Number(n) => number(*n),
            Self::Word(word) => Jinja::from(*word),
            Self::List(items) => Jinja::from(items.iter().map(Self::value).collect::<Vec<_>>()),
            Self::IsAmong(words) => {
                let words: Vec<String> = words.iter().map(|&word| word.to_owned()).collect();
                Jinja::from_function(move |word: String| words.contains(&word))
            }
        }
    }
}
