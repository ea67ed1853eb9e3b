//! Who decides for each side of a fight, one action at a time.

use std::sync::OnceLock;

use cardc_load::Stage;
use cardc_runtime::{Action, Error, Fight, Game, Side};

use crate::player::{CardValues, MAX_PLAYS, Player, Style, card_values};
use crate::strategist::Strategist;

/// What the search makes of a stage's cards. It is worked out when a side first needs it.
#[derive(Default)]
pub struct Appraisal(OnceLock<Result<CardValues, Error>>);

pub struct Seats<'g> {
    stage: &'g Stage,
    appraisal: &'g Appraisal,
    strategists: [Option<Strategist<'g>>; 2],
    searcher: Option<Player<'g>>,
    /// The tick of the last decision, and how many there have been in it.
    decisions: (u32, usize),
}

impl Appraisal {
    pub(crate) fn of(&self, game: &Game, stage: &Stage) -> Result<&CardValues, Error> {
        let values = self.0.get_or_init(|| card_values(game, &stage.setup, Style::CAREFUL));
        values.as_ref().map_err(Error::clone)
    }
}

impl<'g> Seats<'g> {
    pub fn new(stage: &'g Stage, appraisal: &'g Appraisal, seed: u64) -> Self {
        let strategist = |side: Side| {
            Some(Strategist::new(stage.strategies[side.index()].as_ref()?, side, seed))
        };
        Self {
            stage,
            appraisal,
            strategists: Side::BOTH.map(strategist),
            searcher: None,
            decisions: (0, 0),
        }
    }

    /// What the side to act does next.
    pub fn decide(&mut self, fight: &Fight<'g>) -> Result<Action, Error> {
        let (side, tick) = (fight.to_act().unwrap_or_default(), fight.board().tick());
        self.decisions = (tick, if self.decisions.0 == tick { self.decisions.1 + 1 } else { 0 });
        if self.decisions.1 > 2 * MAX_PLAYS && fight.question().is_none() {
            return Ok(Action::EndTurn);
        }
        if let Some(strategist) = &mut self.strategists[side.index()] {
            return strategist.decide(fight);
        }
        let values = self.appraisal.of(fight.board().game(), self.stage)?;
        self.searcher
            .get_or_insert_with(|| Player::with_memory(values, fight, 64))
            .decide(fight, side)
    }
}
