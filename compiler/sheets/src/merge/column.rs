//! Reads one column's cells as values of its field, and notes those that are not read as typed.

use std::collections::BTreeMap;

use cardc_content::declare::{Kind, Shape};
use serde_json::Value as Json;

use crate::cell::{Cell, fold, quoted};
use crate::number::Number;
use crate::read::{Column, RowNumber};
use crate::written::{Place, value_text};
use crate::{Notes, value};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Remark {
    Respelt,
    NoCopies,
    Markup,
}

/// What a cell stands for.
pub enum CellValue {
    /// Nothing that can be used, so the entry keeps what it has.
    Ignored,
    Empty,
    Value(Json),
}

pub struct ColumnReader<'a> {
    pub column: &'a Column,
    pub place: &'a Place,
    kind: &'a Kind,
    /// What is said of the first cell of each sort, and the rows of them all.
    remarks: BTreeMap<Remark, (String, Vec<RowNumber>)>,
}

impl<'a> ColumnReader<'a> {
    pub fn new(column: &'a Column, place: &'a Place, kind: &'a Kind) -> Self {
        Self { column, place, kind, remarks: BTreeMap::new() }
    }

    pub fn finish(self, notes: &mut Notes) {
        let remarks = self.remarks.into_values();
        notes.extend(remarks.map(|(first, rows)| format!("{}: {first}", crate::rows(&rows))));
    }

    pub fn name(&self, cell: &Cell) -> String {
        format!("{} in {}", quoted(&cell.text), quoted(&self.column.heading))
    }

    fn remark(&mut self, sort: Remark, cell: &Cell, row: &RowNumber, what: &str) {
        let first = format!("{} {what}", self.name(cell));
        self.remarks.entry(sort).or_insert((first, Vec::new())).1.push(row.clone());
    }

    /// Nothing is said of a cell that stands for the `old` value.
    pub fn read(
        &mut self,
        cell: &Cell,
        row: &RowNumber,
        old: Option<&Json>,
    ) -> Result<CellValue, String> {
        let new = match self.kind.fields.get(&self.place.key) {
            _ if cell.is_empty() => return Ok(CellValue::Empty),
            _ if self.place.key == "copies" && !value::is_knob(&cell.text) => {
                let Some(copies) = value::copies(cell) else {
                    if let Some(Err(_)) = cell.number.map(Number::value) {
                        value::of_cell(cell, &Shape::Int(Default::default()))?;
                    }
                    self.remark(Remark::NoCopies, cell, row, "is no number of copies: left out");
                    return Ok(CellValue::Ignored);
                };
                copies
            }
            Some(field) if matches!(field.shape, Shape::Rules(_)) || self.place.key == "flavor" => {
                let text = value::marked_up(&cell.text);
                if text != cell.text && text != value_text(old) {
                    let what = "has HTML or `\\n`, read as line breaks, emphasis and characters";
                    self.remark(Remark::Markup, cell, row, what);
                }
                text.into()
            }
            Some(field) => value::of_cell(cell, &field.shape)?,
            None => value::of_cell(cell, &Shape::Ref(None))?,
        };
        if new.is_number() && old != Some(&new) && fold(&new.to_string()) != fold(&cell.text) {
            self.remark(Remark::Respelt, cell, row, &format!("is read as {new}"));
        }
        Ok(CellValue::Value(new))
    }
}
