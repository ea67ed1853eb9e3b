//! A setup whose names have been looked up, from which many fights can start quickly.

use std::sync::Arc;

use cardc_program::{Stat, Zone};

use crate::content::Form;
use crate::error::Error;
use crate::game::Game;
use crate::ids::{EntryIndex, ObjectId, Side};
use crate::layout::{ZoneIndex, column};
use crate::limits::{self, NUMBER};
use crate::number::add;
use crate::setup::{CardSetup, Scaling, Setup, Start, UnitSetup};
use crate::state::{LinkedScaling, State};

#[derive(Debug, Clone)]
pub struct Lineup<'g> {
    /// Every object in its place, before anything is rolled or shuffled.
    pub(crate) state: State<'g>,
    pub(crate) opening: Opening,
}

#[derive(Debug, Clone)]
pub struct Opening {
    pub moment: Moment,
    /// By id, for the units of the setup.
    pub units: Vec<Exact>,
}

#[derive(Debug, Clone, Copy)]
pub enum Moment {
    Beginning {
        is_shuffled: bool,
    },
    Ready,
    /// A place in `Content::scenes`.
    Scene(usize),
}

/// What a new object has in place of its entry's numbers.
#[derive(Debug, Clone, Default)]
pub struct Exact {
    pub base_hp: Option<i32>,
    /// By column.
    pub numbers: Vec<(usize, i32)>,
}

impl Exact {
    pub fn sets(&self, column: usize) -> bool {
        self.numbers.iter().any(|&(it, _)| it == column)
    }
}

impl<'g> Lineup<'g> {
    pub fn new(game: &'g Game, setup: &Setup) -> Result<Self, Error> {
        Self::link(game, setup).map_err(|why| Error::invalid("setup", why))
    }

    /// Shuffles the player's cards so that a seed puts them in the same order whatever is added
    /// after them. Two decks can then be compared with less noise.
    pub fn paired(mut self) -> Self {
        let first = self.state.pile(Side::Player, ZoneIndex::DRAW).iter().copied().min();
        self.state.luck.pair(first.unwrap_or_default());
        self
    }

    fn link(game: &'g Game, setup: &Setup) -> Result<Self, String> {
        let (mut state, moment) = (State::new(game), moment(game, &setup.start)?);
        state.progress.is_scene = matches!(moment, Moment::Scene(_));
        state.progress.has_deck = state.progress.is_scene || game.needs.deck;
        state.scaling = scaling(game, &setup.scaling)?;
        if setup.player.is_empty() || (setup.enemies.is_empty() && !state.progress.is_scene) {
            return Err("each side needs a unit".into());
        }
        if setup.player.len().max(setup.enemies.len()) > limits::CARDS {
            return Err(format!("a side has more than {} units", limits::CARDS));
        }
        let player = setup.player.iter().map(|unit| (Side::Player, unit));
        let units = player.chain(setup.enemies.iter().map(|unit| (Side::Enemy, unit)));
        let exact = units.clone().map(|(side, unit)| add_unit(&mut state, side, unit));
        let exact = exact.collect::<Result<_, _>>()?;
        for (id, (_, unit)) in (0..).map(ObjectId).zip(units) {
            add_belongings(&mut state, id, unit)?;
        }
        Ok(Self { state, opening: Opening { moment, units: exact } })
    }
}

fn moment(game: &Game, start: &Start) -> Result<Moment, String> {
    Ok(match start {
        Start::Shuffled => Moment::Beginning { is_shuffled: true },
        Start::Unshuffled => Moment::Beginning { is_shuffled: false },
        Start::Ready => Moment::Ready,
        Start::Scene(key) => {
            let at = game.content.scenes.iter().position(|scene| scene.entry == *key);
            Moment::Scene(at.ok_or_else(|| format!("the game has no scene `{key}`"))?)
        }
    })
}

fn scaling(game: &Game, scaling: &Scaling) -> Result<Option<Arc<LinkedScaling>>, String> {
    if *scaling == Scaling::default() {
        return Ok(None);
    }
    if !scaling.hp_percent.is_finite() {
        return Err("its scaling of HP is not a number".into());
    }
    let stacks = game.content.statuses.iter().map(|status| {
        let is_scaled = scaling.statuses.as_ref().is_none_or(|it| it.contains(&status.id));
        if is_scaled { scaling.stacks } else { 0 }
    });
    let Scaling { hp_percent, damage, .. } = *scaling;
    Ok(Some(Arc::new(LinkedScaling { hp_percent, damage, stacks: stacks.collect() })))
}

fn numbers(game: &Game, stats: &[(Stat, i32)]) -> Result<Vec<(usize, i32)>, String> {
    let number = |(stat, number): &(Stat, i32)| {
        let column = game.column_named(stat)?;
        if *number < 0 && !game.is_signed(column) {
            return Err(format!("{} cannot be below 0", game.stat_name(stat)));
        }
        Ok((column, (*number).clamp(-NUMBER, NUMBER)))
    };
    stats.iter().map(number).collect()
}

fn add_unit(state: &mut State<'_>, side: Side, unit: &UnitSetup) -> Result<Exact, String> {
    let game = state.game;
    let entry = game.linked(&unit.entry)?.as_ref().map_or(game.blank(), EntryIndex::of);
    let exact = Exact { base_hp: unit.base_hp, numbers: numbers(game, &unit.stats)? };
    let is_hp = |column| matches!(column, column::HP | column::MAX_HP);
    let stated = exact.numbers.iter().filter(|it| is_hp(it.0)).map(|it| it.1).min();
    let least = stated.or(unit.base_hp).or(game.entry(entry).hp.map(|(least, _)| least));
    if least.is_none_or(|least| least < 1) {
        return Err(format!("{} has no HP of 1 or more", game.entry(entry).name));
    }
    let id = state.add_object(entry, None, side, ZoneIndex::BOARD);
    if unit.is_hero {
        if state.progress.heroes[side.index()].replace(id).is_some() {
            return Err("a side has two heroes".into());
        }
        for (column, resource) in game.columns.resources().zip(&game.content.resources) {
            let start = add(state.number(id, column), resource.start);
            state.set_number(id, column, start);
        }
    }
    check_sizes(state).map(|()| exact)
}

fn add_belongings(state: &mut State<'_>, id: ObjectId, unit: &UnitSetup) -> Result<(), String> {
    let side = state.side_of(id);
    if state.form_of(id) == Form::Card {
        state.objects[id.index()].owner = state.hero(side).unwrap_or(id);
    }
    state.add_carried(id);
    check_sizes(state)?;
    for (zone, cards) in &unit.zones {
        if *zone == Zone::Board || (*zone == Zone::Playing && !state.game.content.combat.has_market)
        {
            return Err("a unit cannot hold anything in `board` or `playing`".into());
        }
        let zone = ZoneIndex::of(&state.game.linked(zone)?);
        cards.iter().try_for_each(|card| add_card(state, id, zone, card).map(drop))?;
    }
    for card in &unit.deck {
        let origin = state.progress.has_deck.then(|| add_card(state, id, ZoneIndex::DECK, card));
        let origin = origin.transpose()?;
        if !state.progress.is_scene {
            let copy = add_card(state, id, ZoneIndex::DRAW, card)?;
            state.objects[copy.index()].origin = origin;
        }
    }
    Ok(())
}

fn add_card(
    state: &mut State<'_>,
    owner: ObjectId,
    zone: ZoneIndex,
    card: &CardSetup,
) -> Result<ObjectId, String> {
    let (entry, side) = (EntryIndex::of(&state.game.linked(&card.entry)?), state.side_of(owner));
    let id = state.add_object(entry, Some(owner), side, zone);
    for (column, number) in numbers(state.game, &card.stats)? {
        state.set_number(id, column, number);
    }
    if state.pile(side, zone).len() > limits::CARDS {
        return Err(format!("a zone holds more than {} cards", limits::CARDS));
    }
    check_sizes(state).map(|()| id)
}

fn check_sizes(state: &State<'_>) -> Result<(), String> {
    if state.objects.len() > limits::OBJECTS {
        return Err(format!("it has more than {} units and cards", limits::OBJECTS));
    }
    if state.rules.len() > limits::RULES {
        return Err(format!("it has more than {} rules in force", limits::RULES));
    }
    Ok(())
}
