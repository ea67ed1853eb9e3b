//! The forms in which findings are printed.

mod github;
mod human;
mod json;
mod sarif;

use cardc_session::{Finding, Validation};
use cardc_syntax::diagnostic::Diagnostic;

use super::{Failure, terminal};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For people, with the lines in question
    #[default]
    Human,
    /// One JSON object
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// A SARIF 2.1.0 log, for code scanning
    Sarif,
}

/// The forms of a command that reports something other than findings.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Report {
    /// For people
    #[default]
    Human,
    /// One JSON object
    Json,
}

/// How much a person is shown.
#[derive(Debug, Clone, Copy, Default)]
pub struct Style {
    pub color: bool,
    /// Every warning, however often its check fires.
    pub unfolded: bool,
}

impl Format {
    pub fn render(self, validations: &[Validation], style: Style) -> String {
        match self {
            Self::Human => human::render(validations, style),
            Self::Json => format!("{:#}", json::render(validations)),
            Self::Github => github::render(validations),
            Self::Sarif => format!("{:#}", sarif::render(validations)),
        }
    }
}

impl Report {
    /// Prints the findings that stop the command as `cardc validate` does, and returns its failure.
    pub fn refuse(self, validation: Validation) -> Failure {
        let format = match self {
            Self::Human => Format::Human,
            Self::Json => Format::Json,
        };
        let style = Style { color: terminal::has_color(), unfolded: false };
        terminal::print(&format.render(&[validation], style)).err().unwrap_or(Failure::Reported)
    }
}

/// One error in a game, for a person.
pub fn error(validation: &Validation, diagnostic: &Diagnostic) -> String {
    let finding = Finding { is_error: true, diagnostic: diagnostic.clone() };
    human::finding(validation, &finding, terminal::has_color())
}

/// Prints a game's findings for a person.
pub fn print(validation: &Validation) -> Result<(), Failure> {
    let style = Style { color: terminal::has_color(), unfolded: false };
    terminal::print(&human::render(std::slice::from_ref(validation), style))
}

/// Prints the findings that stop a command, and returns its failure.
pub fn refuse(validation: &Validation) -> Failure {
    print(validation).err().unwrap_or(Failure::Reported)
}
