//! Prices a program, for the sentences that no phrase with a `value` reads.
//!
//! Prices are in points of damage, for a fight of four turns, as `battler`'s are. Statuses have
//! their own `value`. `guesses` says what the amounts, targets and triggers usually come to.

use cardc_model::{Entry, Game};
use cardc_program::{
    Action, Adjustment, Duration, Effect, Ending, EventKind, Filter, Flag, Modifier, Node,
    Operation, Pattern, Polarity, Rule, RuleKind, Selector, Stat, Stats, Value, Walk, Zone,
};

use super::Stop;
use super::guesses::{Guesses, TURNS};
use crate::analysis::tier::is_junk;

const HP: f64 = 1.2;
const CARD: f64 = 3.0;
const ENERGY: f64 = 4.0;
/// A card's whole effect.
const PLAY: f64 = 7.0;
const DELAY: f64 = 0.85;

type Price = Result<f64, Stop>;

/// What so many stacks of a status are worth, on a target of this value.
pub type Worth<'a> = &'a dyn Fn(&Entry, f64, f64) -> Price;

#[derive(Clone, Copy)]
pub struct Estimate<'a> {
    game: &'a Game,
    worth: Worth<'a>,
    guess: Guesses<'a>,
}

impl<'a> Estimate<'a> {
    pub fn new(game: &'a Game, worth: Worth<'a>) -> Self {
        Self { game, worth, guess: Guesses::new(game) }
    }

    pub fn effects(self, effects: &[Effect]) -> Price {
        effects.iter().map(|effect| self.effect(effect)).sum()
    }

    fn effect(self, effect: &Effect) -> Price {
        let guess = self.guess;
        Ok(match effect {
            Effect::Do(action) => self.action(action)?,
            Effect::Rule(rule) => self.rule(rule, &Duration::Fight)?,
            Effect::If { test, then, otherwise } => {
                let odds = guess.odds(test);
                odds * self.effects(then)? + (1.0 - odds) * self.effects(otherwise)?
            }
            Effect::Repeat { times, effects } => guess.value(times) * self.effects(effects)?,
            Effect::While { effects, .. } => 2.0 * self.effects(effects)?,
            Effect::ForEach { of, effects } => guess.count(of) * self.effects(effects)?,
            Effect::As { who, effects } => -guess.target(who) * self.effects(effects)?,
            Effect::Choose { options, count, .. } => {
                let prices = options.iter().map(|option| self.effects(option));
                let mut prices = prices.collect::<Result<Vec<_>, _>>()?;
                prices.sort_by(|a, b| b.total_cmp(a));
                1.1 * prices.iter().take(guess.value(count) as usize).sum::<f64>()
            }
            Effect::May { effects } => self.effects(effects)?.max(0.0),
            Effect::Later { effects, .. } => DELAY * self.effects(effects)?,
            Effect::Limited { effects, .. } | Effect::From { effects, .. } => {
                self.effects(effects)?
            }
            Effect::Bind { .. } | Effect::Let { .. } => 0.0,
            Effect::Require(test) => (guess.odds(test) - 1.0) * PLAY,
            Effect::Opaque { .. } => return Err(Stop::Unpriced("it has free text".into())),
        })
    }

    fn action(self, action: &Action) -> Price {
        let guess = self.guess;
        let harm = |to, amount| guess.target(to) * guess.value(amount);
        Ok(match action {
            Action::Damage { to, amount, pierce } => {
                harm(to, amount) * if pierce.is_some() { 1.3 } else { 1.0 }
            }
            Action::Scatter { among, amount } => harm(among, amount) / guess.count(among).max(1.0),
            Action::LoseHp { who, amount } => HP * harm(who, amount),
            Action::Heal { who, amount } => -HP * guess.target(who) * guess.value(amount).min(30.0),
            Action::Revive { who, hp } => -HP * harm(who, hp) - 24.0 * guess.target(who),
            Action::Destroy { what } if guess.are_cards(what) => 0.0,
            Action::Destroy { what } => 24.0 * guess.target(what),
            Action::Change { of, stat, operation, amount, lasts, .. } => {
                let (amount, usual) = (guess.value(amount), guess.stat(stat));
                let gain = match operation {
                    Operation::Add => amount,
                    Operation::Remove | Operation::Spend => -amount,
                    Operation::Set => amount - usual,
                    Operation::Multiply => usual * (amount - 1.0),
                };
                let share = match stat {
                    Stat::Resource(_) => 1.0,
                    _ => guess.turns(lasts) / TURNS,
                };
                // Only a card has a cost, and the cards that rules pick are their owner's.
                let target = if *stat == Stat::Cost { -guess.count(of) } else { guess.target(of) };
                share * self.gain(stat, gain, target)?
            }
            Action::Cleanse { who, which, count } => {
                let worth = count.as_ref().map_or(6.0, |count| 3.0 * guess.value(count));
                worth * guess.target(who) * if *which == Polarity::Buffs { 1.0 } else { -1.0 }
            }
            Action::Draw { who, count } => -CARD * harm(who, count),
            Action::Move { what, to, .. } => {
                let each = match to {
                    Zone::Hand => 5.0,
                    Zone::Discard | Zone::Exhaust | Zone::Gone if guess.is_choice(what) => -1.0,
                    Zone::Discard | Zone::Exhaust | Zone::Gone => -2.0,
                    Zone::Board if !guess.are_cards(what) => {
                        return Ok(24.0 * guess.target(what).max(0.0));
                    }
                    Zone::Draw | Zone::Board | Zone::Carried | Zone::Playing | Zone::Deck => 0.0,
                    Zone::Declared(_) => 0.0,
                };
                each * guess.count(what)
            }
            Action::Create { what, count, to, .. } => guess.value(count) * self.created(what, to),
            Action::Upgrade { what } | Action::Transform { what, .. } => 2.0 * guess.count(what),
            Action::Play { what, .. } => PLAY * guess.count(what),
            Action::Grant { to, rule, lasts } => {
                let is_on_cards =
                    rule.contains_node(&mut |it| matches!(it, Node::Selector(Selector::This)));
                self.rule(rule, lasts)?
                    * if is_on_cards { guess.count(to) } else { -guess.target(to) }
            }
            Action::Reset { what } => 4.0 * guess.target(what),
            Action::EndTurn => -2.0,
            Action::EndFight(Ending::Win) => 100.0,
            Action::EndFight(Ending::Lose) => -100.0,
            Action::EndFight(Ending::Leave)
            | Action::Swap { .. }
            | Action::Shuffle { .. }
            | Action::Reveal { .. }
            | Action::Signal { .. } => 0.0,
        })
    }

    /// What a rise in a number is worth. `target` is positive for the other side.
    fn gain(self, stat: &Stat, amount: f64, target: f64) -> Price {
        let each = match stat {
            Stat::Status(id) => {
                let status = self.game.entry("status", id.as_str());
                let worth = |it| (self.worth)(it, amount.abs(), target);
                return Ok(status.map_or(Ok(0.0), worth)? * amount.signum());
            }
            Stat::Hp => HP,
            Stat::Cost => -ENERGY,
            Stat::Resource(id) if id.as_str() == "energy" => ENERGY,
            Stat::MaxHp | Stat::Speed | Stat::Resource(_) | Stat::Field(_) => 2.0,
            Stat::Power | Stat::Cap(_) => 1.0,
            Stat::Repeats | Stat::Firings => PLAY,
            Stat::TurnDraw => CARD * TURNS,
            Stat::Phase => 0.0,
        };
        Ok(-target * amount * each)
    }

    fn created(self, what: &Selector, to: &Zone) -> f64 {
        match to {
            Zone::Board | Zone::Carried => 10.0,
            Zone::Declared(_) => PLAY,
            _ if matches!(what, Selector::Entry(key) if is_junk(self.game, key.as_str())) => -2.0,
            Zone::Hand => CARD,
            _ => 0.0,
        }
    }

    /// For the unit or card that has it.
    fn rule(self, rule: &Rule, lasts: &Duration) -> Price {
        let guess = self.guess;
        let (each, events) = match &rule.kind {
            RuleKind::Trigger { on, effects } => {
                (self.effects(effects)?, on.iter().map(|it| guess.frequency(it)).sum())
            }
            RuleKind::Modifier(modifier) => self.modifier(modifier)?,
        };
        let odds = rule.only_if.as_ref().map_or(1.0, |test| guess.odds(test));
        Ok(each * guess.uses(events * odds, &rule.limits, lasts))
    }

    /// What one use is worth, and how many uses a fight has.
    fn modifier(self, modifier: &Modifier) -> Result<(f64, f64), Stop> {
        let guess = self.guess;
        Ok(match modifier {
            Modifier::Amount { of, by, .. } => {
                let usual = guess.amount_of(of);
                (self.event(of, self.change(by, usual))?, guess.frequency(of))
            }
            Modifier::Stat { of, stat, by } => {
                let change = self.change(by, guess.stat(stat));
                let uses =
                    if matches!(stat, Stat::Cost | Stat::Repeats) { guess.plays(of) } else { 1.0 };
                (self.gain(stat, change, guess.side(of))?, uses)
            }
            Modifier::Flag { of, flag, off } => {
                let worth = match flag {
                    Flag::Retained | Flag::Innate | Flag::Taunts | Flag::Hasty => 1.5,
                    Flag::Untargetable | Flag::Warded => 3.0,
                    Flag::Exhausts | Flag::Ethereal => -2.0,
                    Flag::Unplayable | Flag::Muted | Flag::Unaware => -3.0,
                    Flag::SkipsTurn => -10.0,
                };
                (-guess.side(of) * if *off { -worth } else { worth }, guess.plays(of).min(TURNS))
            }
            Modifier::Replace { event, with } => {
                let stopped = self.event(event, guess.amount_of(event))?;
                (self.effects(with)? - stopped, guess.frequency(event))
            }
            Modifier::Redirect { .. } => (1.0, 1.0),
            Modifier::Absorb { .. } => (0.0, 0.0),
        })
    }

    fn change(self, by: &Adjustment, usual: f64) -> f64 {
        let value = |value: &Value| self.guess.value(value);
        match by {
            Adjustment::Set(to) => value(to) - usual,
            Adjustment::Add { amount, .. } => value(amount),
            Adjustment::Percent { amount, .. } => usual * value(amount) / 100.0,
            Adjustment::AtMost(most) => (value(most) - usual).min(0.0),
            Adjustment::AtLeast(least) => (value(least) - usual).max(0.0),
        }
    }

    /// What so much of an event is worth.
    fn event(self, event: &Pattern, amount: f64) -> Price {
        let side = |party: &Option<Filter>| party.as_ref().map(|it| self.guess.side(it));
        let doer = side(&event.actor).or(side(&event.source)).unwrap_or(-1.0);
        let victim = side(&event.subject).unwrap_or(-doer);
        let gainer = side(&event.subject).unwrap_or(doer);
        Ok(match &event.kind {
            EventKind::Damage | EventKind::HpLoss => amount * victim,
            EventKind::Heal => -HP * amount * gainer,
            EventKind::Gain(Stats::One(stat)) => self.gain(stat, amount, gainer)?,
            EventKind::Lose(Stats::One(stat)) => self.gain(stat, -amount / 2.0, gainer)?,
            EventKind::Gain(Stats::Statuses(Polarity::Debuffs)) => 3.0 * gainer,
            EventKind::Death => 24.0 * victim,
            // Few of the draws and plays that are forbidden would have been made.
            EventKind::Draw | EventKind::Play | EventKind::Attack => -doer,
            _ => 0.0,
        })
    }
}
