//! A unit attacks another.

use super::Engine;
use crate::context::{Context, Occurrence};
use crate::event::Event;
use crate::hooks::Kind;
use crate::ids::{ObjectId, Source};
use crate::run::Flow;

impl Engine<'_, '_, '_> {
    /// The attack must be legal. Triggers may stop it, by taking either unit off the board.
    pub(super) fn attack(&mut self, unit: ObjectId, target: ObjectId) -> Flow {
        let counter = self.query().attacks_counter(unit);
        self.state.tallies.add(counter, 1);
        self.report(|_| Event::Attacked { unit, target });
        let mut event = Occurrence::attack(unit, target);
        self.fire(event)?;
        event.subject = self.redirected(event)?;
        let defender = event.subject;
        if !self.can_act(unit) || !self.state.is_alive(defender) {
            return Ok(());
        }
        let dealt = self.query().attack_of(unit)?;
        let returned = self.query().attack_of(defender)?;
        self.dying_together(|this| {
            this.strike(unit, defender, dealt, true)?;
            this.strike(defender, unit, returned, false)?;
            this.fire(Occurrence { kind: Kind::AttackEnd, ..event })
        })?;
        self.follow_max_hp()
    }

    fn strike(&mut self, unit: ObjectId, victim: ObjectId, amount: i32, is_attack: bool) -> Flow {
        if amount > 0 {
            let source = Source::Entry(self.state.entry_of(unit));
            let mut context = Context { is_attack, ..Context::new(unit, unit, source) };
            self.hit(victim, amount, None, &mut context)?;
        }
        Ok(())
    }

    /// A unit cannot attack in the turn in which it joins a side.
    pub(super) fn note_arrival(&mut self, unit: ObjectId) {
        if self.game.content.combat.has_attacks {
            let (arrival, attacks) =
                (self.query().arrival_counter(unit), self.query().attacks_counter(unit));
            self.state.tallies.set(arrival, 1);
            self.state.tallies.set(attacks, 0);
        }
    }
}
