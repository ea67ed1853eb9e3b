//! The names of one game: its statuses, resources, zones, types and entries.

use foldhash::HashMap;

use crate::tree::Tree;

/// One token of a sentence.
#[derive(Debug, Clone, Copy)]
pub struct Word<'a> {
    /// In lower case. A number's is its digits.
    pub text: &'a str,
    pub number: Option<f64>,
    pub is_lower_case: bool,
}

/// What a name stands for.
#[derive(Debug, Clone, PartialEq)]
pub enum Meaning {
    /// With whether its stacks are turns.
    Status(String, bool),
    Resource(String),
    /// So many icons of a resource, side by side.
    Icons(String, usize),
    Zone(String),
    /// A type, rarity, faction or tag.
    Tag(String),
    /// A kind of entry other than cards and enemies.
    Kind(String),
    Field(String),
    /// A field that holds a range.
    Range(String),
    /// A field that holds more rules.
    Text(String),
    Keyword(String),
    /// A keyword that stands for one of the program's flags, by the flag's name.
    Flag(&'static str),
    /// By its key.
    Entry(String),
    /// "Deck", in a game that has another name for the draw pile.
    RunDeck,
    DrawDeck,
    /// "Full", with the most cards that a hand keeps.
    FullHand(f64),
}

#[derive(Debug, Default)]
pub struct Lexicon {
    /// By their words with a space between. The first words of a name are here too, with no meaning.
    names: HashMap<String, Vec<Meaning>>,
}

/// A name in a sentence, as one symbol of the grammar.
pub struct Match {
    pub symbol: &'static str,
    pub length: usize,
    pub tree: Tree,
    pub cost: i32,
}

impl Lexicon {
    pub fn with_room_for(entries: usize) -> Self {
        // A name, its plural, the id, and a start of the name.
        Self { names: HashMap::with_capacity_and_hasher(4 * entries, Default::default()) }
    }

    /// `name` is its tokens, with a space between them.
    pub fn add(&mut self, name: String, meaning: Meaning) {
        for (end, _) in name.rmatch_indices(' ') {
            if self.names.contains_key(&name[..end]) {
                break;
            }
            self.names.insert(name[..end].into(), Vec::new());
        }
        let meanings = self.names.entry(name).or_default();
        // Entries differ by their keys, and thousands may share a name.
        if matches!(meaning, Meaning::Entry(_)) || !meanings.contains(&meaning) {
            meanings.push(meaning);
        }
    }

    /// The names that `words` start with.
    pub(crate) fn matches(&self, words: &[Word<'_>], found: &mut Vec<Match>) {
        let mut name = String::new();
        for (at, word) in words.iter().enumerate() {
            name += word.text;
            let Some(meanings) = self.names.get(&name) else { break };
            let mut add =
                |symbol, tree, cost| found.push(Match { symbol, length: at + 1, tree, cost });
            let mut keys = Vec::new();
            for meaning in meanings {
                match meaning {
                    Meaning::Status(id, is_timed) => {
                        add("status", Tree::text(id), 0);
                        is_timed.then(|| add("timed_status", Tree::text(id), 0));
                    }
                    Meaning::Resource(id) => add("resource", Tree::text(id), 0),
                    Meaning::Icons(id, count) => {
                        let stat = Tree::call("resource", Tree::text(id));
                        add(
                            "icons",
                            Tree::record([("stat", stat), ("amount", Tree::value(*count as f64))]),
                            0,
                        );
                    }
                    Meaning::Zone(id) => add("zone", Tree::call("declared", Tree::text(id)), 0),
                    Meaning::Tag(tag) => add("tag", Tree::text(tag), 0),
                    Meaning::Kind(kind) => add("kind", Tree::text(kind), 0),
                    Meaning::Field(name) => add("field", Tree::text(name), 0),
                    Meaning::Range(name) => {
                        let end = |end| (end, Tree::text(format!("{name}.{end}")));
                        add("range_field", Tree::record(["min", "max"].map(end)), 0);
                    }
                    Meaning::Text(name) => add("text_field", Tree::text(name), 0),
                    Meaning::Keyword(id) => add("keyword", Tree::text(id), 0),
                    Meaning::Flag(flag) => add("flag", Tree::word(flag), 0),
                    Meaning::Entry(key) => keys.push(key.as_str()),
                    Meaning::RunDeck => add("run_deck", Tree::word("deck"), 0),
                    Meaning::FullHand(cards) => add("full_hand", Tree::value(*cards), 0),
                    Meaning::DrawDeck => add("draw_deck", Tree::word("draw"), 0),
                }
            }
            // Many entries are named with a common word, which in lower case is more likely that.
            let cost = i32::from(words[0].is_lower_case);
            entries(&keys, &mut |symbol, tree| add(symbol, tree, cost));
            name.push(' ');
        }
    }

    /// The filter for the cards that have a word in their names.
    pub(crate) fn cards_named_with(&self, word: &str) -> Option<Tree> {
        let named = self.names.iter().filter(|(name, _)| name.split(' ').any(|it| it == word));
        let keys = named.flat_map(|(_, meanings)| meanings).filter_map(|meaning| match meaning {
            Meaning::Entry(key) if key.starts_with("card.") => Some(key.as_str()),
            _ => None,
        });
        any_of(keys.collect())
    }
}

/// A name that several entries of a kind share can pick them out, but cannot make one.
fn entries(keys: &[&str], add: &mut impl FnMut(&'static str, Tree)) {
    let symbol = |key: &str| match key.split('.').next() {
        Some("card") => "card_entry",
        Some("enemy") => "enemy_entry",
        Some("relic") => "relic_entry",
        _ => "other_entry",
    };
    for wanted in ["card_entry", "enemy_entry", "relic_entry", "other_entry"] {
        let mut of_kind = keys.iter().filter(|key| symbol(key) == wanted);
        if let (Some(key), None) = (of_kind.next(), of_kind.next()) {
            add(wanted, Tree::call("entry", Tree::text(*key)));
        }
    }
    let (enemies, others) = keys.iter().partition(|key| symbol(key) == "enemy_entry");
    for (symbol, keys) in [("enemy_name", enemies), ("entry_name", others)] {
        any_of(keys).into_iter().for_each(|filter| add(symbol, filter));
    }
}

fn any_of(mut keys: Vec<&str>) -> Option<Tree> {
    /// More entries than this with one name are not meant by it.
    const MOST: usize = 200;
    keys.sort_unstable();
    keys.dedup();
    let filters = keys.iter().map(|key| Tree::call("entry", Tree::text(*key)));
    (1..=MOST).contains(&keys.len()).then(|| Tree::call("any", Tree::list(filters)))
}

impl Lexicon {
    /// Each name with each meaning that is not an entry.
    pub(crate) fn term_meanings(&self) -> impl Iterator<Item = (&str, &Meaning)> {
        let all =
            self.names.iter().flat_map(|(name, all)| all.iter().map(|it| (name.as_str(), it)));
        all.filter(|(_, meaning)| !matches!(meaning, Meaning::Entry(_)))
    }

    /// The names that are not an entry's own, of which a game has few.
    pub(crate) fn terms(&self) -> impl Iterator<Item = &str> {
        let is_term =
            |meanings: &[Meaning]| meanings.iter().any(|it| !matches!(it, Meaning::Entry(_)));
        self.names
            .iter()
            .filter(move |(_, meanings)| is_term(meanings))
            .map(|(name, _)| name.as_str())
    }
}
