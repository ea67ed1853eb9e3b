//! Noun phrases and other marks, inside one effect.

use super::{Keep, Mention, Outcome, Place, Referents, bind, slot_number};
use crate::failure::NOT_DONE;
use crate::tree::{Name, Shape, Tree};

impl Referents {
    pub(super) fn operand(&mut self, tree: &Tree) -> Outcome<Tree> {
        if !tree.has_mark() {
            return Ok(tree.clone());
        }
        match tree.name() {
            "@the" => self.mention(tree).map(|(selector, keep)| self.kept_before(selector, keep)),
            "@same" if let Some(pronoun) = tree.argument().filter(|it| !it.is("@the")) => {
                self.operand(pronoun)
            }
            "@same" => {
                let is_same = |it: &Mention| it.phrase.as_ref() == tree.argument();
                self.refer(
                    self.mentions.iter().rposition(is_same).ok_or("name each target")?,
                    false,
                )
            }
            "@it" | "@them" => self.pronoun(tree),
            "@you" if self.is_delegated => Err("say this in a sentence whose subject is you"),
            "@you" => Ok(Tree::word("you")),
            "some" if tree.contains(|it| it.is("@both")) => {
                Err("say \"or\" for one of either sort, or name each in a clause of its own")
            }
            "@now" | "@both" | "@its_turn" | "@this_or_each" => {
                self.operand(tree.argument().unwrap_or(tree))
            }
            "@party" => self.operand(parts(tree).1),
            "@that_much" | "@that_many" => self.that_much(tree.is("@that_many")),
            "@did" => self.did(),
            "@killed" => self.killed(tree),
            "@gained" => self.gained(),
            "@already" => {
                let test = self.operand(tree.argument().unwrap_or(tree))?;
                self.already(test)
            }
            "@on_a_card" => {
                self.require(
                    self.may_be_card,
                    "say whose, as in \"Whenever you draw a card, ...\"",
                )?;
                self.operand(tree.argument().unwrap_or(tree))
            }
            "@aim" if self.mentions.iter().any(|it| it.is("friend")) => {
                Err("an ally is named before this: say \"the ally\" or \"the enemy\"")
            }
            "@aim" => self.operand(tree.argument().unwrap_or(tree)),
            "@open_ended" => Ok(Tree::word("fight")),
            "@earlier" => {
                self.require_earlier(tree)?;
                self.operand(tree.get("is").unwrap_or(tree))
            }
            "@refuse" => Err(tree.argument().map_or("", Tree::name)),
            _ => tree.map(|child| self.operand(child)),
        }
    }

    /// A definition is checked again on each card that uses it.
    pub(super) fn require(&self, holds: bool, otherwise: &'static str) -> Outcome<()> {
        if holds || self.is_definition { Ok(()) } else { Err(otherwise) }
    }

    /// `@earlier(kind: ..., is: ...)` needs an action of this run that brings such an event about.
    pub(super) fn require_earlier(&self, mark: &Tree) -> Outcome<()> {
        let kind = mark.get("kind").unwrap_or(mark);
        let causes = |action: &Tree| match kind.name() {
            "hp_loss" => matches!(action.name(), "damage" | "lose_hp"),
            "death" => matches!(action.name(), "damage" | "lose_hp" | "destroy"),
            "gain" | "lose" => action.get("stat") == kind.argument().and_then(Tree::argument),
            "signal" => action.get("name") == kind.argument(),
            "move" => action.is("move") && action.get("to") == kind.get("to"),
            name => action.is(name),
        };
        self.require(self.run.actions.iter().any(causes), NOT_DONE)
    }

    /// The selector of `@the(sorts..., selector)`, and how it is to be kept.
    pub(super) fn mention(&mut self, phrase: &Tree) -> Outcome<(Tree, Option<Keep>)> {
        let (sorts, selector) = parts(phrase);
        let selector = self.operand(selector)?;
        let is_stable = matches!(
            selector.name(),
            "you"
                | "this"
                | "target"
                | "ally"
                | "each"
                | "bound"
                | "entry"
                | "units"
                | "heroes"
                | "subject"
                | "actor"
                | "source"
        );
        let has = |sort| sorts.iter().any(|it| it.is(sort));
        let is_plural = !has("one") && is_plural(&selector);
        let keep =
            self.note(Tree::list(sorts.to_vec()), is_stable.then(|| selector.clone()), is_plural);
        let is_in_test = matches!(self.place, Place::InTest);
        if let Some(mention) = self.mentions.last_mut() {
            mention.phrase = Some(phrase.clone());
            let more = own_sort(selector.get("from").unwrap_or(&selector));
            more.into_iter().chain(is_in_test.then_some("tested")).for_each(|it| mention.add(it));
        }
        Ok((selector, keep))
    }

    pub(super) fn kept_before(&mut self, selector: Tree, keep: Option<Keep>) -> Tree {
        match keep {
            None => selector,
            Some(Keep::Each) => {
                self.for_each = Some(selector);
                Tree::word("each")
            }
            Some(Keep::Slot(slot)) => {
                self.before.push(bind(selector, slot));
                Tree::call("bound", slot_number(slot))
            }
        }
    }
}

/// The sorts of a mark such as `@the(unit, foe, target)`, and what follows them.
pub(super) fn parts(mark: &Tree) -> (&[Tree], &Tree) {
    let last = mark.argument().and_then(|it| it.items().split_last());
    last.map_or((&[], mark), |(last, sorts)| (sorts, last))
}

/// The sort that a selector gives a mention, whatever its words.
pub(super) fn own_sort(selector: &Tree) -> Option<Name> {
    match selector.name() {
        "this" => Some("this"),
        "you" | "heroes" => Some("hero"),
        _ => None,
    }
}

fn is_plural(selector: &Tree) -> bool {
    match (selector.name(), selector.shape()) {
        ("some", _) => selector.get("count").and_then(Tree::as_value) != Some(1.0),
        ("where", _) => selector.get("from").is_none_or(is_plural),
        ("heroes", _) => selector.argument().is_some_and(|team| team.is("both")),
        ("entry" | "bound" | "owner_of", _) | (_, Shape::Word(_)) => false,
        _ => true,
    }
}
