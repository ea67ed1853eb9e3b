//! Hands the grammar the phrases and keywords that a game defines with `rules`.

use std::collections::BTreeMap;

use cardc_content::resolve::Resolved;
use cardc_english::{
    Definition, English, Failure, Fault, Filling, Grammar, Lexicon, Piece, Role, Saying, Slot,
};
use cardc_syntax::diagnostic::{Code, Diagnostic, Sources, Span};
use cardc_syntax::source::{Literal, Node};

use crate::markup::{self, Marked};
use crate::sentence::sentences;
use crate::token::{Token, tokens};
use crate::vocabulary::{Element, Wording};
use crate::{Class, EFFECT, Form, NUMBER, Phrase, Symbols, names};

/// What X is called in a keyword's rules, where it is the keyword's number.
const KEYWORD_NUMBER: &str = "{x}";

pub struct Terms<'a> {
    terms: Vec<Term<'a>>,
    sources: &'a Sources,
}

struct Term<'a> {
    id: &'a str,
    wordings: Wordings<'a>,
    span: Span,
    marked: Marked,
    plain: String,
    tokens: Vec<Token>,
}

enum Wordings<'a> {
    Phrase(&'a Phrase, Vec<&'a Wording>),
    /// Its names.
    Keyword(Vec<String>),
}

impl<'a> Terms<'a> {
    pub fn new(
        resolved: &'a Resolved,
        wordings: &'a [Wording],
        symbols: &Symbols,
        sources: &'a Sources,
    ) -> Self {
        let term = |id, wordings, typed: &str, span| {
            let marked = markup::locate(typed, symbols);
            let plain = marked.text.plain();
            Term { id, wordings, span, marked, tokens: tokens(&plain), plain }
        };
        let mut of_phrases = BTreeMap::<&str, Vec<_>>::new();
        for wording in
            wordings.iter().filter(|it| it.phrase.rules.is_some() && it.previous.is_none())
        {
            of_phrases.entry(&wording.phrase.id).or_default().push(wording);
        }
        let phrases = of_phrases.into_iter().filter_map(|(id, wordings)| {
            let phrase = &*wordings.first().copied()?.phrase;
            let (typed, span) = phrase.rules.as_ref()?;
            Some(term(id, Wordings::Phrase(phrase, wordings), typed, *span))
        });
        let keywords = resolved.drafts.get("keyword").into_iter().flatten();
        let keywords =
            keywords.filter(|(_, it)| it.node.get("means").is_none()).filter_map(|(id, draft)| {
                let rules: &Node = draft.node.get("rules")?;
                let names = names::of_entry("keyword", id, draft, symbols);
                let mut keyword = term(id, Wordings::Keyword(names), rules.text()?, rules.span);
                let numbers = keyword.tokens.iter_mut().filter(|token| token.text == "x");
                numbers.for_each(|token| token.text = KEYWORD_NUMBER.into());
                Some(keyword)
            });
        Self { terms: phrases.chain(keywords).collect(), sources }
    }

    pub fn define(&self, grammar: &Grammar, lexicon: Lexicon) -> (English, Vec<Diagnostic>) {
        let (mut terms, mut definitions, mut found) = (Vec::new(), Vec::new(), Vec::new());
        for term in &self.terms {
            match term.definition() {
                Ok(definition) => {
                    terms.push(term);
                    definitions.push(definition);
                }
                Err(why) => found.push(term.fault(term.span, &why, CLASSES)),
            }
        }
        let (english, faults) = English::new(grammar, lexicon, &definitions);
        // A keyword's rules are read again as an entry's, and what stops them is reported there.
        let of_phrases = faults
            .iter()
            .filter(|it| matches!(terms[it.definition].wordings, Wordings::Phrase(..)));
        found.extend(of_phrases.map(|fault| terms[fault.definition].unread(fault, self.sources)));
        (english, found)
    }
}

const CLASSES: &str = "with `rules`, a phrase or a slot is an effect, number, condition, trigger, \
                       `units` or `cards`, or names a status, a resource, a choice or an entry";

impl Term<'_> {
    fn definition(&self) -> Result<Definition<'_>, String> {
        let words = |sentence| super::words(sentence, &self.plain);
        let sentences = sentences(&self.plain, &self.tokens).into_iter().map(words).collect();
        let (role, slots, sayings) = match &self.wordings {
            Wordings::Keyword(names) => {
                let has_number = self.tokens.iter().any(|token| token.text == KEYWORD_NUMBER);
                let slot =
                    has_number.then(|| Slot { word: KEYWORD_NUMBER.into(), role: Role::Number });
                let sayings = names.iter().flat_map(|name| keyword_sayings(name, has_number));
                (Role::Keyword, slot.into_iter().collect(), sayings.collect())
            }
            Wordings::Phrase(phrase, wordings) => {
                let class = phrase.classes.first().map_or(EFFECT, String::as_str);
                let role =
                    role(&Class::Phrases(class.into())).ok_or(format!("it is a `{class}`"))?;
                let labels = self.labels(phrase, wordings);
                let slot = |(at, slot)| match labels.contains(&at) {
                    true => Ok(Slot { word: String::new(), role: Role::Number }),
                    false => self.slot(slot),
                };
                let slots = phrase.slots.iter().enumerate().map(slot).collect::<Result<_, _>>()?;
                let sayings = wordings.iter().map(|it| saying(it, &labels));
                (role, slots, sayings.collect::<Result<_, _>>()?)
            }
        };
        Ok(Definition { id: self.id, role, slots, sayings, sentences })
    }

    /// The slots that every wording fills with one entry, which only label the tree.
    fn labels(&self, phrase: &Phrase, wordings: &[&Wording]) -> Vec<usize> {
        let is_label = |&at: &usize| {
            let mut ids = wordings.iter().map(|wording| {
                wording.fills.iter().find_map(|(slot, form)| match form {
                    Form::Entry { id, .. } if *slot == at => Some(id),
                    _ => None,
                })
            });
            let word = format!("{{{}}}", phrase.slots[at].name.to_lowercase());
            ids.next().flatten().is_some_and(|first| ids.all(|id| id == Some(first)))
                && self.tokens.iter().all(|token| token.text != word)
        };
        (0..phrase.slots.len()).filter(is_label).collect()
    }

    fn slot(&self, slot: &crate::Slot) -> Result<Slot, String> {
        let role = role(&slot.class).filter(|_| slot.list.is_none());
        let role =
            role.ok_or(format!("its slot `{}` takes a list, or a `{}`", slot.name, slot.class))?;
        let word = format!("{{{}}}", slot.name.to_lowercase());
        match self.tokens.iter().any(|token| token.text == word) {
            true => Ok(Slot { word, role }),
            false => {
                Err(format!("they never use `{word}`, so the words in that slot would be lost"))
            }
        }
    }

    fn unread(&self, fault: &Fault, sources: &Sources) -> Diagnostic {
        let sentence =
            sentences(&self.plain, &self.tokens).get(fault.sentence).copied().unwrap_or_default();
        let span = |tokens: &[Token]| match tokens.first().zip(tokens.last()) {
            Some((first, last)) => Literal::new(self.span, sources)
                .span(self.marked.typed(first.range.start..last.range.end)),
            None => self.span,
        };
        let help = "reword them, or define that word too: a phrase cannot be defined by itself";
        match &fault.failure {
            Failure::Stopped(at) => match sentence.get(*at) {
                Some(word) => {
                    let why =
                        format!("Card English stops at \"{}\"", &self.plain[word.range.clone()]);
                    self.fault(span(std::slice::from_ref(word)), &why, help)
                }
                None => {
                    self.fault(span(sentence), "this is not a whole sentence of Card English", help)
                }
            },
            Failure::Refused(help) => {
                self.fault(span(sentence), "this could be read wrongly", help)
            }
            Failure::Ambiguous(_) => self.fault(
                span(sentence),
                "this has two readings",
                "split it, or say it more fully",
            ),
            Failure::Malformed(why) => self.fault(span(sentence), why, help),
        }
    }

    fn fault(&self, span: Span, why: &str, help: &'static str) -> Diagnostic {
        let message = format!("the rules of the phrase `{}` cannot be read: {why}", self.id);
        Diagnostic::new(Code::Schema, span, message).help(help).about(format!("phrase.{}", self.id))
    }
}

fn role(class: &Class) -> Option<Role> {
    Some(match class {
        Class::Phrases(name) => match name.as_str() {
            EFFECT => Role::Effect,
            NUMBER => Role::Number,
            "condition" => Role::Condition,
            "trigger" => Role::Trigger,
            "units" | "target" => Role::Units,
            "cards" => Role::Cards,
            _ => return None,
        },
        Class::Kind(kind) => match kind.as_str() {
            "status" => Role::Status,
            "resource" => Role::Resource,
            "keyword" | "zone" => return None,
            _ => Role::Model,
        },
        Class::Choice { .. } => Role::Tag,
    })
}

fn saying<'a>(wording: &'a Wording, labels: &[usize]) -> Result<Saying<'a>, String> {
    let piece = |element| match element {
        &Element::Slot(at) => Piece::Slot(at),
        Element::Word(word) => Piece::Word(word),
    };
    let mut fillings = Vec::new();
    for (at, form) in &wording.fills {
        let slot = &wording.phrase.slots[*at];
        fillings.push(match (form, role(&slot.class)) {
            _ if labels.contains(at) => (*at, Filling::Number(0.0)),
            (Form::Number(number), _) => (*at, Filling::Number(*number)),
            (Form::Entry { id, .. }, Some(Role::Status | Role::Resource)) => (*at, Filling::Id(id)),
            _ => {
                return Err(format!(
                    "the default of `{}` is not a number, a status or a resource",
                    slot.name
                ));
            }
        });
    }
    Ok(Saying { pieces: wording.elements.iter().map(piece).collect(), fillings })
}

/// A keyword that takes a number counts 1 without one.
fn keyword_sayings(name: &str, has_number: bool) -> impl Iterator<Item = Saying<'_>> {
    let pieces = || name.split(' ').map(Piece::Word);
    let alone = Saying { pieces: pieces().collect(), fillings: vec![(0, Filling::Number(1.0))] };
    let numbered =
        Saying { pieces: pieces().chain([Piece::Slot(0)]).collect(), fillings: Vec::new() };
    [alone].into_iter().chain(has_number.then_some(numbered))
}
