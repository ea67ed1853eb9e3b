//! Why a game, a setup or an action is refused.

use thiserror::Error;

#[derive(Debug, Clone, PartialEq, Eq, Error)]
pub enum Error {
    /// The content or the setup cannot be played.
    #[error("cannot play {key}: {why}")]
    Invalid {
        /// The key of what is at fault: an entry's, `status.poison`, `combat` or `setup`.
        key: String,
        why: String,
    },
    /// The action cannot be taken now. The fight is as it was.
    #[error(transparent)]
    Illegal(#[from] Illegal),
    /// The fight has stopped at a limit, and takes no more actions.
    #[error("the effects of {} go on and on, past the limit of {limit}", keys.join(", "))]
    Endless {
        /// The keys of what was under way, outermost first.
        keys: Vec<String>,
        /// As in "100000 steps for one action".
        limit: String,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Error)]
pub enum Illegal {
    #[error("the fight is over")]
    Over,
    #[error("a choice must be made first")]
    MustAnswer,
    #[error("there is no choice to make")]
    NoQuestion,
    #[error("that is not one of the choice's answers")]
    NotAnAnswer,
    #[error("it is not in the hand")]
    NotHeld,
    #[error("it is unplayable")]
    Unplayable,
    #[error("it costs {cost}, and there is only {available} to pay with")]
    TooDear { cost: i32, available: i32 },
    #[error("its condition does not hold")]
    Unmet,
    #[error("a rule forbids it")]
    Forbidden,
    #[error("it has been used as often as it can be")]
    UsedUp,
    #[error("there is no room for it")]
    NoRoom,
    #[error("it cannot be aimed at that unit")]
    BadTarget,
    #[error("that card cannot be predicted")]
    BadPrediction,
    #[error("it is not a living unit of the side whose turn it is")]
    NotOwnUnit,
    #[error("it has no attack")]
    NoAttack,
    #[error("it arrived this turn")]
    JustArrived,
    #[error("it has already attacked this turn")]
    HasAttacked,
}

impl Error {
    pub(crate) fn invalid(key: impl ToString, why: impl Into<String>) -> Self {
        Self::Invalid { key: key.to_string(), why: why.into() }
    }
}
