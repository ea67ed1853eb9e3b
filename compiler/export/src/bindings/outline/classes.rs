//! The outline's phrase classes, and their ops.

use std::collections::BTreeSet;

use cardc_language::{EFFECT, NUMBER, Primitive};
use cardc_pack::{Conjunction, Phrase, Slot, Takes};
use cardc_syntax::diagnostic::wording;
use serde::Serialize;

use super::{Builder, Draft, Member, Named, in_words};
use crate::bindings::Language;
use crate::bindings::names::Case;
use crate::bindings::spelling::Type;

/// The ops that are not phrases.
const KEYWORD: &str = "keyword";
const TEXT: &str = "text";

#[derive(Serialize)]
pub struct Class<'a> {
    name: String,
    doc: String,
    takes_numbers: bool,
    ops: Vec<Op<'a>>,
}

#[derive(Serialize)]
pub struct Op<'a> {
    #[serde(flatten)]
    named: Named<'a>,
    doc: String,
    means: Option<&'a str>,
    slots: Vec<Member<'a>>,
}

impl<'a> Builder<'a> {
    pub(super) fn class_name(&mut self, class: &'a str) -> String {
        if let Some(name) = self.class_names.get(class) {
            return name.clone();
        }
        let words = if class == NUMBER { "amount" } else { class };
        // In GDScript and C#, only an op has a class of its own.
        let name = match self.language {
            Language::Gdscript | Language::Csharp => String::new(),
            Language::Rust | Language::Typescript => self.claim(words, "Op"),
        };
        self.class_names.insert(class, name.clone());
        name
    }

    /// Each class that a field or a slot asks for, the effects first.
    pub(super) fn classes(&mut self) -> Vec<Class<'a>> {
        let slots = self.pack.types().phrases.values().flat_map(|phrase| phrase.slots.values());
        for class in slots.filter_map(class_of) {
            self.asked_for.entry(class).or_default();
        }
        let mut classes: Vec<_> = self.asked_for.iter().map(|(class, of)| (*class, *of)).collect();
        classes.sort_by_key(|(class, _)| *class != EFFECT);
        classes.into_iter().map(|(class, is_field)| self.class(class, is_field)).collect()
    }

    fn class(&mut self, class: &'a str, is_field: bool) -> Class<'a> {
        let mut keys: Vec<_> = self.phrases_of(class).map(|(id, _)| id).collect();
        keys.extend((class == EFFECT).then_some(KEYWORD));
        // Only a whole sentence can be free text.
        keys.extend(is_field.then_some(TEXT));
        let takes_numbers = class == NUMBER;
        let (doc, taken) = match takes_numbers {
            true if keys.is_empty() => ("How much. No phrase stands for one.".into(), &[][..]),
            true => ("A plain number, or a phrase that stands for one.".into(), &["Fixed"][..]),
            false => (format!("A phrase of the class `{class}`, with its slots filled."), &[][..]),
        };
        let names = self.named(Case::Variant, &keys, taken);
        let ops = names.into_iter().map(|named| self.op(named, Some(class))).collect();
        Class { name: self.class_name(class), doc, takes_numbers, ops }
    }

    pub(super) fn all_ops(&mut self) -> Vec<Op<'a>> {
        let keys = self.pack.types().phrases.keys().chain([KEYWORD, TEXT]);
        keys.map(|key| {
            let name = self.scope.claim(key, "Op", false);
            self.op(Named { key, name }, None)
        })
        .collect()
    }

    fn op(&mut self, named: Named<'a>, class: Option<&'a str>) -> Op<'a> {
        let draft = |key, r#type, optional| Draft { key, doc: String::new(), r#type, optional };
        let phrase = self.pack.types().phrases.get(named.key);
        let means = phrase.and_then(|phrase| phrase.means.as_deref());
        let (doc, drafts) = match phrase {
            Some(phrase) => {
                let slots =
                    phrase.slots.iter().filter_map(|(key, slot)| self.slot(key, slot, class));
                (described(phrase), slots.collect())
            }
            None if named.key == KEYWORD => (
                "A keyword that is a sentence by itself.".into(),
                vec![draft(KEYWORD, self.id(KEYWORD), false), draft("amount", Type::Number, true)],
            ),
            None => {
                ("A sentence that no phrase reads.".into(), vec![draft(TEXT, Type::Text, false)])
            }
        };
        let taken = if self.language == Language::Gdscript { &["op", "means"][..] } else { &[] };
        Op { named, doc, means, slots: self.members(drafts, taken) }
    }

    /// `None` for a type that this cardc does not know.
    fn slot(&mut self, key: &'a str, slot: &'a Slot, owner: Option<&str>) -> Option<Draft<'a>> {
        let (one, holds) = match &slot.takes {
            Takes::Phrase { class, .. } if class == NUMBER => {
                (Type::Amount(self.class_name(class)), None)
            }
            Takes::Phrase { class, .. } => (Type::Op(self.class_name(class)), None),
            Takes::Ref { kind, .. } => (self.id(kind), Some(in_words(kind))),
            Takes::Choice { kind, field, .. } => {
                let name = self.choice_names.get(&format!("{kind}.{field}"));
                (name.cloned().map_or(Type::Text, Type::Choice), None)
            }
            _ => return None,
        };
        let doc = match (slot.list, holds) {
            (Some(Conjunction::Or), _) => "Any one of these.".into(),
            (Some(_), _) => "All of these.".into(),
            (None, Some(noun)) if noun != key => format!("The id of {}.", wording::a(&noun)),
            (None, _) => String::new(),
        };
        let r#type = match class_of(slot).zip(owner) {
            _ if slot.holds_list() => Type::List(Box::new(one)),
            Some((class, owner)) if self.holds(class, owner) => Type::Boxed(Box::new(one)),
            _ => one,
        };
        Some(Draft { key, doc, r#type, optional: slot.optional })
    }

    /// Whether a value of the class `outer` is, or may hold outside any list, one of `inner`.
    fn holds(&self, outer: &'a str, inner: &str) -> bool {
        let (mut seen, mut waiting) = (BTreeSet::from([outer]), vec![outer]);
        while let Some(class) = waiting.pop() {
            let slots = self.phrases_of(class).flat_map(|(_, phrase)| phrase.slots.values());
            let held = slots.filter(|slot| !slot.holds_list()).filter_map(class_of);
            waiting.extend(held.filter(|class| seen.insert(*class)));
        }
        seen.contains(inner)
    }

    fn phrases_of(&self, class: &'a str) -> impl Iterator<Item = (&'a str, &'a Phrase)> + use<'a> {
        let phrases = self.pack.types().phrases.iter();
        phrases.filter(move |(_, phrase)| phrase.classes.iter().any(|own| own == class))
    }
}

/// How a card says it, and then what its primitive does.
fn described(phrase: &Phrase) -> String {
    let primitive = Primitive::ALL.iter().find(|one| Some(one.name()) == phrase.means.as_deref());
    let said = format!("\"{}\"", phrase.wording);
    primitive.map_or(said.clone(), |primitive| format!("{said}: {}", primitive.doc()))
}

fn class_of(slot: &Slot) -> Option<&str> {
    if let Takes::Phrase { class, .. } = &slot.takes { Some(class) } else { None }
}
