//! Applies a game's levels and waivers to what the stages found.

use std::collections::BTreeSet;

use cardc_check::checks;
use cardc_content::resolve::Waiver;
use cardc_model::{Entry, Game};
use cardc_syntax::diagnostic::{Blame, Code, Diagnostic, Level, Sources, Span, wording};

#[derive(Debug, Clone)]
pub struct Finding {
    pub is_error: bool,
    pub diagnostic: Diagnostic,
}

/// What to leave out of a check.
#[derive(Debug, Clone, Copy, Default)]
pub struct CheckOptions {
    pub no_waivers: bool,
    pub skip_layout: bool,
}

impl CheckOptions {
    pub const WITHOUT_LAYOUT: Self = Self { no_waivers: false, skip_layout: true };
}

impl Finding {
    pub fn stops_compiling(&self) -> bool {
        self.diagnostic.code.is_fixed()
    }

    pub fn is_template_error(&self) -> bool {
        self.is_error && self.diagnostic.code == Code::Template
    }

    /// Whether the faces are not what the files will make once this is fixed.
    pub fn spoils_faces(&self) -> bool {
        self.stops_compiling() || self.is_template_error()
    }
}

/// The findings, in the order of the files, and how many more were waived.
pub fn of(
    game: Option<&Game>,
    mut diagnostics: Vec<Diagnostic>,
    sources: &Sources,
    options: CheckOptions,
) -> (Vec<Finding>, usize) {
    let level =
        |code: &Code| game.map_or_else(|| code.default_level(), |game| game.levels.of(code));
    let mut waived = 0;
    if let Some(game) = game.filter(|_| !options.no_waivers) {
        // With an error that stops compiling, some checks did not see every entry.
        let ran_all = !diagnostics.iter().any(|diagnostic| diagnostic.code.is_fixed());
        let mut used = BTreeSet::new();
        let mut waive = |diagnostics: &mut Vec<Diagnostic>, used: &mut BTreeSet<Span>| {
            diagnostics.retain_mut(|diagnostic| {
                let is_waived = level(&diagnostic.code) != Level::Allow
                    && apply_waivers(game, diagnostic, used);
                waived += usize::from(is_waived);
                !is_waived
            });
        };
        waive(&mut diagnostics, &mut used);
        let is_judged = |code: &Code| {
            ran_all
                && level(code) != Level::Allow
                && *code != Code::UnusedWaiver
                && !(options.skip_layout && code.needs_layout())
        };
        let mut unused = unused_waivers(game, &used, &is_judged);
        waive(&mut unused, &mut used);
        diagnostics.extend(unused);
    }
    diagnostics.retain(|diagnostic| level(&diagnostic.code) != Level::Allow);
    let finding = |diagnostic: Diagnostic| Finding {
        is_error: level(&diagnostic.code) == Level::Error && !diagnostic.is_advisory,
        diagnostic,
    };
    let mut findings: Vec<Finding> = diagnostics.into_iter().map(finding).collect();
    drop_explained_free_text(&mut findings);
    sort_and_merge(&mut findings, sources);
    (findings, waived)
}

/// Whether a waiver covers the finding. One that only falls short changes the help instead.
fn apply_waivers(game: &Game, diagnostic: &mut Diagnostic, used: &mut BTreeSet<Span>) -> bool {
    let holders = if diagnostic.blame == Blame::First { 1 } else { usize::MAX };
    let mut is_waived = false;
    let mut shortfall = None;
    for entry in diagnostic.entries.iter().take(holders).filter_map(|key| game.find(key)) {
        for waiver in entry.waivers.iter().filter(|waiver| waiver.code == diagnostic.code) {
            used.insert(waiver.span);
            is_waived = is_waived || unnamed(diagnostic, entry, waiver).next().is_none();
            shortfall.get_or_insert((entry, waiver));
        }
    }
    if let Some((entry, waiver)) = shortfall.filter(|_| !is_waived) {
        let (span, unnamed) = (waiver.span, unnamed(diagnostic, entry, waiver));
        let unnamed = wording::list(unnamed.map(|key| format!("\"{key}\"")), "and");
        *diagnostic =
            diagnostic.clone().also(span, "this waiver does not cover them all").help(format!(
                "change one of them, or if this is meant too, name {unnamed} in the waiver: \
             {} = {{ with = [...], why = \"...\" }}",
                diagnostic.code
            ));
    }
    is_waived
}

/// The other entries of a finding that a waiver would have to name, and does not.
fn unnamed<'a>(
    diagnostic: &'a Diagnostic,
    holder: &Entry,
    waiver: &'a Waiver,
) -> impl Iterator<Item = &'a String> + use<'a> {
    let needs_names = diagnostic.blame == Blame::Group || !waiver.with.is_empty();
    let (holder, named) = (holder.key(), BTreeSet::from_iter(&waiver.with));
    let others = if needs_names { &diagnostic.entries[..] } else { &[] };
    others.iter().filter(move |key| **key != holder && !named.contains(key))
}

fn unused_waivers(
    game: &Game,
    used: &BTreeSet<Span>,
    is_judged: &dyn Fn(&Code) -> bool,
) -> Vec<Diagnostic> {
    let waivers = game
        .entries
        .iter()
        .flat_map(|entry| entry.waivers.iter().map(move |waiver| (entry, waiver)));
    let unused =
        waivers.filter(|(_, waiver)| is_judged(&waiver.code) && !used.contains(&waiver.span));
    let finding = |(entry, waiver): (&Entry, &Waiver)| {
        Diagnostic::new(
            Code::UnusedWaiver,
            waiver.span,
            format!("{} waives `{}`, and does not need to", entry.name(), waiver.code),
        )
        .help("remove the waiver")
        .about(entry.key())
    };
    unused.map(finding).collect()
}

/// A near miss says all that `free-text` would, unless the game takes free text more seriously.
fn drop_explained_free_text(findings: &mut Vec<Finding>) {
    let near_misses =
        findings.iter().filter(|finding| finding.diagnostic.code == checks::NEAR_MISS.code());
    let is_error = near_misses.clone().any(|finding| finding.is_error);
    let typos: BTreeSet<Span> = near_misses.map(|finding| finding.diagnostic.at.span).collect();
    findings.retain(|finding| {
        let sentence = finding.diagnostic.at.span;
        let has_typo =
            typos.range(sentence.slice(0..0)..).next().is_some_and(|&typo| sentence.contains(typo));
        !(finding.diagnostic.code == checks::FREE_TEXT.code()
            && has_typo
            && (is_error || !finding.is_error))
    });
}

/// What an entry inherits is found once for each heir, and is said once.
fn sort_and_merge(findings: &mut Vec<Finding>, sources: &Sources) {
    let key = |Finding { diagnostic, .. }: &Finding| {
        let span = diagnostic.at.span;
        (
            sources.path(span).to_owned(),
            span.range().start,
            checks::sort_key(&diagnostic.code),
            diagnostic.message.clone(),
        )
    };
    findings.sort_by_cached_key(key);
    findings.dedup_by(|again, first| {
        let (again, first) = (&mut again.diagnostic, &mut first.diagnostic);
        let is_same = (again.at.span, &again.code, &again.message)
            == (first.at.span, &first.code, &first.message);
        if is_same && first.entries.last() != again.entries.last() {
            first.entries.append(&mut again.entries);
        }
        is_same
    });
}
