//! A fight that is ready to play, with those that may follow it.

use cardc_program::Stat;
use cardc_runtime::{Fight, Outcome, Setup, Side};

use crate::loader::Loaded;
use crate::strategy::Strategy;

pub struct Contest {
    pub loaded: Loaded,
    /// It starts with the first. No stage leads back to an earlier one on its way.
    pub stages: Vec<Stage>,
}

#[derive(Debug, Clone, Default)]
pub struct Stage {
    pub name: String,
    pub setup: Setup,
    /// By side. `None` stands for the search.
    pub strategies: [Option<Strategy>; 2],
    /// The id of an ending or the name of an outcome, and the place of the stage that follows it.
    pub next: Vec<(String, usize)>,
    /// What the heroes take with them.
    pub carry: Vec<Stat>,
}

/// What `next` may call an outcome.
pub const OUTCOMES: [(&str, Outcome); 3] =
    [("won", Outcome::Won), ("lost", Outcome::Lost), ("left", Outcome::Left)];

impl Contest {
    /// The stage that follows a finished fight of another, and its setup with what is carried over.
    pub fn after(&self, stage: usize, fight: &Fight<'_>) -> Option<(usize, Setup)> {
        let (board, Stage { next, carry, .. }) = (fight.board(), &self.stages[stage]);
        let ending =
            board.ending().and_then(|it| board.game().entry(it).key.as_str().rsplit('.').next());
        let outcome = OUTCOMES.iter().find(|(_, it)| fight.outcome() == Some(*it)).map(|it| it.0);
        let follows = |word| next.iter().find(|(after, _)| after == word).map(|&(_, at)| at);
        let at = ending.and_then(follows).or_else(|| follows(outcome?))?;
        let mut setup = self.stages[at].setup.clone();
        for (side, units) in Side::BOTH.into_iter().zip([&mut setup.player, &mut setup.enemies]) {
            let heroes = board.hero(side).zip(units.iter_mut().find(|unit| unit.is_hero));
            let Some((hero, unit)) = heroes else { continue };
            for stat in carry.iter().filter(|stat| **stat != Stat::Hp || side == Side::Player) {
                // A player who died and goes on has 1 HP.
                let least = if *stat == Stat::Hp { 1 } else { i32::MIN };
                unit.stats.push((stat.clone(), fight.stat(hero, stat).max(least)));
            }
        }
        Some((at, setup))
    }
}
