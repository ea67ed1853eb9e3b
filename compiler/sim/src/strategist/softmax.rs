//! A mixed strategy for secret picks. It plays each of its cards against each of the other side's,
//! and picks at random, with the odds on those that do best against what that side is likely to pick.

use cardc_program::Zone;
use cardc_runtime::{Action, Answer, Error, Fight, ObjectId};

use super::{Liking, Strategist, score};
use crate::random::weighted;

impl Strategist<'_> {
    pub(super) fn by_softmax(
        &mut self,
        fight: &Fight<'_>,
        liked: &[(Action, Liking)],
    ) -> Result<Action, Error> {
        let (board, mut own, mut others) = (fight.board(), Vec::new(), Vec::new());
        for &(action, liking) in liked {
            match action {
                Action::Play { card, .. } if board.game().is_picked(board.entry(card)) => {
                    own.extend(own.iter().all(|&(it, _)| it != card).then_some((card, liking)));
                }
                // In a game with picks, anything else is done only if a preference asks for it.
                _ if liking.priority > 0
                    || board.game().content().combat.course.picks.is_none() =>
                {
                    others.push((action, liking));
                }
                _ => {}
            }
        }
        if own.is_empty() || !others.is_empty() {
            return Ok(self.by_weight(&others).unwrap_or(Action::EndTurn));
        }
        let imagined = self.imagined(fight);
        let theirs = imagined.board().zone(self.side.other(), &Zone::Hand);
        let row = |&(card, _): &(ObjectId, _)| -> Result<Vec<f64>, Error> {
            let against = theirs.iter().copied().map(Some).chain(theirs.is_empty().then_some(None));
            against.map(|other| self.payoff(&imagined, card, other)).collect()
        };
        let payoffs = own.iter().map(row).collect::<Result<Vec<_>, _>>()?;
        let factors = own.iter().map(|(_, it)| it.temperature);
        let factor = factors.max_by(|a, b| a.ln().abs().total_cmp(&b.ln().abs())).unwrap_or(1.0);
        let (odds, belief) = mix(&payoffs, self.strategy.temperature * factor, self.strategy.depth);

        let highest = own.iter().map(|(_, it)| it.priority).max();
        let weight = |(odds, (_, it)): (f64, &(_, Liking))| {
            if Some(it.priority) == highest { odds.max(f64::MIN_POSITIVE) * it.weight } else { 0.0 }
        };
        let weights: Vec<_> = odds.into_iter().zip(&own).map(weight).collect();
        let card = own[weighted(&mut self.luck, &weights)].0;
        let predicted = theirs.get(weighted(&mut self.luck, &belief)).copied();
        let held = board.zone(self.side.other(), &Zone::Hand);
        let target = predicted.filter(|it| board.game().predicts(self.side) && held.contains(it));
        Ok(Action::Play { card, target })
    }

    /// How it stands after a round in which it picks one card, and the other side another.
    fn payoff(
        &self,
        fight: &Fight<'_>,
        own: ObjectId,
        other: Option<ObjectId>,
    ) -> Result<f64, Error> {
        let (mut fight, side) = (fight.clone(), self.side);
        let has_picked = other.is_some_and(|card| fight.suppose_pick(side.other(), card));
        let round = fight.board().turn();
        fight.apply_with(Action::Play { card: own, target: None }, &mut |_, it| it.answers[0])?;
        if !has_picked && fight.to_act() == Some(side.other()) && fight.board().turn() == round {
            let card = other.filter(|&card| fight.price(card).is_ok());
            let action = card.map_or(Action::EndTurn, |card| Action::Play { card, target: None });
            fight.apply_with(action, &mut |_, it| it.answers[0])?;
        }
        Ok(score(fight.board(), side))
    }

    /// The answer after which it stands best.
    pub(super) fn best_answer(&mut self, fight: &Fight<'_>) -> Result<Action, Error> {
        let (imagined, mut best) = (self.imagined(fight), (f64::MIN, Action::Answer(Answer::Done)));
        for action in fight.actions() {
            let mut future = imagined.clone();
            future.apply_with(action, &mut |_, question| question.answers[0])?;
            let score = score(future.board(), self.side);
            if score > best.0 {
                best = (score, action);
            }
        }
        Ok(best.1)
    }
}

/// The odds of each row, and of each column, whose side loses what the row's side gains. At depth 0
/// the columns are equally likely, and each depth more is their answer to the rows' last odds.
fn mix(payoffs: &[Vec<f64>], temperature: f64, depth: u32) -> (Vec<f64>, Vec<f64>) {
    let columns = payoffs[0].len();
    let rows_against = |belief: &[f64]| {
        let values = payoffs.iter().map(|row| row.iter().zip(belief).map(|(a, b)| a * b).sum());
        softmax(values.collect(), temperature)
    };
    let mut belief = vec![1.0 / columns as f64; columns];
    for _ in 0..depth {
        let odds = rows_against(&belief);
        let value =
            |at: usize| -payoffs.iter().zip(&odds).map(|(row, it)| row[at] * it).sum::<f64>();
        belief = softmax((0..columns).map(value).collect(), temperature);
    }
    (rows_against(&belief), belief)
}

fn softmax(values: Vec<f64>, temperature: f64) -> Vec<f64> {
    let most = values.iter().copied().fold(f64::MIN, f64::max);
    let shares: Vec<_> = values.iter().map(|value| ((value - most) / temperature).exp()).collect();
    let total: f64 = shares.iter().sum();
    shares.into_iter().map(|share| share / total).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lower_temperature_favours_the_better_card_more() {
        let payoffs = [vec![1.0, 1.0], vec![0.0, 0.0]];
        let first = |temperature| mix(&payoffs, temperature, 0).0[0];
        assert!((first(1.0) - 0.731).abs() < 0.001 && first(0.25) > 0.98);
    }

    #[test]
    fn with_depth_it_expects_the_answer_to_its_best_card() {
        let payoffs = [vec![9.0, -3.0], vec![0.0, 1.0]];
        assert!(mix(&payoffs, 0.5, 0).0[0] > 0.9);
        let (odds, belief) = mix(&payoffs, 0.5, 1);
        assert!(belief[1] > 0.9 && odds[1] > 0.9);
    }
}
