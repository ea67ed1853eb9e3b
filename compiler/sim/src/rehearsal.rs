//! A fight in which the caller makes the heroes' plays, to follow a worked example step by step.

use crate::fight::{Choice, Fight, Luck, UnitId};
use crate::program::Form;
use crate::{Matchup, Side};

/// Units are numbered as they entered: the player is 0, and a rival 1.
pub struct Rehearsal<'a> {
    fight: Fight<'a>,
    hero: Option<UnitId>,
}

impl<'a> Rehearsal<'a> {
    /// Plays as far as the first hero's first choice.
    pub fn new(matchup: &'a Matchup<'_>, seed: u64) -> Self {
        let mut fight = Fight::real(&matchup.program);
        fight.log = Some(Vec::new());
        fight.start(Luck::of_fight(seed, 1));
        let hero = fight.advance(2 * matchup.program.settings.turn_limit);
        Self { fight, hero }
    }

    /// Whose choice it is, or `None` once the fight is over.
    pub fn side(&self) -> Option<Side> {
        self.hero
            .filter(|&hero| self.fight.can_act(hero))
            .map(|hero| self.fight.board.units[hero].side)
    }

    /// Plays a card of the matchup, held or not, or uses an ability or item, by `kind.id`. Says
    /// whether the hero could.
    #[must_use]
    pub fn play(&mut self, key: &str, foe: Option<usize>) -> bool {
        let program = self.fight.program;
        let mut plays = program.plays.iter();
        let play = plays
            .position(|it| it.form != Form::Move && program.sources[it.source].place.entry == key);
        let (Some(play), Some(hero), Some(_)) = (play, self.hero, self.side()) else {
            return false;
        };
        self.fight.play(hero, Choice { play, foe, ally: None, arms: Some(0) })
    }

    /// Plays on to the next choice of a hero.
    pub fn end_turn(&mut self) {
        if let Some(hero) = self.hero {
            self.fight.end_turn(hero);
            self.hero = self.fight.advance(2 * self.fight.program.settings.turn_limit);
        }
    }

    /// Every unit's HP.
    pub fn hp(&self) -> Vec<i32> {
        self.fight.board.units.iter().map(|unit| unit.hp).collect()
    }

    pub fn stacks(&self, unit: usize, status: &str) -> i32 {
        let status = self.fight.program.statuses.iter().position(|it| it.id == status);
        status.map_or(0, |status| self.fight.board.stacks(unit, status))
    }

    pub fn energy(&self, unit: usize) -> i32 {
        self.fight.board.units[unit].energy
    }

    pub fn mana(&self, unit: usize) -> i32 {
        self.fight.board.units[unit].mana
    }

    pub fn hand_size(&self, unit: usize) -> usize {
        self.fight.board.hand(unit).len()
    }

    /// The lines of the log so far.
    pub fn events(&self) -> Vec<&str> {
        let turns = self.fight.log.iter().flatten();
        turns.flat_map(|turn| &turn.events).map(|event| event.trim_start()).collect()
    }
}
