//! Whether a change of names can change how a text is read.

use cardc_language::tokens;
use cardc_syntax::memo::hash;
use cardc_syntax::source::Node;
use foldhash::{HashMap, HashSet};

/// The hashes of some texts' words, sorted.
pub struct Words(Vec<u64>);

#[derive(Default)]
pub struct ChangedNames {
    by_first_word: HashMap<u64, Vec<Vec<u64>>>,
    words: HashSet<u64>,
    /// One of them is no entry's, and so may be what a typo was meant as.
    pub has_terms: bool,
}

pub fn texts_in(node: &Node, texts: &mut Vec<String>) {
    texts.extend(node.text().map(String::from));
    let items = node.items().iter().filter(|item| !std::ptr::eq(*item, node));
    items.chain(node.pairs().map(|(_, inner)| inner)).for_each(|inner| texts_in(inner, texts));
}

impl Words {
    /// An id counts as its words too, wherever it stands: `{card=big_shiv}`.
    pub fn of(texts: impl IntoIterator<Item = String>) -> Self {
        let mut words = Vec::new();
        for text in texts {
            let spaced = text
                .contains(['_', '{', '[', '('])
                .then(|| text.replace(|c: char| c.is_ascii_punctuation(), " "));
            let all = [text].into_iter().chain(spaced).flat_map(|text| tokens(&text));
            words.extend(all.map(|token| hash(token.text.as_str())));
        }
        words.sort_unstable();
        words.dedup();
        Self(words)
    }
}

impl ChangedNames {
    pub fn add(&mut self, name: &str) {
        let words: Vec<_> = name.split(' ').map(hash).collect();
        self.words.extend(&words);
        self.by_first_word.entry(words[0]).or_default().push(words);
    }

    /// Whether a text with these words may now be read another way.
    pub fn are_in(&self, Words(words): &Words, is_loose: bool) -> bool {
        if is_loose {
            return self.has_terms || words.iter().any(|word| self.words.contains(word));
        }
        let mut names = words.iter().filter_map(|word| self.by_first_word.get(word)).flatten();
        names.any(|name| name.iter().all(|word| words.binary_search(word).is_ok()))
    }
}
