//! Monte Carlo: tries each action in some random futures, and takes the one that does best.

use cardc_runtime::{Action, Error, Fight};

use super::{Liking, Strategist, score};
use crate::random::below;

/// A future stops after this many actions, since random play may go round and round.
const ACTIONS: usize = 200;

impl Strategist<'_> {
    pub(super) fn by_playouts(
        &mut self,
        fight: &Fight<'_>,
        liked: &[(Action, Liking)],
    ) -> Result<Action, Error> {
        let mut totals: Vec<_> =
            liked.iter().map(|it| it.0).chain([Action::EndTurn]).map(|it| (it, 0.0)).collect();
        let (mut future, mut actions) = (fight.clone(), Vec::new());
        for _ in 0..if liked.is_empty() { 0 } else { self.strategy.playouts } {
            // Every action meets the same hidden cards, so that they differ less by luck.
            let imagined = self.imagined(fight);
            for (action, total) in &mut totals {
                future.clone_from(&imagined);
                self.play_out(&mut future, *action, &mut actions)?;
                *total += score(future.board(), self.side);
            }
        }
        let best = totals.into_iter().rev().max_by(|a, b| a.1.total_cmp(&b.1));
        Ok(best.map_or(Action::EndTurn, |(action, _)| action))
    }

    /// Takes an action, and then random ones until this side's next turn.
    fn play_out(
        &mut self,
        fight: &mut Fight<'_>,
        mut action: Action,
        actions: &mut Vec<Action>,
    ) -> Result<(), Error> {
        let end = fight.board().tick() + 2;
        for _ in 0..ACTIONS {
            fight.apply_with(action, &mut |_, question| {
                question.answers[below(&mut self.luck, question.answers.len())]
            })?;
            fight.actions_into(actions);
            match actions.get(below(&mut self.luck, actions.len())) {
                Some(&next) if fight.board().tick() < end => action = next,
                Some(_) | None => break,
            }
        }
        Ok(())
    }
}
