//! What each entry of a kind is worth, beside its cost and its budget.

use std::collections::{BTreeMap, BTreeSet};

use cardc_check::checks;
use cardc_content::declare::Kind;
use cardc_model::Entry;
use serde::Serialize;

use super::facet::Facet;
use super::{Named, Subject, tidy};

#[derive(Serialize)]
pub struct Budget {
    pub kind: String,
    pub label: String,
    /// The `value` of its budget, if it has one.
    pub formula: Option<String>,
    /// The field that values are set against: the cost, or else the choice that the bands follow.
    pub against: Option<Against>,
    pub entries: Vec<Priced>,
    pub unpriced: usize,
}

#[derive(Serialize)]
pub struct Against {
    pub field: String,
    pub label: String,
    pub values: Vec<String>,
}

#[derive(Serialize)]
pub struct Priced {
    #[serde(flatten)]
    pub named: Named,
    pub upgrade: bool,
    /// Its value of the field `against`.
    pub at: Option<String>,
    pub value: f64,
    pub expect: Option<f64>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// `None` if no budget holds for it.
    pub verdict: Option<Verdict>,
    /// For an entry outside its band: how its value adds up, and the reason of its waiver.
    pub sum: Option<String>,
    pub waived: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Within,
    Over,
    Under,
}

/// `None` if there is nothing to set the kind's values against.
pub fn of(subject: &Subject<'_>, kind: &Kind) -> Option<Budget> {
    let Subject { game, prices, .. } = *subject;
    let all = game.all(&kind.name);
    let entries: Vec<&Entry> = all.iter().filter(|entry| prices.value(entry).is_some()).collect();
    let cost = kind.roles.cost.as_ref().and_then(|cost| Facet::new(game, kind, cost, &entries));
    if kind.budget.is_none() && (cost.is_none() || entries.len() < 2) || all.is_empty() {
        return None;
    }
    let against = cost.or_else(|| best_explanation(subject, kind, &entries));
    Some(Budget {
        kind: kind.name.clone(),
        label: kind.label.clone(),
        formula: prices.value_formula(&kind.name).map(|formula| formula.source.to_string()),
        entries: entries.iter().filter_map(|it| priced(subject, it, against.as_ref())).collect(),
        against: against.map(|Facet { field, label, values }| Against {
            field: field.to_owned(),
            label: label.to_owned(),
            values,
        }),
        unpriced: all.iter().filter(|entry| prices.of(entry).unpriced.is_some()).count(),
    })
}

/// The facet whose groups each have the fewest different bands.
fn best_explanation<'a>(
    subject: &Subject<'_>,
    kind: &'a Kind,
    entries: &[&Entry],
) -> Option<Facet<'a>> {
    let most_bands = |facet: &Facet<'_>| {
        let mut bands = BTreeMap::<_, BTreeSet<_>>::new();
        for entry in entries {
            let band = subject.prices.of(entry).band;
            let ends = band.map(|band| [band.min, band.max].map(|end| end.map(f64::to_bits)));
            bands.entry(facet.of(subject.game, entry)).or_default().insert(ends);
        }
        bands.values().map(BTreeSet::len).max()
    };
    Facet::all(subject.game, kind, entries).into_iter().min_by_key(most_bands)
}

fn priced(subject: &Subject<'_>, entry: &Entry, against: Option<&Facet<'_>>) -> Option<Priced> {
    let Subject { game, prices, sources, .. } = *subject;
    let (value, band) = (prices.value(entry)?, prices.of(entry).band);
    let (verdict, code) = match band {
        None => (None, None),
        Some(band) if band.is_over(value) => {
            (Some(Verdict::Over), Some(checks::OVER_BUDGET.code()))
        }
        Some(band) if band.is_under(value) => {
            (Some(Verdict::Under), Some(checks::UNDER_BUDGET.code()))
        }
        Some(_) => (Some(Verdict::Within), None),
    };
    let waiver = entry.waivers.iter().find(|waiver| Some(&waiver.code) == code.as_ref());
    Some(Priced {
        named: Named::of(entry),
        upgrade: entry.upgrade_of.is_some(),
        at: against.and_then(|facet| facet.of(game, entry).into_iter().next()),
        value: tidy(value),
        expect: band.and_then(|band| band.expect).map(tidy),
        min: band.and_then(|band| band.min).map(tidy),
        max: band.and_then(|band| band.max).map(tidy),
        verdict,
        sum: code.map(|_| checks::sum_words(game, prices, sources, entry)),
        waived: waiver.map(|waiver| waiver.why.clone()),
    })
}

impl Priced {
    /// How far it lies outside its band: above zero if over, below if under.
    pub fn excess(&self) -> Option<f64> {
        match self.verdict? {
            Verdict::Within => None,
            Verdict::Over => Some(self.value - self.max?),
            Verdict::Under => Some(self.value - self.min?),
        }
    }
}

impl Budget {
    /// The entries outside their bands, furthest first.
    pub fn outliers(&self) -> Vec<&Priced> {
        let distance = |priced: &Priced| priced.excess().unwrap_or_default().abs();
        let mut outliers: Vec<_> = self.entries.iter().filter(|it| it.excess().is_some()).collect();
        outliers.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
        outliers
    }
}
