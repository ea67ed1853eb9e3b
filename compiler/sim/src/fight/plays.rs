//! Playing a card, using an ability or an item, and an enemy's moves.

use super::board::Counter;
use super::effects::Context;
use super::rules::Event;
use super::{Fight, UnitId};
use crate::program::{Cost, Form, Hook, Move, Play, PlayId, Site};

/// Where the items that a hero has used in a turn are counted. The loader's sites start at 1.
const ITEMS: Site = 0;

/// A play, with all that its player decides about it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Choice {
    pub play: PlayId,
    pub foe: Option<UnitId>,
    pub ally: Option<UnitId>,
    /// A bit for each `choose`.
    pub arms: Option<u8>,
}

impl<'p> Fight<'p> {
    /// What a play costs now, if the unit can make it.
    pub fn price(&mut self, id: UnitId, play: &Play) -> Option<i32> {
        let unit = &self.board.units[id];
        let purse = if play.form == Form::Ability { unit.mana } else { unit.energy.max(0) };
        let is_barred = play.traits.is_unplayable
            || play.limit.is_some_and(|(site, times)| self.board.count(counter(id, site)) >= times)
            || (play.form == Form::Item
                && self.board.count(counter(id, ITEMS)) >= self.program.settings.items_per_turn);
        let stated = match play.cost {
            _ if is_barred => return None,
            Cost::All => return Some(purse),
            Cost::Fixed(cost) => cost,
            Cost::Free => 0,
        };
        let event = Event { subject: play.category, ..Event::default() };
        let price = if play.form == Form::Card {
            self.modified(stated, Hook::Cost, id, event)
        } else {
            stated
        };
        (price <= purse).then_some(price)
    }

    /// Makes a play, and says whether the unit could. A card must be in its hand.
    pub fn play(&mut self, id: UnitId, choice: Choice) -> bool {
        let play = &self.program.plays[choice.play];
        let Some(paid) = self.price(id, play) else { return false };
        let serial = Some(self.board.serial);
        self.pay(id, choice, play, paid);
        let mut context = Context {
            foe: choice.foe,
            ally: choice.ally,
            paid,
            arms: choice.arms,
            is_attack: matches!(play.form, Form::Card | Form::Move),
            ..Context::new(id, play.source)
        };
        self.is_playing = true;
        self.step(play.source);
        self.run(&play.effects, &mut context);
        self.board.sweep();
        if play.form == Form::Card {
            let unit = &mut self.board.units[id];
            unit.cards_played = unit.cards_played.saturating_add(1);
            if play.traits.exhausts || context.exhausts {
                self.exhaust(id, choice.play);
            } else if !play.traits.is_played_once {
                self.put_on_discards(id, choice.play);
            }
            if !self.is_over() {
                let other = context.foe.filter(|&foe| self.board.units[foe].hp > 0);
                self.fire(
                    Hook::Play,
                    id,
                    Event { other, subject: play.category, amount: paid, serial },
                );
            }
        }
        self.is_playing = false;
        true
    }

    fn pay(&mut self, id: UnitId, choice: Choice, play: &Play, paid: i32) {
        let unit = &mut self.board.units[id];
        let side = unit.side;
        unit.focus = choice.foe.map(|foe| foe as u8).or(unit.focus);
        match play.form {
            Form::Card => {
                unit.energy -= paid;
                self.take_from_hand(side, choice.play);
                self.use_up(Hook::Cost, id, play.category);
            }
            Form::Ability => unit.mana -= paid,
            Form::Item => self.count_use(counter(id, ITEMS)),
            Form::Move => {}
        }
        if let Some((site, _)) = play.limit {
            self.count_use(counter(id, site));
        }
        if let Some(tally) = &mut self.tally {
            tally.play(side, play.source);
        }
        self.announce(id, choice, paid);
    }

    fn count_use(&mut self, counter: Counter) {
        self.board.set_count(counter, self.board.count(counter) + 1);
    }

    pub(super) fn make_moves(&mut self, id: UnitId) {
        for _ in 0..self.modified(1, Hook::ExtraMoves, id, Event::default()) {
            if !self.can_act(id) {
                return;
            }
            self.reconsider(id);
            let unit = &mut self.board.units[id];
            let (options, chosen) = std::mem::take(&mut unit.intent);
            if options == 0 {
                return;
            }
            let chosen = &self.program.sheets[unit.sheet].moves[usize::from(chosen)];
            // "That ally" is the one that the move's condition is about.
            let mut context = Context::new(id, self.program.plays[chosen.play].source);
            for condition in &chosen.when {
                self.holds(condition, &mut context);
            }
            self.play(id, Choice { play: chosen.play, ally: context.ally, ..Choice::default() });
        }
    }

    /// An enemy picks its next move ahead of its turn, and the player can see which.
    pub(super) fn make_up_mind(&mut self, id: UnitId) {
        if self.can_act(id) && !self.board.units[id].is_hero {
            self.reconsider(id);
        }
    }

    /// Picks again if the moves to pick from are not those that it picked from.
    fn reconsider(&mut self, id: UnitId) {
        let moves = &self.program.sheets[self.board.units[id].sheet].moves;
        let (mut options, mut best) = (0_u64, i64::MIN);
        for (at, option) in moves.iter().enumerate() {
            if option.priority >= best && self.can_use(id, option) {
                options = if option.priority > best { 1 << at } else { options | 1 << at };
                best = option.priority;
            }
        }
        if options == self.board.units[id].intent.0 {
            return;
        }
        let open = || moves.iter().enumerate().filter(|(at, _)| options & 1 << at != 0);
        let mut lot = self.luck.fraction() * open().map(|(_, it)| it.weight).sum::<f64>();
        let drawn = open().find(|(_, it)| {
            lot -= it.weight;
            lot < 0.0
        });
        let chosen = drawn.or(open().next_back()).map_or(0, |(at, _)| at as u8);
        self.board.units[id].intent = (options, chosen);
    }

    fn can_use(&mut self, id: UnitId, option: &'p Move) -> bool {
        let play = &self.program.plays[option.play];
        let phase = self.board.units[id].phase.map(usize::from);
        let mut context = Context::new(id, play.source);
        option.weight > 0.0
            && option
                .phases
                .as_ref()
                .is_none_or(|phases| phase.is_some_and(|it| phases.contains(&it)))
            && self.price(id, play).is_some()
            && option.when.iter().all(|condition| self.holds(condition, &mut context))
    }
}

fn counter(unit: UnitId, site: Site) -> Counter {
    Counter { unit: unit as u8, site, serial: 0, is_per_turn: site == ITEMS }
}
