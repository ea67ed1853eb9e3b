//! Reads the sentences of one rules text with phrases, and joins them.

use cardc_syntax::diagnostic::{Code, Diagnostic, Span, limits};

use super::Reader;
use super::prose::{Prose, extent};
use crate::chart::{Chart, TooManyReadings};
use crate::grammar::Symbol;
use crate::review::{Referents, Refusal, Words};
use crate::sequence::Sequence;
use crate::token::Token;
use crate::{Class, EFFECT, Form, FreeText, Term, Typo};

pub const AN_OPTION: Refusal = "write the options in one sentence: \"Choose one: A, B, or C.\"";

/// One text, being read.
struct Passage<'a> {
    reader: &'a Reader<'a>,
    prose: &'a Prose<'a>,
    plain: &'a str,
    class: &'a str,
    sequence: Sequence,
    referents: Referents,
    /// Why the reading of the current sentence was refused, if it was.
    refusal: Option<Refusal>,
    /// After "Choose one:" as free text, the sentences are options, and do not all happen.
    is_in_options: bool,
    /// A sentence had too many readings, and the rest would likely take as long.
    has_given_up: bool,
    diagnostics: Vec<Diagnostic>,
}

/// What phrases make of some sentences.
#[derive(Clone)]
pub struct Phrased {
    pub terms: Vec<Term>,
    /// The first sentence and the first term of each run of sentences that lean on each other.
    pub groups: Vec<(usize, usize)>,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn read(
    reader: &Reader<'_>,
    prose: &Prose<'_>,
    sentences: &[&[Token]],
    class: &str,
) -> Phrased {
    let mut passage = Passage {
        reader,
        prose,
        plain: prose.plain,
        class,
        sequence: Sequence::default(),
        referents: Referents::default(),
        refusal: None,
        is_in_options: false,
        has_given_up: false,
        diagnostics: Vec::new(),
    };
    let mut groups = Vec::<(usize, usize)>::new();
    for (mut first, sentence) in sentences.iter().enumerate() {
        passage.sentence(sentence);
        while let Some((earlier, _)) = groups.pop_if(|(_, term)| *term >= passage.sequence.last) {
            first = earlier;
        }
        groups.push((first, passage.sequence.last));
    }
    Phrased { terms: passage.sequence.effects, groups, diagnostics: passage.diagnostics }
}

impl Passage<'_> {
    fn sentence(&mut self, tokens: &[Token]) {
        self.refusal = None;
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
                    Some((term, Some(slot))) => match self.sequence.take_in(&term, slot) {
                        Ok(true) => return,
                        Ok(false) => self.parse(tokens, false).map(|(term, _)| term),
                        Err(refusal) => self.refuse(refusal),
                    },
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
        let resolved = match &sentence.mentions {
            _ if self.is_in_options && !matches!(sentence.term.form, Form::Keyword { .. }) => {
                Err(AN_OPTION)
            }
            Ok(mentions) => self.referents.resolve(&sentence.term, mentions),
            Err(refusal) => Err(*refusal),
        };
        // What a wording fills in has no words: it stands where its phrase starts.
        let place = |span: Span| match span.range() {
            range if range.is_empty() => self.span(&tokens[range.start..=range.start]).slice(0..0),
            range => self.span(&tokens[range]),
        };
        let placed = |term: &Term| term.moved(&place);
        let doubt = sentence
            .doubt
            .as_ref()
            .map(|[first, second]| ambiguity(&placed(first), &placed(second)));
        let term = match resolved {
            Ok(changed) => placed(changed.as_ref().unwrap_or(&sentence.term)),
            Err(refusal) => return self.refuse(refusal),
        };
        if let Some(doubt) = doubt {
            self.report(doubt);
        }
        Some((term, sentence.previous))
    }

    fn refuse<T>(&mut self, refusal: Refusal) -> Option<T> {
        self.refusal = Some(refusal);
        None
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

    fn free_text(&mut self, tokens: &[Token], body: &[Token]) -> Term {
        self.referents.note_free_text(Words(tokens));
        self.is_in_options |= opens_options(body);
        let free = FreeText {
            typo: self.refusal.is_none().then(|| self.typo(body)).flatten(),
            refusal: self.refusal,
            ..self.prose.free_text(tokens)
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
                && !self.reader.english.as_ref().is_some_and(|it| it.knows(&token.text))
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

    fn span(&self, tokens: &[Token]) -> Span {
        self.prose.span(tokens)
    }
}

/// Whether a sentence such as "Choose one:" leaves options to the sentences after it.
pub fn opens_options(tokens: &[Token]) -> bool {
    let says = |word| tokens.iter().any(|token| token.text == word);
    let opens = |at: usize| match &tokens[at..] {
        [choose, count, rest @ ..] if choose.text == "choose" && count.number.is_some() => {
            rest.first().is_none_or(|sign| matches!(sign.text.as_str(), ":" | "-"))
        }
        [choose, colon, ..] => choose.text == "choose" && colon.text == ":",
        _ => false,
    };
    (0..tokens.len()).any(opens) && !says("or")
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
