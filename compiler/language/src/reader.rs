//! Reads sentences with a game's grammar, and remembers their readings.

mod passage;

use std::collections::BTreeMap;
use std::sync::Arc;

use cardc_content::declare::Kinds;
use cardc_content::resolve::Resolved;
use cardc_syntax::diagnostic::{Diagnostic, Sources, Span};
use foldhash::fast::RandomState;
use quick_cache::UnitWeighter;
use quick_cache::sync::Cache;

use super::chart::{Chart, TooManyReadings};
use super::grammar::{Action, Grammar, Symbol};
use super::reading::{Reading, What};
use super::review::{self, Mentions, Refusal, Words};
use super::token::Token;
use super::{Class, Phrase, Rules, Symbols, Term, assemble, vocabulary};

pub struct Reader<'a> {
    phrases: BTreeMap<String, Arc<Phrase>>,
    /// Every phrase could be read. If not, free text may be no fault of its own.
    pub is_whole: bool,
    grammar: Grammar,
    /// Sentences read before, by class and wording. Games repeat most of theirs.
    known: Cache<String, Option<Arc<Sentence>>, UnitWeighter, RandomState>,
    symbols: &'a Symbols,
    sources: &'a Sources,
}

/// Enough for those that come again. Keeping more costs more in memory than it saves.
const SENTENCES_KEPT: u64 = 4_096;

/// A sentence's reading. Its spans count tokens, so that it fits wherever the sentence is written.
struct Sentence {
    term: Term,
    /// Its slot for the sentence before.
    previous: Option<usize>,
    doubt: Option<[Term; 2]>,
    mentions: Result<Mentions, Refusal>,
}

impl<'a> Reader<'a> {
    pub fn new(
        resolved: &Resolved,
        kinds: &Kinds,
        symbols: &'a Symbols,
        sources: &'a Sources,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut vocabulary = vocabulary::read(resolved, kinds, symbols, sources, diagnostics);
        let grammar = Grammar::new(&mut vocabulary, resolved, symbols, diagnostics);
        Self {
            phrases: vocabulary.phrases,
            is_whole: vocabulary.is_whole,
            grammar,
            known: Cache::with(
                4_096,
                SENTENCES_KEPT,
                UnitWeighter,
                RandomState::default(),
                Default::default(),
            ),
            symbols,
            sources,
        }
    }

    /// Compiles the string `typed`, written at `span`, as sentences of a class.
    pub fn read(
        &self,
        typed: &str,
        span: Span,
        class: &str,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Rules {
        passage::read(self, typed, span, class, diagnostics)
    }

    /// The phrases. The rest is large, and is freed on another thread.
    pub fn into_phrases(self) -> BTreeMap<String, Arc<Phrase>> {
        let rest = (self.grammar, self.known);
        rayon::spawn(move || drop(rest));
        self.phrases
    }

    /// `key` tells this sentence and symbol from any other.
    fn sentence(
        &self,
        key: String,
        tokens: &[Token],
        symbol: impl FnOnce() -> Symbol,
    ) -> Result<Option<Arc<Sentence>>, TooManyReadings> {
        if let Some(known) = self.known.get(&key) {
            return Ok(known);
        }
        let sentence = Chart::parse(&self.grammar, tokens)?.whole(&symbol()).map(|reading| {
            let doubt =
                reading.doubt.as_ref().map(|both| both.each_ref().map(|one| assemble::term(one)));
            let mut term = assemble::term(&reading);
            let reread = |tokens: &[Token], class: &str| self.only_reading(tokens, class);
            let mentions = review::sentence(&mut term, Words(tokens), &reread)
                .map(|()| Mentions::of(&term, Words(tokens)));
            Arc::new(Sentence { term, previous: previous_slot(&reading), doubt, mentions })
        });
        self.known.insert(key, sentence.clone());
        Ok(sentence)
    }

    fn only_reading(&self, tokens: &[Token], class: &str) -> Option<Term> {
        let chart = Chart::parse(&self.grammar, tokens).ok()?;
        let reading = chart.whole(&Symbol::Class(Class::Phrases(class.into())))?;
        reading.doubt.is_none().then(|| assemble::term(&reading))
    }
}

fn previous_slot(reading: &Reading<'_>) -> Option<usize> {
    if let What::Action(Action::Phrase(wording)) = reading.what { wording.previous } else { None }
}
