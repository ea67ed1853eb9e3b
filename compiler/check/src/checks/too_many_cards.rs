//! The check `too-many-cards`.

use cardc_program::{Comparison, Condition, Node, Pick, Selector, Value, Walk, Zone};
use cardc_syntax::diagnostic::{Diagnostic, wording};

use super::declaration::declare_check;
use super::{Judge, Subject};

declare_check! {
    /// Rules that take or ask for more cards than a hand holds.
    ///
    /// A hand holds the `hand_limit` of the game's `[combat.ID]`, which is 10 by default.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [card.purge]
    /// cost = 1
    /// rules = "Gain 9 Block. Discard 44 cards."
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [card.purge]
    /// cost = 1
    /// rules = "Gain 9 Block. Discard 4 cards."
    /// ```
    TOO_MANY_CARDS = "too-many-cards", Warn, OfEach(check);
}

const USUAL_HAND_LIMIT: f64 = 10.0;

fn check(subject: Subject<'_>) -> Judge<'_> {
    let limits = subject.game.all("combat").iter().filter_map(|it| it.number("hand_limit"));
    let limit = limits.reduce(f64::max).unwrap_or(USUAL_HAND_LIMIT);
    Box::new(move |programs| {
        let sentences = programs.texts.iter().flat_map(|text| text.sentences());
        let finding = |(span, effect): (_, &cardc_program::Effect)| {
            let mut most = 0.0_f64;
            effect.walk(&mut |node| most = most.max(cards_needed(node).unwrap_or(0.0)));
            (most > limit).then(|| {
                let [most, limit] = [most, limit].map(wording::number);
                let message =
                    format!("this needs {most} cards in a hand, and a hand holds {limit}");
                Diagnostic::new(TOO_MANY_CARDS.code(), span, message)
                    .help("lower the number, or set `hand_limit` in a [combat.ID]")
            })
        };
        sentences.filter_map(finding).collect()
    })
}

fn cards_needed(node: Node<'_>) -> Option<f64> {
    let (cards, number) = match node {
        Node::Selector(Selector::Some { from, pick: Pick::Chosen(_) | Pick::Random, count }) => {
            (from, &**count)
        }
        Node::Condition(Condition::Compare {
            left: Value::Count(cards),
            is: Comparison::AtLeast | Comparison::Equal,
            right,
        }) => (cards, right),
        _ => return None,
    };
    let cards = if let Selector::Where { from, .. } = &**cards { from } else { cards };
    match (&**cards, number) {
        (Selector::In { zone: Zone::Hand, .. }, Value::Number(number)) => Some(*number),
        _ => None,
    }
}
