//! Why a session could not do what it was asked.

use std::fmt::Display;
use std::io;
use std::path::Path;

use cardc_syntax::diagnostic::Diagnostic;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The content has errors that only writing an output could find, such as damaged art.
    #[error("the game has errors, and nothing was written")]
    Content(Vec<Diagnostic>),
    /// What was asked cannot be done, or a file could not be read or written.
    #[error("{0}")]
    Request(String),
}

impl Error {
    /// "cannot `verb` `path`: why".
    pub fn io(verb: &str, path: &Path, cause: &io::Error) -> Self {
        Self::Request(format!("cannot {verb} {}: {cause}", path.display()))
    }

    pub fn request(cause: impl Display) -> Self {
        Self::Request(cause.to_string())
    }

    /// Every result, or else the content errors of them all, so that one run shows each.
    pub(crate) fn gather<T>(results: Vec<Result<T, Self>>) -> Result<Vec<T>, Self> {
        let (mut done, mut errors) = (Vec::new(), Vec::new());
        for result in results {
            match result {
                Ok(value) => done.push(value),
                Err(Self::Content(found)) => errors.extend(found),
                Err(other) => return Err(other),
            }
        }
        if errors.is_empty() { Ok(done) } else { Err(Self::Content(errors)) }
    }
}

impl From<Vec<Diagnostic>> for Error {
    fn from(found: Vec<Diagnostic>) -> Self {
        Self::Content(found)
    }
}
