//! One action: what it is done to, and what later words can then refer to.

use super::effects::is_single;
use super::operands::parts;
use super::results::is_brief;
use super::{Keep, Mention, Outcome, Place, Reach, Referents, bind};
use crate::tree::Tree;

impl Referents {
    pub(super) fn action(&mut self, action: &Tree) -> Outcome<Tree> {
        // "Choose an ally. Heal 8 HP."
        let is_waiting = |it: &Mention| it.is("friend") && it.done.is_empty() && !it.is("tested");
        let is_on_you = action.is("heal") && action.get("who").is_some_and(|it| it.is("you"));
        if is_on_you && self.mentions.last().is_some_and(is_waiting) {
            return Err("say who is healed");
        }
        let (mut kept, mut settled, mut object) = (None, action.clone(), None);
        for (key, value) in
            action.fields().iter().filter(|(key, it)| it.has_mark() || *key == "rule")
        {
            let is_object = matches!(*key, "what" | "to" | "of" | "who")
                && matches!(value.name(), "@the" | "@it" | "@them" | "@same");
            self.place = if is_object { Place::ObjectOf(action.clone()) } else { Place::Elsewhere };
            let value = match (action.name(), *key) {
                ("grant", "rule") => self.rule(value)?,
                _ if let Some(same) = self.unsaid_recipient(action, value) => same?,
                // Only the objects that did move are "them".
                ("move", "what") if value.is("@the") => match self.mention(value)? {
                    (selector, Some(Keep::Slot(slot))) => {
                        kept = Some(slot);
                        selector
                    }
                    (selector, keep) => self.kept_before(selector, keep),
                },
                // Several copies are of one card.
                ("create", "what") if value.is("@the") && !is_single(action) => {
                    let (selector, keep) = self.mention(value)?;
                    self.refer(self.mentions.len() - 1, false)?;
                    self.kept_before(selector, keep)
                }
                _ => self.operand(value)?,
            };
            settled = settled.with(key, value);
            object = if is_object { self.latest } else { object };
        }
        self.place = Place::Elsewhere;
        let settled = without_usual_owner(settled);
        self.require_same_length(&settled)?;
        if let Some(at) = object.filter(|_| !matches!(action.name(), "create" | "draw")) {
            self.note_object(at, &settled)?;
        }
        if matches!(action.name(), "create" | "draw") {
            let is_unit = action.get("to").is_some_and(|zone| zone.is("board"))
                || action.get("stats").is_some();
            let is_offered = action.contains(|it| it.is("chosen"));
            let sorts = [
                Some("card"),
                Some("made"),
                is_unit.then_some("unit"),
                is_offered.then_some("offered"),
            ];
            let sorts = Tree::list(sorts.into_iter().flatten().map(Tree::word));
            if let Some(Keep::Slot(slot)) = self.note(sorts, None, !is_single(&settled)) {
                kept = Some(slot);
            }
            self.mentions.last_mut().into_iter().for_each(|it| it.done.push(settled.clone()));
        }
        self.run.record(action, &settled);
        let effect = Tree::call("do", settled);
        if action.is("damage") {
            self.run.hit = Some((effect.clone(), true));
        }
        Ok(Tree::list([effect].into_iter().chain(kept.map(|slot| bind(Tree::word("it"), slot)))))
    }

    /// An action with no target, after one on units that are not the target. "Deal 2 more" hits
    /// the same ones, and anything else might.
    fn unsaid_recipient(&mut self, action: &Tree, value: &Tree) -> Option<Outcome<Tree>> {
        let is_unsaid = value.is("@the") && parts(value).0.iter().any(|sort| sort.is("unsaid"));
        if is_unsaid && self.depth > 0 && !parts(value).0.iter().any(|sort| sort.is("foe")) {
            return Some(Err("say to whom: nothing is aimed at when this happens"));
        }
        let at = self.run.recipient.filter(|_| is_unsaid)?;
        let before = &self.mentions[at];
        // Nobody hits the friend that they have just helped, or heals the foe that they have just hit.
        let was = |name| before.done.last().is_some_and(|it| it.is(name));
        let may_be_same = match action.name() {
            "damage" => was("damage") || before.is("foe"),
            "heal" => was("heal"),
            _ => true,
        };
        if !may_be_same {
            return None;
        }
        let is_more = action.is("damage") && action.get("amount")?.is("@earlier");
        Some(match is_more && self.mentions[at].reach == Reach::Open {
            true => self.refer(at, false),
            false => Err("say to whom: the effect before this is not aimed at the target"),
        })
    }

    fn note_object(&mut self, at: usize, action: &Tree) -> Outcome<()> {
        let mention = &mut self.mentions[at];
        let is_of_the_run =
            mention.phrase.as_ref().is_some_and(|it| it.contains(|it| it.is("deck")));
        if is_of_the_run && matches!(action.name(), "move" | "play") && self.depth == 0 {
            return Err(
                "say \"draw pile\": in this game, \"deck\" is the one that lasts between fights",
            );
        }
        if action.is("destroy") && mention.done.iter().any(is_brief) {
            return Err("say whether this happens now or at the end of this turn");
        }
        let is_played = |done: &Tree| done.is("play") && done.get("what").is_some();
        if action.is("grant") && mention.done.iter().any(is_played) {
            return Err("put this before the card is played");
        }
        mention.done.push(action.clone());
        let is_own = mention.is("this") || mention.selector.as_ref().is_some_and(|it| it.is("you"));
        if mention.selector.as_ref().is_some_and(|it| it.is("target")) {
            self.run.recipient = None;
        } else if !is_own && mention.is("unit") {
            self.run.recipient = Some(at);
        }
        Ok(())
    }
}

/// "Into your hand" needs to name you only if the cards may be another's.
fn without_usual_owner(action: Tree) -> Tree {
    let is_others = |it: &Tree| {
        matches!(it.name(), "heroes" | "units" | "target" | "subject" | "bound" | "it" | "beside")
    };
    let is_yours =
        action.is("create") || action.get("what").is_some_and(|it| !it.contains(is_others));
    if !(is_yours && action.get("owner").is_some_and(|owner| owner.is("you"))) {
        return action;
    }
    Tree::node(action.name(), action.fields().iter().filter(|it| it.0 != "owner").cloned())
}
