//! A fight as one side may know it.

use cardc_program::{EntryId, Stat, Zone};
use serde::Serialize;

use super::Fight;
use super::knowledge::{hides_intents, is_seen};
use crate::action::{Answer, Question};
use crate::content::Visibility;
use crate::event::{Event, Outcome};
use crate::ids::{ObjectId, Side};
use crate::layout::{ZoneIndex, column};
use crate::query::peek;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct View {
    pub turn: u32,
    pub to_act: Option<Side>,
    pub outcome: Option<Outcome>,
    /// The player's, then the enemy's.
    pub sides: [SideView; 2],
    /// The choice that this side must make, and the objects that it is among.
    pub question: Option<Question>,
    pub options: Vec<ObjectView>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct SideView {
    /// Those that have not died, front first.
    pub units: Vec<UnitView>,
    /// Whether their intents are left out.
    pub hides_intents: bool,
    /// Every zone but the board.
    pub zones: Vec<ZoneView>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct UnitView {
    #[serde(flatten)]
    pub object: ObjectView,
    pub is_hero: bool,
    pub hp: i32,
    pub max_hp: i32,
    /// The entry of its next move, unless that is hidden.
    pub intent: Option<EntryId>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ZoneView {
    pub zone: Zone,
    /// Top first, with `None` for each that cannot be seen.
    pub objects: Vec<Option<ObjectView>>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ObjectView {
    pub id: ObjectId,
    pub entry: EntryId,
    pub name: String,
    pub owner: ObjectId,
    /// After modifiers. `None` for X, or for what has no cost.
    pub cost: Option<i32>,
    /// Its speed, power, statuses, resources and fields that are not 0, after modifiers.
    pub stats: Vec<(Stat, i32)>,
}

impl Fight<'_> {
    pub fn view(&self, side: Side) -> View {
        let question = self.question().filter(|question| question.side == side);
        let options = question.iter().flat_map(|question| &question.answers).filter_map(|answer| {
            if let Answer::Object(id) = answer { Some(self.object_view(*id)) } else { None }
        });
        View {
            turn: self.board().turn(),
            to_act: self.to_act(),
            outcome: self.outcome(),
            sides: Side::BOTH.map(|owner| self.side_view(owner, side)),
            options: options.collect(),
            question: question.cloned(),
        }
    }

    /// Whether a side may be shown an event of the last action. One about a card that it cannot
    /// now see is kept from it.
    pub fn is_shown(&self, event: &Event, side: Side) -> bool {
        match *event {
            Event::Drew { unit, .. } => self.state.side_of(unit) == side,
            // A card that stays in a hidden zone is played face down.
            Event::Played { unit, entry, .. } => {
                let home = self.state.game.prepared(entry).played_to;
                self.state.side_of(unit) == side
                    || home.is_none_or(|it| self.state.game.visibility(it) == Visibility::Everyone)
            }
            Event::Moved { object, .. }
            | Event::Created { object, .. }
            | Event::Became { object, .. }
            | Event::Changed { object, .. }
            | Event::Granted { object, .. }
            | Event::Reset { object }
            | Event::Signalled { object, .. }
            | Event::Replaced { subject: object, .. }
            | Event::Swapped { first: object, .. } => is_seen(&self.state, object, side),
            Event::SideStarted { .. }
            | Event::TurnStarted { .. }
            | Event::TurnSkipped { .. }
            | Event::TurnEnded { .. }
            | Event::Picked { .. }
            | Event::Attacked { .. }
            | Event::Fired { .. }
            | Event::Redirected { .. }
            | Event::Damaged { .. }
            | Event::Healed { .. }
            | Event::Shuffled { .. }
            | Event::NoRoom { .. }
            | Event::Revealed { .. }
            | Event::Died { .. }
            | Event::Revived { .. }
            | Event::Ended { .. } => true,
        }
    }

    fn side_view(&self, owner: Side, side: Side) -> SideView {
        let (state, game) = (&self.state, self.state.game);
        let shows_intents = owner == side || !hides_intents(state, side);
        let unit = |&id: &ObjectId| UnitView {
            object: self.object_view(id),
            is_hero: state.is_hero(id),
            hp: state.number(id, column::HP),
            max_hp: state.max_hp(id),
            intent: state.intent(id).filter(|_| shows_intents).map(|it| game.entry(it).key.clone()),
        };
        let zone = |zone| {
            let seen = |&id: &ObjectId| is_seen(state, id, side).then(|| self.object_view(id));
            ZoneView {
                zone: game.zone(zone),
                objects: state.pile(owner, zone).iter().map(seen).collect(),
            }
        };
        SideView {
            units: state.pile(owner, ZoneIndex::BOARD).iter().map(unit).collect(),
            hides_intents: !shows_intents,
            zones: game.zones().filter(|&zone| zone != ZoneIndex::BOARD).map(zone).collect(),
        }
    }

    fn object_view(&self, id: ObjectId) -> ObjectView {
        let (game, board) = (self.state.game, self.board());
        let entry = game.entry(board.entry(id));
        let number = |column: usize| {
            let read = peek(&self.state, |query| query.stat(id, &game.stats[column]));
            read.unwrap_or(self.state.number(id, column))
        };
        let columns = [column::SPEED, column::POWER]
            .into_iter()
            .chain(column::STATUSES..game.columns.width());
        let numbers =
            columns.map(|column| (column, number(column))).filter(|&(_, number)| number != 0);
        ObjectView {
            id,
            entry: entry.key.clone(),
            name: board.name(id),
            owner: board.owner(id),
            cost: entry.cost.as_ref().and_then(|cost| cost.amount).map(|_| number(column::COST)),
            stats: numbers.map(|(column, number)| (game.stats[column].clone(), number)).collect(),
        }
    }
}
