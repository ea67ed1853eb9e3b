//! Playing a card, and using an ability or an item.

use cardc_program::{Flag, Selector, Stat};

use super::Engine;
use crate::content::Form;
use crate::context::{Context, Occurrence};
use crate::error::Illegal;
use crate::event::{Detail, Event};
use crate::hooks::{Hook, Kind};
use crate::ids::{EntryIndex, ObjectId, Source};
use crate::layout::ZoneIndex;
use crate::query::{Audience, Met, peek, price};
use crate::run::{Flow, Frame};
use crate::state::Pick;

/// A play, with all that is decided about it. For a move, `card` is the unit.
#[derive(Debug, Clone, Copy)]
pub struct Play {
    pub unit: ObjectId,
    pub card: ObjectId,
    pub entry: EntryIndex,
    pub target: Option<ObjectId>,
    pub paid: i32,
}

impl<'g> Engine<'_, '_, 'g> {
    /// Pays for a hero's play and makes it. If it is illegal, nothing has changed.
    pub(super) fn pay_and_play(
        &mut self,
        hero: ObjectId,
        card: ObjectId,
        target: Option<ObjectId>,
    ) -> Flow<Result<(), Illegal>> {
        let mut met = Met::new();
        // Read as `Fight::actions` reads it, so that the two agree even where a cost is a matter of luck.
        let paid = match price(self.state, hero, card, &mut met) {
            Ok(paid) => paid,
            Err(illegal) => return Ok(Err(illegal)),
        };
        let entry = self.state.entry_of(card);
        let is_pick = self.game.is_picked(entry) && self.state.progress.acting == Some(hero);
        if is_pick {
            if let Err(illegal) = self.check_prediction(hero, target) {
                return Ok(Err(illegal));
            }
        } else if let Some(target) = target {
            if !self.can_aim(hero, card, target) {
                return Ok(Err(Illegal::BadTarget));
            }
            if self.state.side_of(target) != self.state.side_of(hero) {
                self.state.progress.focus[self.state.side_of(hero).index()] = Some(target);
            }
        }
        self.spend(met)?;
        if let Some((purse, _)) = self.game.prepared(entry).cost.filter(|_| paid > 0) {
            self.pay(hero, purse, paid, Source::Entry(entry), card)?;
        }
        if is_pick {
            self.pick(hero, Pick { card, predicted: target });
            return Ok(Ok(()));
        }
        if self.state.form_of(card) == Form::Item {
            let counter = self.query().items_counter(hero);
            self.state.tallies.add(counter, 1);
        }
        self.play(Play { unit: hero, card, entry, target, paid }).map(Ok)
    }

    /// A card that is not aimed may name any unit, to answer its choice of one.
    fn can_aim(&self, hero: ObjectId, card: ObjectId, target: ObjectId) -> bool {
        let prepared = self.game.prepared(self.state.entry_of(card));
        let open = if self.game.content.combat.has_attacks && !prepared.is_placed {
            peek(self.state, |query| query.open_units(hero, card))
        } else if prepared.is_aimed {
            peek(self.state, |query| query.open_foes(hero))
        } else {
            return self.state.is_alive(target);
        };
        open.is_some_and(|it| it.contains(&target))
    }

    /// A price is a loss that no rule can replace. `Played` reports it.
    #[inline]
    fn pay(
        &mut self,
        hero: ObjectId,
        purse: usize,
        paid: i32,
        source: Source,
        card: ObjectId,
    ) -> Flow {
        let left = self.state.number(hero, purse) - paid;
        self.state.set_number(hero, purse, left);
        let spent = Context::new(hero, card, source).causes(Kind::Lose, hero, paid);
        let spent = Occurrence { detail: purse as u32, ..spent };
        self.fire(spent)?;
        if left == 0 {
            self.fire(Occurrence { kind: Kind::Deplete, ..spent })?;
        }
        Ok(())
    }

    /// Plays a card because an effect says to. Returns whether it could be played.
    pub(super) fn play_by_effect(
        &mut self,
        card: ObjectId,
        at: Option<&'g Selector>,
        pays: bool,
        context: &mut Context,
    ) -> Flow<bool> {
        let (unit, object) = (context.you, self.state.objects[card.index()]);
        // With a market, a card stays in play once it is done, and can be played again.
        let is_under_way = object.zone == ZoneIndex::PLAYING
            && (!self.game.content.combat.has_market || self.run.is_under_way(card, 0));
        let is_barred =
            !matches!(self.state.form_of(card), Form::Card | Form::Ability | Form::Item)
                || object.is_unit
                || is_under_way
                || object.zone == ZoneIndex::DECK
                || self.state.progress.outcome.is_some()
                || self.query().has_flag(card, Flag::Unplayable, None)?
                || self.query().bar(unit, card, object.entry)?.is_some();
        if is_barred {
            return Ok(false);
        }
        let foes = match at {
            Some(at) => self.query().select(at, context)?,
            None => self.query().open_foes(unit)?,
        };
        let place =
            if at.is_none() && foes.len() > 1 { self.run.luck.below(foes.len()) } else { 0 };
        let target = foes.get(place).copied().filter(|&foe| self.state.is_alive(foe));
        if pays {
            return Ok(self.pay_and_play(unit, card, target)?.is_ok());
        }
        self.play(Play { unit, card, entry: object.entry, target, paid: 0 }).map(|()| true)
    }

    pub(super) fn play(&mut self, play: Play) -> Flow {
        let Play { unit, card, entry, target, paid } = play;
        let prepared = self.game.prepared(entry);
        let is_card = prepared.form == Form::Card;
        if self.game.entry(entry).uses.is_some() {
            let counter = self.query().uses_counter(card, entry);
            self.state.tallies.add(counter, 1);
        }
        self.report_at(Detail::Totals, |_| Event::Played { unit, card, entry, target, paid });
        let repeats = if card == unit { 1 } else { self.use_stat(card, &Stat::Repeats)? };
        let zone = self.state.objects[card.index()].zone;
        let is_lost = self.game.content.combat.has_market
            && matches!(zone, ZoneIndex::EXHAUST | ZoneIndex::GONE);
        if is_card && !is_lost && !self.announce(play)? {
            return Ok(());
        }
        let (source, serial) = (Source::Entry(entry), self.state.progress.serial);
        let mut aimed = target.filter(|&it| {
            self.state.side_of(it) != self.state.side_of(unit)
                || (self.game.content.combat.has_attacks && prepared.is_aimed)
        });
        for round in 0..repeats {
            if round > 0 && self.state.progress.outcome.is_some() {
                break;
            }
            let mut context = Context::new(unit, card, source);
            (context.target, context.aimed_at, context.paid) = (aimed, target, paid);
            context.is_attack = matches!(prepared.form, Form::Card | Form::Move | Form::Unit);
            // "That ally" is the one that the play's condition is about.
            self.query().all_hold(&prepared.requirements, &mut context)?;
            self.perform(&prepared.effects, Frame { holder: card, rule: 0, source }, &mut context)?;
            aimed = context.target;
        }
        let kind = if is_card { Kind::Play } else { Kind::Use };
        let mut event = Context::new(unit, card, source).causes(kind, card, paid);
        event.target = aimed.filter(|&foe| self.state.is_alive(foe));
        self.remember(&event)?;
        // Whether it exhausts is settled before a rule that lasted only until this play has ended.
        let exhausts = is_card && self.use_flag(card, Flag::Exhausts)?;
        if self.state.progress.outcome.is_none() {
            self.tell(event, Audience::Everyone, serial)?;
        }
        self.put_away(play, exhausts)
    }

    /// Takes a card out of the hand. Returns whether its effects are to happen.
    #[inline]
    fn announce(&mut self, play: Play) -> Flow<bool> {
        let Play { unit, card, entry, target, paid } = play;
        let (hooks, kind) = (self.state.progress.hooks, Kind::Announce);
        if !hooks.has(Hook::trigger(kind))
            && !hooks.has(Hook::replace(kind))
            && !self.game.needs.any_history.has(Hook::trigger(kind))
        {
            return self.take_into_play(play).map(|()| true);
        }
        let event = Context::new(unit, card, Source::Entry(entry)).causes(kind, card, paid);
        let event = Occurrence { target, ..event };
        if self.is_replaced(event)? {
            self.put(card, self.state.side_of(card), ZoneIndex::DISCARD.into())?;
            return Ok(false);
        }
        self.take_into_play(play)?;
        self.fire(event).map(|()| true)
    }

    /// A card that becomes a unit is on the board while its effects happen.
    #[inline]
    fn take_into_play(&mut self, Play { unit, card, entry, target, .. }: Play) -> Flow {
        if self.game.prepared(entry).played_to != Some(ZoneIndex::BOARD) {
            self.state.place(card, self.state.side_of(card), ZoneIndex::PLAYING, usize::MAX);
            return Ok(());
        }
        let side = self.state.side_of(unit);
        self.put(card, side, ZoneIndex::BOARD.into())?;
        let is_ally = |&it: &ObjectId| {
            it != unit && self.state.is_alive(it) && self.state.side_of(it) == side
        };
        if let Some(next) = target.filter(is_ally).filter(|_| self.game.prepared(entry).is_placed) {
            self.state.place(card, side, ZoneIndex::BOARD, self.state.depth_of(next));
        }
        self.follow_max_hp()?;
        let summons = Context::new(unit, card, Source::Entry(entry)).causes(Kind::Create, card, 0);
        self.fire(Occurrence { to: Some(ZoneIndex::BOARD), ..summons })
    }

    /// A card that its own effects or a trigger have moved stays where they put it.
    #[inline]
    fn put_away(&mut self, Play { unit, card, entry, .. }: Play, exhausts: bool) -> Flow {
        let (prepared, side) = (self.game.prepared(entry), self.state.side_of(card));
        if prepared.form == Form::Item && self.state.is_in(card, ZoneIndex::CARRIED) {
            self.state.place(card, side, ZoneIndex::GONE, usize::MAX);
        }
        if exhausts && self.state.is_in(card, ZoneIndex::PLAYING) {
            let context = Context::new(unit, card, Source::Entry(entry));
            self.move_object(card, ZoneIndex::EXHAUST.into(), &context)?;
        }
        if self.state.is_in(card, ZoneIndex::PLAYING) && !self.game.content.combat.has_market {
            self.put(card, side, prepared.played_to.unwrap_or(ZoneIndex::DISCARD).into())?;
        }
        Ok(())
    }
}
