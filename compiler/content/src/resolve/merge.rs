//! Merges an entry with the one that it changes.

use cardc_syntax::source::{Data, Node};

/// `own` on top of `base`. Tables merge key by key; any other value is replaced.
pub fn overlaid(base: Node, own: Node) -> Node {
    match (base.data, own.data) {
        (Data::Table(mut table), Data::Table(changes)) => {
            for (key, change) in *changes {
                match table.get_mut(&key) {
                    Some(old) => *old = overlaid(std::mem::take(old), change),
                    None => drop(table.insert(key, change)),
                }
            }
            Node { data: Data::Table(table), ..own }
        }
        (_, data) => Node { data, ..own },
    }
}
