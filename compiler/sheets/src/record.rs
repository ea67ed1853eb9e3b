//! The record that an export writes beside each row: a hash of each value that the row started with.
//!
//! It is an ordinary cell, so it survives any spreadsheet program and file format. It names its
//! entry and fields, so rows and columns may move. It is spelt in consonants, so it is never taken
//! for a number or a date, and find-and-replace seldom touches it.

use std::fmt::{self, Display, Formatter};

use twox_hash::XxHash3_128;

const MARK: char = '~';
/// The sixteen digits.
const DIGITS: &[u8; 16] = b"bcdfgjkmnpqrstvz";
/// How many digits each part has.
const SHORT: usize = 6;
const VALUE: usize = 8;
const LONG: usize = 16;

/// The hash of a key, a game or an export. Two that are alike by chance lose nothing.
pub type ShortHash = u32;
pub type ValueHash = u32;
/// Long enough to tell the entries of any game apart.
pub type IdHash = u64;

fn hash(text: &str) -> u128 {
    XxHash3_128::oneshot(text.as_bytes())
}

pub fn short_hash(text: &str) -> ShortHash {
    hash(text) as u32 >> (32 - 4 * SHORT)
}

pub fn value_hash(text: &str) -> ValueHash {
    hash(text) as u32
}

pub fn id_hash(id: &str) -> IdHash {
    hash(id) as u64
}

/// The hashes of a row's values, by the hashes of their keys.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Hashes(Vec<(ShortHash, ValueHash)>);

impl Hashes {
    pub fn get(&self, key: ShortHash) -> Option<ValueHash> {
        self.0.binary_search_by_key(&key, |&(key, _)| key).ok().map(|at| self.0[at].1)
    }

    /// `None` takes the key out.
    pub fn set(&mut self, key: ShortHash, value: Option<ValueHash>) {
        match (self.0.binary_search_by_key(&key, |&(key, _)| key), value) {
            (Ok(at), Some(value)) => self.0[at].1 = value,
            (Ok(at), None) => drop(self.0.remove(at)),
            (Err(at), Some(value)) => self.0.insert(at, (key, value)),
            (Err(_), None) => {}
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (ShortHash, ValueHash)> {
        self.0.iter().copied()
    }

    pub fn parse(mut text: &str) -> Option<Self> {
        let mut hashes = Self::default();
        while !text.is_empty() {
            let key = take(&mut text, SHORT)? as u32;
            hashes.set(key, Some(take(&mut text, VALUE)? as u32));
        }
        Some(hashes)
    }
}

impl Display for Hashes {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let digits =
            self.iter().flat_map(|(key, value)| spell(key, SHORT).chain(spell(value, VALUE)));
        f.write_str(&digits.collect::<String>())
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ExportRecord {
    /// Of the game's id and the kind: see [`origin`].
    pub origin: ShortHash,
    /// The same for all rows of an export, and another after any import.
    pub export: ShortHash,
    pub id: IdHash,
    /// Empty values are left out.
    pub values: Hashes,
}

pub fn origin(game: &str, kind: &str) -> ShortHash {
    short_hash(&format!("{game}.{kind}"))
}

impl ExportRecord {
    /// `None` if the text is no record, or has been changed.
    pub fn parse(text: &str) -> Option<Self> {
        // A cell's formatting may have been read as emphasis.
        let mut text = text.trim_matches('*').strip_prefix(MARK)?;
        take(&mut text, SHORT).filter(|&checksum| checksum == u64::from(short_hash(text)))?;
        Some(Self {
            origin: take(&mut text, SHORT)? as u32,
            export: take(&mut text, SHORT)? as u32,
            id: take(&mut text, LONG)?,
            values: Hashes::parse(text)?,
        })
    }
}

impl Display for ExportRecord {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let start = spell(self.origin, SHORT).chain(spell(self.export, SHORT));
        let start: String = start.chain(spell(self.id, LONG)).collect();
        let body = format!("{start}{}", self.values);
        write!(f, "{MARK}{}{body}", spell(short_hash(&body), SHORT).collect::<String>())
    }
}

pub fn is_record(text: &str) -> bool {
    ExportRecord::parse(text).is_some()
}

fn spell(number: impl Into<u64>, length: usize) -> impl Iterator<Item = char> {
    let number = number.into();
    (0..length).rev().map(move |at| char::from(DIGITS[(number >> (4 * at)) as usize % 16]))
}

/// Reads a number off the start of `text`.
fn take(text: &mut &str, length: usize) -> Option<u64> {
    let (digits, rest) = text.split_at_checked(length)?;
    *text = rest;
    digits.bytes().try_fold(0, |number, digit| {
        Some(number << 4 | DIGITS.iter().position(|&known| known == digit)? as u64)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record() -> ExportRecord {
        let mut values = Hashes::default();
        values.set(short_hash("name"), Some(value_hash("Jab")));
        values.set(short_hash("cost"), Some(value_hash("1")));
        ExportRecord { origin: origin("demo", "card"), export: 7, id: id_hash("jab"), values }
    }

    /// Designers keep their exports, so this text has to mean the same in every later release.
    #[test]
    fn the_spelling_is_fixed() {
        let text = "~frgcvqzrvfdfbbbbbmkzkvszmdbnkjnknpjqsdcrnzpnzcjnqqqqjvmrtjrgbt";
        assert_eq!(record().to_string(), text);
        assert_eq!(ExportRecord::parse(text), Some(record()));
    }

    #[test]
    fn any_change_is_noticed() {
        let text = record().to_string();
        for at in 0..text.len() {
            let other = if &text[at..=at] == "b" { "c" } else { "b" };
            assert!(!is_record(&format!("{}{other}{}", &text[..at], &text[at + 1..])));
            assert!(!is_record(&text[..at]));
        }
    }
}
