//! What follows from the effect trees: prices, bounds on stacks, and descriptions to compare.

mod appraisal;
pub mod bound;
mod canon;
pub mod description;
mod expression;
mod memo;
pub mod odds;
pub mod plays;
mod price;
pub mod ranking;
pub mod twins;
mod view;

pub use appraisal::{Band, Prices};
pub use expression::{Context, Expression, Stop};
pub use price::PricedTerm;
pub use view::names_of;
