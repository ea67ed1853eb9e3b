//! One fight: the turns, and who acts in them. A fight is real, or imagined by a player who is
//! weighing a play. An imagined one does not know the piles.

/// Adds a line to the log, if one is being kept.
macro_rules! say {
    ($fight:expr, $($words:tt)*) => {
        if $fight.log.is_some() {
            let line = format!($($words)*);
            $fight.say(&line);
        }
    };
}

mod board;
mod cards;
mod damage;
mod effects;
mod log;
mod luck;
mod plays;
mod rules;
mod statuses;
mod terms;
mod units;

pub use board::{Board, UnitId};
use cards::Piles;
pub use log::{Log, LogTurn, Outcome};
pub use luck::Luck;
pub use plays::Choice;
use rules::Event;

use crate::PlayError;
use crate::error::Refusal;
use crate::program::{First, Hook, Program, RuleId, Side, SourceId, Stacking, add};
use crate::tally::Tally;

/// The most effects in one fight, and how many more each side's turn allows. Triggers that feed
/// each other get there, and no real fight does.
const MOST_STEPS: u32 = 100_000;
const STEPS_A_TURN: u32 = 500;

pub struct Fight<'p> {
    pub program: &'p Program,
    pub board: Board,
    pub luck: Luck,
    /// By side. `None` in imagination.
    piles: Option<[Piles; 2]>,
    pub tally: Option<Tally>,
    pub log: Option<Vec<LogTurn>>,
    /// The triggers that are under way, outermost first.
    firing: Vec<(UnitId, RuleId)>,
    /// A card or a move is under way.
    is_playing: bool,
    pub steps: u32,
    /// Counts the actions done, to tell whether an effect came to anything.
    changes: u32,
    /// As a turn starts: the fraction of a point that rounding has spared the unit so far.
    spared: Option<f64>,
    /// What would not stop. Nothing more happens once this is set.
    pub runaway: Option<SourceId>,
}

impl<'p> Fight<'p> {
    pub fn imagined(program: &'p Program) -> Self {
        Self {
            program,
            board: Board::default(),
            luck: Luck::imagined(0),
            piles: None,
            tally: None,
            log: None,
            firing: Vec::new(),
            is_playing: false,
            steps: 0,
            changes: 0,
            spared: None,
            runaway: None,
        }
    }

    pub fn real(program: &'p Program) -> Self {
        Self { piles: Some(Default::default()), ..Self::imagined(program) }
    }

    /// Sets the fight up afresh, as far as the first turn.
    pub fn start(&mut self, luck: Luck) {
        let program = self.program;
        (self.luck, self.steps, self.runaway) = (luck, 0, None);
        self.board.clone_from(&Board { statuses: program.statuses.len(), ..Board::default() });
        for &(side, sheet) in &program.lineup {
            self.enter(side, sheet, self.board.units.len());
        }
        self.head();
        let units = self.board.units.len();
        (0..units).for_each(|unit| self.give_starting_stacks(unit));
        (0..units).for_each(|unit| self.deal(unit));
        (0..units).for_each(|unit| self.fire(Hook::FightStart, unit, Event::default()));
        (0..units).for_each(|unit| self.make_up_mind(unit));
        self.board.side = self.first_side().other();
    }

    fn first_side(&self) -> Side {
        let fastest =
            |side| self.board.living(side).iter().map(|id| self.board.units[id].speed).max();
        match self.program.settings.first {
            First::Faster if fastest(Side::Enemy) > fastest(Side::Player) => Side::Enemy,
            First::Faster | First::Player => Side::Player,
            First::Enemy => Side::Enemy,
        }
    }

    pub fn is_over(&self) -> bool {
        self.board.winner.is_some() || self.runaway.is_some()
    }

    /// Plays on until a hero has cards to choose, and returns it; or until the fight or
    /// `last_tick` is over.
    pub fn advance(&mut self, last_tick: u32) -> Option<UnitId> {
        while !self.is_over() {
            let board = &mut self.board;
            let Some(unit) = board.waiting.iter().min_by_key(|&unit| board.units[unit].rank) else {
                if board.tick >= last_tick {
                    break;
                }
                self.begin_side();
                continue;
            };
            board.waiting = board.waiting.without(unit);
            if self.begin_turn(unit) {
                if self.board.units[unit].is_hero {
                    return Some(unit);
                }
                self.make_moves(unit);
            }
            self.end_turn(unit);
        }
        None
    }

    fn begin_side(&mut self) {
        let board = &mut self.board;
        (board.tick, board.side) = (board.tick + 1, board.side.other());
        board.waiting = board.living(board.side);
        board.counters.retain(|(counter, _)| !counter.is_per_turn);
        board.sweep();
        self.head();
        for unit in self.board.living(self.board.side.other()).iter() {
            self.fire(Hook::FoeTurnStart, unit, Event::default());
        }
    }

    pub fn can_act(&self, unit: UnitId) -> bool {
        self.board.units[unit].hp > 0 && !self.is_over()
    }

    /// Whether the unit goes on to act.
    fn begin_turn(&mut self, id: UnitId) -> bool {
        let settings = &self.program.settings;
        let unit = &mut self.board.units[id];
        unit.cards_played = 0;
        // The energy is there first, so that a trigger can take some away.
        if unit.is_hero {
            unit.energy = add(unit.energy, settings.energy)
                .min(settings.max_energy.unwrap_or(i32::MAX))
                .max(0);
        }
        self.spared = Some(0.0);
        self.fire(Hook::TurnStart, id, Event::default());
        self.spared = None;
        if !self.can_act(id) {
            return false;
        }
        if self.use_up(Hook::SkipTurn, id, None) {
            say!(self, "{} skips the turn", self.name(id));
            return false;
        }
        if self.board.units[id].is_hero {
            self.draw(id, settings.draw);
        }
        self.can_act(id)
    }

    pub fn end_turn(&mut self, id: UnitId) {
        if !self.can_act(id) {
            return;
        }
        self.fire(Hook::TurnEnd, id, Event::default());
        for (status, about) in self.program.statuses.iter().enumerate() {
            if about.stacking == Stacking::Duration && self.can_act(id) {
                self.remove(id, status, 1);
            }
        }
        if self.board.units[id].is_hero && self.can_act(id) {
            self.put_hand_away(id);
            if !self.program.settings.keep_energy {
                self.board.units[id].energy = 0;
            }
        }
        self.make_up_mind(id);
    }

    /// Ends a real fight.
    pub fn finish(&mut self) -> Result<Outcome, PlayError> {
        let outcome = match self.board.winner {
            Some(Side::Player) => Outcome::Won,
            Some(Side::Enemy) => Outcome::Lost,
            None => Outcome::Unfinished,
        };
        if outcome == Outcome::Won {
            self.fire(Hook::FightEnd, 0, Event::default());
        }
        let Some(source) = self.runaway else { return Ok(outcome) };
        let why = "its effects go on and on, far past what any table could play";
        let help = "lower a count that it repeats, draws or adds by, or limit the triggers that it sets off";
        Err(Refusal::new(why, help).at(self.program.sources[source].place.field("rules")))
    }

    /// Counts one effect of `source`, and says whether it may happen.
    fn step(&mut self, source: SourceId) -> bool {
        self.steps += 1;
        self.stop_if(self.steps > MOST_STEPS + STEPS_A_TURN * self.board.tick, source)
    }

    /// Whether the fight goes on.
    fn stop_if(&mut self, is_too_much: bool, source: SourceId) -> bool {
        if is_too_much {
            self.runaway.get_or_insert(source);
        }
        self.runaway.is_none()
    }
}
