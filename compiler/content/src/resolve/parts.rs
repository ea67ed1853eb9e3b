//! Checks the keys by which an entry names its own parts: phases, moves and pages.

use cardc_syntax::diagnostic::{Code, Diagnostic, wording};
use cardc_syntax::source::Node;

use crate::declare::Kind;

pub fn check(kind: &Kind, entry: &Node) -> Vec<Diagnostic> {
    let mut references: Vec<(&str, &Node)> = Vec::new();
    match kind.name.as_str() {
        "enemy" => {
            let phases = parts(entry, "move").filter_map(|part| part.get("phases"));
            references.extend(phases.flat_map(Node::items).map(|item| ("phase", item)));
            let moves = ["opening", "cycle"].map(|key| standard_key(kind, entry, key));
            references.extend(
                moves.into_iter().flatten().flat_map(Node::items).map(|item| ("move", item)),
            );
        }
        "event" => {
            let pages = std::iter::once(entry).chain(parts(entry, "page"));
            let mut next = Vec::new();
            if let Some(choice_kind) = kind.parts.get("choice") {
                for choice in pages.flat_map(|page| parts(page, "choice")) {
                    next.extend(standard_key(choice_kind, choice, "next"));
                    next.extend(parts(choice, "outcome").filter_map(|outcome| {
                        standard_key(choice_kind.parts.get("outcome")?, outcome, "next")
                    }));
                }
            }
            references.extend(next.into_iter().map(|item| ("page", item)));
        }
        _ => {}
    }
    references.into_iter().filter_map(|(part, item)| unknown(kind, entry, part, item)).collect()
}

fn parts<'a>(owner: &'a Node, name: &str) -> impl Iterator<Item = &'a Node> + use<'a> {
    owner.get(name).into_iter().flat_map(Node::pairs).map(|(_, part)| part)
}

/// A key's value, unless the field of that name is the game's own.
fn standard_key<'a>(kind: &Kind, node: &'a Node, key: &str) -> Option<&'a Node> {
    node.get(key).filter(|_| kind.fields.get(key).is_some_and(|field| field.standard))
}

fn unknown(kind: &Kind, entry: &Node, part: &str, item: &Node) -> Option<Diagnostic> {
    let known = entry.get(part).and_then(Node::table);
    let id = item.text().filter(|id| !known.is_some_and(|known| known.contains_key(*id)))?;
    let owner = kind.noun();
    let known = known.into_iter().flatten().map(|(id, _)| id.as_str());
    let help = wording::closest(id, known).map_or_else(
        || format!("correct the id, or add `{part}.{id}` to the {owner}"),
        |meant| format!("did you mean `{meant}`?"),
    );
    let message = format!("this {owner} has no {part} `{id}`");
    Some(Diagnostic::new(Code::UnknownRef, item.span, message).help(help))
}
