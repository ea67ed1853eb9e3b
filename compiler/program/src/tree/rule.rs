//! What lasts: triggers and modifiers, and the events that they are about.

use super::*;

nodes! {
    /// A trigger or a modifier, with when it applies.
    pub struct Rule {
        pub kind: RuleKind,
        /// It applies only while this holds, which is asked each time that it would.
        #[serde(default, skip_serializing_if = "is_default")]
        pub only_if: Option<Condition>,
        /// What an event must pass, in order. A granted rule ends when an `at_most` for the fight
        /// is used up.
        #[serde(default, skip_serializing_if = "is_default")]
        pub limits: Vec<Limit>,
        /// Where the object that has it must be. Without it: on the board, carried, in a zone whose
        /// rules apply, or for an unplayable card, in the hand. A rule that a card was granted
        /// applies anywhere.
        #[serde(default, skip_serializing_if = "is_default")]
        pub scope: Option<Scope>,
    }

    /// What a rule does.
    #[expect(clippy::large_enum_variant, reason = "a rule is always boxed as a whole")]
    pub enum RuleKind {
        /// Does effects after any of some events. It never sets itself off.
        Trigger { on: Vec<Pattern>, effects: Vec<Effect> },
        Modifier(Modifier),
    }

    /// Where an object must be for its own rule to apply.
    pub enum Scope {
        In(Zone),
        /// Any zone but `deck` and `gone`.
        Anywhere,
    }

    /// How often a rule applies. A modifier of a cost or of `repeats` is used when a card is played
    /// with it, `skips_turn` when a turn is skipped, and the rest when they meet an event.
    pub enum Limit {
        /// Only the first so many times in the period.
        AtMost { times: Value, per: Period },
        /// Only each so-manyth time, counted afresh in each period. For triggers.
        Every { nth: Value, per: Period },
        /// Once for each so many points of the events' amounts. For triggers.
        EveryPoints(Value),
    }

    /// A standing change to the rules of the fight.
    pub enum Modifier {
        /// Changes the amount of `damage`, `hp_loss`, `heal`, `gain` or a resource's `lose` before
        /// it happens. What changes `damage` as it is `taken` changes `lose_hp` too.
        Amount { of: Pattern, stage: Stage, by: Adjustment },
        /// Changes a number of every object that passes a filter, whenever it is read. Any but
        /// `hp`.
        Stat { of: Filter, stat: Stat, by: Adjustment },
        /// Gives a flag to every object that passes a filter, or with `off`, takes it away.
        Flag {
            of: Filter,
            flag: Flag,
            #[serde(default, skip_serializing_if = "is_default")]
            off: bool,
        },
        /// Stops an event from happening, and does effects in its place. With none, it only
        /// forbids. A `play` or an `attack` can only be forbidden.
        Replace {
            event: Pattern,
            #[serde(default, skip_serializing_if = "is_default")]
            with: Vec<Effect>,
        },
        /// Makes `damage` or an `attack` land on another unit.
        Redirect { event: Pattern, to: Selector },
        /// At the top of a status's program: each stack stops a point of damage, and is spent.
        Absorb {
            /// Statuses that absorb only after this one.
            #[serde(default, skip_serializing_if = "is_default")]
            before: Vec<StatusId>,
        },
    }

    /// Whose part of an amount a modifier is. The dealer's comes first, unless the damage formula
    /// says otherwise.
    #[derive(Copy, Eq)]
    pub enum Stage {
        Dealt,
        Taken,
    }

    /// How a modifier changes a number. Each `set` applies first, then `add`, `percent`, and the
    /// bounds; for damage, the formula says when `add` and `percent` do.
    pub enum Adjustment {
        /// Of several, the lowest cost wins, and the highest of anything else.
        Set(Value),
        Add {
            amount: Value,
            /// It takes the number no lower than this.
            #[serde(default, skip_serializing_if = "is_default")]
            floor: Option<Value>,
        },
        /// 50 is half as much again, and -25 a quarter less.
        Percent {
            amount: Value,
            #[serde(default, skip_serializing_if = "is_default")]
            floor: Option<Value>,
        },
        AtMost(Value),
        AtLeast(Value),
    }

    /// Something that an object is or is not.
    #[derive(Copy, Eq)]
    pub enum Flag {
        /// The card goes to `exhaust` once played.
        Exhausts,
        /// The card stays in the hand as a turn ends.
        Retained,
        /// The card starts the fight in the hand.
        Innate,
        /// The card goes to `exhaust` if it is in the hand as a turn ends.
        Ethereal,
        Unplayable,
        /// The other side must aim at this unit.
        Taunts,
        /// The other side cannot aim at or choose this unit.
        Untargetable,
        /// The unit does nothing on its turn.
        SkipsTurn,
        /// The rules of the object's own program do not apply.
        Muted,
        /// The unit can attack on the turn in which it arrives.
        Hasty,
        /// Only a card that stays in play can be aimed at this unit, or choose it.
        Warded,
        /// The hero does not see its foes' next moves.
        Unaware,
    }

    /// The events that a rule or a count is about. A part that is left out matches anything.
    pub struct Pattern {
        pub kind: EventKind,
        /// The object that it happens to.
        #[serde(default, skip_serializing_if = "is_default")]
        pub subject: Option<Filter>,
        /// The unit that brings it about.
        #[serde(default, skip_serializing_if = "is_default")]
        pub actor: Option<Filter>,
        /// The card, relic or unit whose program brings it about.
        #[serde(default, skip_serializing_if = "is_default")]
        pub source: Option<Filter>,
        #[serde(default, skip_serializing_if = "is_default")]
        pub cause: Option<Cause>,
    }

    /// What sort of thing brings an event about.
    pub enum Cause {
        /// Damage that a card or a move itself deals to the other side.
        Attack,
        /// A status's rules.
        Status(StatusId),
    }

    /// What happens. Those marked (*) can be replaced.
    pub enum EventKind {
        /// For each unit, as the fight starts or the unit is summoned.
        FightStart,
        /// The fight is won. The subject is the player.
        FightEnd,
        /// A side's turn starts. The subject is its hero, or its front unit.
        SideStart,
        /// A unit's turn starts, before it draws.
        TurnStart,
        /// A hero has drawn for its turn, and is about to play.
        TurnReady,
        /// A unit's turn ends, before its hand is put away.
        TurnEnd,
        /// (*) A card has been played. The amount is what was paid.
        Play,
        /// An ability, item or move has been used. For a move, the subject is the unit.
        Use,
        /// (*) A card is drawn. The actor is the hero that draws it.
        Draw,
        /// (*) An object changes zone, other than by being drawn, played, reshuffled, or discarded
        /// with the hand as a turn ends. The actor is its owner.
        Move {
            #[serde(default, skip_serializing_if = "is_default")]
            from: Option<Zone>,
            #[serde(default, skip_serializing_if = "is_default")]
            to: Option<Zone>,
        },
        /// A card with the flag `retained` stays in the hand.
        Retain,
        /// A zone is shuffled. The subject is the unit whose zone it is.
        Shuffle,
        /// (*) An object is made, or a unit is summoned.
        Create {
            #[serde(default, skip_serializing_if = "is_default")]
            to: Option<Zone>,
        },
        /// (*) An object is transformed.
        Transform,
        /// (*) An object is upgraded.
        Upgrade,
        /// An object is revealed.
        Reveal,
        /// (*) A hit, even if all of it is absorbed. Afterwards, the amount is the HP that it took.
        Damage,
        /// (*) A unit loses HP, to damage or `lose_hp`.
        HpLoss,
        /// (*) A unit regains HP.
        Heal,
        /// (*) A number rises. The amount is by how much.
        Gain(Stats),
        /// (*) A number falls, or is spent.
        Lose(Stats),
        /// A number falls to 0.
        Deplete(Stats),
        /// A unit is at 0 HP, and lives if a trigger revives it.
        Dying,
        /// (*) A unit dies, or another object is destroyed. Its own rules still hear of it.
        Death,
        /// (*) A `signal`.
        Signal(SignalId),
        /// (*) A card has been paid for, and its effects are about to happen.
        Announce,
        /// (*) A unit, the actor, is about to attack another.
        Attack,
        /// A unit, the actor, has attacked another.
        AttackEnd,
    }

    /// The numbers that an event may be about.
    pub enum Stats {
        One(Stat),
        Statuses(Polarity),
    }
}
