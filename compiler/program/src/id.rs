//! The ids by which a program names what its game declares.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A name. It is written, compared and hashed as its text alone.
#[derive(Clone)]
pub struct Id {
    name: Arc<str>,
    index: u32,
}

impl Id {
    pub fn as_str(&self) -> &str {
        &self.name
    }

    /// What [`Id::link`] stored, or `u32::MAX`.
    #[inline]
    pub fn index(&self) -> usize {
        self.index as usize
    }

    /// Stores the name's place in a table, so that a fight looks up no text.
    pub fn link(&mut self, index: usize) {
        self.index = u32::try_from(index).unwrap_or(u32::MAX);
    }
}

impl From<&str> for Id {
    fn from(name: &str) -> Self {
        Self { name: name.into(), index: u32::MAX }
    }
}

impl PartialEq for Id {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Id {}

impl PartialOrd for Id {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Id {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.name.cmp(&other.name)
    }
}

impl Hash for Id {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.name, f)
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.name)
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(String::deserialize(deserializer)?.as_str().into())
    }
}

impl JsonSchema for Id {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Id".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        String::json_schema(generator)
    }
}

macro_rules! ids {
    ($($(#[$doc:meta])* $kind:ident $name:ident,)*) => {
        /// What an id names.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum IdKind {
            $($kind,)*
        }

        $(
            $(#[$doc])*
            #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
            #[derive(Serialize, Deserialize, JsonSchema)]
            #[serde(transparent)]
            pub struct $name(pub Id);

            impl From<&str> for $name {
                fn from(name: &str) -> Self {
                    Self(name.into())
                }
            }

            impl From<String> for $name {
                fn from(name: String) -> Self {
                    name.as_str().into()
                }
            }

            impl Deref for $name {
                type Target = Id;

                fn deref(&self) -> &Id {
                    &self.0
                }
            }

            impl fmt::Display for $name {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    f.write_str(self.as_str())
                }
            }
        )*
    };
}

ids! {
    /// An entry's key, with its kind: `card.jab`.
    Entry EntryId,
    /// A status's id.
    Status StatusId,
    /// A resource's id.
    Resource ResourceId,
    /// The name of a number field.
    Field FieldId,
    /// The id of a zone that the game declares.
    Zone ZoneId,
    /// A word that classes an entry, in lower case: its kind, type, rarity, a tag or a keyword.
    Tag TagId,
    /// The name of an event that only the game's own rules announce and listen for.
    Signal SignalId,
}
