//! How a kind's entries spread over costs and rarities, as a whole and by each of its choices.

use cardc_content::declare::Kind;
use cardc_model::{Entry, Game};
use serde::Serialize;

use super::facet::{self, Columns, Facet};
use super::tidy;

const COSTS: usize = 12;
const RARITIES: usize = 8;

#[derive(Serialize)]
pub struct Curves {
    kind: String,
    label: String,
    cost: Option<Axis>,
    rarity: Option<Axis>,
    all: Group,
    by: Vec<Split>,
}

#[derive(Serialize)]
struct Axis {
    field: String,
    label: String,
    columns: Vec<String>,
}

#[derive(Serialize)]
struct Split {
    field: String,
    label: String,
    groups: Vec<Group>,
}

#[derive(Serialize)]
struct Group {
    /// `None` for the entries that leave the field out, and for the kind as a whole.
    value: Option<String>,
    count: usize,
    mean_cost: Option<f64>,
    /// How many entries are in each column of the axis.
    costs: Vec<usize>,
    rarities: Vec<usize>,
}

/// An upgrade is the same card again, and is not counted. `None` if nothing tells entries apart.
pub fn of(game: &Game, kind: &Kind) -> Option<Curves> {
    let entries = game.all(&kind.name).iter().filter(|entry| entry.upgrade_of.is_none());
    let entries: Vec<&Entry> = entries.collect();
    let facets = Facet::all(game, kind, &entries);
    if !kind.face || entries.len() < 2 || facets.iter().all(|facet| facet.values.len() < 2) {
        return None;
    }
    let axis = |role: &Option<String>, most| {
        let facet = facets.iter().find(|facet| Some(facet.field) == role.as_deref())?;
        Some((facet, Columns::new(&without_gaps(&facet.values), most)))
    };
    let (cost, rarity) = (axis(&kind.roles.cost, COSTS), axis(&kind.roles.rarity, RARITIES));
    let group = |(value, members): (Option<String>, Vec<&Entry>)| {
        let costs: Vec<f64> = members.iter().filter_map(|entry| facet::cost(kind, entry)).collect();
        let mean = || tidy(costs.iter().sum::<f64>() / costs.len() as f64);
        Group {
            value,
            count: members.len(),
            mean_cost: (!costs.is_empty()).then(mean),
            costs: tally(game, cost.as_ref(), &members),
            rarities: tally(game, rarity.as_ref(), &members),
        }
    };
    let split = |facet: &Facet<'_>| Split {
        field: facet.field.to_owned(),
        label: facet.label.to_owned(),
        groups: facet.sort(game, entries.iter().map(|&e| (e, e))).into_iter().map(group).collect(),
    };
    let describe = |(facet, columns): &(&Facet<'_>, Columns)| Axis {
        field: facet.field.to_owned(),
        label: facet.label.to_owned(),
        columns: columns.labels.clone(),
    };
    let splits = facets.iter().filter(|facet| Some(facet.field) != kind.roles.cost.as_deref());
    Some(Curves {
        kind: kind.name.clone(),
        label: kind.label.clone(),
        cost: cost.as_ref().map(describe),
        rarity: rarity.as_ref().map(describe),
        all: group((None, entries.clone())),
        by: splits.map(split).filter(|split| split.groups.len() > 1).collect(),
    })
}

/// A curve with no card at some cost shows a hole there, if its costs are a few whole numbers.
fn without_gaps(values: &[String]) -> Vec<String> {
    let whole: Vec<i64> = values.iter().map_while(|value| value.parse().ok()).collect();
    let words = &values[whole.len()..];
    let is_short = |low: i64, high: i64| {
        whole.is_sorted() && high.abs_diff(low) < COSTS.saturating_sub(words.len()) as u64
    };
    match whole[..] {
        [low, .., high]
            if is_short(low, high) && words.iter().all(|it| it.parse::<f64>().is_err()) =>
        {
            (low..=high).map(|n| n.to_string()).chain(words.iter().cloned()).collect()
        }
        _ => values.to_vec(),
    }
}

fn tally(game: &Game, axis: Option<&(&Facet<'_>, Columns)>, members: &[&Entry]) -> Vec<usize> {
    let Some((facet, columns)) = axis else { return Vec::new() };
    let mut counts = vec![0; columns.labels.len()];
    let values = members.iter().flat_map(|entry| facet.of(game, entry));
    values.filter_map(|value| columns.position(&value)).for_each(|at| counts[at] += 1);
    counts
}
