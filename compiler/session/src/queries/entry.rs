//! All that cardc makes of one entry: its read-back, its trees, its price, its most stacks and its twins.

use cardc_check::analysis::bound::{self, Unit};
use cardc_check::analysis::caps::Caps;
use cardc_check::analysis::programs::Programs;
use cardc_check::analysis::twins::{self, Likeness, Twin};
use cardc_check::analysis::{PricedTerm, Stop, description};
use cardc_check::checks;
use cardc_language::{Form, Rules, Term};
use cardc_model::{Entry, Game, ReadBack};
use cardc_syntax::diagnostic::wording::number;

use crate::validation::{CompiledGame, Validation};

const TWINS_SHOWN: usize = 5;

pub struct Section {
    pub title: &'static str,
    pub lines: Vec<String>,
}

pub fn sections(validation: &Validation, compiled: &CompiledGame, entry: &Entry) -> Vec<Section> {
    let or_none =
        |lines: Vec<String>| if lines.is_empty() { vec!["none".to_owned()] } else { lines };
    let mut sections = vec![
        Section { title: "Read-back", lines: read_back_lines(&compiled.game, entry) },
        Section { title: "Tree", lines: or_none(trees(entry)) },
        Section { title: "Price", lines: or_none(price_lines(validation, compiled, entry)) },
        Section { title: "Most stacks", lines: or_none(stacks(compiled, entry)) },
        Section { title: "Nearest twins", lines: or_none(twins(&compiled.game, entry)) },
        Section { title: "Set by", lines: packages(validation, &compiled.game, entry) },
        Section { title: "Findings", lines: findings(validation, entry) },
    ];
    sections.retain(|section| !section.lines.is_empty());
    sections
}

/// Every rules text of the entry and its parts, with what to call it.
fn texts(entry: &Entry) -> Vec<(String, &Rules)> {
    let of_part = entry.with_parts().into_iter().enumerate().flat_map(|(at, part)| {
        let prefix = if at == 0 { String::new() } else { format!("{}.", part.key()) };
        part.rules().into_iter().map(move |(field, rules)| (format!("{prefix}{field}"), rules))
    });
    of_part.collect()
}

/// In a package, where each value comes from.
fn packages(validation: &Validation, game: &Game, entry: &Entry) -> Vec<String> {
    let parts = entry.with_parts().into_iter().enumerate().filter(|_| !game.bases.is_empty());
    let fields = parts.flat_map(|(at, part)| {
        let prefix = if at == 0 { String::new() } else { format!("{}.", part.key()) };
        part.fields.iter().map(move |(name, field)| (format!("{prefix}{name}"), field.span))
    });
    let written = fields.filter(|(_, span)| !validation.sources.is_shipped(*span));
    written
        .map(|(name, span)| {
            format!("{name}: {} ({})", game.package_at(span), validation.place(span))
        })
        .collect()
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Each text on a line, with what its program does on an indented line below.
pub fn read_back_lines(game: &Game, entry: &Entry) -> Vec<String> {
    let lines = |ReadBack { field, text, said, .. }| {
        [format!("{field}: {}", one_line(&text)), format!("  {said}")]
    };
    game.read_back(entry).into_iter().flat_map(lines).collect()
}

fn trees(entry: &Entry) -> Vec<String> {
    let mut lines = Vec::new();
    for (name, rules) in texts(entry) {
        lines.push(format!("{name}: {}", one_line(&rules.text.plain())));
        rules.effects.iter().for_each(|effect| tree(effect, "  ", &mut lines));
    }
    lines
}

/// An effect on a line, with the effects that it holds on lines below.
fn tree(effect: &Term, indent: &str, lines: &mut Vec<String>) {
    let is_plain =
        |item: &Term| matches!(item.form, Form::Number(_) | Form::Entry { .. } | Form::Choice(_));
    let holds_effects =
        |term: &Term| matches!(term.form, Form::List(_)) && !term.items().iter().all(is_plain);
    let Some(op) = effect.op().filter(|op| op.filled().any(|(_, term)| holds_effects(term))) else {
        return lines.push(format!("{indent}{effect}"));
    };
    lines.push(format!("{indent}{}", op.phrase.id));
    for (name, term) in op.filled() {
        if holds_effects(term) {
            lines.push(format!("{indent}  {name}:"));
            term.items().iter().for_each(|inner| tree(inner, &format!("{indent}    "), lines));
        } else {
            lines.push(format!("{indent}  {name}: {term}"));
        }
    }
}

pub fn price_lines(validation: &Validation, compiled: &CompiledGame, entry: &Entry) -> Vec<String> {
    let mut lines = Vec::new();
    for (name, rules) in texts(entry).into_iter().filter(|(name, _)| !name.ends_with("when")) {
        for PricedTerm { span, price } in compiled.prices.terms(rules) {
            let place = if name == "rules" { String::new() } else { format!("{name}: ") };
            let (price, why) = match price {
                Ok(price) => (number(price), String::new()),
                Err(Stop::Unpriced(reason)) => ("?".into(), format!(" ({reason})")),
                Err(Stop::Fault(fault)) => ("?".into(), format!(" ({})", fault.message)),
            };
            lines.push(format!(
                "{price:>7}  {place}{}{why}",
                one_line(validation.sources.text(span))
            ));
        }
    }
    let appraisal = compiled.prices.of(entry);
    if let Some(value) = appraisal.value {
        let formula =
            compiled.prices.value_formula(&entry.kind).filter(|formula| formula.source != "rules");
        let how = formula.map(|_| {
            format!(
                ": {}",
                checks::sum_words(&compiled.game, &compiled.prices, &validation.sources, entry)
            )
        });
        lines.push(format!("{:>7}  in all{}", number(value), how.unwrap_or_default()));
    }
    if let Some((value, band)) = appraisal.value.zip(appraisal.band) {
        let side = if band.is_over(value) {
            "over"
        } else if band.is_under(value) {
            "under"
        } else {
            "within"
        };
        lines.push(format!("{side} its budget of {}", checks::band_words(&band)));
    }
    lines.extend(appraisal.unpriced.iter().map(|reason| format!("unpriced: {reason}")));
    lines
}

fn stacks(compiled: &CompiledGame, entry: &Entry) -> Vec<String> {
    let game = &*compiled.game;
    let Some(programs) = Programs::of(game, entry) else { return Vec::new() };
    let mut most = std::collections::BTreeMap::<(String, &str), (f64, String)>::new();
    bound::visit_peaks(&programs, compiled.prices.statuses(), &[], |play, status, peak| {
        let whom = match peak.unit {
            Unit::Owner => "its owner",
            Unit::Ally => "an ally",
            Unit::Foe | Unit::OtherFoe => "a foe",
            Unit::Unknown(_) => "its target",
        };
        let how = match &play.rest_of_turn {
            Some(more) => format!(", in a turn of {} moves", more.count + 1.0),
            None => play.part.map(|part| format!(", by {}", part.name())).unwrap_or_default(),
        };
        let so_far = most.entry((status.to_owned(), whom)).or_default();
        if peak.most > so_far.0 {
            *so_far = (peak.most, how);
        }
    });
    let declared = Caps::of(game);
    let caps = declared.for_entry(&programs);
    let line = |((status, whom), (stacks, how)): ((String, &str), (f64, String))| {
        let name = game.entry("status", &status).map_or_else(|| status.clone(), Entry::name);
        let cap =
            caps.get(&status).map_or_else(|| "no cap".into(), |cap| format!("cap {}", cap.stacks));
        format!("{name} {} on {whom}{how} ({cap})", number(stacks))
    };
    most.into_iter().map(line).collect()
}

fn twins(game: &Game, entry: &Entry) -> Vec<String> {
    let all = description::of_game(game);
    let nearest = all
        .iter()
        .find(|described| std::ptr::eq(described.entry, entry))
        .map(|of| twins::nearest(game, of, &all));
    let line = |Twin { entry, likeness, is_same_category }: Twin<'_>| {
        let likeness = match likeness {
            Likeness::Same => "the same mechanics".to_owned(),
            Likeness::Numbers(_) => "differs only in numbers".to_owned(),
            Likeness::Overlap(share) => format!("{:.0}% alike", share * 100.0),
        };
        let text =
            entry.rules().first().map(|(_, rules)| format!(": {}", one_line(&rules.text.plain())));
        format!(
            "{} ({likeness}{}){}",
            entry.key(),
            if is_same_category { "" } else { ", in another category" },
            text.unwrap_or_default()
        )
    };
    nearest.into_iter().flatten().take(TWINS_SHOWN).map(line).collect()
}

fn findings(validation: &Validation, entry: &Entry) -> Vec<String> {
    let key = entry.key();
    let found = validation
        .findings
        .iter()
        .map(|finding| &finding.diagnostic)
        .filter(|diagnostic| diagnostic.entries.contains(&key));
    let waived = entry
        .waivers
        .iter()
        .map(|waiver| format!("{}, waived: {}", waiver.code, one_line(&waiver.why)));
    found
        .map(|diagnostic| format!("{}: {}", diagnostic.code, diagnostic.message))
        .chain(waived)
        .collect()
}
