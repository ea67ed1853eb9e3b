//! Templates: SVG with minijinja, escaped, strict and fuelled.

mod arguments;
mod calls;
mod canvas;
mod chain;
mod component;
mod data;
mod engine;
mod filters;
mod library;
mod record;

pub use canvas::{Canvas, Rendering, Supplies};
pub use component::Component;
pub use data::Data;
pub use engine::{Engine, Side};
pub use library::{SHIPPED, Template, shipped_files};
pub use record::{Pairs, Record};
