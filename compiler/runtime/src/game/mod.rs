//! A game that has been checked and indexed, ready for any number of fights.

mod names;
mod needs;
mod prepared;
mod tables;
mod validate;

use cardc_program::{EventKind, IdKind, Pattern, Rule, SignalId, Stat, StatusId, Walk, Zone};

use crate::content::{ATTACK_FIELD, Content, Entry, Form, Stacking, Visibility};
use crate::course::PREDICTED;
use crate::error::Error;
use crate::ids::{EntryIndex, ObjectId, Side, Source};
use crate::layout::{Columns, ZoneIndex, column};
use crate::limits;
use names::Names;
use needs::Needs;
pub(crate) use prepared::PreparedEntry;
use prepared::PreparedStatus;

#[derive(Debug, Clone)]
pub struct Game {
    pub(crate) content: Content,
    names: Names,
    pub(crate) columns: Columns,
    /// The stat that each column holds.
    pub(crate) stats: Vec<Stat>,
    entries: Vec<PreparedEntry>,
    pub(crate) statuses: Vec<PreparedStatus>,
    /// By hook, each status that has a rule for it and the rule's place, in the order that they
    /// apply.
    pub(crate) status_rules: Vec<Vec<(u16, usize)>>,
    absorbers: Vec<u16>,
    /// The statuses that stack by duration.
    pub(crate) decaying: Vec<usize>,
    /// By tag, the entries that can turn up at random.
    pub(crate) pools: Vec<Vec<ObjectId>>,
    pub(crate) needs: Needs,
    /// The trigger that a `later` waits on.
    pub(crate) next_turn: Rule,
    /// The damage of a unit's attack, if units attack.
    pub(crate) attack: Option<Stat>,
    /// The signal of a prediction that was right.
    pub(crate) predicted: SignalId,
}

impl Game {
    /// Checks the content, and refuses any that a fight could not play.
    pub fn new(mut content: Content) -> Result<Self, Error> {
        validate::content(&content)?;
        let blank = Entry::new("unit", Form::Unit, Default::default());
        content.entries.push(Entry { name: "Unit".into(), hp: Some((1, 1)), ..blank });
        let mut names = names::link(&mut content)?;
        let mut attack = content.combat.has_attacks.then(|| Stat::Field(ATTACK_FIELD.into()));
        names.link(&mut attack).map_err(|why| Error::invalid("combat", why))?;
        let mut predicted = SignalId::from(PREDICTED);
        names.link(&mut predicted).map_err(|why| Error::invalid("combat", why))?;
        let columns = Columns {
            statuses: content.statuses.len(),
            resources: content.resources.len(),
            fields: names.count(IdKind::Field),
        };
        validate::at_most(columns.fields, limits::FIELDS, "number fields")
            .map_err(|why| Error::invalid("game", why))?;
        let statuses: Vec<_> = content.statuses.iter().map(PreparedStatus::new).collect();
        let is_decaying = |&status: &usize| content.statuses[status].stacking == Stacking::Duration;
        Ok(Self {
            stats: tables::stats(&content, &names),
            entries: tables::prepare_entries(&content, columns),
            status_rules: tables::status_rules(&content, &statuses),
            absorbers: tables::absorbers(&content, &statuses),
            decaying: (0..statuses.len()).filter(is_decaying).collect(),
            pools: tables::pools(&content, &names),
            needs: needs::needs(&content, &statuses),
            next_turn: Rule::trigger(Pattern::to_you(EventKind::TurnStart), Vec::new()),
            attack,
            predicted,
            statuses,
            columns,
            names,
            content,
        })
    }

    #[inline]
    pub fn content(&self) -> &Content {
        &self.content
    }

    #[inline]
    pub fn entry(&self, entry: EntryIndex) -> &Entry {
        &self.content.entries[entry.index()]
    }

    pub fn find(&self, key: &str) -> Option<EntryIndex> {
        self.names.find(IdKind::Entry, key).map(|at| EntryIndex(at as u16))
    }

    /// The entry of a unit that has none of its own.
    pub fn blank(&self) -> EntryIndex {
        EntryIndex(self.entries.len() as u16 - 1)
    }

    /// As in `card.jab` or `status.poison`.
    pub fn key(&self, source: Source) -> String {
        match source {
            Source::Entry(entry) => self.entry(entry).key.to_string(),
            Source::Status(at) => format!("status.{}", self.content.statuses[usize::from(at)].id),
            Source::Combat => "combat".into(),
        }
    }

    pub fn name(&self, source: Source) -> &str {
        match source {
            Source::Entry(entry) => &self.entry(entry).name,
            Source::Status(at) => &self.content.statuses[usize::from(at)].name,
            Source::Combat => "the rules of combat",
        }
    }

    /// What players call a number.
    pub fn stat_name(&self, stat: &Stat) -> String {
        let status = |id: &StatusId| {
            self.content
                .statuses
                .iter()
                .find(|it| it.id == *id)
                .map_or_else(|| id.to_string(), |it| it.name.clone())
        };
        match stat {
            Stat::Hp => "HP".into(),
            Stat::MaxHp => "max HP".into(),
            Stat::Cost => "cost".into(),
            Stat::Speed => "speed".into(),
            Stat::Power => "damage".into(),
            Stat::Phase => "phase".into(),
            Stat::Repeats => "repeats".into(),
            Stat::Firings => "firings".into(),
            Stat::TurnDraw => "cards a turn".into(),
            Stat::Status(id) => status(id),
            Stat::Cap(id) => format!("{} cap", status(id)),
            Stat::Resource(id) => {
                let resource = self.content.resources.iter().find(|it| it.id == *id);
                resource.map_or(id.as_str(), |it| &it.name).into()
            }
            Stat::Field(id) => id.to_string(),
        }
    }

    /// Whether it matters which foe an entry is played at.
    #[inline]
    pub fn is_aimed(&self, entry: EntryIndex) -> bool {
        self.prepared(entry).is_aimed
    }

    /// Whether playing an entry from the hand picks it in secret.
    #[inline]
    pub fn is_picked(&self, entry: EntryIndex) -> bool {
        self.content.combat.course.picks.is_some() && self.prepared(entry).form == Form::Card
    }

    /// Whether a side's hero predicts the other's pick.
    pub fn predicts(&self, side: Side) -> bool {
        self.content.combat.course.picks.as_ref().is_some_and(|it| it.predicts[side.index()])
    }

    /// The places of the statuses that stop damage, in the order in which they do.
    #[inline]
    pub fn absorbers(&self) -> &[u16] {
        &self.absorbers
    }

    #[inline]
    pub(crate) fn prepared(&self, entry: EntryIndex) -> &PreparedEntry {
        &self.entries[entry.index()]
    }

    /// A stat, a zone or an entry's key from outside the game, linked to the game's tables.
    pub(crate) fn linked<T: Walk + Clone>(&self, piece: &T) -> Result<T, String> {
        let mut piece = piece.clone();
        self.names.link_existing(&mut piece).map(|()| piece)
    }

    /// The column of a stat from outside the game.
    pub(crate) fn column_named(&self, stat: &Stat) -> Result<usize, String> {
        validate::stored(stat)?;
        Ok(self.columns.of(&self.linked(stat)?))
    }

    pub(crate) fn zone(&self, zone: ZoneIndex) -> Zone {
        zone.zone(&self.content.zones)
    }

    pub(crate) fn zones(&self) -> impl Iterator<Item = ZoneIndex> + use<> {
        (0..(ZoneIndex::BUILT_IN + self.content.zones.len()) as u8).map(ZoneIndex)
    }

    #[inline]
    pub(crate) fn is_active(&self, zone: ZoneIndex) -> bool {
        prepared::is_active(zone, &self.content.zones)
    }

    #[inline]
    pub(crate) fn visibility(&self, zone: ZoneIndex) -> Visibility {
        match zone {
            ZoneIndex::DRAW => Visibility::Nobody,
            ZoneIndex::HAND if self.content.combat.course.open_hands => Visibility::Everyone,
            ZoneIndex::HAND | ZoneIndex::DECK => Visibility::Owner,
            _ => {
                zone.declared().map_or(Visibility::Everyone, |at| self.content.zones[at].visibility)
            }
        }
    }

    /// Whether the number in a column can go below 0.
    #[inline]
    pub(crate) fn is_signed(&self, column: usize) -> bool {
        if let Some(status) = self.columns.status_at(column) {
            self.content.statuses[status].is_signed
        } else if let Some(resource) = self.columns.resource_at(column) {
            self.content.resources[resource].is_signed
        } else {
            matches!(column, column::SPEED | column::POWER)
        }
    }
}
