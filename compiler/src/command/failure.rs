//! Why a command did not finish, and the exit code that says so.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use cardc_syntax::diagnostic::Diagnostic;

#[derive(Debug)]
pub enum Failure {
    /// The content has errors, which are printed already. Exit code 1.
    Reported,
    /// The content has errors that only drawing could find. `Run::draw` prints them. Exit code 1.
    Undrawn(Vec<Diagnostic>),
    /// Wrong usage, or a file could not be read or written. Exit code 2.
    Trouble(String),
}

impl Failure {
    /// "cannot `verb` `path`: why".
    pub fn io(verb: &str, path: &Path, cause: &io::Error) -> Self {
        Self::Trouble(format!("cannot {verb} {}: {cause}", path.display()))
    }

    pub fn trouble(cause: impl Display) -> Self {
        Self::Trouble(cause.to_string())
    }

    pub fn exit_code(&self) -> ExitCode {
        match self {
            Self::Reported | Self::Undrawn(_) => ExitCode::from(1),
            Self::Trouble(_) => ExitCode::from(2),
        }
    }

    pub fn message(&self) -> Option<&str> {
        match self {
            Self::Reported | Self::Undrawn(_) => None,
            Self::Trouble(message) => Some(message),
        }
    }
}
