//! A fight in words.

use std::collections::BTreeMap;

use cardc_program::{Stat, Zone};
use cardc_runtime::{Board, Change, EntryIndex, Event, Fight, ObjectId, Outcome, Side, Source};
use serde::Serialize;

use crate::tally::hp_left;

/// All that happened in one fight.
#[derive(Debug, Clone, Serialize)]
pub struct Log {
    /// Which of the seed's fights it is, from 1.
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
    /// What a play causes is indented below it.
    pub events: Vec<String>,
}

#[derive(Default)]
pub struct LogWriter {
    pub turns: Vec<LogTurn>,
    /// The side whose knowledge the log keeps to. Without one, it tells all.
    reader: Option<Side>,
    /// The card or move that is under way.
    playing: Option<Source>,
    /// The trigger that has just fired.
    fired: Option<Source>,
    /// Who drew the card of the last line, if it is about one.
    drawing: Option<ObjectId>,
    /// Where the cards of the last line went, if it is about that, and where in it their names end.
    moved: Option<(Zone, usize)>,
    /// The fight has ended, so that what follows is the next of a sequence.
    is_over: bool,
}

impl LogWriter {
    pub fn for_side(side: Side) -> Self {
        Self { reader: Some(side), ..Self::default() }
    }

    /// Adds what followed a fight's last action.
    pub fn record(&mut self, fight: &Fight<'_>) {
        let (events, keeps_hand) =
            (fight.events(), fight.board().game().content().combat.keep_hand);
        let mut standings = standings_before(fight.board(), events);
        let content = fight.board().game().content();
        let has_course = !content.combat.course.phases.is_empty();
        let is_phase = |source| {
            let mut phases = content.combat.course.phases.iter();
            phases.any(|phase| source == Source::Entry(EntryIndex(phase.entry.index() as u16)))
        };
        if self.turns.is_empty() || std::mem::take(&mut self.is_over) {
            self.start_turn(0, None, standings.remove(&0).unwrap_or_default());
        }
        for (at, event) in events.iter().enumerate() {
            match *event {
                Event::SideStarted { side, turn } => {
                    self.start_turn(
                        turn,
                        Some(side),
                        standings.remove(&(at + 1)).unwrap_or_default(),
                    );
                }
                Event::TurnStarted { .. } | Event::TurnEnded { .. } => {
                    (self.playing, self.fired, self.drawing) = (None, None, None);
                }
                Event::Ended { .. } => {
                    (self.playing, self.fired, self.drawing, self.is_over) =
                        (None, None, None, true);
                    if fight.board().ending().is_some() {
                        self.add_line(fight, event);
                    }
                }
                _ if self.reader.is_some_and(|side| !fight.is_shown(event, side)) => {
                    self.add_secret(fight, event);
                }
                // A game's own course of play is made of these, and they say nothing to a player.
                Event::Signalled { .. } | Event::Granted { .. } if has_course => {}
                Event::Changed { stat: Stat::Resource(ref id), to: 0, source, .. }
                    if content.resources[id.index()].is_working
                        || (is_phase(source) && !content.combat.course.life.contains(id)) => {}
                Event::Fired { source, .. } => {
                    (self.fired, self.drawing) = (Some(source), None);
                    self.playing = self.playing.filter(|_| !is_phase(source));
                }
                // Where a played card goes, and a hand at the end of a turn, needs no saying.
                Event::Moved {
                    from: Zone::Playing, to: Zone::Discard | Zone::Declared(_), ..
                }
                | Event::Shuffled { .. } => {}
                Event::Moved { from: Zone::Hand, to: Zone::Discard, .. }
                    if self.playing.is_none() && self.fired.is_none() && !keeps_hand => {}
                _ => self.add_line(fight, event),
            }
        }
    }

    pub fn finish(self, number: u32, fight: &Fight<'_>) -> Log {
        Log {
            fight: number,
            outcome: fight.outcome().unwrap_or(Outcome::Unfinished),
            hp_left: hp_left(fight),
            turns: self.turns,
        }
    }

    fn start_turn(&mut self, turn: u32, side: Option<Side>, standings: String) {
        (self.playing, self.fired, self.drawing, self.moved) = (None, None, None, None);
        self.turns.push(LogTurn { turn, side, standings, events: Vec::new() });
    }

    /// Says as much of an event as the reader may know.
    fn add_secret(&mut self, fight: &Fight<'_>, event: &Event) {
        if let (Event::Played { unit, .. }, Some(turn)) = (event, self.turns.last_mut()) {
            (self.playing, self.moved) = (None, None);
            turn.events.push(format!("{} plays a card face down", fight.board().name(*unit)));
        }
    }

    fn add_line(&mut self, fight: &Fight<'_>, event: &Event) {
        let Some(lines) = self.turns.last_mut().map(|turn| &mut turn.events) else { return };
        let (drawing, fired) = (self.drawing.take(), self.fired.take());
        if let (Event::Moved { object, to, .. }, Some((zone, end)), Some(line)) =
            (event, self.moved.take(), lines.last_mut())
            && *to == zone
        {
            let rest = line.split_off(end).replacen(" goes ", " go ", 1);
            *line += &format!(", {}", fight.board().name(*object));
            self.moved = Some((zone, line.len()));
            return line.push_str(&rest);
        }
        if let Event::Drew { unit, card } = *event {
            self.drawing = Some(unit);
            if let Some(line) = lines.last_mut().filter(|_| drawing == Some(unit)) {
                return line.push_str(&format!(", {}", fight.board().name(card)));
            }
        }
        if let Event::Played { entry, .. } = *event {
            self.playing = Some(Source::Entry(entry));
            return lines.push(fight.describe(event));
        }
        let source = match *event {
            Event::Damaged { source, .. } | Event::Changed { source, .. } => Some(source),
            _ => fired,
        };
        // The rules of combat need no heading, but each of their phases has one.
        let is_of_combat = |source| {
            let key = fight.board().game().key(source);
            source == Source::Combat || (key.starts_with("combat.") && !key.contains(".phase."))
        };
        let cause = source.filter(|&source| !is_of_combat(source) && Some(source) != self.playing);
        let (cause, line) =
            (cause.map(|source| fight.board().game().name(source)), fight.describe(event));
        // A unit's own rules need no heading.
        let cause = cause.filter(|name| !line.starts_with(name)).map(|name| format!("{name}: "));
        let indent = if self.playing.is_some() { "  " } else { "" };
        let start = format!("{indent}{}", cause.unwrap_or_default());
        if let Event::Moved { object, to: to @ (Zone::Draw | Zone::Declared(_)), .. } = event {
            self.moved = Some((to.clone(), start.len() + fight.board().name(*object).len()));
        }
        lines.push(start + &line);
    }
}

struct Standing {
    hp: i32,
    max_hp: i32,
    stacks: Vec<i32>,
    /// The resources that stand in for HP, by their places.
    life: BTreeMap<usize, i32>,
}

/// How the units stood before some events, at 0, and as each side's turn among them started, at the
/// place after its event. One action can span several turns, and the board shows only the end of
/// them, so this undoes the events from the last to the first.
fn standings_before(board: Board<'_>, events: &[Event]) -> BTreeMap<usize, String> {
    let statuses = board.game().content().statuses.len();
    let now = |unit| Standing {
        hp: board.hp(unit),
        max_hp: board.max_hp(unit),
        stacks: (0..statuses).map(|status| board.stacks(unit, status)).collect(),
        life: board.life(unit).map(|(at, now, _)| (at, now)).collect(),
    };
    let living = Side::BOTH.into_iter().flat_map(|side| board.units(side));
    let mut units: BTreeMap<_, _> = living.map(|&unit| (unit, now(unit))).collect();
    let mut standings = BTreeMap::new();
    for (at, event) in events.iter().enumerate().rev() {
        match *event {
            Event::SideStarted { .. } => drop(standings.insert(at + 1, in_words(board, &units))),
            Event::Died { unit } => drop(units.entry(unit).or_insert_with(|| now(unit))),
            Event::Created { object, zone: Zone::Board, .. } => drop(units.remove(&object)),
            _ => undo(event, &mut units),
        }
    }
    standings.insert(0, in_words(board, &units));
    standings
}

fn undo(event: &Event, units: &mut BTreeMap<ObjectId, Standing>) {
    let (Event::Damaged { unit, .. }
    | Event::Healed { unit, .. }
    | Event::Revived { unit, .. }
    | Event::Changed { object: unit, .. }) = event
    else {
        return;
    };
    let Some(unit) = units.get_mut(unit) else { return };
    match event {
        Event::Damaged { hp, lost, working, .. } => {
            unit.hp = hp + lost;
            for step in working {
                if let Change::Absorb { status, stopped, .. } = step.change {
                    unit.stacks[usize::from(status)] += stopped;
                }
            }
        }
        Event::Healed { hp, amount, .. } => unit.hp = hp - amount,
        Event::Revived { .. } => unit.hp = 0,
        Event::Changed { stat: Stat::Hp, from, .. } => unit.hp = *from,
        Event::Changed { stat: Stat::MaxHp, from, to, .. } => {
            (unit.hp, unit.max_hp) = (unit.hp - (to - from).max(0), *from);
        }
        Event::Changed { stat: Stat::Status(status), from, .. } => {
            unit.stacks[status.index()] = *from
        }
        Event::Changed { stat: Stat::Resource(id), from, .. } => {
            unit.life.entry(id.index()).and_modify(|now| *now = *from);
        }
        _ => {}
    }
}

fn in_words(board: Board<'_>, units: &BTreeMap<ObjectId, Standing>) -> String {
    let one = |(&id, unit): (&ObjectId, &Standing)| {
        let had = unit
            .stacks
            .iter()
            .zip(&board.game().content().statuses)
            .filter(|(stacks, _)| **stacks != 0);
        let had: String =
            had.map(|(stacks, status)| format!(", {stacks} {}", status.name)).collect();
        let resources = &board.game().content().resources;
        let life = unit.life.iter().map(|(&at, now)| format!("{now} {}", resources[at].name));
        let life = life.reduce(|a, b| format!("{a}, {b}"));
        let life = life.unwrap_or_else(|| format!("{}/{} HP", unit.hp, unit.max_hp));
        format!("{} {life}{had}", board.name(id))
    };
    units.iter().filter(|(_, unit)| unit.hp > 0).map(one).collect::<Vec<_>>().join(" | ")
}
