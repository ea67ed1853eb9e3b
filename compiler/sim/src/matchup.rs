//! A matchup that is ready to play.

use cardc_load::{Loaded, Unplayable, load_matchup};
use cardc_pack::{Entry, Pack};
use cardc_runtime::{Detail, Error, Fight, Lineup, Outcome, Setup};
use rayon::prelude::*;

use crate::log::{Log, LogWriter};
use crate::player::{CardValues, Player, Style, card_values};
use crate::random::{RandomPlayer, fight_seed};
use crate::summary::Summary;
use crate::tally::Tally;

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
    pub(crate) loaded: Loaded,
    setup: Setup,
    values: CardValues,
}

impl<'a> Matchup<'a> {
    /// Loads a `matchup` entry, or returns everything in it that cannot be played.
    pub fn new(pack: &'a Pack, entry: &'a Entry) -> Result<Self, Vec<Unplayable>> {
        Self::with_card(pack, entry, None)
    }

    /// The same, perhaps with one more card in the player's deck.
    pub(crate) fn with_card(
        pack: &'a Pack,
        entry: &'a Entry,
        card: Option<&'a Entry>,
    ) -> Result<Self, Vec<Unplayable>> {
        let (loaded, setup) = load_matchup(pack, entry, card)?;
        let values = card_values(&loaded.game, &setup, Style::CAREFUL)
            .map_err(|error| vec![loaded.explain(&error)])?;
        Ok(Self { pack, entry, loaded, setup, values })
    }

    /// Plays the fights, on every thread.
    pub fn run(&self, trials: Trials) -> Result<Summary, Unplayable> {
        self.run_watched(trials, &|| ())
    }

    /// The same, with a call after each fight.
    pub fn run_watched(
        &self,
        trials: Trials,
        progress: Progress<'_>,
    ) -> Result<Summary, Unplayable> {
        let tally = self.tally(trials, rayon::current_num_threads(), progress)?;
        Ok(Summary::new(self.entry, &self.loaded, &self.setup, &tally))
    }

    /// Plays one of a seed's fights again, in words. They are numbered from 1.
    pub fn log(&self, seed: u64, number: u32) -> Result<Log, Unplayable> {
        self.explained(|lineup| {
            let mut fight = lineup.start(fight_seed(seed, number), Detail::Full)?;
            let (mut player, mut writer) =
                (Player::new(&self.values, &fight), LogWriter::default());
            player.play_out(&mut fight, &mut |fight| writer.record(fight))?;
            Ok(writer.finish(number, &fight))
        })
    }

    /// Plays the fights on this thread with every action taken at random, and counts the wins.
    pub fn random_wins(&self, trials: Trials) -> Result<u32, Unplayable> {
        self.explained(|lineup| {
            let (mut player, mut wins) = (RandomPlayer::new(trials.seed), 0);
            let mut fight = lineup.start(trials.seed, Detail::Silent)?;
            for number in 1..=trials.fights {
                lineup.restart(&mut fight, fight_seed(trials.seed, number))?;
                player.play_out(&mut fight)?;
                wins += u32::from(fight.outcome() == Some(Outcome::Won));
            }
            Ok(wins)
        })
    }

    fn explained<T>(
        &self,
        play: impl FnOnce(&Lineup<'_>) -> Result<T, Error>,
    ) -> Result<T, Unplayable> {
        let played = Lineup::new(&self.loaded.game, &self.setup).and_then(|lineup| play(&lineup));
        played.map_err(|error| self.loaded.explain(&error))
    }

    pub(crate) fn tally(
        &self,
        trials: Trials,
        threads: usize,
        progress: Progress<'_>,
    ) -> Result<Tally, Unplayable> {
        self.explained(|lineup| {
            let share = |thread: usize| {
                let numbers = (1..=trials.fights).skip(thread).step_by(threads);
                self.share(lineup, trials.seed, numbers, progress)
            };
            let shares: Vec<_> = (0..threads).into_par_iter().map(share).collect();
            // The earliest fight's error, so that it too is the same on any number of threads.
            let errors = shares.iter().filter_map(|share| share.as_ref().err());
            match errors.min_by_key(|(number, _)| number) {
                Some((_, error)) => Err(error.clone()),
                None => {
                    Ok(shares.iter().flatten().fold(Tally::new(&self.loaded.game), Tally::merge))
                }
            }
        })
    }

    /// Plays one thread's fights. An error comes with the number of its fight.
    fn share<'g>(
        &'g self,
        lineup: &Lineup<'g>,
        seed: u64,
        numbers: impl Iterator<Item = u32>,
        progress: Progress<'_>,
    ) -> Result<Tally, (u32, Error)> {
        let mut tally = Tally::new(&self.loaded.game);
        // Later fights reuse the first one's memory, and what its player has worked out.
        let mut reused = None::<(Fight<'g>, Player<'g>)>;
        let mut play = |number| {
            let seed = fight_seed(seed, number);
            let (fight, player) = match &mut reused {
                Some(both) => lineup.restart(&mut both.0, seed).map(|()| both)?,
                None => {
                    let fight = lineup.start(seed, Detail::Totals)?;
                    let player = Player::new(&self.values, &fight);
                    reused.insert((fight, player))
                }
            };
            player.play_out(fight, &mut |fight| tally.record(fight))?;
            tally.end_fight(number, fight);
            Ok(())
        };
        for number in numbers {
            play(number).map_err(|error| (number, error))?;
            progress();
        }
        Ok(tally)
    }
}
