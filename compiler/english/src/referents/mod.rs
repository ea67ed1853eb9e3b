//! Settles the marks in a text's trees: what "it", "that much" and "if you do" refer to.
//!
//! A text is gone through once to learn which mentions are referred to. If any must be kept in a
//! slot for that, it is gone through again with a plan of the slots.

mod actions;
mod effects;
mod operands;
mod pronouns;
mod results;
mod rules;

use std::collections::BTreeMap;

use self::results::Run;
use crate::failure::Refusal;
use crate::tree::{Name, Tree};

pub type Outcome<T> = Result<T, Refusal>;

/// A sentence can be mended by making it part of the trigger before it.
pub const IN_A_TRIGGER: Refusal =
    "this refers to something inside a trigger: make them one sentence";

/// What a text is on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holder {
    /// Its effects happen when it is played or reached.
    Played,
    /// The same, on a card of a type that is done once it is played, such as a Skill.
    Brief,
    /// Its rules apply for as long as it is had: a relic or a status.
    Held,
    /// A card whose rules apply in the same way.
    Unplayable,
    /// A keyword or a phrase, whose pronouns may refer to the text that uses it.
    Term,
}

/// How a mention is kept for the pronouns that refer to it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Keep {
    Slot(u8),
    /// Its action is done to each object in turn, as in "Enemies lose HP equal to their Poison".
    Each,
}

/// By each mention's place among all of the text's.
pub type Plan = BTreeMap<usize, Keep>;

#[derive(Debug, Clone, Default)]
pub struct Referents {
    mentions: Vec<Mention>,
    pub plan: Plan,
    /// The mentions that a pronoun needs kept, in order.
    pub needs: Vec<(usize, Keep)>,
    /// How many mentions the pronouns have reached back over.
    pub distance: i32,
    /// In a definition, a pronoun may refer to the card that uses it.
    is_definition: bool,
    /// The text is on a card that does its effects when it is played.
    is_played: bool,
    is_brief: bool,
    may_be_card: bool,
    run: Run,
    /// How many rules and delays the current effect is in.
    depth: usize,
    /// Counts the effects, to tell which mentions are in the current one.
    effect: usize,
    /// Another unit is doing the effects, and is `you` in them.
    is_delegated: bool,
    /// What must be done just before the current effect, and the objects that it is done to in turn.
    before: Vec<Tree>,
    for_each: Option<Tree>,
    /// The mention that was last made or referred to.
    latest: Option<usize>,
    /// Where the words that are being settled stand.
    place: Place,
}

#[derive(Debug, Clone, Default)]
enum Place {
    #[default]
    Elsewhere,
    InTest,
    /// They name what this action is done to.
    ObjectOf(Tree),
}

#[derive(Debug, Clone)]
struct Mention {
    /// Words such as `card`, `unit` and `foe`, from the grammar. Others come from its place in the
    /// text: `several`, `this`, `hero`, `party` and `doer` (of an event), `made`, `offered`, `tested` and `conditional`.
    sorts: Tree,
    /// The actions and events that it has been the object of.
    done: Vec<Tree>,
    /// As the grammar built it.
    phrase: Option<Tree>,
    /// What selects the same objects again, if anything does.
    selector: Option<Tree>,
    is_plural: bool,
    depth: usize,
    effect: usize,
    reach: Reach,
}

impl Mention {
    fn is(&self, sort: &str) -> bool {
        self.sorts.items().iter().any(|it| it.is(sort))
    }

    fn add(&mut self, sort: Name) {
        self.sorts = Tree::list([self.sorts.clone(), Tree::word(sort)]);
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Reach {
    Open,
    /// It is in another arm of a choice, and is passed over.
    Hidden,
    Refused(Refusal),
}

impl Referents {
    pub fn new(holder: Holder) -> Self {
        Self {
            is_played: matches!(holder, Holder::Played | Holder::Brief),
            is_brief: holder == Holder::Brief,
            may_be_card: holder != Holder::Held,
            is_definition: holder == Holder::Term,
            ..Self::default()
        }
    }

    pub fn mentioned(&self) -> usize {
        self.mentions.len()
    }

    /// The actions so far, outside any trigger.
    pub fn actions(&self) -> &[Tree] {
        &self.run.actions
    }

    /// Words that the grammar did not read came between, and may be what a pronoun means.
    pub fn forget(&mut self) {
        self.close_since(
            0,
            "say what this refers to: the sentence before it is not Card English",
            true,
        );
        self.run = Run::default();
    }

    /// Makes the mentions from one on unfit to refer to: all, or those that need a slot.
    fn close_since(&mut self, first: usize, why: Refusal, is_for_all: bool) {
        for mention in &mut self.mentions[first..] {
            if is_for_all || mention.selector.is_none() {
                mention.reach = Reach::Refused(why);
            }
        }
    }

    /// Returns how it is to be kept, if a later pronoun needs it.
    fn note(&mut self, sorts: Tree, selector: Option<Tree>, is_plural: bool) -> Option<Keep> {
        let (depth, effect, reach) = (self.depth, self.effect, Reach::Open);
        self.latest = Some(self.mentions.len());
        let sorts = Tree::list([sorts].into_iter().chain(is_plural.then(|| Tree::word("several"))));
        self.mentions.push(Mention {
            sorts,
            done: Vec::new(),
            phrase: None,
            selector,
            is_plural,
            depth,
            effect,
            reach,
        });
        self.plan.get(&(self.mentions.len() - 1)).copied()
    }
}

fn slot_number(slot: u8) -> Tree {
    crate::tree::Shape::Number(slot.into()).into()
}

fn bind(what: Tree, slot: u8) -> Tree {
    Tree::node("bind", [("what", what), ("slot", slot_number(slot))])
}
