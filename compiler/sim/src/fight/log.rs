//! A fight in words.

use serde::Serialize;

use super::{Choice, Fight, UnitId};
use crate::program::{Form, PlayId, SheetId, Side};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Won,
    Lost,
    /// The turn limit ended it.
    Unfinished,
}

/// All that happened in one fight.
#[derive(Debug, Clone, Serialize)]
pub struct Log {
    /// Which fight of the run it is, from 1.
    pub fight: u32,
    pub outcome: Outcome,
    pub hp_left: i32,
    pub turns: Vec<LogTurn>,
}

/// One side's turn, or as turn 0, what comes before the first.
#[derive(Debug, Clone, Serialize)]
pub struct LogTurn {
    pub turn: u32,
    pub side: Option<Side>,
    /// How the units stand as it starts.
    pub standings: String,
    /// What a play or a trigger causes is indented below it.
    pub events: Vec<String>,
}

impl<'p> Fight<'p> {
    /// Starts a new turn in the log.
    pub(super) fn head(&mut self) {
        if self.log.is_some() {
            let side = (self.board.tick > 0).then_some(self.board.side);
            let turn = LogTurn {
                turn: self.board.turn(),
                side,
                standings: self.standings(),
                events: Vec::new(),
            };
            self.log.get_or_insert_default().push(turn);
        }
    }

    pub(super) fn say(&mut self, line: &str) {
        let cause = self.firing.last().map(|&(_, rule)| self.program.rules[rule].source);
        let cause = cause.map(|source| format!("{}: ", self.program.sources[source].name));
        let depth = usize::from(self.is_playing) + self.firing.len().saturating_sub(1);
        if let Some(turn) = self.log.as_mut().and_then(|log| log.last_mut()) {
            turn.events.push(format!("{}{}{line}", "  ".repeat(depth), cause.unwrap_or_default()));
        }
    }

    pub(super) fn announce(&mut self, id: UnitId, choice: Choice, paid: i32) {
        if self.log.is_none() {
            return;
        }
        let foe = choice.foe.filter(|_| self.board.foes(id).len() > 1);
        let at = foe.map(|foe| format!(" on {}", self.name(foe))).unwrap_or_default();
        let (who, what, unit) = (self.name(id), self.play_name(choice.play), &self.board.units[id]);
        self.say(&match self.program.plays[choice.play].form {
            Form::Card => {
                format!("{who} plays {what}{at} for {paid} energy, leaving {}", unit.energy)
            }
            Form::Ability => {
                format!("{who} uses {what}{at} for {paid} mana, leaving {}", unit.mana)
            }
            Form::Item | Form::Move => format!("{who} uses {what}{at}"),
        });
    }

    fn standings(&self) -> String {
        let units = self.board.those(|unit| unit.hp > 0).iter();
        units
            .map(|id| format!("{} {}", self.name(id), self.health(id)))
            .collect::<Vec<_>>()
            .join(" | ")
    }

    /// A unit's HP, and its statuses.
    pub(super) fn health(&self, id: UnitId) -> String {
        let unit = &self.board.units[id];
        let statuses = self.program.statuses.iter().enumerate();
        let had = statuses.filter(|&(status, _)| self.board.stacks(id, status) > 0);
        let had = had
            .map(|(status, about)| format!(", {} {}", self.board.stacks(id, status), about.name));
        format!("{}/{} HP{}", unit.hp, unit.max_hp, had.collect::<String>())
    }

    /// Units of one name are numbered.
    pub(super) fn name(&self, id: UnitId) -> String {
        let name = self.sheet_name(self.board.units[id].sheet);
        let namesakes = self.board.those(|unit| self.sheet_name(unit.sheet) == name);
        match namesakes.iter().position(|other| other == id) {
            Some(at) if namesakes.len() > 1 => format!("{name} {}", at + 1),
            _ => name.to_owned(),
        }
    }

    pub(super) fn sheet_name(&self, sheet: SheetId) -> &'p str {
        &self.program.sources[self.program.sheets[sheet].source].name
    }

    pub(super) fn play_name(&self, play: PlayId) -> &'p str {
        &self.program.sources[self.program.plays[play].source].name
    }
}
