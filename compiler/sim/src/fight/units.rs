//! Units: how they arrive, recover, change places and die.

use super::board::{Given, Unit};
use super::effects::Context;
use super::rules::Event;
use super::{Fight, UnitId};
use crate::program::{Hook, MOST, SET_SIZE, SheetId, Side, add};

impl Fight<'_> {
    /// Puts a new unit behind its allies, in a new slot or a dead unit's.
    pub(super) fn enter(&mut self, side: Side, sheet: SheetId, slot: UnitId) {
        let (about, board) = (&self.program.sheets[sheet], &mut self.board);
        let hp = self.luck.between(about.hp.0, about.hp.1);
        let rank = board.units.iter().map(|unit| unit.rank + 1).max().unwrap_or_default();
        let mana = if about.is_hero { self.program.settings.mana } else { 0 };
        let unit = Unit {
            sheet,
            side,
            is_hero: about.is_hero,
            hooks: about.hooks.and(self.program.hand_hooks),
            hp,
            max_hp: hp,
            speed: about.speed,
            mana,
            rank,
            ..Unit::default()
        };
        if slot == board.units.len() {
            board.units.push(unit);
            board.stacks.resize(board.units.len() * board.statuses, 0);
            return;
        }
        board.units[slot] = unit;
        board.waiting = board.waiting.without(slot);
        (0..board.statuses).for_each(|status| board.set_stacks(slot, status, 0));
        board.counters.retain(|(counter, _)| usize::from(counter.unit) != slot);
        board
            .given
            .iter_mut()
            .filter(|given| usize::from(given.holder) == slot)
            .for_each(|given| given.ends = 0);
    }

    pub(super) fn summon(&mut self, sheet: SheetId, count: i32, context: &Context) {
        let side = self.board.units[context.owner].side;
        for _ in 0..count {
            // What died in this turn may still be spoken of.
            let is_free = |unit: &Unit| {
                unit.side == side
                    && !unit.is_hero
                    && unit.fell.is_some_and(|at| at < self.board.tick)
            };
            let slot = self.board.units.iter().position(is_free).unwrap_or(self.board.units.len());
            if self.board.living(side).len() >= self.program.settings.side_limit || slot == SET_SIZE
            {
                say!(self, "there is no room for {}", self.sheet_name(sheet));
                break;
            }
            self.enter(side, sheet, slot);
            say!(self, "{} joins the fight: {}", self.name(slot), self.health(slot));
            self.give_starting_stacks(slot);
            self.fire(Hook::FightStart, slot, Event::default());
            self.make_up_mind(slot);
        }
    }

    pub(super) fn die(&mut self, id: UnitId, event: Event) {
        self.fire(Hook::Death, id, event);
        let unit = &mut self.board.units[id];
        if unit.hp > 0 || unit.fell.is_some() {
            return;
        }
        unit.fell = Some(self.board.tick);
        // What it imposed on others for as long as it lived ends now.
        let is_aura = |given: &&mut Given| {
            usize::from(given.giver) == id
                && given.giver != given.holder
                && given.ends == Given::NEVER
                && given.uses.is_none()
        };
        self.board.given.iter_mut().filter(is_aura).for_each(|given| given.ends = 0);
        self.board.judge();
        say!(self, "{} dies", self.name(id));
        for foe in self.board.foes(id).iter() {
            self.fire(Hook::Kill, foe, Event::default());
        }
    }

    pub(super) fn revive(&mut self, id: UnitId, hp: i32) {
        let unit = &mut self.board.units[id];
        (unit.hp, unit.fell) = (hp.clamp(1, unit.max_hp), None);
        self.board.judge();
        say!(self, "{} revives: {}", self.name(id), self.health(id));
    }

    /// Returns the HP regained.
    pub(super) fn heal(&mut self, id: UnitId, most: i32) -> i32 {
        let unit = &mut self.board.units[id];
        let healed = if unit.hp > 0 { most.clamp(0, unit.max_hp - unit.hp) } else { 0 };
        if healed > 0 {
            unit.hp += healed;
            say!(self, "{} heals {healed}: {}", self.name(id), self.health(id));
            self.fire(Hook::Heal, id, Event { amount: healed, ..Event::default() });
        }
        healed
    }

    pub(super) fn change_max_hp(&mut self, id: UnitId, by: i32) {
        let unit = &mut self.board.units[id];
        unit.max_hp = add(unit.max_hp, by).max(1);
        if unit.hp > 0 {
            unit.hp = add(unit.hp, by.max(0)).min(unit.max_hp);
        }
        say!(self, "{} has {by:+} max HP: {}", self.name(id), self.health(id));
    }

    /// What a hero gains or loses between its turns counts in the next.
    pub(super) fn change_energy(&mut self, id: UnitId, by: i32) {
        let (board, max) = (&mut self.board, self.program.settings.max_energy.unwrap_or(MOST));
        let has_begun =
            board.tick > 0 && board.units[id].side == board.side && !board.waiting.has(id);
        let unit = &mut board.units[id];
        unit.energy = add(unit.energy, by).min(max).max(if has_begun { 0 } else { -MOST });
        say!(self, "{} has {} energy ({by:+})", self.name(id), self.board.units[id].energy);
    }

    pub(super) fn change_mana(&mut self, id: UnitId, by: i32) {
        let unit = &mut self.board.units[id];
        unit.mana = add(unit.mana, by).min(self.program.settings.max_mana.unwrap_or(MOST)).max(0);
        say!(self, "{} has {} mana ({by:+})", self.name(id), self.board.units[id].mana);
    }

    pub(super) fn move_to_end(&mut self, id: UnitId, is_back: bool) {
        let ranks = self.board.allies(id).iter().map(|ally| self.board.units[ally].rank);
        let rank = if is_back {
            ranks.max().map(|last| last + 1)
        } else {
            ranks.min().map(|first| first - 1)
        };
        self.board.units[id].rank = rank.unwrap_or(self.board.units[id].rank);
        say!(self, "{} moves to the {}", self.name(id), if is_back { "back" } else { "front" });
    }

    pub(super) fn swap(&mut self, a: UnitId, b: UnitId) {
        let units = &mut self.board.units;
        (units[a].rank, units[b].rank) = (units[b].rank, units[a].rank);
        say!(self, "{} and {} change places", self.name(a), self.name(b));
    }
}
