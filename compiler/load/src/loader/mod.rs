//! Gathers the runtime's `Content` from a pack, one entry at a time.

mod cards;
mod combat;
mod course;
mod first_draw;
mod market;
mod reach;
mod scenes;
mod statuses;
mod unit_cards;
mod units;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use cardc_lower::{Lowered, Usage};
use cardc_pack::{Entry, Pack};
use cardc_program::{EntryId, Program};
use cardc_runtime::{self as runtime, Content, Error, Form, Game, Side, Source};

use crate::notes::{Note, Notes, Topic};
use crate::programs;
use crate::unplayable::{Place, Unplayable};

pub struct Loader<'a> {
    pack: &'a Pack,
    content: Content,
    combat: Option<&'a Entry>,
    settings: combat::Settings,
    /// For each of the content's entries, where it is and the entry or part that it was made from.
    origins: Vec<(Place, Option<&'a Entry>)>,
    /// The key in the content of each entry that has been asked for, by its own key and its role.
    keys: BTreeMap<(String, Role), EntryId>,
    taken: BTreeSet<EntryId>,
    /// What has been asked for and is not loaded yet. A queue keeps long chains off the stack.
    pending: VecDeque<(Role, &'a Entry, EntryId, Side)>,
    /// By id, each status's place in the content, and whether a unit can get it.
    statuses: BTreeMap<String, (usize, bool)>,
    reach: reach::Reach,
    /// Whose entry is being loaded. Either side may have a card or a status, and those count as
    /// the player's.
    side: Side,
    pub(crate) notes: Notes,
    errors: Vec<Unplayable>,
}

/// How an entry takes part in a fight. Its kind does not say: a deck may hold any entry.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Card,
    Ability,
    Item,
    Passive,
    Unit,
    Hero,
    Scene,
    Status,
}

/// A game that is ready to play.
pub struct Loaded {
    pub game: Game,
    /// What it holds that has no effect on its fights.
    pub notes: Vec<Note>,
    places: Vec<Place>,
    /// The place of a problem that is no one entry's.
    whole: Place,
}

impl<'a> Loader<'a> {
    /// `combat` is the `combat` entry to play by. Without one, the genre's usual rules hold.
    pub fn new(pack: &'a Pack, combat: Option<&'a Entry>) -> Self {
        let mut loader = Self {
            pack,
            content: Content::default(),
            combat,
            settings: combat::Settings::default(),
            origins: Vec::new(),
            keys: BTreeMap::new(),
            taken: BTreeSet::new(),
            pending: VecDeque::new(),
            statuses: BTreeMap::new(),
            reach: reach::Reach::default(),
            side: Side::Player,
            notes: Notes::default(),
            errors: Vec::new(),
        };
        loader.load_combat();
        loader.load_market();
        loader.load_course();
        loader
    }

    pub(crate) fn pack(&self) -> &'a Pack {
        self.pack
    }

    pub(crate) fn content(&self) -> &Content {
        &self.content
    }

    /// Each of these returns the entry's key in the game. That is its own key, unless the entry
    /// has been asked for in another role before.
    pub fn card(&mut self, entry: &'a Entry) -> EntryId {
        self.request(entry, Role::Card)
    }

    pub fn ability(&mut self, entry: &'a Entry) -> EntryId {
        self.request(entry, Role::Ability)
    }

    pub fn item(&mut self, entry: &'a Entry) -> EntryId {
        self.request(entry, Role::Item)
    }

    /// A relic, a trait or a passive.
    pub fn passive(&mut self, entry: &'a Entry) -> EntryId {
        self.request(entry, Role::Passive)
    }

    /// A unit that has moves in place of cards. If its entry has no HP, its setup must give it some.
    pub fn unit(&mut self, entry: &'a Entry) -> EntryId {
        self.request(entry, Role::Unit)
    }

    /// A unit that plays cards, with its passives and abilities. Its deck is the caller's to add.
    pub fn hero(&mut self, entry: &'a Entry) -> EntryId {
        self.request(entry, Role::Hero)
    }

    /// An event.
    pub fn scene(&mut self, entry: &'a Entry) -> EntryId {
        self.request(entry, Role::Scene)
    }

    /// Says whose the entries asked for next are, which matters only to the notes.
    pub(crate) fn set_side(&mut self, side: Side) {
        self.side = side;
    }

    /// Loads all that was asked for and all that it reaches, or returns every reason why not.
    pub fn finish(self) -> Result<Loaded, Vec<Unplayable>> {
        let whole = self.combat.map(Place::of);
        let game = Place { entry: self.pack.game().id.clone(), ..Place::default() };
        self.finish_at(whole.unwrap_or(game), false)
    }

    pub(crate) fn finish_at(
        mut self,
        whole: Place,
        has_rival: bool,
    ) -> Result<Loaded, Vec<Unplayable>> {
        self.load_reachable();
        if !self.errors.is_empty() {
            self.errors.sort();
            self.errors.dedup();
            return Err(self.errors);
        }
        self.link_upgrades();
        self.add_number_fields();
        if self.reach.player_summons {
            self.notes.clear(Topic::NeedsAlly);
        }
        if has_rival {
            self.notes.clear(Topic::NeedsHand);
        }
        let keys: Vec<_> = self.content.entries.iter().map(|entry| entry.key.clone()).collect();
        let places: Vec<_> = self.origins.into_iter().map(|(place, _)| place).collect();
        match Game::new(self.content) {
            Ok(game) => Ok(Loaded { game, notes: self.notes.into_list(), places, whole }),
            Err(error) => {
                let find = |key: &str| places.get(keys.iter().position(|it| it.as_str() == key)?);
                Err(vec![explain(&error, find, &whole)])
            }
        }
    }

    fn load_reachable(&mut self) {
        while let Some((role, entry, key, side)) = self.pending.pop_front() {
            self.side = if matches!(role, Role::Card | Role::Status) { Side::Player } else { side };
            match role {
                Role::Card => self.load_card(entry, key),
                Role::Ability => self.load_usable(entry, key, Form::Ability),
                Role::Item => self.load_usable(entry, key, Form::Item),
                Role::Passive => self.load_passive(entry, key),
                Role::Unit => self.load_unit(entry, key),
                Role::Hero => self.load_hero(entry, key),
                Role::Scene => self.load_scene(entry, key),
                Role::Status => self.load_status_rules(entry),
            }
            if self.pending.is_empty() {
                self.request_upgrades();
            }
        }
    }

    fn request(&mut self, entry: &'a Entry, role: Role) -> EntryId {
        if let Some(known) = self.keys.get(&(entry.key(), role)) {
            return known.clone();
        }
        let key = self.free_key(entry.key());
        self.keys.insert((entry.key(), role), key.clone());
        self.pending.push_back((role, entry, key.clone(), self.side));
        key
    }

    fn free_key(&mut self, mut wanted: String) -> EntryId {
        while !self.taken.insert(wanted.as_str().into()) {
            wanted.push('\'');
        }
        wanted.into()
    }

    /// An entry of the runtime, with the name, tags and program of a whole entry of the pack.
    fn start_entry(&mut self, entry: &'a Entry, key: EntryId, form: Form) -> runtime::Entry {
        let usage =
            if matches!(form, Form::Passive | Form::Unit) { Usage::Carried } else { Usage::Played };
        let program = self.program(entry, &Place::of(entry), usage);
        runtime::Entry {
            name: entry.name.clone(),
            tags: self.tags(entry).into_iter().map(Into::into).collect(),
            ..runtime::Entry::new(key.as_str(), form, program)
        }
    }

    /// Adds a move, a phase, or a piece of an event, with its `when` at the top of its program.
    fn add_part(&mut self, part: &'a Entry, place: Place, form: Form) -> EntryId {
        let mut program =
            self.accept(programs::requirements(self.pack, part), &place.field("when"));
        program.0.extend(self.program(part, &place, Usage::Played).0);
        let key = self.free_key(place.to_string());
        let uses = cards::use_limit(&program).filter(|_| form == Form::Move);
        let entry = runtime::Entry::new(key.as_str(), form, program);
        self.add(runtime::Entry { name: part.name.clone(), uses, ..entry }, place, Some(part));
        key
    }

    fn add(&mut self, entry: runtime::Entry, place: Place, from: Option<&'a Entry>) {
        self.content.entries.push(entry);
        self.origins.push((place, from));
    }

    fn program(&mut self, entry: &Entry, place: &Place, usage: Usage) -> Program {
        self.accept(programs::effects(self.pack, entry, usage), &place.field("rules"))
    }

    /// Keeps a program's problems, and asks for all that it names.
    fn accept(&mut self, lowered: Lowered, place: &Place) -> Program {
        let Lowered { mut program, problems, ignored_slots } = lowered;
        for problem in problems {
            let place = Place { sentence: Some(problem.sentence), ..place.clone() };
            let error = Unplayable::new(place, problem.why, problem.help);
            self.errors.push(Unplayable { op: Some(problem.op), ..error });
        }
        for (phrase, slot) in ignored_slots {
            self.notes.add(Topic::Ignored, format!("the slot `{slot}` of `{phrase}`"));
        }
        self.follow(&mut program, place);
        self.make_tokens(&mut program);
        program
    }

    pub(crate) fn refuse(&mut self, place: Place, why: impl Into<String>, help: impl Into<String>) {
        self.errors.push(Unplayable::new(place, why, help));
    }
}

impl Loaded {
    /// Where in the pack a source of events is.
    pub fn place(&self, source: Source) -> Place {
        let known =
            if let Source::Entry(entry) = source { self.places.get(entry.index()) } else { None };
        known.cloned().unwrap_or_else(|| Place { entry: self.game.key(source), ..Place::default() })
    }

    /// Says where in the pack one of the runtime's errors comes from, and what to do about it.
    pub fn explain(&self, error: &Error) -> Unplayable {
        explain(error, |key| self.places.get(self.game.find(key)?.index()), &self.whole)
    }
}

fn explain<'p>(
    error: &Error,
    find: impl Fn(&str) -> Option<&'p Place>,
    whole: &Place,
) -> Unplayable {
    let place = |key: &str| match find(key) {
        Some(place) => place.clone(),
        None if key.starts_with("status.") => Place { entry: key.to_owned(), ..Place::default() },
        None => whole.clone(),
    };
    match error {
        Error::Invalid { key, why } => {
            Unplayable::new(place(key), why, "change it, or leave it out of the fight")
        }
        Error::Endless { keys, .. } => Unplayable::new(
            keys.first().map_or_else(|| whole.clone(), |key| place(key).field("rules")),
            error.to_string(),
            "lower a count that it repeats, draws or adds by, or limit the triggers that it sets off",
        ),
        Error::Illegal(why) => {
            Unplayable::new(whole.clone(), why.to_string(), "report this as a bug in cardc")
        }
    }
}
