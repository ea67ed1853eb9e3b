//! The bytes of a pack: a 44-byte header, then a MessagePack payload.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{Error, FORMAT, Game, structure};

const MAGIC: &[u8; 4] = b"CPAK";

/// Wraps a payload in a pack. Structs become maps with string keys.
///
/// ```
/// let bytes = cardc_pack::encode(&["any", "value"])?;
/// assert_eq!(cardc_pack::decode::<Vec<String>>(&bytes)?, ["any", "value"]);
/// # Ok::<(), cardc_pack::Error>(())
/// ```
pub fn encode(payload: &impl Serialize) -> Result<Vec<u8>, Error> {
    seal(&rmp_serde::to_vec_named(payload).map_err(Error::malformed)?)
}

/// Wraps a payload that is MessagePack already. It is internal to cardc.
#[doc(hidden)]
pub fn seal(payload: &[u8]) -> Result<Vec<u8>, Error> {
    let length = u32::try_from(payload.len()).map_err(|_| Error::malformed("it is over 4 GB"))?;
    structure::check(payload)?;
    let hash = Sha256::digest(payload);
    Ok([MAGIC, &FORMAT.to_le_bytes(), &length.to_le_bytes(), &hash[..], payload].concat())
}

/// Checks a pack's header, hash and structure, and returns its MessagePack payload.
///
/// ```
/// use cardc_pack::{Error, verify};
///
/// # let bytes = include_bytes!("../examples/duel.cpak");
/// assert!(verify(bytes).is_ok());
/// assert_eq!(verify(&bytes[..100]), Err(Error::Truncated));
/// assert_eq!(verify(b"%PDF-1.7"), Err(Error::Foreign));
/// ```
pub fn verify(bytes: &[u8]) -> Result<&[u8], Error> {
    let Some(rest) = bytes.strip_prefix(MAGIC) else {
        return Err(if MAGIC.starts_with(bytes) { Error::Truncated } else { Error::Foreign });
    };
    let (format, rest) = rest.split_first_chunk().ok_or(Error::Truncated)?;
    match u32::from_le_bytes(*format) {
        0 => return Err(Error::Foreign),
        format if format > FORMAT => return Err(Error::Newer(format)),
        _ => {}
    }
    let (length, rest) = rest.split_first_chunk().ok_or(Error::Truncated)?;
    let (hash, payload) = rest.split_first_chunk::<32>().ok_or(Error::Truncated)?;
    let length = u32::from_le_bytes(*length) as usize;
    if payload.len() < length {
        return Err(Error::Truncated);
    }
    if payload.len() > length || Sha256::digest(payload)[..] != hash[..] {
        return Err(Error::Altered);
    }
    structure::check(payload)?;
    Ok(payload)
}

/// Verifies a pack, and reads its payload as a type of your own, which may leave out any key.
///
/// ```
/// use std::collections::BTreeMap;
/// use serde::Deserialize;
///
/// #[derive(Deserialize)]
/// struct Content { entries: Entries }
/// #[derive(Deserialize)]
/// struct Entries { card: BTreeMap<String, Card> }
/// #[derive(Deserialize)]
/// struct Card { cost: u8 }
///
/// # let bytes = include_bytes!("../examples/duel.cpak");
/// let content: Content = cardc_pack::decode(bytes)?;
/// assert_eq!(content.entries.card["jab"].cost, 1);
/// # Ok::<(), cardc_pack::Error>(())
/// ```
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    read(verify(bytes)?)
}

/// As [`decode`], but a pack whose game does not have this `id` is an [`Error::OtherGame`].
pub fn decode_game<T: DeserializeOwned>(bytes: &[u8], id: &str) -> Result<T, Error> {
    #[derive(Deserialize)]
    struct Heading {
        game: Game,
    }

    let payload = verify(bytes)?;
    let Heading { game } = read(payload)?;
    if game.id != id {
        return Err(Error::OtherGame { expected: id.to_owned(), found: game.id });
    }
    read(payload)
}

/// Reads a part of the payload as another type, exactly as [`decode`] would have.
pub(crate) fn convert<T: DeserializeOwned>(value: &impl Serialize) -> Result<T, Error> {
    read(&rmp_serde::to_vec_named(value).map_err(Error::malformed)?)
}

fn read<T: DeserializeOwned>(payload: &[u8]) -> Result<T, Error> {
    rmp_serde::from_slice(payload).map_err(Error::mismatch)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{MAX_DEPTH, Value};

    const DUEL: &[u8] = include_bytes!("../examples/duel.cpak");

    /// A pack with a right header around any bytes.
    fn sealed(payload: &[u8]) -> Vec<u8> {
        let length = (payload.len() as u32).to_le_bytes();
        [MAGIC, &[1, 0, 0, 0], &length, &Sha256::digest(payload)[..], payload].concat()
    }

    #[test]
    fn every_prefix_is_truncated() {
        for length in 0..DUEL.len() {
            assert_eq!(verify(&DUEL[..length]), Err(Error::Truncated), "{length} bytes");
        }
    }

    #[test]
    fn every_changed_byte_is_found() {
        for at in 0..DUEL.len() {
            let mut bytes = DUEL.to_vec();
            bytes[at] ^= 0x10;
            match (at, verify(&bytes).unwrap_err()) {
                (0..4, Error::Foreign) | (4..8, Error::Newer(_)) => {}
                (8..12, Error::Truncated) | (8.., Error::Altered) => {}
                (_, error) => panic!("byte {at}: {error}"),
            }
        }
        assert_eq!(verify(&[DUEL, b"\n"].concat()), Err(Error::Altered));
    }

    #[test]
    fn a_length_that_the_file_does_not_hold_is_malformed() {
        for marker in [0xc6, 0xc9, 0xdb, 0xdd, 0xdf] {
            let bytes = sealed(&[marker, 0xff, 0xff, 0xff, 0xff, 0xa0].repeat(50));
            assert!(matches!(decode::<Value>(&bytes), Err(Error::Malformed(_))), "{marker:x}");
        }
        for payload in [&[1, 2][..], &[1, 0xc3], &[1, 0x91], &[1, 0x81], &[1, 0xcb]] {
            assert!(matches!(verify(&sealed(payload)), Err(Error::Malformed(_))), "{payload:x?}");
        }
    }

    #[test]
    fn nesting_stops_at_the_limit() {
        let nested = |depth| sealed(&[vec![0x91; depth], vec![0]].concat());
        let deepest: Value = decode(&nested(MAX_DEPTH)).unwrap();
        assert!(matches!(encode(&[deepest]), Err(Error::Malformed(_))));
        for depth in [MAX_DEPTH + 1, 1_000_000] {
            assert!(matches!(decode::<Value>(&nested(depth)), Err(Error::Malformed(_))));
        }
    }

    #[test]
    fn what_json_cannot_hold_is_malformed() {
        let (bin, ext, number_key) = (b"\xc4\x01a", b"\xd4\x01a", b"\x81\x00\x00");
        let (not_utf8, not_a_number) = (b"\xa1\xff", b"\xca\x7f\xc0\x00\x00");
        for payload in [&bin[..], ext, number_key, not_utf8, not_a_number] {
            assert!(matches!(verify(&sealed(payload)), Err(Error::Malformed(_))), "{payload:x?}");
        }
    }

    #[test]
    fn another_game_and_another_type_are_told_apart() {
        let error = decode_game::<Value>(DUEL, "chess").unwrap_err();
        assert_eq!(error.to_string(), "this is a pack of `duel`, not of `chess`");
        assert!(matches!(decode_game::<String>(DUEL, "duel"), Err(Error::Mismatch(_))));
    }
}
