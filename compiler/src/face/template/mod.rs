//! Templates: SVG with minijinja, escaped, strict and fuelled.

mod arguments;
mod calls;
mod engine;
mod filters;
mod library;

pub use calls::Canvas;
pub use engine::{Engine, Side};
pub use library::{SHIPPED, Template, shipped_files};
