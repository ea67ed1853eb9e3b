//! The fights of one starting deck. A fight's number decides its opponent, its drafted cards and its
//! luck, so every card that is tried meets the same ones.

use cardc_program::{EntryId, Zone};
use cardc_runtime::{
    Board, Detail, Error, Event, Fight, Form, Game, Lineup, ObjectId, Outcome, Setup, Side,
    UnitSetup,
};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::SeedableRng;
use rayon::prelude::*;

use super::roster::card;
use super::sparring::{Level, Opponent};
use crate::player::{CardValues, Player};
use crate::random::{RandomPlayer, below, fight_seed};

/// How many cards are drafted into the deck at each stage, in percent of its size.
pub const STAGES: [usize; 3] = [0, 40, 80];
/// How far the foes' HP varies between fights, in percent.
const SIZES: usize = 20;
/// How many fights one thread takes at a time.
const BATCH: usize = 12;

pub struct Arena {
    pub game: Game,
    pub hero: UnitSetup,
    pub hero_hp: i32,
    /// The cards that are drafted.
    pub pool: Vec<EntryId>,
    /// Each with its level at each stage.
    pub opponents: Vec<(Opponent, [Level; STAGES.len()])>,
    /// What the player makes of each card, by opponent.
    pub values: Vec<CardValues>,
    pub seed: u64,
}

#[derive(Debug, Clone, Copy)]
pub struct Bout {
    pub number: u32,
    pub stage: usize,
    pub opponent: usize,
}

/// Something that is added to every fight.
#[derive(Debug, Clone)]
pub enum Extra {
    Card(EntryId),
    Relic(EntryId),
    Trait(EntryId),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Search,
    Greedy,
    Random,
}

/// What is played, and by whom.
#[derive(Clone, Copy)]
pub struct Trial<'g> {
    pub arena: &'g Arena,
    pub game: &'g Game,
    pub values: &'g [CardValues],
    pub extras: &'g [Extra],
    pub method: Method,
}

#[derive(Debug, Clone, Copy)]
pub struct Played {
    /// After a win, the percentage of the hero's HP that is left. After a loss, minus the foes'.
    pub score: f64,
    pub is_won: bool,
    pub turns: u32,
    /// How often the first extra card, or a copy, was played.
    pub plays: u32,
}

pub type Outcomes = Vec<Result<Played, Error>>;

impl Arena {
    /// The first so many fights, which go round the stages and the opponents.
    pub fn bouts(&self, count: usize) -> Vec<Bout> {
        let bout = |at: usize| Bout {
            number: at as u32,
            stage: at % STAGES.len(),
            opponent: at / STAGES.len() % self.opponents.len(),
        };
        (0..count).map(bout).collect()
    }

    pub fn trial<'g>(&'g self, extras: &'g [Extra]) -> Trial<'g> {
        Trial {
            arena: self,
            game: &self.game,
            values: &self.values,
            extras,
            method: Method::Search,
        }
    }

    pub fn setup(&self, bout: Bout, extras: &[Extra]) -> Setup {
        let mut luck = Pcg64Mcg::seed_from_u64(!fight_seed(self.seed, bout.number));
        let size = (100 - SIZES + below(&mut luck, 2 * SIZES + 1)) as f64 / 100.0;
        let (opponent, levels) = &self.opponents[bout.opponent];
        let (mut hero, mut foes) = (self.hero.clone(), opponent.foes(levels[bout.stage], size));
        let drafted = (0..(hero.deck.len() * STAGES[bout.stage]).div_ceil(100))
            .filter_map(|_| self.pool.get(below(&mut luck, self.pool.len())));
        hero.deck.extend(drafted.map(card));
        for extra in extras {
            match extra {
                Extra::Card(key) => hero.deck.push(card(key)),
                Extra::Relic(key) => hero.zones.push((Zone::Carried, vec![card(key)])),
                Extra::Trait(key) => foes.units[0].zones.push((Zone::Carried, vec![card(key)])),
            }
        }
        Setup { player: vec![hero], enemies: foes.units, scaling: foes.scaling, ..Setup::default() }
    }
}

impl Extra {
    /// A card, a boss trait, or else a relic.
    pub fn of(game: &Game, kind: &str, key: EntryId) -> Self {
        match game.find(key.as_str()).map(|entry| game.entry(entry).form) {
            Some(Form::Card) => Self::Card(key),
            _ if kind == "boss_trait" => Self::Trait(key),
            _ => Self::Relic(key),
        }
    }
}

impl<'g> Trial<'g> {
    /// Each fight's result depends on that fight alone, and so not on the number of threads.
    pub fn play(self, bouts: &[Bout]) -> Outcomes {
        let batch = |bouts: &[Bout]| {
            let mut player = None;
            bouts.iter().map(|&bout| self.play_one(bout, &mut player)).collect::<Vec<_>>()
        };
        bouts.par_chunks(BATCH).flat_map_iter(batch).collect()
    }

    fn play_one(self, bout: Bout, player: &mut Option<Player<'g>>) -> Result<Played, Error> {
        let (seed, values) =
            (fight_seed(self.arena.seed, bout.number), &self.values[bout.opponent]);
        let lineup = Lineup::new(self.game, &self.arena.setup(bout, self.extras))?.paired();
        let detail = if self.method == Method::Search { Detail::Totals } else { Detail::Silent };
        let mut fight = lineup.start(seed, detail)?;
        let (foes_hp, mut plays) = (foes_hp(fight.board(), Board::max_hp).max(1.0), 0);
        match self.method {
            Method::Search => {
                let watched = match self.extras.first() {
                    Some(Extra::Card(key)) => self.game.find(key.as_str()),
                    Some(Extra::Relic(_) | Extra::Trait(_)) | None => None,
                };
                let is_play = |event: &&Event| matches!(event, Event::Played { entry, .. } if Some(*entry) == watched);
                let player = player.get_or_insert_with(|| Player::with_memory(values, &fight, 1));
                player.start_afresh(values);
                player.play_out(&mut fight, &mut |fight| {
                    plays += fight.events().iter().filter(is_play).count()
                })?;
            }
            Method::Greedy => play_greedily(&mut fight, values, u32::MAX)?,
            Method::Random => RandomPlayer::new(seed).play_out(&mut fight)?,
        }
        let board = fight.board();
        let own = f64::from(board.hp(ObjectId::PLAYER)) / f64::from(self.arena.hero_hp);
        let foes = (self::foes_hp(board, Board::hp) / foes_hp).min(1.0);
        let share = match fight.outcome() {
            Some(Outcome::Won) => own,
            Some(Outcome::Left) => own - foes,
            Some(Outcome::Lost | Outcome::Unfinished) | None => -foes,
        };
        let is_won = fight.outcome() == Some(Outcome::Won);
        // A card that multiplies HP would otherwise outweigh every other fight.
        Ok(Played {
            score: 100.0 * share.min(2.0),
            is_won,
            turns: board.turn(),
            plays: plays as u32,
        })
    }
}

/// Plays with no search, until the fight or this many turns are over.
pub fn play_greedily(fight: &mut Fight<'_>, values: &CardValues, turns: u32) -> Result<(), Error> {
    values.answer_opening(fight)?;
    while fight.to_act().is_some() && fight.board().turn() <= turns {
        let tick = fight.board().tick();
        values.play_greedily(fight, &mut |_| ())?;
        values.end_turn(fight, tick)?;
    }
    Ok(())
}

pub fn foes_hp<'a>(board: Board<'a>, of: impl Fn(Board<'a>, ObjectId) -> i32) -> f64 {
    board.units(Side::Enemy).iter().map(|&foe| f64::from(of(board, foe))).sum()
}
