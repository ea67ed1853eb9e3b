//! Compares each row with its entry, and lists the values that differ.

use std::collections::BTreeMap;

use cardc_content::declare::{Kind, Shape};
use serde_json::Value as Json;

use super::cell::{Cell, fold, quoted, tidy};
use super::columns::Places;
use super::read::{Column, RowNumber, Table};
use super::written::{Entries, ID, Place, WrittenEntry};
use super::{Notes, SheetError, value};

/// What one row does to its entry.
#[derive(Debug)]
pub struct Change {
    pub id: String,
    pub is_new: bool,
    pub edits: Vec<Edit>,
}

#[derive(Debug)]
pub struct Edit {
    pub place: Place,
    pub old: Option<Json>,
    /// `None` removes the key.
    pub new: Option<Json>,
}

impl std::fmt::Display for Edit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let shown = |value: &Option<Json>| value.as_ref().map_or("nothing".into(), Json::to_string);
        write!(f, "{}: {} → {}", self.place, shown(&self.old), shown(&self.new))
    }
}

/// One change for each row, which may have no edits.
pub fn changes(
    table: &Table,
    places: &Places,
    ids: Vec<String>,
    (kind, entries): (&Kind, &Entries),
    notes: &mut Notes,
) -> Result<Vec<Change>, SheetError> {
    let change = |id: String| Change { is_new: !entries.contains_key(&*id), id, edits: Vec::new() };
    let mut changes: Vec<Change> = ids.into_iter().map(change).collect();
    let mut columns: Vec<_> = places.pairs(table).filter(|(_, place)| !place.is(ID)).collect();
    columns.sort_by_key(|(_, place)| order(place, kind));
    let mut faults = Vec::new();
    for (column, place) in columns {
        let mut reader = ColumnReader { column, place, kind, remarks: BTreeMap::new() };
        for (at, (change, cell)) in changes.iter_mut().zip(&column.cells).enumerate() {
            match reader.edit(cell, &table.rows[at], entries.get(change.id.as_str())) {
                Ok(edit) => change.edits.extend(edit),
                Err(fault) => faults.push((at, format!("{} {fault}", reader.name(cell)))),
            }
        }
        let remarks = reader.remarks.into_values();
        notes.extend(remarks.map(|(first, rows)| format!("{}: {first}", super::rows(&rows))));
    }
    changes.iter_mut().for_each(|change| change.edits.shrink_to_fit());
    faults.sort_by_key(|(at, _)| *at);
    let placed = |(at, fault): &(usize, String)| format!("row {}: {fault}", table.rows[*at]);
    SheetError::unless_empty(faults.iter().map(placed).collect())?;
    Ok(changes)
}

/// An entry reads from its name, through the game's own fields, to its texts.
pub fn order(place: &Place, kind: &Kind) -> (bool, usize, Option<usize>) {
    let field = kind.fields.get_full(&place.key);
    let group = match field {
        _ if place.key == "name" => 0,
        None => 1,
        Some((.., field)) if field.built_in => 3,
        Some((.., field)) if matches!(field.shape, Shape::Rules(_)) => 4,
        Some(_) => 2,
    };
    (place.in_upgrade, group, field.map(|(at, ..)| at))
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Remark {
    Respelt,
    NoCopies,
    Markup,
}

struct ColumnReader<'a> {
    column: &'a Column,
    place: &'a Place,
    kind: &'a Kind,
    /// What is said of the first cell of each sort, and the rows of them all.
    remarks: BTreeMap<Remark, (String, Vec<RowNumber>)>,
}

impl ColumnReader<'_> {
    fn name(&self, cell: &Cell) -> String {
        format!("{} in {}", quoted(&cell.text), quoted(&self.column.heading))
    }

    fn remark(&mut self, sort: Remark, cell: &Cell, row: &RowNumber, what: &str) {
        let first = format!("{} {what}", self.name(cell));
        self.remarks.entry(sort).or_insert((first, Vec::new())).1.push(row.clone());
    }

    fn edit(
        &mut self,
        cell: &Cell,
        row: &RowNumber,
        entry: Option<&WrittenEntry>,
    ) -> Result<Option<Edit>, String> {
        let old = entry.and_then(|entry| entry.value(self.place, self.kind));
        let written = old.as_ref().map(|old| tidy(&value::to_cell(old))).unwrap_or_default();
        if written == cell.text || cell.is_error {
            return Ok(None);
        }
        let field = self.kind.fields.get(&self.place.key);
        let default = field.and_then(|field| field.default.as_ref()).map(|node| node.to_json());
        let new = match field {
            _ if cell.is_empty() && old == default && !self.place.in_upgrade => return Ok(None),
            _ if cell.is_empty() => None,
            _ if self.place.key == "copies" && !value::is_knob(&cell.text) => {
                let Some(copies) = value::copies(cell) else {
                    if let Some(Err(_)) = cell.number.map(super::number::Number::value) {
                        value::of_cell(cell, &Shape::Int(Default::default()))?;
                    }
                    self.remark(Remark::NoCopies, cell, row, "is no number of copies: left out");
                    return Ok(None);
                };
                Some(copies)
            }
            Some(field) if matches!(field.shape, Shape::Rules(_)) || self.place.key == "flavor" => {
                let text = value::marked_up(&cell.text);
                if text == written {
                    return Ok(None);
                } else if text != cell.text {
                    let what = "has HTML or `\\n`, read as line breaks, emphasis and characters";
                    self.remark(Remark::Markup, cell, row, what);
                }
                Some(text.into())
            }
            Some(field) => Some(value::of_cell(cell, &field.shape)?),
            None => Some(value::of_cell(cell, &Shape::Ref(None))?),
        };
        if let Some(number) =
            new.as_ref().filter(|new| new.is_number() && old.as_ref() != Some(new))
            && fold(&number.to_string()) != fold(&cell.text)
        {
            self.remark(Remark::Respelt, cell, row, &format!("is read as {number}"));
        }
        Ok((new != old).then(|| Edit { place: self.place.clone(), old, new }))
    }
}
