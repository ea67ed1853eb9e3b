//! The ZIP archive that an XLSX or ODS file is.

use std::io::{Cursor, Read};

use cardc_syntax::diagnostic::limits;
use zip::{ZipArchive, ZipWriter};

use super::grid::too_large;
use crate::SheetError;

/// A style takes far more memory than its tag does. Excel itself stops at 65,490 styles.
const STYLE_TAGS: usize = 500_000;
/// A dozen for each cell that may be read, which leaves room for empty ones that are formatted.
const TAGS: usize = 12 * limits::SHEET_CELLS;

pub struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Archive<'a> {
    /// Unpacks every part once and keeps none, since the sizes that an archive states may be false.
    pub fn open(bytes: &'a [u8]) -> Result<Self, SheetError> {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| damaged())?;
        let (mut size, mut tags, mut buffer) = (0, 0, vec![0; 1 << 16]);
        for at in 0..zip.len() {
            let mut part = zip.by_index(at).map_err(|_| damaged())?;
            let is_styles = part.name_raw().to_ascii_lowercase().ends_with(b"styles.xml");
            let most = if is_styles { TAGS.min(tags + STYLE_TAGS) } else { TAGS };
            while let length @ 1.. = part.read(&mut buffer).map_err(|_| damaged())? {
                size += length as u64;
                tags += memchr::memchr_iter(b'<', &buffer[..length]).count();
                if size > limits::WORKBOOK_BYTES {
                    let most = limits::WORKBOOK_BYTES >> 20;
                    return Err(too_large(&format!("{most} MB once it is unpacked")));
                } else if tags > most {
                    return Err(too_large("cardc can read of cells and their formatting"));
                }
            }
        }
        Ok(Self(zip))
    }

    pub fn names(&mut self) -> Vec<String> {
        let count = self.0.len();
        let name =
            |at| Some(String::from_utf8_lossy(self.0.by_index_raw(at).ok()?.name_raw()).into());
        (0..count).filter_map(name).collect()
    }

    /// Copies every part that is not `replaced`, still packed.
    pub fn copy_to(
        &mut self,
        zip: &mut ZipWriter<Cursor<Vec<u8>>>,
        replaced: &[String],
    ) -> Result<(), SheetError> {
        for at in 0..self.0.len() {
            let part = self.0.by_index_raw(at).map_err(|_| damaged())?;
            if !replaced.iter().any(|name| name.as_bytes() == part.name_raw()) {
                zip.raw_copy_file(part).map_err(|_| damaged())?;
            }
        }
        Ok(())
    }

    pub fn text(&mut self, name: &str) -> Option<String> {
        std::io::read_to_string(self.0.by_name(name).ok()?).ok()
    }
}

pub fn damaged() -> SheetError {
    SheetError::Request(
        "it is damaged, has a password, or is no spreadsheet; save it again as XLSX or CSV".into(),
    )
}
