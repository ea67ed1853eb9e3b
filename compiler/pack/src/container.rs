//! The bytes of a pack: a 44-byte header, then a MessagePack payload.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

/// The format version that this crate writes, and the newest that it reads.
pub const FORMAT: u32 = 1;

const MAGIC: &[u8; 4] = b"CPAK";

/// Why bytes are not a pack.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes do not start as a pack does.
    #[error("this is not a cardc pack")]
    Foreign,
    /// The pack is of a later format.
    #[error("this pack has format {0}, and this reader knows up to {FORMAT}")]
    Newer(u32),
    /// The bytes end before the pack does.
    #[error("this pack is cut short")]
    Truncated,
    /// The payload is not the one that was written.
    #[error("this pack was altered after it was written")]
    Altered,
    /// The payload is not of the shape that was asked for.
    #[error("this pack's payload does not fit: {0}")]
    Payload(String),
}

/// Wraps a payload in a pack.
pub fn encode(payload: &impl Serialize) -> Result<Vec<u8>, Error> {
    let payload =
        rmp_serde::to_vec_named(payload).map_err(|error| Error::Payload(error.to_string()))?;
    let length =
        u32::try_from(payload.len()).map_err(|_| Error::Payload("it is over 4 GB".into()))?;
    Ok([
        MAGIC,
        &FORMAT.to_le_bytes(),
        &length.to_le_bytes(),
        &Sha256::digest(&payload)[..],
        &payload,
    ]
    .concat())
}

/// Verifies a pack, and reads its payload.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    let rest = bytes.strip_prefix(MAGIC).ok_or(Error::Foreign)?;
    let (format, rest) = rest.split_first_chunk().ok_or(Error::Truncated)?;
    let format = u32::from_le_bytes(*format);
    if format > FORMAT {
        return Err(Error::Newer(format));
    }
    let (length, rest) = rest.split_first_chunk().ok_or(Error::Truncated)?;
    let (hash, payload) = rest.split_first_chunk::<32>().ok_or(Error::Truncated)?;
    if payload.len() < u32::from_le_bytes(*length) as usize {
        return Err(Error::Truncated);
    }
    if Sha256::digest(payload)[..] != hash[..] {
        return Err(Error::Altered);
    }
    rmp_serde::from_slice(payload).map_err(|error| Error::Payload(error.to_string()))
}
