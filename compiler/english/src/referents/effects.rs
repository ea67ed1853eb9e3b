//! Goes through effects in the order in which they happen.

use super::operands::parts;
use super::results::Last;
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

pub(super) fn is_single(node: &Tree) -> bool {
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
