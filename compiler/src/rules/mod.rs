//! Rules text to effect trees.

mod phrase;
mod primitive;
mod text;
mod tree;

pub use phrase::Phrase;
pub use primitive::Primitive;
pub use text::{Mark, Run, Text};
pub use tree::{Form, Rules, Term};
