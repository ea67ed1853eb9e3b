//! Puts a node into words, by the first wording that fits it.

use std::rc::Rc;

use cardc_program::IdKind;
use foldhash::HashMap;
use serde_json::Value as Json;

use crate::names::Names;
use crate::pattern::Piece;
use crate::table::{HOLES, Part, Symbol, SymbolId, Table, Wording};
use crate::words;

/// `None` if the symbol has no wording for it.
pub fn say(table: &Table, names: &Names, symbol: SymbolId, node: &Json) -> Option<Rc<str>> {
    Speaker { table, names, known: HashMap::default() }.say(symbol, node.into())
}

struct Speaker<'a> {
    table: &'a Table,
    names: &'a Names,
    /// A wording can fail after some of its holes are said. Without this, the next would say them
    /// again, and the work would double at each level of nesting.
    known: HashMap<(SymbolId, *const Json, u32), Option<Rc<str>>>,
}

impl Speaker<'_> {
    fn say(&mut self, symbol: SymbolId, piece: Piece<'_>) -> Option<Rc<str>> {
        let key = (symbol, std::ptr::from_ref(piece.node), piece.said);
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        // Symbols may lead back to each other for one node.
        self.known.insert(key, None);
        let text = self.first_time(symbol, piece).map(Rc::from);
        self.known.insert(key, text.clone());
        text
    }

    fn first_time(&mut self, symbol: SymbolId, piece: Piece<'_>) -> Option<String> {
        let node = piece.node;
        match &self.table.symbols[symbol] {
            Symbol::Wordings(wordings) => wordings.iter().find_map(|it| self.wording(it, piece)),
            Symbol::List { of, between, last } => {
                let (items, mut text) = (node.as_array().filter(|it| it.len() > 1)?, String::new());
                for (at, item) in items.iter().enumerate() {
                    let joint = if at + 1 == items.len() { last } else { between };
                    joint.iter().filter(|_| at > 0).for_each(|word| words::push(&mut text, word));
                    words::push(&mut text, &self.say(*of, item.into())?);
                }
                Some(text)
            }
            // Adding 0 turns -0 into 0.
            Symbol::Number => node.as_f64().map(|number| (number + 0.0).to_string()),
            Symbol::Negative => node.as_f64().filter(|it| *it < 0.0).map(|it| (-it).to_string()),
            Symbol::Quoted => node.as_str().map(words::quoted),
            Symbol::Entry => {
                let key = node.as_str()?;
                Some(words::quoted(self.names.name(IdKind::Entry, key).unwrap_or(key)))
            }
            Symbol::Name(kind) => self.names.name(*kind, node.as_str()?).map(String::from),
        }
    }

    fn wording(&mut self, wording: &Wording, piece: Piece<'_>) -> Option<String> {
        let mut holes = [None; HOLES];
        if !wording.pattern.fits(piece, &mut holes) {
            return None;
        }
        let (mut holes, mut text) = (holes.into_iter(), String::new());
        for part in &wording.parts {
            match part {
                Part::Word(word) => words::push(&mut text, word),
                Part::Hole(symbol) => words::push(&mut text, &self.say(*symbol, holes.next()??)?),
            }
        }
        Some(text)
    }
}
