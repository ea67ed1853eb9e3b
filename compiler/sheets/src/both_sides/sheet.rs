//! A sheet that is edited, sorted, rearranged and saved as a designer would.

use std::collections::BTreeMap;

use super::Cards;
use super::game::{COLUMNS, TestGame, card_number};
use super::random::Random;
use crate::{guard, heading};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SheetStyle {
    Export,
    Own,
    OwnWithoutIds,
}

pub struct TestSheet {
    style: SheetStyle,
    headings: Vec<&'static str>,
    /// Cells by heading, with an id whether or not it is saved.
    rows: Vec<BTreeMap<String, String>>,
    /// Of a text file. Without one, it is saved as a workbook.
    separator: Option<u8>,
}

impl TestSheet {
    pub fn of(game: &TestGame, style: SheetStyle, random: &mut Random) -> Self {
        let bytes = crate::export(&game.files, "card").unwrap().delimited(b',');
        let mut reader = csv::Reader::from_reader(&bytes[..]);
        let mut rows: Vec<BTreeMap<String, String>> =
            reader.deserialize().map(Result::unwrap).collect();
        for cell in rows.iter_mut().flat_map(BTreeMap::values_mut) {
            *cell = guard::strip(cell).unwrap_or(cell).to_owned();
        }
        let mut headings = COLUMNS.to_vec();
        headings.extend((style != SheetStyle::OwnWithoutIds).then_some("id"));
        headings.extend((style == SheetStyle::Export).then_some(heading::EXPORT_RECORD));
        random.shuffle(&mut headings);
        Self { style, headings, rows, separator: Some(b',') }
    }

    pub fn columns(&self) -> impl Iterator<Item = &'static str> {
        self.headings.iter().copied().filter(|heading| COLUMNS.contains(heading))
    }

    pub fn cards(&self) -> Cards {
        let card = |row: &BTreeMap<String, String>| {
            let cells =
                self.columns().filter_map(|column| Some((column, row.get(column)?.clone())));
            (card_number(&row["id"]).unwrap(), cells.filter(|(_, cell)| !cell.is_empty()).collect())
        };
        self.rows.iter().map(card).collect()
    }

    pub fn edit(&mut self, random: &mut Random) {
        // Without ids, a row with another name is another card.
        let is_fixed = |column: &str| column == "name" && self.style == SheetStyle::OwnWithoutIds;
        let columns: Vec<&str> = self.columns().filter(|column| !is_fixed(column)).collect();
        for row in &mut self.rows {
            for &column in columns.iter().filter(|_| random.one_in(7)).collect::<Vec<_>>() {
                let cell = row.entry(column.into()).or_default();
                *cell = random.cell(column, cell);
            }
        }
        if random.one_in(2) {
            let (mut copy, id) = (random.pick(&self.rows).clone(), format!("k{}x", random.fresh()));
            copy.extend([("name".into(), id.clone()), ("id".into(), id)]);
            self.rows.push(copy);
        }
        random.shuffle(&mut self.rows);
        random.shuffle(&mut self.headings);
        if random.one_in(3) {
            self.rows.pop();
        }
        if random.one_in(4) {
            let deleted = *random.pick(&COLUMNS[1..]);
            self.headings.retain(|heading| *heading != deleted);
        }
        self.separator = *random.pick(&[Some(b','), Some(b'\t'), Some(b';'), None]);
    }

    pub fn saved(&self) -> Vec<u8> {
        let cells = |row: &BTreeMap<String, String>| -> Vec<String> {
            self.headings
                .iter()
                .map(|&heading| row.get(heading).cloned().unwrap_or_default())
                .collect()
        };
        let headings = self.headings.iter().map(|&heading| heading.to_owned()).collect();
        let rows = std::iter::once(headings).chain(self.rows.iter().map(cells));
        let Some(separator) = self.separator else {
            let mut workbook = rust_xlsxwriter::Workbook::new();
            workbook.add_worksheet().write_row_matrix(0, 0, rows).unwrap();
            return workbook.save_to_buffer().unwrap();
        };
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        rows.for_each(|row| writer.write_record(row).unwrap());
        writer.into_inner().unwrap()
    }
}
