//! The outputs, one an [`Exporter`](crate::Exporter). An exporter's fields are its options, and
//! their doc comments are its help on the command line.

mod bindings;
mod build;
mod images;
mod pack;
mod pdf;
mod report;
mod selection;

pub use bindings::Bindings;
pub use build::Build;
pub use images::Images;
pub use pack::PackFiles;
pub use pdf::Pdfs;
pub use report::BalanceReport;
