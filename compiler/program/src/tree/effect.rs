//! Programs, and the effects that govern other effects.

use super::*;

/// What one rules text means: effects, done in order.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Program(pub Vec<Effect>);

/// A place, from 0 to 7, in which a program keeps objects or a number for later.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Slot(pub u8);

impl Slot {
    pub const COUNT: usize = 8;
}

nodes! {
    /// One step of a program.
    pub enum Effect {
        /// Does an action. It sets `it`, `that_much` and `did` for what follows.
        Do(Action),
        /// A trigger or a modifier. At the top of a program, a unit, relic or status has it from
        /// the start, and so does a card if the rule has a `scope`. Anywhere else, `you` get it
        /// when it is reached, for the rest of the fight.
        Rule(Box<Rule>),
        /// Does one of two lists of effects.
        If {
            test: Condition,
            then: Vec<Effect>,
            #[serde(default, skip_serializing_if = "is_default")]
            otherwise: Vec<Effect>,
        },
        /// Does the effects several times. The count is worked out once.
        Repeat { times: Value, effects: Vec<Effect> },
        /// Does the effects again and again, for as long as the test holds.
        While { test: Condition, effects: Vec<Effect> },
        /// Does the effects once for each object, which is `each` inside them.
        ForEach { of: Selector, effects: Vec<Effect> },
        /// Each unit does the effects, and is `you` inside them.
        As { who: Selector, effects: Vec<Effect> },
        /// Does `count` different options, in the order picked.
        Choose {
            options: Vec<Vec<Effect>>,
            count: Value,
            #[serde(default, skip_serializing_if = "is_default")]
            by: Decider,
        },
        /// Asks `you` whether to do the effects. If not, `did` is false.
        May { effects: Vec<Effect> },
        /// Does the effects at the start of your turn, this many turns from now.
        Later { turns: Value, effects: Vec<Effect> },
        /// Does the effects, unless they have already happened this many times in the period.
        Limited { times: Value, per: Period, effects: Vec<Effect> },
        /// Selects objects and makes them `it`. With a slot, they are also `bound` to it.
        Bind {
            what: Selector,
            #[serde(default, skip_serializing_if = "is_default")]
            slot: Option<Slot>,
        },
        /// Works out a number now, as the `variable` of a slot.
        Let { slot: Slot, value: Value },
        /// The card, move or choice can be used only while this holds. It stands at the top of a
        /// program. A `when` field compiles to these alone.
        Require(Condition),
        /// Says where effects came from. It means just what they do, in its place.
        From { origin: Origin, effects: Vec<Effect> },
        /// Text with no known meaning. A program that has any cannot be played.
        Opaque { text: String },
    }

    /// Who makes a choice. For a side with no hero, luck does.
    #[derive(Copy, Default, Eq)]
    pub enum Decider {
        #[default]
        You,
        /// The other side.
        Opponent,
        Luck,
    }

    /// The words that some effects came from.
    #[derive(Default, Eq)]
    pub struct Origin {
        /// The place of the sentence among the text's `effects`, from 0.
        #[serde(default, skip_serializing_if = "is_default")]
        pub sentence: Option<u32>,
        /// The id of the phrase that read them.
        #[serde(default, skip_serializing_if = "is_default")]
        pub phrase: Option<String>,
        /// The id of the keyword that they are the meaning of.
        #[serde(default, skip_serializing_if = "is_default")]
        pub keyword: Option<String>,
        /// Their first byte in the rules text, and the one after their last.
        #[serde(default, skip_serializing_if = "is_default")]
        pub span: Option<[u32; 2]>,
    }
}
