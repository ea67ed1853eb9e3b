//! Finds sibling modules that depend on each other, directly or through other siblings.

use std::collections::{BTreeMap, BTreeSet};

use super::modules::{Modules, Segments};

/// For each module, the siblings that it or its children use, each with the uses in words.
type Graph = BTreeMap<Segments, BTreeMap<Segments, BTreeSet<String>>>;

/// One text for each group of siblings in a circle, with a line for each use inside the group.
pub fn circles(modules: &Modules) -> Vec<String> {
    let graph = sibling_graph(modules);
    let reach: BTreeMap<_, _> = graph.keys().map(|from| (from, reachable(&graph, from))).collect();
    let group_of = |module: &Segments| -> Vec<&Segments> {
        let leads_back = |other: &&Segments| reach.get(other).is_some_and(|it| it.contains(module));
        reach[module].iter().copied().filter(leads_back).collect()
    };
    let groups: BTreeSet<_> = graph.keys().map(group_of).filter(|it| !it.is_empty()).collect();
    let describe = |group: &Vec<&Segments>| {
        let edges = group.iter().flat_map(|module| &graph[*module]);
        let uses = edges.filter(|(to, _)| group.contains(to)).flat_map(|(_, uses)| uses);
        uses.map(|words| format!("  {words}\n")).collect()
    };
    groups.iter().map(describe).collect()
}

/// What a parent defines itself is no sibling. It has no edges, and so is in no circle.
fn sibling_graph(modules: &Modules) -> Graph {
    let mut graph = Graph::new();
    for (user, used) in modules.uses() {
        let Some(fork) = user.iter().zip(&used).position(|(a, b)| a != b) else { continue };
        let edges = graph.entry(user[..=fork].to_vec()).or_default();
        let words = format!("{} uses {}", user.join("::"), used.join("::"));
        edges.entry(used[..=fork].to_vec()).or_default().insert(words);
    }
    graph
}

fn reachable<'a>(graph: &'a Graph, from: &'a Segments) -> BTreeSet<&'a Segments> {
    let (mut reached, mut waiting) = (BTreeSet::new(), vec![from]);
    while let Some(module) = waiting.pop() {
        let next = graph.get(module).into_iter().flat_map(BTreeMap::keys);
        waiting.extend(next.filter(|next| reached.insert(*next)));
    }
    reached
}
