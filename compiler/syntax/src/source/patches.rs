//! `[patch.KIND.ID]`: a package's changes to what its bases define.

use std::collections::BTreeMap;

use super::{Base, Data, Node};
use crate::diagnostic::{Code, Diagnostic, Span, wording};

/// One value that a package sets, or one entry that it removes.
#[derive(Debug, Clone)]
pub struct Patch {
    /// The kind and the id, then the keys that lead to the value. A removal has none of those,
    /// and nor has the patch of an entry that is not there.
    pub path: Vec<String>,
    pub node: Node,
    /// What it removes.
    pub removed: Option<Node>,
    /// Its package's place among the bases. The game's own comes after them all.
    pub package: usize,
}

impl Patch {
    /// `kind.id`.
    pub fn target(&self) -> String {
        self.path[..2].join(".")
    }
}

struct Patcher<'a> {
    bases: &'a [Base],
    done: Vec<Patch>,
    /// The places in `done` of the patches of each entry.
    by_target: BTreeMap<String, Vec<usize>>,
    /// Pairs of patches that disagree, until a package that is built on both decides.
    conflicts: Vec<[usize; 2]>,
}

/// Takes the patches out of the packages' files, and applies them in the order of the packages.
pub(super) fn apply(
    documents: &mut [Node],
    bases: &[Base],
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Patch> {
    let mut patcher =
        Patcher { bases, done: Vec::new(), by_target: BTreeMap::new(), conflicts: Vec::new() };
    // A game's own kind of that name comes first.
    if bases.is_empty()
        || documents.iter().any(|root| root.get("kind").is_some_and(|it| it.get("patch").is_some()))
    {
        return Vec::new();
    }
    let mut tables: Vec<_> = documents
        .iter_mut()
        .filter_map(|root| Some((patcher.package_of(root.span), root.remove("patch")?)))
        .collect();
    tables.sort_by_key(|(package, _)| *package);
    for (package, table) in &tables {
        let shapeless = [table]
            .into_iter()
            .chain(table.pairs().map(|it| it.1))
            .filter(|it| it.table().is_none());
        diagnostics.extend(shapeless.map(|it| {
            Diagnostic::new(Code::Schema, it.key, "a patch names a kind and an id")
                .help("write `[patch.card.jab]`")
        }));
        for (kind, id, change) in table
            .pairs()
            .flat_map(|(kind, all)| all.pairs().map(move |(id, change)| (kind, id, change)))
        {
            diagnostics.extend(patcher.patch(documents, *package, [kind, id], change));
        }
    }
    diagnostics.extend(patcher.conflicts.iter().map(|pair| patcher.conflict(*pair)));
    patcher.done
}

impl Patcher<'_> {
    fn package_of(&self, span: Span) -> usize {
        self.bases.iter().position(|base| base.holds(span)).unwrap_or(self.bases.len())
    }

    fn is_built_on(&self, package: usize, other: usize) -> bool {
        self.bases.get(package).map_or(other < package, |base| base.below.contains(&other))
    }

    fn patch(
        &mut self,
        documents: &mut [Node],
        package: usize,
        [kind, id]: [&str; 2],
        change: &Node,
    ) -> Option<Diagnostic> {
        let mut leaves = Vec::new();
        gather(vec![kind.to_owned(), id.to_owned()], change, &mut leaves);
        let is_removal = matches!(change.get("remove").map(|it| &it.data), Some(Data::Bool(true)));
        let holds = |root: &Node| {
            root.get(kind).is_some_and(|all| all.get(id).is_some())
                && self.is_built_on(package, self.package_of(root.span))
        };
        let holders: Vec<_> = (0..documents.len()).filter(|at| holds(&documents[*at])).collect();
        let Some(&first) = holders.first() else {
            self.done.push(Patch {
                path: vec![kind.to_owned(), id.to_owned()],
                node: change.clone(),
                removed: None,
                package,
            });
            return Some(self.nothing(documents, package, [kind, id], change.key));
        };
        if is_removal {
            let removed = holders
                .iter()
                .filter_map(|at| documents[*at].table_mut()?.get_mut(kind)?.remove(id))
                .last();
            self.record(Patch {
                path: vec![kind.to_owned(), id.to_owned()],
                node: change.clone(),
                removed,
                package,
            });
            return None;
        }
        for (path, node) in leaves.into_iter().filter(|(path, _)| path[2..] != ["remove"]) {
            // A kind may be declared in several files.
            let has_it = |at: &&usize| {
                path.iter().try_fold(&documents[**at], |node, key| node.get(key)).is_some()
            };
            let at = holders.iter().find(has_it).copied().unwrap_or(first);
            set(&mut documents[at], &path, node);
            self.record(Patch { path, node: node.clone(), removed: None, package });
        }
        None
    }

    fn record(&mut self, patch: Patch) {
        let (at, earlier) =
            (self.done.len(), self.by_target.get(&patch.target()).cloned().unwrap_or_default());
        let overlaps = |other: &Patch| {
            patch.path.starts_with(&other.path) || other.path.starts_with(&patch.path)
        };
        let is_decided = |pair: &[usize; 2]| {
            pair.iter().all(|it| {
                overlaps(&self.done[*it]) && self.is_built_on(patch.package, self.done[*it].package)
            })
        };
        self.conflicts = self.conflicts.iter().filter(|pair| !is_decided(pair)).copied().collect();
        let disagrees = |other: &Patch| {
            overlaps(other)
                && !self.is_built_on(patch.package, other.package)
                && other.node.to_json() != patch.node.to_json()
        };
        let rival = earlier
            .into_iter()
            .rfind(|it| overlaps(&self.done[*it]))
            .filter(|it| disagrees(&self.done[*it]));
        self.conflicts.extend(rival.map(|rival| [rival, at]));
        self.by_target.entry(patch.target()).or_default().push(at);
        self.done.push(patch);
    }

    fn conflict(&self, pair: [usize; 2]) -> Diagnostic {
        let [first, second] = pair.map(|at| &self.done[at]);
        Diagnostic::new(
            Code::DuplicateId,
            second.node.key,
            format!("`{}` is patched in two different ways", first.path.join(".")),
        )
        .also(first.node.key, "the other patch")
        .help(
            "remove one, or decide between them by patching it in a package that is built on both",
        )
    }

    fn nothing(
        &self,
        documents: &[Node],
        package: usize,
        [kind, id]: [&str; 2],
        span: Span,
    ) -> Diagnostic {
        let fault = Diagnostic::new(
            Code::UnknownRef,
            span,
            format!("no base has a `{kind}.{id}` to patch"),
        );
        if let Some(removal) =
            self.done.iter().find(|it| it.removed.is_some() && it.path == [kind, id])
        {
            return fault
                .also(removal.node.key, "it is removed here")
                .help("remove one of the two patches");
        }
        let seen =
            documents.iter().filter(|root| self.is_built_on(package, self.package_of(root.span)));
        let entries: Vec<_> =
            seen.filter_map(|root| root.get(kind)).flat_map(Node::pairs).collect();
        let renamed = entries.iter().find(|(_, entry)| {
            entry
                .get("formerly")
                .is_some_and(|it| it.items().iter().any(|it| it.text() == Some(id)))
        });
        let close = wording::closest(id, entries.iter().map(|it| it.0));
        match renamed.or_else(|| entries.iter().find(|it| Some(it.0) == close)) {
            Some((meant, entry)) => {
                fault.also(entry.key, "the base has this").help(format!("did you mean `{meant}`?"))
            }
            None => {
                let base =
                    self.bases.iter().enumerate().rfind(|(at, _)| self.is_built_on(package, *at));
                let fault = base.into_iter().fold(fault, |fault, (_, base)| {
                    fault.also(base.settings.key, "not in this base")
                });
                fault.help(format!("to add it, write `[{kind}.{id}]`"))
            }
        }
    }
}

/// The values that are not tables, each with the keys that lead to it.
fn gather<'a>(path: Vec<String>, node: &'a Node, leaves: &mut Vec<(Vec<String>, &'a Node)>) {
    if node.table().is_none() {
        return leaves.push((path, node));
    }
    node.pairs()
        .for_each(|(key, inner)| gather([&path[..], &[key.to_owned()]].concat(), inner, leaves));
}

fn set(target: &mut Node, path: &[String], value: &Node) {
    let Some((key, rest)) = path.split_first() else { return target.clone_from(value) };
    let empty = || Node { key: value.key, span: value.span, ..Node::default() };
    if target.table().is_none() {
        *target = empty();
    }
    if let Some(table) = target.table_mut() {
        set(table.entry(key.clone()).or_insert_with(empty), rest, value);
    }
}
