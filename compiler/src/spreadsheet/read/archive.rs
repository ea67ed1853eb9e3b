//! The ZIP archive that an XLSX or ODS file is.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::grid::too_large;
use crate::diagnostic::limits;
use crate::spreadsheet::Fault;

/// A style takes far more memory than its tag does. Excel itself stops at 65,490 styles.
const STYLE_TAGS: usize = 500_000;
/// Two for each shared text, and as many again for its formatting.
const TEXT_TAGS: usize = 4 * limits::SHEET_CELLS;

pub struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Archive<'a> {
    /// Unpacks every part once and keeps none, since the sizes that an archive states may be false.
    pub fn open(bytes: &'a [u8]) -> Result<Self, Fault> {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| damaged())?;
        let (mut size, mut buffer) = (0, vec![0; 1 << 16]);
        for at in 0..zip.len() {
            let mut part = zip.by_index(at).map_err(|_| damaged())?;
            let name = String::from_utf8_lossy(part.name_raw()).to_lowercase();
            let mut room = match name.rsplit('/').next() {
                Some("styles.xml") => Some((STYLE_TAGS, "styles")),
                Some("sharedstrings.xml") => Some((TEXT_TAGS, "texts")),
                _ => None,
            };
            while let length @ 1.. = part.read(&mut buffer).map_err(|_| damaged())? {
                size += length as u64;
                if size > limits::WORKBOOK_BYTES {
                    let most = limits::WORKBOOK_BYTES >> 20;
                    return Err(too_large(&format!("{most} MB once it is unpacked")));
                }
                if let Some((tags, what)) = &mut room {
                    let count = buffer[..length].iter().filter(|&&byte| byte == b'<').count();
                    let full = || too_large(&format!("cardc has room for in its {what}"));
                    *tags = tags.checked_sub(count).ok_or_else(full)?;
                }
            }
        }
        Ok(Self(zip))
    }

    pub fn text(&mut self, name: &str) -> Option<String> {
        std::io::read_to_string(self.0.by_name(name).ok()?).ok()
    }
}

pub fn damaged() -> Fault {
    Fault::Request(
        "it is damaged, has a password, or is no spreadsheet; save it again as XLSX or CSV".into(),
    )
}
