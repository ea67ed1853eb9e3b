//! What each sheet said when it was last imported, as hashes in a file in the game's folder.
//!
//! An import cannot update the record in a designer's sheet. Without this file, a value that is
//! edited a second time would look as if both sides had changed it.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use cardc_syntax::diagnostic::limits;
use cardc_syntax::source::Files;

use super::SheetError;
use super::record::{Hashes, ShortHash};

pub const HISTORY: &str = ".import-history";
const PREAMBLE: &str = "\
# Written by `cardc import`: hashes of what each sheet last said, by which the next import tells
# the sheet's edits from the game's. Commit it with the game.
";

/// By the id that the sheet has, which outlasts a renamed entry's deletion.
pub type RowHashes = BTreeMap<String, Hashes>;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct SheetKey {
    pub kind: String,
    /// The file, and which export it holds. A kind's other sheets all count as one, since
    /// designers rename them, and they have no record of their own to fall back on.
    pub export: Option<(String, ShortHash)>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ImportHistory(BTreeMap<SheetKey, RowHashes>);

impl ImportHistory {
    /// Other lines, such as those of a git conflict, are passed over.
    pub fn read(files: &dyn Files) -> Result<Self, SheetError> {
        let bytes = match files.read(HISTORY, limits::GAME_BYTES) {
            Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => Vec::new(),
            read => read
                .map_err(|cause| SheetError::Request(format!("cannot read {HISTORY}: {cause}")))?,
        };
        let mut sheets: Vec<(SheetKey, RowHashes)> = Vec::new();
        for line in String::from_utf8_lossy(&bytes).lines() {
            if let Some(title) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
                sheets.push((SheetKey::parse(title), RowHashes::new()));
            } else if let Some(((id, hashes), (_, rows))) =
                line.split_once(' ').zip(sheets.last_mut())
            {
                rows.extend(Hashes::parse(hashes).map(|hashes| (id.to_owned(), hashes)));
            }
        }
        Ok(Self(sheets.into_iter().collect()))
    }

    pub fn get(&self, key: &SheetKey) -> Option<&RowHashes> {
        self.0.get(key)
    }

    /// The same export, saved under the same name in another format.
    pub fn other_format(&self, key: &SheetKey) -> Option<&RowHashes> {
        fn identity(key: &SheetKey) -> Option<(&str, &str, ShortHash)> {
            let (file, export) = key.export.as_ref()?;
            Some((&key.kind, file.rsplit_once('.')?.0, *export))
        }
        let wanted = identity(key)?;
        self.0.iter().find(|(other, _)| identity(other) == Some(wanted)).map(|(_, rows)| rows)
    }

    /// An export replaces any earlier one in the same file.
    pub fn set(&mut self, key: SheetKey, mut rows: RowHashes) {
        rows.retain(|_, hashes| !hashes.is_empty());
        self.0.retain(|other, _| other.kind != key.kind || other.file() != key.file());
        self.0.extend((!rows.is_empty()).then_some((key, rows)));
    }
}

impl SheetKey {
    fn parse(title: &str) -> Self {
        let export = title.split_once(' ').and_then(|(kind, rest)| {
            let (export, file) = rest.split_once(' ')?;
            let export = Some((file.to_owned(), ShortHash::from_str_radix(export, 16).ok()?));
            Some(Self { kind: kind.to_owned(), export })
        });
        export.unwrap_or_else(|| Self { kind: title.to_owned(), export: None })
    }

    fn file(&self) -> Option<&str> {
        self.export.as_ref().map(|(file, _)| file.as_str())
    }
}

impl Display for ImportHistory {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(PREAMBLE)?;
        for (SheetKey { kind, export }, rows) in &self.0 {
            match export {
                Some((file, export)) => writeln!(f, "\n[{kind} {export:06x} {file}]")?,
                None => writeln!(f, "\n[{kind}]")?,
            }
            rows.iter().try_for_each(|(id, hashes)| writeln!(f, "{id} {hashes}"))?;
        }
        Ok(())
    }
}
