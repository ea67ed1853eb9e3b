//! Collects entries from every file, and sees that no id is used twice.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::{Draft, Drafts, inherit};
use crate::declare::Declared;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::source::{Node, Source};

pub fn entries(
    source: &mut Source,
    declared: &Declared,
    diagnostics: &mut Vec<Diagnostic>,
) -> Drafts {
    let mut drafts = Drafts::new();
    for (name, kind) in &declared.kinds {
        let shipped = take(&mut source.vocabularies, name, diagnostics).into_iter();
        let mut of_kind: BTreeMap<_, _> = shipped
            .map(|(id, node)| (id, Draft { node, shipped: true, ..Draft::default() }))
            .collect();
        for (id, mut node) in take(&mut source.documents, name, diagnostics) {
            if let Some(shipped) = of_kind.remove(&id) {
                node = redefined(shipped.node, node);
            }
            let broken = kind.broken
                || !declared.misfits.is_empty()
                    && declared.misfits.contains(&format!("{name}.{id}"));
            of_kind.insert(id, Draft { node, broken, ..Draft::default() });
        }
        drafts.insert(name.clone(), of_kind);
    }
    drafts
}

/// Takes the `[name.ID]` tables out of every file, by id.
pub fn take(
    roots: &mut [Node],
    name: &str,
    diagnostics: &mut Vec<Diagnostic>,
) -> BTreeMap<String, Node> {
    let mut found = BTreeMap::<String, Node>::new();
    let all = roots
        .iter_mut()
        .filter_map(|root| root.remove(name)?.table_mut().map(std::mem::take))
        .flatten();
    for (id, node) in all.filter(|(_, node)| node.table().is_some()) {
        match found.entry(id) {
            Entry::Vacant(place) => drop(place.insert(node)),
            Entry::Occupied(first) => {
                diagnostics.push(twice(name, first.key(), node.key, first.get().key))
            }
        }
    }
    found
}

pub fn twice(kind: &str, id: &str, again: Span, first: Span) -> Diagnostic {
    Diagnostic::new(Code::DuplicateId, again, format!("{kind}.{id} is defined twice"))
        .label("defined again here")
        .also(first, "first defined here")
        .help("give one of them another id, or merge the two")
        .about(format!("{kind}.{id}"))
}

/// A game's entry with the id of a shipped one changes the keys that it gives.
fn redefined(mut shipped: Node, own: Node) -> Node {
    // A reminder describes the rules, so neither outlives a change to the other.
    if own.get("rules").is_some() || own.get("reminder").is_some() {
        shipped.remove("rules");
        shipped.remove("reminder");
    }
    let name = |node: &Node| node.get("name").and_then(Node::text).map(str::to_owned);
    if name(&own).is_some_and(|own| Some(own) != name(&shipped)) {
        shipped.remove("aliases");
    }
    inherit::overlaid(shipped, own)
}

/// Reads `formerly`. An engine looks an old id up, so it has to lead to one entry.
pub fn former_ids(
    kind: &str,
    drafts: &mut BTreeMap<String, Draft>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let lists: Vec<_> = drafts
        .iter_mut()
        .filter_map(|(id, draft)| Some((id.clone(), draft.node.remove("formerly")?)))
        .collect();
    let mut claimed = BTreeMap::new();
    for (id, list) in &lists {
        for (former, span) in list.items().iter().filter_map(|item| Some((item.text()?, item.span)))
        {
            let in_use =
                drafts.get(former).filter(|draft| !draft.shipped).map(|draft| draft.node.key);
            if let Some(other) = in_use.or_else(|| claimed.insert(former, span)) {
                diagnostics.push(
                    Diagnostic::new(
                        Code::DuplicateId,
                        span,
                        format!("the former id `{former}` leads to two entries"),
                    )
                    .also(other, "also used here")
                    .help("remove it from `formerly`, or give the other entry a new id")
                    .about(format!("{kind}.{id}")),
                );
            } else if let Some(draft) = drafts.get_mut(id) {
                draft.formerly.push(former.to_owned());
            }
        }
    }
}
