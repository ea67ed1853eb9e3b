//! Writes changes into TOML text, and leaves its comments and layout as they are.

use toml_edit::{DocumentMut, InlineTable, Item, Value};

use super::change::{Change, Edit};
use super::value::{line, to_toml};
use super::written::UPGRADE;

/// Stands in for a value that is to go, until its line is taken out. Removing the key itself would
/// take the comments above and beside it along. No cell or game holds a NUL.
const GONE: &str = "\0gone";

/// A new entry, after an empty line.
pub fn entry(kind: &str, change: &Change) -> String {
    let mut text = format!("\n[{kind}.{}]\n", change.id);
    for Edit { place, new, .. } in &change.edits {
        if let Some(new) = new {
            text.extend(place.in_upgrade.then(|| format!("{UPGRADE}.")));
            text.push_str(&line(&place.key, new));
        }
    }
    text
}

/// `text` with changes made to entries that it holds. `None` if it does not hold them.
pub fn apply(text: &str, kind: &str, changes: &[&Change]) -> Option<String> {
    if changes.is_empty() {
        return Some(text.to_owned());
    }
    let mut document: DocumentMut = text.parse().ok()?;
    for change in changes {
        let entry = document.get_mut(kind)?.get_mut(&change.id)?;
        // An entry that is nothing but its parts has no header yet.
        if let Some(table) = entry.as_table_mut().filter(|table| !table.is_dotted()) {
            table.set_implicit(false);
        }
        for edit in &change.edits {
            make(entry, edit)?;
        }
    }
    let gone = Value::from(GONE).to_string();
    let kept = |line: &str| match line.split_once(&gone) {
        Some((_, comment)) => comment.trim_start().to_owned(),
        None => line.to_owned(),
    };
    Some(document.to_string().split_inclusive('\n').map(kept).collect())
}

fn make(entry: &mut Item, edit: &Edit) -> Option<()> {
    let new = edit.new.as_ref().map(to_toml);
    if !edit.place.in_upgrade {
        return set(entry, &edit.place.key, new);
    }
    if entry.get(UPGRADE).is_none() {
        set(entry, UPGRADE, Some(InlineTable::new().into()))?;
    }
    let upgrade = entry.get_mut(UPGRADE)?;
    set(upgrade, &edit.place.key, new)?;
    // An upgrade that changes nothing would still make a card.
    let is_empty = upgrade.as_table_like()?.iter().all(|(_, item)| item.as_str() == Some(GONE));
    let is_dotted = upgrade.as_table().is_some_and(toml_edit::Table::is_dotted);
    if is_empty && !is_dotted { set(entry, UPGRADE, None) } else { Some(()) }
}

fn set(holder: &mut Item, key: &str, new: Option<Value>) -> Option<()> {
    let is_inline = holder.is_inline_table();
    let table = holder.as_table_like_mut()?;
    let count = table.len();
    match (table.get_mut(key).filter(|item| !item.is_none()), new) {
        (Some(Item::Value(old)), new) if new.is_some() || !is_inline => {
            let decor = old.decor().clone();
            *old = new.unwrap_or_else(|| GONE.into());
            *old.decor_mut() = decor;
        }
        (Some(Item::Table(old)), Some(Value::InlineTable(new))) => merge(old, new)?,
        (_, Some(new)) => drop(table.insert(key, Item::Value(new))),
        (_, None) => drop(table.remove(key)),
    }
    let is_resized = table.len() != count;
    if let Some(inline) = holder.as_inline_table_mut().filter(|_| is_resized) {
        // The space before `}` belongs to the last value, which is another now.
        if !inline.to_string().trim().trim_end_matches(|c| c != '}').contains('\n') {
            inline.fmt();
        }
    }
    Some(())
}

/// Gives a table that has lines of its own the keys of `new`, one by one.
fn merge(old: &mut toml_edit::Table, new: InlineTable) -> Option<()> {
    let stale = old.iter().map(|(key, _)| key.to_owned()).filter(|key| !new.contains_key(key));
    let stale: Vec<String> = stale.collect();
    let mut holder = Item::Table(std::mem::take(old));
    stale.iter().try_for_each(|key| set(&mut holder, key, None))?;
    new.into_iter().try_for_each(|(key, value)| set(&mut holder, &key, Some(value)))?;
    *old = holder.into_table().ok()?;
    Some(())
}

/// `text` saved as `original` was: with its encoding, byte order mark and line ends.
pub fn saved_like(original: &[u8], text: &str) -> Vec<u8> {
    let text = if original.contains(&b'\r') { text.replace('\n', "\r\n") } else { text.into() };
    let marked = format!("\u{feff}{text}");
    match original {
        [0xFF, 0xFE, ..] => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xFE, 0xFF, ..] => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [0xEF, 0xBB, 0xBF, ..] => marked.into_bytes(),
        _ => text.into_bytes(),
    }
}
