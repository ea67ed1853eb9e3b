//! Compiles one rules text: reads each sentence, joins the sentences, and marks the names.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use cardc_content::declare::Kinds;
use cardc_content::resolve::Resolved;
use cardc_syntax::diagnostic::{Code, Diagnostic, Sources, Span, limits};
use cardc_syntax::source::Literal;
use foldhash::fast::RandomState;
use quick_cache::UnitWeighter;
use quick_cache::sync::Cache;

use super::assemble;
use super::chart::{Chart, TooManyReadings};
use super::grammar::{Action, Grammar, Symbol};
use super::markup::{self, Marked};
use super::reading::{Reading, What};
use super::sentence::sentences;
use super::sequence::Sequence;
use super::token::{Token, tokens};
use super::{
    Class, EFFECT, Form, FreeText, Mark, Phrase, Rules, Symbols, Term, Text, Typo, Word, vocabulary,
};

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
        let marked = markup::locate(typed, self.symbols);
        let plain = marked.text.plain();
        let tokens = tokens(&plain);
        let literal = Literal::new(span, self.sources);
        let mut passage = Passage {
            reader: self,
            marked: &marked,
            plain: &plain,
            literal,
            class,
            sequence: Sequence::default(),
            has_given_up: false,
            diagnostics,
        };
        for sentence in sentences(&plain, &tokens) {
            passage.sentence(sentence);
        }
        let mut rules = Rules::new(Text::default(), std::mem::take(&mut passage.sequence.effects));
        let names = passage.names(&tokens, &rules);
        rules.text = marked.text;
        rules.text.mark(&names);
        rules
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
            Arc::new(Sentence {
                term: assemble::term(&reading),
                previous: previous_slot(&reading),
                doubt,
            })
        });
        self.known.insert(key, sentence.clone());
        Ok(sentence)
    }
}

/// One text, being read.
struct Passage<'a> {
    reader: &'a Reader<'a>,
    marked: &'a Marked,
    plain: &'a str,
    literal: Literal,
    class: &'a str,
    sequence: Sequence,
    /// A sentence had too many readings, and the rest would likely take as long.
    has_given_up: bool,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl Passage<'_> {
    fn sentence(&mut self, tokens: &[Token]) {
        let then = match tokens {
            [then, comma, rest @ ..] if then.text == "then" && comma.text == "," => Some(rest),
            [then, rest @ ..] if then.text == "then" => Some(rest),
            _ => None,
        };
        match then.filter(|rest| !rest.is_empty() && self.class == EFFECT) {
            Some(rest) => {
                let term = self
                    .parse(tokens, false)
                    .or_else(|| self.parse(rest, false))
                    .map(|(term, _)| term);
                let term = term.unwrap_or_else(|| self.free_text(tokens, rest));
                self.sequence.push_then(term);
            }
            None => {
                let term = match self.parse(tokens, self.class == EFFECT) {
                    Some((term, Some(slot))) if self.sequence.take_in(&term, slot) => return,
                    Some((_, Some(_))) => self.parse(tokens, false).map(|(term, _)| term),
                    read => read.map(|(term, _)| term),
                };
                let term = term.unwrap_or_else(|| self.free_text(tokens, tokens));
                self.sequence.push(term);
            }
        }
    }

    /// A sentence's tree, and its slot for the sentence before, if it may have one and does.
    fn parse(&mut self, tokens: &[Token], may_take_in: bool) -> Option<(Term, Option<usize>)> {
        if tokens.len() > limits::SENTENCE_TOKENS || self.has_given_up {
            return None;
        }
        let key =
            [if may_take_in { "" } else { self.class }, " ", &self.plain[extent(tokens)]].concat();
        let sentence = match self.reader.sentence(key, tokens, || self.symbol(may_take_in)) {
            Ok(sentence) => sentence?,
            Err(TooManyReadings) => {
                self.has_given_up = true;
                let fault = Diagnostic::new(
                    Code::Limit,
                    self.span(tokens),
                    "this sentence has too many readings to try",
                );
                self.report(fault.help(
                    "split it, or give the phrases that are only slots some words of their own",
                ));
                return None;
            }
        };
        // What a wording fills in has no words: it stands where its phrase starts.
        let place = |span: Span| match span.range() {
            range if range.is_empty() => self.span(&tokens[range.start..=range.start]).slice(0..0),
            range => self.span(&tokens[range]),
        };
        let placed = |term: &Term| term.moved(&place);
        let term = placed(&sentence.term);
        if let Some([first, second]) = &sentence.doubt {
            let ambiguity = ambiguity(&placed(first), &placed(second));
            self.report(ambiguity);
        }
        Some((term, sentence.previous))
    }

    fn symbol(&self, may_take_in: bool) -> Symbol {
        if may_take_in {
            Symbol::Sentence
        } else {
            Symbol::Class(Class::Phrases(self.class.into()))
        }
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        // A game's phrases can muddle a shipped status's rules, which the game cannot reword.
        if !self.reader.sources.is_shipped(diagnostic.at.span)
            && !self.diagnostics.contains(&diagnostic)
        {
            self.diagnostics.push(diagnostic);
        }
    }

    fn free_text(&self, tokens: &[Token], body: &[Token]) -> Term {
        let range = extent(tokens);
        let stop = self.plain[range.end..].chars().next().filter(|c| ".!。！".contains(*c));
        let text =
            self.plain[range.start..range.end + stop.map_or(0, char::len_utf8)].split_whitespace();
        let word = |token: &Token| {
            token.number.map_or_else(|| Word::Other(token.text.clone()), Word::Number)
        };
        let free = FreeText {
            text: text.collect::<Vec<_>>().join(" "),
            words: tokens.iter().map(word).collect(),
            typo: self.typo(body),
        };
        Term { span: self.span(tokens), form: Form::Free(Box::new(free)) }
    }

    /// The one unknown word, if one slip of the finger away from it the sentence reads.
    fn typo(&self, tokens: &[Token]) -> Option<Typo> {
        let grammar = &self.reader.grammar;
        let is_unknown = |token: &Token| {
            token.number.is_none()
                && token.text.chars().count() > 1
                && !grammar.spellings.contains(&token.text)
                && grammar.after(0, grammar.word(token)).is_none()
                && !grammar.names.has_first_word(token)
                && !["an", "and", "or", "then"].contains(&token.text.as_str())
        };
        let mut unknown = (0..tokens.len()).filter(|&at| is_unknown(&tokens[at]));
        let (Some(at), None, true) = (
            unknown.next(),
            unknown.next(),
            tokens.len() <= limits::SENTENCE_TOKENS && !self.has_given_up,
        ) else {
            return None;
        };
        let typed = &tokens[at].text;
        let mut mended = tokens.to_vec();
        let near = grammar.spellings.iter().filter(|word| {
            word.len().abs_diff(typed.len()) <= 4 && strsim::osa_distance(word, typed) == 1
        });
        let meant = near.into_iter().find(|word| {
            mended[at].text.clone_from(word);
            Chart::parse(grammar, &mended)
                .is_ok_and(|chart| chart.whole(&self.symbol(self.class == EFFECT)).is_some())
        })?;
        let is_capital = self.plain[tokens[at].range.clone()].starts_with(char::is_uppercase);
        let meant = if is_capital {
            cardc_syntax::diagnostic::wording::title(meant)
        } else {
            meant.clone()
        };
        Some(Typo { span: self.span(&tokens[at..=at]), meant })
    }

    /// Where statuses and keywords are named: in any slot, and elsewhere with a capital letter.
    fn names(&self, tokens: &[Token], rules: &Rules) -> Vec<(Range<usize>, Mark)> {
        let terms = rules.terms();
        let read: BTreeMap<usize, Mark> = terms
            .iter()
            .filter(|term| !term.span.range().is_empty())
            .filter_map(|term| Some((term.span.range().start, mark(&term.form)?)))
            .collect();
        let mut names = Vec::new();
        let mut at = 0;
        while at < tokens.len() {
            let Some((length, form)) = self.reader.grammar.name_at(&tokens[at..]) else {
                at += 1;
                continue;
            };
            let name = &tokens[at..at + length];
            let is_capital = !self.plain[name[0].range.clone()].starts_with(char::is_lowercase);
            let in_slot = read.get(&self.span(name).range().start).cloned();
            names.extend(
                in_slot
                    .or_else(|| mark(form).filter(|_| is_capital))
                    .map(|mark| (extent(name), mark)),
            );
            at += length;
        }
        names
    }

    fn span(&self, tokens: &[Token]) -> Span {
        self.literal.span(self.marked.typed(extent(tokens)))
    }
}

fn extent(tokens: &[Token]) -> Range<usize> {
    tokens
        .first()
        .zip(tokens.last())
        .map_or(0..0, |(first, last)| first.range.start..last.range.end)
}

fn mark(form: &Form) -> Option<Mark> {
    match form {
        Form::Entry { kind, id } if kind == "status" => Some(Mark::Status(id.clone())),
        Form::Entry { kind, id } if kind == "keyword" => Some(Mark::Keyword(id.clone())),
        Form::Keyword { id, .. } => Some(Mark::Keyword(id.clone())),
        _ => None,
    }
}

fn previous_slot(reading: &Reading<'_>) -> Option<usize> {
    if let What::Action(Action::Phrase(wording)) = reading.what { wording.previous } else { None }
}

fn ambiguity(first: &Term, second: &Term) -> Diagnostic {
    let mut diagnostic = Diagnostic::new(
        Code::AmbiguousRules,
        first.span,
        format!("these words have two readings: `{first}` and `{second}`"),
    )
    .help("reword the sentence, or change one of the phrases or names so that only one fits");
    for op in [first, second].into_iter().filter_map(Term::op).filter(|op| !op.phrase.shipped) {
        if diagnostic.also.iter().all(|label| label.span != op.phrase.span) {
            diagnostic = diagnostic.also(op.phrase.span, "this phrase reads them");
        }
    }
    diagnostic
}
