//! Inheritance and references.

mod waiver;

pub use waiver::Waiver;
