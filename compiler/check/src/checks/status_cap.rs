//! The check `status-cap`.

use cardc_model::Entry;
use cardc_syntax::diagnostic::{Blame, Diagnostic, wording};
use rayon::prelude::*;

use super::declaration::declare_check;
use super::{Judge, Subject};
use crate::analysis::bound::Share;
use crate::analysis::excess::{Excess, Occasion, Search};
use crate::analysis::programs::Programs;
use crate::analysis::standing::Partner;

declare_check! {
    /// The stated numbers of one play, move, phase or enemy's turn exceed a status's cap.
    ///
    /// | In the rules | Counts as |
    /// |---|---|
    /// | several effects, and repeats | their sum, in order, less what is surely removed |
    /// | a branch or a choice | its larger arm |
    /// | targets | added up only where they can hit the same unit, among two foes and an ally |
    /// | "apply 2 more" | added to each gain after it, also where a status that the play gives says it |
    /// | a trigger | as often as the play sets it off, or as its limits say, and otherwise once |
    /// | a duration | once for each turn |
    /// | doubling | a multiple of what the play has stated so far |
    /// | a range, or an amount with a limit | the top of the range, or the limit |
    /// | "act twice each turn" | the two moves that give most together |
    ///
    /// Stacks count from zero, or from the entry's starting stacks. An enemy's moves are tried with its own
    /// rules in force and under each `scaling` entry, and what it and its traits gain as a fight starts is
    /// added up. A raised cap covers its own entry and the enemies that have that trait. Upgrades are checked
    /// as entries of their own.
    ///
    /// Each entry is also tried with the rules of one other: a relic or anything else that is carried, a card
    /// that only gives rules, an enemy's trait, or the other side's "gain 2 more". The two may never meet, so
    /// this finding is at most a warning. It names both, and either can waive it.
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
    STATUS_CAP = "status-cap", Error, AloneAndPaired(check, check_pairs);
}

fn check(subject: Subject<'_>) -> Judge<'_> {
    let search = Search::new(subject.game, subject.prices.statuses());
    Box::new(move |programs| {
        search.alone(programs).iter().map(|it| finding(subject, programs.entry, it)).collect()
    })
}

fn check_pairs(subject: Subject<'_>, partners: &[Partner<'_>]) -> Vec<Diagnostic> {
    let search = Search::new(subject.game, subject.prices.statuses());
    let partners = search.partners(partners);
    let of_entry = |&entry: &&Entry| {
        let programs = (!entry.shipped).then(|| Programs::of(subject.game, entry)).flatten();
        let excesses = programs.map(|it| search.with_partners(&it, &partners)).unwrap_or_default();
        excesses.iter().map(|it| finding(subject, entry, it)).collect::<Vec<_>>()
    };
    let entries = if partners.is_empty() { &[] } else { subject.entries };
    entries.par_iter().flat_map_iter(of_entry).collect()
}

fn finding(subject: Subject<'_>, entry: &Entry, excess: &Excess<'_>) -> Diagnostic {
    let Excess { status, peak, cap, scaling, occasion, partner } = excess;
    let stacking = subject.game.entry("status", status).and_then(|status| status.text("stacking"));
    let words =
        |share| share_words(share, if stacking == Some("duration") { "turn" } else { "stack" });
    let (last, earlier) = peak.shares.split_last().unzip();
    let span = last.map_or(entry.span, |last| last.span);
    let mut finding = Diagnostic::new(STATUS_CAP.code(), span, message(subject, entry, excess))
        .label(last.map(words).unwrap_or_default())
        .help(format!("lower the amount, or raise the cap at {}", subject.sources.place(cap.span)));
    for share in earlier.unwrap_or_default().iter().rev().take(6) {
        finding = finding.also(share.span, words(share));
    }
    for &modifier in peak.modifiers.iter().filter(|&&it| it != span).take(6) {
        finding = finding.also(modifier, "adds to each gain");
    }
    if let Some(scaling) = scaling {
        finding = finding.also(scaling.span_of("stacks"), "added each time that it is applied");
    }
    match occasion {
        Occasion::Play(_) => {}
        Occasion::Turn { moves, span } => {
            finding = finding.also(*span, format!("{moves} moves a turn"))
        }
        Occasion::Opening => {
            finding.also.insert(0, finding.at.clone());
            finding.at.span = entry.span_of("traits");
            finding = finding.label("with these traits, as the fight starts");
        }
    }
    let Some(partner) = partner else { return finding };
    Diagnostic {
        blame: Blame::Any,
        is_advisory: true,
        ..finding.about(entry.key()).about(partner.key())
    }
}

fn message(subject: Subject<'_>, entry: &Entry, excess: &Excess<'_>) -> String {
    let Excess { status, peak, cap, scaling, occasion, partner } = excess;
    let (who, period) = match occasion {
        Occasion::Play(Some(part)) => (format!("{}'s {part}", entry.name()), ""),
        Occasion::Play(None) | Occasion::Opening => (entry.name(), ""),
        Occasion::Turn { .. } => (entry.name(), " in one turn"),
    };
    let verb = match peak.shares.iter().filter(|share| share.times.is_none()).count() {
        0 => "can apply",
        starting if starting == peak.shares.len() => "starts with",
        _ => "can reach",
    };
    let (name, most) = (subject.status_name(status), wording::number(peak.most));
    let act = scaling.map(|it| format!(" in {}", it.name())).unwrap_or_default();
    let with = partner.map(|it| format!(" with {}", it.name())).unwrap_or_default();
    format!("{who} {verb} {most} {name}{period}{act}{with}, and {name} is capped at {}", cap.stacks)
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
