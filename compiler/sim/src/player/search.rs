//! A beam search over the plays of one turn.

use std::ops::Range;

use super::memory::{Key, Memory};
use super::outlook::{outlook, play_at_hand, standing};
use crate::fight::{Board, Choice, Fight, Luck, UnitId};
use crate::program::{Form, PlayId, Program, SourceId};

/// How many lines of play are kept at each depth.
const WIDTH: usize = 16;
/// How many plays ahead it plans.
const DEPTH: usize = 6;
/// What unspent energy counts for when lines are dropped, or dear cards would crowd out cheap ones.
const THRIFT: f32 = 3.0;
/// Between equal lines, the one that draws with more energy left wins.
const CURIOSITY: f32 = 0.01;

pub struct Search<'p> {
    dream: Fight<'p>,
    /// The first `len` are in use, and the rest keep their memory for later.
    lines: Vec<Line>,
    len: usize,
    /// The lines to go on from.
    kept: Vec<usize>,
    /// Each with the effects that it took to imagine.
    outlooks: Memory<(f32, u32)>,
    thought: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Plan {
    /// Last first, each with the position that it should lead to.
    steps: [Option<(Choice, Key)>; DEPTH],
    /// How many effects it took to imagine.
    pub thought: u32,
}

/// Some plays in a row, and where they lead. Line 0 is no play at all.
#[derive(Default)]
struct Line {
    board: Board,
    key: Key,
    before: usize,
    last: Choice,
    outlook: f32,
    curiosity: f32,
}

impl Plan {
    pub fn steps(&self) -> impl Iterator<Item = (Choice, Key)> {
        self.steps.iter().rev().flatten().copied()
    }

    /// Whether it stops because nothing more is worth playing.
    pub fn is_whole_turn(&self) -> bool {
        self.steps[DEPTH - 1].is_none()
    }
}

impl Line {
    fn score(&self) -> f32 {
        self.outlook + self.curiosity
    }
}

impl<'p> Search<'p> {
    pub fn new(program: &'p Program) -> Self {
        let (lines, len, kept, thought) = Default::default();
        Self {
            dream: Fight::imagined(program),
            lines,
            len,
            kept,
            outlooks: Memory::new(1 << 16),
            thought,
        }
    }

    /// Copies what the hero can see. It knows only how many cards a rival holds.
    pub fn look_at(&mut self, fight: &Fight<'p>, hero: UnitId) -> Key {
        let dream = &mut self.dream;
        dream.board.clone_from(&fight.board);
        // Starting somewhere else in each turn evens out what it expects to draw.
        dream.board.imagined = [fight.board.turn(); 2];
        let rival = fight.board.units[hero].side.other();
        let held = dream.board.hands[rival.index()].len();
        dream.board.hands[rival.index()].clear();
        for _ in 0..held {
            let card = dream.typical_card(rival);
            dream.take_in_hand(rival, card);
        }
        Key::of(&dream.board)
    }

    /// The best plays from the position last looked at, or else what would never stop.
    pub fn plan(&mut self, hero: UnitId) -> Result<Plan, SourceId> {
        (self.len, self.thought, self.dream.runaway) = (0, 0, None);
        self.add_line(0, Choice::default(), 0.0, 0);
        let mut line = self.best_line(hero);
        let mut plan = Plan { thought: self.thought, ..Plan::default() };
        for step in &mut plan.steps {
            *step = (line > 0).then(|| (self.lines[line].last, self.lines[line].key));
            line = self.lines[line].before;
        }
        self.dream.runaway.map_or(Ok(plan), Err)
    }

    fn best_line(&mut self, hero: UnitId) -> usize {
        let (mut best, mut newest) = (0, 0..1);
        for depth in 0..DEPTH {
            self.keep_best(newest, hero);
            let peers = self.len;
            (0..self.kept.len()).for_each(|at| self.extend(self.kept[at], hero, peers));
            newest = peers..self.len;
            if let Some(win) = self.best_win(newest.clone(), hero) {
                return win;
            }
            if newest.is_empty() {
                break;
            }
            if depth == 0 {
                self.weigh(0, hero);
            }
            for line in newest.clone() {
                self.weigh(line, hero);
                if self.lines[line].score() > self.lines[best].score() {
                    best = line;
                }
            }
        }
        best
    }

    fn keep_best(&mut self, among: Range<usize>, hero: UnitId) {
        let lines = &self.lines;
        self.kept.clear();
        self.kept.extend(among.filter(|&at| lines[at].board.winner.is_none()));
        let promise =
            |at: usize| lines[at].score() + THRIFT * lines[at].board.units[hero].energy as f32;
        self.kept.sort_unstable_by(|&a, &b| promise(b).total_cmp(&promise(a)).then(a.cmp(&b)));
        self.kept.truncate(WIDTH);
    }

    fn best_win(&self, among: Range<usize>, hero: UnitId) -> Option<usize> {
        let board = |at: usize| &self.lines[at].board;
        let wins = among.filter(|&at| board(at).winner == Some(board(at).units[hero].side));
        let worth = |at: usize| standing(self.dream.program, board(at), hero, true);
        wins.rev().max_by(|&a, &b| worth(a).total_cmp(&worth(b)))
    }

    /// Takes the dream back to a line, with the same luck every time.
    fn return_to(&mut self, line: usize) {
        self.dream.board.clone_from(&self.lines[line].board);
        (self.dream.luck, self.dream.steps) = (Luck::imagined(self.dream.board.tick), 0);
    }

    /// Adds a line for each play that can follow line `from`. Those from `peers` on are as long.
    fn extend(&mut self, from: usize, hero: UnitId, peers: usize) {
        self.return_to(from);
        let foes = self.dream.open_foes(hero);
        let (mut nth, mut tried) = (0, None::<PlayId>);
        while let Some(id) = play_at_hand(&self.dream, hero, nth) {
            nth += 1;
            let play = &self.dream.program.plays[id];
            if tried.replace(id) == Some(id) || self.dream.price(hero, play).is_none() {
                continue;
            }
            for foe in foes.iter().take(if play.traits.is_aimed { usize::MAX } else { 1 }) {
                for arms in 0..1 << play.traits.choices.min(3) {
                    let foe = play.traits.is_aimed.then_some(foe);
                    self.try_play(
                        from,
                        hero,
                        Choice { play: id, foe, ally: None, arms: Some(arms) },
                        peers,
                    );
                    self.return_to(from);
                }
            }
        }
    }

    fn try_play(&mut self, from: usize, hero: UnitId, choice: Choice, peers: usize) {
        let is_card = self.dream.program.plays[choice.play].form == Form::Card;
        let held = self.dream.board.hand(hero).len() - usize::from(is_card);
        if self.dream.play(hero, choice) {
            self.thought = self.thought.saturating_add(self.dream.steps);
            let board = &self.dream.board;
            let drew = if board.hand(hero).len() > held { board.units[hero].energy + 1 } else { 0 };
            let curiosity = self.lines[from].curiosity + CURIOSITY * drew.min(10) as f32;
            self.add_line(from, choice, curiosity, peers);
        }
    }

    /// Takes the dream's board for a line, unless a peer has come to the same.
    fn add_line(&mut self, before: usize, last: Choice, curiosity: f32, peers: usize) {
        let key = Key::of(&self.dream.board);
        if let Some(same) = self.lines[peers..self.len].iter_mut().find(|line| line.key == key) {
            if curiosity > same.curiosity {
                (same.before, same.last, same.curiosity) = (before, last, curiosity);
            }
            return;
        }
        if self.len == self.lines.len() {
            self.lines.push(Line::default());
        }
        let line = &mut self.lines[self.len];
        std::mem::swap(&mut line.board, &mut self.dream.board);
        (line.key, line.before, line.last, line.curiosity) = (key, before, last, curiosity);
        self.len += 1;
    }

    fn weigh(&mut self, line: usize, hero: UnitId) {
        let key = self.lines[line].key;
        let (outlook, steps) = self.outlooks.recall(key).unwrap_or_else(|| {
            self.return_to(line);
            (outlook(&mut self.dream, hero), self.dream.steps)
        });
        if self.dream.runaway.is_none() {
            self.outlooks.keep(key, (outlook, steps));
        }
        self.lines[line].outlook = outlook;
        self.thought = self.thought.saturating_add(steps);
    }
}
