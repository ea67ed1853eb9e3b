//! Says how two rules differ: by their numbers and names where the trees have one shape, as in
//! "damage 6 to 8", and otherwise by their text.

use std::collections::BTreeMap;

use cardc_pack::{Op, Rules, Takes, Term};
use cardc_program::Program;

use super::values::Comparison;
use super::{Detail, programs, quoted};

/// One filled slot that holds no effects, on both sides.
struct Leaf {
    label: String,
    old: Term,
    new: Term,
    /// The two in words, if they differ.
    shown: Option<(String, String)>,
}

impl<'a> Comparison<'a> {
    pub fn rules(self, what: &str, old: &Rules, new: &Rules) -> Vec<Detail> {
        let (from, to) = (quoted(&old.text), quoted(&new.text));
        let whole = |message| vec![Detail::new(what, &old.text, &new.text, message)];
        let mut leaves = Vec::new();
        let programs = programs::beyond_trees(old, new);
        let compared = match &programs {
            Some([old, new]) => self.programs(old, new, &mut leaves),
            None if old == new => return Vec::new(),
            None => self.lists(&old.effects, &new.effects, &mut leaves),
        };
        if compared.is_none() {
            return match from == to {
                true => whole(format!("{what} {to} compiled to other effects")),
                false => whole(format!("{what} {from} to {to}")),
            };
        }
        // Everyone knows that damage is in the rules, but not that it is in some other field.
        let owner = if what == "rules" { String::new() } else { format!("{what} ") };
        let details = told_apart(&owner, leaves);
        if details.is_empty() && from != to {
            return whole(format!("{what} reworded as {to}"));
        }
        details
    }

    /// `None` unless the programs differ only in numbers that have names.
    fn programs(self, old: &Program, new: &Program, leaves: &mut Vec<Leaf>) -> Option<()> {
        let ((old_shape, old), (new_shape, new)) =
            (programs::amounts(old, self.new), programs::amounts(new, self.new));
        let leaf = |((_, from), (label, to)): ((String, f64), (String, f64))| {
            let shown = (from != to).then(|| (from.to_string(), to.to_string()));
            Leaf { label, old: Term::Number(from), new: Term::Number(to), shown }
        };
        (old_shape == new_shape).then(|| leaves.extend(old.into_iter().zip(new).map(leaf)))
    }

    /// `None` if the trees have different shapes.
    fn lists(self, old: &[Term], new: &[Term], leaves: &mut Vec<Leaf>) -> Option<()> {
        if old.len() != new.len() {
            return None;
        }
        old.iter().zip(new).try_for_each(|(old, new)| self.ops(old.as_op()?, new.as_op()?, leaves))
    }

    fn ops(self, old: &Op, new: &Op, leaves: &mut Vec<Leaf>) -> Option<()> {
        let is_other_text = new.name == "text" && old != new;
        if old.name != new.name || old.slots.len() != new.slots.len() || is_other_text {
            return None;
        }
        new.slots.iter().try_for_each(|(slot, after)| {
            let (before, kind) = (old.slot(slot)?, kind_in(new, slot));
            let (Some(from), Some(to)) = (self.word(kind, before), self.word(kind, after)) else {
                return self.lists(before.items(), after.items(), leaves);
            };
            let is_same = |(old, new): (&Term, &Term)| match (old, new) {
                (Term::Text(old), Term::Text(new)) => self.is_same_entry(kind, old, new),
                _ => old == new,
            };
            let (was, is) = (before.items(), after.items());
            let differs = was.len() != is.len() || !was.iter().zip(is).all(is_same);
            let (label, shown) = (self.label(new, slot), differs.then_some((from, to)));
            leaves.push(Leaf { label, old: before.clone(), new: after.clone(), shown });
            Some(())
        })
    }

    /// A term that a word or two can stand for.
    fn word(self, kind: &str, term: &Term) -> Option<String> {
        match term {
            Term::Number(n) => Some(n.to_string()),
            Term::Text(id) => Some(self.name(kind, id).to_owned()),
            Term::Op(op) if op.slots.is_empty() => Some(op.name.replace('_', " ")),
            Term::List(items) if items.iter().all(|item| item.as_op().is_none()) => {
                let words: Option<Vec<_>> =
                    items.iter().map(|item| self.word(kind, item)).collect();
                Some(words?.join(", "))
            }
            _ => None,
        }
    }

    /// An amount goes by the status or keyword that it is of, or by its op: "Poison", "damage".
    /// Any other slot adds its own name: "damage target".
    fn label(self, op: &Op, slot: &str) -> String {
        let named =
            op.slots.iter().filter(|(other, _)| *other != slot).find_map(|(other, term)| {
                let (kind, id) = (kind_in(op, other), term.as_str()?);
                (!kind.is_empty()).then(|| self.name(kind, id).to_owned())
            });
        let verb = op.name.replace('_', " ");
        let head = match named {
            Some(name) if op.means().is_none_or(|means| means == "apply") => name,
            Some(name) => format!("{verb} {name}"),
            None => verb,
        };
        if slot == "amount" || slot == head {
            head
        } else {
            format!("{head} {}", slot.replace('_', " "))
        }
    }
}

/// The kind whose ids fill a slot, or nothing.
fn kind_in<'a>(op: &'a Op, slot: &'a str) -> &'a str {
    match op.phrase().map(|phrase| phrase.slots.get(slot).map(|slot| &slot.takes)) {
        Some(Some(Takes::Ref { kind, .. })) => kind,
        None if slot == "keyword" => slot,
        _ => "",
    }
}

/// The leaves that differ. Where one label stands for several, each says which it is.
fn told_apart(owner: &str, leaves: Vec<Leaf>) -> Vec<Detail> {
    let mut counts: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    leaves.iter().for_each(|leaf| counts.entry(&leaf.label).or_default().1 += 1);
    let details = leaves.iter().filter_map(|leaf| {
        let (position, total) = counts.get_mut(leaf.label.as_str())?;
        *position += 1;
        let (from, to) = leaf.shown.as_ref()?;
        let which = if *total > 1 { ordinal(*position) + " " } else { String::new() };
        let what = format!("{owner}{which}{}", leaf.label);
        Some(Detail::new(&what, &leaf.old, &leaf.new, format!("{what} {from} to {to}")))
    });
    details.collect()
}

fn ordinal(position: usize) -> String {
    let words = ["first", "second", "third", "fourth", "fifth"];
    words.get(position - 1).map_or_else(|| format!("no. {position}"), |word| (*word).to_owned())
}
