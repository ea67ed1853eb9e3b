//! Gives a text its meaning in a game that uses `english`.
//!
//! Keywords, and the game's own phrases that have no `rules`, keep their trees. The grammar reads
//! every other sentence, and where its rules run out, a shipped phrase's reading is taken.

use std::sync::Arc;

use cardc_english::{Failure, Holder, Passage, Place, Readings};
use cardc_program::{Effect, Node, Walk};
use cardc_syntax::diagnostic::{Diagnostic, Span, limits};

use super::Reader;
use super::passage::{self, AN_OPTION, Phrased, opens_options};
use super::prose::{Prose, extent};
use crate::english::GameEnglish;
use crate::token::Token;
use crate::{EFFECT, English, Form, FreeText, Stop, Term};

/// The most lines of one sentence that are tried apart.
const LINES: usize = 12;

pub struct Reading<'a> {
    reader: &'a Reader<'a>,
    english: &'a GameEnglish,
    prose: &'a Prose<'a>,
    class: &'a str,
}

/// A stretch of the text, with its tree or the place that waits for the grammar's program.
enum Part<'t> {
    Term(Term),
    English(&'t [Token], &'t [Token]),
}

impl<'a> Reading<'a> {
    /// `None` for a class of text that only phrases read.
    pub fn new(
        reader: &'a Reader<'a>,
        english: &'a GameEnglish,
        prose: &'a Prose<'a>,
        class: &'a str,
    ) -> Option<Self> {
        matches!(class, EFFECT | "condition").then_some(Self { reader, english, prose, class })
    }

    pub fn read(
        &self,
        sentences: &[&'a [Token]],
        phrased: &Phrased,
        holder: Holder,
    ) -> (Vec<Term>, Vec<Diagnostic>) {
        let whole = self.with_options_joined(sentences);
        let lines: Vec<_> = whole.iter().flat_map(|sentence| self.lines(sentence)).collect();
        let is_recut = whole.len() != sentences.len() || lines.len() != whole.len();
        let again = is_recut.then(|| passage::read(self.reader, self.prose, &lines, self.class));
        let phrased = again.as_ref().unwrap_or(phrased);
        let is_unplayable = phrased.terms.iter().any(|term| self.flag(term) == Some("unplayable"));
        let mut passage = Passage::new(if is_unplayable { Holder::Unplayable } else { holder });
        let (mut parts, mut diagnostics, mut is_in_options) = (Vec::new(), Vec::new(), false);
        let ends =
            phrased.groups.iter().skip(1).copied().chain([(lines.len(), phrased.terms.len())]);
        for (&(sentence, term), end) in phrased.groups.iter().zip(ends) {
            let (sentences, terms) = (&lines[sentence..end.0], &phrased.terms[term..end.1]);
            let doubts = phrased
                .diagnostics
                .iter()
                .filter(|it| terms.iter().any(|term| overlap(term.span, it.at.span)));
            let is_kept = terms.iter().all(|term| matches!(term.form, Form::Keyword { .. }))
                || (!is_in_options
                    && terms.iter().any(|term| term.find_op(&is_own_tree).is_some()));
            if is_kept {
                diagnostics.extend(doubts.cloned());
            } else {
                let has_tree = |term: &Term| {
                    !matches!(term.form, Form::Free(_))
                        && term.find_op(&|op| op.phrase.rules.is_some()).is_none()
                };
                let can_fall_back =
                    !is_in_options && terms.iter().all(has_tree) && doubts.count() == 0;
                let before = (can_fall_back && sentences.len() > 1).then(|| passage.clone());
                let results: Vec<_> = sentences
                    .iter()
                    .map(|it| self.add(&mut passage, it, &mut is_in_options))
                    .collect();
                let failure = results.iter().find_map(|it| it.as_ref().err());
                if !(can_fall_back && matches!(failure, Some(Failure::Stopped(_)))) {
                    sentences
                        .iter()
                        .zip(results)
                        .for_each(|(it, result)| self.record(&mut parts, it, result, terms));
                    continue;
                }
                passage = before.unwrap_or(passage);
            }
            passage.skip(terms.iter().all(|term| self.flag(term).is_some()));
            parts.extend(terms.iter().cloned().map(Part::Term));
        }
        let terms = self.terms(parts, passage, &phrased.terms);
        let has_free_text = terms.iter().any(|term| matches!(term.form, Form::Free(_)));
        match has_free_text.then(|| self.as_read_back()).flatten() {
            Some(terms) => (terms, Vec::new()),
            None => (terms, diagnostics),
        }
    }

    fn flag(&self, term: &Term) -> Option<&'static str> {
        if let Form::Keyword { id, .. } = &term.form { self.english.flag(id) } else { None }
    }

    fn readings(&self, tokens: &[Token]) -> Arc<Readings> {
        let plain = self.prose.plain;
        match self.class {
            EFFECT => self.english.sentence(&plain[extent(tokens)], tokens, plain),
            _ => self.english.requirement(tokens, plain),
        }
    }

    fn add(
        &self,
        passage: &mut Passage,
        tokens: &[Token],
        is_in_options: &mut bool,
    ) -> Result<Place, Failure> {
        let result = match tokens.len() {
            _ if *is_in_options => Err(Failure::Refused(AN_OPTION)),
            ..=limits::SENTENCE_TOKENS => passage.add(&self.readings(tokens)),
            _ => Err(Failure::Refused("split this sentence: it is too long to read")),
        };
        if result.is_err() {
            passage.skip(false);
            *is_in_options |= opens_options(tokens);
        }
        result
    }

    /// `phrased` is what phrases made of the sentence's group.
    fn record(
        &self,
        parts: &mut Vec<Part<'a>>,
        tokens: &'a [Token],
        result: Result<Place, Failure>,
        phrased: &[Term],
    ) {
        match (result, parts.last_mut()) {
            (Ok(Place::Joined), Some(Part::English(_, last))) => *last = tokens,
            (Ok(_), _) => parts.push(Part::English(tokens, tokens)),
            (Err(failure), _) => parts.push(Part::Term(self.free_text(tokens, failure, phrased))),
        }
    }

    fn free_text(&self, tokens: &[Token], failure: Failure, phrased: &[Term]) -> Term {
        let (span, mut free) = (self.prose.span(tokens), self.prose.free_text(tokens));
        match failure {
            Failure::Stopped(at) => {
                let read = if at == 0 { span.slice(0..0) } else { self.prose.span(&tokens[..at]) };
                free.stop = Some(Stop {
                    read,
                    word: tokens
                        .get(at..=at)
                        .map(|it| (self.prose.span(it), self.prose.plain[extent(it)].to_owned())),
                });
                free.typo =
                    phrased.iter().filter(|it| it.span == span).find_map(|it| match &it.form {
                        Form::Free(by_phrases) => FreeText::clone(by_phrases).typo,
                        _ => None,
                    });
            }
            Failure::Refused(why) => free.refusal = Some(why),
            Failure::Ambiguous(readings) => free.readings = Some(*readings),
            Failure::Malformed(why) => {
                debug_assert!(false, "the grammar built no program for {:?}: {why}", free.text);
                free.refusal = Some("say it another way: these words do not make an effect");
            }
        }
        Term { span, form: Form::Free(Box::new(free)) }
    }

    fn terms(&self, parts: Vec<Part<'_>>, passage: Passage, phrased: &[Term]) -> Vec<Term> {
        let (mut programs, mut terms) = (passage.finish().into_iter(), Vec::new());
        for part in parts {
            match part {
                Part::Term(term) => terms.push(term),
                Part::English(first, last) => {
                    let effects = programs.next().unwrap_or_default();
                    self.add_terms(&mut terms, self.through(first, last), effects, phrased);
                }
            }
        }
        terms
    }

    /// Adds a term for each effect of some words, as phrases do for a list.
    fn add_terms(
        &self,
        terms: &mut Vec<Term>,
        tokens: &[Token],
        effects: Vec<Effect>,
        phrased: &[Term],
    ) {
        let (span, text) = (self.prose.span(tokens), self.prose.text(tokens));
        let same_words: Vec<_> = phrased.iter().filter(|it| overlap(it.span, span)).collect();
        let has_price = |term: &&Term| {
            span.contains(term.span)
                && !matches!(term.form, Form::Free(_))
                && term.find_op(&|op| op.phrase.value.is_none()).is_none()
        };
        let is_priced = !same_words.is_empty() && same_words.iter().all(has_price);
        let mut trees = is_priced.then(|| same_words.into_iter().cloned().collect());
        for effect in effects {
            let phrased = trees.as_mut().map(std::mem::take);
            let english = English { text: text.clone(), effects: vec![effect], phrased };
            terms.push(Term { span, form: Form::English(Arc::new(english)) });
        }
    }

    /// The terms of a text that the grammar stops in, if it is word for word a read-back.
    fn as_read_back(&self) -> Option<Vec<Term>> {
        let (effects, mut terms) = (self.english.as_read_back(self.prose.plain)?, Vec::new());
        let is_opaque = &mut |node: Node<'_>| matches!(node, Node::Effect(Effect::Opaque { .. }));
        (!effects.contains_node(is_opaque)).then(|| {
            self.add_terms(&mut terms, self.prose.tokens, effects, &[]);
            terms
        })
    }

    /// The tokens from the start of one sentence to the end of another.
    fn through(&self, first: &[Token], last: &[Token]) -> &'a [Token] {
        let before = |end: usize| self.prose.tokens.partition_point(|it| it.range.start < end);
        &self.prose.tokens[before(extent(first).start)..before(extent(last).end)]
    }

    /// Makes one sentence of "Choose one:" and the bullets after it.
    fn with_options_joined(&self, sentences: &[&'a [Token]]) -> Vec<&'a [Token]> {
        let (mut joined, mut is_open) = (Vec::<&[Token]>::new(), false);
        for &sentence in sentences {
            let gap = |last: &[Token]| &self.prose.plain[extent(last).end..extent(sentence).start];
            match joined.last_mut().filter(|last| is_open && gap(last).contains(['•', '-', '*']))
            {
                Some(last) => *last = self.through(last, sentence),
                None => {
                    is_open = opens_options(sentence);
                    joined.push(sentence);
                }
            }
        }
        joined
    }

    /// A line break ends a sentence where the line reads alone and the joined text does not.
    fn lines(&self, sentence: &'a [Token]) -> Vec<&'a [Token]> {
        // The two tokens of "twice" overlap.
        let gap = |at: usize| {
            let between = sentence[at - 1].range.end..sentence[at].range.start;
            self.prose.plain.get(between).unwrap_or_default()
        };
        let mut ends: Vec<_> = (1..sentence.len()).filter(|&at| gap(at).contains('\n')).collect();
        if ends.is_empty() || ends.len() >= LINES || sentence.len() > limits::SENTENCE_TOKENS {
            return vec![sentence];
        }
        ends.push(sentence.len());
        // A line that starts in lower case goes on from the one before, which is then no sentence.
        let can_end = |&end: &usize| {
            sentence.get(end).is_none_or(|next| {
                !self.prose.plain[next.range.clone()].starts_with(char::is_lowercase)
                    || self.reads_alone(
                        &sentence[end..ends.iter().copied().find(|it| *it > end).unwrap_or(end)],
                    )
            })
        };
        let ends: Vec<_> = ends.iter().copied().filter(can_end).collect();
        let (mut lines, mut start, mut unread) = (Vec::new(), 0, None);
        while let Some(next) = ends.iter().position(|end| *end > start) {
            let longest =
                ends[next..].iter().rev().find(|&&end| self.reads_alone(&sentence[start..end]));
            // What follows "If you do," or "Choose one:" belongs to it, read or not.
            let is_open = start > 0
                && matches!(
                    sentence[start - 1].text.as_str(),
                    "," | ":" | "-" | "and" | "or" | ";"
                );
            // Two lines that each read alone stay apart, even if they could be one sentence.
            let is_whole = |&&end: &&usize| {
                let mut later = ends.iter().filter(|it| **it > end);
                self.reads_alone(&sentence[start..end])
                    && later.any(|&later| self.reads_alone(&sentence[end..later]))
            };
            match ends[next..].iter().find(is_whole).or(longest).filter(|_| !is_open) {
                Some(&end) => {
                    lines.extend(unread.take().map(|first| &sentence[first..start]));
                    lines.push(&sentence[start..end]);
                    start = end;
                }
                None => (unread, start) = (unread.or(Some(start)), ends[next]),
            }
        }
        lines.extend(unread.map(|first| &sentence[first..]));
        lines
    }

    fn reads_alone(&self, tokens: &[Token]) -> bool {
        !self.readings(tokens).is_empty() || self.reader.only_reading(tokens, self.class).is_some()
    }
}

/// Whether an op is of a game's own phrase that the grammar knows nothing of.
fn is_own_tree(op: &crate::Op) -> bool {
    !op.phrase.shipped && op.phrase.rules.is_none() && !op.phrase.is_english
}

fn overlap(first: Span, second: Span) -> bool {
    let (first, second) = (first.range(), second.range());
    first.start < second.end && second.start < first.end
}
