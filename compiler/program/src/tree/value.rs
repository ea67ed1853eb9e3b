//! Numbers and conditions.

use super::*;

nodes! {
    /// A number. It may have a fraction, which is rounded down when an action uses it.
    pub enum Value {
        Number(f64),
        /// X: what was paid for the card.
        Paid,
        /// What the last action came to. Before any, in a rule, the event's amount.
        ThatMuch,
        /// What `let` put in a slot.
        Variable(Slot),
        /// A number of some objects, after modifiers, added up.
        Stat { of: Box<Selector>, stat: Stat },
        /// How many objects there are.
        Count(Box<Selector>),
        /// How many different entries they are of.
        Distinct(Box<Selector>),
        /// How many different statuses some units have.
        Statuses { of: Box<Selector>, which: Polarity },
        /// Past events. A card counts as played once its effects are done.
        Past { event: Box<Pattern>, period: Period, measure: Measure },
        /// The number of the turn, in which both sides act. Before the first it is 0.
        Turn,
        /// A whole number in a range, by luck.
        Roll { min: Box<Value>, max: Box<Value> },
        /// Rolls dice and adds them up: all, or only so many of the `highest` or the `lowest`.
        Dice {
            count: Box<Value>,
            sides: Box<Value>,
            #[serde(default, skip_serializing_if = "is_default")]
            highest: Option<Box<Value>>,
            #[serde(default, skip_serializing_if = "is_default")]
            lowest: Option<Box<Value>>,
        },
        Sum(Vec<Value>),
        Product(Vec<Value>),
        /// A division, rounded down. Division by 0 gives 0.
        Quotient { of: Box<Value>, by: Box<Value> },
        Min(Vec<Value>),
        Max(Vec<Value>),
        /// A value, cut so that all its uses in the period add up to at most `total`.
        Rationed { value: Box<Value>, total: Box<Value>, per: Period },
    }

    /// A number that an object has.
    #[derive(Eq)]
    pub enum Stat {
        Hp,
        /// Raising it raises HP as much.
        MaxHp,
        /// What a card or an ability costs.
        Cost,
        /// Decides which side acts first.
        Speed,
        /// Adds to each attack of a unit, or of a card, before the damage formula.
        Power,
        /// The place of an enemy's present phase, from 1, or 0 for none.
        Phase,
        /// How many moves an enemy makes each turn, or how many times a card's effects happen when
        /// it is played.
        Repeats,
        /// How many times each of an object's triggers fires for one event.
        Firings,
        /// How many cards a hero draws as its turn starts.
        TurnDraw,
        /// The stacks of a status.
        Status(StatusId),
        /// The most stacks that a unit can have of a status. Only a modifier changes it.
        Cap(StatusId),
        Resource(ResourceId),
        /// Any other number of the game's. It starts as the entry's field, or at 0.
        Field(FieldId),
    }

    /// Statuses, by whether they harm their holder.
    #[derive(Copy, Eq)]
    pub enum Polarity {
        Debuffs,
        Buffs,
        Both,
    }

    /// A stretch of the fight.
    #[derive(Copy, Eq)]
    pub enum Period {
        /// Since this card, move or trigger began.
        Effect,
        /// Since the side that is acting began its turn.
        Turn,
        /// The two sides' turns before this one. A limit cannot be counted over it.
        LastTurn,
        Fight,
        /// Since the first side began the turn in which both act.
        Round,
    }

    /// What is counted of past events.
    #[derive(Copy, Eq)]
    pub enum Measure {
        Times,
        /// Their amounts, added up.
        Total,
    }

    /// Something that holds or does not.
    pub enum Condition {
        Compare { left: Value, is: Comparison, right: Value },
        /// There is at least one such object.
        Exists(Selector),
        /// There is at least one, and each passes the filter. Of `ally`: some ally does, and becomes
        /// the `ally`.
        Is { what: Selector, filter: Filter },
        /// The last action came to something, or the last `may` was accepted and did.
        Did,
        /// The last damage killed a unit.
        Killed,
        /// It is your side's turn.
        YourTurn,
        /// Holds by luck, this percentage of the time.
        Chance(Value),
        Not(Box<Condition>),
        All(Vec<Condition>),
        Any(Vec<Condition>),
    }

    /// How the left of two values stands to the right.
    #[derive(Copy, Eq)]
    pub enum Comparison {
        Below,
        AtMost,
        Equal,
        AtLeast,
        Above,
    }
}
