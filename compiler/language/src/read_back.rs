//! What read-back calls a game's statuses, resources, zones and entries.

use cardc_content::declare::example::RESOURCES;
use cardc_content::resolve::Resolved;
use cardc_program::IdKind;
use cardc_readback::Names;
use cardc_syntax::diagnostic::wording;
use cardc_syntax::source::Node;

pub fn read_back_names(resolved: &Resolved) -> Names {
    let entries = resolved.drafts.iter().filter(|(kind, _)| *kind != "keyword");
    let declared = entries.flat_map(|(kind, drafts)| {
        drafts.iter().map(move |(id, draft)| {
            let name = draft.node.get("name").and_then(Node::text);
            let name = name.map_or_else(|| wording::title(id), String::from);
            match kind.as_str() {
                "status" => (IdKind::Status, id.clone(), name),
                "resource" => (IdKind::Resource, id.clone(), name),
                "zone" => (IdKind::Zone, id.clone(), name),
                _ => (IdKind::Entry, [kind, ".", id].concat(), name),
            }
        })
    });
    let is_taken = |word: &str| {
        resolved.drafts.get("resource").into_iter().flatten().any(|(id, draft)| {
            let name = draft.node.get("name").and_then(Node::text);
            id == word || name.is_some_and(|it| it.eq_ignore_ascii_case(word))
        })
    };
    let built_in = RESOURCES.into_iter().filter(|id| !is_taken(id));
    declared.chain(built_in.map(|id| (IdKind::Resource, id.into(), wording::title(id)))).collect()
}
