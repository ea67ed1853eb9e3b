//! Indexes every wording, name and built-in construction in one trie, for the chart to walk.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use cardc_content::resolve::{Draft, Drafts, Resolved};
use cardc_syntax::diagnostic::{Code, Diagnostic};
use foldhash::fast::RandomState;
use rayon::prelude::*;

use super::names::{self, Names, is_marked, with_plural, words_of};
use super::token::Token;
use super::vocabulary::{Element, Vocabulary, Wording};
use super::{Class, Conjunction, EFFECT, Form, NUMBER, Symbols};

/// What a run of tokens can be.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symbol {
    Class(Class),
    /// One item or several.
    List(Class, Conjunction),
    /// Two items or more.
    Several(Class, Conjunction),
    /// An amount and a name, in the order of the classes: "2 Weak".
    Pair([Class; 2]),
    /// Two pairs or more.
    Pairs([Class; 2]),
    /// A plain number.
    Digits,
    /// An effect, or a wording that takes in the sentence before it.
    Sentence,
}

/// The slots that a wording has words for, in their order.
pub fn said(wording: &Wording) -> impl Iterator<Item = usize> {
    let slot = |element: &Element| if let Element::Slot(at) = element { Some(*at) } else { None };
    wording.elements.iter().filter_map(slot)
}

/// What a production makes of its children.
#[derive(Debug)]
pub enum Action {
    Phrase(Box<Wording>),
    /// A wording in which these two slots are said several times, as one list of pairs.
    Pairs(Box<Wording>, [usize; 2]),
    Name {
        form: Form,
        shipped: bool,
    },
    /// Its one child.
    Pass,
    /// Two effects, as one flat list.
    Join,
    /// A list's items.
    Items,
    /// A keyword as a sentence, perhaps with a number.
    Keyword,
}

#[derive(Debug)]
pub struct Production {
    pub symbols: Vec<usize>,
    pub action: Action,
}

#[derive(Debug, Default)]
pub struct State {
    pub symbols: BTreeMap<usize, usize>,
    /// The productions that end here.
    pub ends: Vec<usize>,
}

#[derive(Debug, Default)]
pub struct Grammar {
    /// The first is the root.
    pub states: Vec<State>,
    pub productions: Vec<Production>,
    /// Of the entries that are not statuses or keywords. They are not in the trie.
    pub names: Names,
    /// A number for each word.
    words: HashMap<String, usize, RandomState>,
    /// From a state and a word to the next state.
    edges: HashMap<(usize, usize), usize, RandomState>,
    symbols: BTreeMap<Symbol, usize>,
    /// For each symbol, the others that it is by itself, with no word added.
    becomes: Vec<Vec<usize>>,
    /// For each symbol, its place in an order in which it comes before all that it becomes.
    pub ranks: Vec<usize>,
    /// The words of phrases, statuses and keywords: what a typo may have been meant as.
    pub spellings: BTreeSet<String>,
}

#[derive(Clone)]
enum Step {
    Word(String),
    Symbol(usize),
}

const JOINS: [&str; 9] =
    [",", ";", "and", "then", ", and", ", then", "; then", "and then", ", and then"];

impl Grammar {
    pub fn new(
        vocabulary: &mut Vocabulary<'_>,
        resolved: &Resolved,
        symbols: &Symbols,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut grammar = Self { states: vec![State::default()], ..Self::default() };
        grammar.add_built_ins(&resolved.joins);
        for wording in std::mem::take(&mut vocabulary.wordings) {
            if let Err(circle) = grammar.add_wording(wording) {
                diagnostics.push(*circle);
                vocabulary.is_whole = false;
            }
        }
        let mut others = Vec::new();
        for symbol in grammar.symbols.keys().cloned().collect::<Vec<_>>() {
            if let Symbol::Class(class) = symbol {
                grammar.add_names(&class, vocabulary, &resolved.drafts, symbols, &mut others);
            }
        }
        grammar.names = Names::new(others);
        grammar.rank();
        grammar
    }

    pub fn symbol(&self, symbol: &Symbol) -> Option<usize> {
        self.symbols.get(symbol).copied()
    }

    pub fn word(&self, token: &Token) -> Option<usize> {
        self.words.get(&token.text).copied()
    }

    /// The state that a word leads to.
    pub fn after(&self, state: usize, word: Option<usize>) -> Option<usize> {
        self.edges.get(&(state, word?)).copied()
    }

    /// The longest name of a status or keyword that `tokens` start with, and its length.
    pub fn name_at(&self, tokens: &[Token]) -> Option<(usize, &Form)> {
        let (mut state, mut longest) = (0, None);
        for (at, token) in tokens.iter().enumerate() {
            let Some(next) = self.after(state, self.word(token)) else { break };
            state = next;
            let names = self.states[state].ends.iter().filter_map(|&production| {
                match &self.productions[production].action {
                    Action::Name { form: form @ Form::Entry { kind, .. }, shipped }
                        if is_marked(kind) =>
                    {
                        Some((*shipped, form))
                    }
                    _ => None,
                }
            });
            longest = names
                .min_by_key(|&(shipped, _)| shipped)
                .map(|(_, form)| (at + 1, form))
                .or(longest);
        }
        longest
    }

    fn add_built_ins(&mut self, own_joins: &[String]) {
        let [effect, number, keyword, _] = [
            Class::Phrases(EFFECT.into()),
            Class::Phrases(NUMBER.into()),
            Class::Kind("keyword".into()),
            Class::Kind("status".into()),
        ]
        .map(|class| self.intern(Symbol::Class(class)));
        let (digits, sentence) = (self.intern(Symbol::Digits), self.intern(Symbol::Sentence));
        self.add(vec![sentence], vec![Step::Symbol(effect)], Action::Pass);
        self.add(vec![number], vec![Step::Symbol(digits)], Action::Pass);
        self.add(vec![effect], vec![Step::Symbol(keyword)], Action::Keyword);
        self.add(vec![effect], vec![Step::Symbol(keyword), Step::Symbol(digits)], Action::Keyword);
        let own = words_of(own_joins).into_iter().flat_map(|join| [format!(", {join}"), join]);
        for join in JOINS.map(String::from).into_iter().chain(own).collect::<BTreeSet<_>>() {
            self.add(vec![effect], between(effect, &join, effect), Action::Join);
        }
    }

    fn add_wording(&mut self, wording: Wording) -> Result<(), Box<Diagnostic>> {
        let phrase = &wording.phrase;
        let symbols: Vec<usize> = match wording.previous {
            Some(_) => vec![self.intern(Symbol::Sentence)],
            None => phrase
                .classes
                .iter()
                .map(|class| self.intern(Symbol::Class(Class::Phrases(class.clone()))))
                .collect(),
        };
        let spread = wording.spread_slot();
        let mut steps = Vec::new();
        for element in &wording.elements {
            steps.push(match element {
                Element::Word(word) => {
                    if !self.spellings.contains(word) {
                        self.spellings.insert(word.clone());
                    }
                    Step::Word(word.clone())
                }
                Element::Slot(at) => {
                    let slot = &phrase.slots[*at];
                    let list = slot.list.or((spread == Some(*at)).then_some(Conjunction::And));
                    let item = Symbol::Class(slot.class.clone());
                    Step::Symbol(
                        self.intern(
                            list.map_or(item, |list| Symbol::List(slot.class.clone(), list)),
                        ),
                    )
                }
            });
        }
        if let [Step::Symbol(only)] = steps[..]
            && symbols.iter().any(|&symbol| self.reaches(symbol, only))
        {
            let message = format!("the phrase `{}` can stand for itself, without end", phrase.id);
            let circle = Diagnostic::new(Code::Schema, wording.span, message)
                .help("add a word to this wording");
            return Err(Box::new(circle.about(format!("phrase.{}", phrase.id))));
        }
        if let Some((at, slots)) = wording.pair() {
            let pairs = self.intern(Symbol::Pairs(slots.map(|at| phrase.slots[at].class.clone())));
            let steps = [&steps[..at], &[Step::Symbol(pairs)], &steps[at + 2..]].concat();
            self.add(symbols.clone(), steps, Action::Pairs(Box::new(wording.clone()), slots));
        }
        self.add(symbols, steps, Action::Phrase(Box::new(wording)));
        Ok(())
    }

    fn add_names(
        &mut self,
        class: &Class,
        vocabulary: &Vocabulary<'_>,
        drafts: &Drafts,
        symbols: &Symbols,
        others: &mut Vec<(String, usize)>,
    ) {
        let symbol = self.intern(Symbol::Class(class.clone()));
        match class {
            Class::Phrases(_) => {}
            Class::Choice { kind, field } => {
                for word in vocabulary.classes.words(kind, field).unwrap_or_default() {
                    let names = words_of(&with_plural(word.replace('_', " ")));
                    self.add_name(symbol, names, &Form::Choice(word.clone()), false);
                }
            }
            Class::Kind(kind) => {
                let named = |(id, draft): (&String, &Draft)| {
                    let form = Form::Entry { kind: kind.clone(), id: id.clone() };
                    (names::of_entry(kind, id, draft, symbols), form, draft.shipped)
                };
                let all =
                    drafts.get(kind).map(|drafts| drafts.par_iter().map(named).collect::<Vec<_>>());
                for (names, form, shipped) in all.unwrap_or_default() {
                    if is_marked(kind) {
                        let words = names.iter().flat_map(|name| name.split(' '));
                        self.spellings
                            .extend(words.filter(|word| !word.starts_with('{')).map(String::from));
                        self.add_name(symbol, names, &form, shipped);
                    } else {
                        others
                            .extend(names.into_iter().map(|words| (words, self.productions.len())));
                        self.productions.push(Production {
                            symbols: vec![symbol],
                            action: Action::Name { form, shipped },
                        });
                    }
                }
            }
        }
    }

    fn add_name(&mut self, symbol: usize, names: Vec<String>, form: &Form, shipped: bool) {
        for words in names {
            let steps = words.split(' ').map(|word| Step::Word(word.into())).collect();
            self.add(vec![symbol], steps, Action::Name { form: form.clone(), shipped });
        }
    }

    fn intern(&mut self, symbol: Symbol) -> usize {
        if let Some(known) = self.symbol(&symbol) {
            return known;
        }
        let id = self.becomes.len();
        self.becomes.push(Vec::new());
        self.symbols.insert(symbol.clone(), id);
        match symbol {
            Symbol::List(class, conjunction) => {
                for part in [Symbol::Class(class.clone()), Symbol::Several(class, conjunction)] {
                    let part = self.intern(part);
                    self.add(vec![id], vec![Step::Symbol(part)], Action::Pass);
                }
            }
            Symbol::Several(class, conjunction) => {
                self.add_several(id, Symbol::Class(class), conjunction)
            }
            Symbol::Pairs(classes) => self.add_several(id, Symbol::Pair(classes), Conjunction::And),
            Symbol::Pair(classes) => {
                let steps = classes.map(|class| Step::Symbol(self.intern(Symbol::Class(class))));
                self.add(vec![id], steps.into(), Action::Items);
            }
            Symbol::Class(_) | Symbol::Digits | Symbol::Sentence => {}
        }
        id
    }

    fn add_several(&mut self, several: usize, item: Symbol, conjunction: Conjunction) {
        let item = self.intern(item);
        let (marks, words) = match conjunction {
            Conjunction::And => (&[","][..], ["and", ", and"]),
            Conjunction::Or => (&[",", "/"][..], ["or", ", or"]),
        };
        for mark in marks {
            self.add(vec![several], between(item, mark, several), Action::Items);
        }
        for last in marks.iter().chain(&words) {
            self.add(vec![several], between(item, last, item), Action::Items);
        }
    }

    fn add(&mut self, symbols: Vec<usize>, steps: Vec<Step>, action: Action) {
        if let [Step::Symbol(only)] = steps[..] {
            self.becomes[only].extend(&symbols);
        }
        let mut at = 0;
        for step in steps {
            let new = self.states.len();
            at = match step {
                Step::Word(word) => {
                    let known = self.words.len();
                    *self.edges.entry((at, *self.words.entry(word).or_insert(known))).or_insert(new)
                }
                Step::Symbol(symbol) => *self.states[at].symbols.entry(symbol).or_insert(new),
            };
            if at == new {
                self.states.push(State::default());
            }
        }
        self.states[at].ends.push(self.productions.len());
        self.productions.push(Production { symbols, action });
    }

    fn reaches(&self, from: usize, to: usize) -> bool {
        let mut seen = BTreeSet::from([from]);
        let mut waiting = vec![from];
        while let Some(symbol) = waiting.pop() {
            waiting.extend(self.becomes[symbol].iter().filter(|&&next| seen.insert(next)));
        }
        seen.contains(&to)
    }

    /// Ends, because `add_wording` refuses circles.
    fn rank(&mut self) {
        self.ranks = vec![0; self.becomes.len()];
        let mut waiting: BTreeSet<usize> = (0..self.becomes.len()).collect();
        while let Some(symbol) = waiting.pop_first() {
            for &next in &self.becomes[symbol] {
                if self.ranks[next] <= self.ranks[symbol] {
                    self.ranks[next] = self.ranks[symbol] + 1;
                    waiting.insert(next);
                }
            }
        }
    }
}

impl Wording {
    /// The slot that takes a list without saying so, to give one effect for each item:
    /// "Remove all Bleeding and Poison".
    pub fn spread_slot(&self) -> Option<usize> {
        let is_named = |at: &usize| !matches!(self.phrase.slots[*at].class, Class::Phrases(_));
        let is_plain_effect = self.phrase.classes == [EFFECT] && self.previous.is_none();
        match said(self).filter(is_named).collect::<Vec<_>>()[..] {
            [only] if is_plain_effect && self.phrase.slots[only].list.is_none() => Some(only),
            _ => None,
        }
    }

    /// Where that slot stands next to a number, and the two slots. They can be said several
    /// times: "Apply 1 Weak and 2 Poison".
    fn pair(&self) -> Option<(usize, [usize; 2])> {
        let spread = self.spread_slot()?;
        let is_amount = |at: usize| {
            self.phrase.slots[at].class.is(NUMBER) && self.phrase.slots[at].list.is_none()
        };
        self.elements.windows(2).enumerate().find_map(|(at, pair)| match *pair {
            [Element::Slot(a), Element::Slot(b)]
                if (a == spread && is_amount(b)) || (b == spread && is_amount(a)) =>
            {
                Some((at, [a, b]))
            }
            _ => None,
        })
    }
}

fn between(first: usize, words: &str, second: usize) -> Vec<Step> {
    let words = words.split(' ').map(|word| Step::Word(word.into()));
    [Step::Symbol(first)].into_iter().chain(words).chain([Step::Symbol(second)]).collect()
}
