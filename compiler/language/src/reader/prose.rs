//! One rules text as its readers see it: its words, and where each was typed.

use std::collections::BTreeMap;
use std::ops::Range;

use cardc_syntax::diagnostic::{Sources, Span};
use cardc_syntax::source::Literal;

use crate::grammar::Grammar;
use crate::markup::Marked;
use crate::token::Token;
use crate::{Form, FreeText, Mark, Rules, Word};

pub struct Prose<'a> {
    marked: &'a Marked,
    pub plain: &'a str,
    pub tokens: &'a [Token],
    literal: Literal,
}

impl<'a> Prose<'a> {
    pub fn new(
        marked: &'a Marked,
        plain: &'a str,
        tokens: &'a [Token],
        span: Span,
        sources: &Sources,
    ) -> Self {
        Self { marked, plain, tokens, literal: Literal::new(span, sources) }
    }

    pub fn span(&self, tokens: &[Token]) -> Span {
        self.literal.span(self.marked.typed(extent(tokens)))
    }

    /// A sentence as it reads, on one line and with its full stop.
    pub fn text(&self, tokens: &[Token]) -> String {
        let range = extent(tokens);
        let stop = self.plain[range.end..].chars().next().filter(|c| ".!。！".contains(*c));
        let text = &self.plain[range.start..range.end + stop.map_or(0, char::len_utf8)];
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn free_text(&self, tokens: &[Token]) -> FreeText {
        let word = |token: &Token| {
            token.number.map_or_else(|| Word::Other(token.text.clone()), Word::Number)
        };
        let (text, words) = (self.text(tokens), tokens.iter().map(word).collect());
        FreeText { text, words, typo: None, refusal: None, stop: None, readings: None }
    }

    /// Where statuses and keywords are named: in any slot, and elsewhere with a capital letter.
    pub fn names(&self, grammar: &Grammar, rules: &Rules) -> Vec<(Range<usize>, Mark)> {
        let tokens = self.tokens;
        let terms = rules.terms();
        let read: BTreeMap<usize, Mark> = terms
            .iter()
            .filter(|term| !term.span.range().is_empty())
            .filter_map(|term| Some((term.span.range().start, mark(&term.form)?)))
            .collect();
        let mut names = Vec::new();
        let mut at = 0;
        while at < tokens.len() {
            let Some((length, form)) = grammar.name_at(&tokens[at..]) else {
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
}

pub fn extent(tokens: &[Token]) -> Range<usize> {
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
