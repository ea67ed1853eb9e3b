//! Goes through effects in the order in which they happen.

use super::operands::parts;
use super::results::{Last, is_brief};
use super::{Keep, Outcome, Place, Reach, Referents, bind};
use crate::tree::{Name, Tree};

const IN_A_LOOP: &str = "this refers to something that is picked several times: name it again";

impl Referents {
    pub fn effects(&mut self, list: &Tree) -> Outcome<Tree> {
        let mut settled = Vec::with_capacity(list.items().len());
        for effect in list.items() {
            self.effect += 1;
            let outer = (std::mem::take(&mut self.before), self.for_each.take());
            let effect = self.one_effect(effect)?;
            settled.append(&mut self.before);
            settled.push(match self.for_each.take() {
                Some(of) => Tree::node("for_each", [("of", of), ("effects", Tree::list([effect]))]),
                None => effect,
            });
            (self.before, self.for_each) = outer;
        }
        Ok(Tree::list(settled))
    }

    fn one_effect(&mut self, effect: &Tree) -> Outcome<Tree> {
        let inner = effect.argument().unwrap_or(effect);
        match effect.name() {
            "do" => self.action(inner),
            "rule" => self.lone_rule(inner),
            "if" if self.is_while(effect) => self.conditional_rules(effect),
            "@while" => self.conditional_rules(effect),
            "if" => self.branch(effect),
            "choose" => self.choice(effect),
            "later" if effect.contains(|it| it.is("@now")) => {
                Err("\"current\" could mean now or then: leave it out if it means then")
            }
            "later" if effect.contains(binds_the_others) => {
                Err("say whose turn, as in \"until your next turn\"")
            }
            "later" => {
                let delay = self.operand_of(effect, "turns")?;
                self.in_new_run(|this| this.effects_of(&delay, "effects"))
            }
            "may" => {
                let may = self.effects_of(effect, "effects")?;
                self.run.is_given = false;
                if matches!(self.run.last, Last::Nothing | Last::Event) {
                    self.run.last = Last::Other;
                }
                Ok(may)
            }
            "repeat" if let Some(effects) = with_one_choice(effect) => self.effects(&effects),
            "repeat" | "while" | "limited" | "for_each" | "as" => self.rounds(effect),
            "@give" => self.gift(effect),
            "@mention" if !inner.is("@the") => self.operand(inner).map(|_| Tree::list([])),
            "@mention" => {
                let (selector, keep) = self.mention(inner)?;
                let is_a_pick = self.mentions.last().is_some_and(|it| it.selector.is_none());
                Ok(match keep {
                    Some(Keep::Slot(slot)) => bind(selector, slot),
                    _ => Tree::list(is_a_pick.then(|| Tree::node("bind", [("what", selector)]))),
                })
            }
            "@earlier" => {
                self.require_earlier(effect)?;
                self.effects(effect.get("is").unwrap_or(effect))
            }
            "@again" | "@first_hit" => {
                let hit =
                    self.run.hit.as_ref().filter(|(_, is_once)| *is_once || effect.is("@again"));
                let hit = hit.map(|(hit, _)| hit).filter(|it| !it.contains(|it| it.is("chosen")));
                hit.cloned().ok_or("say how much damage: no single hit comes before this")
            }
            _ => self.operand(effect),
        }
    }

    pub(super) fn operand_of(&mut self, node: &Tree, key: Name) -> Outcome<Tree> {
        node.get(key).map_or(Ok(node.clone()), |it| Ok(node.with(key, self.operand(it)?)))
    }

    pub(super) fn effects_of(&mut self, node: &Tree, key: Name) -> Outcome<Tree> {
        node.get(key).map_or(Ok(node.clone()), |it| Ok(node.with(key, self.effects(it)?)))
    }

    fn action(&mut self, action: &Tree) -> Outcome<Tree> {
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
        let (at, _) = self.run.recipient.filter(|it| is_unsaid && it.1 == action.is("heal"))?;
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
        mention.done.push(action.clone());
        let is_own = mention.is("this") || mention.selector.as_ref().is_some_and(|it| it.is("you"));
        if mention.selector.as_ref().is_some_and(|it| it.is("target")) {
            self.run.recipient = None;
        } else if !is_own && (mention.is("foe") || matches!(action.name(), "damage" | "heal")) {
            self.run.recipient = Some((at, action.is("heal")));
        }
        Ok(())
    }

    /// `@give(to: ..., rules: ...)` grants each rule.
    fn gift(&mut self, gift: &Tree) -> Outcome<Tree> {
        let to = gift.get("to").unwrap_or(gift);
        let mut grants = Vec::new();
        for effect in gift.get("rules").map_or(&[][..], Tree::items) {
            let rule = effect.inside("rule").ok_or("only a trigger or a modifier can be given")?;
            let to = if grants.is_empty() { to.clone() } else { Tree::call("@same", to.clone()) };
            grants
                .push(Tree::call("do", Tree::node("grant", [("to", to), ("rule", rule.clone())])));
        }
        self.effects(&Tree::list(grants))
    }

    fn branch(&mut self, branch: &Tree) -> Outcome<Tree> {
        self.place = Place::InTest;
        let branch = self.operand_of(branch, "test")?;
        self.place = Place::Elsewhere;
        branch.get("test").map_or(Ok(()), |test| self.require_open(test))?;
        let keys = ["then", "otherwise"].into_iter().filter(|key| branch.get(key).is_some());
        let arms: Vec<_> = keys.clone().filter_map(|key| branch.get(key).cloned()).collect();
        let arms = self.arms(&arms)?;
        Ok(keys.zip(arms).fold(branch.clone(), |branch, (key, arm)| branch.with(key, arm)))
    }

    fn choice(&mut self, choice: &Tree) -> Outcome<Tree> {
        let choice = self.operand_of(choice, "count")?;
        let options = choice.get("options").map_or(&[][..], Tree::items).iter();
        let options: Vec<_> = options.filter_map(Tree::argument).cloned().collect();
        let options = self.arms(&options)?.into_iter().map(|it| Tree::call("option", it));
        if !is_single(&choice) {
            self.run.actions.push(Tree::word("choose"));
        }
        Ok(choice.with("options", Tree::list(options)))
    }

    /// Lists of which at most one happens, so that none sees what another mentions.
    fn arms(&mut self, arms: &[Tree]) -> Outcome<Vec<Tree>> {
        let (first, last, hit) = (self.mentions.len(), self.run.last, self.run.hit.clone());
        let (mut settled, recipient) = (Vec::new(), self.run.recipient);
        let (earlier, is_given) = (self.run.earlier.clone(), self.run.is_given);
        let certain = self.run.certain.clone();
        for arm in arms {
            (self.run.recipient, self.run.earlier, self.run.is_given) =
                (recipient, earlier.clone(), is_given);
            self.mentions[first..].iter_mut().for_each(|it| it.reach = Reach::Hidden);
            (self.run.last, self.run.hit) = (last, hit.clone());
            settled.push(self.effects(arm)?);
            self.run.certain.retain(|it| certain.contains(it));
        }
        self.mentions[first..].iter_mut().for_each(|it| it.add("conditional"));
        let mentioned = &self.mentions[first..];
        if arms.len() > 1 && !mentioned.is_empty() {
            let agree = mentioned.iter().all(|it| it.selector == mentioned[0].selector);
            self.close_since(
                first,
                "this could refer to either of two things: name it again",
                !agree,
            );
        }
        self.run.last = Last::Nothing;
        if self.run.hit != hit {
            self.run.hit = None;
        }
        Ok(settled)
    }

    /// An effect that does its own any number of times.
    fn rounds(&mut self, effect: &Tree) -> Outcome<Tree> {
        let mut settled = effect.clone();
        for key in ["times", "test", "of", "who"] {
            settled = self.operand_of(&settled, key)?;
        }
        // Its doer turned out to be you, and only its effects are left.
        if !settled.is(effect.name()) {
            return self.effects(&settled);
        }
        let (first, was_delegated, hit) =
            (self.mentions.len(), self.is_delegated, self.run.hit.clone());
        // Inside, the objects that it goes through are one at a time.
        let (key, stand_in) = if effect.is("as") { ("who", "you") } else { ("of", "each") };
        if let Some(objects) = effect.get(key) {
            let sorts = match objects.name() {
                "@the" => Tree::list(parts(objects).0.to_vec()),
                _ => Tree::list(
                    [Tree::word("unit")]
                        .into_iter()
                        .chain((key == "of").then(|| Tree::word("card"))),
                ),
            };
            self.note(sorts, Some(Tree::word(stand_in)), false);
        }
        self.is_delegated |= effect.is("as");
        let settled = self.effects_of(&settled, "effects")?;
        self.is_delegated = was_delegated;
        self.close_since(first, IN_A_LOOP, effect.get(key).is_some());
        if effect.get(key).is_some() {
            self.mentions[first].reach = Reach::Hidden;
        }
        self.run.last = Last::Nothing;
        if self.run.hit != hit {
            self.run.hit.iter_mut().for_each(|(_, is_once)| *is_once = false);
        }
        Ok(settled)
    }
}

/// A modifier on what the other side does or pays. That side acts before your next turn comes.
fn binds_the_others(node: &Tree) -> bool {
    let Some(modifier) = node.inside("modifier") else { return false };
    let event = modifier.get("event").or(modifier.get("of"));
    let who = if modifier.is("stat") { event } else { event.and_then(|it| it.get("actor")) };
    who.is_some_and(|it| it.contains(|it| it.is("other")))
}

fn is_single(node: &Tree) -> bool {
    node.get("count").and_then(Tree::as_value) == Some(1.0)
}

/// A unit that a repeated effect chooses is chosen once, before the first round.
fn with_one_choice(repeat: &Tree) -> Option<Tree> {
    let is_chosen_unit = |it: &&Tree| {
        let (sorts, selector) = parts(it);
        it.is("@the")
            && sorts.iter().any(|sort| sort.is("unit"))
            && selector.get("pick").is_some_and(|pick| pick.is("chosen"))
    };
    let [only] = repeat.get("effects")?.items() else { return None };
    let unit = only.inside("do")?.fields().iter().map(|(_, value)| value).find(is_chosen_unit)?;
    let again = only.replace(&mut |node| (node == unit).then(|| Tree::call("@same", unit.clone())));
    let repeat = repeat.with("effects", Tree::list([again]));
    Some(Tree::list([Tree::call("@mention", unit.clone()), repeat]))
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
