//! The programs of a game's rules.

use cardc_language::{Class, Conjunction, Form, Rules, Term};
use cardc_lower::{FilledSlot, Keyword, Lowered, TermForm, Trees, Usage};
use cardc_program::{EntryId, Program};

use crate::{Entry, Game, Value};

impl Game {
    /// What one of the rules fields of an entry, or of a part, means. Each effect is inside a
    /// `from`, whose span is in the field's file: see [`Rules::term_at`].
    pub fn program(&self, entry: &Entry, rules: &Rules) -> Program {
        self.lower(&rules.effects, self.usage(entry)).program
    }

    /// The same for a field of conditions, such as a move's `when`.
    pub fn requirements(&self, conditions: &Rules) -> Program {
        cardc_lower::lower_requirements(self, &conditions.effects).program
    }

    /// Lowers any effects, and says why they cannot be played if they cannot.
    pub fn lower(&self, effects: &[Term], usage: Usage) -> Lowered {
        cardc_lower::lower(self, effects, usage)
    }

    /// How the rules of an entry, or of a part, are used.
    pub fn usage(&self, entry: &Entry) -> Usage {
        let kind = self.kinds.get(&entry.kind);
        Usage::of_kind(&entry.kind, kind.is_none(), kind.is_some_and(|it| it.roles.cost.is_some()))
    }
}

impl<'a> Trees<'a> for &'a Game {
    type Term = Term;

    fn form(self, term: &'a Term) -> TermForm<'a> {
        match &term.form {
            Form::Op(op) => TermForm::Phrase { id: &op.phrase.id, means: op.means() },
            Form::Keyword { id, amount } => TermForm::Keyword { id, amount: *amount },
            Form::English(english) => TermForm::Program(&english.effects),
            Form::Free(free) => TermForm::FreeText(&free.text),
            Form::Number(number) => TermForm::Number(*number),
            Form::Entry { id: word, .. } | Form::Choice(word) => TermForm::Word(word),
            Form::List(_) => TermForm::List,
        }
    }

    fn slots(self, term: &'a Term) -> impl Iterator<Item = FilledSlot<'a, Term>> {
        let slots = term.op().into_iter().flat_map(|op| op.phrase.slots.iter().zip(&op.slots));
        slots.filter_map(|(slot, filling)| {
            Some(FilledSlot {
                name: &slot.name,
                param: &slot.param,
                kind: if let Class::Kind(kind) = &slot.class { Some(kind) } else { None },
                is_any: slot.list == Some(Conjunction::Or),
                items: filling.as_ref()?.items(),
            })
        })
    }

    fn span(self, term: &'a Term) -> Option<[u32; 2]> {
        let bytes = term.span.range();
        Some([bytes.start.try_into().ok()?, bytes.end.try_into().ok()?])
    }

    fn keyword(self, id: &str) -> Option<Keyword<'a, Term>> {
        let keyword = self.entry("keyword", id)?;
        let rules = match keyword.get("rules") {
            Some(Value::Rules(rules)) => &rules.effects[..],
            _ => &[],
        };
        Some(Keyword { means: keyword.text("means"), rules })
    }

    fn entry_key(self, kind: &str, id: &str) -> Option<EntryId> {
        Some(format!("{kind}.{id}").into())
    }
}
