//! One way to read a run of tokens.

use std::ops::Range;
use std::rc::Rc;

use super::grammar::Action;

#[derive(Debug, Clone)]
pub struct Reading<'a> {
    pub what: What<'a>,
    pub tokens: Range<usize>,
    pub children: Vec<Rc<Reading<'a>>>,
    /// Two readings of the same words, here or further in, that no rule decides between.
    pub doubt: Option<[Rc<Reading<'a>>; 2]>,
    pub merit: Merit,
}

#[derive(Debug, Clone, Copy)]
pub enum What<'a> {
    Number(f64),
    Action(&'a Action),
}

/// What decides between readings, summed over a reading's nodes.
#[derive(Debug, Clone, Copy, Default)]
pub struct Merit {
    /// The words, and nodes, that come from shipped vocabularies.
    pub shipped: usize,
    /// Those that come from the game.
    pub own: usize,
    /// Numbers read from "a" or with their sign, where a wording might spell that out.
    pub guesses: usize,
    /// Items of lists, which might also read as a joined keyword.
    pub items: usize,
    /// Of which phrase has which words, whatever their nesting.
    pub fingerprint: u64,
}
