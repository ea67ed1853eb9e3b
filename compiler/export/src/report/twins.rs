//! The groups that the Description Test and `numbers-only` find, whether or not they are waived.

use std::collections::BTreeSet;

use cardc_check::checks;
use cardc_model::{Entry, Game};
use cardc_syntax::diagnostic::{Code, Diagnostic, Level};
use serde::Serialize;

use super::facet::Facet;
use super::{Named, Subject};

const CHECKS: [Code; 2] = [checks::DESCRIPTION_TEST.code(), checks::NUMBERS_ONLY.code()];

#[derive(Serialize)]
pub struct Group {
    code: String,
    /// The reason, if a waiver covers the group.
    waived: Option<String>,
    pub members: Vec<Member>,
}

#[derive(Serialize)]
pub struct Member {
    #[serde(flatten)]
    pub named: Named,
    /// Its cost and its choices, each with the field's label.
    facts: Vec<Fact>,
    rules: Vec<String>,
}

#[derive(Serialize)]
struct Fact {
    label: String,
    value: String,
}

/// The same mechanics before other numbers, and within each, open groups before waived ones.
pub fn all(subject: &Subject<'_>) -> Vec<Group> {
    let open: BTreeSet<_> = subject.open.iter().map(|it| (&it.code, &it.entries)).collect();
    let is_open = |found: &Diagnostic| open.contains(&(&found.code, &found.entries));
    let mut found: Vec<_> = subject.found.iter().filter(|it| CHECKS.contains(&it.code)).collect();
    found.sort_by_cached_key(|found| (found.code.clone(), !is_open(found)));
    let group = |found: &Diagnostic| {
        let entries: Vec<&Entry> =
            found.entries.iter().filter_map(|key| subject.game.find(key)).collect();
        let waivers = entries.iter().flat_map(|entry| &entry.waivers);
        // A waiver that names too few of the group is not the one that covers it.
        let waiver = waivers.filter(|it| it.code == found.code).max_by_key(|it| it.with.len());
        Group {
            code: found.code.to_string(),
            waived: waiver.filter(|_| !is_open(found)).map(|waiver| waiver.why.clone()),
            members: members(subject.game, &entries),
        }
    };
    found.into_iter().map(group).collect()
}

pub fn checks_off(game: &Game) -> Vec<String> {
    CHECKS.iter().filter(|code| game.levels.of(code) == Level::Allow).map(Code::to_string).collect()
}

fn members(game: &Game, entries: &[&Entry]) -> Vec<Member> {
    let kind = entries.first().and_then(|entry| game.kinds.get(&entry.kind));
    let facets = kind.map(|kind| Facet::all(game, kind, entries)).unwrap_or_default();
    let member = |entry: &&Entry| {
        let facts = facets.iter().map(|facet| Fact {
            label: facet.label.to_owned(),
            value: facet.of(game, entry).join(", "),
        });
        Member {
            named: Named::of(entry),
            facts: facts.filter(|fact| !fact.value.is_empty()).collect(),
            rules: entry.all_rules().map(|rules| rules.text.plain()).collect(),
        }
    };
    entries.iter().map(member).collect()
}
