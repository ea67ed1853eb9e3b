//! An example's fight, with the numbers of its units and a log of what has happened.

use cardc_content::declare::example::UnitName;
use cardc_content::resolve::Example;
use cardc_load::Loaded;
use cardc_program::Zone;
use cardc_runtime::{Action, EntryIndex, Error, Event, Fight, ObjectId, Setup, Side};
use cardc_syntax::diagnostic::{Span, wording};

use crate::error::ExampleError;

const USUAL_SEED: u64 = 1;

pub struct Table<'a> {
    pub fight: Fight<'a>,
    loaded: &'a Loaded,
    /// Each side's units, the dead too, in the order in which they joined. The player is first.
    units: [Vec<ObjectId>; 2],
    log: Vec<String>,
}

impl<'a> Table<'a> {
    pub fn new(loaded: &'a Loaded, setup: &Setup, example: &Example) -> Result<Self, ExampleError> {
        let (seed, span) = (example.written.seed.unwrap_or(USUAL_SEED), example.written.node.key);
        let fight = Fight::new(&loaded.game, setup, seed).map_err(|error| match error {
            Error::Invalid { key, why } if key == "setup" => ExampleError::new(
                span,
                format!("this position cannot be set up: {why}"),
                "change it",
            ),
            error => ExampleError::unplayable(span, loaded.explain(&error)),
        })?;
        let mut ids = (0..).map(ObjectId);
        let units =
            [&setup.player, &setup.enemies].map(|side| ids.by_ref().take(side.len()).collect());
        let mut table = Self { fight, loaded, units, log: Vec::new() };
        table.note_events();
        Ok(table)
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
}

/// The last piece of a key: an entry's id, or a part's.
pub fn id_of(key: &str) -> &str {
    key.rsplit('.').next().unwrap_or(key)
}
