//! A game's own course of play: its phases, its endings, and cards that are picked in secret.

use super::Engine;
use crate::context::{Context, Occurrence};
use crate::course::{RoundPhase, Time, Verdict};
use crate::error::Illegal;
use crate::event::{Event, Outcome};
use crate::hooks::Kind;
use crate::ids::{EntryIndex, ObjectId, Side, Source};
use crate::layout::ZoneIndex;
use crate::run::Flow;
use crate::state::Pick;

impl Engine<'_, '_, '_> {
    /// Does the phases of a moment, and looks for an ending. `first` is the side that leads.
    #[inline]
    pub(super) fn pass_time(&mut self, time: Time, first: Side) -> Flow {
        let course = &self.game.content.combat.course;
        for phase in course.phases.iter().filter(|phase| phase.at == time) {
            self.run_phase(phase, first)?;
        }
        if course.endings.is_empty() { Ok(()) } else { self.look_for_ending(time) }
    }

    fn run_phase(&mut self, phase: &RoundPhase, first: Side) -> Flow {
        let mut heroes = [first, first.other()].map(|side| self.state.hero(side));
        if matches!(phase.at, Time::TurnStart | Time::TurnEnd) {
            heroes[1] = None;
        }
        if let (Some(order), [Some(first), Some(second)]) = (&phase.order, heroes) {
            let column = self.game.columns.resources().start + order.index();
            if self.state.number(second, column) > self.state.number(first, column) {
                heroes.reverse();
            }
        }
        for hero in heroes.into_iter().flatten() {
            if self.can_act(hero) {
                self.perform_entry(EntryIndex::of(&phase.entry), hero, hero, false)?;
            }
        }
        Ok(())
    }

    fn look_for_ending(&mut self, time: Time) -> Flow {
        let game = self.game;
        for ending in game.content.combat.course.endings.iter().filter(|it| it.at.contains(&time)) {
            let entry = EntryIndex::of(&ending.entry);
            // The enemy's first, so that the player wins when both are beaten.
            for side in [Side::Enemy, Side::Player] {
                let Some(hero) = self.state.hero(side).filter(|&it| self.can_act(it)) else {
                    continue;
                };
                let mut context = Context::new(hero, hero, Source::Entry(entry));
                if self.query().all_hold(&game.prepared(entry).requirements, &mut context)? {
                    self.state.progress.ending = Some(entry);
                    self.decide(match (ending.result, side) {
                        (Verdict::Win, Side::Enemy) | (Verdict::Lose, Side::Player) => {
                            Outcome::Lost
                        }
                        (Verdict::Win | Verdict::Lose | Verdict::BothWin, _) => Outcome::Won,
                        (Verdict::Draw, _) => Outcome::Left,
                    });
                }
            }
        }
        Ok(())
    }

    pub(super) fn end_round(&mut self) -> Flow {
        let first = self.state.progress.side.other();
        let Some(picks) = &self.game.content.combat.course.picks else {
            return self.pass_time(Time::RoundEnd, first);
        };
        self.reveal_picks(ZoneIndex::of(&picks.zone))?;
        self.pass_time(Time::RoundEnd, first)?;
        for hero in self.state.progress.heroes.into_iter().flatten() {
            if self.can_act(hero) {
                self.put_hand_away(hero)?;
            }
        }
        Ok(())
    }

    /// A prediction is of a card in the other side's hand.
    pub(super) fn check_prediction(
        &self,
        hero: ObjectId,
        predicted: Option<ObjectId>,
    ) -> Result<(), Illegal> {
        let side = self.state.side_of(hero);
        let is_open = |card| {
            self.game.predicts(side)
                && self.state.pile(side.other(), ZoneIndex::HAND).contains(&card)
        };
        if predicted.is_none_or(is_open) { Ok(()) } else { Err(Illegal::BadPrediction) }
    }

    /// The card stays in the hand, so that nothing that the other side can see has changed.
    pub(super) fn pick(&mut self, hero: ObjectId, pick: Pick) {
        let side = self.state.side_of(hero);
        self.state.progress.picks[side.index()] = Some(pick);
        self.state.progress.is_turn_over = true;
    }

    fn reveal_picks(&mut self, zone: ZoneIndex) -> Flow {
        let picks = std::mem::take(&mut self.state.progress.picks);
        let picks = picks.map(|pick| pick.filter(|it| self.state.is_in(it.card, ZoneIndex::HAND)));
        let mut revealed = Vec::new();
        for side in Side::BOTH {
            let (Some(unit), Some(Pick { card, predicted })) =
                (self.state.hero(side), picks[side.index()])
            else {
                continue;
            };
            let other = picks[side.other().index()].map(|it| self.state.entry_of(it.card));
            let is_right = predicted.is_some_and(|it| Some(self.state.entry_of(it)) == other);
            self.settle(card, side, zone.into());
            self.report(|_| Event::Picked { unit, card, predicted, is_right });
            revealed.push((unit, card, is_right));
        }
        let event =
            |kind, unit, card| Occurrence { actor: Some(unit), ..Occurrence::new(kind, card) };
        for &(unit, card, _) in revealed.iter().filter(|(.., is_right)| *is_right) {
            let detail = self.game.predicted.index() as u32;
            self.fire(Occurrence { detail, amount: 1, ..event(Kind::Signal, unit, card) })?;
        }
        revealed
            .into_iter()
            .try_for_each(|(unit, card, _)| self.fire(event(Kind::Reveal, unit, card)))
    }
}
