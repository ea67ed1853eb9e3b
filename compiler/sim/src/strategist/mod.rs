//! Plays a side as a game's `[strategy.ID]` says.

mod playouts;
mod softmax;

use cardc_load::{Method, Strategy};
use cardc_program::Zone;
use cardc_runtime::{Action, Answer, Board, Error, Fight, ObjectId, Question, Side, Topic};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::player::{life, winner};
use crate::random::{below, weighted};

/// What a win is worth beside a point of life.
const WIN: f64 = 30.0;

pub struct Strategist<'s> {
    strategy: &'s Strategy,
    side: Side,
    luck: Pcg64Mcg,
}

/// What the preferences that apply to a card come to.
#[derive(Clone, Copy)]
struct Liking {
    weight: f64,
    priority: i32,
    temperature: f64,
}

impl<'s> Strategist<'s> {
    pub fn new(strategy: &'s Strategy, side: Side, seed: u64) -> Self {
        Self { strategy, side, luck: Pcg64Mcg::seed_from_u64(!seed ^ (side as u64) << 40) }
    }

    pub fn decide(&mut self, fight: &Fight<'_>) -> Result<Action, Error> {
        if let Some(question) = fight.question() {
            return match self.strategy.method {
                Method::Softmax => self.best_answer(fight),
                Method::Search | Method::Weights | Method::Playouts => {
                    Ok(Action::Answer(self.answer(fight, question)))
                }
            };
        }
        let liked = fight.actions().into_iter().filter_map(|action| {
            let (Action::Play { card, .. } | Action::Attack { unit: card, .. }) = action else {
                return None;
            };
            Some((action, self.liking(fight, card))).filter(|(_, liking)| liking.weight > 0.0)
        });
        let liked: Vec<_> = liked.collect();
        match self.strategy.method {
            Method::Search | Method::Weights => {
                Ok(self.by_weight(&liked).unwrap_or(Action::EndTurn))
            }
            Method::Playouts => self.by_playouts(fight, &liked),
            Method::Softmax => self.by_softmax(fight, &liked),
        }
    }

    fn liking(&self, fight: &Fight<'_>, card: ObjectId) -> Liking {
        let (board, mut liking) =
            (fight.board(), Liking { weight: 1.0, priority: 0, temperature: 1.0 });
        let Some(hero) = board.hero(self.side) else { return liking };
        for (key, preference) in &self.strategy.preferences {
            if board.game().find(key.as_str()).is_some_and(|it| fight.meets(it, hero, card)) {
                liking.weight *= preference.weight;
                liking.priority += preference.priority;
                liking.temperature *= preference.temperature;
            }
        }
        liking
    }

    /// One of the highest priority, by weight.
    fn by_weight<T: Copy>(&mut self, liked: &[(T, Liking)]) -> Option<T> {
        let highest = liked.iter().map(|(_, it)| it.priority).max()?;
        let weights =
            liked.iter().map(|(_, it)| if it.priority == highest { it.weight } else { 0.0 });
        Some(liked[weighted(&mut self.luck, &weights.collect::<Vec<_>>())].0)
    }

    /// Gives up the card that it likes least, and otherwise takes the one that it likes most.
    fn answer(&mut self, fight: &Fight<'_>, question: &Question) -> Answer {
        let Topic::Objects { to, .. } = &question.topic else {
            let any = question.answers[below(&mut self.luck, question.answers.len())];
            return if question.topic == Topic::May { Answer::Yes } else { any };
        };
        let liked = question.answers.iter().filter_map(|&answer| match answer {
            Answer::Object(card) => Some((answer, self.liking(fight, card))),
            Answer::Done | Answer::Option(_) | Answer::Yes | Answer::No => None,
        });
        let (mut liked, may_stop): (Vec<_>, _) =
            (liked.collect(), question.answers.contains(&Answer::Done));
        let answer = if matches!(to, Some(Zone::Discard | Zone::Exhaust | Zone::Gone)) {
            let rank = |it: &Liking| (it.weight > 0.0, it.priority);
            let least = liked
                .iter()
                .min_by(|(_, a), (_, b)| rank(a).cmp(&rank(b)).then(a.weight.total_cmp(&b.weight)));
            least.map(|(answer, _)| *answer).filter(|_| !may_stop)
        } else {
            liked.retain(|(_, it)| it.weight > 0.0);
            self.by_weight(&liked)
        };
        answer.unwrap_or(if may_stop { Answer::Done } else { question.answers[0] })
    }

    /// A copy of the fight that holds only what this side may know.
    fn imagined<'g>(&mut self, fight: &Fight<'g>) -> Fight<'g> {
        let mut imagined = fight.clone();
        imagined.set_detail(cardc_runtime::Detail::Silent);
        imagined.imagine(self.side, self.luck.next_u64());
        imagined
    }
}

/// How a side stands. One that loses with any of several resources is as weak as its lowest.
fn score(board: Board<'_>, side: Side) -> f64 {
    let standing = |side| {
        let lowest = board.hero(side).and_then(|hero| board.life(hero).map(|it| it.1).min());
        f64::from(life(board, side, false)) + 2.0 * f64::from(lowest.unwrap_or(0))
    };
    let result = winner(board).map_or(0.0, |winner| if winner == side { WIN } else { -WIN });
    standing(side) - standing(side.other()) + result
}
