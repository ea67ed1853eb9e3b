//! Which of a package's patches a new version of its base breaks.

use cardc_syntax::diagnostic::Sources;
use cardc_syntax::source;
use serde::Serialize;
use serde_json::Value as Json;

use crate::{Error, Session};

#[derive(Serialize)]
pub struct BrokenPatch {
    /// `kind.id`, and the keys of the value.
    pub patch: String,
    /// `file:line`.
    pub place: String,
    pub why: String,
    /// The package no longer compiles. Otherwise it hides a change that the base has made.
    pub breaking: bool,
}

/// `versions` are the payloads of the base's old and new packs. The package need not compile.
pub fn broken(package: &Session, [old, new]: [&Json; 2]) -> Result<Vec<BrokenPatch>, Error> {
    let mut sources = Sources::default();
    let source =
        source::load(package.files(), &mut sources, &mut Vec::new()).map_err(Error::request)?;
    if source.bases.is_empty() || source.documents.is_empty() || !source.damaged.is_empty() {
        let folder = package.folder().display();
        return Err(Error::Request(format!(
            "--mod {folder}: name a game that has a `base`, and whose files `cardc validate` can read"
        )));
    }
    let judge = |patch: &source::Patch| {
        let [kind, id, keys @ ..] = &patch.path[..] else { return None };
        let (id, keys) = if let [first, rest @ ..] = keys
            && first == "upgrade"
        {
            (format!("{id}_plus"), rest)
        } else {
            (id.clone(), keys)
        };
        let before = old["entries"][kind].get(&id)?;
        let (why, breaking) = match new["entries"][kind].get(&id) {
            None => {
                let was = |(_, entry): &(_, &Json)| {
                    entry["formerly"]
                        .as_array()
                        .is_some_and(|ids| ids.contains(&id.as_str().into()))
                };
                let renamed = new["entries"][kind].as_object().and_then(|all| all.iter().find(was));
                (
                    renamed.map_or(format!("{kind}.{id} is removed"), |(now, _)| {
                        format!("{kind}.{id} is now {kind}.{now}")
                    }),
                    true,
                )
            }
            Some(after) => match [before, after].map(|entry| value(entry, keys)) {
                [Some(_), None] => ("the base no longer has this value".to_owned(), true),
                [before, Some(after)] if !keys.is_empty() && before != Some(after) => {
                    (format!("it hides the base's change to {after}"), false)
                }
                _ => return None,
            },
        };
        let place = package.folder().join(sources.place(patch.node.key)).display().to_string();
        Some(BrokenPatch { patch: patch.path.join("."), place, why, breaking })
    };
    Ok(source
        .patches
        .iter()
        .filter(|patch| patch.package == source.bases.len())
        .filter_map(judge)
        .collect())
}

/// A pack lists an entry's parts, and gives rules with their program.
fn value<'a>(entry: &'a Json, keys: &[String]) -> Option<&'a Json> {
    let inner = |outer: &'a Json, key: &String| {
        outer.get(key).or_else(|| outer.as_array()?.iter().find(|part| part["id"] == **key))
    };
    keys.iter().try_fold(entry, inner).map(|it| it.get("program").and(it.get("text")).unwrap_or(it))
}
