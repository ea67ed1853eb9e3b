//! The design checks.

use crate::analysis::Prices;
use crate::diagnostic::{Diagnostic, Sources};
use crate::model::Game;

pub mod manual {
    use crate::diagnostic::Code;

    pub fn page(code: &Code) -> String {
        code.to_string()
    }

    pub fn summary(code: &Code) -> String {
        code.to_string()
    }
}

pub fn run(_: &Game, _: &Sources, _: &mut Vec<Diagnostic>) -> Prices {
    Prices
}
