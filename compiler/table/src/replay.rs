//! Takes a person's steps, and between them lets the simulator's player take the rival's.

use cardc_content::declare::example::Step;
use cardc_examples::position::Position;
use cardc_examples::{ExampleError, Table, Watcher, choices, steps};
use cardc_runtime::{Action, Answer, Error, Side};
use cardc_sim::{Appraisal, Seats};
use cardc_syntax::diagnostic::Span;

pub struct Replay<'a> {
    pub table: Table<'a>,
    /// The steps of both sides.
    pub steps: Vec<String>,
    /// How many of them were the person's.
    pub taken: usize,
    appraisals: &'a [Appraisal],
    seats: Seats<'a>,
    seed: u64,
}

impl<'a> Replay<'a> {
    pub fn new(
        position: &'a Position,
        appraisals: &'a [Appraisal],
        seed: u64,
        watcher: Watcher<'a>,
    ) -> Result<Self, ExampleError> {
        let table = Table::new(position, seed, Span::default(), watcher)?;
        let seats = Seats::new(&position.contest.stages[0], &appraisals[0], seed);
        let mut replay = Self { table, steps: Vec::new(), taken: 0, appraisals, seats, seed };
        replay.play_rival().map(|()| replay)
    }

    /// Stops at the first step that cannot be taken.
    pub fn take_all(&mut self, steps: &[String]) -> Result<(), ExampleError> {
        for text in steps {
            let step = text.parse().map_err(|help| {
                ExampleError::new(Span::default(), format!("`{text}` is not a step"), help)
            })?;
            steps::take(&mut self.table, &step, &[], Span::default())?;
            if step == Step::NextFight {
                self.seats = self.new_seats(self.seed);
            }
            self.steps.push(text.clone());
            self.taken += 1;
            self.play_rival()?;
        }
        Ok(())
    }

    /// The step that the simulator's player would take for the person.
    pub fn hint(&mut self) -> Result<Option<String>, ExampleError> {
        self.seats = self.new_seats(self.seed + self.steps.len() as u64);
        self.table.fight.to_act().map(|_| self.decide_step()).transpose()
    }

    fn new_seats(&self, seed: u64) -> Seats<'a> {
        let Table { position, stage, .. } = self.table;
        Seats::new(&position.contest.stages[stage], &self.appraisals[stage], seed)
    }

    fn play_rival(&mut self) -> Result<(), ExampleError> {
        loop {
            steps::settle(&mut self.table, Span::default())?;
            if self.table.fight.to_act() != Some(Side::Enemy) {
                return Ok(());
            }
            let step = self.decide_step()?;
            self.steps.push(step);
        }
    }

    /// Lets the simulator's player take one step, which is all of a choice of several objects.
    fn decide_step(&mut self) -> Result<String, ExampleError> {
        let mut step = String::new();
        loop {
            let action = self.seats.decide(&self.table.fight).map_err(|it| self.explain(&it))?;
            match action {
                _ if step.is_empty() => step = steps::say(&self.table, action),
                Action::Answer(answer) if answer != Answer::Done => {
                    step = format!("{step} {}", choices::word(&self.table, answer));
                }
                _ => {}
            }
            self.table.apply(action, Span::default(), &step)?;
            if !self.table.fight.question().is_some_and(choices::is_under_way) {
                return Ok(step);
            }
        }
    }

    fn explain(&self, error: &Error) -> ExampleError {
        ExampleError::unplayable(Span::default(), self.table.position.contest.loaded.explain(error))
    }
}
