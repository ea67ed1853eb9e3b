//! Templates: SVG with minijinja, which escapes values, refuses undefined ones and limits steps.

mod arguments;
mod calls;
mod chain;
mod component;
mod context;
mod data;
mod engine;
mod filters;
mod loader;
mod output;
mod words;

pub use context::{CallContext, SharedContext};
pub use data::{Hashed, Pairs, Record};
pub use engine::{Side, TemplateEngine};
pub use loader::{DEFAULT_TEMPLATE, SHIPPED, Template, shipped_files};
pub use output::{Item, Rendering};
