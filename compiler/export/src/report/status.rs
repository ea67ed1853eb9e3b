//! How much of each status the entries can give, against its cap.

use std::collections::{BTreeMap, BTreeSet};

use cardc_check::analysis::bound;
use cardc_check::analysis::caps::Caps;
use cardc_check::analysis::programs::Programs;
use cardc_language::Mark;
use cardc_model::Entry;
use rayon::prelude::*;
use serde::Serialize;

use super::{Named, Subject, tidy};

#[derive(Serialize)]
pub struct Status {
    #[serde(flatten)]
    named: Named,
    stacking: Option<String>,
    cap: Option<f64>,
    /// How many other entries name it in their rules, free text included.
    mentions: usize,
    /// The entries that can give it, most stacks first.
    sources: Vec<Source>,
}

#[derive(Serialize)]
struct Source {
    #[serde(flatten)]
    named: Named,
    /// The most that one play can leave on one unit, as `status-cap` counts it.
    stacks: f64,
    /// The cap for this entry, which it may have raised.
    cap: Option<f64>,
}

pub fn all(subject: &Subject<'_>) -> Vec<Status> {
    let game = subject.game;
    let (entries, caps): (Vec<&Entry>, _) = (subject.entries().collect(), Caps::of(game));
    let given: Vec<_> = entries.par_iter().flat_map_iter(|it| gives(subject, &caps, it)).collect();
    let mut sources = BTreeMap::<String, Vec<Source>>::new();
    for (status, source) in given {
        sources.entry(status).or_default().push(source);
    }
    let mut mentions = BTreeMap::<&str, usize>::new();
    for status in entries.iter().flat_map(|entry| named_by(entry)) {
        *mentions.entry(status).or_default() += 1;
    }
    let describe = |status: &Entry| {
        let mut sources = sources.remove(&status.id).unwrap_or_default();
        sources.sort_by(|a, b| b.stacks.total_cmp(&a.stacks));
        Status {
            named: Named::of(status),
            stacking: status.text("stacking").map(String::from),
            cap: status.number("cap"),
            mentions: mentions.get(status.id.as_str()).copied().unwrap_or_default(),
            sources,
        }
    };
    game.all("status").iter().map(describe).collect()
}

fn gives(subject: &Subject<'_>, caps: &Caps<'_>, entry: &Entry) -> Vec<(String, Source)> {
    let Some(programs) = Programs::of(subject.game, entry) else { return Vec::new() };
    let scalings = if entry.kind == "enemy" { subject.game.all("scaling") } else { &[] };
    let (caps, mut most) = (caps.for_entry(&programs), BTreeMap::<String, f64>::new());
    bound::visit_peaks(&programs, subject.prices.statuses(), scalings, |_, status, peak| {
        let so_far = most.entry(status.to_owned()).or_default();
        *so_far = so_far.max(peak.most);
    });
    let source = |(status, stacks): (String, f64)| {
        let cap = caps.get(&status).map(|cap| cap.stacks);
        (status, Source { named: Named::of(entry), stacks: tidy(stacks), cap })
    };
    most.into_iter().map(source).collect()
}

fn named_by(entry: &Entry) -> BTreeSet<&str> {
    let marks = entry.all_rules().flat_map(|rules| &rules.text.runs).flat_map(|run| &run.mark);
    let statuses = marks.filter_map(|mark| match mark {
        Mark::Status(id) => Some(id.as_str()),
        Mark::Keyword(_) | Mark::Icon(_) => None,
    });
    statuses.filter(|id| entry.kind != "status" || *id != entry.id).collect()
}
