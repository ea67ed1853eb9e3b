//! Asks a side to choose. A choice with one answer is made unasked, and luck chooses for a side
//! with no hero.

use cardc_program::{Decider, Flag};

use super::Query;
use crate::action::{Answer, Question, Topic};
use crate::board::Board;
use crate::context::{Context, Objects};
use crate::ids::Side;
use crate::layout::ZoneIndex;
use crate::run::Flow;

impl Query<'_, '_, '_> {
    /// The side that decides, unless luck does.
    fn decider(&self, by: Decider, context: &Context) -> Option<Side> {
        let own = self.state.side_of(context.you);
        let side = match by {
            Decider::You => own,
            Decider::Opponent => own.other(),
            Decider::Luck => return None,
        };
        self.state.hero(side).map(|_| side)
    }

    /// There must be at least one answer.
    pub fn choose(
        &mut self,
        topic: Topic,
        answers: Vec<Answer>,
        by: Decider,
        context: &Context,
    ) -> Flow<Answer> {
        self.run.read(answers.len())?;
        match self.decider(by, context) {
            _ if answers.len() == 1 => Ok(answers[0]),
            Some(side) => {
                let question = Question { side, source: context.source, topic, answers };
                self.run.ask(Board(self.state), question)
            }
            None => Ok(answers[self.run.luck.below(answers.len())]),
        }
    }

    pub fn choose_objects(
        &mut self,
        objects: Objects,
        count: usize,
        may_stop: bool,
        by: Decider,
        context: &mut Context,
    ) -> Flow<Objects> {
        let mut options = self.open_to_choice(objects, by, context)?;
        if options.len() <= count && !may_stop {
            return Ok(options);
        }
        if let Some(unit) = context.aimed_at.take_if(|unit| count == 1 && options.contains(unit)) {
            return Ok([unit].into_iter().collect());
        }
        if self.decider(by, context).is_none() {
            self.random_first(&mut options, count);
            options.truncate(count);
            return Ok(options);
        }
        // The answers must not give away the order of a draw pile.
        if options.iter().any(|&it| self.state.is_in(it, ZoneIndex::DRAW)) {
            options.sort_by_key(|&it| (self.state.entry_of(it), it));
        }
        let mut picked = Objects::new();
        while picked.len() < count && !options.is_empty() {
            let to = context.destination.map(|zone| self.game.zone(zone));
            let topic = Topic::Objects { picked: picked.to_vec(), left: count - picked.len(), to };
            let answers = options.iter().copied().map(Answer::Object);
            let answers = answers.chain(may_stop.then_some(Answer::Done)).collect();
            let Answer::Object(object) = self.choose(topic, answers, by, context)? else { break };
            options.retain(|it| *it != object);
            picked.push(object);
        }
        Ok(picked)
    }

    /// Leaves out the units that cannot be chosen.
    fn open_to_choice(
        &mut self,
        objects: Objects,
        by: Decider,
        context: &Context,
    ) -> Flow<Objects> {
        let own = self.state.side_of(context.you);
        let foes = if by == Decider::Opponent { own } else { own.other() };
        let mut open = Objects::new();
        for id in objects {
            let is_foe = self.state.object(id).is_some_and(|it| it.is_unit && it.side == foes);
            let is_hidden = (is_foe && self.has_flag(id, Flag::Untargetable, None)?)
                || (self.state.is_alive(id) && self.is_warded_from(id, context.this)?);
            if by == Decider::Luck || !is_hidden {
                open.push(id);
            }
        }
        Ok(open)
    }
}
