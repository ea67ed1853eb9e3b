//! Changes a value wherever it is written: on a line, in an inline table, as dotted keys or under
//! headers of its own.
//!
//! Each function returns `None` if the text does not hold what `old` says.

use serde_json::{Map, Value as Json};

use super::member::{MemberList, MemberRole, TomlMember, holds_comment};
use crate::value::to_toml;

/// The members that one value, and all in it, are written in.
pub struct Updater<'a> {
    pub members: &'a mut Vec<TomlMember>,
}

impl Updater<'_> {
    /// Touches only the parts of the value that differ. `None` stands for no value.
    pub fn set(&mut self, path: &[String], old: Option<&Json>, new: Option<&Json>) -> Option<()> {
        let written = self.find(|member| member.role == MemberRole::Value && member.path == path);
        match (old, new, written) {
            _ if old == new => {}
            (_, None, _) => self.remove(path),
            (None, Some(new), _) => self.insert(path, new)?,
            (Some(old), Some(new), Some(at)) => replace(&mut self.members[at], old, new)?,
            (Some(Json::Object(old)), Some(Json::Object(new)), None) => {
                self.merge(path, old, new)?
            }
            (Some(_), Some(new), None) => self.insert_before_removing(path, new)?,
        }
        Some(())
    }

    fn merge(
        &mut self,
        path: &[String],
        old: &Map<String, Json>,
        new: &Map<String, Json>,
    ) -> Option<()> {
        let has_header = self.find(|m| m.role == MemberRole::Header && m.path == path).is_some();
        // Without a header, a table is there only as long as one of its keys is.
        if new.is_empty() && !has_header {
            return match self.last_pair_in(path) {
                Some(_) => self.insert_before_removing(path, &Json::Object(Map::new())),
                None => {
                    self.remove(path);
                    self.insert_header(path).map(drop)
                }
            };
        }
        self.set_keys(path, old, new)
    }

    /// Keys are removed last, so that new ones can be placed beside them.
    fn set_keys(
        &mut self,
        path: &[String],
        old: &Map<String, Json>,
        new: &Map<String, Json>,
    ) -> Option<()> {
        let stale = old.keys().filter(|key| !new.contains_key(*key));
        for key in new.keys().chain(stale) {
            let path = [path, std::slice::from_ref(key)].concat();
            self.set(&path, old.get(key), new.get(key))?;
        }
        Some(())
    }

    /// Writes a value that was spread over several members as one.
    fn insert_before_removing(&mut self, path: &[String], new: &Json) -> Option<()> {
        self.insert(path, new)?;
        let is_new = |member: &TomlMember| member.role == MemberRole::Value && member.path == path;
        self.remove_all(|member| member.path.starts_with(path) && !is_new(member));
        Some(())
    }

    fn find(&self, test: impl Fn(&TomlMember) -> bool) -> Option<usize> {
        self.members.iter().position(test)
    }

    fn remove(&mut self, path: &[String]) {
        self.remove_all(|member| member.path.starts_with(path));
    }

    /// If one of them has a comment, all are kept as comments, to show what it was about.
    fn remove_all(&mut self, test: impl Fn(&TomlMember) -> bool) {
        let removed = self.members.iter_mut().filter(|m| m.role != MemberRole::Removed && test(m));
        let removed: Vec<&mut TomlMember> = removed.collect();
        let has_comments = removed.iter().any(|member| member.has_comments());
        removed.into_iter().for_each(if has_comments {
            TomlMember::comment_out
        } else {
            TomlMember::delete
        });
    }

    /// The last pair that a key of the table at `path` can be written after.
    fn last_pair_in(&self, table: &[String]) -> Option<usize> {
        self.members.iter().rposition(|member| {
            member.role == MemberRole::Value
                && member.depth <= table.len()
                && member.path.starts_with(table)
        })
    }

    fn insert(&mut self, path: &[String], new: &Json) -> Option<()> {
        let table = path.split_last()?.1;
        let header =
            || self.find(|member| member.role == MemberRole::Header && member.path == table);
        let at = match self.last_pair_in(table).or_else(header) {
            Some(at) => at,
            None => self.insert_header(table)?,
        };
        let neighbour = &self.members[at];
        let key = format!("{} = ", dotted(&path[neighbour.depth..]));
        let member = TomlMember { path: path.to_vec(), key, ..beside(neighbour, new) };
        self.members.insert(at + 1, member);
        Some(())
    }

    /// Gives a header to a table that is only implied by the headers of its parts.
    fn insert_header(&mut self, table: &[String]) -> Option<usize> {
        let at = self.find(|member| member.path.starts_with(table))?;
        let part = &mut self.members[at];
        let header = TomlMember {
            role: MemberRole::Header,
            position: part.position,
            path: table.to_vec(),
            depth: table.len(),
            above: if part.position == 0 { String::new() } else { "\n".into() },
            key: format!("[{}]", dotted(table)),
            after: "\n".into(),
            ..TomlMember::default()
        };
        if !part.above.is_empty() && !part.above.starts_with('\n') {
            part.above.insert(0, '\n');
        }
        self.members.insert(at, header);
        Some(at)
    }
}

pub fn dotted(path: &[impl AsRef<str>]) -> String {
    let keys = path.iter().map(|key| toml_edit::Key::new(key.as_ref()).to_string());
    keys.collect::<Vec<_>>().join(".")
}

/// A member that holds `value`, laid out to follow `neighbour`.
fn beside(neighbour: &TomlMember, value: &Json) -> TomlMember {
    // A blank line keeps the comments below the neighbour from seeming to be about this one.
    let is_set_apart = neighbour.after.lines().count() > 1;
    let has_line = !neighbour.after.is_empty();
    TomlMember {
        position: neighbour.position,
        depth: neighbour.depth,
        above: if is_set_apart { "\n".into() } else { String::new() },
        indent: if has_line || !neighbour.indent.is_empty() {
            neighbour.indent.clone()
        } else {
            " ".into()
        },
        value: to_toml(value).to_string(),
        after: if has_line { "\n".into() } else { String::new() },
        ..TomlMember::default()
    }
}

fn replace(member: &mut TomlMember, old: &Json, new: &Json) -> Option<()> {
    let list = MemberList::value(&member.value, &member.path);
    member.value = match (old, new, list) {
        (Json::Object(old), Json::Object(new), Some(mut list)) if !old.is_empty() => {
            Updater { members: &mut list.members }.set_keys(&member.path, old, new)?;
            list.print()
        }
        (Json::Array(old), Json::Array(new), Some(list)) if member.value.contains('\n') => {
            rearrange(list, old, new)
        }
        _ => {
            if holds_comment(&member.value) {
                member.quote_value();
            }
            to_toml(new).to_string()
        }
    };
    Some(())
}

/// Each item that stays takes its comments to its new place.
fn rearrange(mut list: MemberList, old: &[Json], new: &[Json]) -> String {
    list.spread();
    let indent = list.members.first().map_or("    ".into(), |first| first.indent.clone());
    let mut left: Vec<(TomlMember, &Json)> = list.members.drain(..).zip(old).collect();
    for item in new {
        let kept = left.iter().position(|(_, old)| *old == item).map(|at| left.remove(at).0);
        list.members.push(kept.unwrap_or_else(|| TomlMember {
            indent: indent.clone(),
            value: to_toml(item).to_string(),
            after: "\n".into(),
            ..TomlMember::default()
        }));
    }
    for (mut member, _) in left {
        if member.has_comments() || member.above.contains('#') {
            member.comment_out();
            list.members.push(member);
        }
    }
    list.print()
}
