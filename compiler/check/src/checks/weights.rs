//! The check `weights`.

use cardc_model::Entry;
use cardc_syntax::diagnostic::Diagnostic;

use super::declaration::declare_check;
use super::{Judge, Subject};
use crate::analysis::programs::Programs;

declare_check! {
    /// A table whose weights miss its `total`, or that has no weight at all.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [table.loot]
    /// total = 100
    /// rows = { gold = 66.6, nothing = 33.3 }
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [table.loot]
    /// total = 100
    /// rows = { gold = 66.7, nothing = 33.3 }
    /// ```
    WEIGHTS = "weights", Error, OfEach(check);
}

/// Sums of decimals such as 33.3 are not exact in binary.
const TOLERANCE: f64 = 1e-6;

fn check(_: Subject<'_>) -> Judge<'_> {
    Box::new(|Programs { entry, .. }| {
        Vec::from_iter((entry.kind == "table" && !entry.broken).then(|| finding(entry)).flatten())
    })
}

fn finding(table: &Entry) -> Option<Diagnostic> {
    let sum = table
        .get("rows")?
        .pairs()
        .filter_map(|(_, row)| row.value.number())
        .fold(0.0, |sum, weight| sum + weight);
    let exact = |n: f64| (n / TOLERANCE).round() / (1.0 / TOLERANCE).round();
    let Some(total) = table.number("total") else {
        let message = format!("no row of {} has any weight", table.name());
        return (sum == 0.0).then(|| {
            Diagnostic::new(WEIGHTS.code(), table.span, message).help("give a row a weight above 0")
        });
    };
    let cure = if sum < total {
        format!("add {} to the rows", exact(total - sum))
    } else {
        format!("take {} from the rows", exact(sum - total))
    };
    ((sum - total).abs() > TOLERANCE).then(|| {
        let message =
            format!("the weights of {} add up to {}, not {total}", table.name(), exact(sum));
        Diagnostic::new(WEIGHTS.code(), table.span_of("total"), message)
            .help(format!("{cure}, or change `total`"))
    })
}
