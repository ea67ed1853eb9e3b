//! Says events in English, for logs.

use cardc_program::{Stat, Zone};

use super::Fight;
use crate::content::Form;
use crate::event::{Change, Event, Outcome, Working};
use crate::ids::{ObjectId, Side, Source};

/// To three places, without a minus sign on 0.
fn short(number: f64) -> f64 {
    (number * 1_000.0).round() / 1_000.0 + 0.0
}

impl Fight<'_> {
    /// One of this fight's events, as a line of a log. Objects have the names that they have now.
    pub fn describe(&self, event: &Event) -> String {
        let (game, board) = (self.state.game, self.board());
        let name = |id: &ObjectId| board.name(*id);
        let health =
            |unit: &ObjectId, hp: &i32| format!("{hp}/{} HP", board.max_hp(*unit).max(*hp));
        match event {
            Event::SideStarted { side, turn } => format!("turn {turn}, {}", side_name(*side)),
            Event::TurnStarted { unit } => format!("{} starts the turn", name(unit)),
            Event::TurnSkipped { unit } => format!("{} skips the turn", name(unit)),
            Event::TurnEnded { unit } => format!("{} ends the turn", name(unit)),
            Event::Played { unit, card, entry, target, paid } => {
                let verb = if game.entry(*entry).form == Form::Card { "plays" } else { "uses" };
                let aim = target.filter(|_| unit != card).map(|it| format!(" at {}", name(&it)));
                let resource = game.entry(*entry).cost.as_ref().map(|cost| &cost.resource);
                // A price of 0 is worth saying only of what heroes are paid each turn.
                let resource = resource
                    .filter(|id| *paid > 0 || game.content.resources[id.index()].per_turn > 0);
                let price = resource.map(|id| {
                    format!(" for {paid} {}", game.stat_name(&Stat::Resource(id.clone())))
                });
                let (aim, price) = (aim.unwrap_or_default(), price.unwrap_or_default());
                format!("{} {verb} {}{aim}{price}", name(unit), game.entry(*entry).name)
            }
            Event::Picked { unit, card, predicted, is_right } => {
                let verdict = if *is_right { "rightly" } else { "wrongly" };
                let guess = predicted.map(|it| format!(", and {verdict} predicted {}", name(&it)));
                format!("{} picked {}{}", name(unit), name(card), guess.unwrap_or_default())
            }
            Event::Attacked { unit, target } => format!("{} attacks {}", name(unit), name(target)),
            Event::Fired { unit, source } => {
                format!("{} acts for {}", game.name(*source), name(unit))
            }
            Event::Replaced { subject, source } => {
                format!("{} stops what would happen to {}", game.name(*source), name(subject))
            }
            Event::Redirected { from, to } => format!("{} steps in for {}", name(to), name(from)),
            Event::Damaged { unit, is_hit, stated, working, amount, hp, .. } => {
                let (verb, noun) = if *is_hit { ("takes", "damage") } else { ("loses", "HP") };
                let sum = self.sum(*stated, working);
                format!("{} {verb} {amount} {noun}{sum}: {}", name(unit), health(unit, hp))
            }
            Event::Healed { unit, amount, hp } => {
                format!("{} heals {amount}: {}", name(unit), health(unit, hp))
            }
            Event::Changed { object, stat: stat @ Stat::Resource(id), from, to, .. }
                if game.content.resources[id.index()].is_working =>
            {
                let sum =
                    if *from == 0 { String::new() } else { format!("{from} {:+} = ", to - from) };
                format!("{}, {}: {sum}{to}", name(object), game.stat_name(stat))
            }
            Event::Changed { object, stat, from, to, wasted, .. } => {
                let verb = if to < from { "loses" } else { "gains" };
                let waste = if *wasted > 0 {
                    format!(" (the cap of {to} wastes {wasted})")
                } else {
                    String::new()
                };
                let (size, what) = (to.abs_diff(*from), game.stat_name(stat));
                format!("{} {verb} {size} {what}: now {to}{waste}", name(object))
            }
            Event::Drew { unit, card } => format!("{} draws {}", name(unit), name(card)),
            Event::Moved { object, to: Zone::Exhaust | Zone::Gone, .. } => {
                format!("{} leaves the fight", name(object))
            }
            Event::Moved { object, from, to } if from == to => {
                format!("{} changes place in {}", name(object), self.zone_name(to))
            }
            Event::Moved { object, to, .. } => {
                format!("{} goes to {}", name(object), self.zone_name(to))
            }
            Event::Swapped { first, second } => {
                format!("{} and {} change places", name(first), name(second))
            }
            Event::Shuffled { side, zone } => {
                format!("{} shuffles {}", side_name(*side), self.zone_name(zone))
            }
            Event::Created { object, zone: Zone::Board, .. } => {
                format!("{} joins the fight", name(object))
            }
            Event::Created { object, entry, zone } => {
                let (owner, made) = (name(&board.owner(*object)), &game.entry(*entry).name);
                format!("{owner} gets {made} in {}", self.zone_name(zone))
            }
            Event::NoRoom { entry, .. } => {
                format!("there is no room for {}", game.entry(*entry).name)
            }
            Event::Became { from, to, .. } => {
                format!("{} becomes {}", game.entry(*from).name, game.entry(*to).name)
            }
            Event::Revealed { object } => format!("{} is revealed", name(object)),
            Event::Granted { object, source } => {
                format!("{} gets a rule from {}", name(object), game.name(*source))
            }
            Event::Reset { object } => format!("{} loses its rules and changes", name(object)),
            Event::Signalled { name: signal, object, amount } => {
                format!("{signal} {amount}: {}", name(object))
            }
            Event::Died { unit } => format!("{} dies", name(unit)),
            Event::Revived { unit, hp } => format!("{} revives: {}", name(unit), health(unit, hp)),
            Event::Ended { outcome } => {
                let result = match outcome {
                    Outcome::Won => "the player wins",
                    Outcome::Lost => "the player loses",
                    Outcome::Left => "it ends with no winner",
                    Outcome::Unfinished => "the turn limit is reached",
                };
                let ending = board.ending().map(|it| format!("{}: ", game.entry(it).name));
                ending.unwrap_or_default() + result
            }
        }
    }

    /// In brackets, if anything happened to the number.
    fn sum(&self, stated: i32, working: &[Working]) -> String {
        let name = |source| self.state.game.name(source);
        let step = |&Working { change, result }: &Working| {
            let change = match change {
                Change::Power(power) => format!("{power:+} stats"),
                Change::Scaling(bonus) => format!("{bonus:+} scaling"),
                Change::Add(amount, source) => format!("{:+} {}", short(amount), name(source)),
                Change::Multiply(factor, source) => format!("×{} {}", short(factor), name(source)),
                Change::Set(source) => name(source).into(),
                Change::Absorb { status, stopped, pierced } => {
                    let ignored = if pierced > 0 {
                        format!(" with {pierced} ignored")
                    } else {
                        String::new()
                    };
                    format!("-{stopped} {}{ignored}", name(Source::Status(status)))
                }
                Change::LeftOver(fraction) => format!("+{} left over", short(fraction)),
                Change::Round => "rounded".into(),
            };
            format!(", {change} = {}", short(result))
        };
        let steps: String = working.iter().map(step).collect();
        if steps.is_empty() { steps } else { format!(" ({stated}{steps})") }
    }

    fn zone_name(&self, zone: &Zone) -> &str {
        match zone {
            Zone::Hand => "the hand",
            Zone::Draw => "the draw pile",
            Zone::Discard => "the discard pile",
            Zone::Exhaust => "the exhaust pile",
            Zone::Board => "the line",
            Zone::Carried => "what is carried",
            Zone::Playing => "play",
            Zone::Deck => "the deck",
            Zone::Gone => "what is out of the game",
            Zone::Declared(id) => {
                let zones = &self.state.game.content.zones;
                zones.iter().find(|it| it.id == *id).map_or("a zone", |it| &it.name)
            }
        }
    }
}

fn side_name(side: Side) -> &'static str {
    match side {
        Side::Player => "the player",
        Side::Enemy => "the enemy",
    }
}
