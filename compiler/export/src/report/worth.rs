//! What `cardc balance` measures, as a section of the report.

use cardc_sim::balance::{Balance, Refusal};
use serde::Serialize;

use crate::fitted::Fit;

#[derive(Clone, Default, Serialize)]
pub struct Worth {
    /// `measured`, `no_deck`, `skipped` or `unplayable`.
    status: &'static str,
    faults: Vec<String>,
    #[serde(flatten)]
    pub(super) balance: Balance,
    pub(super) fit: Option<Fit>,
}

impl Worth {
    pub fn new(measured: Result<(Balance, Option<Fit>), Refusal>) -> Self {
        match measured {
            Ok((balance, fit)) => Self { status: "measured", faults: Vec::new(), balance, fit },
            Err(Refusal::NoDeck) => Self { status: "no_deck", ..Self::default() },
            Err(Refusal::TooManyDecks(_)) => Self::skipped(),
            Err(Refusal::BadDecks(decks)) => {
                Self::unplayable(decks.iter().map(ToString::to_string).collect())
            }
        }
    }

    pub fn skipped() -> Self {
        Self { status: "skipped", ..Self::default() }
    }

    pub fn unplayable(faults: Vec<String>) -> Self {
        Self { status: "unplayable", faults, ..Self::default() }
    }
}
