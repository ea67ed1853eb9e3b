//! The grammar of one game: the shipped rules, its names, and the words that it defines in English.

use crate::failure::Failure;
use crate::grammar::{Builds, Grammar, Rule};
use crate::inflection;
use crate::lexicon::{Lexicon, Match, Word};
use crate::parser::{Parser, Readings};
use crate::passage::Passage;
use crate::template::Template;
use crate::tree::{Shape, Tree};
use crate::wording::Step;

/// A game's own words win over the grammar's.
const OWN_COST: i32 = -3;

pub struct English {
    grammar: Grammar,
    lexicon: Lexicon,
    definitions: Vec<Option<Tree>>,
}

/// A phrase or a keyword that has `rules`.
pub struct Definition<'a> {
    pub id: &'a str,
    pub role: Role,
    pub slots: Vec<Slot>,
    pub sayings: Vec<Saying<'a>>,
    pub sentences: Vec<Vec<Word<'a>>>,
}

pub struct Slot {
    /// The word that stands for it in the rules, such as `{amount}`.
    pub word: String,
    pub role: Role,
}

/// What some words are in a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Effect,
    Keyword,
    Number,
    Condition,
    Trigger,
    Units,
    Cards,
    Status,
    Resource,
    Tag,
    /// An entry that something is made from.
    Model,
}

/// One wording of a definition.
pub struct Saying<'a> {
    pub pieces: Vec<Piece<'a>>,
    /// What the slots that it leaves out hold.
    pub fillings: Vec<(usize, Filling<'a>)>,
}

pub enum Piece<'a> {
    Word(&'a str),
    Slot(usize),
}

impl Piece<'_> {
    fn word(&self) -> Option<&str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }
}

pub enum Filling<'a> {
    Number(f64),
    /// Of a status, a resource or a tag.
    Id(&'a str),
}

/// A definition whose rules the grammar cannot read.
pub struct Fault {
    pub definition: usize,
    pub sentence: usize,
    pub failure: Failure,
}

impl Role {
    /// The symbol that fills such a slot on a card, and the one that the slot is in the rules.
    fn slot_symbols(self) -> [&'static str; 2] {
        match self {
            Self::Effect | Self::Keyword => ["effects", "command"],
            Self::Number => ["slot_number", "number"],
            Self::Condition => ["condition", "test"],
            Self::Trigger => ["moment"; 2],
            Self::Units => ["units"; 2],
            Self::Cards => ["slot_cards", "cards"],
            Self::Status => ["status"; 2],
            Self::Resource => ["resource"; 2],
            Self::Tag => ["tag"; 2],
            Self::Model => ["model"; 2],
        }
    }

    /// The symbol that a definition's wordings are, and the one that its rules must be.
    fn symbols(self) -> [&'static str; 2] {
        match self {
            Self::Effect => ["own_command", "sentence"],
            Self::Keyword => ["ability", "sentence"],
            Self::Number => ["quantity_phrase", "amount"],
            Self::Condition => ["test", "condition"],
            Self::Cards => ["cards", "slot_cards"],
            other => other.slot_symbols(),
        }
    }

    fn stand_in(self) -> Tree {
        let mention = |sort, what| Tree::call("@the", Tree::list([sort, what].map(Tree::word)));
        match self {
            Self::Effect | Self::Keyword => Tree::list([]),
            Self::Number => Tree::value(1.0),
            Self::Condition => Tree::word("your_turn"),
            Self::Trigger => {
                let effects = Shape::Hole("effects", None).into();
                let kind = Tree::node("trigger", [("on", Tree::list([])), ("effects", effects)]);
                Tree::node("rule", [("kind", kind)])
            }
            Self::Units => mention("unit", "target"),
            Self::Cards => mention("card", "each"),
            Self::Status | Self::Resource | Self::Tag => Tree::text(""),
            Self::Model => Tree::word("blank"),
        }
    }
}

impl English {
    pub fn new(
        grammar: &Grammar,
        lexicon: Lexicon,
        definitions: &[Definition<'_>],
    ) -> (Self, Vec<Fault>) {
        let mut english =
            Self { grammar: grammar.clone(), lexicon, definitions: vec![None; definitions.len()] };
        let mut faults = Vec::new();
        for (at, definition) in definitions.iter().enumerate() {
            // Only a wording that starts with a slot can start with itself.
            let is_risky = |it: &Saying<'_>| matches!(it.pieces.first(), Some(Piece::Slot(_)));
            let before = definition.sayings.iter().any(is_risky).then(|| english.grammar.clone());
            english.add_wordings(at, definition);
            if let Some(before) = before.filter(|_| english.grammar.index().is_err()) {
                english.grammar = before;
                let failure =
                    Failure::Refused("start each of its wordings with a word, not a slot");
                faults.push(Fault { definition: at, sentence: 0, failure });
            }
        }
        if !definitions.is_empty() && english.grammar.index().is_err() {
            english.grammar = grammar.clone();
        }
        let mut is_begun = vec![false; definitions.len()];
        (0..definitions.len())
            .for_each(|at| english.define(at, definitions, &mut is_begun, &mut faults));
        (english, faults)
    }

    /// The readings of a sentence of effects.
    pub fn sentence(&self, words: &[Word<'_>]) -> Readings {
        self.parse(words, "sentence")
    }

    /// The readings of a condition, as a `require`.
    pub fn requirement(&self, words: &[Word<'_>]) -> Readings {
        self.parse(words, "requirement")
    }

    /// Whether a word is in some rule's wording.
    /// The words and names that start with `typed`, and that some rule takes after `start`. Sorted.
    pub fn next_words(&self, start: &[Word<'_>], typed: &str) -> Vec<String> {
        let known = self.grammar.ids.words.keys().map(|word| &**word).chain(self.lexicon.terms());
        let is_wanted = |it: &&str| it.starts_with(typed) && it.starts_with(char::is_alphabetic);
        let goes_on = |next: &&str| {
            let more = next.split(' ').map(|text| Word { text, number: None, is_lower_case: true });
            let words: Vec<_> = start.iter().copied().chain(more).collect();
            let readings = self.sentence(&words);
            !readings.is_empty() || readings.failure == crate::Failure::Stopped(words.len())
        };
        let known: std::collections::BTreeSet<_> = known.filter(is_wanted).collect();
        known.into_iter().filter(goes_on).map(str::to_owned).collect()
    }

    pub fn terms(&self) -> impl Iterator<Item = (&str, &crate::Meaning)> {
        self.lexicon.term_meanings()
    }

    pub fn knows(&self, word: &str) -> bool {
        self.grammar.ids.words.contains_key(word)
    }

    fn parse(&self, words: &[Word<'_>], symbol: &str) -> Readings {
        Parser::new(&self.grammar, &self.lexicon, &self.definitions, words, &|_, _| ())
            .whole(symbol)
    }

    fn add_wordings(&mut self, at: usize, definition: &Definition<'_>) {
        for saying in &definition.sayings {
            if let Some((symbol, rule)) = self.rule_of(at, definition, saying) {
                self.grammar.add(symbol, rule);
            }
            // A label governs all that follows it in its sentence: "Combo: A and B".
            if let [Piece::Word(_), .., Piece::Slot(last)] = saying.pieces[..]
                && (definition.role, definition.slots[last].role) == (Role::Effect, Role::Effect)
                && let Some((_, rule)) = self.rule_of(at, definition, saying)
                && let Some(effects) = self.grammar.symbol("effects")
            {
                self.grammar.add(effects, Rule { cost: 2 * OWN_COST, ..rule });
            }
            // "Scry 2" also gives "whenever you Scry", and what is announced gives "is Channeled".
            let Some(Piece::Word(verb)) = saying.pieces.first().filter(|_| is_verb(definition))
            else {
                continue;
            };
            let signal = Tree::call("signal", Tree::text(definition.id));
            let symbols =
                ["own_verb"].into_iter().chain(announces(definition).then_some("own_object_verb"));
            for symbol in symbols.filter_map(|name| self.grammar.symbol(name)).collect::<Vec<_>>() {
                let builds = Builds::Template(Template::Constant(Tree::record([
                    ("kind", signal.clone()),
                    ("name", Tree::text(definition.id)),
                ])));
                // A wording with no slots is an event only as a whole: "whenever you change Stances".
                let mut steps = vec![self.grammar.ids.verb(verb)];
                let rest: Option<Vec<_>> = saying.pieces[1..].iter().map(Piece::word).collect();
                steps.extend(rest.into_iter().flatten().map(|word| self.grammar.ids.literal(word)));
                self.grammar.add(symbol, Rule { steps, variables: 0, builds, cost: 0 });
            }
        }
    }

    fn rule_of(
        &mut self,
        at: usize,
        definition: &Definition<'_>,
        saying: &Saying<'_>,
    ) -> Option<(usize, Rule)> {
        let mut steps = Vec::new();
        for piece in &saying.pieces {
            steps.push(match piece {
                Piece::Word(word) if steps.is_empty() && is_verb(definition) => {
                    self.grammar.ids.verb(word)
                }
                Piece::Word(word) => self.grammar.ids.literal(word),
                Piece::Slot(slot) => {
                    let symbol =
                        self.grammar.symbol(definition.slots[*slot].role.slot_symbols()[0])?;
                    Step::Symbol { symbol, variable: Some(*slot), forms: inflection::ANY }
                }
            });
        }
        let slot = |slot| match saying.fillings.iter().find(|(filled, _)| *filled == slot) {
            Some((_, Filling::Number(number))) => Template::Constant(Tree::value(*number)),
            Some((_, Filling::Id(id))) => Template::Constant(Tree::text(*id)),
            None => Template::Variable(slot),
        };
        let variables = definition.slots.len();
        let builds = Builds::Definition(at, (0..variables).map(slot).collect());
        let symbol =
            self.grammar.symbol(definition.role.symbols()[0]).filter(|_| !steps.is_empty())?;
        Some((symbol, Rule { steps, variables, builds, cost: OWN_COST }))
    }

    /// Reads a definition, after those that it uses. One that leads back to itself reads nothing.
    fn define(
        &mut self,
        first: usize,
        all: &[Definition<'_>],
        is_begun: &mut [bool],
        faults: &mut Vec<Fault>,
    ) {
        let mut pending = vec![first];
        if std::mem::replace(&mut is_begun[first], true) {
            return;
        }
        while let Some(&at) = pending.last() {
            let mut awaited = Vec::new();
            let meaning = self.meaning(&all[at], &mut awaited);
            if let Some(other) = awaited.into_iter().find(|&other| !is_begun[other]) {
                is_begun[other] = true;
                pending.push(other);
                continue;
            }
            pending.pop();
            match meaning {
                Ok(meaning) => self.definitions[at] = Some(meaning),
                Err((sentence, failure)) => {
                    faults.push(Fault { definition: at, sentence, failure })
                }
            }
        }
    }

    fn meaning(
        &self,
        definition: &Definition<'_>,
        awaited: &mut Vec<usize>,
    ) -> Result<Tree, (usize, Failure)> {
        let slot_tree = |at: usize| Tree::call("@slot", Tree::value(at as f64));
        let slots = |word: &str, found: &mut Vec<Match>| {
            let named = definition.slots.iter().enumerate().filter(|(_, slot)| slot.word == word);
            found.extend(named.map(|(at, slot)| Match {
                symbol: slot.role.slot_symbols()[1],
                length: 1,
                tree: slot_tree(at),
                cost: -1,
            }));
        };
        let [_, symbol] = definition.role.symbols();
        let read = |words: &Vec<Word<'_>>| {
            let mut parser =
                Parser::new(&self.grammar, &self.lexicon, &self.definitions, words, &slots);
            let readings = parser.whole(symbol);
            awaited.append(&mut parser.awaited);
            readings
        };
        let sentences: Vec<_> = definition.sentences.iter().map(read).collect();
        if symbol != "sentence" {
            return only_reading(&sentences).map_err(|failure| (0, failure));
        }
        let mut passage =
            Passage::of_definition(definition.slots.iter().map(|it| it.role.stand_in()).collect());
        for (at, readings) in sentences.iter().enumerate() {
            passage.add(readings).map_err(|failure| (at, failure))?;
        }
        let effects =
            passage.into_tree().ok_or((0, Failure::Refused("say what this applies to")))?;
        let is_action = |effect: &Tree| !effect.is("rule");
        if !is_verb(definition) || announces(definition) || !effects.items().iter().all(is_action) {
            // "Combo: ... instead" looks inside a lone condition.
            return Ok(if let [only] = effects.items() { only.clone() } else { effects.clone() });
        }
        let number = definition.slots.iter().position(|slot| slot.role == Role::Number);
        let amount = number.map_or(Tree::value(1.0), slot_tree);
        let signal =
            [("name", Tree::text(definition.id)), ("about", Tree::word("you")), ("amount", amount)];
        Ok(Tree::list([effects, Tree::call("do", Tree::node("signal", signal))]))
    }
}

/// Whether it is something to do, and not a label for other effects such as "Combo: {effect}".
fn is_verb(definition: &Definition<'_>) -> bool {
    definition.role == Role::Effect && definition.slots.iter().all(|slot| slot.role != Role::Effect)
}

/// Whether its rules say when it has happened, and to what.
fn announces(definition: &Definition<'_>) -> bool {
    definition.sentences.iter().flatten().any(|word| word.text == "announce")
}

fn only_reading(sentences: &[Readings]) -> Result<Tree, Failure> {
    let [readings] = sentences else { return Err(Failure::Refused("write it as one sentence")) };
    match &readings.trees[..] {
        [] => Err(readings.failure.clone()),
        [(first, cost), rest @ ..]
            if rest.iter().all(|(tree, other)| other > cost || tree == first) =>
        {
            Ok(first.clone())
        }
        _ => Err(Failure::Refused("it has two readings: say it more fully")),
    }
}
