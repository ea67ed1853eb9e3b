//! The numbers on a card that a designer could change, in its text and in its program alike.

use std::ops::Range;

use cardc_program::{Action, Effect, Node, NodeMut, Program, Selector, Value, Walk};

/// A number of a card's text. Where the text has it several times, all change together.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Number {
    pub value: i32,
    /// Whether only the amounts of actions are it, as the program has that number for other reasons.
    is_amounts_only: bool,
}

/// The main one first: the first amount that is not a price to pay. A number is left out unless the
/// program has it just as often as the text does.
pub fn of(text: &str, program: &Program) -> Vec<Number> {
    let numerals = numerals(text);
    let mut found: Vec<(u8, Number)> = Vec::new();
    for &(_, value) in &numerals {
        let written = numerals.iter().filter(|it| it.1 == value).count();
        let count =
            |is_amounts_only| Number { value, is_amounts_only }.set(&mut program.clone(), value);
        let is_amounts_only = count(true) == written;
        let is_whole = is_amounts_only || (value > 1 && count(false) == written);
        if value > 0 && is_whole && found.iter().all(|(_, known)| known.value != value) {
            let rank = if is_price(program, value) { 2 } else { u8::from(!is_amounts_only) };
            found.push((rank, Number { value, is_amounts_only }));
        }
    }
    found.sort_by_key(|(rank, _)| *rank);
    found.into_iter().map(|(_, number)| number).collect()
}

impl Number {
    /// Returns how many places had it.
    pub fn set(self, program: &mut Program, to: i32) -> usize {
        let mut places = 0;
        program.walk_mut(&mut |node| {
            let value = match node {
                NodeMut::Value(value) if !self.is_amounts_only => Some(value),
                NodeMut::Action(action) if self.is_amounts_only => amount(action),
                NodeMut::Effect(Effect::Repeat { times, .. }) if self.is_amounts_only => {
                    Some(times)
                }
                _ => None,
            };
            if let Some(Value::Number(number)) = value
                && number.abs() == f64::from(self.value)
            {
                (*number, places) = (f64::from(to).copysign(*number), places + 1);
            }
        });
        places
    }

    pub fn rewrite(self, text: &str, to: i32) -> String {
        let mut text = text.to_owned();
        for (range, _) in numerals(&text).into_iter().rev().filter(|it| it.1 == self.value) {
            text.replace_range(range, &to.to_string());
        }
        text
    }
}

fn amount(action: &mut Action) -> Option<&mut Value> {
    match action {
        Action::Damage { amount, .. }
        | Action::LoseHp { amount, .. }
        | Action::Heal { amount, .. }
        | Action::Change { amount, .. }
        | Action::Revive { hp: amount, .. }
        | Action::Draw { count: amount, .. }
        | Action::Create { count: amount, .. } => Some(amount),
        _ => None,
    }
}

fn is_price(program: &Program, value: i32) -> bool {
    program.contains_node(&mut |node| {
        matches!(node, Node::Action(Action::Damage { to: Selector::You, amount, .. }
            | Action::LoseHp { who: Selector::You, amount }) if *amount == value.into())
    })
}

/// The whole numbers of a text, and where each is.
fn numerals(text: &str) -> Vec<(Range<usize>, i32)> {
    let mut found = Vec::new();
    for word in text.split(|letter: char| !letter.is_ascii_digit() && letter != '.') {
        let word = word.trim_matches('.');
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        found.extend(
            word.parse()
                .ok()
                .filter(|it| *it <= 1_000_000)
                .map(|it| (start..start + word.len(), it)),
        );
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_price_comes_last_and_a_number_that_the_text_implies_is_left_alone() {
        let draw = || Action::Draw { who: Selector::You, count: 1.into() }.into();
        let pay = Action::LoseHp { who: Selector::You, amount: 2.into() };
        let hit = |amount: i32| Action::damage(Selector::Target, amount).into();
        let mut program = Program(vec![pay.into(), hit(12), draw(), draw()]);
        let text = "Lose 2 HP. Deal 12 damage. Draw 1 card. Draw a card.";
        let numbers = of(text, &program);
        assert_eq!(numbers.iter().map(|it| it.value).collect::<Vec<_>>(), [12, 2]);
        assert_eq!(numbers[1].rewrite(text, 30), text.replace("2 HP", "30 HP"));
        numbers[0].set(&mut program, 7);
        assert_eq!(program.0[1], hit(7));
    }
}
