//! The words by which rules may call an entry, and an index of them for kinds with thousands of
//! entries, which would make the grammar's trie slow to build and to walk.

use std::collections::HashSet;
use std::hash::BuildHasher;

use cardc_content::resolve::Draft;
use cardc_syntax::diagnostic::wording;
use cardc_syntax::source::Node;
use foldhash::fast::{FixedState, RandomState};
use rayon::prelude::*;

use super::token::{Token, tokens};
use super::{Symbols, markup};

/// Whether the names of a kind's entries stand out in text.
pub fn is_marked(kind: &str) -> bool {
    matches!(kind, "status" | "keyword")
}

/// An entry's name, its plural, its aliases and its id, each as [`words_of`] gives it.
pub fn of_entry(kind: &str, id: &str, draft: &Draft, symbols: &Symbols) -> Vec<String> {
    if let Some(known) = &draft.names {
        return known.to_vec();
    }
    let entry = &draft.node;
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

/// Each of some names once, as its words with a space between them.
pub fn words_of(names: &[String]) -> Vec<String> {
    let words = |name: &String| {
        let mut words = String::with_capacity(name.len());
        for token in tokens(name) {
            words.extend([if words.is_empty() { "" } else { " " }, &token.text]);
        }
        words
    };
    let mut names: Vec<_> = names.iter().map(words).filter(|words| !words.is_empty()).collect();
    names.sort();
    names.dedup();
    names
}

#[derive(Debug, Default)]
pub struct Names {
    /// As [`words_of`] gives them, each with its production.
    sorted: Vec<(String, usize)>,
    /// A hash of each one's first word. Most words start no name, and need no search.
    starts: HashSet<u64, RandomState>,
}

impl Names {
    pub fn new(mut names: Vec<(String, usize)>) -> Self {
        names.par_sort_unstable();
        let first_word = |(name, _): &(String, _)| hash(name.split(' ').next().unwrap_or_default());
        Self { starts: names.iter().map(first_word).collect(), sorted: names }
    }

    /// The length and the production of each name that `tokens` start with.
    pub fn starting(&self, tokens: &[Token]) -> Vec<(usize, usize)> {
        if !tokens.first().is_some_and(|first| self.starts.contains(&hash(&first.text))) {
            return Vec::new();
        }
        let (mut found, mut possible, mut start) = (Vec::new(), &self.sorted[..], String::new());
        for (at, token) in tokens.iter().enumerate() {
            start += &token.text;
            possible = with_start(possible, &start);
            let whole = possible.iter().take_while(|(name, _)| *name == start);
            found.extend(whole.map(|&(_, production)| (at + 1, production)));
            if possible.is_empty() {
                break;
            }
            start.push(' ');
        }
        found
    }

    pub fn has_first_word(&self, token: &Token) -> bool {
        let longer = with_start(&self.sorted, &format!("{} ", token.text));
        !longer.is_empty() || !self.starting(std::slice::from_ref(token)).is_empty()
    }
}

fn hash(word: &str) -> u64 {
    FixedState::default().hash_one(word)
}

fn with_start<'a>(sorted: &'a [(String, usize)], start: &str) -> &'a [(String, usize)] {
    let later = &sorted[sorted.partition_point(|(name, _)| name.as_str() < start)..];
    &later[..later.partition_point(|(name, _)| name.starts_with(start))]
}
