//! XLSX, ODS and XLS: picks a sheet, and reads each cell as the spreadsheet shows it.

use std::io::Cursor;

use calamine::{Data, Dimensions, Range, Reader, SheetType, SheetVisible, Sheets};

use super::{Grid, Row, header, letter};
use crate::diagnostic::wording;
use crate::spreadsheet::cell::{Cell, fold, quoted};
use crate::spreadsheet::number::Number;
use crate::spreadsheet::{Fault, Notes};

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

/// Whether the bytes start as a ZIP archive or an old Office file does.
pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0")
}

pub fn read(bytes: &[u8], wanted: Option<&str>, notes: &mut Notes) -> Result<Grid, Fault> {
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| {
        Fault::Request(
            "it is damaged, has a password, or is no spreadsheet; save it again as XLSX or CSV"
                .into(),
        )
    })?;
    let mut sheets = Vec::new();
    for name in candidates(&workbook, wanted)? {
        let sheet = Sheet::read(&mut workbook, name)?;
        sheets.extend((!sheet.rows.is_empty()).then_some(sheet));
    }
    let Some(best) = (0..sheets.len()).rev().max_by_key(|&at| sheets[at].merit()) else {
        return Ok(Grid::default());
    };
    let sheet = sheets.remove(best);
    if !sheets.is_empty() {
        let others = wording::list(sheets.iter().map(|other| quoted(&other.name)), "or");
        let name = quoted(&sheet.name);
        notes.push(format!("the sheet {name} is read, and not {others}; --sheet picks another"));
    }
    notes.extend(sheet.notes);
    Ok(Grid { rows: sheet.rows, separator: None })
}

fn candidates(workbook: &Workbook, wanted: Option<&str>) -> Result<Vec<String>, Fault> {
    let all = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let Some(wanted) = wanted else {
        let visible = all.filter(|sheet| sheet.visible == SheetVisible::Visible);
        return Ok(visible.map(|sheet| sheet.name.clone()).collect());
    };
    let names = all.map(|sheet| sheet.name.as_str());
    match names.clone().find(|name| fold(name) == fold(wanted)) {
        Some(name) => Ok(vec![name.to_owned()]),
        None => Err(Fault::Request(format!(
            "it has no sheet `{wanted}`; {}",
            wording::suggest(wanted, names, "choose")
        ))),
    }
}

struct Sheet {
    name: String,
    rows: Vec<Row>,
    notes: Notes,
}

impl Sheet {
    fn read(workbook: &mut Workbook, name: String) -> Result<Self, Fault> {
        let unreadable = |cause| Fault::Request(format!("its sheet `{name}` is damaged: {cause}"));
        let mut values = workbook.worksheet_range(&name).map_err(unreadable)?;
        let styles = workbook.worksheet_style(&name).map_err(unreadable)?;
        let formulas = workbook.worksheet_formula(&name).unwrap_or_default();
        let mut notes = [dates(&values), uncalculated(&formulas, &values)].concat();
        if let Sheets::Xlsx(workbook) = workbook {
            let merged = workbook.merge_cells_by_sheet_name(&name).unwrap_or_default();
            notes.extend(fill_down(&mut values, &merged));
        }
        let mut rows: Vec<Row> = Vec::new();
        for (at, data) in placed(&values) {
            let format = styles.get(at).and_then(|style| style.number_format.as_ref());
            let cell = cell(data, format.map_or("", |format| &format.format_code));
            let (number, column) = (at.0 as usize + 1, at.1 as usize);
            if !cell.is_empty() && rows.last().is_none_or(|row| row.number != number) {
                rows.push(Row { number, cells: Vec::new() });
            }
            if let Some(row) = rows.last_mut().filter(|_| !cell.is_empty()) {
                row.cells.resize(column, Cell::default());
                row.cells.push(cell);
            }
        }
        Ok(Self { name, rows, notes })
    }

    /// A sheet with usual headings beats one without, and then the larger wins.
    fn merit(&self) -> (bool, usize) {
        let usual = header::find(&self.rows).map_or(0, |at| header::usual_headings(&self.rows[at]));
        (usual >= 2, self.rows.iter().flat_map(Row::filled).count())
    }
}

/// The cells in use, each with its row and column in the sheet.
fn placed<T: calamine::CellType>(range: &Range<T>) -> impl Iterator<Item = ((u32, u32), &T)> {
    let (top, left) = range.start().unwrap_or_default();
    range.used_cells().map(move |(row, at, data)| ((top + row as u32, left + at as u32), data))
}

fn address((row, column): (u32, u32)) -> String {
    format!("{}{}", letter(column as usize), row + 1)
}

fn cell(data: &Data, format: &str) -> Cell {
    match data {
        Data::Empty => Cell::default(),
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => Cell::new(text),
        Data::Bool(yes) => Cell::new(&yes.to_string()),
        Data::Int(n) => number(*n as f64, format),
        Data::Float(n) => number(*n, format),
        Data::Error(error) => Cell { is_error: true, ..Cell::new(&error.to_string()) },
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
    }
}

/// A percentage and a number with leading zeros are the text that the sheet shows.
fn number(n: f64, format: &str) -> Cell {
    // Spreadsheets show 15 digits, which hides that 0.1 + 0.2 is not quite 0.3.
    let shown = |n: f64| format!("{n:.14e}").parse().unwrap_or(n);
    if format.ends_with("0%") {
        return Cell::new(&format!("{}%", shown(n * 100.0)));
    }
    let width = if format.bytes().all(|byte| byte == b'0') { format.len() } else { 0 };
    let n = if n.fract() == 0.0 { n } else { shown(n) };
    let cell = Cell::new(&format!("{n:0width$}"));
    Cell { number: cell.number.map(|_| Number::Plain(n)), ..cell }
}

fn dates(values: &Range<Data>) -> Notes {
    let is_date = |data: &Data| matches!(data, Data::DateTime(_) | Data::DateTimeIso(_));
    let cells = placed(values).filter(|(_, data)| is_date(data)).map(|(at, _)| at);
    about(cells, "dates are read as text; if `1-2` or `3/4` was typed, format the cell as text")
}

fn uncalculated(formulas: &Range<String>, values: &Range<Data>) -> Notes {
    let is_blank = |at: &(u32, u32)| values.get_value(*at).is_none_or(|data| *data == Data::Empty);
    let cells = placed(formulas).map(|(at, _)| at).filter(is_blank);
    about(cells, "a formula with no saved result is read as empty; save the file in a spreadsheet")
}

/// A cell that is merged over several rows holds for each of them.
fn fill_down(values: &mut Range<Data>, merged: &[Dimensions]) -> Notes {
    let (bottom, _) = values.end().unwrap_or_default();
    let mut filled = Vec::new();
    for &Dimensions { start, end } in merged {
        let is_tall = start.1 == end.1 && start.0 < end.0;
        let top = values.get_value(start).filter(|data| is_tall && **data != Data::Empty);
        if let Some(data) = top.cloned() {
            (start.0..=end.0.min(bottom))
                .for_each(|row| values.set_value((row, start.1), data.clone()));
            filled.push(start);
        }
    }
    about(filled.into_iter(), "a merged cell counts for each of its rows")
}

fn about(cells: impl Iterator<Item = (u32, u32)>, note: &str) -> Notes {
    let cells = wording::list(cells.map(address), "and");
    Notes::from_iter((!cells.is_empty()).then(|| format!("{cells}: {note}")))
}
