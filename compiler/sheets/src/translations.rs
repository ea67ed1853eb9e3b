//! A translator's workbook: one row for each message, or for each plural form of one.

use rust_xlsxwriter::{Format, FormatAlign, Workbook, XlsxError};

use crate::cell::fold;
use crate::read::{Book, Dialect, Input};
use crate::{Notes, SheetError};

const HEADINGS: [(&str, u16); 5] =
    [("Context", 28), ("Source", 50), ("Form", 7), ("Translation", 50), ("Notes", 60)];

/// The cells under each heading.
pub type TranslationRow = [String; 5];

pub fn workbook(rows: &[TranslationRow]) -> Result<Vec<u8>, SheetError> {
    let write = || -> Result<_, XlsxError> {
        let mut workbook = Workbook::new();
        let sheet = workbook.add_worksheet().set_freeze_panes(1, 0)?;
        // As text, a cell stays text when it is edited.
        let text = Format::new().set_align(FormatAlign::Top).set_num_format("@").set_text_wrap();
        for (column, (heading, width)) in (0..).zip(HEADINGS) {
            sheet.set_column_width(column, width)?.write_string_with_format(
                0,
                column,
                heading,
                &Format::new().set_bold(),
            )?;
            for (row, cells) in (1..).zip(rows) {
                sheet.write_string_with_format(row, column, &cells[usize::from(column)], &text)?;
            }
        }
        workbook.save_to_buffer()
    };
    write().map_err(|cause| SheetError::Request(format!("a workbook cannot hold this: {cause}")))
}

/// Each row below the headings, with its number, from a workbook or a text file.
pub fn read(name: &str, bytes: &[u8]) -> Result<Vec<(usize, TranslationRow)>, SheetError> {
    for grid in
        Book::open(Input::File { name, bytes }, &Dialect::default(), &mut Notes::new())?.grids()?
    {
        for (at, headings) in grid.rows.iter().enumerate() {
            let columns = HEADINGS.map(|(name, _)| {
                headings.cells.iter().position(|cell| fold(&cell.text) == fold(name))
            });
            if columns[..4].iter().all(Option::is_some) {
                let rows = grid.rows[at + 1..].iter().map(|row| {
                    (
                        row.number,
                        columns.map(|column| {
                            column
                                .and_then(|it| Some(row.cells.get(it)?.text.clone()))
                                .unwrap_or_default()
                        }),
                    )
                });
                return Ok(rows.collect());
            }
        }
    }
    Err(SheetError::Request(
        "it has no row with the headings Context, Source, Form and Translation".into(),
    ))
}
