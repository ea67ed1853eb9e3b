//! What playing a card surely does to the hand and to energy, to find plays that never run out.

use cardc_model::Value as Field;
use cardc_program::{
    Action, Effect, Flag, Modifier, Operation, RuleKind, Selector, Stat, Value, Zone,
};

use super::programs::Programs;

#[derive(Debug, Clone, Copy, Default)]
pub struct Flow {
    pub cost: f64,
    /// After its cost.
    pub energy: f64,
    /// Taken from the draw and discard piles, less those given up from the hand.
    pub cards: f64,
    /// It puts itself, or a copy, into the hand.
    pub returns: bool,
}

/// The card is gone once played, or uses something up, or may forbid its own next play.
struct Ends;

impl Flow {
    /// `None` unless the card can be played again and again, and gives back energy or cards.
    pub fn of(programs: &Programs<'_>) -> Option<Self> {
        let Programs { kind, entry, .. } = programs;
        let cost = entry.number(kind.roles.cost.as_ref().filter(|_| kind.name == "card")?)?;
        let mut flow = Self { cost, energy: -cost, ..Self::default() };
        let text = programs.effects_of(entry).next().filter(|_| !entry.gist.has_free_text)?;
        flow.add(&text.meaning.program.0, 1.0, programs).ok()?;
        (flow.returns || flow.cards > 0.0 || flow.energy > 0.0)
            .then_some(flow)
            .filter(|_| !is_played_once(programs))
    }

    /// `times` is 0 for effects that may not happen, which then count only against the loop.
    fn add(&mut self, effects: &[Effect], times: f64, programs: &Programs<'_>) -> Result<(), Ends> {
        effects.iter().try_for_each(|effect| match effect {
            Effect::Do(action) => self.add_action(action, times, programs),
            Effect::From { effects, .. } | Effect::May { effects } => {
                self.add(effects, times, programs)
            }
            Effect::Repeat { times: Value::Number(more), effects } => {
                self.add(effects, times * more, programs)
            }
            Effect::If { then, otherwise, .. } => {
                [then, otherwise].into_iter().try_for_each(|arm| self.add(arm, 0.0, programs))
            }
            Effect::Rule(rule) => match rule.kind {
                RuleKind::Modifier(
                    Modifier::Flag { flag: Flag::Exhausts | Flag::Unplayable, .. }
                    | Modifier::Replace { .. }
                    | Modifier::Stat { stat: Stat::Cost, .. },
                ) => Err(Ends),
                _ => Ok(()),
            },
            Effect::Require(_) | Effect::Opaque { .. } | Effect::Limited { .. } => Err(Ends),
            Effect::Repeat { effects, .. }
            | Effect::While { effects, .. }
            | Effect::ForEach { effects, .. } => self.add(effects, 0.0, programs),
            Effect::As { .. }
            | Effect::Choose { .. }
            | Effect::Later { .. }
            | Effect::Bind { .. }
            | Effect::Let { .. } => Ok(()),
        })
    }

    fn add_action(
        &mut self,
        action: &Action,
        times: f64,
        programs: &Programs<'_>,
    ) -> Result<(), Ends> {
        let plain =
            |value: &Value| if let Value::Number(number) = value { Some(*number) } else { None };
        let loss = |value: &Value| plain(value).map(|it| it * times.max(1.0)).ok_or(Ends);
        match action {
            Action::Draw { who: Selector::You, count } => {
                self.cards += times * plain(count).unwrap_or(0.0)
            }
            Action::Change {
                of: Selector::You,
                stat: Stat::Resource(id),
                operation,
                amount,
                ..
            } => match (id.as_str() == "energy", operation) {
                (true, Operation::Add) => self.energy += times * plain(amount).unwrap_or(0.0),
                (true, Operation::Remove | Operation::Spend) => self.energy -= loss(amount)?,
                (false, Operation::Add) => {}
                _ => return Err(Ends),
            },
            Action::Move { what: Selector::This, to: Zone::Hand, .. }
            | Action::Create { what: Selector::This, to: Zone::Hand, .. } => {
                self.returns |= times > 0.0
            }
            Action::Create { what: Selector::Entry(key), to: Zone::Hand, .. }
                if key.as_str() == programs.entry.key() =>
            {
                self.returns |= times > 0.0;
            }
            Action::Move { what: Selector::Some { from, count, .. }, to, .. } => {
                match (&**from, to) {
                    (Selector::In { zone: Zone::Discard, .. }, Zone::Hand) => {
                        self.cards += times * plain(count).unwrap_or(0.0)
                    }
                    (Selector::In { zone: Zone::Hand, .. }, Zone::Discard | Zone::Draw) => {
                        self.cards -= loss(count)?
                    }
                    (_, Zone::Hand) => {}
                    _ => return Err(Ends),
                }
            }
            Action::Move {
                to: Zone::Draw, what: Selector::In { zone: Zone::Discard, .. }, ..
            } => {}
            Action::Move {
                to: Zone::Discard | Zone::Exhaust | Zone::Draw | Zone::Gone, ..
            }
            | Action::Create { to: Zone::Draw | Zone::Discard, .. }
            | Action::LoseHp { who: Selector::You, .. }
            | Action::Damage { to: Selector::You, .. }
            | Action::Change { stat: Stat::Cost, operation: Operation::Add, .. }
            | Action::EndTurn
            | Action::EndFight(_) => return Err(Ends),
            Action::Grant { rule, .. }
                if matches!(rule.kind, RuleKind::Modifier(Modifier::Replace { .. })) =>
            {
                return Err(Ends);
            }
            _ => {}
        }
        Ok(())
    }
}

/// Whether the game's rules take a card of its type out of the piles once it is played.
fn is_played_once(Programs { game, kind, entry, .. }: &Programs<'_>) -> bool {
    let Some(r#type) = kind.roles.r#type.as_ref().and_then(|field| entry.text(field)) else {
        return false;
    };
    let has_type = |list: &Field| {
        list.items()
            .iter()
            .any(|it| it.value.text().is_some_and(|it| it.eq_ignore_ascii_case(r#type)))
    };
    let lists = [("combat", "played_once"), ("combat", "unit_types"), ("zone", "holds")];
    let is_listed = |(kind, key)| game.all(kind).iter().filter_map(|it| it.get(key)).any(has_type);
    lists.into_iter().any(is_listed)
        || (game.all("combat").is_empty() && r#type.eq_ignore_ascii_case("power"))
}
