//! Sets up Card English for one game: the shipped grammar, its names, and its definitions.

mod definitions;
mod lexicon;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use cardc_content::declare::Kinds;
use cardc_content::resolve::{Draft, Resolved};
use cardc_english::{English, Grammar, Readings, Word};
use cardc_program::Effect;
use cardc_readback::Names;
use cardc_syntax::diagnostic::{Code, Diagnostic, Sources, Span};
use cardc_syntax::source::shipped;
use foldhash::fast::RandomState;
use quick_cache::UnitWeighter;
use quick_cache::sync::Cache;

use super::token::Token;
use super::vocabulary::Wording;
use super::{Symbols, read_back_names};

/// Enough for the sentences that come again.
const SENTENCES_KEPT: usize = 4_096;

pub struct GameEnglish {
    english: English,
    names: Names,
    /// The flag that each keyword stands for, if it stands for one.
    flags: BTreeMap<String, &'static str>,
    known: Cache<String, Arc<Readings>, UnitWeighter, RandomState>,
}

impl std::fmt::Debug for GameEnglish {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("GameEnglish")
    }
}

/// What sort of game it is, which decides what words such as "gain" and "enemy" mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Genre {
    /// Heroes and their allies fight enemies.
    Squad,
    /// Cards become units that attack each other.
    Units,
    /// Players buy cards for their decks.
    Market,
}

impl Genre {
    fn of(resolved: &Resolved, kinds: &Kinds) -> Self {
        let all = |kind| resolved.drafts.get(kind).into_iter().flat_map(|drafts| drafts.values());
        let unit_types = kinds.get("combat").and_then(|kind| kind.fields.get("unit_types"));
        let has_types = |combat: &Draft| combat.node.get("unit_types").is_some();
        if unit_types.is_some_and(|it| it.standard) && all("combat").any(has_types) {
            Self::Units
        } else if kinds.get("market").is_some_and(|it| it.standard) && all("market").count() > 0 {
            Self::Market
        } else {
            Self::Squad
        }
    }
}

impl GameEnglish {
    /// `defined` are the wordings of the phrases that have `rules`.
    pub fn new(
        resolved: &Resolved,
        kinds: &Kinds,
        defined: &[Wording],
        symbols: &Symbols,
        sources: &Sources,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let genre = Genre::of(resolved, kinds);
        let ((grammar, names), lexicon) = rayon::join(
            || (grammar(folders(resolved, kinds, genre)), read_back_names(resolved)),
            || lexicon::of(resolved, kinds, genre, symbols),
        );
        let grammar = grammar.map_err(|why| {
            let message = format!("cardc's own grammar cannot be read: {why}");
            diagnostics.push(Diagnostic::new(Code::Schema, Span::default(), message));
        });
        let terms = definitions::Terms::new(resolved, defined, symbols, sources);
        let (english, faults) = terms.define(grammar.ok()?.as_ref(), lexicon);
        diagnostics.extend(faults);
        let (state, lifecycle) = (RandomState::default(), Default::default());
        let known =
            Cache::with(SENTENCES_KEPT, SENTENCES_KEPT as u64, UnitWeighter, state, lifecycle);
        Some(Self { english, names, flags: lexicon::flags(resolved).collect(), known })
    }

    pub(crate) fn terms(&self) -> impl Iterator<Item = (String, String)> {
        self.english.terms().map(|(name, meaning)| (name.to_owned(), format!("{meaning:?}")))
    }

    pub fn knows(&self, word: &str) -> bool {
        self.english.knows(word)
    }

    /// The words and names that the grammar can take after the start of a text, and that begin with `typed`.
    pub fn next_words(&self, start: &str, typed: &str) -> Vec<String> {
        let tokens = crate::tokens(start);
        let last = crate::sentences(start, &tokens).pop().filter(|it| it.last() == tokens.last());
        self.english.next_words(&words(last.unwrap_or_default(), start), &typed.to_lowercase())
    }

    pub fn flag(&self, keyword: &str) -> Option<&'static str> {
        self.flags.get(keyword).copied()
    }

    /// `written` is the sentence as it stands in `plain`, the text that the tokens are of.
    pub fn sentence(&self, written: &str, tokens: &[Token], plain: &str) -> Arc<Readings> {
        self.known.get(written).unwrap_or_else(|| {
            let readings = Arc::new(self.english.sentence(&words(tokens, plain)));
            self.known.insert(written.into(), Arc::clone(&readings));
            readings
        })
    }

    /// The effects of a text that is, word for word, their read-back.
    pub fn as_read_back(&self, text: &str) -> Option<Vec<Effect>> {
        cardc_readback::read(text, &self.names)
    }

    pub fn requirement(&self, tokens: &[Token], plain: &str) -> Arc<Readings> {
        Arc::new(self.english.requirement(&words(tokens, plain)))
    }
}

fn words<'a>(tokens: &'a [Token], plain: &str) -> Vec<Word<'a>> {
    let word = |token: &'a Token| Word {
        text: &token.text,
        number: token.number,
        is_lower_case: plain[token.range.clone()]
            .starts_with(|it: char| it.is_lowercase() || it == '×'),
    };
    tokens.iter().map(word).collect()
}

/// The folders of the grammar that apply to a game. Each can replace rules of those before it.
fn folders(resolved: &Resolved, kinds: &Kinds, genre: Genre) -> Vec<&'static str> {
    let uses_battler = !resolved.shipped_phrases.is_empty();
    let genre = match genre {
        Genre::Squad => "english/squad",
        Genre::Units => "english/units",
        Genre::Market => "english/market",
    };
    let more = [(uses_battler, "english/battler"), (has_course(kinds), "english/course")];
    let more = more.into_iter().filter_map(|(applies, folder)| applies.then_some(folder));
    ["english", genre].into_iter().chain(more).collect()
}

/// Whether a game states its own course of play. A standard part is declared only if it is used.
fn has_course(kinds: &Kinds) -> bool {
    kinds.get("combat").is_some_and(|combat| combat.parts.values().any(|part| part.standard))
}

/// Each set of folders is read once in a process.
fn grammar(folders: Vec<&'static str>) -> Result<Arc<Grammar>, String> {
    type Grammars = BTreeMap<Vec<&'static str>, Result<Arc<Grammar>, String>>;
    static READ: Mutex<Grammars> = Mutex::new(BTreeMap::new());
    let read = |folders: &Vec<&str>| {
        let paths = folders.iter().flat_map(|folder| {
            shipped::names(folder, ".toml")
                .into_iter()
                .map(move |name| format!("{folder}/{name}.toml"))
        });
        let paths: Vec<_> = paths.collect();
        let files = paths.iter().filter_map(|path| Some((path.as_str(), shipped::text(path)?)));
        Grammar::parse(&files.collect::<Vec<_>>()).map(Arc::new)
    };
    READ.lock()
        .unwrap_or_else(PoisonError::into_inner)
        .entry(folders)
        .or_insert_with_key(read)
        .clone()
}
