//! The version and the limits of the pack format.

/// The format version that this crate writes, and the newest that it reads.
pub const FORMAT: u32 = 1;

/// How deep a payload's lists and maps may nest, so that a reader may recurse.
pub const MAX_DEPTH: usize = 120;
