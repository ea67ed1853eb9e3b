//! Adds the `[standard]` declarations of `kinds.toml`. They came after the first release, so each
//! gives way to a game's own of its name. One that a game does not use is left out, which keeps
//! that game's pack, bindings and spreadsheets as they were.

use cardc_syntax::source::Node;

use super::KindReader;
use crate::declare::{FieldDecl, Kind, Kinds};

/// The tables that may use a declaration. `None` stands for tables that use them all.
type Users<'a> = Option<&'a [&'a Node]>;

impl KindReader<'_> {
    pub(super) fn add_standard(&mut self, kinds: &mut Kinds, shipped: &Node, roots: Users<'_>) {
        for (name, declared) in shipped.nearest(&["standard"]).pairs() {
            let built_in = shipped.nearest(&["kind"]).get(name);
            if let Some((kind, built_in)) = kinds.get_mut(name).zip(built_in) {
                self.extend(kind, declared, built_in, inside(roots, name).as_deref());
            } else if !kinds.contains_key(name) && is_used(roots, name) {
                let mut kind = Kind { standard: true, ..self.blank(name, false) };
                self.kind(&mut kind, declared);
                kinds.insert(name.to_owned(), kind);
            }
        }
        if let Some(event) = kinds.get_mut("event") {
            self.give_pages_choices(event, shipped);
        }
    }

    fn extend(&mut self, kind: &mut Kind, declared: &Node, built_in: &Node, users: Users<'_>) {
        let pairs = |key| declared.get(key).into_iter().flat_map(Node::pairs);
        let is_wanted = |kind: &Kind, name: &str| {
            !kind.fields.contains_key(name)
                && !kind.parts.contains_key(name)
                && is_used(users, name)
        };
        for (name, field) in pairs("fields") {
            if is_wanted(kind, name)
                && let Some(field) = self.fields.read(name, field)
            {
                kind.fields.insert(name.to_owned(), FieldDecl { standard: true, ..field });
            }
        }
        for (name, part) in pairs("parts") {
            let built_in = built_in.get("parts").and_then(|parts| parts.get(name));
            if let Some((part_kind, built_in)) = kind.parts.get_mut(name).zip(built_in) {
                self.extend(part_kind, part, built_in, inside(users, name).as_deref());
            } else if is_wanted(kind, name) {
                let mut part_kind = Kind { standard: true, ..self.blank(name, true) };
                self.extend(&mut part_kind, part, &Node::default(), None);
                kind.parts.insert(name.to_owned(), part_kind);
            }
        }
    }

    /// A page's choices are of the event's own kind of choice, with the fields that the game adds.
    fn give_pages_choices(&mut self, event: &mut Kind, shipped: &Node) {
        if !event.parts.get("page").is_some_and(|page| page.standard) {
            return;
        }
        let [declared, built_in] = ["standard", "kind"].map(|it| shipped.nearest(&[it, "event"]));
        self.extend(event, declared, built_in, None);
        if let [Some(page), Some(choice)] = event.parts.get_disjoint_mut(["page", "choice"]) {
            page.parts.insert("choice".into(), choice.clone());
        }
    }
}

fn is_used(users: Users<'_>, key: &str) -> bool {
    users.is_none_or(|users| users.iter().any(|user| user.get(key).is_some()))
}

/// The entries or parts that the users have under `key`, and their upgrades.
fn inside<'a>(users: Users<'a>, key: &str) -> Option<Vec<&'a Node>> {
    let tables = users?.iter().filter_map(|user| user.get(key)).flat_map(Node::pairs);
    Some(tables.flat_map(|(_, table)| std::iter::once(table).chain(table.get("upgrade"))).collect())
}
