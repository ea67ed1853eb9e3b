//! Units: how they arrive, die and come back, and who has won.

use cardc_program::{Flag, Stat};

use super::Engine;
use crate::content::Form;
use crate::context::{Context, Objects, Occurrence};
use crate::event::{Event, Outcome};
use crate::hooks::{Hook, Kind};
use crate::ids::{EntryIndex, ObjectId, Side, Source};
use crate::layout::{ZoneIndex, column};
use crate::lineup::Exact;
use crate::number::{add, whole};
use crate::query::Met;
use crate::run::{Flow, Frame};

impl<'g> Engine<'_, '_, 'g> {
    /// Gives a new unit its HP and stacks, from its entry and from what it carries.
    pub(super) fn outfit(&mut self, unit: ObjectId, exact: &Exact) -> Flow {
        let (game, carried) = (self.game, self.carried_by(unit));
        let range = exact.base_hp.map(|hp| (hp, hp)).or(game.entry(self.state.entry_of(unit)).hp);
        let extras = carried.iter().filter_map(|&it| game.entry(self.state.entry_of(it)).hp);
        let (least, most) = extras
            .fold(range.unwrap_or((0, 0)), |sum, more| (add(sum.0, more.0), add(sum.1, more.1)));
        let is_scaled = self.state.side_of(unit) == Side::Enemy && !self.state.is_hero(unit);
        let percent =
            self.state.scaling.as_ref().filter(|_| is_scaled).map_or(0.0, |it| it.hp_percent);
        let grown = |hp: i32| whole(f64::from(hp) * (100.0 + percent) / 100.0).max(1);
        let hp = self.run.luck.between(grown(least), grown(most));
        let row = self.state.row_mut(unit);
        (row[column::HP], row[column::MAX_HP]) = (hp, hp);
        carried.iter().for_each(|&relic| self.add_numbers_of(relic, unit));
        // Starting stacks are no gain: they fire nothing, and only the cap applies.
        for column in game.columns.statuses() {
            let stacks = self.state.number(unit, column);
            if stacks > 0 && !exact.sets(column) {
                self.state.set_number(unit, column, 0);
                self.raise_quietly(unit, column, stacks, Source::Entry(self.state.entry_of(unit)))?;
            }
        }
        self.set_exactly(unit, exact);
        Ok(())
    }

    pub(super) fn set_exactly(&mut self, unit: ObjectId, exact: &Exact) {
        exact
            .numbers
            .iter()
            .for_each(|&(column, number)| self.state.set_number(unit, column, number));
        let row = self.state.row_mut(unit);
        match (exact.sets(column::HP), exact.sets(column::MAX_HP)) {
            (true, false) => row[column::MAX_HP] = row[column::MAX_HP].max(row[column::HP]),
            (false, true) => row[column::HP] = row[column::MAX_HP],
            _ => row[column::HP] = row[column::HP].min(row[column::MAX_HP]),
        }
        self.state.note_statuses(unit);
    }

    /// Adds a relic's speed, power and stacks to its carrier's.
    pub(super) fn add_numbers_of(&mut self, relic: ObjectId, unit: ObjectId) {
        if self.state.form_of(relic) != Form::Passive {
            return;
        }
        for column in [column::SPEED, column::POWER].into_iter().chain(self.game.columns.statuses())
        {
            let more = self.state.number(relic, column);
            if more != 0 {
                self.state.set_number(unit, column, add(self.state.number(unit, column), more));
            }
        }
    }

    pub(super) fn carried_by(&self, unit: ObjectId) -> Objects {
        let carried = self.state.pile(self.state.side_of(unit), ZoneIndex::CARRIED).iter().copied();
        carried.filter(|it| self.state.objects[it.index()].owner == unit).collect()
    }

    /// Starts a unit's fight: its own actions, those of its relics, its first phase, its triggers.
    pub(super) fn arrive(&mut self, unit: ObjectId) -> Flow {
        if self.state.form_of(unit) == Form::Unit && !self.state.repeats_its_program(unit) {
            self.perform_entry(self.state.entry_of(unit), unit, unit, false)?;
        }
        for relic in self.carried_by(unit) {
            if self.state.form_of(relic) == Form::Passive
                && !self.query().has_flag(relic, Flag::Muted, None)?
            {
                for _ in 0..self.query().stat(relic, &Stat::Firings)? {
                    self.run.step()?;
                    self.perform_entry(self.state.entry_of(relic), unit, relic, false)?;
                }
            }
        }
        self.enter_phases(unit, true)?;
        self.fire(Occurrence::new(Kind::FightStart, unit))
    }

    /// Does an entry's actions. With `is_shown`, it is reported even if it has none.
    pub(super) fn perform_entry(
        &mut self,
        entry: EntryIndex,
        unit: ObjectId,
        this: ObjectId,
        is_shown: bool,
    ) -> Flow {
        let (effects, source) = (&self.game.prepared(entry).effects, Source::Entry(entry));
        if effects.is_empty() && !is_shown {
            return Ok(());
        }
        self.report(|_| Event::Fired { unit, source });
        self.perform(
            effects,
            Frame { holder: this, rule: 0, source },
            &mut Context::new(unit, this, source),
        )
    }

    /// Sets HP, which is neither damage nor healing. Returns the change.
    pub(super) fn set_hp(&mut self, unit: ObjectId, hp: i32, context: &mut Context) -> Flow<i32> {
        if !self.state.is_in(unit, ZoneIndex::BOARD) {
            return Ok(0);
        }
        let (before, hp) =
            (self.state.number(unit, column::HP), hp.min(self.state.max_hp(unit)).max(0));
        if hp != before {
            self.write(unit, column::HP, hp, 0, context.source);
        }
        if hp == 0 && before > 0 {
            self.die(context.causes(Kind::Death, unit, before))?;
            context.has_killed |= self.is_slain(unit);
        } else if hp < before {
            self.enter_phases(unit, false)?;
        }
        Ok(hp - before)
    }

    /// HP rises with its maximum, and never stays above it.
    pub(super) fn max_hp_changed(&mut self, id: ObjectId, change: i32) {
        let (hp, max) = (self.state.number(id, column::HP), self.state.max_hp(id).max(1));
        if hp > 0 {
            self.state.set_number(id, column::HP, add(hp, change.max(0)).min(max));
        }
    }

    /// Brings each unit's HP into line with what modifiers now add to its maximum.
    #[inline]
    pub(super) fn follow_max_hp(&mut self) -> Flow {
        let hook = Hook::stat(&Stat::MaxHp);
        if !self.state.progress.hooks.has(hook) {
            return Ok(());
        }
        for unit in Objects::from_slice(self.state.board()) {
            let base = self.state.number(unit, column::MAX_HP);
            let max = self.query().modified(unit, hook, column::MAX_HP, base, &mut Met::new())?;
            let (before, bonus) =
                (self.state.number(unit, column::MAX_HP_BONUS), add(max.max(1), -base));
            if bonus != before {
                self.state.set_number(unit, column::MAX_HP_BONUS, bonus);
                self.max_hp_changed(unit, add(bonus, -before));
            }
        }
        Ok(())
    }

    /// A unit is at 0 HP. `blow` is the event that brought it there.
    pub(super) fn die(&mut self, blow: Occurrence) -> Flow {
        if let Some(blows) = &mut self.blows {
            blows.push(blow);
        } else if let Some(death) = self.fall(blow)? {
            // Who has won waits for its last rules, which may bring it back or summon others.
            self.fire(death)?;
            self.judge();
        }
        Ok(())
    }

    /// In a game with attacks, the units that `act` brings to 0 HP keep their rules until it is
    /// done, and all leave the board before any rule hears of a death.
    #[inline]
    pub(super) fn dying_together(&mut self, act: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let is_outermost = self.game.content.combat.has_attacks && self.blows.is_none();
        if is_outermost {
            self.blows = Some(Vec::new());
        }
        act(self)?;
        if is_outermost { self.bury() } else { Ok(()) }
    }

    fn bury(&mut self) -> Flow {
        let mut deaths = Vec::new();
        for blow in self.blows.take().unwrap_or_default() {
            deaths.extend(self.fall(blow)?);
        }
        self.follow_max_hp()?;
        deaths.into_iter().try_for_each(|death| self.fire(death))?;
        self.judge();
        Ok(())
    }

    /// Whether a unit is dead, or will be when the action is done.
    #[inline]
    pub(super) fn is_slain(&self, unit: ObjectId) -> bool {
        self.state.has_fallen(unit) || self.blows.iter().flatten().any(|it| it.subject == unit)
    }

    /// Takes a unit off the board, unless a rule saves it. Returns the event of its death.
    fn fall(&mut self, blow: Occurrence) -> Flow<Option<Occurrence>> {
        let unit = blow.subject;
        let is_dying =
            |this: &Self| this.state.is_in(unit, ZoneIndex::BOARD) && !this.state.is_alive(unit);
        if is_dying(self) {
            self.fire(Occurrence { kind: Kind::Dying, ..blow })?;
        }
        if !is_dying(self) {
            return Ok(None);
        }
        let death = Occurrence { kind: Kind::Death, from: Some(ZoneIndex::BOARD), ..blow };
        self.state.objects[unit.index()].is_being_saved = true;
        let is_saved = self.is_replaced(death)?;
        self.state.objects[unit.index()].is_being_saved = false;
        if is_saved {
            let hp = self.state.number(unit, column::HP);
            self.state.set_number(unit, column::HP, hp.max(1));
            return Ok(None);
        }
        self.state.place(unit, self.state.side_of(unit), ZoneIndex::GONE, usize::MAX);
        self.report(|_| Event::Died { unit });
        Ok(Some(death))
    }

    pub(super) fn destroy(&mut self, id: ObjectId, context: &mut Context) -> Flow<bool> {
        let object = self.state.objects[id.index()];
        if object.is_unit {
            return Ok(self.set_hp(id, 0, context)? != 0 && self.is_slain(id));
        }
        let death = Occurrence { from: Some(object.zone), ..context.causes(Kind::Death, id, 0) };
        if object.zone == ZoneIndex::GONE || self.is_replaced(death)? {
            return Ok(false);
        }
        self.state.place(id, object.side, ZoneIndex::GONE, usize::MAX);
        self.report(|game| Event::Moved {
            object: id,
            from: game.zone(object.zone),
            to: game.zone(ZoneIndex::GONE),
        });
        self.fire(death).map(|()| true)
    }

    /// Returns the HP that it comes back with.
    pub(super) fn revive(&mut self, unit: ObjectId, hp: i32) -> i32 {
        let (object, has_fallen) = (self.state.objects[unit.index()], self.state.has_fallen(unit));
        let is_barred = has_fallen && !self.query().has_room(object.side, ZoneIndex::BOARD);
        if !object.is_unit || self.state.number(unit, column::HP) > 0 || is_barred {
            return 0;
        }
        if has_fallen {
            self.state.place(unit, object.side, ZoneIndex::BOARD, usize::MAX);
            self.state.objects[unit.index()].is_waiting = false;
            self.note_arrival(unit);
        }
        let hp = hp.min(self.state.max_hp(unit)).max(1);
        self.state.set_number(unit, column::HP, hp);
        self.state.note_statuses(unit);
        self.report(|_| Event::Revived { unit, hp });
        self.judge();
        hp
    }

    /// A side is beaten when its hero falls, or with no hero, when all have. The player wins a tie.
    pub(super) fn judge(&mut self) {
        let state = &mut *self.state;
        let is_beaten = |side| match state.hero(side) {
            Some(hero) => state.has_fallen(hero),
            None => state.pile(side, ZoneIndex::BOARD).is_empty(),
        };
        let is_won = !state.progress.is_scene && is_beaten(Side::Enemy);
        let outcome =
            is_won.then_some(Outcome::Won).or(is_beaten(Side::Player).then_some(Outcome::Lost));
        if !state.progress.is_decided {
            state.progress.outcome = outcome;
        }
    }

    /// Ends the fight whoever is alive, unless it is already over.
    pub(super) fn decide(&mut self, outcome: Outcome) {
        self.state.progress.outcome.get_or_insert(outcome);
        self.state.progress.is_decided = true;
    }
}
