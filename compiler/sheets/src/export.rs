//! One kind's entries as a CSV file or a workbook that `import` reads back unchanged.

use std::collections::BTreeSet;

use cardc_content::declare::Kind;
use cardc_syntax::diagnostic::wording;
use cardc_syntax::source::Files;
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, FormatAlign, Workbook, XlsxError};
use serde_json::Value as Json;

use super::history::ImportHistory;
use super::record::{self, ExportRecord, Hashes, ShortHash};
use super::written::{EXTENDS, ID, Place, UPGRADE, WrittenGame, value_text};
use super::{SheetError, change, guard, heading, value};

/// The narrowest and widest that a workbook's columns are made, in characters.
const WIDTHS: (usize, usize) = (8, 60);
/// A spreadsheet keeps no more characters of a number.
const NUMBER_LENGTH: usize = 15;

pub struct ExportedSheet {
    sheet: String,
    headings: Vec<String>,
    pub rows: Vec<Vec<Option<Json>>>,
    /// Keys that entries have and no column shows, such as an enemy's moves.
    pub left_out: BTreeSet<String>,
    origin: ShortHash,
    /// The game's import history, which tells this export from those before the last import.
    history: String,
}

pub fn export(files: &dyn Files, kind: &str) -> Result<ExportedSheet, SheetError> {
    let game = WrittenGame::open(files)?;
    let kind = game.kinds.get(kind).ok_or_else(|| {
        let help = wording::suggest(kind, game.kinds.keys().map(String::as_str), "choose");
        SheetError::Request(format!("the game has no kind `{kind}`; {help}"))
    })?;
    let entries = game.entries(&kind.name)?;
    let mut places = candidates(kind);
    places.retain(|place| {
        let is_own = kind.fields.get(&place.key).is_some_and(|field| !field.built_in);
        let is_used = || entries.values().any(|entry| entry.value(place, kind).is_some());
        (is_own && !place.in_upgrade) || place.is("name") || place.is("rules") || is_used()
    });
    let id = if kind.name == "card" { ID.to_owned() } else { format!("{}.{ID}", kind.name) };
    let rows = entries.iter().map(|(&id, entry)| {
        let values = places.iter().map(|place| entry.value(place, kind));
        std::iter::once(Some(id.into())).chain(values).collect()
    });
    let keys = entries.values().flat_map(|entry| entry.node.pairs()).map(|(key, _)| key);
    let is_shown = |key: &str| key == UPGRADE || places.iter().any(|place| place.is(key));
    Ok(ExportedSheet {
        sheet: wording::title(&wording::plural(&kind.name)).chars().take(30).collect(),
        headings: std::iter::once(id).chain(places.iter().map(Place::to_string)).collect(),
        rows: rows.collect(),
        left_out: keys.filter(|key| !is_shown(key)).map(String::from).collect(),
        origin: record::origin(game.id(), &kind.name),
        history: ImportHistory::read(files)?.to_string(),
    })
}

fn candidates(kind: &Kind) -> Vec<Place> {
    let own = kind.fields.keys().map(String::as_str).chain([EXTENDS]).map(Place::of);
    let upgraded = kind.fields.keys().map(|key| Place { key: key.clone(), in_upgrade: true });
    let mut places: Vec<Place> = own.chain(upgraded).collect();
    places.sort_by_key(|place| change::order(place, kind));
    places
}

impl ExportedSheet {
    /// One for each row. Files of different `format`s are different exports.
    fn records(&self, format: &str) -> impl Iterator<Item = String> {
        let export = record::short_hash(&format!("{format}{}", self.history));
        let keys: Vec<ShortHash> =
            self.headings.iter().map(|key| record::short_hash(key)).collect();
        self.rows.iter().map(move |row| {
            let mut texts = row.iter().map(|value| value_text(value.as_ref()));
            let id = record::id_hash(&texts.next().unwrap_or_default());
            let mut values = Hashes::default();
            for (&key, text) in keys.iter().skip(1).zip(texts).filter(|(_, text)| !text.is_empty())
            {
                values.set(key, Some(record::value_hash(&text)));
            }
            ExportRecord { origin: self.origin, export, id, values }.to_string()
        })
    }

    /// With a byte order mark, without which Excel does not read UTF-8.
    pub fn delimited(&self, separator: u8) -> Vec<u8> {
        let quoting = csv_core::WriterBuilder::new().delimiter(separator).build();
        let field = |value: &Option<Json>| {
            let text = value.as_ref().map(value::to_cell).unwrap_or_default();
            let is_text = !value.as_ref().is_some_and(|value| is_native(value, &text));
            let text = if is_text && guard::is_needed(&text) { format!("'{text}") } else { text };
            match quoting.should_quote(text.as_bytes()) {
                true => format!("\"{}\"", text.replace('"', "\"\"")),
                false => text,
            }
        };
        let separator = char::from(separator).to_string();
        let line = |(row, record): (&Vec<Option<Json>>, String)| {
            row.iter().map(field).chain([record]).collect::<Vec<_>>().join(&separator) + "\r\n"
        };
        let headings = self.headings.iter().map(|heading| Some(heading.as_str().into())).collect();
        let rows = self.rows.iter().zip(self.records(&separator));
        let lines =
            std::iter::once((&headings, heading::EXPORT_RECORD.to_owned())).chain(rows).map(line);
        format!("\u{feff}{}", lines.collect::<String>()).into_bytes()
    }

    pub fn workbook(&self) -> Result<Vec<u8>, SheetError> {
        self.write_workbook().map_err(|cause| {
            SheetError::Request(format!(
                "a workbook cannot hold this ({cause}); export to CSV instead"
            ))
        })
    }

    fn write_workbook(&self) -> Result<Vec<u8>, XlsxError> {
        let mut workbook = Workbook::new();
        // A fixed date, so that the same game gives the same file.
        let date = ExcelDateTime::from_ymd(2000, 1, 1)?;
        workbook.set_properties(&DocProperties::new().set_creation_datetime(&date));
        let sheet = workbook.add_worksheet().set_name(&self.sheet)?.set_freeze_panes(1, 1)?;
        let plain = Format::new().set_align(FormatAlign::Top);
        // As text, a cell stays text when it is edited: `=1` is no formula, and `1-2` no date.
        let text = plain.clone().set_num_format("@").set_text_wrap();
        for (column, heading) in (0..=u16::MAX).zip(&self.headings) {
            sheet.write_string_with_format(0, column, heading, &Format::new().set_bold())?;
            let mut width = heading.len();
            for (row, values) in (1..).zip(&self.rows) {
                let Some(value) = &values[usize::from(column)] else { continue };
                let shown = value::to_cell(value);
                width = width.max(shown.chars().count());
                match (value.as_f64(), value.as_bool()) {
                    (Some(n), _) if is_native(value, &shown) => {
                        sheet.write_number_with_format(row, column, n, &plain)
                    }
                    (_, Some(yes)) => sheet.write_boolean_with_format(row, column, yes, &plain),
                    _ => sheet.write_string_with_format(row, column, shown, &text),
                }?;
            }
            sheet.set_column_width(column, (width + 2).clamp(WIDTHS.0, WIDTHS.1) as f64)?;
        }
        let last = u16::try_from(self.headings.len()).unwrap_or(u16::MAX);
        sheet.write_string(0, last, heading::EXPORT_RECORD)?.set_column_hidden(last)?;
        sheet.write_column(1, last, self.records("xlsx"))?;
        workbook.save_to_buffer()
    }
}

/// Whether a spreadsheet can hold a value, which is `shown` so, as something other than text.
fn is_native(value: &Json, shown: &str) -> bool {
    value.is_boolean() || (value.is_number() && shown.len() <= NUMBER_LENGTH)
}
