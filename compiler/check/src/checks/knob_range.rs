//! The check `knob-range`.

use cardc_model::Entry;
use cardc_syntax::diagnostic::Diagnostic;

use super::declaration::declare_check;
use super::{Judge, Subject};
use crate::analysis::programs::Programs;

declare_check! {
    /// A knob whose value is outside its safe range.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [knob.hand]
    /// value = 8
    /// safe = [4, 7]
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [knob.hand]
    /// value = 7
    /// safe = [4, 7]
    /// ```
    KNOB_RANGE = "knob-range", Error, OfEach(check);
}

fn check(_: Subject<'_>) -> Judge<'_> {
    Box::new(|Programs { entry, .. }| {
        Vec::from_iter((entry.kind == "knob" && !entry.broken).then(|| finding(entry)).flatten())
    })
}

fn finding(knob: &Entry) -> Option<Diagnostic> {
    let [min, max] = knob.get("safe")?.items() else { return None };
    let (value, min, max) = (knob.number("value")?, min.value.number()?, max.value.number()?);
    (value < min || value > max).then(|| {
        Diagnostic::new(
            KNOB_RANGE.code(),
            knob.span_of("value"),
            format!("the knob `{}` is {value}, and is safe from {min} to {max}", knob.id),
        )
        .also(knob.span_of("safe"), "its safe range")
        .help("bring the value back, or widen `safe` once playtests bear it out")
    })
}
