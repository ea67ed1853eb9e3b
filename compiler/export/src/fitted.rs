//! Fits a game's prices to what its cards were worth in play.
//!
//! Each price is a `value` formula, and the fit gives each a factor. What a formula adds to a card is
//! found by doubling it and pricing the game again, so the fit knows no phrase and no verb.

use std::sync::Arc;

use cardc_check::analysis::Prices;
use cardc_language::{EFFECT, Phrase};
use cardc_model::{Entry, Game, Value};
use cardc_sim::balance::stats::{Row, correlation, mean, ridge, rounded};
use cardc_sim::balance::{Balance, Card};
use cardc_syntax::diagnostic::wording::number;
use rayon::prelude::*;
use serde::Serialize;

/// Fewer cards than this cannot both make a fit and judge it.
const FEWEST: usize = 12;
/// The cards are dealt into this many groups, and each is predicted from the others.
const FOLDS: usize = 10;
/// The penalty on moving a price from the game's own, in squares of a card's mean price.
const CAUTION: f64 = 0.25;
/// A price shrinks to no less than this share of the game's own, so it keeps its sign.
const LEAST_FACTOR: f64 = 0.05;
/// A card that is played less often in a fight says nothing of its price.
const FEWEST_PLAYS: f64 = 0.1;
/// The inputs of a row that come before those of the formulas: 1, the cost, and the price.
const COMMON: usize = 3;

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

struct Fitter<'a> {
    game: &'a Game,
    cards: Vec<(&'a Entry, &'a Card)>,
    /// The first adds most to the cards' prices. It keeps its value, and so sets the unit.
    formulas: Vec<Formula>,
    rows: Vec<Row>,
    penalties: Vec<f64>,
}

/// `None` if too few cards have both a price and a worth, or if worth does not rise with price.
pub fn fit(game: &Game, prices: &Prices, balance: &Balance) -> Option<Fit> {
    let fitter = Fitter::new(game, prices, balance)?;
    let all = ridge(fitter.rows.iter(), &fitter.penalties);
    let factors = factors(&all)?;
    let predicted = fitter.left_out(true)?;
    let correlate = |predicted: &[f64]| {
        let points = predicted.iter().zip(&fitter.rows).map(|(x, row)| (*x, row.output));
        correlation(&points.collect::<Vec<_>>()).map(rounded)
    };
    let price = |(at, (formula, &factor)): (usize, (&Formula, &f64))| Price {
        key: format!("{}.{}", formula.table, formula.id),
        factor,
        value: scaled(&formula.source, factor),
        cards: fitter.rows.iter().filter(|row| row.inputs[COMMON + at] != 0.0).count(),
    };
    let prices: Vec<_> = fitter.formulas.iter().zip(&factors).enumerate().map(price).collect();
    let prediction = |((_, card), predicted): (&(_, &Card), &f64)| Prediction {
        id: card.worth.id.clone(),
        name: card.worth.name.clone(),
        worth: card.worth.estimate.worth,
        predicted: rounded(*predicted),
    };
    Some(Fit {
        correlation: correlate(&predicted)?,
        correlation_before: correlate(&fitter.left_out(false)?)?,
        toml: fitter.toml(&prices, &fitter.repriced(&factors)),
        prices,
        cards: fitter.cards.iter().zip(&predicted).map(prediction).collect(),
    })
}

impl<'a> Fitter<'a> {
    fn new(game: &'a Game, prices: &Prices, balance: &'a Balance) -> Option<Self> {
        let played =
            balance.cards.iter().filter(|it| it.plays >= FEWEST_PLAYS && it.cost.is_some());
        let cards = played.filter_map(|card| Some((game.entry("card", &card.worth.id)?, card)));
        let is_priced = |entry| prices.value(entry).is_some_and(|price| price.abs() < 1e6);
        let mut cards: Vec<_> = cards.filter(|(entry, _)| is_priced(entry)).collect();
        cards.sort_by_key(|(entry, _)| &entry.id);
        if cards.len() < FEWEST {
            return None;
        }
        let own: Vec<f64> = cards.iter().filter_map(|(entry, _)| prices.value(entry)).collect();
        let parts = |formula: Formula| {
            let doubled = prices_with(game, &cards, [(&formula, 2.0)].into_iter());
            (
                doubled.iter().zip(&own).map(|(after, before)| rounded(after - before)).collect(),
                formula,
            )
        };
        let mut parts: Vec<(Vec<f64>, Formula)> =
            formulas(game).into_par_iter().map(parts).collect();
        let size = |parts: &[f64]| parts.iter().map(|part| part.abs()).sum::<f64>();
        parts.retain(|(parts, _)| size(parts) > 0.0);
        parts.sort_by(|a, b| size(&b.0).total_cmp(&size(&a.0)));
        let row = |(at, (_, card)): (usize, &(_, &Card))| {
            let common = [1.0, card.cost.unwrap_or_default().into(), own[at]];
            let inputs =
                common.into_iter().chain(parts.iter().map(|(parts, _)| parts[at])).collect();
            Row { inputs, output: card.worth.estimate.worth, weight: 1.0 }
        };
        let rows = cards.iter().enumerate().map(row).collect();
        let usual = mean(own.iter().map(|price| price.abs()));
        let mut penalties = vec![0.0; COMMON];
        penalties.extend(
            (0..parts.len()).map(|at| if at == 0 { 1e12 } else { CAUTION * usual * usual }),
        );
        Some(Self {
            game,
            cards,
            formulas: parts.into_iter().map(|it| it.1).collect(),
            rows,
            penalties,
        })
    }

    /// Each card's cost and its price with these factors, against its worth.
    fn repriced(&self, factors: &[f64]) -> Vec<Row> {
        let prices =
            prices_with(self.game, &self.cards, self.formulas.iter().zip(factors.iter().copied()));
        let row =
            |(row, price): (&Row, f64)| Row { inputs: vec![1.0, row.inputs[1], price], ..*row };
        self.rows.iter().zip(prices).map(row).collect()
    }

    /// Predicts each card from its cost and price alone, by a fit that has not seen it.
    fn left_out(&self, changes_prices: bool) -> Option<Vec<f64>> {
        let fold = |fold: usize| {
            let fit = |rows: &[Row], penalties| {
                ridge(
                    rows.iter().enumerate().filter(|(at, _)| at % FOLDS != fold).map(|it| it.1),
                    penalties,
                )
            };
            let factors = factors(&fit(&self.rows, &self.penalties)).filter(|_| changes_prices);
            let rows = factors.map_or_else(|| self.rows.clone(), |factors| self.repriced(&factors));
            let rows: Vec<_> = rows
                .into_iter()
                .map(|row| Row { inputs: row.inputs[..COMMON].into(), ..row })
                .collect();
            let line = fit(&rows, &[0.0; COMMON]);
            rows.iter().map(|row| row.predict(&line)).collect::<Vec<_>>()
        };
        let folds: Vec<_> = (0..FOLDS).into_par_iter().map(fold).collect();
        (0..self.rows.len())
            .map(|at| Some(folds[at % FOLDS][at]).filter(|it| it.is_finite()))
            .collect()
    }

    /// The prices that differ, and the budget at which a card of any cost has the mean worth.
    fn toml(&self, prices: &[Price], repriced: &[Row]) -> String {
        let table = |price: &Price| {
            format!("[{}]\nvalue = {}\n", price.key, serde_json::json!(price.value))
        };
        let mut tables: Vec<_> = prices.iter().filter(|it| it.factor != 1.0).map(table).collect();
        let kind = self.game.kinds.get("card");
        let line = ridge(repriced.iter(), &[0.0; COMMON]);
        if let Some(cost) = kind.and_then(|kind| kind.roles.cost.as_ref()).filter(|_| line[2] > 0.0)
        {
            let free = (mean(repriced.iter().map(|row| row.output)) - line[0]) / line[2];
            let (free, each) = (number(free), -line[1] / line[2]);
            let sign = if each < 0.0 { '-' } else { '+' };
            let has_budget = kind.is_some_and(|kind| kind.budget.is_some());
            let reach = if has_budget { "" } else { "over = 0.35\nunder = 0.35\n" };
            let expect = format!("{free} {sign} {} * {cost}", number(each.abs()));
            tables.push(format!("[kind.card.budget]\nexpect = \"{expect}\"\n{reach}"));
        }
        tables.join("\n")
    }
}

/// The factor on each formula. `None` if worth does not rise with price.
fn factors(coefficients: &[f64]) -> Option<Vec<f64>> {
    let unit = Some(coefficients[COMMON - 1]).filter(|unit| *unit > 1e-6)?;
    Some(
        coefficients[COMMON..]
            .iter()
            .map(|more| rounded((1.0 + more / unit).max(LEAST_FACTOR)))
            .collect(),
    )
}

/// Those of the statuses, the keywords and the verbs. A phrase that holds other effects, or that takes
/// its price from a status, is left as it is.
fn formulas(game: &Game) -> Vec<Formula> {
    let is_verb = |phrase: &&Arc<Phrase>| {
        phrase.classes.iter().any(|class| class == EFFECT)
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
            let value = changed.entries[game.position(entry)].fields.get_mut("value");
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
