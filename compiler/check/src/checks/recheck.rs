//! Runs the checks on the entries that have changed, and on those that they bear on.

use std::sync::Arc;

use cardc_model::{Entry, Game};
use cardc_syntax::diagnostic::{Diagnostic, Sources};
use rayon::prelude::*;

use super::neighbours::{Likeness, Neighbours};
use super::notes::{self, Note, Notes};
use super::{Subject, drop_repeats, rule};
use crate::analysis::Prices;
use crate::analysis::description::Described;
use crate::analysis::excess::most_candidates;
use crate::analysis::order::Background;
use crate::analysis::programs::Programs;
use crate::analysis::standing::Partner;

/// As [`run`](super::run), with the same result. `last` is what the run before left, on a game
/// whose unchanged entries have the `version` that they have in this one.
pub fn run_again(
    game: &Arc<Game>,
    sources: &Sources,
    last: &mut Notes,
    diagnostics: &mut Vec<Diagnostic>,
) -> Prices {
    if !game.has_whole_vocabulary {
        return super::run(game, sources, diagnostics);
    }
    let (kept, gone) = last.carry_to(game, sources);
    let mut faults = Vec::new();
    let mut prices =
        Prices::beside(game, |at| Some(kept[at].as_ref()?.appraisal.clone()), &mut faults);
    // A fault is one finding for many entries, so with one, every entry is priced next time too.
    let is_sound = faults.is_empty();
    diagnostics.append(&mut faults);

    let is_changed: Vec<_> = kept.iter().map(Option::is_none).collect();
    let (background, entries) = (&Background::of(game), &chosen(game, &is_changed));
    let subject = Subject { game, sources, prices: &prices, background, entries };
    let (mut notes, described) = visit(subject, kept);
    let changed = notes.iter().zip(&is_changed).filter(|it| *it.1).map(|it| it.0).chain(&gone);
    let neighbours = Neighbours::of(changed.clone().map(|note| &note.likeness));
    let has_new_partners = changed.clone().any(|note| note.is_partner);
    compare(subject, &neighbours, described, &is_changed, &mut notes);
    pair(subject, has_new_partners, &last.game, &mut notes);

    diagnostics.extend(notes.iter().flat_map(Note::findings).cloned());
    let flows =
        game.entries.iter().zip(&notes).filter_map(|(entry, note)| Some((entry, note.flow?)));
    diagnostics.extend(subject.follow(&flows.collect::<Vec<_>>()));
    drop_repeats(game, diagnostics);
    last.of_prices.extend(prices.take_consulted());
    check_rules(game, &mut prices, &mut notes, diagnostics);
    last.of_rules.extend(prices.take_consulted());
    last.sources = sources.clone();
    (last.game, last.entries) = (Arc::clone(game), if is_sound { notes } else { Vec::new() });
    prices
}

fn chosen<'a>(game: &'a Game, is_chosen: &[bool]) -> Vec<&'a Entry> {
    game.entries.iter().zip(is_chosen).filter(|it| *it.1).map(|it| it.0).collect()
}

/// Gives the changed entries their notes, and describes them.
fn visit(subject: Subject<'_>, kept: Vec<Option<Note>>) -> (Vec<Note>, Vec<Described<'_>>) {
    let (found, (described, partners)) = subject.visit_each();
    let each = (subject.entries, found, &described, &partners).into_par_iter();
    let new = each.map(|(entry, alone, described, partner)| Note {
        appraisal: subject.prices.of(entry).clone(),
        likeness: Likeness::of(subject, entry, described.as_ref()),
        flow: described.as_ref().and_then(|it| it.flow),
        is_partner: partner.is_some(),
        named: notes::named(entry),
        alone,
        compared: Vec::new(),
        paired: Vec::new(),
        passes_rules: false,
    });
    let mut new = new.collect::<Vec<_>>().into_iter();
    let mut notes: Vec<_> =
        kept.into_iter().filter_map(|note| note.or_else(|| new.next())).collect();
    // Whether anything names a status depends on every entry.
    let statuses = Vec::from_iter(subject.game.all("status"));
    for (status, found) in
        statuses.iter().zip(Subject { entries: &statuses, ..subject }.visit_each().0)
    {
        notes[subject.game.position(status)].alone = found;
    }
    (notes, described.into_iter().flatten().collect())
}

fn compare<'a>(
    subject: Subject<'a>,
    of_changed: &Neighbours,
    mut described: Vec<Described<'a>>,
    is_changed: &[bool],
    notes: &mut [Note],
) {
    let game = subject.game;
    let widened = |is_in: &[bool], is_near: &(dyn Fn(&Likeness) -> bool + Sync)| -> Vec<bool> {
        notes.par_iter().zip(is_in).map(|(note, &is_in)| is_in || is_near(&note.likeness)).collect()
    };
    let is_judged = widened(is_changed, &|it| of_changed.bear_on(it));
    let of_judged =
        Neighbours::of(notes.iter().zip(&is_judged).filter(|it| *it.1).map(|it| &it.0.likeness));
    let entries = &chosen(game, &widened(&is_judged, &|it| of_judged.depend_on(it)));
    let unchanged = entries.par_iter().filter(|entry| !is_changed[game.position(entry)]);
    described.par_extend(
        unchanged.filter_map(|it| Described::new(&Programs::of(game, it)?, subject.background)),
    );
    described.sort_by_cached_key(|it| game.position(it.entry));
    notes.iter_mut().zip(&is_judged).filter(|it| *it.1).for_each(|(note, _)| note.compared.clear());
    for (at, finding) in by_first_entry(game, Subject { entries, ..subject }.compare(&described)) {
        notes[at].compared.extend(is_judged[at].then_some(finding));
    }
}

fn pair(subject: Subject<'_>, has_new_partners: bool, last: &Game, notes: &mut [Note]) {
    let game = subject.game;
    let partners = game.entries.par_iter().zip(&*notes).filter(|(_, note)| note.is_partner);
    let partners: Vec<_> =
        partners.filter_map(|(it, _)| Partner::new(&Programs::of(game, it)?)).collect();
    let [before, now] = [last, game].map(|it| most_candidates(it).min(2 * partners.len()));
    let all = (has_new_partners || before != now).then(|| Vec::from_iter(&game.entries));
    let entries = all.as_deref().unwrap_or(subject.entries);
    entries.iter().for_each(|entry| notes[game.position(entry)].paired.clear());
    for (at, finding) in by_first_entry(game, Subject { entries, ..subject }.pair(&partners)) {
        notes[at].paired.push(finding);
    }
}

fn by_first_entry(
    game: &Game,
    found: Vec<Diagnostic>,
) -> impl Iterator<Item = (usize, Diagnostic)> {
    found.into_iter().filter_map(|it| Some((game.position(game.find(it.entries.first()?)?), it)))
}

fn check_rules(
    game: &Game,
    prices: &mut Prices,
    notes: &mut [Note],
    diagnostics: &mut Vec<Diagnostic>,
) {
    let mut found = Vec::new();
    let unjudged =
        rule::check(game, prices, &|it| notes[game.position(it)].passes_rules, &mut found);
    // A rule that is wrong stops before it has seen every entry.
    if !found.iter().any(|it| it.code.is_fixed()) {
        notes.iter_mut().for_each(|note| note.passes_rules = true);
    }
    let failing = found.iter().filter_map(|it| game.find(it.entries.first()?));
    for entry in failing.chain(unjudged.iter().map(|it| it.0)) {
        notes[game.position(entry)].passes_rules = false;
    }
    unjudged.into_iter().for_each(|(entry, reason)| prices.mark_unpriced(entry, reason));
    diagnostics.append(&mut found);
}
