//! The limits of a game and of a fight. All are far above real use.

/// The largest number in a fight. Arithmetic stops here.
pub const NUMBER: i32 = 1_000_000_000;

pub const ENTRIES: usize = 20_000;
pub const STATUSES: usize = 500;
pub const RESOURCES: usize = 100;
pub const FIELDS: usize = 200;
pub const DECLARED_ZONES: usize = 16;
/// An enemy's moves, and its phases, are the bits of a `u64`.
pub const MOVES: usize = 64;
pub const TURNS: u32 = 1_000;
/// How deeply one program's nodes may nest.
pub const PROGRAM_DEPTH: usize = 100;

/// Units, cards and relics in one fight, the dead too.
pub const OBJECTS: usize = 10_000;
/// The cards in one zone that are not out of the game.
pub const CARDS: usize = 1_000;
/// Rules in force at one time, beside those of statuses; and likewise, changes to take back.
pub const RULES: usize = 5_000;
/// Past events that some program asks about.
pub const HISTORY: usize = 100_000;

/// Effects done for one action, and how many more each side's turn in it allows.
pub const STEPS: u32 = 100_000;
pub const STEPS_A_TURN: u32 = 1_000;
/// Objects and values looked at for one action.
pub const READS: u32 = 20_000_000;
/// Cards, triggers and modifiers under way, each set off by the one before.
pub const CHAIN: usize = 48;
/// Nodes under way, over that whole chain.
pub const NESTING: u32 = 300;
/// Answers given for one action.
pub const ANSWERS: usize = 2_000;
/// Dice in one roll.
pub const DICE: usize = 1_000;
/// The phases of a game's own course of play, and likewise its endings.
pub const PHASES: usize = 100;
