//! Makes an arena for a starting deck, and tunes its opponents until the fights are close.

use cardc_load::Foes;
use cardc_program::{Effect, EntryId, Flag};
use cardc_runtime::{
    Board, Content, Detail, Error, Form, Game, Lineup, ObjectId, Setup, UnitSetup, whole,
};
use rayon::prelude::*;

use super::arena::{Arena, Bout, Extra, STAGES, foes_hp, play_greedily};
use super::roster::Roster;
use super::sparring::{self, DUMMY, Level, Opponent, PARTNERS};
use super::stats::{mean, median};
use crate::player::{CardValues, Style, card_values};
use crate::random::fight_seed;

/// The mean score to tune for, at which the deck wins about two fights in three.
const CLOSE: f64 = 10.0;
/// A matchup's enemies are left out if no amount of HP brings their score this near.
const NEAR: f64 = 25.0;
/// Tuning halves the range of an opponent's strength this often, from this factor either way.
const HALVINGS: usize = 5;
const RANGE: f64 = 4.0;
/// Before that, a partner's HP and strength are corrected together this often.
const PACINGS: usize = 5;
/// About what the score falls by when a partner hits twice as hard.
const SCORE_PER_DOUBLING: f64 = 70.0;
/// The numbers of the fights that tune, which no measurement uses.
const FIRST_NUMBER: u32 = 1 << 31;
/// A hero with no HP gets what its deck deals in this many turns.
const HERO_TURNS: u32 = 5;
const DUMMY_HP: i32 = 1_000_000;
/// A fight this long is a stalemate.
const TURN_LIMIT: u32 = 30;
/// The types and rarities of the cards that players are not offered.
const NOT_OFFERED: [&str; 6] = ["basic", "starter", "curse", "status", "special", "token"];

pub enum Fault {
    Harmless,
    Runtime(Error),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Runtime(error)
    }
}

/// What a game was made from.
pub fn content_of(game: &Game) -> Content {
    let mut content = game.content().clone();
    content.entries.truncate(game.blank().index());
    content
}

/// Whether a card is one that a player would want to play.
pub fn is_playable(card: &cardc_runtime::Entry) -> bool {
    let is_penalty = card.tags.iter().any(|tag| matches!(tag.as_str(), "curse" | "status"));
    card.form == Form::Card
        && !is_penalty
        && !card.program.0.contains(&Effect::flag(Flag::Unplayable))
}

/// `offered` are the cards that the deck may take, and `fights` is how many each step of tuning plays.
pub fn arena(
    roster: &Roster<'_>,
    offered: &[EntryId],
    seed: u64,
    fights: u32,
) -> Result<Arena, Fault> {
    let mut content = content_of(&roster.loaded.game);
    content.combat.turn_limit = content.combat.turn_limit.min(TURN_LIMIT);
    sparring::add_to(&mut content);
    let dummy =
        UnitSetup { entry: Some(DUMMY.into()), base_hp: Some(DUMMY_HP), ..UnitSetup::default() };
    let dummy = Foes { units: vec![dummy], scaling: Default::default() };
    let (game, level) = (Game::new(content)?, Level { hp: 0.0, strength: 1.0 });
    let mut arena = Arena {
        values: vec![CardValues::new(&game, Style::PATIENT, |_, _| (0.0, 0.0))],
        game,
        hero: roster.hero.clone(),
        hero_hp: 1,
        pool: Vec::new(),
        opponents: vec![(Opponent::Own(String::new(), dummy), [level; STAGES.len()])],
        seed,
    };
    arena.give_hp()?;
    arena.pool = offered.par_iter().filter(|key| arena.can_draft(key)).cloned().collect();

    let mut opponents = Vec::new();
    for partner in &PARTNERS {
        let mut levels = [level; STAGES.len()];
        for (stage, level) in levels.iter_mut().enumerate() {
            level.hp = arena.damage(stage, partner.turns)?;
            level.strength = 1.8 * f64::from(arena.hero_hp) / f64::from(partner.turns);
        }
        opponents.push((Opponent::Partner(partner), levels));
    }
    let own =
        roster.foes.iter().map(|(matchup, foes)| Opponent::Own(matchup.id.clone(), foes.clone()));
    opponents.extend(own.map(|opponent| (opponent, [level; STAGES.len()])));
    arena.opponents = opponents;
    let values =
        (0..arena.opponents.len()).into_par_iter().map(|opponent| arena.appraise(opponent));
    arena.values = values.collect::<Vec<_>>().into_iter().collect::<Result<_, _>>()?;
    for opponent in (0..arena.opponents.len()).rev() {
        let misses: Vec<_> =
            (0..STAGES.len()).map(|stage| arena.tune(opponent, stage, fights)).collect();
        if opponent >= PARTNERS.len() && misses.iter().any(|miss| miss.abs() > NEAR) {
            arena.opponents.remove(opponent);
            arena.values.remove(opponent);
        }
    }
    Ok(arena)
}

fn bouts(opponent: usize, stage: usize, count: u32) -> Vec<Bout> {
    (0..count).map(|at| Bout { number: FIRST_NUMBER + at, stage, opponent }).collect()
}

impl Arena {
    fn give_hp(&mut self) -> Result<(), Fault> {
        let entry = self.hero.entry.as_ref().and_then(|key| self.game.find(key.as_str()));
        let own = entry.and_then(|entry| self.game.entry(entry).hp).filter(|(least, _)| *least > 0);
        if self.hero.base_hp.is_none() && own.is_none() {
            self.hero.base_hp = Some(DUMMY_HP);
            self.hero.base_hp = Some(whole(self.damage(0, HERO_TURNS)?).max(10));
        }
        let fight = Lineup::new(&self.game, &self.setup(bouts(0, 0, 1)[0], &[]))?
            .start(0, Detail::Silent)?;
        self.hero_hp = fight.board().max_hp(ObjectId::PLAYER).max(1);
        Ok(())
    }

    /// What the deck usually deals to a dummy in some turns.
    fn damage(&self, stage: usize, turns: u32) -> Result<f64, Fault> {
        let dealt = bouts(0, stage, 31).into_iter().map(|bout| self.dealt(bout, &[], turns));
        let (dealt, faults): (Vec<_>, Vec<_>) = dealt.partition(Result::is_ok);
        match (median(dealt.into_iter().flatten().collect()), faults.into_iter().next()) {
            (Some(damage), _) if damage > 0.0 => Ok(damage),
            (None, Some(Err(error))) => Err(error.into()),
            _ => Err(Fault::Harmless),
        }
    }

    fn dealt(&self, bout: Bout, extras: &[Extra], turns: u32) -> Result<f64, Error> {
        let lineup = Lineup::new(&self.game, &self.setup(bout, extras))?;
        let mut fight = lineup.start(fight_seed(self.seed, bout.number), Detail::Silent)?;
        let before = foes_hp(fight.board(), Board::max_hp);
        play_greedily(&mut fight, &self.values[0], turns)?;
        Ok(before - foes_hp(fight.board(), Board::hp))
    }

    /// A card whose effects never end would spoil the fights of every other.
    fn can_draft(&self, key: &EntryId) -> bool {
        let Some(card) = self.game.find(key.as_str()).map(|entry| self.game.entry(entry)) else {
            return false;
        };
        let ends = |bout| self.dealt(bout, &[Extra::Card(key.clone())], HERO_TURNS * 2).is_ok();
        is_playable(card)
            && !card.tags.iter().any(|tag| NOT_OFFERED.contains(&tag.as_str()))
            && self.hero.deck.iter().all(|held| held.entry != *key)
            && bouts(0, 0, 3).into_iter().all(ends)
    }

    /// The position in which the player learns what each card usually does against an opponent.
    pub fn lesson(&self, opponent: usize) -> Setup {
        self.setup(bouts(opponent, 0, 1)[0], &[])
    }

    fn appraise(&self, opponent: usize) -> Result<CardValues, Error> {
        let setup = self.lesson(opponent);
        let fight = Lineup::new(&self.game, &setup)?.start(0, Detail::Silent)?;
        let foe_weight =
            (f64::from(self.hero_hp) / foes_hp(fight.board(), Board::max_hp).max(1.0)) as f32;
        card_values(&self.game, &setup, Style { foe_weight, ..Style::PATIENT })
    }

    /// Brings a partner nearer to the HP with which a win takes so many turns, and to a close fight.
    fn pace(&mut self, bouts: &[Bout], turns: u32) {
        let played: Vec<_> = self.trial(&[]).play(bouts).into_iter().flatten().collect();
        let wins: Vec<_> =
            played.iter().filter(|it| it.is_won).map(|it| f64::from(it.turns)).collect();
        let longer = median(wins).map_or(1.0, |taken| (f64::from(turns) / taken).clamp(0.5, 2.0));
        let miss = mean(played.iter().map(|it| it.score)) - CLOSE;
        let level = &mut self.opponents[bouts[0].opponent].1[bouts[0].stage];
        level.hp *= longer;
        level.strength *= (miss / SCORE_PER_DOUBLING).exp2() / longer.sqrt();
    }

    /// Returns how far from close the last fights were.
    fn tune(&mut self, opponent: usize, stage: usize, fights: u32) -> f64 {
        let (bouts, mut step, mut miss) = (bouts(opponent, stage, fights), RANGE, 0.0);
        if let Opponent::Partner(partner) = self.opponents[opponent].0 {
            (0..PACINGS).for_each(|_| self.pace(&bouts, partner.turns));
            step = step.sqrt();
        }
        for _ in 0..HALVINGS {
            let played = self.trial(&[]).play(&bouts);
            miss = mean(played.iter().flatten().map(|it| it.score)) - CLOSE;
            step = step.sqrt();
            self.opponents[opponent].1[stage].strength *=
                if miss > 0.0 { step } else { 1.0 / step };
        }
        miss
    }
}
