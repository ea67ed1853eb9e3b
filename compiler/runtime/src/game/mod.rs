//! A game that has been checked and indexed, ready for any number of fights.

mod names;
mod prepared;
mod validate;

use cardc_program::{
    Action, Duration, EventKind, FieldId, IdKind, Modifier, Node, Pattern, Period, Rule, Selector,
    Stat, StatusId, Value, Walk, Zone,
};

use crate::content::{Content, Entry, Form, Scene, Stacking, Visibility};
use crate::error::Error;
use crate::hooks::{Hook, Hooks, Kind};
use crate::ids::{EntryIndex, ObjectId, Source};
use crate::layout::{Columns, ZoneIndex, column};
use crate::limits;
use names::Names;
pub(crate) use prepared::{PreparedEntry, PreparedStatus};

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
}

/// What a game's programs ask of a fight. It keeps nothing else, so it stays small and quick.
#[derive(Debug, Clone, Default)]
pub(crate) struct Needs {
    /// By `Period`, the triggers' hooks of the events that must be remembered for that long.
    pub history: [Hooks; 4],
    /// All of those together.
    pub any_history: Hooks,
    /// Whether the objects of past events are selected, and not only counted.
    pub past_objects: bool,
    /// Whether anything can bring more units to the board.
    pub summons: bool,
    /// Whether the run's deck is read or changed.
    pub deck: bool,
    /// The hooks of statuses that a unit can have through a modifier, without gaining a stack.
    pub hooks: Hooks,
}

impl Game {
    /// Checks the content, and refuses any that a fight could not play.
    pub fn new(mut content: Content) -> Result<Self, Error> {
        validate::content(&content)?;
        let blank = Entry::new("unit", Form::Unit, Default::default());
        content.entries.push(Entry { name: "Unit".into(), hp: Some((1, 1)), ..blank });
        let names = link(&mut content)?;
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
            stats: stats(&content, &names),
            entries: prepare_entries(&content, columns),
            status_rules: status_rules(&content, &statuses),
            absorbers: absorbers(&content, &statuses),
            decaying: (0..statuses.len()).filter(is_decaying).collect(),
            pools: pools(&content, &names),
            needs: needs(&content, &statuses),
            next_turn: Rule::trigger(Pattern::to_you(EventKind::TurnStart), Vec::new()),
            statuses,
            columns,
            names,
            content,
        })
    }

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
    pub fn is_aimed(&self, entry: EntryIndex) -> bool {
        self.prepared(entry).is_aimed
    }

    /// The places of the statuses that stop damage, in the order in which they do.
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

    pub(crate) fn visibility(&self, zone: ZoneIndex) -> Visibility {
        match zone {
            ZoneIndex::DRAW => Visibility::Nobody,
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

fn link(content: &mut Content) -> Result<Names, Error> {
    let mut names = Names::default();
    content.statuses.iter_mut().try_for_each(|it| names.declare(IdKind::Status, &mut it.id.0))?;
    content
        .resources
        .iter_mut()
        .try_for_each(|it| names.declare(IdKind::Resource, &mut it.id.0))?;
    content.zones.iter_mut().try_for_each(|it| names.declare(IdKind::Zone, &mut it.id.0))?;
    content.entries.iter_mut().try_for_each(|it| names.declare(IdKind::Entry, &mut it.key.0))?;
    for status in &mut content.statuses {
        let key = format!("status.{}", status.id);
        names.link(&mut status.program).map_err(|why| Error::invalid(key, why))?;
    }
    for entry in &mut content.entries {
        link_entry(&mut names, entry).map_err(|why| Error::invalid(&entry.key, why))?;
    }
    for scene in &mut content.scenes {
        link_scene(&names, scene).map_err(|why| Error::invalid(&scene.entry, why))?;
    }
    Ok(names)
}

fn link_entry(names: &mut Names, entry: &mut Entry) -> Result<(), String> {
    names.link(&mut entry.program)?;
    names.link(&mut entry.tags)?;
    names.link(&mut entry.played_to)?;
    entry.stats.iter_mut().try_for_each(|(stat, _)| names.link(stat))?;
    entry.cost.iter_mut().try_for_each(|cost| names.link(&mut cost.resource))?;
    let moves = entry.behaviour.moves.iter_mut().map(|it| &mut it.entry);
    let phases = entry.behaviour.phases.iter_mut().map(|it| &mut it.entry);
    let mut named = moves.chain(phases).chain(&mut entry.carries).chain(&mut entry.upgrade);
    named.try_for_each(|key| names.link_existing(key))
}

fn link_scene(names: &Names, scene: &mut Scene) -> Result<(), String> {
    names.link_existing(&mut scene.entry)?;
    for page in &mut scene.pages {
        names.link_existing(&mut page.entry)?;
        for choice in &mut page.choices {
            names.link_existing(&mut choice.entry)?;
            choice.outcomes.iter_mut().try_for_each(|it| names.link_existing(&mut it.entry))?;
        }
    }
    Ok(())
}

fn stats(content: &Content, names: &Names) -> Vec<Stat> {
    use Stat::{Cost, Firings, Hp, MaxHp, Phase, Power, Repeats, Speed, TurnDraw};
    let built_in = [Hp, MaxHp, MaxHp, Cost, Speed, Power, Phase, Repeats, Firings, TurnDraw];
    let statuses = content.statuses.iter().map(|it| Stat::Status(it.id.clone()));
    let resources = content.resources.iter().map(|it| Stat::Resource(it.id.clone()));
    let fields = names.list(IdKind::Field).into_iter().enumerate().map(|(at, name)| {
        let mut field = FieldId::from(name);
        field.0.link(at);
        Stat::Field(field)
    });
    built_in.into_iter().chain(statuses).chain(resources).chain(fields).collect()
}

fn prepare_entries(content: &Content, columns: Columns) -> Vec<PreparedEntry> {
    let prepare = |entry| PreparedEntry::new(entry, columns, content.combat.draw, &content.zones);
    let mut prepared: Vec<_> = content.entries.iter().map(prepare).collect();
    for (at, entry) in content.entries.iter().enumerate() {
        if let Some(upgrade) = &entry.upgrade {
            prepared[upgrade.index()].base = Some(EntryIndex(at as u16));
        }
    }
    prepared
}

/// Statuses act by id. Those that absorb come first, so that what another status gives as a turn
/// starts is not lost at once.
fn status_rules(content: &Content, statuses: &[PreparedStatus]) -> Vec<Vec<(u16, usize)>> {
    let mut order: Vec<_> = (0..statuses.len()).collect();
    order.sort_by_key(|&at| (!statuses[at].absorbs(), &content.statuses[at].id));
    let mut by_hook = vec![Vec::new(); Hook::COUNT];
    for status in order {
        for (at, rule) in statuses[status].rules.iter().enumerate() {
            Hooks::of(rule).iter().for_each(|hook| by_hook[hook.index()].push((status as u16, at)));
        }
    }
    by_hook
}

/// Unless their rules say otherwise, what would soon be lost anyway is spent first.
fn absorbers(content: &Content, statuses: &[PreparedStatus]) -> Vec<u16> {
    let mut waiting: Vec<_> = (0..statuses.len()).filter(|&at| statuses[at].absorbs()).collect();
    waiting.sort_by_key(|&at| (!statuses[at].is_timed(), &content.statuses[at].id));
    let mut order = Vec::new();
    while !waiting.is_empty() {
        let is_ready = |status: &usize| {
            let mut later =
                waiting.iter().flat_map(|&it| statuses[it].absorbs_before.iter().flatten());
            !later.any(|it| it == status)
        };
        let next = waiting.iter().position(is_ready).unwrap_or_default();
        order.push(waiting.remove(next) as u16);
    }
    order
}

fn pools(content: &Content, names: &Names) -> Vec<Vec<ObjectId>> {
    let mut pools = vec![Vec::new(); names.count(IdKind::Tag)];
    for (at, entry) in content.entries.iter().enumerate().filter(|(_, entry)| entry.is_pooled) {
        let entry_id = ObjectId::of_entry(EntryIndex(at as u16));
        for tag in &entry.tags {
            let pool: &mut Vec<_> = &mut pools[tag.index()];
            if pool.last() != Some(&entry_id) {
                pool.push(entry_id);
            }
        }
    }
    pools
}

fn needs(content: &Content, statuses: &[PreparedStatus]) -> Needs {
    let summons = content.entries.iter().any(|it| it.played_to == Some(Zone::Board));
    let mut needs = Needs { summons, ..Needs::default() };
    let programs = content.entries.iter().map(|it| &it.program);
    for program in programs.chain(content.statuses.iter().map(|it| &it.program)) {
        program.walk(&mut |node| match node {
            Node::Value(Value::Past { event, period, .. })
            | Node::Selector(Selector::Past { event, period }) => {
                let hook = Hook::trigger(Kind::of(&event.kind));
                needs.history[*period as usize].add(hook);
                needs.any_history.add(hook);
                needs.past_objects |= matches!(node, Node::Selector(_));
            }
            Node::Zone(Zone::Deck) | Node::Action(Action::Change { lasts: Duration::Run, .. }) => {
                needs.deck = true;
            }
            Node::Zone(Zone::Board) | Node::Action(Action::Revive { .. }) => needs.summons = true,
            Node::Modifier(Modifier::Stat { stat: Stat::Status(status), .. }) => {
                needs.hooks.add_all(statuses[status.index()].hooks);
            }
            _ => {}
        });
    }
    needs
}

impl Needs {
    /// Whether an event is still asked about, this many sides' turns later.
    pub fn remembers(&self, kind: Kind, age: u32) -> bool {
        let over = |period: Period| self.history[period as usize].has(Hook::trigger(kind));
        over(Period::Fight)
            || (age == 0 && over(Period::Turn))
            || (age <= 2 && over(Period::LastTurn))
    }
}
