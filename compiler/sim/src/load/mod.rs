//! Compiles all that one matchup can reach, and nothing else: a card that is in no deck of it
//! may be free text.

mod actions;
mod combat;
mod effects;
mod lasting;
mod lineup;
mod plays;
mod reading;
mod sheets;
mod statuses;
mod terms;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use cardc_pack::{Entry, Pack, Term};
pub use lineup::hero_of;

use crate::error::{Fallible, Refusal};
use crate::program::{
    PlayId, Program, Rule, RuleId, SheetId, Side, Site, Source, SourceId, StatusId, Traits,
};
use crate::{Note, Place, PlayError};

pub struct Loaded {
    pub program: Program,
    /// What the content holds that has no effect on these fights.
    pub notes: Vec<Note>,
}

/// `extra` is a card to add to the player's deck.
pub fn load(pack: &Pack, matchup: &Entry, extra: Option<&Entry>) -> Result<Loaded, Vec<PlayError>> {
    let mut loader = Loader::new(pack);
    loader.combat(matchup);
    loader.lineup(matchup, extra);
    while let Some(pending) = loader.pending.pop_front() {
        match pending {
            Pending::Status(id, entry) => loader.status_rules(id, entry),
            Pending::Card(id, entry) => loader.card_rules(id, entry),
            Pending::Summoned(id, entry, side) => loader.monster(id, entry, side, &[]),
        }
    }
    loader.order_statuses();
    loader.finish()
}

struct Loader<'a> {
    pack: &'a Pack,
    program: Program,
    combat: Option<&'a Entry>,
    scaling: Option<&'a Entry>,
    /// What rules have named and is not compiled yet. A queue keeps long chains off the stack.
    pending: VecDeque<Pending<'a>>,
    sources: BTreeMap<Place, SourceId>,
    statuses: BTreeMap<String, StatusId>,
    /// The statuses that a unit can get. The rest are only asked about.
    given: BTreeSet<StatusId>,
    /// Pairs of absorbing statuses, the first of which goes first.
    precedence: Vec<(StatusId, StatusId)>,
    cards: BTreeMap<String, PlayId>,
    summoned: BTreeMap<(String, usize), SheetId>,
    categories: Vec<String>,
    sites: Site,
    /// How many ops have been read.
    size: usize,
    /// Of the rules that are being compiled.
    current: Current,
    remarks: Remarks,
    faults: Vec<PlayError>,
}

enum Pending<'a> {
    Status(StatusId, &'a Entry),
    Card(PlayId, &'a Entry),
    Summoned(SheetId, &'a Entry, Side),
}

#[derive(Default)]
struct Current {
    source: SourceId,
    /// Whose rules they are. Either side may have a status or a card, and those count as the
    /// player's.
    side: Side,
    traits: Traits,
    /// The limits that the outermost repeat must start afresh.
    rations: Vec<Site>,
}

/// What the notes are made from.
#[derive(Default)]
struct Remarks {
    unread: BTreeSet<String>,
    inert: BTreeSet<String>,
    costless: BTreeSet<String>,
    idle: BTreeSet<String>,
    needing_allies: BTreeSet<String>,
    needing_hands: BTreeSet<String>,
}

impl<'a> Loader<'a> {
    fn new(pack: &'a Pack) -> Self {
        Self {
            pack,
            program: Program::default(),
            combat: None,
            scaling: None,
            pending: VecDeque::new(),
            sources: BTreeMap::new(),
            statuses: BTreeMap::new(),
            given: BTreeSet::new(),
            precedence: Vec::new(),
            cards: BTreeMap::new(),
            summoned: BTreeMap::new(),
            categories: Vec::new(),
            sites: 0,
            size: 0,
            current: Current::default(),
            remarks: Remarks::default(),
            faults: Vec::new(),
        }
    }

    fn finish(mut self) -> Result<Loaded, Vec<PlayError>> {
        if !self.faults.is_empty() {
            self.faults.sort();
            self.faults.dedup();
            return Err(self.faults);
        }
        let Remarks { unread, inert, costless, idle, mut needing_allies, mut needing_hands } =
            self.remarks;
        if self.summoned.keys().any(|(_, side)| *side == Side::Player.index()) {
            needing_allies.clear();
        }
        if self.program.decks[Side::Enemy.index()].is_some() {
            needing_hands.clear();
        }
        let notes = [
            ("a status with no rules only counts its stacks", inert),
            ("a kind with no field in the `cost` role is played for free", costless),
            ("an enemy with no moves and no rules does nothing", idle),
            ("a lone hero has no ally, so what is aimed at one does nothing", needing_allies),
            ("enemies hold no cards, so they draw and discard none", needing_hands),
            ("these have no meaning to the simulator", unread),
        ];
        let notes = notes.into_iter().filter(|(_, names)| !names.is_empty());
        let notes = notes.map(|(what, names)| Note { what, names });
        Ok(Loaded { program: self.program, notes: notes.collect() })
    }

    fn source(&mut self, place: Place, name: &str) -> SourceId {
        let sources = &mut self.program.sources;
        *self.sources.entry(place).or_insert_with_key(|place| {
            sources.push(Source { place: place.clone(), name: name.to_owned(), status: None });
            sources.len() - 1
        })
    }

    fn entry_source(&mut self, entry: &Entry) -> SourceId {
        self.source(Place::of(entry), &entry.name)
    }

    /// Starts on the rules of an entry or part.
    fn begin(&mut self, source: SourceId, side: Side) {
        self.current = Current { source, side, ..Current::default() };
    }

    fn place(&self) -> &Place {
        &self.program.sources[self.current.source].place
    }

    /// Compiles each sentence of one of the current source's fields, keeping every fault.
    fn sentences<T>(
        &mut self,
        field: &str,
        terms: &'a [Term],
        mut compile: impl FnMut(&mut Self, &'a Term) -> Fallible<T>,
    ) -> Vec<T> {
        let mut compiled = Vec::new();
        for (at, term) in terms.iter().enumerate() {
            match compile(self, term) {
                Ok(done) => compiled.push(done),
                Err(refusal) => {
                    let place = Place { sentence: Some(at), ..self.place().field(field) };
                    self.faults.push(refusal.at(place));
                }
            }
        }
        compiled
    }

    fn refuse(&mut self, place: Place, why: impl Into<String>, help: impl Into<String>) {
        self.faults.push(Refusal::new(why, help).at(place));
    }

    fn site(&mut self) -> Site {
        self.sites += 1;
        self.sites
    }

    fn rule(&mut self, rule: Rule) -> RuleId {
        self.program.rules.push(rule);
        self.program.rules.len() - 1
    }

    fn category(&mut self, word: &str) -> usize {
        self.categories.iter().position(|known| known == word).unwrap_or_else(|| {
            self.categories.push(word.to_owned());
            self.categories.len() - 1
        })
    }
}

/// The outermost effects of an entry's `rules`.
fn rules_of(entry: &Entry) -> &[Term] {
    entry.rules().map_or(&[], |rules| &rules.effects)
}
