//! XLSX, read as a stream of cells, so that a stray one far from the rest costs nothing.

use std::io::Cursor;

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use super::archive::damaged;
use super::grid::Room;
use super::sheet::{self, At, Worksheet};
use crate::SheetError;
use crate::cell::{Cell, quoted};

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// Every sheet. Those that are not `wanted` are left empty.
pub fn read(
    bytes: &[u8],
    wanted: &dyn Fn(&Worksheet) -> bool,
) -> Result<Vec<Worksheet>, SheetError> {
    let mut workbook = Workbook::new(Cursor::new(bytes)).map_err(|_| damaged())?;
    let listed = workbook.sheets_metadata().iter().filter(|s| s.typ == SheetType::WorkSheet);
    let mut sheets: Vec<Worksheet> =
        listed.map(|s| Worksheet::new(&s.name, s.visible != SheetVisible::Visible)).collect();
    let mut room = Room::default();
    for sheet in sheets.iter_mut().filter(|sheet| wanted(sheet)) {
        fill(sheet, &mut workbook, &mut room)?;
    }
    Ok(sheets)
}

fn fill(sheet: &mut Worksheet, workbook: &mut Workbook, room: &mut Room) -> Result<(), SheetError> {
    let name = sheet.name.clone();
    let unreadable = |cause: XlsxError| {
        SheetError::Request(format!("its sheet {} is damaged: {cause}", quoted(&name)))
    };
    let mut cells = workbook.worksheet_cells_reader(&name).map_err(unreadable)?;
    while let Some((found, style)) = cells.next_cell_with_style_id().map_err(unreadable)? {
        let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
        let (data, at) = (Data::from(found.get_value().clone()), at(found.get_position()));
        sheet.dates.extend(matches!(data, Data::DateTime(_) | Data::DateTimeIso(_)).then_some(at));
        sheet.put(at, cell(&data, format.map_or("", |format| &format.format_code)), room)?;
    }
    drop(cells);

    let mut cells = workbook.worksheet_cells_reader(&name).map_err(unreadable)?;
    while let Some(found) = cells.next_cell_with_formula_metadata().map_err(unreadable)? {
        let is_uncalculated = found.formula.is_some() && found.value == DataRef::Empty;
        sheet.uncalculated.extend(is_uncalculated.then_some(at(found.pos)));
    }
    drop(cells);

    let merged = workbook.merge_cells_by_sheet_name(&name).map_err(unreadable)?;
    merged.iter().try_for_each(|area| sheet.merge(at(area.start), at(area.end), room))
}

fn at((row, column): (u32, u32)) -> At {
    (row as usize, column as usize)
}

fn cell(data: &Data, format: &str) -> Cell {
    let number = |n: f64| match format {
        _ if format.ends_with("0%") => sheet::percentage(n),
        _ if format.bytes().all(|byte| byte == b'0') => sheet::number(n, format.len()),
        _ => sheet::number(n, 0),
    };
    match data {
        Data::Empty => Cell::default(),
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => Cell::new(text),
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
    }
}
