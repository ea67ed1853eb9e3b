//! The nodes of a program. They refer to each other in every direction, so they are one module,
//! kept in a file for each part of the language.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::id::{EntryId, FieldId, ResourceId, SignalId, StatusId, TagId, ZoneId};

/// Gives nodes their derives and their JSON form: `"you"`, or `{"number": 6}`.
macro_rules! nodes {
    ($($node:item)*) => {
        $(
            #[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
            #[serde(rename_all = "snake_case", deny_unknown_fields)]
            $node
        )*
    };
}

/// For `skip_serializing_if`, so that JSON holds only what differs from the default.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

mod action;
mod effect;
mod rule;
mod selector;
mod value;

pub use action::{Action, Duration, Ending, Operation, Pierce, Position, StatValue};
pub use effect::{Decider, Effect, Origin, Program, Slot};
pub use rule::{
    Adjustment, Cause, EventKind, Flag, Limit, Modifier, Pattern, Rule, RuleKind, Scope, Stage,
    Stats,
};
pub use selector::{Filter, Pick, Selector, Team, Zone};
pub use value::{Comparison, Condition, Measure, Period, Polarity, Stat, Value};
