//! Lays faces out on paper, and writes the pages as vector PDFs.

mod calibration;
mod changes;
mod context;
mod grid;
mod job;
mod margin;
mod marks;
mod page;
mod pdf;
mod reference;
mod setup;
mod sheet;
mod writer;

pub use changes::Changes;
pub use job::{CardCopies, PrintJob, PrintedCard, Reason, short_stamp};
pub use setup::{Backs, Cut, Offset, Orientation, Paper, Setup};
pub use writer::{PdfWriter, Printed};
