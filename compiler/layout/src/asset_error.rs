//! Why a template, font or picture cannot be used.

pub const MEGABYTE: u64 = 1 << 20;

/// Why a file cannot be used.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum AssetError {
    Outside,
    Missing,
    /// The rest of a sentence that starts with the file's name.
    Limit(String),
    /// The rest of a sentence that starts with the file's name, and how to fix it.
    Unusable(String, &'static str),
    /// An error in a file that this one refers to.
    Within(String, Box<AssetError>),
}
