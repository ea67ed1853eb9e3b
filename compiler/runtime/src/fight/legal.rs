//! What the side to act may do.

use super::Fight;
use crate::action::{Action, Answer};
use crate::context::Objects;
use crate::error::Illegal;
use crate::ids::{ObjectId, Side};
use crate::layout::ZoneIndex;
use crate::query::{Met, check_attack, peek, price};

impl Fight<'_> {
    /// The answers to the question, or else the plays, the attacks and `EndTurn`. Of cards that are alike,
    /// only the first is listed. Empty once the fight is over.
    pub fn actions(&self) -> Vec<Action> {
        let mut actions = Vec::new();
        self.actions_into(&mut actions);
        actions
    }

    /// The same, in a vector that is cleared first.
    pub fn actions_into(&self, actions: &mut Vec<Action>) {
        actions.clear();
        let mut listed = Objects::new();
        if let Some(question) = self.question() {
            for &answer in &question.answers {
                if !matches!(answer, Answer::Object(id) if !self.is_new(id, &mut listed)) {
                    actions.push(Action::Answer(answer));
                }
            }
            return;
        }
        let Some(hero) = self.hero_to_act() else { return };
        let side = self.state.side_of(hero);
        let foes: Objects = self.targets().collect();
        let held = [ZoneIndex::HAND, ZoneIndex::CARRIED].map(|zone| self.state.pile(side, zone));
        for &card in held.into_iter().flatten() {
            if self.price(card).is_err() || !self.is_new(card, &mut listed) {
                continue;
            }
            if self.state.game.is_picked(self.state.entry_of(card)) {
                let predictions = self.predictions(side).into_iter();
                actions.extend(predictions.map(|target| Action::Play { card, target }));
            } else if self.state.game.content.combat.has_attacks {
                let aims = self.aims(hero, card).into_iter();
                actions.extend(aims.map(|target| Action::Play { card, target }));
            } else if self.state.game.is_aimed(self.state.entry_of(card)) && !foes.is_empty() {
                actions.extend(foes.iter().map(|&foe| Action::Play { card, target: Some(foe) }));
            } else {
                actions.push(Action::Play { card, target: None });
            }
        }
        if self.state.game.content.combat.has_attacks {
            let attacks = self.attacks().into_iter();
            actions.extend(attacks.map(|(unit, target)| Action::Attack { unit, target }));
        }
        actions.push(Action::EndTurn);
    }

    /// Each unit that the hero whose turn it is can send to attack, with each foe that it can reach.
    pub fn attacks(&self) -> Vec<(ObjectId, ObjectId)> {
        let (state, mut attacks) = (&self.state, Vec::new());
        let hero = self.hero_to_act().filter(|_| state.game.content.combat.has_attacks);
        let Some(side) = hero.map(|hero| state.side_of(hero)) else { return attacks };
        for unit in state.living(side) {
            let is_legal = |&foe: &ObjectId| check_attack(state, unit, foe).is_ok();
            attacks.extend(state.living(side.other()).filter(is_legal).map(|foe| (unit, foe)));
        }
        attacks
    }

    /// The other side's cards that a side can predict, or only `None`.
    fn predictions(&self, side: Side) -> Vec<Option<ObjectId>> {
        let mut cards = Objects::new();
        if self.state.game.predicts(side) {
            let hand = self.state.pile(side.other(), ZoneIndex::HAND);
            hand.iter().for_each(|&card| _ = self.is_new(card, &mut cards));
        }
        if cards.is_empty() { vec![None] } else { cards.into_iter().map(Some).collect() }
    }

    /// The targets that make a difference to a play, in a game with attacks.
    fn aims(&self, hero: ObjectId, card: ObjectId) -> Vec<Option<ObjectId>> {
        let state = &self.state;
        let prepared = state.game.prepared(state.entry_of(card));
        if prepared.is_aimed {
            let units = peek(state, |query| query.open_units(hero, card)).unwrap_or_default();
            if !units.is_empty() {
                return units.into_iter().map(Some).collect();
            }
        }
        let allies = state.living(state.side_of(hero));
        let places =
            allies.filter(|&it| it != hero && prepared.is_placed && prepared.has_neighbours);
        places.map(Some).chain([None]).collect()
    }

    /// What the hero whose turn it is would pay for one of its cards, abilities or items.
    #[inline]
    pub fn price(&self, card: ObjectId) -> Result<i32, Illegal> {
        let not_now = if self.question().is_some() { Illegal::MustAnswer } else { Illegal::Over };
        let hero = self.hero_to_act().ok_or(not_now)?;
        price(&self.state, hero, card, &mut Met::new())
    }

    /// The foes that the hero whose turn it is may aim at, front first.
    pub fn targets(&self) -> impl Iterator<Item = ObjectId> + use<> {
        let foes =
            self.hero_to_act().and_then(|hero| peek(&self.state, |query| query.targets(hero)));
        foes.unwrap_or_default().into_iter()
    }

    #[inline]
    fn hero_to_act(&self) -> Option<ObjectId> {
        self.state.progress.acting.filter(|_| self.stopped.is_none())
    }

    /// Adds an object to a list, unless one like it is there.
    fn is_new(&self, id: ObjectId, listed: &mut Objects) -> bool {
        let is_new = !listed.iter().any(|&other| self.are_alike(id, other));
        if is_new {
            listed.push(id);
        }
        is_new
    }

    /// Whether it makes no difference which of two cards is used.
    pub fn are_alike(&self, a: ObjectId, b: ObjectId) -> bool {
        let state = &self.state;
        let (Some(first), Some(second)) = (state.object(a), state.object(b)) else { return false };
        let is_either = |id| id == a || id == b;
        (first.entry, first.side, first.zone) == (second.entry, second.side, second.zone)
            && !first.is_unit
            && first.is_reset == second.is_reset
            && (!(state.has_row(a) || state.has_row(b)) || state.row(a) == state.row(b))
            && !state.rules.iter().any(|rule| rule.grant.is_some() && is_either(rule.holder))
            && !state.loans.iter().any(|loan| is_either(loan.object))
            && !state.tallies.0.iter().any(|(counter, _)| is_either(counter.holder))
    }
}
