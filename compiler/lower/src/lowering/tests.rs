//! Lowers small hand-made trees. What the programs then do is tested by playing them, in
//! `tests/simulate/primitives.rs`.

use cardc_program::{Action, Effect, EntryId, Node, Program, Selector, Walk};

use super::{Lowered, Usage, lower};
use crate::primitive::{Primitive, Role, Takes};
use crate::trees::{FilledSlot, Keyword, TermForm, Trees};

#[derive(Clone)]
struct Term {
    form: TermForm<'static>,
    slots: Vec<(&'static str, Vec<Term>)>,
}

/// A game in which the keyword `own` has these rules, and any other has none.
#[derive(Clone, Copy)]
struct Game<'a>(&'a [Term]);

impl<'a> Trees<'a> for Game<'a> {
    type Term = Term;

    fn form(self, term: &'a Term) -> TermForm<'a> {
        term.form
    }

    fn slots(self, term: &'a Term) -> impl Iterator<Item = FilledSlot<'a, Term>> {
        let slots = term.slots.iter();
        slots.map(|(name, items)| FilledSlot {
            name,
            param: name,
            kind: None,
            is_any: false,
            items,
        })
    }

    fn span(self, _: &'a Term) -> Option<[u32; 2]> {
        None
    }

    fn keyword(self, id: &str) -> Option<Keyword<'a, Term>> {
        Some(Keyword { means: None, rules: if id == "own" { self.0 } else { &[] } })
    }

    fn entry_key(self, kind: &str, id: &str) -> Option<EntryId> {
        Some(format!("{kind}.{id}").into())
    }
}

fn leaf(form: TermForm<'static>) -> Term {
    Term { form, slots: Vec::new() }
}

fn keyword(id: &'static str) -> Term {
    leaf(TermForm::Keyword { id, amount: None })
}

/// A use of a primitive with every parameter filled, and one of them perhaps with a given term.
fn sample(means: Primitive, given: Option<(&str, Term)>) -> Term {
    let filling = |takes| match takes {
        Takes::Number => leaf(TermForm::Number(2.0)),
        Takes::Status | Takes::Entry | Takes::Choice => leaf(TermForm::Word("word")),
        Takes::Effect => sample(Primitive::Damage, None),
        Takes::Target => sample(Primitive::Foe, None),
        Takes::Condition => sample(Primitive::Kills, None),
        Takes::Trigger => sample(Primitive::OnDraw, None),
    };
    // These take a number or a percentage, and not both.
    let is_either = matches!(means, Primitive::HpBelow | Primitive::HpAbove);
    let params = means.params().iter().filter(|param| !is_either || param.name != "amount");
    let slots = params.map(|param| {
        let given = given.clone().filter(|(name, _)| *name == param.name);
        (param.name, vec![given.map_or_else(|| filling(param.takes), |(_, term)| term)])
    });
    Term { form: TermForm::Phrase { id: means.name(), means: Some(means) }, slots: slots.collect() }
}

fn lowered(sentence: Term, usage: Usage) -> Lowered {
    lower(Game(&[]), &[sentence], usage)
}

#[test]
fn every_primitive_has_a_program_of_its_own_that_reads_all_its_parameters() {
    let mut seen = Vec::<(Primitive, Program)>::new();
    for &means in Primitive::ALL {
        let inside = |outer, param| sample(outer, Some((param, sample(means, None))));
        let sentence = match means.role() {
            Role::Action | Role::Standing => sample(means, None),
            // The two limits differ only on a status.
            Role::Structure if means == Primitive::LimitTotal => {
                sample(means, Some(("effect", sample(Primitive::Apply, None))))
            }
            Role::Structure => sample(means, None),
            Role::Target => inside(Primitive::Cleanse, "target"),
            Role::Condition => inside(Primitive::Branch, "condition"),
            Role::Trigger => inside(Primitive::Trigger, "trigger"),
            Role::Number => inside(Primitive::Heal, "amount"),
            Role::Keyword => keyword(means.name()),
        };
        let usage = if means == Primitive::Absorb { Usage::Status } else { Usage::Played };
        let Lowered { program, problems, ignored_slots } = lowered(sentence, usage);
        assert_eq!((&problems[..], &ignored_slots[..]), (&[][..], &[][..]), "{means:?}");
        assert!(program.is_understood() && !program.0.is_empty(), "{means:?}");
        // The primitives that `sample` fills slots with come out as the phrase around them.
        if !matches!(means, Primitive::Foe | Primitive::Kills | Primitive::OnDraw) {
            let twin = seen.iter().find(|(_, other)| *other == program).map(|(twin, _)| twin);
            assert_eq!(twin, None, "{means:?}");
            seen.push((means, program));
        }
    }
}

#[test]
fn only_the_effect_with_no_meaning_is_opaque() {
    let howl = leaf(TermForm::Phrase { id: "howl", means: None });
    let mut sentence = sample(Primitive::Repeat, None);
    sentence.slots[0].1.push(howl);
    let Lowered { program, problems, .. } = lowered(sentence, Usage::Played);
    let effects =
        vec![Action::damage(Selector::Target, 2).into(), Effect::Opaque { text: "howl".into() }];
    assert_eq!(program.0, [Effect::Repeat { times: 2.into(), effects }]);
    assert_eq!(problems[0].why, "the op `howl` stands for no primitive");
}

#[test]
fn a_slot_that_the_primitive_does_not_take_is_refused_unless_it_is_a_word() {
    let with = |filling| {
        let mut sentence = sample(Primitive::Damage, None);
        sentence.slots.push(("extra", vec![leaf(filling)]));
        lowered(sentence, Usage::Played)
    };
    assert!(!with(TermForm::Number(3.0)).program.is_understood());
    assert_eq!(with(TermForm::Word("fire")).ignored_slots, [("damage".into(), "extra".into())]);
}

#[test]
fn keywords_that_multiply_each_other_stop_at_the_size_limit() {
    let rules = vec![keyword("own"); 100];
    let Lowered { program, problems, .. } = lower(Game(&rules), &rules, Usage::Played);
    assert!(problems[0].why.contains("more than 100000 parts"), "{problems:?}");
    assert!(matches!(program.0[..], [Effect::Opaque { .. }]));
}

#[test]
fn durations_that_double_each_other_stop_at_the_size_limit() {
    let nest = |inner, _| sample(Primitive::Duration, Some(("effect", inner)));
    let program = lowered((0..50).fold(sample(Primitive::Heal, None), nest), Usage::Played).program;
    assert!(!program.contains_node(&mut |node| matches!(node, Node::Action(_))));
}
