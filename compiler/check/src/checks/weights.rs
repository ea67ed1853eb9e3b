#![doc = include_str!("manual/weights.md")]

use cardc_model::Entry;
use cardc_syntax::diagnostic::{Code, Diagnostic};

use super::{Judge, Subject};

/// Sums of decimals such as 33.3 are not exact in binary.
const TOLERANCE: f64 = 1e-6;

pub fn check(_: Subject<'_>) -> Judge<'_> {
    Box::new(|_, entry| {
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
            Diagnostic::new(Code::Weights, table.span, message).help("give a row a weight above 0")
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
        Diagnostic::new(Code::Weights, table.span_of("total"), message)
            .help(format!("{cure}, or change `total`"))
    })
}
