//! `imports.conf`: the flags that each file was imported with, by kind, for the next import.
//!
//! It is TOML under another ending, so that it is not content, and takes no key from any game.

use std::io::ErrorKind;

use cardc_syntax::diagnostic::{limits, wording};
use cardc_syntax::source::Files;
use indexmap::IndexMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::columns::Picks;
use super::edit::{self, TableUpdate};
use super::read::Dialect;
use super::{SheetError, value};

pub const CHOICES: &str = "imports.conf";
/// By which a file that does not parse is known to be cardc's.
const SIGNATURE: &str = "`cardc import`";
const PREAMBLE: &str = "\
# The flags that `cardc import` uses for each file and kind, unless you give others.
# You may edit this file. Commit it with the game.
";

pub const SHEET: &str = "sheet";
pub const SKIP: &str = "skip";

/// Flags of [`Dialect`] and [`Picks`], by name.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
pub struct Flags(pub Map<String, Json>);

/// By kind.
pub type FileChoices = IndexMap<String, Flags>;

impl Flags {
    /// Those that are set.
    pub fn of(arguments: &impl Serialize) -> Self {
        let mut flags = Self::all(arguments);
        flags.0.retain(|_, value| !value.is_null() && *value != false && !is_empty_list(value));
        flags
    }

    fn all(arguments: &impl Serialize) -> Self {
        let json = serde_json::to_value(arguments);
        json.and_then(serde_json::from_value).unwrap_or_default()
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, SheetError> {
        T::deserialize(&Json::Object(self.0.clone())).map_err(invalid)
    }

    /// The flag's value, or each of its values.
    pub fn texts(&self, name: &str) -> Vec<&str> {
        self.0.get(name).into_iter().flat_map(texts).collect()
    }

    /// Keeps the values that `keep` accepts, and the flags that are left with any.
    pub fn retain_texts(&mut self, keep: impl Fn(&str, &str) -> bool) {
        self.0.retain(|name, value| {
            let is_kept = |value: &Json| value.as_str().is_none_or(|text| keep(name, text));
            value.as_array_mut().into_iter().for_each(|items| items.retain(is_kept));
            is_kept(value) && !is_empty_list(value)
        });
    }

    /// A flag replaces the one of its name, except that columns to skip add up.
    pub fn add(&mut self, other: &Self) {
        for (name, value) in &other.0 {
            match (self.0.get_mut(name), value) {
                (Some(Json::Array(ours)), Json::Array(theirs)) if name == SKIP => {
                    ours.retain(|heading| !theirs.contains(heading));
                    ours.extend(theirs.iter().cloned());
                }
                _ => drop(self.0.insert(name.clone(), value.clone())),
            }
        }
    }

    /// As they would be typed.
    pub fn words(&self) -> Vec<String> {
        let flag = |name: &str, value: &Json| format!("--{name} {value}");
        let flags =
            self.0.iter().flat_map(|(name, value)| items(value).iter().map(move |v| flag(name, v)));
        flags.collect()
    }

    fn check(&self) -> Result<(), SheetError> {
        let mut known = Self::all(&self.parse::<Dialect>()?);
        known.add(&Self::all(&self.parse::<Picks>()?));
        match self.0.keys().find(|name| !known.0.contains_key(*name)) {
            Some(name) => {
                let help = wording::suggest(name, known.0.keys().map(String::as_str), "choose");
                Err(invalid(format!("`{name}` is no flag; {help}")))
            }
            None => Ok(()),
        }
    }
}

fn items(value: &Json) -> &[Json] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn texts(value: &Json) -> impl Iterator<Item = &str> {
    items(value).iter().filter_map(Json::as_str)
}

fn is_empty_list(value: &Json) -> bool {
    items(value).is_empty()
}

fn invalid(cause: impl std::fmt::Display) -> SheetError {
    SheetError::Request(format!("correct or delete the game's {CHOICES}: {cause}"))
}

#[derive(Default)]
pub struct ChoicesFile {
    text: String,
    /// By the path of the imported file, from the game's folder.
    files: IndexMap<String, FileChoices>,
    /// The game has a file of this name for some other purpose, which is left alone.
    pub is_foreign: bool,
}

impl ChoicesFile {
    pub fn read(files: &dyn Files) -> Result<Self, SheetError> {
        let bytes = match files.read(CHOICES, limits::FILE_BYTES) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            read => read.map_err(invalid)?,
        };
        let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n");
        let parsed = toml::from_str::<IndexMap<String, FileChoices>>(&text).map_err(invalid);
        let checked = parsed.and_then(|files| {
            files.values().flat_map(IndexMap::values).try_for_each(Flags::check)?;
            Ok(files)
        });
        match checked {
            Ok(files) => Ok(Self { text, files, is_foreign: false }),
            Err(fault) if text.contains(SIGNATURE) => Err(fault),
            Err(_) => Ok(Self { is_foreign: true, ..Self::default() }),
        }
    }

    /// The path under which a file's choices are kept. A file of the same name stands for it if
    /// it is a numbered download, or if that file is gone, as on a teammate's machine.
    pub fn key<'a>(&'a self, path: &'a str, exists: &dyn Fn(&str) -> bool) -> &'a str {
        let (folder, name) = folder_and_name(path);
        let is_same = |other: &&String| {
            let (other_folder, other_name) = folder_and_name(other);
            other_name == name && (other_folder == folder || !exists(other))
        };
        let found = self.files.get_key_value(path).map(|(key, _)| key);
        found.or_else(|| self.files.keys().find(is_same)).map_or(path, String::as_str)
    }

    pub fn of_file(&self, key: &str) -> FileChoices {
        self.files.get(key).cloned().unwrap_or_default()
    }

    /// The choices of every file for one kind.
    pub fn of_kind<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Flags> {
        self.files.values().filter_map(move |kinds| kinds.get(kind))
    }

    /// The file's text with other choices for one imported file. `None` if they are the same.
    pub fn with(&self, key: &str, new: &FileChoices) -> Option<String> {
        let old = Some(self.of_file(key)).filter(|old| old != new)?;
        let json = |flags: &Flags| Json::Object(flags.0.clone());
        let updates = old.iter().map(|(name, flags)| TableUpdate {
            name,
            old: json(flags),
            new: new.get(name).map(json),
        });
        let updates: Vec<TableUpdate> = updates.collect();
        let mut text = edit::update_tables(
            if self.text.is_empty() { PREAMBLE } else { &self.text },
            key,
            &updates,
        )?;
        for (kind, flags) in new.iter().filter(|(kind, _)| !old.contains_key(*kind)) {
            let lines: String =
                flags.0.iter().map(|(name, flag)| value::line(name, flag)).collect();
            text = edit::append(&text, &(edit::header(key, kind) + &lines));
        }
        Some(text)
    }
}

/// The name is without the number that a browser gives a second download: `cards (1).xlsx`.
fn folder_and_name(path: &str) -> (&str, String) {
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let unnumbered = name.rsplit_once('(').and_then(|(stem, rest)| {
        let (number, ending) = rest.split_once(')')?;
        number.parse::<u32>().ok().map(|_| format!("{}{ending}", stem.trim_end()))
    });
    (folder, unnumbered.unwrap_or_else(|| name.to_owned()))
}
