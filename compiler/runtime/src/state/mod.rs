//! All that changes in a fight. It is a few flat vectors, because players copy it very often.

mod numbers;
mod piles;

use std::sync::Arc;

use cardc_program::{Effect, Pattern, Period, Rule};

use crate::content::Form;
use crate::context::{Bindings, Occurrence};
use crate::event::Outcome;
use crate::game::Game;
use crate::hooks::Hooks;
use crate::ids::{EntryIndex, ObjectId, Side, Source};
use crate::layout::{ZoneIndex, column};
use crate::limits::DECLARED_ZONES;
use crate::luck::Luck;
use crate::number::add;

const PILES: usize = 2 * (ZoneIndex::BUILT_IN + DECLARED_ZONES);

#[derive(Debug)]
pub struct State<'g> {
    pub game: &'g Game,
    pub progress: Progress,
    pub luck: Luck,
    pub objects: Vec<Object>,
    /// Every object, pile by pile and top first. A pile is one side's part of a zone.
    order: Vec<ObjectId>,
    /// Where each pile starts in `order`.
    starts: [u16; PILES + 1],
    /// A row of numbers for each object whose numbers are not its entry's.
    numbers: Vec<i32>,
    /// The rules in force, beside those of statuses, oldest first.
    pub rules: Vec<ActiveRule<'g>>,
    pub loans: Vec<Loan>,
    pub minds: Vec<Mind>,
    pub tallies: Tallies,
    /// What `rationed` values have handed out. It is apart because reading a value changes it.
    pub rations: Tallies,
    /// The events that some program asks about, each with its tick.
    pub history: Vec<(u32, Occurrence)>,
    pub scaling: Option<Arc<LinkedScaling>>,
}

/// Where the fight has got to.
#[derive(Debug, Clone, Copy, Default)]
pub struct Progress {
    /// Counts each side's turns together, from 1. Before the first it is 0.
    pub tick: u32,
    pub side: Side,
    /// The unit whose turn it is.
    pub acting: Option<ObjectId>,
    pub heroes: [Option<ObjectId>; 2],
    /// By side, the foe that its hero last aimed at.
    pub focus: [Option<ObjectId>; 2],
    pub outcome: Option<Outcome>,
    /// The outcome no longer follows from who is alive.
    pub is_decided: bool,
    pub is_scene: bool,
    /// Whether the run's deck has objects.
    pub has_deck: bool,
    /// The turn ends once the card is done.
    pub is_turn_over: bool,
    /// The last `ActiveRule::serial`.
    pub serial: u32,
    /// Those of every rule that has been in force in this side's turn, so that most searches for one end at once.
    pub hooks: Hooks,
    /// Whether a rule may be waiting for an event to end it.
    pub has_waiting_rules: bool,
    /// By side, what its hero has picked in secret this round.
    pub picks: [Option<Pick>; 2],
    /// The game's own ending that decided the fight.
    pub ending: Option<EntryIndex>,
}

#[derive(Debug, Clone, Copy, Hash)]
pub struct Pick {
    pub card: ObjectId,
    /// The card that it expects the other side to pick.
    pub predicted: Option<ObjectId>,
}

#[derive(Debug, Clone, Copy)]
pub struct Object {
    pub entry: EntryIndex,
    /// The unit that is `you` to its rules.
    pub owner: ObjectId,
    pub side: Side,
    pub zone: ZoneIndex,
    row: Option<u16>,
    /// The card of the run's deck that it is a copy of.
    pub origin: Option<ObjectId>,
    /// It is on the board, or died there.
    pub is_unit: bool,
    /// It has yet to act in its side's turn.
    pub is_waiting: bool,
    /// It is at 0 HP, and effects that replace its death are under way.
    pub is_being_saved: bool,
    pub is_revealed: bool,
    /// It has lost its entry's flags.
    pub is_reset: bool,
}

/// A rule that an object has: its own, or a granted one.
#[derive(Debug, Clone)]
pub struct ActiveRule<'g> {
    pub rule: &'g Rule,
    pub hooks: Hooks,
    pub holder: ObjectId,
    pub source: Source,
    pub serial: u32,
    /// It applies from one tick, and before another. Ending it early sets `ends` to 0.
    pub starts: u32,
    pub ends: u32,
    pub grant: Option<Grant<'g>>,
}

/// What a granted rule remembers of the program that gave it.
#[derive(Debug, Clone)]
pub struct Grant<'g> {
    pub this: ObjectId,
    /// Whether the rule speaks of `this`. If not, any twin of that object would do as well.
    pub mentions_this: bool,
    pub target: Option<ObjectId>,
    pub paid: i32,
    pub that_much: i32,
    pub bindings: Option<Arc<Bindings>>,
    pub until: Option<&'g Pattern>,
    /// The effects of a `later`, which stand in for the trigger's.
    pub delayed: Option<&'g Vec<Effect>>,
}

/// A change to take back.
#[derive(Debug, Clone, Copy)]
pub struct Loan {
    pub object: ObjectId,
    pub column: usize,
    pub amount: i32,
    pub ends: u32,
}

/// What a unit with moves or phases remembers.
#[derive(Debug, Clone, Copy, Default, Hash)]
pub struct Mind {
    pub unit: ObjectId,
    /// The moves that it could pick from when it last picked, as bits, and the one that it did.
    pub options: u64,
    pub intent: Option<u8>,
    /// Its last move, and how many times running it has made it, if the move has a limit on that.
    pub streak: (u8, u32),
    /// Its places in its opening and its cycle.
    pub opening: u16,
    pub cycle: u16,
    pub turns_taken: u32,
    /// The phases that it has entered, as bits.
    pub phases: u64,
}

/// What is counted, and for whom.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Counter {
    pub holder: ObjectId,
    /// Of the granted rule, or for `Period::Effect`, the run.
    pub serial: u32,
    /// The address of the node that counts. A game outlives its fights, so it is a name for it.
    pub site: usize,
    pub period: Period,
}

#[derive(Debug, Clone, Default)]
pub struct Tallies(pub Vec<(Counter, i32)>);

#[derive(Debug)]
pub struct LinkedScaling {
    pub hp_percent: f64,
    pub damage: i32,
    /// By status.
    pub stacks: Vec<i32>,
}

pub fn address<T>(node: &T) -> usize {
    std::ptr::from_ref(node).addr()
}

impl Progress {
    /// The first tick of this round. The next starts two later.
    pub fn round_start(&self) -> u32 {
        self.tick.saturating_sub(1) | 1
    }
}

impl ActiveRule<'_> {
    pub const NEVER: u32 = u32::MAX;
    pub const WITH_EFFECT: u32 = u32::MAX - 1;
}

impl Tallies {
    pub fn get(&self, counter: Counter) -> i32 {
        self.0.iter().find(|(known, _)| *known == counter).map_or(0, |&(_, count)| count)
    }

    pub fn set(&mut self, counter: Counter, count: i32) {
        self.0.retain(|(known, _)| *known != counter);
        if count != 0 {
            self.0.push((counter, count));
        }
    }

    pub fn add(&mut self, counter: Counter, more: i32) {
        self.set(counter, add(self.get(counter), more));
    }
}

impl Clone for State<'_> {
    fn clone(&self) -> Self {
        let mut copy = Self::new(self.game);
        copy.clone_from(self);
        copy
    }

    /// Reuses the vectors, which a derived `Clone` would not.
    fn clone_from(&mut self, other: &Self) {
        let Self {
            game,
            progress,
            luck,
            objects,
            order,
            starts,
            numbers,
            rules,
            loans,
            minds,
            tallies,
            rations,
            history,
            scaling,
        } = other;
        (self.game, self.progress, self.starts) = (game, *progress, *starts);
        self.luck.clone_from(luck);
        self.objects.clone_from(objects);
        self.order.clone_from(order);
        self.numbers.clone_from(numbers);
        self.rules.clone_from(rules);
        self.loans.clone_from(loans);
        self.minds.clone_from(minds);
        self.tallies.0.clone_from(&tallies.0);
        self.rations.0.clone_from(&rations.0);
        self.history.clone_from(history);
        // Threads share the count of references, so it is left alone where it can be.
        if self.scaling.as_ref().map(Arc::as_ptr) != scaling.as_ref().map(Arc::as_ptr) {
            self.scaling.clone_from(scaling);
        }
    }
}

impl<'g> State<'g> {
    pub fn new(game: &'g Game) -> Self {
        Self {
            game,
            progress: Progress { hooks: game.needs.hooks, ..Progress::default() },
            luck: Luck::unseeded(),
            objects: Vec::new(),
            order: Vec::new(),
            starts: [0; PILES + 1],
            numbers: Vec::new(),
            rules: Vec::new(),
            loans: Vec::new(),
            minds: Vec::new(),
            tallies: Tallies::default(),
            rations: Tallies::default(),
            history: Vec::new(),
            scaling: None,
        }
    }

    /// `None` for an id that stands for an entry.
    #[inline]
    pub fn object(&self, id: ObjectId) -> Option<&Object> {
        self.objects.get(id.index())
    }

    #[inline]
    pub fn entry_of(&self, id: ObjectId) -> EntryIndex {
        id.as_entry().unwrap_or_else(|| self.objects[id.index()].entry)
    }

    #[inline]
    pub fn form_of(&self, id: ObjectId) -> Form {
        self.game.prepared(self.entry_of(id)).form
    }

    /// The side of an object that is in the fight.
    #[inline]
    pub fn side_of(&self, id: ObjectId) -> Side {
        self.objects[id.index()].side
    }

    #[inline]
    pub fn hero(&self, side: Side) -> Option<ObjectId> {
        self.progress.heroes[side.index()]
    }

    #[inline]
    pub fn is_hero(&self, id: ObjectId) -> bool {
        self.progress.heroes.contains(&Some(id))
    }

    #[inline]
    pub fn is_in(&self, id: ObjectId, zone: ZoneIndex) -> bool {
        self.object(id).is_some_and(|object| object.zone == zone)
    }

    #[inline]
    pub fn is_alive(&self, id: ObjectId) -> bool {
        self.object(id).is_some_and(|object| {
            object.zone == ZoneIndex::BOARD
                && (self.number(id, column::HP) > 0 || object.is_being_saved)
        })
    }

    #[inline]
    pub fn has_fallen(&self, id: ObjectId) -> bool {
        self.object(id).is_some_and(|object| object.is_unit && object.zone == ZoneIndex::GONE)
    }

    #[inline]
    pub fn living(&self, side: Side) -> impl Iterator<Item = ObjectId> {
        self.pile(side, ZoneIndex::BOARD).iter().copied().filter(|&unit| self.is_alive(unit))
    }

    /// The units of both sides, the player's first.
    #[inline]
    pub fn board(&self) -> &[ObjectId] {
        &self.order[..usize::from(self.starts[2])]
    }

    pub fn mind(&self, unit: ObjectId) -> Option<&Mind> {
        self.minds.iter().find(|mind| mind.unit == unit)
    }

    /// The entry of a unit's next move.
    pub fn intent(&self, unit: ObjectId) -> Option<EntryIndex> {
        let behaviour = &self.game.entry(self.entry_of(unit)).behaviour;
        if behaviour.moves.is_empty() {
            return self.repeats_its_program(unit).then(|| self.entry_of(unit));
        }
        let next = behaviour.moves.get(usize::from(self.mind(unit)?.intent?))?;
        Some(EntryIndex::of(&next.entry))
    }

    /// An enemy that is only "Deal 5 damage" does that every turn.
    pub fn repeats_its_program(&self, unit: ObjectId) -> bool {
        let entry = self.entry_of(unit);
        let prepared = self.game.prepared(entry);
        prepared.form == Form::Unit
            && !prepared.effects.is_empty()
            && !self.is_hero(unit)
            && self.game.entry(entry).behaviour.moves.is_empty()
    }
}
