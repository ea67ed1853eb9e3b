//! Why a sentence has no reading.

use cardc_program::Effect;

/// How to reword a sentence whose words all fit, and which would still be read wrongly.
pub type Refusal = &'static str;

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
