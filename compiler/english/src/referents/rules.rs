//! Triggers and modifiers, whose events give their effects things to refer to.

use super::operands::{own_sort, parts};
use super::results::{Last, Run};
use super::{IN_A_TRIGGER, Keep, Outcome, Reach, Referents, bind};
use crate::failure::NOT_LASTING;
use crate::tree::Tree;

/// The events that have an amount.
const WITH_AMOUNT: [&str; 6] = ["damage", "hp_loss", "heal", "gain", "lose", "signal"];

const ONCE_OR_ALWAYS: &str = "say \"at the end of this turn\", or \"of each turn\"";

impl Referents {
    /// A rule that stands by itself. A card has one with a scope before it is played, so that
    /// knows nothing that the card's effects pick. Any other is given, if it needs to know.
    pub(super) fn lone_rule(&mut self, rule: &Tree) -> Outcome<Tree> {
        let (first, needs) = (self.mentions.len(), self.needs.len());
        let before = (first > 0 && self.depth == 0).then(|| self.clone());
        let settled = self.own_rule(rule)?;
        let looks_back = self.needs[needs..].iter().any(|(mention, _)| *mention < first);
        match before.filter(|_| looks_back) {
            _ if self.is_brief && self.depth == 0 && self.is_undone_each_turn(&settled) => {
                let [you, turn] = ["you", "this_turn"].map(Tree::word);
                let grant = Tree::node("grant", [("to", you), ("rule", settled), ("lasts", turn)]);
                Ok(Tree::call("do", grant))
            }
            None => Ok(Tree::call("rule", settled)),
            Some(before) if settled.get("scope").is_some() => {
                *self = before.clone();
                self.mentions.iter_mut().for_each(|it| it.reach = Reach::Hidden);
                let settled = self.own_rule(rule)?;
                self.mentions[..first].clone_from_slice(&before.mentions);
                Ok(Tree::call("rule", settled))
            }
            Some(_) if self.is_played && ends_a_turn(rule) => Err(ONCE_OR_ALWAYS),
            Some(_) => {
                let grant = Tree::node("grant", [("to", Tree::word("you")), ("rule", settled)]);
                Ok(Tree::call("do", grant))
            }
        }
    }

    /// If a rule says where its card is, that is where it applies.
    fn own_rule(&mut self, rule: &Tree) -> Outcome<Tree> {
        let settled = self.rule(rule)?;
        if self.depth > 0 || settled.get("scope").is_some() {
            let is_in_zone = settled.get("scope").is_some_and(|scope| scope.is("in"));
            return match self.depth > 0 && is_in_zone {
                true => Err("say where this card must be at the start of the sentence"),
                false => Ok(settled),
            };
        }
        let zone = settled.find(&|node| {
            let is_this = node.get("what").or(node.get("from"))?.is("this");
            node.get("filter").filter(|it| is_this && it.is("in"))
        });
        if let Some(zone) = zone {
            return Ok(settled.with("scope", zone.clone()));
        }
        let events = rule.get("kind").and_then(|kind| kind.get("on")).map_or(&[][..], Tree::items);
        if events.iter().any(|event| event.get("subject").is_some_and(is_this_party)) {
            return Ok(settled.with("scope", Tree::word("anywhere")));
        }
        // Only on a brief card that takes back its own gain is it plain which is meant.
        let is_in_doubt = match self.is_undone_each_turn(&settled) {
            true => self.is_played && !(self.is_brief && ends_a_turn(rule)),
            false => self.is_brief && !self.run.actions.is_empty() && ends_a_turn(rule),
        };
        if is_in_doubt {
            return Err(ONCE_OR_ALWAYS);
        }
        let is_this_card = |it: &Tree| {
            it.is("@the")
                && matches!(parts(it), ([sort], this) if sort.is("card") && this.is("this"))
        };
        match self.is_played && rule.contains(is_this_card) {
            true => Err("say where this card must be, as in \"While this is in your hand, ...\""),
            false => Ok(settled),
        }
    }

    /// "Gain 2 Strength. At the end of your turn, lose 2 Strength." seldom means every turn.
    fn is_undone_each_turn(&self, rule: &Tree) -> bool {
        let items = |key| rule.get("kind").and_then(|it| it.get(key)).map_or(&[][..], Tree::items);
        let ([event], [effect]) = (items("on"), items("effects")) else { return false };
        let is = |node: &Tree, key, word| node.get(key).is_some_and(|it| it.is(word));
        let loss = effect.inside("do").filter(|it| is(it, "operation", "remove"));
        let gain = loss.map(|loss| loss.with("operation", Tree::word("add")));
        is(event, "kind", "turn_end") && gain.is_some_and(|gain| self.run.actions.contains(&gain))
    }

    pub(super) fn rule(&mut self, rule: &Tree) -> Outcome<Tree> {
        self.in_new_run(|this| {
            let Some(kind) = rule.get("kind") else { return Ok(rule.clone()) };
            let body = kind.inside("modifier").unwrap_or(kind);
            let (first, mut kept) = (this.mentions.len(), Vec::new());
            let events = ["on", "event"].into_iter().find_map(|key| body.get(key));
            let events = events.or(body.inside("amount").and_then(|it| it.get("of")));
            let events = events.map_or(&[][..], Tree::items);
            let is_at_start =
                |event: &Tree| event.get("kind").is_some_and(|it| it.is("fight_start"));
            if !events.iter().all(is_at_start) && body.contains(is_endless) {
                return Err("say how long this lasts, as in \"this turn\" or \"this combat\"");
            }
            let is_about_others = this.is_played || body.contains(|it| it.is("units"));
            if is_about_others && events.iter().any(|it| it.contains(|it| it.is("@its_turn"))) {
                return Err(
                    "say whose turn: \"its\" is taken only for the unit that has this text",
                );
            }
            let mut body = body.clone();
            for (key, _) in
                body.clone().fields().iter().filter(|it| !matches!(it.0, "effects" | "with"))
            {
                body = this.operand_of(&body, key)?;
            }
            this.close_since(
                first,
                "name this again: it is picked each time that it is looked at",
                false,
            );
            events.iter().take(1).for_each(|event| this.note_parties(event, &mut kept));
            let has_amount =
                |event: &Tree| event.get("kind").is_some_and(|it| WITH_AMOUNT.contains(&it.name()));
            if !events.is_empty() && events.iter().all(has_amount) {
                this.run.last = Last::Event;
            }
            this.effect += 1;
            let rule = this.operand_of(rule, "only_if")?;
            let rule = this.operand_of(&rule, "limits")?;
            for key in ["effects", "with"] {
                if let Some(effects) = body.get(key) {
                    let is_after_fight = matches!(events, [only] if only.get("kind").is_some_and(|it| it.is("fight_end")));
                    let effects = this.effects(&if is_after_fight { in_run_deck(effects) } else { effects.clone() })?;
                    body = body.with(key, Tree::list(kept.drain(..).chain([effects])));
                }
            }
            Ok(rule.with(
                "kind",
                if kind.is("modifier") { Tree::call("modifier", body) } else { body },
            ))
        })
    }

    /// The subject comes last, since it is most often what "it" means.
    fn note_parties(&mut self, event: &Tree, kept: &mut Vec<Tree>) {
        for role in ["source", "actor", "subject"] {
            let Some(party) = event.get(role).filter(|it| it.is("@party")) else { continue };
            let (sorts, filter) = parts(party);
            let more = [
                Some("party"),
                filter.inside("is").and_then(own_sort),
                (role != "subject").then_some("doer"),
            ];
            let sorts =
                Tree::list(sorts.iter().cloned().chain(more.into_iter().flatten().map(Tree::word)));
            if let Some(Keep::Slot(slot)) = self.note(sorts, Some(Tree::word(role)), false) {
                kept.push(bind(Tree::word(role), slot));
            }
            if let Some(mention) = self.mentions.last_mut().filter(|_| role == "subject") {
                mention.done.extend(
                    event.get("kind").map(|it| it.inside("@on_a_card").unwrap_or(it).clone()),
                );
            }
        }
    }

    /// For effects that happen at another time, and know nothing of what this run did.
    pub(super) fn in_new_run(
        &mut self,
        settle: impl FnOnce(&mut Self) -> Outcome<Tree>,
    ) -> Outcome<Tree> {
        let (first, run) = (self.mentions.len(), std::mem::take(&mut self.run));
        self.depth += 1;
        let settled = settle(self)?;
        self.depth -= 1;
        self.run = Run { last: Last::Nothing, ..run };
        self.close_since(first, IN_A_TRIGGER, true);
        Ok(settled)
    }

    /// "If" before nothing but lasting effects means "while".
    pub(super) fn is_while(&self, branch: &Tree) -> bool {
        let is_of_the_moment = |it: &Tree| {
            matches!(it.name(), "@killed" | "@did" | "@earlier" | "@it" | "@them" | "chance")
                && it.get("else").is_none()
        };
        let arms = ["then", "otherwise"].into_iter().filter_map(|key| branch.get(key));
        let is_unlimited = |rule: &Tree| rule.get("limits").is_none_or(|it| it.items().is_empty());
        let is_lasting = |effect: &Tree| {
            let is_until =
                effect.argument().and_then(|it| it.get("lasts")).is_some_and(|it| it.is("until"));
            your_rule(effect)
                .is_some_and(|rule| !is_until && (!self.is_played || is_unlimited(rule)))
        };
        self.depth == 0
            && !branch.get("test").is_some_and(|test| test.contains(is_of_the_moment))
            && arms.flat_map(Tree::items).all(is_lasting)
    }

    /// Makes the test part of each rule, so that it is asked whenever the rule matters.
    pub(super) fn conditional_rules(&mut self, branch: &Tree) -> Outcome<Tree> {
        let mut rules = Vec::new();
        let Some(test) = branch.get("test") else { return Ok(branch.clone()) };
        for (key, test) in [("then", test.clone()), ("otherwise", Tree::call("not", test.clone()))]
        {
            for effect in branch.get(key).map_or(&[][..], Tree::items) {
                let rule = your_rule(effect).ok_or(NOT_LASTING)?;
                let tests = [test.clone()].into_iter().chain(rule.get("only_if").cloned());
                let conditional = rule.with("only_if", Tree::call("all", Tree::list(tests)));
                rules.push(effect.replace(&mut |node| (node == rule).then(|| conditional.clone())));
            }
        }
        self.effects(&Tree::list(rules))
    }
}

/// Once a fight is over, "your deck" cannot be the draw pile.
fn in_run_deck(effects: &Tree) -> Tree {
    effects.replace(&mut |node| (*node == Tree::word("draw")).then(|| Tree::word("deck")))
}

/// "At the end of your turn", which may mean this one or each.
fn ends_a_turn(rule: &Tree) -> bool {
    rule.contains(|it| it.inside("@this_or_each").is_some_and(|kind| kind.is("turn_end")))
}

/// A rule with no limit and no duration, which a trigger would add again each time.
fn is_endless(grant: &Tree) -> bool {
    let limits = grant.get("rule").and_then(|rule| rule.get("limits"));
    grant.get("lasts").is_some_and(|it| it.is("@open_ended"))
        && limits.is_none_or(|it| it.items().is_empty())
}

/// The rule that an effect gives you.
fn your_rule(effect: &Tree) -> Option<&Tree> {
    let grant = effect
        .inside("do")
        .filter(|it| it.is("grant") && it.get("to").is_some_and(|to| to.is("you")));
    effect.inside("rule").or_else(|| grant?.get("rule"))
}

/// Whether an event is about the card itself, as in "When you draw this card".
fn is_this_party(party: &Tree) -> bool {
    let (sorts, filter) = parts(party);
    party.is("@party")
        && matches!(sorts, [sort] if sort.is("card"))
        && filter.inside("is").is_some_and(|it| it.is("this"))
}
