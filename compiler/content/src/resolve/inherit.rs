//! `extends` and `upgrade`: entries that are made from other entries.

use std::collections::BTreeMap;

use cardc_syntax::diagnostic::{Code, Diagnostic, limits, wording};
use cardc_syntax::source::{Data, Node};

use super::{Copier, Draft, Ids, gather};

/// Keys that are about one entry alone.
const NOT_INHERITED: [&str; 3] = ["formerly", "allow", "upgrade"];

fn inherited(parent: &Node, copier: &Copier) -> Node {
    let mut node = copier.copy(parent).unwrap_or_default();
    for key in NOT_INHERITED {
        node.remove(key);
    }
    node
}

pub fn extend(
    kind: &str,
    drafts: &mut BTreeMap<String, Draft>,
    ids: &Ids,
    copier: &Copier,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let children = drafts.iter().filter(|(_, draft)| draft.node.get("extends").is_some());
    let children: Vec<String> = children.map(|(id, _)| id.clone()).collect();
    let mut inheritance = Inheritance {
        kind,
        drafts,
        ids,
        copier,
        diagnostics,
        chain: Vec::new(),
        ancestors: BTreeMap::new(),
    };
    for id in children {
        inheritance.resolve(&id);
    }
}

struct Inheritance<'a> {
    kind: &'a str,
    drafts: &'a mut BTreeMap<String, Draft>,
    ids: &'a Ids,
    copier: &'a Copier,
    diagnostics: &'a mut Vec<Diagnostic>,
    /// The entries that are waiting for their parents.
    chain: Vec<String>,
    /// How many each resolved child has.
    ancestors: BTreeMap<String, usize>,
}

impl Inheritance<'_> {
    /// Fills in what an entry inherits, once its parent has what it inherits itself.
    fn resolve(&mut self, id: &str) {
        let Some(extends) = self.drafts.get_mut(id).and_then(|draft| draft.node.remove("extends"))
        else {
            return;
        };
        self.chain.push(id.to_owned());
        let parent = self.parent(&extends).unwrap_or_else(|fault| {
            self.diagnostics.push(fault.about(format!("{}.{id}", self.kind)));
            None
        });
        self.chain.pop();
        let Some(draft) = self.drafts.get_mut(id) else { return };
        draft.broken |= parent.as_ref().is_none_or(|parent| parent.broken);
        if let Some(parent) = parent {
            draft.inherits = true;
            draft.node = parent.node.overlaid(std::mem::take(&mut draft.node));
        }
    }

    /// `Ok(None)` when the reason that there is no parent is reported elsewhere.
    fn parent(&mut self, extends: &Node) -> Result<Option<Draft>, Box<Diagnostic>> {
        let Some(written) = extends.text() else { return Ok(None) };
        let fault = |code, message: String, help: &str| {
            Box::new(Diagnostic::new(code, extends.span, message).help(help))
        };
        let id = written
            .strip_prefix(self.kind)
            .and_then(|rest| rest.strip_prefix('.'))
            .unwrap_or(written);
        if id.contains('.') {
            let message =
                format!("{0} can only extend {0}", wording::a(&self.kind.replace('_', " ")));
            return Err(fault(Code::UnknownRef, message, "name an entry of the same kind"));
        }
        let base = id.strip_suffix("_plus").filter(|_| !self.drafts.contains_key(id));
        if let Some(base) = base.filter(|base| self.drafts.contains_key(*base)) {
            let help = format!("extend `{base}`, and repeat what its upgrade changes");
            return Err(fault(Code::UnknownRef, "an upgrade cannot be extended".into(), &help));
        }
        self.ids.check(Some(self.kind), id, extends.span)?;
        if let Some(start) = self.chain.iter().position(|waiting| waiting == id) {
            let message = format!(
                "`extends` goes round in a circle: {} → {id}",
                self.chain[start..].join(" → ")
            );
            return Err(fault(Code::Schema, message, "remove `extends` from one of them"));
        }
        if self.chain.len() < limits::EXTENDS_DEPTH {
            self.resolve(id);
        }
        let ancestors = 1 + self.ancestors.get(id).copied().unwrap_or_default();
        if self.chain.len().max(ancestors) >= limits::EXTENDS_DEPTH {
            let message =
                format!("more than {} entries extend each other in a row", limits::EXTENDS_DEPTH);
            return Err(fault(
                Code::Limit,
                message,
                "extend an entry nearer the start of the chain",
            ));
        }
        self.ancestors.extend(self.chain.last().map(|child| (child.clone(), ancestors)));
        Ok(self.drafts.get(id).map(|parent| Draft {
            node: inherited(&parent.node, self.copier),
            broken: parent.broken,
            ..Draft::default()
        }))
    }
}

/// Makes `ID_plus` from each entry that has an `upgrade`.
pub fn upgrade(
    kind: &str,
    drafts: &mut BTreeMap<String, Draft>,
    copier: &Copier,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let upgrades: Vec<_> =
        drafts.iter_mut().filter_map(|(id, draft)| upgrade_of(id, draft, copier)).collect();
    for (id, upgrade) in upgrades {
        match drafts.get(&id) {
            Some(taken) => diagnostics.push(
                gather::twice(kind, &id, upgrade.node.key, taken.node.key)
                    .label("an upgrade's id ends in `_plus`"),
            ),
            None => drop(drafts.insert(id, upgrade)),
        }
    }
}

fn upgrade_of(id: &str, base: &mut Draft, copier: &Copier) -> Option<(String, Draft)> {
    let changes = base.node.remove("upgrade").filter(|changes| changes.table().is_some())?;
    let mut node = inherited(&base.node, copier);
    let name =
        node.get("name").and_then(Node::text).map_or_else(|| wording::title(id), str::to_owned);
    let name = Node { key: changes.key, span: changes.key, data: Data::Text(format!("{name}+")) };
    node.table_mut()?.insert("name".into(), name);
    let node = node.overlaid(changes);
    Some((
        format!("{id}_plus"),
        Draft {
            node,
            upgrade_of: Some(id.to_owned()),
            broken: base.broken,
            inherits: base.inherits,
            ..Draft::default()
        },
    ))
}
