//! Whether a card, an ability or an item can be played, and at what price.

use cardc_program::{Flag, Period, Stat};

use super::modifiers::Met;
use super::rules::Search;
use super::{Query, peek};
use crate::content::Form;
use crate::context::{Context, Occurrence};
use crate::error::Illegal;
use crate::game::PreparedEntry;
use crate::hooks::{Hook, Kind};
use crate::ids::{EntryIndex, ObjectId, Side, Source};
use crate::layout::{ZoneIndex, column};
use crate::limits;
use crate::run::Flow;
use crate::state::{Counter, State, address};

/// What a hero would pay for one of its own objects now, read from outside any action.
#[inline]
pub fn price<'g>(
    state: &State<'g>,
    hero: ObjectId,
    card: ObjectId,
    met: &mut Met<'g>,
) -> Result<i32, Illegal> {
    let object =
        state.object(card).filter(|object| object.owner == hero).ok_or(Illegal::NotHeld)?;
    let (prepared, hooks) = (state.game.prepared(object.entry), state.progress.hooks);
    match (prepared.form, object.zone) {
        (Form::Card, ZoneIndex::HAND) | (Form::Ability | Form::Item, ZoneIndex::CARRIED) => {}
        _ => return Err(Illegal::NotHeld),
    }
    // Players ask this more than anything, and most of the time no rule bears on it.
    let is_plain = prepared.is_unconditional
        && ![Hook::flag(Flag::Unplayable), Hook::replace(Kind::Play), Hook::replace(Kind::Use)]
            .into_iter()
            .any(|hook| hooks.has(hook))
        && (prepared.form != Form::Card || !hooks.has(Hook::stat(&Stat::Cost)));
    if is_plain {
        return afford(state, hero, prepared, state.number(card, column::COST));
    }
    peek(state, |query| query.price(hero, card, met)).unwrap_or(Err(Illegal::Forbidden))
}

#[inline]
fn afford(
    state: &State<'_>,
    hero: ObjectId,
    entry: &PreparedEntry,
    cost: i32,
) -> Result<i32, Illegal> {
    let Some((purse, is_x)) = entry.cost else { return Ok(0) };
    let is_price = state.game.content.combat.has_market && entry.form == Form::Card;
    let cost = if is_price { 1 } else { cost };
    match state.number(hero, purse).max(0) {
        available if is_x => Ok(available),
        available if cost > available => Err(Illegal::TooDear { cost, available }),
        _ => Ok(cost),
    }
}

impl<'g> Query<'_, '_, 'g> {
    fn price(
        &mut self,
        hero: ObjectId,
        card: ObjectId,
        met: &mut Met<'g>,
    ) -> Flow<Result<i32, Illegal>> {
        let (state, entry) = (self.state, self.state.entry_of(card));
        let prepared = self.game.prepared(entry);
        if self.has_flag(card, Flag::Unplayable, None)? {
            return Ok(Err(Illegal::Unplayable));
        }
        let cost = self.stat_meeting(card, &Stat::Cost, met)?;
        let price = match afford(state, hero, prepared, cost) {
            Ok(price) => price,
            Err(illegal) => return Ok(Err(illegal)),
        };
        if prepared.form == Form::Item
            && state.tallies.get(self.items_counter(hero))
                >= self.game.content.combat.items_per_turn
        {
            return Ok(Err(Illegal::UsedUp));
        }
        Ok(self.bar(hero, card, entry)?.map_or(Ok(price), Err))
    }

    /// What stops a play, other than its price and where the card is. For a move, `card` is the unit.
    #[inline]
    pub fn bar(
        &mut self,
        unit: ObjectId,
        card: ObjectId,
        entry: EntryIndex,
    ) -> Flow<Option<Illegal>> {
        let (state, prepared) = (self.state, self.game.prepared(entry));
        let uses = self.game.entry(entry).uses;
        if uses.is_some_and(|uses| state.tallies.get(self.uses_counter(card, entry)) >= uses) {
            return Ok(Some(Illegal::UsedUp));
        }
        if prepared.played_to.is_some_and(|zone| !self.has_room(state.side_of(unit), zone)) {
            return Ok(Some(Illegal::NoRoom));
        }
        if !prepared.requirements.is_empty() {
            let mut context = Context::new(unit, card, Source::Entry(entry));
            if !self.all_hold(&prepared.requirements, &mut context)? {
                return Ok(Some(Illegal::Unmet));
            }
        }
        let kind = if prepared.form == Form::Card { Kind::Play } else { Kind::Use };
        let hook = Hook::replace(kind);
        if state.progress.hooks.has(hook) {
            let event =
                Occurrence { actor: Some(unit), source: Some(card), ..Occurrence::new(kind, card) };
            if self.next_rule(&mut Search::for_event(state, hook, event))?.is_some() {
                return Ok(Some(Illegal::Forbidden));
            }
        }
        Ok(None)
    }

    pub fn has_room(&self, side: Side, zone: ZoneIndex) -> bool {
        let content = &self.game.content;
        if zone == ZoneIndex::BOARD {
            return self.state.living(side).count() < content.combat.side_limit.min(limits::CARDS);
        }
        let declared = zone.declared().map(|at| &content.zones[at]);
        let limit = declared.filter(|zone| !zone.replaces).and_then(|zone| zone.limit);
        limit.is_none_or(|limit| self.state.pile(side, zone).len() < limit)
    }

    pub fn items_counter(&self, hero: ObjectId) -> Counter {
        let site = address(&self.game.content.combat.items_per_turn);
        Counter { holder: hero, serial: 0, site, period: Period::Turn }
    }

    pub fn uses_counter(&self, holder: ObjectId, entry: EntryIndex) -> Counter {
        let site = address(&self.game.entry(entry).uses);
        Counter { holder, serial: 0, site, period: Period::Fight }
    }
}
