//! Reads sentences with a game's grammar, and remembers their readings.

mod meaning;
mod passage;
mod prose;

use std::collections::BTreeMap;
use std::sync::Arc;

use cardc_content::declare::Kinds;
use cardc_content::resolve::Resolved;
use cardc_english::Holder;
use cardc_syntax::diagnostic::{Diagnostic, Sources, Span};
use foldhash::fast::RandomState;
use quick_cache::UnitWeighter;
use quick_cache::sync::Cache;

use super::chart::{Chart, TooManyReadings};
use super::english::GameEnglish;
use super::grammar::{Action, Grammar, Symbol};
use super::reading::{Reading, What};
use super::review::{self, Mentions, Refusal, Words};
use super::sentence::sentences;
use super::token::{Token, tokens};
use super::{Class, Phrase, Rules, Symbols, Term, Text, assemble, markup, vocabulary};
use prose::Prose;

pub struct Reader<'a> {
    phrases: BTreeMap<String, Arc<Phrase>>,
    /// Every phrase could be read. If not, free text may be no fault of its own.
    pub is_whole: bool,
    grammar: Grammar,
    english: Option<GameEnglish>,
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
        let defined = vocabulary.wordings.iter().filter(|it| it.phrase.rules.is_some());
        let defined: Vec<_> = defined.cloned().collect();
        let (mut of_english, mut of_grammar) = (Vec::new(), Vec::new());
        let english =
            || GameEnglish::new(resolved, kinds, &defined, symbols, sources, &mut of_english);
        let (english, grammar) = rayon::join(
            || resolved.uses_english.then(english),
            || Grammar::new(&mut vocabulary, resolved, symbols, &mut of_grammar),
        );
        vocabulary.is_whole &= of_english.is_empty();
        diagnostics.extend(of_english.into_iter().chain(of_grammar));
        Self {
            phrases: vocabulary.phrases,
            is_whole: vocabulary.is_whole,
            grammar,
            english: english.flatten(),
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
        holder: Holder,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Rules {
        let marked = markup::locate(typed, self.symbols);
        let plain = marked.text.plain();
        let tokens = tokens(&plain);
        let prose = Prose::new(&marked, &plain, &tokens, span, self.sources);
        let sentences = sentences(&plain, &tokens);
        let phrased = passage::read(self, &prose, &sentences, class);
        // A shipped status keeps the reading of the phrases that it was written in.
        let english = self.english.as_ref().filter(|_| !self.sources.is_shipped(span));
        let (meaning, mut found) =
            match english.and_then(|it| meaning::Reading::new(self, it, &prose, class)) {
                Some(reading) => {
                    let (terms, found) = reading.read(&sentences, &phrased, holder);
                    (Some(terms), found)
                }
                None => (None, phrased.diagnostics),
            };
        found.retain(|it| !diagnostics.contains(it));
        diagnostics.append(&mut found);
        let mut rules = Rules::new(Text::default(), phrased.terms);
        let names = prose.names(&self.grammar, &rules);
        if let Some(meaning) = meaning {
            rules = Rules::new(Text::default(), meaning).with_phrased(rules.effects);
        }
        rules.text = marked.text;
        rules.text.mark(&names);
        rules
    }

    /// The names in Card English that are no entry's, such as tags, each with what it means.
    pub fn terms(&self) -> impl Iterator<Item = (String, String)> {
        self.english.iter().flat_map(GameEnglish::terms)
    }

    /// The phrases and the grammar of Card English. The rest is large, and is freed on another thread.
    pub fn finish(self) -> (BTreeMap<String, Arc<Phrase>>, Option<Arc<GameEnglish>>) {
        let rest = (self.grammar, self.known);
        rayon::spawn(move || drop(rest));
        (self.phrases, self.english.map(Arc::new))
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
