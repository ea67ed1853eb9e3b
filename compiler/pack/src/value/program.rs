//! What rules mean, in the language of effects that is the same for every game.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Value;
use crate::{Error, container};

/// A list of effects, done in order. Each node in it is a word, or a map with one key, which names
/// the node. The language can grow, so the nodes are plain values here; `cardc bindings --lang rust`
/// writes an enum for each sort of node.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Program(pub(crate) Vec<Value>);

impl Program {
    /// Its outermost effects.
    pub fn effects(&self) -> &[Value] {
        &self.0
    }

    /// Reads it as a type of your own, such as the bindings' `Vec<program::Effect>`.
    pub fn deserialize<T: DeserializeOwned>(&self) -> Result<T, Error> {
        container::convert(self)
    }
}
