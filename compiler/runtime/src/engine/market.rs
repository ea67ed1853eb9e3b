//! What differs in a game with a market: cards stay in play, and piles are refilled to be looked at.

use cardc_program::{Action, Effect, Node, Pick, Selector, Stat, Walk, Zone};

use super::Engine;
use crate::context::{Context, Objects};
use crate::ids::ObjectId;
use crate::layout::ZoneIndex;
use crate::run::Flow;

impl<'g> Engine<'_, '_, 'g> {
    /// Discards a hero's cards in play, but for those with work left in a later turn, and draws its
    /// next hand.
    pub(super) fn clean_up(&mut self, hero: ObjectId) -> Flow {
        let (side, next_turn) = (self.state.side_of(hero), self.state.progress.tick + 1);
        for card in Objects::from_slice(self.state.pile(side, ZoneIndex::PLAYING)) {
            let mut lasting = self.state.rules.iter().filter(|rule| rule.ends > next_turn);
            let stays = lasting.any(|rule| {
                rule.holder == hero && rule.grant.as_ref().is_some_and(|grant| grant.this == card)
            });
            if !stays {
                self.put(card, side, ZoneIndex::DISCARD.into())?;
            }
        }
        let count = self.use_stat(hero, &Stat::TurnDraw)?;
        self.draw(hero, count, &Context::of_combat(hero)).map(drop)
    }

    /// If an effect wants more cards from the end of a draw pile than it has, the shuffled discards
    /// go under it.
    pub(super) fn refill_for(&mut self, effect: &'g Effect, context: &mut Context) -> Flow {
        let mut wanted = Vec::new();
        let mut note = |node| {
            if let Node::Selector(Selector::Some { from, pick: Pick::First | Pick::Last, count }) =
                node
                && let Selector::In { zone: Zone::Draw, of } = &**from
            {
                wanted.push((&**of, &**count));
            }
        };
        match effect {
            Effect::Do(Action::Grant { .. }) => {}
            Effect::Do(action) => action.walk(&mut note),
            Effect::Bind { what, .. } | Effect::ForEach { of: what, .. } => what.walk(&mut note),
            Effect::If { test, .. } => test.walk(&mut note),
            _ => {}
        }
        for (of, count) in wanted {
            let count = self.query().amount(count, context)?;
            for unit in self.query().select(of, context)? {
                self.refill(unit, count.max(0) as usize, context)?;
            }
        }
        Ok(())
    }

    fn refill(&mut self, unit: ObjectId, count: usize, context: &Context) -> Flow {
        let Some(side) = self.state.object(unit).map(|unit| unit.side) else { return Ok(()) };
        let left = Objects::from_slice(self.state.pile(side, ZoneIndex::DRAW));
        if left.len() < count {
            self.reshuffle(unit, context)?;
            for (depth, card) in left.into_iter().enumerate() {
                if self.state.is_in(card, ZoneIndex::DRAW) {
                    self.state.place(card, side, ZoneIndex::DRAW, depth);
                }
            }
        }
        Ok(())
    }
}
