#![doc = include_str!("manual/knob-range.md")]

use cardc_model::Entry;
use cardc_syntax::diagnostic::{Code, Diagnostic};

use super::{Judge, Subject};

pub fn check(_: Subject<'_>) -> Judge<'_> {
    Box::new(|_, entry| {
        Vec::from_iter((entry.kind == "knob" && !entry.broken).then(|| finding(entry)).flatten())
    })
}

fn finding(knob: &Entry) -> Option<Diagnostic> {
    let [min, max] = knob.get("safe")?.items() else { return None };
    let (value, min, max) = (knob.number("value")?, min.value.number()?, max.value.number()?);
    (value < min || value > max).then(|| {
        Diagnostic::new(
            Code::KnobRange,
            knob.span_of("value"),
            format!("the knob `{}` is {value}, and is safe from {min} to {max}", knob.id),
        )
        .also(knob.span_of("safe"), "its safe range")
        .help("bring the value back, or widen `safe` once playtests bear it out")
    })
}
