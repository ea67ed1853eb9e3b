//! A matchup that is ready to play.

use cardc_pack::{Entry, Pack};
use rayon::prelude::*;

use crate::fight::{Fight, Luck};
use crate::load::{Loaded, load};
use crate::player::{Player, appraise};
use crate::program::Program;
use crate::tally::Tally;
use crate::{Log, Note, PlayError, Summary};

/// Which fights to play. The same two numbers give the same results on any machine.
#[derive(Debug, Clone, Copy)]
pub struct Trials {
    pub fights: u32,
    pub seed: u64,
}

pub type Progress<'a> = &'a (dyn Fn() + Sync);

pub struct Matchup<'a> {
    pub(crate) pack: &'a Pack,
    pub(crate) entry: &'a Entry,
    pub(crate) program: Program,
    pub(crate) notes: Vec<Note>,
}

impl<'a> Matchup<'a> {
    /// Compiles a `matchup` entry, or returns everything in it that cannot be played.
    pub fn new(pack: &'a Pack, entry: &'a Entry) -> Result<Self, Vec<PlayError>> {
        Self::with_card(pack, entry, None)
    }

    /// The same, perhaps with one more card in the player's deck.
    pub(crate) fn with_card(
        pack: &'a Pack,
        entry: &'a Entry,
        card: Option<&Entry>,
    ) -> Result<Self, Vec<PlayError>> {
        let Loaded { mut program, notes } = load(pack, entry, card)?;
        appraise(&mut program);
        Ok(Self { pack, entry, program, notes })
    }

    /// Plays the fights, on every thread.
    pub fn run(&self, trials: Trials) -> Result<Summary, PlayError> {
        self.run_watched(trials, &|| ())
    }

    /// The same, with a call after each fight.
    pub fn run_watched(
        &self,
        trials: Trials,
        progress: Progress<'_>,
    ) -> Result<Summary, PlayError> {
        Ok(Summary::new(self, &self.tally(trials, rayon::current_num_threads(), progress)?))
    }

    /// Plays one fight of a run again, in words. They are numbered from 1.
    pub fn log(&self, seed: u64, number: u32) -> Result<Log, PlayError> {
        let mut fight = Fight::real(&self.program);
        fight.log = Some(Vec::new());
        fight.start(Luck::of_fight(seed, number.into()));
        Player::new(&self.program).play_out(&mut fight);
        let outcome = fight.finish()?;
        Ok(Log {
            fight: number,
            outcome,
            hp_left: fight.board.units[0].hp,
            turns: fight.log.unwrap_or_default(),
        })
    }

    pub(crate) fn tally(
        &self,
        trials: Trials,
        threads: usize,
        progress: Progress<'_>,
    ) -> Result<Tally, PlayError> {
        let share = |thread: usize| {
            self.share(trials, (1..=trials.fights).skip(thread).step_by(threads), progress)
        };
        let shares: Vec<_> = (0..threads).into_par_iter().map(share).collect();
        // The earliest fight's fault, so that it too is the same on any number of threads.
        match shares.iter().filter_map(|share| share.as_ref().err()).min() {
            Some((_, fault)) => Err(fault.clone()),
            None => Ok(shares.iter().flatten().fold(Tally::new(&self.program), Tally::merge)),
        }
    }

    fn share(
        &self,
        trials: Trials,
        numbers: impl Iterator<Item = u32>,
        progress: Progress<'_>,
    ) -> Result<Tally, (u32, PlayError)> {
        let (mut fight, mut player) = (Fight::real(&self.program), Player::new(&self.program));
        fight.tally = Some(Tally::new(&self.program));
        for number in numbers {
            fight.start(Luck::of_fight(trials.seed, number.into()));
            player.play_out(&mut fight);
            let outcome = fight.finish().map_err(|fault| (number, fault))?;
            if let Some(tally) = &mut fight.tally {
                tally.end_fight(number, outcome, &fight.board);
            }
            progress();
        }
        Ok(fight.tally.unwrap_or_default())
    }
}
