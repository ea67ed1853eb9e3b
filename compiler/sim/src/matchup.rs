//! A matchup that is ready to play.

use cardc_load::{Contest, Unplayable, load_matchup};
use cardc_pack::{Entry, Pack};
use cardc_runtime::{Detail, Error, Fight, Lineup, Outcome};
use rayon::prelude::*;

use crate::log::{Log, LogWriter};
use crate::player::Player;
use crate::random::{RandomPlayer, fight_seed};
use crate::seats::{Appraisal, Seats};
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
    pub(crate) contest: Contest,
    /// One for each stage.
    appraisals: Vec<Appraisal>,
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
        let contest = load_matchup(pack, entry, card)?;
        let appraisals: Vec<_> = contest.stages.iter().map(|_| Appraisal::default()).collect();
        let Contest { loaded, stages } = &contest;
        for (stage, appraisal) in stages.iter().zip(&appraisals) {
            let ready = match stage.strategies {
                [Some(_), Some(_)] => Lineup::new(&loaded.game, &stage.setup).map(drop),
                [None, _] | [_, None] => appraisal.of(&loaded.game, stage).map(drop),
            };
            ready.map_err(|error| vec![loaded.explain(&error)])?;
        }
        Ok(Self { pack, entry, contest, appraisals })
    }

    /// How many fights it asks for, if it does.
    pub fn own_fights(&self) -> Option<u32> {
        let declared = self.pack.types().kinds.get("matchup")?.fields.get("fights")?;
        self.entry.get("fights").as_i64().filter(|_| declared.standard)?.try_into().ok()
    }

    /// Whether it is one fight, with the search on both sides.
    pub fn is_plain(&self) -> bool {
        matches!(&self.contest.stages[..], [only] if only.strategies.iter().all(Option::is_none))
    }

    /// Plays a fight and those that follow it, with each side's own player. Returns the last, and
    /// the turns that came before it.
    fn play_through<'g>(
        &'g self,
        mut fight: Fight<'g>,
        (seed, detail): (u64, Detail),
        watch: &mut impl FnMut(&Fight<'_>),
    ) -> Result<(Fight<'g>, u32), Error> {
        let (mut stage, mut earlier) = (0, 0);
        loop {
            let mut seats = Seats::new(&self.contest.stages[stage], &self.appraisals[stage], seed);
            watch(&fight);
            while fight.to_act().is_some() {
                fight.apply(seats.decide(&fight)?)?;
                watch(&fight);
            }
            let Some((next, setup)) = self.contest.after(stage, &fight) else {
                return Ok((fight, earlier));
            };
            (stage, earlier) = (next, earlier + fight.board().turn());
            let lineup = Lineup::new(&self.contest.loaded.game, &setup)?;
            fight = lineup.start(fight_seed(seed, stage as u32), detail)?;
        }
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
        Ok(Summary::new(self.entry, &self.contest.loaded, &self.contest.stages[0].setup, &tally))
    }

    /// Plays one of a seed's fights again, in words. They are numbered from 1.
    pub fn log(&self, seed: u64, number: u32) -> Result<Log, Unplayable> {
        self.explained(|lineup| {
            let (seed, mut writer) = (fight_seed(seed, number), LogWriter::default());
            let (mut fight, watch) =
                (lineup.start(seed, Detail::Full)?, &mut |it: &Fight<'_>| writer.record(it));
            if self.is_plain() {
                self.searcher(&fight)?.play_out(&mut fight, watch)?;
            } else {
                (fight, _) = self.play_through(fight, (seed, Detail::Full), watch)?;
            }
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

    fn searcher<'g>(&'g self, fight: &Fight<'g>) -> Result<Player<'g>, Error> {
        let values = self.appraisals[0].of(&self.contest.loaded.game, &self.contest.stages[0])?;
        Ok(Player::new(values, fight))
    }

    fn explained<T>(
        &self,
        play: impl FnOnce(&Lineup<'_>) -> Result<T, Error>,
    ) -> Result<T, Unplayable> {
        let Contest { loaded, stages } = &self.contest;
        let played = Lineup::new(&loaded.game, &stages[0].setup).and_then(|lineup| play(&lineup));
        played.map_err(|error| loaded.explain(&error))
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
                None => Ok(shares
                    .iter()
                    .flatten()
                    .fold(Tally::new(&self.contest.loaded.game), Tally::merge)),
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
        let mut tally = Tally::new(&self.contest.loaded.game);
        // Later fights reuse the first one's memory, and what its player has worked out.
        let mut reused = None::<(Fight<'g>, Player<'g>)>;
        let mut play = |number| {
            let seed = fight_seed(seed, number);
            if !self.is_plain() {
                let (first, watch) =
                    (lineup.start(seed, Detail::Totals)?, &mut |it: &Fight<'_>| tally.record(it));
                let (last, earlier) = self.play_through(first, (seed, Detail::Totals), watch)?;
                tally.end_fight(number, &last, earlier);
                return Ok(());
            }
            let (fight, player) = match &mut reused {
                Some(both) => lineup.restart(&mut both.0, seed).map(|()| both)?,
                None => {
                    let fight = lineup.start(seed, Detail::Totals)?;
                    let player = self.searcher(&fight)?;
                    reused.insert((fight, player))
                }
            };
            player.play_out(fight, &mut |fight| tally.record(fight))?;
            tally.end_fight(number, fight, 0);
            Ok(())
        };
        for number in numbers {
            play(number).map_err(|error| (number, error))?;
            progress();
        }
        Ok(tally)
    }
}
