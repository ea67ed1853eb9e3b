//! The canonical form of a piece of a program: its JSON, once all that can be in any order is in
//! one order.

use std::io::{self, Write};

use cardc_program::{
    Condition, Effect, Filter, Node, NodeMut, Origin, RuleKind, Selector, Value, Walk,
};
use serde::Serialize;
use serde_json::ser::{CharEscape, Formatter, Serializer};

use super::form::{Canon, Stages};
use crate::analysis::order::{Order, rounds};
use crate::analysis::programs::Meaning;

#[derive(Clone, Copy)]
pub struct Writer<'w, 'a> {
    pub meaning: &'w Meaning<'a>,
    pub order: &'w Order<'w>,
}

impl<'a> Writer<'_, 'a> {
    /// Of the effect that one sentence became.
    pub fn sentence(self, effect: &Effect) -> Canon<'a> {
        let effects = match effect {
            Effect::From { effects, .. } => effects,
            other => std::slice::from_ref(other),
        };
        // Most sentences are one action with nothing to sort, and need no copy.
        if matches!(effects, [Effect::Do(action)] if !action.contains_node(&mut has_list)) {
            return self.write(effects);
        }
        let mut effects = effects.to_vec();
        self.sort_effects(&mut effects);
        self.write(&effects)
    }

    fn write(self, piece: &(impl Serialize + ?Sized)) -> Canon<'a> {
        let (mut shape, mut numbers) = (Vec::with_capacity(128), Vec::new());
        let format =
            ShapeFormat { meaning: self.meaning, numbers: &mut numbers, is_stand_in: false };
        // Neither a program nor a vector can fail.
        let _ = piece.serialize(&mut Serializer::with_formatter(&mut shape, format));
        Canon { shape: String::from_utf8(shape).unwrap_or_default(), numbers }
    }

    /// Sorts a list as far as its order makes no difference, and takes its origins out.
    fn sort_effects(self, list: &mut Vec<Effect>) {
        let rounds = (list.len() > 1).then(|| self.rounds(list));
        let mut groups: Vec<_> =
            std::mem::take(list).into_iter().map(|it| self.sorted(it)).collect();
        if let Some(rounds) = rounds {
            let keyed =
                groups.into_iter().zip(rounds).map(|(it, round)| (round, self.write(&it), it));
            let mut keyed: Vec<_> = keyed.collect();
            keyed.sort_by(|a, b| a.0.cmp(&b.0).then_with(|| a.1.order(&b.1)));
            groups = keyed.into_iter().map(|(.., group)| group).collect();
        }
        list.extend(groups.into_iter().flatten());
    }

    fn rounds(self, list: &[Effect]) -> Vec<usize> {
        // Which action is last in a list may matter to an effect outside it.
        if self.order.looks_back {
            return (0..list.len()).collect();
        }
        let (phrases, mut stages) = (&self.order.background.game.phrases, Stages::default());
        let stages = list.iter().map(|effect| {
            let mut ordered = None;
            effect.walk(&mut |node| {
                if let Node::Effect(Effect::From {
                    origin: Origin { phrase: Some(id), .. }, ..
                }) = node
                {
                    ordered = ordered
                        .or(phrases.get(id).filter(|it| it.ordered).map(|it| it.id.as_str()));
                }
            });
            stages.next(ordered)
        });
        let items: Vec<_> = stages.zip(self.order.footprints(list, false)).collect();
        rounds(&items, |a, b| a.0 != b.0 || a.1.conflicts_with(b.1))
    }

    /// A keyword stays, since other cards can ask for it by name.
    fn sorted(self, mut effect: Effect) -> Vec<Effect> {
        effect.nodes_mut(&mut |node| self.sort_inside(node));
        match effect {
            Effect::From { origin: Origin { keyword: None, .. }, effects } => effects,
            Effect::From { origin: Origin { keyword, .. }, effects } => {
                vec![Effect::From { origin: Origin { keyword, ..Origin::default() }, effects }]
            }
            other => vec![other],
        }
    }

    fn sort_inside(self, node: NodeMut<'_>) {
        let sort_operands = |node: NodeMut<'_>| {
            node.children(&mut |child| {
                if !matches!(child, NodeMut::Effect(_)) {
                    self.sort_inside(child);
                }
            })
        };
        match node {
            NodeMut::Effect(effect) => {
                sort_operands(NodeMut::Effect(effect));
                effect.lists_mut().into_iter().for_each(|list| self.sort_effects(list));
                if let Effect::Choose { options, count: Value::Number(1.0), .. } = effect {
                    self.sort(options);
                }
            }
            NodeMut::Rule(rule) => {
                sort_operands(NodeMut::Rule(rule));
                rule.effects_mut().into_iter().for_each(|list| self.sort_effects(list));
                if let RuleKind::Trigger { on, .. } = &mut rule.kind {
                    self.sort(on);
                }
            }
            NodeMut::Value(value) => {
                sort_operands(NodeMut::Value(value));
                if let Value::Sum(each)
                | Value::Product(each)
                | Value::Min(each)
                | Value::Max(each) = value
                {
                    self.sort(each);
                }
            }
            NodeMut::Condition(test) => {
                sort_operands(NodeMut::Condition(test));
                // A test of an ally also settles which ally is meant.
                let finds_ally =
                    test.contains_node(&mut |it| matches!(it, Node::Selector(Selector::Ally)));
                if let (Condition::All(each) | Condition::Any(each), false) = (test, finds_ally) {
                    self.sort(each);
                }
            }
            NodeMut::Filter(filter) => {
                sort_operands(NodeMut::Filter(filter));
                if let Filter::All(each) | Filter::Any(each) = filter {
                    self.sort(each);
                }
            }
            other => sort_operands(other),
        }
    }

    fn sort<T: Serialize>(self, items: &mut Vec<T>) {
        if items.len() > 1 {
            let mut keyed: Vec<_> = items.drain(..).map(|it| (self.write(&it), it)).collect();
            keyed.sort_by(|a, b| a.0.order(&b.0));
            items.extend(keyed.into_iter().map(|(_, item)| item));
        }
    }
}

fn has_list(node: Node<'_>) -> bool {
    matches!(
        node,
        Node::Rule(_)
            | Node::Condition(_)
            | Node::Filter(_)
            | Node::Value(Value::Sum(_) | Value::Product(_) | Value::Min(_) | Value::Max(_))
    )
}

/// Writes JSON with `#` for each number, and the words of each stand-in in place of its name.
struct ShapeFormat<'w, 'a> {
    meaning: &'w Meaning<'a>,
    numbers: &'w mut Vec<(f64, Option<&'a cardc_language::Term>)>,
    /// The rest of the string is a stand-in's name.
    is_stand_in: bool,
}

impl Formatter for ShapeFormat<'_, '_> {
    /// "2 more" and "2 less" differ in more than a number.
    fn write_f64<W: Write + ?Sized>(&mut self, shape: &mut W, number: f64) -> io::Result<()> {
        self.numbers.push((number + 0.0, None));
        shape.write_all(if number < 0.0 { b"-#" } else { b"#" })
    }

    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        shape: &mut W,
        text: &str,
    ) -> io::Result<()> {
        match self.meaning.stood_for(text) {
            _ if self.is_stand_in => Ok(()),
            Some(term) => {
                let written = Canon::as_written(term);
                self.is_stand_in = true;
                self.numbers.extend(written.numbers);
                shape.write_all(written.shape.as_bytes())
            }
            None => shape.write_all(text.as_bytes()),
        }
    }

    fn write_char_escape<W: Write + ?Sized>(
        &mut self,
        shape: &mut W,
        _: CharEscape,
    ) -> io::Result<()> {
        shape.write_all(if self.is_stand_in { b"" } else { b"\\" })
    }

    fn end_string<W: Write + ?Sized>(&mut self, shape: &mut W) -> io::Result<()> {
        self.is_stand_in = false;
        shape.write_all(b"\"")
    }
}
