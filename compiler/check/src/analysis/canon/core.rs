//! A sentence as one effect that is done so often, to one enemy or all, and perhaps on a condition.

use cardc_program::{Action, Effect, Selector, Team, Value};

use super::effects::Writer;
use super::form::Canon;

/// What lets "Deal 5 damage twice" be set against "Deal 5 damage".
pub struct Core<'a> {
    /// Of the effect alone. Its numbers are the last of the sentence's.
    pub canon: Canon<'a>,
    pub times: f64,
    pub is_to_all: bool,
    /// The canonical form of its condition, with its numbers.
    pub condition: Option<String>,
}

impl<'a> Core<'a> {
    /// `None` if the effect is all that there is to the sentence.
    pub fn of(sentence: &Effect, writer: Writer<'_, 'a>) -> Option<Self> {
        let (mut effect, mut condition, mut times) =
            (sole(std::slice::from_ref(sentence))?, None, 1.0);
        if let Effect::If { test, then, otherwise } = effect
            && otherwise.is_empty()
        {
            (effect, condition) = (sole(then)?, Some(test));
        }
        if let Effect::Repeat { times: Value::Number(number), effects } = effect {
            (effect, times) = (sole(effects)?, *number);
        }
        let narrowed = to_one_enemy(effect);
        if narrowed.is_none() && condition.is_none() && times == 1.0 {
            return None;
        }
        Some(Self {
            canon: writer.sentence(narrowed.as_ref().unwrap_or(effect)),
            times,
            is_to_all: narrowed.is_some(),
            condition: condition
                .map(|test| writer.sentence(&Effect::Require(test.clone())).exact()),
        })
    }
}

/// The one effect of a list, inside any origins.
fn sole(effects: &[Effect]) -> Option<&Effect> {
    match effects {
        [Effect::From { effects, .. }] => sole(effects),
        [effect] => Some(effect),
        _ => None,
    }
}

fn to_one_enemy(effect: &Effect) -> Option<Effect> {
    const ALL: Selector = Selector::Units(Team::Other);
    let Effect::Do(
        action @ (Action::Damage { to, .. }
        | Action::LoseHp { who: to, .. }
        | Action::Change { of: to, .. }),
    ) = effect
    else {
        return None;
    };
    let mut action = (*to == ALL).then(|| action.clone())?;
    if let Action::Damage { to, .. }
    | Action::LoseHp { who: to, .. }
    | Action::Change { of: to, .. } = &mut action
    {
        *to = Selector::Target;
    }
    Some(action.into())
}
