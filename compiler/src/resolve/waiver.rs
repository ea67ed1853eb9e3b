//! An entry's `allow` table.

use crate::diagnostic::{Code, Span};

/// Leave for one entry to fail one check.
#[derive(Debug, Clone)]
pub struct Waiver {
    pub code: Code,
    /// The code, where it is written.
    pub span: Span,
    pub why: String,
    /// The other entries of the group that it covers, as `kind.id`.
    pub with: Vec<String>,
}
