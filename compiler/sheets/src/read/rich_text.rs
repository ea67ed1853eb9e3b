//! Bold and italic words inside the cells of an XLSX file.
//!
//! calamine joins a cell's runs of text and drops their fonts. So before it reads the file, each run
//! is given a first character that stands for its font, from a block that Unicode reserves for a
//! program's own use.

use std::io::{Cursor, Write};

use quick_xml::events::{BytesStart, BytesText, Event};
use quick_xml::{Reader, Writer};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::archive::{Archive, damaged};
use crate::SheetError;
use crate::emphasis::{Style, StyledText};

const FIRST_MARK: u32 = 0xFDD0;
const BOLD: u32 = 1;
const ITALIC: u32 = 2;
const STRUCK: u32 = 4;

/// The workbook with its runs marked, if it has any runs.
pub fn marked(archive: &mut Archive) -> Result<Option<Vec<u8>>, SheetError> {
    let holds_text = |name: &String| {
        let name = name.to_lowercase();
        name.ends_with("sharedstrings.xml")
            || (name.contains("worksheets/") && name.ends_with("xml"))
    };
    let (mut zip, mut replaced) = (ZipWriter::new(Cursor::new(Vec::new())), Vec::new());
    for name in archive.names().into_iter().filter(holds_text) {
        let Some(xml) = archive.text(&name).filter(|xml| xml.contains("rPr")) else { continue };
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        zip.start_file(&name, options).map_err(|_| damaged())?;
        zip.write_all(&mark_runs(&xml).ok_or_else(damaged)?).map_err(|_| damaged())?;
        replaced.push(name);
    }
    if replaced.is_empty() {
        return Ok(None);
    }
    archive.copy_to(&mut zip, &replaced)?;
    Ok(Some(zip.finish().map_err(|_| damaged())?.into_inner()))
}

/// A run with no font of its own has the cell's, and can only be the first, so it needs no mark.
fn mark_runs(xml: &str) -> Option<Vec<u8>> {
    let (mut reader, mut writer) = (Reader::from_str(xml), Writer::new(Vec::new()));
    let (mut font, mut is_first) = (None, true);
    loop {
        let event = reader.read_event().ok()?;
        let mut mark = None;
        if let Event::Start(tag) | Event::Empty(tag) = &event {
            match (tag.local_name().as_ref(), &mut font) {
                ("si" | "is", _) => (font, is_first) = (None, true),
                ("r", _) => font = (!std::mem::take(&mut is_first)).then_some(0),
                ("rPr", _) => font = Some(0),
                ("b", Some(bits)) if is_on(tag) => *bits |= BOLD,
                ("i", Some(bits)) if is_on(tag) => *bits |= ITALIC,
                ("strike", Some(bits)) if is_on(tag) => *bits |= STRUCK,
                ("t", _) if matches!(event, Event::Start(_)) => mark = font.take(),
                _ => {}
            }
        } else if event == Event::Eof {
            return Some(writer.into_inner());
        }
        writer.write_event(event).ok()?;
        if let Some(mark) = mark.and_then(|bits| char::from_u32(FIRST_MARK + bits)) {
            writer.write_event(Event::Text(BytesText::new(&mark.to_string()))).ok()?;
        }
    }
}

fn is_on(tag: &BytesStart) -> bool {
    let value = tag.try_get_attribute("val").ok().flatten();
    value.is_none_or(|value| !matches!(value.value.as_ref(), "0" | "false"))
}

/// The runs of a text that calamine read from the marked workbook, in a cell of the given style.
pub fn runs(text: &str, mut style: Style) -> Vec<StyledText> {
    let font = |c: char| u32::from(c).checked_sub(FIRST_MARK).filter(|&bits| bits < 2 * STRUCK);
    let mut runs = Vec::new();
    for piece in text.split_inclusive(|c| font(c).is_some()) {
        let words = piece.trim_end_matches(|c| font(c).is_some());
        runs.extend((!words.is_empty()).then(|| StyledText { style, text: words.to_owned() }));
        if let Some(bits) = piece.chars().next_back().and_then(font) {
            let has = |bit: u32| bits & bit != 0;
            style = Style { bold: has(BOLD), italic: has(ITALIC), struck: has(STRUCK) };
        }
    }
    runs
}
