//! Finds every reading of a sentence, from the top down, remembering each symbol's at each word.

use std::rc::Rc;

use crate::failure::Failure;
use crate::grammar::{Builds, Grammar, IdSet, Rule};
use crate::inflection::Forms;
use crate::lexicon::{Lexicon, Match, Word};
use crate::tree::Tree;
use crate::wording::{Id, Step};

/// The most steps for one sentence, and readings of one symbol from one word. Real cards take under
/// a tenth of each.
const STEPS: usize = 300_000;
const READINGS: usize = 600;
/// The most symbols inside each other.
const DEPTH: usize = 80;

/// What the grammar makes of one sentence, whatever stands around it.
#[derive(Debug)]
pub struct Readings {
    /// Each with its cost, cheapest first.
    pub(crate) trees: Vec<(Tree, i32)>,
    /// Why there are none, if there are none.
    pub(crate) failure: Failure,
    pub(crate) opening: Opening,
}

/// How a sentence starts, which tells whether the next may be part of it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Opening {
    /// "Last Words: ..."
    Label,
    /// Its words run up to a comma or a colon.
    Clause,
    Plain,
}

impl Readings {
    pub fn is_empty(&self) -> bool {
        self.trees.is_empty()
    }
}

/// One reading of a symbol.
#[derive(Clone)]
struct Item {
    end: usize,
    tree: Tree,
    cost: i32,
    /// Of its first word, if that is a verb.
    form: Forms,
}

/// How far a rule has got.
#[derive(Clone, Copy)]
struct Cursor {
    step: usize,
    word: usize,
    cost: i32,
    form: Option<Forms>,
}

pub struct Parser<'a> {
    grammar: &'a Grammar,
    lexicon: &'a Lexicon,
    /// What each of the game's definitions means, once it has been read.
    definitions: &'a [Option<Tree>],
    words: &'a [Word<'a>],
    word_ids: Vec<Option<Id>>,
    /// The numbers, names and slots that start at each word.
    names: Vec<Vec<(Id, Item)>>,
    name_part: Option<Id>,
    new_name: Option<Id>,
    known: Vec<Option<Rc<[Item]>>>,
    furthest: usize,
    steps: usize,
    depth: usize,
    /// The definitions whose words it met before they had been read.
    pub awaited: Vec<usize>,
}

impl<'a> Parser<'a> {
    /// In a definition, `slots` says what a word such as `{amount}` stands for.
    pub fn new(
        grammar: &'a Grammar,
        lexicon: &'a Lexicon,
        definitions: &'a [Option<Tree>],
        words: &'a [Word<'a>],
        slots: &dyn Fn(&str, &mut Vec<Match>),
    ) -> Self {
        let names_at = |at: usize| {
            let mut found = Vec::new();
            slots(words[at].text, &mut found);
            if found.is_empty() {
                lexicon.matches(&words[at..], &mut found);
            }
            let number = |n| Match { symbol: "number", length: 1, tree: Tree::value(n), cost: 0 };
            found.extend(words[at].number.map(number));
            // "2X" is twice X, but "2x" is twice.
            if words[at].text == "x" && !words[at].is_lower_case {
                found.push(Match {
                    symbol: "capital_x",
                    length: 1,
                    tree: Tree::word("paid"),
                    cost: 0,
                });
            }
            let item = |Match { symbol, length, tree, cost }| {
                Some((grammar.symbol(symbol)?, Item { end: at + length, tree, cost, form: 0 }))
            };
            found.into_iter().filter_map(item).collect()
        };
        Self {
            grammar,
            lexicon,
            definitions,
            words,
            word_ids: words.iter().map(|word| grammar.ids.words.get(word.text).copied()).collect(),
            names: (0..words.len()).map(names_at).collect(),
            name_part: grammar.symbol("name_part"),
            new_name: grammar.symbol("new_name"),
            known: vec![None; grammar.symbols.len() * words.len()],
            furthest: 0,
            steps: 0,
            depth: 0,
            awaited: Vec::new(),
        }
    }

    pub fn whole(&mut self, symbol: &str) -> Readings {
        let items = self.grammar.symbol(symbol).and_then(|symbol| self.symbol(symbol, 0));
        let whole = items.iter().flat_map(|it| it.iter()).filter(|it| it.end == self.words.len());
        let mut trees: Vec<_> = whole.map(|item| (item.tree.clone(), item.cost)).collect();
        trees.sort_by_key(|(_, cost)| *cost);
        let opening = match self.words.iter().position(|it| matches!(it.text, "," | ":")) {
            Some(at @ ..=3) if self.words[at].text == ":" => Opening::Label,
            Some(_) => Opening::Clause,
            None => Opening::Plain,
        };
        if self.steps > STEPS {
            let failure = Failure::Refused("it has too many readings to try: split it in two");
            return Readings { trees: Vec::new(), failure, opening };
        }
        Readings { trees, failure: Failure::Stopped(self.furthest), opening }
    }

    fn can_start(&self, starts: &IdSet, at: usize) -> bool {
        self.word_ids[at].is_some_and(|id| starts.has(id))
            || self.names[at].iter().any(|(symbol, _)| starts.has(*symbol))
    }

    /// Words with capitals that name a token. A type or a status among them would be lost.
    fn new_names(&self, start: usize) -> Vec<Item> {
        const LONGEST: usize = 4;
        let terms = ["tag", "status", "keyword"].map(|name| self.grammar.symbol(name));
        let is_part = |&at: &usize| {
            let word = &self.words[at];
            word.text.starts_with(char::is_alphabetic)
                && (!word.is_lower_case || word.text == "of")
                && self.names[at].iter().all(|(symbol, _)| !terms.contains(&Some(*symbol)))
        };
        let parts = (start..self.words.len()).take(LONGEST).take_while(is_part);
        let last_words = parts.filter(|&at| !self.words[at].is_lower_case);
        last_words
            .map(|at| Item { end: at + 1, tree: Tree::word("blank"), cost: 0, form: 0 })
            .collect()
    }

    fn symbol(&mut self, id: Id, at: usize) -> Option<Rc<[Item]>> {
        let symbol = &self.grammar.symbols[id];
        let word = self.words.get(at)?;
        if self.name_part == Some(id) {
            let tree = self.lexicon.cards_named_with(word.text)?;
            return Some([Item { end: at + 1, tree, cost: 0, form: 0 }].into());
        }
        if self.new_name == Some(id) {
            return Some(self.new_names(at).into());
        }
        if !self.can_start(&symbol.starts, at) {
            return None;
        }
        let place = id * self.words.len() + at;
        if let Some(known) = &self.known[place] {
            return Some(Rc::clone(known));
        }
        self.depth += 1;
        if self.depth > DEPTH {
            self.steps = STEPS + 1;
        }
        let named = self.names[at].iter().filter(|(symbol, _)| *symbol == id);
        let mut items: Vec<_> = named.map(|(_, item)| item.clone()).collect();
        let (start, mut variables) =
            (Cursor { step: 0, word: at, cost: 0, form: None }, Vec::new());
        for (rule, starts) in &symbol.rules {
            if self.can_start(starts, at) {
                variables.resize(rule.variables, None);
                self.follow(rule, start, &mut variables, &mut items);
            }
        }
        let mut next = 0;
        while let Some(shorter) = items.get(next).filter(|_| !symbol.extensions.is_empty()).cloned()
        {
            next += 1;
            for rule in &symbol.extensions {
                variables.resize(rule.variables, None);
                let step = rule.steps.iter().position(|it| matches!(it, Step::Symbol { .. }));
                let cursor = Cursor { step: step.unwrap_or(0), ..start };
                self.take(rule, cursor, &shorter, &mut variables, &mut items);
            }
        }
        self.depth -= 1;
        Some(Rc::clone(self.known[place].insert(items.into())))
    }

    fn follow(
        &mut self,
        rule: &Rule,
        at: Cursor,
        variables: &mut [Option<Tree>],
        found: &mut Vec<Item>,
    ) {
        self.steps += 1;
        if self.steps > STEPS {
            return;
        }
        match rule.steps.get(at.step) {
            None => self.finish(rule, at, variables, found),
            Some(Step::Jump(step)) => {
                self.follow(rule, Cursor { step: *step, ..at }, variables, found)
            }
            Some(Step::Fork(steps)) => {
                for &step in steps {
                    self.follow(rule, Cursor { step, ..at }, variables, found);
                }
            }
            Some(Step::Word(spellings)) => {
                let Some(&Some(id)) = self.word_ids.get(at.word) else { return };
                let forms = spellings.iter().filter(|it| it.0 == id).map(|it| it.1);
                if let Some(form) = forms.reduce(|a, b| a | b) {
                    let (step, word) = (at.step + 1, at.word + 1);
                    self.furthest = self.furthest.max(word);
                    let next = Cursor { step, word, form: at.form.or(Some(form)), ..at };
                    self.follow(rule, next, variables, found);
                }
            }
            Some(Step::Symbol { symbol, .. }) => {
                for item in self.symbol(*symbol, at.word).iter().flat_map(|it| it.iter()) {
                    self.take(rule, at, item, variables, found);
                }
            }
        }
    }

    /// Goes on past a reading of the symbol that a rule is at.
    fn take(
        &mut self,
        rule: &Rule,
        at: Cursor,
        item: &Item,
        variables: &mut [Option<Tree>],
        found: &mut Vec<Item>,
    ) {
        let Some(&Step::Symbol { variable, forms, .. }) = rule.steps.get(at.step) else { return };
        // What does not start with a verb has every form.
        if item.form != 0 && item.form & forms == 0 {
            return;
        }
        self.furthest = self.furthest.max(item.end);
        let (cost, form) = (at.cost + item.cost, at.form.or(Some(item.form)));
        let before = variable.and_then(|it| variables[it].replace(item.tree.clone()));
        self.follow(
            rule,
            Cursor { step: at.step + 1, word: item.end, cost, form },
            variables,
            found,
        );
        variable.into_iter().for_each(|it| variables[it].clone_from(&before));
    }

    fn finish(
        &mut self,
        rule: &Rule,
        at: Cursor,
        variables: &[Option<Tree>],
        found: &mut Vec<Item>,
    ) {
        let Some(tree) = self.build(rule, variables).filter(|it| !it.is_too_large()) else {
            return;
        };
        let item =
            Item { end: at.word, tree, cost: at.cost + rule.cost, form: at.form.unwrap_or(0) };
        let is_as_good = |known: &Item| {
            (known.end, known.form) == (item.end, item.form)
                && known.cost <= item.cost
                && known.tree == item.tree
        };
        if !found.iter().any(is_as_good) {
            found.push(item);
        }
        if found.len() > READINGS {
            self.steps = STEPS + 1;
        }
    }

    fn build(&mut self, rule: &Rule, variables: &[Option<Tree>]) -> Option<Tree> {
        let (at, slots) = match &rule.builds {
            Builds::Template(template) => return template.build(variables).ok()?,
            Builds::Definition(at, slots) => (*at, slots),
        };
        let Some(meaning) = &self.definitions[at] else {
            self.awaited.push(at);
            return None;
        };
        let closed = |value: Tree| value.close().unwrap_or(value);
        let values = slots.iter().map(|slot| slot.build(variables).ok()?.map(closed));
        Some(fill_slots(meaning, &values.collect::<Option<Vec<_>>>()?))
    }
}

/// A definition's meaning, with a value for each `@slot`.
pub fn fill_slots(meaning: &Tree, values: &[Tree]) -> Tree {
    let value_of = |slot: &Tree| {
        let value = values.get(slot.get("at").unwrap_or(slot).as_value()? as usize)?;
        match slot.get("effects") {
            Some(effects) => value.fill("effects", &fill_slots(effects, values))?.close(),
            None => Some(value.clone()),
        }
    };
    let refusal =
        || Tree::call("@refuse", Tree::word("this needs a trigger that starts with \"when\""));
    meaning.replace(&mut |node| match node.inside("@slot") {
        Some(slot) => Some(value_of(slot).unwrap_or_else(refusal)),
        None => (!node.has_mark()).then(|| node.clone()),
    })
}
