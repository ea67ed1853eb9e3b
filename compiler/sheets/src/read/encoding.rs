//! A text file's bytes as text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::cell::quoted;
use crate::{Notes, SheetError};

/// The text, with `\n` for every line end. A byte order mark overrides `label`.
pub fn decode(bytes: &[u8], label: Option<&str>, notes: &mut Notes) -> Result<String, SheetError> {
    let encoding = match label {
        None => guess(bytes),
        Some(label) => Encoding::for_label(label.as_bytes()).ok_or_else(|| {
            SheetError::Request(format!(
                "there is no encoding `{label}`; try utf-8, windows-1250, windows-1251, shift_jis, \
                 gbk, big5 or euc-kr"
            ))
        })?,
    };
    let (text, encoding, has_errors) = encoding.decode(bytes);
    let (text, name) = (text.replace("\r\n", "\n").replace('\r', "\n"), encoding.name());
    if let Some(at) = text.find(char::REPLACEMENT_CHARACTER).filter(|_| has_errors) {
        return Err(SheetError::Cells(vec![format!(
            "line {}: this is not {name} text; save the file as UTF-8, or name its encoding, as in \
             --encoding shift_jis",
            text[..at].split('\n').count()
        )]));
    }
    // The guess can be wrong for a short file, and one word shows the designer whether it is.
    let word = || text.split([' ', ',', ';', '\t', '\n']).find(|word| !word.is_ascii());
    if label.is_none() && encoding.output_encoding() != UTF_8 {
        notes.push(format!(
            "the file is not UTF-8, and is read as {name}; if {} is wrong, give --encoding",
            quoted(word().unwrap_or_default())
        ));
    }
    Ok(text)
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    // chardetng does not detect UTF-16, in which every other byte of ASCII text is zero.
    let zeros = |start| bytes.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > (4 * even).max(bytes.len() / 16) => UTF_16LE,
        (even, odd) if even > (4 * odd).max(bytes.len() / 16) => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        // With no letters to judge by, chardetng takes `••` for one Japanese character.
        _ if bytes.iter().all(|byte| matches!(byte, 0..=0x7F | 0x85 | 0x91..=0x97)) => WINDOWS_1252,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            // The hint settles close calls, as between `£` and `Ł`, for Western Europe.
            detector.guess(Some(b"uk"), Utf8Detection::Deny)
        }
    }
}
