//! What a program's amounts, targets, conditions and triggers usually come to, for its price.

use cardc_model::Game;
use cardc_program::{
    Cause, Condition, Duration, EventKind, Filter, Limit, Measure, Pattern, Period, Pick, Selector,
    Stat, Stats, Team, Value, Zone,
};

/// Of a usual fight.
pub const TURNS: f64 = 4.0;
const FOES: f64 = 1.6;
/// The share of cards that are of one class.
const CLASS: f64 = 0.4;

#[derive(Clone, Copy)]
pub struct Guesses<'a> {
    game: &'a Game,
}

impl<'a> Guesses<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game }
    }

    pub fn value(self, value: &Value) -> f64 {
        let each = |values: &'_ [Value]| values.iter().map(|it| self.value(it)).collect::<Vec<_>>();
        match value {
            Value::Number(number) => *number,
            Value::Paid | Value::Statuses { .. } => 2.0,
            Value::ThatMuch | Value::Variable(_) => 4.0,
            Value::Stat { stat, .. } => self.stat(stat),
            Value::Count(of) | Value::Distinct(of) => self.count(of),
            Value::Past { event, period, measure } => {
                let times = match period {
                    Period::Effect if *measure == Measure::Total => 1.0,
                    Period::Effect => 2.0,
                    Period::Turn | Period::LastTurn | Period::Round => 0.15 * self.frequency(event),
                    Period::Fight => 0.5 * self.frequency(event),
                };
                times * if *measure == Measure::Total { self.amount_of(event) } else { 1.0 }
            }
            Value::Turn => 2.5,
            Value::Roll { min, max } => (self.value(min) + self.value(max)) / 2.0,
            Value::Dice { count, sides, highest, lowest } => {
                let kept = highest.as_ref().or(lowest.as_ref()).unwrap_or(count);
                self.value(kept) * (self.value(sides) + 1.0) / 2.0
            }
            Value::Sum(values) => each(values).iter().sum(),
            Value::Product(values) => each(values).iter().product(),
            Value::Quotient { of, by } => self.value(of) / self.value(by).max(1.0),
            Value::Min(values) => each(values).into_iter().reduce(f64::min).unwrap_or(0.0),
            Value::Max(values) => each(values).into_iter().reduce(f64::max).unwrap_or(0.0),
            Value::Rationed { value, total, .. } => self.value(value).min(self.value(total)),
        }
    }

    pub fn stat(self, stat: &Stat) -> f64 {
        match stat {
            Stat::Hp => 20.0,
            Stat::MaxHp => 30.0,
            Stat::Cost => 1.5,
            Stat::Status(id) | Stat::Cap(id) => {
                let status = self.game.entry("status", id.as_str());
                status.and_then(|it| it.number("typical")).unwrap_or(3.0)
            }
            Stat::Resource(_) | Stat::Field(_) | Stat::Speed => 2.0,
            Stat::Repeats | Stat::Firings | Stat::Phase => 1.0,
            Stat::TurnDraw => 5.0,
            Stat::Power => 0.0,
        }
    }

    pub fn amount_of(self, event: &Pattern) -> f64 {
        match &event.kind {
            EventKind::Gain(Stats::One(stat)) | EventKind::Lose(Stats::One(stat)) => {
                self.stat(stat)
            }
            _ => 6.0,
        }
    }

    pub fn count(self, objects: &Selector) -> f64 {
        match objects {
            Selector::Units(Team::Both) => 1.0 + FOES,
            Selector::Units(_) | Selector::Beside(_) => FOES,
            Selector::Heroes(Team::Both) | Selector::Past { .. } => 2.0,
            Selector::In { zone: Zone::Hand, .. } => 4.0,
            Selector::In { zone: Zone::Declared(_) | Zone::Exhaust, .. } => 2.0,
            Selector::In { zone: Zone::Playing, .. } => 1.0,
            Selector::In { .. } | Selector::Pool(_) => 5.0,
            Selector::Where { from, filter } => {
                let count = self.count(from);
                (count * self.share(filter)).max(count.min(1.0))
            }
            Selector::Some { from, count, .. } => self.value(count).min(self.count(from).max(3.0)),
            Selector::Union(each) => each.iter().map(|it| self.count(it)).sum(),
            _ => 1.0,
        }
    }

    /// How many units, with a sign: positive for the other side.
    pub fn target(self, objects: &Selector) -> f64 {
        let side = |objects: &Selector| match objects {
            Selector::Where { filter, .. } if has_team(filter) => self.side(filter),
            Selector::Where { from, .. } | Selector::Some { from, .. } => {
                self.target(from).signum()
            }
            Selector::In { of, .. } => self.target(of).signum(),
            Selector::You | Selector::This | Selector::Ally | Selector::Past { .. } => -1.0,
            Selector::Units(team) | Selector::Heroes(team) | Selector::Fallen(team) => sign(*team),
            Selector::Union(each) => each.iter().map(|it| self.target(it)).sum::<f64>().signum(),
            _ => 1.0,
        };
        match objects {
            Selector::Units(Team::Both) => FOES - 1.0,
            Selector::Some { pick: Pick::Random, .. } => 0.85 * side(objects) * self.count(objects),
            _ => side(objects) * self.count(objects),
        }
    }

    /// 1 if what passes a filter is the other side's, and -1 if it is yours.
    pub fn side(self, filter: &Filter) -> f64 {
        match filter {
            Filter::Is(objects) => self.target(objects).signum(),
            Filter::Team(team) => sign(*team),
            Filter::Not(inner) if **inner == Filter::Is(Selector::You) => 1.0,
            Filter::All(each) => each.iter().map(|it| self.side(it)).fold(-1.0, f64::max),
            _ => -1.0,
        }
    }

    fn share(self, filter: &Filter) -> f64 {
        match filter {
            Filter::Team(_) | Filter::In(_) => 1.0,
            Filter::Is(_) | Filter::Entry(_) => 0.15,
            Filter::Not(inner) if matches!(**inner, Filter::In(_) | Filter::Is(_)) => 1.0,
            Filter::Not(inner) => 1.0 - self.share(inner),
            Filter::All(each) => each.iter().map(|it| self.share(it)).product(),
            Filter::Any(each) => each.iter().map(|it| self.share(it)).sum::<f64>().min(1.0),
            _ => CLASS,
        }
    }

    /// How often in a fight a card that passes a filter is played.
    pub fn plays(self, cards: &Filter) -> f64 {
        if *cards == Filter::Is(Selector::This) { 1.0 } else { 10.0 * self.share(cards) }
    }

    pub fn are_cards(self, objects: &Selector) -> bool {
        match objects {
            Selector::Where { from, .. } | Selector::Some { from, .. } => self.are_cards(from),
            _ => matches!(objects, Selector::In { .. } | Selector::This | Selector::Past { .. }),
        }
    }

    pub fn is_choice(self, objects: &Selector) -> bool {
        matches!(objects, Selector::Some { pick: Pick::Chosen(_) | Pick::UpTo(_), .. })
    }

    pub fn odds(self, test: &Condition) -> f64 {
        match test {
            Condition::Killed => 0.3,
            Condition::Did => 0.8,
            Condition::Chance(percent) => (self.value(percent) / 100.0).clamp(0.0, 1.0),
            Condition::Not(inner) => 1.0 - self.odds(inner),
            Condition::All(each) => each.iter().map(|it| self.odds(it)).product(),
            Condition::Any(each) => {
                1.0 - each.iter().map(|it| 1.0 - self.odds(it)).product::<f64>()
            }
            Condition::Compare { .. }
            | Condition::Exists(_)
            | Condition::Is { .. }
            | Condition::YourTurn => 0.5,
        }
    }

    /// How often an event happens in a fight.
    pub fn frequency(self, event: &Pattern) -> f64 {
        let is_yours = event.subject == Some(Filter::Is(Selector::You));
        let cards = event.subject.as_ref().map_or(1.0, |it| self.share(it));
        let times = match &event.kind {
            EventKind::SideStart | EventKind::TurnStart | EventKind::TurnReady => TURNS,
            EventKind::TurnEnd | EventKind::Attack | EventKind::AttackEnd => TURNS,
            EventKind::Play | EventKind::Announce | EventKind::Draw => 10.0 * cards,
            EventKind::Damage if is_yours && event.cause == Some(Cause::Attack) => 4.0,
            EventKind::Damage => 6.0,
            EventKind::HpLoss | EventKind::Gain(_) | EventKind::Lose(_) | EventKind::Signal(_) => {
                3.0
            }
            EventKind::Move { .. } | EventKind::Create { .. } | EventKind::Retain => {
                2.0 * cards.max(0.5)
            }
            EventKind::Death | EventKind::Dying if is_yours => 0.4,
            _ => 1.0,
        };
        times * event.source.as_ref().map_or(1.0, |it| self.share(it).max(1.0 / times))
    }

    pub fn turns(self, lasts: &Duration) -> f64 {
        match lasts {
            Duration::Effect | Duration::ThisTurn | Duration::Round | Duration::Until(_) => 1.0,
            Duration::Turns(turns) => self.value(turns),
            Duration::Fight => TURNS,
            Duration::Run => 2.0 * TURNS,
        }
    }

    /// How many of a fight's events a rule applies to.
    pub fn uses(self, events: f64, limits: &[Limit], lasts: &Duration) -> f64 {
        let turns = self.turns(lasts);
        let events = (events * turns / TURNS).max(events.min(1.0));
        limits.iter().fold(events, |events, limit| match limit {
            Limit::AtMost { times, per: Period::Fight } => events.min(self.value(times)),
            Limit::AtMost { times, .. } => events.min(turns * self.value(times)),
            Limit::Every { nth, .. } => events / self.value(nth).max(1.0),
            Limit::EveryPoints(points) => 5.0 * events / self.value(points).max(1.0),
        })
    }
}

fn sign(team: Team) -> f64 {
    if team == Team::Own { -1.0 } else { 1.0 }
}

fn has_team(filter: &Filter) -> bool {
    matches!(filter, Filter::Team(_))
        || matches!(filter, Filter::All(all) if all.iter().any(has_team))
}
