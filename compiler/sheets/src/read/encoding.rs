//! A text file's bytes as text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::{Notes, SheetError};

/// No Western European word has this many accented letters in a row, and most others have.
const FOREIGN_RUN: usize = 4;
/// Quotes, dashes, dots and the like in Windows-1252, which do stand in rows.
const SIGNS: &[u8] = b"\x85\x91\x92\x93\x94\x95\x96\x97\xa0\xab\xb7\xbb\xd7";

/// The text, with `\n` for every line end.
pub fn decode(bytes: &[u8], label: Option<&str>, notes: &mut Notes) -> Result<String, SheetError> {
    let encoding = match (Encoding::for_bom(bytes), label) {
        (Some((encoding, _)), _) => encoding,
        (None, Some(label)) => Encoding::for_label(label.as_bytes()).ok_or_else(|| {
            SheetError::Request(format!(
                "there is no encoding `{label}`; try utf-8, windows-1250, windows-1251, shift_jis, \
                 gbk, big5 or euc-kr"
            ))
        })?,
        (None, None) => guess(bytes, notes)?,
    };
    let (text, _, has_errors) = encoding.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    match text.find(char::REPLACEMENT_CHARACTER).filter(|_| has_errors) {
        Some(at) => Err(unreadable(&text.as_bytes()[..at], encoding.name())),
        None => Ok(text),
    }
}

fn guess(bytes: &[u8], notes: &mut Notes) -> Result<&'static Encoding, SheetError> {
    // In UTF-16, every other byte of Latin letters, digits and separators is zero.
    let zeros = |start| bytes.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > 4 * even && odd > bytes.len() / 16 => return Ok(UTF_16LE),
        (even, odd) if even > 4 * odd && even > bytes.len() / 16 => return Ok(UTF_16BE),
        _ => {}
    }
    let is_binary = |byte: &&u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    if bytes.starts_with(b"%PDF") || bytes.iter().filter(is_binary).count() > 8 + bytes.len() / 20 {
        return Err(SheetError::Request("it is not a CSV, TSV, XLSX or ODS file".into()));
    }
    let accents = |text: &str| text.chars().filter(|c| !c.is_ascii()).count();
    let sound: usize = bytes.utf8_chunks().map(|chunk| accents(chunk.valid())).sum();
    let broken = bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count();
    if sound >= broken {
        return Ok(UTF_8);
    }
    let is_letter = |byte: &u8| !byte.is_ascii() && !SIGNS.contains(byte);
    if let Some(at) = bytes.windows(FOREIGN_RUN).position(|run| run.iter().all(is_letter)) {
        return Err(unreadable(&bytes[..at], "UTF-8 or Windows-1252"));
    }
    notes.push(
        "the file is not UTF-8, and is read as Windows-1252; if accents look wrong, give --encoding"
            .into(),
    );
    Ok(WINDOWS_1252)
}

fn unreadable(before: &[u8], encoding: &str) -> SheetError {
    let line = before.split(|&byte| byte == b'\n').count();
    SheetError::Cells(vec![format!(
        "line {line}: this is not {encoding} text; save the file as \"CSV UTF-8\", or name its \
         encoding, as in --encoding shift_jis"
    )])
}
