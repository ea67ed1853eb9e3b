//! One fight, as a client steps through it.
//!
//! A program is run by plain recursion, so it cannot be paused in the middle. When it asks a
//! question with no answer yet, the fight keeps the state from before the action. The answer then
//! plays the action again from there. Luck is part of the state, so all goes as before up to the
//! question, and a choice can come anywhere.

mod carry_over;
mod describe;
mod knowledge;
mod legal;
mod view;

pub use view::{ObjectView, SideView, UnitView, View, ZoneView};

use cardc_program::Stat;

use crate::action::{Action, Answer, Question};
use crate::board::Board;
use crate::context::Context;
use crate::engine::Engine;
use crate::error::{Error, Illegal};
use crate::event::{Detail, Event, Outcome};
use crate::game::Game;
use crate::ids::{EntryIndex, ObjectId, Side, Source};
use crate::lineup::{Lineup, Opening};
use crate::query::peek;
use crate::run::{Answers, Chooser, Halt};
use crate::setup::Setup;
use crate::state::State;

#[derive(Debug)]
pub struct Fight<'g> {
    state: State<'g>,
    detail: Detail,
    events: Vec<Event>,
    steps: u64,
    stopped: Option<Box<Stopped<'g>>>,
    /// Memory for the state from before an action, kept between actions.
    spare: Option<Box<State<'g>>>,
}

/// Why a fight is not simply waiting for a hero's next play.
#[derive(Debug, Clone)]
enum Stopped<'g> {
    Asking { question: Question, attempt: Attempt<'g> },
    Failed(Error),
}

/// An action that has yet to be played to its end.
#[derive(Debug, Clone)]
struct Attempt<'g> {
    before: Box<State<'g>>,
    command: Command<Opening>,
    answers: Vec<Answer>,
    /// In a fight that is only imagined: how many answers were real, and the luck after them.
    imagined: Option<(usize, u64)>,
    /// The detail that it began with, and how many of its events have been reported.
    detail: Detail,
    reported: usize,
}

#[derive(Debug, Clone, Copy)]
enum Command<O> {
    Start(O),
    Play { card: ObjectId, target: Option<ObjectId> },
    Attack { unit: ObjectId, target: ObjectId },
    EndTurn,
}

impl Command<Opening> {
    fn as_ref(&self) -> Command<&Opening> {
        match *self {
            Self::Start(ref opening) => Command::Start(opening),
            Self::Play { card, target } => Command::Play { card, target },
            Self::Attack { unit, target } => Command::Attack { unit, target },
            Self::EndTurn => Command::EndTurn,
        }
    }
}

impl Clone for Fight<'_> {
    fn clone(&self) -> Self {
        let (events, stopped) = (self.events.clone(), self.stopped.clone());
        Self { state: self.state.clone(), events, stopped, spare: None, ..*self }
    }

    fn clone_from(&mut self, other: &Self) {
        self.state.clone_from(&other.state);
        self.events.clone_from(&other.events);
        self.stopped.clone_from(&other.stopped);
        (self.detail, self.steps) = (other.detail, other.steps);
    }
}

impl<'g> Lineup<'g> {
    /// Starts a fight, and plays it as far as the first decision.
    pub fn start(&self, seed: u64, detail: Detail) -> Result<Fight<'g>, Error> {
        let state = State::new(self.state.game);
        let mut fight =
            Fight { state, detail, events: Vec::new(), steps: 0, stopped: None, spare: None };
        self.restart(&mut fight, seed).map(|()| fight)
    }

    /// The same, in the memory of a fight that is no longer needed.
    pub fn restart(&self, fight: &mut Fight<'g>, seed: u64) -> Result<(), Error> {
        let seeded = |state: &mut State<'g>| {
            state.clone_from(&self.state);
            state.luck = self.state.luck.reseeded(seed);
        };
        seeded(&mut fight.state);
        (fight.steps, fight.stopped) = (0, None);
        if let Some(question) = fight.run(Command::Start(&self.opening), Answers::Given(&[]))? {
            let mut before = Box::new(State::new(self.state.game));
            seeded(&mut before);
            let attempt = fight.attempt(before, Command::Start(self.opening.clone()));
            fight.stopped = Some(Box::new(Stopped::Asking { question, attempt }));
        }
        Ok(())
    }
}

impl<'g> Fight<'g> {
    /// Starts a fight that reports every event, and plays it as far as the first decision.
    pub fn new(game: &'g Game, setup: &Setup, seed: u64) -> Result<Self, Error> {
        Lineup::new(game, setup)?.start(seed, Detail::Full)
    }

    /// Takes an action, and returns the events that followed, up to the next decision.
    pub fn apply(&mut self, action: Action) -> Result<&[Event], Error> {
        match self.command(action)? {
            Some(command) => {
                let mut before =
                    self.spare.take().unwrap_or_else(|| Box::new(State::new(self.state.game)));
                State::clone_from(&mut before, &self.state);
                match self.run(command.as_ref(), Answers::Given(&[]))? {
                    Some(question) => {
                        let attempt = self.attempt(before, command);
                        self.stopped = Some(Box::new(Stopped::Asking { question, attempt }));
                    }
                    None => self.spare = Some(before),
                }
            }
            None => self.answer(action)?,
        }
        Ok(&self.events)
    }

    /// The same, with every question answered at once. It is quicker, since it keeps no state to
    /// return to.
    pub fn apply_with(
        &mut self,
        action: Action,
        chooser: &mut Chooser<'_>,
    ) -> Result<&[Event], Error> {
        if let Some(command) = self.command(action)? {
            self.run(
                command.as_ref(),
                Answers::Chooser(&mut |board, question| chooser(board, question)),
            )?;
            return Ok(&self.events);
        }
        self.answer(action)?;
        let mut events = std::mem::take(&mut self.events);
        while let Some(question) = self.question() {
            let answer =
                Some(chooser(&self.board(), question)).filter(|it| question.answers.contains(it));
            self.answer(Action::Answer(answer.unwrap_or(question.answers[0])))?;
            events.append(&mut self.events);
        }
        self.events = events;
        Ok(&self.events)
    }

    /// What an action asks of the engine, or `None` for an answer to the question.
    #[inline]
    fn command(&self, action: Action) -> Result<Option<Command<Opening>>, Error> {
        match (self.stopped.as_deref(), action) {
            (Some(Stopped::Failed(error)), _) => Err(error.clone()),
            (Some(Stopped::Asking { question, .. }), Action::Answer(answer)) => {
                if question.answers.contains(&answer) {
                    Ok(None)
                } else {
                    Err(Illegal::NotAnAnswer.into())
                }
            }
            (Some(Stopped::Asking { .. }), _) => Err(Illegal::MustAnswer.into()),
            (None, _) if self.state.progress.outcome.is_some() => Err(Illegal::Over.into()),
            (None, Action::Answer(_)) => Err(Illegal::NoQuestion.into()),
            (None, Action::Play { card, target }) => Ok(Some(Command::Play { card, target })),
            (None, Action::Attack { unit, target }) => Ok(Some(Command::Attack { unit, target })),
            (None, Action::EndTurn) => Ok(Some(Command::EndTurn)),
        }
    }

    fn attempt(&self, before: Box<State<'g>>, command: Command<Opening>) -> Attempt<'g> {
        Attempt {
            before,
            command,
            answers: Vec::new(),
            imagined: None,
            detail: self.detail,
            reported: self.events.len(),
        }
    }

    /// Plays the unfinished action again, with one more answer.
    fn answer(&mut self, action: Action) -> Result<(), Error> {
        let (Action::Answer(answer), Some(Stopped::Asking { mut attempt, .. })) =
            (action, self.stopped.take().map(|stopped| *stopped))
        else {
            return Err(Illegal::NoQuestion.into());
        };
        attempt.answers.push(answer);
        self.state.clone_from(&attempt.before);
        let detail = std::mem::replace(&mut self.detail, attempt.detail);
        let answers = match attempt.imagined {
            Some((known, seed)) => Answers::Reseeded(&attempt.answers, known, seed),
            None => Answers::Given(&attempt.answers),
        };
        let result = self.run(attempt.command.as_ref(), answers);
        self.detail = detail;
        let reported = std::mem::replace(&mut attempt.reported, self.events.len());
        self.events.drain(..reported.min(attempt.reported));
        match result? {
            Some(question) => self.stopped = Some(Box::new(Stopped::Asking { question, attempt })),
            None => self.spare = Some(attempt.before),
        }
        Ok(())
    }

    /// Returns the question that stopped it, if one did.
    #[inline]
    fn run(
        &mut self,
        command: Command<&Opening>,
        answers: Answers<'_>,
    ) -> Result<Option<Question>, Error> {
        self.events.clear();
        let mut engine = Engine::new(&mut self.state, &mut self.events, self.detail, answers);
        let result = match command {
            Command::Start(opening) => engine.start(opening).map(Ok),
            Command::Play { card, target } => engine.play_card(card, target),
            Command::Attack { unit, target } => engine.order_attack(unit, target),
            Command::EndTurn => engine.pass().map(Ok),
        };
        let (steps, halt) = engine.finish();
        self.steps += u64::from(steps);
        match (result, halt.map(|halt| *halt)) {
            (Ok(Err(illegal)), _) => Err(illegal.into()),
            (_, None) => Ok(None),
            (_, Some(Halt::Question(question))) => Ok(Some(question)),
            (_, Some(Halt::Endless(sources, limit))) => {
                let mut keys: Vec<String> = Vec::new();
                for key in sources.into_iter().map(|source| self.state.game.key(source)) {
                    if !keys.contains(&key) {
                        keys.push(key);
                    }
                }
                if keys.is_empty() {
                    keys.push("combat".into());
                }
                let error = Error::Endless { keys, limit };
                self.stopped = Some(Box::new(Stopped::Failed(error.clone())));
                Err(error)
            }
        }
    }

    /// The choice that must be made before anything else.
    #[inline]
    pub fn question(&self) -> Option<&Question> {
        match self.stopped.as_deref()? {
            Stopped::Asking { question, .. } => Some(question),
            Stopped::Failed(_) => None,
        }
    }

    /// The side that has something to decide. `None` once the fight is over.
    #[inline]
    pub fn to_act(&self) -> Option<Side> {
        match self.stopped.as_deref() {
            Some(Stopped::Asking { question, .. }) => Some(question.side),
            Some(Stopped::Failed(_)) => None,
            None => self.state.progress.acting.map(|hero| self.state.side_of(hero)),
        }
    }

    /// A fight that stopped at a limit is unfinished.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        match self.stopped.as_deref() {
            Some(Stopped::Asking { .. }) => None,
            Some(Stopped::Failed(_)) => Some(Outcome::Unfinished),
            None => self.state.progress.outcome,
        }
    }

    /// What followed the last action, or the start.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn set_detail(&mut self, detail: Detail) {
        self.detail = detail;
        self.events.clear();
    }

    /// How many effects the fight has run, as a measure of work that no clock is needed for.
    #[inline]
    pub fn steps(&self) -> u64 {
        self.steps
    }

    #[inline]
    pub fn board(&self) -> Board<'_> {
        Board(&self.state)
    }

    /// Whether an entry's `require` effects hold for a unit, with an object as `this`.
    pub fn meets(&self, entry: EntryIndex, unit: ObjectId, this: ObjectId) -> bool {
        let requirements = &self.state.game.prepared(entry).requirements;
        let mut context = Context::new(unit, this, Source::Entry(entry));
        peek(&self.state, |query| query.all_hold(requirements, &mut context)).unwrap_or(false)
    }

    /// A number of an object, after modifiers. One that the game lacks is 0.
    pub fn stat(&self, object: ObjectId, stat: &Stat) -> i32 {
        let stat =
            self.state.game.linked(stat).ok().filter(|_| self.state.object(object).is_some());
        stat.and_then(|stat| peek(&self.state, |query| query.stat(object, &stat))).unwrap_or(0)
    }
}
