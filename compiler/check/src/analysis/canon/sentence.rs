//! The sentences of a text, each in canonical form.

use cardc_language::{Form, Rules, Term};
use cardc_program::{Action, Effect, Node, NodeMut, Selector, Value, Walk};

use super::core::Core;
use super::effects::Writer;
use super::form::{Canon, Stages};
use crate::analysis::order::{Background, Footprint, Order, rounds};
use crate::analysis::programs::{Meaning, Purpose, Text};
use crate::analysis::tier;

/// Small enough to leave sorted numbers in their order, and exact in binary.
const SMALL_STEP: f64 = 1.0 / 1024.0;

pub struct Sentence<'a> {
    pub field: &'a str,
    pub term: &'a Term,
    pub canon: Canon<'a>,
    pub core: Option<Core<'a>>,
    /// Its effect, if that makes a card which can only be in the way.
    pub junk: Option<Box<Effect>>,
    /// Its stage among `ordered` phrases. A keyword has none.
    pub stage: Option<usize>,
    /// When it happens, among those of its text.
    place: usize,
    footprint: Footprint,
    rules: &'a Rules,
    purpose: Purpose,
    is_aimed: bool,
}

/// The term that a number is taken from, and whether the number falls as the term rises.
pub type Source<'a> = Option<(&'a Term, bool)>;

impl<'a> Sentence<'a> {
    /// In the order that they happen.
    pub fn all(text: &Text<'a>, background: &Background<'_>) -> Vec<Self> {
        let Text { field, rules, purpose, ref meaning, .. } = *text;
        let is_aimed = text.owner.kind == "card";
        let order = Order::new(background, &meaning.program, is_aimed);
        let (effects, mut stages) = (&meaning.program.0, Stages::default());
        let footprints = order.footprints(effects, true);
        let sentence = |(at, term)| {
            let place = meaning.sentence(at).and_then(|effect| effects.element_offset(effect));
            let writer = Writer { meaning, order: &order };
            let effect = place.map(|at| &effects[at]).filter(|it| says_all(term, it, meaning));
            let is_junk = &mut |node: Node<'_>| {
                matches!(node, Node::Action(Action::Create { what: Selector::Entry(key), .. })
                    if tier::is_junk(background.game, key.as_str()))
            };
            Self {
                field,
                term,
                canon: canon_of(term, at, writer),
                core: effect.and_then(|effect| Core::of(effect, writer)),
                junk: effect.filter(|it| it.contains_node(is_junk)).cloned().map(Box::new),
                stage: stages.of_term(term),
                place: place.unwrap_or(at),
                footprint: place.map(|place| footprints[place]).unwrap_or_default(),
                rules,
                purpose,
                is_aimed,
            }
        };
        let mut sentences: Vec<_> = rules.effects.iter().enumerate().map(sentence).collect();
        sentences.sort_by_key(|sentence| sentence.place);
        sentences
    }

    /// Writes a text's sentences, in the one order that stands for all those with the same result.
    pub fn write_all(sentences: &[Self], canon: &mut Canon<'a>) {
        let rounds = rounds(sentences, |a, b| {
            a.stage.zip(b.stage).is_some_and(|(a, b)| a != b)
                || a.footprint.conflicts_with(b.footprint)
        });
        let mut sorted: Vec<_> = rounds.into_iter().zip(sentences).collect();
        sorted.sort_by(|a, b| a.0.cmp(&b.0).then_with(|| a.1.canon.order(&b.1.canon)));
        canon.shape.reserve(sentences.iter().map(|it| it.canon.shape.len()).sum::<usize>() + 2);
        canon.node("", |canon| sorted.iter().for_each(|(_, it)| canon.append(&it.canon)));
    }

    /// Whether it comes before another of its entry, if their order matters.
    pub fn precedes(&self, other: &Self) -> Option<bool> {
        let matters = self.field == other.field && self.footprint.conflicts_with(other.footprint);
        matters.then_some(self.place < other.place)
    }

    /// Where each of its numbers comes from.
    pub fn sources(&self, background: &Background<'a>) -> Vec<Source<'a>> {
        let numbers = &self.canon.numbers;
        let mut terms = Vec::new();
        self.term.collect(&mut terms);
        terms.retain(|term| term.number().is_some());
        let only_with = |number: f64| {
            let mut equal = terms.iter().filter(|term| term.number() == Some(number));
            equal.next().filter(|_| equal.next().is_none() && terms.len() == numbers.len()).copied()
        };
        let plain = numbers.iter().map(|&(number, term)| term.or_else(|| only_with(number)));
        let mut sources: Vec<_> = plain.map(|term| Some((term?, false))).collect();
        // Lowering may negate, repeat or add numbers. To see which moves with which, move each.
        for &term in &terms {
            if sources.iter().all(Option::is_some) {
                break;
            }
            let Some(moved) = self.with_larger(term, background) else { continue };
            for ((source, before), after) in sources.iter_mut().zip(numbers).zip(moved.numbers) {
                *source = source.or((after.0 != before.0).then_some((term, after.0 < before.0)));
            }
        }
        sources
    }

    /// For a sentence of Card English: its effects with each number in turn a little larger, and
    /// the numbers of its form then.
    pub fn each_larger(&self, background: &Background<'a>) -> Vec<(Vec<Effect>, Vec<f64>)> {
        let larger = |wanted: usize| {
            let (mut english, mut at) = (self.term.english()?.clone(), 0);
            english.effects.walk_mut(&mut |node| {
                if let NodeMut::Value(Value::Number(number)) = node {
                    *number += if at == wanted { SMALL_STEP } else { 0.0 };
                    at += 1;
                }
            });
            let (effects, mut terms) = (english.effects.clone(), self.rules.effects.clone());
            let place = self.rules.effects.element_offset(self.term).filter(|_| wanted < at)?;
            terms[place].form = Form::English(english.into());
            let meaning = Meaning::new(background.game, &terms, self.purpose, None);
            let order = Order::new(background, &meaning.program, self.is_aimed);
            let canon = canon_of(&terms[place], place, Writer { meaning: &meaning, order: &order });
            let numbers = canon.numbers.iter().filter(|_| canon.shape == self.canon.shape);
            Some((effects, numbers.map(|(number, _)| *number).collect()))
        };
        (0..).map_while(larger).collect()
    }

    /// Its form if one of its numbers were a little larger, unless that changes its shape.
    fn with_larger(&self, number: &'a Term, background: &Background<'a>) -> Option<Canon<'a>> {
        let (terms, nudge) = (&self.rules.effects, Some((number, SMALL_STEP)));
        let meaning = Meaning::new(background.game, terms, self.purpose, nudge);
        let order = Order::new(background, &meaning.program, self.is_aimed);
        let at = terms.element_offset(self.term)?;
        let canon = canon_of(self.term, at, Writer { meaning: &meaning, order: &order });
        Some(canon).filter(|canon| canon.shape == self.canon.shape)
    }
}

/// A sentence is compared as written unless its program says all of it. So is a keyword, since
/// other cards can ask for it by name.
fn says_all(term: &Term, effect: &Effect, meaning: &Meaning<'_>) -> bool {
    !matches!(term.form, Form::Keyword { .. }) && meaning.is_whole(term, effect)
}

fn canon_of<'a>(term: &'a Term, at: usize, writer: Writer<'_, 'a>) -> Canon<'a> {
    let effect = writer.meaning.sentence(at).filter(|it| says_all(term, it, writer.meaning));
    effect.map_or_else(|| Canon::as_written(term), |effect| writer.sentence(effect))
}
