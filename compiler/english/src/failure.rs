//! Why a sentence has no reading.

use cardc_program::Effect;

/// How to reword a sentence whose words all fit, and which would still be read wrongly.
pub type Refusal = &'static str;

pub const NO_REFERENT: Refusal = "say what this refers to: nothing before it fits";
pub const NO_AMOUNT: Refusal = "say how much: no amount comes just before this";
pub const NO_ACTION: Refusal = "\"if you do\" needs an action just before it";
pub const NO_GAIN: Refusal = "say what is gained";
pub const NOT_DONE: Refusal =
    "nothing before this does that: say when it happened, as in \"this turn\"";
pub const NO_PILE: Refusal = "say where the cards are, or what this applies to";
pub const NOT_ONE: Refusal = "this refers to one, and what comes before it is several";
pub const NOT_LASTING: Refusal = "\"while\" needs an effect that lasts: use \"if\"";

#[derive(Debug, Clone, PartialEq)]
pub enum Failure {
    /// No rule goes past so many words.
    Stopped(usize),
    Refused(Refusal),
    /// Two readings that no rule decides between.
    Ambiguous(Box<[Vec<Effect>; 2]>),
    /// A rule of the grammar built something that is no program.
    Malformed(String),
}

impl Failure {
    /// Whether it only shows that a reading cannot be meant, so that a less likely one may be.
    /// Any other refusal leaves the sentence in doubt.
    pub(crate) fn rules_out(&self) -> bool {
        let lacks =
            [NO_REFERENT, NO_AMOUNT, NO_ACTION, NO_GAIN, NOT_DONE, NO_PILE, NOT_ONE, NOT_LASTING];
        !matches!(self, Self::Refused(why) if !lacks.contains(why))
    }
}
