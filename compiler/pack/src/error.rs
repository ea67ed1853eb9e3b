//! Why bytes could not be read as a pack.

use crate::FORMAT;

/// Why bytes could not be read as a pack, or a value written as one.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes do not start as a pack does.
    #[error("this is not a cardc pack")]
    Foreign,
    /// The pack is of this later format.
    #[error("this pack has format {0}, and this reader knows up to {FORMAT}")]
    Newer(u32),
    /// The bytes end before the pack does.
    #[error("this pack is cut short")]
    Truncated,
    /// The payload is not the one that was written.
    #[error("this pack was altered after it was written")]
    Altered,
    /// The payload is intact, but is not one MessagePack value within the format's limits.
    #[error("this pack's payload is malformed: {0}")]
    Malformed(String),
    /// The payload is sound, but is not of the type that was asked for.
    #[error("this pack does not fit the types that read it: {0}")]
    Mismatch(String),
    /// The pack is of another game than the one that was asked for.
    #[error("this is a pack of `{found}`, not of `{expected}`")]
    #[non_exhaustive]
    OtherGame {
        /// The id that was asked for.
        expected: String,
        /// The id in the pack.
        found: String,
    },
}

impl Error {
    pub(crate) fn malformed(cause: impl ToString) -> Self {
        Self::Malformed(cause.to_string())
    }

    pub(crate) fn mismatch(cause: impl ToString) -> Self {
        Self::Mismatch(cause.to_string())
    }
}
