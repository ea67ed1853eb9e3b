//! The primitives that phrases stand for, and the program that each means.
//!
//! [`lower`] turns an effect tree into a program. The compiler and the reader of packs keep their
//! trees in different types, so it sees them through [`Trees`].
//!
//! This crate is internal to cardc, and its API may change in any release.

mod lowering;
mod primitive;
mod problem;
mod trees;

pub use lowering::{Lowered, Usage, happens_at_once, lower, lower_requirements};
pub use primitive::{Primitive, Role, Takes};
pub use problem::Problem;
pub use trees::{FilledSlot, Keyword, TermForm, Trees};
