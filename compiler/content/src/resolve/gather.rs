//! Collects entries from every file, and sees that no id is used twice.

use std::collections::BTreeMap;

use cardc_syntax::diagnostic::{Code, Diagnostic, Span};
use cardc_syntax::source::{Data, Node, Source};

use super::{Draft, Drafts};
use crate::declare::Declared;

pub fn entries(
    source: &mut Source,
    declared: &Declared,
    diagnostics: &mut Vec<Diagnostic>,
) -> Drafts {
    let mut drafts = Drafts::new();
    for (name, kind) in &declared.kinds {
        let mut shipped = take(&mut source.vocabularies, name, diagnostics);
        let own =
            take(&mut source.documents, name, diagnostics).into_iter().map(|(id, mut node)| {
                if let Some(shipped) = shipped.remove(&id) {
                    node = redefined(shipped, node);
                }
                let is_misfit = !declared.misfits.is_empty()
                    && declared.misfits.contains(&format!("{name}.{id}"));
                (id, Draft { node, broken: kind.broken || is_misfit, ..Draft::default() })
            });
        let mut of_kind: BTreeMap<_, _> = own.collect();
        let unchanged = |(id, node)| (id, Draft { node, shipped: true, ..Draft::default() });
        of_kind.extend(shipped.into_iter().map(unchanged));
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
    let tables =
        roots.iter_mut().filter_map(|root| root.remove(name)?.table_mut().map(std::mem::take));
    let mut all: Vec<_> = tables.flatten().filter(|(_, node)| node.table().is_some()).collect();
    all.sort_by(|a, b| a.0.cmp(&b.0));
    all.dedup_by(|(id, again), (first_id, first)| {
        diagnostics.extend((id == first_id).then(|| twice(name, id, again.key, first.key)));
        id == first_id
    });
    all.into_iter().collect()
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
    if let Some(new) = name(&own).filter(|own| Some(own) != name(&shipped).as_ref()) {
        shipped.remove("aliases");
        // Its rules count its own stacks by its name.
        if let Some(old) = name(&shipped)
            && let Some(Data::Text(rules)) =
                shipped.table_mut().and_then(|it| it.get_mut("rules")).map(|it| &mut it.data)
        {
            *rules = rules.replace(&old, &new);
        }
    }
    shipped.overlaid(own)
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
