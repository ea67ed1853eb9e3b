//! The program of a rules field of a pack.

use std::collections::BTreeSet;

use cardc_lower::{FilledSlot, Keyword, Lowered, Primitive, Problem, TermForm, Trees, Usage};
use cardc_pack::{Conjunction, Entry, Pack, Rules, Takes, Term};
use cardc_program::{Effect, EntryId, Flag, Node, Program, Walk};

use crate::fields::{cost_field, kind_of};

#[derive(Clone, Copy)]
struct PackTrees<'a>(&'a Pack);

/// The program of an entry's or a part's `rules`, when they are used in this way.
pub fn effects(pack: &Pack, entry: &Entry, usage: Usage) -> Lowered {
    let Some(rules) = entry.rules() else { return Lowered::default() };
    let lowered = cardc_lower::lower(PackTrees(pack), &rules.effects, usage);
    // The pack's program is for the usual use of the entry's kind, and a matchup may have another.
    let is_part = kind_of(pack, entry).is_none();
    let usual = Usage::of_kind(entry.kind(), is_part, cost_field(pack, entry).is_some());
    if usage != usual && lowered.problems.is_empty() {
        // The trees can be lowered anew only if the program was made from them.
        let as_usual = cardc_lower::lower(PackTrees(pack), &rules.effects, usual).program;
        let stored = rules.program.as_ref().and_then(|it| it.deserialize::<Program>().ok());
        if stored.is_none_or(|stored| stored == as_usual) {
            return lowered;
        }
    }
    packed(rules, lowered, usage)
}

/// The program of another rules field of a card.
pub fn played(pack: &Pack, rules: &Rules) -> Lowered {
    packed(rules, cardc_lower::lower(PackTrees(pack), &rules.effects, Usage::Played), Usage::Played)
}

/// The program of an entry's or a part's `when`.
pub fn requirements(pack: &Pack, entry: &Entry) -> Lowered {
    let Some(rules) = entry.get("when").as_rules() else { return Lowered::default() };
    packed(rules, cardc_lower::lower_requirements(PackTrees(pack), &rules.effects), Usage::Played)
}

/// The program that the pack holds, or in a pack from before programs, that of the effect trees.
/// In both, the trees tell why something is opaque.
fn packed(rules: &Rules, mut lowered: Lowered, usage: Usage) -> Lowered {
    let Some(stored) = &rules.program else { return lowered };
    let program = match stored.deserialize::<Program>() {
        Ok(program) => program.without_origins(),
        Err(error) => {
            let (why, help) = (
                format!("its program cannot be read: {error}"),
                "pack again, or update cardc".into(),
            );
            let problem = Problem { sentence: 0, op: "text".into(), why, help, opaque: None };
            return Lowered { problems: vec![problem], ..Lowered::default() };
        }
    };
    if program != lowered.program {
        settle_moments(&program, usage, &mut lowered.problems);
    }
    let mut opaque = BTreeSet::new();
    program.walk(&mut |node| {
        if let Node::Effect(Effect::Opaque { text }) = node {
            opaque.insert(text.clone());
        }
    });
    lowered
        .problems
        .retain(|problem| problem.opaque.as_ref().is_none_or(|text| opaque.contains(text)));
    for text in lowered.problems.iter().filter_map(|problem| problem.opaque.as_ref()) {
        opaque.remove(text);
    }
    lowered.problems.extend(opaque.iter().map(|text| Problem::free_text(text)));
    Lowered { program, ..lowered }
}

/// Where the grammar read the text, the program and not the trees says whether an effect lacks a
/// moment. That is the one problem that leaves nothing opaque.
fn settle_moments(program: &Program, usage: Usage, problems: &mut Vec<Problem>) {
    let is_held = usage == Usage::Status || program.0.contains(&Effect::flag(Flag::Unplayable));
    problems.retain(|problem| problem.opaque.is_some());
    if is_held && program.0.iter().any(cardc_lower::happens_at_once) {
        problems.push(Problem::no_moment(None));
    }
}

impl<'a> Trees<'a> for PackTrees<'a> {
    type Term = Term;

    fn form(self, term: &'a Term) -> TermForm<'a> {
        let op = match term {
            Term::Op(op) => op,
            Term::Number(number) => return TermForm::Number(*number),
            Term::Text(word) => return TermForm::Word(word),
            _ => return TermForm::List,
        };
        let word = |slot| op.slot(slot).and_then(Term::as_str).filter(|_| op.phrase().is_none());
        match (op.name.as_str(), word("keyword"), word("text")) {
            ("keyword", Some(id), _) => {
                TermForm::Keyword { id, amount: op.slot("amount").and_then(Term::as_f64) }
            }
            ("text", _, Some(text)) => TermForm::FreeText(text),
            (id, ..) => TermForm::Phrase { id, means: op.means().and_then(Primitive::named) },
        }
    }

    fn slots(self, term: &'a Term) -> impl Iterator<Item = FilledSlot<'a, Term>> {
        term.as_op().into_iter().flat_map(|op| {
            op.slots.iter().map(|(name, filling)| {
                let declared = op.phrase().and_then(|phrase| phrase.slots.get(name));
                FilledSlot {
                    name,
                    param: declared.and_then(|slot| slot.param.as_deref()).unwrap_or(name),
                    kind: match declared.map(|slot| &slot.takes) {
                        Some(Takes::Ref { kind, .. }) => Some(kind),
                        _ => None,
                    },
                    is_any: declared.is_some_and(|slot| slot.list == Some(Conjunction::Or)),
                    items: filling.items(),
                }
            })
        })
    }

    fn span(self, _: &'a Term) -> Option<[u32; 2]> {
        None
    }

    fn keyword(self, id: &str) -> Option<Keyword<'a, Term>> {
        let keyword = self.0.entry("keyword", id)?;
        let rules = keyword.rules().map_or(&[][..], |rules| &rules.effects);
        Some(Keyword { means: keyword.get("means").as_str(), rules })
    }

    fn entry_key(self, kind: &str, id: &str) -> Option<EntryId> {
        Some(self.0.follow(kind, id)?.key().into())
    }
}
