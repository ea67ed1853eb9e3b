//! The sheets that flags, or the last import, give to each kind.

use std::collections::BTreeSet;

use cardc_syntax::diagnostic::wording;
use indexmap::IndexMap;

use crate::cell::{fold, quoted};
use crate::choices::{CHOICES, FileChoices, Flags, SHEET};
use crate::read::Book;
use crate::written::CARD;
use crate::{Notes, SheetError};

/// `None` stands for cards, unless the sheet states another kind. A kind with no sheets leaves the
/// choice to the reader.
pub type SheetsByKind = IndexMap<Option<String>, Vec<String>>;

pub struct SheetChooser<'a> {
    pub book: &'a Book<'a>,
    /// What `--kind` says.
    pub kind: Option<&'a str>,
    pub earlier: &'a FileChoices,
}

impl SheetChooser<'_> {
    /// Each of `flags` is `NAME` or `NAME=KIND`.
    pub fn given(&self, flags: &[String], kinds: &[&str]) -> SheetsByKind {
        let mut sheets = SheetsByKind::new();
        for typed in flags {
            let (name, kind) = match typed.rsplit_once('=').filter(|_| !self.has(typed)) {
                Some((name, kind)) => (name.trim(), Some(kind.trim())),
                None => (typed.as_str(), self.kind),
            };
            let had_it = |flags: &Flags| flags.texts(SHEET).iter().any(|s| fold(s) == fold(name));
            let before = self.earlier.iter().find(|(_, flags)| had_it(flags));
            let named = kinds.iter().copied().find(|kind| is_named_after(name, kind));
            let kind = kind.or(before.map(|(kind, _)| kind.as_str())).or(named);
            sheets.entry(kind.map(String::from)).or_default().push(name.to_owned());
        }
        if sheets.contains_key(&Some(CARD.to_owned())) {
            let others = sheets.shift_remove(&None).unwrap_or_default();
            sheets.entry(Some(CARD.into())).or_default().extend(others);
        }
        sheets
    }

    /// Empty if nothing is remembered, and no kind is given.
    pub fn remembered(&self, notes: &mut Notes) -> Result<SheetsByKind, SheetError> {
        if let Some(kind) = self.kind.filter(|kind| !self.earlier.contains_key(*kind)) {
            let named = self.visible().filter(|name| kind != CARD && is_named_after(name, kind));
            return Ok([(Some(kind.into()), named.map(String::from).collect())].into());
        }
        let known = self.earlier.values().flat_map(|flags| flags.texts(SHEET));
        let known: BTreeSet<String> = known.map(fold).collect();
        let unread =
            self.visible().filter(|name| !known.is_empty() && !known.contains(&fold(name)));
        let unread = wording::list(unread.map(quoted), "or");

        let mut sheets = SheetsByKind::new();
        let wanted = self.earlier.iter().filter(|(kind, _)| self.kind.is_none_or(|k| k == *kind));
        for (kind, flags) in wanted {
            let (present, missing): (Vec<&str>, Vec<&str>) =
                flags.texts(SHEET).into_iter().partition(|name| self.has(name));
            for name in &missing {
                let said = format!("it has no sheet {}, which the last import read", quoted(name));
                // It may have been renamed, and to pass over it would look like success.
                if !unread.is_empty() {
                    return Err(SheetError::Request(format!(
                        "{said}; if that is {unread} now, give --sheet NAME={kind}, and if it is \
                         gone, take it out of the game's {CHOICES}"
                    )));
                }
                notes.push(said);
            }
            if missing.is_empty() || !present.is_empty() {
                sheets.insert(Some(kind.clone()), present.into_iter().map(String::from).collect());
            }
        }
        if !unread.is_empty() {
            notes.push(format!(
                "the sheets of the last import are read, and not {unread}; --sheet picks sheets"
            ));
        }
        Ok(sheets)
    }

    fn visible(&self) -> impl Iterator<Item = &str> {
        self.book.sheets().iter().filter(|sheet| !sheet.is_hidden).map(|sheet| sheet.name.as_str())
    }

    fn has(&self, name: &str) -> bool {
        self.book.sheets().iter().any(|sheet| fold(&sheet.name) == fold(name))
    }
}

fn is_named_after(sheet: &str, kind: &str) -> bool {
    [fold(kind), fold(&wording::plural(kind))].contains(&fold(sheet))
}
