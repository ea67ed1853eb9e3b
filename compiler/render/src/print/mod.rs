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
mod press;
mod reference;
mod setup;
mod sheet;
mod tuck_box;
mod words;
mod writer;

pub use changes::Changes;
pub use job::{CardCopies, PrintJob, PrintedCard, Reason, short_stamp};
pub use press::{Press, Standard};
pub use setup::{Backs, Bleed, Cut, Offset, Orientation, Paper, Setup};
pub use words::{PAGE_WORDS, say};
pub use writer::{PdfWriter, Printed};
