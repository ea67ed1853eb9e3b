//! Which mention "it", "them" or "the discarded card" means.

use super::{IN_A_TRIGGER, Keep, Mention, Outcome, Place, Reach, Referents, slot_number};
use crate::failure::{NO_REFERENT, NOT_ONE};
use crate::tree::Tree;

const WHICH: &str = "say which of the two this refers to";

impl Referents {
    /// `@it(sorts...)` is the latest mention of those sorts. In `@it(sorts: [...], ...)`, `else` is
    /// what it is when there is none, `not` lists sorts to pass over, and `by` is what was done to it.
    pub(super) fn pronoun(&mut self, pronoun: &Tree) -> Outcome<Tree> {
        let (is_singular, otherwise) = (pronoun.is("@it"), pronoun.get("else"));
        let fitting = (0..self.mentions.len()).rev().filter(|&at| self.fits(at, pronoun));
        let mut fitting: Vec<_> = fitting.collect();
        let is_one =
            is_singular || fitting.first().is_some_and(|&at| self.mentions[at].is("party"));
        if is_one && otherwise.is_none() && pronoun.get("by").is_none() {
            while self.is_passed_over(&fitting)? {
                fitting.remove(0);
            }
        }
        let Some(&at) = fitting.first() else {
            if let Some(otherwise) = otherwise {
                return self.operand(otherwise);
            }
            self.require(false, NO_REFERENT)?;
            self.distance += 2;
            return Ok(Tree::word("it"));
        };
        let (mention, rival) = (&self.mentions[at], fitting.get(1).map(|&at| &self.mentions[at]));
        let is_here = mention.effect == self.effect;
        if is_here && otherwise.is_none() && rival.is_some_and(|it| it.rivals(mention)) {
            return Err(WHICH);
        }
        if is_singular && mention.is_plural && !is_here {
            return Err(NOT_ONE);
        }
        let is_each = is_here && mention.is_plural;
        let skipped = self.mentions[at + 1..].iter().filter(|it| it.effect != self.effect);
        self.distance += skipped.count().min(1) as i32;
        self.refer(at, is_each)
    }

    fn fits(&self, at: usize, pronoun: &Tree) -> bool {
        let list = |key| pronoun.get(key).map(Tree::items);
        let wanted = list("sorts").or(pronoun.argument().map(Tree::items)).unwrap_or_default();
        let is_of_sorts = |it: &Mention| wanted.iter().all(|sort| it.is(sort.name()));
        let (it, has_default) = (&self.mentions[at], pronoun.get("else").is_some());
        let is_here = it.effect == self.effect;
        // An action's own target is not "it", unless it is named: "Deal damage equal to its cost".
        let is_own_target = is_here
            && it.is("unsaid")
            && self.mentions.iter().any(|other| other.effect != self.effect && is_of_sorts(other));
        let has_wrong_number = match pronoun.is("@it") {
            true => it.is_plural && (is_here || has_default) && !it.is("each"),
            // One player may be "they", but not one card.
            false => it.is("party") && it.is("card"),
        };
        it.reach != Reach::Hidden
            && is_of_sorts(it)
            && !list("not").unwrap_or_default().iter().any(|sort| it.is(sort.name()))
            && pronoun.get("by").is_none_or(|kind| it.has_had(kind))
            && !is_own_target
            && !has_wrong_number
            && !(has_default && it.reach == Reach::Refused(IN_A_TRIGGER) && it.selector.is_some())
    }

    /// Whether "it" means one of the others rather than the nearest. Fails if that is in doubt.
    fn is_passed_over(&mut self, fitting: &[usize]) -> Outcome<bool> {
        let Some((&at, others)) = fitting.split_first() else { return Ok(false) };
        let nearest = &self.mentions[at];
        // "If your opponent has a weapon, destroy it."
        if nearest.is("hero") && nearest.is("tested") {
            return Err(WHICH);
        }
        let rivals = others.iter().map(|&at| &self.mentions[at]);
        let mut rivals = rivals.filter(|it| it.reach == Reach::Open && it.rivals(nearest));
        let has_rival = rivals.clone().any(|it| !it.is("this") && !it.is("hero"));
        let action = if let Place::ObjectOf(action) = &self.place { Some(action) } else { None };
        if nearest.is("party") {
            let Some(doer) = rivals.find(|it| it.is("party") && it.effect == nearest.effect) else {
                // "Destroy a creature. When this dies, summon a copy of it."
                return if nearest.is("this") && has_rival { Err(WHICH) } else { Ok(false) };
            };
            let harms =
                action.is_some_and(|it| matches!(it.name(), "damage" | "destroy" | "reset"));
            return match [doer, nearest].map(|it| it.is("hero") || (harms && it.is("this"))) {
                [false, true] if harms || !doer.is("this") => Ok(true),
                [true, false] if harms || !nearest.is("this") => Ok(false),
                _ => Err(WHICH),
            };
        }
        let Some(rival) = rivals.find(|it| !it.is("this") && !it.is_plural) else {
            return Ok(false);
        };
        // "You may reveal this to trash it."
        if nearest.is("this") {
            return Ok(self.mentions.iter().any(|it| it.is("this") && it.is_spent()));
        }
        // "If it is an Attack, draw a card. If it is a Skill, ..."
        if nearest.is("conditional") && nearest.selector.is_none() && rival.is("tested") {
            if !matches!(self.place, Place::InTest) {
                return Err(WHICH);
            }
            self.mentions[at].reach = Reach::Hidden;
            return Ok(true);
        }
        // A new card is "it" when it is improved or put to use. Anything else may be about the old one.
        let is_used = action.is_some_and(|it| !is_spending(it));
        if nearest.is("made") && !nearest.is("tested") && !rival.is("made") && !is_used {
            Err(WHICH)
        } else {
            Ok(false)
        }
    }

    pub(super) fn refer(&mut self, at: usize, is_each: bool) -> Outcome<Tree> {
        self.latest = Some(at);
        if matches!(self.place, Place::InTest) {
            self.mentions[at].add("tested");
        }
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

impl Mention {
    fn rivals(&self, other: &Self) -> bool {
        (self.selector.is_none() || self.selector != other.selector) && !self.is("unsaid")
    }

    /// `kind` is an event's, or `chosen`.
    fn has_had(&self, kind: &Tree) -> bool {
        let is_to =
            |done: &Tree, zone: Option<&Tree>| zone.is_none_or(|it| done.get("to") == Some(it));
        let is_chosen = |it: &Tree| it.is("chosen") || it.is("up_to");
        match kind.name() {
            "chosen" => {
                self.phrase.as_ref().is_some_and(|it| it.contains(is_chosen)) || self.is("offered")
            }
            "signal" => true,
            name => self.done.iter().any(|done| match (name, done.name()) {
                ("draw", "move") => is_to(done, Some(&Tree::word("hand"))),
                ("death", "destroy") | ("play", "announce") | ("create", "signal") => true,
                _ => done.is(name) && is_to(done, kind.get("to")),
            }),
        }
    }

    fn is_spent(&self) -> bool {
        self.done.iter().any(|it| it.is("reveal") || is_spending(it))
    }
}

fn is_spending(action: &Tree) -> bool {
    let is_away = action.get("to").is_some_and(|it| it.is("discard") || it.is("exhaust"));
    action.is("destroy") || (action.is("move") && is_away)
}
