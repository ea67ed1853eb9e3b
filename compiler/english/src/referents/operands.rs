//! Noun phrases and pronouns, inside one effect.

use super::{Keep, Last, Mention, Outcome, Reach, Referents, bind, slot_number};
use crate::tree::{Shape, Tree};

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
            "@now" => self.operand(tree.argument().unwrap_or(tree)),
            "@party" => self.operand(parts(tree).1),
            "@that_much" | "@that_many" => {
                let fits = matches!(self.run.last, Last::Amount | Last::Event)
                    || (self.run.last == Last::Count && tree.is("@that_many"));
                self.require(fits, "say how much: no amount comes just before this")?;
                Ok(Tree::word("that_much"))
            }
            "@did" => {
                let has_acted = !matches!(self.run.last, Last::Nothing | Last::Event);
                self.require(has_acted, "\"if you do\" needs an action just before it")?;
                Ok(self.run.actions.last().map_or(Tree::word("did"), done_in_full))
            }
            "@already" => {
                let test = self.operand(tree.argument().unwrap_or(tree))?;
                let mut stats = self.run.actions.iter().filter_map(|it| it.get("stat"));
                match stats.any(|stat| test.contains(|it| it == stat)) {
                    true => Err("\"already\" speaks of before the change: put this sentence first"),
                    false => Ok(test),
                }
            }
            "@gained" => {
                let is = |it: &Tree, key, word| it.get(key).is_some_and(|it| it.is(word));
                let gains = self.run.actions.iter();
                let gains = gains.filter(|it| is(it, "of", "you") && is(it, "operation", "add"));
                let mut stats = gains.filter_map(|it| it.get("stat"));
                let only = stats.next().filter(|first| stats.all(|it| it == *first));
                only.cloned().ok_or("say what is gained")
            }
            "@on_a_card" => {
                self.require(
                    self.may_be_card,
                    "say whose, as in \"Whenever you draw a card, ...\"",
                )?;
                self.operand(tree.argument().unwrap_or(tree))
            }
            "@open_ended" => Ok(Tree::word("fight")),
            "@killed" => {
                let kills = |it: &Tree| matches!(it.name(), "damage" | "lose_hp" | "destroy");
                self.require(self.run.actions.iter().any(kills), "nothing before this can kill")?;
                Ok(Tree::word("killed"))
            }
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
        let why = "nothing before this does that: say when it happened, as in \"this turn\"";
        self.require(self.run.actions.iter().any(causes), why)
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
        self.mentions.last_mut().into_iter().for_each(|it| it.phrase = Some(phrase.clone()));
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

    /// `@it(sorts...)` is the latest mention of those sorts. `@it(sorts: [...], else: ...)` says
    /// what it is when there is none.
    fn pronoun(&mut self, pronoun: &Tree) -> Outcome<Tree> {
        let wanted = pronoun.get("sorts").or(pronoun.argument()).map_or(&[][..], Tree::items);
        let (is_singular, otherwise) = (pronoun.is("@it"), pronoun.get("else"));
        let has = |it: &Mention, sort| it.sorts.items().iter().any(|it| it.is(sort));
        let fits = |it: &Mention| {
            let is_here = it.effect == self.effect;
            it.reach != Reach::Hidden
                && wanted.iter().all(|sort| has(it, sort.name()))
                // An action's own target is not "it", unless it is named: "Deal damage equal to its cost".
                && !(is_here && has(it, "unsaid") && self.mentions.iter().any(|other| other.effect != self.effect && wanted.iter().all(|sort| has(other, sort.name()))))
                && !(is_singular && it.is_plural && (is_here || otherwise.is_some()) && !has(it, "each"))
                && !(otherwise.is_some() && it.reach == Reach::Refused(super::IN_A_TRIGGER) && it.selector.is_some())
        };
        let mut found = (0..self.mentions.len()).rev().filter(|&at| fits(&self.mentions[at]));
        let (nearest, next) = (found.next(), found.next());
        let Some(at) = nearest else {
            if let Some(otherwise) = otherwise {
                return self.operand(otherwise);
            }
            self.require(false, "say what this refers to: nothing before it fits")?;
            self.distance += 2;
            return Ok(Tree::word("it"));
        };
        let (mention, rival) = (&self.mentions[at], next.map(|at| &self.mentions[at]));
        let is_here = mention.effect == self.effect;
        let differs = |it: &Mention| it.selector.is_none() || it.selector != mention.selector;
        if is_here
            && otherwise.is_none()
            && rival.is_some_and(|it| differs(it) && !has(it, "unsaid"))
        {
            return Err("say which of the two this refers to");
        }
        if is_singular && mention.is_plural && !is_here {
            return Err("this refers to one, and what comes before it is several");
        }
        let is_each = is_here && mention.is_plural;
        let skipped = self.mentions[at + 1..].iter().filter(|it| it.effect != self.effect);
        self.distance += skipped.count().min(1) as i32;
        self.refer(at, is_each)
    }

    pub(super) fn refer(&mut self, at: usize, is_each: bool) -> Outcome<Tree> {
        let mention = &self.mentions[at];
        let is_settled = |it: &&Tree| {
            // Each rule has its own event and its own target, and a card that is given one is `this` in it.
            mention.depth == self.depth
                || !matches!(it.name(), "subject" | "actor" | "source" | "target" | "ally")
        };
        let selector = mention.selector.as_ref().filter(is_settled);
        match (mention.reach, selector) {
            (Reach::Refused(why), _) => return Err(why),
            (_, Some(selector)) if !is_each => return Ok(selector.clone()),
            _ => {}
        }
        self.needs.push((at, if is_each { Keep::Each } else { Keep::Slot(0) }));
        Ok(match self.plan.get(&at) {
            Some(Keep::Slot(slot)) => Tree::call("bound", slot_number(*slot)),
            Some(Keep::Each) => Tree::word("each"),
            None => Tree::word("it"),
        })
    }
}

/// "If you do" after "Discard 2 cards" needs both.
fn done_in_full(action: &Tree) -> Tree {
    let picked = action.get("what").filter(|it| it.get("pick").is_some_and(|it| !it.is("up_to")));
    let Some(count) = picked.and_then(|it| it.get("count")?.as_value()).filter(|it| *it > 1.0)
    else {
        return Tree::word("did");
    };
    let [left, is] = ["that_much", "at_least"].map(Tree::word);
    let enough = Tree::node("compare", [("left", left), ("is", is), ("right", Tree::value(count))]);
    Tree::call("all", Tree::list([Tree::word("did"), enough]))
}

/// The sorts of a mark such as `@the(unit, foe, target)`, and what follows them.
pub(super) fn parts(mark: &Tree) -> (&[Tree], &Tree) {
    let last = mark.argument().and_then(|it| it.items().split_last());
    last.map_or((&[], mark), |(last, sorts)| (sorts, last))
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
