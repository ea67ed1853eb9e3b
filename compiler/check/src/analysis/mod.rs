//! What follows from the effect trees: prices, bounds on stacks, and descriptions to compare.

mod appraisal;
pub mod bound;
mod canon;
pub mod description;
mod expression;
pub mod odds;
pub mod plays;
pub mod ranking;
pub mod twins;

pub use appraisal::{Band, Prices};
pub use expression::{Context, Expression, PricedTerm, Stop, names_of};
