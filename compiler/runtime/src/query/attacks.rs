//! Which units can attack, and what cards can be aimed at in a game with attacks.

use cardc_program::{Flag, Period, Stat};

use super::rules::Search;
use super::{Query, peek};
use crate::context::{Objects, Occurrence};
use crate::error::Illegal;
use crate::hooks::{Hook, Kind};
use crate::ids::ObjectId;
use crate::run::Flow;
use crate::state::{Counter, State, address};

/// Whether a unit can attack a foe now, read from outside any action.
pub fn check_attack(state: &State<'_>, unit: ObjectId, target: ObjectId) -> Result<(), Illegal> {
    let bar = peek(state, |query| query.attack_bar(unit, target));
    bar.unwrap_or(Some(Illegal::Forbidden)).map_or(Ok(()), Err)
}

impl Query<'_, '_, '_> {
    fn attack_bar(&mut self, unit: ObjectId, target: ObjectId) -> Flow<Option<Illegal>> {
        let state = self.state;
        let has = |counter| state.tallies.get(counter);
        let event = Occurrence::attack(unit, target);
        Ok(Some(if !state.is_alive(unit) || state.side_of(unit) != state.progress.side {
            Illegal::NotOwnUnit
        } else if self.attack_of(unit)? <= 0 {
            Illegal::NoAttack
        } else if has(self.arrival_counter(unit)) > 0 && !self.has_flag(unit, Flag::Hasty, None)? {
            Illegal::JustArrived
        } else if has(self.attacks_counter(unit)) >= self.stat(unit, &Stat::Repeats)? {
            Illegal::HasAttacked
        } else if !self.open_foes(unit)?.contains(&target) {
            Illegal::BadTarget
        } else if state.progress.hooks.has(Hook::replace(Kind::Attack))
            && self
                .next_rule(&mut Search::for_event(state, Hook::replace(Kind::Attack), event))?
                .is_some()
        {
            Illegal::Forbidden
        } else {
            return Ok(None);
        }))
    }

    /// The damage of a unit's attack.
    pub fn attack_of(&mut self, unit: ObjectId) -> Flow<i32> {
        self.game.attack.as_ref().map_or(Ok(0), |stat| self.stat(unit, stat))
    }

    /// The foes that any card of a hero can be aimed at.
    #[inline]
    pub fn targets(&mut self, hero: ObjectId) -> Flow<Objects> {
        if !self.game.content.combat.has_attacks {
            return self.open_foes(hero);
        }
        let mut units = self.open_units(hero, hero)?;
        units.retain(|unit| self.state.side_of(*unit) != self.state.side_of(hero));
        Ok(units)
    }

    /// The units that a card can be aimed at in a game with attacks, foes first.
    pub fn open_units(&mut self, hero: ObjectId, card: ObjectId) -> Flow<Objects> {
        let (state, mut open) = (self.state, Objects::new());
        let own = state.side_of(hero);
        for unit in state.living(own.other()).chain(state.living(own)) {
            let is_hidden = state.side_of(unit) != own
                && self.has_flag(unit, Flag::Untargetable, Some(hero))?;
            if !is_hidden && !self.is_warded_from(unit, card)? {
                open.push(unit);
            }
        }
        Ok(open)
    }

    #[inline]
    pub fn is_warded_from(&mut self, unit: ObjectId, card: ObjectId) -> Flow<bool> {
        let played_to = self.game.prepared(self.state.entry_of(card)).played_to;
        Ok(self.has_flag(unit, Flag::Warded, None)?
            && !played_to.is_some_and(|zone| self.game.is_active(zone)))
    }

    /// Above 0 in the turn in which a unit came to its side of the board.
    pub fn arrival_counter(&self, unit: ObjectId) -> Counter {
        let site = address(&self.game.content.combat.has_attacks);
        Counter { holder: unit, serial: 0, site, period: Period::Turn }
    }

    pub fn attacks_counter(&self, unit: ObjectId) -> Counter {
        Counter { site: address(&self.game.attack), ..self.arrival_counter(unit) }
    }
}
