//! Drawing, shuffling, and putting the hand away.

use cardc_program::{Decider, Flag};

use super::Engine;
use crate::context::{Context, Objects, Occurrence};
use crate::event::Event;
use crate::hooks::Kind;
use crate::ids::{ObjectId, Side};
use crate::layout::ZoneIndex;
use crate::limits;
use crate::run::Flow;

impl Engine<'_, '_, '_> {
    /// Shuffles a hero's deck, with its innate cards on top, and draws its opening hand.
    pub(super) fn deal(&mut self, hero: ObjectId, is_shuffled: bool) -> Flow {
        let (side, combat) = (self.state.side_of(hero), &self.game.content.combat);
        if is_shuffled {
            self.mix(side, ZoneIndex::DRAW);
        }
        let mut innate = 0;
        for depth in 0..self.state.pile(side, ZoneIndex::DRAW).len() {
            let card = self.state.pile(side, ZoneIndex::DRAW)[depth];
            if self.query().has_flag(card, Flag::Innate, None)? {
                self.state.place(card, side, ZoneIndex::DRAW, innate);
                innate += 1;
            }
        }
        let mut count = combat.opening_hand.max((innate as i32).saturating_sub(combat.draw));
        if combat.has_market {
            count = count.saturating_add(combat.draw);
        }
        self.draw(hero, count, &Context::of_combat(hero)).map(drop)
    }

    /// Triggers hear of the cards once all are in the hand.
    pub(super) fn draw(&mut self, unit: ObjectId, count: i32, context: &Context) -> Flow<Objects> {
        let (side, mut drawn) = (self.state.side_of(unit), Objects::new());
        let (from, to) = (Some(ZoneIndex::DRAW), Some(ZoneIndex::HAND));
        let event = |card| Occurrence {
            actor: Some(unit),
            from,
            to,
            ..context.causes(Kind::Draw, card, 0)
        };
        for _ in 0..count.min(limits::CARDS as i32) {
            if self.state.pile(side, ZoneIndex::DRAW).is_empty() {
                self.reshuffle(unit, context)?;
            }
            let Some(&card) = self.state.pile(side, ZoneIndex::DRAW).first() else { break };
            if self.state.pile(side, ZoneIndex::HAND).len() >= limits::CARDS {
                break;
            }
            if !self.is_replaced(event(card))? {
                self.state.place(card, side, ZoneIndex::HAND, usize::MAX);
                self.report(|_| Event::Drew { unit, card });
                drawn.push(card);
            }
        }
        self.run.read(drawn.len() * 16)?;
        drawn.iter().try_for_each(|&card| self.fire(event(card)))?;
        Ok(drawn)
    }

    pub(super) fn reshuffle(&mut self, unit: ObjectId, context: &Context) -> Flow {
        let side = self.state.side_of(unit);
        if self.state.pile(side, ZoneIndex::DISCARD).is_empty()
            || !self.game.content.combat.reshuffles
        {
            return Ok(());
        }
        self.state.pour(side, ZoneIndex::DISCARD, ZoneIndex::DRAW);
        self.shuffle(unit, ZoneIndex::DRAW, context)
    }

    pub(super) fn shuffle(&mut self, unit: ObjectId, zone: ZoneIndex, context: &Context) -> Flow {
        let side = self.state.side_of(unit);
        self.run.read(self.state.pile(side, zone).len())?;
        self.mix(side, zone);
        self.report(|game| Event::Shuffled { side, zone: game.zone(zone) });
        self.fire(Occurrence { actor: Some(unit), ..context.causes(Kind::Shuffle, unit, 0) })
    }

    fn mix(&mut self, side: Side, zone: ZoneIndex) {
        let (pile, objects) = self.state.pile_mut(side, zone);
        pile.iter().for_each(|card| objects[card.index()].is_revealed = false);
        self.run.luck.shuffle_pile(pile);
    }

    /// Ends a hero's turn with the cards that it may keep.
    pub(super) fn put_hand_away(&mut self, hero: ObjectId) -> Flow {
        let (side, combat) = (self.state.side_of(hero), &self.game.content.combat);
        let mut context = Context::of_combat(hero);
        for card in Objects::from_slice(self.state.pile(side, ZoneIndex::HAND)) {
            if !self.state.is_in(card, ZoneIndex::HAND) {
                continue;
            }
            if self.use_flag(card, Flag::Ethereal)? {
                self.move_object(card, ZoneIndex::EXHAUST.into(), &context)?;
            } else if self.use_flag(card, Flag::Retained)? {
                self.fire(context.causes(Kind::Retain, card, 0))?;
            } else if !combat.keep_hand {
                self.put(card, side, ZoneIndex::DISCARD.into())?;
            }
        }
        let hand = self.state.pile(side, ZoneIndex::HAND);
        if hand.len() > combat.hand_limit {
            let (hand, over) = (Objects::from_slice(hand), hand.len() - combat.hand_limit);
            context.destination = Some(ZoneIndex::DISCARD);
            for card in
                self.query().choose_objects(hand, over, false, Decider::You, &mut context)?
            {
                self.put(card, side, ZoneIndex::DISCARD.into())?;
            }
        }
        Ok(())
    }
}
