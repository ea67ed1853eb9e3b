//! The check `status-cap`.

use std::collections::BTreeMap;

use cardc_content::declare::Kind;
use cardc_model::Entry;
use cardc_syntax::diagnostic::{Diagnostic, wording};

use super::declaration::declare_check;
use super::{Judge, Subject};
use crate::analysis::bound::{Bound, Gauge, Peak, Share};
use crate::analysis::plays::{self, Cap, Caps, Play, Start};

declare_check! {
    /// The stated numbers of one play, move or phase exceed a status's cap.
    ///
    /// | In the rules | Counts as |
    /// |---|---|
    /// | several effects, and repeats | their sum, in order, less what is surely removed |
    /// | a branch or a choice | its larger arm |
    /// | targets | added up only where they can hit the same unit |
    /// | a duration | once for each turn; a trigger with no stated count fires once |
    /// | doubling | a multiple of what the play has stated so far |
    /// | a range, or an amount with a limit | the top of the range, or the limit |
    ///
    /// Stacks count from zero, or from the entry's starting stacks. An enemy's moves are also tried under
    /// each `scaling` entry, and what it and its traits gain as a fight starts is added up. A raised cap
    /// covers its own entry and the enemies that have that trait. Upgrades are checked as entries of their own.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [card.venom]
    /// cost = 4
    /// rules = "Apply Poison 5 3 times."
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [card.venom]
    /// cost = 4
    /// rules = "Apply Poison 4 3 times."
    /// ```
    STATUS_CAP = "status-cap", Error, OfEach(check);
}

fn check(subject: Subject<'_>) -> Judge<'_> {
    let caps = Caps::of(subject.game);
    let mut scalings: Vec<&Entry> = subject
        .game
        .all("scaling")
        .iter()
        .filter(|scaling| scaling.number("stacks") > Some(0.0))
        .collect();
    scalings.sort_by_key(|scaling| scaling.number("stacks").map(|stacks| stacks as i64));
    Box::new(move |kind, entry| {
        let scalings = if entry.kind == "enemy" { &scalings[..] } else { &[] };
        let limits = Limits {
            subject: &subject,
            entry,
            caps: &caps.for_entry(subject.game, entry),
            starts: plays::starts(kind, entry),
        };
        limits.findings(kind, scalings)
    })
}

/// One entry's caps, and the stacks that it starts with.
struct Limits<'a> {
    subject: &'a Subject<'a>,
    entry: &'a Entry,
    caps: &'a Caps<'a>,
    starts: Vec<Start<'a>>,
}

/// A status that a play takes past its cap.
struct Excess<'a> {
    peak: Peak,
    cap: Cap,
    scaling: Option<&'a Entry>,
}

impl<'a> Limits<'a> {
    fn findings(&self, kind: &Kind, scalings: &[&'a Entry]) -> Vec<Diagnostic> {
        let at_rest = self.excesses(&Play { part: None, effects: Vec::new() }, &[]);
        let mut findings: Vec<_> =
            at_rest.iter().map(|(status, excess)| self.finding(None, status, excess)).collect();
        for play in plays::of(kind, self.entry) {
            // Starting stacks that are too many by themselves would be in every play's finding.
            let excesses = self
                .excesses(&play, scalings)
                .into_iter()
                .filter(|(status, _)| !at_rest.contains_key(status));
            findings
                .extend(excesses.map(|(status, excess)| self.finding(play.part, &status, &excess)));
        }
        // What one trait does alone is that trait's finding.
        let opening = self.excesses(&self.opening(), &[]).into_iter();
        let opening = opening.filter(|(status, excess)| {
            excess.peak.shares.len() > 1 && !at_rest.contains_key(status)
        });
        findings.extend(opening.map(|(status, excess)| {
            let mut finding = self.finding(None, &status, &excess);
            finding.also.insert(0, finding.at.clone());
            finding.at.span = self.entry.span_of("traits");
            finding.label("with these traits, as the fight starts")
        }));
        findings
    }

    /// What an enemy and its traits do together as a fight starts.
    fn opening(&self) -> Play<'a> {
        let traits: Vec<&Entry> = plays::traits(self.subject.game, self.entry).collect();
        let holders =
            [self.entry].into_iter().filter(|_| !traits.is_empty()).chain(traits.iter().copied());
        let effects = holders.flat_map(Entry::rules).flat_map(|(_, rules)| &rules.effects);
        Play { part: None, effects: effects.filter(|effect| plays::is_opening(effect)).collect() }
    }

    /// For each status, the unit with the most of it, under the mildest scaling that breaks its cap.
    fn excesses(&self, play: &Play<'_>, scalings: &[&'a Entry]) -> BTreeMap<String, Excess<'a>> {
        let mut excesses = BTreeMap::new();
        if play.effects.is_empty() && self.starts.is_empty() {
            return excesses;
        }
        for scaling in [None].into_iter().chain(scalings.iter().copied().map(Some)) {
            let mut peaks: Vec<_> =
                Bound::new(self.subject.game, &play.effects, &self.starts, scaling)
                    .peaks
                    .into_iter()
                    .collect();
            peaks.sort_by(|(_, a), (_, b)| b.most.total_cmp(&a.most));
            for ((_, gauge), peak) in peaks {
                if let Gauge::Status(status) = gauge
                    && let Some(cap) =
                        self.caps.get(&status).filter(|cap| peak.most > cap.stacks + 1e-9)
                {
                    excesses.entry(status).or_insert(Excess { peak, cap, scaling });
                }
            }
        }
        excesses
    }

    fn finding(
        &self,
        part: Option<&Entry>,
        status: &str,
        Excess { peak, cap, scaling }: &Excess<'_>,
    ) -> Diagnostic {
        let who = part.map_or_else(
            || self.entry.name(),
            |part| format!("{}'s {}", self.entry.name(), part.name()),
        );
        let verb = match peak.shares.iter().filter(|share| share.times.is_none()).count() {
            0 => "can apply",
            starting if starting == peak.shares.len() => "starts with",
            _ => "can reach",
        };
        let (name, most) = (self.subject.status_name(status), wording::number(peak.most));
        let when = scaling.map(|scaling| format!(" in {}", scaling.name())).unwrap_or_default();
        let message =
            format!("{who} {verb} {most} {name}{when}, and {name} is capped at {}", cap.stacks);
        let help = format!(
            "lower the amount, or raise the cap at {}",
            self.subject.sources.place(cap.span)
        );
        let unit =
            self.subject.game.entry("status", status).and_then(|status| status.text("stacking"));
        let words =
            |share| share_words(share, if unit == Some("duration") { "turn" } else { "stack" });

        let (last, earlier) = peak
            .shares
            .split_last()
            .map_or((None, &[][..]), |(last, earlier)| (Some(last), earlier));
        let mut finding = Diagnostic::new(
            STATUS_CAP.code(),
            last.map_or(self.entry.span, |last| last.span),
            message,
        );
        finding = earlier
            .iter()
            .rev()
            .take(6)
            .fold(finding, |finding, share| finding.also(share.span, words(share)));
        if let Some(scaling) = scaling {
            finding = finding.also(scaling.span_of("stacks"), "added each time that it is applied");
        }
        finding.label(last.map(words).unwrap_or_default()).help(help)
    }
}

fn share_words(share: &Share, unit: &str) -> String {
    let count =
        |n: f64| format!("{} {unit}{}", wording::number(n), if n == 1.0 { "" } else { "s" });
    match share.times {
        None => format!("starts with {}", count(share.stacks)),
        Some(times) if times > 1.0 && (share.stacks / times).fract() == 0.0 => {
            format!("{}, {times} times", count(share.stacks / times))
        }
        Some(_) => count(share.stacks),
    }
}
