//! Lays faces out on paper, and writes the pages as vector PDFs.

mod calibration;
mod changes;
mod grid;
mod job;
mod margin;
mod marks;
mod page;
mod pdf;
mod press;
mod reference;
mod setup;
mod sheet;

pub use changes::{Changes, PrintedCard, Reason};
pub use job::{Card, Job, short_stamp};
pub use press::{PdfWriter, Printed};
pub use setup::{Backs, Cut, Offset, Orientation, Paper, Setup};
