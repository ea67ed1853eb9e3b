//! A canonical form as it is built: a string for the shape, and the numbers set apart.

use std::cmp::Ordering;
use std::fmt::Write;

use cardc_language::{Form, Term, Word};

/// Some mechanics, with their numbers set apart.
#[derive(Debug, Default)]
pub struct Canon<'a> {
    pub shape: String,
    /// Each with the term that a price takes it from, where that is plain.
    pub numbers: Vec<(f64, Option<&'a Term>)>,
}

/// Gives each effect of a list its stage. A new one starts before and after each run of one
/// `ordered` phrase.
#[derive(Default)]
pub struct Stages<'a> {
    stage: usize,
    current: Option<&'a str>,
}

impl<'a> Stages<'a> {
    /// `None` for a keyword, which holds for the whole entry wherever it stands.
    pub fn of_term(&mut self, term: &'a Term) -> Option<usize> {
        let ordered = term.find_op(&|op| op.phrase.ordered).map(|op| op.phrase.id.as_str());
        (!matches!(term.form, Form::Keyword { .. })).then(|| self.next(ordered))
    }

    /// For an effect that holds this `ordered` phrase, or none.
    pub fn next(&mut self, ordered: Option<&'a str>) -> usize {
        if ordered != self.current {
            // Ordered runs take the odd stages, whether or not anything stands between them.
            self.stage += if ordered.is_some() && self.current.is_some() { 2 } else { 1 };
            self.current = ordered;
        }
        self.stage
    }
}

impl<'a> Canon<'a> {
    pub fn preallocated() -> Self {
        Self { shape: String::with_capacity(128), numbers: Vec::new() }
    }

    /// A term by its phrases and slots, for what has no program.
    pub fn as_written(term: &'a Term) -> Self {
        let mut canon = Self::preallocated();
        canon.term(term);
        canon
    }

    /// The shape and the numbers in one string.
    pub fn exact(self) -> String {
        let mut text = self.shape;
        for (n, _) in self.numbers {
            let _ = write!(text, " {n}");
        }
        text
    }

    pub fn terms(&mut self, terms: &'a [Term]) {
        let mut stages = Stages::default();
        let staged = terms.iter().map(|term| (stages.of_term(term).unwrap_or(0), term));
        self.set("", staged, |canon, (stage, term)| {
            let _ = write!(canon.shape, "{stage}:");
            canon.term(term);
        });
    }

    fn term(&mut self, term: &'a Term) {
        match &term.form {
            Form::Op(op) => {
                let slots = op.phrase.slots.iter().zip(&op.slots);
                let filled = slots.filter_map(|(slot, term)| Some((&slot.param, term.as_ref()?)));
                self.set(&op.phrase.id, filled, |canon, (name, term)| {
                    canon.node(name, |canon| canon.term(term));
                });
            }
            Form::Keyword { id, amount } => self.node("keyword", |canon| {
                canon.word(id);
                amount.iter().for_each(|&n| canon.number(n, Some(term)));
            }),
            Form::English(english) => self.node("english", |canon| canon.word(&english.text)),
            Form::Number(n) => self.number(*n, Some(term)),
            Form::Entry { id: word, .. } | Form::Choice(word) => self.word(word),
            Form::List(items) => self.terms(items),
            Form::Free(free) => self.node("text", |canon| {
                for word in &free.words {
                    match word {
                        Word::Number(n) => canon.number(*n, None),
                        // "1 card" and "2 cards" differ only in a number.
                        Word::Other(word) => {
                            let stem = word.strip_suffix('s').filter(|stem| stem.len() > 2);
                            canon.word(stem.unwrap_or(word));
                        }
                    }
                }
            }),
        }
    }

    /// Between control characters, so that its letters are not taken for structure.
    pub fn word(&mut self, word: &str) {
        self.shape.extend(["\u{2}", word, "\u{3}"]);
    }

    pub fn number(&mut self, n: f64, term: Option<&'a Term>) {
        self.shape.push('#');
        // Adding zero turns -0 into 0.
        self.numbers.push((n + 0.0, term));
    }

    pub fn node(&mut self, name: &str, inside: impl FnOnce(&mut Self)) {
        self.shape.extend([name, "("]);
        inside(self);
        self.shape.push(')');
    }

    pub fn append(&mut self, other: &Self) {
        self.shape.push_str(&other.shape);
        self.numbers.extend(&other.numbers);
    }

    /// A node whose items are in an order of their own, not in the order written.
    pub fn set<T>(
        &mut self,
        name: &str,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T),
    ) {
        self.node(name, |canon| {
            let mut items = items.into_iter().peekable();
            let Some(first) = items.next() else { return };
            if items.peek().is_none() {
                return write(canon, first);
            }
            let written = |item| {
                let mut part = Self::preallocated();
                write(&mut part, item);
                part
            };
            let mut parts: Vec<Self> = [first].into_iter().chain(items).map(written).collect();
            parts.sort_by(Self::order);
            parts.iter().for_each(|part| canon.append(part));
        });
    }

    pub fn order(&self, other: &Self) -> Ordering {
        let mut numbers = self.numbers.iter().zip(&other.numbers).map(|(a, b)| a.0.total_cmp(&b.0));
        let by_numbers = || numbers.find(|order| order.is_ne()).unwrap_or(Ordering::Equal);
        self.shape.cmp(&other.shape).then_with(by_numbers)
    }
}
