//! A bottom-up chart parser. It keeps the best reading of each symbol over each run of tokens,
//! and at most one rival, so left recursion and ambiguity cost polynomial time.

use std::cmp::Ordering;
use std::hash::{BuildHasher, Hash};
use std::ops::Range;
use std::rc::Rc;

use cardc_syntax::diagnostic::limits;
use foldhash::quality::FixedState;

use super::assemble;
use super::grammar::{Action, Grammar, Symbol};
use super::reading::{Merit, Reading, What};
use super::token::Token;

struct Cell<'a> {
    symbol: usize,
    best: Rc<Reading<'a>>,
    rival: Option<Rc<Reading<'a>>>,
}

/// The sentence has more readings than the limit lets the parser try.
pub struct TooManyReadings;

pub struct Chart<'a> {
    grammar: &'a Grammar,
    tokens: &'a [Token],
    /// The grammar's number for each token.
    words: Vec<Option<usize>>,
    /// By start and end.
    cells: Vec<Vec<Cell<'a>>>,
    steps: usize,
}

impl<'a> Chart<'a> {
    pub fn parse(grammar: &'a Grammar, tokens: &'a [Token]) -> Result<Self, TooManyReadings> {
        let cells = std::iter::repeat_with(Vec::new).take((tokens.len() + 1).pow(2)).collect();
        let words = tokens.iter().map(|token| grammar.word(token)).collect();
        let mut chart = Self { grammar, tokens, words, cells, steps: 0 };
        // From the right, so that all that can follow a symbol is known when it is found.
        for start in (0..tokens.len()).rev() {
            chart.add_number(start);
            for (length, production) in grammar.names.starting(&tokens[start..]) {
                chart.produce(production, start..start + length, &[])?;
            }
            if let Some(state) = grammar.after(0, chart.words[start]) {
                chart.advance(state, start..start + 1, &mut Vec::new())?;
            }
            for end in start + 1..=tokens.len() {
                chart.settle(start..end)?;
            }
        }
        Ok(chart)
    }

    /// The reading of the whole sentence as a symbol.
    pub fn whole(&self, symbol: &Symbol) -> Option<Rc<Reading<'a>>> {
        let symbol = self.grammar.symbol(symbol)?;
        let cells = &self.cells[self.index(&(0..self.tokens.len()))];
        cells.iter().find(|cell| cell.symbol == symbol).map(|cell| Rc::clone(&cell.best))
    }

    fn index(&self, range: &Range<usize>) -> usize {
        range.start * (self.tokens.len() + 1) + range.end
    }

    fn add_number(&mut self, start: usize) {
        let token = &self.tokens[start];
        let touches = |left: &Token, right: &Token| left.range.end == right.range.start;
        let follows_number = self.tokens[..start]
            .last()
            .is_some_and(|last| last.number.is_some() && touches(last, token));
        let unsigned =
            self.tokens.get(start + 1).filter(|next| touches(token, next) && !follows_number);
        let (value, length, guesses) =
            match (token.number, token.text.as_str(), unsigned.and_then(|next| next.number)) {
                (Some(n), ..) => (n, 1, 0),
                (_, "a" | "an", _) => (1.0, 1, 1),
                (_, "+", Some(n)) => (n, 2, 1),
                (_, "-", Some(n)) => (0.0 - n, 2, 1),
                _ => return,
            };
        let merit = Merit { guesses, fingerprint: hash(start), ..Merit::default() };
        let reading = Reading {
            what: What::Number(value),
            tokens: start..start + length,
            children: Vec::new(),
            doubt: None,
            merit,
        };
        if let Some(digits) = self.grammar.symbol(&Symbol::Digits) {
            self.offer(digits, &Rc::new(reading));
        }
    }

    /// Closes each symbol over `range`, and starts the wordings that begin with it.
    fn settle(&mut self, range: Range<usize>) -> Result<(), TooManyReadings> {
        let (index, grammar) = (self.index(&range), self.grammar);
        let mut settled = 0;
        while settled < self.cells[index].len() {
            self.cells[index][settled..].sort_by_key(|cell| grammar.ranks[cell.symbol]);
            let cell = &mut self.cells[index][settled];
            if let Some(rival) = cell.rival.take() {
                cell.best = Rc::new(Reading {
                    doubt: Some([Rc::clone(&cell.best), rival]),
                    ..Reading::clone(&cell.best)
                });
            }
            if let Some(&state) = grammar.states[0].symbols.get(&cell.symbol) {
                let first = Rc::clone(&cell.best);
                self.advance(state, range.clone(), &mut vec![first])?;
            }
            settled += 1;
        }
        Ok(())
    }

    /// Goes on from a state of the trie that `range` led to.
    fn advance(
        &mut self,
        at: usize,
        range: Range<usize>,
        children: &mut Vec<Rc<Reading<'a>>>,
    ) -> Result<(), TooManyReadings> {
        let grammar = self.grammar;
        let state = &grammar.states[at];
        self.step()?;
        for &production in &state.ends {
            self.produce(production, range.clone(), children)?;
        }
        if let Some(next) = self.words.get(range.end).and_then(|&word| grammar.after(at, word)) {
            self.advance(next, range.start..range.end + 1, children)?;
        }
        for end in (range.end + 1..=self.tokens.len()).filter(|_| !state.symbols.is_empty()) {
            let index = self.index(&(range.end..end));
            for at in 0..self.cells[index].len() {
                let cell = &self.cells[index][at];
                if let Some(&next) = state.symbols.get(&cell.symbol) {
                    children.push(Rc::clone(&cell.best));
                    self.advance(next, range.start..end, children)?;
                    children.pop();
                }
            }
        }
        Ok(())
    }

    fn produce(
        &mut self,
        production: usize,
        range: Range<usize>,
        children: &[Rc<Reading<'a>>],
    ) -> Result<(), TooManyReadings> {
        let production = &self.grammar.productions[production];
        let reading = Rc::new(Reading::new(&production.action, range, children.to_vec()));
        production.symbols.iter().for_each(|&symbol| self.offer(symbol, &reading));
        self.step()
    }

    fn step(&mut self) -> Result<(), TooManyReadings> {
        self.steps += 1;
        if self.steps > limits::PARSE_STEPS { Err(TooManyReadings) } else { Ok(()) }
    }

    fn offer(&mut self, symbol: usize, reading: &Rc<Reading<'a>>) {
        let index = self.index(&reading.tokens);
        let Some(cell) = self.cells[index].iter_mut().find(|cell| cell.symbol == symbol) else {
            return self.cells[index].push(Cell { symbol, best: Rc::clone(reading), rival: None });
        };
        match reading.against(&cell.best) {
            Some(Ordering::Greater) => {
                cell.rival = cell.rival.take().filter(|rival| reading.against(rival).is_none());
                cell.best = Rc::clone(reading);
            }
            Some(Ordering::Less | Ordering::Equal) => {}
            None => drop(cell.rival.get_or_insert_with(|| Rc::clone(reading))),
        }
    }
}

impl<'a> Reading<'a> {
    fn new(action: &'a Action, tokens: Range<usize>, children: Vec<Rc<Self>>) -> Self {
        let doubt = children.iter().find_map(|child| child.doubt.clone());
        let mut reading =
            Self { what: What::Action(action), tokens, children, doubt, merit: Merit::default() };
        let (name, shipped) = match action {
            Action::Phrase(wording) | Action::Pairs(wording, _) => {
                (wording.phrase.id.as_str(), Some(wording.shipped))
            }
            Action::Name { shipped, .. } => ("a name", Some(*shipped)),
            Action::Join => ("a join", None),
            Action::Items => ("a list", None),
            Action::Pass | Action::Keyword => ("", None),
        };
        let weight = 1 + reading.own_words().count();
        let mut merit = Merit {
            shipped: if shipped == Some(true) { weight } else { 0 },
            own: if shipped == Some(false) { weight } else { 0 },
            guesses: 0,
            items: usize::from(matches!(action, Action::Items)),
            fingerprint: reading
                .own_words()
                .fold(hash(name), |sum, at| sum.wrapping_add(hash((name, at)))),
        };
        for child in &reading.children {
            merit.shipped += child.merit.shipped;
            merit.own += child.merit.own;
            merit.guesses += child.merit.guesses;
            merit.items += child.merit.items;
            merit.fingerprint = merit.fingerprint.wrapping_add(child.merit.fingerprint);
        }
        reading.merit = merit;
        reading
    }

    /// The positions of the tokens that are in none of the children.
    fn own_words(&self) -> impl Iterator<Item = usize> {
        let starts = [self.tokens.start]
            .into_iter()
            .chain(self.children.iter().map(|child| child.tokens.end));
        let ends = self.children.iter().map(|child| child.tokens.start).chain([self.tokens.end]);
        starts.zip(ends).flat_map(|(start, end)| start..end)
    }

    /// `Greater` if this is the reading to keep, and `None` if the two leave a real doubt.
    fn against(&self, other: &Self) -> Option<Ordering> {
        let (mine, theirs) = (self.merit, other.merit);
        let origin = if mine.own == theirs.own {
            Ordering::Equal
        } else {
            theirs.shipped.cmp(&mine.shipped)
        };
        let nesting = || {
            if mine.fingerprint == theirs.fingerprint {
                other.nesting(self)
            } else {
                Ordering::Equal
            }
        };
        let preference = origin
            .then(theirs.guesses.cmp(&mine.guesses))
            .then(mine.items.cmp(&theirs.items))
            .then_with(nesting);
        let tree = |reading| assemble::term(reading).to_string();
        (preference != Ordering::Equal || tree(self) == tree(other)).then_some(preference)
    }

    /// `Less` if, at the first node where they differ, this one's own words come first.
    fn nesting(&self, other: &Self) -> Ordering {
        let first_word = |reading: &Self| match reading.own_words().next() {
            Some(at) => 2 * at + 1,
            // A wording of slots alone stands between the first two.
            None => {
                2 * reading
                    .children
                    .get(1)
                    .map_or(reading.tokens.start, |second| second.tokens.start)
            }
        };
        first_word(self).cmp(&first_word(other)).then_with(|| {
            let mut children = self
                .children
                .iter()
                .zip(&other.children)
                .map(|(mine, theirs)| mine.nesting(theirs));
            children.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        })
    }
}

fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}
