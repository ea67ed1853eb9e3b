//! The table of wordings. `templates/readback/effects.toml` describes its format.

use std::sync::OnceLock;

use cardc_program::IdKind;
use cardc_syntax::source::shipped;
use serde_json::{Map, Value as Json};

use crate::pattern::Pattern;
use crate::words;

/// The most holes in one wording.
pub const HOLES: usize = 6;

const BUILT_IN: [(&str, Symbol); 7] = [
    ("NUMBER", Symbol::Number),
    ("NEGATIVE", Symbol::Negative),
    ("QUOTED", Symbol::Quoted),
    ("ENTRY", Symbol::Entry),
    ("STATUS", Symbol::Name(IdKind::Status)),
    ("RESOURCE", Symbol::Name(IdKind::Resource)),
    ("ZONE", Symbol::Name(IdKind::Zone)),
];

/// A symbol's place in the table.
pub type SymbolId = usize;

#[derive(Debug)]
pub struct Table {
    pub symbols: Vec<Symbol>,
    /// An effect at the top of a program.
    pub sentence: SymbolId,
    /// A program with no effects.
    pub nothing: SymbolId,
}

/// The ways to say one sort of node.
#[derive(Debug)]
pub enum Symbol {
    Wordings(Vec<Wording>),
    /// Two or more, with words between each pair, and other words before the last.
    List {
        of: SymbolId,
        between: Vec<String>,
        last: Vec<String>,
    },
    Number,
    /// A number below 0, without its sign.
    Negative,
    /// Any text, in quotes.
    Quoted,
    /// An entry's name or key, in quotes.
    Entry,
    Name(IdKind),
}

#[derive(Debug)]
pub struct Wording {
    pub parts: Vec<Part>,
    pub pattern: Pattern,
}

#[derive(Debug)]
pub enum Part {
    Word(String),
    Hole(SymbolId),
}

impl Table {
    #[expect(clippy::panic, reason = "the table is part of cardc, and tests read all of it")]
    pub fn shipped() -> &'static Self {
        static TABLE: OnceLock<Table> = OnceLock::new();
        TABLE.get_or_init(|| Self::load().unwrap_or_else(|why| panic!("templates/readback: {why}")))
    }

    fn load() -> Result<Self, String> {
        let files = shipped::names("readback", ".toml").into_iter();
        let text: String =
            files.filter_map(|name| shipped::text(&format!("readback/{name}.toml"))).collect();
        let mut written: Map<_, _> = toml::from_str(&text).map_err(|error| error.to_string())?;
        let lists = written.shift_remove("list").unwrap_or_default();
        let lists = || lists.as_object().into_iter().flatten();

        let declared = written.iter().chain(lists()).map(|(name, _)| name.as_str());
        let names: Vec<_> = BUILT_IN.iter().map(|(name, _)| *name).chain(declared).collect();
        let find = |name: &str| {
            let at = names.iter().position(|it| *it == name);
            at.ok_or_else(|| format!("there is no symbol `{name}`"))
        };
        let mut symbols = Vec::from(BUILT_IN.map(|(_, symbol)| symbol));
        for (name, wordings) in &written {
            let each = wordings.as_object().into_iter().flatten().map(|(words, pattern)| {
                wording(words, pattern, &find).map_err(|why| format!("[{name}] {words}: {why}"))
            });
            symbols.push(Symbol::Wordings(each.collect::<Result<_, _>>()?));
        }
        for (_, list) in lists() {
            let words = |key| list[key].as_str().map(|it| words::split(it).map(String::from));
            let between: Vec<_> = words("between").into_iter().flatten().collect();
            let last = words("last").map_or_else(|| between.clone(), Iterator::collect);
            let of = find(list["of"].as_str().unwrap_or_default())?;
            symbols.push(Symbol::List { of, between, last });
        }
        Ok(Self { symbols, sentence: find("sentence")?, nothing: find("nothing")? })
    }
}

fn wording(
    written: &str,
    pattern: &Json,
    find: &impl Fn(&str) -> Result<SymbolId, String>,
) -> Result<Wording, String> {
    let (mut parts, mut holes) = (Vec::new(), Vec::new());
    for (at, stretch) in written.split(['<', '>']).enumerate() {
        if at % 2 == 0 {
            parts.extend(words::split(stretch).map(|word| Part::Word(word.into())));
        } else {
            let (name, symbol) = stretch.split_once(':').unwrap_or((stretch, stretch));
            parts.push(Part::Hole(find(symbol)?));
            holes.push(name);
        }
    }
    if holes.len() > HOLES {
        return Err(format!("it has more than {HOLES} holes"));
    }
    Ok(Wording { parts, pattern: Pattern::new(pattern, &holes)? })
}
