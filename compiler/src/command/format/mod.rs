//! The forms in which findings are printed.

mod github;
mod human;
mod json;
mod sarif;

use super::compile::Run;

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

/// How much a person is shown.
#[derive(Debug, Clone, Copy, Default)]
pub struct Style {
    pub color: bool,
    /// Every warning, however often its check fires.
    pub unfolded: bool,
}

impl Format {
    pub fn render(self, runs: &[Run], style: Style) -> String {
        match self {
            Self::Human => human::render(runs, style),
            Self::Json => format!("{:#}", json::render(runs)),
            Self::Github => github::render(runs),
            Self::Sarif => format!("{:#}", sarif::render(runs)),
        }
    }
}
