//! The player. It tries orders of its plays in imagination, and follows the one with the best
//! outlook for as long as the fight goes as it imagined.

mod outlook;

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

pub use outlook::appraise;

use crate::fight::{Board, Choice, Fight, Luck, UnitId};
use crate::program::{Form, Program};
use outlook::{outlook, play_at_hand, play_by_habit, standing};

/// How many lines of play are kept at each depth.
const WIDTH: usize = 4;
/// How many plays ahead it plans.
const DEPTH: usize = 6;
/// A turn with more plays than this is an endless combo, and is ended.
const MOST_PLAYS: usize = 60;
/// How many effects it imagines in one fight. After that it plays by habit.
const THOUGHT: u32 = 400_000;
/// Between equal lines, the one that draws with more energy left wins.
const CURIOSITY: f32 = 0.01;
const MEMORY: usize = 1 << 16;

pub struct Player<'p> {
    dream: Fight<'p>,
    /// The lines of the present search. The first `len` are in use, and the rest keep their memory.
    lines: Vec<Line>,
    len: usize,
    /// The lines to go on from.
    kept: Vec<usize>,
    /// The lines that lead to the best one, last first.
    plan: Vec<usize>,
    /// Outlooks by position. An outlook depends on nothing else, so this changes no result.
    memory: Vec<Memory>,
    thought: u32,
}

/// Some plays in a row, and where they lead.
#[derive(Default)]
struct Line {
    board: Board,
    key: u64,
    before: usize,
    last: Choice,
    outlook: f32,
    curiosity: f32,
}

#[derive(Clone, Copy, Default)]
struct Memory {
    key: u64,
    outlook: f32,
    steps: u32,
}

impl Line {
    fn score(&self) -> f32 {
        self.outlook + self.curiosity
    }
}

impl<'p> Player<'p> {
    pub fn new(program: &'p Program) -> Self {
        let (lines, kept, plan) = Default::default();
        Self {
            dream: Fight::imagined(program),
            lines,
            len: 0,
            kept,
            plan,
            memory: vec![Memory::default(); MEMORY],
            thought: 0,
        }
    }

    /// Plays every hero of a fight that has started, to its end.
    pub fn play_out(&mut self, fight: &mut Fight<'p>) {
        (self.thought, self.dream.runaway) = (0, None);
        while let Some(hero) = fight.advance(2 * fight.program.settings.turn_limit) {
            self.take_turn(fight, hero);
            fight.end_turn(hero);
        }
    }

    fn take_turn(&mut self, fight: &mut Fight<'p>, hero: UnitId) {
        let mut plays = 0;
        while plays < MOST_PLAYS && fight.can_act(hero) {
            if self.thought > THOUGHT {
                return play_by_habit(fight, hero);
            }
            self.search(fight, hero);
            fight.runaway = fight.runaway.or(self.dream.runaway);
            let mut is_whole_turn = self.plan.len() < DEPTH;
            while let Some(line) = self.plan.pop().filter(|_| fight.can_act(hero)) {
                fight.play(hero, self.lines[line].last);
                plays += 1;
                self.imagine(fight, hero);
                if key(&self.dream.board) != self.lines[line].key {
                    is_whole_turn = false;
                    break;
                }
            }
            if is_whole_turn {
                return;
            }
        }
    }

    /// Copies what the hero can see. It knows only how many cards a rival holds.
    fn imagine(&mut self, fight: &Fight<'p>, hero: UnitId) {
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
    }

    /// A beam search, which leaves its best line in `plan`.
    fn search(&mut self, fight: &Fight<'p>, hero: UnitId) {
        self.imagine(fight, hero);
        self.len = 0;
        self.add_line(0, Choice::default(), 0.0, 0);
        let (mut best, mut newest) = (0, 0..1);
        for _ in 0..DEPTH {
            self.keep_best(newest.clone(), hero);
            newest = self.len..self.len;
            for at in 0..self.kept.len() {
                self.extend(self.kept[at], hero, newest.start);
            }
            newest.end = self.len;
            if let Some(win) = self.best_win(newest.clone(), hero) {
                best = win;
                break;
            }
            if newest.is_empty() {
                break;
            }
            if newest.start == 1 {
                self.weigh(0, hero);
            }
            for line in newest.clone() {
                self.weigh(line, hero);
                if self.lines[line].score() > self.lines[best].score() {
                    best = line;
                }
            }
        }
        self.plan.clear();
        while best != 0 {
            self.plan.push(best);
            best = self.lines[best].before;
        }
    }

    /// Energy that a line has not spent yet counts for a little, or dear cards would crowd out
    /// cheap ones.
    fn keep_best(&mut self, among: std::ops::Range<usize>, hero: UnitId) {
        let lines = &self.lines;
        self.kept.clear();
        self.kept.extend(
            among.filter(|&at| {
                lines[at].board.winner.is_none() && lines[at].board.units[hero].hp > 0
            }),
        );
        let promise =
            |at: usize| lines[at].score() + 3.0 * lines[at].board.units[hero].energy as f32;
        self.kept.sort_unstable_by(|&a, &b| promise(b).total_cmp(&promise(a)).then(a.cmp(&b)));
        self.kept.truncate(WIDTH);
    }

    fn best_win(&self, among: std::ops::Range<usize>, hero: UnitId) -> Option<usize> {
        let board = |at: usize| &self.lines[at].board;
        let wins = among.filter(|&at| board(at).winner == Some(board(at).units[hero].side));
        let worth = |at: usize| standing(self.dream.program, board(at), hero, true);
        wins.rev().max_by(|&a, &b| worth(a).total_cmp(&worth(b)))
    }

    /// Adds a line for each play that can follow line `from`. Those from `peers` on are as long.
    fn extend(&mut self, from: usize, hero: UnitId, peers: usize) {
        let program = self.dream.program;
        self.dream.board.clone_from(&self.lines[from].board);
        let foes = self.dream.open_foes(hero);
        let (mut nth, mut tried) = (0, None);
        while let Some(id) = play_at_hand(&self.dream, hero, nth) {
            nth += 1;
            let play = &program.plays[id];
            if tried.replace(id) == Some(id) || self.dream.price(hero, play).is_none() {
                continue;
            }
            for foe in foes.iter().take(if play.traits.is_aimed { usize::MAX } else { 1 }) {
                for arms in 0..1 << play.traits.choices.min(3) {
                    let foe = play.traits.is_aimed.then_some(foe);
                    let choice = Choice { play: id, foe, ally: None, arms: Some(arms) };
                    let held =
                        self.dream.board.hand(hero).len() - usize::from(play.form == Form::Card);
                    (self.dream.luck, self.dream.steps) =
                        (Luck::imagined(self.dream.board.tick), 0);
                    if self.dream.play(hero, choice) {
                        self.thought = self.thought.saturating_add(self.dream.steps);
                        let board = &self.dream.board;
                        let drew = if board.hand(hero).len() > held {
                            board.units[hero].energy + 1
                        } else {
                            0
                        };
                        self.add_line(
                            from,
                            choice,
                            self.lines[from].curiosity + CURIOSITY * drew as f32,
                            peers,
                        );
                    }
                    self.dream.board.clone_from(&self.lines[from].board);
                }
            }
        }
    }

    /// Takes the dream's board for a line, unless a peer has come to the same.
    fn add_line(&mut self, before: usize, last: Choice, curiosity: f32, peers: usize) {
        let key = key(&self.dream.board);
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
        (line.key, line.before, line.last, line.curiosity, line.outlook) =
            (key, before, last, curiosity, 0.0);
        self.len += 1;
    }

    fn weigh(&mut self, at: usize, hero: UnitId) {
        let line = &mut self.lines[at];
        let memory = &mut self.memory[line.key as usize % MEMORY];
        if memory.key != line.key {
            self.dream.board.clone_from(&line.board);
            self.dream.steps = 0;
            let outlook = outlook(&mut self.dream, hero);
            let key = if self.dream.runaway.is_none() { line.key } else { !line.key };
            *memory = Memory { key, outlook, steps: self.dream.steps };
        }
        line.outlook = memory.outlook;
        self.thought = self.thought.saturating_add(memory.steps);
    }
}

fn key(board: &Board) -> u64 {
    FixedState::default().hash_one(board)
}
