//! Loads the grammar's files, and works out which words each rule can start with.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::template::{self, Template};
use crate::tree::Name;
use crate::wording::{self, Id, Ids, Step};

/// The symbols that a game's names and definitions fill, which need no table in any file.
const OF_THE_GAME: [&str; 29] = [
    "capital_x",
    "number",
    "status",
    "timed_status",
    "resource",
    "icons",
    "zone",
    "tag",
    "kind",
    "field",
    "range_field",
    "text_field",
    "keyword",
    "flag",
    "card_entry",
    "enemy_entry",
    "relic_entry",
    "other_entry",
    "entry_name",
    "enemy_name",
    "name_part",
    "new_name",
    "full_hand",
    "run_deck",
    "draw_deck",
    "ability",
    "own_command",
    "own_verb",
    "own_object_verb",
];

#[derive(Debug, Clone, Default)]
pub struct Grammar {
    pub(crate) ids: Ids,
    pub(crate) symbols: Vec<Symbol>,
}

#[derive(Debug, Clone, Default)]
pub struct Symbol {
    /// Each with what it can start with.
    pub rules: Vec<(Arc<Rule>, IdSet)>,
    /// The rules that start with the symbol itself, which make its readings longer.
    pub extensions: Vec<Arc<Rule>>,
    pub starts: IdSet,
}

#[derive(Debug)]
pub struct Rule {
    pub steps: Vec<Step>,
    pub variables: usize,
    pub builds: Builds,
    pub cost: i32,
}

#[derive(Debug)]
pub enum Builds {
    Template(Template),
    /// A game's definition, by its place, with a template for each of its slots.
    Definition(usize, Vec<Template>),
}

#[derive(Debug, Clone, Default)]
pub struct IdSet(Vec<u64>);

impl IdSet {
    pub fn has(&self, id: Id) -> bool {
        self.0.get(id / 64).is_some_and(|bits| bits >> (id % 64) & 1 == 1)
    }

    fn add(&mut self, id: Id) {
        self.0.resize(self.0.len().max(id / 64 + 1), 0);
        self.0[id / 64] |= 1 << (id % 64);
    }

    fn add_all(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(bits, more)| *bits |= more);
    }
}

impl Grammar {
    /// Reads files, each a name and its TOML. Their text is kept for as long as the process runs.
    /// A later file replaces an earlier one's macro or wording, and an empty template removes it.
    pub fn parse(files: &[(&str, &str)]) -> Result<Self, String> {
        let mut grammar = Self::default();
        let (mut macros, mut rules) = (BTreeMap::new(), BTreeMap::new());
        OF_THE_GAME.iter().for_each(|name| grammar.declare(name));
        for (file, text) in files {
            let tables: BTreeMap<String, BTreeMap<String, String>> =
                toml::from_str(text).map_err(|why| format!("{file}: {why}"))?;
            for (table, rows) in tables {
                for (key, value) in rows {
                    match table.as_str() {
                        "irregular" => {
                            let forms = value.split_whitespace().map(String::from).collect();
                            grammar.ids.irregular.insert(key, forms);
                        }
                        "macro" => drop(macros.insert(&*key.leak(), &*value.leak())),
                        _ => {
                            grammar.declare(&table);
                            rules
                                .insert((grammar.ids.symbols[&table], key), (file, &*value.leak()));
                        }
                    }
                }
            }
        }
        for ((symbol, wording), (file, source)) in rules.into_iter().filter(|it| !it.1.1.is_empty())
        {
            let rule = grammar.rule(&wording, source, &macros);
            grammar.add(symbol, rule.map_err(|why| format!("{file}: \"{wording}\": {why}"))?);
        }
        grammar.index()?;
        Ok(grammar)
    }

    fn declare(&mut self, symbol: &str) {
        if !self.ids.symbols.contains_key(symbol) {
            self.ids.symbols.insert(symbol.into(), self.symbols.len());
            self.symbols.push(Symbol::default());
        }
    }

    fn rule(
        &mut self,
        wording: &str,
        source: Name,
        macros: &BTreeMap<Name, Name>,
    ) -> Result<Rule, String> {
        let (steps, variables) = wording::compile(wording, &mut self.ids)?;
        let (template, cost) = template::compile(source, &variables, macros)?;
        Ok(Rule { steps, variables: variables.len(), builds: Builds::Template(template), cost })
    }

    pub(crate) fn symbol(&self, name: &str) -> Option<Id> {
        self.ids.symbols.get(name).copied()
    }

    /// Call `index` after the last one.
    pub(crate) fn add(&mut self, symbol: Id, rule: Rule) {
        let mut first = Vec::new();
        first_steps(&rule.steps, 0, &mut first);
        let is_extension =
            matches!(first[..], [Some(Step::Symbol { symbol: it, .. })] if *it == symbol);
        let (symbol, rule) = (&mut self.symbols[symbol], Arc::new(rule));
        match is_extension {
            true => symbol.extensions.push(rule),
            false => symbol.rules.push((rule, IdSet::default())),
        }
    }

    pub(crate) fn index(&mut self) -> Result<(), String> {
        let mut progress = vec![None; self.symbols.len()];
        (0..self.symbols.len()).try_for_each(|symbol| {
            self.index_symbol(symbol, &mut progress).map_err(|symbol| {
                let name = self.ids.symbols.iter().find(|(_, id)| **id == symbol).map(|it| it.0);
                format!(
                    "`{}` can be empty, or start with itself by way of another symbol",
                    name.map_or("", |it| it)
                )
            })
        })
    }

    /// `progress` says whether each symbol that was begun is done. The error is the one at fault.
    fn index_symbol(&mut self, symbol: Id, progress: &mut [Option<bool>]) -> Result<(), Id> {
        if let Some(is_done) = progress[symbol] {
            return if is_done { Ok(()) } else { Err(symbol) };
        }
        progress[symbol] = Some(false);
        let mut all = IdSet::default();
        all.add(symbol);
        for at in 0..self.symbols[symbol].rules.len() {
            let rule = Arc::clone(&self.symbols[symbol].rules[at].0);
            let (mut first, mut starts) = (Vec::new(), IdSet::default());
            first_steps(&rule.steps, 0, &mut first);
            for step in first {
                match step {
                    Some(Step::Word(words)) => words.iter().for_each(|(word, _)| starts.add(*word)),
                    Some(Step::Symbol { symbol, .. }) => {
                        self.index_symbol(*symbol, progress)?;
                        starts.add_all(&self.symbols[*symbol].starts);
                    }
                    _ => return Err(symbol),
                }
            }
            all.add_all(&starts);
            self.symbols[symbol].rules[at].1 = starts;
        }
        self.symbols[symbol].starts = all;
        progress[symbol] = Some(true);
        Ok(())
    }
}

/// The words and symbols that can come first from a step on. `None` is the wording's end.
fn first_steps<'a>(steps: &'a [Step], at: usize, found: &mut Vec<Option<&'a Step>>) {
    match steps.get(at) {
        Some(Step::Jump(to)) => first_steps(steps, *to, found),
        Some(Step::Fork(each)) => each.iter().for_each(|to| first_steps(steps, *to, found)),
        step => found.push(step),
    }
}
