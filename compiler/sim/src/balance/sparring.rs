//! The opponents that cards are measured against: three that cardc makes, and the game's own.

use cardc_load::Foes;
use cardc_program::{Action, Effect, Flag, Program, Selector, Stat, Value};
use cardc_runtime::{Behaviour, Content, Entry, Form, Move, Scaling, UnitSetup, whole};

/// The card that can never be played, which shows what a place in the deck costs.
pub const DEAD_CARD: &str = "sparring.dead card";
/// The unit that only takes damage.
pub const DUMMY: &str = "sparring.dummy";
/// A sparring opponent's number: its mean damage in a turn, in hundredths.
const MIGHT: &str = "sparring might";

pub struct Partner {
    key: &'static str,
    pub name: &'static str,
    /// About how many turns the deck needs to win.
    pub turns: u32,
    /// Each unit's share of the HP.
    shares: &'static [f64],
    /// The moves that it goes round: how many hits, and how hard each is beside its might.
    cycle: &'static [(i32, f64)],
    /// What each turn adds to that.
    growth: f64,
}

pub static PARTNERS: [Partner; 3] = [
    Partner {
        key: "sparring.strong",
        name: "one strong",
        turns: 11,
        shares: &[1.0],
        cycle: &[(1, 0.8), (3, 0.4), (1, 0.3), (1, 1.7)],
        growth: 0.0,
    },
    Partner {
        key: "sparring.weak",
        name: "several weak",
        turns: 6,
        shares: &[0.25, 0.33, 0.42],
        cycle: &[(1, 0.9), (1, 1.4), (1, 0.7)],
        growth: 0.0,
    },
    Partner {
        key: "sparring.growing",
        name: "one that grows",
        turns: 8,
        shares: &[1.0],
        cycle: &[(1, 0.25)],
        growth: 0.18,
    },
];

pub enum Opponent {
    Partner(&'static Partner),
    /// A matchup's id, and its enemies.
    Own(String, Foes),
}

/// How hard an opponent is.
#[derive(Debug, Clone, Copy)]
pub struct Level {
    /// A partner's HP in all.
    pub hp: f64,
    /// What tuning changes: a partner's damage in a turn, or the factor on the HP of the game's own.
    pub strength: f64,
}

/// Adds all that is not the game's own.
pub fn add_to(content: &mut Content) {
    let dead = Program(vec![Effect::flag(Flag::Unplayable)]);
    content.entries.push(Entry::new(DEAD_CARD, Form::Card, dead));
    content.entries.push(Entry::new(DUMMY, Form::Unit, Program::default()));
    for partner in &PARTNERS {
        let mut behaviour = Behaviour::default();
        for (at, &(hits, force)) in partner.cycle.iter().enumerate() {
            let key = format!("{}.move.{at}", partner.key);
            content.entries.push(Entry::new(&key, Form::Move, partner.attack(hits, force)));
            behaviour.moves.push(Move::new(&key));
            behaviour.cycle.push(at);
        }
        let unit = Entry::new(partner.key, Form::Unit, Program::default());
        content.entries.push(Entry { behaviour, ..unit });
    }
}

impl Partner {
    fn attack(&self, hits: i32, force: f64) -> Program {
        let grown = Value::Product(vec![Value::Turn, self.growth.into()]);
        let might = Value::stat(Selector::You, Stat::Field(MIGHT.into()));
        let exact = Value::Product(vec![might, Value::Sum(vec![force.into(), grown]), 0.01.into()]);
        let hit = Action::damage(Selector::Target, Value::Sum(vec![exact, 0.5.into()]));
        Program(vec![hit.into(); hits as usize])
    }
}

impl Opponent {
    pub fn name(&self) -> String {
        match self {
            Self::Partner(partner) => partner.name.into(),
            Self::Own(id, _) => format!("matchup.{id}"),
        }
    }

    /// `size` is a factor on HP. It varies between fights, so that no amount of damage is favoured
    /// for dividing the HP exactly.
    pub fn foes(&self, level: Level, size: f64) -> Foes {
        match self {
            Self::Partner(partner) => {
                let might = whole(100.0 * level.strength / partner.shares.len() as f64);
                let unit = |share: &f64| UnitSetup {
                    entry: Some(partner.key.into()),
                    base_hp: Some(whole(level.hp * share * size).max(1)),
                    stats: vec![(Stat::Field(MIGHT.into()), might)],
                    ..UnitSetup::default()
                };
                Foes {
                    units: partner.shares.iter().map(unit).collect(),
                    scaling: Scaling::default(),
                }
            }
            Self::Own(_, foes) => {
                let mut foes = foes.clone();
                foes.scaling.hp_percent =
                    (100.0 + foes.scaling.hp_percent) * level.strength * size - 100.0;
                foes
            }
        }
    }
}
