//! The check `endless-loop`.

use cardc_model::{Entry, Game, Value};
use cardc_syntax::diagnostic::{Diagnostic, wording};

use super::Subject;
use super::declaration::declare_check;
use crate::analysis::description::mechanics_span;
use crate::analysis::flow::Flow;

declare_check! {
    /// A card, two copies of one, or a pair of cards, that can be played without end in one turn.
    ///
    /// Each round of plays gives back the energy and the cards that it takes. A card that draws needs a
    /// deck with few other cards in it, which players will build. Only what a card is sure to do counts, so
    /// a loop that needs a condition, a relic or a third card is not found.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [card.rush]
    /// cost = 0
    /// rules = "Draw 2 cards. Gain 1 Energy."
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [card.rush]
    /// cost = 0
    /// rules = "Draw 2 cards. Gain 1 Energy. Exhaust."
    /// ```
    ENDLESS_LOOP = "endless-loop", Warn, OfFlows(check);
}

/// How many of the cards that draw are tried with each that gives energy.
const PARTNERS: usize = 1_000;

type Card<'a> = (&'a Entry, Flow);

fn check(subject: Subject<'_>, cards: &[Card<'_>]) -> Vec<Diagnostic> {
    // With a market, a card stays in play until the turn ends.
    if subject.game.kinds.get("market").is_some_and(|kind| kind.standard) {
        return Vec::new();
    }
    let mut combats = subject.game.all("combat").iter();
    let reshuffles = !combats.any(|it| matches!(it.get("reshuffle"), Some(Value::Bool(false))));
    let (loops, rest): (Vec<Card<'_>>, Vec<_>) = cards
        .iter()
        .copied()
        .partition(|(_, it)| it.energy >= 0.0 && (it.returns || (reshuffles && it.cards >= 1.0)));
    let draws = rest.iter().filter(|(_, it)| it.returns || (reshuffles && it.cards >= 2.0));
    let draws: Vec<_> = draws.take(PARTNERS).collect();
    let with_partner = |giver: &Card<'_>| {
        let closes = |(other, flow): &&&Card<'_>| {
            let cards = giver.1.cards + flow.cards + f64::from(flow.returns);
            cards >= 2.0
                && giver.1.energy + flow.energy >= 0.0
                && go_together(subject.game, giver.0, other)
        };
        draws.iter().find(closes).map(|partner| of_pair(giver, partner))
    };
    let pairs = rest.iter().filter(|(_, it)| it.energy > 0.0).filter_map(with_partner);
    loops.iter().map(of_one).chain(pairs).collect()
}

/// Whether one deck can hold both.
fn go_together(game: &Game, first: &Entry, second: &Entry) -> bool {
    let faction = |it: &Entry| {
        let word = it.text(game.kinds.get(&it.kind)?.roles.faction.as_ref()?)?.to_lowercase();
        Some(word).filter(|word| !matches!(word.as_str(), "neutral" | "colorless" | "colourless"))
    };
    faction(first).zip(faction(second)).is_none_or(|(first, second)| first == second)
}

/// As in "play Rush (+1 energy, +2 cards)".
fn step((card, flow): &Card<'_>) -> String {
    let signed = |n: f64| format!("{}{}", if n < 0.0 { "" } else { "+" }, wording::number(n + 0.0));
    let cards = match flow.cards {
        _ if flow.returns => ", back in hand".into(),
        0.0 => String::new(),
        cards => format!(", {} card{}", signed(cards), if cards.abs() == 1.0 { "" } else { "s" }),
    };
    format!("play {} ({} energy{cards})", card.name(), signed(flow.energy))
}

fn finding(card: &Entry, who: String, steps: String) -> Diagnostic {
    let message = format!("{who} can be played without end: {steps}, and start again");
    Diagnostic::new(ENDLESS_LOOP.code(), mechanics_span(card), message)
        .help("raise a cost, or add Exhaust; or, if it is meant, add: allow.endless-loop = \"why\"")
        .about(card.key())
}

fn of_one(card: &Card<'_>) -> Diagnostic {
    let name = card.0.name();
    match card.1.returns {
        true => finding(card.0, name, step(card)),
        false => {
            let steps = format!("{}, draw the other copy", step(card));
            finding(card.0, format!("two copies of {name}"), steps)
        }
    }
}

fn of_pair(giver: &Card<'_>, partner: &Card<'_>) -> Diagnostic {
    let [first, second] = [giver, partner].map(|it| it.0.name());
    let copies = if partner.1.returns { "" } else { "two copies of " };
    let steps = format!("{}, {}, draw the others", step(giver), step(partner));
    finding(giver.0, format!("{first} and {copies}{second}"), steps)
        .also(mechanics_span(partner.0), partner.0.key())
        .about(partner.0.key())
}
