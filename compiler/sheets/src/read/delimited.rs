//! CSV and its relatives: finds the separator, and splits the text into rows.

use super::grid::{Grid, Quota, Row};
use super::header;
use crate::cell::{self, Cell};
use crate::{SheetError, guard};

/// Likeliest first.
const SEPARATORS: [u8; 4] = *b",;\t|";
/// The rows that each separator is tried on.
const TRIAL_ROWS: usize = 60;
/// Room for those rows, however many line breaks their texts have.
const TRIAL_BYTES: usize = 1 << 18;

pub fn read(text: &str) -> Result<Grid, SheetError> {
    let (separator, text) = declared_separator(text).unwrap_or_else(|| (separator(text), text));
    let mut standard = String::new();
    standardize(text, separator.into(), &mut standard)?;
    let rows = rows(&standard, separator).collect::<Result<_, _>>()?;
    Ok(Grid { rows, separator: Some(separator) })
}

/// The rows that are not empty.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Result<Row, SheetError>> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    let mut quota = Quota::default();
    let rows =
        builder.from_reader(text.as_bytes()).into_records().zip(1..).map(move |(record, n)| {
            let record = record.map_err(|cause| SheetError::in_row(n, cause))?;
            let has_spaced_cell = record.iter().skip(1).any(|field| field.starts_with(' '));
            let mut row = Row { width: record.len(), has_spaced_cell, ..Row::new(n) };
            for (column, field) in record.iter().enumerate().filter(|(_, field)| !field.is_empty())
            {
                row.put(column, unguarded(field), &mut quota)?;
            }
            Ok(row)
        });
    rows.filter(|row| !row.as_ref().is_ok_and(|row| row.cells.is_empty()))
}

/// Writes text as people type it in the standard form. `csv` reports no errors in quoting: it would
/// drop the quotes of `"Ha!" she said`, split `, "a, b"`, and read the rest of the file into a cell
/// whose quote is left open. It also skips empty lines, which count as rows.
fn standardize(text: &str, separator: char, out: &mut String) -> Result<(), SheetError> {
    let (mut row, mut open) = (1, None);
    for piece in text.split_inclusive([separator, '\n']) {
        let (typed, end) = piece.split_at(piece.trim_end_matches([separator, '\n']).len());
        let bare = typed.trim_matches(' ');
        let is_odd = bare.matches('"').count() % 2 == 1;
        let is_paired = |inner: &str| !inner.replace("\"\"", "").contains('"');
        let closes = |rest: &str| rest.strip_suffix('"').is_some_and(is_paired);
        match (open, bare.strip_prefix('"')) {
            (None, None) if piece == "\n" => out.push_str("\"\""),
            (None, None) => out.push_str(typed),
            (None, Some(rest)) if closes(rest) => out.push_str(bare),
            (None, Some(_)) if !is_odd => {
                out.push_str(&format!("\"{}\"", bare.replace('"', "\"\"")))
            }
            (None, Some(rest)) if is_paired(rest) => {
                open = Some(bare);
                out.push_str(typed.trim_start_matches(' '));
            }
            (None, Some(_)) => return Err(unclosed(row, bare)),
            (Some(_), _) if is_paired(bare) => out.push_str(typed),
            (Some(_), _) if closes(bare) => {
                open = None;
                out.push_str(typed.trim_end_matches(' '));
            }
            (Some(start), _) => return Err(unclosed(row, start)),
        }
        out.push_str(end);
        row += usize::from(open.is_none() && end == "\n");
    }
    open.map_or(Ok(()), |start| Err(unclosed(row, start)))
}

fn unclosed(row: usize, start: &str) -> SheetError {
    let message = format!(
        "the quote that opens {} does not close at the end of its cell; close it, and write each \" \
         inside it twice",
        cell::quoted(start)
    );
    SheetError::in_row(row, message)
}

/// Excel's `sep=;` line, and the text after it.
fn declared_separator(text: &str) -> Option<(u8, &str)> {
    let (first, rest) = text.split_once('\n')?;
    match first.trim_matches(['"', ' ']).strip_prefix("sep=")?.as_bytes() {
        &[separator] => Some((separator, rest)),
        _ => None,
    }
}

/// The separator that gives the best headings, and the most rows of their width.
fn separator(text: &str) -> u8 {
    if is_list(text) {
        return b'\t';
    }
    let start = &text[..text.floor_char_boundary(TRIAL_BYTES)];
    let merit = |&separator: &u8| {
        let mut standard = String::new();
        if standardize(start, separator.into(), &mut standard).is_err() {
            standard.truncate(standard.rfind('\n').unwrap_or(0));
        }
        let rows: Vec<Row> = rows(&standard, separator).take(TRIAL_ROWS).flatten().collect();
        let headings = &rows[header::find(&rows)?];
        let width = headings.width;
        let alike = rows.iter().filter(|row| row.width == width).count();
        let has_columns = width > 1 && !header::looks_like_data(headings);
        Some((header::usual_headings(headings), has_columns, width > 1 && alike > 1, alike, width))
    };
    SEPARATORS.into_iter().rev().max_by_key(merit).unwrap_or(b',')
}

/// Whether the text is a sentence a line, and its commas only punctuation.
fn is_list(text: &str) -> bool {
    let lines = text.lines().filter(|line| !line.trim().is_empty()).take(TRIAL_ROWS);
    let is_prose = |line: &str| {
        let is_spaced = |(at, _)| line[at + 1..].starts_with(' ');
        !line.contains(['\t', '|']) && line.match_indices([',', ';']).all(is_spaced)
    };
    let whole = lines.clone().filter(|line| !line.contains([',', ';'])).count();
    lines.clone().all(is_prose) && 2 * whole > lines.count()
}

fn unguarded(field: &str) -> Cell {
    match guard::strip(field.trim_start_matches(' ')) {
        Some(text) => Cell::new(text),
        None => Cell { is_error: cell::ERRORS.contains(&field.trim()), ..Cell::new(field) },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(text: &str) -> Vec<String> {
        let row = |row: &Row| {
            let texts: Vec<_> = row.cells.iter().map(|cell| cell.text.as_str()).collect();
            format!("{} {}", row.number, texts.join("¦"))
        };
        read(text).unwrap().rows.iter().map(row).collect()
    }

    #[test]
    fn rows_are_numbered_as_a_spreadsheet_shows_them() {
        let text = "Name,Text\n\nA, \"x,\n\"\"y\"\"\" \n,\nB,\"\"";
        assert_eq!(cells(text), ["1 Name¦Text", "3 A¦x,\n\"y\"", "5 B"]);
    }

    #[test]
    fn quotes_that_are_part_of_the_text_stay() {
        let text = "Name\tText\n\"Ha!\" she said\tA 6\" nail";
        assert_eq!(cells(text)[1], "2 \"Ha!\" she said¦A 6\" nail");
    }

    #[test]
    fn commas_in_text_do_not_outvote_the_separator() {
        assert_eq!(cells("Wer;Was\nA;x, y, z\nB;u, v, w")[1], "2 A¦x, y, z");
        assert_eq!(cells("Text\nx, y\nu, v")[1], "2 x, y");
        assert_eq!(cells("sep=|\na,b|c")[0], "1 a,b¦c");
    }

    #[test]
    fn an_open_quote_does_not_swallow_rows() {
        for text in ["Name,Text\nA,\"x\nB,y\n", "Name,Text\nA,\"x\nB,\"y\"\n"] {
            let Err(SheetError::Cells(faults)) = read(text) else { panic!("{text}") };
            assert!(faults[0].starts_with("row 2: the quote that opens `\"x`"), "{faults:?}");
        }
    }
}
