//! CSV and its relatives: finds the separator, and splits the text into rows.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

use super::grid::{Grid, Room, Row};
use super::header;
use crate::SheetError;
use crate::cell::{self, Cell};

/// Likeliest first.
const SEPARATORS: [u8; 4] = *b",;\t|";
/// The rows that each separator is tried on.
const TRIAL_ROWS: usize = 60;

pub fn read(text: &str) -> Result<Grid, SheetError> {
    let (separator, text) = declared_separator(text).unwrap_or_else(|| (separator(text), text));
    let rows = Splitter::new(text, separator).collect::<Result<_, _>>()?;
    Ok(Grid { rows, separator: Some(separator) })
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
    let merit = |&separator: &u8| {
        let rows: Vec<Row> = Splitter::new(text, separator).take(TRIAL_ROWS).flatten().collect();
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

struct Splitter<'a> {
    reader: Reader,
    separator: char,
    rest: &'a str,
    row: usize,
    room: Room,
}

impl<'a> Splitter<'a> {
    fn new(text: &'a str, separator: u8) -> Self {
        let reader =
            ReaderBuilder::new().delimiter(separator).terminator(Terminator::Any(b'\n')).build();
        Self { reader, separator: separator.into(), rest: text, row: 0, room: Room::default() }
    }

    fn row(&mut self) -> Result<Row, SheetError> {
        self.row += 1;
        let mut row = Row::new(self.row);
        loop {
            let field = self.field()?;
            if !field.is_empty() {
                row.put(row.width, unguarded(&field), &mut self.room)?;
            }
            row.width += 1;
            let mut after = self.rest.chars();
            let goes_on = after.next() == Some(self.separator);
            self.rest = after.as_str();
            if !goes_on {
                return Ok(row);
            }
        }
    }

    /// Takes a field, up to the separator or line end after it.
    fn field(&mut self) -> Result<String, SheetError> {
        let ends = [self.separator, '\n'];
        let rest = self.rest.trim_start_matches(' ');
        let bare = &rest[..rest.find(ends).unwrap_or(rest.len())];
        let (text, length) = match rest.starts_with('"').then(|| self.quoted(rest)) {
            Some(Some(quoted)) => quoted,
            // `"Ha!" she said` is text that only starts with a quote.
            Some(None) if bare.matches('"').count() % 2 == 1 => {
                let message = format!(
                    "the quote that opens {} does not close at the end of its cell; close it, and \
                     write each \" inside it twice",
                    cell::quoted(bare)
                );
                return Err(SheetError::in_row(self.row, message));
            }
            Some(None) | None => (bare.to_owned(), bare.len()),
        };
        self.rest = &rest[length..];
        Ok(text)
    }

    /// The text of the quoted field that `rest` starts with, and its length as written. The parser
    /// makes something of any quotes, so its result counts only if it gives the field back.
    fn quoted(&mut self, rest: &str) -> Option<(String, usize)> {
        let (mut text, mut read, mut buffer) = (Vec::new(), 0, [0; 1024]);
        self.reader.reset();
        loop {
            let (result, taken, given) =
                self.reader.read_field(&rest.as_bytes()[read..], &mut buffer);
            read += taken;
            text.extend_from_slice(&buffer[..given]);
            match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::Field { .. } | ReadFieldResult::End => break,
            }
        }
        let written = rest.get(..read)?;
        let written = written.strip_suffix([self.separator, '\n']).unwrap_or(written);
        let inner = written.trim_end_matches(' ').strip_prefix('"')?.strip_suffix('"')?;
        let text = String::from_utf8(text).ok()?;
        let is_faithful =
            text.trim_end_matches(' ').replace('"', "\"\"") == inner.trim_end_matches(' ');
        is_faithful.then_some((text, written.len()))
    }
}

impl Iterator for Splitter<'_> {
    type Item = Result<Row, SheetError>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.is_empty() {
            match self.row() {
                Ok(row) if row.filled().next().is_none() => {}
                Ok(row) => return Some(Ok(row)),
                Err(fault) => {
                    self.rest = "";
                    return Some(Err(fault));
                }
            }
        }
        None
    }
}

fn unguarded(field: &str) -> Cell {
    match field.strip_prefix('\'').filter(|text| cell::needs_guard(text)) {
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
