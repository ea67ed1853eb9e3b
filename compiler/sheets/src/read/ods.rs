//! The cells of an OpenDocument spreadsheet's `content.xml`.
//!
//! calamine reads this format into a dense rectangle, which one stray cell makes gigabytes large,
//! and without its merged cells and percentages.

use std::collections::BTreeSet;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::archive::damaged;
use super::grid::Room;
use super::sheet::{self, At, Worksheet};
use crate::cell::Cell;
use crate::{SheetError, number};

/// More rows or columns than any spreadsheet has.
const REPEATS: usize = 1 << 24;

/// Every sheet. Those that are not `wanted` are left empty.
pub fn read(xml: &str, wanted: &dyn Fn(&Worksheet) -> bool) -> Result<Vec<Worksheet>, SheetError> {
    let mut content = Content { reader: Reader::from_str(xml), room: Room::default() };
    content.reader.config_mut().expand_empty_elements = true;
    let (mut sheets, mut style, mut hiding) = (Vec::new(), None, BTreeSet::new());
    loop {
        match content.reader.read_event().map_err(|_| damaged())? {
            Event::Start(tag) => match tag.name().as_ref() {
                "style:style" => style = attribute(&tag, "style:name"),
                "style:table-properties" => {
                    let hides = attribute(&tag, "table:display").is_some_and(|on| on == "false");
                    hiding.extend(style.take().filter(|_| hides));
                }
                "table:table" => {
                    let name = attribute(&tag, "table:name").unwrap_or_default();
                    let style = attribute(&tag, "table:style-name").unwrap_or_default();
                    let mut sheet = Worksheet::new(&name, hiding.contains(&style));
                    content.room.take(1, name.len())?;
                    if wanted(&sheet) {
                        content.fill(&mut sheet)?;
                    }
                    sheets.push(sheet);
                }
                _ => {}
            },
            Event::Eof => return Ok(sheets),
            _ => {}
        }
    }
}

struct Content<'a> {
    reader: Reader<&'a [u8]>,
    room: Room,
}

impl<'a> Content<'a> {
    /// The next event inside an element, which the file must go on to close.
    fn next(&mut self) -> Result<Event<'a>, SheetError> {
        self.reader.read_event().ok().filter(|event| *event != Event::Eof).ok_or_else(damaged)
    }

    fn fill(&mut self, sheet: &mut Worksheet) -> Result<(), SheetError> {
        let (mut rows, mut column) = (0..0, 0_usize);
        let mut merged: Vec<(At, At)> = Vec::new();
        loop {
            let tag = match self.next()? {
                Event::Start(tag) => tag,
                Event::End(tag) if tag.name().as_ref() == "table:table" => break,
                _ => continue,
            };
            let count = |name| count(&tag, name);
            match tag.name().as_ref() {
                "table:table-row" => {
                    (rows, column) = (rows.end..rows.end + count("table:number-rows-repeated"), 0);
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let columns = column..column + count("table:number-columns-repeated");
                    let (cell, start) = (cell(&tag, &self.text()?), (rows.start, column));
                    column = columns.end;
                    if cell.is_empty() {
                        continue;
                    }
                    let is_date = attribute(&tag, "office:date-value").is_some();
                    sheet.dates.extend(is_date.then_some(start));
                    let down = count("table:number-rows-spanned") - 1;
                    let across = count("table:number-columns-spanned") - 1;
                    let end = (start.0 + down, start.1 + across);
                    merged.extend((start != end).then_some((start, end)));
                    for at in rows.clone().flat_map(|row| columns.clone().map(move |c| (row, c))) {
                        sheet.put(at, cell.clone(), &mut self.room)?;
                    }
                }
                _ => {}
            }
        }
        merged.into_iter().try_for_each(|(start, end)| sheet.merge(start, end, &mut self.room))
    }

    /// What the cell that has just opened shows, without its comments and drawings.
    fn text(&mut self) -> Result<String, SheetError> {
        let (mut text, mut depth) = (String::new(), 0);
        loop {
            match self.next()? {
                Event::Start(tag) if !tag.name().as_ref().starts_with("text:") => {
                    self.reader.read_to_end(tag.name()).map_err(|_| damaged())?;
                }
                Event::Start(tag) => {
                    depth += 1;
                    text.extend(match tag.name().as_ref() {
                        "text:p" | "text:line-break" => Some('\n'),
                        "text:s" | "text:tab" => Some(' '),
                        _ => None,
                    });
                }
                Event::End(_) if depth == 0 => return Ok(text),
                Event::End(_) => depth -= 1,
                Event::Text(words) if depth > 0 => text.push_str(&words.xml10_content()),
                Event::GeneralRef(name) => {
                    let typed = format!("&{};", name.xml10_content());
                    text.push_str(&escape::unescape(&typed).map_err(|_| damaged())?);
                }
                _ => {}
            }
        }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let found = tag.try_get_attribute(name).ok()??;
    found.normalized_value(XmlVersion::Implicit1_0).ok().map(String::from)
}

fn count(tag: &BytesStart, name: &str) -> usize {
    attribute(tag, name).and_then(|count| count.parse().ok()).unwrap_or(1).clamp(1, REPEATS)
}

fn cell(tag: &BytesStart, shown: &str) -> Cell {
    let is = |name, wanted: &str| attribute(tag, name).is_some_and(|value| value == wanted);
    if is("calcext:value-type", "error") || is("office:value-type", "error") {
        return sheet::error(shown);
    }
    match attribute(tag, "office:value").and_then(|value| value.parse().ok()) {
        Some(n) if is("office:value-type", "percentage") => sheet::percentage(n),
        Some(n) if number::is_padded(shown) => sheet::number(n, shown.trim().len()),
        Some(n) => sheet::number(n, 0),
        None => {
            let names = ["office:date-value", "office:boolean-value", "office:string-value"];
            let stated = names.into_iter().find_map(|name| attribute(tag, name));
            Cell::new(stated.as_deref().filter(|text| !text.is_empty()).unwrap_or(shown))
        }
    }
}
