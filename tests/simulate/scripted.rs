//! A fight of a matchup in which the test makes the heroes' plays.

use cardc_load::load_matchup;
use cardc_pack::Pack;
use cardc_program::{Action as Verb, Program, Selector, Stat, Zone};
use cardc_runtime::{Action, Entry, Event, Fight, Form, Game, ObjectId, Side, Start};

/// Units are numbered as they entered: the player is 0, and a rival 1. Decks are not shuffled, and
/// every question gets its first answer.
pub struct ScriptedFight {
    fight: Fight<'static>,
    units: Vec<ObjectId>,
    events: Vec<String>,
}

/// The key of the ability that puts a copy of a card in the hand.
fn fetcher(card: &str) -> String {
    format!("fetch.{card}")
}

impl ScriptedFight {
    /// Plays as far as the first hero's first play.
    pub fn new(pack: &Pack, id: &str) -> Self {
        let mut contest = load_matchup(pack, pack.entry("matchup", id).unwrap(), None).unwrap();
        let (loaded, mut setup) = (contest.loaded, contest.stages.remove(0).setup);
        let mut content = loaded.game.content().clone();
        // `Game::new` adds this one again.
        content.entries.remove(loaded.game.blank().index());
        let cards = loaded.game.content().entries.iter().filter(|entry| entry.form == Form::Card);
        for card in cards {
            let create = Verb::create(Selector::Entry(card.key.clone()), 1, Zone::Hand);
            let key = fetcher(card.key.as_str());
            content.entries.push(Entry::new(&key, Form::Ability, Program(vec![create.into()])));
            for hero in setup.player.iter_mut().chain(&mut setup.enemies).filter(|it| it.is_hero) {
                hero.zones.push((Zone::Carried, vec![key.as_str().into()]));
            }
        }
        setup.start = Start::Unshuffled;
        let game = Box::leak(Box::new(Game::new(content).unwrap()));
        let units = (0..setup.player.len() + setup.enemies.len()).map(|at| ObjectId(at as u16));
        let fight = Fight::new(game, &setup, 1).unwrap();
        let mut scripted = Self { fight, units: units.collect(), events: Vec::new() };
        scripted.record();
        if let Some(question) = scripted.fight.question() {
            scripted.apply(Action::Answer(question.answers[0]));
        }
        scripted
    }

    fn apply(&mut self, action: Action) {
        self.fight.apply_with(action, &mut |_, question| question.answers[0]).unwrap();
        self.record();
    }

    fn record(&mut self) {
        for event in self.fight.events() {
            if let Event::Created { object, zone: Zone::Board, .. } = event {
                self.units.push(*object);
            }
            self.events.push(self.fight.describe(event));
        }
    }

    /// Whose turn it is, or `None` once the fight is over.
    fn side(&self) -> Option<Side> {
        self.fight.to_act()
    }

    fn held(&self, key: &str, zone: &Zone) -> Option<ObjectId> {
        let board = self.fight.board();
        // An entry that a matchup has in two roles has a mark after one of its keys.
        let is_it = |card: &ObjectId| {
            board.game().entry(board.entry(*card)).key.as_str().trim_end_matches('\'') == key
        };
        board.zone(self.side()?, zone).iter().copied().find(is_it)
    }

    /// Uses an ability or an item, or plays a card of the matchup, held or not, by `kind.id`. Says
    /// whether the hero could.
    #[must_use]
    pub fn play(&mut self, key: &str, foe: Option<usize>) -> bool {
        let before = (self.fight.clone(), self.events.len());
        let find = |this: &Self| this.held(key, &Zone::Carried).or(this.held(key, &Zone::Hand));
        if find(self).is_none() && self.side().is_some() {
            let card = self.held(&fetcher(key), &Zone::Carried).unwrap();
            self.apply(Action::Play { card, target: None });
        }
        let Some(card) = find(self).filter(|&card| self.fight.price(card).is_ok()) else {
            self.fight = before.0;
            self.events.truncate(before.1);
            return false;
        };
        let target =
            foe.map(|foe| self.units[foe]).filter(|foe| self.fight.targets().any(|it| it == *foe));
        self.apply(Action::Play { card, target });
        true
    }

    /// Plays on to the next play of a hero.
    pub fn end_turn(&mut self) {
        if self.side().is_some() {
            self.apply(Action::EndTurn);
        }
    }

    /// Every unit's HP.
    pub fn hp(&self) -> Vec<i32> {
        self.units.iter().map(|&unit| self.fight.board().hp(unit)).collect()
    }

    pub fn stacks(&self, unit: usize, status: &str) -> i32 {
        self.fight.stat(self.units[unit], &Stat::status(status))
    }

    pub fn energy(&self, unit: usize) -> i32 {
        self.fight.stat(self.units[unit], &Stat::Resource("energy".into()))
    }

    pub fn mana(&self, unit: usize) -> i32 {
        self.fight.stat(self.units[unit], &Stat::Resource("mana".into()))
    }

    pub fn hand_size(&self, unit: usize) -> usize {
        let board = self.fight.board();
        board.zone(board.side_of(self.units[unit]), &Zone::Hand).len()
    }

    /// All that has happened, in words.
    pub fn events(&self) -> Vec<&str> {
        self.events.iter().map(String::as_str).collect()
    }
}
