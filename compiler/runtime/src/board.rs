//! A quick look at the whole of a fight, hidden cards too.

use cardc_program::Zone;

use crate::event::Outcome;
use crate::game::Game;
use crate::ids::{EntryIndex, ObjectId, Side};
use crate::layout::{ZoneIndex, column};
use crate::state::State;

/// Its numbers are those before modifiers. An id must be one that this fight gave out.
#[derive(Debug, Clone, Copy)]
pub struct Board<'a>(pub(crate) &'a State<'a>);

impl<'a> Board<'a> {
    #[inline]
    pub fn game(self) -> &'a Game {
        self.0.game
    }

    /// The turn as players count it: both sides act in each.
    pub fn turn(self) -> u32 {
        self.tick().div_ceil(2)
    }

    /// Counts each side's turns together, from 1.
    #[inline]
    pub fn tick(self) -> u32 {
        self.0.progress.tick
    }

    /// Whose turn it is.
    #[inline]
    pub fn side(self) -> Side {
        self.0.progress.side
    }

    #[inline]
    pub fn outcome(self) -> Option<Outcome> {
        self.0.progress.outcome
    }

    /// The game's own ending that decided the fight, if one did.
    pub fn ending(self) -> Option<EntryIndex> {
        self.0.progress.ending
    }

    /// Each resource that stands in for a hero's HP, by its place: how much it has, and began with.
    pub fn life(self, hero: ObjectId) -> impl Iterator<Item = (usize, i32, i32)> + use<'a> {
        let (game, own) = (self.game(), &self.game().prepared(self.entry(hero)).numbers);
        let life = game.content.combat.course.life.iter().map(move |id| {
            let start = own[game.columns.resources().start + id.index()];
            let start = start.saturating_add(game.content.resources[id.index()].start);
            (id.index(), self.resource(hero, id.index()), start)
        });
        life.filter(|&(.., start)| start > 0)
    }

    #[inline]
    pub fn hero(self, side: Side) -> Option<ObjectId> {
        self.0.hero(side)
    }

    /// Those that have not died, front first.
    #[inline]
    pub fn units(self, side: Side) -> &'a [ObjectId] {
        self.0.pile(side, ZoneIndex::BOARD)
    }

    /// Top first. A zone that the game lacks is empty.
    #[inline]
    pub fn zone(self, side: Side, zone: &Zone) -> &'a [ObjectId] {
        if !matches!(zone, Zone::Declared(_)) {
            return self.0.pile(side, ZoneIndex::of(zone));
        }
        self.game().linked(zone).map_or(&[], |zone| self.0.pile(side, ZoneIndex::of(&zone)))
    }

    #[inline]
    pub fn entry(self, id: ObjectId) -> EntryIndex {
        self.0.entry_of(id)
    }

    /// An entry that a question offers counts as the player's.
    #[inline]
    pub fn side_of(self, id: ObjectId) -> Side {
        self.0.object(id).map_or(Side::Player, |object| object.side)
    }

    /// The unit that holds or carries an object. A unit is its own owner.
    pub fn owner(self, id: ObjectId) -> ObjectId {
        self.0.object(id).map_or(id, |object| object.owner)
    }

    #[inline]
    pub fn hp(self, id: ObjectId) -> i32 {
        self.0.number(id, column::HP)
    }

    #[inline]
    pub fn max_hp(self, id: ObjectId) -> i32 {
        self.0.max_hp(id)
    }

    /// `status` is a place in `Content::statuses`.
    #[inline]
    pub fn stacks(self, id: ObjectId, status: usize) -> i32 {
        self.0.number(id, column::STATUSES + status)
    }

    /// `resource` is a place in `Content::resources`.
    #[inline]
    pub fn resource(self, id: ObjectId, resource: usize) -> i32 {
        self.0.number(id, self.game().columns.resources().start + resource)
    }

    /// The entry of a unit's next move.
    pub fn intent(self, unit: ObjectId) -> Option<EntryIndex> {
        self.0.intent(unit)
    }

    /// Its entry's name, with a number if other units share it: "Rat 2".
    pub fn name(self, id: ObjectId) -> String {
        let name = &self.game().entry(self.entry(id)).name;
        let objects = self.0.objects.iter().enumerate();
        let namesakes: Vec<_> = objects
            .filter(|(_, it)| it.is_unit && self.game().entry(it.entry).name == *name)
            .map(|(at, _)| at)
            .collect();
        match namesakes.iter().position(|&at| at == id.index()) {
            Some(place) if namesakes.len() > 1 => format!("{name} {}", place + 1),
            _ => name.clone(),
        }
    }
}
