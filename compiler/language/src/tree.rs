//! Effect trees: what rules text compiles to.

use std::sync::Arc;

use cardc_program::{Effect, Origin};
use cardc_syntax::diagnostic::Span;

use super::{Phrase, Primitive, Text};

/// One compiled `rules` field.
#[derive(Debug, Clone, Default)]
pub struct Rules {
    /// The text, with the names of statuses and keywords marked.
    pub text: Text,
    /// Its sentences, as one flat list.
    pub effects: Vec<Term>,
    /// In a game that uses `english`, what phrases alone read. `effects` holds the meaning.
    pub phrased: Option<Vec<Term>>,
    pub gist: Gist,
    /// What they were read from, if `text` is a translation of that.
    pub original: Option<Box<str>>,
}

/// Checks that look for something rare in some rules ask this, and spare themselves the walk.
#[derive(Debug, Clone, Copy, Default)]
pub struct Gist {
    pub has_free_text: bool,
    /// How many terms they have at any depth, in the larger of their readings.
    pub size: usize,
}

impl Gist {
    pub fn and(self, other: Self) -> Self {
        Self {
            has_free_text: self.has_free_text || other.has_free_text,
            size: self.size + other.size,
        }
    }
}

/// A node of an effect tree, with the words that it was read from.
#[derive(Debug, Clone)]
pub struct Term {
    pub span: Span,
    pub form: Form,
}

#[derive(Debug, Clone)]
pub enum Form {
    Op(Op),
    /// A keyword that is a sentence by itself.
    Keyword {
        id: String,
        amount: Option<f64>,
    },
    /// One or more sentences that the grammar read.
    English(Arc<English>),
    /// A sentence that no phrase reads.
    Free(Box<FreeText>),
    Number(f64),
    /// A status, keyword or other entry that fills a slot.
    Entry {
        kind: String,
        id: String,
    },
    /// A value of a choice field.
    Choice(String),
    /// The effects of an effect slot, or the items of a list slot.
    List(Vec<Term>),
}

/// A phrase with its slots filled.
#[derive(Debug, Clone)]
pub struct Op {
    pub phrase: Arc<Phrase>,
    /// One for each of the phrase's slots, in the same order. An optional slot may be empty.
    pub slots: Vec<Option<Term>>,
}

#[derive(Debug, Clone)]
pub struct English {
    /// As it reads.
    pub text: String,
    pub effects: Vec<Effect>,
    /// If phrases with a `value` read the same words, their trees, which give the price. A sentence
    /// has a term for each of its effects, and the first holds all of them.
    pub phrased: Option<Vec<Term>>,
}

#[derive(Debug, Clone)]
pub struct FreeText {
    /// As it reads.
    pub text: String,
    /// Its words, without case, spacing or emphasis.
    pub words: Vec<Word>,
    /// The one typo whose correction would let a phrase read it.
    pub typo: Option<Typo>,
    /// If phrases fit its words and would still read it wrongly, how to reword it.
    pub refusal: Option<&'static str>,
    /// How far the grammar of Card English got, if its rules ran out.
    pub stop: Option<Stop>,
    /// Two readings that the grammar cannot decide between.
    pub readings: Option<[Vec<Effect>; 2]>,
}

#[derive(Debug, Clone)]
pub struct Stop {
    /// The words that some rule could go on from. It may be empty.
    pub read: Span,
    /// The word after them. Without one, the sentence ended too soon.
    pub word: Option<(Span, String)>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Word {
    Number(f64),
    Other(String),
}

#[derive(Debug, Clone)]
pub struct Typo {
    pub span: Span,
    pub meant: String,
}

impl Rules {
    pub fn new(text: Text, effects: Vec<Term>) -> Self {
        let rules = Self { text, effects, ..Self::default() };
        let terms = rules.terms();
        let gist = Gist {
            has_free_text: terms.iter().any(|term| matches!(term.form, Form::Free(_))),
            size: terms.len(),
        };
        Self { gist, ..rules }
    }

    /// The same rules, with what phrases alone read of their text.
    pub fn with_phrased(mut self, phrased: Vec<Term>) -> Self {
        let mut terms = Vec::new();
        phrased.iter().for_each(|effect| effect.collect(&mut terms));
        self.gist.size = self.gist.size.max(terms.len());
        Self { phrased: Some(phrased), ..self }
    }

    /// The trees that a pack holds as `effects`.
    pub fn packed_effects(&self) -> &[Term] {
        self.phrased.as_deref().unwrap_or(&self.effects)
    }

    /// Every term of those trees, at any depth.
    pub fn packed_terms(&self) -> Vec<&Term> {
        let mut terms = Vec::with_capacity(self.gist.size);
        self.packed_effects().iter().for_each(|effect| effect.collect(&mut terms));
        terms
    }

    /// The ids of the keywords that the entry with these rules has.
    pub fn keywords(&self) -> impl Iterator<Item = &str> {
        self.effects.iter().flat_map(|term| {
            let own = if let Form::Keyword { id, .. } = &term.form { Some(id) } else { None };
            let read = term.english().into_iter().flat_map(|it| &it.effects);
            let read = read.filter_map(|effect| match effect {
                Effect::From { origin, .. } => origin.keyword.as_ref(),
                _ => None,
            });
            own.into_iter().chain(read).map(String::as_str)
        })
    }

    /// Every term at any depth, outer ones first.
    pub fn terms(&self) -> Vec<&Term> {
        let mut terms = Vec::with_capacity(self.gist.size.max(8 * self.effects.len()));
        for effect in &self.effects {
            effect.collect(&mut terms);
        }
        terms
    }

    /// The term that a piece of their program came from.
    pub fn term_at(&self, origin: &Origin) -> Option<&Term> {
        let [start, end] = origin.span?;
        let mut terms = Vec::new();
        self.effects.get(origin.sentence? as usize)?.collect(&mut terms);
        terms.into_iter().find(|term| {
            term.span.range() == (start as usize..end as usize)
                && term.op().map(|op| &op.phrase.id) == origin.phrase.as_ref()
                && !matches!(term.form, Form::List(_))
        })
    }
}

impl Term {
    pub fn op(&self) -> Option<&Op> {
        if let Form::Op(op) = &self.form { Some(op) } else { None }
    }

    pub fn english(&self) -> Option<&English> {
        if let Form::English(english) = &self.form { Some(english) } else { None }
    }

    pub fn number(&self) -> Option<f64> {
        if let Form::Number(n) = self.form { Some(n) } else { None }
    }

    /// A list's items. Any other term is a list of itself.
    pub fn items(&self) -> &[Term] {
        if let Form::List(items) = &self.form { items } else { std::slice::from_ref(self) }
    }

    /// The ids of the entries that this term names, alone or in a list.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.items().iter().filter_map(|item| match &item.form {
            Form::Entry { id, .. } => Some(id.as_str()),
            _ => None,
        })
    }

    /// The first op, of this term and those inside it, that is wanted.
    pub fn find_op(&self, is_wanted: &impl Fn(&Op) -> bool) -> Option<&Op> {
        match &self.form {
            Form::Op(op) if is_wanted(op) => Some(op),
            Form::Op(op) => op.slots.iter().flatten().find_map(|term| term.find_op(is_wanted)),
            Form::List(items) => items.iter().find_map(|term| term.find_op(is_wanted)),
            Form::Keyword { .. }
            | Form::English(_)
            | Form::Free(_)
            | Form::Number(_)
            | Form::Entry { .. }
            | Form::Choice(_) => None,
        }
    }

    /// Adds this term and every term inside it to `terms`.
    pub fn collect<'a>(&'a self, terms: &mut Vec<&'a Term>) {
        terms.push(self);
        match &self.form {
            Form::Op(op) => op.slots.iter().flatten().for_each(|term| term.collect(terms)),
            Form::List(items) => items.iter().for_each(|term| term.collect(terms)),
            Form::Keyword { .. }
            | Form::English(_)
            | Form::Free(_)
            | Form::Number(_)
            | Form::Entry { .. }
            | Form::Choice(_) => {}
        }
    }
}

impl Op {
    pub fn means(&self) -> Option<Primitive> {
        self.phrase.means
    }

    /// The filled slots, each with its name.
    pub fn filled(&self) -> impl Iterator<Item = (&str, &Term)> {
        let slots = self.phrase.slots.iter().zip(&self.slots);
        slots.filter_map(|(slot, term)| Some((slot.name.as_str(), term.as_ref()?)))
    }

    /// What fills a parameter of the phrase's primitive.
    pub fn param(&self, name: &str) -> Option<&Term> {
        let at = self.phrase.slots.iter().position(|slot| slot.param == name)?;
        self.slots[at].as_ref()
    }

    /// The effects that fill a parameter, or none.
    pub fn effects(&self, name: &str) -> &[Term] {
        self.param(name).map_or(&[], Term::items)
    }
}
