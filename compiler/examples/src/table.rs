//! An example's fight, with the numbers of its units and a log of what has happened.

use cardc_content::declare::example::UnitName;
use cardc_load::{Loaded, Stage};
use cardc_program::Zone;
use cardc_runtime::{Action, EntryIndex, Error, Event, Fight, ObjectId, Setup, Side};
use cardc_syntax::diagnostic::{Span, wording};

use crate::error::ExampleError;
use crate::position::Position;

/// Sees the fight as it starts, and after each action.
pub type Watcher<'a> = Box<dyn FnMut(&Fight<'_>) + 'a>;

pub struct Table<'a> {
    pub fight: Fight<'a>,
    pub position: &'a Position,
    /// The place of the fight among the position's stages.
    pub stage: usize,
    loaded: &'a Loaded,
    seed: u64,
    watcher: Watcher<'a>,
    /// Each side's units, the dead too, in the order in which they joined. The player is first.
    units: [Vec<ObjectId>; 2],
    log: Vec<String>,
}

impl<'a> Table<'a> {
    pub fn new(
        position: &'a Position,
        seed: u64,
        span: Span,
        watcher: Watcher<'a>,
    ) -> Result<Self, ExampleError> {
        let (loaded, Stage { setup, .. }) = (&position.contest.loaded, &position.contest.stages[0]);
        let (fight, units) = start(loaded, setup, seed, span)?;
        let mut table =
            Self { fight, position, stage: 0, loaded, seed, watcher, units, log: Vec::new() };
        table.note_events();
        Ok(table)
    }

    /// Goes on to the fight that follows this one.
    pub fn next_fight(&mut self, span: Span) -> Result<(), ExampleError> {
        let Some((stage, setup)) = self.position.contest.after(self.stage, &self.fight) else {
            let help = "play this one to an ending that its matchup's `next` lists";
            return Err(ExampleError::new(span, "no fight follows now", help));
        };
        (self.fight, self.units) =
            start(self.loaded, &setup, self.seed.wrapping_add(stage as u64), span)?;
        self.stage = stage;
        self.note_events();
        Ok(())
    }

    /// Takes an action for the step at `span`. `attempt` says it, as in "play `jab`".
    pub fn apply(&mut self, action: Action, span: Span, attempt: &str) -> Result<(), ExampleError> {
        match self.fight.apply(action).map(drop) {
            Ok(()) => {
                self.note_events();
                Ok(())
            }
            Err(Error::Illegal(why)) => Err(ExampleError::new(
                span,
                format!("cannot {attempt}: {why}"),
                "change the step, or the position that it starts from",
            )),
            Err(error) => Err(ExampleError::unplayable(span, self.loaded.explain(&error))),
        }
    }

    fn note_events(&mut self) {
        (self.watcher)(&self.fight);
        let board = self.fight.board();
        let events = self.fight.events();
        self.log.extend(events.iter().map(|event| format!("  {}", self.fight.describe(event))));
        // One that joined may have died again, and be on the board no more.
        let joined = events.iter().filter_map(|event| match event {
            Event::Created { object, zone: Zone::Board, .. }
            | Event::Moved { object, to: Zone::Board, .. } => Some(object),
            _ => None,
        });
        for &unit in joined.chain(Side::BOTH.into_iter().flat_map(|side| board.units(side))) {
            if !self.units.iter().any(|side| side.contains(&unit)) {
                self.units[board.side_of(unit).index()].push(unit);
            }
        }
    }

    pub fn note_step(&mut self, step: &str) {
        self.log.push(step.to_owned());
    }

    pub fn into_log(self) -> Vec<String> {
        self.log
    }

    /// `span` is where the name is written.
    pub fn unit(&self, name: UnitName, span: Span) -> Result<ObjectId, ExampleError> {
        let (units, number, noun) = match name {
            UnitName::You => return Ok(ObjectId::PLAYER),
            UnitName::Foe(number) => (&self.units[Side::Enemy.index()][..], number, "foe"),
            UnitName::Ally(number) => (&self.units[Side::Player.index()][1..], number, "ally"),
        };
        units.get(number - 1).copied().ok_or_else(|| {
            let help = format!("the example has {}", wording::count(units.len(), noun));
            ExampleError::new(span, format!("there is no {name}"), help)
        })
    }

    /// What steps call an object, if it is a unit.
    pub fn unit_name(&self, object: ObjectId) -> Option<UnitName> {
        let place = |side: Side| self.units[side.index()].iter().position(|&unit| unit == object);
        match place(Side::Player) {
            Some(0) => Some(UnitName::You),
            Some(number) => Some(UnitName::Ally(number)),
            None => place(Side::Enemy).map(|at| UnitName::Foe(at + 1)),
        }
    }

    /// The `kind.id` of an object's entry.
    pub fn key(&self, object: ObjectId) -> &'a str {
        self.entry_key(self.fight.board().entry(object))
    }

    pub fn entry_key(&self, entry: EntryIndex) -> &'a str {
        // The loader adds marks to the key of an entry that it loads in a second role.
        self.loaded.game.entry(entry).key.as_str().trim_end_matches('\'')
    }

    /// Whether `written`, which is an id or a `kind.id`, names an object's entry.
    pub fn is_called(&self, object: ObjectId, written: &str) -> bool {
        self.key(object) == written || id_of(self.key(object)) == written
    }

    /// The objects that `written` can mean: all with that id, or with `:N` after it, the Nth.
    pub fn called(&self, among: &[ObjectId], written: &str) -> Vec<ObjectId> {
        let (id, number) = written.split_once(':').unwrap_or((written, ""));
        let mut copies: Vec<_> =
            among.iter().copied().filter(|&it| self.is_called(it, id)).collect();
        if number.is_empty() {
            return copies;
        }
        copies.sort_unstable();
        let at = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        Vec::from_iter(at.and_then(|at| copies.get(at).copied()))
    }

    /// What a step calls one of some objects. It has a number only if copies of it differ.
    pub fn call(&self, among: &[ObjectId], object: ObjectId) -> String {
        let id = id_of(self.key(object));
        let copies = self.called(among, id);
        if copies.iter().all(|&it| it == object || self.fight.are_alike(it, object)) {
            return id.to_owned();
        }
        format!("{id}:{}", copies.iter().filter(|&&it| it <= object).count())
    }
}

/// A fight, and each side's units.
fn start<'a>(
    loaded: &'a Loaded,
    setup: &Setup,
    seed: u64,
    span: Span,
) -> Result<(Fight<'a>, [Vec<ObjectId>; 2]), ExampleError> {
    let fight = Fight::new(&loaded.game, setup, seed).map_err(|error| match error {
        Error::Invalid { key, why } if key == "setup" => {
            ExampleError::new(span, format!("this position cannot be set up: {why}"), "change it")
        }
        error => ExampleError::unplayable(span, loaded.explain(&error)),
    })?;
    let mut ids = (0..).map(ObjectId);
    Ok((fight, [&setup.player, &setup.enemies].map(|side| ids.by_ref().take(side.len()).collect())))
}

/// The last piece of a key: an entry's id, or a part's.
pub fn id_of(key: &str) -> &str {
    key.rsplit('.').next().unwrap_or(key)
}
