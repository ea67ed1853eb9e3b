//! What is kept while one action is worked out: who answers questions, and how near the limits are.

use smallvec::SmallVec;

use crate::action::{Answer, Question};
use crate::board::Board;
use crate::ids::{ObjectId, Source};
use crate::limits;
use crate::luck::Luck;
use crate::state::Tallies;

/// The action cannot go on. `Run::halt` says why, which keeps every `Flow` small.
#[derive(Debug)]
pub struct Stop;

pub type Flow<T = ()> = Result<T, Stop>;

/// Answers a question at once.
pub type Chooser<'r> = dyn FnMut(&Board<'_>, &Question) -> Answer + 'r;

pub enum Answers<'r> {
    /// Those given so far. The action stops at the first question past them.
    Given(&'r [Answer]),
    /// The same, with new luck from this seed once so many have been given.
    Reseeded(&'r [Answer], usize, u64),
    Chooser(&'r mut Chooser<'r>),
    /// Nothing is really happening, so any answer will do.
    Any,
}

#[derive(Debug)]
pub enum Halt {
    Question(Question),
    /// What was under way, and the limit that it reached.
    Endless(Vec<Source>, String),
}

/// A card, trigger or modifier that is under way.
#[derive(Debug, Clone, Copy)]
pub struct Frame {
    pub holder: ObjectId,
    /// The address of the rule, or 0.
    pub rule: usize,
    pub source: Source,
}

pub struct Run<'r> {
    /// These two are the state's, lent here because reading a value can change them.
    pub luck: Luck,
    pub rations: Tallies,
    answers: Answers<'r>,
    answered: usize,
    pub halt: Option<Box<Halt>>,
    /// Outermost first.
    pub frames: SmallVec<[Frame; 4]>,
    pub steps: u32,
    pub most_steps: u32,
    reads: u32,
    nesting: u32,
}

impl<'r> Run<'r> {
    #[inline]
    pub fn new(luck: Luck, rations: Tallies, answers: Answers<'r>) -> Self {
        Self {
            luck,
            rations,
            answers,
            answered: 0,
            halt: None,
            frames: SmallVec::new(),
            steps: 0,
            most_steps: limits::STEPS,
            reads: 0,
            nesting: 0,
        }
    }

    /// A chooser that gives no answer of the question's is taken to give the first.
    pub fn ask(&mut self, board: Board<'_>, question: Question) -> Flow<Answer> {
        self.answered += 1;
        self.check(self.answered, limits::ANSWERS, "choices for one action")?;
        let answer = match &mut self.answers {
            Answers::Given(given) => given.get(self.answered - 1).copied(),
            Answers::Reseeded(given, known, seed) => {
                if self.answered == *known + 1 {
                    self.luck = Luck::new(*seed);
                }
                given.get(self.answered - 1).copied()
            }
            Answers::Chooser(choose) => Some(choose(&board, &question)),
            Answers::Any => Some(Answer::No),
        };
        match answer {
            Some(answer) if question.answers.contains(&answer) => Ok(answer),
            Some(_) => Ok(question.answers[0]),
            None => {
                self.halt = Some(Box::new(Halt::Question(question)));
                Err(Stop)
            }
        }
    }

    #[inline]
    pub fn check(&mut self, count: usize, limit: usize, what: &str) -> Flow {
        if count > limit { Err(self.give_up(limit, what)) } else { Ok(()) }
    }

    #[cold]
    fn give_up(&mut self, limit: usize, what: &str) -> Stop {
        let sources = self.frames.iter().map(|frame| frame.source).collect();
        self.halt = Some(Box::new(Halt::Endless(sources, format!("{limit} {what}"))));
        Stop
    }

    #[inline]
    pub fn step(&mut self) -> Flow {
        self.steps += 1;
        if self.steps > self.most_steps {
            return Err(self.give_up(limits::STEPS as usize, "effects for one action"));
        }
        Ok(())
    }

    #[inline]
    pub fn read(&mut self, count: usize) -> Flow {
        self.reads = self.reads.saturating_add(count as u32);
        self.check(self.reads as usize, limits::READS as usize, "look-ups for one action")
    }

    /// Counts a node that has others inside it, until `ascend`. The native stack is not endless.
    #[inline]
    pub fn descend(&mut self) -> Flow {
        self.nesting += 1;
        self.check(self.nesting as usize, limits::NESTING as usize, "effects inside each other")?;
        self.read(1)
    }

    #[inline]
    pub fn ascend(&mut self) {
        self.nesting -= 1;
    }

    #[inline]
    pub fn enter(&mut self, frame: Frame) -> Flow {
        self.frames.push(frame);
        self.check(self.frames.len(), limits::CHAIN, "cards and triggers that set each other off")
    }

    #[inline]
    pub fn leave(&mut self) {
        self.frames.pop();
    }

    #[inline]
    pub fn is_under_way(&self, holder: ObjectId, rule: usize) -> bool {
        self.frames.iter().any(|frame| frame.rule == rule && frame.holder == holder)
    }
}
