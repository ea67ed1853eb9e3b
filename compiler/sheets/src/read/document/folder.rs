//! A folder of JSON or YAML files, usually one for each card. Its subfolders are its sheets.

use std::io::ErrorKind;

use cardc_syntax::diagnostic::limits;
use cardc_syntax::source::Files;
use indexmap::IndexSet;

use super::parse::{self, Syntax};
use super::shape::{Collection, Finder};
use crate::read::encoding;
use crate::read::grid::too_large;
use crate::{Notes, SheetError};

/// Files that other tools keep beside a project's data.
const OTHER_TOOLS: [&str; 7] =
    ["package", "package-lock", "tsconfig", "schema", "config", "settings", "manifest"];
/// What a card's file is called if its folder has the card's name.
const IN_OWN_FOLDER: [&str; 4] = ["card", "data", "index", "info"];

pub fn folder(
    files: &dyn Files,
    label: Option<&str>,
    notes: &mut Notes,
) -> Result<Vec<Collection>, SheetError> {
    let paths = files.list("", &|folder| !folder.ends_with("node_modules"));
    let paths = paths.map_err(|cause| SheetError::Request(format!("cannot read it: {cause}")))?;
    let documents: Vec<CardFile> = paths.iter().filter_map(|path| CardFile::new(path)).collect();
    if documents.is_empty() {
        let message = "it holds no JSON or YAML files; to import a spreadsheet, name the file";
        return Err(SheetError::Request(message.into()));
    } else if documents.len() > limits::SHEET_ROWS {
        return Err(too_large(&format!("{} files", limits::SHEET_ROWS)));
    }
    let (mut all, mut errors, mut remarks) = (Finder::default(), Vec::new(), IndexSet::new());
    let (mut bytes_left, mut size) = (limits::FILE_BYTES, parse::TotalSize::default());
    for document in documents {
        let path = document.path;
        if document.is_of_other_tool() {
            all.left_out.insert(path.to_owned());
            continue;
        }
        let bytes = files.read(path, bytes_left).map_err(|cause| match cause.kind() {
            ErrorKind::FileTooLarge => too_large(&format!("{} MB", limits::FILE_BYTES >> 20)),
            _ => SheetError::Request(format!("cannot read {path}: {cause}")),
        })?;
        bytes_left = bytes_left.saturating_sub(bytes.len() as u64);
        let mut own_notes = Notes::new();
        let roots = match encoding::decode(&bytes, label, &mut own_notes) {
            Ok(text) => parse::documents(&text, document.syntax),
            Err(SheetError::Cells(faults)) => Err(faults.concat()),
            Err(error) => return Err(error),
        };
        remarks.extend(own_notes.into_iter().map(|note| format!("{path}: {note}")));
        match roots {
            Ok(roots) => {
                // Aliases let a small file stand for a large one.
                size.add(&roots).map_err(|error| SheetError::Cells(vec![error]))?;
                document.add_cards(roots, &mut all);
            }
            Err(error) => errors.push(format!("{path}, {error}")),
        }
    }
    SheetError::unless_empty(errors)?;
    let more = remarks.len().saturating_sub(3);
    notes.extend(remarks.into_iter().take(3));
    notes.extend((more > 0).then(|| format!("{more} more files are not UTF-8 either")));
    all.finish(notes)
}

struct CardFile<'a> {
    path: &'a str,
    /// The path without its ending.
    stem: &'a str,
    syntax: Syntax,
}

/// A path's folder, and its last part.
fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

impl<'a> CardFile<'a> {
    fn new(path: &'a str) -> Option<Self> {
        let (stem, ending) = path.rsplit_once('.')?;
        Some(Self { path, stem, syntax: Syntax::of_ending(&ending.to_lowercase())? })
    }

    fn is_of_other_tool(&self) -> bool {
        let name = split(self.stem).1;
        name.starts_with('_') || name.ends_with(".schema") || OTHER_TOOLS.contains(&name)
    }

    /// A file of one card adds it to its folder's list. A file of several is a list of its own.
    fn add_cards(&self, roots: Vec<parse::Parsed>, all: &mut Finder) {
        let mut own = Finder { is_in_folder: true, ..Finder::default() };
        roots.into_iter().for_each(|root| own.search(self.stem, root));
        all.left_out.extend(own.left_out);
        let count: usize = own.found.values().map(Vec::len).sum();
        if count == 0 {
            all.left_out.insert(self.path.to_owned());
        }
        let (folder, name) = match split(self.stem) {
            ("", name) => ("", name),
            (folder, name) if name == split(folder).1 || IN_OWN_FOLDER.contains(&name) => {
                split(folder)
            }
            parts => parts,
        };
        for (list, cards) in own.found {
            for mut card in cards {
                if count == 1 {
                    card.key.get_or_insert_with(|| name.to_owned());
                    card.file = Some(self.path.to_owned());
                }
                all.add(if count == 1 { folder } else { &list }, card);
            }
        }
    }
}
