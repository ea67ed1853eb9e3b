//! What follows from the programs: prices, bounds on stacks, and descriptions to compare.

mod appraisal;
pub mod bound;
mod canon;
pub mod caps;
pub mod description;
pub mod excess;
mod expression;
pub mod flow;
pub mod odds;
pub mod order;
pub mod plays;
pub mod programs;
pub mod ranking;
pub mod standing;
pub mod tier;
pub mod twins;

pub(crate) use appraisal::Appraisal;
pub use appraisal::{Band, Prices};
pub use expression::{Context, Expression, PricedTerm, Stop, names_of};
