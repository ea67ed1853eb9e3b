//! The cells of an OpenDocument spreadsheet's `content.xml`.
//!
//! calamine reads this format into a dense rectangle, which one stray cell makes gigabytes large,
//! and without its merged cells and percentages.

use std::collections::{BTreeMap, BTreeSet};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::archive::damaged;
use super::grid::Quota;
use super::sheet::{self, At, Worksheet};
use crate::cell::Cell;
use crate::emphasis::{Style, StyledText};
use crate::{SheetError, number};

/// More rows or columns than any spreadsheet has.
const REPEATS: usize = 1 << 24;

/// Every sheet. Those that are not `wanted` are left empty.
pub fn read(xml: &str, wanted: &dyn Fn(&Worksheet) -> bool) -> Result<Vec<Worksheet>, SheetError> {
    let mut content = ContentReader {
        reader: Reader::from_str(xml),
        quota: Quota::default(),
        styles: BTreeMap::new(),
    };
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
                "style:text-properties" => {
                    content.styles.extend(style.clone().map(|name| (name, TextStyle::of(&tag))));
                }
                "table:table" => {
                    let name = attribute(&tag, "table:name").unwrap_or_default();
                    let style = attribute(&tag, "table:style-name").unwrap_or_default();
                    let mut sheet = Worksheet::new(&name, hiding.contains(&style));
                    content.quota.take(1, name.len())?;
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

struct ContentReader<'a> {
    reader: Reader<&'a [u8]>,
    quota: Quota,
    styles: BTreeMap<String, TextStyle>,
}

/// What a style sets. The rest stays as it is round the text.
#[derive(Clone, Copy)]
struct TextStyle {
    bold: Option<bool>,
    italic: Option<bool>,
    struck: Option<bool>,
}

impl TextStyle {
    fn of(tag: &BytesStart) -> Self {
        let differs = |name, plain: &str| attribute(tag, name).map(|value| value != plain);
        Self {
            bold: differs("fo:font-weight", "normal"),
            italic: differs("fo:font-style", "normal"),
            struck: differs("style:text-line-through-style", "none"),
        }
    }

    fn over(self, outer: Style) -> Style {
        Style {
            bold: self.bold.unwrap_or(outer.bold),
            italic: self.italic.unwrap_or(outer.italic),
            struck: self.struck.unwrap_or(outer.struck),
        }
    }
}

impl<'a> ContentReader<'a> {
    /// The next event inside an element, which the file must go on to close.
    fn next(&mut self) -> Result<Event<'a>, SheetError> {
        self.reader.read_event().ok().filter(|event| *event != Event::Eof).ok_or_else(damaged)
    }

    fn fill(&mut self, sheet: &mut Worksheet) -> Result<(), SheetError> {
        let (mut rows, mut column) = (0..0, 0_usize);
        let mut merged: Vec<(At, At)> = Vec::new();
        let mut column_styles = BTreeMap::new();
        loop {
            let tag = match self.next()? {
                Event::Start(tag) => tag,
                Event::End(tag) if tag.name().as_ref() == "table:table" => break,
                _ => continue,
            };
            let count = |name| count(&tag, name);
            match tag.name().as_ref() {
                "table:table-column" => {
                    let style = self.style(&tag, "table:default-cell-style-name", Style::default());
                    column_styles.insert(column, style.unwrap_or_default());
                    column += count("table:number-columns-repeated");
                }
                "table:table-row" => {
                    (rows, column) = (rows.end..rows.end + count("table:number-rows-repeated"), 0);
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let columns = column..column + count("table:number-columns-repeated");
                    let of_column = column_styles.range(..=column).next_back().map(|(_, s)| *s);
                    let own = self.style(&tag, "table:style-name", Style::default());
                    let runs = self.text(own.or(of_column).unwrap_or_default())?;
                    let is_formula = attribute(&tag, "table:formula").is_some();
                    let (cell, start) =
                        (Cell { is_formula, ..cell(&tag, runs) }, (rows.start, column));
                    column = columns.end;
                    if !cell.is_used() {
                        continue;
                    }
                    let is_date = attribute(&tag, "office:date-value").is_some();
                    sheet.dates.extend(is_date.then_some(start));
                    let down = count("table:number-rows-spanned") - 1;
                    let across = count("table:number-columns-spanned") - 1;
                    let end = (start.0 + down, start.1 + across);
                    merged.extend((start != end).then_some((start, end)));
                    for at in rows.clone().flat_map(|row| columns.clone().map(move |c| (row, c))) {
                        sheet.put(at, cell.clone(), &mut self.quota)?;
                    }
                }
                _ => {}
            }
        }
        merged.into_iter().try_for_each(|(start, end)| sheet.merge(start, end, &mut self.quota))
    }

    /// The style that an attribute names, if the tag has that attribute.
    fn style(&self, tag: &BytesStart, name: &str, outer: Style) -> Option<Style> {
        Some(self.styles.get(&attribute(tag, name)?).map_or(outer, |style| style.over(outer)))
    }

    /// What the cell that has just opened shows, without its comments and drawings.
    fn text(&mut self, of_cell: Style) -> Result<Vec<StyledText>, SheetError> {
        let (mut runs, mut open): (Vec<StyledText>, Vec<Style>) = (Vec::new(), Vec::new());
        loop {
            let style = open.last().copied().unwrap_or(of_cell);
            let text = match self.next()? {
                Event::Start(tag) if !tag.name().as_ref().starts_with("text:") => {
                    self.reader.read_to_end(tag.name()).map_err(|_| damaged())?;
                    continue;
                }
                Event::Start(tag) => {
                    open.push(self.style(&tag, "text:style-name", style).unwrap_or(style));
                    match tag.name().as_ref() {
                        "text:p" | "text:line-break" => "\n".into(),
                        "text:s" | "text:tab" => " ".into(),
                        _ => continue,
                    }
                }
                Event::End(_) if open.pop().is_none() => return Ok(runs),
                Event::Text(words) if !open.is_empty() => words.xml10_content().into_owned(),
                Event::GeneralRef(name) => {
                    let typed = format!("&{};", name.xml10_content());
                    escape::unescape(&typed).map_err(|_| damaged())?.into_owned()
                }
                _ => continue,
            };
            match runs.last_mut().filter(|last| last.style == style) {
                Some(last) => last.text.push_str(&text),
                None => runs.push(StyledText { style, text }),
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

fn cell(tag: &BytesStart, runs: Vec<StyledText>) -> Cell {
    let shown = &*runs.iter().map(|run| run.text.as_str()).collect::<String>();
    let is = |name, wanted: &str| attribute(tag, name).is_some_and(|value| value == wanted);
    if is("calcext:value-type", "error") || is("office:value-type", "error") {
        return sheet::error(shown);
    }
    let number: Option<f64> = attribute(tag, "office:value").and_then(|value| value.parse().ok());
    let names = ["office:date-value", "office:boolean-value", "office:string-value"];
    let stated = names.into_iter().find_map(|name| attribute(tag, name));
    // A spreadsheet writes a paragraph for every result, even an empty one. A script does not.
    let has_result = !runs.is_empty() || stated.is_some() || number.is_some_and(|n| n != 0.0);
    if !has_result && attribute(tag, "table:formula").is_some() {
        return Cell::uncalculated();
    }
    let value = match (number, stated.filter(|text| !text.is_empty())) {
        (Some(n), _) if is("office:value-type", "percentage") => sheet::percentage(n),
        (Some(n), _) if number::is_padded(shown) => sheet::number(n, shown.trim().len()),
        (Some(n), _) => sheet::number(n, 0),
        (None, Some(text)) => Cell::new(&text),
        (None, None) => return Cell::styled(runs),
    };
    sheet::in_style(value, runs.first().map(|run| run.style).unwrap_or_default())
}
