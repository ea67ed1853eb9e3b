//! Gives each card its usual value: what it adds to the outlook of a wounded hero in a first turn.

use cardc_program::{Stat, Zone};
use cardc_runtime::{
    Action, CardSetup, Detail, EntryIndex, Error, Form, Game, Lineup, ObjectId, Setup, Side, Start,
};

use super::outlook::{after_answer, outlook, standing};
use super::policy::CardValues;
use super::style::{Screening, Style};

/// The value of what cannot be played.
const USELESS: (f32, f32) = (-1e9, 0.0);
/// How many futures a long outlook is the mean of, since one would be mostly luck.
const FUTURES: u32 = 24;

pub fn card_values(game: &Game, setup: &Setup, style: Style) -> Result<CardValues, Error> {
    appraise(game, setup, style, |_, _| None)
}

/// The values of a game that has one more entry than that of `known`.
pub fn with_newest(game: &Game, setup: &Setup, known: &CardValues) -> Result<CardValues, Error> {
    let is_known = |entry: EntryIndex| entry.index() + 1 < game.blank().index();
    appraise(game, setup, known.style, |side, entry| {
        is_known(entry).then(|| known.appraised(side, entry))
    })
}

fn appraise(
    game: &Game,
    setup: &Setup,
    style: Style,
    known: impl Fn(Side, EntryIndex) -> Option<(f32, f32)>,
) -> Result<CardValues, Error> {
    // Until the values are known, greedy play takes any card.
    let unknown = CardValues::new(game, style, |_, _| (0.0, 0.0));
    let turned =
        Setup { player: setup.enemies.clone(), enemies: setup.player.clone(), ..Setup::default() };
    let positions =
        [Position::new(game, setup, &unknown)?, Position::new(game, &turned, &unknown)?];
    Ok(CardValues::new(game, style, |side, entry| {
        let is_playable = matches!(game.entry(entry).form, Form::Card | Form::Ability | Form::Item);
        let position = positions[side.index()].as_ref().filter(|_| is_playable);
        known(side, entry).unwrap_or_else(|| position.map_or(USELESS, |it| it.gain(entry)))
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
        position.idle = position.play(None, true).unwrap_or_default();
        Ok(Some(position))
    }

    /// A card that never ends is left for a real fight to report, if one comes to play it.
    fn gain(&self, entry: EntryIndex) -> (f32, f32) {
        let Some((at_once, outlook)) = self.play(Some(entry), true) else { return USELESS };
        // A long outlook draws the card again, which is no gain of playing it now.
        let is_long = self.values.style.screening == Screening::Answer;
        let idle = is_long.then(|| self.play(Some(entry), false)).flatten().unwrap_or(self.idle);
        let gain = outlook - idle.1;
        (gain, gain - (at_once - idle.0))
    }

    /// How the sides stand just after the hero has played a card, or only held it, and the outlook.
    fn play(&self, held: Option<EntryIndex>, is_played: bool) -> Option<(f32, f32)> {
        let mut setup = self.setup.clone();
        let zone = |entry| {
            if self.game.entry(entry).form == Form::Card { Zone::Hand } else { Zone::Carried }
        };
        if let Some(index) = held {
            let (entry, hero) = (self.game.entry(index), &mut setup.player[0]);
            hero.zones.push((
                if is_played || entry.form != Form::Card { zone(index) } else { Zone::Discard },
                vec![CardSetup { entry: entry.key.clone(), stats: Vec::new() }],
            ));
            if let Some(cost) = entry.cost.as_ref().filter(|_| is_played) {
                let mut resources = self.game.content().resources.iter();
                let income =
                    resources.find(|it| it.id == cost.resource).map_or(0, |it| it.per_turn.max(1));
                let purse = Stat::Resource(cost.resource.clone());
                hero.stats.retain(|(stat, _)| *stat != purse);
                hero.stats.push((purse, cost.amount.unwrap_or(income)));
            }
        }
        let play = held.filter(|_| is_played);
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
        let (at_once, futures) = match self.values.style.screening {
            Screening::Outlook => {
                (standing(fight.board(), Side::Player, true, &self.values.style), 1)
            }
            Screening::Answer => {
                (after_answer(&mut fight.clone(), Side::Player, 1, self.values).ok()?, FUTURES)
            }
        };
        if play.is_some() {
            self.values.play_greedily(&mut fight, &mut |_| ()).ok()?;
        }
        let outlooks = (0..futures)
            .map(|future| outlook(&mut fight.clone(), Side::Player, 1, self.values, future).ok());
        Some((at_once, outlooks.sum::<Option<f32>>()? / futures as f32))
    }
}
