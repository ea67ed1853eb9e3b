//! Reads a payload and keeps nothing. After this, every length that it claims is real, so that no
//! type can be led to reserve more than the file holds, or to overflow the stack.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::{Error, MAX_DEPTH};

/// Passes exactly one value, which JSON can hold too.
pub(crate) fn check(payload: &[u8]) -> Result<(), Error> {
    let mut reader = rmp_serde::Deserializer::from_read_ref(payload);
    // The reader refuses the depth that it is given.
    reader.set_max_depth(MAX_DEPTH + 1);
    AnyValue.deserialize(&mut reader).map_err(Error::malformed)?;
    // This reader copies no text, and does not tell its position. At the end, no marker can be read.
    match bool::deserialize(&mut reader) {
        Err(rmp_serde::decode::Error::InvalidMarkerRead(_)) => Ok(()),
        _ => Err(Error::malformed("bytes follow its value")),
    }
}

struct AnyValue;

/// All that is kept of a value: whether it could be a map's key.
#[derive(PartialEq)]
enum Found {
    Text,
    Other,
}

impl<'de> DeserializeSeed<'de> for AnyValue {
    type Value = Found;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Found, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for AnyValue {
    type Value = Found;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value that JSON can hold")
    }

    fn visit_unit<E>(self) -> Result<Found, E> {
        Ok(Found::Other)
    }

    fn visit_bool<E>(self, _: bool) -> Result<Found, E> {
        Ok(Found::Other)
    }

    fn visit_i64<E>(self, _: i64) -> Result<Found, E> {
        Ok(Found::Other)
    }

    fn visit_u64<E>(self, _: u64) -> Result<Found, E> {
        Ok(Found::Other)
    }

    fn visit_f64<E: de::Error>(self, n: f64) -> Result<Found, E> {
        if n.is_finite() { Ok(Found::Other) } else { Err(E::custom("a number is not finite")) }
    }

    fn visit_str<E>(self, _: &str) -> Result<Found, E> {
        Ok(Found::Text)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Found, A::Error> {
        while items.next_element_seed(Self)?.is_some() {}
        Ok(Found::Other)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut pairs: A) -> Result<Found, A::Error> {
        while let Some((key, _)) = pairs.next_entry_seed(Self, Self)? {
            if key != Found::Text {
                return Err(de::Error::custom("a key is not text"));
            }
        }
        Ok(Found::Other)
    }
}
