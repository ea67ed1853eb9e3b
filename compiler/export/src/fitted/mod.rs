//! Fits a game's prices to what its cards were worth in play.
//!
//! Each price is a `value` formula, and the fit gives each a factor. What a formula adds to a card is
//! found by doubling it and pricing the game again, so the fit knows no phrase and no verb.

mod model;

use std::sync::Arc;

use cardc_check::analysis::Prices;
use cardc_language::{EFFECT, Phrase};
use cardc_model::{Entry, Game, Value};
use cardc_sim::balance::stats::{correlation, rounded};
use cardc_sim::balance::{Balance, Card};
use cardc_syntax::diagnostic::wording::number;
use rayon::prelude::*;
use serde::Serialize;

use self::model::{Model, Sample};

/// Fewer cards than this cannot both make a fit and judge it.
const FEWEST: usize = 12;
/// A card that is played less often in a fight says nothing of its price.
const FEWEST_PLAYS: f64 = 0.1;

/// Its keys are public: add to them, and change none.
#[derive(Debug, Clone, Serialize)]
pub struct Fit {
    /// Between worth and its prediction, for cards that were left out of the fit.
    pub correlation: f64,
    /// The same, with the game's own prices.
    pub correlation_before: f64,
    pub prices: Vec<Price>,
    pub toml: String,
    pub cards: Vec<Prediction>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Price {
    /// As in `status.poison`.
    pub key: String,
    pub factor: f64,
    pub value: String,
    /// How many cards it is fitted to.
    pub cards: usize,
}

#[derive(Debug, Clone, Serialize)]
pub struct Prediction {
    pub id: String,
    pub name: String,
    pub worth: f64,
    /// By prices that were fitted without this card.
    pub predicted: f64,
}

struct Formula {
    table: &'static str,
    id: String,
    source: String,
}

/// `None` if too few cards have both a price and a worth, or if worth does not rise with price.
pub fn fit(game: &Game, prices: &Prices, balance: &Balance) -> Option<Fit> {
    let played = balance.cards.iter().filter(|it| it.plays >= FEWEST_PLAYS && it.cost.is_some());
    let cards = played.filter_map(|card| Some((game.entry("card", &card.worth.id)?, card)));
    let is_priced = |entry| prices.value(entry).is_some_and(|price| price.abs() < 1e6);
    let mut cards: Vec<_> = cards.filter(|(entry, _)| is_priced(entry)).collect();
    cards.sort_by_key(|(entry, _)| &entry.id);
    if cards.len() < FEWEST {
        return None;
    }
    let own: Vec<f64> = cards.iter().filter_map(|(entry, _)| prices.value(entry)).collect();
    let (formulas, parts) = parts_of_prices(game, &cards, &own);
    let sample = |(at, (_, card)): (usize, &(_, &Card))| {
        Sample::new(card, balance, own[at], parts.iter().map(|parts| parts[at]).collect())
    };
    let model = Model::new(cards.iter().enumerate().map(sample).collect());
    let repriced =
        |factors: &[f64]| prices_with(game, &cards, formulas.iter().zip(factors.iter().copied()));

    let factors = model.factors(&|_| true);
    let predicted = model.left_out(&|is_seen| repriced(&model.factors(is_seen)));
    let correlate = |predicted: &[f64]| {
        let worths = cards.iter().map(|(_, card)| card.worth.estimate.worth);
        correlation(&predicted.iter().copied().zip(worths).collect::<Vec<_>>()).map(rounded)
    };
    let price = |((formula, parts), &factor): ((&Formula, &Vec<f64>), &f64)| Price {
        key: format!("{}.{}", formula.table, formula.id),
        factor,
        value: scaled(&formula.source, factor),
        cards: parts.iter().filter(|part| **part != 0.0).count(),
    };
    let prices: Vec<_> = formulas.iter().zip(&parts).zip(&factors).map(price).collect();
    let prediction = |((_, card), predicted): (&(_, &Card), &f64)| Prediction {
        id: card.worth.id.clone(),
        name: card.worth.name.clone(),
        worth: card.worth.estimate.worth,
        predicted: rounded(*predicted),
    };
    Some(Fit {
        correlation: correlate(&predicted)?,
        correlation_before: correlate(&model.left_out(&|_| own.clone()))?,
        toml: toml(game, &prices, model.budget(&repriced(&factors))?),
        prices,
        cards: cards.iter().zip(&predicted).map(prediction).collect(),
    })
}

/// The formulas that bear on some card, with what each adds to each card. The first adds most.
fn parts_of_prices(
    game: &Game,
    cards: &[(&Entry, &Card)],
    own: &[f64],
) -> (Vec<Formula>, Vec<Vec<f64>>) {
    let parts = |formula: Formula| {
        let doubled = prices_with(game, cards, [(&formula, 2.0)].into_iter());
        (formula, doubled.iter().zip(own).map(|(after, before)| rounded(after - before)).collect())
    };
    let mut all: Vec<(Formula, Vec<f64>)> = formulas(game).into_par_iter().map(parts).collect();
    let size = |parts: &[f64]| parts.iter().map(|part| part.abs()).sum::<f64>();
    all.retain(|(_, parts)| size(parts) > 0.0);
    all.sort_by(|a, b| size(&b.1).total_cmp(&size(&a.1)));
    all.into_iter().unzip()
}

/// The prices that differ, and a budget of so much for a free card and so much for each of its cost.
fn toml(game: &Game, prices: &[Price], [free, each]: [f64; 2]) -> String {
    let table =
        |price: &Price| format!("[{}]\nvalue = {}\n", price.key, serde_json::json!(price.value));
    let mut tables: Vec<_> = prices.iter().filter(|it| it.factor != 1.0).map(table).collect();
    let kind = game.kinds.get("card");
    if let Some(cost) = kind.and_then(|kind| kind.roles.cost.as_ref()) {
        let sign = if each < 0.0 { '-' } else { '+' };
        let has_budget = kind.is_some_and(|kind| kind.budget.is_some());
        let reach = if has_budget { "" } else { "over = 0.35\nunder = 0.35\n" };
        let expect = format!("{} {sign} {} * {cost}", number(free), number(each.abs()));
        tables.push(format!("[kind.card.budget]\nexpect = \"{expect}\"\n{reach}"));
    }
    tables.join("\n")
}

/// Those of the statuses, the keywords and the phrases. A target, a phrase that holds other effects
/// and one that takes its price from a status are left as they are.
fn formulas(game: &Game) -> Vec<Formula> {
    let is_verb = |phrase: &&Arc<Phrase>| {
        phrase.classes.iter().all(|class| class != "target")
            && phrase.slots.iter().all(|it| !it.class.is(EFFECT))
    };
    let verbs = game.phrases.values().filter(is_verb).filter_map(|phrase| {
        let source = &phrase.value.as_ref().filter(|(source, _)| !source.contains("worth("))?.0;
        Some(Formula { table: "phrase", id: phrase.id.clone(), source: source.clone() })
    });
    let terms = ["status", "keyword"].into_iter().flat_map(|table| {
        game.all(table).iter().filter_map(move |entry| {
            Some(Formula { table, id: entry.id.clone(), source: entry.text("value")?.into() })
        })
    });
    verbs.chain(terms).collect()
}

/// The cards' prices in a game that has adopted these factors.
fn prices_with<'f>(
    game: &Game,
    cards: &[(&Entry, &Card)],
    factors: impl Iterator<Item = (&'f Formula, f64)>,
) -> Vec<f64> {
    let mut changed = game.clone();
    for (Formula { table, id, source }, factor) in factors {
        let source = scaled(source, factor);
        if let Some(entry) = game.entry(table, id) {
            let value =
                Arc::make_mut(&mut changed.entries[game.position(entry)].fields).get_mut("value");
            value.into_iter().for_each(|field| field.value = Value::Formula(source.clone()));
        } else if let Some(phrase) = changed.phrases.get_mut(id) {
            Arc::make_mut(phrase).value.iter_mut().for_each(|value| value.0.clone_from(&source));
        }
    }
    let changed = Arc::new(changed);
    let prices = Prices::new(&changed, &mut Vec::new());
    let price = |(card, _): &(&Entry, _)| prices.value(&changed.entries[game.position(card)]);
    cards.iter().map(|card| price(card).unwrap_or_default()).collect()
}

/// A formula times a factor, as a designer would write it.
fn scaled(source: &str, factor: f64) -> String {
    let is_name = |part: &str| {
        part.trim()
            .trim_start_matches('-')
            .chars()
            .all(|it| it.is_alphanumeric() || matches!(it, '_' | '.'))
    };
    let (rest, last) =
        source.rsplit_once('*').map_or((None, source), |(rest, last)| (Some(rest), last));
    match (
        source.split('*').all(|part| is_name(part) && !part.is_empty()),
        last.trim().parse::<f64>(),
    ) {
        _ if factor == 1.0 => source.to_owned(),
        (true, Ok(own)) => {
            rest.map(|rest| format!("{rest}* ")).unwrap_or_default() + &number(own * factor)
        }
        (true, Err(_)) => format!("{source} * {}", number(factor)),
        (false, _) => format!("({source}) * {}", number(factor)),
    }
}

#[cfg(test)]
mod tests {
    use super::scaled;

    #[test]
    fn a_factor_joins_a_product_and_wraps_anything_else() {
        assert_eq!(scaled("stacks * 1.2", 0.5), "stacks * 0.6");
        assert_eq!(scaled("-2", 1.5), "-3");
        assert_eq!(scaled("amount * target", 2.0), "amount * target * 2");
        assert_eq!(scaled("1 + stacks * 3", 2.0), "(1 + stacks * 3) * 2");
        assert_eq!(scaled("stacks ** 2", 2.0), "(stacks ** 2) * 2");
    }
}
