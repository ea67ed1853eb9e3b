//! The hand and the piles. Only a hero has them.

use super::effects::Context;
use super::rules::Event;
use super::{Fight, UnitId};
use crate::program::{Hook, MOST_CARDS, Pile, PlayId, Side};

#[derive(Debug, Default)]
pub struct Piles {
    /// The top is the end.
    draw: Vec<PlayId>,
    discard: Vec<PlayId>,
}

impl Fight<'_> {
    fn side_with_cards(&self, id: UnitId) -> Option<Side> {
        let unit = &self.board.units[id];
        unit.is_hero.then_some(unit.side)
    }

    /// Shuffles a hero's deck, with its innate cards on top, and draws its opening hand.
    pub(super) fn deal(&mut self, id: UnitId) {
        let (program, Some(side)) = (self.program, self.side_with_cards(id)) else { return };
        let (Some(piles), Some(deck)) = (&mut self.piles, &program.decks[side.index()]) else {
            return;
        };
        let Piles { draw, discard } = &mut piles[side.index()];
        discard.clear();
        draw.clone_from(&deck.cards);
        self.luck.shuffle(draw);
        draw.sort_by_key(|&card| program.plays[card].traits.is_innate);
        let innate = draw.iter().filter(|&&card| program.plays[card].traits.is_innate).count();
        let settings = &program.settings;
        self.draw(id, settings.opening_hand.max((innate as i32).saturating_sub(settings.draw)));
    }

    /// Returns how many there were to draw.
    pub(super) fn draw(&mut self, id: UnitId, most: i32) -> i32 {
        let Some(side) = self.side_with_cards(id) else { return 0 };
        let mut names = Vec::new();
        let mut drawn = 0;
        while drawn < most && self.board.hands[side.index()].len() < MOST_CARDS {
            let Some(card) = self.top_card(id, side, drawn) else { break };
            self.take_in_hand(side, card);
            drawn += 1;
            if self.log.is_some() {
                names.push(self.play_name(card));
            }
        }
        if drawn > 0 {
            say!(self, "{} draws {}", self.name(id), names.join(", "));
        }
        (0..drawn).for_each(|_| self.fire(Hook::Draw, id, Event::default()));
        drawn
    }

    fn top_card(&mut self, id: UnitId, side: Side, drawn: i32) -> Option<PlayId> {
        let Some(piles) = &mut self.piles else {
            let size = self.program.decks[side.index()].as_ref()?.cards.len();
            return ((drawn as usize) < size).then(|| self.typical_card(side));
        };
        let Piles { draw, discard } = &mut piles[side.index()];
        if draw.is_empty() {
            std::mem::swap(draw, discard);
            self.luck.shuffle(draw);
            self.board.units[id].discards = 0;
        }
        draw.pop()
    }

    /// The card that a player imagines drawing next.
    pub fn typical_card(&mut self, side: Side) -> PlayId {
        let cards = self.program.decks[side.index()].as_ref().map_or(&[][..], |deck| &deck.cards);
        let drawn = &mut self.board.imagined[side.index()];
        *drawn = (*drawn + 1) % cards.len().max(1) as u32;
        cards.get(*drawn as usize).copied().unwrap_or_default()
    }

    pub fn take_in_hand(&mut self, side: Side, card: PlayId) {
        let hand = &mut self.board.hands[side.index()];
        hand.insert(hand.partition_point(|&held| held < card), card);
    }

    pub(super) fn take_from_hand(&mut self, side: Side, card: PlayId) {
        let hand = &mut self.board.hands[side.index()];
        if let Some(at) = hand.iter().position(|&held| held == card) {
            hand.remove(at);
        }
    }

    pub(super) fn put_on_discards(&mut self, id: UnitId, card: PlayId) {
        let unit = &mut self.board.units[id];
        unit.discards = unit.discards.saturating_add(1);
        if let Some(piles) = &mut self.piles {
            piles[unit.side.index()].discard.push(card);
        }
    }

    pub(super) fn exhaust(&mut self, id: UnitId, card: PlayId) {
        say!(self, "{} leaves the fight", self.play_name(card));
        self.fire(Hook::Exhaust, id, Event::default());
    }

    /// Takes the card that its holder would miss least out of the hand.
    fn give_up_card(&mut self, side: Side) -> Option<PlayId> {
        let worth = |card: PlayId| self.program.plays[card].worth[side.index()];
        let hand = self.board.hands[side.index()].iter().copied();
        let card = hand.min_by(|&a, &b| worth(a).total_cmp(&worth(b)))?;
        self.take_from_hand(side, card);
        Some(card)
    }

    /// Discards or exhausts cards by an effect. Returns how many.
    pub(super) fn shed(&mut self, id: UnitId, most: i32, exhausts: bool) -> i32 {
        let Some(side) = self.side_with_cards(id) else {
            say!(self, "{} holds no cards", self.name(id));
            return 0;
        };
        let count = most.clamp(0, self.board.hand(id).len() as i32);
        for _ in 0..count {
            let Some(card) = self.give_up_card(side) else { break };
            if exhausts {
                self.exhaust(id, card);
            } else {
                self.put_on_discards(id, card);
                say!(self, "{} discards {}", self.name(id), self.play_name(card));
                self.fire(Hook::Discard, id, Event::default());
            }
        }
        count
    }

    /// Takes the best cards back from the discard pile. Returns how many.
    pub(super) fn recall(&mut self, id: UnitId, most: i32) -> i32 {
        let (program, Some(side)) = (self.program, self.side_with_cards(id)) else { return 0 };
        let room = MOST_CARDS.saturating_sub(self.board.hand(id).len()) as u32;
        let count = most.clamp(0, self.board.units[id].discards.min(room) as i32);
        for _ in 0..count {
            let worth = |card: PlayId| program.plays[card].worth[side.index()];
            let best = self.piles.as_mut().and_then(|piles| {
                let pile = &mut piles[side.index()].discard;
                let at =
                    (0..pile.len()).max_by(|&a, &b| worth(pile[a]).total_cmp(&worth(pile[b])))?;
                Some(pile.remove(at))
            });
            let card = best.unwrap_or_else(|| self.typical_card(side));
            self.board.units[id].discards -= 1;
            self.take_in_hand(side, card);
            say!(self, "{} takes back {}", self.name(id), self.play_name(card));
        }
        count
    }

    /// A unit with no cards of its own gives them to the hero that it fights.
    pub(super) fn create(&mut self, card: PlayId, pile: Pile, count: i32, context: &Context) {
        let mut heroes = [context.owner].into_iter().chain(self.board.foes(context.owner).iter());
        let Some((id, side)) = heroes.find_map(|id| Some((id, self.side_with_cards(id)?))) else {
            return;
        };
        for _ in 0..count {
            let is_too_many =
                self.board.hand(id).len() >= MOST_CARDS || count as usize > MOST_CARDS;
            if !(self.step(context.source) && self.stop_if(is_too_many, context.source)) {
                return;
            }
            match (pile, &mut self.piles) {
                (Pile::Hand, _) => self.take_in_hand(side, card),
                (Pile::Discard, _) => self.put_on_discards(id, card),
                (Pile::Draw, Some(piles)) => {
                    let draw = &mut piles[side.index()].draw;
                    draw.insert(self.luck.below(draw.len() + 1), card);
                }
                (Pile::Draw, None) => {}
            }
        }
        let pile = match pile {
            Pile::Hand => "hand",
            Pile::Draw => "draw pile",
            Pile::Discard => "discard pile",
        };
        say!(self, "{} gets {count} {} in the {pile}", self.name(id), self.play_name(card));
    }

    /// Ends a hero's turn with the cards that it may keep.
    pub(super) fn put_hand_away(&mut self, id: UnitId) {
        let (program, side) = (self.program, self.board.units[id].side);
        let mut exhausted = 0;
        for at in (0..self.board.hand(id).len()).rev() {
            let card = self.board.hand(id)[at];
            let traits = program.plays[card].traits;
            if traits.is_ethereal {
                say!(self, "{} leaves the fight", self.play_name(card));
                exhausted += 1;
            } else if traits.is_retained || program.settings.keep_hand {
                continue;
            } else {
                self.put_on_discards(id, card);
            }
            self.board.hands[side.index()].remove(at);
        }
        (0..exhausted).for_each(|_| self.fire(Hook::Exhaust, id, Event::default()));
        while self.board.hand(id).len() > program.settings.hand_limit {
            let Some(card) = self.give_up_card(side) else { break };
            self.put_on_discards(id, card);
            say!(
                self,
                "{} is over the hand limit, and discards {}",
                self.name(id),
                self.play_name(card)
            );
        }
    }
}
