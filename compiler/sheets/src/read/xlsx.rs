//! XLSX, read as a stream of cells, so that a stray one far from the rest costs nothing.

use std::borrow::Cow;
use std::io::Cursor;

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use super::archive::{Archive, damaged};
use super::grid::Quota;
use super::rich_text;
use super::sheet::{self, At, Worksheet};
use crate::SheetError;
use crate::cell::{Cell, quoted};
use crate::emphasis::Style;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub struct XlsxFile<'a> {
    bytes: Cow<'a, [u8]>,
    /// It asks to be calculated when it is opened, as the libraries that scripts use all do. They
    /// save no result for a formula, or a 0.
    is_from_script: bool,
}

impl<'a> XlsxFile<'a> {
    pub fn new(bytes: &'a [u8], archive: &mut Archive) -> Result<Self, SheetError> {
        let settings = archive.text("xl/workbook.xml").unwrap_or_default().replace('\'', "\"");
        let asks = |on: &&str| settings.contains(&format!("fullCalcOnLoad=\"{on}\""));
        let bytes = rich_text::marked(archive)?.map_or(bytes.into(), Cow::Owned);
        Ok(Self { bytes, is_from_script: ["1", "true"].iter().any(asks) })
    }

    /// Every sheet. Those that are not `wanted` are left empty.
    pub fn read(&self, wanted: &dyn Fn(&Worksheet) -> bool) -> Result<Vec<Worksheet>, SheetError> {
        let mut workbook = Workbook::new(Cursor::new(&self.bytes)).map_err(|_| damaged())?;
        let listed = workbook.sheets_metadata().iter().filter(|s| s.typ == SheetType::WorkSheet);
        let mut sheets: Vec<Worksheet> =
            listed.map(|s| Worksheet::new(&s.name, s.visible != SheetVisible::Visible)).collect();
        let mut quota = Quota::default();
        for sheet in sheets.iter_mut().filter(|sheet| wanted(sheet)) {
            self.fill(sheet, &mut workbook, &mut quota)?;
        }
        Ok(sheets)
    }

    fn fill(
        &self,
        sheet: &mut Worksheet,
        workbook: &mut Workbook,
        quota: &mut Quota,
    ) -> Result<(), SheetError> {
        let name = sheet.name.clone();
        let unreadable = |cause: XlsxError| {
            SheetError::Request(format!("its sheet {} is damaged: {cause}", quoted(&name)))
        };
        let mut cells = workbook.worksheet_cells_reader(&name).map_err(unreadable)?;
        while let Some((found, style)) = cells.next_cell_with_style_id().map_err(unreadable)? {
            let style = cells.styles().get(style);
            let format = style.and_then(|style| style.number_format.as_ref());
            let font = style.and_then(|style| style.font.as_ref()).map(|font| Style {
                bold: font.is_bold(),
                italic: font.is_italic(),
                struck: font.strikethrough,
            });
            let (data, at) = (Data::from(found.get_value().clone()), at(found.get_position()));
            let is_date = matches!(data, Data::DateTime(_) | Data::DateTimeIso(_));
            sheet.dates.extend(is_date.then_some(at));
            let cell = cell(&data, format.map_or("", |f| &f.format_code), font.unwrap_or_default());
            sheet.put(at, cell, quota)?;
        }
        drop(cells);

        for at in self.formulas(sheet, workbook).map_err(unreadable)? {
            sheet.put(at, Cell::uncalculated(), quota)?;
        }
        let merged = workbook.merge_cells_by_sheet_name(&name).map_err(unreadable)?;
        merged.iter().try_for_each(|area| sheet.merge(at(area.start), at(area.end), quota))
    }

    /// Marks the formulas, and returns those with no saved result. A script's 0 is none, unless it
    /// saved other results too.
    fn formulas(
        &self,
        sheet: &mut Worksheet,
        workbook: &mut Workbook,
    ) -> Result<Vec<At>, XlsxError> {
        let (mut missing, mut zeros, mut has_results) = (Vec::new(), Vec::new(), false);
        let mut cells = workbook.worksheet_cells_reader(&sheet.name)?;
        while let Some(found) = cells.next_cell_with_formula_metadata()? {
            if found.formula.is_none() {
                continue;
            }
            sheet.mark_formula(at(found.pos));
            match found.value {
                DataRef::Empty => missing.push(at(found.pos)),
                DataRef::Float(0.0) | DataRef::Int(0) => zeros.push(at(found.pos)),
                DataRef::String(text) if text.is_empty() => zeros.push(at(found.pos)),
                _ => has_results = true,
            }
        }
        missing.extend(zeros.into_iter().filter(|_| self.is_from_script && !has_results));
        Ok(missing)
    }
}

fn at((row, column): (u32, u32)) -> At {
    (row as usize, column as usize)
}

fn cell(data: &Data, format: &str, style: Style) -> Cell {
    let number = |n: f64| match format {
        _ if format.ends_with("0%") => sheet::percentage(n),
        _ if format.bytes().all(|byte| byte == b'0') => sheet::number(n, format.len()),
        _ => sheet::number(n, 0),
    };
    let value = match data {
        Data::Empty => Cell::default(),
        Data::String(text) => return Cell::styled(rich_text::runs(text, style)),
        Data::DateTimeIso(text) | Data::DurationIso(text) => Cell::new(text),
        Data::Bool(yes) => Cell::new(&yes.to_string()),
        Data::Int(n) => number(*n as f64),
        Data::Float(n) => number(*n),
        Data::Error(error) => sheet::error(&error.to_string()),
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            let date = format!("{year}-{month:02}-{day:02}");
            let clock = format!("{hour}:{minute:02}:{second:02}");
            Cell::new(&match time.as_f64() {
                days if days < 1.0 => clock,
                days if days.fract() == 0.0 => date,
                _ => format!("{date} {clock}"),
            })
        }
    };
    sheet::in_style(value, style)
}
