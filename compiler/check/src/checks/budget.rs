//! The checks `over-budget` and `under-budget`.

use cardc_content::declare::Kind;
use cardc_model::{Entry, Game, Value};
use cardc_syntax::diagnostic::wording::{self, number};
use cardc_syntax::diagnostic::{Code, Diagnostic, Sources};

use super::declaration::declare_check;
use super::{Judge, Subject};
use crate::analysis::{Band, Expression, PricedTerm, Prices, names_of};

declare_check! {
    /// An entry that is worth more than its kind's budget allows.
    ///
    /// The message shows the sum, term by term. An unpriced entry is not judged, and the last line of
    /// `validate` counts it.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [card.jab]
    /// cost = 1
    /// rules = "Deal 9 damage."
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [card.jab]
    /// cost = 1
    /// rules = "Deal 8 damage."
    /// ```
    OVER_BUDGET = "over-budget", Warn, OfEach(check_over);
}

declare_check! {
    /// An entry that is worth less than its kind's budget allows.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [card.jab]
    /// cost = 1
    /// rules = "Deal 2 damage."
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [card.jab]
    /// cost = 1
    /// rules = "Deal 3 damage."
    /// ```
    UNDER_BUDGET = "under-budget", Warn, OfEach(check_under);
}

fn check_over(subject: Subject<'_>) -> Judge<'_> {
    check(subject, Band::is_over, OVER_BUDGET.code(), "over", "weaken it or raise its cost")
}

fn check_under(subject: Subject<'_>) -> Judge<'_> {
    check(subject, Band::is_under, UNDER_BUDGET.code(), "under", "strengthen it or lower its cost")
}

fn check<'a>(
    subject: Subject<'a>,
    is_outside: fn(&Band, f64) -> bool,
    code: Code,
    side: &'a str,
    cure: &'a str,
) -> Judge<'a> {
    let Subject { game, sources, prices, .. } = subject;
    let finding = move |kind: &Kind, entry: &Entry| {
        let appraisal = prices.of(entry);
        let (value, band) =
            appraisal.value.zip(appraisal.band).filter(|(value, band)| is_outside(band, *value))?;
        let sum = sum_words(game, prices, sources, entry);
        let message = format!(
            "{} is worth {}, {side} its budget of {}: {sum}",
            entry.name(),
            number(value),
            band_words(&band)
        );
        let has_cost = kind.roles.cost.is_some();
        let cure = if has_cost { cure } else { cure.split(" or ").next().unwrap_or(cure) };
        let help = format!(
            "{cure}, change the budget at {}, or add: allow.{code} = \"why\"",
            sources.place(band.span)
        );
        let is_rules_alone =
            prices.value_formula(&entry.kind).is_some_and(|formula| formula.source == "rules");
        let span = if is_rules_alone { entry.span_of("rules") } else { entry.span };
        Some(Diagnostic::new(code.clone(), span, message).help(help))
    };
    Box::new(move |it| Vec::from_iter(finding(it.kind, it.entry)))
}

/// "3 to 8.1 (6 expected)".
pub fn band_words(band: &Band) -> String {
    let ends = match (band.min.map(number), band.max.map(number)) {
        (Some(min), Some(max)) => format!("{min} to {max}"),
        (Some(min), None) => format!("at least {min}"),
        (None, max) => format!("at most {}", max.unwrap_or_default()),
    };
    band.expect
        .map_or_else(|| ends.clone(), |expect| format!("{ends} ({} expected)", number(expect)))
}

/// How an entry's value adds up, term by term.
pub fn sum_words(game: &Game, prices: &Prices, sources: &Sources, entry: &Entry) -> String {
    let of_rules = |field: &str| match entry.get(field) {
        Some(Value::Rules(rules)) if !rules.effects.is_empty() => {
            Some(terms_words(&prices.terms(rules), sources))
        }
        _ => None,
    };
    let (Some(formula), Some(kind)) = (
        prices.value_formula(&entry.kind).filter(|formula| formula.source != "rules"),
        game.kinds.get(&entry.kind),
    ) else {
        return of_rules("rules").unwrap_or_else(|| "it has no rules".into());
    };
    let (known, context) = (names_of(kind), prices.context(Some(entry)));
    let of_parts = |name: &str| format!("{name} | each(\"name ~ ' ' ~ value | round(2)\")");
    let stands_for = |name: &String| {
        let source = if kind.parts.contains_key(name) { of_parts(name) } else { name.clone() };
        let value = || {
            Expression::new(&source, formula.span, &known, game)
                .and_then(|expression| expression.words(&context))
                .ok()
        };
        Some(format!(
            "{name} = {}",
            of_rules(name).or_else(value).filter(|value| !["", "none"].contains(&value.as_str()))?
        ))
    };
    let given: Vec<String> = formula
        .names
        .iter()
        .filter(|name| known.contains(&name.as_str()))
        .filter_map(stands_for)
        .collect();
    let source = formula.source.split_whitespace().collect::<Vec<_>>().join(" ");
    if given.is_empty() {
        format!("`{source}`")
    } else {
        format!("`{source}`, where {}", given.join("; "))
    }
}

fn terms_words(terms: &[PricedTerm], sources: &Sources) -> String {
    let mut words = String::new();
    for PricedTerm { span, price } in terms {
        let text = sources.text(*span).split_whitespace().collect::<Vec<_>>().join(" ");
        let price = match price {
            Ok(price) if words.is_empty() => wording::number(*price),
            Ok(price) => {
                format!(" {} {}", if *price < 0.0 { '-' } else { '+' }, number(price.abs()))
            }
            Err(_) => if words.is_empty() { "?" } else { " + ?" }.to_owned(),
        };
        words += &format!("{price} ({text})");
    }
    words
}
