//! What a side knows of a fight, for players that look ahead.

use std::hash::{BuildHasher, Hash, Hasher};

use cardc_program::Flag;
use foldhash::quality::FixedState;
use smallvec::SmallVec;

use super::{Fight, Stopped};
use crate::content::Visibility;
use crate::context::Objects;
use crate::ids::{ObjectId, Side};
use crate::layout::ZoneIndex;
use crate::luck::{Luck, scatter};
use crate::query::peek;
use crate::state::{ActiveRule, Counter, Pick, State, address};

/// Whether a side can see an object.
#[inline]
pub fn is_seen(state: &State<'_>, id: ObjectId, by: Side) -> bool {
    state.object(id).is_none_or(|it| it.is_revealed || is_open_to(state, it.side, it.zone, by))
}

/// Whether a side can see all that is in a pile.
#[inline]
fn is_open_to(state: &State<'_>, owner: Side, zone: ZoneIndex, side: Side) -> bool {
    match state.game.visibility(zone) {
        Visibility::Everyone => true,
        Visibility::Owner => owner == side,
        Visibility::Nobody => false,
    }
}

/// Whether a side cannot see its foes' next moves.
pub fn hides_intents(state: &State<'_>, from: Side) -> bool {
    let is_unaware = |hero| peek(state, |query| query.has_flag(hero, Flag::Unaware, None));
    state.game.content.combat.hide_intents || state.hero(from).and_then(is_unaware) == Some(true)
}

/// Whether the order of a zone's objects decides the order in which they act.
fn is_ordered(zone: ZoneIndex) -> bool {
    matches!(zone, ZoneIndex::BOARD | ZoneIndex::CARRIED) || zone.declared().is_some()
}

/// The objects that something in the state refers to, so that their twins are not the same.
fn singled_out(state: &State<'_>) -> Objects {
    let mut ids = Objects::new();
    for (rule, grant) in state.rules.iter().filter_map(|rule| Some((rule, rule.grant.as_ref()?))) {
        ids.push(rule.holder);
        ids.extend(grant.mentions_this.then_some(grant.this));
        ids.extend(
            grant
                .bindings
                .iter()
                .flat_map(|it| it.objects.iter().chain([&it.it]).flatten().chain(&it.each))
                .copied(),
        );
    }
    ids.extend(state.loans.iter().map(|loan| loan.object));
    ids.extend(state.tallies.0.iter().chain(&state.rations.0).map(|(counter, _)| counter.holder));
    if state.game.needs.past_objects {
        ids.extend(
            state
                .history
                .iter()
                .flat_map(|(_, event)| [Some(event.subject), event.source])
                .flatten(),
        );
    }
    ids.retain(|id| state.object(*id).is_some_and(|object| !object.is_unit));
    ids
}

/// A number that is the same for objects that behave the same.
#[inline]
fn likeness(state: &State<'_>, id: ObjectId, singled_out: &[ObjectId]) -> u64 {
    let Some(object) = state.object(id) else { return id.0.into() };
    let is_single = object.is_unit || singled_out.contains(&id);
    let identity = if is_single { u64::from(id.0) + 1 } else { 0 };
    let numbers =
        if state.has_row(id) { FixedState::default().hash_one(state.row(id)) >> 34 } else { 0 };
    u64::from(object.entry.0) << 48
        | identity << 32
        | numbers << 2
        | u64::from(object.is_reset) << 1
        | u64::from(object.is_waiting)
}

impl Fight<'_> {
    /// Deals again all that a side cannot see, and gives the fight new luck. Hands and piles are put
    /// in a standard order first, so fights with the same `key` go the same way afterwards. Objects
    /// keep their ids. While a question is open, only the luck that follows it is new.
    pub fn imagine(&mut self, side: Side, seed: u64) {
        if let Some(stopped) = self.stopped.as_deref_mut() {
            if let Stopped::Asking { attempt, .. } = stopped {
                attempt.imagined.get_or_insert((attempt.answers.len(), seed));
            }
            return;
        }
        let state = &mut self.state;
        state.luck = Luck::new(seed);
        let singled_out = singled_out(state);
        for owner in Side::BOTH {
            for zone in
                state.game.zones().filter(|&zone| !is_ordered(zone) && zone != ZoneIndex::DRAW)
            {
                if state.pile(owner, zone).len() > 1 {
                    sort_pile(state, owner, zone, side, &singled_out);
                }
            }
            deal_again(state, owner, side, &singled_out);
        }
        if let Some(pick) = state.progress.picks[side.other().index()] {
            let mut any = |owner| {
                let at = state.luck.below(state.pile(owner, ZoneIndex::HAND).len());
                state.pile(owner, ZoneIndex::HAND).get(at).copied()
            };
            let (card, predicted) = (any(side.other()).unwrap_or(pick.card), any(side));
            let predicted = predicted.filter(|_| state.game.predicts(side.other()));
            state.progress.picks[side.other().index()] = Some(Pick { card, predicted });
        }
        if hides_intents(state, side) {
            for at in 0..state.minds.len() {
                if state.side_of(state.minds[at].unit) != side {
                    (state.minds[at].options, state.minds[at].intent) = (0, None);
                }
            }
        }
    }

    /// Puts another card in place of the one that a side has picked in secret, and drops its
    /// prediction. Returns whether it had picked one.
    pub fn suppose_pick(&mut self, side: Side, card: ObjectId) -> bool {
        let pick = self.state.progress.picks[side.index()].as_mut();
        pick.map(|pick| *pick = Pick { card, predicted: None }).is_some()
    }

    /// Stands for all that a side knows, but for luck and the order of hands and piles. It is for
    /// use within one process.
    pub fn key(&self, side: Side) -> u64 {
        let (state, mut hasher) = (&self.state, FixedState::default().build_hasher());
        let (progress, singled_out) = (&state.progress, singled_out(state));
        (progress.tick, progress.side, progress.acting, progress.outcome).hash(&mut hasher);
        if let Some(pick) = progress.picks[side.index()] {
            pick.hash(&mut hasher);
        }
        // With one foe, the last target makes no difference.
        for side in Side::BOTH.into_iter().filter(|it| {
            state.pile(it.other(), ZoneIndex::BOARD).len() > 1 || state.game.needs.summons
        }) {
            progress.focus[side.index()].hash(&mut hasher);
        }
        for owner in Side::BOTH {
            hash_zones(state, owner, side, &singled_out, &mut hasher);
        }
        let mut unordered = 0_u64;
        for &unit in state.board() {
            state.row(unit).hash(&mut hasher);
        }
        let name = |id: ObjectId| likeness(state, id, &singled_out);
        for rule in &state.rules {
            hash_rule(state, rule, side, &name, &mut hasher);
        }
        for loan in &state.loans {
            (loan.object, loan.column, loan.amount, loan.ends).hash(&mut hasher);
        }
        let hides_intents = hides_intents(state, side);
        for mut mind in state.minds.iter().copied() {
            if hides_intents && state.side_of(mind.unit) != side {
                (mind.options, mind.intent) = (0, None);
            }
            mind.hash(&mut hasher);
        }
        for &(Counter { holder, serial, site, .. }, count) in
            state.tallies.0.iter().chain(&state.rations.0)
        {
            let rule = state.rules.iter().position(|rule| rule.serial == serial);
            unordered =
                unordered.wrapping_add(FixedState::default().hash_one((holder, rule, site, count)));
        }
        for (at, (tick, event)) in state.history.iter().enumerate() {
            let parties = (name(event.subject), event.actor, event.source.map(name));
            let what = (
                event.kind,
                event.amount,
                event.detail,
                event.from,
                event.to,
                event.is_attack,
                event.status,
            );
            let order = if state.game.needs.past_objects { at } else { 0 };
            unordered = unordered
                .wrapping_add(FixedState::default().hash_one((tick, order, parties, what)));
        }
        unordered.hash(&mut hasher);
        hasher.finish()
    }
}

/// What `side` cannot see counts as one heap, beside the size of each zone.
fn hash_zones(
    state: &State<'_>,
    owner: Side,
    side: Side,
    singled_out: &[ObjectId],
    hasher: &mut impl Hasher,
) {
    let mut unseen = 0_u64;
    for zone in state.game.zones() {
        let (pile, mut seen) = (state.pile(owner, zone), 0_u64);
        if pile.is_empty() {
            continue;
        }
        let (is_open, is_ordered) =
            (is_open_to(state, owner, zone, side), is_ordered(zone) || zone == ZoneIndex::DRAW);
        for (depth, &id) in pile.iter().enumerate() {
            let (object, mut mark) =
                (&state.objects[id.index()], scatter(likeness(state, id, singled_out)));
            if !is_open && !object.is_revealed {
                unseen = unseen.wrapping_add(mark);
                continue;
            }
            if is_ordered || object.is_revealed {
                let place = if is_ordered { (depth as u64 + 1) << 17 } else { 0 };
                mark = scatter(
                    mark ^ (place | u64::from(object.owner.0) << 1 | u64::from(object.is_revealed)),
                );
            }
            seen = seen.wrapping_add(mark);
        }
        (zone, pile.len() as u32, seen).hash(hasher);
    }
    unseen.hash(hasher);
}

fn hash_rule(
    state: &State<'_>,
    rule: &ActiveRule<'_>,
    side: Side,
    name: &impl Fn(ObjectId) -> u64,
    hasher: &mut impl Hasher,
) {
    let zone = is_seen(state, rule.holder, side).then(|| state.objects[rule.holder.index()].zone);
    (address(rule.rule), name(rule.holder), zone, rule.starts, rule.ends).hash(hasher);
    if let Some(grant) = &rule.grant {
        (name(grant.this), grant.target, grant.paid, grant.that_much, grant.delayed.map(address))
            .hash(hasher);
        if let Some(bindings) = &grant.bindings {
            (&bindings.objects, bindings.numbers.map(f64::to_bits), &bindings.it, bindings.each)
                .hash(hasher);
        }
    }
}

/// What cannot be seen goes last, so that it says nothing by its place.
fn sort_pile(
    state: &mut State<'_>,
    owner: Side,
    zone: ZoneIndex,
    side: Side,
    singled_out: &[ObjectId],
) {
    let keyed = |&id: &ObjectId| (!is_seen(state, id, side), likeness(state, id, singled_out), id);
    let mut cards: SmallVec<[_; 32]> = state.pile(owner, zone).iter().map(keyed).collect();
    cards.sort_unstable();
    let (pile, _) = state.pile_mut(owner, zone);
    pile.iter_mut().zip(cards).for_each(|(place, (.., id))| *place = id);
}

/// Shuffles one side's unseen cards among the places that they are in.
fn deal_again(state: &mut State<'_>, owner: Side, side: Side, singled_out: &[ObjectId]) {
    let (mut places, mut cards) = (SmallVec::<[_; 32]>::new(), SmallVec::<[_; 32]>::new());
    let is_hidden = |zone: &ZoneIndex| {
        *zone != ZoneIndex::DECK && state.game.visibility(*zone) != Visibility::Everyone
    };
    for zone in state.game.zones().filter(is_hidden) {
        for (depth, &id) in state.pile(owner, zone).iter().enumerate() {
            if !is_seen(state, id, side) {
                places.push((zone, depth as u16));
                cards.push((likeness(state, id, singled_out), id));
            }
        }
    }
    cards.sort_unstable();
    state.luck.shuffle(&mut cards);
    for ((zone, depth), (_, id)) in places.into_iter().zip(cards) {
        let (pile, objects) = state.pile_mut(owner, zone);
        (pile[usize::from(depth)], objects[id.index()].zone) = (id, zone);
    }
}
