//! Plays each node of the language in a small game, and checks the state that results.

mod attacks;
mod choices;
mod control;
mod course;
mod knowledge;
mod modifiers;
mod random;
mod refusals;
mod selectors;
mod triggers;
mod values;
mod verbs;

use cardc_program::Selector::{Candidate, Each, It, Target, This, Units, You};
use cardc_program::Zone::{Carried, Discard, Draw, Exhaust, Gone, Hand};
use cardc_program::*;

use crate::{
    Answer, CardSetup, Content, Cost, DeclaredZone, Entry, Error, Fight, Form, Game, Illegal, Move,
    ObjectId, Outcome, Resource, Setup, Side, Stacking, Start, Status, UnitSetup, Visibility,
};

/// A game and a setup under construction. The player has 40 of 50 HP and 3 energy, and faces two
/// foes of 50 HP that do nothing. They are units 0, 1 and 2.
struct Table {
    content: Content,
    setup: Setup,
}

/// A fight whose steps must all succeed.
struct Played(Fight<'static>);

fn status(id: &str) -> Stat {
    Stat::status(id)
}

fn resource(id: &str) -> Stat {
    Stat::Resource(id.into())
}

fn tag(word: &str) -> Filter {
    Filter::Tag(word.into())
}

fn entry(key: &str) -> Selector {
    Selector::Entry(key.into())
}

fn foes() -> Selector {
    Units(Team::Other)
}

fn hit(to: Selector, amount: impl Into<Value>) -> Effect {
    Action::damage(to, amount).into()
}

fn gain(of: Selector, id: &str, amount: impl Into<Value>) -> Effect {
    Action::change(of, status(id), Operation::Add, amount).into()
}

/// Adds to the player's plain counter `mark`, by which most tests see what happened.
fn mark(amount: impl Into<Value>) -> Effect {
    gain(Selector::Heroes(Team::Both), "mark", amount)
}

fn draw(count: i32) -> Effect {
    Action::Draw { who: You, count: count.into() }.into()
}

fn when(on: Pattern, effects: Vec<Effect>) -> Effect {
    Rule::trigger(on, effects).into()
}

fn only_if(test: Condition, then: Effect) -> Effect {
    Effect::If { test, then: vec![then], otherwise: Vec::new() }
}

fn plus(amount: impl Into<Value>) -> Adjustment {
    Adjustment::Add { amount: amount.into(), floor: None }
}

fn percent(amount: i32) -> Adjustment {
    Adjustment::Percent { amount: amount.into(), floor: None }
}

fn attack(pattern: Pattern) -> Pattern {
    Pattern { cause: Some(Cause::Attack), ..pattern }
}

fn standing(modifier: Modifier) -> Effect {
    Rule::from(modifier).into()
}

fn once(rule: impl Into<Rule>, per: Period) -> Rule {
    Rule { limits: vec![Limit::AtMost { times: 1.into(), per }], ..rule.into() }
}

fn card(key: &str, cost: i32, tags: &[&str], effects: Vec<Effect>) -> Entry {
    Entry {
        cost: Some(Cost { resource: "energy".into(), amount: Some(cost) }),
        tags: tags.iter().map(|&tag| tag.into()).collect(),
        ..Entry::new(key, Form::Card, Program(effects))
    }
}

fn unit(key: &str, hp: i32, effects: Vec<Effect>) -> Entry {
    Entry { hp: Some((hp, hp)), ..Entry::new(key, Form::Unit, Program(effects)) }
}

fn cards(keys: &[&str]) -> Vec<CardSetup> {
    keys.iter().map(|&key| key.into()).collect()
}

fn statuses() -> Vec<Status> {
    let ruled = |id, effects| Status { program: Program(effects), ..Status::new(id) };
    let own = |id| Value::stat(You, status(id));
    let turn_start = || Pattern::to_you(EventKind::TurnStart);
    let dealt = |by| {
        let of = attack(Pattern::by_you(EventKind::Damage));
        standing(Modifier::Amount { of, stage: Stage::Dealt, by })
    };
    let lose_block = Action::change(You, status("block"), Operation::Set, 0).into();
    let absorb = standing(Modifier::Absorb { before: Vec::new() });
    let tick = Action::LoseHp { who: You, amount: own("poison") }.into();
    vec![
        Status::new("mark"),
        ruled("block", vec![absorb, when(turn_start(), vec![lose_block])]),
        Status { is_signed: true, ..ruled("strength", vec![dealt(plus(own("strength")))]) },
        Status {
            is_debuff: true,
            cap: Some(12),
            ..ruled("poison", vec![when(turn_start(), vec![tick])])
        },
        Status {
            is_debuff: true,
            stacking: Stacking::Duration,
            ..ruled("weak", vec![dealt(percent(-25))])
        },
    ]
}

impl Table {
    fn new() -> Self {
        let pooled = |entry| Entry { is_pooled: true, ..entry };
        let jab = card("jab", 1, &["card", "attack"], vec![hit(Target, 6)]);
        let content = Content {
            statuses: statuses(),
            resources: vec![
                Resource { per_turn: 3, ..Resource::new("energy") },
                Resource { keep: true, ..Resource::new("gold") },
            ],
            zones: vec![DeclaredZone {
                id: "rack".into(),
                name: "Rack".into(),
                visibility: Visibility::Owner,
                is_active: true,
                limit: Some(2),
                replaces: false,
            }],
            entries: vec![
                pooled(Entry { upgrade: Some("jab_plus".into()), ..jab }),
                card("jab_plus", 1, &["card", "attack"], vec![hit(Target, 9)]),
                pooled(card("guard", 1, &["card", "skill"], vec![gain(You, "block", 5)])),
                card("rust", 0, &["card", "curse"], vec![Effect::flag(Flag::Unplayable)]),
                unit("rat", 8, Vec::new()),
                unit("ogre", 50, vec![hit(Target, 10)]),
            ],
            ..Content::default()
        };
        let stats = vec![(Stat::Hp, 40), (Stat::MaxHp, 50)];
        let setup = Setup {
            player: vec![UnitSetup { is_hero: true, stats, ..UnitSetup::default() }],
            enemies: vec![UnitSetup { base_hp: Some(50), ..UnitSetup::default() }; 2],
            start: Start::Ready,
            ..Setup::default()
        };
        Self { content, setup }
    }

    /// With the card `x`, which costs nothing, in the hand.
    fn with(effects: Vec<Effect>) -> Self {
        Self::new().entry(card("x", 0, &["skill"], effects)).zone(Hand, &["x"])
    }

    fn entry(mut self, entry: Entry) -> Self {
        self.content.entries.push(entry);
        self
    }

    fn zone(mut self, zone: Zone, keys: &[&str]) -> Self {
        self.setup.player[0].zones.push((zone, cards(keys)));
        self
    }

    /// The player carries the relic `relic`.
    fn relic(self, effects: Vec<Effect>) -> Self {
        self.entry(Entry::new("relic", Form::Passive, Program(effects))).zone(Carried, &["relic"])
    }

    /// The first foe is of this entry.
    fn foe(mut self, key: &str) -> Self {
        self.setup.enemies[0] = UnitSetup { entry: Some(key.into()), ..UnitSetup::default() };
        self
    }

    /// Units after the player's are numbered one higher for each ally.
    fn ally(mut self, hp: i32) -> Self {
        let stats = vec![(Stat::Hp, hp), (Stat::MaxHp, 20)];
        self.setup.player.push(UnitSetup { stats, ..UnitSetup::default() });
        self
    }

    fn stat(mut self, unit: usize, stat: Stat, number: i32) -> Self {
        let mut units = self.setup.player.iter_mut().chain(&mut self.setup.enemies);
        units.nth(unit).unwrap().stats.push((stat, number));
        self
    }

    fn edit(mut self, edit: impl FnOnce(&mut Content, &mut Setup)) -> Self {
        edit(&mut self.content, &mut self.setup);
        self
    }

    fn try_start(&self, seed: u64) -> Result<Played, Error> {
        let game = Box::leak(Box::new(Game::new(self.content.clone())?));
        Fight::new(game, &self.setup, seed).map(Played)
    }

    fn start(&self) -> Played {
        self.try_start(1).unwrap()
    }

    /// Starts, and plays `x`.
    fn run(&self) -> Played {
        self.start().play("x")
    }
}

impl Played {
    fn key(&self, id: ObjectId) -> &str {
        let board = self.0.board();
        board.game().entry(board.entry(id)).key.as_str()
    }

    fn find(&self, key: &str) -> ObjectId {
        let (board, side) = (self.0.board(), self.0.to_act().unwrap_or_default());
        let mut held = board.zone(side, &Hand).iter().chain(board.zone(side, &Carried));
        *held.find(|&&id| self.key(id) == key).unwrap()
    }

    fn try_play(&mut self, key: &str, target: Option<u16>) -> Result<(), Error> {
        let (card, target) = (self.find(key), target.map(ObjectId));
        self.0.apply(crate::Action::Play { card, target }).map(drop)
    }

    fn play(mut self, key: &str) -> Self {
        self.try_play(key, None).unwrap();
        self
    }

    fn play_at(mut self, key: &str, unit: u16) -> Self {
        self.try_play(key, Some(unit)).unwrap();
        self
    }

    fn answer(mut self, answer: Answer) -> Self {
        self.0.apply(crate::Action::Answer(answer)).unwrap();
        self
    }

    fn choose(self, key: &str) -> Self {
        let mut answers = self.0.question().unwrap().answers.iter().copied();
        let answer = answers.find(|it| matches!(it, Answer::Object(id) if self.key(*id) == key));
        self.answer(answer.unwrap())
    }

    fn end(mut self) -> Self {
        self.0.apply(crate::Action::EndTurn).unwrap();
        self
    }

    fn price(&self, key: &str) -> Result<i32, Illegal> {
        self.0.price(self.find(key))
    }

    /// The HP of the first `N` units.
    fn hp<const N: usize>(&self) -> [i32; N] {
        self.stat(Stat::Hp)
    }

    fn stacks<const N: usize>(&self, id: &str) -> [i32; N] {
        self.stat(status(id))
    }

    fn stat<const N: usize>(&self, stat: Stat) -> [i32; N] {
        std::array::from_fn(|unit| self.0.stat(ObjectId(unit as u16), &stat))
    }

    fn marks(&self) -> i32 {
        self.stacks::<1>("mark")[0]
    }

    fn zone(&self, zone: Zone) -> Vec<&str> {
        self.zone_of(Side::Player, zone)
    }

    fn zone_of(&self, side: Side, zone: Zone) -> Vec<&str> {
        self.0.board().zone(side, &zone).iter().map(|&id| self.key(id)).collect()
    }

    fn line(&self, side: Side) -> Vec<u16> {
        self.0.board().units(side).iter().map(|id| id.0).collect()
    }

    fn log(&self) -> Vec<String> {
        self.0.events().iter().map(|event| self.0.describe(event)).collect()
    }
}
