//! Kinds and their fields.

mod budget;
mod kind;
mod look;
mod settings;

pub use budget::{Budget, Formula};
pub use kind::{Better, FieldDecl, Kind, Limits, Roles, Shape};
pub use look::Look;
pub use settings::Settings;
