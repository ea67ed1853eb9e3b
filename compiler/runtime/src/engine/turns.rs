//! The course of a fight: its start, the turns and who acts in them, and its end.

use cardc_program::{Flag, Stat};
use smallvec::SmallVec;

use super::Engine;
use crate::content::First;
use crate::context::{Context, Occurrence};
use crate::course::Time;
use crate::error::Illegal;
use crate::event::{Event, Outcome};
use crate::hooks::Kind;
use crate::ids::{ObjectId, Side};
use crate::layout::{ZoneIndex, column};
use crate::limits;
use crate::lineup::{Moment, Opening};
use crate::number::add;
use crate::query::check_attack;
use crate::run::Flow;

/// What a client can make happen.
impl Engine<'_, '_, '_> {
    pub fn start(&mut self, opening: &Opening) -> Flow {
        let units = (0..opening.units.len() as u16).map(ObjectId);
        for (unit, exact) in units.clone().zip(&opening.units) {
            self.outfit(unit, exact)?;
        }
        self.follow_max_hp()?;
        match opening.moment {
            Moment::Beginning { is_shuffled } => {
                for hero in self.state.progress.heroes.into_iter().flatten() {
                    self.deal(hero, is_shuffled)?;
                }
                units.clone().try_for_each(|unit| self.arrive(unit))?;
                self.pass_time(Time::FightStart, Side::Player)?;
                units.clone().try_for_each(|unit| self.make_up_mind(unit))?;
                self.state.progress.side = self.first_side()?.other();
            }
            Moment::Ready => self.take_up_first_turn(opening)?,
            Moment::Scene(at) => self.play_scene(&self.game.content.scenes[at])?,
        }
        self.advance()
    }

    pub fn play_card(
        &mut self,
        card: ObjectId,
        target: Option<ObjectId>,
    ) -> Flow<Result<(), Illegal>> {
        let Some(hero) = self.state.progress.acting else { return Ok(Err(Illegal::Over)) };
        let played = self.pay_and_play(hero, card, target)?;
        if played.is_ok() {
            self.advance()?;
        }
        Ok(played)
    }

    pub fn order_attack(&mut self, unit: ObjectId, target: ObjectId) -> Flow<Result<(), Illegal>> {
        let verdict = check_attack(self.state, unit, target);
        if verdict.is_ok() {
            self.attack(unit, target)?;
            self.advance()?;
        }
        Ok(verdict)
    }

    pub fn pass(&mut self) -> Flow {
        self.state.progress.is_turn_over = true;
        self.advance()
    }
}

impl Engine<'_, '_, '_> {
    /// Puts the fight in the player's first turn, with no start trigger fired.
    fn take_up_first_turn(&mut self, opening: &Opening) -> Flow {
        (self.state.progress.tick, self.state.progress.side) = (1, Side::Player);
        self.line_up();
        if let Some(hero) = self.state.hero(Side::Player) {
            self.state.objects[hero.index()].is_waiting = false;
            self.state.progress.acting = Some(hero);
            self.give_income(hero);
            self.set_exactly(hero, &opening.units[hero.index()]);
        }
        for unit in (0..opening.units.len() as u16).map(ObjectId) {
            self.assume_phase(unit);
            self.make_up_mind(unit)?;
        }
        Ok(())
    }

    fn first_side(&mut self) -> Flow<Side> {
        let mut fastest = [None; 2];
        for at in 0..self.state.board().len() {
            let unit = self.state.board()[at];
            let (side, speed) =
                (self.state.side_of(unit).index(), self.query().stat(unit, &Stat::Speed)?);
            fastest[side] = fastest[side].max(Some(speed));
        }
        Ok(match self.game.content.combat.first {
            First::Faster if fastest[1] > fastest[0] => Side::Enemy,
            First::Faster | First::Player => Side::Player,
            First::Enemy => Side::Enemy,
        })
    }

    #[inline]
    pub(super) fn can_act(&self, unit: ObjectId) -> bool {
        self.state.progress.outcome.is_none() && self.state.is_alive(unit)
    }

    /// Plays on until a hero has something to decide, or the fight is over.
    fn advance(&mut self) -> Flow {
        while self.state.progress.outcome.is_none() {
            if let Some(unit) = self.state.progress.acting {
                if self.state.is_hero(unit) && !self.state.progress.is_turn_over {
                    self.sweep(false);
                    return self.follow_max_hp();
                }
                self.end_turn(unit)?;
                continue;
            }
            let board = self.state.pile(self.state.progress.side, ZoneIndex::BOARD).iter();
            match board.copied().find(|unit| self.state.objects[unit.index()].is_waiting) {
                Some(unit) => self.begin_turn(unit)?,
                None => self.begin_side()?,
            }
        }
        self.conclude()
    }

    fn line_up(&mut self) {
        let (board, objects) = self.state.pile_mut(self.state.progress.side, ZoneIndex::BOARD);
        board.iter().for_each(|unit| objects[unit.index()].is_waiting = true);
    }

    fn begin_side(&mut self) -> Flow {
        if self.state.progress.tick > 0 && self.state.progress.tick.is_multiple_of(2) {
            self.end_round()?;
            if self.state.progress.outcome.is_some() {
                return Ok(());
            }
        }
        let progress = &mut self.state.progress;
        if progress.tick >= 2 * self.game.content.combat.turn_limit {
            self.decide(Outcome::Unfinished);
            return Ok(());
        }
        (progress.tick, progress.side) = (progress.tick + 1, progress.side.other());
        let (side, turn) = (progress.side, progress.tick.div_ceil(2));
        self.run.most_steps += limits::STEPS_A_TURN;
        self.line_up();
        self.sweep(true);
        self.report(|_| Event::SideStarted { side, turn });
        self.take_back_loans()?;
        self.follow_max_hp()?;
        if !self.state.progress.tick.is_multiple_of(2) {
            self.pass_time(Time::RoundStart, side)?;
        }
        if self.state.progress.outcome.is_some() {
            return Ok(());
        }
        let leader = self.state.hero(side).or(self.state.living(side).next());
        leader.map_or(Ok(()), |leader| self.fire(Occurrence::new(Kind::SideStart, leader)))
    }

    /// An enemy takes its whole turn here, but for the end.
    fn begin_turn(&mut self, unit: ObjectId) -> Flow {
        self.state.objects[unit.index()].is_waiting = false;
        (self.state.progress.acting, self.state.progress.is_turn_over) = (Some(unit), false);
        self.report(|_| Event::TurnStarted { unit });
        let is_hero = self.state.is_hero(unit);
        // The resources are there first, so that a trigger can take some away.
        if is_hero {
            self.give_income(unit);
        }
        self.spared = Some(0.0);
        self.fire(Occurrence::new(Kind::TurnStart, unit))?;
        self.spared = None;
        if is_hero {
            self.pass_time(Time::TurnStart, self.state.side_of(unit))?;
        }
        if !self.can_act(unit) {
            return Ok(());
        }
        if self.use_flag(unit, Flag::SkipsTurn)? {
            self.report(|_| Event::TurnSkipped { unit });
            self.state.progress.is_turn_over = true;
            return Ok(());
        }
        if !is_hero {
            return self.make_moves(unit);
        }
        if !self.game.content.combat.has_market {
            let count = self.use_stat(unit, &Stat::TurnDraw)?;
            self.draw(unit, count, &Context::of_combat(unit))?;
        }
        self.fire(Occurrence::new(Kind::TurnReady, unit))
    }

    fn give_income(&mut self, hero: ObjectId) {
        let purses = &mut self.state.row_mut(hero)[self.game.columns.resources()];
        for (purse, resource) in purses.iter_mut().zip(&self.game.content.resources) {
            *purse = add(*purse, resource.per_turn).min(resource.max.unwrap_or(i32::MAX));
            *purse = (*purse).max(if resource.is_signed { i32::MIN } else { 0 });
        }
    }

    fn end_turn(&mut self, unit: ObjectId) -> Flow {
        // A status that the end of the turn itself gives has not lasted a turn yet.
        let columns = self.game.decaying.iter().map(|status| column::STATUSES + status);
        let had: SmallVec<[_; 8]> = columns.filter(|&it| self.state.number(unit, it) > 0).collect();
        if self.can_act(unit) {
            self.report(|_| Event::TurnEnded { unit });
            self.fire(Occurrence::new(Kind::TurnEnd, unit))?;
        }
        for column in had {
            let stacks = self.state.number(unit, column);
            if stacks > 0 && self.can_act(unit) {
                self.lower(unit, column, stacks - 1, &Context::of_combat(unit))?;
            }
        }
        if self.state.is_hero(unit) {
            self.pass_time(Time::TurnEnd, self.state.side_of(unit))?;
        }
        if self.state.is_hero(unit) && self.can_act(unit) {
            // A hand that holds a secret pick is put away as the round ends.
            if self.game.content.combat.course.picks.is_none() {
                self.put_hand_away(unit)?;
            }
            if self.game.content.combat.has_market {
                self.clean_up(unit)?;
            }
            let purses = &mut self.state.row_mut(unit)[self.game.columns.resources()];
            let resources = purses.iter_mut().zip(&self.game.content.resources);
            resources.filter(|(_, resource)| !resource.keep).for_each(|(purse, _)| *purse = 0);
        }
        self.state.progress.acting = None;
        self.plan_next_turn(unit)
    }

    fn conclude(&mut self) -> Flow {
        let Some(outcome) = self.state.progress.outcome else { return Ok(()) };
        self.decide(outcome);
        if outcome == Outcome::Won {
            self.fire(Occurrence::new(Kind::FightEnd, ObjectId::PLAYER))?;
        }
        self.state.progress.acting = None;
        self.report(|_| Event::Ended { outcome });
        Ok(())
    }
}
