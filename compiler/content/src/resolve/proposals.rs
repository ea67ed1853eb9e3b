//! Drops each status or resource that is only `proposed`, if the game defines its name elsewhere.

use std::collections::BTreeSet;

use cardc_syntax::source::{Data, Node};

use crate::declare::Kinds;

/// The kinds whose entries are words of the rules.
const TERMS: [&str; 4] = ["status", "resource", "keyword", "zone"];

pub fn drop_replaced(documents: &mut [Node], kinds: &Kinds) {
    let is_proposed = |kind: &str, entry: &Node| {
        let is_marked = matches!(entry.get("proposed"), Some(Node { data: Data::Bool(true), .. }));
        is_marked
            && kinds.get(kind).is_some_and(|kind| {
                kind.standard || kind.fields.get("proposed").is_some_and(|field| field.standard)
            })
    };
    if !entries(documents, &TERMS).any(|(kind, _, entry)| is_proposed(kind, entry)) {
        return;
    }
    let own = entries(documents, &TERMS).filter(|(kind, _, entry)| !is_proposed(kind, entry));
    let defined: BTreeSet<String> = own.flat_map(|(_, id, entry)| names(id, entry)).collect();
    let wordings = entries(documents, &["phrase"]).filter_map(|(.., phrase)| phrase.get("say"));
    let wordings = wordings.flat_map(Node::items).filter_map(Node::text).map(str::to_lowercase);
    let gains: Vec<String> =
        wordings.filter(|say| say.contains("gain") || say.contains("apply")).collect();
    // Energy exists in any case, and a proposal only names it.
    let is_defined = |id: &str, name: String| {
        let is_gained = || gains.iter().any(|say| say.contains(&format!(" {name}")));
        defined.contains(&name) || (id != "energy" && is_gained())
    };
    for (kind, entries) in documents.iter_mut().filter_map(Node::table_mut).flatten() {
        if let Some(entries) = entries.table_mut() {
            entries.retain(|id, entry| {
                !(is_proposed(kind, entry) && names(id, entry).any(|name| is_defined(id, name)))
            });
        }
    }
}

fn entries<'a>(
    documents: &'a [Node],
    kinds: &'a [&str],
) -> impl Iterator<Item = (&'a str, &'a str, &'a Node)> {
    let tables = documents.iter().flat_map(Node::pairs).filter(|(kind, _)| kinds.contains(kind));
    tables.flat_map(|(kind, table)| table.pairs().map(move |(id, entry)| (kind, id, entry)))
}

/// What rules may call an entry, in lower case and in the singular.
fn names<'a>(id: &'a str, entry: &'a Node) -> impl Iterator<Item = String> {
    let given = ["name", "aliases"].into_iter().filter_map(|key| entry.get(key));
    let all = given.flat_map(Node::items).filter_map(Node::text).chain([id]);
    all.map(|name| name.to_lowercase().replace('_', " ").trim_end_matches('s').to_owned())
}
