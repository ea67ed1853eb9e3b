//! Finds the node that a sentence says: top down, remembering each symbol's readings at each word.

use std::borrow::Cow;
use std::rc::Rc;

use cardc_program::IdKind;
use cardc_syntax::diagnostic::limits;
use foldhash::HashMap;
use serde_json::Value as Json;

use crate::names::Names;
use crate::table::{Part, Symbol, SymbolId, Table, Wording};
use crate::{speaker, words};

/// A node, and the place after its last word.
type Reading = (Rc<Json>, usize);
type Words<'a> = &'a [Cow<'a, str>];

/// Reads the sentences of one text, within one limit.
pub struct Parser<'a> {
    table: &'a Table,
    names: &'a Names,
    /// By symbol and first word.
    known: HashMap<(SymbolId, usize), Vec<Reading>>,
    depth: usize,
    steps: usize,
}

impl<'a> Parser<'a> {
    pub fn new(table: &'a Table, names: &'a Names) -> Self {
        Self { table, names, known: HashMap::default(), depth: 0, steps: 0 }
    }

    /// The one node that all the words stand for.
    pub fn reading(&mut self, symbol: SymbolId, words: Words<'_>) -> Option<Json> {
        self.known.clear();
        let mut whole = self.symbol(symbol, words, 0);
        whole.retain(|(_, end)| *end == words.len());
        self.known.clear();
        let [(node, _)] = <[Reading; 1]>::try_from(whole).ok()?;
        (!self.has_given_up()).then(|| Rc::unwrap_or_clone(node))
    }

    fn has_given_up(&self) -> bool {
        self.steps > limits::READBACK_STEPS
    }

    fn symbol(&mut self, symbol: SymbolId, words: Words<'_>, at: usize) -> Vec<Reading> {
        if let Some(known) = self.known.get(&(symbol, at)) {
            return known.clone();
        }
        self.steps += if self.depth < limits::READBACK_DEPTH { 1 } else { limits::READBACK_STEPS };
        if self.has_given_up() {
            return Vec::new();
        }
        self.depth += 1;
        let mut found = self.first_time(symbol, words, at);
        self.depth -= 1;
        self.drop_unsaid(symbol, &mut found, words, at);
        self.known.insert((symbol, at), found.clone());
        found
    }

    fn first_time(&mut self, symbol: SymbolId, words: Words<'_>, at: usize) -> Vec<Reading> {
        let (word, mut found) = (words.get(at).map_or("", |word| word), Vec::new());
        let node: Option<Json> = match &self.table.symbols[symbol] {
            Symbol::Wordings(wordings) => {
                for wording in wordings {
                    self.rest(wording, &wording.parts, words, [at; 2], &mut Vec::new(), &mut found);
                }
                None
            }
            Symbol::List { of, between, last } => return self.list(*of, between, last, words, at),
            Symbol::Name(kind) => return self.name(*kind, words, at),
            Symbol::Number => words::number(word).map(Json::from),
            Symbol::Negative => words::number(word).map(|number| (-number).into()),
            Symbol::Quoted => words::unquoted(word).map(Json::from),
            Symbol::Entry => words::unquoted(word)
                .map(|name| self.names.id(IdKind::Entry, &name).unwrap_or(&name).into()),
        };
        found.extend(node.map(|node| (Rc::new(node), at + 1)));
        found
    }

    /// Reads the `parts` that remain of a wording which began at `start`.
    fn rest(
        &mut self,
        wording: &Wording,
        mut parts: &[Part],
        words: Words<'_>,
        [start, mut at]: [usize; 2],
        holes: &mut Vec<Rc<Json>>,
        found: &mut Vec<Reading>,
    ) {
        while let [Part::Word(word), rest @ ..] = parts {
            if words.get(at).is_none_or(|it| it != word) {
                return;
            }
            (parts, at) = (rest, at + 1);
        }
        let [Part::Hole(symbol), parts @ ..] = parts else {
            self.steps += at - start;
            return found.push((Rc::new(wording.pattern.fill(holes)), at));
        };
        for (node, end) in self.symbol(*symbol, words, at) {
            self.steps += 1;
            if self.has_given_up() {
                return;
            }
            holes.push(node);
            self.rest(wording, parts, words, [start, end], holes, found);
            holes.pop();
        }
    }

    fn list(
        &mut self,
        of: SymbolId,
        between: &[String],
        last: &[String],
        words: Words<'_>,
        start: usize,
    ) -> Vec<Reading> {
        let after = |joint: &[String], at: usize| {
            let next = words.get(at..at + joint.len())?;
            next.iter().eq(joint).then_some(at + joint.len())
        };
        let firsts = self.symbol(of, words, start).into_iter();
        let (mut open, mut found): (Vec<_>, _) =
            (firsts.map(|(item, end)| (vec![item], end)).collect(), Vec::new());
        while let Some((items, at)) = open.pop().filter(|_| !self.has_given_up()) {
            for (joint, is_last) in [(between, false), (last, true)] {
                let Some(next) = after(joint, at) else { continue };
                for (item, end) in self.symbol(of, words, next) {
                    self.steps += end - start;
                    let items = [&items[..], &[item]].concat();
                    if is_last {
                        found
                            .push((Rc::new(items.iter().map(|it| Json::clone(it)).collect()), end));
                    } else {
                        open.push((items, end));
                    }
                }
            }
        }
        found
    }

    fn name(&self, kind: IdKind, words: Words<'_>, at: usize) -> Vec<Reading> {
        let (mut name, mut found) = (String::new(), Vec::new());
        if words.get(at).is_none_or(|first| first.starts_with(char::is_lowercase)) {
            return found;
        }
        for (place, word) in words.iter().enumerate().skip(at).take(self.names.longest()) {
            words::push(&mut name, word);
            found.extend(self.names.id(kind, &name).map(|id| (Rc::new(id.into()), place + 1)));
        }
        found
    }

    /// Of several readings of the same words, keeps those that would be said in just those words.
    fn drop_unsaid(
        &mut self,
        symbol: SymbolId,
        found: &mut Vec<Reading>,
        words: Words<'_>,
        at: usize,
    ) {
        if found.len() < 2 {
            return;
        }
        found.sort_by_key(|(_, end)| *end);
        let mut kept = Vec::with_capacity(found.len());
        for rivals in found.chunk_by(|a, b| a.1 == b.1) {
            for reading @ (node, end) in rivals {
                let mut is_said = || {
                    self.steps += (end - at) * rivals.len();
                    !self.has_given_up()
                        && !kept.contains(reading)
                        && speaker::say(self.table, self.names, symbol, node).is_some_and(|said| {
                            words::split(&said).eq(words[at..*end].iter().map(|word| &**word))
                        })
                };
                if rivals.len() == 1 || is_said() {
                    kept.push(reading.clone());
                }
            }
        }
        *found = kept;
    }
}
