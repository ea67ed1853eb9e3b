//! What lowering needs to know of a game's effect trees.

use cardc_program::{Effect, EntryId};

use crate::primitive::Primitive;

/// A game's effect trees, and the entries that they name.
pub trait Trees<'a>: Copy {
    /// A node of a tree.
    type Term: 'a;

    fn form(self, term: &'a Self::Term) -> TermForm<'a>;

    /// The slots of a phrase that are filled. Other terms have none.
    fn slots(self, term: &'a Self::Term) -> impl Iterator<Item = FilledSlot<'a, Self::Term>>;

    /// The bytes of its file that a term was read from, if that is known. Only such terms get an
    /// origin in the program.
    fn span(self, term: &'a Self::Term) -> Option<[u32; 2]>;

    fn keyword(self, id: &str) -> Option<Keyword<'a, Self::Term>>;

    /// The key of the entry that an id of this kind refers to.
    fn entry_key(self, kind: &str, id: &str) -> Option<EntryId>;

    /// A name for a term that has no meaning. With one, the term becomes a field, pool or signal of
    /// that name, and the effect around it is still lowered. Without one, the effect is opaque.
    fn stand_in(self, _term: &'a Self::Term) -> Option<String> {
        None
    }
}

/// What one term is.
#[derive(Debug, Clone, Copy)]
pub enum TermForm<'a> {
    Phrase {
        id: &'a str,
        means: Option<Primitive>,
    },
    /// A keyword that is a sentence by itself.
    Keyword {
        id: &'a str,
        amount: Option<f64>,
    },
    /// Sentences that come with their meaning.
    Program(&'a [Effect]),
    FreeText(&'a str),
    Number(f64),
    /// An entry's id, or a value of a choice field.
    Word(&'a str),
    List,
}

pub struct FilledSlot<'a, Term> {
    pub name: &'a str,
    /// The primitive's parameter that it fills.
    pub param: &'a str,
    /// The kind of the entries that it names.
    pub kind: Option<&'a str>,
    /// Whether it is a list joined by "or".
    pub is_any: bool,
    /// The items of a list, or else the one term.
    pub items: &'a [Term],
}

pub struct Keyword<'a, Term> {
    /// The name of a primitive.
    pub means: Option<&'a str>,
    pub rules: &'a [Term],
}
