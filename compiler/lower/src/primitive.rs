//! The closed set of meanings that a phrase can be tied to with `means`.
//!
//! The table below is the one source of the names, the parameters and their manual page.

/// What a parameter takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    Number,
    Status,
    /// An entry of any kind, by its name.
    Entry,
    /// A value of a choice field.
    Choice,
    Effect,
    Target,
    Condition,
    Trigger,
}

#[derive(Debug, Clone, Copy)]
pub struct Param {
    pub name: &'static str,
    pub takes: Takes,
    pub required: bool,
}

/// Where in a sentence a primitive stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Happens once, when it is reached.
    Action,
    /// Holds for as long as its entry, status, duration or condition does.
    Standing,
    /// Governs other effects.
    Structure,
    Target,
    Condition,
    Trigger,
    Number,
    Keyword,
}

macro_rules! primitives {
    ($($role:ident { $(
        $variant:ident $name:literal ($($need:ident: $needs:ident),*) [$($may:ident: $takes:ident),*] $doc:literal
    )* })*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Primitive {
            $($(#[doc = $doc] $variant,)*)*
        }

        impl Primitive {
            pub const ALL: &[Self] = &[$($(Self::$variant,)*)*];

            pub fn name(self) -> &'static str {
                match self { $($(Self::$variant => $name,)*)* }
            }

            pub fn role(self) -> Role {
                match self { $($(Self::$variant => Role::$role,)*)* }
            }

            pub fn doc(self) -> &'static str {
                match self { $($(Self::$variant => $doc,)*)* }
            }

            pub fn params(self) -> &'static [Param] {
                match self { $($(Self::$variant => &[
                    $(Param { name: stringify!($need), takes: Takes::$needs, required: true },)*
                    $(Param { name: stringify!($may), takes: Takes::$takes, required: false },)*
                ],)*)* }
            }
        }
    };
}

// Each row: variant, name, (required parameters), [optional parameters], meaning.
primitives! {
    Action {
        Damage "damage" (amount: Number) [target: Target]
            "Hits the target, by default the foe. Modifiers apply, and statuses that absorb."
        LoseHp "lose_hp" (amount: Number) [target: Target]
            "Takes HP directly: nothing absorbs it."
        Heal "heal" (amount: Number) [target: Target]
            "Restores HP, up to the maximum."
        Revive "revive" (amount: Number) [target: Target]
            "Brings the target back from 0 HP, with this much."
        GainMaxHp "gain_max_hp" (amount: Number) [target: Target]
            "Raises maximum and current HP."
        GainSpeed "gain_speed" (amount: Number) [target: Target]
            "Raises the number that decides who acts first."
        Apply "apply" (status: Status) [amount: Number, target: Target]
            "Adds stacks, or turns, of a status: one, if there is no amount."
        Remove "remove" (status: Status) [amount: Number, target: Target]
            "Takes stacks away: all of them, if there is no amount."
        Cleanse "cleanse" () [amount: Number, target: Target]
            "Removes this many whole debuffs: all of them, if there is no amount."
        Multiply "multiply" (status: Status, factor: Number) [target: Target]
            "Multiplies the stacks that the target has."
        Draw "draw" (amount: Number) [target: Target]
            "Draws cards."
        Discard "discard" () [amount: Number, target: Target]
            "Discards cards from the hand: all of them, if there is no amount."
        ExhaustCards "exhaust_cards" () [amount: Number, target: Target]
            "Takes cards in the hand out of the fight: all of them, if there is no amount."
        Recall "recall" (amount: Number) []
            "Returns cards from the discard pile to the hand."
        AddToHand "add_to_hand" (card: Entry) [amount: Number]
            "Makes new copies of a card in the hand."
        AddToDraw "add_to_draw" (card: Entry) [amount: Number]
            "Shuffles new copies of a card into the draw pile."
        AddToDiscard "add_to_discard" (card: Entry) [amount: Number]
            "Makes new copies of a card in the discard pile."
        GainEnergy "gain_energy" (amount: Number) [target: Target]
            "Adds to the resource that pays for cards."
        LoseEnergy "lose_energy" (amount: Number) [target: Target]
            "Takes from the resource that pays for cards."
        GainMana "gain_mana" (amount: Number) [target: Target]
            "Adds to the second resource, which pays for abilities."
        LoseMana "lose_mana" (amount: Number) [target: Target]
            "Takes from the second resource."
        Summon "summon" (enemy: Entry) [amount: Number]
            "Brings new units onto the owner's side."
        MoveBack "move_back" () [target: Target]
            "Moves the target behind its allies."
        MoveFront "move_front" () [target: Target]
            "Moves the target in front of its allies."
        Swap "swap" (target: Target) []
            "The owner and the target change places."
        Guard "guard" (target: Target) []
            "The owner takes the next attack that is aimed at the target."
    }
    Standing {
        DealMore "deal_more" () [amount: Number, percent: Number]
            "All `damage` that the owner deals is greater."
        DealLess "deal_less" () [amount: Number, percent: Number]
            "All `damage` that the owner deals is smaller."
        AttackMore "attack_more" () [amount: Number, percent: Number]
            "The owner's attacks, which are its cards and moves, deal more damage."
        AttackLess "attack_less" () [amount: Number, percent: Number]
            "The owner's attacks deal less damage."
        TakeMore "take_more" () [amount: Number, percent: Number, status: Status]
            "The owner takes more damage from everything, or from one status's rules."
        TakeLess "take_less" () [amount: Number, percent: Number, status: Status, min: Number]
            "The owner takes less damage from everything, or from one status's rules, down to `min`."
        HitMore "hit_more" () [amount: Number, percent: Number]
            "Attacks on the owner deal more damage."
        HitLess "hit_less" () [amount: Number, percent: Number]
            "Attacks on the owner deal less damage."
        ApplyMore "apply_more" (status: Status) [amount: Number, percent: Number]
            "The owner applies more of a status to others."
        GainMore "gain_more" (status: Status) [amount: Number, percent: Number]
            "The owner gets more of a status whenever it gets any."
        GainLess "gain_less" (status: Status) [amount: Number, percent: Number]
            "The owner gets less of a status whenever it gets any."
        CostMore "cost_more" (amount: Number) [cards: Number, category: Choice, target: Target]
            "The target's next cards, or those of a category, cost more: all of them, if there is no count."
        CostLess "cost_less" (amount: Number) [cards: Number, category: Choice, target: Target]
            "The target's next cards, or those of a category, cost less: all of them, if there is no count."
        SetCost "set_cost" (amount: Number) [cards: Number, category: Choice, target: Target]
            "The target's next cards, or those of a category, cost this much: all of them, if there is no count."
        Absorb "absorb" () [before: Status]
            "In a status's rules: each stack stops one point of `damage`, and is spent."
        Immune "immune" (status: Status) [target: Target]
            "The target cannot get a status."
        RaiseCap "raise_cap" (status: Status) [amount: Number, to: Number]
            "Raises a status's cap for the owner, by an amount or to a number."
        SkipTurn "skip_turn" () [target: Target]
            "The target does nothing on its turn."
        ExtraMoves "extra_moves" (times: Number) []
            "An enemy makes this many moves each turn, in place of one."
        Taunt "taunt" () []
            "The other side must choose the owner as its foe."
        Echo "echo" (entry: Entry, times: Number) []
            "The triggers of another of the owner's entries fire this many times."
        Replace "replace" (entry: Entry) []
            "The rules of another of the owner's entries do not apply."
    }
    Structure {
        Repeat "repeat" (effect: Effect, times: Number) []
            "Does the effect several times over."
        Branch "branch" (condition: Condition, effect: Effect) [otherwise: Effect]
            "Does one arm or the other."
        Choose "choose" (effect: Effect, otherwise: Effect) []
            "The owner picks one of two arms."
        Chance "chance" (percent: Number, effect: Effect) []
            "Does the effect, or by luck does not."
        Trigger "trigger" (trigger: Trigger, effect: Effect) []
            "Does the effect each time that the trigger fires."
        Duration "duration" (effect: Effect) [turns: Number]
            "Keeps triggers and standing effects for some turns, or for the fight. An action in it happens each turn."
        Delay "delay" (effect: Effect, turns: Number) []
            "Does the effect at the start of the owner's turn, this many turns from now."
        LimitAmount "limit_amount" (effect: Effect, max: Number) []
            "The effect's amount is at most `max`; for `multiply`, the result is. A plain number in a trigger is limited over all its firings."
        LimitTotal "limit_total" (effect: Effect, max: Number) []
            "The effect takes a status no higher than `max`, counting what was there."
        LimitUses "limit_uses" (effect: Effect, times: Number) []
            "The effect happens at most this many times in a fight."
        Pierce "pierce" (effect: Effect) [amount: Number, status: Status]
            "The effect's damage passes this many absorbing stacks: all of them, if there is no amount."
        Act "act" (target: Target, effect: Effect) []
            "Each unit of the target does the effect, as if it were the owner."
    }
    Target {
        Owner "self" () [] "The entry's owner. An effect with no target means this, but for `damage`."
        Foe "foe" () [] "One chosen unit of the other side; in a trigger, the one that it was about."
        RandomFoe "random_foe" () [] "One unit of the other side, by luck. It may be the chosen foe."
        WeakestFoe "weakest_foe" () [] "The unit of the other side with the least HP. It may be the chosen foe."
        OtherFoes "other_foes" () [] "Every unit of the other side but the chosen foe."
        AllFoes "all_foes" () [] "Every unit of the other side."
        Attacker "attacker" () [] "The unit whose attack fired the trigger. It may be the chosen foe."
        Ally "ally" () [] "One other unit of the owner's side."
        AllAllies "all_allies" () [] "Every unit of the owner's side, the owner too."
        Everyone "everyone" () [] "Every unit of both sides."
    }
    Condition {
        Has "has" (status: Status) [amount: Number, target: Target]
            "The target has at least this many stacks, or any. A list joined by \"or\" needs only one status."
        HasMore "has_more" (status: Status, amount: Number) [target: Target]
            "The target has more stacks than this."
        HasFewer "has_fewer" (status: Status, amount: Number) [target: Target]
            "The target has fewer stacks than this."
        Lacks "lacks" (status: Status) [target: Target]
            "The target has none of the statuses."
        HpBelow "hp_below" () [amount: Number, percent: Number, target: Target]
            "The target's HP is below a number, or a share of its maximum."
        HpAbove "hp_above" () [amount: Number, percent: Number, target: Target]
            "The target's HP is above a number, or a share of its maximum."
        AtLeast "at_least" (left: Number, right: Number) [] "One amount is at least another."
        AtMost "at_most" (left: Number, right: Number) [] "One amount is at most another."
        Kills "kills" () [] "The damage just before this killed its target."
        Not "not" (condition: Condition) [] "The condition does not hold."
        Both "both" (first: Condition, second: Condition) [] "Both conditions hold."
        Either "either" (first: Condition, second: Condition) [] "At least one condition holds."
    }
    Trigger {
        FightStart "fight_start" () [] "Once, before the first turn."
        FightEnd "fight_end" () [] "Once, when the fight is won."
        FirstTurn "first_turn" () [] "At the start of the owner's first turn."
        TurnStart "turn_start" () [every: Number] "At the start of each of the owner's turns, or each second or third."
        TurnEnd "turn_end" () [every: Number] "At the end of each of the owner's turns, or each second or third."
        FoeTurnStart "foe_turn_start" () [] "At the start of each of the other side's turns."
        OnPlay "on_play" () [category: Choice] "The owner plays a card, or one of a category."
        OnDraw "on_draw" () [] "The owner draws a card."
        OnDiscard "on_discard" () [] "An effect makes the owner discard a card."
        OnExhaust "on_exhaust" () [] "One of the owner's cards leaves the fight."
        OnAttack "on_attack" () [] "The owner's attack hits a unit."
        OnAttacked "on_attacked" () [] "An attack hits the owner."
        OnDamaged "on_damaged" () [every: Number] "The owner loses HP, or has lost another so many points."
        OnFoeSuffers "on_foe_suffers" (status: Status) [] "A unit of the other side loses HP to a status's rules."
        OnHeal "on_heal" () [] "The owner regains HP."
        OnApply "on_apply" (status: Status) [] "The owner applies a status to another unit."
        OnGain "on_gain" (status: Status) [] "The owner gets a status."
        OnDebuff "on_debuff" () [] "The owner gets any debuff."
        OnDepleted "on_depleted" (status: Status) [] "The owner loses its last stack of a status."
        OnHpBelow "on_hp_below" (percent: Number) [] "The owner's HP first falls below a share of its maximum, or each of a list."
        OnKill "on_kill" () [] "A unit of the other side dies."
        OnDeath "on_death" () [] "The owner falls to 0 HP."
        PerTurn "per_turn" (trigger: Trigger, times: Number) [] "Another trigger, at most so often each turn."
        PerFight "per_fight" (trigger: Trigger, times: Number) [] "Another trigger, at most so often in a fight."
        Nth "nth" (trigger: Trigger, every: Number) [] "Each second or third firing of another trigger."
    }
    Number {
        Stacks "stacks" (status: Status) [target: Target] "The stacks that the target has."
        Hp "hp" () [target: Target] "The target's current HP."
        MaxHp "max_hp" () [target: Target] "The target's maximum HP."
        MissingHp "missing_hp" () [target: Target] "The target's maximum less its current HP."
        HandSize "hand_size" () [] "The cards in the owner's hand."
        DiscardSize "discard_size" () [] "The cards in the owner's discard pile."
        CardsPlayed "cards_played" () [] "The cards that the owner has played this turn."
        FoeCount "foe_count" () [] "The living units of the other side."
        AllyCount "ally_count" () [] "The other living units of the owner's side."
        TurnNumber "turn_number" () [] "The number of the turn, from 1. Both sides act in each."
        Paid "paid" () [] "X: the energy paid for the card; in a keyword's rules, the keyword's number."
        ThatMuch "that_much" () [] "What the action before, or else the trigger, dealt, removed or gained."
        Between "between" (min: Number, max: Number) [] "A whole number in a range, by luck."
        Product "product" (amount: Number, factor: Number) [] "An amount times a factor."
        Share "share" (amount: Number, percent: Number) [] "A percentage of an amount, rounded down."
        Sum "sum" (first: Number, second: Number) [] "Two amounts added."
        Negative "negative" (amount: Number) [] "An amount with a minus sign."
    }
    Keyword {
        Exhaust "exhaust" () [] "The card leaves the fight once played."
        Retain "retain" () [] "The card is never discarded at the end of a turn."
        Innate "innate" () [] "The card starts each fight in the hand."
        Ethereal "ethereal" () [] "The card leaves the fight if it is in the hand at the end of a turn."
        Unplayable "unplayable" () [] "The card cannot be played."
    }
}

impl Primitive {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|primitive| primitive.name() == name)
    }

    pub fn param(self, name: &str) -> Option<Param> {
        self.params().iter().copied().find(|param| param.name == name)
    }
}

impl Takes {
    /// The class of slot that usually fills such a parameter.
    pub fn name(self) -> &'static str {
        match self {
            Self::Number => "number",
            Self::Status => "status",
            Self::Entry => "entry",
            Self::Choice => "choice",
            Self::Effect => "effect",
            Self::Target => "target",
            Self::Condition => "condition",
            Self::Trigger => "trigger",
        }
    }
}
