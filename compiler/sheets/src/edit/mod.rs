//! Writes changes into TOML text. Everything else stays byte for byte, and every comment stays
//! with its key: a key that has comments is commented out, not deleted.

mod member;
#[cfg(test)]
mod tests;
mod update;

use std::collections::BTreeMap;

use member::{MemberList, MemberRole, TomlMember};
use serde_json::Value as Json;
use update::Updater;

/// A table `[GROUP.NAME]`, as it is written and as it should be.
pub struct TableUpdate<'a> {
    pub name: &'a str,
    pub old: Json,
    /// `None` removes it.
    pub new: Option<Json>,
}

/// A table's header, after an empty line.
pub fn header(group: &str, name: &str) -> String {
    format!("\n[{}]\n", update::dotted(&[group, name]))
}

/// `text` with tables of one group rewritten. `None` if it does not hold them.
pub fn update_tables(text: &str, group: &str, updates: &[TableUpdate]) -> Option<String> {
    if updates.is_empty() {
        return Some(text.to_owned());
    }
    let line_end = if text.ends_with('\n') { "" } else { "\n" };
    let edited = update_in(MemberList::document(&format!("{text}{line_end}"))?, group, updates)?;
    Some(edited.strip_suffix(line_end).unwrap_or(&edited).to_owned())
}

fn update_in(mut list: MemberList, group: &str, updates: &[TableUpdate]) -> Option<String> {
    let is_group =
        |member: &&mut TomlMember| member.role == MemberRole::Value && member.path == [group];
    if let Some(inline) = list.members.iter_mut().find(is_group) {
        inline.value = update_in(MemberList::value(&inline.value, &inline.path)?, group, updates)?;
        return Some(list.print());
    }
    // Each table is edited apart from the rest, which keeps the work linear.
    let mut tables: BTreeMap<&str, Vec<TomlMember>> =
        updates.iter().map(|table| (table.name, Vec::new())).collect();
    for member in std::mem::take(&mut list.members) {
        let table = match &member.path[..] {
            [first, name, ..] if first == group => tables.get_mut(name.as_str()),
            _ => None,
        };
        table.unwrap_or(&mut list.members).push(member);
    }
    for TableUpdate { name, old, new } in updates {
        let mut members = tables.remove(name).filter(|members| !members.is_empty())?;
        let path = [group.to_owned(), (*name).to_owned()];
        Updater { members: &mut members }.set(&path, Some(old), new.as_ref())?;
        list.members.append(&mut members);
    }
    list.members.sort_by_key(|member| member.position);
    Some(list.print())
}

/// `more`, which starts with an empty line, at the end of `text`.
pub fn append(text: &str, more: &str) -> String {
    match text {
        "" => more.trim_start().to_owned(),
        _ if more.is_empty() || text.ends_with('\n') => format!("{text}{more}"),
        _ => format!("{text}\n{more}"),
    }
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
