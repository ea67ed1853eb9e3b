//! The program of a rules field of a pack.

use cardc_lower::{FilledSlot, Keyword, Lowered, Primitive, TermForm, Trees, Usage};
use cardc_pack::{Conjunction, Pack, Rules, Takes, Term};
use cardc_program::EntryId;

#[derive(Clone, Copy)]
struct PackTrees<'a>(&'a Pack);

/// The program of some effects, when they are used in this way.
pub fn effects(pack: &Pack, rules: &Rules, usage: Usage) -> Lowered {
    cardc_lower::lower(PackTrees(pack), &rules.effects, usage)
}

/// The program of a field of conditions.
pub fn requirements(pack: &Pack, rules: &Rules) -> Lowered {
    cardc_lower::lower_requirements(PackTrees(pack), &rules.effects)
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
