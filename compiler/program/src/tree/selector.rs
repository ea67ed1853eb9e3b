//! Which objects an effect is about.

use super::*;

nodes! {
    /// A list of objects: units, cards, relics. An `entry`, `pool` or `blank` selects entries, which
    /// can be filtered, read and copied as objects can, and which no action changes.
    pub enum Selector {
        /// The unit whose card, move, relic or status the program is on. For a card that stands on
        /// the board, its hero.
        You,
        /// The card, relic or unit that the program is on. For a move or a status, the unit.
        This,
        /// The foe that the card is aimed at. In a trigger, the foe that the event was about.
        /// Otherwise one that taunts, or a hero's last target, or the one in front.
        Target,
        /// One other unit of your side: the last that an `is` found or that was the `ally`, or the one
        /// that the card is aimed at, or else the most wounded.
        Ally,
        /// What the last action or `bind` was about. Before any, in a rule, the event's subject;
        /// but in a rule about a moment of the turn, what `it` was when the rule was given.
        It,
        /// The object of the innermost `for_each`.
        Each,
        /// The object that a filter is testing, or that a pick is ranking.
        Candidate,
        /// What `bind` put in a slot.
        Bound(Slot),
        /// In a rule: the object that the event happened to.
        Subject,
        /// In a rule: the unit that brought the event about.
        Actor,
        /// In a rule: the card, relic or unit whose program brought the event about.
        Source,
        /// The living units, front first, and your side before the other.
        Units(Team),
        /// The heroes, which are the units that hold cards.
        Heroes(Team),
        /// The units at 0 HP.
        Fallen(Team),
        /// What is in a zone of some units' side, top first. In `carried`, what those units carry.
        In { zone: Zone, of: Box<Selector> },
        /// One entry.
        Entry(EntryId),
        /// Every entry with a tag, such as its kind, that can turn up at random.
        Pool(TagId),
        /// A unit with 1 HP and no rules, for a token that has no entry.
        Blank,
        /// The subjects of past events, newest first.
        Past { event: Box<Pattern>, period: Period },
        /// The units that own some objects. A unit's owner is its side's hero, or else itself.
        OwnerOf(Box<Selector>),
        /// What is on either side of some objects, in their zone.
        Beside(Box<Selector>),
        /// Those that pass a filter.
        Where { from: Box<Selector>, filter: Box<Filter> },
        /// Some of them: `count`, or all if there are fewer.
        Some { from: Box<Selector>, pick: Pick, count: Box<Value> },
        /// Those of each selector, without repeats.
        Union(Vec<Selector>),
    }

    /// How some objects are taken from more.
    pub enum Pick {
        Chosen(Decider),
        /// Chosen, and the chooser may stop early.
        UpTo(Decider),
        Random,
        First,
        Last,
        /// Those for which a value of the `candidate` is lowest.
        Least(Box<Value>),
        Most(Box<Value>),
    }

    /// A test of one object.
    pub enum Filter {
        /// It is one of these.
        Is(Selector),
        /// It was made from this entry, or from an upgrade of it.
        Entry(EntryId),
        Tag(TagId),
        Flag(Flag),
        /// Its entry is an upgrade.
        Upgraded,
        /// It is in this zone, of either side.
        In(Zone),
        /// It belongs to a side, whether or not it is alive.
        Team(Team),
        /// Its next move deals damage.
        IntendsDamage,
        /// A condition holds, with the object as the `candidate`.
        Test(Box<Condition>),
        Not(Box<Filter>),
        All(Vec<Filter>),
        Any(Vec<Filter>),
    }

    /// A side, as `you` see it.
    #[derive(Copy, Eq)]
    pub enum Team {
        Own,
        Other,
        Both,
    }

    /// Where an object is. Each side has one of each zone.
    #[derive(Eq)]
    pub enum Zone {
        Hand,
        Draw,
        Discard,
        Exhaust,
        /// Where units fight.
        Board,
        /// A unit's relics, traits, abilities and items. Their rules apply.
        Carried,
        /// A card is here while it is being played.
        Playing,
        /// The run's deck, which outlasts the fight. The fight's cards are copies of it.
        Deck,
        /// Out of the game: the dead, the destroyed, and cards that are played only once.
        Gone,
        Declared(ZoneId),
    }
}
