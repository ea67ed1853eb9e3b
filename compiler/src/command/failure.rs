//! Why a command did not finish, and the exit code that says so.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use cardc_session::Error;

#[derive(Debug)]
pub enum Failure {
    /// The content has errors, which are printed already. Exit code 1.
    Reported,
    /// Wrong usage, or a file could not be read or written. Exit code 2.
    Trouble(String),
}

impl Failure {
    /// "cannot `verb` `path`: why".
    pub fn io(verb: &str, path: &Path, cause: &io::Error) -> Self {
        Error::io(verb, path, cause).into()
    }

    pub fn trouble(cause: impl Display) -> Self {
        Self::Trouble(cause.to_string())
    }

    pub fn exit_code(&self) -> ExitCode {
        match self {
            Self::Reported => ExitCode::from(1),
            Self::Trouble(_) => ExitCode::from(2),
        }
    }

    pub fn message(&self) -> Option<&str> {
        match self {
            Self::Reported => None,
            Self::Trouble(message) => Some(message),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::trouble(error)
    }
}
