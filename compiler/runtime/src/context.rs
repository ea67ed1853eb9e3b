//! What the words of a program refer to, and what a rule is told of an event.

use std::sync::Arc;

use cardc_program::Slot;
use smallvec::SmallVec;

use crate::hooks::Kind;
use crate::ids::{ObjectId, Source};
use crate::layout::ZoneIndex;

pub type Objects = SmallVec<[ObjectId; 8]>;

#[derive(Debug, Clone)]
pub struct Context {
    pub you: ObjectId,
    pub this: ObjectId,
    pub source: Source,
    /// The object and the granted rule, or 0, that limits are counted for.
    pub holder: ObjectId,
    pub serial: u32,
    /// `None` until an effect needs one.
    pub target: Option<ObjectId>,
    /// The unit that a card was played at, until it has answered a choice.
    pub aimed_at: Option<ObjectId>,
    pub ally: Option<ObjectId>,
    pub each: Option<ObjectId>,
    pub candidate: Option<ObjectId>,
    /// The subject, actor and source of the event that the rule is about.
    pub parties: [Option<ObjectId>; 3],
    /// The column of the number, if that event is a gain.
    pub gained: Option<u16>,
    pub it: Objects,
    /// Shared with the rules that the program grants.
    pub bindings: Option<Arc<Bindings>>,
    pub paid: i32,
    pub that_much: i32,
    pub did: bool,
    pub has_killed: bool,
    /// Its damage is that of a card or a move.
    pub is_attack: bool,
    /// The dealer's modifiers have already been applied to its damage.
    pub is_scattering: bool,
    /// It goes on although `you` has died.
    pub outlives_you: bool,
    /// Where the objects that are being selected will go.
    pub destination: Option<ZoneIndex>,
    /// Tells this run of a card, move or trigger from the others of one action.
    pub run: u32,
    /// How long the history was when that began.
    pub since: u32,
}

/// What `bind` and `let` have kept.
#[derive(Debug, Clone, Default)]
pub struct Bindings {
    pub objects: [Objects; Slot::COUNT],
    pub numbers: [f64; Slot::COUNT],
    /// For a granted rule, what `it` and `each` were.
    pub it: Objects,
    pub each: Option<ObjectId>,
}

/// An event as rules see it. `Event` is what clients are told.
#[derive(Debug, Clone, Copy)]
pub struct Occurrence {
    pub kind: Kind,
    pub subject: ObjectId,
    pub actor: Option<ObjectId>,
    pub source: Option<ObjectId>,
    /// The foe that a play was aimed at.
    pub target: Option<ObjectId>,
    pub amount: i32,
    /// The column of the stat, or the index of the signal.
    pub detail: u32,
    pub from: Option<ZoneIndex>,
    pub to: Option<ZoneIndex>,
    pub is_attack: bool,
    /// The status whose rules brought it about.
    pub status: Option<u16>,
}

impl Context {
    #[inline]
    pub fn new(you: ObjectId, this: ObjectId, source: Source) -> Self {
        Self {
            you,
            this,
            source,
            holder: this,
            serial: 0,
            target: None,
            aimed_at: None,
            ally: None,
            each: None,
            candidate: None,
            parties: [None; 3],
            gained: None,
            it: Objects::new(),
            bindings: None,
            paid: 0,
            that_much: 0,
            did: false,
            has_killed: false,
            is_attack: false,
            is_scattering: false,
            outlives_you: false,
            destination: None,
            run: 0,
            since: 0,
        }
    }

    /// For what the course of a turn does to a unit.
    #[inline]
    pub fn of_combat(unit: ObjectId) -> Self {
        Self::new(unit, unit, Source::Combat)
    }

    pub fn bindings_mut(&mut self) -> &mut Bindings {
        Arc::make_mut(self.bindings.get_or_insert_default())
    }

    /// Keeps the objects that an action happened to, for `it`, `that_much` and `did`.
    pub fn keep_result(&mut self, objects: Objects) {
        (self.that_much, self.did) = (objects.len() as i32, !objects.is_empty());
        self.it = objects;
    }

    /// An event that this program brings about.
    #[inline]
    pub fn causes(&self, kind: Kind, subject: ObjectId, amount: i32) -> Occurrence {
        let status = if let Source::Status(status) = self.source { Some(status) } else { None };
        let source = (self.source != Source::Combat).then_some(self.this);
        Occurrence {
            actor: Some(self.you),
            source,
            amount,
            status,
            ..Occurrence::new(kind, subject)
        }
    }
}

impl Occurrence {
    pub fn attack(unit: ObjectId, target: ObjectId) -> Self {
        Self { actor: Some(unit), source: Some(unit), ..Self::new(Kind::Attack, target) }
    }

    #[inline]
    pub fn new(kind: Kind, subject: ObjectId) -> Self {
        Self {
            kind,
            subject,
            actor: None,
            source: None,
            target: None,
            amount: 0,
            detail: 0,
            from: None,
            to: None,
            is_attack: false,
            status: None,
        }
    }
}
