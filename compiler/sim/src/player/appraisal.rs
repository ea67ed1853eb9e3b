//! Gives each card its usual value: what it adds to the outlook of a wounded hero in a first turn.

use cardc_program::{Stat, Zone};
use cardc_runtime::{
    Action, CardSetup, Detail, EntryIndex, Error, Form, Game, Lineup, ObjectId, Setup, Side, Start,
};

use super::outlook::{outlook, standing};
use super::policy::CardValues;

/// The value of what cannot be played.
const USELESS: (f32, f32) = (-1e9, 0.0);

pub fn card_values(game: &Game, setup: &Setup) -> Result<CardValues, Error> {
    // Until the values are known, greedy play takes any card.
    let unknown = CardValues::new(game, |_, _| (0.0, 0.0));
    let turned =
        Setup { player: setup.enemies.clone(), enemies: setup.player.clone(), ..Setup::default() };
    let positions =
        [Position::new(game, setup, &unknown)?, Position::new(game, &turned, &unknown)?];
    Ok(CardValues::new(game, |side, entry| {
        let is_playable = matches!(game.entry(entry).form, Form::Card | Form::Ability | Form::Item);
        let position = positions[side.index()].as_ref().filter(|_| is_playable);
        position.map_or(USELESS, |position| position.gain(entry))
    }))
}

/// A first turn, in which the player's hero has an empty hand and nothing to pay with.
struct Position<'a> {
    game: &'a Game,
    setup: Setup,
    values: &'a CardValues,
    /// What `play` gives with no play.
    idle: (f32, f32),
}

impl<'a> Position<'a> {
    /// `None` if the player's side has no hero.
    fn new(game: &'a Game, setup: &Setup, values: &'a CardValues) -> Result<Option<Self>, Error> {
        if !setup.player.first().is_some_and(|unit| unit.is_hero) {
            return Ok(None);
        }
        let mut setup = Setup { start: Start::Ready, ..setup.clone() };
        let max_hp =
            Lineup::new(game, &setup)?.start(0, Detail::Silent)?.board().max_hp(ObjectId::PLAYER);
        let purses = game.content().resources.iter().map(|it| (Stat::Resource(it.id.clone()), 0));
        setup.player[0].stats = purses.chain([(Stat::Hp, (max_hp - max_hp / 3).max(1))]).collect();
        let mut position = Self { game, setup, values, idle: (0.0, 0.0) };
        position.idle = position.play(None).unwrap_or_default();
        Ok(Some(position))
    }

    /// A card that never ends is left for a real fight to report, if one comes to play it.
    fn gain(&self, entry: EntryIndex) -> (f32, f32) {
        let Some((at_once, outlook)) = self.play(Some(entry)) else { return USELESS };
        let gain = outlook - self.idle.1;
        (gain, gain - (at_once - self.idle.0))
    }

    /// How the sides stand just after a play, and its outlook.
    fn play(&self, play: Option<EntryIndex>) -> Option<(f32, f32)> {
        let mut setup = self.setup.clone();
        let zone = |entry| {
            if self.game.entry(entry).form == Form::Card { Zone::Hand } else { Zone::Carried }
        };
        if let Some(index) = play {
            let (entry, hero) = (self.game.entry(index), &mut setup.player[0]);
            hero.zones.push((
                zone(index),
                vec![CardSetup { entry: entry.key.clone(), stats: Vec::new() }],
            ));
            if let Some(cost) = &entry.cost {
                let mut resources = self.game.content().resources.iter();
                let income =
                    resources.find(|it| it.id == cost.resource).map_or(0, |it| it.per_turn.max(1));
                let purse = Stat::Resource(cost.resource.clone());
                hero.stats.retain(|(stat, _)| *stat != purse);
                hero.stats.push((purse, cost.amount.unwrap_or(income)));
            }
        }
        let mut fight = Lineup::new(self.game, &setup).ok()?.start(0, Detail::Silent).ok()?;
        fight.imagine(Side::Player, 0);
        if let Some(entry) = play {
            let board = fight.board();
            let &card = board
                .zone(Side::Player, &zone(entry))
                .iter()
                .rfind(|&&card| board.entry(card) == entry)?;
            self.values.apply(&mut fight, Action::Play { card, target: None }, 0).ok()?;
        }
        let at_once = standing(fight.board(), Side::Player, true);
        if play.is_some() {
            self.values.play_greedily(&mut fight, &mut |_| ()).ok()?;
        }
        Some((at_once, outlook(&mut fight, Side::Player, 1, self.values).ok()?))
    }
}
