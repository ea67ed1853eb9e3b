//! The verbs.

use super::*;

nodes! {
    /// Something that changes the fight. Its amount is worked out once, and then it is done to each
    /// selected object in turn. Afterwards `it` is those objects, and `that_much` is the total that
    /// was dealt, gained or lost, or else the number of objects.
    pub enum Action {
        /// Hits units, through the damage formula.
        Damage {
            to: Selector,
            amount: Value,
            #[serde(default, skip_serializing_if = "is_default")]
            pierce: Option<Pierce>,
        },
        /// Deals damage 1 at a time, each to a random unit. The dealer's modifiers apply once, to
        /// the total.
        Scatter { among: Selector, amount: Value },
        /// Takes HP. Only the victim's modifiers apply, and nothing absorbs it.
        LoseHp { who: Selector, amount: Value },
        /// Restores HP, up to the maximum.
        Heal { who: Selector, amount: Value },
        /// Kills units, and takes other objects out of the game.
        Destroy { what: Selector },
        /// Brings units back from 0 HP.
        Revive { who: Selector, hp: Value },
        /// Changes a status, a resource or any other number of an object.
        Change {
            of: Selector,
            stat: Stat,
            operation: Operation,
            amount: Value,
            /// The change takes the number no higher than this.
            #[serde(default, skip_serializing_if = "is_default")]
            ceiling: Option<Value>,
            /// `this_turn`, `round`, `turns`, `fight` or `run`. A status that absorbs, or stacks by duration,
            /// runs out in its own way instead.
            #[serde(default, skip_serializing_if = "is_default")]
            lasts: Duration,
        },
        /// Removes whole statuses: the one that fired the trigger, then those with most stacks.
        Cleanse {
            who: Selector,
            which: Polarity,
            /// Without it, all.
            #[serde(default, skip_serializing_if = "is_default")]
            count: Option<Value>,
        },
        /// Draws cards. An empty draw pile takes the shuffled discards.
        Draw { who: Selector, count: Value },
        /// Puts objects in a zone: discards, exhausts, returns, or moves a unit to the front.
        Move {
            what: Selector,
            to: Zone,
            #[serde(default, skip_serializing_if = "is_default")]
            at: Position,
            /// The unit that gets them. Without it, they stay their owner's.
            #[serde(default, skip_serializing_if = "is_default")]
            owner: Option<Selector>,
        },
        /// Two objects change places.
        Swap { first: Selector, second: Selector },
        /// Shuffles a zone.
        Shuffle { zone: Zone, of: Selector },
        /// Makes new objects from entries, or copies of objects with their changes. On the board,
        /// that is a summons. `what` is selected anew for each of `count`.
        Create {
            what: Selector,
            count: Value,
            to: Zone,
            #[serde(default, skip_serializing_if = "is_default")]
            at: Position,
            /// The unit that gets them. Without it, `you`.
            #[serde(default, skip_serializing_if = "is_default")]
            owner: Option<Selector>,
            /// Numbers that they start with, in place of their own.
            #[serde(default, skip_serializing_if = "is_default")]
            stats: Vec<StatValue>,
        },
        /// Makes each object a copy of the first of `into`, which is selected anew for each.
        Transform { what: Selector, into: Selector },
        /// Makes each object its entry's upgrade, if there is one. It keeps its changes.
        Upgrade { what: Selector },
        /// Shows objects to both sides, until they move or are shuffled.
        Reveal { what: Selector },
        /// Plays cards from wherever they are.
        Play {
            what: Selector,
            /// The foe to aim them at. Without it, a random one.
            #[serde(default, skip_serializing_if = "is_default")]
            at: Option<Selector>,
            /// Whether `you` pay for them, which they must be in the hand for. Otherwise they are free.
            #[serde(default, skip_serializing_if = "is_default")]
            pays: bool,
        },
        /// Gives objects a rule, and leaves `that_much` as it was. Inside it, `you` is the object
        /// or its owner, and `this` is the object, unless the giver gave it to itself.
        Grant {
            to: Selector,
            rule: Box<Rule>,
            /// Anything but `run`.
            #[serde(default, skip_serializing_if = "is_default")]
            lasts: Duration,
        },
        /// Takes away objects' rules, flags and statuses, and undoes changes to their fields.
        Reset { what: Selector },
        /// Announces an event of the game's own about each object, for triggers and counts. It
        /// leaves `it`, `that_much` and `did` as they were.
        Signal { name: SignalId, about: Selector, amount: Value },
        /// Ends the turn, once the card is done.
        EndTurn,
        /// Ends the fight.
        EndFight(Ending),
    }

    /// How `change` uses its amount.
    #[derive(Copy, Eq)]
    pub enum Operation {
        /// A gain, which modifiers apply to. A negative amount is a loss.
        Add,
        Remove,
        /// Removes the amount if there is that much, and otherwise nothing.
        Spend,
        Set,
        Multiply,
    }

    /// How long a rule or a change lasts.
    #[derive(Default)]
    pub enum Duration {
        /// Until the card, move or trigger is done.
        Effect,
        /// Until the side whose turn it is has finished it.
        ThisTurn,
        /// Until both sides have finished the turn in which both act.
        Round,
        /// Until the giver's turn starts this many turns from now, so that 1, "this turn", covers
        /// the other side's answer. A turn-start trigger fires this many times.
        Turns(Value),
        /// Until an event has happened, and its triggers have fired.
        Until(Box<Pattern>),
        #[default]
        Fight,
        /// The change is also made to the card in the run's deck that this one came from.
        Run,
    }

    /// Where in a zone an object goes. The top of the board is its front.
    #[derive(Copy, Default, Eq)]
    pub enum Position {
        /// A random place in the draw pile, the top of the discard pile, and the end of the rest.
        #[default]
        Usual,
        Top,
        Bottom,
        Random,
    }

    /// Stacks that damage passes through.
    pub struct Pierce {
        /// Without it, all.
        #[serde(default, skip_serializing_if = "is_default")]
        pub stacks: Option<Value>,
        /// Without any, all that absorb.
        #[serde(default, skip_serializing_if = "is_default")]
        pub statuses: Vec<StatusId>,
    }

    /// A number that a new object starts with.
    pub struct StatValue {
        pub stat: Stat,
        pub value: Value,
    }

    /// How a fight ends for `you`.
    #[derive(Copy, Eq)]
    pub enum Ending {
        Win,
        Lose,
        /// Neither side wins.
        Leave,
    }
}
