//! The words by which rules may call an entry, and an index of them for kinds with thousands of
//! entries, which would make the grammar's trie slow to build and to walk.

use rayon::prelude::*;

use super::token::{Token, tokens};
use super::{Symbols, markup};
use crate::diagnostic::wording;
use crate::source::Node;

/// Whether the names of a kind's entries stand out in text.
pub fn is_marked(kind: &str) -> bool {
    matches!(kind, "status" | "keyword")
}

/// An entry's name, its plural, its aliases and its id, each as words.
pub fn of_entry(kind: &str, id: &str, entry: &Node, symbols: &Symbols) -> Vec<Vec<String>> {
    let name =
        entry.get("name").and_then(Node::text).map(|name| markup::parse(name, symbols).plain());
    let mut names = with_plural(name.unwrap_or_else(|| wording::title(id)));
    let aliases = entry.get("aliases").map_or(&[][..], Node::items);
    names.extend(aliases.iter().filter_map(Node::text).map(String::from));
    // The id tells apart two entries of one name.
    names.push(if is_marked(kind) { format!("{{{id}}}") } else { id.replace('_', " ") });
    words_of(&names)
}

pub fn with_plural(name: String) -> Vec<String> {
    vec![wording::plural(&name), name]
}

/// The words of each of some names, once.
pub fn words_of(names: &[String]) -> Vec<Vec<String>> {
    let words =
        |name: &String| tokens(name).into_iter().map(|token| token.text).collect::<Vec<_>>();
    let mut names: Vec<_> = names.iter().map(words).filter(|words| !words.is_empty()).collect();
    names.sort();
    names.dedup();
    names
}

/// Names as their words, sorted, each with its production.
#[derive(Debug, Default)]
pub struct Names(Vec<(Vec<String>, usize)>);

impl Names {
    pub fn new(mut names: Vec<(Vec<String>, usize)>) -> Self {
        names.par_sort_unstable();
        Self(names)
    }

    /// The length and the production of each name that `tokens` start with.
    pub fn starting(&self, tokens: &[Token]) -> Vec<(usize, usize)> {
        let (mut found, mut possible) = (Vec::new(), &self.0[..]);
        for (at, token) in tokens.iter().enumerate() {
            let word = Some(&token.text);
            possible = &possible[possible.partition_point(|(words, _)| words.get(at) < word)..];
            possible = &possible[..possible.partition_point(|(words, _)| words.get(at) == word)];
            if possible.is_empty() {
                break;
            }
            let whole = possible.iter().take_while(|(words, _)| words.len() == at + 1);
            found.extend(whole.map(|&(_, production)| (at + 1, production)));
        }
        found
    }

    pub fn has_first_word(&self, token: &Token) -> bool {
        self.0.binary_search_by(|(words, _)| words.first().cmp(&Some(&token.text))).is_ok()
    }
}
